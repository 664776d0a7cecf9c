-- A plan as it is shown, kept and logged.

create function portions_json(p_member users, p_tracking tracking, p_portions portion[]) returns jsonb
language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'food_id', pantry_food_id(p_member, (p.candidate).food), 'name', (p.candidate).food.name, 'grams', p.grams,
      'about', counted_as(p_member, (p.candidate).food, p.grams),
      'weighed', coalesce(r.state, (p.candidate).source_row.state, 'as stocked'),
      'cooked_g', (select case when abs(y.factor - 1) > 0.12 then round(p.grams * y.factor) end
                   from yields y join readings c on c.concept = r.concept and c.stock_key = y.cooked_key
                   where y.raw_key = r.stock_key and (p.candidate).role in ('protein', 'starch')
                   order by c.position limit 1),
      'from_raw_g', case when (p.candidate).source.food_key <> (p.candidate).food.food_key
                         then round(ratio(p.grams, (p.candidate).yield)) end,
      'totals', totals_json(plate_total(array[p], p_tracking)))
      order by array_position('{protein,starch,vegetable,extra,fat}', (p.candidate).role), p.grams desc), '[]')
    from unnest(p_portions) p
      left join lateral (select * from readings where stock_key = (p.candidate).food.food_key
                         order by id is not distinct from (p.candidate).food.reading_id desc, position
                         limit 1) r on true);
end $$;

-- As a log's ingredients, for same_as.
create function frozen_portions(p_portions portion[]) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(
      jsonb_strip_nulls(to_jsonb((candidate).figures)) - '{portions,shares}'::text[] || jsonb_build_object(
      'matched', case when (candidate).food.food_id is not null then (candidate).figures.name end,
      'name', left((candidate).food.name, 200), 'amount', grams, 'unit', 'g', 'unit_key', 'g', 'unit_grams', 1,
      'unit_share', ratio(1, (candidate).food.basis_g),
      'unit_ml', case when (candidate).figures.per = '100ml' then ratio(100, (candidate).food.basis_g) end,
      'sized_by_caller', false, 'estimated', false)), '[]')
    from unnest(p_portions));
end $$;

-- A plan is its owners' and theirs whom it is for.
create function is_party_to(p_member users, p_plan_id bigint) returns boolean language sql stable as $$
  select exists (
    select from meal_plans plan
    where id = p_plan_id and household_id = p_member.household_id
      and (p_member.id = any (owners) or exists (
        select from planned_meals meal join planned_portions portion on planned_meal_id = meal.id
        where plan_id = plan.id and user_id = p_member.id and portion.servings > 0)))
$$;

create function own_plan(p_member users, p_plan_id text, p_field text) returns meal_plans language plpgsql as $$
declare
  v_id bigint := id_number(p_plan_id, 'plan', p_field);
  v_plan meal_plans := (select p from meal_plans p where id = v_id and is_party_to(p_member, id));
begin
  if v_plan.id is null then
    perform fail_not_found(p_field);
  end if;
  return v_plan;
end $$;

-- What same_as logs of a plan or one of its meals: the member's own portion.
create function plan_portions(p_member users, p_plan_id text, p_field text) returns jsonb language plpgsql as $$
declare
  v_meal planned_meals := meal_named(p_member, p_plan_id, p_field);
  v_plan meal_plans := own_plan(p_member, coalesce('plan_' || v_meal.plan_id, p_plan_id), p_field);
  v_items jsonb := v_plan.items;
  v_pot foods := household_row(p_member, v_meal.cooked_as);
begin
  -- Once it is cooked as a batch, it is eaten from that.
  if v_pot.kind = 'batch' and not v_pot.removed then
    v_meal.dish := to_jsonb(dish_of_recipe(v_pot, latest_version(v_pot.id))) - 'shown';
  end if;
  if v_meal.id is not null and not v_meal.dish ? 'shown' then
    return (select jsonb_agg(item || jsonb_build_object(
              'amount', trim_scale(round((item -> 'amount')::numeric * own_servings(p_member, v_meal), 12))))
            from jsonb_array_elements(v_meal.dish -> 'items') item);
  end if;
  -- By now the user most likely means the better plate, and this one is not it.
  if exists (select from jsonb_array_elements(v_plan.shortfall) lacking
               join pantry_foods f
                 on f.food_key = lacking #>> '{food,food_key}' and f.household_id = p_member.household_id
               join pantry_lots l on l.pantry_food_id = f.id join pantry_ledger e on e.lot_id = l.id
             where e.grams > 0 and e.recorded_at > v_plan.created_at and e.cause !~ '^(log|batch|planned)_') then
    perform fail('conflict', '%s: that plan is the plate without its shortfall, which has been bought since. | '
                 'Call plan_meal again, and log the new plan.', p_field);
  elsif v_items = '[]' then
    perform fail('conflict', '%s: that plan has no food in stock to log. Plan again once its shortfall is bought.',
                 p_field);
  end if;
  return v_items;
end $$;
