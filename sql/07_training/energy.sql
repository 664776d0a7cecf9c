-- How long a set took and how hard it was. Counted reps are lifting, whatever the name: a walking lunge is no walk.
-- Lifting, and any activity that is not known, is 5 METs.
create function effort_of(s training_sets, out activity text, out minutes numeric, out met numeric)
language plpgsql stable as $$
declare
  v_known activities;
  v_kmh numeric := ratio(3.6 * s.distance_m, s.seconds);
begin
  if s.reps is null or s.distance_m is not null then
    select * into v_known from activities
    where exists (select from unnest(name_keys) key
                  where string_to_array(key, ' ') <@ string_to_array(s.exercise_key, ' '))
    order by position limit 1;
  end if;
  activity := v_known.activity;
  -- An untimed set takes 2.5 minutes with its rest.
  minutes := coalesce(s.seconds / 60, 0.06 * s.distance_m / coalesce(v_known.usual_kmh, 6), 2.5);
  met := coalesce(v_known.mets_by_speed[width_bucket(v_kmh, v_known.from_kmh)], v_known.met, 5);
end $$;

-- A MET is 1 kcal an hour for each kg. The one of resting is left out, since maintenance has counted it.
create function kcal_per_kg_of(s training_sets) returns numeric language plpgsql stable as $$
declare
  v_effort record := effort_of(s);
begin
  return ratio((v_effort.met - 1) * v_effort.minutes, 60);
end $$;

-- What the member stated, else an estimate. Null if that is needed and there is no weight to make it from.
create function training_kcal(p_sets training_sets[], p_kg numeric) returns numeric language plpgsql stable as $$
begin
  return (select case when count(*) = count(burned) then coalesce(sum(burned), 0) end
          from (select coalesce(s.kcal, p_kg * kcal_per_kg_of(s)) as burned from unnest(p_sets) s offset 0) each_set);
end $$;

-- Shares a stated burn among sets by their effort.
create function state_burn(p_sets training_sets[], p_kcal numeric) returns void language sql as $$
  update training_sets stored set kcal = round(p_kcal * share, 6)
  from (select id, ratio(kcal_per_kg_of(s), sum(kcal_per_kg_of(s)) over ()) as share from unnest(p_sets) s) shares
  where stored.id = shares.id
$$;

-- A day's mean. It is over the last four weeks, or the time since the member's first set if that is later, but at least
-- a week.
create function recent_training(p_member users, p_kg numeric, p_until date default null, out kcal numeric,
                                out workings text)
language plpgsql stable as $$
declare
  v_today date := least(p_until, today_of(p_member));
  v_days integer;
  v_sets training_sets[];
begin
  v_days := least(28, greatest(7, v_today + 1 - (
    select log_date from training_sets where user_id = p_member.id and not removed order by performed_at limit 1)));
  v_sets := array(select s from training_sets s
                  where user_id = p_member.id and not removed and performed_at > v_today - 31
                    and log_date between v_today - (v_days - 1) and v_today);
  kcal := ratio(training_kcal(v_sets, p_kg), v_days);
  select format('%s minutes of training in %s days%s%s', round(coalesce(sum(minutes), 0)), v_days,
                ' (' || string_agg(format('%s of %s at %s METs', round(minutes), activity, tenth(met)), ', '
                                   order by minutes desc, activity) || ')',
                case when exists (select from unnest(v_sets) s where s.kcal is not null)
                  then ', with the burn as stated where it was' end)
  into workings
  from (select coalesce(activity, 'lifting or other exercise') as activity, sum(minutes) as minutes,
               ratio(sum(met * minutes), sum(minutes)) as met
        from unnest(v_sets) s, effort_of(s) group by 1) kinds;
end $$;
