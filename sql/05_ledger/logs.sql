-- What a log holds.

create function items_of(p_log_id bigint) returns log_items[] language plpgsql stable as $$
begin
  return array(select i from log_items i where log_id = p_log_id order by position);
end $$;

create function ingredients_of(p_log_id bigint) returns item_ingredients[] language plpgsql stable as $$
begin
  return array(select g from item_ingredients g where log_id = p_log_id order by item_position, position);
end $$;

create function nutrients_of(g item_ingredients) returns nutrients language sql immutable as $$
  select scaled(g.unit_share * g.units_eaten,
                g.kcal, g.protein_g, g.carbs_g, g.fat_g, g.fiber_g, g.sugar_g, g.polyols_g, g.alcohol_g, g.partial)
$$;

create function nutrients_of_all(p_ingredients item_ingredients[]) returns nutrients language plpgsql immutable as $$
begin
  return add_up(array(select nutrients_of(part) from unnest(p_ingredients) part));
end $$;

create function ingredients_on(p_user_id bigint, p_date date) returns setof item_ingredients language sql stable as $$
  select part.* from meals meal, lateral (select id from live_logs where meal_id = meal.id offset 0) log,
    lateral (select * from item_ingredients where log_id = log.id offset 0) part
  where meal.user_id = p_user_id and log_date = p_date
$$;
