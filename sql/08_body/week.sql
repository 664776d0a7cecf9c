-- The energy budget of the week from Monday: the one that was set, or else its days' targets together.
create function week_json(p_member users, p_date date) returns jsonb language plpgsql stable as $$
declare
  v_monday date := monday_of(p_date);
  v_today date := today_of(p_member);
  v_budget numeric := coalesce(
    (select value from target_on(p_member.id, 'week_kcal', p_date)),
    (select round(7 * avg(coalesce(value, usual_kcal_target(p_member.id, p_date))))
     from generate_series(0, 6) shift left join target_on(p_member.id, 'kcal', v_monday + shift) on true
     having count(value) > 0));
  v_week record;
  v_per_day numeric;
begin
  if v_budget is null then
    return null;
  end if;
  v_budget := v_budget + (select coalesce(sum(training_added(p_member.id, v_monday + shift)), 0)
                          from generate_series(0, least(6, v_today - v_monday)) shift);
  select coalesce(sum(kcal), 0) as eaten, count(*) filter (where not is_over) as days_left,
         array_agg(date order by date) filter (where is_short) as unlogged,
         -- A day that is not all in the diary is no saving.
         coalesce(sum(case when is_short then greatest(kcal, v_budget / 7) when is_over then kcal end), 0) as spent
  into v_week
  from (select v_monday + shift as date from generate_series(0, 6) shift) days
    left join unnest(logged_days(p_member, v_monday, v_monday + 6, null)) logged using (date),
    lateral (select (nutrients).kcal, date < v_today or (date = v_today and status is not null) as is_over) day,
    lateral (select is_over and coalesce(status = 'partial', kcal is null) as is_short) judged;
  v_per_day := round(ratio(v_budget - v_week.spent, v_week.days_left));
  return jsonb_build_object(
    'from', v_monday, 'to', v_monday + 6, 'budget', v_budget, 'eaten', tenth(v_week.eaten),
    'left', tenth(v_budget - v_week.eaten), 'days_left', v_week.days_left, 'unlogged', v_week.unlogged,
    'per_day', case when v_per_day >= least_kcal(p_member) then v_per_day end);
end $$;

create function week_text(p_week jsonb, p_unit text) returns text language sql stable as $$
  select ' The week is at ' || energy_figure((p_week -> 'eaten')::numeric, p_unit) || ' of '
    || energy_text((p_week -> 'budget')::numeric, p_unit)
    || coalesce(', with ' || jsonb_array_length(nullif(p_week -> 'unlogged', 'null'))
                || ' of its days not fully logged', '')
    || coalesce('; that allows ' || energy_figure((p_week ->> 'per_day')::numeric, p_unit) || ' a day', '') || '.'
$$;
