-- A recipe's ingredients, resolved as a log's would be but with no words to hold them to.

create function recipe_draft(p_member users, p_recipe jsonb) returns draft language plpgsql as $$
declare
  v_draft draft := new_draft(p_member, 'recipe', '');
  v_parts part[] := '{}'::part[];
begin
  v_draft.recipe_key := name_key(p_recipe ->> 'name');
  v_draft.method := array_to_string((p_recipe ->> 'name') || text_list(p_recipe -> 'method'), '. ');
  for v_at in 0 .. jsonb_array_length(p_recipe -> 'ingredients') - 1 loop
    v_parts := v_parts || new_part(p_member, p_recipe -> 'ingredients' -> v_at, format('ingredients[%s]', v_at));
  end loop;
  v_draft := resolved(v_draft, parts_request(v_parts));
  for v_at in 1 .. cardinality(v_parts) loop
    if starts_with((v_draft.choices[v_at].food).food_id, 'batch_') then
      perform fail('invalid_argument', '%s.food_id: a batch cannot be an ingredient. Use its recipe.',
                   v_parts[v_at].field);
    end if;
  end loop;
  return v_draft;
end $$;

create function recipe_rows(p_draft draft) returns item_ingredients[] language plpgsql as $$
begin
  return array(select frozen_part(p_draft.member, p_draft.parts[place], p_draft.choices[place],
                                  p_draft.parts[place].name)
               from generate_series(1, cardinality(p_draft.parts)) place);
end $$;

create function recipe_remarks(p_draft draft) returns text[] language plpgsql stable as $$
declare
  v_found text[] := '{}'::text[];
  v_part part;
  v_one measure;
begin
  for v_at in 1 .. cardinality(p_draft.parts) loop
    v_part := p_draft.parts[v_at];
    v_one := p_draft.choices[v_at].measure;
    v_found := v_found || food_remarks(p_draft, v_at)
      || waste_remark(v_part, p_draft.choices[v_at], p_draft.namings[v_at].phrase, false);
    if is_resized(v_part, p_draft.choices[v_at]) then
      v_found := v_found || format('took one %s of %s as its usual %s g, not %s (send g to overrule)',
                                   v_part.unit, v_part.name, tenth(v_one.grams), v_part.grams_per_unit);
    end if;
  end loop;
  return v_found;
end $$;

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
create function with_ingredients(v food_versions, p_draft draft) returns food_versions language plpgsql as $$
declare
  v_rows item_ingredients[] := recipe_rows(p_draft);
begin
  v.food := to_jsonb(recipe_food(p_draft.choices, v_rows));
  select jsonb_agg(jsonb_build_object(
    'name', name, 'food_id', case when food_id not like 'past\_%' then food_id end, 'amount', amount, 'unit', unit,
    'grams', trim_scale(round(unit_grams * amount, 6)), 'bases', trim_scale(round(unit_share * amount, 9)),
    'source', source, 'reading_id', reading_id, 'matched', matched, 'allergens', allergens,
    'version', (latest_version((household_row(p_draft.member, food_id)).id)).version)
    || case when food_id is null or food_id like 'past\_%' then jsonb_build_object('figures', jsonb_strip_nulls(
         to_jsonb(nutrients_of_food(frozen_food(part))) || jsonb_build_object(
           'micronutrients', (select amounts from micronutrient_set_json(micronutrient_set_id))))) else '{}' end)
  into v.ingredients from unnest(v_rows) part;
  return v;
end $$;
