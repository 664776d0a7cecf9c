-- What each of the user's words says about a part.

-- A part that has its quote to itself owns every run of words that names it or names nothing. One that shares its words
-- with others owns only those that modify its name.
create function is_about(p_token token, p_wording wording) returns boolean language sql immutable as $$
  select (p_token.run is not null or 'cooking' = any (p_token.senses)) and p_token.at = p_token.last
    and (p_token.at <@ p_wording.answers or p_token.modifies = any (p_wording.named)
         or p_wording.is_alone and (p_token.run = any (p_wording.runs) or p_wording.runs = '{}'
                                    or p_token.modifies is null or p_token.is_negated))
$$;

-- The term that the food has to account for. Each case that gives none is a reason why it need not.
create function telling_term(p_token token, p_wording wording) returns text language plpgsql immutable as $$
begin
  if p_token.stem = any (p_wording.stems || p_wording.dish_stems) and not p_token.is_negated then
    return null;
  end if;
  return case
    -- "80/20" picks a reading, if there is one.
    when not is_telling(p_token) or is_blend(p_token.word) then null
    -- "Rice, no butter": what is denied apart from the name is another food.
    when p_token.is_negated then case when p_token.facet is not null or p_token.role = 'nutrient'
      then '-' || term_of(p_token) end
    when p_token.facet is not null or p_token.role in ('brand', 'digits') then term_of(p_token)
    when not is_comparable(p_token, p_wording) then null
    -- "Eggs quickly", "rice at work", "the banana Mira left".
    when p_token.senses = '{adverb}' or p_token.role in ('ordinary', 'place', 'meal', 'class')
      or 'given_name' = any (p_token.senses) then null
    else p_token.stem end;
end $$;

-- Can this word be held against the catalogue's?
create function is_comparable(p_token token, p_wording wording) returns boolean language sql immutable as $$
  select case
    -- "Chawal" for rice, or "ein roter Apfel": the caller has translated it. An answer is free talk too.
    when p_wording.named = '{}' or not p_wording.is_comparable or p_token.at <@ p_wording.answers then false
    -- "200 g de pâté", or "sesame tel" for sesame oil.
    when p_token.senses = '{}' and (char_length(p_token.word) <= 2 or p_wording.is_reworded) then false
    -- "Brocoli" for broccoli, "corn flakes" for cornflakes.
    else p_token.at <> all (p_wording.named) end
$$;

-- A caller who sends fried eggs as plain ones and butter has taken the dish apart.
create function is_taken_apart(p_token token, p_wording wording) returns boolean language plpgsql stable as $$
begin
  return p_token.meaning <> all (p_wording.name_facets)
    and exists (select from facets where value = p_token.meaning and adds_fat);
end $$;

-- A cooking word that trails the food ("oats cooked in water") may be how it was eaten, so it is only a hint.
create function with_description(p_fact fact, p_token token, p_wording wording, p_tokens token[]) returns fact
language plpgsql stable as $$
begin
  if p_wording.may_be_taken_apart and p_token.facet is not null and not p_token.is_negated then
    if is_taken_apart(p_token, p_wording) then
      p_fact.adds_fat := true;
      return p_fact;
    end if;
  end if;
  p_fact.telling := telling_term(p_token, p_wording);
  if p_token.state is not null or 'cooking' = any (p_token.senses) then
    p_fact.state := state_meant(p_tokens, p_token);
    p_fact.is_hint := p_fact.state = 'cooked' and not p_token.at <@ p_wording.answers and p_token.modifies < p_token.at;
    if p_fact.state is distinct from p_token.state and p_token.facet is distinct from 'method' then
      return p_fact;
    end if;
  end if;
  return with_terms(p_fact, p_token);
end $$;

create function with_terms(p_fact fact, p_token token) returns fact language plpgsql immutable as $$
begin
  if p_token.is_negated then
    p_fact.terms := p_fact.terms || ('-' || term_of(p_token));
  elsif p_token.facet is not null then
    p_fact.facet := p_token.meaning;
    p_fact.terms := p_fact.terms || case when p_token.facet <> 'waste' then array[p_token.meaning] end;
    p_fact.size := coalesce(case p_token.facet when 'size' then nullif(p_token.meaning, 'medium') end, p_fact.size);
  elsif is_naming(p_token) then
    p_fact.terms := p_fact.terms || p_token.stem;
    p_fact.word := p_token.stem;
  else
    p_fact.terms := p_fact.terms || terms_of(p_token);
    p_fact.percent := case when p_token.role = 'digits' and not is_blend(p_token.word) then p_token.value end;
  end if;
  return p_fact;
end $$;

-- The "little" of "a hoagie with a little mayo", all of which is the part's name, does not make it a small hoagie.
create function is_inside_name(p_token token, p_wording wording) returns boolean language sql immutable as $$
  select p_token.at > any (p_wording.named) and p_token.last + 1 = any (p_wording.named)
$$;

-- Null for a word that says nothing of the part.
create function fact_of(p_token token, p_wording wording, p_tokens token[]) returns fact language plpgsql stable as $$
declare
  v_fact fact;
begin
  if p_token.role = 'vague' and not p_token.at <@ p_wording.answers and p_token.stem <> all (p_wording.stems)
     and not is_inside_name(p_token, p_wording) then
    v_fact.hedge := case when 'slight' = any (p_token.senses) then 'slight' else 'vague'::hedge end;
  elsif p_token.meaning = 'whole' and 'entirety' = any (p_token.senses) and not p_token.is_negated
        and p_token.stem <> all (p_wording.stems) then
    v_fact.size := 'whole';
    v_fact.terms := '{whole}'::text[];
  elsif p_token.role in ('portion', 'vessel') and (p_wording.is_alone or p_token.run = any (p_wording.runs)) then
    v_fact.is_unit := true;
  elsif is_about(p_token, p_wording) is not true then
    return null;
  end if;
  v_fact.part := p_wording.part;
  v_fact.at := p_token.at;
  return case when is_about(p_token, p_wording) then with_description(v_fact, p_token, p_wording, p_tokens)
    else v_fact end;
end $$;

create function facts_of(p_wording wording, p_tokens token[]) returns table (at integer, fact fact)
language sql stable as $$
  select at, fact_of(p_tokens[at], p_wording, p_tokens)
  from unnest(p_wording.region) stretch, generate_series(lower(stretch), upper(stretch) - 1) at
  where p_tokens[at].role not in ('unit', 'connective', 'article')
    and (p_wording.is_alone or p_tokens[at].modifies = any (p_wording.named) or at <@ p_wording.answers
         or p_tokens[at].role in ('vague', 'portion', 'vessel') or p_tokens[at].meaning = 'whole')
  offset 0
$$;
