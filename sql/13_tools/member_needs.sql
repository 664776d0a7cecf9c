create function macromcp_api.member_needs(p_member_id bigint, p_args jsonb) returns jsonb language sql stable as $$
  select to_jsonb(needs_text(member(p_member_id)))
$$;

grant execute on function macromcp_api.member_needs to macromcp_member;
