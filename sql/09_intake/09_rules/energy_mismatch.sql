create function energy_finding(p_part part, p_choice choice, p_quantities quantity[]) returns finding
language plpgsql stable as $$
declare
  v_food food := p_choice.food;
  v_message text := energy_mismatch(v_food, p_part.kj);
begin
  if v_message is not null then
    -- Recalled figures may be only rounded.
    if starts_with(v_food.source, 'llm_') and p_part.kj is null
       and abs(v_food.kcal - macro_kcal(v_food.protein_g, given_carbs(v_food), v_food.fat_g, v_food.alcohol_g))
           * p_choice.share * p_choice.units_eaten < tolerance('mismatch_kcal') then
      v_message := null;
    end if;
  end if;
  if v_food.source = 'llm_estimate' then
    v_message := coalesce((
      select format('%s is given as %s kcal, but the user said kJ. Send it as kj.', quoted(v_food.name), tenth(value))
      from unnest(p_quantities) where kind = 'energy' and unit = 'kj' and value = v_food.kcal and value > 0 limit 1),
      v_message);
  end if;
  if v_message is null then
    return null;
  end if;
  return failed_check('energy_mismatch', p_part.item, v_message, format(
    'The figures for the %s do not add up. Can you check the label?', short_name(v_food.name)));
end $$;

-- The caller's or a barcode's energy, where it does not fit its macros or the user gave it in kJ.
create function rule_energy_mismatch(p_parts part[], p_choices choice[], p_quantities quantity[]) returns finding[]
language plpgsql stable as $$
begin
  return array_remove(array(select energy_finding(p_parts[part], p_choices[part], p_quantities) from unnest(p_choices)
                            where origin = 'caller' or origin = 'id' and (food).source = 'barcode'), null);
end $$;
