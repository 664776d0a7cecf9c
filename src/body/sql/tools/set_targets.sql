create function macromcp_api.set_targets(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'set_targets', p_args);
  v_from date := coalesce(parse_date(p_args ->> 'from', today_of(v_member), 'from', 366), today_of(v_member));
  v_cleared text[] := text_list(p_args -> 'clear');
  v_weekdays integer[] := array(select distinct array_position('{mon,tue,wed,thu,fri,sat,sun}', day) from unnest(text_list(p_args -> 'weekdays')) day);
  v_weight_unit text;
begin
  if v_reply is not null then
    return v_reply;
  elsif not p_args ?| (target_names() || '{clear}') then
    perform fail('invalid_argument', 'Send a target, such as kcal, or clear. get_profile shows the current ones.');
  elsif p_args ?| v_cleared then
    perform fail('invalid_argument', 'clear: it names a target that this call also sets. Send one or the other.');
  elsif p_args ? 'weight' then
    v_weight_unit := body_weight_unit(v_member, p_args ->> 'weight_unit', 'weight_unit');
    perform check_possible((p_args -> 'weight')::numeric * kg_in(v_weight_unit), 20, 650, 'kg', 'weight', concat(p_args -> 'weight', ' ', v_weight_unit));
  end if;

  delete from targets where user_id = p_member_id and from_date = v_from and name = any (v_cleared) and v_weekdays = '{}';
  insert into targets (user_id, name, from_date, weekday, value, unit)
  select p_member_id, name, v_from, weekday, (p_args -> name)::numeric, case when name = 'weight' then v_weight_unit end
  from unnest(target_names()) name, unnest(coalesce(nullif(v_weekdays, '{}'), '{0}')) weekday
  where p_args ? name or name = any (v_cleared)
  on conflict (user_id, name, from_date, weekday) do update set value = excluded.value, unit = excluded.unit;
  return remembered_reply(v_member, 'set_targets', p_args, jsonb_build_object(
    'from', v_from, 'targets', targets_json(p_member_id, v_from), 'target_schedule', schedule_json(v_member)));
end $$;

grant execute on function macromcp_api.set_targets to macromcp_member;
