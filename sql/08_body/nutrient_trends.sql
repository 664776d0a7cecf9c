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

create function nutrient_summary(p_member users, p_measure nutrient_measure, p_days logged_day[], p_food_keys text[])
returns jsonb language plpgsql stable as $$
declare
  v_averaged date[] := array(select date from unnest(averaged_days(p_days, today_of(p_member))));
begin
  return (
    with foods as materialized (
      select log_date, name, (food.nutrients).kcal, known.*
      from unnest(p_days) day,
        lateral (select * from eaten where user_id = p_member.id and log_date = day.date
                   and (p_food_keys is null or is_named_among(p_food_keys, name_key, item_key)) offset 0) food,
        nutrient_in(p_measure.nutrient, food.nutrients, source, micronutrient_set_id, times) known),
    daily as (
      select date, coalesce(sum(amount), 0) as amount
      from unnest(p_days) left join foods on log_date = date group by date),
    judged as (
      select daily.*, least_amount * unit_size as least_amount, most_amount * unit_size as most_amount
      from daily left join limits_on(p_member.id, date) standing
        on nutrient = p_measure.nutrient and period = 'day' and p_food_keys is null),
    covered as (
      select coalesce(ratio(sum(coverage * kcal), sum(kcal)), avg(coverage)) as coverage, count(amount) > 0 as is_known,
             array_agg(distinct name) filter (where coverage < 1) as unknown_in
      from foods),
    sums as (
      select ratio(sum(amount), p_measure.unit_size) as total,
             ratio(avg(amount) filter (where date = any (v_averaged)), p_measure.unit_size) as average,
             (array_agg(least_amount order by date desc))[1] as least_amount,
             (array_agg(most_amount order by date desc))[1] as most_amount,
             sum((amount > most_amount)::integer) as days_over,
             sum((amount < least_amount)::integer) filter (where date = any (v_averaged)) as days_under
      from judged)
    select jsonb_build_object(
      'nutrient', p_measure.label, 'unit', p_measure.unit, 'total', case when is_known then intake_figure(total) end,
      'average', case when is_known then intake_figure(average) end,
      'average_per_week', case when is_known and p_measure.nutrient = 'alcohol' then intake_figure(7 * average) end,
      'min', intake_figure(ratio(least_amount, p_measure.unit_size)),
      'max', intake_figure(ratio(most_amount, p_measure.unit_size)), 'days_over', days_over, 'days_under', days_under,
      'coverage_pct', tenth(100 * coalesce(coverage, 0)), 'unknown_in', unknown_in[:10])
    from sums, covered);
end $$;

create function limit_summaries(p_member users, p_days logged_day[], p_last date) returns jsonb
language plpgsql stable as $$
begin
  return (select jsonb_agg(nutrient_summary(p_member, row(nutrient, label, unit, unit_size), p_days, null)
                           || jsonb_build_object('min', least_amount, 'max', most_amount, 'per', period)
                           order by nutrient, period)
          from limits_on(p_member.id, p_last));
end $$;

-- By energy, or by p_measure's nutrient. Years of ingredients are grouped far sooner by hashing than by sorting.
create function top_foods(p_member users, p_first date, p_last date, p_food_keys text[], p_measure nutrient_measure)
returns jsonb language plpgsql stable set enable_sort = off as $$
begin
  return (
    with named as materialized (
      select food_id, name, array_agg(log_id) as log_ids, sum((nutrients).kcal) as kcal,
             -- A food that shares or only borrows another's row is not that row's food.
             case when source = 'reference' and (micronutrient_set_id is null or reading_id in (
               select id from readings where not is_plainest)) then coalesce(reading_id, name_key) else '' end as kind,
             sum(case when p_measure.nutrient is not null then (
               select amount from nutrient_in(p_measure.nutrient, nutrients, source, micronutrient_set_id, times)) end)
               as amount
      from eaten
      where user_id = p_member.id and log_date between p_first and p_last
        and (p_food_keys is null or is_named_among(p_food_keys, name_key, item_key))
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
