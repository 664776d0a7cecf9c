-- What the body adds to a day.

create function measurement_json(m measurements) returns jsonb language sql stable as $$
  select jsonb_build_object('id', 'measurement_' || m.id, 'kind', m.kind, 'value', m.value, 'unit', m.unit,
                            'pounds', m.pounds, 'at', iso_time(m.measured_at, m.timezone))
$$;

create function notes_json(p_user_id bigint) returns jsonb language plpgsql stable as $$
begin
  return to_jsonb(array(select live from (select 'note_' || id as id, key, text from notes
                                          where user_id = p_user_id and not removed order by lower(key)) live));
end $$;

create function measurements_json(p_user_id bigint, p_date date) returns jsonb language plpgsql stable as $$
begin
  return to_jsonb(array(select measurement_json(m) from measurements m
                        where user_id = p_user_id and log_date = p_date and not removed order by measured_at, id));
end $$;

create function day_json(p_member users, p_tracking tracking, p_date date, p_nutrients nutrients, p_draft_water numeric)
returns jsonb language plpgsql stable as $$
declare
  v_targets jsonb := targets_json(p_member.id, p_date, p_tracking.energy_unit);
  v_water_ml numeric := case when v_targets ? 'water_ml' then water_on(p_member.id, p_date) + p_draft_water end;
begin
  return jsonb_build_object('date', p_date, 'totals', totals_json(p_nutrients),
                            'remaining',
                            nullif(remaining_json(p_member.id, p_date, v_targets, p_nutrients, v_water_ml), '{}'));
end $$;

create function stored_day_json(p_member users, p_date date) returns jsonb language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
begin
  return day_json(p_member, v_tracking, p_date, day_nutrients(p_member, p_date, v_tracking), 0);
end $$;

-- A day's energy, and what is left of it, as a sentence. p_day has `totals` and perhaps `remaining`.
create function day_text(p_member users, p_tracking tracking, p_date date, p_day jsonb) returns text
language plpgsql stable as $$
declare
  -- A half is rounded up in what was eaten, so down here.
  v_left numeric := ceil(coalesce(p_day #> '{remaining,kj}', p_day #> '{remaining,kcal}')::numeric - 0.5);
begin
  return format('%s %s%s.', case today_of(p_member) - p_date when 0 then 'Today comes to'
      when 1 then 'Yesterday comes to' else to_char(p_date, 'FMDay FMDD FMMonth') || ' comes to' end,
    energy_text(coalesce(kcal_from_kj((p_day #> '{totals,kj}')::numeric), (p_day #> '{totals,kcal}')::numeric),
                p_tracking.energy_unit),
    case when v_left >= 0 then format(', with %s left', v_left) when v_left < 0 then format(', %s over', -v_left) end);
end $$;

-- That of the water target, else the country's.
create function water_unit_of(p_member users, p_date date) returns text language plpgsql stable as $$
begin
  return coalesce((select coalesce(unit, 'ml') from target_on(p_member.id, 'water_ml', p_date) where value is not null),
                  case when uses_ounces(p_member) then 'fl_oz' else 'ml' end);
end $$;

create function water_text(p_ml numeric, p_unit text) returns text language sql stable as $$
  select case p_unit when 'ml' then round(p_ml) || ' ml' else round(p_ml / ml_in(p_unit)) || ' fl oz' end
$$;

create function water_among(p_drinks day_drink[]) returns numeric language plpgsql stable as $$
begin
  if coalesce(cardinality(p_drinks), 0) = 0 then
    return 0;
  end if;
  return (select coalesce(sum(ml), 0) from unnest(p_drinks) where is_plain_water(name, food_id));
end $$;

create function water_in(p_ingredients item_ingredients[]) returns numeric language sql stable as $$
  select water_among(drinks_in(p_ingredients))
$$;

create function water_on(p_user_id bigint, p_date date) returns numeric language plpgsql stable as $$
begin
  return (select coalesce(sum(metric), 0) from measurements
          where user_id = p_user_id and kind = 'water' and log_date = p_date and not removed)
    + water_among((select drinks from day_totals where user_id = p_user_id and log_date = p_date));
end $$;

create function steps_on(p_user_id bigint, p_date date) returns numeric language plpgsql stable as $$
begin
  return (select value from measurements
          where user_id = p_user_id and kind = 'steps' and log_date = p_date and not removed
          order by measured_at desc, id desc limit 1);
end $$;
