-- Who is cooked for, and what each of them aims at in one meal.

create function share_of_day(p_meal_type text) returns numeric language sql immutable as $$
  select case p_meal_type when 'breakfast' then 0.25 when 'lunch' then 0.35 when 'dinner' then 0.4 else 0.12 end
$$;

-- Energy within a tenth of its share, three quarters of the protein's, and carbs and fat up to half as much again.
-- Nothing passes p_left.
create function meal_bounds(p_daily jsonb, p_left jsonb, p_share numeric) returns jsonb language sql stable as $$
  select coalesce(jsonb_object_agg(key, case key
    when 'kcal' then jsonb_build_object('min', round(0.9 * aim), 'max', least(round(1.1 * aim), floor(room)))
    when 'protein_g' then jsonb_build_object('min', round(0.75 * least(aim, room)))
    else jsonb_build_object('max', greatest(least(round(1.5 * aim), floor(room)), 0)) end), '{}')
  from jsonb_each(p_daily),
    lateral (select p_share * (value #>> '{}')::numeric as aim, (p_left ->> key)::numeric as room) shared
  where case when key in ('kcal', 'protein_g') then least(aim, room) > 0 else key in ('carbs_g', 'fat_g') end
$$;

create function given_bounds(p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_bounds jsonb := (select jsonb_object_agg(key, value) from jsonb_each(p_args)
                     where key = any ((target_names())[:4]));
  v_crossed text := (select min(key) from jsonb_each(v_bounds)
                     where (value -> 'min')::numeric > (value -> 'max')::numeric);
begin
  if v_crossed is not null then
    perform fail('invalid_argument', '%1$s: min %2$s is above max %3$s. | Swap them.',
                 v_crossed, v_bounds -> v_crossed ->> 'min', v_bounds -> v_crossed ->> 'max');
  end if;
  return v_bounds;
end $$;

-- The main meals of today that are neither logged nor over.
create function meals_to_come(p_member users) returns text[] language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
begin
  return array(
    select type
    from unnest('{breakfast,lunch,dinner}'::text[], '{10:30,15:00,48:00}'::interval[]) as main (type, over_at)
    where now() at time zone p_member.timezone < v_today + over_at
      and not exists (select from live_meals where user_id = p_member.id and log_date = v_today and type = main.type));
end $$;

-- One meal's part of what is left today, among the meals to come. A missed meal makes it at most a quarter larger.
create function bounds_for_today(p_member users, p_meal_type text) returns jsonb language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_daily jsonb := targets_json(p_member.id, v_today);
  v_left jsonb := stored_day_json(p_member, v_today) -> 'remaining';
  v_share numeric := share_of_day(p_meal_type);
  v_others numeric := (select coalesce(sum(share_of_day(type)), 0) from unnest(meals_to_come(p_member)) type
                       where type <> p_meal_type);
begin
  if (v_left ->> 'kcal')::numeric <= 0 then
    perform fail('invalid_argument', 'kcal: nothing remains of today''s targets. | Ask the user what to aim for, and '
                 'send it as {min, max}.');
  end if;
  return meal_bounds(v_daily, v_left, least(1.25 * v_share, ratio(v_share, v_share + v_others)
    * coalesce(ratio((v_left ->> 'kcal')::numeric, (v_daily ->> 'kcal')::numeric), 1)));
end $$;

-- Copies a member's energy and macros to where housemates can read them, or takes them away.
create function share_targets(p_member users) returns void language plpgsql as $$
begin
  update housemates set is_without_fiber = case when p_member.share_diet then counts_without_fiber(p_member) end,
  shared_targets = case when p_member.share_diet then (
    select jsonb_object_agg(first_day, (
      select jsonb_object_agg(extract(isodow from first_day + ahead)::integer, (
        select coalesce(jsonb_object_agg(key, value), '{}')
        from jsonb_each(targets_json(p_member.id, first_day + ahead)) where key = any ((target_names())[:4])))
      from generate_series(0, 6) ahead))
    from (select today_of(p_member) as first_day
          union select from_date from targets where user_id = p_member.id and from_date > today_of(p_member)) changes)
    end
  where user_id = p_member.id and (p_member.share_diet or shared_targets is not null);
end $$;

-- The member first.
create function diners_of(p_member users, p_user_ids bigint[], p_guests jsonb default null) returns diner[]
language plpgsql stable as $$
declare
  v_diners diner[] := array[row(p_member.id, p_member.username, tastes_of(p_member), '{}',
                                counts_without_fiber(p_member), null)::diner];
  v_housemate housemates;
  v_profile users;
begin
  for v_housemate in select * from housemates
                     where household_id = p_member.household_id and user_id = any (p_user_ids)
                       and user_id <> p_member.id order by user_id loop
    v_profile.diet := v_housemate.diet;
    v_profile.allergies := v_housemate.allergies;
    v_profile.avoids := v_housemate.avoids;
    v_profile.dislikes := v_housemate.dislikes;
    v_diners := v_diners
      || row(v_housemate.user_id, v_housemate.username, tastes_of(v_profile), v_housemate.shared_targets,
             v_housemate.is_without_fiber, null)::diner;
  end loop;
  return v_diners || case when p_guests is not null then guest_diners(p_member, p_guests) end;
end $$;

create function housemate_ids(p_member users, p_names jsonb) returns bigint[] language plpgsql stable as $$
declare
  v_name text;
  v_ids bigint[] := '{}'::bigint[];
begin
  foreach v_name in array text_list(p_names) loop
    continue when lower(v_name) = any (guest_names(p_member, null));
    v_ids := v_ids || coalesce(
      (select user_id from housemates
       where household_id = p_member.household_id and lower(username) = lower(normalize(v_name))),
      case when lower(v_name) in ('me', lower(p_member.display_name)) then p_member.id end);
    if v_ids[cardinality(v_ids)] is null then
      perform fail('invalid_argument',
                   'members: %s is not in this household, which has %s. | Anyone else goes in guests.',
                   quoted(v_name),
                   (select spoken_few(array_agg(username order by user_id), 20) from housemates
                    where household_id = p_member.household_id));
    end if;
  end loop;
  return v_ids;
end $$;

-- A share of the day is only a guide, so a macro may pass it by a little without a word.
create function with_slack(p_bounds jsonb) returns jsonb language sql immutable as $$
  select coalesce(jsonb_object_agg(key, value || case when key = 'kcal' then '{}'
                                                      else jsonb_build_object('slack', grams) end), '{}')
  from jsonb_each(p_bounds), greatest(
    round(tolerance('plan_slack_share') * coalesce(value -> 'max', value -> 'min')::numeric),
    tolerance('plan_slack_g')) grams
$$;

-- Bounds that were asked for are the member's own. Null for someone who shares nothing.
create function diner_bounds(p_member users, p_diner diner, p_request jsonb, p_date date, p_meal_type text)
returns jsonb language plpgsql stable as $$
begin
  if p_diner.user_id = p_member.id then
    return coalesce(p_request -> 'bounds',
                    with_slack(meal_bounds(targets_json(p_member.id, p_date), '{}', share_of_day(p_meal_type))));
  elsif p_diner.user_id is null then
    return '{}'::jsonb;
  end if;
  return case when p_diner.targets is not null then with_slack(meal_bounds(
    (select value -> extract(isodow from p_date)::text from jsonb_each(p_diner.targets)
     order by key::date > p_date, key desc limit 1), '{}', share_of_day(p_meal_type))) end;
end $$;
