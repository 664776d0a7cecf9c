-- What one unit of a candidate weighs, and whose size that is: the user's words, else what the member once answered,
-- else the catalogue's portion, else the caller's.

create function covers(p_said quantity, p_per_unit numeric, p_amount numeric) returns boolean
language sql immutable as $$
  select coalesce(p_amount between 0.99 * p_said.value * p_per_unit and 1.01 * p_said.upto * p_per_unit, false)
$$;

create function spoken_grams(p_said quantity) returns numeric language sql immutable as $$
  select case p_said.unit_kind when 'weight' then p_said.unit_size end
$$;

-- Millilitres in one of the spoken unit. A pint or a spoon is whichever the part's is, and a drink's ounces are fluid.
create function spoken_ml(p_said quantity, p_part part, p_country text) returns numeric language plpgsql stable as $$
begin
  if p_said.unit = 'pint' then
    return ml_in(case when p_part.unit_key like 'pint%' then p_part.unit_key
                      else unit_key('pint', p_country, 'unit') end);
  elsif p_said.unit_kind = 'volume' and starts_with(p_part.unit_key, p_said.unit || '_') then
    return (p_part.base).ml;
  elsif p_said.unit = 'oz' and (p_part.base).kind <> 'weight' then
    return ml_in('fl_oz');
  end if;
  return case p_said.unit_kind when 'volume' then p_said.unit_size end;
end $$;

-- The size that the words give for one of a unit, as in "two 330 ml cans". Where the caller sent one too, the words
-- must agree with it.
create function with_spoken_size(p_facts size_facts, p_part part, p_said quantity[], p_is_drink boolean, p_country text)
returns size_facts language plpgsql stable as $$
declare
  v_said quantity;
  v_ml numeric;
  v_times numeric;
begin
  foreach v_said in array p_said loop
    continue when not is_measured(v_said.unit_kind) or v_said.unit = p_part.unit_key or v_said.is_implied;
    v_ml := spoken_ml(v_said, p_part, p_country);
    if coalesce(p_part.grams_per_unit, p_part.ml_per_unit) is not null then
      foreach v_times in array array[1, p_part.amount] loop
        if covers(v_said, spoken_grams(v_said), v_times * p_part.grams_per_unit)
           or covers(v_said, v_ml, v_times * p_part.ml_per_unit) then
          return row('words', p_part.grams_per_unit, p_part.ml_per_unit, p_facts.helping, false, null,
                     null)::size_facts;
        end if;
      end loop;
    elsif not is_measured((p_part.base).kind) and (p_part.amount = 1 or v_said.is_for_each or v_said.of_unit is not null
            or exists (select from unnest(p_said) count
                       where not is_measured(count.unit_kind) and covers(count, 1, p_part.amount)
                         and lower(v_said.tokens) - upper(count.tokens) between 0 and 1))
          and (coalesce(v_said.of_unit, (p_part.base).unit) = (p_part.base).unit or cardinality(p_said) = 1
               or not exists (select from unnest(p_said) where unit = (p_part.base).unit)) then
      p_facts.whose := 'words';
      p_facts.ml := case when p_is_drink or v_said.unit_kind = 'volume' then v_said.value * v_ml end;
      p_facts.grams := case when p_facts.ml is null then v_said.value * spoken_grams(v_said) end;
      return p_facts;
    end if;
  end loop;
  return p_facts;
end $$;

-- The catalogue's portions are those of its sources' country: even a medium apple is smaller elsewhere.
create function size_facts_of(
  p_part part, p_description description, p_memory memory, p_expected expectation, p_said quantity[], p_country text
) returns size_facts language plpgsql stable as $$
declare
  v_facts size_facts;
  v_said quantity;
  v_helping text := case when not is_measured((p_part.base).kind) then (p_part.base).unit end;
  v_remembered numeric;
begin
  if (p_part.base).kind = 'weight' and cardinality(p_said) = 1 and p_said[1].unit_kind = 'weight' then
    return v_facts;
  end if;
  foreach v_said in array p_said loop
    v_helping := case when v_said.unit_kind = 'vessel' then v_said.unit else v_helping end;
  end loop;
  v_facts.helping := concat_ws(' ', nullif(p_description.size, 'whole'), v_helping);
  v_facts.trusts_catalogue := p_description.size is null and not p_description.has_own_size
    and exists (select from sources where country = p_country and not is_added);
  if p_description.size is null and (p_part.base).kind in ('package', 'part', 'vessel') then
    v_facts.local_ml := (select ml from local_sizes
                         where unit = (p_part.base).unit and concept = any (((p_description.naming).concept).classes)
                           and country = p_country order by position limit 1);
  end if;
  if p_part.size_is_given then
    return row('words', p_part.grams_per_unit, p_part.ml_per_unit, v_facts.helping, false, null, null)::size_facts;
  elsif (p_part.base).kind <> 'weight' then
    v_facts := with_spoken_size(v_facts, p_part, p_said,
                                p_expected.kind = 'drink' or (p_part.food).per = '100ml', p_country);
  end if;
  v_remembered := p_memory.sizes[array_position(p_memory.size_units, v_facts.helping)];
  if v_facts.whose is null and v_helping = (p_part.base).unit and v_remembered is not null then
    v_facts.whose := 'memory';
    v_facts.grams := v_remembered;
  end if;
  return v_facts;
end $$;

-- What these portions give for one of a unit, at the size that was said. "2 chicken thighs" counts thighs.
create function portion_for(p_portions jsonb, p_unit text, p_kind text, p_description description) returns numeric
language plpgsql stable as $$
declare
  v_words text[] := ((p_description.naming).phrase).words;
  v_size text := nullif(p_description.size, 'whole');
  v_grams numeric := (p_portions -> p_unit)::numeric;
begin
  if p_portions is null or p_kind = 'size' and v_grams is not null then
    return v_grams;
  elsif p_portions ? v_size and (p_kind = 'part') = (v_size in ('thick', 'thin')) and p_kind <> 'package' then
    return (p_portions -> v_size)::numeric;
  elsif p_description.is_unusual_size then
    return null;
  elsif v_grams is null and p_kind in ('each', 'size') then
    v_grams := case when p_unit in ('whole', 'item', 'each', 'unit') or p_unit = any (v_words) or p_kind = 'size' then
      (with_whole(p_portions, array(select unnest(v_words) except select unnest(((p_description.naming).match).terms))
                              || v_words[cardinality(v_words)]) -> 'whole')::numeric end;
    -- A piece of fries is a fry.
    v_grams := coalesce(v_grams, case when p_kind = 'size' then p_portions -> 'piece'
      when p_unit = 'piece' then p_portions -> v_words[cardinality(v_words)] end::numeric);
    if p_kind = 'size' then
      return v_grams * (select size_factor from facets where value = p_unit);
    end if;
  end if;
  return v_grams * coalesce(p_description.size_factor, 1);
end $$;

-- What such a vessel usually holds of such a food, or with no vessel, a usual helping.
create function usual_grams_in(p_vessel units, p_density numeric, p_expected expectation, p_description description)
returns numeric language sql immutable as $$
  select coalesce(p_description.size_factor, 1) * case when p_vessel.usual_ml is null then p_expected.usual_g
    else least(p_vessel.usual_ml * coalesce(p_density, p_expected.density, 0.8),
               case p_expected.kind when 'drink' then 1 else 1.6 end * p_expected.usual_g) end
$$;

create function counted_measure(
  p_part part, p_food food, p_facts size_facts, p_description description, p_memory memory, p_expected expectation
) returns measure language plpgsql stable as $$
declare
  v_unit units := p_part.base;
  v_basis_g numeric := case p_food.per when '100g' then 100 when 'serving' then p_food.serving_g
                       else 100 * p_food.density end;
  v_share numeric := case
    when p_food.per = 'serving' and v_unit.unit = 'serving' and p_food.whole_share is null then 1
    else (p_food.shares -> case when p_food.whole_share is not null and v_unit.unit in ('batch', 'pot', 'recipe')
                             then 'whole' else p_part.unit_key end)::numeric end;
  v_own numeric;
  v_size numeric;
begin
  if v_share is not null and (p_facts.whose is distinct from 'words' or v_basis_g is null and p_food.per = 'serving'
                              or p_food.per = 'serving' and v_unit.unit = 'serving') then
    return row(coalesce(v_share * v_basis_g, p_part.grams_per_unit),
               case p_food.per when '100ml' then 100 * v_share else p_part.ml_per_unit end, v_share, 'unit')::measure;
  elsif p_facts.whose = 'words' then
    return row(p_facts.grams, p_facts.ml, null, 'words')::measure;
  elsif p_facts.whose = 'memory' and p_food.per <> 'serving' then
    return row(case p_food.per when '100g' then p_facts.grams end, case p_food.per when '100ml' then p_facts.grams end,
               null, 'memory')::measure;
  end if;

  -- A caller who sends an American can has only recalled one.
  v_own := (coalesce(p_food.portions, p_expected.portions) -> v_unit.unit)::numeric;
  v_size := coalesce(p_part.ml_per_unit, p_part.grams_per_unit);
  if p_facts.local_ml is not null and (p_food.source = 'reference' or starts_with(p_food.source, 'llm_'))
     and p_food.per <> 'serving' and (p_food.per = '100ml' or coalesce(p_food.density, p_expected.density) is not null)
     and (v_size is null or v_unit.kind <> 'vessel' and is_near(v_size, v_own, tolerance('same_package_share'))) then
    return row(p_facts.local_ml * coalesce(p_food.density, p_expected.density), p_facts.local_ml, null,
               'catalogue')::measure;
  end if;

  v_own := case
    when v_unit.unit = 'serving' and p_food.whole_share is null and p_food.serving_g is not null then p_food.serving_g
    when p_food.source <> 'reference' then (p_food.portions -> p_part.unit_key)::numeric
    else portion_for(p_food.portions, v_unit.unit, v_unit.kind, p_description) end;
  -- The caller's size gives way only to the same food's in the same unit, and one that is far off is another thing.
  if v_own is not null and (coalesce(p_part.grams_per_unit, p_part.ml_per_unit) is null or p_food.source <> 'reference'
       or p_facts.trusts_catalogue and p_part.is_gross is not true and p_part.waste_g is null
          and p_food.portions ? v_unit.unit and v_unit.kind in ('each', 'size', 'part')
          and p_part.grams_per_unit / v_own between tolerance('portion_least') and tolerance('portion_most')
       -- A fruit that is recalled heavier has its peel on, in any country.
       or p_expected.kind = 'grown' and p_description.size is null and p_food.portions ? v_unit.unit
          and p_part.is_gross is not true and p_part.waste_g is null
          and p_part.grams_per_unit / v_own between 1 and tolerance('unpeeled_most')
            * 100 / (100 - p_expected.waste_pct)) then
    return row(v_own, null, null, 'catalogue')::measure;
  elsif coalesce(p_part.grams_per_unit, p_part.ml_per_unit) is not null then
    return row(p_part.grams_per_unit, p_part.ml_per_unit, null, 'caller')::measure;
  elsif coalesce(p_memory.last_grams, p_memory.last_ml, p_memory.last_share) is not null
        and not p_description.is_unusual_size then
    return row(p_memory.last_grams, p_memory.last_ml,
               case when p_food.food_id = (p_memory.past).food_id and p_food.per = 'serving'
                 then p_memory.last_share end, 'memory')::measure;
  end if;
  v_own := case when v_unit.kind = 'vessel' and coalesce(p_food.density, p_expected.usual_g) is not null
    then round(usual_grams_in(v_unit, p_food.density, p_expected, p_description))
    else coalesce(case when p_expected.is_sure and not p_description.has_own_size
                    then portion_for(p_expected.portions, v_unit.unit, v_unit.kind, p_description) end,
                  case when v_unit.kind = 'part' then round(v_unit.usual_ml * p_food.density) end) end;
  return row(v_own, case when p_food.per = '100ml' then ratio(v_own, p_expected.density) end, null, 'usual')::measure;
end $$;

-- A measuring cup or spoon, unless the caller's size shows that this "cup" is a pot or a teacup.
create function volume_measure(p_part part, p_food food, p_facts size_facts, p_expected expectation) returns measure
language plpgsql immutable as $$
declare
  v_ml numeric := (p_part.base).ml;
  v_own numeric := coalesce((p_food.portions -> p_part.unit_key)::numeric, v_ml * p_food.density);
  v_most_g numeric := tolerance('densest') * v_ml;
  -- Beside half a cup, a small size may be that of the half.
  v_may_be_pot boolean := p_part.unit_key = 'cup' and p_part.amount >= 1;
begin
  return case
    when p_facts.whose = 'words' and p_facts.grams <= v_most_g then row(p_facts.grams, v_ml, null, 'words')::measure
    when p_part.unit_key = 'cup' and not is_near(p_part.ml_per_unit, v_ml, tolerance('rounded_cup'))
         and p_part.ml_per_unit is not null and (v_may_be_pot or p_part.ml_per_unit > v_ml)
      then row(null, p_part.ml_per_unit, null, case p_facts.whose when 'words' then 'words' else 'caller' end)::measure
    when v_may_be_pot and p_part.grams_per_unit < tolerance('pot_of_cup') * v_own
      then row(p_part.grams_per_unit, null, null, 'caller')::measure
    when v_own is not null or p_food.per = '100ml' then row(v_own, v_ml, null, 'unit')::measure
    when p_part.grams_per_unit is null then row(v_ml * p_expected.density, v_ml, null, 'usual')::measure
    else row(case when p_part.grams_per_unit <= v_most_g then p_part.grams_per_unit end, v_ml, null, 'caller')::measure
    end;
end $$;

-- Are figures per serving those of this one thing: a sandwich, a bar, a bottle? A serving's weight beside the thing's
-- own says better, and a thing that is usually too small to hold that energy is only part of a serving.
create function is_its_serving(p_part part, p_food food, p_facts size_facts, p_one measure) returns boolean
language sql immutable as $$
  select coalesce(p_food.per = 'serving' and p_food.whole_share is null and p_facts.is_one_thing
    and not is_measured((p_part.base).kind) and not (p_part.base).holds_several
    and case
          when p_food.food_id is null then p_food.serving_g is null or p_one.grams is null
            or p_one.sized_by = 'usual' and p_one.grams > tolerance('part_of_serving') * p_food.serving_g
          when p_food.serving_g is null then p_one.sized_by <> 'words' and (p_part.base).kind <> 'vessel'
          -- A label's serving is often part of a bottle or several cookies, but seldom part of a bar.
          else p_one.grams is null and p_part.unit_key in ('whole', 'item', 'bar') end
    and (p_one.sized_by <> 'usual' or p_food.kcal < tolerance('richest_kcal_per_g') * p_one.grams) is not false, false)
$$;

create function measured(
  p_part part, p_food food, p_facts size_facts, p_description description, p_memory memory, p_expected expectation
) returns measure language plpgsql stable as $$
declare
  v_unit units := p_part.base;
  v_density numeric := p_food.density;
  v_one measure;
begin
  if p_part.keeps_size then
    return row((p_part.kept).unit_grams, (p_part.kept).unit_ml, (p_part.kept).unit_share,
               case when (p_part.kept).sized_by_caller then 'memory' else 'unit' end)::measure;
  -- A mug of a recipe that makes one serving is that serving.
  elsif p_food.whole_share = 1 and p_food.shares ? 'serving' and p_food.serving_g is null
        and (v_unit.is_served or v_unit.unit = 'cup' and p_part.amount >= 1) then
    return row(null, null, 1, 'unit')::measure;
  elsif v_unit.kind = 'weight' then
    v_one := row(v_unit.grams, case when v_density is null and p_part.ml_per_unit <= 2.5 * v_unit.grams
                                 then p_part.ml_per_unit end, null, 'unit');
  elsif v_unit.kind = 'volume' then
    if p_food.food_id = (p_memory.past).food_id and p_part.ml_per_unit is null then
      p_part.grams_per_unit := coalesce(p_part.grams_per_unit, p_memory.last_grams);
    end if;
    v_one := volume_measure(p_part, p_food, p_facts, p_expected);
  else
    v_one := counted_measure(p_part, p_food, p_facts, p_description, p_memory, p_expected);
  end if;
  -- A millilitre is never a gram, but a drink is about as dense as others of its kind.
  if v_density is null and p_expected.kind = 'drink' and (v_one.grams is null) = (p_food.per <> '100ml')
     and v_one.share is null then
    v_density := p_expected.density;
  end if;
  if v_one.share is null and is_its_serving(p_part, p_food, p_facts, v_one) then
    return row(case when v_one.sized_by <> 'usual' then v_one.grams else p_food.serving_g end,
               case when v_one.sized_by <> 'usual' then v_one.ml end, 1, 'unit')::measure;
  end if;
  v_one.grams := coalesce(v_one.grams, v_one.ml * v_density);
  v_one.ml := coalesce(v_one.ml, ratio(v_one.grams, v_density));
  v_one.share := coalesce(v_one.share, case p_food.per when '100g' then v_one.grams * 0.01
                                         when '100ml' then v_one.ml * 0.01
                                         else ratio(v_one.grams, p_food.serving_g) end);
  return v_one;
end $$;
