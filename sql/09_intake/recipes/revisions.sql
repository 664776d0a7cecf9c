-- A corrected label or sub-recipe reaches the recipes that use it, as a new version of each.
-- Batches are cooked already.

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
