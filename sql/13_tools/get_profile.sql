create function macromcp_api.get_profile(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_range record := parse_range(p_args, today_of(v_member), 1);
  v_today date := today_of(v_member);
  v_first date := case when p_args ? 'from' then v_range.first_day end;
  v_reach record := given_weight(v_member, p_args, 'reach');
  v_tracking tracking := tracking_of(v_member);
  v_best upkeep := best_maintenance(v_member);
begin
  return stamped(v_member, jsonb_build_object(
    'settings', settings_json(v_member), 'targets', targets_json(p_member_id, v_today, v_tracking.energy_unit),
    'target_rules', target_rules_json(p_member_id, v_today), 'target_schedule', schedule_json(v_member),
    'limits', limits_json(p_member_id, v_tracking, v_today), 'week', week_json(v_member, v_today),
    'goal', goal_json(v_member, v_today, v_best, v_reach.value * kg_in(v_reach.unit), v_reach.unit),
    'weight', weight_json(v_member, v_first, v_range.last_day),
    'progress', progress_text(v_member, v_best),
    'blood_pressure', blood_pressure_json(p_member_id, v_first, v_range.last_day),
    'measurements', measurement_series_json(p_member_id, v_first, v_range.last_day),
    'maintenance', jsonb_build_object('best', best_maintenance_json(v_best), 'formula', formula_maintenance(v_member),
                                      'observed', observed_maintenance(v_member))));
end $$;

grant execute on function macromcp_api.get_profile to macromcp_member;
