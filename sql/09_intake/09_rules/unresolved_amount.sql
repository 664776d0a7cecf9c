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
    when p_part.grams_per_unit > tolerance('densest') * p_part.unit_ml
      then format('a possible grams_per_unit (the grams in ONE %s)', p_part.unit)
    when p_food.per = '100ml' then format('ml_per_unit (the ml in one %s)', p_part.unit)
    when p_food.whole_share is not null and not is_measured(p_part.unit_kind) and p_part.unit_key <> 'serving'
      then 'another name if this saved recipe is not meant'
    when p_food.whole_share is not null and (p_food.serving_g is null or p_part.unit_key = 'serving')
      then 'the recipe''s cooked_g or servings to save_recipe'
    when p_food.per = 'serving' and p_food.serving_g is null and is_measured(p_part.unit_kind)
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

create function amount_fault(p_part part, p_choice choice, p_is_unusual_size boolean) returns finding
language plpgsql stable as $$
declare
  v_food food := p_choice.food;
begin
  return fault('unresolved_amount', p_part.item, case
    when p_choice.is_waste_unknown then unknown_waste_text(p_part.name)
    when p_is_unusual_size and not has_sent_size(p_part)
      then format('The words say that this is not a usual %s of %s. Send grams_per_unit, the grams in one of that '
                  'size.', p_part.unit, quoted(p_part.name))
    else format('The figures for %s are per %s, and %s cannot be converted to that. Send %s, or use one of: %s.',
                quoted(p_part.name), v_food.per, quoted(p_part.unit), missing_size(p_part, v_food),
                array_to_string(usable_units(v_food), ', ')) end, jsonb_build_object('units', usable_units(v_food)));
end $$;

-- A unit that can't be brought to what the figures are per.
create function rule_unresolved_amount(p_parts part[], p_descriptions description[], p_choices choice[])
returns finding[] language plpgsql stable as $$
begin
  return array(select amount_fault(p_parts[part], p_choices[part], p_descriptions[part].is_unusual_size)
               from unnest(p_choices) where kcal is null and (food).kcal is not null);
end $$;
