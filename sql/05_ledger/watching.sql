-- The diary's totals as a member sees them.

-- A food without a figure leaves the sum partial.
create function micro_amounts(p_portions day_portion[], p_micros nutrient_measure[]) returns nutrient_amount[]
language plpgsql stable strict as $$
begin
  return array(
    select row(label, unit, ratio(sum(amounts[place] * times), unit_size),
               bool_or(amounts[place] is null or (coverages[place] < 1) is true))::nutrient_amount
    from (select times, known.* from unnest(p_portions)
            left join lateral (select nutrients, amounts, coverages from micronutrient_sets where id = set_id offset 0)
              known on true offset 0) foods,
      unnest(p_micros) with ordinality, lateral (select array_position(nutrients, nutrient) as place) its
    group by ordinality, label, unit, unit_size order by ordinality);
end $$;

create function micros_in(p_parts item_ingredients[], p_micros nutrient_measure[]) returns nutrient_amount[]
language plpgsql stable strict as $$
declare
  v_portions day_portion[] := '{}'::day_portion[];
  v_part item_ingredients;
begin
  foreach v_part in array p_parts loop
    v_portions := v_portions || portion_of(v_part);
  end loop;
  return micro_amounts(v_portions, p_micros);
end $$;

create function tracked_parts(p_parts item_ingredients[], p_tracking tracking) returns nutrients
language plpgsql stable as $$
begin
  return tracked(nutrients_of_all(p_parts), p_tracking, micros_in(p_parts, p_tracking.micros));
end $$;

create function day_nutrients(p_member users, p_date date, p_tracking tracking) returns nutrients
language plpgsql stable as $$
begin
  return coalesce((select tracked(nutrients, p_tracking, micro_amounts(portions, p_tracking.micros)) from day_totals
                   where user_id = p_member.id and log_date = p_date), add_up('{}'));
end $$;
