-- From a goal to targets.

create function goal_on(p_user_id bigint, p_date date) returns goals language plpgsql stable as $$
begin
  return (select case when kg_per_week is not null then goal end from goals goal
          where user_id = p_user_id and from_date <= p_date order by from_date desc limit 1);
end $$;

create function goal_weight(p_user_id bigint, p_date date, out kg numeric, out unit text) language plpgsql stable as $$
begin
  select t.value * kg_in(t.unit), t.unit into kg, unit from target_on(p_user_id, 'weight', p_date) t;
end $$;

create function store_goal(p_goal goals) returns void language sql as $$
  insert into goals select p_goal.*
  on conflict (user_id, from_date) do update set kg_per_week = excluded.kg_per_week, by_date = excluded.by_date
$$;

create function kcal_for_pace(p_member users, p_maintenance numeric, p_kg_per_week numeric) returns numeric
language sql stable as $$
  select greatest(round(p_maintenance + p_kg_per_week * kcal_per_kg() / 7, -1), least_kcal(p_member))
$$;

create function pace_of_kcal(p_kcal numeric, p_maintenance numeric) returns numeric language sql immutable as $$
  select ratio(7 * (p_kcal - p_maintenance), kcal_per_kg())
$$;

create function pace_text(p_kg_per_week numeric, p_unit text) returns text language sql stable as $$
  select case when abs(p_kg_per_week) < 0.02 then 'holding steady'
    else case when p_kg_per_week < 0 then 'losing ' else 'gaining ' end
      || weight_text(abs(p_kg_per_week), p_unit, 2) || ' a week' end
$$;

-- The pace that a call asks for with `per_week` or `by`, once its goal weight is stored. Refuses a harmful one.
create function asked_goal(p_member users, p_args jsonb, p_from date) returns goals language plpgsql stable as $$
declare
  v_start date := greatest(p_from, today_of(p_member));
  v_kg numeric := trend_kg(p_member.id, today_of(p_member));
  v_weight record := goal_weight(p_member.id, v_start);
  v_left_kg numeric := v_weight.kg - v_kg;
  v_rate numeric := (p_args -> 'per_week')::numeric;
  v_by date := parse_date(p_args ->> 'by', today_of(p_member), 'by', 3660);
  v_refusal text := why_not_coached(p_member);
  v_unit text;
  v_pace numeric;
begin
  if v_refusal is not null then
    perform fail('invalid_argument', '%s', v_refusal);
  elsif p_args ?& '{per_week,by}' then
    perform fail('invalid_argument', 'by: send it or per_week, since each follows from the other.');
  elsif p_args ? 'weekdays' then
    perform fail('invalid_argument', 'weekdays: a goal is for every day. | Set it first, then any weekday''s targets.');
  elsif v_left_kg is null and (v_by is not null or v_rate > 0) then
    perform fail('invalid_argument', 'weight: there is no goal weight to give the direction. | Send one; or, to lose '
                 'without one, a negative per_week.');
  elsif v_by <= v_start then
    perform fail('invalid_argument', 'by: %s must be after %s.', v_by::text, v_start::text);
  elsif v_rate < 0 and v_left_kg >= 0.1 then
    perform fail('invalid_argument', 'per_week: it is a loss, but the goal of %s is above the present %s. | Send a new '
                 'weight, or clear it.', weight_text(v_weight.kg, v_weight.unit), weight_text(v_kg, v_weight.unit));
  end if;
  v_unit := body_weight_unit(p_member, coalesce(p_args ->> 'per_week_unit', p_args ->> 'weight_unit',
                                                case when p_args ? 'weight' then v_weight.unit end), 'weight_unit');
  v_pace := coalesce(ratio(7 * v_left_kg, v_by - v_start), abs(v_rate) * sign(trunc(v_left_kg, 1)) * kg_in(v_unit),
                     v_rate * kg_in(v_unit));
  v_refusal := coalesce(
    why_not_this_weight(p_member, coalesce(case when v_pace <> 0 then v_weight.kg end, v_kg),
                        coalesce(v_weight.unit, v_unit)),
    why_not_this_pace(p_member, v_pace, v_left_kg, v_unit, v_start)
      || case when v_unit = 'st' and v_by is null then ' If pounds were meant, send per_week_unit lb.' else '' end);
  if v_refusal is not null then
    perform fail('invalid_argument', '%s', v_refusal);
  end if;
  return row(p_member.id, p_from, trim_scale(round(v_pace, 9)), v_by)::goals;
end $$;

-- The targets that p_named leaves out. Fat and carbs are rules, so that they follow any later change of energy.
create function worked_out(p_member users, p_goal goals, p_named targets[], out targets targets[], out workings text,
                           out remark text)
language plpgsql stable as $$
declare
  v_best upkeep := best_maintenance(p_member);
  v_unit text := weight_unit_of(p_member);
  v_names text[] := array(select name from unnest(p_named));
  v_needed numeric := kcal_for_pace(p_member, v_best.kcal, p_goal.kg_per_week);
  v_own_kcal numeric := (select value from unnest(p_named) where name = 'kcal');
  v_kcal numeric := coalesce(v_own_kcal, v_needed);
  -- Fat needs no protein, so weight above a BMI of 25 does not count.
  v_lean_kg numeric := least(trend_kg(p_member.id, today_of(p_member)), kg_at_bmi(p_member, 25));
  v_protein numeric := round(least(1.6 * v_lean_kg, 0.35 * v_kcal / kcal_per_gram('protein_g')));
  v_rest text := (select name from unnest('{carbs_g,fat_g,protein_g}'::text[]) name where name <> all (v_names)
                  limit 1);
  v_shift numeric := round(p_goal.kg_per_week * kcal_per_kg() / 7);
begin
  if v_own_kcal is null and p_goal.kg_per_week < 0 and v_needed >= v_best.kcal then
    perform fail('invalid_argument', 'Maintenance is about %s kcal, and no target is worked out below %s, so eating '
                 'less cannot give this loss. Moving more can, or a doctor can advise. | per_week 0 holds steady.',
                 v_best.kcal::text, least_kcal(p_member)::text);
  end if;
  targets := array(
    select row(p_member.id, name, p_goal.from_date, 0, case when name = v_rest then 0 else value end, null,
               case when name = v_rest then 'rest' else rule end)::targets
    from (values ('kcal', v_kcal, null), ('protein_g', v_protein, null), ('fat_g', 30, 'pct'), ('carbs_g', 0, null))
      as usual (name, value, rule)
    where name <> all (v_names) and v_kcal >= least_kcal(p_member));
  remark := nullif(concat_ws(' ',
    case when v_best.kcal + v_shift < least_kcal(p_member) then format(
      'No target is worked out below %s kcal, which means %s.',
      least_kcal(p_member), pace_text(pace_of_kcal(v_needed, v_best.kcal), v_unit)) end,
    case when abs(v_own_kcal - v_needed) > 100 then format(
      'The %s kcal that was set means %s; the pace that was asked for needs %s.',
      v_own_kcal, pace_text(pace_of_kcal(v_own_kcal, v_best.kcal), v_unit), v_needed) end), '');
  workings := concat_ws(' ',
    format('Maintenance is about %s kcal. %s', v_best.kcal, v_best.workings),
    format('%s takes %s kcal a day %s, at 7700 kcal/kg.', capitalised(pace),
           abs(v_shift), case when v_shift < 0 then 'less' else 'more' end), remark,
    (select string_agg(case when rule is not null then format('%s is %s.', name, macro_rule_text(rule, value))
                            else format('%s is 1.6 g for each of %s kg (weight, up to a BMI of 25), within 35%% of '
                                        'energy.', name, tenth(v_lean_kg)) end, ' ')
     from unnest(targets) where name <> 'kcal'))
  from pace_text(p_goal.kg_per_week, v_unit) pace;
end $$;
