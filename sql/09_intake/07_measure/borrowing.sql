-- The two estimates of one food, side by side: whether they agree, and what each takes from the other.

-- Is the caller's figure, brought to 100 g, within this share of a row's or this near to it? One that is not given is.
create function is_within(p_own numeric, p_grams numeric, p_other numeric, p_share numeric, p_floor numeric)
returns boolean language sql immutable as $$
  select (abs(100 * p_own / p_grams - p_other) > greatest(p_share * p_other, p_floor)) is not true
$$;

create function has_figures_near(
  p_own food, p_grams numeric, p_other food, p_energy_share numeric, p_kcal numeric, p_macro_share numeric,
  p_macro_g numeric
) returns boolean language plpgsql immutable as $$
begin
  return p_grams is not null and is_within(p_own.kcal, p_grams, p_other.kcal, p_energy_share, p_kcal)
    and is_within(p_own.protein_g, p_grams, p_other.protein_g, p_macro_share, p_macro_g)
    and is_within(given_carbs(p_own), p_grams, case when has_flag(p_own.partial, 'given_without_fiber')
                    then (nutrients_of_food(p_other)).available_g else p_other.carbs_g end, p_macro_share, p_macro_g)
    and is_within(p_own.fat_g, p_grams, p_other.fat_g, p_macro_share, p_macro_g);
end $$;

create function agrees_with(p_part part, p_food food) returns boolean language plpgsql immutable as $$
declare
  v_grams numeric := recalled_grams(p_part, p_food.density);
begin
  if (p_part.food).kcal < 1 and p_food.kcal >= tolerance('some_energy_kcal') then
    return false;
  end if;
  return has_figures_near(p_part.food, v_grams, p_food, tolerance('agree_energy_share'), tolerance('agree_energy_kcal'),
                          tolerance('agree_macro_share'),
                          case (p_part.food).per when '100ml' then tolerance('agree_drink_macro_g')
                            else tolerance('agree_macro_g') end)
    and is_within((p_part.food).alcohol_g, v_grams, p_food.alcohol_g, tolerance('agree_alcohol_share'),
                  tolerance('agree_alcohol_g'));
end $$;

create function may_lend(p_candidate candidate, p_food food, p_grams numeric)
returns boolean language plpgsql stable as $$
begin
  return (p_candidate.food).micronutrients is not null
    and has_figures_near(p_food, p_grams, p_candidate.food, tolerance('lend_energy_share'),
                         tolerance('lend_energy_kcal'), tolerance('lend_macro_share'), tolerance('lend_macro_g'))
    and (p_candidate.unaccounted = '{}' or families_of(p_candidate.unaccounted) = '{}');
end $$;

-- The caller's food, with the micronutrients of the first candidate that is near it. What the caller gave stays, and
-- sodium and added sugar are the cook's, so only the same food lends those. A label borrows nothing: a product may be
-- fortified.
create function with_borrowed(p_food food, p_measure measure, p_candidates candidate[], p_places integer[])
returns food language plpgsql stable as $$
declare
  v_grams numeric := nullif(case p_food.per when '100g' then 100
    else coalesce(ratio(p_measure.grams, p_measure.share), p_food.serving_g, case p_food.per when '100ml' then 100 end)
    end, 0);
  v_lender integer;
  v_lent jsonb;
begin
  select place into v_lender from unnest(p_places) place
  where p_candidates[place].fits_state and p_food.source <> 'user_stated'
    and may_lend(p_candidates[place], p_food, v_grams)
  order by p_candidates[place].likeness, p_candidates[place].is_best_fit desc, place limit 1;
  if not found then
    return p_food;
  end if;
  select jsonb_object_agg(key, trim_scale(round(value::numeric * case when key like '%\_fat'
           then coalesce(ratio(p_food.fat_g, (food).fat_g), 0) else v_grams / 100 end, 4))),
         jsonb_object_agg(key, 1)
  into v_lent, p_food.borrowed
  from (select p_candidates[v_lender].food, p_candidates[v_lender].likeness) lender, jsonb_each((food).micronutrients)
  where not coalesce(p_food.micronutrients ? key, false)
    and (key not in ('sodium', 'added_sugar') or likeness = 'same');
  p_food.micronutrients := coalesce(v_lent || coalesce(p_food.micronutrients, '{}'), p_food.micronutrients);
  return p_food;
end $$;

-- A row, with what the caller said of its sugars, polyols and micronutrients, which vary with the cook, and of
-- its fibre where the row has no figure.
create function with_callers_details(p_row food, p_part part) returns food language plpgsql stable as $$
declare
  v_own food := p_part.food;
begin
  if num_nonnulls(v_own.sugar_g, v_own.polyols_g, v_own.micronutrients) = 0
     and (p_row.fiber_g is not null or v_own.fiber_g is null) then
    return p_row;
  end if;
  v_own := food_times(v_own, ratio(100, recalled_grams(p_part, p_row.density)));
  p_row.sugar_g := least(coalesce(v_own.sugar_g, p_row.sugar_g), case when v_own.sugar_g is not null
                                                                   then p_row.carbs_g end);
  if p_row.fiber_g is null and v_own.fiber_g <= p_row.carbs_g
     and has_flag(p_row.partial, 'given_without_fiber') is not true then
    p_row.fiber_g := v_own.fiber_g;
  end if;
  if v_own.polyols_g is not null then
    p_row.polyols_g := v_own.polyols_g;
    p_row.partial := v_own.partial & flag('absorbed_polyols');
  end if;
  p_row.micronutrients := coalesce(p_row.micronutrients, '{}') || coalesce(v_own.micronutrients, '{}');
  return p_row;
end $$;
