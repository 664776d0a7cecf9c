-- The weekly check-in. It only suggests.

-- A week after the goal or the energy target was set, or the last one was answered.
create function next_check_in(p_member users, p_goal goals) returns date language plpgsql stable as $$
begin
  return 7 + greatest(
    p_goal.from_date, (select max(log_date) from check_ins where user_id = p_member.id),
    (select max(from_date) from targets
     where user_id = p_member.id and name = 'kcal' and from_date <= today_of(p_member)));
end $$;

create function check_in_json(p_member users, p_goal goals, p_best upkeep) returns jsonb language plpgsql stable as $$
declare
  c_largest_step constant numeric := 200;
  v_today date := today_of(p_member);
  v_unit text := weight_unit_of(p_member);
  v_next date := next_check_in(p_member, p_goal);
  v_pace numeric := present_pace(p_member, p_goal);
  v_is_reached boolean := v_pace = 0 and p_goal.kg_per_week <> 0;
  v_present numeric := round(mean_kcal_target(p_member));
  v_needed numeric := kcal_for_pace(p_member, p_best.kcal, v_pace);
  v_week logged_day[] := array(select day from unnest(p_best.days) day where date >= v_today - 7);
  v_eaten numeric := round(mean_kcal(v_week));
  v_refusal text := coalesce(why_not_coached(p_member), why_not_this_weight(
    p_member, coalesce(case when v_pace <> 0 then (goal_weight(p_member.id, v_today)).kg end,
                       trend_kg(p_member.id, v_today)), v_unit));
  v_kcal numeric := v_present;
  v_energy text := energy_unit_of(p_member);
  v_reason text := format('%sMaintenance is about %s, so %s takes %s%s. ',
    case when v_is_reached then 'The goal is reached. ' end, energy_text(p_best.kcal, v_energy),
    pace_text(v_pace, v_unit), energy_figure(v_needed, v_energy),
    case when v_needed = least_kcal(p_member) then ' or less, and nothing lower is worked out' end);
begin
  if v_refusal is not null then
    return jsonb_build_object('due', false, 'reason', v_refusal);
  elsif v_today < v_next then
    v_reason := format('It is too soon to judge: the next check-in is on %s.', v_next);
  elsif not v_is_reached
        and (cardinality(v_week) < 4 or weigh_ins(p_member.id, v_today - 7, v_today, 1) = '{}') then
    v_reason := format('A check-in needs 4 fully logged days and a weigh-in from the last week. There are %s and %s.',
                       cardinality(v_week), cardinality(weigh_ins(p_member.id, v_today - 7, v_today, null)));
  elsif abs(v_needed - v_present) <= greatest(75, p_best.error) and v_present >= least_kcal(p_member) then
    v_reason := v_reason || format('The present %s is within the doubt of that, so it stays.',
                                   energy_figure(v_present, v_energy));
  elsif v_is_reached or v_present is null or abs(v_needed - v_present) <= c_largest_step then
    v_kcal := v_needed;
    v_reason := v_reason || coalesce('The target is now ' || energy_figure(v_present, v_energy) || '.',
                                     'There is no energy target now.');
  else
    v_kcal := greatest(v_present + sign(v_needed - v_present) * c_largest_step, least_kcal(p_member));
    v_reason := v_reason || format('Go from %s to %s, which is the most for one week.',
                                   energy_figure(v_present, v_energy), energy_figure(v_kcal, v_energy));
  end if;
  if v_today >= v_next and training_added(p_member.id, v_today) is not null then
    v_reason := v_reason || ' These figures include an average day''s training.';
  end if;
  return jsonb_build_object(
    'kcal', v_kcal, 'change', v_kcal - v_present, 'due', v_kcal is distinct from v_present,
    'next_date', greatest(v_next, v_today),
    'reason', v_reason || case when v_today >= v_next and abs(v_eaten - v_present) > 0.1 * v_present
      then format(' The last week averaged %s, and a target helps only as far as it is kept.',
                  energy_text(v_eaten, v_energy))
      else '' end);
end $$;

-- The dates are looked at first, so that most days cost no estimate.
create function is_check_in_due(p_member users) returns boolean language plpgsql stable as $$
declare
  v_goal goals := goal_on(p_member.id, today_of(p_member));
begin
  if v_goal.kg_per_week is null or today_of(p_member) < next_check_in(p_member, v_goal) then
    return false;
  end if;
  return (check_in_json(p_member, v_goal, best_maintenance(p_member)) -> 'due')::boolean;
end $$;

-- Accepting moves every weekday's target, and the week's budget, by the same step. Returns what was done.
create function answer_check_in(p_member users, p_is_accepted boolean) returns text language plpgsql as $$
declare
  v_today date := today_of(p_member);
  v_goal goals := goal_on(p_member.id, v_today);
  v_offer jsonb;
  v_kcal numeric;
  v_step numeric;
begin
  if v_goal.kg_per_week is null then
    perform fail('invalid_argument', 'check_in: there is no goal to check in on. | Send per_week or by first.');
  end if;
  v_offer := check_in_json(p_member, v_goal, best_maintenance(p_member));
  if not (v_offer -> 'due')::boolean then
    return 'Nothing changes. ' || (v_offer ->> 'reason');
  end if;
  insert into check_ins values (p_member.id, v_today);
  if not p_is_accepted then
    return format('Nothing changes. The next check-in is on %s.', v_today + 7);
  end if;
  v_kcal := (v_offer ->> 'kcal')::numeric;
  v_step := (v_offer ->> 'change')::numeric;
  insert into targets (user_id, name, from_date, weekday, value)
  select p_member.id, 'kcal', v_today, 0,
         coalesce((select greatest(value + v_step, least(value, least_kcal(p_member)))
                   from everyday_target(p_member.id, 'kcal', v_today)), v_kcal)
  union
  select user_id, name, v_today, weekday, greatest(value + v_step, least(value, least_kcal(p_member)))
  from standing_targets(p_member.id, 'kcal', v_today) where weekday > 0
  union
  select user_id, name, v_today, 0, 7 * v_kcal from target_on(p_member.id, 'week_kcal', v_today) where value is not null
  on conflict (user_id, name, from_date, weekday) do update set value = excluded.value;
  if present_pace(p_member, v_goal) = 0 then
    perform store_goal(row(p_member.id, v_today, 0, null));
  end if;
  return format('The check-in is accepted, and the next is on %s.', v_today + 7);
end $$;
