-- Runs a plan_meal call and gives the scores behind each meal. The command rolls it back.
create function macromcp_api.explain_plan(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_reply jsonb;
begin
  perform start_explaining();
  -- A repeat would only be answered from memory.
  v_reply := macromcp_api.plan_meal(p_member_id, p_args - 'request_id');
  return noted_choices() || jsonb_build_object('stage', 'reply', 'rows', jsonb_build_array(coalesce(
    v_reply ->> 'say', v_reply #>> '{error,message}',
    'The solver would look for a plate, as foods were named or no dish is within the bounds, in stock and new.')));
end $$;

grant execute on function macromcp_api.explain_plan to macromcp_member;
