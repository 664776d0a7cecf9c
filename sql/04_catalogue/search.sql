-- A table's rows are numbered in one run. Those of an added table of the member's country rank first.
create function local_numbers(p_country text) returns int4multirange language plpgsql stable as $$
begin
  return (select coalesce(range_agg(numbers), '{}') from sources where country = p_country and is_added);
end $$;

-- Ranks every source's rows: the share of p_whole that a row's words come to, each weighted by its place in the name,
-- and how likely the row is to be meant at all. Of one typed word's meanings, only a row's best counts.
create function ranked_rows(p_terms search_term[], p_whole float8, p_country text, p_limit integer) returns integer[]
language plpgsql stable as $$
declare
  v_local int4multirange;
begin
  if p_terms is null then
    return '{}'::integer[];
  end if;
  v_local := local_numbers(p_country);
  return array(
    with terms as materialized (select *, count(*) over (partition by typed) as meanings from unnest(p_terms)),
    hits as not materialized (
      select typed, meanings, unnest(numbers) as number, weight * unnest(gains) as points, unnest(priors) as prior
      from terms, lateral (select * from source_words where word = terms.word offset 0) postings),
    -- Grouping is most of the cost, so each is left out where a row cannot come twice.
    by_word as not materialized (
      select number, points, prior from hits where meanings = 1
      union all
      select number, max(points), prior from hits where meanings > 1 group by number, typed, prior),
    by_row as (
      select number, points, prior from by_word where cardinality(p_terms) = 1
      union all
      select number, sum(points), max(prior) from by_word where cardinality(p_terms) > 1 group by number)
    select number from by_row
    order by points / p_whole + prior + case when number <@ v_local then tolerance('local_row_bonus')::float8 else 0 end
               desc, number
    limit p_limit);
end $$;

-- What a typed word may mean, and how surely. One that no food has stands for those that it is a typo or the start of.
create function meanings_of_word(p_typed text, p_rarity real) returns table (word text, trust numeric)
language plpgsql stable as $$
begin
  if p_rarity is null or p_rarity > tolerance('rare_word') then
    return query select synonym, tolerance('loose_word_trust')
                 from unnest(with_classes(array[p_typed])) synonym where synonym <> p_typed;
  end if;
  if p_rarity is not null then
    word := p_typed;
    trust := 1;
    return next;
  elsif char_length(p_typed) >= 3 then
    return query select known.word, case when left(known.word, 1) = left(p_typed, 1) then tolerance('typo_trust')
                                         else tolerance('loose_word_trust') end
                 from source_words known where starts_with(known.word, p_typed) or is_typo(p_typed, known.word)
                 order by rarity limit 4;
  end if;
end $$;

-- The rows that a search finds. A typed word counts for its rarity, or for that of its commonest meaning.
create function reference_matches(p_words text[], p_limit integer, p_country text) returns text[]
language plpgsql stable as $$
declare
  v_terms search_term[];
  v_whole float8;
begin
  select array_agg(row(typed, word, weight * trust)::search_term), sum(weight) filter (where place = 1)
  into v_terms, v_whole
  from (select typed, word, trust, coalesce(own.rarity, min(known.rarity) over by_typed) as weight,
               row_number() over by_typed as place
        from (select distinct typed, (select rarity from source_words where word = typed)
              from unnest(p_words[:12]) typed) own,
          lateral (select * from meanings_of_word(typed, own.rarity)
                   union all
                   -- "Corn bread" is cornbread.
                   select p_words[at] || p_words[at + 1], 1
                   from generate_series(1, least(cardinality(p_words), 12) - 1) at
                   where typed in (p_words[at], p_words[at + 1])) meaning,
          lateral (select rarity from source_words where word = meaning.word offset 0) known
        window by_typed as (partition by typed)) meanings;
  return array(select (select food_id from source_foods where number = best)
               from unnest(ranked_rows(v_terms, v_whole, p_country, p_limit)) best);
end $$;

-- The rows that share a phrase's head, the most like it first. A row `is_named` if the phrase leads with what it is.
create function rows_like(p_phrase phrase, p_families text[], p_country text)
returns table (source source_foods, is_named boolean) language plpgsql stable as $$
declare
  v_terms search_term[];
  v_whole float8;
begin
  select array_agg(row(word, word, rarity * case when word = p_phrase.head then tolerance('head_word_weight')
           when word = any (p_phrase.facets) then tolerance('facet_word_weight') else 1 end)::search_term), sum(rarity)
  into v_terms, v_whole
  from source_words
  where word = any (p_phrase.words || p_phrase.facets) and cardinality(numbers) < tolerance('too_common_word_rows');
  if v_terms is null then
    return;
  end if;
  return query
    select (select whole from source_foods whole where food_id = kept.food_id), kept.is_named
    from (select food_id, fit.is_named
          from unnest(ranked_rows(v_terms, v_whole, p_country, 30)) with ordinality as best (number, place),
            lateral (select * from source_foods where number = best.number offset 0) named,
            lateral (select coalesce(head <> all (p_phrase.tail) and p_phrase.head <> all (tail), false) as heads_lead)
              heads,
            lateral (select coalesce(heads_lead and words @> p_phrase.words and lead <@ p_phrase.words
                                     and (head = p_phrase.head or p_phrase.head <> all (lead)), false) as is_named) fit
          where families <@ p_families and (fit.is_named or head = p_phrase.head
            or heads_lead and head = any (p_phrase.words) and p_phrase.head = any (words))
          order by fit.is_named desc, fit.is_named and words <@ p_phrase.words desc,
                   has_state(state, p_phrase.state) desc, place
          limit 10) kept;
end $$;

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
    order by edit_distance(v_word, terms[1], 2), left(terms[1], 1) <> left(v_word, 1) limit 1;
  end if;
  return array(select everyday_match(reading, p_country)
               from likeliest_reading(v_concept, v_phrase, p_country) reading where id is not null);
end $$;
