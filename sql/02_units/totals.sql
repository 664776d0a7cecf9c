-- The bits of `partial`. They are stored, so their order never changes. A nutrient's own says that only some of the
-- food had that figure.
create function flag(p_name text) returns integer language plpgsql immutable as $$
begin
  return 1 << array_position(array[
    'protein', 'carbs', 'fat', 'fiber', 'sugar', 'alcohol',
    'no_alcohol',           -- its macros leave no energy for any
    'given_without_fiber',  -- as a European label gives carbs
    'lacks_fiber',          -- some carbs were given so, and their fibre is not known
    'holds_fiber',          -- some include their fibre, and it is not known
    'absorbed_polyols',     -- some of its polyols give energy
    'polyols',
    'unconverted'           -- in a member's view: some carbs could not be counted their way
    ], p_name) - 1;
end $$;

create function has_flag(p_partial integer, p_name text) returns boolean language sql immutable as $$
  select p_partial & flag(p_name) > 0
$$;

create function flag_if(p_holds boolean, p_name text) returns integer language sql immutable as $$
  select case when p_holds then flag(p_name) else 0 end
$$;

create function scaled(
  p_times numeric, p_kcal numeric, p_protein numeric, p_carbs numeric, p_fat numeric, p_fiber numeric, p_sugar numeric,
  p_polyols numeric, p_alcohol numeric, p_partial integer
) returns nutrients language sql immutable as $$
  select row(p_times * p_kcal, p_times * p_protein, p_times * p_carbs, p_times * p_fat, p_times * p_fiber,
             p_times * p_sugar, p_times * p_alcohol, coalesce(p_partial, 0),
             p_times * numeric_larger(p_carbs - coalesce(p_fiber, 0), 0), p_times * p_polyols,
             p_times * idle_polyols(p_carbs, p_fiber, p_polyols, p_partial), null)::nutrients
$$;

create function bare_energy(p_kcal numeric, p_alcohol numeric) returns nutrients language sql immutable as $$
  select scaled(1, p_kcal, null, null, null, null, null, null, p_alcohol, 0)
$$;

-- The flags that follow from what one food lacks. Carbs that are all sugar have no room for fibre.
create function gap_flags(n nutrients) returns integer language plpgsql immutable as $$
begin
  return coalesce(n.partial, 0) | flag_if(n.protein_g is null, 'protein') | flag_if(n.carbs_g is null, 'carbs')
    | flag_if(n.fat_g is null, 'fat') | flag_if(n.fiber_g is null, 'fiber') | flag_if(n.sugar_g is null, 'sugar')
    | flag_if(n.alcohol_g is null and not has_flag(n.partial, 'no_alcohol'), 'alcohol')
    | flag_if(n.polyols_g is null and n.carbs_g is distinct from 0, 'polyols')
    | case when n.fiber_g is not null or has_flag(n.partial, 'fiber') then 0
           when has_flag(n.partial, 'given_without_fiber') then flag_if(n.carbs_g > 0, 'lacks_fiber')
           else flag_if(n.carbs_g > coalesce(n.sugar_g, 0), 'holds_fiber') end;
end $$;

-- Every part has the same list, in the same order.
create function added_amounts(p_parts nutrients[]) returns nutrient_amount[] language plpgsql immutable as $$
declare
  v_sums nutrient_amount[];
  v_part nutrients;
  v_one nutrient_amount;
begin
  foreach v_part in array p_parts loop
    continue when v_part.watched is null;
    if v_sums is null then
      v_sums := v_part.watched;
      continue;
    end if;
    for v_at in 1 .. cardinality(v_sums) loop
      v_one := v_part.watched[v_at];
      v_one.amount := coalesce(v_one.amount + v_sums[v_at].amount, v_one.amount, v_sums[v_at].amount);
      v_one.is_partial := v_one.is_partial or v_sums[v_at].is_partial;
      v_sums[v_at] := v_one;
    end loop;
  end loop;
  return v_sums;
end $$;

-- Associative, so totals of totals are exact. A part with no kcal is no food (an empty total) and is skipped.
create function add_up(p_parts nutrients[]) returns nutrients language plpgsql immutable as $$
begin
  if cardinality(p_parts) = 1 then
    return p_parts[1];
  end if;
  return (select row(sum(kcal), sum(protein_g), sum(carbs_g), sum(fat_g), sum(fiber_g), sum(sugar_g), sum(alcohol_g),
                     -- What has no energy has no macros to lack.
                     bit_or(case when kcal = 0 then 0 else gap_flags(part) end),
                     sum(available_g), sum(polyols_g), sum(idle_polyols_g),
                     case when count(watched) > 0 then added_amounts(p_parts) end)::nutrients
          from unnest(p_parts) part where kcal is not null);
end $$;

create aggregate total(nutrients) (sfunc = array_append, stype = nutrients[], initcond = '{}', finalfunc = add_up);

create function divided(n nutrients, p_by numeric) returns nutrients language plpgsql immutable as $$
begin
  for v_at in 1 .. coalesce(cardinality(n.watched), 0) loop
    n.watched[v_at].amount := ratio(n.watched[v_at].amount, p_by);
  end loop;
  return row(ratio(n.kcal, p_by), ratio(n.protein_g, p_by), ratio(n.carbs_g, p_by), ratio(n.fat_g, p_by),
             ratio(n.fiber_g, p_by), ratio(n.sugar_g, p_by), ratio(n.alcohol_g, p_by), n.partial,
             ratio(n.available_g, p_by), ratio(n.polyols_g, p_by), ratio(n.idle_polyols_g, p_by), n.watched)::nutrients;
end $$;

-- As far as totals_json shows it.
create function difference(a nutrients, b nutrients) returns nutrients language plpgsql immutable as $$
begin
  for v_at in 1 .. coalesce(cardinality(a.watched), 0) loop
    a.watched[v_at].amount := a.watched[v_at].amount - b.watched[v_at].amount;
    a.watched[v_at].is_partial := a.watched[v_at].is_partial or b.watched[v_at].is_partial;
  end loop;
  return row(coalesce(a.kcal, 0) - coalesce(b.kcal, 0), a.protein_g - b.protein_g, a.carbs_g - b.carbs_g,
             a.fat_g - b.fat_g, a.fiber_g - b.fiber_g, a.sugar_g - b.sugar_g, a.alcohol_g - b.alcohol_g,
             a.partial | b.partial, null, null, null, a.watched)::nutrients;
end $$;

create function incomplete_names(n nutrients) returns text[] language sql immutable as $$
  select case when n.partial > 0 then nullif(array_remove(array[
    case when has_flag(n.partial, 'protein') and n.protein_g is not null then 'protein_g' end,
    case when has_flag(n.partial, 'carbs') and n.carbs_g is not null then 'carbs_g' end,
    case when has_flag(n.partial, 'fat') and n.fat_g is not null then 'fat_g' end,
    case when has_flag(n.partial, 'fiber') and n.fiber_g is not null then 'fiber_g' end,
    case when has_flag(n.partial, 'sugar') and n.sugar_g is not null then 'sugar_g' end,
    case when has_flag(n.partial, 'alcohol') and n.alcohol_g is not null then 'alcohol_g' end], null), '{}') end
$$;

-- The flags of the nutrients that a text names.
create function partial_bits(p_names text) returns integer language sql immutable as $$
  select flag_if(p_names ~ 'protein', 'protein') | flag_if(p_names ~ 'carbs', 'carbs') | flag_if(p_names ~ 'fat', 'fat')
    | flag_if(p_names ~ 'fiber', 'fiber') | flag_if(p_names ~ 'sugar', 'sugar')
    | flag_if(p_names ~ 'alcohol', 'alcohol')
$$;

-- Its field in a total: sodium_mg, vitamin_d_ug, kcal.
create function amount_key(p_label text, p_unit text) returns text language sql immutable as $$
  select case when p_label = p_unit then p_label else p_label || '_' || replace(p_unit, 'µ', 'u') end
$$;

create function intake_figure(p_amount numeric) returns numeric language sql immutable as $$
  select case when abs(p_amount) < 10 then trim_scale(round(p_amount, 2)) else tenth(p_amount) end
$$;

-- The only place where nutrients are rounded.
create function totals_json(n nutrients) returns jsonb language plpgsql stable as $$
declare
  v_incomplete text[] := incomplete_names(n);
  v_totals jsonb := jsonb_build_object(
    'kcal', coalesce(tenth(n.kcal), 0), 'protein_g', tenth(n.protein_g), 'carbs_g', tenth(n.carbs_g),
    'fat_g', tenth(n.fat_g), 'fiber_g', tenth(n.fiber_g), 'sugar_g', tenth(n.sugar_g), 'alcohol_g', tenth(n.alcohol_g),
    'incomplete', v_incomplete, 'carbs_unconverted', nullif(has_flag(n.partial, 'unconverted'), false));
  v_one nutrient_amount;
begin
  if n.watched is not null then
    foreach v_one in array n.watched loop
      continue when v_one.amount is null;
      v_totals := v_totals || jsonb_build_object(amount_key(v_one.label, v_one.unit), intake_figure(v_one.amount));
      continue when not v_one.is_partial;
      v_incomplete := v_incomplete || amount_key(v_one.label, v_one.unit);
      v_totals := v_totals || jsonb_build_object('incomplete', v_incomplete);
    end loop;
  end if;
  return jsonb_strip_nulls(v_totals);
end $$;
