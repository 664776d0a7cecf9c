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
  perform fail('invalid_argument', '%s.food_id: a batch cannot be an ingredient. Use its recipe.', v_parts[part].field)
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

-- The whole recipe as one food. Its source is the weakest among its ingredients', and what any of them leaves unknown
-- is unknown.
create function recipe_food(p_choices choice[], p_rows item_ingredients[]) returns food language plpgsql stable as $$
declare
  v_food food := with_nutrients(null, nutrients_of_all(p_rows));
begin
  v_food.per := 'serving';
  select (array_agg((food).source order by array_position(
            '{llm_estimate,llm_knowledge,imported,user_stated,barcode,reference}', (food).source)))[1],
         (array_agg((food).diet
                    order by array_position('{meat,pescatarian,vegetarian,vegan}', (food).diet) nulls first))[1],
         case when every((food).allergens is not null)
           then array(select distinct unnest((other.food).allergens) from unnest(p_choices) other order by 1) end
  into v_food.source, v_food.diet, v_food.allergens from unnest(p_choices);
  select jsonb_object_agg(nutrient, amount), jsonb_object_agg(nutrient, coverage) filter (where coverage < 1),
         jsonb_object_agg(nutrient, round(ratio(borrowed, amount), 4)) filter (where borrowed > 0)
  into v_food.micronutrients, v_food.coverage, v_food.borrowed
  from (select known.nutrient, sum(known.amount * unit_share * units_eaten) as amount,
               sum(known.borrowed * known.amount * unit_share * units_eaten) as borrowed,
               round(coalesce(ratio(sum(known.coverage * kcal * unit_share * units_eaten), v_food.kcal), 1), 4)
               as coverage
        from unnest(p_rows) part,
          lateral (select * from micronutrient_values where set_id = part.micronutrient_set_id offset 0) known
        group by known.nutrient) sums;
  return v_food;
end $$;

-- A recipe's figures and ingredients, as they are stored. An id from one member's diary means nothing to a housemate.
create function with_ingredients(p_member users, v food_versions, p_draft recipe_draft) returns food_versions
language plpgsql as $$
declare
  v_rows item_ingredients[] := array(
    select frozen_part(p_member, sent, p_draft.choices[part], name, part, null) from unnest(p_draft.parts) sent);
begin
  v.food := to_jsonb(recipe_food(p_draft.choices, v_rows));
  select jsonb_agg(jsonb_build_object(
    'name', name, 'food_id', case when food_id not like 'past\_%' then food_id end, 'amount', amount, 'unit', unit,
    'grams', trim_scale(round(unit_grams * amount, 6)), 'bases', trim_scale(round(unit_share * amount, 9)),
    'source', source, 'reading_id', reading_id, 'matched', matched, 'allergens', allergens,
    'version', (latest_version((household_row(p_member, food_id)).id)).version)
    || case when food_id is null or food_id like 'past\_%' then jsonb_build_object('figures', jsonb_strip_nulls(
         to_jsonb(with_nutrients(null, nutrients_of_food(frozen_food(stored)))) || jsonb_build_object(
           'micronutrients', (select amounts from micronutrient_set_json(micronutrient_set_id))))) else '{}' end)
  into v.ingredients from unnest(v_rows) stored;
  return v;
end $$;
