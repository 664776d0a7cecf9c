-- A kept meal holds its stock until it is cooked, dropped or past.

create function has_plans(p_member users) returns boolean language plpgsql stable as $$
begin
  return exists (select from meal_plans where household_id = p_member.household_id);
end $$;

create function reserving_meals(p_member users) returns setof planned_meals language sql stable as $$
  select * from planned_meals
  where household_id = p_member.household_id and kept_at is not null and not is_dropped
    and meal_date >= today_of(p_member) and cooked_as is null
$$;

create function uses_of(p_meal planned_meals, p_list text default 'uses') returns setof stock_use
language sql stable as $$
  select food, grams * (p_meal.servings + p_meal.spare_servings)
  from jsonb_populate_recordset(null::stock_use, nullif(p_meal.dish -> p_list, 'null'))
$$;

-- A meal with its leftovers, or with the meal that it is left over from.
create function pot_of(p_meal planned_meals) returns setof planned_meals language sql stable as $$
  select * from planned_meals
  where plan_id = p_meal.plan_id and coalesce(leftover_of, id) = coalesce(p_meal.leftover_of, p_meal.id)
    and (not is_dropped or id = p_meal.id)
$$;

create function is_from_dish(p_part item_ingredients, p_dish jsonb) returns boolean language sql stable as $$
  select exists (select from jsonb_array_elements(p_dish -> 'items') item
                 where item ->> 'name' in (p_part.name, p_part.matched) or item ->> 'food_id' = p_part.food_id)
$$;

-- A built-in dish has a name only while it is on the household's calendar.
create function planned_built_in(p_member users, p_name_key text) returns food language plpgsql stable as $$
begin
  return (select catalogue_food(p_member, food_id) from dishes
          where name_key = p_name_key and exists (
            select from planned_meals
            where household_id = p_member.household_id and dish_key = food_id and kept_at is not null
              and not is_dropped and meal_date >= today_of(p_member) - tolerance('plan_leftover_days')::integer));
end $$;

-- The planned meal that a log is: the one that it copied, or a recipe or batch that was kept for its day.
create function planned_meal_of(p_member users, p_log_id bigint) returns planned_meals language plpgsql stable as $$
declare
  v_log record;
begin
  select planned_meal_id, log_date, type into v_log from meal_logs log join meals meal on meal.id = log.meal_id
  where log.id = p_log_id;
  if v_log.planned_meal_id is not null then
    return (select meal from planned_meals meal where id = v_log.planned_meal_id);
  end if;
  return (select meal from planned_meals meal
          where household_id = p_member.household_id and meal_date = v_log.log_date and kept_at is not null
            and not is_dropped and (dish ->> 'origin' in ('recipe', 'built_in', 'batch') or cooked_as ~ '^batch_')
            and exists (select from planned_portions
                        where planned_meal_id = meal.id and user_id = p_member.id and log_id is null)
            and exists (select from unnest(ingredients_of(p_log_id)) part
                        where is_from_dish(part, dish) or part.food_id = cooked_as)
          order by meal_type <> v_log.type, id limit 1);
end $$;

-- Takes a share of a batch that no log holds. Returns how much of it there was.
create function take_from_batch(p_batch foods, p_share numeric, p_is_eaten boolean, p_planned_meal_id bigint)
returns numeric language plpgsql as $$
declare
  v_share numeric := round(least(p_share, share_left(p_batch)), 15);
begin
  update foods set eaten = eaten + v_share where id = p_batch.id;
  insert into batch_discards (household_id, food_id, share, is_eaten, planned_meal_id)
  values (p_batch.household_id, p_batch.id, v_share, p_is_eaten, p_planned_meal_id);
  return v_share;
end $$;

-- With a meal's first log from a batch, its guests have had their servings of that.
create function feed_guests(p_member users, p_meal planned_meals, p_log_id bigint) returns void language plpgsql as $$
declare
  v_servings numeric := p_meal.servings - (select sum(servings) from planned_portions
                                           where planned_meal_id = p_meal.id);
begin
  if v_servings > 0 and not exists (select from batch_discards
                                    where household_id = p_member.household_id and planned_meal_id = p_meal.id) then
    perform take_from_batch(pot, ratio(v_servings, coalesce((latest_version(pot.id)).servings,
                                                            (p_meal.dish -> 'makes')::numeric)), true, p_meal.id)
    from batch_shares(ingredients_of(p_log_id)) join foods pot on pot.id = batch_id limit 1;
  end if;
end $$;

-- The first log of a dish shows that it was cooked, so the whole pot's stock is drawn, and later logs draw none.
-- Returns the meal if its stock goes by the pot, with cooked_as set if that was drawn just now.
create function eat_planned(p_member users, p_log_id bigint) returns planned_meals language plpgsql as $$
declare
  v_meal planned_meals := planned_meal_of(p_member, p_log_id);
  v_cause text := 'planned_' || coalesce(v_meal.leftover_of, v_meal.id);
  v_log meal_logs;
  v_as_of timestamptz;
  v_is_pot boolean;
begin
  if v_meal.id is null then
    return null;
  end if;
  insert into planned_portions values (v_meal.id, p_member.household_id, p_member.id, 0, null, p_log_id)
  on conflict (planned_meal_id, user_id) do update set log_id = coalesce(planned_portions.log_id, p_log_id);
  perform feed_guests(p_member, v_meal, p_log_id);
  -- A housemate's offer of this meal would now be a second helping.
  update drafts set is_dropped = true
  where user_id = p_member.id and offer is not null and entry -> 'planned_meal_id' = to_jsonb(v_meal.id)
    and committed_log(p_member, staging_id) is null;
  -- One person's plate is drawn as it was logged, with whatever they left out.
  v_is_pot := v_meal.dish ->> 'origin' not in ('plate', 'usual')
    or v_meal.servings > (select max(servings) from planned_portions where planned_meal_id = v_meal.id);
  if v_meal.cooked_as is not null then
    v_meal.cooked_as := null;
    return case when v_is_pot then v_meal end;
  end if;
  update planned_meals set cooked_as = v_cause where id in (select id from pot_of(v_meal));
  v_log := own_log(p_member, p_log_id, 'log_id');
  v_as_of := first_drawn_at(v_cause, null);
  perform draw_food(p_member, food_key, grams, null, v_log.eaten_at, v_as_of, v_cause)
  from (select (food).food_key, sum(grams) as grams
        from pot_of(v_meal) meal, unnest('{uses,pinches}'::text[]) list, uses_of(meal, list) group by 1) used
  where v_is_pot and v_log.from_pantry;
  v_meal.cooked_as := v_cause;
  return case when v_is_pot then v_meal end;
end $$;

-- With the last log of a pot, its stock comes back.
create function uneat_planned(p_member users, p_log_id bigint) returns void language plpgsql as $$
declare
  v_meal planned_meals;
begin
  update planned_portions set log_id = null where log_id = p_log_id returning planned_meal_id into v_meal.id;
  if found and not exists (select from planned_portions where planned_meal_id = v_meal.id and log_id is not null) then
    with undone as (delete from batch_discards
                    where household_id = p_member.household_id and planned_meal_id = v_meal.id returning food_id, share)
    update foods set eaten = eaten - share from undone where id = food_id;
  end if;
  select * into v_meal from planned_meals where id = v_meal.id and starts_with(cooked_as, 'planned_');
  if found and not exists (select from pot_of(v_meal) meal join planned_portions on planned_meal_id = meal.id
                           where log_id is not null) then
    perform give_back(p_member, v_meal.cooked_as);
    update planned_meals set cooked_as = null where plan_id = v_meal.plan_id and cooked_as = v_meal.cooked_as;
  end if;
end $$;

-- A batch has drawn what the next kept meal of its recipe was holding.
create function cooked_as_batch(p_member users, p_dish_key text, p_batch_id bigint) returns void language sql as $$
  update planned_meals set cooked_as = 'batch_' || p_batch_id
  where id in (select id from pot_of((select meal from reserving_meals(p_member) meal
                                      where dish_key = p_dish_key and meal_date <= today_of(p_member) + 3
                                      order by meal_date limit 1)))
$$;
