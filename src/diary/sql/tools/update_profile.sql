create function settings_json(p_member users) returns jsonb language plpgsql stable as $$
begin
  return jsonb_build_object('timezone', p_member.timezone, 'rollover_hour', p_member.rollover_hour,
                            'materiality_kcal', trim_scale(p_member.materiality_kcal), 'always_confirm', p_member.always_confirm);
end $$;

create function macromcp_api.update_profile(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := jsonb_populate_record(member_for_write(p_member_id), p_args);
begin
  v_member.timezone := entry_zone(v_member, p_args, null);
  update users set timezone = v_member.timezone, rollover_hour = v_member.rollover_hour,
                   materiality_kcal = v_member.materiality_kcal, always_confirm = v_member.always_confirm
  where id = p_member_id;
  return stamped(v_member, jsonb_build_object('settings', settings_json(v_member)));
end $$;

grant execute on function macromcp_api.update_profile to macromcp_member;
