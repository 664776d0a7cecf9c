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

-- A column of salt is the last of a file's micronutrients. It gives the sodium of a row that has none.
create function with_salt_as_sodium(p_columns jsonb) returns jsonb language plpgsql as $$
declare
  v_salt integer := jsonb_array_length(p_columns);
  v_sodium integer := array_position(text_list(jsonb_path_query_array(p_columns, '$[*].nutrient')), 'sodium');
begin
  if p_columns -> -1 ->> 'nutrient' is distinct from 'salt' then
    return p_columns;
  elsif v_sodium is null then
    v_sodium := v_salt;
    p_columns := jsonb_set(p_columns, '{-1,nutrient}', '"sodium"');
  else
    p_columns := p_columns - (-1);
  end if;
  update import_rows set micronutrients = array(
    select case when place <> v_sodium or amount is not null and place <> v_salt then amount
                else trim_scale(ratio(sodium_in_salt((micronutrients::numeric[])[v_salt]),
                                      grams_in_micro_unit(p_columns -> v_sodium - 1 ->> 'unit'))) end
    from unnest((micronutrients::numeric[])[:jsonb_array_length(p_columns)])
      with ordinality cells (amount, place))::text
  where kind = 'food';
  return p_columns;
end $$;

-- Works out what a file gives in parts, in other units, or not at all.
create function complete_rows() returns text[] language plpgsql as $$
declare
  v_lines text[];
  v_bare_names text[];
begin
  update import_rows
  set kcal = case when is_in_kj then round(kcal_from_kj(kcal), 6) else kcal end,
      pounds = case when ounces > 0 then trim_scale(coalesce(pounds, 0) + ounces / 16) else pounds end,
      amount = coalesce(tenth(ratio(100 * amount, body_mass)), amount)
  where is_in_kj or ounces > 0 or body_mass > 0;
  update import_rows set amount = amount / 1000, unit = 'kg' where kind in ('weight', 'set') and unit = 'g';

  with filled as (
    update import_rows
    set kcal = macro_kcal(coalesce(protein_g, 0), coalesce(carbs_g, 0), coalesce(fat_g, 0), alcohol_g)
    where kind = 'food' and kcal is null
    returning line, name, kcal, num_nonnulls(protein_g, carbs_g, fat_g) > 0 or micronutrients ~ '[0-9]' as has_figures)
  select array_agg(line::text order by line) filter (where kcal > 0),
         array_agg(distinct name) filter (where has_figures is not true)
  into v_lines, v_bare_names from filled;
  return array[
    'The calories of ' || counted(cardinality(v_lines), 'row', 'rows')
      || ' were blank, and were worked out from such macros as are given: line ' || first_few(v_lines) || '.',
    'These have no figures, so they are kept by name and add nothing to any total: ' || first_few(v_bare_names) || '.'];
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
  with checked as materialized (
    select line, kind, case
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
    from import_rows),
  skipped as (delete from import_rows where (line, kind) in (select line, kind from checked where problem is not null))
  insert into import_outcomes (line, problem) select distinct line, problem from checked where problem is not null;
  perform check_bad_rows();
end $$;

-- Adds the staged rows that are new. Unlike a tool, it reads whole tables, so it plans for that.
create function import_staged(p_member users, p_file imported_files, p_columns jsonb) returns text[] language plpgsql
set enable_seqscan = on set work_mem = '64MB' as $$
declare
  v_warnings text[];
begin
  v_warnings := case p_file.format when 'apple_health' then gather_samples(p_member, p_columns)
                                   when 'yazio_measurements' then drop_carried_readings() end;
  case p_file.format
    when 'yazio_food' then perform multiply_by_amounts();
    when 'fitbit_minutes', 'fitbit_scales' then perform settle_fitbit_series(p_member);
    when 'samsung_steps' then perform keep_merged_steps();
    when 'garmin_steps' then perform refuse_steps_by_the_week();
    when 'spreadsheet' then perform sum_step_intervals();
    else null;
  end case;
  p_columns := with_salt_as_sodium(p_columns);
  perform refuse_energy_by_the_minute() where p_file.format = 'spreadsheet' and p_file.holds_totals;
  v_warnings := v_warnings || complete_rows();
  analyze import_rows (kind, line, log_date, name, unit, meal);
  perform skip_impossible_rows(p_member);
  p_member := member_for_import(p_member.id);
  select max(log_date) into p_file.last_date from import_rows;
  insert into imported_files (user_id, import_id, name, format, holds_totals, last_date)
  values (p_member.id, p_file.import_id, p_file.name, p_file.format, p_file.holds_totals, p_file.last_date)
  returning * into p_file;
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
