-- What each exercise's working sets come to, so that no call reads them all. Like day_totals it holds nothing of its
-- own: new sets go through add_to_exercise_records, and any other change calls refresh_exercise_records.
create table exercise_records (
  user_id bigint references users,
  exercise_key text,
  sets integer not null,
  volume_kg numeric,
  standouts training_sets[] not null,
  primary key (user_id, exercise_key)
);
call keep_to_member('exercise_records', 'select, insert, update, delete');

create function best_set(p_sets training_sets[]) returns training_sets language plpgsql stable as $$
begin
  return (select s from unnest(p_sets) s order by set_score(s) desc, performed_at, id limit 1);
end $$;

create function heaviest_set(p_sets training_sets[]) returns training_sets language plpgsql stable as $$
begin
  return (select s from unnest(p_sets) s where set_kg(s) is not null and reps is distinct from 0
          order by set_kg(s) desc, reps desc, performed_at, id limit 1);
end $$;

-- Every set that a record can quote, newest first: the best, the heaviest, the latest, the latest with a weight, and
-- the best estimate of the first and of the last day. Those of a list's parts include those of the whole.
create function standouts_among(p_sets training_sets[]) returns training_sets[] language plpgsql stable as $$
declare
  v_ids bigint[] := array[(best_set(p_sets)).id, (heaviest_set(p_sets)).id];
begin
  return array(
    with rated as materialized (
      select id, performed_at, log_date, unit, estimated_max_kg(s) as kg from unnest(p_sets) s)
    select s from unnest(p_sets) s
    where id = any (v_ids || array[
      (select id from rated order by performed_at desc, id desc limit 1),
      (select id from rated where unit is not null order by performed_at desc, id desc limit 1),
      (select id from rated where kg is not null order by log_date, kg desc, id limit 1),
      (select id from rated where kg is not null order by log_date desc, kg desc, id limit 1)])
    order by performed_at desc, id desc);
end $$;

create function records_of(p_sets training_sets[]) returns setof exercise_records language sql stable as $$
  select user_id, exercise_key, (count(*) filter (where not warmup))::integer,
         sum(set_kg(s) * reps) filter (where not warmup), standouts_among(array_agg(s) filter (where not warmup))
  from unnest(p_sets) s group by user_id, exercise_key
$$;

create function add_to_exercise_records(p_sets training_sets[]) returns void language plpgsql as $$
begin
  insert into exercise_records as kept select * from records_of(p_sets)
  on conflict (user_id, exercise_key) do update
  set sets = kept.sets + excluded.sets, standouts = standouts_among(kept.standouts || excluded.standouts),
      volume_kg = coalesce(kept.volume_kg + excluded.volume_kg, kept.volume_kg, excluded.volume_kg);
end $$;

-- With no key, of every exercise.
create function refresh_exercise_records(p_user_id bigint, p_key text default null) returns void
language plpgsql as $$
begin
  delete from exercise_records where user_id = p_user_id and exercise_key = coalesce(p_key, exercise_key);
  perform add_to_exercise_records(array_agg(s)) from training_sets s
  where user_id = p_user_id and not removed and exercise_key = coalesce(p_key, exercise_key) group by exercise_key;
end $$;

-- The standouts of an exercise's working sets up to a moment. Only a set that is entered late reads them all.
create function standouts_until(p_user_id bigint, p_key text, p_until timestamptz) returns training_sets[]
language plpgsql stable as $$
declare
  v_all training_sets[] := (select standouts from exercise_records where user_id = p_user_id and exercise_key = p_key);
begin
  if v_all[1].performed_at > p_until then
    return standouts_among(array(
      select s from training_sets s
      where exercise_key = p_key and user_id = p_user_id and not removed and not warmup and performed_at <= p_until));
  end if;
  return v_all;
end $$;
