-- Stock as a plan sees it: in date on the day of cooking, and not held by another meal.

create function uses_times(p_uses stock_use[], p_times numeric) returns stock_use[] language sql stable as $$
  select array(select row(food, grams * p_times)::stock_use from unnest(p_uses))
$$;

-- Takes what goes off first.
create function without_uses(p_lots free_lot[], p_uses stock_use[], p_date date,
                             out lots free_lot[], out lacking stock_use[])
language plpgsql stable as $$
begin
  with needs as materialized (
    select (food).food_key, (array_agg(food))[1] as food, sum(grams) as grams from unnest(p_uses) group by 1),
  fresh as (
    select *, case when (expires < p_date) is not true then grams else 0 end as usable
    from unnest(p_lots) with ordinality),
  taken as materialized (
    select fresh.*, least(usable, greatest(0, coalesce(needs.grams, 0) + usable
             - sum(usable) over (partition by food_key order by use_by, ordinality))) as used
    from fresh left join needs using (food_key))
  select array(select row(food_key, grams - used, expires, use_by)::free_lot from taken where grams > used),
         array(select row(food, needs.grams - had)::stock_use
               from needs, lateral (select coalesce(sum(used), 0) as had, count(*) as lots from taken
                                    where taken.food_key = needs.food_key) stocked
               -- An ingredient with no weight is there if any of it is.
               where round(needs.grams - had, 3) > 0 or (needs.grams = 0 and stocked.lots = 0))
  into lots, lacking;
end $$;

create function stocked_lots(p_member users) returns free_lot[] language plpgsql stable as $$
begin
  return array(select row(food_key, lot.grams, expires, coalesce(expires, guessed_expiry))::free_lot
               from pantry_foods food join pantry_lots lot on lot.pantry_food_id = food.id
               where food.household_id = p_member.household_id and lot.grams > 0);
end $$;

-- Less what is held by meals that were kept before p_before, but for p_released. A meal holds only what will still
-- be in date when it is cooked.
create function free_lots(p_member users, p_released bigint[], p_before timestamptz default 'infinity')
returns free_lot[] language plpgsql stable as $$
declare
  v_lots free_lot[] := stocked_lots(p_member);
  v_day record;
begin
  for v_day in
    select coalesce(cook.meal_date, meal.meal_date) as cooked_on, array_agg(held) as uses
    from reserving_meals(p_member) meal left join planned_meals cook on cook.id = meal.leftover_of, uses_of(meal) held
    where meal.id <> all (p_released) and meal.kept_at < p_before group by 1 order by 1
  loop
    v_lots := (without_uses(v_lots, v_day.uses, v_day.cooked_on)).lots;
  end loop;
  return v_lots;
end $$;

-- Grams by food key.
create function reserved_stock(p_member users) returns jsonb language plpgsql stable as $$
begin
  if not exists (select from reserving_meals(p_member)) then
    return '{}'::jsonb;
  end if;
  return (select coalesce(jsonb_object_agg(food_key, grams), '{}')
          from (select food_key, round(sum(grams), 9) as grams
                from (select food_key, grams from unnest(stocked_lots(p_member))
                      union all select food_key, -grams from unnest(free_lots(p_member, '{}'))) both_ways
                group by 1) reserved
          where grams > 0);
end $$;

-- A plan for named days takes the place of what the member had kept for those meals.
create function meals_outdone(p_member users, p_request jsonb) returns bigint[] language plpgsql stable as $$
begin
  return array(
    select id from planned_meals meal
    where household_id = p_member.household_id and kept_at is not null and not is_dropped and p_request ? 'is_dated'
      and meal_date between (p_request ->> 'from')::date and (p_request ->> 'to')::date
      and p_request -> 'meal_types' ? meal_type
      and (select bool_or(user_id = p_member.id) and count(log_id) = 0 from planned_portions
           where planned_meal_id = meal.id));
end $$;

create function meals_of_plan(p_plan_id bigint) returns setof planned_meals language sql stable as $$
  select * from planned_meals where plan_id = p_plan_id and not is_dropped order by meal_date, usual_time(meal_type), id
$$;

-- The stock once a plan's meals that are still to cook have had theirs, and what they lack.
create function stock_after_plan(p_member users, p_plan meal_plans, out lots free_lot[], out lacking stock_use[])
language plpgsql stable as $$
declare
  v_meal record;
  v_step record;
begin
  select free_lots(p_member, coalesce(array_agg(id), '{}') || meals_outdone(p_member, p_plan.request),
                   coalesce(min(kept_at), 'infinity'))
  into lots from meals_of_plan(p_plan.id);
  lacking := '{}'::stock_use[];
  for v_meal in
    select array(select uses_of(meal)) as uses, coalesce(cook.meal_date, meal.meal_date) as cooked_on
    from meals_of_plan(p_plan.id) meal left join planned_meals cook on cook.id = meal.leftover_of
    where meal.cooked_as is null and meal.meal_date >= today_of(p_member) order by 2
  loop
    v_step := without_uses(lots, v_meal.uses, v_meal.cooked_on);
    lots := v_step.lots;
    lacking := lacking || v_step.lacking;
  end loop;
  lacking := array(select row((array_agg(food))[1], sum(grams))::stock_use from unnest(lacking)
                   group by (food).food_key);
end $$;

-- As a cart's items. A solved plate that fell short has stored what would mend it.
create function plan_shortfall(p_member users, p_plan meal_plans) returns jsonb language plpgsql stable as $$
begin
  if p_plan.shortfall <> '[]' and not exists (select from planned_meals where plan_id = p_plan.id and is_dropped) then
    return p_plan.shortfall;
  end if;
  return lines_json((stock_after_plan(p_member, p_plan)).lacking);
end $$;

create function recipe_shortfall(p_member users, p_args jsonb, out items jsonb, out at_hand text[])
language plpgsql stable as $$
declare
  v_row foods := own_food(p_member, p_args ->> 'food_id', 'food_id');
  v_dish dish;
begin
  if v_row.kind = 'food' then
    perform fail('invalid_argument', 'food_id: this is a saved label, not a recipe. | Send it in items.');
  end if;
  v_dish := dish_of_recipe(v_row, scaled_recipe(recipe_for(p_member, v_row), p_args));
  v_dish.origin := 'recipe';
  v_dish := (with_needs(p_member, '{}', array[v_dish]))[1];
  at_hand := v_dish.at_hand;
  items := lines_json((without_uses(free_lots(p_member, '{}'), uses_times(v_dish.uses, v_dish.makes),
                                    today_of(p_member))).lacking);
end $$;
