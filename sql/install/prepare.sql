-- Runs before the migrations: checks the database, makes the role and schemas, and clears the old code.
do $$
declare
  v_drop text;
begin
  if current_setting('server_version_num')::integer < 150000 then
    raise exception 'This database runs Postgres %. MacroMCP needs 15 or later.', current_setting('server_version');
  end if;
  if current_setting('server_encoding') <> 'UTF8' or lower(U&'\0416') <> U&'\0436' then
    raise exception 'This database does not treat non-ASCII letters as letters. Make one with: '
      'CREATE DATABASE macromcp TEMPLATE template0 ENCODING ''UTF8'' LC_COLLATE ''C'' LC_CTYPE ''C.UTF-8'';';
  end if;

  begin
    if to_regrole('macromcp_member') is null then
      begin
        create role macromcp_member nologin;
      exception when duplicate_object or unique_violation then
        -- Roles belong to the whole cluster, so another database's installer may have won.
        null;
      end;
    end if;
    if not pg_has_role('macromcp_member',
                       case when current_setting('server_version_num')::integer < 160000
                            then 'member' else 'set' end) then
      -- By name, because the keyword crashes some hosts' extensions.
      execute format('grant macromcp_member to %I', current_user);
    end if;
  exception when insufficient_privilege then
    raise exception 'This login may not set up the role that MacroMCP works under. '
      'Have an administrator run: %GRANT macromcp_member TO %;',
      case when to_regrole('macromcp_member') is null then 'CREATE ROLE macromcp_member NOLOGIN; ' else '' end,
      quote_ident(current_user);
  end;

  create schema if not exists macromcp;
  create schema if not exists macromcp_logic;
  create schema if not exists macromcp_api;
  grant usage on schema macromcp, macromcp_logic, macromcp_api to macromcp_member;
  create extension if not exists fuzzystrmatch schema macromcp;

  -- Never CASCADE: it would silently take along anything of someone else's that depends on these.
  for v_drop in
    with code as (select array['macromcp_logic', 'macromcp_api']::regnamespace[]::oid[] as schemas),
    objects (step, kind, name) as (
      select 1, 'view', oid::regclass::text from pg_class, code where relnamespace = any (schemas) and relkind = 'v'
      union all
      select 2, 'routine', oid::regprocedure::text from pg_proc, code where pronamespace = any (schemas)
      union all
      select 3, 'table', oid::regclass::text from pg_class, code where relnamespace = any (schemas) and relkind = 'r'
      union all
      select 4, 'type', reltype::regtype::text from pg_class, code where relnamespace = any (schemas) and relkind = 'c'
      union all
      select 5, 'type', oid::regtype::text from pg_type, code where typnamespace = any (schemas) and typtype = 'e')
    select format('drop %s %s', kind, string_agg(name, ', ')) from objects group by step, kind order by step
  loop
    execute v_drop;
  end loop;
end $$;

set local search_path = macromcp, pg_temp;
