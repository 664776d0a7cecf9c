-- Why the weight is moving as it is, from what was eaten, the target and the scales.

create function progress_reason(p_member users, p_days logged_day[], p_span integer, p_kg_per_week numeric,
                                p_way numeric) returns text language plpgsql stable as $$
declare
  v_unit text := energy_unit_of(p_member);
  v_eaten numeric := mean_kcal(p_days);
  v_gap jsonb := target_gaps_json(p_member.id, p_days) -> 'kcal';
  v_excess numeric := -p_way * (v_gap ->> 'gap')::numeric;
  v_steady numeric := round(v_eaten - p_kg_per_week * kcal_per_kg() / 7, -1);
  v_fact text := format('The diary averages %s a day over %s', energy_text(v_eaten, v_unit),
                        counted(cardinality(p_days), 'day', 'days'));
begin
  return case
    when cardinality(p_days) < tolerance('verdict_logged_share') * p_span then format(
      'Only %s of those %s days are fully logged, so the diary cannot say why. The days that are missing are the place '
      'to look.', cardinality(p_days), p_span)
    when v_excess > tolerance('verdict_target_share') * (v_gap ->> 'target')::numeric then format(
      '%s, which is %s %s the target of %s. That is the likeliest reason.', v_fact, energy_figure(v_excess, v_unit),
      case when p_way < 0 then 'over' else 'under' end, energy_figure((v_gap ->> 'target')::numeric, v_unit))
    when p_span < tolerance('verdict_water_days') then format(
      '%s. Over so short a time water can hide any change, so give it another week.', v_fact)
    else format(
      '%s%s. At that pace, about %s as logged would hold your weight. So either %s, or %s.', v_fact,
      case when v_gap is not null then ', which keeps to the target' end, energy_figure(v_steady, v_unit),
      case when p_way < 0 then 'you spend no more than you log' else 'you spend all that you log' end,
      case when p_way < 0 then 'some food is missing or undercounted' else 'some portions are overcounted' end) end;
end $$;

-- Over the last four weeks. With no goal, the question is taken to be about losing.
create function progress_text(p_member users, p_best upkeep) returns text language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_weigh_ins weigh_in[] := credible_weigh_ins(p_member.id, v_today - 28, v_today);
  v_rate record := weight_slope(v_weigh_ins);
  v_pace numeric := 7 * v_rate.slope;
  v_way numeric := coalesce(nullif(sign((goal_on(p_member.id, v_today)).kg_per_week), 0),
    nullif(sign((goal_weight(p_member.id, v_today)).kg - trend_kg(p_member.id, v_today)), 0), -1);
  v_first date := v_weigh_ins[cardinality(v_weigh_ins)].date;
  v_days logged_day[] := array(select day from unnest(p_best.days) day
                               where date >= v_first and date < v_weigh_ins[1].date);
  v_scales text;
begin
  if cardinality(v_weigh_ins) < 3 or v_rate.days < 7 then
    return format('It is too soon to tell how your weight is moving: that takes 3 weigh-ins over a week or more, and '
                  'the last four weeks have %s.', cardinality(v_weigh_ins));
  end if;
  v_scales := format('Over the last %s days the scales %s.', v_rate.days, case
    when v_rate.slope ^ 2 < v_rate.variance and v_pace * v_way < tolerance('real_pace_kg') then 'show no clear change'
    else 'have you ' || pace_text(v_pace, weight_unit_of(p_member)) end);
  if v_pace * v_way >= tolerance('real_pace_kg') then
    return concat_ws(' ', v_scales, case when v_days <> '{}' then format(
      'That is on %s a day.', energy_text(mean_kcal(v_days), energy_unit_of(p_member))) end);
  end if;
  return v_scales || ' ' || progress_reason(p_member, v_days, v_rate.days, v_pace, v_way);
end $$;
