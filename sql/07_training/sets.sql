-- As for foods, and "pull-ups", "pull up" and "pullup" are one exercise. So are a lift's abbreviation, its own name,
-- and the one that other apps give it.
create function exercise_key(p_name text) returns text language plpgsql stable as $$
declare
  -- Word order is lost in a key, and "low to high" is not "high to low".
  v_name text := regexp_replace(p_name, '\m(low|high)[ -]to[ -](low|high)\M', '\1\2', 'gi');
  v_key text := name_key(regexp_replace(
    regexp_replace(v_name, '\m(pull|push|chin|sit|step|press|muscle)[ -]?(up|down)s?\M', '\1\2', 'gi'),
    '\m(dead)[ -](lift)', '\1\2', 'gi'));
begin
  v_key := (select string_agg(distinct spelled collate "C", ' ' order by spelled collate "C")
            from string_to_table(v_key, ' ') word left join exercise_aliases alias on alias.key = word and is_word,
              string_to_table(coalesce(means, word), ' ') spelled);
  return coalesce((select means from exercise_aliases where key = v_key and not is_word), v_key);
end $$;

-- The weight on an assisted pull-up or dip is help, so it is no load, and less of it is better.
create function is_assisted(s training_sets) returns boolean language sql immutable as $$
  select ' ' || s.exercise_key || ' ' like '% assisted %'
$$;

create function set_kg(s training_sets) returns numeric language sql immutable as $$
  select case when not is_assisted(s) then s.weight * kg_in(s.unit) end
$$;

-- Epley's formula. A single is its own maximum.
create function estimated_max_kg(s training_sets) returns numeric language sql immutable as $$
  select case when s.reps = 1 then set_kg(s) when s.reps > 1 then round(ratio(set_kg(s) * (30 + s.reps), 30), 12) end
$$;

-- How good a set is.
-- Later figures decide only where the earlier are absent or equal; over a distance, faster is better.
create function set_score(s training_sets) returns numeric[] language sql immutable as $$
  select array[coalesce(estimated_max_kg(s), 0),
               coalesce(case when is_assisted(s) then -s.weight * kg_in(s.unit)
                             when s.reps is null then set_kg(s) end, 0),
               coalesce(s.reps, 0), coalesce(s.distance_m, 0),
               case when s.distance_m is null then coalesce(s.seconds, 0) else -coalesce(s.seconds, 1e9) end]
$$;

create function set_json(s training_sets) returns jsonb language sql stable as $$
  select jsonb_build_object('id', 'set_' || s.id, 'exercise', s.exercise, 'reps', s.reps, 'weight', s.weight,
                            'unit', s.unit, 'seconds', s.seconds, 'distance_m', s.distance_m,
                            'kcal', round(s.kcal), 'rpe', s.rpe, 'warmup', s.warmup, 'flags', s.flags)
$$;

-- A pause this long ends a workout.
create function workout_gap() returns interval language sql immutable as $$
  select interval '3 hours'
$$;

-- Newest first. With no p_keys, of every exercise.
create function sets_between(p_user_id bigint, p_first date, p_last date, p_keys text[]) returns training_sets[]
language plpgsql stable as $$
begin
  return array(select s from training_sets s
               where user_id = p_user_id and not removed
                 and performed_at between (p_first - 2)::timestamptz and (p_last + 3)::timestamptz
                 and log_date between p_first and p_last and (p_keys is null or exercise_key = any (p_keys))
               order by performed_at desc, id desc);
end $$;

-- p_sets is newest first. Each workout is the places in it of its last set and its first.
create function workouts_among(p_sets training_sets[]) returns table (newest integer, oldest integer)
language plpgsql stable as $$
begin
  newest := 1;
  for v_place in 1 .. cardinality(p_sets) loop
    continue when p_sets[v_place].performed_at < p_sets[v_place + 1].performed_at + workout_gap();
    oldest := v_place;
    return next;
    newest := v_place + 1;
  end loop;
end $$;
