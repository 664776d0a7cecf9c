create function is_name_word(p_token token, p_follows_name boolean) returns boolean language sql immutable as $$
  select p_token.role in ('word', 'nutrient', 'class', 'ordinary', 'place', 'brand')
    or (p_follows_name and 'names_a_form' = any (p_token.senses))
$$;

-- May this word tell one food from another? Its size, its unit and whether it was weighed cooked are judged apart.
create function is_telling(p_token token) returns boolean language sql immutable as $$
  select case when p_token.facet is null
    then p_token.role in ('word', 'nutrient', 'class', 'ordinary', 'place', 'brand', 'quality', 'digits', 'meal')
    else p_token.facet not in ('size', 'waste') and p_token.meaning is distinct from p_token.state end
$$;

-- The "80/20" of minced beef is two terms.
create function terms_of(p_token token) returns text[] language sql immutable as $$
  select case when is_blend(p_token.word) then string_to_array(p_token.word, '/') else array[term_of(p_token)] end
$$;

-- Names as one plain text, a line for each.
create function as_lines(p_names text[]) returns text language plpgsql immutable as $$
begin
  return (select plain_text(coalesce(string_agg(translate(name, E'\n', ' ') || E'\n', ''), ''))
          from unnest(p_names) name);
end $$;

-- Reads names, all in one look-up.
create function phrases_of(p_names text[], p_language text default null) returns phrase[] language plpgsql stable as $$
declare
  v_lines text := as_lines(p_names);
  v_read lexed := tokenized(v_lines, p_language);
begin
  return phrases_in(v_lines, v_read.tokens, 1, v_read.language);
end $$;

-- Which part of a name follows a connective: its `lead`, its `tail` after "with" or "and", or the `rest` after a comma.
create function place_after(p_tokens token[], p_token token, p_phrase phrase, p_place place_in_name)
returns place_in_name language plpgsql stable as $$
begin
  return case
    when p_phrase.words = '{}' then 'lead'
    -- "Salt and vinegar crisps" are crisps.
    when p_place = 'lead' and p_token.meaning = 'adding' and p_phrase.language = 'en'
         and is_naming(p_tokens[p_token.at + 1]) and is_name_word(p_tokens[p_token.at + 2], true) then 'lead'
    when p_token.stem = '' and p_token.meaning <> 'adding' then 'rest'
    else 'tail'::place_in_name end;
end $$;

-- A phrase for each line of p_text, from the token p_first on.
create function phrases_in(p_text text, p_tokens token[], p_first integer, p_language text) returns phrase[]
language plpgsql stable as $$
declare
  v_phrases phrase[] := '{}'::phrase[];
  v_empty phrase := row('{}', '{}', '{}', '{}', '{}', null, '{}', '{}', '{}', null, p_language, '{}', '{}', '{}', '{}');
  v_phrase phrase := v_empty;
  v_place place_in_name := 'lead'::place_in_name;
  v_has_accents boolean := octet_length(p_text) > char_length(p_text);
  v_token token;
  v_written text;
begin
  for v_at in p_first .. cardinality(p_tokens) loop
    v_token := p_tokens[v_at];
    if v_token.word = E'\n' then
      v_phrases := v_phrases || v_phrase;
      v_phrase := v_empty;
      v_place := 'lead';
      continue;
    elsif v_token.is_negated then
      v_phrase.terms := v_phrase.terms || ('-' || term_of(v_token));
      v_phrase.telling := v_phrase.telling || case when is_telling(v_token) then array['-' || term_of(v_token)] end;
    elsif v_token.stem <> '' then
      v_phrase.stems := v_phrase.stems || v_token.stem;
      if v_has_accents then
        v_written := lower(text_of(p_text, p_tokens, int4range(v_at, v_at + 1)));
        v_phrase.accented := v_phrase.accented || array_remove(array[v_written], v_token.word);
      end if;
    end if;
    if v_token.role in ('connective', 'introducer', 'negation') then
      v_place := place_after(p_tokens, v_token, v_phrase, v_place);
    elsif is_term(v_token) then
      v_phrase := with_term(v_phrase, p_tokens, v_token, v_place);
    end if;
  end loop;
  return v_phrases;
end $$;

-- Grammar is no term, and a facet of several words is one.
create function is_term(p_token token) returns boolean language sql immutable as $$
  select p_token.stem <> '' and not p_token.is_negated and p_token.role not in ('article', 'determiner')
    and 'partitive' <> all (p_token.senses) and (p_token.facet is null or p_token.at = p_token.last)
$$;

create function with_term(p_phrase phrase, p_tokens token[], p_token token, p_place place_in_name) returns phrase
language plpgsql immutable as $$
declare
  v_terms text[] := terms_of(p_token);
  v_is_name_word boolean := is_name_word(p_token, is_naming(p_tokens[p_token.at - 1]));
begin
  p_phrase.terms := p_phrase.terms || v_terms;
  if v_is_name_word or is_telling(p_token) then
    p_phrase.telling := p_phrase.telling || v_terms;
  end if;
  if p_token.role in ('digits', 'numeral', 'part') then
    p_phrase.numbers := p_phrase.numbers || case p_token.role when 'part' then ratio(1, p_token.value)
                                                              else p_token.value end;
  elsif p_token.senses && '{chain,brand}' then
    p_phrase.brands := p_phrase.brands || coalesce(p_token.meaning, 'brand');
  end if;
  if p_token.facet is not null then
    p_phrase.facets := p_phrase.facets || p_token.meaning;
    if p_token.state is not null then
      p_phrase.state := stronger_state(p_phrase.state, state_meant(p_tokens, p_token));
    end if;
  end if;
  if v_is_name_word then
    return with_word(p_phrase, p_token, p_tokens[p_token.at + 1], p_place);
  elsif p_place = 'tail' and 'food_part' = any (p_token.senses) then
    p_phrase.tail := p_phrase.tail || p_token.stem;
  end if;
  return p_phrase;
end $$;

create function with_word(p_phrase phrase, p_token token, p_next token, p_place place_in_name) returns phrase
language plpgsql immutable as $$
begin
  p_phrase.words := p_phrase.words || p_token.stem;
  if p_place = 'tail' then
    p_phrase.tail := p_phrase.tail || p_token.stem;
  elsif p_place = 'lead' then
    p_phrase.lead := p_phrase.lead || p_token.stem;
    -- An adjective that trails a name is not what it is.
    if p_phrase.head is null or p_token.senses && '{noun,food,names_a_form}'
       or not p_token.senses && '{adjective,verb,adverb,brand}' then
      p_phrase.head := p_token.stem;
    end if;
  end if;
  -- A burrito size tortilla holds no burrito.
  if 'food' = any (p_token.senses) and not coalesce('resembling' = any (p_next.senses), false) then
    p_phrase.foods := p_phrase.foods || p_token.stem;
  elsif p_token.senses <@ '{given_name}' then
    p_phrase.unknown := p_phrase.unknown || p_token.stem;
  end if;
  return p_phrase;
end $$;

create function phrase_of(p_name text) returns phrase language sql stable as $$
  select (phrases_of(array[p_name]))[1]
$$;

create function has_sense(p_text text, p_sense text) returns boolean language plpgsql stable as $$
begin
  return exists (select from unnest((tokenized(plain_text(coalesce(p_text, '')))).tokens) where p_sense = any (senses));
end $$;
