-- What one of a counted unit weighs, and whose size that is: the user's words, else what the member once answered, else
-- the catalogue's portion, else the caller's.

-- "2 chicken thighs" counts thighs, and a piece of fries is a fry. One of some "egg cups" is no measuring cup.
create function portion_of_thing(p_portions jsonb, p_unit text, p_kind text, p_naming naming) returns numeric
language plpgsql stable as $$
declare
  v_words text[] := (p_naming.phrase).words;
begin
  return coalesce(
    case when p_unit in ('whole', 'item', 'each', 'unit') or p_unit = any (v_words) or p_kind = 'size'
      then with_whole(p_portions, terms_beyond(v_words, p_naming.matched_terms) || last_of(v_words)) -> 'whole' end,
    case when p_kind = 'size' then p_portions -> 'piece'
         when p_unit = 'piece' and is_counted(last_of(v_words)) then p_portions -> last_of(v_words) end
  )::numeric;
end $$;

-- What these portions give for one of a unit, at the size that was said.
create function portion_for(p_portions jsonb, p_unit text, p_kind text, p_naming naming, p_description description)
returns numeric language plpgsql stable as $$
declare
  v_size text := nullif(p_description.size, 'whole');
  v_grams numeric := (p_portions -> p_unit)::numeric;
begin
  if p_portions is null or p_kind = 'size' and v_grams is not null then
    return v_grams;
  elsif p_portions ? v_size and (p_kind = 'part') = (v_size in ('thick', 'thin')) and p_kind <> 'package' then
    return (p_portions -> v_size)::numeric;
  elsif p_description.is_unusual_size then
    return null;
  elsif p_kind = 'size' then
    return portion_of_thing(p_portions, p_unit, p_kind, p_naming)
      * (select size_factor from facets where value = p_unit);
  elsif v_grams is null and p_kind = 'each' then
    v_grams := portion_of_thing(p_portions, p_unit, p_kind, p_naming);
  end if;
  return v_grams * coalesce(p_description.size_factor, 1);
end $$;

-- What such a vessel usually holds of such a food, or with no vessel, a usual helping.
create function usual_grams_in(p_vessel_ml numeric, p_density numeric, p_expected expectation, p_size_factor numeric)
returns numeric language plpgsql immutable as $$
begin
  return coalesce(p_size_factor, 1) * case when p_vessel_ml is null then p_expected.usual_g else least(
    p_vessel_ml * coalesce(p_density, p_expected.density, tolerance('usual_density')),
    case p_expected.kind when 'drink' then 1 else tolerance('vessel_of_helpings') end * p_expected.usual_g) end;
end $$;

-- A unit that the food's own figures know: a label's serving, or a share of a recipe.
create function measure_by_share(p_part part, p_food food, p_whose sized_by) returns measure
language plpgsql immutable as $$
declare
  v_is_serving boolean := p_food.per = 'serving' and p_part.base_unit = 'serving';
  v_basis_g numeric := case p_food.per when '100g' then 100 when 'serving' then p_food.serving_g
                       else 100 * p_food.density end;
  v_share numeric := case
    when v_is_serving and p_food.whole_share is null then 1
    when p_food.whole_share is not null and p_part.base_unit in ('batch', 'pot', 'recipe')
      then (p_food.shares -> 'whole')::numeric
    else (p_food.shares -> p_part.unit_key)::numeric end;
begin
  if v_share is null or p_whose = 'words' and not (v_is_serving or v_basis_g is null and p_food.per = 'serving') then
    return null;
  end if;
  return row(coalesce(v_share * v_basis_g, p_part.grams_per_unit),
             case p_food.per when '100ml' then 100 * v_share else p_part.ml_per_unit end, v_share, 'unit')::measure;
end $$;

-- A caller who sends an American can has only recalled one.
create function takes_local_size(p_part part, p_food food, p_expected expectation) returns boolean
language plpgsql immutable as $$
begin
  return (p_food.source = 'reference' or starts_with(p_food.source, 'llm_')) and p_food.per <> 'serving'
    and (p_food.per = '100ml' or coalesce(p_food.density, p_expected.density) is not null)
    and (not has_sent_size(p_part) or p_part.unit_kind <> 'vessel' and is_near(
           coalesce(p_part.ml_per_unit, p_part.grams_per_unit),
           (coalesce(p_food.portions,
                     p_expected.portions) -> p_part.base_unit)::numeric, tolerance('same_package_share')));
end $$;

-- The caller's size gives way only to the same food's in the same unit, and one that is far off is another thing.
create function gives_way_to(
  p_own numeric, p_part part, p_food food, p_sizing sizing, p_description description, p_expected expectation
) returns boolean language plpgsql immutable as $$
declare
  v_times numeric := p_part.grams_per_unit / p_own;
begin
  return p_part.is_gross is not true and p_part.waste_g is null and p_food.portions ? p_part.base_unit and (
    p_sizing.trusts_catalogue and p_part.unit_kind in ('each', 'size', 'part')
      and v_times between tolerance('portion_least') and tolerance('portion_most')
    -- A fruit that is recalled heavier has its peel on, in any country.
    or p_expected.kind = 'grown' and p_description.size is null
      and v_times between 1 and tolerance('unpeeled_most') * 100 / (100 - p_expected.waste_pct));
end $$;

-- The size that the member last had, else that of such a vessel or of such foods.
create function usual_measure(
  p_part part, p_food food, p_naming naming, p_description description, p_memory memory, p_expected expectation
) returns measure language plpgsql stable as $$
declare
  v_usual_ml numeric := (unit_of(p_part)).usual_ml;
  v_grams numeric;
begin
  if coalesce(p_memory.last_grams, p_memory.last_ml, p_memory.last_share) is not null
     and not p_description.is_unusual_size then
    return row(p_memory.last_grams, p_memory.last_ml,
               case when p_food.food_id = (p_memory.past).food_id and p_food.per = 'serving'
                 then p_memory.last_share end, 'memory')::measure;
  elsif p_food.whole_share is not null and p_part.unit_kind <> 'part' and v_usual_ml * p_food.density is not null then
    v_grams := round(v_usual_ml * p_food.density * coalesce(p_description.size_factor, 1));
    -- The cook's own serving is a better bowl than anyone's, if a bowl can hold it.
    if p_food.shares ? 'serving' and v_usual_ml >= tolerance('meal_vessel_ml') and p_description.size is null
       and p_food.serving_g between v_grams and tolerance('heaped_vessel_times') * v_grams then
      v_grams := p_food.serving_g;
    end if;
  elsif p_part.unit_kind = 'vessel' and coalesce(p_food.density, p_expected.usual_g) is not null then
    v_grams := round(usual_grams_in(v_usual_ml, p_food.density, p_expected, p_description.size_factor));
  else
    v_grams := coalesce(
      case when p_expected.is_sure and not p_description.has_own_size
        then portion_for(p_expected.portions, p_part.base_unit, p_part.unit_kind, p_naming, p_description) end,
      case when p_part.unit_kind = 'part' then round(v_usual_ml * p_food.density) end);
  end if;
  return row(v_grams, case when p_food.per = '100ml' then ratio(v_grams, p_expected.density) end,
             null, 'usual')::measure;
end $$;

create function own_portion(p_part part, p_food food, p_naming naming, p_description description) returns numeric
language sql stable as $$
  select case
    when p_part.base_unit = 'serving' and p_food.whole_share is null and p_food.serving_g is not null
      then p_food.serving_g
    when p_food.source <> 'reference' then (p_food.portions -> p_part.unit_key)::numeric
    else portion_for(p_food.portions, p_part.base_unit, p_part.unit_kind, p_naming, p_description) end
$$;

create function counted_measure(
  p_part part, p_food food, p_sizing sizing, p_naming naming, p_description description, p_memory memory,
  p_expected expectation
) returns measure language plpgsql stable as $$
declare
  v_one measure := case when p_food.per = 'serving' or p_food.shares is not null
                     then measure_by_share(p_part, p_food, p_sizing.whose) end;
  v_own numeric;
begin
  if v_one.share is not null then
    return v_one;
  elsif p_sizing.whose = 'words' then
    return row(p_sizing.grams, p_sizing.ml, null, 'words')::measure;
  elsif p_sizing.whose = 'memory' and p_food.per <> 'serving' then
    return row(case p_food.per when '100g' then p_sizing.grams end,
               case p_food.per when '100ml' then p_sizing.grams end, null, 'memory')::measure;
  elsif p_sizing.local_ml is not null and takes_local_size(p_part, p_food, p_expected) then
    return row(p_sizing.local_ml * coalesce(p_food.density, p_expected.density), p_sizing.local_ml, null,
               'catalogue')::measure;
  end if;
  v_own := own_portion(p_part, p_food, p_naming, p_description);
  if v_own is not null and (not has_sent_size(p_part) or p_food.source <> 'reference'
                            or gives_way_to(v_own, p_part, p_food, p_sizing, p_description, p_expected)) then
    return row(v_own, null, null, 'catalogue')::measure;
  elsif has_sent_size(p_part) then
    return row(p_part.grams_per_unit, p_part.ml_per_unit, null, 'caller')::measure;
  end if;
  return usual_measure(p_part, p_food, p_naming, p_description, p_memory, p_expected);
end $$;
