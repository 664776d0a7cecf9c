-- A corrected label or sub-recipe reaches the recipes that use it, as a new version of each.
-- Batches are cooked already.

-- The whole, with so much of one food taken out and so much of another put in.
create function with_part_replaced(p_whole food, p_old food, p_new food) returns food language plpgsql stable as $$
declare
  v_before numeric := p_whole.kcal;
  v_rest nutrients := row(
    greatest(p_whole.kcal - p_old.kcal, 0), less_by(p_whole.protein_g, p_old.protein_g),
    less_by(p_whole.carbs_g, p_old.carbs_g), less_by(p_whole.fat_g, p_old.fat_g),
    less_by(p_whole.fiber_g, p_old.fiber_g), less_by(p_whole.sugar_g, p_old.sugar_g),
    less_by(p_whole.alcohol_g, p_old.alcohol_g), coalesce(p_whole.partial, 0));
begin
  p_whole := with_nutrients(p_whole, add_up(array[v_rest, nutrients_of_food(p_new)]));
  select jsonb_object_agg(key, amount), jsonb_object_agg(key, round(coverage, 4)) filter (where coverage < 0.99995),
         jsonb_object_agg(key, least(round(ratio(borrowed, amount), 4), 1)) filter (where borrowed > 0 and amount > 0)
  into p_whole.micronutrients, p_whole.coverage, p_whole.borrowed
  from (select key,
               borrowed_amount(p_whole, key) - borrowed_amount(p_old, key) + borrowed_amount(p_new, key) as borrowed,
               greatest(coalesce((p_whole.micronutrients -> key)::numeric, 0)
                        - coalesce((p_old.micronutrients -> key)::numeric, 0), 0)
                 + coalesce((p_new.micronutrients -> key)::numeric, 0) as amount,
               coalesce(ratio(greatest(v_before * known_share(p_whole, key) - p_old.kcal * known_share(p_old, key), 0)
                              + p_new.kcal * known_share(p_new, key), p_whole.kcal), 1) as coverage
        from jsonb_object_keys(coalesce(p_whole.micronutrients, '{}') || coalesce(p_new.micronutrients, '{}')) key) sums
  where coverage > 0 or amount > 0;
  p_whole.allergens := case when p_whole.allergens is not null and p_new.allergens is not null
    then array(select unnest(p_whole.allergens) union select unnest(p_new.allergens) order by 1) end;
  p_whole.diet := case when p_new.diet is null then null when is_beyond_diet(p_new.diet, p_whole.diet) then p_new.diet
                       else p_whole.diet end;
  return p_whole;
end $$;

create function borrowed_amount(p_food food, p_nutrient text) returns numeric language sql immutable as $$
  select coalesce((p_food.micronutrients -> p_nutrient)::numeric * (p_food.borrowed -> p_nutrient)::numeric, 0)
$$;

create function less_by(p_whole numeric, p_part numeric) returns numeric language sql immutable as $$
  select case when p_whole is not null then greatest(p_whole - coalesce(p_part, 0), 0) end
$$;

-- The share of a food's energy for which a micronutrient is known.
create function known_share(p_food food, p_nutrient text) returns numeric language sql immutable as $$
  select case when p_food.micronutrients ? p_nutrient then coalesce((p_food.coverage -> p_nutrient)::numeric, 1)
              else 0 end
$$;

-- Null if an ingredient can't be measured in the food as it is now, or if the version that went in is not known.
create function revised_recipe(p_member users, p_recipe food_versions, p_food foods) returns food_versions
language plpgsql as $$
declare
  v_food_id text := p_food.kind || '_' || p_food.id;
  v_version integer := (latest_version(p_food.id)).version;
  v_whole food := jsonb_populate_record(null::food, p_recipe.food);
  v_part jsonb;
  v_used integer;
  v_choice choice;
  v_one_g numeric;
  v_bases numeric;
begin
  for v_at in 0 .. jsonb_array_length(p_recipe.ingredients) - 1 loop
    v_part := p_recipe.ingredients -> v_at;
    continue when v_part ->> 'food_id' is distinct from v_food_id;
    v_used := (v_part ->> 'version')::integer;
    v_one_g := ratio((v_part ->> 'grams')::numeric, (v_part ->> 'amount')::numeric);
    v_choice := (recipe_draft(p_member, jsonb_build_object('ingredients', jsonb_build_array(jsonb_strip_nulls(
      jsonb_build_object('food_id', v_food_id, 'amount', v_part -> 'amount', 'unit', v_part -> 'unit',
      'grams_per_unit', v_one_g,
      'waste_g', waste_in((v_part ->> 'amount')::numeric,
                          grams_in(unit_key(v_part ->> 'unit', country_of(p_member), 'unit')),
                            v_one_g))))))).choices[1];
    v_bases := v_choice.share * (v_part ->> 'amount')::numeric;
    if v_used is null or v_bases is null then
      return null;
    end if;
    v_whole := with_part_replaced(
      v_whole, food_times(household_food(p_food, v_used), (v_part ->> 'bases')::numeric),
      food_times(v_choice.food, v_bases));
    p_recipe.ingredients := jsonb_set(p_recipe.ingredients, array[v_at::text], v_part || jsonb_build_object(
      'version', v_version, 'bases', trim_scale(round(v_bases, 9)),
      'grams', trim_scale(round(v_choice.grams * (v_part ->> 'amount')::numeric, 6))));
  end loop;
  p_recipe.food := to_jsonb(v_whole);
  return p_recipe;
end $$;

-- Returns a remark for each recipe. p_path holds those being revised, since two recipes can hold each other.
create function revise_recipes(p_member users, p_food foods, p_path bigint[] default '{}') returns text[]
language plpgsql as $$
declare
  v_remarks text[] := '{}'::text[];
  v_recipe foods;
  v_before food_versions;
  v_after food_versions;
begin
  for v_recipe in
    select * from foods
    where household_id = p_member.household_id and kind = 'recipe' and id <> all (p_path || p_food.id)
      and (latest_version(id)).ingredients
        @> jsonb_build_array(jsonb_build_object('food_id', p_food.kind || '_' || p_food.id))
    order by id
  loop
    v_before := latest_version(v_recipe.id);
    v_after := revised_recipe(p_member, v_before, p_food);
    if v_after.food is null then
      v_remarks := v_remarks || format('the recipe %s keeps the old figures until its ingredients are saved again',
                                       quoted(v_before.food ->> 'name'));
      continue;
    end if;
    v_recipe := save_version(p_member, v_recipe, 'recipe', null, v_after);
    v_remarks := v_remarks || format('the recipe %s now comes to %s kcal', quoted(v_after.food ->> 'name'),
                                     round((v_after.food ->> 'kcal')::numeric))
      || revise_recipes(p_member, v_recipe, p_path || p_food.id);
  end loop;
  return v_remarks;
end $$;
