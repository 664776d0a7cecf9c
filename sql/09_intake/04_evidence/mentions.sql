-- The known foods that the words name.

-- A name of the diary's counts only while some entry of it is live.
create function is_live_name(p_user_id bigint, p_name_key text) returns boolean language plpgsql stable as $$
begin
  return exists (select from recent_items(p_user_id, p_name_key))
    or exists (select from recent_ingredients(p_user_id, p_name_key));
end $$;

create function own_foods_called(p_member users, p_key text) returns table (name_key text) language sql stable as $$
  select name_keys[1] from foods where household_id = p_member.household_id and p_key = any (name_keys) and not removed
  union all
  select name_key from (select name_key from diary_names where lead_key = p_key and user_id = p_member.id
                        union all
                        select name_key from diary_names
                        where user_id = p_member.id and name_key = p_key offset 0) names
  where is_live_name(p_member.id, name_key)
$$;

create function mention_of(p_span int4range, p_concept concepts, p_is_kind boolean, p_is_own boolean, p_stems text[])
returns mention language sql immutable as $$
  select row(p_span, p_concept.id, p_is_kind, p_is_own, p_stems, p_concept.kind, p_concept.is_class, p_concept.classes,
             p_concept.made_of, p_concept.needs, p_concept.tags)::mention
$$;

-- The member's own names that start at these tokens. One may take in a unit after it, as "house pot" does.
create function own_mentions(p_member users, p_tokens token[], p_stems text[], p_starts integer[])
returns table (span int4range, stems text[]) language sql stable as $$
  select int4range(first, last + 1), p_stems[first:last]
  from unnest(p_starts[:tolerance('most_lookups')]) first, lateral (
    select last, words_key(p_stems[first:last], '') as key
    from (select last, every(p_tokens[last].run is not null or p_tokens[last].role in ('ordinary', 'place', 'vessel'))
                         over (order by last) as is_unbroken
          from generate_series(first,
                               least(first + tolerance('name_words')::integer - 1, cardinality(p_tokens))) last) ends
    where is_unbroken offset 0) names
  where exists (select from own_foods_called(p_member, key) offset 0)
$$;

-- The catalogue's names, but for those that are wholly in p_claimed. One with a connective in it ("fish and chips") is
-- read as its parts unless it is outside the quotes.
create function catalogue_mentions(
  p_tokens token[], p_speech speech, p_claimed int4multirange, p_quoted int4multirange
) returns table (mention mention, is_foreign boolean) language plpgsql stable as $$
declare
  v_stems text[] := p_speech.stems;
begin
  return query
    select mention_of(span, known, name.is_kind, false, name_words(known.name)), name.language <> p_speech.language
    from unnest(p_tokens) token
      join food_names name on name.stems[1] = token.stem join concepts known on known.id = name.concept,
      lateral (select int4range(at, at + cardinality(name.stems)) as span) place
    where not span <@ p_claimed and (name.language in (p_speech.language, 'en') or 'foreign' = any (senses))
      and case when cardinality(name.stems) = 1 then is_naming(token) and role <> 'class'
               when name.stems[2] = v_stems[at + 1] then name.stems = v_stems[at:upper(span) - 1]
                 and (p_tokens[upper(span) - 1].clause = clause or not span && p_quoted) end;
end $$;

-- Only words that no item has claimed are looked up, with the words around them. The longest name wins.
create function mentions_of(
  p_member users, p_anchors anchor[], p_speech speech, p_tokens token[], p_quoted int4multirange
) returns mention[] language plpgsql stable as $$
declare
  v_unclaimed integer[] := array(
    select at from unnest(p_tokens) token
    where (is_naming(token) or role in ('brand', 'ordinary') or role <> 'unit' and 'food_word' = any (senses))
      and not exists (select from unnest(p_anchors) where at <@ span and stem = any (name_stems) offset 0));
  v_claimed int4multirange;
  v_found mention[] := '{}'::mention[];
  v_mention mention;
begin
  if v_unclaimed = '{}' then
    return v_found;
  end if;
  select coalesce(range_agg(int4range(at, at + 1)), '{}') into v_claimed
  from unnest(p_anchors), generate_series(lower(span), upper(span) - 1) at where p_tokens[at].stem = any (name_stems);
  for v_mention in
    select (mention).* from (
      select mention, is_foreign::integer from catalogue_mentions(p_tokens, p_speech, v_claimed, p_quoted)
      union all
      select mention_of(span, null, true, true, stems), 2
      from own_mentions(p_member, p_tokens, p_speech.stems, v_unclaimed)
      union all
      select mention_of(int4range(at, at + 1), null, true, false, array[p_tokens[at].stem]), 3
      from unnest(v_unclaimed) at where p_tokens[at].role = 'word' and 'food' = any (p_tokens[at].senses)
    ) found (mention, preference)
    order by lower((mention).span), upper((mention).span) desc, preference
  loop
    continue when v_mention.span && v_found[cardinality(v_found)].span;
    v_found := v_found || v_mention;
  end loop;
  return v_found;
end $$;

-- `same`, `class` or null.
create function kinship_of(p_mention mention, p_naming naming) returns kinship language sql immutable as $$
  select case
    when not p_mention.is_kind and p_mention.concept = p_naming.concept then 'same'
    when (not p_mention.is_kind or p_mention.concept is null) and p_mention.name_stems <@ (p_naming.phrase).stems
      then 'same'
    when p_mention.concept = any (p_naming.classes) or p_naming.concept = any (p_mention.classes)
      or p_mention.classes && (p_naming.phrase).words then 'class'::kinship end
$$;
