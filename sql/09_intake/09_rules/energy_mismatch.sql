-- The caller's or a barcode's energy, where it does not fit its macros or the user gave it in kJ.
create function rule_energy_mismatch(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := '{}'::finding[];
  v_at integer := 0;
  v_choice choice;
  v_food food;
  v_message text;
begin
  foreach v_choice in array p_draft.choices loop
    v_at := v_at + 1;
    continue when (v_choice.origin = 'caller' or (v_choice.origin = 'id' and (v_choice.food).source = 'barcode'))
      is not true;
    v_food := v_choice.food;
    v_message := energy_mismatch(v_food, p_draft.parts[v_at].kj);
    if starts_with(v_food.source, 'llm_') and p_draft.parts[v_at].kj is null
       and abs(v_food.kcal - macro_kcal(v_food.protein_g, v_food.carbs_g, v_food.fat_g, v_food.alcohol_g))
           * (v_choice.measure).share * v_choice.units_eaten < tolerance('mismatch_kcal') then
      v_message := null;
    end if;
    if v_food.source = 'llm_estimate' then
      v_message := coalesce((
        select format('%s is given as %s kcal, but the user said kJ. Send it as kj.', quoted(v_food.name), tenth(value))
        from unnest((p_draft.speech).quantities)
        where kind = 'energy' and unit = 'kj' and value = v_food.kcal and value > 0 limit 1), v_message);
    end if;
    if v_message is not null then
      v_found := v_found || failed_check('energy_mismatch', p_draft.parts[v_at].item, v_message, format(
        'The figures for the %s do not add up. Can you check the label?', short_name(v_food.name)));
    end if;
  end loop;
  return v_found;
end $$;
