-- What get_trends adds on request.

create function life_stage(p_member users) returns text language sql stable as $$
  select case when age_of(p_member) between 1 and 3 then 'child_1' when age_of(p_member) between 4 and 8 then 'child_4'
    else coalesce(
      p_member.pregnancy || case when age_of(p_member) < 19 then '_14' else '' end,
      p_member.sex || '_'
        || ('{9,14,19,31,51,71}'::integer[])[width_bucket(age_of(p_member), '{9,14,19,31,51,71}'::integer[])],
      'label') end
$$;

-- Missing data can only hide intake, so it casts doubt on a low average and never on a high one.
-- A main meal is usual if it is on over half the logged days of the range and the four weeks before,
-- and on at least three.
create function missing_meals(p_member users, p_first date, p_last date) returns jsonb language plpgsql stable as $$
begin
  return (
    with had as materialized (
      select log_date, array_agg(type) as types from live_meals
      where user_id = p_member.id and log_date between p_first - 28 and p_last group by 1),
    usual as materialized (
      select type, n from unnest('{breakfast,lunch,dinner}'::text[]) with ordinality as main (type, n)
      where (select count(*) filter (where type = any (types)) > greatest(count(*) / 2.0, 2) from had))
    select coalesce(jsonb_agg(jsonb_build_object('date', day, 'meal_type', type) order by day, n), '[]')
    from (select p_first + shift as day
          from generate_series(0, least(p_last, today_of(p_member) - 1) - p_first) shift) days
      left join had on had.log_date = day cross join usual
    where day >= (select min(log_date) from had) and not type = any (coalesce(had.types, '{}'))
      and not exists (select from day_marks where user_id = p_member.id and log_date = day and status <> 'partial'));
end $$;

-- As water_on for each day of a range, with each drink's name read once, however often it was had.
create function daily_water(p_user_id bigint, p_first date, p_last date) returns table (log_date date, ml numeric)
language sql stable as $$
  select log_date, sum(ml)
  from (select log_date, metric from measurements
        where user_id = p_user_id and kind = 'water' and log_date between p_first and p_last and not removed
        union all
        select unnest(dates), unnest(amounts)
        from (select name, food_id, array_agg(log_date) as dates, array_agg(ml) as amounts
              from day_totals, unnest(drinks) where user_id = p_user_id and log_date between p_first and p_last
              group by name, food_id offset 0) kinds
        where is_plain_water(name, food_id)) water (log_date, ml)
  group by log_date
$$;

create function water_and_steps(p_member users, p_first date, p_last date) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_object_agg(name, summary), '{}')
    from (select name, jsonb_build_object('days', count(*), 'total', tenth(sum(value)), 'average', tenth(coalesce(
                   avg(value) filter (where log_date < today_of(p_member) and status is distinct from 'partial'),
                   avg(value) filter (where status is distinct from 'partial')))) as summary
          from (select 'water_ml', log_date, ml from daily_water(p_member.id, p_first, p_last) where ml <> 0
                union all
                select 'steps', log_date, steps_on(p_member.id, log_date) from measurements
                where user_id = p_member.id and kind = 'steps' and log_date between p_first and p_last and not removed
                group by log_date) daily (name, log_date, value)
            left join marked_days(p_member.id, p_first, p_last) marks using (log_date)
          group by name) counts);
end $$;

create function gate_record(p_member users, p_first date, p_last date) returns jsonb language plpgsql stable as $$
begin
  return jsonb_build_object(
    'overrides', (select coalesce(jsonb_object_agg(code, times), '{}') from (
      select code, count(*) as times
      from meals m, lateral (select accepted from live_logs where meal_id = m.id offset 0) l, unnest(accepted) code
      where m.user_id = p_member.id and m.log_date between p_first and p_last group by code) codes),
    'rejections', (select coalesce(jsonb_object_agg(code, times), '{}') from (
      select code, count(*) as times from gate_rejections, unnest(codes) code
      where user_id = p_member.id and log_date between p_first and p_last group by code) codes));
end $$;

create function food_summary(p_parts eaten_part[]) returns jsonb language plpgsql stable strict as $$
begin
  return (select jsonb_build_object('names', coalesce((array_agg(distinct name))[:30], '{}'),
                                    'days_eaten', count(distinct date),
                                    'grams', case when every(grams is not null) then tenth(sum(grams)) end)
          from unnest(p_parts));
end $$;

-- Each answer adds its sentence to `say`.
create function insight_json(p_member users, p_args jsonb, p_trend trend, p_traced nutrient_measure) returns jsonb
language plpgsql stable as $$
declare
  v_include text[] := text_list(p_args -> 'include');
  v_first date := p_trend.first_day;
  v_last date := p_trend.last_day;
  v_food jsonb := case when p_args ? 'food' then food_summary(p_trend.parts) end;
  v_gaps jsonb := case when p_trend.parts is null then target_gaps_json(p_member.id, p_trend.averaged) end;
  v_compared answer := case when p_args ?| '{compare_from,compare_to}' then comparison_of(p_member, p_args,
                                                                                          p_trend) end;
  v_weekends answer := case when 'weekends' = any (v_include) then weekends_of(p_trend) end;
  v_nutrient jsonb := case when p_args ? 'nutrient' then traced_nutrient(p_member, p_traced, p_trend) end;
  v_top jsonb := case when 'top_foods' = any (v_include) or p_args ? 'nutrient'
                   then top_foods(p_member, p_traced, p_trend) end;
  v_limits jsonb := case when 'limits' = any (v_include) then limit_summaries(p_member, p_trend) end;
  -- A day is averaged without the meal that still waits for an answer.
  v_pending jsonb := (
    select jsonb_agg(draft) from jsonb_array_elements(pending_json(p_member, today_of(p_member))) draft
    where (draft ->> 'date')::date between v_first and v_last);
begin
  return jsonb_build_object(
    'say', concat_ws(' ',
      case when 'progress' = any (v_include) then progress_text(p_member, best_maintenance(p_member)) end,
      trend_text(p_trend, v_food, v_gaps, (p_traced.nutrient <> 'kcal') is true), v_compared.said, v_weekends.said,
        traced_text(v_nutrient, v_top),
      limit_breaches_text(v_limits, p_traced.label),
      ltrim(pending_text(v_pending, daterange(v_first, v_last, '[]'), energy_unit_of(p_member)))),
    'notes', notes_json(p_member.id), 'food', v_food, 'targets', v_gaps, 'compare', v_compared.shown,
    'weekends', v_weekends.shown, 'nutrient', v_nutrient, 'top_foods', v_top, 'limits', v_limits,
    'micronutrients', case when 'micronutrients' = any (v_include)
                           then micronutrient_averages(p_member, p_trend.averaged, p_trend.parts) end,
    'missing_meals', case when 'missing_meals' = any (v_include) then missing_meals(p_member, v_first, v_last) end,
    'eating_windows', case when 'eating_windows' = any (v_include)
                           then eating_windows_json(p_member, v_first, v_last, p_trend.averaged) end,
    'water_and_steps', case when 'water_and_steps' = any (v_include)
                            then water_and_steps(p_member, v_first, v_last) end,
    'quality', case when 'quality' = any (v_include)
                    then quality_json(p_member.id, v_first, v_last) || gate_record(p_member, v_first, v_last) end);
end $$;
