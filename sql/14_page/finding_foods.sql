-- Foods to pick from as the member types.

create function listed(p_food food, p_country text, p_is_exact boolean default false) returns listed_food
language plpgsql stable as $$
declare
  v_reading readings := reading_by_id(p_food.reading_id);
begin
  return row(p_food, case
    when v_reading.id is not null then local_name(case when v_reading.is_unmarked then concept_name(v_reading.concept)
                                                       else reading_name(v_reading) end, v_reading.id, p_country)
    when strpos(lower(p_food.name), lower(p_food.brand)) = 0 then p_food.brand || ' ' || p_food.name
    else p_food.name end, p_is_exact)::listed_food;
end $$;

create function listed_as_logged(p_member users, p_name_key text, p_is_exact boolean) returns listed_food
language plpgsql stable as $$
begin
  return row(last_logged_food(p_member, p_name_key),
             (select name from diary_names where user_id = p_member.id and name_key = p_name_key),
             p_is_exact)::listed_food;
end $$;

-- Patterns for a name that has a word starting with each typed one.
create function word_starts(p_query text) returns text[] language sql immutable as $$
  select array(select '% ' || word || '%' from unnest(name_words(p_query)) word)
$$;

-- The everyday food that is named exactly, in all its kinds. Then those that the query starts, in their usual kind.
create function everyday_starting(p_query text, p_country text) returns listed_food[] language plpgsql stable as $$
declare
  v_phrase phrase := phrase_of(p_query);
  v_exact text := sure_concept(v_phrase);
  v_likeliest text := (likeliest_reading(v_exact, v_phrase, p_country)).id;
  v_starts text[] := word_starts(p_query);
  v_first text := (name_words(p_query))[1];
  v_languages text[] := array(select language from countries where country = p_country) || 'en'::text;
begin
  return array(select listed(everyday_match(reading, p_country), p_country, true) from readings reading
               where concept = v_exact order by id = v_likeliest desc, p_country = any (countries) desc, position)
    || array(select listed(everyday_match(reading, p_country), p_country) from local_names local
               join readings reading on id = local.food
             where country = p_country and ' ' || name_key(name) like all (v_starts) order by name limit 3)
    || array(
      select listed(everyday_match(likeliest_reading(id, v_phrase, p_country), p_country), p_country)
      from (select id from (
              select concept, min(cardinality(stems)) as words, bool_or(starts_with(stems[1], v_first)) as leads
              from food_names
              where language = any (v_languages) and not is_kind
                and ' ' || array_to_string(stems, ' ') like all (v_starts)
              group by concept) named join concepts on id = concept
            where not is_class and id is distinct from v_exact
            order by starts_with(id, v_first) desc, leads desc, words, staple_rank, char_length(id), id limit 8) best);
end $$;

-- What the member has logged under such a name, the commonest first.
create function own_starting(p_member users, p_query text) returns listed_food[] language plpgsql stable as $$
declare
  v_starts text[] := word_starts(p_query);
  v_key text := name_key(p_query);
begin
  return array(
    select listed_as_logged(p_member, name_key, is_exact)
    from (select name_key, is_exact from (
            select name_key, v_key in (name_key, lead_key) as is_exact from diary_names
            where user_id = p_member.id and ' ' || name_key like all (v_starts) order by 2 desc, id desc limit 30) named
          order by is_exact desc,
                   (select count(*) from (select from recent_ingredients(p_member.id, name_key) limit 30) uses) desc
          limit 6) commonest);
end $$;

-- "Tea with milk" is two foods, unless it is the name of one.
create function everyday_in_pieces(p_query text, p_country text) returns listed_food[] language plpgsql stable as $$
declare
  v_pieces text[] := regexp_split_to_array(lower(p_query), ' (' || array_to_string(joining_words(), '|') || ') ');
begin
  return array(select (everyday_starting(piece, p_country))[1] from unnest(v_pieces[:4]) piece
               where cardinality(v_pieces) > 1 and sure_concept(phrase_of(piece)) is not null);
end $$;

create function foods_for_query(p_member users, p_query text) returns listed_food[] language plpgsql stable as $$
declare
  v_country text := country_of(p_member);
  v_found listed_food[] := array(select listed(each_one, v_country, name_key(name) = name_key(p_query))
                                 from unnest(found_foods(p_member, p_query, 12)) each_one);
begin
  if name_words(p_query) = '{}' then
    return v_found;
  end if;
  return array(select each_one from unnest(v_found) each_one where (food).food_id ~ '^(food|recipe|batch)_')
    || own_starting(p_member, p_query)
    || array(select row(food, title, false)::listed_food from unnest(everyday_in_pieces(p_query, v_country)))
    || everyday_starting(p_query, v_country) || v_found;
end $$;

-- What is cooked and waiting, then what the member has most at this type of meal, then at any.
create function foods_for_meal(p_member users, p_meal_type text) returns listed_food[] language plpgsql stable as $$
begin
  return array(select listed(household_food(pot), null) from foods pot
               where household_id = p_member.household_id and kind = 'batch' and not removed
                 and share_left(pot) >= 0.005 and batch_use_by(p_member, pot) >= today_of(p_member)
               order by id desc limit 3)
    || array(select listed_as_logged(p_member, name_key, false) from (
         select name_key from (select id, type from meals where user_id = p_member.id
                               order by log_date desc limit 120) recent,
           lateral (select name_key from eaten where meal_id = recent.id offset 0) part
         group by name_key
         order by count(*) filter (where type = p_meal_type) desc, count(*) desc, max(id) desc, name_key
         limit 15) commonest);
end $$;

-- Each food once, where it first comes, and exact names first. A table's row is left out if its name has come already.
create function each_once(p_foods listed_food[]) returns listed_food[] language plpgsql stable as $$
begin
  return array(
    select p_foods[place]
    from (select *, row_number() over (partition by name_key(p_foods[place].title) order by place) as nth
          from (select min(ordinality) as place, bool_or(is_exact) as is_exact from unnest(p_foods) with ordinality
                where (food).kcal is not null
                group by (food).food_id, (select id from readings where id = (food).reading_id and not is_plainest))
            different) named
    where nth = 1 or (p_foods[place].food).source <> 'reference' order by is_exact desc, place limit 20);
end $$;

-- The meals of the week before, each once, and the usual ones that differ from those of the last day.
create function meals_to_copy(p_member users, p_date date) returns jsonb language plpgsql stable as $$
begin
  return (
    with earlier as (
      select distinct on (type, foods) 'meal_' || id as meal_id, type, foods, kcal, log_date as date
      from meals, lateral (
        select stored_text(string_agg(distinct short_name(name), ', ')) as foods,
               tenth((total(nutrients)).kcal) as kcal
        from eaten where meal_id = meals.id having count(*) > 0) eaten
      where user_id = p_member.id and log_date between p_date - 7 and p_date - 1 order by type, foods, log_date desc),
    usual as (
      select *, null::date as date
      from jsonb_to_recordset(usual_meals_json(p_member)) as meal (meal_id text, type text, foods text, kcal numeric)
      where (type, foods, kcal) not in (select type, foods, kcal from earlier where date = p_date - 1))
    select coalesce(jsonb_agg(meal order by date desc nulls first, usual_time(type)), '[]')
    from (table usual union all
          select * from earlier where (type, foods, kcal) not in (select type, foods, kcal from usual)) meal);
end $$;

create function macromcp_api.find_foods(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_foods listed_food[];
  v_meals jsonb;
begin
  if p_args ? 'food_ids' then
    v_foods := array(select listed(food_by_id(v_member, id, 'food_ids'), country_of(v_member))
                     from unnest(text_list(p_args -> 'food_ids')) id);
  elsif p_args ? 'query' then
    v_foods := foods_for_query(v_member, p_args ->> 'query');
  else
    v_foods := foods_for_meal(v_member, p_args ->> 'meal_type');
    v_meals := meals_to_copy(v_member, coalesce(parse_date(p_args ->> 'date', today_of(v_member), 'date'),
                                                today_of(v_member)));
  end if;
  return stamped(v_member, jsonb_build_object(
    'foods', to_jsonb(array(select choice_json(v_member, food, title) from unnest(each_once(v_foods)))),
    'meals', v_meals));
end $$;

grant execute on function macromcp_api.find_foods to macromcp_member;
