-- Figures that a caller gives, and what can be wrong with them.

-- The fields that every food has. Any other is a micronutrient with its unit, such as sodium_mg.
create function macro_fields() returns text[] language sql immutable as $$
  select '{per,serving_g,source,kcal,kj,protein_g,carbs_g,fat_g,fiber_g,sugar_g,polyols_g,alcohol_g,abv}'::text[]
$$;

create function micronutrients_as_given(p_food food, p_given jsonb, p_field text) returns jsonb
language plpgsql stable as $$
declare
  v_grams numeric := case p_food.per when 'serving' then coalesce(p_food.serving_g, 200) else 100 end;
  v_amounts jsonb := '{}'::jsonb;
  v_key text;
  v_one record;
begin
  if (p_given -> 'saturated_fat_g')::numeric > coalesce(p_food.fat_g + 0.5, v_grams) then
    perform fail('invalid_argument', '%s.saturated_fat_g: it is more than all of its fat. Check both.', p_field);
  elsif (p_given -> 'added_sugar_g')::numeric > coalesce(p_food.sugar_g, p_food.carbs_g, v_grams) + 0.5 then
    perform fail('invalid_argument', '%s.added_sugar_g: it is more than all of its sugar. Check both.', p_field);
  end if;
  -- A label can print both, and then sodium is the more exact.
  for v_key in select key from jsonb_object_keys(p_given) key order by key <> 'salt_g' loop
    v_one := micronutrient_as_given(
      jsonb_build_object('nutrient', regexp_replace(v_key, '_[^_]*$', ''), 'amount', p_given -> v_key,
                         'unit', split_part(v_key, '_', -1)), v_grams, p_field || '.' || v_key);
    if v_one.nutrient is null then
      perform fail('invalid_argument', '%s: %s is not a nutrient that the diary keeps. | Leave it out.',
                   p_field, quoted(v_key));
    end if;
    v_amounts := v_amounts || jsonb_build_object(v_one.nutrient, v_one.amount);
  end loop;
  return v_amounts;
end $$;

create function is_sweetener(p_name text) returns boolean language plpgsql stable as $$
begin
  return exists (select from concepts join food_names on concept = id
                 where 'sweetener' = any (tags) and stems <@ (select (phrase_of(p_name)).stems));
end $$;

-- A label's figures as they are stored. p_usually_omits is the way of the labels where it is from. What a sweetener's
-- energy leaves unexplained is polyols, or acts like them.
create function as_stored(p_food food, p_usually_omits boolean) returns food language plpgsql stable as $$
declare
  v_given nutrients;
begin
  if p_food.polyols_g is null and coalesce(p_food.protein_g + p_food.fat_g, 0) < 0.1 * p_food.carbs_g
     and p_food.kcal < tolerance('sweetener_kcal') * (p_food.carbs_g - coalesce(p_food.fiber_g, 0)) then
    p_food.polyols_g := case when is_sweetener(p_food.name)
      then greatest(p_food.carbs_g - coalesce(p_food.fiber_g, 0) - coalesce(p_food.sugar_g, 0), 0) end;
  end if;
  v_given := nutrients_of_food(p_food);
  return with_nutrients(p_food, with_fiber_in_carbs(v_given, omits_fiber(
    v_given, case p_food.per when '100g' then 100 when 'serving' then p_food.serving_g end, p_food.per = 'serving',
    p_usually_omits)));
end $$;

-- Checks the caller's nutrition object and brings it to kcal and grams.
create function food_as_given(p_name text, p_nutrition jsonb, p_serving_ml numeric, p_country text, p_field text)
returns food language plpgsql as $$
declare
  v_food food := jsonb_populate_record(null::food, p_nutrition);
  v_others jsonb := p_nutrition - macro_fields();
  v_abv numeric := (p_nutrition -> 'abv')::numeric;
  v_ml_per_gram numeric;
begin
  if v_food.per is null and (v_food.source = 'user_stated' or v_food.serving_g is not null) then
    perform fail('invalid_argument',
                 '%s.per: it is required with user_stated or serving_g. | Say whether the figures are '
                 'per 100g, 100ml or serving.', p_field);
  end if;
  v_food.per := coalesce(v_food.per, '100g');
  v_food.source := coalesce(v_food.source, 'llm_knowledge');
  v_food.kcal := coalesce(v_food.kcal, kcal_from_kj((p_nutrition -> 'kj')::numeric));
  if v_food.kcal is null then
    perform fail('invalid_argument', '%s needs kcal or kj.', p_field);
  elsif greatest(v_food.kcal, v_food.protein_g, v_food.carbs_g, v_food.fat_g, v_food.fiber_g, v_food.sugar_g,
                 v_food.polyols_g, v_food.alcohol_g, v_food.serving_g) > 100000 then
    perform fail('too_large', '%s has a figure over 100,000. Check the numbers and their units.', p_field);
  elsif v_food.source <> 'user_stated' and num_nulls(v_food.protein_g, v_food.carbs_g, v_food.fat_g) > 0 then
    perform fail('invalid_argument', '%s needs protein_g, carbs_g and fat_g. | Only user_stated figures may leave them '
                 'out.', p_field);
  end if;
  if v_food.alcohol_g is null and v_abv is not null then
    -- Ethanol is lighter than water, so 100 g of a strong drink is more than 100 ml.
    v_ml_per_gram := ratio(1, 1 - 0.0013 * v_abv);
    v_food.alcohol_g := 0.00789 * v_abv * case v_food.per when '100ml' then 100 when '100g' then 100 * v_ml_per_gram
                                            else coalesce(p_serving_ml, v_food.serving_g * v_ml_per_gram) end;
    if v_food.alcohol_g is null and v_abv > 0 then
      perform fail('invalid_argument',
                   '%s.abv: it needs the size of the serving. | Send ml_per_unit, or alcohol_g in its '
                   'place.', p_field);
    end if;
  end if;
  if v_others <> '{}' then
    v_food.micronutrients := micronutrients_as_given(v_food, v_others, p_field);
  end if;
  if v_food.per = 'serving' and v_food.source = 'llm_knowledge' then
    v_food.source := 'llm_estimate';
  end if;
  v_food.name := p_name;
  return as_stored(v_food, labels_omit_fiber(p_country));
end $$;

-- Its carbs as the label or the caller had them.
create function given_carbs(p_food food) returns numeric language sql immutable as $$
  select p_food.carbs_g - case when has_flag(p_food.partial, 'given_without_fiber') then coalesce(p_food.fiber_g, 0)
                               else 0 end
$$;

-- Null if a food could have these figures, else why not. p_serving_g is for figures per serving.
create function impossibility(p_food food, p_serving_g numeric) returns text language plpgsql stable as $$
declare
  v_times numeric := case when p_food.per = 'serving' then ratio(100, p_serving_g) else 1 end;
  v_macros numeric := v_times * (coalesce(p_food.protein_g, 0) + coalesce(p_food.carbs_g, 0)
                                 + coalesce(p_food.fat_g, 0) + coalesce(p_food.alcohol_g, 0));
begin
  -- 100 ml of honey weighs 140 g.
  if round(p_food.kcal * v_times, 12) > 950
     or round(v_macros, 12) > (case p_food.per when '100ml' then 150 else 110 end) then
    return format('No food has %s kcal with %s g of protein, carbs, fat and alcohol in 100 %s, as %s would. Check what '
                  'the figures are per, and send kJ as kj.', tenth(p_food.kcal * v_times), tenth(v_macros),
                  case p_food.per when '100ml' then 'ml' else 'g' end, quoted(p_food.name));
  end if;
  return null;
end $$;

-- Null when the energy fits the macros, else the likely cause and cure. p_kj is the caller's, if it sent any.
create function energy_mismatch(p_food food, p_kj numeric) returns text language plpgsql stable as $$
declare
  v_carbs numeric := given_carbs(p_food);
  v_miss integer := atwater_misses(
    p_food.kcal, p_food.protein_g, v_carbs, p_food.fat_g, p_food.fiber_g, p_food.polyols_g, p_food.alcohol_g,
    case when p_food.per = 'serving' then greatest(10, p_food.serving_g * 0.2) else 20 end);
  v_energy numeric := macro_kcal(p_food.protein_g, v_carbs, p_food.fat_g, p_food.alcohol_g);
  v_least numeric;
  v_cause text;
begin
  if v_miss = 0 and p_kj is null and v_energy is not null then
    return null;
  end if;
  v_least := macro_kcal(coalesce(p_food.protein_g, 0), 0, coalesce(p_food.fat_g, 0), 0);
  if abs(kcal_from_kj(p_kj) - p_food.kcal) > greatest(5, 0.1 * p_food.kcal) then
    v_cause := format('%s kJ is %s kcal. Check both.', p_kj, round(kcal_from_kj(p_kj)));
  elsif v_miss <> 0 then
    v_cause := format('its macros come to about %s. ', round(v_energy)) || case
      when v_miss < 0 and p_kj is not null and is_near(p_food.kcal * 4.184, v_energy, 0.15)
        then 'The kj figure looks like kcal: send it as kcal.'
      when v_miss < 0 then 'If it is rich in fibre or sugar-free, add fiber_g or polyols_g. Otherwise check the '
        'figures and what they are per.'
      when p_kj is null and is_near(kcal_from_kj(p_food.kcal), v_energy, 0.15)
        then 'The figure looks like kJ: send it as kj.'
      when p_food.alcohol_g is null then 'If it is an alcoholic drink, add abv; if it is rich in fibre, add fiber_g. '
        'Otherwise check the figures.'
      else 'Check the figures and what they are per.' end;
  elsif v_energy is null and v_least > 1.25 * p_food.kcal + 20 then
    v_cause := format('its protein and fat alone come to %s. Check the figures.', round(v_least));
  end if;
  return format('%s is given as %s kcal, but ', quoted(p_food.name), tenth(p_food.kcal)) || v_cause;
end $$;
