-- A table's rows are numbered in one run. Those of an added table of the member's country rank first.
create function local_numbers(p_country text) returns int4multirange language plpgsql stable as $$
begin
  return (select coalesce(range_agg(numbers), '{}') from sources where country = p_country and is_added);
end $$;

-- Ranks every source's rows by words: the share of the query that a food has, weighted by each word's rarity and its
-- place in the food's name. A word that no food has stands for those that it is a typo or the start of.
create function reference_matches(p_words text[], p_limit integer, p_country text) returns text[]
language plpgsql stable as $$
declare
  v_local int4multirange := local_numbers(p_country);
begin
  return array(
    with typed as materialized (
      select distinct word, (select rarity from source_words known where known.word = typed.word) as rarity
      from unnest(p_words[:12]) typed (word)),
    meanings (typed, word, trust) as (
      select word, word, 1 from typed where rarity is not null
      union all
      select word, synonym, 0.7 from typed, unnest(with_classes(array[word])) synonym
      where (rarity is null or rarity > 8) and synonym <> word
      union all
      select typed.word, near.word, case when left(near.word, 1) = left(typed.word, 1) then 0.9 else 0.7 end
      from typed, lateral (select word from source_words known
                           where typed.rarity is null and char_length(typed.word) >= 3
                             and (starts_with(known.word, typed.word) or is_typo(typed.word, known.word))
                           order by known.rarity limit 4) near
      -- "Corn bread" is cornbread, and "applesauce" apple sauce.
      union all
      select p_words[place + side], p_words[place] || p_words[place + 1], 1
      from generate_series(1, least(cardinality(p_words), 12) - 1) place, generate_series(0, 1) side),
    postings as materialized (
      select meanings.typed, trust, known.*,
             coalesce(typed.rarity, min(known.rarity) over (partition by meanings.typed)) as weight
      from meanings join source_words known using (word) join typed on typed.word = meanings.typed),
    hits as (
      select number, max(weight * trust::real * gain) as points, max(prior) as prior
      from (select typed, weight, trust, unnest(numbers) as number, unnest(gains) as gain, unnest(priors) as prior
            from postings) each_hit
      group by number, typed)
    select (select food_id from source_foods where number = best.number)
    from (select number from hits group by number
          order by sum(points) / (select sum(weight) from (select distinct typed, weight from postings) weights)
                   + max(prior) + 0.12 * (number <@ v_local)::integer desc, number
          limit p_limit) best);
end $$;

-- The rows that share a phrase's head, the most like it first. A row `is_named` if the phrase leads with what it is.
create function rows_like(p_phrase phrase, p_families text[], p_country text)
returns table (source source_foods, is_named boolean) language sql stable as $$
  with wanted as materialized (
    select * from source_words where word = any (p_phrase.words || p_phrase.facets) and cardinality(numbers) < 1500),
  best as materialized (
    select number, sum(weight * gain) / (select sum(rarity) from wanted) + max(prior)
             + 0.12 * (number <@ (select local_numbers(p_country)))::integer as score
    from (select case when word = p_phrase.head then 1.5 * rarity when word = any (p_phrase.facets) then 0.5 * rarity
                      else rarity end as weight,
                 unnest(numbers) as number, unnest(gains) as gain, unnest(priors) as prior
          from wanted) hits
    group by number order by score desc, number limit 30)
  select found.source, fit.is_named
  from best, lateral (select source from source_foods source where source.number = best.number offset 0) found,
    lateral (select (found.source).*) named,
    lateral (select coalesce(named.head <> all (p_phrase.tail) and p_phrase.head <> all (named.tail), false)
                      as heads_lead) heads,
    lateral (select coalesce(heads_lead and named.words @> p_phrase.words and named.lead <@ p_phrase.words
                             and (named.head = p_phrase.head or p_phrase.head <> all (named.lead)), false)
                      as is_named) fit
  where named.families <@ p_families and (fit.is_named or named.head = p_phrase.head
    or heads_lead and named.head = any (p_phrase.words) and p_phrase.head = any (named.words))
  order by fit.is_named desc, fit.is_named and named.words <@ p_phrase.words desc,
           has_state(named.state, p_phrase.state) desc, score desc, best.number
  limit 10
$$;

-- The reading of a concept that a name's words suggest.
create function likeliest_reading(p_concept text, p_phrase phrase, p_country text) returns readings
language plpgsql stable as $$
begin
  return (select reading from readings reading where concept = p_concept
          order by has_state(state, p_phrase.state) desc, pick_strength(picks, label_terms, p_phrase.terms) desc,
                   p_country = any (countries) desc, position
          limit 1);
end $$;

create function everyday_match(p_reading readings, p_country text) returns food language plpgsql stable as $$
declare
  v_food food := coalesce((select food_from_row(p_reading, food_id) from local_rows
                           where reading_id = p_reading.id and country = p_country), reading_food(p_reading));
begin
  v_food.everyday_name := reading_name(p_reading);
  return v_food;
end $$;

-- The everyday food that a query means, in the reading that its words suggest.
create function everyday_matches(p_query text, p_country text) returns food[] language plpgsql stable as $$
declare
  v_phrase phrase := phrase_of(p_query);
  v_match concept_match := concept_of(v_phrase);
  v_concept text := case when v_match.closeness = 'sure' then v_match.concept end;
  v_word text := v_phrase.terms[1];
begin
  if v_concept is null and v_phrase.unknown = v_phrase.terms and cardinality(v_phrase.terms) = 1
     and not exists (select from source_words where word = v_word) then
    select concept into v_concept from food_names
    where language = 'en' and cardinality(terms) = 1 and not is_kind and is_typo(v_word, terms[1])
    order by levenshtein(v_word, terms[1]), left(terms[1], 1) <> left(v_word, 1) limit 1;
  end if;
  return array(select everyday_match(reading, p_country)
               from likeliest_reading(v_concept, v_phrase, p_country) reading where id is not null);
end $$;
