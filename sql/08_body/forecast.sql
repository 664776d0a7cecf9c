-- When a weight will be reached.

-- Today's pace toward the goal: none once it is reached, and for a date whatever is now needed, within what is safe.
create function present_pace(p_member users, p_goal goals) returns numeric language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_kg numeric := trend_kg(p_member.id, v_today);
  v_left_kg numeric := (goal_weight(p_member.id, v_today)).kg - v_kg;
begin
  if p_goal.kg_per_week is null or v_left_kg * p_goal.kg_per_week <= 0 then
    return 0 * p_goal.kg_per_week;
  end if;
  return sign(p_goal.kg_per_week) * least(fastest_kg_per_week(v_kg), abs(coalesce(
    case when p_goal.by_date >= v_today + 7 then ratio(7 * v_left_kg, p_goal.by_date - v_today) end,
    p_goal.kg_per_week)));
end $$;

-- In kg a week: the goal's, as far as the floor allows, or else what the energy target implies. People stray from
-- a plan, so it is taken as good to two fifths.
create function planned_pace(p_member users, p_goal goals, p_best upkeep) returns estimate
language plpgsql stable as $$
declare
  v_pace numeric := present_pace(p_member, p_goal);
begin
  if v_pace is not null then
    v_pace := greatest(v_pace, least(pace_of_kcal(least_kcal(p_member), p_best.kcal), 0));
    return row(v_pace, 0.4 * abs(v_pace) + 0.03)::estimate;
  end if;
  v_pace := pace_of_kcal(mean_kcal_target(p_member), p_best.kcal);
  return row(v_pace, 0.4 * abs(v_pace) + pace_of_kcal(p_best.error, 0))::estimate;
end $$;

-- Over the last four weeks, but not in a goal's first, which is mostly water.
create function observed_pace(p_member users, p_goal goals) returns estimate language plpgsql stable as $$
declare
  v_weigh_ins weigh_in[] := credible_weigh_ins(p_member.id, greatest(today_of(p_member) - 28, p_goal.from_date + 7),
                                               today_of(p_member));
  v_rate record := weight_slope(v_weigh_ins);
begin
  -- Noise that persists trebles the slope's variance, and the weeks ahead will not be just like these.
  return case when v_rate.days >= 7 and cardinality(v_weigh_ins) >= 3
              then row(7 * v_rate.slope, sqrt(3 * 49 * v_rate.variance + 0.07 ^ 2))::estimate end;
end $$;

-- Until the scales can speak, a date rests on the plan alone, which the diary may show is not being kept.
create function straying_text(p_member users, p_goal goals, p_best upkeep) returns text language plpgsql stable as $$
declare
  v_week logged_day[] := array(select day from unnest(p_best.days) day
                               where date >= greatest(today_of(p_member) - 7, p_goal.from_date));
  v_over numeric := round(mean_kcal(v_week) - mean_kcal_target(p_member));
begin
  return case when cardinality(v_week) >= 4 and -sign(p_goal.kg_per_week) * v_over > 0.1 * mean_kcal(v_week)
    then format(' It will take longer at the last week''s eating, which was %s a day %s the target.',
                energy_text(abs(v_over), energy_unit_of(p_member)), case when v_over > 0 then 'over' else 'under' end)
    end;
end $$;

-- Null if the pace leads away, or would take over ten years.
create function date_reached(p_today date, p_left_kg numeric, p_kg_per_week float8) returns date
language sql immutable as $$
  select p_today + ceil(round(days::numeric, 6))::integer
  from (select 7 * p_left_kg / nullif(p_kg_per_week, 0) as days) needed where days > 0 and days <= 3653
$$;

create function forecast_json(p_member users, p_goal goals, p_best upkeep, p_goal_kg numeric, p_unit text)
returns jsonb language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_kg numeric := trend_kg(p_member.id, v_today);
  v_left_kg numeric := p_goal_kg - v_kg;
  v_wanted text := weight_text(p_goal_kg, p_unit);
  v_plan estimate := planned_pace(p_member, p_goal, p_best);
  v_scales estimate := observed_pace(p_member, p_goal);
  v_pace estimate := blended(v_plan, v_scales);
  v_expected date := date_reached(v_today, v_left_kg, v_pace.value);
  v_earliest date := date_reached(v_today, v_left_kg, v_pace.value + sign(v_left_kg) * v_pace.error);
  v_latest date := date_reached(v_today, v_left_kg, v_pace.value - sign(v_left_kg) * v_pace.error);
  v_basis text := spoken_list(array_remove(array[
    case when v_plan.value is not null then 'the plan has you ' || pace_text(v_plan.value::numeric, p_unit) end,
    case when v_scales.value is not null
         then 'the scales have you ' || pace_text(v_scales.value::numeric, p_unit) end], null));
  v_withheld text := case
    when v_kg is null then 'There is no weigh-in to count from.'
    when age_of(p_member) < 18 or p_member.pregnancy is not null then why_not_coached(p_member)
    when v_left_kg < 0 then why_not_this_weight(p_member, p_goal_kg, p_unit) end;
  v_json jsonb := jsonb_build_object(
    'weight', shown_weight(p_goal_kg, p_unit, 2), 'unit', p_unit, 'weight_text', stones_text(p_goal_kg, p_unit),
    'to_go', shown_weight(v_left_kg, p_unit));
begin
  if v_withheld is not null then
    return v_json || jsonb_build_object('say', v_withheld);
  elsif abs(v_left_kg) < 0.1 or v_left_kg * p_goal.kg_per_week < 0 then
    return v_json || jsonb_build_object('reached', true, 'say', format(
      'At %s, %s is reached.', weight_text(v_kg, p_unit), v_wanted));
  end if;
  v_json := v_json || jsonb_build_object('planned_date', date_reached(v_today, v_left_kg, v_plan.value),
                                         'observed_per_week', shown_weight(v_scales.value::numeric, p_unit, 2));
  if v_scales.value * sign(v_left_kg) < tolerance('real_pace_kg') then
    return v_json || jsonb_build_object('say', format('%s is %s away, and there is no date to give. %s', v_wanted,
                                                      weight_text(abs(v_left_kg), p_unit),
                                                        progress_text(p_member, p_best)));
  end if;
  return v_json || jsonb_build_object(
    'expected_date', v_expected, 'earliest_date', case when v_expected is not null then v_earliest end,
    'latest_date', v_latest,
    'say', format('%s is %s away. ', v_wanted, weight_text(abs(v_left_kg), p_unit)) || case
      when v_basis is null then 'A date needs a pace, an energy target, or a week of weigh-ins.'
      when v_expected is null then format('There is no date to give, as %s.', v_basis)
      else format('Expect it around %s, likely %s, as %s%s.%s', v_expected,
                  coalesce('between ' || v_earliest || ' and ' || v_latest,
                           'no sooner than ' || v_earliest || ' and perhaps much later'), v_basis,
                  case when v_plan.value + v_scales.value is not null
                       then ', which together suggest ' || pace_text(v_pace.value::numeric, p_unit) end,
                  case when v_scales.value is null then straying_text(p_member, p_goal, p_best) end) end);
end $$;

-- p_kg and p_unit are a weight to look ahead to in place of the goal's.
create function goal_json(p_member users, p_date date, p_best upkeep, p_kg numeric, p_unit text) returns jsonb
language plpgsql stable as $$
declare
  v_goal goals := goal_on(p_member.id, p_date);
  v_weight record := goal_weight(p_member.id, p_date);
  v_kg numeric := coalesce(p_kg, v_weight.kg);
  v_unit text := coalesce(p_unit, v_weight.unit, weight_unit_of(p_member));
begin
  if v_kg is null and v_goal.kg_per_week is null then
    return null;
  end if;
  return jsonb_build_object(
    'unit', v_unit, 'per_week', shown_weight(v_goal.kg_per_week, v_unit, 2), 'by', v_goal.by_date,
    'per_week_text', stones_text(v_goal.kg_per_week, v_unit), 'from', v_goal.from_date,
    'check_in', case when v_goal.from_date <= today_of(p_member) then check_in_json(p_member, v_goal, p_best) end)
    || case when v_kg is not null then forecast_json(p_member, v_goal, p_best, v_kg, v_unit)
            else jsonb_build_object('say', format('The plan has you %s.%s', pace_text(v_goal.kg_per_week, v_unit),
              case when v_goal.kg_per_week <> 0 then ' A goal weight would give a date.' end)) end;
end $$;
