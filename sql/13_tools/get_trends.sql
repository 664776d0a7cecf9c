-- p_averaged is those of p_days that count towards the average.
create function summary_json(p_days logged_day[], p_averaged logged_day[]) returns jsonb language plpgsql stable as $$
declare
  v_total nutrients := total_of_days(p_days);
begin
  return jsonb_build_object(
    'days_logged', cardinality(p_days), 'totals', totals_json(v_total),
    'days_averaged', nullif(cardinality(p_averaged), cardinality(p_days)),
    'average', case when p_averaged <> '{}' then average_json(daily_average(
      p_averaged, case when cardinality(p_averaged) = cardinality(p_days) then v_total end)) end);
end $$;

-- p_days and p_starts are both in order, so each period takes the next run of days.
create function periods_json(p_days logged_day[], p_starts date[], p_first date, p_last date, p_today date)
returns json language plpgsql stable as $$
declare
  v_periods jsonb[] := '{}'::jsonb[];
  v_next integer := 1;
  v_run logged_day[];
  v_from date;
  v_to date;
begin
  for v_at in 1 .. cardinality(p_starts) loop
    v_from := greatest(p_starts[v_at], p_first);
    v_to := coalesce(p_starts[v_at + 1] - 1, p_last);
    v_run := '{}'::logged_day[];
    while p_days[v_next].date <= v_to loop
      v_run := v_run || p_days[v_next];
      v_next := v_next + 1;
    end loop;
    v_periods := v_periods || (summary_json(v_run, averaged_days(v_run, p_today))
      || jsonb_build_object('from', v_from, 'to', v_to, 'status', case when v_from = v_to then v_run[1].status end));
  end loop;
  return to_json(v_periods);
end $$;

-- The same for periods of one day, whose average is their total. Most ranges are these, and have many.
create function single_days_json(p_days logged_day[], p_starts date[]) returns json language plpgsql stable as $$
begin
  return (
    select json_agg(period)
    from (select date as "from", date as "to", status, is_logged::integer as days_logged, totals,
                 case when status = 'partial' then 0 end as days_averaged,
                 case when is_logged and status is distinct from 'partial' then totals end as average
          from (select start::text as date, day.status, day.date is not null as is_logged,
                       totals_json(day.nutrients) as totals
                from unnest(p_starts) start left join unnest(p_days) day on day.date = start
                order by start offset 0) days) period);
end $$;

-- Each period with its mean energy and macro targets, where they held on at least half of its days.
create function with_period_targets(p_user_id bigint, p_periods jsonb) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(period || jsonb_build_object('targets', (
      select jsonb_object_agg(name, mean)
      from (select wanted as name, tenth(avg(case wanted when 'kcal' then kcal_target(p_user_id, first_day + ahead)
                                        else target_value(standing, first_day + ahead) end)) as mean
            from unnest((target_names())[:4]) wanted, generate_series(0, last_day - first_day) ahead,
              target_on(p_user_id, wanted, first_day + ahead) standing
            group by wanted having 2 * count(standing.value) > last_day - first_day) means))), '[]')
    from jsonb_array_elements(p_periods) period,
      lateral (select (period ->> 'from')::date as first_day, (period ->> 'to')::date as last_day) days);
end $$;

create function macromcp_api.get_trends(p_member_id bigint, p_args jsonb) returns json language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_today date := today_of(v_member);
  v_range record := parse_range(p_args, v_today, 7);
  v_first date := v_range.first_day;
  v_last date := v_range.last_day;
  v_by text := coalesce(p_args ->> 'by',
                        case when v_last - v_first < 100 then 'day'
                             when v_last - v_first < 366 then 'week'
                             when v_last < date_trunc('month', v_first::timestamp) + interval '100 months'
                               then 'month' else 'year' end);
  v_step interval := ('1 ' || v_by)::interval;
  v_starts date[] := array(
    select generate_series(date_trunc(v_by, v_first::timestamp), v_last::timestamp, v_step)::date limit 101);
  v_food_keys text[] := case when p_args ? 'food' then names_matching(p_member_id, p_args ->> 'food') end;
  v_traced nutrient_measure := case when p_args ? 'nutrient'
                                 then traced_measure(v_member, p_args ->> 'nutrient', v_last) end;
  v_also text[] := case when v_traced.label is not null then array[v_traced.label] end;
  v_trend trend;
  v_periods json;
begin
  if cardinality(v_starts) > 100 then
    perform fail('too_large', 'by: %s from %s to %s is over 100 periods. Use a longer period or a shorter range.',
                 quoted(v_by), v_first::text, v_last::text);
  elsif p_args -> 'include' ? 'limits' then
    v_also := v_also || array(select label from limits_on(p_member_id, v_last));
  end if;
  v_trend := trend_over(v_member, v_first, v_last, tracking_of(v_member, v_also), case
    when p_args ?| '{food,meal_type}' then row(v_food_keys, p_args ->> 'meal_type')::selection end);
  v_trend.spoken := spoken_measures(v_trend, v_traced);
  v_periods := case v_by when 'day' then single_days_json(v_trend.days, v_starts)
                         else periods_json(v_trend.days, v_starts, v_first, v_last, v_today) end;
  if p_args -> 'include' ? 'period_targets' then
    v_periods := to_json(with_period_targets(p_member_id, v_periods::jsonb));
  end if;
  return stamped_with(v_member, insight_json(v_member, p_args, v_trend, v_traced) || jsonb_build_object(
      'from', v_first, 'to', v_last, 'by', v_by, 'days', v_last - v_first + 1, 'meal_type', p_args -> 'meal_type',
      'days_logged', cardinality(v_trend.days), 'days_averaged', cardinality(v_trend.averaged),
      'days_missing', greatest(least(v_last, v_today) - v_first + 1, 0)
        - (select count(*) from unnest(v_trend.days) where date <= v_today),
      'totals', totals_json(v_trend.total),
      'average', case when cardinality(v_trend.averaged) > 0 then average_json(v_trend.average) end,
      'next', case when v_food_keys = '{}'
        then 'No logged name holds those words, which does not mean that none was eaten. '
             'Try a brand or another name, or include top_foods.' end),
    'periods', v_periods);
end $$;

grant execute on function macromcp_api.get_trends to macromcp_member;
