create function food_portions_json(f food) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(size order by coalesce(sizes.grams, sizes.ml), key), '[]')
    from (select key, value::numeric as grams, null::numeric as ml from jsonb_each(f.portions)
          where key not in ('item', 'unit', 'each', 'tin')
          union all
          select key, value::numeric * case f.per when '100g' then 100 when 'serving' then f.serving_g end,
                 value::numeric * case f.per when '100ml' then 100 end from jsonb_each(f.shares - 'rest')) sizes,
      lateral (select unstemmed(key) as unit, tenth(sizes.grams) as grams, tenth(sizes.ml) as ml) size);
end $$;

-- What a household knows of a food of its own, beyond its figures.
create function household_details_json(p_member users, p_row foods, v food_versions) returns jsonb
language plpgsql stable as $$
begin
  return jsonb_build_object(
    'servings', v.servings, 'cooked_g', v.cooked_g, 'removed', nullif(p_row.removed, false),
    'built_in', nullif(is_built_in(p_row), false), 'minutes', v.minutes, 'tags', v.tags, 'source_url', v.source_url,
    'method', v.method,
    'expires', case when p_row.kind = 'batch' then batch_use_by(p_member, p_row) end,
    'expires_is_guess', case when p_row.kind = 'batch' and p_row.expires is null then true end,
    'left', case when p_row.kind = 'batch' then jsonb_build_object(
      'pct', tenth(100 * share_left(p_row)), 'servings', tenth(v.servings * share_left(p_row)),
      'grams', tenth(v.cooked_g * share_left(p_row))) end);
end $$;

create function food_json(p_member users, p_tracking tracking, f food, p_in_full boolean default false,
                          p_scale jsonb default '{}')
returns jsonb language plpgsql stable as $$
declare
  v_row foods := household_row(p_member, f.food_id);
  v food_versions;
  v_more jsonb := '{}'::jsonb;
begin
  if v_row.id is not null then
    v := recipe_for(p_member, v_row);
  end if;
  if p_scale ?| '{scale,scale_to}' then
    v := scaled_recipe(v, p_scale);
    f := recipe_as_food(v_row, v);
  end if;
  if v_row.id is not null then
    v_more := household_details_json(p_member, v_row, v);
  end if;
  if p_in_full then
    v_more := v_more || jsonb_build_object(
      'micronutrients', micronutrients_json(f), 'ingredients', recipe_ingredients_json(v), 'barcode', v_row.barcode,
      'diet', f.diet, 'allergens', f.allergens);
  end if;
  return jsonb_strip_nulls(v_more || jsonb_build_object(
    'food_id', f.food_id, 'name', f.name, 'everyday_name', f.everyday_name, 'brand', coalesce(v.brand, f.brand),
    'source', f.source,
    'per', case when v_row.kind <> 'food' and v.servings is null then 'whole' else f.per end,
    'nutrition', totals_json(tracked_food(f, 1, p_tracking))
      || jsonb_build_object('kcal', tenth(f.kcal), 'polyols_g', tenth(f.polyols_g),
                            'serving_g', case when v_row.kind = 'food' or v_row.id is null
                                                   or v.servings is not null then tenth(f.serving_g) end),
    'missing', nullif(array_remove(array[case when f.kcal is null then 'kcal' end,
                                         case when f.protein_g is null then 'protein_g' end,
                                         case when f.carbs_g is null then 'carbs_g' end,
                                         case when f.fat_g is null then 'fat_g' end], null), '{}'),
    'portions', food_portions_json(f)));
end $$;

create function candidate_json(f food) returns jsonb language sql stable as $$
  select jsonb_build_object('food_id', f.food_id, 'name', f.name,
                            'kcal_per_100g', tenth(per_100g(f.kcal, f.per, f.serving_g)))
$$;
