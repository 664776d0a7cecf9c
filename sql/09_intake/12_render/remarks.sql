-- What was assumed, for the model to pass on. Every remark on a part follows "I".

create function told(p_opening text, p_remarks text[]) returns text language sql stable as $$
  select coalesce(p_opening || nullif(array_to_string(p_remarks, '; '), '') || '.', '')
$$;

-- Which of the member's own foods, or which product, a name was taken to be.
create function own_food_remarks(p_part part, p_choice choice) returns text[] language plpgsql stable as $$
declare
  v_food food := p_choice.food;
  v_name text := short_name(p_part.name);
begin
  return array_remove(case
    when p_choice.origin = 'id' then array[
      case when v_food.name like '%(as prepared)' then format('took %s as prepared', v_name) end,
      'left out the doubtful ' || spoken_list((cached_product(split_part(v_food.food_id, '_', 2))).doubts)
        || ' in the record of ' || v_name]
    when p_choice.origin = 'saved' and v_food.source = 'reference' and v_food.whole_share is null
      then array[format('took %s as %s, as before', v_name, quoted(v_food.name))]
    when name_key(v_food.name) <> p_part.name_key and name_key(short_name(v_food.name)) <> name_key(v_name)
      then array[format('took %s as your %s', v_name, v_food.name)]
    when p_choice.origin = 'saved' then array[format(
      'used your saved %s for %s', replace(split_part(v_food.food_id, '_', 1), 'food', 'figures'), v_name)]
    else '{}' end, null);
end $$;

create function is_assumed_reading(p_purpose purpose, p_part part, p_choice choice) returns boolean
language sql immutable as $$
  select (p_choice.reading).label <> '' and (cardinality(p_choice.alternatives) > 1 or case p_choice.reason
    when 'default' then p_purpose = 'recipe' and (p_choice.reading).state = 'cooked'
      or (p_choice.reading).asks is not null and p_part.unit_kind = 'weight'
    else p_choice.reason not in ('said', 'named') end)
$$;

-- With its state in front: "raw breast".
create function spoken_label(p_reading readings) returns text language sql immutable as $$
  select case
    when p_reading.label like '%, ' || p_reading.state
      then p_reading.state || ' ' || left(p_reading.label, -char_length(', ' || p_reading.state))
    when strpos(p_reading.label, p_reading.state) = 0 then p_reading.state || ' ' || p_reading.label
    else p_reading.label end
$$;

-- Which food a name was taken to be.
create function food_remarks(p_purpose purpose, p_part part, p_naming naming, p_choice choice, p_has_fat_beside boolean)
returns text[] language plpgsql stable as $$
declare
  v_reading readings := p_choice.reading;
  v_found text[] := '{}'::text[];
begin
  if p_choice.origin in ('saved', 'past') or p_choice.origin = 'id' and (p_choice.food).source = 'barcode' then
    return own_food_remarks(p_part, p_choice);
  elsif p_choice.origin is distinct from 'reading' then
    return v_found;
  elsif p_choice.likeness = 'similar' then
    v_found := array[format('kept %s as ordinary %s, whose figures are only similar', short_name(p_part.name),
                            reading_name(v_reading))];
  elsif is_assumed_reading(p_purpose, p_part, p_choice)
        and v_reading.label is distinct from (p_naming.phrase).state then
    v_found := array[format('took the %s as %s', p_naming.concept_name, spoken_label(v_reading))];
  end if;
  if p_has_fat_beside and has_own_fat(p_choice) then
    v_found := v_found || format('used figures for %s that already include cooking fat', short_name(p_part.name));
  end if;
  return v_found;
end $$;

create function waste_remark(p_part part, p_choice choice, p_name phrase, p_in_ounces boolean) returns text[]
language sql stable as $$
  select case when p_choice.is_absorbed then array[format(
    'counted only the %s of %s that frying absorbs, a third of the food''s protein and carbs as in USDA''s fries',
    bulk_text(grams_eaten(p_choice), null, false), short_name(p_part.name))]
  when p_choice.gross_g is not null and not p_choice.is_waste_unknown then array[format(
    'took the %s of the %s as %s',
    case when 'canned' = any (p_name.facets || (p_choice.reading).facets) then 'drained weight' else 'edible part' end,
    short_name(p_part.name),
    bulk_text(p_choice.units_eaten * p_choice.grams, null,
              p_part.unit_key in ('oz', 'lb') or p_in_ounces and p_part.unit_kind <> 'weight'))] end
$$;

-- Was the caller's size replaced by another that is noticeably different?
create function is_resized(p_part part, p_choice choice) returns boolean language sql immutable as $$
  select coalesce(p_part.unit_kind <> 'weight' and p_part.keeps_size is not true and p_choice.gross_g is null
    and abs(coalesce(p_part.grams_per_unit / nullif(p_choice.grams, 0), p_part.ml_per_unit / nullif(p_choice.ml, 0))
            - 1) > tolerance('noticed_size_share'), false)
$$;

-- Did the server or the caller give the size of one, where the user did not?
create function is_assumed_size(p_part part, p_choice choice, p_statement statement) returns boolean
language plpgsql immutable as $$
begin
  return p_statement.how is distinct from 'kept' and not is_exact(p_statement, p_choice.food)
    and coalesce(p_choice.grams, p_choice.ml) is not null and case p_part.unit_kind
      when 'volume' then p_choice.ml is distinct from p_part.unit_ml or is_resized(p_part, p_choice)
      else p_choice.sized_by <> 'unit' and (p_choice.sized_by <> 'catalogue' or (p_choice.food).source = 'reference'
                                            or is_resized(p_part, p_choice)) end;
end $$;

create function size_text(p_member users, p_part part, p_row item_ingredients, p_said text, p_kind text) returns text
language plpgsql stable as $$
begin
  return format(
    case when p_row.units_eaten > 1 then 'took the %s as %s each' when p_row.units_eaten = 1 then 'took the %s as %s'
         else 'took a whole %s as %s' end, thing_text(p_row, p_said),
    bulk_text(p_row.unit_grams, case when (p_row.per = '100ml' or p_row.unit_grams is null or p_kind = 'drink'
                                           or p_part.ml_per_unit is not null)
                                          and p_row.unit_ml is distinct from p_part.unit_ml then p_row.unit_ml end,
              uses_ounces(p_member)));
end $$;

-- The user gave a figure and did not say what it is per.
create function basis_remarks(p_row item_ingredients, p_quantities quantity[]) returns text[]
language plpgsql stable as $$
begin
  return array(
    select format('took %s kcal as per %s of %s', tenth(p_row.kcal), regexp_replace(p_row.per, '^100', '100 '),
                  p_row.name)
    where (p_row.unit_share * p_row.amount, p_row.unit_share * p_row.units_eaten) <> (1, 1)
      and not exists (select from unnest(p_quantities) where kind = 'basis' or is_for_each or value = 100));
end $$;

-- A size, an amount or a basis that nobody stated.
create function size_remarks(
  p_member users, p_part part, p_choice choice, p_statement statement, p_row item_ingredients, p_said text,
  p_has_own_size boolean, p_kind text, p_quantities quantity[]
) returns text[] language plpgsql stable as $$
declare
  v_found text[] := '{}'::text[];
begin
  if p_choice.sized_by = 'usual' and is_one_of_its_servings(p_part, p_choice.food) and p_choice.share = 1 then
    v_found := array[format('took the %s as one of its %s servings%s', thing_text(p_row, p_said),
                            trim_scale((p_choice.food).whole_share), case when p_row.units_eaten > 1 then ' each' end)];
  elsif p_part.unit_kind <> 'weight' and is_assumed_size(p_part, p_choice, p_statement) then
    v_found := array[size_text(p_member, p_part, p_row, p_said, p_kind)];
  end if;
  if coalesce(p_statement.how, 'recounted') = 'recounted' or p_statement.spoken_kcal is not null then
    if p_part.unit_key <> 'rest' and (v_found = '{}' or p_row.amount <> 1)
       and not (p_has_own_size and p_row.unit_key = 'serving') then
      v_found := ('guessed ' || case when p_part.is_in_dish then amount_text(p_row, p_said)
                                     else 'the amount of ' || short_name(p_row.name) end) || v_found;
    end if;
  end if;
  return case when p_choice.origin = 'caller' and p_row.source = 'user_stated'
    then v_found || basis_remarks(p_row, p_quantities) else v_found end;
end $$;

create function as_remarks(p_texts text[], p_kcal numeric, p_must_be_said boolean) returns remark[]
language plpgsql immutable as $$
begin
  return array(select row(text, p_kcal, p_must_be_said is true)::remark from unnest(p_texts) text
               where text is not null);
end $$;

-- Whatever changed the caller's own amount or kind must be said, and so must an everyday name that was taken as
-- something of the member's own, and the size of a helping from a pot.
create function remarks_on_part(
  p_member users, p_part part, p_naming naming, p_choice choice, p_foods text[], p_sizes text[]
) returns remark[] language plpgsql stable as $$
declare
  v_found remark[] := '{}'::remark[];
begin
  if p_choice.gross_g is not null or p_choice.left_out is not null then
    v_found := as_remarks(waste_remark(p_part, p_choice, p_naming.phrase, uses_ounces(p_member))
                            || ('counted ' || spoken_list(p_choice.left_out)), p_choice.kcal, true);
  end if;
  if (p_choice.food).is_weight_estimated then
    v_found := v_found || as_remarks(array[format(
      'estimated the whole %s at %s cooked', (p_choice.food).name,
      bulk_text((p_choice.food).serving_g * (p_choice.food).whole_share, null, uses_ounces(p_member)))],
      p_choice.kcal, true);
  end if;
  if p_part.keeps_macros then
    v_found := v_found || as_remarks(array[format(
      'kept the protein, carbs and fat of the %s in proportion', short_name(p_part.name))], p_choice.kcal, true);
  end if;
  if p_foods <> '{}' then
    v_found := v_found || as_remarks(p_foods, p_choice.kcal, p_choice.reason = 'overruled'
      or p_choice.origin in ('saved', 'past') and p_naming.closeness = 'sure'
      and name_key(short_name((p_choice.food).name)) <> name_key(short_name(p_part.name)));
  end if;
  if p_sizes <> '{}' then
    v_found := v_found || as_remarks(p_sizes, p_choice.kcal,
                                     is_resized(p_part, p_choice) and p_choice.kcal >= tolerance('spoken_kcal')
                                       or (p_choice.food).whole_share is not null and p_choice.sized_by = 'usual');
  end if;
  return v_found;
end $$;

create function part_remarks(
  p_member users, p_purpose purpose, p_items item[], p_parts part[], p_namings naming[], p_descriptions description[],
  p_expectations expectation[], p_choices choice[], p_statements statement[], p_rows item_ingredients[],
  p_quantities quantity[]
) returns remark[] language plpgsql stable as $$
begin
  return array(
    select unnest(remarks_on_part(
      p_member, p_parts[part], p_namings[part], p_choices[part],
      food_remarks(p_purpose, p_parts[part], p_namings[part], p_choices[part], p_descriptions[part].has_fat_beside),
      size_remarks(p_member, p_parts[part], p_choices[part], p_statements[part], p_rows[part],
                   p_items[p_parts[part].item].said, p_descriptions[part].has_own_size, p_expectations[part].kind,
                   p_quantities)))
    from generate_subscripts(p_parts, 1) part limit tolerance('most_remarks'));
end $$;

-- The caller's doubts about what an item was. Those about its size, or among the catalogue's readings, are told above.
create function doubt_remarks(p_item item, p_choices choice[]) returns remark[] language plpgsql stable as $$
begin
  return array(
    select row(coalesce(
        (select format('took the %s as %s', short_name(p_item.name), quoted(label))
         from declared_readings(doubt, logged, grams, fraction)
         where has_figures and is_near(logged, kcal, tolerance('agree_energy_share'))
         order by abs(kcal - logged) limit 1),
        format('guessed how the %s was made', short_name(p_item.name))), spread, true)::remark
    from (select case when every(bulk is not null) then sum(bulk) end as grams, coalesce(sum(kcal), 0) as logged,
                 count(*) = 1 and every(origin = 'reading') as has_readings,
                 ratio(p_item.numerator, p_item.denominator) as fraction
          from choices_in(p_item, p_choices)) parts,
      jsonb_array_elements(p_item.gaps) doubt, declared_spread(doubt, logged, grams, fraction) spread
    where not doubt ? 'answer' and spread >= tolerance('spoken_doubt_kcal')
      and (doubt ->> 'kind' in ('cooking_fat', 'composite')
           or doubt ->> 'kind' in ('variant', 'prep_state') and has_readings is not true));
end $$;

create function item_remarks(p_items item[], p_choices choice[]) returns remark[] language plpgsql stable as $$
begin
  return array(select unnest(doubt_remarks(p_items[item], p_choices)) from unnest(p_items) where gaps <> '[]'
               limit tolerance('most_remarks'));
end $$;
