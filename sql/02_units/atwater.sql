create function macro_kcal(p_protein numeric, p_carbs numeric, p_fat numeric, p_alcohol numeric) returns numeric
language sql immutable as $$
  select kcal_per_gram('protein_g') * p_protein + kcal_per_gram('carbs_g') * p_carbs + kcal_per_gram('fat_g') * p_fat
         + kcal_per_gram('alcohol_g') * coalesce(p_alcohol, 0)
$$;

-- The Atwater check: 1 if the energy is too high for the macros, -1 if too low, 0 if it fits or a macro is unknown.
create function atwater_misses(
  p_kcal numeric, p_protein numeric, p_carbs numeric, p_fat numeric, p_fiber numeric, p_polyols numeric,
  p_alcohol numeric, p_floor numeric
) returns integer language plpgsql immutable as $$
declare
  v_energy numeric := macro_kcal(p_protein, p_carbs, p_fat, p_alcohol);
  v_high numeric := v_energy + tolerance('fiber_kcal') * coalesce(p_fiber, 0);
  v_low numeric := v_energy
    - kcal_per_gram('carbs_g') * least(p_carbs, coalesce(p_fiber, 0.15 * p_carbs) + coalesce(p_polyols, 0));
begin
  return case when p_kcal > v_high + greatest(p_floor, 0.10 * v_high) then 1
              when p_kcal < v_low - greatest(p_floor, 0.15 * v_low) then -1 else 0 end;
end $$;

-- `partial` for a food as it is stored. Where the macros supply all of its energy, none is left for alcohol.
create function with_alcohol_ruled_out(p_figures nutrients) returns integer language sql immutable as $$
  select case
    when p_figures.alcohol_g is null and p_figures.kcal <= 5 + tolerance('fiber_kcal') * coalesce(p_figures.fiber_g, 0)
           + 1.15 * macro_kcal(p_figures.protein_g, p_figures.carbs_g, p_figures.fat_g, 0)
      then coalesce(p_figures.partial, 0) | flag('no_alcohol')
    else p_figures.partial end
$$;
