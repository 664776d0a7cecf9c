-- Where a nutrient came from over a range, and how its days stood against their limits.

-- In the unit of the member's limit on it, if they have one.
create function traced_measure(p_member users, p_name text, p_date date) returns nutrient_measure
language plpgsql stable as $$
declare
  v_own nutrient_measure := measure_of(p_member, p_name, null, null, '');
begin
  return coalesce((select row(nutrient, label, unit, unit_size)::nutrient_measure from limits_on(p_member.id, p_date)
                   where label = v_own.label order by period limit 1), v_own);
end $$;

-- The foods that gave most of a nutrient on one day.
create function foods_behind(p_user_id bigint, p_date date, p_nutrient text, p_unit_size numeric, p_only selection)
returns jsonb language plpgsql stable as $$
begin
  return to_jsonb(array(
    select jsonb_build_object('name', min(name), 'amount', intake_figure(ratio(sum(amount), p_unit_size)))
    from eaten, nutrient_in(p_nutrient, part)
    where user_id = p_user_id and log_date = p_date and is_selected(p_only, name_key, item_key, meal_type)
    group by name_key having sum(amount) > 0 order by sum(amount) desc, name_key limit 3));
end $$;

-- A day with gaps may be among the highest, but nothing shows it to be low.
create function extreme_days(p_member users, p_tracking tracking, p_measure nutrient_measure, p_days logged_day[],
                             p_averaged logged_day[], p_only selection) returns jsonb language plpgsql stable as $$
declare
  v_nutrient text := counted_nutrient(p_measure.nutrient, p_tracking);
begin
  return jsonb_build_object(
    'highest_days', array(
      select jsonb_build_object(
        'date', date, 'amount', intake_figure(ratio(amount, p_measure.unit_size)),
        'at_least', nullif(is_partial, false),
        'foods', foods_behind(p_member.id, date, v_nutrient, p_measure.unit_size, p_only))
      from (select date, amount, is_partial from unnest(p_days) day, amount_in(day.nutrients, p_measure.nutrient)
            where amount > 0 order by amount desc, date desc limit 5) highest),
    'lowest_days', array(
      select jsonb_build_object('date', date, 'amount', intake_figure(ratio(amount, p_measure.unit_size)))
      from unnest(p_averaged) day, amount_in(day.nutrients, p_measure.nutrient)
      where not is_partial order by amount, date desc limit 5));
end $$;

-- How many of the days were over, under or within the daily limit that each had, and how many cannot be told.
create function days_against_limit(p_user_id bigint, p_nutrient text, p_days logged_day[], p_averaged logged_day[])
returns jsonb language plpgsql stable as $$
declare
  v_averaged date[] := array(select date from unnest(p_averaged));
begin
  return (
    select jsonb_build_object(
      'days_over', case when count(most_amount) > 0 then count(*) filter (where verdict = 'over') end,
      'days_under', case when count(least_amount) > 0
        then count(*) filter (where verdict = 'short' and date = any (v_averaged)) end,
      'days_within', case when count(*) > 0 then count(*) filter (where verdict = 'within'
                                                                  and date = any (v_averaged)) end,
      'days_unknown', nullif(count(*) filter (where verdict = 'unknown'), 0))
    from unnest(p_days) day, amount_in(day.nutrients, p_nutrient) eaten, limits_on(p_user_id, day.date) standing,
      limit_status(amount, is_partial, least_amount * unit_size, most_amount * unit_size) verdict
    where nutrient = p_nutrient and period = 'day');
end $$;

-- Each week that the range touches, whole, against the limit that it ended with. A day with no diary is a gap.
create function weeks_against_limit(p_member users, p_measure nutrient_measure, p_trend trend) returns jsonb
language plpgsql stable as $$
begin
  if not exists (select from nutrient_limits
                 where user_id = p_member.id and nutrient = p_measure.nutrient and period = 'week') then
    return '{}'::jsonb;
  end if;
  return (
    select jsonb_build_object('weeks', jsonb_agg(jsonb_build_object(
      'from', monday, 'amount', intake_figure(ratio(amount, p_measure.unit_size)), 'at_least', nullif(has_gaps, false),
      'max', intake_figure(ratio(most_amount * unit_size, p_measure.unit_size)),
      'status', limit_status(amount, has_gaps, least_amount * unit_size, most_amount * unit_size)) order by monday))
    from (select monday_of(date) as monday, coalesce(sum(amount), 0) as amount,
                 bool_or(is_partial or day.status is not distinct from 'partial')
                   or count(*) < least(7, today_of(p_member) - monday_of(date)) as has_gaps
          from unnest(logged_days(p_member, monday_of(greatest(p_trend.first_day, p_trend.last_day - 365)),
                                  monday_of(p_trend.last_day) + 6, p_trend.tracking)) day,
            amount_in(day.nutrients, p_measure.nutrient)
          group by monday_of(date)) sums, limits_on(p_member.id, monday + 6)
    where nutrient = p_measure.nutrient and period = 'week');
end $$;

-- What only the single foods show: which of them lack the nutrient, and the meals that passed their limit.
create function nutrient_in_meals(p_user_id bigint, p_tracking tracking, p_nutrient text, p_days logged_day[],
                                  p_only selection) returns jsonb language plpgsql stable as $$
declare
  v_counted text := counted_nutrient(p_nutrient, p_tracking);
  v_has_limit boolean := p_only.food_keys is null and exists (
    select from nutrient_limits where user_id = p_user_id and nutrient = p_nutrient and period = 'meal');
begin
  return (
    with foods as materialized (
      select log_date, meal_id, meal_type, name, (food.nutrients).kcal, known.*
      from unnest(p_days) day,
        lateral (select * from eaten where user_id = p_user_id and log_date = day.date
                   and is_selected(p_only, name_key, item_key, meal_type) offset 0) food,
        nutrient_in(v_counted, food.part) known),
    judged as (
      select log_date, meal_type, amount / unit_size as amount,
             limit_status(amount, has_gaps, least_amount * unit_size, most_amount * unit_size) as status
      from (select log_date, meal_type, sum(amount) as amount, bool_or(coverage < 1) as has_gaps from foods
            where v_has_limit group by log_date, meal_id, meal_type) meals, limits_on(p_user_id, log_date)
      where nutrient = p_nutrient and period = 'meal')
    select jsonb_build_object(
      'coverage_pct', tenth(100 * coalesce(ratio(sum(coverage * kcal), sum(kcal)), avg(coverage), 0)),
      'unknown_in', (array_agg(distinct name) filter (where coverage < 1))[:10],
      'pct_by_meal', (select jsonb_object_agg(meal_type, pct) from (
        select meal_type, tenth(ratio(100 * sum(amount), sum(sum(amount)) over ())) as pct from foods
        group by meal_type having sum(amount) > 0) shares))
      || coalesce((select jsonb_build_object(
           'meals', count(*), 'meals_over', count(*) filter (where status = 'over'),
           'highest_meals', (array_agg(jsonb_build_object('date', log_date, 'meal_type', meal_type,
                                                          'amount', intake_figure(amount)) order by amount desc)
                             filter (where status = 'over'))[:5],
           'meals_under', nullif(count(*) filter (where status = 'short'), 0),
           'meals_unknown', nullif(count(*) filter (where status = 'unknown'), 0))
         from judged having count(*) > 0), '{}')
    from foods);
end $$;

create function nutrient_summary(p_member users, p_measure nutrient_measure, p_trend trend) returns jsonb
language plpgsql stable as $$
declare
  v_total nutrient_amount := amount_in(p_trend.total, p_measure.nutrient);
  v_mean nutrient_amount := amount_in((p_trend.average).nutrients, p_measure.nutrient);
  v_average numeric := case when (p_trend.total).kcal is not null and p_trend.averaged <> '{}'
                         then ratio(v_mean.amount, p_measure.unit_size) end;
begin
  return jsonb_build_object(
    'nutrient', p_measure.label, 'unit', p_measure.unit, 'at_least', nullif(v_total.is_partial, false),
    'total', case when (p_trend.total).kcal is not null
               then intake_figure(ratio(v_total.amount, p_measure.unit_size)) end,
    'average', intake_figure(v_average), 'days_averaged', case when v_average is not null then coalesce(
      days_known(p_trend.average, p_measure.nutrient), cardinality(p_trend.averaged)) end,
    'average_per_week', case when p_measure.nutrient = 'alcohol' then intake_figure(7 * v_average) end)
    || nutrient_in_meals(p_member.id, p_trend.tracking, p_measure.nutrient, p_trend.days, p_trend.selection)
    || case when p_trend.selection is null
         then days_against_limit(p_member.id, p_measure.nutrient, p_trend.days, p_trend.averaged)
           || weeks_against_limit(p_member, p_measure, p_trend) else '{}' end;
end $$;

create function traced_nutrient(p_member users, p_measure nutrient_measure, p_trend trend) returns jsonb
language plpgsql stable as $$
begin
  return nutrient_summary(p_member, p_measure, p_trend)
    || extreme_days(p_member, p_trend.tracking, p_measure, p_trend.days, p_trend.averaged, p_trend.selection)
    || coalesce((
      select jsonb_build_object('min', intake_figure(ratio(least_amount * unit_size, p_measure.unit_size)),
                                'max', intake_figure(ratio(most_amount * unit_size, p_measure.unit_size)),
                                'per', period)
      from limits_on(p_member.id, p_trend.last_day)
      where nutrient = p_measure.nutrient and (p_trend.selection).food_keys is null
        and (period = 'meal' or (p_trend.selection).meal_type is null)
      order by period limit 1), '{}');
end $$;

-- The fields of a nutrient's summary that belong to its limits for other periods.
create function counts_beside(p_period text) returns text[] language sql immutable as $$
  select case when p_period <> 'day' then '{days_over,days_under,days_within,days_unknown}'::text[] end
    || case when p_period <> 'meal' then '{meals,meals_over,meals_under,meals_unknown,highest_meals}'::text[] end
    || case when p_period <> 'week' then '{weeks}'::text[] end
$$;

create function limit_summaries(p_member users, p_trend trend) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(nutrient_summary(p_member, row(nutrient, label, unit, unit_size), p_trend)
                                    - counts_beside(period)
                                    || jsonb_build_object('min', least_amount, 'max', most_amount, 'per', period)
                                    order by nutrient, period), '[]')
          from limits_on(p_member.id, p_trend.last_day));
end $$;

-- By energy, or by p_measure's nutrient. Years of ingredients are grouped far sooner by hashing than by sorting.
create function top_foods(p_member users, p_measure nutrient_measure, p_trend trend)
returns jsonb language plpgsql stable set enable_sort = off as $$
declare
  v_only selection := p_trend.selection;
  v_nutrient text := counted_nutrient(p_measure.nutrient, p_trend.tracking);
begin
  return (
    with named as materialized (
      select food_id, name, array_agg(log_id) as log_ids, sum((nutrients).kcal) as kcal,
             -- A food that shares or only borrows another's row is not that row's food.
             case when source = 'reference' and (micronutrient_set_id is null or reading_id in (
               select id from readings where not is_plainest)) then coalesce(reading_id, name_key) else '' end as kind,
             sum(case when v_nutrient is not null then (select amount from nutrient_in(v_nutrient, part)) end) as amount
      from eaten
      where user_id = p_member.id and log_date between p_trend.first_day and p_trend.last_day
        and (v_only is null or is_selected(v_only, name_key, item_key, meal_type))
      group by food_id, kind, name),
    foods as (
      select food_id, kind, (array_agg(name order by cardinality(log_ids) desc, name))[1] as name,
             sum(kcal) as kcal, sum(sum(kcal)) over () as all_kcal,
             sum(amount) as amount, sum(sum(amount)) over () as all_amount
      from named group by food_id, kind)
    select coalesce(jsonb_agg(jsonb_build_object(
      'name', name, 'food_id', food_id, 'kcal', tenth(kcal), 'kcal_pct', tenth(ratio(100 * kcal, all_kcal)),
      'times', (select count(distinct log_id) from named, unnest(log_ids) log_id
                where (food_id, kind) = (ranked.food_id, ranked.kind)),
      'amount', intake_figure(ratio(amount, p_measure.unit_size)),
      'amount_pct', tenth(ratio(100 * amount, all_amount)))), '[]')
    from (select * from foods where p_measure.nutrient is null or amount > 0
          order by amount desc, kcal desc, name limit 10) ranked);
end $$;
