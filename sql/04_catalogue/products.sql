-- Reads a record of Open Food Facts, as volunteers really type them. What cannot be trusted is left unknown and named.

-- Its numbers can be text.
create function product_number(p_value jsonb) returns numeric language sql immutable as $$
  select trim_scale(round(number, 12)) from decimal_value(p_value #>> '{}') number where number >= 0 and number < 1e9
$$;

-- The current API's sets of nutrients, in the earlier one's flat keys, where every mass is in grams. What was typed
-- from the packet goes before the service's own summary, the most trusted set first, and its guesses from the
-- ingredients are left out. Of equal keys the aggregate keeps the last.
create function flat_nutriments(p_record jsonb) returns jsonb language plpgsql stable as $$
begin
  return coalesce((
    select jsonb_object_agg(
      concat(key, case when one_set ->> 'preparation' = 'prepared' then '_prepared' end,
             case when one_set ->> 'per' = 'serving' then '_serving' else '_100g' end),
      product_number(value -> 'value') * coalesce(grams_in_micro_unit(lower(value ->> 'unit')), 1)
      order by place desc)
    from (select p_record #> '{nutrition,aggregated_set}' as one_set, 1e9 as place
          union all
          select * from jsonb_path_query(p_record, 'lax $.nutrition.input_sets[*] ? (@.source != "estimate")')
            with ordinality) sets,
      jsonb_each(case jsonb_typeof(one_set -> 'nutrients') when 'object' then one_set -> 'nutrients' end)
    where one_set ->> 'per' in ('100g', '100ml', 'serving') and value ->> 'source' is distinct from 'estimate'
      and product_number(value -> 'value') is not null and coalesce(lower(value ->> 'unit'), '') not in ('iu', '% dv')),
    case jsonb_typeof(p_record -> 'nutriments') when 'object' then p_record -> 'nutriments' end, '{}');
end $$;

-- The figures under one ending of the keys. `energy` is kJ whatever its unit field says, and of two energies the one
-- that fits the macros is believed.
create function product_figures(p_nutriments jsonb, p_ending text) returns food language plpgsql stable as $$
declare
  v_most numeric := case when p_ending like '%100g' then 100 else 1000 end;
  v_typed jsonb := (select coalesce(jsonb_object_agg(left(key, -char_length(p_ending)), product_number(value)), '{}')
                    from jsonb_each(p_nutriments)
                    where right(key, char_length(p_ending)) = p_ending and product_number(value) <= v_most
                      * case when key like 'energy-kcal%' then 9.5 when key like 'energy%' then 39.75 else 1 end);
  v_food food;
  v_from_kj food;
begin
  v_food.per := case v_most when 100 then '100g' else 'serving' end;
  select "energy-kcal", proteins, coalesce("carbohydrates-total", carbohydrates), fat, fiber, sugars, polyols,
         0.789 * case when v_most = 100 then alcohol end, kcal_from_kj(coalesce("energy-kj", energy))
  into v_food.kcal, v_food.protein_g, v_food.carbs_g, v_food.fat_g, v_food.fiber_g, v_food.sugar_g, v_food.polyols_g,
       v_food.alcohol_g, v_from_kj.kcal
  from jsonb_to_record(v_typed) as typed (
    "energy-kcal" numeric, "energy-kj" numeric, energy numeric, proteins numeric, carbohydrates numeric,
    "carbohydrates-total" numeric, fat numeric, fiber numeric, sugars numeric, polyols numeric, alcohol numeric);
  v_from_kj := jsonb_populate_record(v_food, jsonb_build_object('kcal', v_from_kj.kcal));
  if v_from_kj.kcal is not null and (v_food.kcal is null or (v_food.kcal = 0 and v_from_kj.kcal > 5)
       or (energy_mismatch(v_food, null) is not null and energy_mismatch(v_from_kj, null) is null)) then
    v_food.kcal := v_from_kj.kcal;
  end if;
  return v_food;
end $$;

create function product_micronutrients(p_nutriments jsonb, p_ending text) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_object_agg(nutrient, ratio(grams, grams_in_micro_unit(unit))) from nutrient_units,
      lateral (select coalesce(product_number(p_nutriments -> (translate(nutrient, '_', '-') || p_ending)),
                               product_number(p_nutriments -> (case nutrient when 'sodium' then 'salt'
                                                                 else barcode_name end || p_ending))
                                 * case nutrient when 'sodium' then sodium_in_salt(1) else 1 end) as grams) given
    where grams is not null);
end $$;

-- The usual slip is milligrams typed as grams, and whoever made it once has made it throughout. A tablet may hold far
-- more than any food.
create function are_micronutrients_possible(p_food food, p_serving numeric) returns boolean
language plpgsql stable as $$
declare
  v_hundreds numeric := case p_food.per when 'serving' then 10 else 1 end;
  v_salt_g numeric := 0.0025 * coalesce((p_food.micronutrients -> 'sodium')::numeric, 0);
begin
  return v_salt_g + coalesce(p_food.protein_g + p_food.carbs_g + p_food.fat_g, 0) <= 103 * v_hundreds
    and v_salt_g * coalesce(p_serving / 100, case p_food.per when 'serving' then 1 else 0 end) <= 15
    and not exists (
      select from jsonb_each(p_food.micronutrients) join nutrient_units on nutrient = key
      where value::numeric > v_hundreds * least(
        100 * greatest_share_of(nutrient, unit) / grams_in_micro_unit(unit),
        case when p_food.per <> 'serving' and (p_serving <= 6) is not true then most_in_100g end));
end $$;

-- A printed size in the unit that is asked for. The printed sizes are more often right than the unit fields.
create function printed_size(p_text text, p_kind text) returns numeric language plpgsql stable as $$
begin
  return (select nullif(decimal_value(size[1]) * coalesce(grams, ml), 0)
          from regexp_matches(lower(p_text), '([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?(k?g|[mcd]?l|fl\.? ?oz|oz)\M', 'g')
                 with ordinality printed (size, place)
            join units on unit = regexp_replace(size[2], '^fl.*', 'fl_oz')
          where kind = p_kind order by unit not in ('g', 'ml'), place limit 1);
end $$;

create function size_of(p_record jsonb, p_printed text, p_field text, out grams numeric, out ml numeric)
language plpgsql stable as $$
declare
  v_number numeric := nullif(product_number(p_record -> p_field), 0);
  v_unit text := p_record ->> (p_field || '_unit');
begin
  grams := printed_size(p_record ->> p_printed, 'weight');
  ml := printed_size(p_record ->> p_printed, 'volume');
  -- The number has "6 x 330 ml" multiplied out.
  if grams is not null and ml is null then
    grams := coalesce(v_number, grams);
  elsif grams is null and (ml is not null or v_unit = 'ml') then
    ml := coalesce(v_number, ml);
  elsif grams is null then
    grams := v_number;
  end if;
end $$;

-- One form's figures per 100, or per serving where its size is unknown or makes them impossible.
create function product_form(p_nutriments jsonb, p_form text, p_serving numeric, p_name text, p_omits_fiber boolean,
                             out food food, out doubts text[]) language plpgsql stable as $$
declare
  v_ending text := p_form || '_100g';
  v_food food := product_figures(p_nutriments, v_ending);
  v_each food := product_figures(p_nutriments, p_form || '_serving');
  v_serving numeric := p_serving;
begin
  if v_food.kcal is null and v_each.kcal is not null then
    v_ending := p_form || '_serving';
    v_food := v_each;
    if impossibility(v_food, v_serving) is not null then
      v_serving := null;
      doubts := '{serving}'::text[];
    end if;
    v_food.alcohol_g := (product_figures(p_nutriments, p_form || '_100g')).alcohol_g * v_serving / 100;
  end if;
  v_food.micronutrients := product_micronutrients(p_nutriments, v_ending);
  if v_food.per = 'serving' and v_serving is not null then
    v_food := food_times(v_food, ratio(100, v_serving));
    v_food.per := '100g';
  end if;
  if impossibility(v_food, null) is not null then
    v_food := with_nutrients(v_food, bare_energy(v_food.kcal, null));
    doubts := doubts || 'macros'::text;
  end if;
  if v_food.sugar_g > v_food.carbs_g + 1 then
    v_food.sugar_g := null;
    doubts := doubts || 'sugar_g'::text;
  end if;
  if (v_food.micronutrients -> 'saturated_fat')::numeric > v_food.fat_g + 1 then
    v_food.micronutrients := nullif(v_food.micronutrients - 'saturated_fat', '{}');
    doubts := doubts || 'saturated_fat'::text;
  end if;
  if v_food.micronutrients is not null and not are_micronutrients_possible(v_food, v_serving) then
    v_food.micronutrients := null;
    doubts := doubts || 'micronutrients'::text;
  end if;
  v_food.name := p_name;
  food := case when product_number(p_nutriments -> ('carbohydrates-total' || v_ending)) is null
    then as_stored(v_food, p_omits_fiber)
    else with_nutrients(v_food, with_fiber_in_carbs(nutrients_of_food(v_food), false)) end;
end $$;

-- How many times a size holds the food's 100 g or 100 ml.
create function share_in(p_food food, p_grams numeric, p_ml numeric) returns numeric language sql immutable as $$
  select case p_food.per when '100g' then coalesce(p_grams, p_ml * p_food.density)
                         when '100ml' then coalesce(p_ml, ratio(p_grams, p_food.density)) end / 100
$$;

-- Adds the serving, and the thing that it counts, as in "2 biscuits (30 g)".
create function with_serving(p_food food, p_share numeric, p_printed text) returns food language plpgsql stable as $$
declare
  v_counted text[] := regexp_match(lower(p_printed), '(?:^|\()([1-9][0-9]?) ([a-z]{3,20}) ?(?:\(|\)|$)');
  v_unit text := case when name_words(v_counted[2]) <> '{}' then unit_key(v_counted[2], null, 'serving_size') end;
begin
  if p_share is not null then
    p_food.shares := coalesce(p_food.shares, '{}') || jsonb_build_object('serving', p_share) || case
      when v_unit is null or not is_counted(v_unit) then '{}'
      else jsonb_build_object(v_unit, ratio(p_share, v_counted[1]::numeric)) end;
  end if;
  return p_food;
end $$;

-- The service means `carbohydrates` to be without fibre, but people type them from the packet. Codes that start with
-- 00 to 13, 754 or 755 are issued in the United States and Canada, 45 and 49 in Japan, and 880 in Korea.
create function product_omits_fiber(p_barcode text) returns boolean language sql immutable as $$
  select case when char_length(p_barcode) = 8 then p_barcode !~ '^(0|4[59]|880)'
              else right(lpad(p_barcode, 14, '0'), 13) !~ '^(0|1[0-3]|75[45]|4[59]|880)' end
$$;

create function product_of(p_barcode text, p_record jsonb) returns product language plpgsql stable as $$
declare
  v_nutriments jsonb := flat_nutriments(p_record);
  v_serving record := size_of(p_record, 'serving_size', 'serving_quantity');
  v_package record := size_of(p_record, 'quantity', 'product_quantity');
  v_size numeric := coalesce(v_serving.grams, v_serving.ml);
  v_name text := coalesce(p_record ->> 'product_name_en', p_record ->> 'product_name', '');
  v_omits_fiber boolean := product_omits_fiber(p_barcode);
  v_form record := product_form(v_nutriments, '', case when v_size <= 5000 then v_size end, v_name, v_omits_fiber);
  v_sold food := v_form.food;
  v_doubts text[] := coalesce(v_form.doubts, '{}');
  v_prepared food;
  v_is_liquid boolean;
  v_share numeric;
begin
  v_form := product_form(v_nutriments, '_prepared', case when v_size <= 5000 then v_size end, v_name, v_omits_fiber);
  v_prepared := v_form.food;
  -- A serving that is typed in milligrams is a slip, unless this is a tablet.
  if v_size > 5000 or 'serving' = any (v_doubts) or (v_size < 1 and v_sold.kcal > 0 and v_package.ml is not null) then
    v_doubts := array_remove(v_doubts, 'serving') || 'serving'::text;
    select null::numeric as grams, null::numeric as ml into v_serving;
  end if;
  -- Something dry that is sold by weight is no drink, though its serving is given as one.
  v_is_liquid := case
    when printed_size(p_record ->> 'serving_size', 'weight') is not null then false
    when v_package.ml is null and (printed_size(p_record ->> 'quantity', 'weight') is not null
                                   or v_sold.kcal > 150 and (p_record ->> 'product_quantity_unit' = 'g'
                                                             or v_prepared.kcal is not null))
      then v_serving.ml is not null and v_prepared.kcal is null and v_sold.kcal <= 150
    else coalesce(v_serving.ml, v_package.ml) is not null or '100ml' in (
      p_record ->> 'nutrition_data_per', p_record #>> '{nutrition,aggregated_set,per}') end is true;
  v_sold.per := case when v_sold.per = '100g' and v_is_liquid then '100ml' else v_sold.per end;
  v_sold.density := case when v_prepared.kcal is null and v_serving.grams / v_serving.ml between 0.3 and 1.6
                      then round(v_serving.grams / v_serving.ml, 4) end;
  -- A size with no unit is in that of the figures.
  if v_is_liquid and v_serving.ml is null then
    v_serving.ml := v_serving.grams;
  end if;
  v_share := share_in(v_sold, v_serving.grams, v_serving.ml);

  if v_prepared.kcal is not null then
    v_prepared.per := case when v_prepared.per = '100g' and v_serving.ml is not null then '100ml'
                           else v_prepared.per end;
    -- Nobody eats 200 g of soup powder.
    if v_sold.kcal is null or v_prepared.per = '100ml' and v_sold.per = '100g'
       or ((v_share * v_sold.kcal > 500 or v_serving.ml >= 100) and v_prepared.kcal < v_sold.kcal / 2) then
      v_prepared := with_serving(v_prepared, share_in(v_prepared, v_serving.grams, v_serving.ml),
                                 p_record ->> 'serving_size');
      v_share := null;
    end if;
  elsif v_share is null and v_sold.per <> 'serving' and coalesce(v_serving.grams, v_serving.ml) is not null then
    v_doubts := v_doubts || 'serving'::text;
  end if;
  v_sold := with_serving(v_sold, v_share, p_record ->> 'serving_size');

  v_share := share_in(v_sold, v_package.grams, coalesce(v_package.ml, case
    when printed_size(p_record ->> 'quantity', 'weight') is null or v_sold.kcal <= 150 then v_package.grams end));
  if v_share <= 200 then
    v_sold.shares := coalesce(v_sold.shares, '{}') || jsonb_build_object('package', v_share);
  elsif v_sold.per <> 'serving' and coalesce(v_package.grams, v_package.ml) is not null then
    v_doubts := v_doubts || 'package'::text;
  end if;
  return named_product(p_barcode, p_record, v_sold, v_prepared, v_doubts || v_form.doubts);
end $$;

-- A record with only prepared figures is that one food.
create function named_product(p_barcode text, p_record jsonb, p_sold food, p_prepared food, p_doubts text[])
returns product language plpgsql stable as $$
declare
  v_brands text := jsonb_path_query_first(p_record, 'lax $.brands[0]') #>> '{}';
  v_brand text := nullif(left(btrim(split_part(v_brands, ',', 1)), 200), '');
  v_name text := left(coalesce(nullif(btrim(p_record ->> 'product_name_en'), ''),
                               nullif(btrim(p_record ->> 'product_name'), ''), v_brand, 'Product ' || p_barcode), 180);
begin
  select 'barcode_' || p_barcode, v_name, v_brand, 'barcode'
  into p_sold.food_id, p_sold.name, p_sold.brand, p_sold.source;
  if p_prepared.kcal is null then
    return row(p_sold, null, p_doubts)::product;
  end if;
  select p_sold.food_id || case when p_sold.kcal is null then '' else '_prepared' end, v_name || ' (as prepared)',
         v_brand, 'barcode'
  into p_prepared.food_id, p_prepared.name, p_prepared.brand, p_prepared.source;
  return case when p_sold.kcal is null then row(p_prepared, null, p_doubts)::product
              else row(p_sold, p_prepared, p_doubts)::product end;
end $$;
