-- The catalogue as one member sees it: with the foods that only their diary knows.

-- An earlier log's figures, as a food.
create function frozen_food(p_stored item_ingredients) returns food language sql immutable as $$
  select row(
    p_stored.food_id, coalesce(p_stored.matched, p_stored.name), p_stored.source, p_stored.per, p_stored.serving_g,
    p_stored.kcal, p_stored.protein_g, p_stored.carbs_g, p_stored.fat_g, p_stored.fiber_g, p_stored.sugar_g,
    p_stored.polyols_g, p_stored.alcohol_g, null, null, null, ratio(p_stored.unit_share, p_stored.unit_of_whole),
    p_stored.partial, null, null, p_stored.micronutrient_set_id, null, null, null, null, p_stored.reading_id,
    null, null)::food
$$;

-- Most of 0.1.0's entries name no reading.
create function stored_reading(p_reading_id text, p_food_id text, p_name text) returns readings
language sql stable as $$
  select case when p_reading_id is not null then reading_by_id(p_reading_id) else reading_named(p_food_id, p_name) end
$$;

-- The figures that the member last logged under a name, or the current ones of the food that it stood for.
create function last_logged_food(p_member users, p_name_key text, p_food_id text default null) returns food
language plpgsql stable as $$
declare
  v_past item_ingredients;
  v_reading readings;
begin
  select * into v_past from recent_ingredients(p_member.id, p_name_key)
  where food_id = coalesce(p_food_id, food_id) and not starts_with(food_id, 'dish_') limit 1;
  if not found then
    return null;
  elsif starts_with(v_past.food_id, 'past_') then
    return frozen_food(v_past);
  end if;
  v_reading := stored_reading(v_past.reading_id, v_past.food_id, v_past.name);
  return case when not v_reading.is_plainest or exists (select from local_rows where reading_id = v_reading.id)
                then everyday_match(v_reading, country_of(p_member))
              when (household_row(p_member, v_past.food_id)).removed is not true
                then catalogue_food(p_member, v_past.food_id) end;
end $$;

create function food_by_id(p_member users, p_food_id text, p_field text) returns food language plpgsql stable as $$
declare
  f food;
begin
  if p_food_id ~ '^past_[0-9]{1,18}$' then
    f := last_logged_food(p_member, (select name_key from diary_names
                                     where id = substr(p_food_id, 6)::bigint and user_id = p_member.id), p_food_id);
  else
    f := catalogue_food(p_member, p_food_id);
  end if;
  if f.food_id is null then
    perform fail('not_found',
                 '%s: you have no food with this id. | Take one from search_foods, or give a name in food.',
                 p_field);
  end if;
  return f;
end $$;

-- The household's foods, the member's own by how often they are eaten, the everyday food, a built-in dish, then
-- the reference.
create function found_foods(p_member users, p_query text, p_limit integer) returns food[] language plpgsql stable as $$
declare
  v_words text[] := name_words(p_query);
  v_key text := name_key(p_query);
  v_country text := country_of(p_member);
  v_wants_recipe boolean := 'recipe' = any (v_words);
  v_own_words text[] := coalesce(nullif(array_remove(v_words, 'recipe'), '{}'), v_words);
  v_foods food[];
begin
  v_foods := array(
    select household_food(f) from foods f
    where household_id = p_member.household_id and not removed
      and (holds_words(array_to_string(name_keys, ' '), v_own_words) or v_words = '{recipe}' and kind = 'recipe')
    order by v_key = any (name_keys) desc, kind = 'batch' and share_left(f) > 0 desc, id desc limit p_limit);
  v_foods := v_foods || array(
    select last_logged_food(p_member, key)
    from (select key from unnest((names_matching(p_member.id, p_query))[:30]) key
          order by key = v_key desc,
                   (select count(*) from (select from recent_ingredients(p_member.id, key) limit 30) uses) desc
          limit 3) own);
  v_foods := v_foods || case when v_wants_recipe
                          then dishes_matching(array_remove(v_words, 'recipe'), true, p_limit) end
    || everyday_matches(p_query, v_country)
    || case when not v_wants_recipe then dishes_matching(v_words, false, 1) end
    || array(select reference_food(food_id) from unnest(reference_matches(v_words, p_limit, v_country)) food_id);
  return array(
    select v_foods[first]
    from (select min(ordinality) as first from unnest(v_foods) with ordinality
          where food_id is not null group by food_id) firsts
    order by first limit p_limit);
end $$;

create function usual_foods(p_member users, p_limit integer) returns food[] language plpgsql stable as $$
begin
  return array(
    select f from (
      select distinct on ((f).food_id) f, rank from (
        (select household_food(h) as f, case kind when 'batch' then 0 else 2000 end - id * 1e-15 as rank from foods h
         where household_id = p_member.household_id and not removed
           and (kind = 'recipe' or (kind = 'batch' and share_left(h) > 0))
         order by rank limit p_limit)
        union all
        (select last_logged_food(p_member, name_key), 1000 + 1.0 / uses
         from (select g.name_key, count(*) as uses
               from (select id from meals where user_id = p_member.id order by log_date desc limit 300) m,
                 lateral (select name_key from eaten where meal_id = m.id offset 0) g
               group by 1 order by 2 desc limit p_limit) most_used)) listed
      where (f).food_id is not null order by (f).food_id, rank) unique_foods
    order by rank);
end $$;

create function food_candidates(p_member users, p_name text) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(candidate_json(f)), '[]')
          from unnest(found_foods(p_member, p_name, 5)) f where f.kcal is not null);
end $$;
