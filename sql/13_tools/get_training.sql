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

-- Newest first. A workout's volume is in the unit of its last weighted set.
create function workouts_json(p_user_id bigint, p_sets training_sets[], p_most integer) returns jsonb
language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'date', date, 'at', at, 'volume', shown_weight(volume_kg, unit), 'unit', unit,
      'kcal', round(training_kcal_per_kg(sets) * body_kg(p_user_id, date)),
      'sets', (select jsonb_agg(set_json(s)) from unnest(sets) s))), '[]')
    from (select min((s).log_date) as date, iso_time(min((s).performed_at), min((s).timezone)) as at,
                 sum(set_kg(s) * (s).reps) filter (where not (s).warmup) as volume_kg,
                 (array_agg((s).unit order by (s).performed_at desc, (s).id desc)
                  filter (where (s).unit is not null))[1] as unit,
                 array_agg(s order by (s).performed_at, (s).id) as sets
          from (select s, count(*) filter (where is_first) over (order by (s).performed_at, (s).id) as workout
                from (select s,
                             s.performed_at >= lag(s.performed_at) over (order by s.performed_at, s.id)
                               + workout_gap() as is_first
                      from unnest(p_sets) s) starts) numbered
          group by workout order by workout desc limit p_most) workouts);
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

-- The last twelve days of an exercise's working sets.
create function trend_json(p_sets training_sets[], p_key text, p_unit text) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(day order by log_date), '[]')
    from (select log_date, jsonb_build_object(
                   'date', log_date, 'estimated_1rm', shown_weight(max(estimated_max_kg(s)), p_unit),
                   'volume', shown_weight(sum(set_kg(s) * reps), p_unit),
                   'reps', sum(reps), 'seconds', sum(seconds), 'distance_m', sum(distance_m)) as day
          from unnest(p_sets) s where exercise_key = p_key and not warmup
          group by log_date order by log_date desc limit 12) days);
end $$;

-- Weights are in the unit that the exercise was last done in. p_sets holds at least its latest in the range.
create function record_json(p_ever exercise_records, p_in_range exercise_records, p_sets training_sets[]) returns jsonb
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
    'trend', trend_json(p_sets, p_ever.exercise_key, v_unit));
end $$;

-- Of the exercises in p_keys, or else of those in the range, the latest first.
create function records_json(p_user_id bigint, p_keys text[], p_sets training_sets[], p_is_range boolean) returns jsonb
language plpgsql stable as $$
declare
  v_in_range exercise_records[] := array(select part from records_of(p_sets) part where p_is_range);
begin
  return (
    select coalesce(jsonb_agg(record_json(ever, case when p_is_range then part else ever end, p_sets)
                              order by ever.standouts[1].performed_at desc, exercise_key), '[]')
    from exercise_records ever left join unnest(v_in_range) part using (exercise_key)
    where ever.user_id = p_user_id and ever.sets > 0
      and coalesce(exercise_key = any (p_keys), not p_is_range or part.sets > 0));
end $$;

-- The date from which workouts no longer fit in a reply. A page ends between days, rather than have its sets cut.
create function first_day_left_out(p_workouts jsonb, p_room integer) returns date language plpgsql stable as $$
begin
  return (select max(date) from (
            select (workout ->> 'date')::date as date, p_workouts #>> '{0,date}' as newest,
                   sum(char_length(jsonb_strip_nulls(workout)::text)) over (order by ordinality) as size
            from jsonb_array_elements(p_workouts) with ordinality as listed (workout, ordinality)) sized
          where size > p_room and date < newest::date);
end $$;

create function macromcp_api.get_training(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_range record := parse_range(p_args, today_of(v_member), 1);
  v_first date := case when p_args ? 'from' then v_range.first_day else '1990-01-01' end;
  v_last date := case when p_args ? 'to' then v_range.last_day else today_of(v_member) + 7 end;
  v_keys text[] := case when p_args ? 'exercise' then exercises_matching(p_member_id, p_args ->> 'exercise') end;
  v_is_range boolean := p_args ?| array['from', 'to'];
  v_sets training_sets[] := array(
    select s from training_sets s
    where v_is_range and user_id = p_member_id and not removed
      and performed_at between (v_first - 2)::timestamptz and (v_last + 3)::timestamptz
      and log_date between v_first and v_last and (v_keys is null or exercise_key = any (v_keys))
    union all
    select s from exercise_records kept, unnest(latest_sets(p_member_id, kept.exercise_key)) s
    where not v_is_range and kept.user_id = p_member_id and (v_keys is null or kept.exercise_key = any (v_keys)));
  v_workouts jsonb := workouts_json(p_member_id, v_sets, case when not p_args ? 'from' then 11 end);
  v_reply jsonb := jsonb_build_object('notes', notes_json(p_member_id),
                                      'records', records_json(p_member_id, v_keys, v_sets, v_is_range));
  v_has_more boolean := not p_args ? 'from' and jsonb_array_length(v_workouts) = 11;
  v_left_out date := first_day_left_out(v_workouts,
                                        greatest(46000 - char_length(jsonb_strip_nulls(v_reply)::text), 12000));
begin
  if v_left_out is not null then
    v_workouts := (select jsonb_agg(workout) from jsonb_array_elements(v_workouts) workout
                   where (workout ->> 'date')::date > v_left_out);
    -- A workout that is left out may have run on into the next day.
    v_left_out := (select max(log_date) from unnest(v_sets)
                   where performed_at < (v_workouts -> -1 ->> 'at')::timestamptz
                     and log_date < (v_workouts #>> '{0,date}')::date);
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
