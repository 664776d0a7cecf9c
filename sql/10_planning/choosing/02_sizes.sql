-- How much of an option each diner gets, and what the stock holds of that.

-- The numbers of servings that a person can dish up, plainest first.
create function plain_helpings() returns float8[] language sql immutable as $$
  select '{1,1.5,0.75,1.25,2,0.5,1.75,0.9,1.1,0.8,1.2,0.7,1.3,1.4,0.6,1.6,2.5,1.8,2.25,3,
           0.95,1.05,0.85,1.15,0.65,1.35,0.55}'::float8[]
$$;

-- How far an amount is outside its bounds, as a share of them. An unknown amount misses by all of them.
create function bound_miss(p_amount float8, p_least float8, p_most float8, p_weight float8) returns float8
language sql immutable as $$
  select case when p_least is null and p_most is null then 0
              when p_amount is null then 1
              else p_weight * greatest(p_least - p_amount, p_amount - p_most, 0)
                   / greatest(p_least, p_most, tolerance('plan_smallest_bound')) end
$$;

create function slack_of(p_bounds jsonb, p_key text) returns float8 language sql immutable as $$
  select coalesce((p_bounds -> p_key ->> 'slack')::float8, 0)
$$;

-- The plainest helping that is within the bounds, else the nearest. No row if even the smallest is over p_most.
create function helping_of(p_serving nutrients, p_limited nutrients, p_diner appetite, p_most numeric)
returns table (servings numeric, miss numeric) language sql immutable as $$
  select helping::numeric, miss::numeric
  from (
    select helping, plainness,
           bound_miss(helping * kcal, least_kcal, most_kcal, tolerance('plan_energy_miss_factor'))
           + bound_miss(helping * protein, least_protein, most_protein, 1)
           + bound_miss(helping * carbs, least_carbs, most_carbs, 1)
           + bound_miss(helping * fat, least_fat, most_fat, 1)
           + tolerance('plan_limit_miss_factor') * greatest(helping * room_share - 1, 0) + unknown as miss
    -- The offset has the figures converted once, rather than for each helping.
    from (select p_serving.kcal::float8 as kcal, p_serving.protein_g::float8 as protein,
                 case when p_diner.is_without_fiber then p_serving.available_g else p_serving.carbs_g end::float8
                   as carbs, p_serving.fat_g::float8 as fat, p_most::float8 as most_servings,
                 share_of_room(p_limited, p_diner.room) as room_share,
                 case when lacks_limited(p_limited, p_diner.room) then tolerance('plan_limit_unknown')
                   else 0 end::float8
                   as unknown,
                 (bounds #>> '{kcal,min}')::float8 as least_kcal, (bounds #>> '{kcal,max}')::float8 as most_kcal,
                 (bounds #>> '{protein_g,min}')::float8 - slack_of(bounds, 'protein_g') as least_protein,
                 (bounds #>> '{protein_g,max}')::float8 as most_protein,
                 (bounds #>> '{carbs_g,min}')::float8 as least_carbs,
                 (bounds #>> '{carbs_g,max}')::float8 + slack_of(bounds, 'carbs_g') as most_carbs,
                 (bounds #>> '{fat_g,min}')::float8 as least_fat,
                 (bounds #>> '{fat_g,max}')::float8 + slack_of(bounds, 'fat_g') as most_fat
          from (select p_diner.targets as bounds) aims offset 0) figures,
      unnest(case when p_diner.servings is null then plain_helpings() else array[p_diner.servings::float8] end)
        with ordinality as helpings (helping, plainness)
    where (helping > most_servings) is not true
    order by miss, plainness limit 1) best
$$;

-- No row if a batch has too little left for everyone.
create function size_of_option(p_slot meal_slot, p_dish dish, p_option dish_option) returns setof option_size
language sql stable as $$
  select array_agg(row(diner.user_id, own.servings, diner.targets, own.miss)::helping), sum(own.servings),
         sum(own.miss),
         avg(abs(ln(own.servings::float8))
             + case when own.servings % 0.25 > 0 then tolerance('plan_uneven_helping') else 0 end)
           filter (where diner.user_id is not null)::numeric
  from unnest(p_slot.appetites) diner, helping_of(p_dish.serving, p_dish.limited, diner, p_option.servings_left) own
  having count(*) = cardinality(p_slot.appetites) and (sum(own.servings) > p_option.servings_left) is not true
$$;

-- A food counts as expiring by how soon it goes off, and by how much of a helping of it is used.
create function stock_for_option(p_slot meal_slot, p_dish dish, p_size option_size) returns setof option_stock
language sql stable as $$
  select coalesce(ratio(sum(least(needed, had)), sum(needed)), 1),
         least(coalesce(sum((1 - greatest(days, 0) / tolerance('plan_expiring_days'))
                            * least(needed, had, tolerance('plan_expiring_g')) / tolerance('plan_expiring_g'))
                        filter (where days < tolerance('plan_expiring_days')), 0), tolerance('plan_expiring_foods'))
  from unnest(p_dish.uses) used,
    lateral (select used.grams * p_size.servings as needed,
                    coalesce((p_slot.stock -> (used.food).food_key -> 'grams')::numeric, 0) as had,
                    (p_slot.stock -> (used.food).food_key ->> 'days')::numeric as days) shelf
$$;

create function is_well_stocked(p_stocked numeric) returns boolean language sql immutable as $$
  select p_stocked >= tolerance('plan_well_stocked_share')
$$;
