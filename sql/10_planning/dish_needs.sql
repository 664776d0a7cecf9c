-- What a dish takes from the kitchen, what it costs, and who may have it.

create function pantry_food_of(p_member users, p_part recipe_part) returns pantry_foods language plpgsql stable as $$
declare
  v_reading readings := stored_reading(p_part.reading_id, p_part.food_id, p_part.name);
  v_food pantry_foods;
begin
  if v_reading.id is not null then
    return as_pantry_food(p_member, v_reading);
  elsif p_part.food_id is null or starts_with(p_part.food_id, 'past_') then
    v_food := named_only(p_member, p_part.name);
    v_reading := case when v_food.id is null then everyday_reading(p_member, p_part.name) end;
    return case when v_reading.id is null then v_food else as_pantry_food(p_member, v_reading) end;
  end if;
  select pantry_key(p_part.food_id, p_part.name, null), p_part.food_id, p_part.name,
         (catalogue_food(p_member, p_part.food_id)).per
  into v_food.food_key, v_food.food_id, v_food.name, v_food.per;
  return known_to_pantry(p_member, v_food);
end $$;

-- An ingredient, out of the form that is in stock or else the one that a shop sells, and as it suits all the diners.
create function dish_ingredient(p_member users, p_diners diner[], p_part recipe_part) returns plan_food
language plpgsql stable as $$
declare
  v_food plan_food := candidate_of(p_member, p_diners[1].tastes, pantry_food_of(p_member, p_part));
  v_sold readings := reading_by_id((reading_by_id((v_food.food).reading_id)).bought_as);
  v_yield numeric := (select factor from yields
                      where cooked_key = (v_food.food).food_key and raw_key = v_sold.stock_key);
begin
  if v_food.stock = 0 and v_yield is not null
     and 'counted_in_cans' <> all (kitchen_tags_of(concat_ws(' ', p_part.name, p_part.unit), null)) then
    v_food.source := as_pantry_food(p_member, v_sold);
    v_food.yield := v_yield;
  end if;
  return with_housemates_objections(p_member, p_diners, v_food);
end $$;

-- What the household listed for a recipe settles its allergens, and what a caller knew of can only rule it out.
create function with_told_allergens(p_member users, p_diners diner[], p_dish dish) returns dish
language plpgsql stable as $$
declare
  v_allergies text[] := allergies_among(p_diners);
  v_row foods;
  v_recipe record;
  v_told text[];
  v_is_checked boolean := false;
begin
  if v_allergies = '{}' or p_dish.origin = 'built_in' then
    return p_dish;
  end if;
  v_told := text_list(jsonb_path_query_array(p_dish.items || p_dish.parts, 'lax $[*].allergens[*] ? (@ != null)'));
  v_row := household_row(p_member, p_dish.food_id);
  -- Most recipes have neither a list nor a recipe in them, and their ingredients have each been checked.
  if (latest_version(v_row.id)).listed_allergens is not null
     or p_dish.parts @? '$[*].food_id ? (@ starts with "recipe_")' then
    v_recipe := with_current_parts(p_member, household_food(v_row), p_dish.name);
    v_told := v_told || v_recipe.told;
    v_is_checked := v_row.id is not null and v_recipe.is_checked;
  end if;
  p_dish.unfit := coalesce(p_dish.unfit,
                           (select 'it holds ' || min(allergy) from unnest(v_allergies) allergy
                            where allergy = any (v_told)));
  if v_is_checked and v_allergies <@ eu_allergens() then
    p_dish.labels := null;
  end if;
  return p_dish;
end $$;

-- Someone who dislikes olives still cooks with olive oil, so a fat has to be named in full.
create function dislike_of(p_name text, c plan_food, p_dislikes taste[]) returns text language plpgsql stable as $$
begin
  if 'cooking_fat' = any (c.tags) then
    p_dislikes := array(select dislike from unnest(p_dislikes) dislike
                        where words @> name_words(short_name((c.food).name)));
  end if;
  return coalesce(named_in(name_words(p_name), p_dislikes), named_in(name_words((c.food).name), p_dislikes));
end $$;

create function is_vouched_for(p_dish dish) returns boolean language sql immutable as $$
  select p_dish.doubt is null and p_dish.labels is null
$$;

create function with_needs(p_member users, p_diners diner[], p_dishes dish[]) returns dish[]
language plpgsql stable as $$
declare
  v_has_limits boolean := has_limits(p_member);
  v_tracking tracking := case when v_has_limits then tracking_of(p_member) end;
  v_likes taste[] := nullif((p_diners[1].tastes).likes, '{}');
  v_dislikes taste[] := nullif(array(select unnest((tastes).dislikes) from unnest(p_diners)), '{}');
  v_needs record;
  v_dish dish;
begin
  for v_needs in
    with leaves as materialized (
      select place, leaf.*, concat_ws(' ', leaf.food_id, leaf.reading_id, leaf.name, leaf.unit) as identity
      from generate_subscripts(p_dishes, 1) place, leaves_of(p_member, p_dishes[place].parts) leaf),
    -- Each food is looked into once, however many dishes have it.
    foods as materialized (
      select identity, known, ratio(book.price, book.grams) as price_per_g,
             case when (known.per_gram).kcal > 0 then false else is_plain_water(name, food_id) end as is_water,
             case when v_dislikes is not null then dislike_of(name, known, v_dislikes) end as dislike,
             v_likes <> '{}' and named_in(name_words(name), v_likes) is not null as is_liked
      from (select distinct on (identity) * from leaves) once,
        dish_ingredient(p_member, p_diners, row(name, food_id, reading_id, grams, bases, unit)) known,
        book_price(p_member, (known.source).food_key) book),
    weighed as (
      select place, name, known, price_per_g, dislike, is_liked, weight, ratio(weight, (known).yield) as grams,
             case when (known).source.id is null and weight <= 15 and (known).tags && '{not_a_portion,cooking_fat}'
               then coalesce((shelf_life_of((known).food.name, (known).food.food_id)).days >= 100, false)
               else false end as is_at_hand
      from leaves join foods using (identity),
        lateral (select coalesce(leaves.grams, bases * (known).food.basis_g, 0) as weight) sized
      where not is_water)
    select place, array_agg(row((known).source, grams)::stock_use) filter (where not is_at_hand) as uses,
           array_agg(distinct short_name((known).source.name)) filter (where is_at_hand) as at_hand,
           array_agg(row((known).source, grams)::stock_use) filter (where is_at_hand) as pinches,
           coalesce(sum(grams * price_per_g), 0) as cost,
           array_agg(distinct name) filter (where not is_at_hand and (price_per_g is null or grams = 0)) as unpriced,
           (array_agg((known).source.food_key order by weight * (known).per_gram.protein_g desc nulls last))[1] as main,
           (array_agg((known).source.food_key order by weight desc)
              filter (where (known).role = 'starch'))[1] as starch,
           min(dislike) as dislike, bool_or(is_liked) as is_liked,
           min(name || ': ' || (known).unfit) as unfit, min(name || ': ' || (known).doubt) as doubt,
           array_agg(distinct short_name(name)) filter (where (known).needs_label) as labels
    from weighed group by place
  loop
    v_dish := p_dishes[v_needs.place];
    select v_needs.main, v_needs.unfit, v_needs.doubt, v_needs.labels, v_needs.starch, 0
    into v_dish.main_food, v_dish.unfit, v_dish.doubt, v_dish.labels, v_dish.starch, v_dish.cost;
    v_dish.dislike := coalesce(v_needs.dislike,
                               case when v_dislikes is not null then named_in(name_words(v_dish.name), v_dislikes) end);
    v_dish.liking := case when v_dish.dislike is not null then tolerance('plan_disliked')
                          when v_needs.is_liked then tolerance('plan_liked') else 0 end;
    v_dish := with_told_allergens(p_member, p_diners, v_dish);
    v_dish.limited := case when v_has_limits then dish_nutrients(v_dish.items, 1, v_tracking) end;
    v_dish.uses := '{}'::stock_use[];
    if v_dish.origin <> 'batch' then
      v_dish.uses := array(select row((array_agg(food))[1], sum(grams))::stock_use from unnest(v_needs.uses)
                           group by (food).food_key);
      select v_needs.at_hand, v_needs.pinches, v_needs.cost, v_needs.unpriced
      into v_dish.at_hand, v_dish.pinches, v_dish.cost, v_dish.unpriced;
    end if;
    p_dishes[v_needs.place] := v_dish;
  end loop;
  return array(select offered from unnest(p_dishes) offered where uses is not null);
end $$;
