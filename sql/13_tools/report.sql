-- All that the printed report shows, as the tools give it. Notes are private, and stay out.
create function macromcp_api.report(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_range record := parse_range(jsonb_strip_nulls(p_args), today_of(v_member), 28);
  v_dates jsonb := jsonb_build_object('from', v_range.first_day, 'to', v_range.last_day);
  v_length integer := v_range.last_day - v_range.first_day + 1;
  v_sets training_sets[] := sets_between(p_member_id, v_range.first_day, v_range.last_day, null);
begin
  return jsonb_strip_nulls(jsonb_build_object(
    'name', coalesce(v_member.display_name, v_member.username), 'age', age_of(v_member), 'today', today_of(v_member),
    'profile', macromcp_api.get_profile(p_member_id, v_dates),
    'trends', macromcp_api.get_trends(p_member_id, v_dates || jsonb_build_object(
      'by', case when v_length <= 14 then 'day' when v_length <= 120 then 'week'
                 when v_length <= 3000 then 'month' else 'year' end,
      'include', '["micronutrients", "top_foods", "water_and_steps", "limits", "eating_windows"]'::jsonb))
      ::jsonb - 'notes',
    'quality', quality_json(p_member_id, v_range.first_day, v_range.last_day),
    'weigh_in_days', (select jsonb_agg(date - v_range.first_day order by date)
                      from unnest(weigh_ins(p_member_id, v_range.first_day, v_range.last_day, null))),
    'workouts', (select count(*) from workouts_among(v_sets)),
    'records', (
      select jsonb_agg(jsonb_build_object('exercise', standouts[1].exercise, 'sets', done.sets,
                                          'best_set', dated_set_json(best_set(standouts)))
                       order by standouts[1].performed_at desc, exercise_key)
      from (select exercise_key, count(*) as sets from unnest(v_sets) where not warmup group by exercise_key) done
        join exercise_records using (exercise_key)
      where user_id = p_member_id)));
end $$;

grant execute on function macromcp_api.report to macromcp_member;
