-- A range of days, and what it can be compared with.

create function trend_over(p_member users, p_first date, p_last date, p_tracking tracking, p_only selection)
returns trend language plpgsql stable as $$
declare
  v_parts eaten_part[] := parts_eaten(p_member.id, p_first, p_last, p_only);
  v_days logged_day[] := selected_days(p_member, p_first, p_last, p_tracking, p_only, v_parts);
  v_averaged logged_day[] := averaged_days(v_days, today_of(p_member));
  v_total nutrients := total_of_days(v_days);
begin
  return row(p_first, p_last, p_tracking, p_only, v_parts, v_days, v_averaged, v_total, daily_average(
    v_averaged, case when cardinality(v_averaged) = cardinality(v_days) then v_total end), null)::trend;
end $$;

-- The change comes from unrounded averages.
create function change_between(p_one logged_day[], p_other logged_day[]) returns nutrients
language sql immutable as $$
  select case when p_one <> '{}' and p_other <> '{}'
    then difference((daily_average(p_one)).nutrients, (daily_average(p_other)).nutrients) end
$$;

-- "200 kcal more, 12 g less protein and 300 mg more sodium".
create function change_text(p_change nutrients, p_trend trend) returns text language plpgsql stable as $$
begin
  return spoken_list(
    (energy_text(abs(p_change.kcal), (p_trend.tracking).energy_unit)
       || case when p_change.kcal < 0 then ' less' else ' more' end)
    || array(select format('%s %s %s%s', measure_text(abs(amount), measure),
                           case when amount < 0 then 'less' else 'more' end, nutrient_title(measure.label),
                           case when is_partial then ' as far as is known' end)
             from unnest(p_trend.spoken) measure, amount_in(p_change, measure.nutrient) where amount is not null));
end $$;

create function comparison_of(p_member users, p_args jsonb, p_trend trend) returns answer
language plpgsql stable as $$
declare
  v_range record;
  v_other trend;
  v_change nutrients;
begin
  if not p_args ?& '{compare_from,compare_to}'
     and (named_range(p_args ->> 'compare_from', today_of(p_member))).first_day is null then
    perform fail('invalid_argument',
                 'compare_from and compare_to go together. | Send both, or a range such as "last week".');
  end if;
  v_range := parse_range(p_args, today_of(p_member), 1, 'compare_');
  v_other := trend_over(p_member, v_range.first_day, v_range.last_day, p_trend.tracking, p_trend.selection);
  v_change := change_between(p_trend.averaged, v_other.averaged);
  return row(jsonb_build_object(
    'from', v_other.first_day, 'to', v_other.last_day, 'days_logged', cardinality(v_other.days),
    'average', case when v_other.averaged <> '{}' then average_json(v_other.average) end,
    'change', case when v_change.kcal is not null then totals_json(v_change) end),
    case
    when v_other.averaged = '{}' then format('There is nothing to compare with %s.', range_text(v_other))
    when v_change.kcal is not null then format(
      'That is %s than %s, when it was %s, over %s.', change_text(v_change, p_trend), range_text(v_other),
      average_text(v_other.average, p_trend), counted(cardinality(v_other.averaged), 'day', 'days'))
    end)::answer;
end $$;

-- Saturday and Sunday against the other days.
create function weekends_of(p_trend trend) returns answer language plpgsql stable as $$
declare
  v_ends logged_day[] := array(select day from unnest(p_trend.averaged) day where extract(isodow from date) > 5);
  v_others logged_day[] := array(select day from unnest(p_trend.averaged) day where extract(isodow from date) <= 5);
  v_end average := daily_average(v_ends);
  v_other average := daily_average(v_others);
  v_change nutrients := change_between(v_ends, v_others);
begin
  return row(jsonb_build_object(
    'weekdays', cardinality(v_others), 'weekday_average', case when v_others <> '{}' then average_json(v_other) end,
    'weekend_days', cardinality(v_ends), 'weekend_average', case when v_ends <> '{}' then average_json(v_end) end,
    'change', case when v_change.kcal is not null then totals_json(v_change) end),
    case when v_change.kcal is null then 'Comparing weekends with weekdays needs a logged day of each.' else format(
    'The %s averaged %s; the %s, %s. So weekends have %s.', counted(cardinality(v_others), 'weekday', 'weekdays'),
    average_text(v_other, p_trend), counted(cardinality(v_ends), 'weekend day', 'weekend days'),
    average_text(v_end, p_trend), change_text(v_change, p_trend)) end)::answer;
end $$;
