-- The dishes that a plan chooses among.

-- By its tags, else its name, else lunch and dinner.
create function courses_of(p_name text, p_tags text[]) returns text[] language plpgsql stable as $$
declare
  v_tag_keys text[] := array(select name_key(tag) from unnest(p_tags) tag);
  v_words text[] := key_words(p_name);
begin
  if exists (select from courses where name_keys && v_tag_keys and cardinality(meal_types) < 2) then
    return array(select distinct unnest(meal_types) from courses
                 where name_keys && v_tag_keys and cardinality(meal_types) < 2);
  end if;
  return coalesce((select meal_types from courses
                   where exists (select from unnest(name_keys) key where string_to_array(key, ' ') <@ v_words)
                   order by position limit 1), '{lunch,dinner}');
end $$;

-- A recipe with no servings is taken in helpings of about 600 kcal.
create function dish_of_recipe(p_row foods, v food_versions) returns dish language plpgsql stable as $$
declare
  v_food food := recipe_as_food(p_row, v);
  v_makes numeric := coalesce(v.servings, greatest(round(v_food.kcal / 600), 1));
  v_amount numeric := ratio(v_food.whole_share, v_makes);
  v_unit text := case when v.servings is null then 'whole' else 'serving' end;
  v_dish dish;
begin
  select coalesce(v_food.food_id, 'proposed ' || name_key(v_food.name)), coalesce(p_row.kind, 'proposed'),
         v_food.name, v_food.food_id, v.method, v.minutes, courses_of(v_food.name, v.tags), v_makes,
         parts_times(v.ingredients, ratio(1, v_makes)), ratio(v.cooked_g, v_makes)
  into v_dish.key, v_dish.origin, v_dish.name, v_dish.food_id, v_dish.method, v_dish.minutes, v_dish.meal_types,
       v_dish.makes, v_dish.parts, v_dish.grams;
  v_dish.serving := nutrients_of_food(v_food, v_amount);
  if v_food.food_id is null then
    v_food.whole_share := null;
  end if;
  v_dish.items := jsonb_build_array(
    jsonb_strip_nulls(to_jsonb(v_food)) - '{portions,shares}'::text[] || jsonb_build_object(
      'matched', case when v_food.food_id is not null then v_food.name end, 'amount', v_amount, 'unit', v_unit,
      'unit_key', v_unit, 'unit_grams', v_food.serving_g, 'unit_share', 1, 'sized_by_caller', false,
      'estimated', false));
  return v_dish;
end $$;

-- What a meal has yet to take from its pot. Guests eat when the first member does.
create function servings_to_come(p_meal planned_meals) returns numeric language plpgsql stable as $$
begin
  return (select case when count(log_id) = 0 then p_meal.servings else sum(servings) filter (where log_id is null) end
          from planned_portions where planned_meal_id = p_meal.id);
end $$;

-- The newest 500 recipes, and the batches, less what kept meals other than p_released hold of them.
create function household_dishes(p_member users, p_released bigint[]) returns setof dish language plpgsql stable as $$
declare
  v_row foods;
  v_dish dish;
begin
  for v_row in
    select * from foods pot
    where household_id = p_member.household_id and not removed
      and (kind = 'recipe' or (kind = 'batch' and share_left(pot) > 0
                               and batch_use_by(p_member, pot) >= today_of(p_member)))
    order by kind, id desc limit 500
  loop
    v_dish := dish_of_recipe(v_row, latest_version(v_row.id));
    if v_row.kind = 'batch' then
      v_dish.use_by := batch_use_by(p_member, v_row);
      v_dish.makes := round(v_dish.makes * share_left(v_row), 6) - (
        select coalesce(sum(servings_to_come(meal)), 0) from planned_meals meal
        where meal.household_id = p_member.household_id and kept_at is not null and not is_dropped
          and meal_date >= today_of(p_member) and dish_key = v_dish.key and meal.id <> all (p_released));
    end if;
    return next v_dish;
  end loop;
end $$;

-- Ingredients with frozen figures, as the dish that they make together.
create function dish_of_items(p_origin text, p_items jsonb) returns dish language plpgsql stable as $$
declare
  v_dish dish;
begin
  select p_origin, p_items, 1, spoken_few(array_agg(short_name(name)), 3),
         p_origin || ' ' || string_agg(name_key(name), ',' order by name_key(name)),
         jsonb_agg(jsonb_build_object(
           'name', name, 'food_id', food_id, 'reading_id', reading_id, 'amount', amount, 'unit', unit,
           'grams', unit_grams * amount, 'bases', unit_share * amount))
  into v_dish.origin, v_dish.items, v_dish.makes, v_dish.name, v_dish.key, v_dish.parts
  from jsonb_populate_recordset(null::item_ingredients, p_items);
  v_dish.serving := dish_nutrients(p_items, 1, null);
  return v_dish;
end $$;

-- Those eaten at home at least twice lately. One that is a recipe is offered as that.
create function usual_dishes(p_member users, p_meal_types text[]) returns setof dish language plpgsql stable as $$
declare
  v_habit record;
  v_dish dish;
begin
  for v_habit in
    select wanted, parts.items
    from unnest(p_meal_types) wanted, unnest((habits_of(p_member, wanted))[:4]) habit,
      lateral (select jsonb_agg(
                 jsonb_strip_nulls(to_jsonb(part)) - '{user_id,log_id,micronutrient_set_id}'::text[]
                 || jsonb_build_object('amount', units_eaten) || (
                   select jsonb_strip_nulls(jsonb_build_object(
                     'micronutrients', amounts, 'coverage', coverage, 'borrowed', borrowed))
                   from micronutrient_set_json(part.micronutrient_set_id))) as items
               from live_logs log, unnest(ingredients_of(log.id)) part where log.meal_id = habit.meal_id
               having every(log.from_pantry and part.food_id !~ '^(recipe|batch|dish)_')) parts
    where habit.times >= 2
  loop
    v_dish := dish_of_items('usual', v_habit.items);
    v_dish.meal_types := array[v_habit.wanted];
    return next v_dish;
  end loop;
end $$;

create function proposed_dishes(p_member users, p_specs jsonb, p_meal_types text[], out dishes dish[],
                                out problems jsonb)
language plpgsql as $$
declare
  v_spec jsonb;
  v_draft recipe_draft;
  v_recipe food_versions;
  v_dish dish;
begin
  dishes := '{}'::dish[];
  problems := '[]'::jsonb;
  for v_spec in select jsonb_array_elements(p_specs) loop
    v_draft := recipe_draft(p_member, v_spec);
    problems := problems || (
      select coalesce(jsonb_agg(issue || jsonb_build_object(
        'message', format('In %s: %s', quoted(v_spec ->> 'name'), case issue ->> 'code' when 'unresolved_food'
          then split_part(issue ->> 'message', '. ', 1) || '. Send its nutrition, or name a plainer food.'
          else issue ->> 'message' end))), '[]')
      from jsonb_array_elements(recipe_problems(p_member, v_draft.findings)) issue
      where blocks(jsonb_build_array(issue)));
    continue when problems <> '[]';
    v_recipe := with_ingredients(p_member, null, v_draft);
    v_recipe.food := v_recipe.food || jsonb_build_object('name', v_spec -> 'name');
    v_recipe.servings := (v_spec -> 'servings')::numeric;
    v_recipe.method := nullif(text_list(v_spec -> 'method'), '{}');
    v_dish := dish_of_recipe(null, v_recipe);
    if v_spec ? 'meal_type' then
      v_dish.meal_types := array[v_spec ->> 'meal_type'];
    elsif not v_dish.meal_types && p_meal_types then
      v_dish.meal_types := p_meal_types;
    end if;
    dishes := dishes || v_dish;
  end loop;
end $$;

-- With p_from_stock, only those whose main ingredients the household has. Their order settles ties, and changes each
-- week. A recipe of the household's whose name holds a dish's, as their "Friday fish pie" does, takes its place.
create function built_in_dishes(p_member users, p_meal_types text[], p_from_stock boolean) returns setof dish
language plpgsql stable as $$
declare
  v_stocked text[] := case when p_from_stock then array(select food_key from unnest(stocked_lots(p_member))) end;
  v_replaced text[] := array(
    select food_id from dishes, string_to_array(lead_key, ' ') lead_words
      join (select string_to_array(name_keys[1], ' ') as own_words from foods
            where household_id = p_member.household_id and kind = 'recipe' and not removed offset 0) own on true
    where own_words @> lead_words);
  v_kept dishes;
  v_dish dish;
begin
  for v_kept in
    select * from dishes
    where meal_types && p_meal_types and food_id <> all (v_replaced) and (not p_from_stock or main_stock <@ v_stocked)
    order by md5(food_id || p_member.household_id || monday_of(today_of(p_member)))
  loop
    v_dish := dish_of_recipe(built_in_row(v_kept), jsonb_populate_record(null::food_versions, v_kept.recipe));
    v_dish.origin := 'built_in';
    return next v_dish;
  end loop;
end $$;
