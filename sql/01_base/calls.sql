-- How a call becomes a member.

-- With no name, the only member. Null if there is none such.
create function calling_member(p_name text) returns users language plpgsql stable as $$
begin
  if p_name is null then
    return (select u from users u where not exists (select from users other where other.id <> u.id offset 0));
  end if;
  return (select u from users u where lower(username) = lower(normalize(btrim(p_name))));
end $$;

-- An empty database gets its first member here. After that a typo must not start an empty diary.
create function first_member(p_name text, p_first_name text, p_first_timezone text) returns users
language plpgsql as $$
declare
  v_member users;
begin
  perform pg_advisory_xact_lock(hashtext('macromcp users'), 0) where not exists (select from users);
  if not exists (select from users) then
    perform macromcp_api.add_user(coalesce(p_name, p_first_name), p_first_timezone, null),
            set_config('macromcp.is_new', 'on', true);
  end if;
  v_member := calling_member(p_name);
  if v_member.id is null and p_name is not null then
    perform fail('unknown_user',
                 'There is no member named %s. Correct MACROMCP_USERNAME '
                 '(`macromcp user list` shows the names), or run `macromcp user add`.',
                 quoted(p_name));
  elsif v_member.id is null then
    perform fail('unknown_user', 'This database has several members. Set MACROMCP_USERNAME to yours; '
                 '`macromcp user list` shows the names.');
  end if;
  return v_member;
end $$;

-- Makes the rest of the transaction run as the named member, without privileges.
create function macromcp_api.enter(p_name text, p_first_name text, p_first_timezone text,
                                   p_is_app boolean default false) returns bigint
language plpgsql as $$
declare
  v_member users := coalesce(calling_member(p_name), first_member(p_name, p_first_name, p_first_timezone));
begin
  perform set_config('macromcp.member_id', v_member.id::text, true),
          set_config('macromcp.household_id', v_member.household_id::text, true),
          set_config('macromcp.via', case when p_is_app then 'app' else 'model' end, true),
          set_config('macromcp.notice', coalesce(v_member.notice, ''), true),
          set_config('role', 'macromcp_member', true);
  return v_member.id;
end $$;

-- Adds what the member has yet to be told, if this reply is one that is read to them.
create function with_notice(p_member_id bigint, p_reply jsonb) returns jsonb language plpgsql as $$
begin
  if p_reply ->> 'say' is null or is_read_only() then
    return p_reply;
  end if;
  update users set notice = null where id = p_member_id and notice is not null;
  return case when found
    then p_reply || jsonb_build_object('say', concat_ws(' ', p_reply ->> 'say', current_setting('macromcp.notice')))
    else p_reply end;
end $$;

-- Enters and runs one API function, which saves the caller a statement. A function refuses by returning `error`.
-- One with a long reply returns json, which is text already, as building jsonb and printing it takes twice as long.
create function macromcp_api.call_as(
  p_name text, p_first_name text, p_first_timezone text, p_is_app boolean, p_function text, p_args jsonb,
  out is_new boolean, out reply text, out refusal jsonb
) language plpgsql as $$
declare
  v_member_id bigint := macromcp_api.enter(p_name, p_first_name, p_first_timezone, p_is_app);
begin
  is_new := current_setting('macromcp.is_new', true) is not distinct from 'on';
  if p_function is not null then
    execute format('select macromcp_api.%I($1, $2)', p_function) into reply using v_member_id, p_args;
  end if;
  if current_setting('macromcp.notice') <> '' and not p_is_app then
    reply := with_notice(v_member_id, reply::jsonb)::text;
  end if;
  refusal := case when strpos(reply, '"error"') > 0 then reply::jsonb -> 'error' end;
end $$;

-- `app` for a call from one of our own cards, and `model` for any other.
create function called_via() returns text language sql stable as $$
  select case when current_setting('macromcp.via', true) = 'app' then 'app' else 'model' end
$$;
