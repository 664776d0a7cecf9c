-- What was taken out of a day, and can be restored.
create function removed_on(p_member users, p_date date) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(entry), '[]') from (
      select jsonb_build_object('id', 'log_' || log.id, 'name', left(foods.names, 200), 'kcal', tenth(foods.kcal))
      from meals meal, lateral (select id from meal_logs where meal_id = meal.id offset 0) log,
        lateral (select string_agg(name, ', ') as names, (total(nutrients_of(part))).kcal
                 from unnest(ingredients_of(log.id)) part) foods
      where meal.user_id = p_member.id and log_date = p_date and log_state(log.id) = 'removed'
      union all
      select jsonb_build_object('id', 'measurement_' || id,
                                'name', concat_ws(' ', replace(kind, '_', ' '), value, unit, pounds || ' lb'))
      from measurements where user_id = p_member.id and log_date = p_date and removed
        and replaced_by_file_id is null) gone (entry));
end $$;

create function day_warnings(p_member users, p_date date) returns jsonb language plpgsql stable as $$
begin
  return (select warnings_json(p_member, array_agg(examined(p_member, name, reading_id, food_id, allergens)), false)
                   -> 'warnings'
          from (select distinct name, reading_id, food_id, allergens from ingredients_on(p_member.id, p_date)) eaten
          having count(*) > 0);
end $$;

-- The reply is built in one step, since each || would copy the meals again.
create function macromcp_api.get_day(p_member_id bigint, p_args jsonb) returns json language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_today date := today_of(v_member);
  v_date date := coalesce(parse_date(p_args ->> 'date', v_today, 'date'), v_today);
  v_tracking tracking := tracking_of(v_member);
  v_eaten nutrients := day_nutrients(v_member, v_date, v_tracking);
  v_totals jsonb := totals_json(v_eaten);
  v_targets jsonb := targets_json(p_member_id, v_date, v_tracking.energy_unit);
  v_water_ml numeric := water_on(p_member_id, v_date);
  v_remaining jsonb := remaining_json(p_member_id, v_date, v_targets, v_eaten, v_water_ml);
  v_measurements jsonb := measurements_json(p_member_id, v_date);
  v_status text := (select status from day_marks where user_id = p_member_id and log_date = v_date);
  v_pending jsonb := pending_json(v_member, v_date);
  v_planned jsonb := planned_on(v_member, v_tracking, v_date);
  v_limits jsonb := limits_json(p_member_id, v_tracking, v_date);
  v_week jsonb := case when v_targets ? 'week_kcal' then week_json(v_member, v_date) end;
  v_is_due boolean := case when v_date = v_today then is_check_in_due(v_member) end;
  v_window jsonb;
  v_meals listed_meal[] := '{}'::listed_meal[];
begin
  if v_eaten.kcal is not null then
    select summary into v_window from eating_windows(p_member_id, v_date, v_date);
    v_meals := array(select shown from shown_meals(v_tracking)
                     where user_id = p_member_id and log_date = v_date and eaten_at is not null order by eaten_at, id);
  end if;
  return json_build_object(
    'say', concat(
      planned_warnings(v_planned) || ' ',
      day_text(v_member, v_tracking, v_date, jsonb_build_object('totals', v_totals, 'remaining', v_remaining)),
      ' It has ' || watched_text(v_eaten, v_tracking) || '.',
      case when v_date = v_today then room_text(v_limits) end,
      limits_text(p_member_id, v_tracking, v_date, v_limits, null), week_text(v_week, v_tracking.energy_unit),
      pending_text(v_pending, daterange(v_date, v_date, '[]'), v_tracking.energy_unit),
      planned_text(v_planned, v_tracking.energy_unit),
      case when v_is_due then ' A weekly check-in is due.' end),
    'date', v_date, 'status', v_status, 'totals', v_totals, 'targets', v_targets, 'remaining', v_remaining,
    'limits', v_limits, 'week', v_week, 'check_in_due', nullif(v_is_due, false), 'eating_window', v_window,
    'water_ml', tenth(v_water_ml), 'water_fl_oz', case when v_water_ml > 0
      then tenth(v_water_ml / ml_in(nullif(water_unit_of(v_member, v_date), 'ml'))) end,
    'measurements', v_measurements,
    'steps', case when v_measurements <> '[]' then steps_on(p_member_id, v_date) end,
    'meals', v_meals, 'planned', v_planned,
    'pending', jsonb_path_query_array(v_pending, '$[last - 19 to last]'),
    'pending_count', jsonb_array_length(v_pending),
    'removed', case when p_args -> 'include' ? 'removed' then removed_on(v_member, v_date) end,
    'warnings', case when p_args -> 'include' ? 'warnings' then day_warnings(v_member, v_date) end,
    'quality', quality_json(p_member_id, v_date, v_date), 'notes', notes_json(p_member_id),
    'now', stamped(v_member, '{}') -> 'now');
end $$;

grant execute on function macromcp_api.get_day to macromcp_member;
