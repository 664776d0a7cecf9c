-- The known foods that the words name.

-- The member's own foods count only while some entry of them is live.
create function is_own_food(p_member users, p_key text) returns boolean language plpgsql stable as $$
begin
  return exists (select from foods
                 where household_id = p_member.household_id and p_key = any (name_keys) and not removed)
    or exists (select from (select name_key from diary_names where lead_key = p_key and user_id = p_member.id
                            union all
                            select name_key from diary_names where user_id = p_member.id and name_key = p_key) names
               where exists (select from recent_items(p_member.id, names.name_key))
                  or exists (select from recent_ingredients(p_member.id, names.name_key)));
end $$;

-- A name may take in a unit after it, as "house pot" does. Past 400 look-ups the text is no meal.
create function own_mentions(p_draft draft, p_unclaimed integer[]) returns mention[] language plpgsql stable as $$
declare
  v_tokens token[] := (p_draft.speech).tokens;
  v_found mention[] := '{}'::mention[];
  v_beyond integer := 0;
  v_first integer;
  v_stems text[];
  v_longest mention;
begin
  foreach v_first in array p_unclaimed[:400] loop
    continue when v_first < v_beyond;
    v_stems := '{}'::text[];
    v_longest := null;
    for v_last in v_first .. least(v_first + 3, cardinality(v_tokens)) loop
      exit when v_tokens[v_last].run is null and v_tokens[v_last].role not in ('ordinary', 'place', 'vessel');
      v_stems := v_stems || v_tokens[v_last].stem;
      if is_own_food(p_draft.member, words_key(v_stems, '')) then
        v_longest := row(int4range(v_first, v_last + 1), null, true, true, v_stems);
        v_beyond := v_last + 1;
      end if;
    end loop;
    if v_longest.span is not null then
      v_found := v_found || v_longest;
    end if;
  end loop;
  return v_found;
end $$;

-- Only words that no item has claimed are looked up, with the words around them. The longest name wins, but one with
-- a connective in it ("fish and chips") is read as its parts unless it is wholly outside the quotes.
create function mentions_of(p_draft draft) returns mention[] language plpgsql stable as $$
declare
  v_tokens token[] := (p_draft.speech).tokens;
  v_claimed int4multirange := '{}'::int4multirange;
  v_unclaimed integer[] := '{}'::integer[];
  v_found mention[] := '{}'::mention[];
  v_beyond integer := 0;
  v_mention mention;
  v_item item;
  v_stems text[];
begin
  foreach v_item in array p_draft.items loop
    continue when p_draft.anchors[v_item.position].span is null;
    v_stems := item_stems(v_item, p_draft.dishes[v_item.position], p_draft.namings);
    for v_at in lower(p_draft.anchors[v_item.position].span) .. upper(p_draft.anchors[v_item.position].span) - 1 loop
      if v_tokens[v_at].stem = any (v_stems) then
        v_claimed := v_claimed + int4multirange(int4range(v_at, v_at + 1));
      end if;
    end loop;
  end loop;
  for v_at in 1 .. cardinality(v_tokens) loop
    if not v_at <@ v_claimed and (is_naming(v_tokens[v_at]) or v_tokens[v_at].role in ('brand', 'ordinary')
                                  or (v_tokens[v_at].role <> 'unit' and 'food_word' = any (v_tokens[v_at].senses))) then
      v_unclaimed := v_unclaimed || v_at;
    end if;
  end loop;
  if v_unclaimed = '{}' then
    return v_found;
  end if;

  v_stems := array(select stem from unnest(v_tokens));
  for v_mention in
    select span, concept, is_kind, is_own, name_stems from (
      select place.span, known as concept, name.is_kind, false as is_own, name_words(known.name) as name_stems,
             (name.language <> (p_draft.speech).language)::integer as rank
      from (select at, stem, senses, clause, is_naming(one) and role <> 'class' as names_alone,
                   lead(stem) over () as next_stem from unnest(v_tokens) one) token
        join food_names name on name.stems[1] = token.stem join concepts known on known.id = name.concept,
        lateral (select int4range(token.at, token.at + cardinality(name.stems)) as span) place
      where not place.span <@ v_claimed
        and (name.language in ((p_draft.speech).language, 'en') or 'foreign' = any (token.senses))
        -- A subscript walks the array from its start, so it comes last.
        and case when cardinality(name.stems) = 1 then token.names_alone
                 when name.stems[2] = token.next_stem then name.stems = v_stems[token.at:upper(place.span) - 1]
                   and (v_tokens[upper(place.span) - 1].clause = token.clause or not place.span && p_draft.quoted) end
      union all
      select *, 2 from unnest(own_mentions(p_draft, v_unclaimed))
      union all
      select int4range(at, at + 1), null, true, false, array[stem], 3 from unnest(v_tokens) token
      where at = any (v_unclaimed) and token.role = 'word' and 'food' = any (senses)) found
    order by lower(span), upper(span) desc, rank
  loop
    if lower(v_mention.span) >= v_beyond then
      v_found := v_found || v_mention;
      v_beyond := upper(v_mention.span);
    end if;
  end loop;
  return v_found;
end $$;

-- How a food in the words stands to one that the caller named: the `same`, a `class` above or below it, or null.
create function relation_of(p_mention mention, p_naming naming) returns text language sql immutable as $$
  select case
    when not p_mention.is_kind and (p_mention.concept).id = (p_naming.concept).id then 'same'
    when (not p_mention.is_kind or (p_mention.concept).id is null) and p_mention.name_stems <@ (p_naming.phrase).stems
      then 'same'
    when (p_mention.concept).id = any ((p_naming.concept).classes)
      or (p_naming.concept).id = any ((p_mention.concept).classes)
      or (p_mention.concept).classes && (p_naming.phrase).words then 'class' end
$$;
