-- A goal weight that is cleared, or now lies the other way, takes its pace with it.
create function end_outdated_pace(p_member users, p_args jsonb, p_from date) returns text language plpgsql as $$
declare
  v_left_kg numeric := (goal_weight(p_member.id, p_from)).kg - trend_kg(p_member.id, today_of(p_member));
  v_pace numeric := (goal_on(p_member.id, p_from)).kg_per_week;
begin
  if v_pace is not null and (text_list(p_args -> 'clear') && '{per_week,weight}'
                             or (p_args ? 'weight' and v_left_kg * v_pace < 0)) then
    perform store_goal(row(p_member.id, p_from, null, null));
    return format('The pace and its check-ins end. The daily targets stay as they were%s.',
                  '; holding steady would take about ' || (best_maintenance(p_member)).kcal || ' kcal');
  end if;
  return null;
end $$;

-- "2120 kcal, 128 g protein and at most 2300 mg sodium".
create function targets_text(p_targets jsonb, p_limits jsonb) returns text language sql stable as $$
  select spoken_list(array(
    select (p_targets ->> name) || ' ' || wording
    from unnest('{kcal,kj,protein_g,carbs_g,fat_g,fiber_g,water_ml,water_fl_oz,steps,week_kcal}'::text[],
                '{kcal,kJ,g protein,g carbs,g fat,g fibre,ml water,fl oz water,steps,kcal a week}'::text[])
      as said (name, wording)
    where p_targets ? name and not (name = 'kcal' and p_targets ? 'kj' or name = 'water_ml'
                                    and p_targets ? 'water_fl_oz')
    union all
    select concat_ws(' ', 'at least ' || (shown ->> 'min'), 'at most ' || (shown ->> 'max'), shown ->> 'unit',
                     '(of ' || (shown ->> 'unit_g') || ' g)', nutrient_title(shown ->> 'nutrient'),
                     'a ' || nullif(shown ->> 'per', 'day'))
    from jsonb_array_elements(p_limits) shown))
$$;

-- Turns the raise for training on or off, and keeps it true to a new energy target.
create function settle_training(p_member users, p_args jsonb, p_from date) returns text language plpgsql as $$
declare
  v_is_by_hand boolean := p_args ?| '{kcal,kj}';
  v_was_on boolean := training_added(p_member.id, p_from) is not null;
  v_is_on boolean := coalesce((p_args -> 'add_training')::boolean, v_was_on);
  v_held numeric;
begin
  if v_is_on <> v_was_on or v_is_on and not p_args ? 'weekdays' and p_args ?| '{kcal,kj,per_week,by}' then
    perform set_training_raise(p_member, p_from, v_is_on,
                               not v_is_by_hand and (goal_on(p_member.id, p_from)).kg_per_week is not null);
  elsif not p_args ? 'add_training' then
    return null;
  end if;
  v_held := (select value from target_on(p_member.id, 'training_kcal', p_from));
  return case when not v_is_on then 'Training no longer raises the day''s target.'
    else 'Training raises the target of its day.' || case when v_held > 0 then format(
      ' The target held %s a day for it, which a day of rest now goes without.',
      energy_text(v_held, energy_unit_of(p_member))) else '' end end;
end $$;

create function energy_remark(p_member users, p_args jsonb) returns text language plpgsql stable as $$
declare
  v_kcal numeric := coalesce((p_args -> 'kcal')::numeric, kcal_from_kj((p_args -> 'kj')::numeric));
begin
  return case
    when v_kcal < least_kcal(p_member) and not p_args ? 'weekdays' then format(
      'Under %s a day is best done with a doctor.', energy_text(least_kcal(p_member), energy_unit_of(p_member)))
    when (p_args -> 'kcal')::numeric > tolerance('suspect_target_kcal') then format(
      '%1$s kcal is far more than most people eat. Was it %1$s kJ, which is %2$s kcal?', v_kcal,
      round(kcal_from_kj(v_kcal))) end;
end $$;

create function macromcp_api.set_targets(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'set_targets', p_args);
  v_today date := today_of(v_member);
  v_from date := coalesce(parse_date(p_args ->> 'from', v_today, 'from', 366), v_today);
  v_weekdays integer[] := array(select distinct array_position('{mon,tue,wed,thu,fri,sat,sun}', day)
                                from unnest(text_list(p_args -> 'weekdays')) day);
  v_has_pace boolean := p_args ?| '{per_week,by}';
  v_targets targets[];
  v_goal goals;
  v_worked record;
  v_workings text;
  v_remarks text[];
  v_shown date := v_from;
  v_tracking tracking;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  v_targets := named_targets(v_member, p_args, v_from);
  if v_targets = '{}' and not p_args ?| '{per_week,by,limits,check_in,clear,add_training}' then
    perform fail('invalid_argument', 'Send a target, such as kcal, or clear. | get_profile shows the current ones.');
  elsif p_args ? 'check_in' and (v_has_pace or p_args ?| '{kcal,kj,from,weekdays}') then
    perform fail('invalid_argument', 'check_in: it sets today''s energy itself. | Leave out kcal, a pace and dates.');
  elsif v_has_pace and p_args @> '{"clear": ["per_week"]}' then
    perform fail('invalid_argument', 'clear: it names a target that this call also sets. | Send one or the other.');
  elsif p_args ? 'check_in' then
    v_remarks := v_remarks || answer_check_in(v_member, p_args ->> 'check_in' = 'accept');
  end if;

  if v_has_pace then
    perform store_targets(p_member_id, array(select t from unnest(v_targets) t where name = 'weight'), v_from, '{}');
    v_goal := asked_goal(v_member, p_args, v_from);
    v_worked := worked_out(v_member, v_goal, v_targets);
    v_targets := v_targets || v_worked.targets;
    v_workings := v_worked.workings;
    v_remarks := v_remarks || v_worked.remark;
    perform store_goal(v_goal);
  end if;
  v_targets := v_targets || heir_of_the_rest(p_member_id, v_targets, v_from);
  v_reply := jsonb_build_object('next', store_targets(p_member_id, v_targets, v_from, v_weekdays));
  if not v_has_pace then
    v_remarks := v_remarks || end_outdated_pace(v_member, p_args, v_from);
  end if;
  perform end_limits(p_member_id, null, null, v_from, v_weekdays) where p_args @> '{"clear": ["limits"]}';
  perform store_limits(v_member, p_args -> 'limits', v_from, v_weekdays);
  v_remarks := v_remarks || settle_training(v_member, p_args, v_from) || energy_remark(v_member, p_args);
  if p_args ? 'kj' and v_member.energy_unit is null then
    update users set energy_unit = 'kj' where id = p_member_id returning * into v_member;
  end if;
  perform share_targets(v_member), show_latest_logs(v_member);
  v_tracking := tracking_of(v_member);

  if v_weekdays <> '{}' then
    v_shown := (select min(v_from + ahead) from generate_series(0, 6) ahead
                where extract(isodow from v_from + ahead) = any (v_weekdays));
  end if;
  v_reply := v_reply || jsonb_build_object(
    'from', v_from, 'targets', targets_json(p_member_id, v_from, v_tracking.energy_unit),
    'target_schedule', schedule_json(v_member),
    'target_rules', target_rules_json(p_member_id, v_from), 'limits', limits_json(p_member_id, v_tracking, v_from),
    'workings', v_workings, 'goal', case when v_has_pace or p_args ? 'weight'
      then goal_json(v_member, greatest(v_from, v_today), best_maintenance(v_member), null, null) - 'check_in' end);
  return remembered_reply(v_member, 'set_targets', p_args, v_reply || jsonb_build_object('say', concat_ws(' ',
    format('From %s%s: %s.', v_shown, case when v_weekdays <> '{}' then ', on those weekdays' end, coalesce(
      targets_text(targets_json(p_member_id, v_shown, v_tracking.energy_unit),
                   limits_json(p_member_id, v_tracking, v_shown)), 'no daily targets')),
    v_reply #>> '{goal,say}', nullif(array_to_string(v_remarks, ' '), ''),
    conflicts_text(p_member_id, v_from, v_tracking.is_without_fiber))));
end $$;

grant execute on function macromcp_api.set_targets to macromcp_member;
