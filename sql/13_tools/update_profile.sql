create function settings_json(p_member users) returns jsonb language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
begin
  return to_jsonb(p_member) - '{id,username,household_id,created_at,notice}'::text[] || jsonb_build_object(
    'guests', guests_json(p_member), 'weight_unit', weight_unit_of(p_member), 'country', country_of(p_member),
    'energy_unit', v_tracking.energy_unit,
    'carbs', case when v_tracking.is_without_fiber then 'without_fiber' else 'with_fiber' end);
end $$;

-- In the order given, each once, under the diary's own names.
create function watch_to_store(p_member users) returns text[] language plpgsql stable as $$
begin
  return nullif(array(
    select label from unnest(p_member.watch) with ordinality given (name, place),
      measure_of(p_member, name, null, null, format('watch[%s] ', place - 1))
    group by label order by min(place)), '{}');
end $$;

-- What the user should know of their change.
create function profile_remark(p_member users, p_args jsonb) returns text language plpgsql stable as $$
declare
  v_unknown text[] := not_understood(case when p_args ? 'allergies' then allergen_names(p_member.allergies) end
                                     || text_list(p_args -> 'likes') || text_list(p_args -> 'dislikes')
                                     || allergen_names(text_list(p_args -> 'avoids')));
begin
  return nullif(concat_ws(' ',
    case when v_unknown <> '{}' then format(
      'These are not understood, and match only a food with that very word in its name: %s.',
      left(array_to_string(v_unknown, ', '), 500)) end,
    case when p_args ? 'pregnancy' and (goal_on(p_member.id, today_of(p_member))).kg_per_week < 0
      then 'The targets were made for losing weight, which is now one for a midwife or doctor. They can be cleared. '
           'Check-ins have stopped.' end), '');
end $$;

create function profile_advice(p_member users, p_args jsonb, p_remark text) returns text language plpgsql stable as $$
begin
  return nullif(concat_ws(' ', 'Tell the user: ' || p_remark,
    case when p_args ? 'watch' then needs_text(p_member) end,
    case when p_args ? 'allergies' and p_member.allergies is not null and not p_member.share_diet and exists (
           select from housemates where household_id = p_member.household_id and user_id <> p_member.id)
      then 'Suggest share_diet, so that housemates'' recipes and plans warn of this too.' end), '');
end $$;

create function macromcp_api.update_profile(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_cleared text[] := text_list(p_args -> 'clear');
  u users := jsonb_populate_record(member_for_write(p_member_id), p_args - 'birth_date' - 'country'
    || coalesce((select jsonb_object_agg(field, null::text) from unnest(v_cleared) field), '{}'));
begin
  if p_args ?| v_cleared then
    perform fail('invalid_argument', 'clear: it names a field that this call also sets. | Send one or the other.');
  end if;
  u.timezone := entry_zone(u, p_args, null);
  if p_args ? 'birth_date' then
    u.birth_date := calendar_date(p_args ->> 'birth_date', 'birth_date');
    if u.birth_date not between '1900-01-01' and today_of(u) then
      perform fail('invalid_argument', 'birth_date: %s is not between 1900 and today.',
                   quoted(p_args ->> 'birth_date'));
    end if;
  end if;
  if p_args ?| '{height_ft,height_in}' then
    u.height_cm := trim_scale(2.54 * (12 * coalesce((p_args -> 'height_ft')::numeric, 0)
                                      + coalesce((p_args -> 'height_in')::numeric, 0)));
    perform check_possible(u.height_cm, 50, 275, 'cm', 'height_ft', u.height_cm || ' cm');
    if p_args ? 'height_cm' then
      perform fail('invalid_argument', 'height_cm: send it or height_ft and height_in, as the user said it.');
    end if;
  end if;
  if p_args ? 'weight_unit' then
    u.weight_unit := body_weight_unit(u, p_args ->> 'weight_unit', 'weight_unit');
  end if;
  if p_args ? 'country' then
    u.country := (select country from countries where name_key(p_args ->> 'country') = any (name_keys)
                  or country = upper(btrim(p_args ->> 'country')) order by country limit 1);
    if u.country is null then
      perform fail('invalid_argument', 'country: %s is not known. Give its two-letter code, such as GB or DE.',
                   quoted(p_args ->> 'country'));
    end if;
  end if;
  u.allergies := allergies_to_store(u.allergies);
  u.watch := watch_to_store(u);
  update users
  set (timezone, rollover_hour, materiality_kcal, always_confirm, display_name, sex, birth_date, height_cm,
       activity, weight_unit, diet, allergies, likes, dislikes, share_diet, country, pregnancy, avoids, carbs,
       energy_unit, watch)
    = (u.timezone, u.rollover_hour, u.materiality_kcal, u.always_confirm, u.display_name, u.sex, u.birth_date,
       u.height_cm, u.activity, u.weight_unit, u.diet, u.allergies, u.likes, u.dislikes, u.share_diet, u.country,
       u.pregnancy, u.avoids, u.carbs, u.energy_unit, u.watch)
  where id = p_member_id;
  update housemates
  set diet = case when u.share_diet then u.diet end, allergies = case when u.share_diet then u.allergies end,
      avoids = case when u.share_diet then u.avoids end, dislikes = case when u.share_diet then u.dislikes end
  where user_id = p_member_id;
  perform store_guests(u, coalesce(p_args -> 'guests', '[]')) where p_args ? 'guests' or 'guests' = any (v_cleared);
  perform share_targets(u), show_latest_logs(u);
  return (select stamped(u, jsonb_build_object('settings', settings_json(u), 'remark', remark,
                                               'next', profile_advice(u, p_args, remark)))
          from profile_remark(u, p_args) remark);
end $$;

grant execute on function macromcp_api.update_profile to macromcp_member;
