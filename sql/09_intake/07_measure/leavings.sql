-- A serving of a recipe, less what was left of its ingredients. It is still a whole serving of the pot.

-- All of one ingredient that went into a recipe.
create function recipe_part_food(p_member users, p_part jsonb, p_field text) returns food language plpgsql as $$
declare
  v_row foods := household_row(p_member, p_part ->> 'food_id');
  v_food food := case when p_part ? 'figures' then jsonb_populate_record(null::food, p_part -> 'figures')
                      when v_row.id is not null then household_food(v_row, (p_part ->> 'version')::integer)
                      else catalogue_food(p_member, p_part ->> 'food_id') end;
begin
  if v_food.kcal is null then
    perform fail('conflict',
                 '%s: this recipe did not keep the figures of %s apart from the rest. | Save its ingredients '
                 'again with save_recipe, or log what was eaten as separate foods.', p_field,
                   quoted(p_part ->> 'name'));
  end if;
  return food_times(v_food, (p_part ->> 'bases')::numeric);
end $$;

create function with_leavings(p_member users, p_choice choice, p_part part) returns choice language plpgsql as $$
declare
  v_served food := p_choice.food;
  v_recipe food_versions := latest_version((household_row(p_member, v_served.food_id)).id);
  v_whole food := jsonb_populate_record(null::food, v_recipe.food);
  v_left record;
  v_old food;
begin
  for v_left in
    select distinct on (coalesce(part::text, food)) *
    from jsonb_to_recordset(p_part.leavings)
        as leaving (food text, numerator numeric, denominator numeric, is_required boolean)
      left join lateral recipe_parts_named(p_member, v_served.food_id, food) part on true
  loop
    if v_left.part is not null then
      v_old := recipe_part_food(p_member, v_left.part, p_part.field);
      v_whole := with_part_replaced(v_whole, v_old, food_times(v_old, ratio(v_left.numerator, v_left.denominator)));
      p_choice.left_out := p_choice.left_out || (case v_left.numerator when 0 then 'none' else
        fraction_text(v_left.numerator, v_left.denominator) end || ' of the ' || short_name(v_left.part ->> 'name'));
    elsif v_left.is_required and v_served.kcal is not null then
      perform fail('invalid_argument', '%s: changes goes with same_as, or names an ingredient of a saved recipe, '
                   'and %s is not one of %s.', p_part.field, quoted(v_left.food), quoted(p_part.name));
    end if;
  end loop;
  if p_choice.left_out is null then
    return p_choice;
  end if;
  v_whole := food_times(v_whole, ratio(1, v_served.whole_share));
  v_served := with_nutrients(v_served, nutrients_of_food(v_whole));
  select v_whole.micronutrients, v_whole.coverage, v_whole.borrowed, null::bigint
  into v_served.micronutrients, v_served.coverage, v_served.borrowed, v_served.micronutrient_set_id;
  p_choice.food := v_served;
  -- What the rest of a serving weighed is not known.
  if not is_measured(p_part.unit_kind) then
    p_choice.grams := null;
  end if;
  return p_choice;
end $$;
