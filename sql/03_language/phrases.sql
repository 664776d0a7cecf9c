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

-- Reads names, all in one look-up.
create function phrases_of(p_names text[], p_language text default null) returns phrase[] language plpgsql stable as $$
declare
  v_speech speech;
  v_tokens token[];
  v_phrases phrase[] := '{}'::phrase[];
  v_empty phrase;
  v_phrase phrase;
  v_token token;
  v_place text := 'lead';
  v_follows_name boolean := false;
  v_lines text := '';
  v_name text;
  v_has_accents boolean;
begin
  foreach v_name in array p_names loop
    v_lines := v_lines || translate(v_name, E'\n', ' ') || E'\n';
  end loop;
  v_speech := tokenized(plain_text(v_lines), p_language);
  v_tokens := v_speech.tokens;
  v_has_accents := octet_length(v_lines) > char_length(v_lines);
  v_empty := row('{}', '{}', '{}', '{}', '{}', null, '{}', '{}', '{}', null, v_speech.language, '{}', '{}', '{}', '{}');
  v_phrase := v_empty;
  foreach v_token in array v_tokens loop
    if v_token.word = E'\n' then
      v_phrases := v_phrases || v_phrase;
      v_phrase := v_empty;
      v_place := 'lead';
    elsif v_token.is_negated then
      v_phrase.terms := v_phrase.terms || ('-' || term_of(v_token));
      v_phrase.telling := v_phrase.telling || case when is_telling(v_token) then array['-' || term_of(v_token)] end;
    elsif v_token.stem <> '' then
      v_phrase.stems := v_phrase.stems || v_token.stem;
      if v_has_accents then
        v_name := lower(substr(v_speech.text, lower(v_token.chars), upper(v_token.chars) - lower(v_token.chars)));
        v_phrase.accented := v_phrase.accented || case when v_name <> v_token.word then array[v_name] end;
      end if;
    end if;

    if v_token.role in ('connective', 'introducer', 'negation') then
      v_place := case
        when v_phrase.words = '{}' then 'lead'
        -- "Salt and vinegar crisps" are crisps.
        when v_place = 'lead' and v_token.meaning = 'adding' and v_speech.language = 'en'
             and is_naming(v_tokens[v_token.at + 1]) and is_name_word(v_tokens[v_token.at + 2], true) then 'lead'
        when v_token.stem = '' and v_token.meaning <> 'adding' then 'rest' else 'tail' end;
    elsif v_token.stem <> '' and not v_token.is_negated and v_token.role not in ('article', 'determiner')
          and not 'partitive' = any (v_token.senses) and (v_token.facet is null or v_token.at = v_token.last) then
      v_phrase.terms := v_phrase.terms || terms_of(v_token);
      if is_telling(v_token) or is_name_word(v_token, v_follows_name) then
        v_phrase.telling := v_phrase.telling || terms_of(v_token);
      end if;
      if v_token.role in ('digits', 'numeral', 'part') then
        v_phrase.numbers := v_phrase.numbers || case v_token.role when 'part' then ratio(1, v_token.value)
                                                                  else v_token.value end;
      elsif v_token.senses && '{chain,brand}' then
        v_phrase.brands := v_phrase.brands || coalesce(v_token.meaning, 'brand');
      end if;
      if v_token.facet is not null then
        v_phrase.facets := v_phrase.facets || v_token.meaning;
        if v_token.state is not null then
          v_phrase.state := stronger_state(v_phrase.state, state_meant(v_tokens, v_token));
        end if;
      end if;
      if is_name_word(v_token, v_follows_name) then
        v_phrase := with_word(v_phrase, v_token, v_tokens[v_token.at + 1], v_place);
      elsif v_place = 'tail' and 'food_part' = any (v_token.senses) then
        v_phrase.tail := v_phrase.tail || v_token.stem;
      end if;
    end if;
    v_follows_name := is_naming(v_token);
  end loop;
  return v_phrases;
end $$;

create function with_word(p_phrase phrase, p_token token, p_next token, p_place text) returns phrase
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
  elsif p_token.senses = '{}' then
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
