create function first_few(p_values text[]) returns text language sql immutable as $$
  select array_to_string(p_values[:5], ', ') || case when cardinality(p_values) > 5 then ' and more' else '' end
$$;

create function replacement_warnings(p_replaced bigint, p_outdated bigint) returns text[] language sql immutable as $$
  select array[
    counted(nullif(p_replaced, 0), 'entry', 'entries')
      || ' from an earlier import gave way to this file''s newer or more detailed rows.',
    counted(nullif(p_outdated, 0), 'row', 'rows')
      || ' differed from a later export that was imported before, and that one was kept.']
$$;

-- Works out what a file gives in parts, in other units, or not at all.
create function complete_rows() returns text[] language plpgsql as $$
declare
  v_lines text[];
  v_idle_days text[];
begin
  update import_rows
  set kcal = case when is_in_kj then round(kcal_from_kj(kcal), 6) else kcal end,
      pounds = case when ounces > 0 then trim_scale(coalesce(pounds, 0) + ounces / 16) else pounds end,
      amount = coalesce(tenth(ratio(100 * amount, body_mass)), amount)
  where is_in_kj or ounces > 0 or body_mass > 0;

  with filled as (
    update import_rows
    set kcal = macro_kcal(coalesce(protein_g, 0), coalesce(carbs_g, 0), coalesce(fat_g, 0), alcohol_g)
    where kind = 'food' and kcal is null returning line, log_date, kcal)
  select array_agg(line::text order by line) filter (where kcal > 0), array_agg(distinct log_date::text)
  into v_lines, v_idle_days from filled;
  if v_idle_days is not null then
    v_idle_days := array(select unnest(v_idle_days)
                         except select log_date::text from import_rows where kcal > 0 order by 1);
  end if;
  return array[
    'The calories of ' || counted(cardinality(v_lines), 'row', 'rows')
      || ' were blank, and were worked out from such macros as are given: line ' || first_few(v_lines) || '.',
    counted(nullif(cardinality(v_idle_days), 0), 'day has', 'days have') || ' only rows with no energy, such as '
      || 'supplements. Unless marked partial, each counts as 0 kcal in averages: ' || first_few(v_idle_days) || '.'];
end $$;

create function check_bad_rows() returns void language plpgsql as $$
begin
  if (select count(*) > 100000 from import_outcomes where problem is not null) then
    perform fail('invalid_argument', 'Over 100,000 rows are bad. The first is line %s: %s.', line::text, problem)
    from (select * from import_outcomes where problem is not null order by line limit 1) first_bad;
  end if;
end $$;

create function skip_impossible_rows(p_member users) returns void language plpgsql as $$
declare
  v_last date := today_of(p_member) + 7;
  v_bad_zones text[] := '{}'::text[];
  v_zone text;
begin
  for v_zone in select distinct zone from import_rows where zone is not null loop
    begin
      perform time_zone(v_zone), now() at time zone v_zone;
    exception when sqlstate 'MM000' or invalid_parameter_value then
      v_bad_zones := v_bad_zones || v_zone;
    end;
  end loop;
  insert into import_outcomes (line, problem)
  select * from (
    select line, case
      when log_date not between '1990-01-01' and v_last
        then format('%s is not between 1990 and a week from now', log_date)
      when abs(wall::date - log_date) > 2 then format('its time is not on %s', log_date)
      when zone = any (v_bad_zones) then format('%s is not a time zone', quoted(zone))
      when greatest(kcal, protein_g, carbs_g, fat_g, fiber_g, sugar_g, alcohol_g, polyols_g) > 100000
        then 'it has a figure over 100,000'
      when kind = 'set' and num_nonnulls(reps, seconds, distance, kcal) = 0 then 'it has no reps, time or distance'
      when reps <> trunc(reps) then format('%s reps is not a whole number', reps)
      when reps > 5000 or seconds > 172800 or rpe > 10 or distance * metres_in(distance_unit) > 1e6
        or (kind = 'set' and amount * kg_in(unit) > 1500)
        then 'it is past the limits of a set: 5,000 reps, 1,500 kg, 48 hours, 1,000 km and RPE 10' end as problem
    from import_rows offset 0) checked
  where problem is not null;
  perform check_bad_rows();
  delete from import_rows where line in (select line from import_outcomes);
end $$;

-- Adds the staged rows that are new. Unlike a tool, it reads whole tables, so it plans for that.
create function import_staged(p_member users, p_file imported_files, p_columns jsonb) returns text[] language plpgsql
set enable_seqscan = on set work_mem = '64MB' as $$
declare
  v_warnings text[];
begin
  v_warnings := case p_file.format when 'apple_health' then gather_samples(p_member, p_columns)
                                   when 'yazio_food' then settle_yazio_food()
                                   when 'yazio_measurements' then drop_carried_readings() end;
  perform sum_step_intervals(p_member, p_file.format) where p_file.format in ('fitbit_minutes', 'spreadsheet');
  perform refuse_energy_by_the_minute() where p_file.format = 'spreadsheet' and p_file.holds_totals;
  v_warnings := v_warnings || complete_rows();
  analyze import_rows (kind, line, log_date, name, unit, meal);
  perform skip_impossible_rows(p_member);
  p_member := member_for_import(p_member.id);
  select max(log_date) into p_file.last_date from import_rows;
  insert into imported_files (user_id, import_id, name, format, holds_totals, last_date)
  values (p_member.id, p_file.import_id, p_file.name, p_file.format, p_file.holds_totals, p_file.last_date)
  returning * into p_file;
  -- First, because a row that holds an impossible measurement is skipped whole.
  v_warnings := v_warnings || import_measurements_and_sets(p_member, p_file);
  if exists (select from import_rows where kind = 'food') then
    v_warnings := v_warnings || import_foods(p_member, p_file, p_columns);
  end if;
  update imported_files set added = (select count(distinct line) from import_outcomes where is_new)
  where id = p_file.id;
  return v_warnings;
end $$;

create function macromcp_api.import_file(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_warnings text[] := import_staged(
    member(p_member_id), jsonb_populate_record(null::imported_files, p_args), p_args -> 'micronutrients');
  v_report jsonb;
begin
  select jsonb_build_object(
    'format', p_args -> 'format',
    'added', count(*) filter (where is_new), 'already_present', count(*) filter (where not is_new),
    'warnings', array_remove(v_warnings, null),
    'skipped', coalesce(jsonb_agg(jsonb_build_object('line', line, 'reason', problem))
                        filter (where problem is not null), '[]'))
  into v_report
  from (select line, min(problem) as problem, bool_or(is_new) as is_new from import_outcomes group by line) lines;
  truncate import_rows, import_samples, import_outcomes, import_food, import_known, import_new, import_records,
    import_known_records;
  return v_report;
end $$;

grant execute on function macromcp_api.import_file to macromcp_member;
