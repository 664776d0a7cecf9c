-- A recipe's ingredients, resolved as a log's would be but with no words to hold them to.

create function recipe_draft(p_member users, p_recipe jsonb) returns recipe_draft language plpgsql as $$
declare
  v_found record := without_words(p_member, 'recipe', array(
    select new_part(p_member, value, format('ingredients[%s]', ordinality - 1))
    from jsonb_array_elements(p_recipe -> 'ingredients') with ordinality), p_recipe);
  v_parts part[] := v_found.parts;
  v_namings naming[] := v_found.namings;
  v_descriptions description[] := v_found.descriptions;
  v_choices choice[] := v_found.choices;
begin
  perform fail('invalid_argument',
               '%s.food_id: a batch cannot be an ingredient. | Use its recipe.', v_parts[part].field)
  from unnest(v_choices) where starts_with((food).food_id, 'batch_');
  return row(v_parts, v_choices, v_found.findings, array(
    select unnest(ingredient_remarks(v_parts[part], v_namings[part], v_choices[part],
                                     v_descriptions[part].has_fat_beside))
    from generate_subscripts(v_parts, 1) part))::recipe_draft;
end $$;

create function ingredient_remarks(p_part part, p_naming naming, p_choice choice, p_has_fat_beside boolean)
returns text[] language plpgsql stable as $$
begin
  return food_remarks('recipe', p_part, p_naming, p_choice, p_has_fat_beside)
    || waste_remark(p_part, p_choice, p_naming.phrase, false)
    || case when is_resized(p_part, p_choice) then array[format(
         'took one %s of %s as its usual %s g, not %s (send g to overrule)', p_part.unit, p_part.name,
         tenth(p_choice.grams), p_part.grams_per_unit)] end;
end $$;

create function recipe_problems(p_member users, p_findings finding[]) returns jsonb language sql stable as $$
  select problems_json(null, decided(p_member, p_findings, null))
$$;

-- All of an ingredient that goes in.
create function food_as_used(p_choice choice, p_row item_ingredients) returns food language plpgsql stable as $$
declare
  v_food food := p_choice.food;
begin
  v_food.partial := p_row.partial;
  if v_food.micronutrients is null then
    select * into v_food.micronutrients, v_food.coverage, v_food.borrowed
    from micronutrient_set_json(p_row.micronutrient_set_id);
  end if;
  return food_times(v_food, p_row.unit_share * p_row.units_eaten);
end $$;

-- A recipe's figures and ingredients, as they are stored. An id from one member's diary means nothing to a housemate.
create function with_ingredients(p_member users, v food_versions, p_draft recipe_draft) returns food_versions
language plpgsql as $$
declare
  v_rows item_ingredients[] := array(
    select frozen_part(p_member, sent, p_draft.choices[part], name, part, null) from unnest(p_draft.parts) sent);
begin
  v.food := to_jsonb(whole_of(array(select food_as_used(p_draft.choices[part], v_rows[part])
                                    from generate_subscripts(v_rows, 1) part)));
  select jsonb_agg(jsonb_build_object(
    'name', name, 'food_id', case when food_id not like 'past\_%' then food_id end, 'amount', amount, 'unit', unit,
    'grams', trim_scale(round(unit_grams * amount, 6)), 'bases', trim_scale(round(unit_share * amount, 9)),
    'source', source, 'reading_id', reading_id, 'matched', matched, 'allergens', allergens,
    'version', (latest_version((household_row(p_member, food_id)).id)).version)
    || jsonb_strip_nulls(jsonb_build_object('ml', case when unit_grams is null then round(unit_ml * amount) end))
    || case when food_id is null or food_id like 'past\_%' then jsonb_build_object('figures', jsonb_strip_nulls(
         to_jsonb(with_nutrients(null, nutrients_of_food(frozen_food(stored)))) || jsonb_build_object(
           'micronutrients', (select amounts from micronutrient_set_json(micronutrient_set_id))))) else '{}' end)
  into v.ingredients from unnest(v_rows) stored;
  return v;
end $$;
