-- Gathers each part's rows into what the later stages need, so that none of them reads a token.

-- The user said "brown rice" or "a tin of tomatoes", and the caller shortened it. But a crisp apple
-- is no apple crisp.
create function as_particular_as_said(p_description description) returns description language plpgsql stable as $$
declare
  v_before naming := p_description.naming;
  v_phrase phrase := v_before.phrase;
  v_after naming;
begin
  if v_phrase.head = any (p_description.said_words) then
    v_phrase.head := p_description.said_words[cardinality(p_description.said_words)];
    v_phrase.lead := p_description.said_words;
  end if;
  v_phrase.terms := v_phrase.terms || array(
    select said from unnest(p_description.said_terms) said
    where not exists (select from neutral_words where term = said and scope = 'said'));
  v_after := naming_of(v_phrase);
  if (v_after.match).closeness = 'sure' and (v_after.concept).id <> (v_before.concept).id
     and (v_after.match).terms @> v_phrase.words and not (v_after.match).terms <@ (v_before.phrase).terms then
    v_after.phrase := v_before.phrase;
    v_after.match := row((v_after.match).concept, 'sure', (v_after.match).terms,
                         (v_before.match).is_exact)::concept_match;
    p_description.naming := v_after;
    p_description.is_renamed := true;
  end if;
  return p_description;
end $$;

create function with_facet(p_description description, p_row evidence, p_is_taken_apart boolean) returns description
language plpgsql stable as $$
declare
  v_facet facets := (select known from facets known where value = p_row.value);
begin
  p_description.adds_fat := p_description.adds_fat or v_facet.adds_fat;
  if v_facet.adds_fat and p_row.voice = 'user' and p_is_taken_apart then
    p_description.said_state := null;
    p_description.hinted_state := null;
    p_description.said_telling := array_remove(p_description.said_telling, p_row.value);
    return p_description;
  elsif v_facet.facet = 'waste' then
    p_description.weighed_as := least(p_description.weighed_as, v_facet.value);
    return p_description;
  elsif v_facet.facet = 'size' and p_row.voice = 'user' and v_facet.value <> 'medium'
        and (p_description.size is null or p_description.size = 'whole') then
    p_description.size := v_facet.value;
    p_description.size_factor := v_facet.size_factor;
  end if;
  if p_row.voice = 'user' then
    p_description.said_terms := p_description.said_terms || p_row.value;
  end if;
  if v_facet.family is not null then
    p_description.families := p_description.families || v_facet.family;
  end if;
  return p_description;
end $$;

create function described(p_part part, p_naming naming, p_rows evidence[], p_has_fat_beside boolean) returns description
language plpgsql stable as $$
declare
  v_found description := row(p_naming, false, '{}', '{}', null, null, '{}', false, p_has_fat_beside,
                             null, null, false, null, null, false, false, '{}', null, false);
  v_has_unit boolean := false;
  v_row evidence;
begin
  foreach v_row in array p_rows loop
    if v_row.facet = 'named' then
      v_found.is_mentioned := true;
    elsif v_row.facet = 'telling' then
      v_found.said_telling := v_found.said_telling || v_row.value;
    elsif v_row.facet = 'own_size' then
      v_found.has_own_size := true;
    elsif v_row.facet in ('word', 'term', 'without') then
      v_found.said_terms := v_found.said_terms || v_row.value;
      v_found.said_words := case v_row.facet
        when 'word' then v_found.said_words || v_row.value else v_found.said_words end;
    elsif v_row.facet = 'weighed' and v_row.voice = 'user' then
      v_found.said_state := stronger_state(v_found.said_state, v_row.value);
    elsif v_row.facet = 'weighed' then
      v_found.hinted_state := v_row.value;
    elsif v_row.facet = 'hedge' then
      v_found.hedge := least(v_found.hedge, v_row.value);
    elsif v_row.facet = 'percent' then
      v_found.percent := v_row.value::numeric;
    elsif v_row.facet = 'figure' then
      v_found.is_figure_said := true;
    elsif v_row.facet = 'unit' then
      v_has_unit := true;
    elsif v_row.facet <> 'dish' then
      -- A caller who sends fried eggs as plain ones and butter has taken the dish apart.
      v_found := with_facet(v_found, v_row, p_has_fat_beside and v_row.value <> all ((p_naming.phrase).facets)
                                              and not is_measured((p_part.base).kind));
    end if;
  end loop;
  -- A hint settles it, unless the caller says otherwise.
  if v_found.said_state is null and coalesce((p_naming.phrase).state, 'cooked') = 'cooked' then
    v_found.said_state := v_found.hinted_state;
  end if;
  if (p_naming.match).closeness = 'sure' and not v_found.said_terms <@ (p_naming.phrase).terms then
    v_found := as_particular_as_said(v_found);
  end if;
  if v_found.size is null and p_part.unit_size <> 'medium' then
    v_found.size := p_part.unit_size;
    v_found.size_factor := (select size_factor from facets where value = p_part.unit_size);
  end if;
  -- The usual one of a fish is a fillet.
  if v_found.size is not null then
    v_found.is_unusual_size := case v_found.size
      when 'whole' then coalesce('filleted' = any (((v_found.naming).concept).tags) and not v_has_unit, false)
      else v_found.size_factor is null and v_found.size <> all ((p_naming.phrase).facets) end;
  end if;
  return v_found;
end $$;

create function descriptions_of(p_draft draft) returns description[] language plpgsql stable as $$
declare
  v_parts part[] := p_draft.parts;
  v_namings naming[] := p_draft.namings;
  v_rows evidence[] := p_draft.evidence;
  v_found description[] := '{}'::description[];
  v_fatty_items integer[] := '{}'::integer[];
  v_first integer := 1;
  v_beyond integer;
begin
  for v_at in 1 .. cardinality(v_parts) loop
    -- Fat that is sent right after a food is taken to be what it was cooked in.
    if 'cooking_fat' = any ((v_namings[v_at].concept).tags) then
      v_fatty_items := v_fatty_items || v_parts[v_at].item || (v_parts[v_at].item - 1);
    end if;
  end loop;
  for v_at in 1 .. cardinality(v_parts) loop
    while v_first <= cardinality(v_rows) and coalesce(v_rows[v_first].part, 0) < v_at loop
      v_first := v_first + 1;
    end loop;
    v_beyond := v_first;
    while v_rows[v_beyond].part = v_at loop
      v_beyond := v_beyond + 1;
    end loop;
    v_found := v_found || described(v_parts[v_at], v_namings[v_at], v_rows[v_first:v_beyond - 1],
                                    v_parts[v_at].item = any (v_fatty_items));
  end loop;
  return v_found;
end $$;
