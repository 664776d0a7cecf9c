-- Everyday foods, by their names.

create function reading_by_id(p_id text) returns readings language plpgsql stable as $$
begin
  return (select reading from readings reading where id = p_id);
end $$;

create function concept_name(p_concept text) returns text language plpgsql stable as $$
begin
  return (select name from concepts where id = p_concept);
end $$;

create function reading_name(p_reading readings) returns text language sql stable as $$
  select concat_ws(', ', concept_name(p_reading.concept), nullif(p_reading.label, ''))
$$;

-- The concept whose name the phrase holds. What else it holds decides how close that is: nothing or a harmless word
-- ("gouda cheese"), a word in front ("Heinz ketchup"), or another food ("cauliflower rice"). A name must keep its
-- head, so "oats with milk" is not oat milk, and "banana split" no banana.
create function best_concept(p_phrase phrase) returns table (match concept_match, concept concepts)
language sql stable as $$
  select row(name.concept, closeness.name, name.terms, rest.is_nothing)::concept_match, known
  from food_names name join concepts known on known.id = name.concept,
    lateral (select array(select word from unnest(p_phrase.words) word
                          where word <> all (name.terms) and word <> all (known.known_terms)) as words,
                    p_phrase.terms <@ (name.terms || known.known_terms || p_phrase.facets) as is_nothing
             offset 0) rest,
    lateral (select case
      when name.is_kind or known.is_class then 'similar'
      -- A cocktail shrimp is no shrimp cocktail.
      when p_phrase.language = 'en' and name.head <> p_phrase.head and not name.is_joined
        and p_phrase.head = any (name.terms) and name.head = any (p_phrase.lead)
        and name.stems <> p_phrase.stems and name.head = name.stems[cardinality(name.stems)] then 'similar'
      when rest.words = '{}' then 'sure'
      when rest.words && p_phrase.tail or (rest.words && p_phrase.foods and not known.is_flavoured) then 'similar'
      else 'likely'::closeness end as name) closeness
  where name.terms[1] = any (p_phrase.terms) and name.terms <@ p_phrase.terms
    and (name.language in (p_phrase.language, 'en') or (rest.words = '{}' and p_phrase.foods <> '{}'))
    and (p_phrase.head is null
         or p_phrase.head = any (name.terms) and (rest.words = '{}' or name.head = p_phrase.head)
         or (rest.words = '{}' and name.head = any (p_phrase.words) and name.head <> all (p_phrase.tail)))
    and (name.is_joined or p_phrase.tail = '{}' or name.head is null or name.head <> all (p_phrase.tail)
         or name.head = p_phrase.head)
    -- A potato with its skin is no potato skin.
    and (name.is_joined or name.terms[cardinality(name.terms)] <> all (p_phrase.tail)
         or name.terms[cardinality(name.terms)] = any (p_phrase.words))
  order by name.terms @> p_phrase.words desc, closeness.name <> 'similar' desc,
           name.accented && p_phrase.accented and rest.words = '{}' desc,
           name.language in (p_phrase.language, 'en') desc,
           -- "Sweet potato, baked" is no baked potato.
           cardinality(array(select unnest(name.terms) except select unnest(p_phrase.facets))) desc,
           cardinality(name.terms) desc,
           closeness.name = 'sure' desc,
           name.head = p_phrase.head desc, name.is_kind, name.language = p_phrase.language desc, name.concept
  limit 1
$$;

-- "Pain au chocolat" is an English name too, whose "au" is no connective.
create function concept_spelled(p_phrase phrase) returns table (match concept_match, concept concepts)
language plpgsql stable as $$
begin
  return query
    select row(id, 'sure', terms, true)::concept_match, known
    from food_names name join concepts known on id = name.concept
    where stems[1] = p_phrase.stems[1] and stems = p_phrase.stems and not is_kind and not is_class
    order by language = 'en' and cardinality(stems) > 1 desc, accented && p_phrase.accented desc,
             language = p_phrase.language desc, id limit 1;
end $$;

-- One word that no dictionary has is no everyday food.
create function concept_matched(p_phrase phrase) returns table (match concept_match, concept concepts)
language sql stable as $$
  select * from concept_spelled(p_phrase) where p_phrase.language <> 'en'
  union all
  select * from best_concept(p_phrase) where p_phrase.unknown <> p_phrase.terms or cardinality(p_phrase.terms) > 1
  limit 1
$$;

create function concept_of(p_phrase phrase) returns concept_match language plpgsql stable as $$
begin
  return (select match from concept_matched(p_phrase));
end $$;

create function sure_concept(p_name phrase) returns text language plpgsql stable strict as $$
declare
  v_match concept_match := concept_of(p_name);
begin
  return case when v_match.closeness = 'sure' then v_match.concept end;
end $$;

-- The concept that a name surely is, or null.
create function concept_named(p_name text) returns text language plpgsql stable as $$
begin
  return sure_concept(phrase_of(p_name));
end $$;

-- Raw meat and dry rice are both uncooked; "dried" is never a fresh apricot.
create function has_state(p_own text, p_wanted text) returns boolean language sql immutable as $$
  select coalesce(p_own = p_wanted or (p_wanted = 'raw' and p_own = 'dry'), false)
$$;

-- The terms in the longest of the reading's picks that p_terms holds. Terms of its label count too, so "low fat
-- strawberry" is the low-fat fruit one.
create function pick_strength(p_picks text[], p_label_terms text[], p_terms text[]) returns integer
language sql stable as $$
  select case when string_to_array(array_to_string(p_picks, ' '), ' ') && p_terms
    then longest_pick(p_picks, p_label_terms, p_terms) else 0 end
$$;

create function longest_pick(p_picks text[], p_label_terms text[], p_terms text[]) returns integer
language plpgsql immutable as $$
declare
  v_best integer := 0;
  v_pick text;
  v_terms text[];
  v_term text;
begin
  foreach v_pick in array p_picks loop
    v_terms := string_to_array(v_pick, ' ');
    continue when not v_terms <@ p_terms;
    foreach v_term in array p_label_terms loop
      v_terms := case when v_term = any (p_terms) then array_remove(v_terms, v_term) || v_term else v_terms end;
    end loop;
    v_best := greatest(v_best, cardinality(v_terms));
  end loop;
  return v_best;
end $$;

-- The reading that an id and a name stand for together. Several foods can share one row, and a stand-in only
-- borrows it.
create function reading_named(p_food_id text, p_name text) returns readings language plpgsql stable as $$
declare
  v_readings readings[] := array(
    select reading from readings reading where food_id = p_food_id
    union select reading from readings reading where first_food_id = p_food_id
    union select reading from local_rows local join readings reading on id = reading_id
          where local.food_id = p_food_id);
  v_concept text;
begin
  if cardinality(v_readings) = 0 then
    return null;
  end if;
  v_concept := concept_named(p_name);
  return (select reading from unnest(v_readings) reading where concept = v_concept or p_name = reading_name(reading)
          order by p_name = reading_name(reading) desc, position limit 1);
end $$;

-- The stems, and those of each class that one of them belongs to: cheese for cheddar.
create function with_classes(p_stems text[]) returns text[] language plpgsql stable as $$
begin
  return p_stems || array(
    select class_name.stems[1]
    from food_names name join concepts concept on concept.id = name.concept
      join food_names class_name on class_name.concept = any (concept.classes) and class_name.language = 'en'
    where name.stems[1] = any (p_stems) and name.stems <@ p_stems
      and cardinality(class_name.stems) = 1 and not class_name.is_kind);
end $$;

create function is_plain_water(p_name text, p_food_id text) returns boolean language plpgsql stable as $$
begin
  return exists (select from source_foods where food_id = p_food_id and 'plain_water' = any (tags))
    or exists (select from concepts where id = (select concept_named(p_name)) and 'plain_water' = any (tags));
end $$;
