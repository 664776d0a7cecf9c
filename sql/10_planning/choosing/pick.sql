-- Choosing a dish for one meal: its options, each one's size, and their scores.

create function scored_options(p_slot meal_slot, p_dishes dish[])
returns table (option dish_option, size option_size, stock option_stock, score option_score) language sql stable as $$
  select option, size, stock, score
  from dish_options(p_slot, p_dishes) option,
    size_of_option(p_slot, p_dishes[option.place], option) size,
    stock_for_option(p_slot, p_dishes[option.place], size) stock,
    score_of_option(p_slot, p_dishes[option.place], option, size, stock) score
$$;

-- The best of p_dishes, beside the meals that the plan already has. Null if none can be had.
create function picked_dish(p_member users, p_plan meal_plans, p_diners diner[], p_dishes dish[], p_lots free_lot[],
                            p_date date, p_meal_type text, p_allowance numeric)
returns pick language plpgsql stable as $$
declare
  v_slot meal_slot := slot_of(p_member, p_plan, p_diners, p_lots, p_date, p_meal_type, p_allowance);
begin
  if is_explaining() then
    perform note_choice(v_slot, p_dishes);
  end if;
  return (
    select row(p_dishes[(option).place], (size).helpings, (size).servings, (option).leftover_of,
               (size).miss = 0 and is_vouched_for(p_dishes[(option).place]), (stock).stocked,
               (option).offered_age is not distinct from 1)::pick
    from (select option, size, stock from scored_options(v_slot, p_dishes)
          order by (score).total, (option).place limit 1) best);
end $$;
