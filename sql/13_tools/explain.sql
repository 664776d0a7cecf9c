-- Runs a log_food call and gives each stage's rows. The command rolls it back.
create function macromcp_api.explain(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_logged record := logged_meal(member_for_write(p_member_id), p_args, true);
  v_reply jsonb := v_logged.reply;
begin
  return v_logged.stages || jsonb_strip_nulls(jsonb_build_array(
    jsonb_build_object('stage', 'freeze', 'rows', v_reply -> 'items'),
    jsonb_build_object('stage', 'render', 'rows', (v_reply -> 'problems') || jsonb_build_array(
      jsonb_build_object('say', v_reply -> 'say'), jsonb_build_object('next', v_reply -> 'next')))));
end $$;

grant execute on function macromcp_api.explain to macromcp_member;
