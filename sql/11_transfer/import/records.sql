-- Measurements and sets. The nth of several alike on a day is new if the diary has fewer than n, whoever added
-- them. One that the member removed still counts, so that a later export does not bring it back.

-- The same checks as log_measurement's, with a refusal as a value.
create function measurement_or_problem(p_member users, m measurements, out checked measurements, out problem text)
language plpgsql stable as $$
begin
  checked := checked_measurement(p_member, m);
exception when sqlstate 'MM000' then
  problem := m.kind || ' ' || split_part(regexp_replace(sqlerrm, '^value: ', ''), '. ', 1);
end $$;

-- Coarse enough that the same set matches after the other app has converted its units.
create function set_content(p_reps numeric, p_kg numeric, p_seconds numeric, p_metres numeric) returns text
language sql immutable as $$
  select array[trim_scale(p_reps), tenth(p_kg), round(p_seconds), round(p_metres, -1)]::text
$$;

create function prepare_records(p_member users) returns void language plpgsql as $$
begin
  with readings as materialized (
    select line, log_date, wall, coalesce(zone, p_member.timezone) as zone, jsonb_build_object(
      'kind', case kind when 'named' then name else kind end, 'value', trim_scale(round(amount, 6)), 'unit', unit,
      'pounds', pounds) as given
    from import_rows where kind not in ('food', 'set')),
  checks as materialized (
    select given, t.problem,
           (t.checked).kind, (t.checked).value, (t.checked).unit, (t.checked).pounds, (t.checked).metric
    from (select distinct given from readings) different,
      measurement_or_problem(p_member, jsonb_populate_record(null::measurements, given)) t),
  tried as materialized (select * from readings join checks using (given)),
  skipped as (insert into import_outcomes select line, problem, null from tried where problem is not null)
  insert into import_records (line, log_date, zone, at, kind, exercise_key, content, value, unit, pounds, metric)
  select line, log_date, zone,
         -- A later count of today's steps has to win.
         coalesce(instant_of(wall, zone),
                  least(instant_of(log_date + usual_measuring_time(kind), zone),
                        case when kind = 'steps' then now() end)),
         kind, '', tenth(metric)::text, value, unit, pounds, metric
  from tried where problem is null;
  perform check_bad_rows();

  with keys as materialized (select name, exercise_key(name) as key from import_rows where kind = 'set' group by name)
  insert into import_records (line, log_date, zone, at, kind, exercise_key, content)
  select line, log_date, coalesce(zone, p_member.timezone),
         instant_of(coalesce(wall, log_date + time '12:00'), coalesce(zone, p_member.timezone)),
         kind, key, set_content(reps, amount * kg_in(unit), seconds, distance * metres_in(distance_unit))
  from import_rows join keys using (name) where kind = 'set';
  analyze import_records;
end $$;

create function find_new_records(p_member users, p_file imported_files) returns void language plpgsql as $$
declare
  v_undone bigint[] := undone_files(p_member.id);
begin
  insert into import_known_records
  select r.id, r.log_date, r.wall, r.kind, r.exercise_key, r.content, r.value, not r.removed,
         coalesce(f.format = p_file.format, false), f.last_date
  from (select id, log_date, measured_at at time zone timezone as wall, kind, '' as exercise_key,
               tenth(metric)::text as content, value,
               removed, imported_file_id, replaced_by_file_id from measurements where user_id = p_member.id
        union all
        select id, log_date, performed_at at time zone timezone, 'set', exercise_key,
               set_content(reps, weight * kg_in(unit), seconds, distance_m), null,
               removed, imported_file_id, replaced_by_file_id from training_sets where user_id = p_member.id) r
    left join imported_files f on f.id = r.imported_file_id
    left join imported_files replacer on replacer.id = r.replaced_by_file_id
  where (r.log_date, r.kind) in (select log_date, kind from import_records)
    -- A row that one export replaced can come back in a later one.
    and not (r.removed and coalesce(f.id = any (v_undone) or replacer.last_date < p_file.last_date, false));
  analyze import_known_records;

  update import_records r set is_new = true
  from (select line, kind,
               row_number() over (partition by log_date, kind, exercise_key, content order by line)
                 > coalesce(k.count, 0) as is_beyond_known
        from import_records
          left join (select log_date, kind, exercise_key, content, count(*)
                     from import_known_records group by 1, 2, 3, 4) k
            using (log_date, kind, exercise_key, content)) numbered
  where (r.line, r.kind) = (numbered.line, numbered.kind) and is_beyond_known;
  -- Steps only rise through a day, so a lower count in an export that runs no further is an earlier one.
  update import_records r set is_new = false from import_known_records k
  where r.kind = 'steps' and (k.kind, k.log_date) = (r.kind, r.log_date) and k.is_live and k.value > r.value
    and k.last_date >= p_file.last_date;
end $$;

-- A row that was edited in the other app would count twice.
-- Old and new are paired by their clock time and what they measure.
create function replace_changed_records(p_file imported_files) returns text[] language plpgsql as $$
declare
  v_found record;
begin
  with absent as materialized (
    select k.*
    from (select *, row_number() over (partition by log_date, kind, exercise_key, content
                                       order by is_live, is_same_format, id) as nth
          from import_known_records) k
      left join (select log_date, kind, exercise_key, content, count(*) from import_records group by 1, 2, 3, 4) here
        using (log_date, kind, exercise_key, content)
    where k.is_live and k.nth > coalesce(here.count, 0)),
  pairs as materialized (
    select id, kind, line, last_date > p_file.last_date as is_later
    from (select id, log_date, wall, kind, exercise_key, last_date,
                 row_number() over (partition by log_date, wall, kind, exercise_key order by id) as nth
          from absent where is_same_format and kind <> 'steps') earlier
      join (select line, log_date, at at time zone zone as wall, kind, exercise_key,
                   row_number() over (partition by log_date, at, kind, exercise_key order by line) as nth
            from import_records where is_new) fresh using (log_date, wall, kind, exercise_key, nth)),
  outdated as (
    update import_records set is_new = false where (line, kind) in (select line, kind from pairs where is_later)),
  old_measurements as (
    update measurements set removed = true, replaced_by_file_id = p_file.id
    where id in (select id from pairs where kind <> 'set' and not is_later)),
  old_sets as (
    update training_sets set removed = true, replaced_by_file_id = p_file.id
    where id in (select id from pairs where kind = 'set' and not is_later))
  select count(*) filter (where not is_later) as replaced, count(*) filter (where is_later) as outdated,
         (select array_agg(distinct log_date::text) from absent
          where kind = 'set' and (id, kind) not in (select id, kind from pairs)
            and log_date in (select log_date from import_records where kind = 'set' and is_new)) as shared_days
  into v_found from pairs;
  return replacement_warnings(v_found.replaced, v_found.outdated)
    || (counted(cardinality(v_found.shared_days), 'day', 'days')
        || ' already had other sets, so a workout may count twice: ' || first_few(v_found.shared_days) || '.');
end $$;

create function import_measurements_and_sets(p_member users, p_file imported_files) returns text[]
language plpgsql as $$
declare
  v_warnings text[];
begin
  perform prepare_records(p_member);
  if not exists (select from import_records) then
    return '{}'::text[];
  end if;
  perform find_new_records(p_member, p_file);
  v_warnings := replace_changed_records(p_file);
  insert into measurements (user_id, kind, value, unit, pounds, metric, measured_at, timezone, log_date, flags,
                            imported_file_id)
  select p_member.id, kind, value, unit, pounds, metric, at, zone, log_date, '{}', p_file.id
  from import_records where is_new and kind <> 'set' order by line, kind;
  insert into training_sets (user_id, exercise, exercise_key, reps, weight, unit, seconds, distance_m, rpe, warmup,
                             kcal, flags, performed_at, timezone, log_date, imported_file_id)
  select p_member.id, s.name, r.exercise_key, s.reps, nullif(trim_scale(round(s.amount, 3)), 0),
         case when round(s.amount, 3) > 0 then s.unit end,
         trim_scale(round(s.seconds, 3)), trim_scale(round(s.distance * metres_in(s.distance_unit), 3)),
         s.rpe, s.warmup, s.kcal, '{}', r.at, r.zone, r.log_date, p_file.id
  from import_records r join import_rows s using (line, kind) where r.is_new and kind = 'set' order by line;
  if found then
    perform refresh_exercise_records(p_member.id);
  end if;
  insert into import_outcomes select line, null, is_new from import_records;
  return v_warnings;
end $$;
