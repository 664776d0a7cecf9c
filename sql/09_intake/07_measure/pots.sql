-- A bowl, a mug or a weight of a recipe that has no cooked weight.

create function needs_pot_weight(p_food food, p_part part) returns boolean language plpgsql stable as $$
begin
  return p_food.serving_g is null and p_part.keeps_size is not true
    and (is_measured(p_part.unit_kind) or (unit_of(p_part)).usual_ml is not null and p_part.unit_kind <> 'part')
    and not (p_food.whole_share = 1 and is_whole_recipe(p_part, p_food));
end $$;

create function as_ladled(p_member users, p_candidate candidate, p_part part) returns candidate
language plpgsql stable as $$
begin
  if needs_pot_weight(p_candidate.food, p_part) then
    p_candidate.food := with_estimated_weight(p_member, p_candidate.food);
    p_candidate.food.is_weight_estimated := (p_candidate.food).serving_g is not null;
  end if;
  if (p_candidate.food).serving_g is not null then
    p_candidate.food.density := coalesce((p_candidate.food).density, case
      when p_part.grams_per_unit / p_part.unit_ml between tolerance('usual_density') and tolerance('densest_dish')
        then p_part.grams_per_unit / p_part.unit_ml
      when 100 * (p_candidate.food).kcal / (p_candidate.food).serving_g < tolerance('watery_dish_kcal') then 1
      else tolerance('usual_density') end);
  end if;
  return p_candidate;
end $$;

-- A part's first candidate is the one that can be a recipe.
create function with_pots_weighed(p_member users, p_candidates candidate[], p_parts part[]) returns candidate[]
language plpgsql stable as $$
begin
  for v_part in 1 .. cardinality(p_parts) loop
    continue when (p_candidates[v_part].food).whole_share is null;
    p_candidates[v_part] := as_ladled(p_member, p_candidates[v_part], p_parts[v_part]);
  end loop;
  return p_candidates;
end $$;
