create function digest_of(p_text text) returns bytea language sql stable as $$
  select sha256(convert_to(p_text, 'UTF8'))
$$;

-- The reply that this request_id already got, or null. The caller holds the write lock.
create function earlier_reply(p_member users, p_tool text, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_earlier request_replies;
begin
  if not p_args ? 'request_id' then
    return null;
  end if;
  delete from request_replies where user_id = p_member.id and created_at <= now() - case via
    when 'app' then tolerance('app_retry_days') * interval '1 day' else interval '10 minutes' end;
  select * into v_earlier from request_replies
  where user_id = p_member.id and tool = p_tool and request_id = p_args ->> 'request_id';
  if v_earlier.arguments_hash <> digest_of(p_args::text) then
    perform fail('conflict', 'request_id: %s was just used with other arguments. | Send a new one for a new request.',
                 quoted(p_args ->> 'request_id'));
  end if;
  return stamped(p_member, v_earlier.reply || '{"replayed": true}');
end $$;

create function remembered_reply(p_member users, p_tool text, p_args jsonb, p_reply jsonb) returns jsonb
language plpgsql as $$
begin
  if p_args ? 'request_id' and not p_reply ? 'error' then
    insert into request_replies (user_id, tool, request_id, arguments_hash, reply, via)
    values (p_member.id, p_tool, p_args ->> 'request_id', digest_of(p_args::text), p_reply, called_via());
  end if;
  return stamped(p_member, p_reply);
end $$;
