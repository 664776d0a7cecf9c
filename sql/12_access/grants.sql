-- Credentials. Rust makes each secret and hands over only its SHA-256, in hex. These run with the login's own rights.

create function add_secret(g grants, p_purpose text, p_hash text, p_lifetime interval) returns void
language plpgsql as $$
begin
  insert into grant_secrets (hash, grant_id, user_id, purpose, expires_at)
  values (decode(p_hash, 'hex'), g.id, g.user_id, p_purpose, coalesce(now() + p_lifetime, 'infinity'));
end $$;

create function forget_expired_secrets() returns void language plpgsql as $$
declare
  v_grant_ids bigint[];
begin
  with gone as (
    delete from grant_secrets where hash in (
      select hash from grant_secrets where expires_at < now() - interval '1 hour' for update skip locked)
    returning grant_id)
  select array_agg(grant_id) into v_grant_ids from gone;
  delete from grants where id in (
    select id from grants g
    where id = any (v_grant_ids) and not exists (select from grant_secrets where grant_id = g.id)
    for update skip locked);
end $$;

-- A token made by command lasts until it is revoked, and a dashboard's session 30 days.
create function macromcp_api.create_token(p_name text, p_kind text, p_label text, p_hash text) returns jsonb
language plpgsql as $$
declare
  g grants;
begin
  perform forget_expired_secrets();
  insert into grants (user_id, kind, label) values ((named_member(p_name)).id, p_kind, left(p_label, 200))
  returning * into g;
  perform add_secret(g, 'access', p_hash, case when p_kind = 'dashboard' then interval '30 days' end);
  return to_jsonb('token_' || g.id);
end $$;

-- Every address that `macromcp dashboard` has printed for a member is one grant, so that one revocation ends them all.
-- Each lasts long enough for a bookmark to be worth making.
create function macromcp_api.create_dashboard_address(p_member_id bigint, p_hash text) returns jsonb language plpgsql
  as $$
declare
  g grants;
begin
  perform forget_expired_secrets();
  select * into g from grants where user_id = p_member_id and kind = 'dashboard_address' limit 1;
  if not found then
    insert into grants (user_id, kind) values (p_member_id, 'dashboard_address') returning * into g;
  end if;
  perform add_secret(g, 'access', p_hash, interval '366 days');
  return jsonb_build_array('token_' || g.id, (select username from users where id = p_member_id));
end $$;

-- A link passes through a model, so it lasts minutes and works once, and only at the server that it was made for.
create function macromcp_api.create_dashboard_link(p_name text, p_audience text, p_hash text) returns jsonb
language plpgsql as $$
declare
  g grants;
begin
  perform forget_expired_secrets();
  insert into grants (user_id, kind, audience) values ((named_member(p_name)).id, 'dashboard_link', p_audience)
  returning * into g;
  perform add_secret(g, 'access', p_hash, interval '5 minutes');
  return 'true'::jsonb;
end $$;

-- Spends a link on a visit, which has a secret of its own. Returns whether the link was good.
create function macromcp_api.begin_dashboard_visit(p_link_hash text, p_audience text, p_hash text) returns jsonb
language plpgsql as $$
declare
  g grants;
begin
  delete from grants
  where kind = 'dashboard_link' and audience = p_audience
    and id = (select grant_id from grant_secrets where hash = decode(p_link_hash, 'hex') and expires_at > now())
  returning * into g;
  if not found then
    return 'false'::jsonb;
  end if;
  insert into grants (user_id, kind, audience) values (g.user_id, 'dashboard_visit', p_audience) returning * into g;
  perform add_secret(g, 'access', p_hash, interval '12 hours');
  return 'true'::jsonb;
end $$;

create function macromcp_api.list_tokens(p_name text) returns jsonb language plpgsql stable as $$
declare
  v_user_id bigint := case when p_name is not null then (named_member(p_name)).id end;
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_array(
      'token_' || g.id, u.username, g.kind, 'made ' || (g.created_at at time zone u.timezone)::date,
      coalesce('used ' || (g.used_at at time zone u.timezone)::date, 'never used'), coalesce(g.label, ''))
    order by g.id), '[]')
    from grants g join users u on u.id = g.user_id
    where u.id = coalesce(v_user_id, u.id)
      and exists (select from grant_secrets where grant_id = g.id and expires_at > now() and not is_spent));
end $$;

-- By its id or by any of its secrets. Returns whether there was one.
create function macromcp_api.revoke_token(p_id text, p_hash text) returns jsonb language plpgsql as $$
begin
  delete from grants
  where id in (substring(p_id from '^token_([0-9]{1,18})$')::bigint,
               (select grant_id from grant_secrets where hash = decode(p_hash, 'hex')));
  return to_jsonb(found);
end $$;

-- The member's name, or null.
-- Each p_door takes only the tokens that were made for it.
create function macromcp_api.token_member(p_hash text, p_door text, p_audience text) returns jsonb
language plpgsql as $$
declare
  v_grant grants;
begin
  select g.* into v_grant from grant_secrets s join grants g on g.id = s.grant_id
  where s.hash = decode(p_hash, 'hex') and s.purpose = 'access' and s.expires_at > now()
    and coalesce(g.audience, p_audience) = p_audience
    and g.kind = any (case p_door
      when 'header' then '{bearer,url,oauth}' when 'url' then '{url}' when 'cookie' then '{dashboard,dashboard_visit}'
      when 'dashboard' then '{dashboard_address}' when 'link' then '{dashboard_link}'
      when 'visit' then '{dashboard_visit}' when 'post' then '{measurements}' end::text[]);
  if found and (v_grant.used_at > now() - interval '1 hour') is not true then
    update grants set used_at = now() where id = v_grant.id;
  end if;
  return coalesce((select to_jsonb(username) from users where id = v_grant.user_id), 'null');
end $$;
