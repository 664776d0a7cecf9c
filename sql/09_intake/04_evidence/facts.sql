-- What the user's words and the caller's name say about each part, as rows.

-- "G&T" for gin and tonic, or "pb" for peanut butter: an unknown word that is the initials of some of a name's words.
create function is_abbreviation(p_token token, p_stems text[]) returns boolean language plpgsql immutable as $$
begin
  if p_token.role <> 'word' or p_token.senses <> '{}' or p_token.word !~ '^[a-z]{1,4}$' then
    return false;
  end if;
  return strpos((select string_agg(left(stem, 1), '') from unnest(p_stems) stem),
                regexp_replace(p_token.word, '(?<=.)s$', '')) > 0;
end $$;

-- "Choc" for chocolate, "shake" for milkshake, and of a word that no dictionary has, "jr" for junior or "nugs" for
-- nuggets.
create function is_short_for(p_token token, p_stem text) returns boolean language sql immutable as $$
  select case
    -- "Frosting" for frosted.
    when p_token.stem like '____%ing' then p_stem = left(p_token.stem, -3) || 'ed'
    when char_length(p_token.stem) >= char_length(p_stem) or p_token.stem !~ '^[a-z]{2,}$' then false
    when char_length(p_token.stem) >= 3 and starts_with(p_stem, p_token.stem) then true
    when p_token.senses = '{}' then left(p_stem, 3) = left(p_token.stem, 3)
      or p_stem like regexp_replace(p_token.stem, '(.)', '\1%', 'g')
    else char_length(p_token.stem) >= 4 and p_stem like '___%' || p_token.stem end
$$;

-- The tokens from the start of a region to its end that name this part: its own words, a typo or a half of one, or
-- another word for the same food. p_among saves looking at the rest.
create function naming_tokens(
  p_tokens token[], p_region int4multirange, p_naming naming, p_mentions mention[],
  p_among int4multirange default '{(,)}'
) returns integer[] language plpgsql immutable as $$
declare
  v_stems text[] := (p_naming.phrase).stems;
  v_found integer[] := '{}'::integer[];
  v_mention mention;
  v_stem text;
  v_wanted int4multirange := int4multirange(range_merge(p_region)) * p_among;
  v_at integer := 0;
begin
  loop
    v_at := case when v_at + 1 <@ v_wanted then v_at + 1
                 else lower(v_wanted - int4multirange(int4range(null, v_at + 1))) end;
    exit when v_at is null;
    if p_tokens[v_at].stem = any (v_stems) then
      continue when not is_naming(p_tokens[v_at]) and (p_naming.phrase).words <> '{}'
        and p_tokens[v_at].stem <> all ((p_naming.phrase).words);
      v_found := v_found || v_at;
    elsif p_tokens[v_at].stem || p_tokens[v_at + 1].stem = any (v_stems)
          or p_tokens[v_at - 1].stem || p_tokens[v_at].stem = any (v_stems) then
      v_found := v_found || v_at;
    elsif is_abbreviation(p_tokens[v_at], v_stems) then
      v_found := v_found || v_at;
    elsif p_tokens[v_at].role = 'word' then
      foreach v_stem in array v_stems loop
        continue when not (is_short_for(p_tokens[v_at], v_stem) or is_typo(p_tokens[v_at].stem, v_stem)
                           and (p_tokens[v_at].senses = '{}' or char_length(p_tokens[v_at].stem) > 5));
        -- A real word is a typo or a short form only where the right one is missing.
        if p_tokens[v_at].senses = '{}' or not exists (
             select from unnest(p_tokens) where at <@ p_region and stem = v_stem) then
          v_found := v_found || v_at;
        end if;
      end loop;
    end if;
  end loop;
  foreach v_mention in array p_mentions loop
    if v_mention.span <@ p_region and relation_of(v_mention, p_naming) is not null then
      v_found := v_found || (upper(v_mention.span) - 1);
    end if;
  end loop;
  return v_found;
end $$;

-- What one describing word says. A cooking word that trails the food ("oats cooked in water") may be how it was
-- eaten and not how it was weighed, so it is only a hint.
create function word_evidence(p_part integer, p_tokens token[], p_token token, p_is_answer boolean) returns evidence[]
language plpgsql immutable as $$
declare
  v_span int4range := int4range(p_token.at, p_token.at + 1);
  v_rows evidence[] := '{}'::evidence[];
  v_state text;
begin
  if p_token.state is not null or 'cooking' = any (p_token.senses) then
    v_state := state_meant(p_tokens, p_token);
    if v_state is not null then
      v_rows := v_rows || row(p_part, 'weighed', v_state, v_span, case
        when v_state = 'cooked' and not p_is_answer and p_token.modifies < p_token.at then 'hint'
        else 'user' end)::evidence;
    end if;
    if v_state is distinct from p_token.state and p_token.facet is distinct from 'method' then
      return v_rows;
    end if;
  end if;
  if p_token.is_negated then
    return v_rows || row(p_part, 'without', '-' || term_of(p_token), v_span, 'user')::evidence;
  elsif is_blend(p_token.word) then
    return array[row(p_part, 'term', left(p_token.word, 2), v_span, 'user'),
                 row(p_part, 'term', right(p_token.word, 2), v_span, 'user')]::evidence[];
  elsif p_token.role = 'digits' then
    v_rows := v_rows || row(p_part, 'percent', p_token.value, v_span, 'user')::evidence;
  end if;
  return v_rows || row(p_part, coalesce(p_token.facet, case when is_naming(p_token) then 'word' else 'term' end),
                       term_of(p_token), v_span, 'user')::evidence;
end $$;

-- An item of one part owns every run of words in its quote that names it or names nothing. A part that shares its
-- words with others owns only those that modify its name.
create function words_about(
  p_part integer, p_stems text[], p_tokens token[], p_anchor anchor, p_named integer[], p_is_alone boolean,
  p_ignored int4multirange, p_is_in_english boolean, p_dish_stems text[], p_is_reworded boolean
) returns evidence[] language plpgsql immutable as $$
declare
  v_rows evidence[] := '{}'::evidence[];
  v_runs integer[] := '{}'::integer[];
  v_at integer;
  v_token token;
  v_is_answer boolean;
begin
  foreach v_at in array p_named loop
    v_runs := v_runs || p_tokens[v_at].run;
    v_rows := v_rows || row(p_part, 'named', p_tokens[v_at].stem, int4range(v_at, v_at + 1), 'user')::evidence;
  end loop;
  for v_at in lower(p_anchor.region) .. upper(p_anchor.region) - 1 loop
    v_token := p_tokens[v_at];
    continue when v_token.role in ('unit', 'connective', 'article') or not v_at <@ p_anchor.region or v_at <@ p_ignored;
    v_is_answer := v_at <@ p_anchor.answers;
    if v_token.role = 'vague' and not v_is_answer and v_token.stem <> all (p_stems) then
      v_rows := v_rows || row(p_part, 'hedge', case when 'slight' = any (v_token.senses) then 'slight' else 'vague' end,
                              int4range(v_at, v_at + 1), 'user')::evidence;
    elsif 'entirety' = any (v_token.senses) and v_token.meaning = 'whole' and v_token.stem <> all (p_stems) then
      v_rows := v_rows || row(p_part, 'size', 'whole', int4range(v_at, v_at + 1), 'user')::evidence;
    elsif v_token.role in ('portion', 'vessel') and (p_is_alone or v_token.run = any (v_runs)) then
      v_rows := v_rows || row(p_part, 'unit', v_token.meaning, int4range(v_at, v_at + 1), 'user')::evidence;
    end if;
    continue when (v_token.run is null and not 'cooking' = any (v_token.senses)) or v_token.at <> v_token.last;
    if p_is_alone and v_runs = '{}' and is_naming(v_token) then
      v_runs := array[v_token.run];
    end if;
    if v_is_answer or v_token.modifies = any (p_named) or (p_is_alone and (
         v_token.run = any (v_runs) or v_token.modifies is null or v_token.is_negated
         or (v_runs = '{}' and p_named = '{}'))) then
      v_rows := v_rows || telling_evidence(p_part, v_token, p_stems || p_dish_stems, p_named,
                                           p_is_in_english and not v_is_answer, p_is_reworded)
        || word_evidence(p_part, p_tokens, v_token, v_is_answer);
    end if;
  end loop;
  return v_rows;
end $$;

-- Is this energy figure in the user's words? A bare number counts unless it is the amount, and none that is in
-- another item's quote does, unless it is for each.
create function is_energy_said(p_draft draft, p_part part) returns boolean language plpgsql stable as $$
declare
  v_kcal numeric := (p_part.food).kcal;
begin
  return exists (
    select from unnest((p_draft.speech).quantities) said
    where not said.is_implied and not said.tokens <@ p_draft.ignored
      and (said.is_for_each or said.tokens && p_draft.anchors[p_part.item].region or not said.tokens <@ p_draft.quoted)
      and case
        when said.kind = 'energy' and said.unit = 'kj' then is_near(kcal_from_kj(said.value), v_kcal)
        when said.kind = 'energy' or (said.kind in ('amount', 'nutrient', 'time') and said.unit is null
                                      and said.value <> p_part.amount)
          then round(v_kcal, 1) between round(said.value, 1) and round(said.upto, 1)
            or (said.kind <> 'energy' and kcal_from_kj(said.value) = v_kcal) end);
end $$;

-- A part that its quote does not name may still be named elsewhere, or belong to a dish that the quote names.
create function is_implied_part(p_draft draft, p_part integer, p_unquoted_stems text[]) returns boolean
language plpgsql stable as $$
declare
  v_naming naming := p_draft.namings[p_part];
  v_anchor anchor := p_draft.anchors[p_draft.parts[p_part].item];
begin
  return coalesce((v_naming.phrase).words && p_unquoted_stems, false)
    -- "A slice of swiss", "200 ml of semi".
    or exists (select from unnest((p_draft.speech).tokens) token
               where at <@ v_anchor.region and modifies is null and not is_negated and role <> 'unit'
                 and term_of(token) = any ((v_naming.phrase).terms))
    or (v_anchor.shares_quote and exists (
          select from unnest(p_draft.mentions) mention
          where span <@ v_anchor.region and ((concept).made_of || (concept).needs) && (v_naming.concept).classes));
end $$;

-- The words that are about the whole entry.
create function entry_evidence(p_draft draft) returns evidence[] language plpgsql stable as $$
declare
  v_tokens token[] := (p_draft.speech).tokens;
  v_rows evidence[] := '{}'::evidence[];
  v_token token;
  v_facet text;
begin
  foreach v_token in array v_tokens loop
    continue when not v_token.senses && '{repeat,meal,entirety,halving,doubling,leaving,denying,eaten_out,chain}'
      or v_token.at <@ p_draft.ignored or (v_token.is_negated and v_token.role <> 'negation');
    v_facet := case
      when v_token.role = 'repeat' then v_token.role
      -- Not "after lunch", "yesterday's dinner" or "a breakfast burrito".
      when v_token.role = 'meal' then case
        when ('elsewhen' = any (v_tokens[v_token.at - 1].senses)) is not true and not exists (
          select from unnest(p_draft.namings || p_draft.dishes) where v_token.stem = any ((phrase).stems)
          union all select from unnest(p_draft.items) where v_token.stem = any (source_stems)) then 'meal' end
      when v_token.role = 'negation' then case when v_token.is_negated then 'leaving' end
      else (select sense from unnest(v_token.senses) sense
            where sense in ('entirety', 'halving', 'doubling', 'leaving', 'eaten_out', 'chain') limit 1) end;
    if v_facet is not null then
      v_rows := v_rows || row(null, v_facet, v_token.meaning, int4range(v_token.at, v_token.at + 1), 'user')::evidence;
    end if;
  end loop;
  return v_rows;
end $$;

create function evidence_of(p_draft draft) returns evidence[] language plpgsql stable as $$
declare
  v_tokens token[] := (p_draft.speech).tokens;
  v_parts part[] := p_draft.parts;
  v_namings naming[] := p_draft.namings;
  v_rows evidence[] := entry_evidence(p_draft) || day_evidence(p_draft);
  v_part part;
  v_item item;
  v_anchor anchor;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_own draft;
  v_unquoted_stems text[];
  v_named integer[];
  v_lead integer;
  v_facet text;
  v_tins int4multirange;
  v_chains int4multirange;
  v_deals int4multirange;
begin
  select coalesce(range_agg(int4range(at, at + 1)) filter (where role = 'portion' and meaning in ('can', 'tin')
                                                           and v_tokens[at + 1].senses && '{partitive,food}'), '{}'),
         coalesce(range_agg(int4range(at, at + 1)) filter (where 'chain' = any (senses)), '{}'),
         coalesce(range_agg(int4range(at, at + 1)) filter (where 'meal_deal' = any (senses)), '{}')
  into v_tins, v_chains, v_deals from unnest(v_tokens) where not at <@ p_draft.ignored and not is_negated;
  for v_at in 1 .. cardinality(v_parts) loop
    v_part := v_parts[v_at];
    if v_part.item is distinct from v_item.position then
      v_item := p_draft.items[v_part.item];
      v_anchor := p_draft.anchors[v_part.item];
      v_own := coalesce(v_drafts[v_item.position], p_draft);
    end if;
    foreach v_facet in array (v_namings[v_at].phrase).facets loop
      v_rows := v_rows || row(v_at, 'name', v_facet, null, 'caller')::evidence;
    end loop;
    if (v_namings[v_at].concept).kind is distinct from 'drink' and (v_part.unit_key in ('can', 'tin')
         or not is_dish(v_item) and not v_anchor.shares_quote and v_anchor.span && v_tins) then
      v_rows := v_rows || array[row(v_at, 'telling', 'canned', null, 'user'),
                                row(v_at, 'form', 'canned', null, 'user')]::evidence[];
    end if;
    if v_part.origin <> 'kept' then
      v_rows := v_rows || menu_evidence(v_at, v_part, v_namings[v_at], p_draft.dishes[v_part.item], v_anchor.region,
                                        v_chains, p_draft.quoted, p_draft.is_eaten_out);
    end if;
    if v_part.origin = 'caller' and (v_part.food).source = 'user_stated' then
      if v_item.from_photo or p_draft.purpose = 'recipe' or is_energy_said(v_own, v_part) then
        v_rows := v_rows || row(v_at, 'figure', (v_part.food).kcal, null, 'user')::evidence;
      end if;
    end if;
    continue when isempty(v_anchor.region) or v_item.is_copy;

    -- A meal deal names its side and its drink.
    if v_anchor.region && v_deals and 'cooking_fat' <> all (coalesce((v_namings[v_at].concept).tags, '{}')) then
      v_rows := v_rows || row(v_at, 'named', null, null, 'hint')::evidence;
    end if;
    if v_at = v_item.first_part and (p_draft.dishes[v_part.item].phrase).words <> '{}' then
      v_rows := v_rows || array(
        select row(v_at, 'dish', stem, int4range(at, at + 1), 'user')::evidence from unnest(v_tokens)
        where at <@ v_anchor.region and stem = any ((p_draft.dishes[v_part.item].phrase).words));
    end if;
    v_named := naming_tokens(v_tokens, v_anchor.region, v_namings[v_at], v_own.mentions);
    -- "Olives" name the olives, and not the olive oil beside them.
    if is_dish(v_item) and v_named <> '{}' then
      v_named := array(
        select place from unnest(v_named) place
        where v_tokens[place].stem = (v_namings[v_at].phrase).head or not exists (
          select from unnest(v_namings[v_item.first_part:v_item.last_part])
          where (phrase).head = v_tokens[place].stem));
    end if;
    v_rows := v_rows || words_about(v_at, (v_namings[v_at].phrase).stems, v_tokens, v_anchor, v_named,
                                    not is_dish(v_item) and not v_anchor.shares_quote and v_item.changes = '[]',
                                    p_draft.ignored, (p_draft.speech).language = 'en',
                                    case when is_dish(v_item) then (p_draft.dishes[v_part.item].phrase).stems end,
                                    has_unsaid_food(v_namings[v_at].phrase, v_tokens, v_anchor.span))
      || outside_evidence(v_at, v_tokens, v_anchor, p_draft.quoted + p_draft.ignored, not is_dish(v_item));
    if v_named = '{}' then
      if v_unquoted_stems is null then
        v_unquoted_stems := array(select distinct stem from unnest(v_tokens)
                                  where not at <@ p_draft.quoted and not at <@ p_draft.ignored and not is_negated);
      end if;
      if is_implied_part(v_own, v_at, v_unquoted_stems) then
        v_rows := v_rows || row(v_at, 'named', null, null, 'hint')::evidence;
      end if;
    end if;
    -- The quote may have left out the "some" or "a bit of" before it.
    v_lead := lower(v_anchor.span) - 1;
    v_lead := v_lead - coalesce('partitive' = any (v_tokens[v_lead].senses), false)::integer;
    if v_tokens[v_lead].role = 'vague' and not v_lead <@ p_draft.ignored then
      v_rows := v_rows || row(v_at, 'hedge', 'vague', int4range(v_lead, v_lead + 1), 'user')::evidence;
    end if;
  end loop;
  return v_rows;
end $$;

create function entry_fact(p_draft draft, p_facet text) returns text language plpgsql immutable as $$
declare
  v_row evidence;
  v_value text;
begin
  foreach v_row in array p_draft.evidence loop
    exit when v_row.part is not null;
    if v_row.facet = p_facet then
      -- Two different values say nothing.
      if v_value <> coalesce(v_row.value, p_facet) and p_facet in ('meal', 'days_ago') then
        return null;
      end if;
      v_value := coalesce(v_row.value, p_facet);
    end if;
  end loop;
  return v_value;
end $$;
