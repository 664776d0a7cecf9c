-- How a day stands against its limits.

-- A sum with gaps can be over its limit, but never within it.
create function limit_status(p_amount numeric, p_has_gaps boolean, p_least numeric, p_most numeric) returns text
language sql immutable as $$
  select case when p_amount > p_most then 'over'
              when p_has_gaps and (p_most is not null or coalesce(p_amount, 0) < p_least) then 'unknown'
              when p_amount < p_least then 'short' else 'within' end
$$;

-- A limit for a meal is shown for that of p_entry, else for the day's highest. A draft counts as if it were logged.
create function limit_json(p_limit nutrient_limits, p_tracking tracking, p_date date, p_entry entry, p_is_draft boolean)
returns jsonb language plpgsql stable as $$
declare
  v_first date := case p_limit.period when 'week' then monday_of(p_date) else p_date end;
  v_last date := case p_limit.period when 'week' then v_first + 6 else p_date end;
  v_nutrient text := counted_nutrient(p_limit.nutrient, p_tracking);
  v_meal_id bigint := case when p_entry.placements is null and p_entry.ingredients is not null
                        then coalesce((p_entry.placement).meal_id, 0) end;
begin
  return (
    with foods as (
      select meal_id, name, kcal, known.*
      from (select meal_id, part from eaten
            where user_id = p_limit.user_id and log_date between v_first and v_last
              and (p_is_draft and log_id = p_entry.supersedes_id) is not true
            union all select v_meal_id, part from unnest(p_entry.ingredients) part where p_is_draft) parts,
        lateral (select (part).name, (nutrients_of(part)).kcal) its, nutrient_in(v_nutrient, part) known),
    sums as (
      select meal, intake_figure(ratio(coalesce(sum(amount), 0), p_limit.unit_size)) as eaten,
             coalesce(ratio(sum(coverage * kcal), sum(kcal)), avg(coverage)) as coverage,
             array_agg(distinct name) filter (where coverage < 1) as unknown_in
      from foods, lateral (select case p_limit.period when 'meal' then meal_id end as meal) grouped group by meal
      union all select null, 0, 1, null where not exists (select from foods))
    select jsonb_build_object(
      'nutrient', p_limit.label, 'unit', p_limit.unit, 'per', p_limit.period, 'eaten', eaten,
      'min', p_limit.least_amount, 'max', p_limit.most_amount, 'status', status,
      case when unknown_in is null or status = 'over' then 'left' else 'left_at_most' end, p_limit.most_amount - eaten,
      'short', case when eaten < p_limit.least_amount then p_limit.least_amount - eaten end,
      'unit_g', case when p_limit.unit in ('units', 'drinks') then p_limit.unit_size end,
      'meal_id', 'meal_' || nullif(meal, 0), 'meals_over', case when p_limit.period = 'meal'
        then count(*) filter (where status = 'over') over () end,
      'coverage_pct', tenth(100 * coverage), 'unknown_in', unknown_in[:5])
    from sums, limit_status(eaten, unknown_in is not null, p_limit.least_amount, p_limit.most_amount) status
    order by (meal = v_meal_id) is true desc, status = 'over' desc, status = 'unknown' desc, eaten desc limit 1);
end $$;

create function limits_json(p_user_id bigint, p_tracking tracking, p_date date, p_entry entry default null,
                            p_is_draft boolean default false)
returns jsonb language plpgsql stable as $$
begin
  if not exists (select from nutrient_limits where user_id = p_user_id) then
    return null;
  end if;
  return (select jsonb_agg(limit_json(standing, p_tracking, p_date, p_entry, p_is_draft) order by nutrient, period)
          from limits_on(p_user_id, p_date) standing);
end $$;

-- The limits that are passed, as a sentence. With p_parts, only those that these ingredients passed or added a
-- twentieth to, so that every later apple does not repeat it.
create function limits_text(p_user_id bigint, p_tracking tracking, p_date date, p_limits jsonb,
                            p_parts item_ingredients[]) returns text language plpgsql stable as $$
begin
  if not coalesce(p_limits @> '[{"status": "over"}]', false) then
    return null;
  end if;
  return ' Over the limit: ' || (
    select string_agg(format(
      '%s at %s%s of %s %s%s', nutrient_title(label), case when shown ->> 'unknown_in' is not null then 'least ' end,
      shown ->> 'eaten', most_amount, unit,
      case period when 'week' then ' for the week' when 'meal' then ' for ' || case when p_parts is null then (
        select replace(type, '_', '-') from meals where id = id_number(shown ->> 'meal_id', 'meal', 'meal_id'))
          || coalesce(' and at ' || counted(nullif((shown ->> 'meals_over')::integer - 1, 0), 'other meal',
                                            'other meals'), '')
        else 'a meal' end end), '; ' order by nutrient, period)
    from limits_on(p_user_id, p_date)
      join jsonb_array_elements(p_limits) shown on (shown ->> 'nutrient', shown ->> 'per') = (label, period),
      lateral (select ratio(sum(known.amount), unit_size) as added
               from unnest(p_parts) part, nutrient_in(counted_nutrient(nutrient, p_tracking), part) known) entry,
      lateral (select -(shown ->> 'left')::numeric as excess) passed
    where excess > 0 and (p_parts is null or (added > 0 and added >= least(excess - 0.05, 0.05 * most_amount)))) || '.';
end $$;

-- What the day or the week still has room for.
create function room_text(p_limits jsonb) returns text language plpgsql stable strict as $$
begin
  return ' Left under your limits: ' || spoken_list(array(
    select concat(case when "left" is null then 'at most ' end, spoken_figure(coalesce("left", left_at_most)), ' ',
                  unit, ' of ', nutrient_title(nutrient), case per when 'week' then ' this week' end)
    from jsonb_to_recordset(p_limits) as shown (nutrient text, unit text, per text, "left" numeric,
                                                left_at_most numeric)
    where per <> 'meal' and coalesce("left", left_at_most) >= 0)) || '.';
end $$;
