-- When no targets are worked out. Each refusal is for the user to hear, and offers what is possible.

-- The lower ends of the AHA/ACC/TOS guideline's ranges (Jensen et al. 2014).
create function least_kcal(p_member users) returns numeric language sql immutable as $$
  select case p_member.sex when 'female' then 1200 else 1500 end::numeric
$$;

create function kg_at_bmi(p_member users, p_bmi numeric) returns numeric language sql immutable as $$
  select p_bmi * p_member.height_cm * p_member.height_cm / 10000
$$;

create function fastest_kg_per_week(p_kg numeric) returns numeric language sql immutable as $$
  select 0.01 * p_kg
$$;

-- Null if the profile is whole, and the formulas hold for this member.
create function why_not_coached(p_member users) returns text language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_missing text := spoken_list(array_remove(array[
    case when p_member.birth_date is null then 'birth_date (update_profile)' end,
    case when p_member.height_cm is null then 'height_cm (update_profile)' end,
    case when weigh_ins(p_member.id, v_today - 90, v_today, 1) = '{}'
         then 'a weight from the last 90 days (log_measurement)' end], null));
begin
  return case
    when age_of(p_member) < 18 then 'No targets are worked out for anyone under 18, because a growing body needs more '
      'than these formulas know. A doctor or dietitian can give figures, which set_targets stores. The diary works '
      'as ever.'
    when p_member.pregnancy is not null then format('No targets are worked out for someone who is %s, because needs '
      'are higher and keep changing. A midwife or doctor can give figures, which set_targets stores. The diary works '
      'as ever.', p_member.pregnancy)
    else 'Working out targets needs ' || v_missing || '. Ask for what is missing, with sex and activity if those are '
      'not set, then try again. Targets can also be set by hand.' end;
end $$;

create function why_not_this_weight(p_member users, p_kg numeric, p_unit text) returns text language sql stable as $$
  select format('%s is underweight at %s cm (a BMI under 18.5), so nothing is worked out toward it. The lowest goal '
                'that can be is %s. If weight or eating has become a worry, a doctor is a good person to talk to.',
                weight_text(p_kg, p_unit), p_member.height_cm,
                weight_text(ceil(10 * kg_at_bmi(p_member, 18.5) / step) * step / 10, p_unit))
  from (select kg_in(replace(p_unit, 'st', 'lb')) as step) rounding
  where p_kg < kg_at_bmi(p_member, 18.5)
$$;

-- p_left_kg is null without a goal weight. What is offered keeps to the floor too.
create function why_not_this_pace(p_member users, p_kg_per_week numeric, p_left_kg numeric, p_unit text, p_start date)
returns text language plpgsql stable as $$
declare
  v_most numeric := fastest_kg_per_week(trend_kg(p_member.id, today_of(p_member)));
  v_step numeric := kg_in(replace(p_unit, 'st', 'lb'));
begin
  if abs(p_kg_per_week) <= v_most then
    return null;
  elsif p_kg_per_week < 0 then
    v_most := least(v_most, greatest(pace_of_kcal((best_maintenance(p_member)).kcal, least_kcal(p_member)), 0));
  end if;
  v_most := nullif(trunc(v_most / v_step, 2), 0) * v_step;
  return format('%s a week is more than 1%% of body weight, which is hard on the body and seldom lasts, so nothing is '
                'worked out for it. %s is possible%s.', weight_text(abs(p_kg_per_week), p_unit, 2),
                coalesce('Up to ' || weight_text(v_most, p_unit, 2) || ' a week', 'Holding steady'),
                ', which reaches the goal by ' || (p_start + ceil(7 * abs(p_left_kg) / v_most)::integer));
end $$;
