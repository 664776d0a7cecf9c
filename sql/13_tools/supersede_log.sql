create function macromcp_api.supersede_log(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_earlier jsonb := earlier_reply(v_member, 'supersede_log', p_args);
  v_old meal_logs;
  v_request request;
  v_taken record;
  e entry;
begin
  if v_earlier is not null then
    return v_earlier;
  end if;
  v_old := own_log(v_member, id_number(p_args ->> 'log_id', 'log', 'log_id'), 'log_id');
  perform require_live_log(v_old.id, 'log_id');
  if not p_args ?| array['changes', 'at', 'timezone', 'meal_type', 'meal_id', 'from_pantry'] then
    perform fail('invalid_argument', 'changes: there is nothing to correct. | '
                                     'Send changes, at, timezone, meal_type or meal_id.');
  end if;
  e.staging_id := gen_random_uuid();
  e.supersedes_id := v_old.id;
  e.utterance := p_args ->> 'utterance';
  e.note := v_old.note;
  e.from_pantry := coalesce((p_args -> 'from_pantry')::boolean, v_old.from_pantry);
  e.placement := placed_correction(v_member, v_old, p_args);
  v_member.country := country_of(v_member);
  v_request := correction_request(v_member, v_old.id, coalesce(p_args -> 'changes', '[]'), e.utterance);
  v_taken := intake(v_member, 'correction', v_request, e, p_args, null, false);
  return remembered_reply(v_member, 'supersede_log', p_args, submit(
    v_member, 'correction', v_request.items, v_taken.entry, v_taken.decisions, p_args @> '{"preview": true}'));
end $$;

grant execute on function macromcp_api.supersede_log to macromcp_member;
