-- A recipe's figures: those of its ingredients together, and with one of them changed.

-- The whole, with so much of one food taken out and so much of another put in.
create function with_part_replaced(p_whole food, p_old food, p_new food) returns food language plpgsql stable as $$
declare
  v_before numeric := p_whole.kcal;
  v_rest nutrients := scaled(
    1, greatest(p_whole.kcal - p_old.kcal, 0), less_by(p_whole.protein_g, p_old.protein_g),
    less_by(p_whole.carbs_g, p_old.carbs_g), less_by(p_whole.fat_g, p_old.fat_g),
    less_by(p_whole.fiber_g, p_old.fiber_g), less_by(p_whole.sugar_g, p_old.sugar_g),
    less_by(p_whole.polyols_g, p_old.polyols_g), less_by(p_whole.alcohol_g, p_old.alcohol_g), p_whole.partial);
begin
  p_whole := with_nutrients(p_whole, add_up(array[v_rest, nutrients_of_food(p_new)]));
  select jsonb_object_agg(key, amount), jsonb_object_agg(key, round(coverage, 4)) filter (where coverage < 0.99995),
         jsonb_object_agg(key, least(round(ratio(borrowed, amount), 4), 1)) filter (where borrowed > 0 and amount > 0)
  into p_whole.micronutrients, p_whole.coverage, p_whole.borrowed
  from (select key,
               borrowed_amount(p_whole, key) - borrowed_amount(p_old, key) + borrowed_amount(p_new, key) as borrowed,
               greatest(coalesce((p_whole.micronutrients -> key)::numeric, 0)
                        - coalesce((p_old.micronutrients -> key)::numeric, 0), 0)
                 + coalesce((p_new.micronutrients -> key)::numeric, 0) as amount,
               coalesce(ratio(greatest(v_before * known_share(p_whole, key) - p_old.kcal * known_share(p_old, key), 0)
                              + p_new.kcal * known_share(p_new, key), p_whole.kcal), 1) as coverage
        from jsonb_object_keys(coalesce(p_whole.micronutrients, '{}') || coalesce(p_new.micronutrients, '{}')) key) sums
  where coverage > 0 or amount > 0;
  p_whole.allergens := case when p_whole.allergens is not null and p_new.allergens is not null
    then array(select unnest(p_whole.allergens) union select unnest(p_new.allergens) order by 1) end;
  p_whole.diet := case when p_new.diet is null then null when is_beyond_diet(p_new.diet, p_whole.diet) then p_new.diet
                       else p_whole.diet end;
  return p_whole;
end $$;

create function borrowed_amount(p_food food, p_nutrient text) returns numeric language sql immutable as $$
  select coalesce((p_food.micronutrients -> p_nutrient)::numeric * (p_food.borrowed -> p_nutrient)::numeric, 0)
$$;

create function less_by(p_whole numeric, p_part numeric) returns numeric language sql immutable as $$
  select case when p_whole is not null then greatest(p_whole - coalesce(p_part, 0), 0) end
$$;

-- The share of a food's energy for which a micronutrient is known.
create function known_share(p_food food, p_nutrient text) returns numeric language sql immutable as $$
  select case when p_food.micronutrients ? p_nutrient then coalesce((p_food.coverage -> p_nutrient)::numeric, 1)
              else 0 end
$$;

-- Foods as one. Its source is the weakest of theirs, and what any of them leaves unknown is unknown.
create function whole_of(p_foods food[]) returns food language plpgsql stable as $$
declare
  v_whole food := with_nutrients(null, add_up(array(select nutrients_of_food(part) from unnest(p_foods) part)));
begin
  v_whole.per := 'serving';
  select (array_agg(source order by array_position(
            '{llm_estimate,llm_knowledge,imported,user_stated,barcode,reference}', source)))[1],
         (array_agg(diet order by array_position('{meat,pescatarian,vegetarian,vegan}', diet) nulls first))[1],
         case when every(allergens is not null)
           then array(select distinct unnest(other.allergens) from unnest(p_foods) other order by 1) end
  into v_whole.source, v_whole.diet, v_whole.allergens from unnest(p_foods);
  select jsonb_object_agg(key, amount), jsonb_object_agg(key, coverage) filter (where coverage < 1),
         jsonb_object_agg(key, round(ratio(borrowed, amount), 4)) filter (where borrowed > 0)
  into v_whole.micronutrients, v_whole.coverage, v_whole.borrowed
  from (select key, trim_scale(sum(value::numeric)) as amount,
               sum(value::numeric * (part.borrowed -> key)::numeric) as borrowed,
               round(coalesce(ratio(sum(coalesce((part.coverage -> key)::numeric, 1) * kcal), v_whole.kcal), 1), 4)
                 as coverage
        from unnest(p_foods) part, jsonb_each(part.micronutrients) group by key) sums;
  return v_whole;
end $$;
