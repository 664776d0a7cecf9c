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
      from measurements where user_id = p_member.id and log_date = p_date and removed) gone (entry));
end $$;

create function day_warnings(p_member users, p_date date) returns jsonb language plpgsql stable as $$
begin
  return (select warnings_json(p_member, array_agg(examined(p_member, name, reading_id, food_id, allergens)), false)
                   -> 'warnings'
          from (select distinct name, reading_id, food_id, allergens from ingredients_on(p_member.id, p_date)) eaten
          having count(*) > 0);
end $$;

create function macromcp_api.get_day(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_date date := coalesce(parse_date(p_args ->> 'date', today_of(v_member), 'date'), today_of(v_member));
  v_eaten nutrients := day_nutrients(v_member, v_date);
  v_summary jsonb := body_day_json(v_member, v_date, v_eaten) || jsonb_build_object('totals', totals_json(v_eaten));
  v_pending jsonb := pending_json(v_member, v_date);
  v_planned jsonb := planned_on(v_member, v_date);
  v_limits jsonb := limits_json(p_member_id, v_date);
  v_week jsonb := case when v_summary -> 'targets' ? 'week_kcal' then week_json(v_member, v_date) end;
  v_is_due boolean := case when v_date = today_of(v_member) then is_check_in_due(v_member) end;
  v_window jsonb;
  v_meals jsonb;
begin
  if v_eaten.kcal is not null then
    v_window := (select summary from eating_windows(p_member_id, v_date, v_date));
    v_meals := (select jsonb_agg(shown order by eaten_at, id) from shown_meals
                where user_id = p_member_id and log_date = v_date and eaten_at is not null);
  end if;
  return stamped_with(v_member, v_summary || jsonb_build_object(
    'date', v_date, 'say', concat(
      planned_warnings(v_planned) || ' ', day_text(v_member, v_date, v_summary), limits_text(p_member_id, v_date,
        v_limits, null), week_text(v_week),
      pending_text(v_pending), planned_text(v_planned), case when v_is_due then ' A weekly check-in is due.' end),
    'planned', v_planned, 'limits', v_limits, 'week', v_week, 'check_in_due', nullif(v_is_due, false),
    'eating_window', v_window,
    'removed', case when p_args -> 'include' ? 'removed' then removed_on(v_member, v_date) end,
    'warnings', case when p_args -> 'include' ? 'warnings' then day_warnings(v_member, v_date) end,
    'pending', jsonb_path_query_array(v_pending, '$[last - 19 to last]'),
    'pending_count', jsonb_array_length(v_pending), 'quality', quality_json(p_member_id, v_date, v_date)), 'meals',
      v_meals);
end $$;

grant execute on function macromcp_api.get_day to macromcp_member;
