-- Storing a plan, and filling its meals in date order.

create function store_pick(p_member users, p_plan_id bigint, p_pick pick, p_date date, p_meal_type text,
                           p_kept_at timestamptz default null)
returns void language plpgsql as $$
declare
  v_id bigint;
begin
  insert into planned_meals (household_id, plan_id, meal_date, meal_type, dish_key, main_food, dish, servings,
                             leftover_of, kept_at)
  values (p_member.household_id, p_plan_id, p_date, p_meal_type, (p_pick.dish).key, (p_pick.dish).main_food,
          jsonb_strip_nulls(to_jsonb(p_pick.dish) - '{serving,limited,dislike}'::text[]), p_pick.servings,
          p_pick.leftover_of, p_kept_at)
  returning id into v_id;
  insert into planned_portions (planned_meal_id, household_id, user_id, servings, targets)
  select v_id, p_member.household_id, user_id, servings, targets from unnest(p_pick.helpings)
  where user_id is not null;
  perform round_pot(coalesce(p_pick.leftover_of, v_id));
end $$;

-- Half an onion keeps, and half a tin or an egg does not.
create function is_cut_to_size(p_reading_id text) returns boolean language plpgsql stable as $$
begin
  return exists (select from readings join concepts on concepts.id = concept
                 where readings.id = p_reading_id and kind = 'grown' and 'canned' <> all (facets));
end $$;

-- A main meal that counts eggs, fillets or tins is cooked for a whole number of servings.
create function round_pot(p_cook_id bigint) returns void language sql as $$
  update planned_meals cook
  set spare_servings = (select ceil(sum(servings)) - sum(servings) from pot_of(cook))
  where id = p_cook_id and cooked_as is null and dish ->> 'origin' in ('recipe', 'built_in', 'proposed')
    and meal_type in ('lunch', 'dinner')
    and exists (select from jsonb_to_recordset(dish -> 'parts') as part (unit text, amount numeric, grams numeric,
                                                                          reading_id text)
                where grams >= tolerance('plan_whole_piece_g') * amount
                  and is_counted(unit_key(unit, null, 'unit')) and not is_cut_to_size(reading_id))
$$;

create function store_plan(p_member users, p_request jsonb, p_items jsonb default '[]', p_shortfall jsonb default '[]')
returns meal_plans language sql as $$
  insert into meal_plans (household_id, owners, items, shortfall, request)
  values (p_member.household_id, array[p_member.id], p_items, p_shortfall, p_request) returning *
$$;

create function slots_of(p_request jsonb) returns table (meal_date date, meal_type text) language sql stable as $$
  select first_day + ahead, type
  from (select (p_request ->> 'from')::date as first_day, (p_request ->> 'to')::date as last_day) days,
    generate_series(0, last_day - first_day) ahead, unnest(text_list(p_request -> 'meal_types')) type
  order by ahead, usual_time(type)
$$;

-- What the next of so many meals may cost: what is left of the budget, less a cheap meal for each of the others.
create function allowance_for(p_plan meal_plans, p_dishes dish[], p_diners integer, p_meals_left bigint)
returns numeric language plpgsql stable as $$
declare
  v_left numeric;
begin
  if not p_plan.request ? 'budget' then
    return null;
  end if;
  select (p_plan.request -> 'budget')::numeric
    - coalesce(sum((dish -> 'cost')::numeric * (servings + spare_servings)), 0)
  into v_left from meals_of_plan(p_plan.id);
  return greatest(v_left / p_meals_left, v_left - (p_meals_left - 1) * tolerance('plan_cheap_servings') * p_diners * (
    select percentile_disc(tolerance('plan_cheap_share')) within group (order by cost)
    from (select cost, rank() over (order by unpriced is null desc) as place from unnest(p_dishes)
          where unfit is null and origin <> 'batch') priced_first
    where place = 1));
end $$;

create function fill_plan(p_member users, p_plan meal_plans, p_diners diner[], p_dishes dish[]) returns void
language plpgsql as $$
declare
  v_lots free_lot[] := free_lots(p_member, meals_outdone(p_member, p_plan.request));
  v_slot record;
  v_pick pick;
begin
  for v_slot in select *, count(*) over () + 1 - ordinality as meals_left
                from slots_of(p_plan.request) with ordinality loop
    v_pick := picked_dish(p_member, p_plan, p_diners, p_dishes, v_lots, v_slot.meal_date, v_slot.meal_type,
                          allowance_for(p_plan, p_dishes, cardinality(p_diners), v_slot.meals_left));
    continue when v_pick.servings is null;
    perform store_pick(p_member, p_plan.id, v_pick, v_slot.meal_date, v_slot.meal_type);
    v_lots := (without_uses(v_lots, uses_times((v_pick.dish).uses, v_pick.servings), v_slot.meal_date)).lots;
  end loop;
end $$;
