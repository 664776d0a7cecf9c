-- Gathers what is known of each part into one row, so that no later stage reads a token.

-- What the words about each part say. "Baked potato, raw weight" says how it was weighed, and a hint settles that
-- unless the caller says otherwise.
create function said_of_parts(p_wordings wording[], p_namings naming[], p_tokens token[]) returns description[]
language plpgsql stable as $$
begin
  return array(
    select built::description from (select
      part, terms, words, telling, facets,
      case when 'dry' = any (states) then 'dry' when 'raw' = any (states) then 'raw'
           when 'cooked' = any (states) or has_hint and coalesce((p_namings[part].phrase).state, 'cooked') = 'cooked'
             then 'cooked' end as said_state,
      coalesce((array_remove(sizes, 'whole'))[1], sizes[1]) as size, hedge, last_of(percents) as percent,
      has_unit is true as has_unit, adds_fat is true as adds_fat, has_facts is true or named <> '{}' as has_facts,
      named, named <> '{}' as is_mentioned, has_fat_beside, '{}'::text[] as families, null::numeric as size_factor,
      false as is_unusual_size, null as weighed_as, false as is_figure_said, false as is_size_said,
      false as has_own_size
    from unnest(p_wordings) wording, lateral (
      select joined((fact).terms) as terms, coalesce(array_remove(array_agg((fact).word), null), '{}') as words,
             coalesce(array_remove(array_agg((fact).telling), null), '{}') as telling,
             array_remove(array_agg((fact).facet), null) as facets, array_remove(array_agg((fact).size), null) as sizes,
             array_agg((fact).state) filter (where (fact).is_hint is not true) as states,
             bool_or((fact).is_hint) as has_hint, min((fact).hedge) as hedge,
             array_remove(array_agg((fact).percent), null) as percents,
             bool_or((fact).is_unit) as has_unit, bool_or((fact).adds_fat) as adds_fat,
             bool_or((fact).at is not null and (fact).hedge is null) as has_facts
      from facts_of(wording, p_tokens)) said) built);
end $$;

-- The description of a name that no word is about.
create function bare_description(p_part integer) returns description language sql immutable as $$
  select row(p_part, '{}', '{}', '{}', '{}', null, null, null, null, false, false, false, '{}', false, false, '{}',
             null, false, null, false, false, false)::description
$$;

create function with_said_term(p_description description, p_term text) returns description
language plpgsql immutable as $$
begin
  p_description.said_terms := p_description.said_terms || p_term;
  p_description.said_telling := p_description.said_telling || p_term;
  p_description.has_facts := true;
  return p_description;
end $$;

-- What follows from the facets and the size that the user or the caller named.
create function with_facets(p_description description, p_naming naming, p_unit_size text) returns description
language plpgsql stable as $$
declare
  v_facets text[] := (p_naming.phrase).facets || p_description.said_facets;
begin
  if v_facets <> '{}' then
    select array_remove(array_agg(family), null), bool_or(adds_fat) or p_description.adds_fat,
           min(value) filter (where facet = 'waste')
    into p_description.families, p_description.adds_fat, p_description.weighed_as
    from facets where value = any (v_facets);
  end if;
  p_description.size := coalesce(p_description.size, nullif(p_unit_size, 'medium'));
  if p_description.size is not null then
    p_description.size_factor := (select size_factor from facets where value = p_description.size);
    p_description.is_unusual_size := case p_description.size
      -- The usual one of a fish is a fillet.
      when 'whole' then ('filleted' = any (p_naming.tags) and not p_description.has_unit) is true
      else p_description.size_factor is null and p_description.size <> all (coalesce(p_naming.matched_terms, '{}'))
      end;
  end if;
  return p_description;
end $$;

-- A chain's dish is no food of the catalogue's, wherever the words name the chain.
create function with_packaging(
  p_description description, p_part part, p_naming naming, p_dish naming, p_is_tinned boolean, p_is_of_chain boolean,
  p_is_eaten_out boolean
) returns description language plpgsql immutable as $$
begin
  if p_is_tinned and p_naming.kind is distinct from 'drink' then
    p_description := with_said_term(p_description, 'canned');
  end if;
  if p_part.origin <> 'kept' and (p_is_of_chain or has_own_size(p_part, p_naming.phrase, p_dish.phrase, p_is_eaten_out))
  then
    p_description.has_own_size := true;
    p_description.has_facts := true;
    if p_is_of_chain and p_naming.kind = 'dish'
       and 'chain' <> all ((p_naming.phrase).brands || (p_dish.phrase).brands) then
      p_description.said_telling := p_description.said_telling || 'chain'::text;
    end if;
  end if;
  return p_description;
end $$;

create function with_surroundings(
  p_description description, p_is_implied boolean, p_is_hedged boolean, p_waste text, p_is_figure_said boolean,
  p_is_size_said boolean
) returns description language plpgsql immutable as $$
begin
  p_description.is_figure_said := p_is_figure_said is true;
  p_description.is_size_said := p_is_size_said;
  if p_is_implied or p_is_hedged or p_waste is not null then
    p_description.is_mentioned := p_description.is_mentioned or p_is_implied is true;
    p_description.has_facts := p_description.has_facts or p_is_implied is true or p_waste is not null;
    p_description.hedge := coalesce(p_description.hedge, case when p_is_hedged then 'vague'::hedge end);
    p_description.said_facets := array_remove(p_description.said_facets || p_waste, null);
  end if;
  return p_description;
end $$;

create function descriptions_of(
  p_purpose purpose, p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_dishes naming[],
  p_wordings wording[], p_mentions mention[], p_speech speech, p_tokens token[], p_quantities quantity[],
  p_quoted int4multirange, p_ignored int4multirange, p_is_eaten_out boolean
) returns description[] language plpgsql stable as $$
declare
  v_said description[] := said_of_parts(p_wordings, p_namings, p_tokens);
  v_chains int4multirange := tokens_with('chain', p_speech, p_tokens, p_ignored);
  v_deals int4multirange := tokens_with('meal_deal', p_speech, p_tokens, p_ignored);
  v_has_tin boolean := p_speech.senses && '{can,tin}';
  v_has_waste boolean := p_speech.senses && '{gross,peel_on,edible}';
begin
  return array(
    with sent as (
      select *, p_anchors[item] as anchor, p_items[item].from_photo or p_items[item].is_typed as is_seen,
             not isempty(p_anchors[item].region) and not p_items[item].is_copy as is_quoted
      from unnest(p_parts)),
    around as (
      select part, item, unit_size,
        -- A meal deal names its side and its drink.
        is_quoted and ((anchor).region && v_deals and ('cooking_fat' = any (p_namings[part].tags)) is not true
          or not v_said[part].is_mentioned and is_implied_part(
            p_namings[part], anchor, p_tokens, p_mentions, (select stems_outside(p_tokens, p_quoted + p_ignored))))
          as is_implied,
        is_quoted and is_hedged_before(anchor, p_tokens, p_ignored) as is_hedged,
        case when v_has_waste and is_quoted and not is_in_dish
          then waste_after(anchor, p_tokens, p_quoted + p_ignored) end as waste,
        origin = 'caller' and (food).source = 'user_stated' and (is_seen or p_purpose = 'recipe'
          or is_energy_said(p_parts[part], anchor, p_quantities, p_quoted, p_ignored)) as is_figure_said,
        is_seen or is_answered(anchor, 'missing_quantity') as is_size_said,
        (v_has_tin or unit_key in ('can', 'tin'))
          and is_from_tin(p_parts[part], anchor, p_tokens, p_ignored) as is_tinned,
        v_chains && (anchor).region or not v_chains <@ p_quoted as is_of_chain
      from sent)
    select with_facets(
      with_packaging(with_surroundings(v_said[part], is_implied, is_hedged, waste, is_figure_said, is_size_said),
                     p_parts[part], p_namings[part], p_dishes[item], is_tinned, is_of_chain, p_is_eaten_out),
      p_namings[part], unit_size)
    from around);
end $$;

-- The user said "brown rice" or "a tin of tomatoes", and the caller shortened it. But a crisp apple is no apple crisp.
create function as_particular_as_said(p_naming naming, p_description description) returns naming
language plpgsql stable as $$
declare
  v_phrase phrase := p_naming.phrase;
  v_match concept_match;
begin
  if v_phrase.head = any (p_description.said_words) then
    v_phrase.head := p_description.said_words[cardinality(p_description.said_words)];
    v_phrase.lead := p_description.said_words;
  end if;
  v_phrase.terms := v_phrase.terms || array(
    select said from unnest(p_description.said_terms) said
    where not exists (select from neutral_words where term = said and scope = 'said')
      -- A baked potato that was weighed raw is a raw one.
      and not exists (select from facets where value = said and state = 'cooked'
                        and p_description.said_state <> state));
  v_match := concept_of(v_phrase);
  if v_match.closeness = 'sure' and v_match.concept <> p_naming.concept and v_match.terms @> v_phrase.words
     and not v_match.terms <@ (p_naming.phrase).terms then
    v_match.is_exact := p_naming.is_exact;
    p_naming := (select naming_of(p_naming.part, p_naming.phrase, v_match, known) from concepts known
                 where id = v_match.concept);
    p_naming.is_renamed := true;
  end if;
  return p_naming;
end $$;

create function namings_as_said(p_namings naming[], p_descriptions description[]) returns naming[]
language plpgsql stable as $$
begin
  return array(
    select case when closeness = 'sure' and not p_descriptions[part].said_terms <@ (phrase).terms
             then as_particular_as_said(p_namings[part], p_descriptions[part]) else p_namings[part] end
    from unnest(p_namings));
end $$;
