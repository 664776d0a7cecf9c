-- The last set, of one exercise or of any, in the three hours up to s.
create function previous_in_workout(s training_sets, p_exercise_key text) returns training_sets
language plpgsql stable as $$
begin
  return (select o from training_sets o
          where user_id = s.user_id and not removed
            and performed_at <= s.performed_at and performed_at > s.performed_at - workout_gap()
            and exercise_key = coalesce(p_exercise_key, exercise_key)
          order by performed_at desc, id desc limit 1);
end $$;

-- Fills in what a set leaves to context. p_previous is the set before it in the same workout, if any.
create function resolved_set(p_member users, s training_sets, p_previous training_sets, p_spec jsonb, p_field text)
returns training_sets language plpgsql stable as $$
declare
  v_weight numeric := (p_spec -> 'weight')::numeric;
  v_unit text := weight_unit_key(p_spec ->> 'unit');
  v_own training_sets;
  v_history record;
begin
  s := jsonb_populate_record(s, jsonb_build_object('warmup', false) || (p_spec - 'weight' - 'unit'));
  s.seconds := coalesce(60 * (p_spec -> 'minutes')::numeric + coalesce(s.seconds, 0), s.seconds);
  s.distance_m := coalesce(trim_scale(metres_in('km') * (p_spec -> 'km')::numeric),
                           trim_scale(metres_in('mi') * (p_spec -> 'miles')::numeric), s.distance_m);
  s.exercise := coalesce(s.exercise, p_previous.exercise);
  s.exercise_key := exercise_key(s.exercise);
  if s.exercise is null then
    perform fail('invalid_argument',
                 '%s.exercise: it is required: there is no set in the three hours before to continue.',
                 p_field);
  elsif num_nonnulls(s.reps, s.seconds, s.distance_m, s.kcal) = 0 then
    perform fail('invalid_argument', '%s needs reps, seconds, distance_m or kcal.', p_field);
  elsif num_nonnulls(p_spec -> 'distance_m', p_spec -> 'km', p_spec -> 'miles') > 1 then
    perform fail('invalid_argument', '%s: send one of distance_m, km and miles.', p_field);
  elsif p_spec ? 'unit' and coalesce(v_unit, 'st') = 'st' then
    perform fail('invalid_argument', '%s.unit: %s is not kg or lb.', p_field, quoted(p_spec ->> 'unit'));
  end if;

  -- In a superset, the exercise's own last set is not the previous one.
  v_own := previous_in_workout(s, s.exercise_key);
  if v_weight is null and v_unit <> v_own.unit then
    perform fail('invalid_argument', '%s.weight: it is required, because the last set of this was in %s.',
                 p_field, v_own.unit);
  end if;
  v_weight := coalesce(v_weight, v_own.weight);
  v_unit := coalesce(v_unit, v_own.unit);
  -- Its name as last written, and its last unit if that is needed.
  select * into v_history from (
    (select exercise, unit from training_sets
     where exercise_key = s.exercise_key and user_id = p_member.id and not removed and unit is not null
       and v_weight > 0 and v_unit is null
     order by performed_at desc, id desc limit 1)
    union all
    (select exercise, unit from training_sets
     where exercise_key = s.exercise_key and user_id = p_member.id and not removed
     order by performed_at desc, id desc limit 1)) latest
  order by unit is null limit 1;
  s.exercise := coalesce(v_history.exercise, s.exercise);
  if v_weight > 0 then
    v_unit := coalesce(v_unit, v_history.unit, replace(weight_unit_of(p_member), 'st', 'lb'), p_previous.unit);
    if v_unit is null then
      perform fail('invalid_argument',
                   '%s.unit: it is required for a first weight. | Ask the user: kg or lb?', p_field);
    end if;
    perform check_possible(v_weight * kg_in(v_unit), 0, 1500, 'kg', p_field || '.weight', v_weight || ' ' || v_unit);
    s.weight := v_weight;
    s.unit := v_unit;
  end if;
  return s;
end $$;

-- Judged against the exercise's earlier working sets. The first of an exercise beats nothing, so it is no record.
create function set_flags(s training_sets, p_earlier training_sets[]) returns text[] language plpgsql stable as $$
begin
  return (
    select array_remove(array[
      case when 2 * set_kg(s) >= 3 * last_kg or 3 * set_kg(s) <= 2 * last_kg then 'weight_jump' end,
      case when s.reps is distinct from 0 and (set_score(s) > best or set_kg(s) > heaviest)
        then 'personal_record' end], null)
    from (select (array_agg(set_kg(o) order by performed_at desc, id desc)
                  filter (where weight is not null))[1] as last_kg,
                 max(set_score(o)) as best, max(set_kg(o)) filter (where reps is distinct from 0) as heaviest
          from unnest(p_earlier) o where not s.warmup) earlier);
end $$;

-- A burn is for the new sets and those of their workout that have none. With no new sets it is for the day's latest
-- workout, in place of any earlier one. Returns the sets that it covers.
create function with_workout_burn(p_member users, p_moment training_sets, p_new training_sets[], p_kcal numeric)
returns training_sets[] language plpgsql as $$
declare
  v_day training_sets[] := array(
    select s from unnest(sets_between(p_member.id, p_moment.log_date, p_moment.log_date, null)) s
    where p_new is null or performed_at <= p_moment.performed_at);
  v_workout training_sets[] := v_day[:(select oldest from workouts_among(v_day) limit 1)];
  v_covered training_sets[] := array(select s from unnest(v_workout) s where p_new is null or kcal is null);
  v_stated numeric := (select coalesce(sum(kcal), 0) from unnest(p_new));
begin
  if v_day = '{}' then
    perform fail('invalid_argument', 'kcal: there is no training on %s to give it to. | Send the exercise in sets too.',
                 p_moment.log_date::text);
  end if;
  perform state_burn(v_covered, greatest(p_kcal - v_stated, 0));
  perform refresh_exercise_records(p_member.id, exercise_key) from unnest(v_workout) group by exercise_key;
  return array(select s from training_sets s
               where id = any (array(select id from unnest(v_covered || p_new))) order by id);
end $$;

create function macromcp_api.log_sets(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'log_sets', p_args);
  v_targets jsonb;
  v_kcal numeric;
  v_stored training_sets[];
  v_spec jsonb;
  v_unweighted text;
  v_earlier training_sets[];
  v_flags text[];
  v_blank training_sets;
  v_previous training_sets;
  s training_sets;
begin
  if v_reply is not null then
    return v_reply;
  elsif not p_args ?| '{sets,kcal}' then
    perform fail('invalid_argument', 'sets is required. | Add it and call again.');
  elsif (select sum(coalesce((spec -> 'count')::integer, 1))
         from jsonb_array_elements(p_args -> 'sets') spec) > 200 then
    perform fail('too_large', 'sets: with their counts they come to over 200. | Send fewer at a time.');
  end if;
  v_blank.user_id := p_member_id;
  select instant, log_date into v_blank.performed_at, v_blank.log_date
  from parse_moment(p_args ->> 'at', v_member.timezone, v_member.rollover_hour, now(), '12:00', null);
  v_previous := previous_in_workout(v_blank, null);

  for v_at in 0 .. coalesce(jsonb_array_length(p_args -> 'sets'), 0) - 1 loop
    v_spec := p_args -> 'sets' -> v_at;
    -- The workout's burn may be all that is known of a set. Its share is settled below.
    s := resolved_set(v_member, v_blank, v_previous,
                      case when p_args ? 'kcal' then '{"kcal": 0}' || v_spec else v_spec end,
                      format('sets[%s]', v_at));
    if s.weight is null and not v_spec ? 'weight'
       and (select weight from training_sets
            where exercise_key = s.exercise_key and user_id = p_member_id and not removed
            order by performed_at desc, id desc limit 1) is not null then
      v_unweighted := s.exercise;
    end if;
    if not exists (select from unnest(v_stored) where exercise_key = s.exercise_key) then
      v_earlier := v_earlier || standouts_until(p_member_id, s.exercise_key, s.performed_at);
    end if;
    v_flags := set_flags(s, array(select o from unnest(v_earlier || v_stored) o
                                  where exercise_key = s.exercise_key and not warmup));
    for v_repeat in 1 .. coalesce((v_spec -> 'count')::integer, 1) loop
      insert into training_sets (user_id, exercise, exercise_key, reps, weight, unit, seconds, distance_m,
                                 rpe, warmup, kcal, flags, performed_at, timezone, log_date)
      values (p_member_id, s.exercise, s.exercise_key, s.reps, s.weight, s.unit, s.seconds, s.distance_m,
              s.rpe, s.warmup, round(ratio((v_spec -> 'kcal')::numeric, coalesce((v_spec -> 'count')::integer, 1)), 6),
              case when v_repeat = 1 then v_flags else '{}' end, s.performed_at, v_member.timezone, s.log_date)
      returning * into v_previous;
      v_stored := v_stored || v_previous;
    end loop;
  end loop;
  if p_args ? 'kcal' then
    v_stored := with_workout_burn(v_member, v_blank, v_stored, (p_args -> 'kcal')::numeric);
  else
    perform add_to_exercise_records(v_stored);
  end if;
  v_kcal := round(training_kcal(v_stored, trend_kg(p_member_id, v_blank.log_date)));
  v_targets := case when training_added(p_member_id, v_blank.log_date) is not null
                 then targets_json(p_member_id, v_blank.log_date) end;
  return remembered_reply(v_member, 'log_sets', p_args, jsonb_build_object(
    'kcal', v_kcal, 'targets', v_targets, 'say', case when v_targets ? 'kcal' then format(
      'The day''s target is now %s.', energy_text((v_targets -> 'kcal')::numeric, energy_unit_of(v_member))) end,
    'date', v_blank.log_date, 'sets', (select jsonb_agg(set_json(stored)) from unnest(v_stored) stored),
    'next', case when exists (select from unnest(v_stored) where 'weight_jump' = any (flags))
      then 'Stored, but a weight is far from the last working one. '
           'Check kg or lb with the user; remove_entry undoes a set.'
      else 'Stored with no weight, though ' || v_unweighted || ' had one last time. Check with the user.' end));
end $$;

grant execute on function macromcp_api.log_sets to macromcp_member;
