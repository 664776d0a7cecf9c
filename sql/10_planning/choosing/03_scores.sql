-- What speaks for and against an option. data/tolerances.csv has each weight, with its reason.

-- How often the plan has the dish already, and the points for having it, its main food or its starch so near.
create function repeats_of(p_slot meal_slot, p_dish dish, p_is_cooked_afresh boolean)
returns table (repeats bigint, too_close numeric) language sql stable as $$
  select count(*) filter (where is_same_dish),
         coalesce(sum(case
           when is_same_dish and days_apart = 0 then tolerance('plan_same_day')
           when is_same_dish and days_apart = 1 and other.meal_type = p_slot.meal_type then tolerance('plan_next_day')
           when is_same_dish and days_apart <= tolerance('plan_again_days') and p_is_cooked_afresh
             then tolerance('plan_cooked_again')
           when not is_same_dish and days_apart <= 1 and other.main_food = p_dish.main_food
             then tolerance('plan_same_main_food')
           when not is_same_dish and days_apart <= 1 and other.starch = p_dish.starch
             then tolerance('plan_same_starch') end), 0)
  from unnest(p_slot.planned) other,
    lateral (select other.name = p_dish.name as is_same_dish,
                    abs(other.meal_date - p_slot.meal_date) as days_apart) compared
$$;

-- Food that is cooked comes before food to cook. A recipe has no points.
create function origin_points(p_slot meal_slot, p_origin text, p_repeats bigint) returns numeric
language sql immutable as $$
  select case
    when p_origin = 'leftover' then tolerance('plan_leftover')
    when p_origin = 'batch' then tolerance('plan_batch')
    when p_origin = 'proposed' and p_slot.is_single then tolerance('plan_proposed_single')
    when p_origin = 'proposed' and p_repeats = 0 then tolerance('plan_proposed')
    when p_origin = 'usual' and p_slot.is_main then tolerance('plan_usual_main')
    when p_origin = 'usual' then tolerance('plan_usual_small')
    else 0 end
$$;

-- For each time that the plan has the dish already. Leftovers are meant to come again.
create function repeat_points(p_slot meal_slot, p_origin text) returns numeric language sql immutable as $$
  select case when p_origin = 'leftover' then 0
              when p_slot.is_main then tolerance('plan_repeat_main') else tolerance('plan_repeat_small') end
         + case when p_origin = 'batch' then tolerance('plan_repeat_batch') else 0 end
$$;

-- A large miss goes on growing slowly, so that the nearest of several bad dishes still wins.
create function miss_points(p_miss numeric) returns numeric language sql immutable as $$
  select case when p_miss = 0 then 0 else tolerance('plan_miss') + tolerance('plan_miss_size')
    * least(p_miss, tolerance('plan_large_miss') + p_miss * tolerance('plan_large_miss_growth')) end
$$;

-- Of dishes over the allowance, the cheapest wins. A built-in dish does not get under a budget by having no price.
create function budget_points(p_allowance numeric, p_cost numeric, p_has_unpriced boolean, p_origin text)
returns numeric language sql immutable as $$
  select case
    when p_cost > p_allowance
      then tolerance('plan_over_budget') + p_cost / greatest(p_allowance, tolerance('plan_least_allowance'))
    when p_allowance is not null and p_has_unpriced
      then case p_origin when 'built_in' then tolerance('plan_unpriced_built_in') else tolerance('plan_unpriced') end
    else 0 end
$$;

-- Asking again gives something else, unless the caller proposes the dish.
create function offered_points(p_slot meal_slot, p_origin text, p_option dish_option) returns numeric
language sql immutable as $$
  select case
    when p_option.offered_age is null or p_origin = 'proposed' then 0
    when p_slot.is_single then tolerance('plan_offered_single') + tolerance('plan_offered_last') / p_option.offered_age
    when p_option.was_offered_here then tolerance('plan_offered_here')
    else tolerance('plan_offered_elsewhere') end
$$;

create function score_of_option(p_slot meal_slot, p_dish dish, p_option dish_option, p_size option_size,
                                p_stock option_stock)
returns setof option_score language sql stable as $$
  select *, misses_bounds + unchecked + over_budget + origin + batch_due + repeated + too_close + other_meal
            + open_batch + odd_helping + liked + in_stock + needs_shopping + expiring + offered_lately
  from (
    select miss_points(p_size.miss) as misses_bounds,
           case when not is_vouched_for(p_dish) and p_slot.is_single then tolerance('plan_unchecked_single')
                when not is_vouched_for(p_dish) then tolerance('plan_unchecked') else 0 end as unchecked,
           budget_points(p_slot.allowance, p_dish.cost * p_size.servings, p_dish.unpriced <> '{}', p_dish.origin)
             as over_budget,
           origin_points(p_slot, source, repeats)
             + case when p_dish.origin = 'built_in' then tolerance('plan_built_in') else 0 end as origin,
           -greatest(tolerance('plan_batch_due_days') - (p_dish.use_by - p_slot.meal_date), 0) as batch_due,
           p_slot.variety * repeats * repeat_points(p_slot, source) as repeated,
           case when p_slot.is_main then p_slot.variety * too_close else 0 end as too_close,
           case when p_option.is_for_other_meal then tolerance('plan_other_meal') else 0 end as other_meal,
           case when p_option.has_open_batch then tolerance('plan_open_batch') else 0 end as open_batch,
           p_size.oddness * tolerance('plan_odd_helping') as odd_helping,
           -p_dish.liking as liked,
           p_stock.stocked * case when p_slot.is_single then tolerance('plan_in_stock_single')
                                  else tolerance('plan_in_stock') end as in_stock,
           case when p_slot.needs_stock and not is_well_stocked(p_stock.stocked) then tolerance('plan_needs_shopping')
                else 0 end as needs_shopping,
           p_stock.expiring * tolerance('plan_expiring') as expiring,
           offered_points(p_slot, p_dish.origin, p_option) as offered_lately
    from repeats_of(p_slot, p_dish, p_option.leftover_of is null and p_dish.origin <> 'batch'),
      lateral (select case when p_option.leftover_of is null then p_dish.origin else 'leftover' end as source) named
  ) terms
$$;
