-- Finds a part's amount among the numbers of the words.

-- Does this weight or volume give p_amount of the part's unit?
create function how_measured(p_said quantity, p_part part, p_choice choice, p_amount numeric, p_country text)
returns stated_as language plpgsql stable as $$
declare
  v_ml numeric;
begin
  if covers(p_said, spoken_grams(p_said), p_amount * coalesce(p_part.unit_g, p_choice.gross_g, p_choice.grams)) then
    return 'weight'::stated_as;
  end if;
  v_ml := spoken_ml(p_said, p_part, p_country);
  return case
    -- "Two cups of my chili", of a pot that was saved as so many cups.
    when p_said.unit_kind = 'volume' and p_part.base_unit = 'serving' and (p_choice.food).whole_share > 1
      and p_choice.ml is null and covers(p_said, 1, p_amount) then 'count'
    when covers(p_said, v_ml, p_amount * coalesce(p_choice.ml, p_part.unit_ml))
      or p_said.unit in (p_part.base_unit, split_part(p_part.base_unit, '_', 1)) and covers(p_said, 1, p_amount)
      then 'volume'::stated_as end;
end $$;

-- "Two small" are not two large, nor "a handful" or "a slice" a whole one.
create function counts_another_thing(p_said quantity, p_part part) returns boolean language sql immutable as $$
  select p_said.unit <> p_part.base_unit and (
    p_said.unit_kind = 'size' and p_part.unit_kind = 'size' and p_said.unit <> 'whole'
    or p_said.unit_kind in ('vessel', 'part') and p_part.unit_kind in ('each', 'size') and p_part.base_unit <> 'piece')
$$;

-- Does this quantity give p_amount of the part's unit, and if so as a weight, a volume or a count?
create function how_stated(p_said quantity, p_part part, p_choice choice, p_amount numeric, p_country text)
returns stated_as language plpgsql stable as $$
begin
  if is_measured(p_said.unit_kind) and (is_measured(p_part.unit_kind) or p_said.unit <> p_part.base_unit) then
    return how_measured(p_said, p_part, p_choice, p_amount, p_country);
  elsif not covers(p_said, 1, p_amount) then
    -- "A plate of biryani, say 400".
    return case when p_said.unit is null and not p_said.is_count and p_part.unit_kind = 'vessel'
      and covers(p_said, 1, p_amount * p_choice.grams) then 'weight'::stated_as end;
  elsif is_measured(p_part.unit_kind) then
    return case when p_said.unit is not null then null
      when not p_said.is_count and p_part.base_unit in ('g', 'ml') then p_part.unit_kind::stated_as
      -- "3 IPAs" are counted in what they are served in.
      when starts_with(p_part.base_unit, 'pint') and not p_said.is_implied then 'count' end;
  end if;
  return case when (p_choice.sized_by = 'catalogue' and counts_another_thing(p_said, p_part)) is not true
    then 'count'::stated_as end;
end $$;

-- How many of the part's unit a weight or a volume would be. Null if that is not known.
create function spoken_units(p_said quantity, p_part part, p_choice choice, p_country text) returns numeric
language plpgsql stable as $$
declare
  v_grams numeric := coalesce(p_part.unit_g, p_choice.gross_g, p_choice.grams);
begin
  return p_said.value * case when p_said.unit = p_part.unit_key then 1 else coalesce(
    ratio(spoken_grams(p_said), v_grams), ratio(spoken_ml(p_said, p_part, p_country), p_choice.ml)) end;
end $$;

-- The first number that gives the amount in each way. In "two 330 ml cans" the second is the size of one.
create function stated_outright(
  p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_found statement := stated(p_part.part, null);
  v_hows stated_as[] := '{}'::stated_as[];
  v_how stated_as;
  v_at integer;
begin
  foreach v_at in array p_places loop
    v_how := how_stated(p_quantities[v_at], p_part, p_choice, p_part.amount, p_country);
    continue when v_how is null or v_how = any (v_hows);
    v_hows := v_hows || v_how;
    v_found.how := least(v_found.how, v_how);
    v_found.used := v_found.used || v_at;
  end loop;
  if (v_found.how = 'count' or p_part.keeps_count) and not is_measured(p_part.unit_kind) then
    select place, how into v_at, v_how
    from unnest(p_places) place,
      lateral (select how_stated(p_quantities[place], p_part, p_choice, 1, p_country) as how) one
    where is_measured(p_quantities[place].unit_kind) and how is not null limit 1;
    v_found.how := least(v_found.how, v_how);
    v_found.used := array_remove(v_found.used || v_at, null);
  end if;
  return v_found;
end $$;

-- "2 x 150 g", or "half of 300 g".
create function stated_as_product(
  p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
begin
  return (
    select stated(p_part.part, how, array[times, each])
    from unnest(p_places) times, lateral (
      select each, how_stated(p_quantities[each], p_part, p_choice, ratio(p_part.amount, p_quantities[times].value),
                              p_country) as how
      from unnest(p_places) each
      where each <> times and (abs(p_quantities[each].clause - p_quantities[times].clause) <= 1
                               or p_quantities[each].is_for_each or p_quantities[times].value < 1) offset 0) pairs
    where not is_measured(p_quantities[times].unit_kind) and p_quantities[times].value not in (0, 1)
      and p_quantities[times].value <= tolerance('most_count') and how is not null limit 1);
end $$;

-- "1 cup plus 2 tbsp", or "380 g, of which the bone was 120 g": the sum or the difference of two measures in a row.
create function stated_as_sum(p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text)
returns statement language plpgsql stable as $$
begin
  return (
    select stated(p_part.part, unit_kind::stated_as, array[place, next_place])
    from (select place, unit_kind, units, lead(place) over () as next_place, lead(units) over () as next_units
          from (select place, p_quantities[place].unit_kind,
                       spoken_units(p_quantities[place], p_part, p_choice, p_country) as units
                from unnest(p_places) place where is_measured(p_quantities[place].unit_kind)) measures) pairs
    where is_near(p_part.amount, units + next_units) or is_near(p_part.amount, units - next_units) limit 1);
end $$;

-- "Marcus ate 2 of them": how much less a correction makes it. Adding where the user replaced is a likely slip, so more
-- is not taken so.
create function stated_as_change(
  p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
begin
  return (
    select stated(p_part.part, how, array[place])
    from unnest(p_places) place, how_stated(p_quantities[place], p_part, p_choice,
                                            (p_part.kept).amount - p_part.amount, p_country) how
    where how is not null and not p_quantities[place].is_implied limit 1);
end $$;

create function matched_amount(
  p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_found statement := stated_outright(p_quantities, p_places, p_part, p_choice, p_country);
begin
  if v_found.how is null and p_part.keeps_size and p_part.amount < (p_part.kept).amount then
    v_found := coalesce(stated_as_change(p_quantities, p_places, p_part, p_choice, p_country), v_found);
  end if;
  if v_found.how is not null or cardinality(p_places) < 2 then
    return v_found;
  end if;
  p_places := p_places[:tolerance('paired_numbers')];
  return coalesce(stated_as_product(p_quantities, p_places, p_part, p_choice, p_country),
                  stated_as_sum(p_quantities, p_places, p_part, p_choice, p_country), v_found);
end $$;
