create function nutrients_of_food(p_food food, p_times numeric default 1) returns nutrients
language plpgsql immutable as $$
begin
  return scaled(p_times, p_food.kcal, p_food.protein_g, p_food.carbs_g, p_food.fat_g, p_food.fiber_g, p_food.sugar_g,
                p_food.polyols_g, p_food.alcohol_g, p_food.partial);
end $$;

-- So many times a food, as the member sees it.
create function tracked_food(p_food food, p_times numeric, p_tracking tracking) returns nutrients
language plpgsql stable as $$
declare
  v_micros nutrient_amount[];
  v_measure nutrient_measure;
begin
  if p_tracking.micros is not null and p_food.micronutrients is null and p_food.micronutrient_set_id is not null then
    select amounts, coverage into p_food.micronutrients, p_food.coverage
    from micronutrient_set_json(p_food.micronutrient_set_id);
  end if;
  foreach v_measure in array coalesce(p_tracking.micros, '{}') loop
    v_micros := v_micros || row(
      v_measure.label, v_measure.unit,
      ratio(p_times * (p_food.micronutrients ->> v_measure.nutrient)::numeric, v_measure.unit_size),
      known_share(p_food, v_measure.nutrient) < 1)::nutrient_amount;
  end loop;
  return tracked(nutrients_of_food(p_food, p_times), p_tracking, v_micros);
end $$;

create function with_nutrients(p_food food, n nutrients) returns food language plpgsql immutable as $$
begin
  p_food.kcal := n.kcal;
  p_food.protein_g := n.protein_g;
  p_food.carbs_g := n.carbs_g;
  p_food.fat_g := n.fat_g;
  p_food.fiber_g := n.fiber_g;
  p_food.sugar_g := n.sugar_g;
  p_food.polyols_g := n.polyols_g;
  p_food.alcohol_g := n.alcohol_g;
  p_food.partial := n.partial;
  return p_food;
end $$;

-- The food with its figures and micronutrients multiplied.
create function food_times(p_food food, p_times numeric) returns food language plpgsql stable as $$
begin
  p_food := with_nutrients(p_food, nutrients_of_food(p_food, p_times));
  p_food.micronutrients := (select jsonb_object_agg(key, trim_scale(round(value::numeric * p_times, 12)))
                            from jsonb_each(p_food.micronutrients));
  return p_food;
end $$;

-- Adds `whole` as the first of p_units that is a portion, and that can be a whole thing.
create function with_whole(p_portions jsonb, p_units text[]) returns jsonb language plpgsql stable as $$
declare
  v_unit text;
begin
  foreach v_unit in array '{whole}' || p_units loop
    if p_portions ? v_unit and v_unit not in ('slice', 'piece', 'serving', 'large', 'small', 'leaf') then
      continue when not is_counted(v_unit);
      return jsonb_build_object('whole', p_portions -> v_unit, 'item', p_portions -> v_unit) || p_portions;
    end if;
  end loop;
  return p_portions;
end $$;

-- A source's row, as itself or as an everyday reading has it. A stand-in claims no micronutrients.
create function food_of(p_row source_foods, p_reading readings) returns food language sql immutable as $$
  select row(
    p_row.food_id, p_row.name, 'reference', '100g', null, p_row.kcal, p_row.protein_g, p_row.carbs_g, p_row.fat_g,
    p_row.fiber_g, p_row.sugar_g, p_row.polyols_g, p_row.alcohol_g, coalesce(p_reading.portions, p_row.portions),
    coalesce(p_reading.density, p_row.density), null, null,
    case when p_row.polyols_g > 0 then flag('absorbed_polyols') end,
    case when p_reading.stand_in is not true then p_row.micronutrients end, null, null, p_reading.diet,
    p_reading.allergens, null, null, p_reading.id, null, null)::food
$$;

create function with_density(p_food food, p_usual numeric) returns food language plpgsql immutable as $$
begin
  p_food.density := coalesce(p_food.density, p_usual);
  return p_food;
end $$;

-- A row named by its id has the portions of the everyday food that it most plainly is.
create function reference_food(p_food_id text) returns food language plpgsql stable as $$
begin
  return (select with_density(food_of(source, reading), category.density)
          from source_foods source left join readings reading on reading.food_id = source.food_id
            and reading.is_plainest
            left join categories category using (category)
          where source.food_id = p_food_id);
end $$;

create function reading_food(p_reading readings) returns food language plpgsql stable as $$
begin
  return (select food_of(source, p_reading) from source_foods source where food_id = p_reading.food_id);
end $$;

-- An everyday food with the figures of another table's row for it.
create function food_from_row(p_reading readings, p_food_id text) returns food language plpgsql stable as $$
begin
  p_reading.stand_in := false;
  return (select food_of(source, p_reading) from source_foods source where food_id = p_food_id);
end $$;

-- Any food but one that is known only from the diary. Null if there is none, or none for this member.
create function catalogue_food(p_member users, p_food_id text) returns food language plpgsql stable as $$
begin
  return case
    when starts_with(p_food_id, 'barcode_') then product_by_id(p_food_id)
    when split_part(p_food_id, '_', 1) in ('food', 'recipe', 'batch', 'dish')
      then household_food(household_row(p_member, p_food_id))
    else reference_food(p_food_id) end;
end $$;

create function kitchen_tags_of(p_name text, p_category text) returns text[] language plpgsql stable as $$
begin
  return array(select tag from kitchen_tags
               where case field when 'name' then p_name else p_category end collate "C" ~* pattern);
end $$;
