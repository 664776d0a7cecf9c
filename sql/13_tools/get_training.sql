-- The exercise of exactly this name, else those that hold all its words.
create function exercises_matching(p_user_id bigint, p_name text) returns text[] language plpgsql stable as $$
declare
  v_key text := exercise_key(p_name);
begin
  if exists (select from exercise_records where user_id = p_user_id and exercise_key = v_key) then
    return array[v_key];
  end if;
  return array(select exercise_key from exercise_records
               where user_id = p_user_id and holds_words(exercise_key, string_to_array(v_key, ' ')));
end $$;

-- Its volume is in the unit of its last weighted set.
create function workout_json(p_user_id bigint, p_sets training_sets[]) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_build_object(
      'date', date, 'at', at, 'volume', shown_weight(volume_kg, unit), 'unit', unit,
      'kcal', round(training_kcal(p_sets, trend_kg(p_user_id, date))), 'sets', sets)
    from (select min(log_date) as date, iso_time(min(performed_at), min(timezone)) as at,
                 sum(set_kg(s) * reps) filter (where not warmup) as volume_kg,
                 (array_agg(unit order by performed_at desc, id desc) filter (where unit is not null))[1] as unit,
                 jsonb_agg(set_json(s) order by performed_at, id) as sets
          from unnest(p_sets) s) workout);
end $$;

-- The latest workouts of p_sets, newest first, that fit in p_room characters. A page ends between days, rather than
-- have its sets cut.
create function page_of_workouts(p_user_id bigint, p_sets training_sets[], p_most integer, p_room integer,
                                 out workouts jsonb[], out is_full boolean)
language plpgsql stable as $$
declare
  v_places record;
  v_workout jsonb;
begin
  workouts := '{}'::jsonb[];
  for v_places in select * from workouts_among(p_sets) limit p_most loop
    v_workout := jsonb_strip_nulls(workout_json(p_user_id, array(
      select p_sets[place] from generate_series(v_places.newest, v_places.oldest) place)));
    p_room := p_room - char_length(v_workout::text);
    is_full := p_room < 0 and v_workout ->> 'date' < workouts[1] ->> 'date';
    if is_full then
      workouts := array(select shown from unnest(workouts) shown where shown ->> 'date' > v_workout ->> 'date');
      return;
    end if;
    workouts := workouts || v_workout;
  end loop;
end $$;

-- The sets of an exercise's last 22 days: enough for its trend, and for eleven workouts that each span two.
create function latest_sets(p_user_id bigint, p_key text) returns training_sets[] language plpgsql stable as $$
declare
  v_sets training_sets[] := '{}'::training_sets[];
  v_dates date[] := '{}'::date[];
  v_set training_sets;
begin
  for v_set in select * from training_sets where exercise_key = p_key and user_id = p_user_id and not removed
               order by performed_at desc, id desc
  loop
    if not v_set.warmup and v_set.log_date <> all (v_dates) then
      exit when cardinality(v_dates) = 22;
      v_dates := v_dates || v_set.log_date;
    end if;
    v_sets := v_sets || v_set;
  end loop;
  return v_sets;
end $$;

create function dated_set_json(s training_sets) returns jsonb language plpgsql stable as $$
begin
  return case when s.id is not null then set_json(s) || jsonb_build_object('date', s.log_date) end;
end $$;

-- The last twelve days of an exercise's working sets. With p_points it is all of them, or the best day of each of so
-- many runs of days.
create function trend_json(p_sets training_sets[], p_unit text, p_points integer) returns jsonb
language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'date', log_date, 'estimated_1rm', shown_weight(max_kg, p_unit), 'volume', shown_weight(volume_kg, p_unit),
      'reps', reps, 'seconds', seconds, 'distance_m', distance_m) order by log_date), '[]')
    from (select distinct on (run) * from (
            select *, ntile(coalesce(p_points, 12)) over (order by log_date) as run
            from (select log_date, max(estimated_max_kg(s)) as max_kg, sum(set_kg(s) * reps) as volume_kg,
                         sum(reps) as reps, sum(seconds) as seconds, sum(distance_m) as distance_m
                  from unnest(p_sets) s group by log_date order by log_date desc
                  limit case when p_points is null then 12 end) days) runs
          order by run, max_kg desc nulls last, distance_m desc nulls last, reps desc nulls last) best);
end $$;

-- Weights are in the unit that the exercise was last done in. p_sets holds its latest working sets in the range.
create function record_json(p_ever exercise_records, p_in_range exercise_records, p_sets training_sets[],
                            p_points integer) returns jsonb
language plpgsql stable as $$
declare
  v_unit text := (select unit from unnest(p_ever.standouts) where unit is not null limit 1);
  v_best training_sets := best_set(p_ever.standouts);
  v_estimates numeric[] := array(select max(estimated_max_kg(s)) from unnest(p_in_range.standouts) s
                                 group by log_date having max(estimated_max_kg(s)) is not null order by log_date);
begin
  return jsonb_build_object(
    'exercise', p_ever.standouts[1].exercise, 'unit', v_unit, 'all_time', true, 'best_set', dated_set_json(v_best),
    'estimated_1rm', shown_weight(estimated_max_kg(v_best), v_unit),
    'heaviest_set', dated_set_json(heaviest_set(p_ever.standouts)),
    'best_set_in_range',
    case when p_in_range.sets < p_ever.sets then dated_set_json(best_set(p_in_range.standouts)) end,
    'sets', coalesce(p_in_range.sets, 0), 'volume', shown_weight(p_in_range.volume_kg, v_unit),
    'estimated_1rm_change', case when cardinality(v_estimates) > 1
                                 then shown_weight(v_estimates[cardinality(v_estimates)] - v_estimates[1], v_unit) end,
    'trend', trend_json(p_sets, v_unit, p_points));
end $$;

-- As records_of, for many sets that are newest first. Rating a set is what costs, and of those that are alike only the
-- first and the last can stand out.
create function records_in_range(p_sets training_sets[]) returns setof exercise_records
language plpgsql stable set enable_sort = off as $$
begin
  return query
    select (first).user_id, (first).exercise_key, sum(times)::integer, sum(set_kg(first) * (first).reps * times),
           standouts_among(array_agg(first) || array_agg(last))
    from (select count(*) as times, p_sets[max(ordinality)] as first, p_sets[min(ordinality)] as last
          from unnest(p_sets) with ordinality where not warmup
          group by exercise_key, weight, unit, reps, seconds, distance_m) alike
    group by 1, 2;
end $$;

-- Of the exercises in p_keys, or else of those in the range, the latest first.
create function records_json(p_user_id bigint, p_keys text[], p_sets training_sets[], p_is_range boolean) returns jsonb
language plpgsql stable set enable_sort = off as $$
declare
  v_in_range exercise_records[] := array(select part from records_in_range(p_sets) part where p_is_range);
  v_points integer := case when p_is_range and p_keys <> '{}'
    then greatest(tolerance('most_trend_points') / cardinality(p_keys), 12)::integer end;
begin
  return (
    select coalesce(jsonb_agg(record_json(ever, case when p_is_range then part else ever end, working, v_points)
                              order by ever.standouts[1].performed_at desc, exercise_key), '[]')
    from exercise_records ever left join unnest(v_in_range) part using (exercise_key)
      left join (select exercise_key, array_agg(s) as working from unnest(p_sets) s where not warmup
                 group by exercise_key) done using (exercise_key)
    where ever.user_id = p_user_id and ever.sets > 0
      and coalesce(exercise_key = any (p_keys), not p_is_range or part.sets > 0));
end $$;

create function macromcp_api.get_training(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_range record := parse_range(p_args, today_of(v_member), 1);
  v_first date := case when p_args ? 'from' then v_range.first_day else '1990-01-01' end;
  v_last date := case when p_args ? 'to' then v_range.last_day else today_of(v_member) + 7 end;
  v_keys text[] := case when p_args ? 'exercise' then exercises_matching(p_member_id, p_args ->> 'exercise') end;
  v_is_range boolean := p_args ?| array['from', 'to'];
  v_sets training_sets[] := case when v_is_range then sets_between(p_member_id, v_first, v_last, v_keys) else array(
    select s from exercise_records kept, unnest(latest_sets(p_member_id, kept.exercise_key)) s
    where kept.user_id = p_member_id and (v_keys is null or kept.exercise_key = any (v_keys))
    order by s.performed_at desc, s.id desc) end;
  v_reply jsonb := jsonb_build_object('notes', notes_json(p_member_id),
                                      'records', records_json(p_member_id, v_keys, v_sets, v_is_range));
  v_page record := page_of_workouts(p_member_id, v_sets, case when not p_args ? 'from' then 11 end,
                                    greatest(46000 - char_length(jsonb_strip_nulls(v_reply)::text), 12000));
  v_workouts jsonb := to_jsonb(v_page.workouts);
  v_has_more boolean := not p_args ? 'from' and cardinality(v_page.workouts) = 11;
  v_left_out date;
begin
  if v_page.is_full then
    -- A workout that is left out may have run on into the next day.
    v_left_out := (select max(log_date) from unnest(v_sets)
                   where performed_at < (select (v_workouts -> -1 ->> 'at')::timestamptz)
                     and log_date < (select (v_workouts #>> '{0,date}')::date));
  elsif v_has_more then
    v_workouts := v_workouts - 10;
  end if;
  return stamped(v_member, v_reply || jsonb_build_object(
    'workouts', v_workouts, 'earlier_to', v_left_out,
    'next', case when v_left_out is not null then 'There are earlier workouts: call again with earlier_to as to.'
                 when v_has_more
                   then 'These are the last ten workouts; send from for earlier ones. Records cover them all.' end));
end $$;

grant execute on function macromcp_api.get_training to macromcp_member;
