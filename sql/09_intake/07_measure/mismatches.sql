-- What a number of a part's own says when it is not the amount that was sent: that the amount is wrong, that the caller
-- measured a counted thing in its own way ("a steak" as 6 oz), or nothing, in which case it is left over.

-- Uses the number up. p_spoken is the amount that it would make, in the part's unit, if that contradicts the caller.
create function with_number(p_found statement, p_said quantity, p_place integer, p_spoken numeric, p_part part,
                            p_choice choice)
returns statement language plpgsql immutable as $$
begin
  p_found.used := p_found.used || p_place;
  p_found.is_hedged := p_found.is_hedged or p_said.is_hedged;
  p_found.spoken_kcal := ratio(p_choice.kcal * p_spoken, p_part.amount);
  return p_found;
end $$;

create function as_recounted(p_found statement, p_said quantity) returns statement language plpgsql immutable as $$
begin
  p_found.how := 'recounted';
  p_found.count := p_said.value;
  p_found.unit := p_said.unit;
  return p_found;
end $$;

-- A weight or a volume, where at most a count has been matched.
create function with_other_measure(
  p_found statement, p_said quantity, p_place integer, p_matched quantity, p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_spoken numeric := spoken_units(p_said, p_part, p_choice, p_country);
begin
  if p_said.of_unit <> p_part.base_unit and p_matched.unit = p_part.base_unit then
    v_spoken := null;
  elsif p_found.how = 'count' and abs(v_spoken - 1) < abs(v_spoken - p_part.amount) then
    v_spoken := v_spoken * p_part.amount;
  elsif v_spoken is null and p_found.how is null then
    p_found := as_recounted(p_found, p_said);
  end if;
  return with_number(p_found, p_said, p_place, v_spoken, p_part, p_choice);
end $$;

-- "2 x 200 g" is not 200 g, though "2 eggs, 100 g" are 100 g and "half an avocado, 80 g" is 80 g.
create function multiplies(p_said quantity, p_measure quantity) returns boolean language sql immutable as $$
  select p_said.value <> 1 and p_said.value <= tolerance('most_count') and not is_measured(p_said.unit_kind) and (
    p_measure.is_for_each or p_said.value < 1 and (p_measure.of_unit is not null or p_measure.clause = p_said.clause)
    or p_said.unit is null and lower(p_measure.tokens) - upper(p_said.tokens) between 0 and 1)
$$;

-- A further number, where the amount has been matched.
create function with_second_number(
  p_found statement, p_said quantity, p_place integer, p_matched quantity, p_part part, p_choice choice
) returns statement language plpgsql stable as $$
declare
  v_is_sole boolean := cardinality(p_found.used) = 1;
begin
  return case
    when p_found.how in ('weight', 'volume') and v_is_sole and multiplies(p_said, p_matched)
      then with_number(p_found, p_said, p_place, p_part.amount * p_said.value, p_part, p_choice)
    when p_found.how = 'count' and p_said.value <> 1 and not p_said.is_attributive then p_found
    -- A second weight that is not the first in other units is something else's.
    when p_said.unit_kind = p_found.how::text and not p_said.is_implied and v_is_sole and not is_near(
      p_said.value * p_said.unit_size, p_matched.value * p_matched.unit_size, tolerance('same_measure_share'))
      then p_found
    else with_number(p_found, p_said, p_place, null, p_part, p_choice) end;
end $$;

-- A bowl that was sent as a weight, or a sandwich as slices.
create function is_recount(p_said quantity, p_part part) returns boolean language sql immutable as $$
  select is_measured(p_part.unit_kind) or p_said.unit is distinct from p_part.base_unit and (
    p_said.unit_kind in ('vessel', 'package', 'serving') and p_part.unit_kind <> p_said.unit_kind
    or p_part.unit_kind = 'part' and p_said.unit_kind is distinct from 'part')
$$;

-- A count, where nothing has been matched.
create function with_other_count(p_found statement, p_said quantity, p_place integer, p_part part, p_choice choice)
returns statement language plpgsql stable as $$
declare
  v_spoken numeric;
begin
  -- "They were the 330 cans".
  if p_said.value > tolerance('most_count') and p_said.value in (p_part.ml_per_unit, p_part.grams_per_unit) then
    p_found.how := case when p_part.keeps_count then 'count'::stated_as end;
  elsif p_said.is_attributive and p_part.amount = 1 then
    p_found.how := 'implied';
  elsif p_part.base_unit in ('g', 'ml') and p_said.unit is null and p_said.value = p_part.amount then
    -- "6 wings" are not 6 g of them.
    return p_found;
  elsif is_measured(p_part.unit_kind) and p_said.unit is null and p_said.value > tolerance('most_count') then
    v_spoken := p_said.value;
  elsif is_recount(p_said, p_part) then
    p_found := as_recounted(p_found, p_said);
  else
    v_spoken := p_said.value * coalesce(
      ratio(((p_choice.food).portions -> nullif(p_said.unit, p_part.base_unit))::numeric, p_choice.grams), 1);
  end if;
  return with_number(p_found, p_said, p_place, v_spoken, p_part, p_choice);
end $$;

-- A number that the user gave as one of the food's figures.
create function is_label_figure(p_said quantity, p_food food) returns boolean language sql immutable as $$
  select coalesce(p_food.source = 'user_stated' and not p_said.is_implied and case
    when coalesce(p_said.unit, 'cup') = 'cup' and p_said.value in (
      p_food.kcal, p_food.protein_g, given_carbs(p_food), p_food.fat_g, p_food.fiber_g, p_food.sugar_g) then true
    else p_said.unit in ('g', 'ml') and p_said.value in (
      p_food.serving_g, case when p_food.per <> 'serving' then 100 end, p_food.protein_g, given_carbs(p_food),
      p_food.fat_g)
    end, false)
$$;

create function with_unmatched(
  p_found statement, p_quantities quantity[], p_place integer, p_amounts amounts, p_part part, p_choice choice,
  p_country text
) returns statement language plpgsql stable as $$
declare
  v_said quantity := p_quantities[p_place];
  v_is_answer boolean := p_place = any (p_amounts.answers);
begin
  if covers(v_said, spoken_grams(v_said), p_part.waste_g) then
    p_found.used := p_found.used || p_place;
    return p_found;
  elsif p_found.spoken_kcal is not null then
    return p_found;
  -- An amount given in an answer takes the place of the one first said.
  elsif p_found.is_from_answer and not v_is_answer then
    p_found.used := p_found.used || p_place;
    p_found.count := coalesce(p_found.count, case when not is_measured(v_said.unit_kind) then v_said.value end);
    return p_found;
  elsif v_said.value = 0 or is_label_figure(v_said, p_choice.food) or v_said.is_implied and v_said.unit is null
        and (v_is_answer or p_found.how is not null or p_place <> last_of(p_amounts.own)) then
    return p_found;
  end if;
  p_found.is_from_answer := p_found.is_from_answer or v_is_answer;
  return case
    when is_measured(v_said.unit_kind)
         and (p_found.how is null or p_found.how in ('count', 'recounted') and not v_said.is_implied)
      then with_other_measure(p_found, v_said, p_place, p_quantities[p_found.used[1]], p_part, p_choice, p_country)
    when p_found.how is not null
      then with_second_number(p_found, v_said, p_place, p_quantities[p_found.used[1]], p_part, p_choice)
    else with_other_count(p_found, v_said, p_place, p_part, p_choice) end;
end $$;
