-- Measurements that a phone posts. They are staged as a file's rows are, so the importer decides what is new.

-- A time with no offset, or with the phone's own, is as its clock showed it. One in UTC says nothing of that clock.
create function posted_samples(p_member users, p_samples jsonb)
returns table (line integer, kind text, wall timestamp, log_date date, value numeric, unit text, source text,
               is_total boolean)
language sql stable as $$
  select ordinality::integer, kind,
         coalesce(local, case when day is null then now() at time zone p_member.timezone end),
         coalesce(day, local::date, (now() at time zone p_member.timezone)::date), value, unit, coalesce(source, ''),
         is_total
  from rows from (jsonb_to_recordset(p_samples) as (kind text, day date, at timestamp, is_utc boolean, value numeric,
                                                    unit text, source text, is_total boolean)) with ordinality,
    lateral (select case when is_utc then at at time zone 'UTC' at time zone p_member.timezone
                         else at end as local) clock
  where value <> 0
$$;

-- A post's steps are sums by the day, the hour or the minute, or each device's own samples. Sums have no device, since
-- the phone has merged its devices, and names them differently as the sum grows.
create function keep_posted_steps(p_member users, p_samples jsonb) returns void language plpgsql as $$
begin
  delete from posted_steps
  where user_id = p_member.id and posted_at < now() - tolerance('posted_steps_days') * interval '1 day';
  with parts as (
    select case when is_total or wall is null then log_date else wall end as wall, source, value
    from posted_samples(p_member, p_samples) where kind = 'steps'),
  post as (
    select coalesce((select grain from unnest('{day,hour,minute}'::text[]) grain
                     where not exists (select from parts where wall <> date_trunc(grain, wall)) limit 1),
                    'sample') as grain)
  insert into posted_steps as kept (user_id, grain, wall, source, steps)
  select p_member.id, grain, wall, case grain when 'sample' then left(source, 200) else '' end, max(value)
  from parts, post group by 2, 3, 4
  on conflict (user_id, wall, grain, source)
    do update set steps = greatest(kept.steps, excluded.steps), posted_at = now();
end $$;

-- Of devices that count the same hour, and of ways of summing the same day, the one that counted most stands.
create function steps_posted_for(p_member users, p_date date) returns numeric language plpgsql stable as $$
begin
  return (
    with by_device as (
      select grain, date_trunc('hour', wall) as hour, sum(steps) as steps from posted_steps
      where user_id = p_member.id and wall >= p_date and wall < p_date + 1 group by 1, 2, source),
    by_hour as (select grain, max(steps) as steps from by_device group by grain, hour)
    select round(sum(steps)) from by_hour group by grain order by 1 desc limit 1);
end $$;

-- Steps only rise through a day, so a count that the diary has passed already is left out.
create function stage_post(p_member users, p_samples jsonb) returns void language plpgsql as $$
begin
  perform create_import_tables(), keep_posted_steps(p_member, p_samples);
  insert into import_rows (line, kind, log_date, wall, amount, unit)
  select distinct on (kind, log_date, unit, tenth(value)) line, kind, log_date, wall,
    case when kind = 'body_fat' and value < 1 then 100 * value else value end,
    case when kind = 'weight' then body_weight_unit(p_member, unit, 'weight_unit', value) else unit end
  from posted_samples(p_member, p_samples) where kind <> 'steps' order by kind, log_date, unit, tenth(value), line;
  insert into import_rows (line, kind, log_date, amount, unit)
  select line, 'steps', log_date, steps, 'steps'
  from (select min(line) as line, log_date from posted_samples(p_member, p_samples) where kind = 'steps'
        group by log_date) days, steps_posted_for(p_member, log_date) steps
  where steps > coalesce(steps_on(p_member.id, log_date), 0);
end $$;

-- All of a member's posts are one import, so that one undo takes them all back.
create function file_for_post(p_member users) returns imported_files language plpgsql as $$
declare
  v_import_id bigint := (select max(import_id) from imported_files
                         where user_id = p_member.id and format = 'phone' and id <> all (undone_files(p_member.id)));
  v_file imported_files;
begin
  if v_import_id is null then
    insert into imports (user_id) values (p_member.id) returning id into v_import_id;
  end if;
  insert into imported_files (user_id, import_id, name, format, holds_totals, last_date)
  select p_member.id, v_import_id, 'Posts from a phone', 'phone', false, max(log_date) from import_rows
  returning * into v_file;
  return v_file;
end $$;

-- Returns how many measurements were new. With none, it leaves no trace among the imports.
create function store_post(p_member users) returns integer language plpgsql set enable_seqscan = on as $$
declare
  v_file imported_files;
  v_added integer;
begin
  perform skip_impossible_rows(p_member);
  v_file := file_for_post(p_member);
  perform import_measurements_and_sets(p_member, v_file);
  perform fail('invalid_argument', 'Nothing was stored, because of this: %s.', problem)
  from (select problem from import_outcomes where problem is not null order by line limit 1) first_bad;
  update measurements earlier set removed = true, replaced_by_file_id = v_file.id
  where user_id = p_member.id and kind = 'steps' and not removed
    and log_date in (select log_date from import_records where kind = 'steps' and is_new)
    and imported_file_id in (select id from imported_files where import_id = v_file.import_id and id <> v_file.id);
  update imported_files set added = (select count(*) from import_records where is_new) where id = v_file.id
  returning added into v_added;
  if v_added = 0 then
    raise sqlstate 'MM001';
  end if;
  return v_added;
exception when sqlstate 'MM001' then
  return 0;
end $$;

-- It takes its turn like any write, where an import would have the household's other writes refused.
create function macromcp_api.post_measurements(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
begin
  perform stage_post(v_member, p_args -> 'samples');
  return jsonb_build_object('added', store_post(v_member));
end $$;

grant execute on function macromcp_api.post_measurements to macromcp_member;
