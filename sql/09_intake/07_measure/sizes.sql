-- One unit of a food, in grams, in millilitres and as a share of what its figures are per.

-- A measuring cup or spoon, unless the caller's size shows that this "cup" is a pot or a teacup, or this "pint" a
-- bar's own glass.
create function volume_measure(p_part part, p_food food, p_sizing sizing, p_expected expectation) returns measure
language plpgsql immutable as $$
declare
  v_ml numeric := p_part.unit_ml;
  v_own numeric := coalesce((p_food.portions -> p_part.unit_key)::numeric, v_ml * p_food.density);
  v_most_g numeric := tolerance('densest') * v_ml;
  -- Beside half a cup, a small size may be that of the half.
  v_may_be_pot boolean := p_part.unit_key = 'cup' and p_part.amount >= 1;
begin
  return case
    when p_sizing.whose = 'words' and p_sizing.grams <= v_most_g then row(p_sizing.grams, v_ml, null, 'words')::measure
    when (p_part.unit_key = 'cup' or starts_with(p_part.unit_key, 'pint')) and p_part.ml_per_unit is not null
         and not is_near(p_part.ml_per_unit, v_ml, tolerance('rounded_cup'))
         and (p_part.amount >= 1 or p_part.ml_per_unit > v_ml)
      then row(null, p_part.ml_per_unit, null, case p_sizing.whose when 'words' then 'words' else 'caller' end)::measure
    when v_may_be_pot and p_part.grams_per_unit < tolerance('pot_of_cup') * v_own
      then row(p_part.grams_per_unit, null, null, 'caller')::measure
    when v_own is not null or p_food.per = '100ml' then row(v_own, v_ml, null, 'unit')::measure
    when p_part.grams_per_unit is null then row(v_ml * p_expected.density, v_ml, null, 'usual')::measure
    else row(case when p_part.grams_per_unit <= v_most_g then p_part.grams_per_unit end, v_ml, null, 'caller')::measure
    end;
end $$;

-- A large one of their "medium latte".
create function is_another_size(p_part part, p_food food) returns boolean language plpgsql stable as $$
begin
  return p_part.unit_kind = 'size' and p_part.unit_key <> 'whole' and p_food.food_id is not null and exists (
    select from facets where facet = 'size' and value <> 'whole' and value = any ((phrase_of(p_food.name)).facets)
    having bool_and(value <> p_part.unit_key));
end $$;

-- Are figures per serving those of this one thing: a sandwich, a bar, a bottle? A serving's weight beside the thing's
-- own says better, and a thing that is usually too small to hold that energy is only part of a serving.
create function is_its_serving(p_part part, p_food food, p_one measure) returns boolean language plpgsql stable as $$
begin
  if p_food.whole_share is not null or p_part.amount > 1 or p_part.units_eaten > 1 or is_measured(p_part.unit_kind)
     or p_one.sized_by = 'usual' and p_food.kcal >= tolerance('richest_kcal_per_g') * p_one.grams
     or is_another_size(p_part, p_food) then
    return false;
  end if;
  return not (unit_of(p_part)).holds_several and case
    when p_food.food_id is null then p_food.serving_g is null or p_one.grams is null
      or p_one.sized_by = 'usual' and p_one.grams > tolerance('part_of_serving') * p_food.serving_g
    when p_food.serving_g is null then p_one.sized_by <> 'words' and p_part.unit_kind <> 'vessel'
    -- A label's serving is often part of a bottle or several cookies, but seldom part of a bar.
    else p_one.grams is null and p_part.unit_key in ('whole', 'item', 'bar') end;
end $$;

-- A mug of a recipe that makes one serving is that serving.
create function is_whole_recipe(p_part part, p_food food) returns boolean language plpgsql stable as $$
begin
  return p_food.shares ? 'serving' and p_food.serving_g is null
    and ((unit_of(p_part)).is_served or p_part.base_unit = 'cup' and p_part.amount >= 1);
end $$;

-- A bowl of the "fajita bowls" is one of them, whatever a bowl holds.
create function is_named_for_its_vessel(p_part part, p_food food) returns boolean language plpgsql stable as $$
begin
  return p_part.unit_kind = 'vessel' and p_part.unit_key = p_part.base_unit and p_food.shares ? 'serving'
    and p_part.base_unit = last_of(name_words(p_food.name));
end $$;

-- A wedge of a loaf that makes eight servings, or a jar of a batch that makes four, is one of them. A pizza for two has
-- several slices in each, and a pot of meatballs for six has several of those.
create function is_one_of_its_servings(p_part part, p_food food) returns boolean language plpgsql stable as $$
begin
  return (p_food.whole_share > 1 and p_part.unit_key = p_part.base_unit and p_food.shares ? 'serving' and case
    when p_part.unit_kind = 'package' then p_part.amount <= 1 and p_part.base_unit not in ('pot', 'loaf')
    when p_part.base_unit in ('slice', 'wedge', 'square', 'piece')
      then p_food.whole_share >= case when p_part.amount <= 1 then tolerance('cut_servings')
                                      else tolerance('baked_servings') end
    else p_food.whole_share >= tolerance('baked_servings') and p_part.base_unit = last_of(name_words(p_food.name))
    end) is true;
end $$;

-- Fills in what follows from the food's density and basis. A millilitre is never a gram, but a drink is about as dense
-- as others of its kind.
create function completed(p_one measure, p_part part, p_food food, p_expected expectation) returns measure
language plpgsql stable as $$
declare
  v_density numeric := coalesce(p_food.density, case
    when p_expected.kind = 'drink' and (p_one.grams is null) = (p_food.per <> '100ml') and p_one.share is null
      then p_expected.density end);
begin
  if p_one.share is null and p_food.per = 'serving' and is_its_serving(p_part, p_food, p_one) then
    return case when p_one.sized_by = 'usual' then row(p_food.serving_g, null, 1, 'unit')::measure
                else row(p_one.grams, p_one.ml, 1, 'unit')::measure end;
  elsif num_nonnulls(p_one.share, p_one.grams, p_one.ml) = 0 and is_one_of_its_servings(p_part, p_food) then
    return row(p_food.serving_g, null, 1, 'usual')::measure;
  end if;
  p_one.grams := coalesce(p_one.grams, p_one.ml * v_density);
  p_one.ml := coalesce(p_one.ml, ratio(p_one.grams, v_density));
  p_one.share := coalesce(p_one.share, case p_food.per when '100g' then p_one.grams * 0.01
                                         when '100ml'
                                           then p_one.ml * 0.01 else ratio(p_one.grams, p_food.serving_g) end);
  return p_one;
end $$;

create function measured(
  p_part part, p_food food, p_sizing sizing, p_naming naming, p_description description, p_memory memory,
  p_expected expectation
) returns measure language plpgsql stable as $$
declare
  v_one measure;
begin
  if p_part.keeps_size then
    return row((p_part.kept).unit_grams, (p_part.kept).unit_ml, (p_part.kept).unit_share,
               case when (p_part.kept).sized_by_caller then 'memory' else 'unit' end)::measure;
  elsif p_food.whole_share is not distinct from 1 and is_whole_recipe(p_part, p_food) then
    return row(null, null, 1, 'unit')::measure;
  elsif p_food.whole_share > 1 and is_named_for_its_vessel(p_part, p_food) then
    return row(p_food.serving_g, null, 1, 'unit')::measure;
  elsif p_part.unit_kind = 'weight' then
    v_one := row(p_part.unit_g, case
      when p_food.density is null and p_part.ml_per_unit <= tolerance('densest') * p_part.unit_g
      then p_part.ml_per_unit end, null, 'unit');
  elsif p_part.unit_kind = 'volume' then
    if p_food.food_id = (p_memory.past).food_id and p_part.ml_per_unit is null then
      p_part.grams_per_unit := coalesce(p_part.grams_per_unit, p_memory.last_grams);
    end if;
    v_one := volume_measure(p_part, p_food, p_sizing, p_expected);
  else
    v_one := counted_measure(p_part, p_food, p_sizing, p_naming, p_description, p_memory, p_expected);
  end if;
  return completed(v_one, p_part, p_food, p_expected);
end $$;
