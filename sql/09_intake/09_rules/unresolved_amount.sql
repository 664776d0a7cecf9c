create function usable_units(p_food food) returns text[] language plpgsql immutable as $$
begin
  return case when p_food.per = '100g' or p_food.density is not null
                or (p_food.per = 'serving' and p_food.serving_g is not null) then '{g,kg,oz,lb}'::text[] end
    || case when p_food.per = '100ml' or p_food.density is not null then '{ml,l,fl_oz,cup,tbsp,tsp}'::text[] end
    || array(select jsonb_object_keys(coalesce(p_food.shares, '{}') || coalesce(p_food.portions, '{}'))
             union
             select 'serving' where p_food.whole_share is null
               and (p_food.per = 'serving' or (p_food.per = '100g' and p_food.serving_g is not null))
             except select unnest('{cup,tbsp,tsp,fl_oz,ml,item,unit,each}'::text[]) order by 1);
end $$;

create function missing_size(p_part part, p_food food) returns text language sql stable as $$
  select case
    when p_part.grams_per_unit > tolerance('densest') * (p_part.base).ml
      then format('a possible grams_per_unit (the grams in ONE %s)', p_part.unit)
    when p_food.per = '100ml' then format('ml_per_unit (the ml in one %s)', p_part.unit)
    when p_food.whole_share is not null and not is_measured((p_part.base).kind) and p_part.unit_key <> 'serving'
      then 'another name if this saved recipe is not meant'
    when p_food.whole_share is not null and (p_food.serving_g is null or p_part.unit_key = 'serving')
      then 'the recipe''s cooked_g or servings to save_recipe'
    when p_food.per = 'serving' and p_food.serving_g is null and is_measured((p_part.base).kind)
      then 'nutrition.serving_g'
    when p_food.per = 'serving' and p_food.serving_g is null
      then format('the amount in servings (how many of %s make one?), or nutrition.serving_g with grams_per_unit',
                  quoted(p_part.unit))
    else format('grams_per_unit (the grams in one %s)', p_part.unit) end
$$;

create function unknown_waste_text(p_name text) returns text language sql stable as $$
  select format('The weight includes what is not eaten, and that share of %s is not known. Send your estimate in '
                'waste_g, or gross: false if all of it is eaten.', quoted(p_name))
$$;

-- A unit that can't be brought to what the figures are per.
create function rule_unresolved_amount(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_choices choice[] := p_draft.choices;
  v_found finding[] := '{}'::finding[];
  v_food food;
  v_part part;
begin
  for v_at in 1 .. cardinality(v_choices) loop
    continue when v_choices[v_at].kcal is not null or (v_choices[v_at].food).kcal is null;
    v_food := v_choices[v_at].food;
    v_part := p_draft.parts[v_at];
    v_found := v_found || fault('unresolved_amount', v_part.item, case
      when v_choices[v_at].is_waste_unknown then unknown_waste_text(v_part.name)
      when p_draft.descriptions[v_at].is_unusual_size and coalesce(v_part.grams_per_unit, v_part.ml_per_unit) is null
        then format('The words say that this is not a usual %s of %s. Send grams_per_unit, the grams in one of that '
                    'size.', v_part.unit, quoted(v_part.name))
      else format('The figures for %s are per %s, and %s cannot be converted to that. Send %s, or use one of: %s.',
                  quoted(v_part.name), v_food.per, quoted(v_part.unit), missing_size(v_part, v_food),
                  array_to_string(usable_units(v_food), ', ')) end, jsonb_build_object('units', usable_units(v_food)));
  end loop;
  return v_found;
end $$;
