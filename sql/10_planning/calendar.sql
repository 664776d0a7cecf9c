-- Keeping, dropping and swapping planned meals.

create function own_planned_meal(p_member users, p_id text, p_field text) returns planned_meals language plpgsql as $$
declare
  v_id bigint := id_number(p_id, 'planned', p_field);
  v_meal planned_meals := (select meal from planned_meals meal
                           where id = v_id and is_party_to(p_member, plan_id));
begin
  if v_meal.id is null then
    perform fail_not_found(p_field);
  end if;
  return v_meal;
end $$;

-- By its own id, or its plan's if that has one meal, or one today that is still to eat. Null if the plan has none.
create function meal_named(p_member users, p_id text, p_field text) returns planned_meals language plpgsql as $$
declare
  v_plan_id bigint;
  v_meals planned_meals[];
begin
  if starts_with(p_id, 'planned_') then
    return own_planned_meal(p_member, p_id, p_field);
  end if;
  v_plan_id := (own_plan(p_member, p_id, p_field)).id;
  v_meals := array(select meals_of_plan(v_plan_id));
  if cardinality(v_meals) > 1 then
    v_meals := array(select meal from unnest(v_meals) meal
                     where meal_date = today_of(p_member) and not exists (
                       select from planned_portions
                       where planned_meal_id = meal.id and user_id = p_member.id and log_id is not null));
    if cardinality(v_meals) <> 1 then
      perform fail('invalid_argument', '%s: that plan has several meals. | Send the id of one: %s.', p_field,
                   (select string_agg(format('planned_%s (%s)', id, slot_text(meal_date, meal_type)), ', ')
                    from meals_of_plan(v_plan_id)));
    end if;
  end if;
  return v_meals[1];
end $$;

-- Its first leftover is then cooked in its place.
create function drop_meal(p_meal planned_meals) returns void language plpgsql as $$
declare
  v_heir bigint := (select id from meals_of_plan(p_meal.plan_id) where leftover_of = p_meal.id limit 1);
begin
  update planned_meals set leftover_of = nullif(v_heir, id)
  where plan_id = p_meal.plan_id and leftover_of = p_meal.id and cooked_as is null;
  update planned_meals set is_dropped = true where id = p_meal.id;
  perform round_pot(coalesce(v_heir, p_meal.leftover_of));
end $$;

-- Returns what it took the place of.
create function keep_plan(p_member users, p_plan meal_plans) returns text language plpgsql as $$
declare
  v_outdone planned_meals[] := array(
    select old from planned_meals old
    where id = any (meals_outdone(p_member, p_plan.request)) and plan_id <> p_plan.id
      and (meal_date, meal_type) in (select meal_date, meal_type from meals_of_plan(p_plan.id)) order by id desc);
begin
  if not exists (select from meals_of_plan(p_plan.id) where meal_date >= today_of(p_member)) then
    perform fail('conflict', 'keep: that plan has no meal still to come. Plan again.');
  end if;
  perform drop_meal(old) from unnest(v_outdone) old;
  -- The time at which the household's lock was held, so that plans kept at once have an order.
  update planned_meals set kept_at = (select clock_timestamp()) where plan_id = p_plan.id and kept_at is null;
  return 'It takes the place of ' || (select spoken_few(array_agg(dish ->> 'name'), 4) from unnest(v_outdone)) || '.';
end $$;

create function dish_of_meal(p_meal planned_meals) returns dish language plpgsql stable as $$
declare
  v_dish dish := jsonb_populate_record(null::dish, p_meal.dish - 'uses' - 'pinches');
begin
  v_dish.serving := dish_nutrients(v_dish.items, 1, null);
  return v_dish;
end $$;

-- Where only the guests change, the dish stays if it suits them. A batch may not stretch to them, so is chosen afresh.
create function swap_meal(p_member users, p_meal planned_meals, p_args jsonb, p_proposed dish[]) returns void
language plpgsql as $$
declare
  v_plan meal_plans := (select plan from meal_plans plan where id = p_meal.plan_id);
  v_guests jsonb := guests_after_swap(p_member, p_meal, p_args);
  v_diners diner[] := diners_of(
    p_member, array(select user_id from planned_portions where planned_meal_id = p_meal.id), v_guests);
  v_own bigint[] := array(select id from meals_of_plan(v_plan.id));
  v_dishes dish[];
  v_pick pick;
begin
  if p_meal.is_dropped or p_meal.meal_date < today_of(p_member)
     or exists (select from planned_portions where planned_meal_id = p_meal.id and log_id is not null) then
    perform fail('conflict', 'swap: that meal is eaten, dropped or past. | Send one that is still to come.');
  end if;
  perform drop_meal(p_meal);
  -- Bounds are those of whoever planned it.
  if v_plan.request -> 'member' <> to_jsonb(p_member.id) then
    v_plan.request := v_plan.request - 'bounds';
  end if;
  v_plan.request := v_plan.request || jsonb_strip_nulls(jsonb_build_object('bounds', given_bounds(p_args)));
  if p_proposed <> '{}' then
    v_dishes := with_needs(p_member, v_diners, p_proposed);
  elsif p_args ? 'guests' and p_meal.dish ->> 'origin' <> 'batch' then
    v_dishes := (select array_agg(same) from unnest(with_needs(p_member, v_diners, array[dish_of_meal(p_meal)])) same
                 where unfit is null);
  end if;
  v_dishes := coalesce(v_dishes, array(
    select offered
    from unnest(with_needs(p_member, v_diners, known_dishes(p_member, v_diners, array[p_meal.meal_type], v_own, false)))
      offered
    where origin = 'batch' and p_args ? 'guests' or key not in (
      select dish_key from planned_meals
      where plan_id = v_plan.id and (meal_date, meal_type) = (p_meal.meal_date, p_meal.meal_type))));
  v_pick := picked_dish(p_member, v_plan, v_diners, v_dishes, (stock_after_plan(p_member, v_plan)).lots,
                        p_meal.meal_date, p_meal.meal_type, allowance_for(v_plan, v_dishes, cardinality(v_diners), 1));
  if v_pick.servings is null then
    perform fail('conflict', 'swap: there is nothing else for that meal%s. | Propose another in dishes.',
                 coalesce(' (' || (select min(unfit) from unnest(v_dishes) where origin = 'proposed') || ')', ''));
  end if;
  v_pick.dish.guests := v_guests;
  perform store_pick(p_member, v_plan.id, v_pick, p_meal.meal_date, p_meal.meal_type, p_meal.kept_at);
end $$;

create function known_dishes(p_member users, p_diners diner[], p_meal_types text[], p_released bigint[],
                             p_from_stock boolean)
returns dish[] language plpgsql stable as $$
begin
  return array(select household_dishes(p_member, p_released))
    -- What one member usually eats is for nobody else to see.
    || array(select usual_dishes(p_member, p_meal_types) where cardinality(p_diners) = 1)
    || array(select built_in_dishes(p_member, p_meal_types || case
               when p_meal_types && '{pre_workout,post_workout}' then '{snack}'::text[] end
               || case when 'lunch' = any (p_meal_types) then '{dinner}'::text[] end, p_from_stock));
end $$;

-- A plan comes off the calendar; one of its meals is dropped.
create function remove_planned(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_id text := p_args ->> 'id';
  v_restore boolean := p_args @> '{"restore": true}';
  v_meal planned_meals := case when starts_with(v_id, 'planned_') then own_planned_meal(p_member, v_id, 'id') end;
  v_plan meal_plans := case when v_meal.id is null then own_plan(p_member, v_id, 'id') end;
  v_preview jsonb := removal_preview(p_member, p_args,
                                     format('Drop %s?', coalesce(quoted(v_meal.dish ->> 'name'), 'this plan')));
begin
  if v_preview is not null then
    return v_preview;
  elsif v_meal.id is null and v_restore then
    perform keep_plan(p_member, v_plan);
  elsif v_meal.id is null then
    update planned_meals set kept_at = null where plan_id = v_plan.id;
  elsif v_restore then
    update planned_meals set is_dropped = false where id = v_meal.id;
  else
    perform drop_meal(v_meal);
  end if;
  return removal_status(p_args);
end $$;

-- save_recipe's arguments for a planned dish: as much as it was written for, or for a batch as much as the plan cooks.
create function recipe_of_plan(p_member users, p_id text, p_is_batch boolean) returns jsonb language plpgsql as $$
declare
  v_meal planned_meals := meal_named(p_member, p_id, 'plan_id');
  -- A solved plate is in its plan's items too, so it outlasts its meal.
  v_dish jsonb := coalesce(v_meal.dish, to_jsonb(dish_of_items('plate', plan_portions(p_member, p_id, 'plan_id'))));
  v_makes numeric := coalesce(
    case when p_is_batch then (select sum(servings + spare_servings) from pot_of(v_meal)) end,
    (v_dish -> 'makes')::numeric);
begin
  if v_dish ->> 'origin' = 'batch' or v_dish ->> 'origin' = 'recipe' and not p_is_batch then
    perform fail('conflict', 'plan_id: that is %s already.', v_dish ->> 'food_id');
  elsif v_dish ->> 'food_id' is not null then
    return jsonb_build_object('food_id', v_dish -> 'food_id', 'servings', v_makes,
                              'scale', ratio(v_makes, (v_dish -> 'makes')::numeric));
  end if;
  return jsonb_strip_nulls(jsonb_build_object(
    'servings', v_makes, 'method', v_dish -> 'method', 'ingredients', (
      select jsonb_agg(jsonb_build_object(
        'food', name, 'food_id', food_id, 'amount', trim_scale(round(amount, 4)), 'unit', unit,
        'grams_per_unit', case when grams_in(unit) is null then trim_scale(round(ratio(grams, amount), 4)) end,
        'nutrition', (select jsonb_object_agg(key, round(value::numeric * 100 * bases / grams, 4))
                      from jsonb_each(figures) where key ~ '^kcal$|_g$' and grams > 0)))
      from jsonb_to_recordset(parts_times(v_dish -> 'parts', v_makes))
        as (name text, food_id text, amount numeric, unit text, grams numeric, bases numeric, figures jsonb))));
end $$;

-- A housemate for whom no fraction is given had the portion that was planned for them.
create function with_planned_shares(p_member users, p_meal_id bigint, p_sharers jsonb) returns jsonb
language sql stable as $$
  select jsonb_object_agg(key, jsonb_strip_nulls(jsonb_build_object(
           'fraction', round(100 * theirs.servings) || '/' || round(100 * own_servings(p_member, meal)))) || value)
  from jsonb_each(p_sharers) left join planned_meals meal on meal.id = p_meal_id
    left join planned_portions theirs on planned_meal_id = p_meal_id and user_id = key::bigint and theirs.servings > 0
$$;
