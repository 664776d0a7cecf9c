-- Null once a valid token for p_subject has been spent. Without a token, the fields of a preview reply.
create function pending_confirmation(p_member users, p_token text, p_subject jsonb, p_question text) returns jsonb
language plpgsql as $$
declare
  v_token text;
  v_held confirmations;
begin
  if p_token is null then
    v_token := replace(gen_random_uuid()::text, '-', '');
    delete from confirmations where user_id = p_member.id and created_at < now() - interval '1 day';
    insert into confirmations (user_id, token_hash, subject_hash)
    values (p_member.id, digest_of(v_token), digest_of(p_subject::text));
    return jsonb_build_object('status', 'needs_confirmation', 'confirm_token', v_token, 'question', p_question,
                              'next',
                                'Nothing has changed. Ask the user; on a yes, repeat the call with confirm_token.');
  end if;

  select * into v_held from confirmations where user_id = p_member.id and token_hash = digest_of(p_token);
  if not found then
    perform fail('not_found', 'confirm_token: you have no such token. | Call again without it for a new preview.');
  elsif v_held.used then
    perform fail('conflict', 'confirm_token: it has been used. | Call again without it for a new preview.');
  elsif v_held.created_at <= now() - interval '10 minutes' then
    perform fail('expired', 'confirm_token: it lasts ten minutes. | Call again without it for a new preview.');
  elsif v_held.subject_hash <> digest_of(p_subject::text) then
    perform fail('conflict',
                 'confirm_token: this is not what was previewed. | Call again without it for a new preview.');
  end if;
  update confirmations set used = true where user_id = p_member.id and token_hash = v_held.token_hash;
  return null;
end $$;

-- For an entry that needs confirming only under always_confirm: its preview, or null to go ahead.
create function removal_preview(p_member users, p_args jsonb, p_question text) returns jsonb language plpgsql as $$
begin
  if p_args @> '{"restore": true}' or not (p_args ? 'confirm_token' or p_member.always_confirm) then
    return null;
  end if;
  return pending_confirmation(p_member, p_args ->> 'confirm_token',
                              jsonb_build_array('remove_entry', p_args -> 'id', p_question), p_question);
end $$;

create function removal_status(p_args jsonb) returns jsonb language sql stable as $$
  select jsonb_build_object('status', case when p_args @> '{"restore": true}' then 'restored' else 'removed' end)
$$;
