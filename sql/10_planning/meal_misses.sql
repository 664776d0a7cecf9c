-- What speaks against a planned meal, worked out afresh each time that it is shown.

-- As dish_ingredient, without its stock or its role, which take far longer to work out.
create function ingredient_objections(p_member users, p_diners diner[], p_part recipe_part) returns objections
language plpgsql stable as $$
declare
  c plan_food;
begin
  c.food := pantry_food_of(p_member, p_part);
  c.figures := figures_of(p_member, c.food);
  c.source_row := (select source from source_foods source where food_id = (c.figures).food_id);
  c := with_housemates_objections(p_member, p_diners, with_suitability(p_member, p_diners[1].tastes, c));
  if coalesce(c.unfit, doubt_about(c)) is null or is_plain_water(p_part.name, p_part.food_id) then
    return null;
  end if;
  return row(p_part.name || ': ' || c.unfit, p_part.name || ': ' || c.doubt,
             case when c.needs_label then array[short_name(p_part.name)] end)::objections;
end $$;

create function diners_at(p_member users, p_meal planned_meals) returns diner[] language plpgsql stable as $$
begin
  return diners_of(p_member, array(select user_id from planned_portions
                                   where planned_meal_id = p_meal.id and servings > 0), guests_of_meal(p_meal));
end $$;

-- Why the meal does not suit, or may not, those whom it is for. Allergies and labels change after a plan is made.
create function meal_objections(p_member users, p_meal planned_meals) returns objections language plpgsql stable as $$
declare
  v_plan meal_plans := (select plan from meal_plans plan where id = p_meal.plan_id);
  v_diners diner[];
  v_dish dish;
begin
  -- A plan that this call made has just been checked.
  if v_plan.created_at = now() then
    return row(null, p_meal.dish ->> 'doubt', nullif(text_list(p_meal.dish -> 'labels'), '{}'))::objections;
  end if;
  -- Tastes take time to read, and are no objection.
  p_member.likes := null;
  p_member.dislikes := null;
  v_diners := diners_at(p_member, p_meal);
  if exists (select from unnest(v_diners) where rules_out_food(tastes)) then
    v_dish := jsonb_populate_record(null::dish, p_meal.dish - 'uses' - 'pinches');
    select min(checked.unfit), min(checked.doubt),
           array_agg(distinct checked.labels[1]) filter (where checked.labels is not null)
    into v_dish.unfit, v_dish.doubt, v_dish.labels
    from leaves_of(p_member, v_dish.parts) leaf, ingredient_objections(p_member, v_diners, leaf) checked;
    v_dish := with_told_allergens(p_member, v_diners, v_dish);
  end if;
  return row(v_dish.unfit, v_dish.doubt, v_dish.labels)::objections;
end $$;

-- A housemate's targets are seen only while they share them, and their carbs are then counted their way.
create function portions_seen(p_member users, p_meal_id bigint)
returns table (user_id bigint, username text, servings numeric, targets jsonb, is_without_fiber boolean)
language sql stable as $$
  select user_id, username, servings, case when user_id = p_member.id or shared_targets is not null then targets end,
         case when user_id = p_member.id then counts_without_fiber(p_member) else is_without_fiber end
  from planned_portions join housemates using (user_id) where planned_meal_id = p_meal_id
$$;

create function portion_misses(p_member users, p_tracking tracking, p_meal planned_meals)
returns table (user_id bigint, username text, miss text) language sql stable as $$
  select user_id, username, miss from portions_seen(p_member, p_meal.id), lateral (
    select target_misses(targets, dish_nutrients(p_meal.dish -> 'items', servings,
                                                 row(is_without_fiber, null, null, null, null)::tracking))
    union all
    select limit_misses(p_member, p_tracking, dish_nutrients(p_meal.dish -> 'items', servings, p_tracking),
                        p_meal.plan_id, p_meal.meal_date, p_meal.meal_type)
    where user_id = p_member.id and servings > 0 and has_limits(p_member) and not exists (
      select from planned_portions own
      where planned_meal_id = p_meal.id and own.user_id = p_member.id and log_id is not null)) misses (miss)
$$;

-- Plans that were kept earlier come first for a batch, as they do for stock.
create function batch_miss(p_member users, p_meal planned_meals) returns text language plpgsql stable as $$
declare
  v_pot foods := household_row(p_member, p_meal.cooked_as);
begin
  if p_meal.meal_date < today_of(p_member) or (p_meal.dish ->> 'origin' = 'batch' or v_pot.id is not null) is not true
     or exists (select from planned_portions where planned_meal_id = p_meal.id and log_id is not null) then
    return null;
  elsif v_pot.id is not null then
    return case when p_meal.servings > 0.01 + share_left(v_pot) * (latest_version(v_pot.id)).servings
      then 'too little of the batch is left for it' end;
  end if;
  return case when p_meal.servings > 1e-6 + coalesce((
    select makes from household_dishes(p_member, meals_outdone(p_member, (select request from meal_plans
                                                                          where id = p_meal.plan_id))
      || array(select id from reserving_meals(p_member)
               where plan_id = p_meal.plan_id or kept_at > coalesce(p_meal.kept_at, 'infinity')))
    where key = p_meal.dish_key), 0) then 'too little of the batch is left for it' end;
end $$;

create function labels_miss(p_labels text[]) returns text language sql stable as $$
  select format('the allergens of %s are not known', spoken_list(p_labels)) where p_labels <> '{}'
$$;

create function planned_warning(p_member users, p_meal planned_meals, p_unfit text) returns text
language plpgsql stable as $$
begin
  return case when p_unfit is not null then format('Don''t have the planned %s (%s).', p_meal.dish ->> 'name', p_unfit)
    when batch_miss(p_member, p_meal) is not null
      then format('Too little is left of the planned %s.', p_meal.dish ->> 'name') end;
end $$;

create function planned_warnings(p_planned jsonb) returns text language plpgsql stable strict as $$
begin
  return (
    select string_agg(distinct meal ->> 'warning', ' ') from jsonb_array_elements(p_planned) meal);
end $$;
