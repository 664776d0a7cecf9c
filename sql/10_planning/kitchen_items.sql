-- A kitchen tool's words for a food and an amount, brought to a pantry food and grams.

-- Where the words leave it open: the one kind that is in stock, else the raw or dry one, which is how food is bought.
-- Null to keep the reading that a log would take.
create function reading_as_stocked(
  p_member users, p_part part, p_naming naming, p_candidates candidate[], p_taken readings, p_is_bought boolean
) returns readings language plpgsql stable as $$
declare
  v_picks integer := (select named_picks from unnest(p_candidates) where (reading).id = p_taken.id);
begin
  if (p_naming.phrase).state is not null or p_part.unit_key in ('can', 'tin') then
    return null;
  end if;
  return coalesce((
    select reading from unnest(p_candidates)
    where origin = 'reading' and families_of(unaccounted) = '{}' and named_picks >= v_picks
      and grams_in_stock((as_pantry_food(p_member, reading)).id) > 0
      and not (p_is_bought and (reading).state is not distinct from 'cooked')
    order by (reading).state is not distinct from 'cooked', (reading).id <> p_taken.id, (reading).position limit 1),
    reading_by_id(p_taken.bought_as));
end $$;

-- An id alone is not enough for a food that shares another's row, so the stock says which is meant.
create function with_stocked_name(p_member users, p_spec jsonb, p_field text) returns jsonb language plpgsql as $$
declare
  v_stocked pantry_foods[];
begin
  if p_spec ? 'food' or not exists (select from readings where food_id = p_spec ->> 'food_id' and not is_plainest) then
    return p_spec;
  end if;
  v_stocked := array(select stocked from pantry_foods stocked
                     where household_id = p_member.household_id and food_id = p_spec ->> 'food_id'
                       and grams_in_stock(id) > 0 order by name);
  if cardinality(v_stocked) > 1 then
    perform fail('invalid_argument', '%s.food_id: %s share these figures. | Send the name of the one that is meant in '
                 'food as well.', p_field, (select string_agg(quoted(name), ' and ') from unnest(v_stocked)));
  end if;
  return p_spec || jsonb_strip_nulls(jsonb_build_object('food', v_stocked[1].name));
end $$;

create function stock_part(p_member users, p_spec jsonb, p_field text) returns part language plpgsql as $$
declare
  v_part part := new_part(p_member,
                          '{"amount": 1, "unit": "g"}' || with_stocked_name(p_member, p_spec, p_field), p_field);
begin
  if v_part.unit_key = 'dozen' and v_part.grams_per_unit is null then
    v_part.amount := 12 * v_part.amount;
    v_part := with_unit(v_part, 'whole', country_of(p_member));
  elsif v_part.amount = 0 then
    v_part := with_unit(v_part, 'g', country_of(p_member));
  end if;
  v_part.size_is_given := v_part.grams_per_unit is not null and v_part.unit_kind <> 'weight';
  return v_part;
end $$;

-- The choice, changed to the form in which the food is stocked, if the amount can be weighed in that form.
create function choice_as_stocked(
  p_member users, p_part part, p_naming naming, p_description description, p_memory memory, p_candidates candidate[],
  p_expected expectation, p_choice choice, p_is_bought boolean
) returns choice language plpgsql as $$
declare
  v_other readings := case when p_choice.origin = 'reading'
    then reading_as_stocked(p_member, p_part, p_naming, p_candidates, p_choice.reading, p_is_bought) end;
  v_one measure;
begin
  if v_other.id <> (p_choice.reading).id then
    v_one := measured(p_part, reading_food(v_other),
                      sizing_of(p_part, p_naming, p_description, p_memory, null, '{}', country_of(p_member)),
                      p_naming, p_description, p_memory, null);
    if v_one.grams is not null or (as_pantry_food(p_member, v_other)).sizes ? p_part.unit_key then
      select v_other, reading_food(v_other), 'stocked'::reading_reason
      into p_choice.reading, p_choice.food, p_choice.reason;
      return as_eaten(with_measure(p_choice, v_one), p_member, p_part, p_naming, p_description, '{}', p_candidates,
                      p_expected);
    end if;
  end if;
  return p_choice;
end $$;

create function pantry_food_for(p_member users, p_part part, p_choice choice) returns pantry_foods
language plpgsql stable as $$
declare
  v_figures food := p_choice.food;
  v_reading readings := case when p_choice.origin = 'reading' then p_choice.reading
                             else reading_named(v_figures.food_id, p_part.name) end;
  v_food pantry_foods;
begin
  if v_reading.id is not null then
    return as_pantry_food(p_member, v_reading);
  end if;
  v_food.food_key := pantry_key(v_figures.food_id, p_part.name, null);
  v_food.name := p_part.name;
  v_food.per := v_figures.per;
  v_food.basis_g := ratio(p_choice.grams, p_choice.share);
  if starts_with(v_figures.food_id, 'past_') then
    v_food.own_figures := jsonb_strip_nulls(to_jsonb(v_figures) - 'food_id' - 'micronutrient_set_id');
  else
    v_food.food_id := v_figures.food_id;
  end if;
  return known_to_pantry(p_member, v_food);
end $$;

create function kitchen_problems(p_member users, p_part part, p_choice choice, p_item kitchen_item, p_number integer)
returns jsonb language plpgsql stable as $$
begin
  if (p_choice.food).kcal is null then
    return jsonb_build_array(problem('unresolved_food', p_number, format(
      'No figures are known for %s. Send a candidate''s food_id, or first save it with save_food.',
      quoted(p_part.name)),
      jsonb_build_object('candidates', stocked_like(p_member, p_part.name) || jsonb_path_query_array(
        food_candidates(p_member, p_part.name), '$[*] ? (!(@.food_id starts with "batch_"))'))));
  elsif p_choice.is_waste_unknown then
    return jsonb_build_array(problem('unresolved_amount', p_number, unknown_waste_text(p_part.name)));
  elsif p_item.grams is null
     or ((p_choice.food).per <> '100g' and (p_item.food).basis_g is null and p_item.grams > 0) then
    return jsonb_build_array(problem('unresolved_amount', p_number, format(
      'The kitchen works by weight, and that of %s in %s is not known. Send %s.',
      quoted(p_part.name), quoted(p_part.unit),
      case when p_part.unit_kind <> 'weight' then format('g, or grams_per_unit (the grams in one %s)', p_part.unit)
           when (p_choice.food).per = '100ml' then 'it by volume, with grams_per_unit'
           else 'it by the serving, with grams_per_unit' end),
      jsonb_build_object('units', usable_units(p_choice.food))));
  end if;
  return '[]'::jsonb;
end $$;

-- Resolves {food, food_id, amount, unit, grams_per_unit} as a log would. Without an amount it is just the food.
create function kitchen_item(p_member users, p_spec jsonb, p_field text, p_number integer, p_is_bought boolean)
returns kitchen_item language plpgsql as $$
declare
  v_part part := stock_part(p_member, p_spec, p_field);
  v_found record := without_words(p_member, 'stock', array[v_part], null);
  v_naming naming := v_found.namings[1];
  v_choice choice := choice_as_stocked(p_member, v_found.parts[1], v_naming, v_found.descriptions[1],
                                       v_found.memories[1],
                                       v_found.candidates, v_found.expectations[1], v_found.choices[1], p_is_bought);
  v_item kitchen_item;
  v_own_size numeric;
begin
  if starts_with((v_choice.food).food_id, 'batch_') then
    perform fail('invalid_argument',
                 '%s.food_id: a batch keeps its own count of what is left. | Use its recipe, or its '
                 'ingredients.', p_field);
  end if;
  v_item.food := pantry_food_for(p_member, v_part, v_choice);
  if v_part.size_is_given and not is_measured(v_part.unit_kind) then
    v_item.food.sizes := (v_item.food).sizes || jsonb_build_object(
      v_part.unit_key, case when v_choice.gross_g is null then v_part.grams_per_unit else v_choice.grams end);
  end if;
  -- Six medium eggs are then counted as six.
  if v_part.unit_kind = 'size' and p_is_bought and v_choice.grams is not null then
    v_item.food.sizes := (v_item.food).sizes || jsonb_build_object('whole', v_choice.grams);
  end if;
  v_own_size := ((v_item.food).sizes -> v_part.unit_key)::numeric;
  v_item.grams := trim_scale(round(v_part.amount * coalesce(
    v_own_size, v_choice.grams, v_choice.share * (v_item.food).basis_g), 6));
  v_item.remark := array_to_string(food_remarks('stock', v_part, v_naming, v_choice, false)
    || waste_remark(v_part, v_choice, v_naming.phrase, false) || case
    when v_part.unit_kind <> 'weight' and not v_part.size_is_given and v_own_size is null and v_item.grams > 0
      then format('%s: %s %s = %s g', (v_item.food).name, v_part.amount, v_part.unit, tenth(v_item.grams)) end, '; ');
  v_item.unit_kind := v_part.unit_kind;
  v_item.problems := kitchen_problems(p_member, v_part, v_choice, v_item, p_number);
  if v_item.grams > 1e6 or (v_item.food).basis_g not between 1e-3 and 1e6 then
    perform fail('too_large', '%s.amount: %s %s of %s is past the limit of 1,000 kg, '
                 'or its unit''s weight is not real. '
                 'Check the numbers.', p_field, v_part.amount::text, v_part.unit, quoted(v_part.name));
  end if;
  return v_item;
end $$;

create function is_not_food(p_spec jsonb) returns boolean language sql stable as $$
  select not p_spec ? 'food_id' and exists (
    select from shelf_lives where aisle = 'household' and (p_spec ->> 'food') collate "C" ~* pattern)
$$;

-- A food that is known only by its name, which can be stocked but not planned with.
create function named_only(p_member users, p_name text) returns pantry_foods language plpgsql stable as $$
declare
  v_food pantry_foods;
begin
  select pantry_key(null, p_name, null), p_name, '100g', '{}'::jsonb
  into v_food.food_key, v_food.name, v_food.per, v_food.own_figures;
  return known_to_pantry(p_member, v_food);
end $$;

-- As kitchen_item, but a food without figures passes if it can be weighed, unless the name may be meant for
-- something that is in stock. A liquid is taken to weigh what water does.
create function stock_item(p_member users, p_spec jsonb, p_field text, p_number integer, p_is_bought boolean)
returns kitchen_item language plpgsql as $$
declare
  v_item kitchen_item := kitchen_item(p_member, p_spec, p_field, p_number, p_is_bought);
  v_food pantry_foods;
  v_part part;
  v_each numeric;
begin
  if is_not_food(p_spec) then
    v_item.problems := jsonb_build_array(problem('unresolved_food', p_number, format(
      '%s is not food, so the pantry does not keep it.', quoted(p_spec ->> 'food')), '{"candidates": []}'));
  elsif p_spec ? 'food'
        and (v_item.problems #>> '{0,code}' = 'unresolved_food' or p_spec @> '{"no_figures": true}') then
    v_food := named_only(p_member, p_spec ->> 'food');
    v_part := stock_part(p_member, p_spec, p_field);
    v_each := coalesce(v_part.unit_g, v_part.grams_per_unit, (v_food.sizes -> v_part.unit_key)::numeric,
                       v_part.unit_ml);
    if v_part.amount * v_each <= 1e6
       and (p_is_bought or v_food.id is not null or p_spec @> '{"no_figures": true}'
            or stocked_like(p_member, p_spec ->> 'food') = '[]') then
      v_food.sizes := v_food.sizes
        || jsonb_strip_nulls(jsonb_build_object(v_part.unit_key, case when v_part.size_is_given then v_each end));
      return row(v_food, trim_scale(round(v_part.amount * v_each, 6)), '[]', case when v_food.id is null then format(
        '%s is kept by its name, with no figures', v_food.name) end, v_part.unit_kind)::kitchen_item;
    end if;
    v_item.problems := jsonb_set(v_item.problems, '{0,message}', to_jsonb(
      (v_item.problems #>> '{0,message}') || ' To stock it without figures, send its weight and no_figures.'));
  end if;
  return v_item;
end $$;

-- Frozen peas are stocked as peas, so only the words that were sent say where they go.
create function place_named(p_name text) returns text language sql stable as $$
  select case when (shelf_life_of(p_name, null)).place = 'freezer' then 'freezer' end
$$;

-- Food that has just come into the house. p_spec may have `price`, `expires` and `place`.
create function stock_purchase(p_member users, p_item kitchen_item, p_spec jsonb, p_field text, p_cause text)
returns pantry_foods language plpgsql as $$
declare
  v_food pantry_foods := kept_in_pantry(p_item.food);
  v_price numeric := price_paid(p_spec, p_field);
begin
  perform add_stock(p_member, v_food, p_item.grams, expiry_date(p_member, p_spec ->> 'expires', p_field || '.expires'),
                    p_cause, coalesce(p_spec ->> 'place', place_named(p_spec ->> 'food')),
                    ratio(v_price, p_item.grams));
  perform record_price(v_food, v_price, p_item.grams), remember_pack(v_food, p_item.grams, p_spec, p_item.unit_kind);
  return v_food;
end $$;

create function expiry_date(p_member users, p_text text, p_field text) returns date language plpgsql as $$
begin
  return parse_date(p_text, today_of(p_member), p_field, 36500);
end $$;

create function kitchen_refusal(p_problems jsonb) returns jsonb language sql stable as $$
  select refusal('gate_rejected', 'Nothing was changed. | Fix each problem and send the whole call again.', p_problems)
$$;
