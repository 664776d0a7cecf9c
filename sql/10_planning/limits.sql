-- A plan keeps to the limits of the member who makes or reads it. Housemates do not share theirs.

-- So many servings of a dish, from the frozen figures that a log of it would copy.
create function dish_nutrients(p_items jsonb, p_servings numeric, p_tracking tracking) returns nutrients
language plpgsql stable as $$
begin
  return (
    select total(tracked_food(jsonb_populate_record(null::food, item),
                              p_servings * (item -> 'unit_share')::numeric * (item -> 'amount')::numeric, p_tracking))
    from jsonb_array_elements(p_items) item);
end $$;

create function has_limits(p_member users) returns boolean language plpgsql stable as $$
begin
  return exists (select from nutrient_limits where user_id = p_member.id);
end $$;

-- What the day or the week of a limit has apart from one meal: the diary, the plan's other meals, and the meals that
-- are kept from other plans.
create function used_of_limit(p_member users, p_tracking tracking, p_limit nutrient_limits, p_plan_id bigint,
                              p_date date, p_meal_type text) returns numeric language plpgsql stable as $$
declare
  v_first date := case p_limit.period when 'week' then monday_of(p_date) else p_date end;
  v_last date := case p_limit.period when 'week' then v_first + 6 else p_date end;
begin
  if p_limit.period = 'meal' then
    return 0;
  end if;
  return (
    select coalesce(sum((amount_in(eaten, p_limit.nutrient)).amount), 0)
    from (select nutrients from unnest(logged_days(p_member, v_first, v_last, p_tracking))
          union all
          (select distinct on (meal_date, meal_type)
                  case when log_id is null then dish_nutrients(dish -> 'items', portion.servings, p_tracking) end
           from (select * from meals_of_plan(p_plan_id)
                 union all select * from planned_meals
                 where household_id = p_member.household_id and meal_date between v_first and v_last
                   and kept_at is not null and not is_dropped) meal
             join planned_portions portion on planned_meal_id = meal.id and user_id = p_member.id
           where meal_date between v_first and v_last and (meal_date, meal_type) <> (p_date, p_meal_type)
           order by meal_date, meal_type, plan_id is distinct from p_plan_id)) sources (eaten));
end $$;

-- A meal may have half as much again as its share of a limit, but no more than is left once the plan's later meals of
-- that day have half of theirs.
create function room_for_meal(p_member users, p_plan meal_plans, p_date date, p_meal_type text)
returns nutrient_amount[] language plpgsql stable as $$
declare
  v_tracking tracking;
  v_later numeric;
begin
  if not has_limits(p_member) then
    return null;
  end if;
  v_tracking := tracking_of(p_member);
  v_later := (select coalesce(sum(share_of_day(type)), 0) from unnest(text_list(p_plan.request -> 'meal_types')) type
              where usual_time(type) > usual_time(p_meal_type));
  return (
    select array_agg(row(nutrient, null, room, false)::nutrient_amount order by nutrient)
    from (select nutrient, greatest(min(least(
                   most - used_of_limit(p_member, v_tracking, standing, p_plan.id, p_date, p_meal_type)
                     - coalesce(tolerance('plan_limit_reserve') * v_later * daily, 0),
                   tolerance('plan_limit_leeway') * share_of_day(p_meal_type) * daily)), 0) as room
          from limits_on(p_member.id, p_date) standing, lateral (select most_amount * unit_size as most) whole,
            lateral (select case period when 'day' then most when 'week' then most / 7 end as daily) a_day
          where most_amount is not null group by nutrient) rooms);
end $$;

-- The share of the tightest limit that one serving takes. Null with no limits.
create function share_of_room(p_serving nutrients, p_room nutrient_amount[]) returns float8
language plpgsql immutable strict as $$
begin
  return (select max(held.amount / greatest(room.amount, 1e-3))
          from unnest(p_room) room, amount_in(p_serving, room.label) held);
end $$;

create function lacks_limited(p_serving nutrients, p_room nutrient_amount[]) returns boolean
language plpgsql immutable strict as $$
begin
  return exists (select from unnest(p_room) room, amount_in(p_serving, room.label) held where held.is_partial);
end $$;

-- p_total is tracked. A meal that may be past a limit is not verified either.
create function limit_misses(p_member users, p_tracking tracking, p_total nutrients, p_plan_id bigint, p_date date,
                             p_meal_type text) returns setof text language plpgsql stable as $$
begin
  if p_total.kcal is null then
    return;
  end if;
  return query
  select distinct case
    when excess > 0 then format('%s %s over the limit on %s for the %s', greatest(spoken_figure(excess), 0.01),
                                standing.unit, nutrient_title(standing.label), period)
    when held.is_partial then format('the %s is not known in full', nutrient_title(standing.label))
    else format('%s %s short of the minimum of %s for the meal', spoken_figure(least_amount - own), standing.unit,
                nutrient_title(standing.label)) end
  from limits_on(p_member.id, p_date) standing, amount_in(p_total, nutrient) held,
    lateral (select round(ratio(held.amount, unit_size), 9) as own) its,
    lateral (select own - most_amount + ratio(
      used_of_limit(p_member, p_tracking, standing, p_plan_id, p_date, p_meal_type), unit_size) as excess) passed
  where excess > 0 and own > 0 or held.is_partial and most_amount is not null or period = 'meal' and own < least_amount;
end $$;
