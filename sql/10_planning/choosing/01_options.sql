-- What a meal could be.

-- Plans made since then count as just offered.
create function offered_since() returns timestamptz language sql stable as $$
  select now() - tolerance('plan_lately_hours') * interval '1 hour'
$$;

-- The dishes that some seven days around this one already have p_most times, or that would be on three nights running.
-- Someone who asks for more than four a week can only mean that.
create function worn_out(p_planned planned_dish[], p_date date, p_meal_type text, p_most numeric) returns text[]
language plpgsql stable as $$
begin
  return array(
    select name from generate_series(0, 6) back, unnest(p_planned)
    where meal_date between p_date - back and p_date - back + 6 group by back, name having count(*) >= p_most
    union
    select name from generate_series(0, 2) back, unnest(p_planned)
    where meal_date between p_date - back and p_date - back + 2 and meal_type = 'dinner' and p_meal_type = 'dinner'
      and p_most <= 4
    group by back, name having count(*) >= 2);
end $$;

create function slot_of(p_member users, p_plan meal_plans, p_diners diner[], p_lots free_lot[], p_date date,
                        p_meal_type text, p_allowance numeric)
returns meal_slot language plpgsql stable as $$
declare
  v_slot meal_slot;
begin
  v_slot.meal_date := p_date;
  v_slot.meal_type := p_meal_type;
  v_slot.is_main := p_meal_type in ('lunch', 'dinner');
  v_slot.is_single := p_plan.request ? 'is_single';
  v_slot.needs_stock := p_plan.request ? 'needs_stock';
  v_slot.allowance := p_allowance;
  v_slot.appetites := array(
    select row(user_id, diner_bounds(p_member, person, p_plan.request, p_date, p_meal_type), is_without_fiber,
               case when user_id = p_member.id then room_for_meal(p_member, p_plan, p_date, p_meal_type) end,
               servings)::appetite
    from unnest(p_diners) person);
  v_slot.stock := (
    select jsonb_object_agg(food_key, jsonb_build_object('grams', grams, 'days', days))
    from (select food_key, sum(grams) as grams, min(use_by - p_date) as days from unnest(p_lots)
          where (expires < p_date) is not true group by food_key) fresh);
  v_slot.planned := array(
    select row(id, meal_date, meal_type, dish_key, dish ->> 'name', main_food, dish ->> 'starch', servings, leftover_of,
               cooked_as is not null)::planned_dish
    from meals_of_plan(p_plan.id));
  v_slot.worn_out := worn_out(v_slot.planned, p_date, p_meal_type,
                              coalesce((p_plan.request -> 'repeats')::numeric, tolerance('plan_most_repeats')));
  v_slot.variety := case when (p_plan.request -> 'repeats')::numeric > tolerance('plan_most_repeats')
    then tolerance('plan_repeats_asked') else 1 end;
  v_slot.offered := array(
    select row(dish ->> 'name', min(age), bool_or(dish ->> 'origin' = 'batch'),
               bool_or(meal_date = p_date and meal_type = p_meal_type))::offered_dish
    from (select id, row_number() over (order by id desc) as age from meal_plans
          where household_id = p_member.household_id and created_at > offered_since() and id is distinct from p_plan.id
          order by id desc limit tolerance('plan_lately_plans')) recent
      join planned_meals on plan_id = recent.id
    where kept_at is null group by dish ->> 'name');
  return v_slot;
end $$;

-- Why a dish is no option, or null. Lunch and dinner can stand in for each other, and a snack for any small meal.
create function why_ruled_out(p_slot meal_slot, p_dish dish) returns text language sql immutable as $$
  select case
    when p_dish.unfit is not null then p_dish.unfit
    when p_dish.use_by < p_slot.meal_date then 'it is past its date by then'
    when (p_dish.meal_types && case when p_slot.is_main then '{lunch,dinner}'
                                    when p_slot.meal_type = 'breakfast' then '{breakfast}'
                                    else array[p_slot.meal_type, 'snack'] end) is not true
      then 'it is for another meal'
    when p_dish.name = any (p_slot.worn_out) then 'the week has it often enough' end
$$;

-- The planned meals whose pot of this dish makes enough to come back at this meal.
create function pots_to_finish(p_slot meal_slot, p_dish dish) returns table (cook_id bigint) language sql stable as $$
  select cook.id
  from unnest(p_slot.planned) cook
  where p_slot.is_main and p_dish.origin in ('recipe', 'built_in', 'proposed')
    and cook.dish_key = p_dish.key and cook.leftover_of is null and not cook.is_cooked
    and p_slot.meal_date - cook.meal_date between 1 and tolerance('plan_leftover_days')
    -- The pot has to feed its own meal, the leftovers so far and this one.
    and (select count(*) < tolerance('plan_leftover_meals')
                and p_dish.makes >= tolerance('plan_leftover_pot_share') * (count(*) + 2) * cook.servings
         from unnest(p_slot.planned) later where later.leftover_of = cook.id)
$$;

create function dish_options(p_slot meal_slot, p_dishes dish[]) returns setof dish_option language sql stable as $$
  select place, pot.cook_id,
         case when (dish).origin = 'batch' then (dish).makes - (
           select coalesce(sum(servings), 0) from unnest(p_slot.planned) where dish_key = (dish).key) end,
         pot.cook_id is null and p_slot.meal_type <> all ((dish).meal_types),
         pot.cook_id is null and (dish).origin = 'recipe'
           and (dish).name in (select name from unnest(p_dishes) where use_by >= p_slot.meal_date),
         offered.age, offered.was_for_this_meal
  from (select place, p_dishes[place] as dish from generate_subscripts(p_dishes, 1) place) listed
    left join unnest(p_slot.offered) offered
      on offered.name = (dish).name and (offered.was_batch or (dish).origin <> 'batch'),
    lateral (select null::bigint as cook_id union all select cook_id from pots_to_finish(p_slot, dish)) pot
  where why_ruled_out(p_slot, dish) is null
  -- Keeps these subqueries out of the later steps' arguments, where they would stop Postgres inlining them.
  offset 0
$$;
