-- The most that one of a unit can weigh of a food.

-- From the food's own portion, and p_most for its kind.
create function most_by_portion(p_own numeric, p_most numeric, p_unit units, p_is_sure boolean, p_is_sized boolean)
returns numeric language sql immutable as $$
  select case
    when not p_is_sure then least(p_unit.most_g, greatest(tolerance('unsure_portion_least') * p_own,
                                                          least(tolerance('unsure_portion_most') * p_own, p_most)))
    when p_is_sized or p_unit.kind = 'size'
      then greatest(tolerance('sized_portion_least') * p_own, least(tolerance('sized_portion_most') * p_own, p_most))
    when p_unit.kind in ('package', 'part') then least(
      tolerance('packed_portion_most') * p_own,
      greatest(coalesce(p_unit.most_g, 'infinity'), tolerance('packed_portion_least') * p_own))
    else greatest(tolerance('plain_portion_least') * p_own, least(tolerance('plain_portion_most') * p_own, p_most)) end
$$;

-- From the unit alone, and p_most for the food's kind.
create function most_by_unit(p_unit units, p_most numeric, p_expected expectation, p_name phrase, p_size_factor numeric)
returns numeric language sql immutable as $$
  select case p_unit.kind
    when 'volume' then p_unit.ml * greatest(
      tolerance('packed_cup') * p_expected.density,
      case when (p_expected.is_sure and p_expected.kind <> 'dish' and p_name.tail = '{}') is not true
        then tolerance('densest_dish') end)
    when 'vessel' then least(p_unit.most_g * greatest(p_size_factor, 1), tolerance('most_dish') * p_most)
    when 'package' then least(p_unit.most_g, tolerance('most_of_package') * p_most)
    when 'part' then least(p_unit.most_g, tolerance('most_of_part') * p_most)
    else least(p_unit.most_g, p_most) end
$$;

-- A large one may be more, and an outsize one anything.
create function most_grams(
  p_unit units, p_portions jsonb, p_expected expectation, p_naming naming, p_description description,
  p_is_recounted boolean
) returns numeric language plpgsql stable as $$
declare
  v_own numeric := coalesce(portion_for(p_portions, p_unit.unit, p_unit.kind, p_naming, p_description),
                            portion_for(p_expected.portions, p_unit.unit, p_unit.kind, p_naming, p_description));
  v_most numeric := p_expected.most_g * greatest(p_description.size_factor, 1);
begin
  -- A small chips is no small chip.
  if not p_expected.is_sure and p_naming.closeness = 'similar'
     or p_unit.kind = 'size' and p_expected.kind <> 'grown'
        and tolerance('small_piece_times') * v_own < p_expected.usual_g
  then
    v_own := null;
  end if;
  if p_description.size = 'family_size' or p_description.size = 'whole' and v_own is null then
    return null;
  elsif p_description.size in ('jumbo', 'huge') then
    return tolerance('outsize_times') * greatest(v_most, v_own);
  elsif p_unit.kind in ('vessel', 'serving', 'package') then
    v_most := greatest(v_most, tolerance('outsize_times') * p_expected.usual_g);
  end if;
  if v_own is null or p_unit.kind in ('volume', 'vessel') then
    return most_by_unit(p_unit, v_most, p_expected, p_naming.phrase, p_description.size_factor);
  end if;
  return most_by_portion(v_own, v_most, p_unit, p_expected.is_sure, p_is_recounted or p_description.size is not null);
end $$;

-- A menu has sizes of its own, and a food that is only like a known one may be another thing.
create function widened_bound(
  p_most numeric, p_unit units, p_expected expectation, p_naming naming, p_has_own_size boolean
) returns numeric language plpgsql immutable as $$
begin
  if p_has_own_size and p_unit.kind <> 'volume' then
    p_most := greatest(p_most, case when p_unit.kind in ('size', 'serving') then p_expected.most_g end)
      * tolerance('menu_size_most');
  end if;
  return case
    when p_unit.kind = 'each' and p_most is not null
      and (p_has_own_size or p_naming.closeness = 'similar' and p_expected.kind <> 'dish')
      then greatest(p_most, tolerance('unsure_size_g'))
    -- A spice bag is a dish, whatever its first word is.
    when p_unit.kind = 'package' and p_naming.closeness = 'similar' and p_unit.unit = any ((p_naming.phrase).stems)
      then null
    else p_most end;
end $$;
