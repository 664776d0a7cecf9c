create function age_of(p_member users) returns integer language sql stable as $$
  select extract(year from age(today_of(p_member), p_member.birth_date))::integer
$$;

-- Mifflin-St Jeor. With no sex it is midway.
create function resting_kcal(p_member users, p_kg numeric) returns numeric language sql stable as $$
  select 10 * p_kg + 6.25 * p_member.height_cm - 5 * age_of(p_member)
    + case p_member.sex when 'male' then 5 when 'female' then -161 else -78 end
$$;

create function activity_factor(p_activity text) returns numeric language sql immutable as $$
  select case p_activity when 'sedentary' then 1.2 when 'light' then 1.35 when 'moderate' then 1.5
                         when 'heavy' then 1.7 end
$$;

-- The customary figure for body fat.
create function kcal_per_kg() returns numeric language sql immutable as $$
  select 7700::numeric
$$;

create function formula_maintenance(p_member users) returns jsonb language plpgsql stable as $$
declare
  v_kg numeric := trend_kg(p_member.id, today_of(p_member));
  v_age integer := age_of(p_member);
  v_bmr numeric := resting_kcal(p_member, v_kg);
  v_factor numeric := activity_factor(p_member.activity);
  v_training record := recent_training(p_member, v_kg);
  v_training_kcal numeric := v_training.kcal;
  v_missing text[] := array_remove(array[
    case when p_member.sex is null then 'sex' end, case when v_age is null then 'birth_date' end,
    case when v_age < 18 then 'an age of 18 or more, which the formula is for' end,
    case when p_member.height_cm is null then 'height_cm' end, case when v_factor is null then 'activity' end,
    case when v_kg is null then 'weight' end], null);
begin
  if v_missing <> '{}' then
    return jsonb_build_object('missing', v_missing);
  end if;
  return jsonb_build_object(
    'kcal', tenth(v_bmr * v_factor + v_training_kcal), 'bmr', tenth(v_bmr), 'activity_factor', v_factor,
    'training_kcal', tenth(v_training_kcal),
    'workings', format('Mifflin-St Jeor: 10 x %s kg + 6.25 x %s cm - 5 x %s years %s = %s; x %s for %s activity; '
                       '+ %s a day for %s.',
                       trim_scale(round(v_kg, 2)), p_member.height_cm, v_age,
                       case when p_member.sex = 'male' then '+ 5' else '- 161' end, tenth(v_bmr),
                       v_factor, p_member.activity, tenth(v_training_kcal), v_training.workings));
end $$;

-- The fully logged days of the last 42. An unmarked day of one meal, at under half the usual energy, was almost
-- certainly abandoned, and would pull the estimate down.
create function full_days(p_member users, out days logged_day[], out doubtful date[]) language plpgsql stable as $$
begin
  with candidates as materialized (
    select day, day.date, coalesce((day.nutrients).kcal, 0) as kcal, day.status
    from unnest(logged_days(p_member, today_of(p_member) - 42, today_of(p_member), null)) day
    where day.status is distinct from 'partial' and (day.date < today_of(p_member) or day.status is not null)),
  judged as (
    select *, status is null and 2 * kcal < (select percentile_disc(0.5) within group (order by kcal) from candidates)
              and (select count(distinct type) from live_meals where user_id = p_member.id and log_date = date) = 1
              as is_doubtful
    from candidates)
  select coalesce(array_agg(day) filter (where not is_doubtful), '{}'),
         array_agg(date order by date) filter (where is_doubtful)
  into days, doubtful from judged;
end $$;

create function observed_maintenance(p_member users) returns jsonb language plpgsql stable as $$
declare
  v_full record := full_days(p_member);
  v_intake record;
  v_weigh_ins weigh_in[];
  v_rate record;
  v_missing text[];
  v_kcal numeric;
  v_margin numeric;
begin
  select count(*) as days, min(date) as first, max(date) as last, avg(kcal) as mean, var_samp(kcal) as variance
  into v_intake
  from (select date, coalesce((nutrients).kcal, 0) as kcal from unnest(v_full.days)) days;
  -- Only weigh-ins that bracket the logged days say anything about them.
  v_weigh_ins := weigh_ins(p_member.id, coalesce(v_intake.first - 1, today_of(p_member) - 42),
                           coalesce(v_intake.last + 1, today_of(p_member)), 44);
  v_rate := weight_slope(v_weigh_ins);
  v_missing := array_remove(array[
    case when v_intake.days < 14 then format('14 fully logged days in the last 42 (there are %s%s)', v_intake.days,
      '; these look unfinished until mark_day says that they are complete: '
        || array_to_string(v_full.doubtful, ', ')) end,
    case when v_intake.days < 0.7 * (v_intake.last - v_intake.first + 1)
      then format('70%% coverage (%s of the %s days from %s are fully logged)',
                  v_intake.days, v_intake.last - v_intake.first + 1, v_intake.first) end,
    case when cardinality(v_weigh_ins) < 6
      then format('6 weigh-ins on those days (there are %s)', cardinality(v_weigh_ins)) end], null);
  if v_missing <> '{}' then
    return jsonb_build_object('missing', v_missing, 'days', v_intake.days);
  end if;

  v_kcal := v_intake.mean - kcal_per_kg() * v_rate.slope;
  -- A 95% interval; the second term approximates Student's t for few weigh-ins.
  v_margin := (1.96 + 3.2 / (cardinality(v_weigh_ins) - 2))
    * sqrt(kcal_per_kg() ^ 2::numeric * v_rate.variance + v_intake.variance / v_intake.days);
  if v_kcal <= 0 or v_margin > v_kcal then
    return jsonb_build_object(
      'missing', '["steadier weigh-ins: these scatter too much, so check the history for a slip"]'::jsonb,
      'days', v_intake.days);
  end if;
  return jsonb_build_object(
    'kcal', round(v_kcal), 'low', round(v_kcal - v_margin), 'high', round(v_kcal + v_margin), 'days', v_intake.days,
    'workings', format('Mean intake %s kcal over %s days from %s to %s, '
                       'less %s kg a day (the slope of %s weigh-ins) x 7700 kcal/kg.',
                       round(v_intake.mean), v_intake.days, v_intake.first, v_intake.last,
                       trim_scale(round(v_rate.slope, 4)), cardinality(v_weigh_ins))
      || coalesce(' Left out as unfinished, unless marked complete: '
                  || array_to_string(v_full.doubtful, ', ') || '.', ''));
end $$;
