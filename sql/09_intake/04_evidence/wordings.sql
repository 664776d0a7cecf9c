-- Which words are about each part.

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
    when char_length(p_token.stem) >= tolerance('short_form_letters') and starts_with(p_stem, p_token.stem)
      then true
    when p_token.senses = '{}' then starts_with(p_stem, left(p_token.stem, tolerance('short_form_letters')::integer))
      or p_stem like regexp_replace(p_token.stem, '(.)', '\1%', 'g')
    else char_length(p_token.stem) >= tolerance('compound_letters') and p_stem like '___%' || p_token.stem end
$$;

-- "Jello" for Jell-O.
create function is_run_together(p_token token, p_stems text[]) returns boolean language plpgsql immutable as $$
begin
  return exists (select from generate_subscripts(p_stems, 1) at where p_token.stem = p_stems[at] || p_stems[at + 1]);
end $$;

-- A real word is a typo or a short form of a name's word only where the right one is missing.
create function is_other_spelling(p_token token, p_stems text[], p_tokens token[], p_region int4multirange)
returns boolean language plpgsql immutable as $$
begin
  return is_abbreviation(p_token, p_stems) or is_run_together(p_token, p_stems) or exists (
    select from unnest(p_stems) wanted
    where (is_short_for(p_token, wanted) or is_typo(p_token.stem, wanted)
             and (p_token.senses = '{}' or char_length(p_token.stem) > tolerance('typo_letters')))
      and (p_token.senses = '{}' or not exists (select from unnest(p_tokens) where at <@ p_region and stem = wanted)));
end $$;

-- The tokens from the start of a region to its end that name a part: its own words, a half or another spelling of one,
-- or another word for the same food. p_among saves looking at the rest.
create function naming_tokens(
  p_naming naming, p_tokens token[], p_mentions mention[], p_region int4multirange,
  p_among int4multirange default '{(,)}'
) returns integer[] language plpgsql immutable as $$
declare
  v_stems text[] := (p_naming.phrase).stems;
  v_words text[] := (p_naming.phrase).words;
  v_found integer[] := array(
    select at from unnest(p_among * int4multirange(range_merge(p_region))) stretch,
      generate_series(lower(stretch), upper(stretch) - 1) at
    where case
      when p_tokens[at].stem = any (v_stems)
        then is_naming(p_tokens[at]) or v_words = '{}' or p_tokens[at].stem = any (v_words)
      when array[p_tokens[at].stem || p_tokens[at + 1].stem, p_tokens[at - 1].stem || p_tokens[at].stem] && v_stems
        then true
      when p_tokens[at].role = 'word' then is_other_spelling(p_tokens[at], v_stems, p_tokens, p_region) end);
begin
  if cardinality(p_mentions) = 0 then
    return v_found;
  end if;
  return v_found || array(select upper(span) - 1 from unnest(p_mentions) mention
                          where span <@ p_region and kinship_of(mention, p_naming) is not null);
end $$;

create function mentions_in(p_mentions mention[], p_tokens int4multirange) returns mention[]
language plpgsql immutable as $$
begin
  if cardinality(p_mentions) = 0 or isempty(p_tokens) then
    return '{}'::mention[];
  end if;
  return array(select mention from unnest(p_mentions) mention where span && p_tokens);
end $$;

-- "Olives" name the olives, and not the olive oil beside them.
create function less_other_heads(p_named integer[], p_part integer, p_item item, p_namings naming[], p_tokens token[])
returns integer[] language plpgsql immutable as $$
begin
  return array(
    select at from unnest(p_named) at
    where p_tokens[at].stem = (p_namings[p_part].phrase).head or not exists (
      select from generate_series(p_item.first_part, p_item.last_part) other
      where (p_namings[other].phrase).head = p_tokens[at].stem));
end $$;

-- A part that has its quote to itself, and that no word names, goes by the first word that names anything.
create function runs_of(p_named integer[], p_anchor anchor, p_tokens token[], p_ignored int4multirange)
returns integer[] language plpgsql immutable as $$
begin
  if p_named <> '{}' then
    return array(select p_tokens[at].run from unnest(p_named) at);
  end if;
  return array(select run from unnest(p_tokens) token
               where p_anchor.is_alone and at <@ p_anchor.region - p_ignored and is_naming(token) limit 1);
end $$;

-- "Masti chaas" sent as "Masti buttermilk": a word of the quote that the name lacks may be the same thing.
create function has_unsaid_food(p_name phrase, p_anchor anchor) returns boolean language sql immutable as $$
  select not array_remove(p_name.foods || p_name.head, null) <@ p_anchor.said_stems
$$;

-- "Dry", answered about a dish, is about the part that the caller now calls dry.
create function is_answer_for_another(p_part integer, p_item item, p_anchor anchor, p_namings naming[],
                                      p_tokens token[])
returns boolean language plpgsql immutable as $$
begin
  return (select bool_and(other <> p_part)
          from generate_series(p_item.first_part, p_item.last_part) other, unnest(p_tokens)
          where at <@ p_anchor.answers and state = (p_namings[other].phrase).state) is true;
end $$;

create function wording_of(
  p_part part, p_item item, p_anchor anchor, p_namings naming[], p_dish naming, p_tokens token[], p_mentions mention[],
  p_ignored int4multirange, p_is_comparable boolean, p_has_fat_beside boolean
) returns wording language plpgsql immutable as $$
declare
  v_name phrase := p_namings[p_part.part].phrase;
  v_region int4multirange := case when p_item.is_copy then '{}' else p_anchor.region end;
  v_named integer[] := naming_tokens(p_namings[p_part.part], p_tokens, p_mentions, v_region);
begin
  if p_item.is_dish and v_named <> '{}' then
    v_named := less_other_heads(v_named, p_part.part, p_item, p_namings, p_tokens);
  end if;
  if p_item.is_dish and 'prep_state' = any (p_anchor.answered)
     and is_answer_for_another(p_part.part, p_item, p_anchor, p_namings, p_tokens) then
    p_anchor.answers := '{}'::int4multirange;
  end if;
  return row(p_part.part, p_anchor.is_alone, has_unsaid_food(v_name, p_anchor), p_is_comparable, p_has_fat_beside,
             v_region - p_ignored, p_anchor.answers, v_named, runs_of(v_named, p_anchor, p_tokens, p_ignored),
             v_name.stems, case when p_item.is_dish then (p_dish.phrase).stems end,
             p_has_fat_beside and not is_measured(p_part.unit_kind), v_name.facets)::wording;
end $$;

create function wordings_of(
  p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_dishes naming[], p_tokens token[],
  p_mentions mention[], p_ignored int4multirange, p_is_comparable boolean
) returns wording[] language plpgsql stable as $$
declare
  -- Fat that is sent right after a food is taken to be what it was cooked in.
  v_fats integer[] := array(select p_parts[part].item from unnest(p_namings) where 'cooking_fat' = any (tags));
begin
  return array(
    select wording_of(p_parts[part], p_items[item], p_anchors[item], p_namings, p_dishes[item], p_tokens, mentions,
                      p_ignored, p_is_comparable, array[item, item + 1] && v_fats)
    from (select item, first_part, last_part, mentions_in(p_mentions, p_anchors[item].region) as mentions
          from unnest(p_items) offset 0) items, generate_series(first_part, last_part) part);
end $$;
