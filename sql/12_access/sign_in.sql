-- Whoever had the old password may have signed in with it, so those sign-ins end.
create function macromcp_api.set_password(p_name text, p_argon2_hash text) returns jsonb language plpgsql as $$
declare
  v_member users := named_member(p_name);
begin
  insert into passwords (user_id, argon2_hash) values (v_member.id, p_argon2_hash)
  on conflict (user_id) do update set argon2_hash = p_argon2_hash;
  delete from grants where user_id = v_member.id
    and kind in ('oauth', 'dashboard', 'dashboard_link', 'dashboard_visit');
  perform macromcp_api.forget_attempts(p_name);
  return to_jsonb(v_member.username);
end $$;

create function attempts_key(p_name text) returns bytea language sql stable as $$
  select digest_of(lower(normalize(btrim(p_name))))
$$;

-- Counts the attempt before the password is checked, so that many at once cannot pass the limit of ten in 15 minutes.
create function macromcp_api.begin_sign_in(p_name text) returns jsonb language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtext('macromcp attempts'), 0);
  delete from password_attempts where tried_at <= now() - interval '15 minutes';
  if (select count(*) from password_attempts where name_hash = attempts_key(p_name)) >= 10 then
    return '{"is_limited": true}'::jsonb;
  end if;
  insert into password_attempts (name_hash) values (attempts_key(p_name));
  return coalesce((select jsonb_build_object('name', username, 'hash', argon2_hash)
                   from users join passwords on user_id = id
                   where lower(username) = lower(normalize(btrim(p_name)))), '{}');
end $$;

create function macromcp_api.forget_attempts(p_name text) returns jsonb language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtext('macromcp attempts'), 0);
  delete from password_attempts where name_hash = attempts_key(p_name);
  return 'null'::jsonb;
end $$;

create function macromcp_api.link_subject(p_name text, p_subject text, p_issuer text) returns jsonb
language plpgsql as $$
declare
  v_member users := named_member(p_name);
begin
  if char_length(p_subject) not between 1 and 255 then
    perform fail('invalid_argument', 'A subject is the token''s sub claim, of 1 to 255 characters.');
  end if;
  insert into outside_subjects as s (subject, issuer, user_id) values (p_subject, p_issuer, v_member.id)
  on conflict (subject) do update set issuer = coalesce(p_issuer, s.issuer) where s.user_id = v_member.id;
  if not found then
    perform fail('conflict', 'That subject is linked to another member. Run `macromcp user unlink` for them first.');
  end if;
  return to_jsonb(v_member.username);
end $$;

-- Returns how many there were.
create function macromcp_api.unlink_subjects(p_name text) returns jsonb language plpgsql as $$
declare
  v_member users := named_member(p_name);
  v_count bigint;
begin
  delete from outside_subjects where user_id = v_member.id;
  get diagnostics v_count = row_count;
  return to_jsonb(v_count);
end $$;

create function macromcp_api.subject_member(p_subject text, p_issuer text) returns jsonb language plpgsql as $$
begin
  update outside_subjects set issuer = p_issuer where subject = p_subject and issuer is null;
  return coalesce((select to_jsonb(username) from outside_subjects join users on id = user_id
                   where subject = p_subject and issuer = p_issuer), 'null');
end $$;
