-- Labels count carbs with their fibre or without it. They are stored with it, so that unlike figures are never added.

create function labels_omit_fiber(p_country text) returns boolean language plpgsql stable as $$
begin
  return exists (select from countries where country = p_country and carbs = 'without_fiber');
end $$;

create function counts_without_fiber(p_member users) returns boolean language sql stable as $$
  select coalesce(p_member.carbs = 'without_fiber', labels_omit_fiber(country_of(p_member)))
$$;

-- Which way these figures give their carbs: p_is_usual, unless they show otherwise. p_grams is the weight that they are
-- for, if that is known.
create function omits_fiber(n nutrients, p_grams numeric, p_is_serving boolean, p_is_usual boolean) returns boolean
language plpgsql immutable as $$
declare
  v_surplus numeric := n.kcal - macro_kcal(n.protein_g, n.carbs_g, n.fat_g, n.alcohol_g);
  v_rounding numeric := case when p_is_serving then tolerance('serving_rounding_kcal')
                             else tolerance('label_rounding_kcal') end;
  v_fiber_kcal numeric := tolerance('fiber_kcal') * n.fiber_g;
begin
  return case
    when n.fiber_g > n.carbs_g + 1 then true
    when n.protein_g + n.carbs_g + n.fat_g + n.fiber_g > p_grams + 1 then false
    -- Too little energy for so many carbs: some of them are fibre.
    when -v_surplus - kcal_per_gram('carbs_g') * coalesce(n.polyols_g, 0)
           > v_rounding + tolerance('carbs_kcal_spread') * n.carbs_g + tolerance('label_energy_share') * n.kcal / 4
         and n.fiber_g is distinct from 0 then false
    -- The energy that the macros leave over is that of the fibre.
    when v_surplus > greatest(v_rounding, tolerance('label_energy_share') * n.kcal)
         and is_near(v_surplus, v_fiber_kcal, 0.25) then true
    else p_is_usual end;
end $$;

-- Erythritol and allulose give no energy. Of the other polyols about half is absorbed.
create function has_absorbed_polyols(n nutrients) returns boolean language sql immutable as $$
  select n.polyols_g > 0 and (
    n.kcal - macro_kcal(n.protein_g, n.available_g - n.polyols_g, n.fat_g, n.alcohol_g)
      - tolerance('fiber_kcal') * coalesce(n.fiber_g, 0) < tolerance('absorbed_polyol_kcal') * n.polyols_g) is not true
$$;

create function idle_polyols(p_carbs numeric, p_fiber numeric, p_polyols numeric, p_partial integer) returns numeric
language plpgsql immutable as $$
begin
  if p_polyols is null then
    return null;
  end if;
  return least(p_polyols, greatest(p_carbs - coalesce(p_fiber, 0), 0))
    * case when has_flag(p_partial, 'absorbed_polyols') then 1 - tolerance('absorbed_polyol_share') else 1 end;
end $$;

-- Figures as they were given, as they are stored.
create function with_fiber_in_carbs(n nutrients, p_omits_fiber boolean) returns nutrients
language plpgsql immutable as $$
begin
  if p_omits_fiber and n.carbs_g is not null then
    n.available_g := n.carbs_g;
    n.carbs_g := n.carbs_g + coalesce(n.fiber_g, 0);
    n.partial := n.partial | flag('given_without_fiber');
  end if;
  if n.polyols_g is not null then
    n.partial := n.partial | flag_if(has_absorbed_polyols(n), 'absorbed_polyols');
  end if;
  return n;
end $$;
