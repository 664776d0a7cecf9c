create function member(p_member_id bigint) returns users language plpgsql stable as $$
begin
  return (select u from users u where u.id = p_member_id);
end $$;

-- Takes the household's write lock, then reads the member, so that settings are as of the lock.
create function locked_member(p_member_id bigint) returns users language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtext('macromcp household'), household_id) from users where id = p_member_id;
  return (select u from users u where u.id = p_member_id);
end $$;

create function is_read_only() returns boolean language sql stable as $$
  select current_setting('transaction_read_only')::boolean
$$;

-- A transaction that can't write has no reason to keep others waiting.
create function member_for_write(p_member_id bigint) returns users language plpgsql as $$
begin
  if is_read_only() then
    return member(p_member_id);
  elsif not (select pg_try_advisory_xact_lock_shared(hashtext('macromcp import'), household_id)
             from users where id = p_member_id) then
    perform fail('unavailable', 'An import is running for this household, so nothing was saved. Reading still works. | '
                 'Tell the user, and send this again once the import has finished.');
  end if;
  return locked_member(p_member_id);
end $$;

-- An import can take minutes, so while it runs other writers are refused, not kept waiting. Imports take turns.
create function member_for_import(p_member_id bigint) returns users language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtext('macromcp import'), household_id) from users where id = p_member_id;
  return locked_member(p_member_id);
end $$;

create function named_member(p_name text) returns users language plpgsql stable as $$
declare
  v_member users := (select u from users u where lower(username) = lower(normalize(btrim(p_name))));
begin
  if v_member.id is null then
    perform fail('unknown_user', 'There is no member named %s. `macromcp user list` shows the names.', quoted(p_name));
  end if;
  return v_member;
end $$;

-- `p_housemate` names the household by a member, since the first member's has no name.
create function macromcp_api.add_user(p_name text, p_timezone text, p_household text, p_housemate text default null)
returns jsonb language plpgsql as $$
declare
  v_name text := normalize(btrim(p_name));
  v_household text := normalize(btrim(p_household));
  v_household_id integer;
  v_user users;
begin
  if char_length(v_name) not between 1 and 200 or v_name ~ '[[:cntrl:]]' then
    perform fail('invalid_argument', 'name: %s must be 1 to 200 characters on one line.', quoted(p_name));
  elsif char_length(v_household) not between 1 and 200 or v_household ~ '[[:cntrl:]]' then
    perform fail('invalid_argument', 'household: %s must be 1 to 200 characters on one line.', quoted(p_household));
  end if;
  perform pg_advisory_xact_lock(hashtext('macromcp users'), 0);
  if exists (select from users where lower(username) = lower(v_name)) then
    perform fail('conflict', 'There is already a member named %s.', quoted(v_name));
  end if;
  select id into v_household_id from households where lower(name) = lower(v_household);
  if p_housemate is not null then
    v_household_id := (named_member(p_housemate)).household_id;
  elsif not found then
    insert into households (name) values (v_household) returning id into v_household_id;
  end if;
  insert into users (username, household_id, timezone) values (v_name, v_household_id, time_zone(p_timezone))
  returning * into v_user;
  insert into housemates (user_id, household_id, username) values (v_user.id, v_household_id, v_name);
  return jsonb_build_object('name', v_user.username, 'timezone', v_user.timezone, 'household', v_household);
end $$;

create function macromcp_api.member_name(p_name text) returns jsonb language sql stable as $$
  select to_jsonb((named_member(p_name)).username)
$$;

create function macromcp_api.list_users() returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(jsonb_build_object('name', u.username, 'timezone', u.timezone,
                                                       'household', coalesce(h.name, 'with ' || others))
                                    order by u.id), '[]')
          from users u join households h on h.id = u.household_id,
            lateral (select string_agg(username, ', ' order by id) as others from users
                     where household_id = h.id and id <> u.id) housemates);
end $$;

create function country_of(p_member users) returns text language plpgsql stable as $$
begin
  if p_member.country is not null then
    return p_member.country;
  end if;
  return (select country from zones where zone = p_member.timezone);
end $$;
