-- The member's own food that a shortened name means, where there is a clear winner.

-- A "protein bar, chocolate chip" is no chocolate.
create function is_only_its_flavour(p_naming naming, p_name text) returns boolean language plpgsql stable as $$
begin
  return p_name like '%,%' and not holds_words(name_key(short_name(p_name)), (p_naming.phrase).words, 'compound')
    and (concept_of(phrase_of(short_name(p_name)))).concept <> p_naming.concept;
end $$;

-- "Impact Whey chocolate" is whey, since that comes in such a flavour.
create function without_flavour(p_naming naming, p_name text) returns phrase language plpgsql stable as $$
declare
  v_name phrase := phrase_of(p_name);
begin
  return case when v_name.head = last_of(v_name.stems) and v_name.head <> all (p_naming.matched_terms)
                and exists (select from readings where concept = p_naming.concept and v_name.head = any (picks))
    then phrase_of(regexp_replace(p_name, '\W+\w+\W*$', '')) else v_name end;
end $$;

-- A serving of noodles is from the pot of peanut noodles, and so is any dish that a pot's name holds. A piece of ziti
-- is from the baked ziti, but a piece of chicken is not from the chicken pie.
create function is_from_the_pot(p_part part, p_naming naming, p_food food) returns boolean
language plpgsql stable as $$
begin
  return starts_with(p_food.food_id, 'batch_') and (p_part.unit_key in ('serving', 'rest') or p_naming.kind = 'dish'
    or p_part.base_unit in ('piece', 'slice', 'square') and p_naming.kind = 'plain'
       and (phrase_of(p_food.name)).words <@ (p_naming.phrase).words);
end $$;

-- "Whey" is their whey and "chili" their turkey chili, but "chicken" is not their chicken pie, nor
-- "milk" their oat milk.
create function may_stand_for(p_part part, p_naming naming, p_food food) returns boolean
language plpgsql stable as $$
declare
  v_full concept_match;
begin
  if p_naming.closeness is distinct from 'sure' or is_from_the_pot(p_part, p_naming, p_food) then
    return true;
  elsif p_naming.kind = 'grown' or is_only_its_flavour(p_naming, p_food.name) then
    return false;
  elsif p_naming.kind = 'dish' and (phrase_of(p_food.name)).head = (p_naming.phrase).head then
    return true;
  end if;
  v_full := concept_of(without_flavour(p_naming, p_food.name));
  -- A product's name may end in its flavour, but peanut butter cups are a food of their own.
  if p_naming.is_flavoured and cardinality((p_naming.phrase).words) > 1
     and holds_words(name_key(p_food.name), (p_naming.phrase).words, 'compound')
     and not coalesce(v_full.terms @> p_naming.matched_terms and v_full.concept <> p_naming.concept, false)
     and ((phrase_of(p_food.name)).head = (p_naming.phrase).head or p_part.unit_key not in ('g', 'tbsp', 'tsp', 'oz')
          or not starts_with(p_food.food_id, 'past_')) then
    return true;
  end if;
  return coalesce(case p_naming.kind
    when 'dish' then exists (select from concepts where id = v_full.concept and p_naming.concept = any (classes))
    else v_full.concept = p_naming.concept and (v_full.closeness <> 'similar' or p_naming.is_flavoured)
    end, false);
end $$;

create function lately_eaten(p_member users) returns table (food_id text, reading_id text) language sql stable as $$
  select part.food_id, part.reading_id
  from (select id from meals where user_id = p_member.id order by log_date desc limit tolerance('recent_meals')) meal,
    lateral (select id from live_logs where meal_id = meal.id offset 0) log, unnest(ingredients_of(log.id)) part
$$;

create function is_of_families(p_food food, p_families text[]) returns boolean language sql stable as $$
  select families_of((phrase_of(p_food.name)).facets) <@ p_families
$$;

-- The food under whose name it is bought: toast is their bread.
create function bought_as(p_naming naming) returns text language plpgsql immutable as $$
begin
  return case when 'bought_as_class' = any (p_naming.tags) and p_naming.kind = 'plain' then p_naming.made_of[1]
              else p_naming.concept end;
end $$;

-- Is this their own kind of an everyday food, which they have far more often than the catalogue's kinds? Rice and meat
-- are left to their readings, since the name does not say whether they were weighed cooked.
create function is_their_usual_kind(p_member users, p_naming naming, p_food food, p_once_will_do boolean default false)
returns boolean language plpgsql stable as $$
declare
  v_concept text := bought_as(p_naming);
  v_readings text[] := array(select id from readings where concept in (p_naming.concept, v_concept));
  -- One slice of keto bread does not make it their bread.
  v_least numeric := case when p_once_will_do or is_of_families(p_food, '{}') then 1 else tolerance('habit_times') end;
begin
  return exists (select from concept_matched(without_flavour(p_naming, p_food.name))
                 where (concept).id = v_concept and (match).closeness <> 'similar'
                   -- The breast of a "rotisserie chicken".
                   or cardinality(p_naming.matched_terms) > 1 and (concept).kind = p_naming.kind
                      and (concept).classes && p_naming.classes
                   or v_concept = any ((concept).classes)
                      and (p_naming.kind = 'dish' or 'called_by_class' = any ((concept).tags)))
    and not exists (select from readings where id = any (v_readings) and state <> 'cooked')
    and (select count(*) filter (where food_id = p_food.food_id)
                  >= greatest(tolerance('short_name_lead') * count(*) filter (where reading_id = any (v_readings)),
                              v_least)
         from lately_eaten(p_member));
end $$;

-- The only one of these, or one that has lately been eaten twice as often as any other.
create function clear_winner(p_member users, p_foods food[]) returns food language plpgsql stable as $$
declare
  v_lately text[];
  v_ranked record;
begin
  if cardinality(p_foods) <= 1 then
    return p_foods[1];
  end if;
  v_lately := array(select food_id from lately_eaten(p_member));
  select array_agg(ordinality order by uses desc) as places, array_agg(uses order by uses desc) as uses into v_ranked
  from (select ordinality, cardinality(array_positions(v_lately, own.food_id)) as uses
        from unnest(p_foods) with ordinality own) counted;
  return case when v_ranked.uses[1] >= greatest(tolerance('short_name_lead') * v_ranked.uses[2], 1)
    then p_foods[v_ranked.places[1]] end;
end $$;

-- The words that the full name must hold. "My leftover dal" is the dal, but "white bread" is not just any bread.
create function short_name_words(p_part part, p_naming naming) returns text[] language plpgsql stable as $$
declare
  v_name phrase := p_naming.phrase;
  v_words text[] := coalesce(nullif(array(
    select word from unnest(words_of_key(p_part.name_key)) word
    where word = any (v_name.telling) and v_name.facets = '{}' and v_name.tail = '{}'
      and v_name.terms <@ v_name.stems), '{}'),
    words_of_key(p_part.name_key));
begin
  return case when bought_as(p_naming) <> p_naming.concept
    then array_remove(v_words, v_name.head) || name_words(concept_name(bought_as(p_naming))) else v_words end;
end $$;

create function saved_by_short_name(p_member users, p_part part, p_naming naming, p_with_batches boolean) returns food
language plpgsql stable as $$
declare
  v_words text[] := short_name_words(p_part, p_naming);
  -- "Whey protein" is only another name for whey, so one of its words will do.
  v_is_bare boolean := p_naming.closeness = 'sure' and p_naming.kind = 'plain'
    and (p_naming.phrase).terms <@ p_naming.matched_terms;
  v_foods food[] := array(
    select household_food_named(p_member, key, p_with_batches)
    from (select distinct name_keys[1] as key from foods, array_to_string(name_keys, ' ') words
          where household_id = p_member.household_id and not removed and (p_with_batches or kind <> 'batch')
            and (kind <> 'batch' or share_left(foods) > 0)
            and strpos(words, v_words[1]) + strpos(words, v_words[cardinality(v_words)]) > 0
            and (holds_words(words, v_words, 'compound') or (v_is_bare and kind = 'food'))
          limit tolerance('most_short_names')) named);
begin
  return clear_winner(p_member, array(
    select own from (select own, rank() over (order by starts_with(food_id, 'batch_') desc) as place
                     from unnest(v_foods) own where may_stand_for(p_part, p_naming, own)) pots_first
    where place = 1));
end $$;

-- The latest food of a name, and whether it was anything but a row of the catalogue.
create function latest_use(p_user_id bigint, p_name_key text)
returns table (is_own boolean, source text, per text, kcal numeric) language sql stable as $$
  select source <> 'reference' or split_part(food_id, '_', 1) in ('food', 'recipe', 'batch'), source, per, kcal
  from recent_ingredients(p_user_id, p_name_key) limit 1
$$;

create function run_together(p_name text) returns text language sql immutable as $$
  select translate(lower(p_name), ' -''', '')
$$;

create function holds_letters(p_name text, p_short text) returns boolean language sql stable as $$
  select char_length(p_short) >= tolerance('run_together_letters')
    and strpos(run_together(p_name), run_together(p_short)) > 0 and strpos(lower(p_name), lower(p_short)) = 0
$$;

create function names_holding(p_user_id bigint, p_own_key text, p_words text[]) returns text[]
language plpgsql stable as $$
begin
  return (select array_agg(name_key) from diary_names
          where user_id = p_user_id and strpos(name_key, p_words[1]) > 0 and name_key <> p_own_key
            and holds_words(name_key, p_words, 'compound'));
end $$;

-- The keys of their names that have the words; else those of the everyday food that the words are short for, as "pb
-- cups" are; else the same letters, spaced in another way.
create function longer_names(p_user_id bigint, p_part part, p_naming naming) returns text[]
language plpgsql stable as $$
declare
  v_keys text[] := names_holding(p_user_id, p_part.name_key, short_name_words(p_part, p_naming));
begin
  if v_keys is not null or lower(p_part.name) = p_naming.concept_name then
    return v_keys;
  elsif p_naming.closeness = 'sure' and (p_naming.phrase).terms <@ p_naming.matched_terms then
    return names_holding(p_user_id, p_part.name_key, name_words(p_naming.concept_name));
  end if;
  return (select array_agg(name_key) from diary_names
          where user_id = p_user_id and name_key <> p_part.name_key
            -- The first test is the cheap one.
            and case when strpos(name_key, left(lower(p_part.name), 3)) > 0 then holds_letters(name, p_part.name) end);
end $$;

-- Of a brand's milk and its shake, "a bottle" is the one that has been logged by the bottle.
create function eaten_by_short_name(p_member users, p_part part, p_naming naming) returns food
language plpgsql stable as $$
declare
  v_keys text[] := longer_names(p_member.id, p_part, p_naming);
begin
  if v_keys is null then
    return null;
  end if;
  return clear_winner(p_member, array(
    with named as materialized (
      select last_logged_food(p_member, key) as own, not is_measured(p_part.unit_kind) and exists (
               select from recent_ingredients(p_member.id, key) where unit_key = p_part.unit_key) as has_unit
      from unnest(v_keys) key, latest_use(p_member.id, key) where is_own limit tolerance('most_short_names')),
    fitting as (
      select own, rank() over (order by has_unit desc) as place from named
      where (own).source <> 'reference' and (may_stand_for(p_part, p_naming, own)
        or holds_letters((own).name, p_part.name) or p_naming.kind <> 'grown'
           and (phrase_of((own).name)).head in ((p_naming.phrase).head, bought_as(p_naming))
        or cardinality(p_naming.matched_terms) > 1 and is_their_usual_kind(p_member, p_naming, own)))
    select distinct on ((own).food_id) own from fitting where place = 1));
end $$;
