-- What the words say of which food a part is, of how it was weighed, and of who sized it.

-- "Masti chaas" sent as "Masti buttermilk": the caller's name has a food that the quote doesn't, so a word of the quote
-- that the name lacks may be the same thing.
create function has_unsaid_food(p_name phrase, p_tokens token[], p_span int4range) returns boolean
language plpgsql immutable as $$
declare
  v_unsaid text[] := array_remove(p_name.foods || p_name.head, null);
begin
  for v_at in coalesce(lower(p_span), 1) .. coalesce(upper(p_span) - 1, 0) loop
    v_unsaid := array_remove(v_unsaid, p_tokens[v_at].stem);
  end loop;
  return v_unsaid <> '{}';
end $$;

-- A word of the quote that the food has to account for. Each case is a reason why it need not.
create function telling_evidence(
  p_part integer, p_token token, p_stems text[], p_named integer[], p_is_comparable boolean,
  p_is_reworded boolean
) returns evidence[] language sql immutable as $$
  select case
    when not is_telling(p_token) or p_token.stem = any (p_stems) and not p_token.is_negated then null
    -- "80/20" picks a reading, if there is one.
    when is_blend(p_token.word) then null
    -- "Rice, no butter": what is denied apart from the name is another food.
    when p_token.is_negated and p_token.facet is null and p_token.role <> 'nutrient' then null
    when p_token.facet is not null or p_token.role in ('brand', 'digits') or p_token.is_negated
      then array[row(p_part, 'telling', case when p_token.is_negated then '-' else '' end || term_of(p_token),
                     int4range(p_token.at, p_token.at + 1), 'user')::evidence]
    -- "Chawal" for rice, or "ein roter Apfel": the caller has translated it. An answer is free talk too.
    when p_named = '{}' or not p_is_comparable then null
    -- "200 g de pâté".
    when p_token.senses = '{}' and char_length(p_token.word) <= 2 then null
    -- "Sesame tel" for sesame oil.
    when p_is_reworded and p_token.senses = '{}' then null
    -- "Brocoli" for broccoli, "corn flakes" for cornflakes.
    when p_token.at = any (p_named) then null
    -- "Eggs quickly", "rice at work".
    when p_token.senses = '{adverb}' or p_token.role in ('ordinary', 'place', 'meal', 'class') then null
    else array[row(p_part, 'telling', p_token.stem, int4range(p_token.at, p_token.at + 1), 'user')::evidence] end
$$;

-- "260 g drumsticks, weighed on the bone", where the quote stops short of that.
create function outside_evidence(
  p_part integer, p_tokens token[], p_anchor anchor, p_taken int4multirange, p_is_alone boolean
) returns evidence[] language plpgsql immutable as $$
begin
  for v_at in coalesce(upper(p_anchor.span), 1) .. coalesce(upper(p_anchor.span) + 4, 0) loop
    exit when not p_is_alone or v_at <@ p_taken or 'food' = any (p_tokens[v_at].senses);
    if p_tokens[v_at].facet = 'waste' then
      return array[row(p_part, 'waste', p_tokens[v_at].meaning, int4range(v_at, v_at + 1), 'user')::evidence];
    end if;
  end loop;
  return null;
end $$;

-- A menu item or a sealed single pack comes in its own size. A chain's dish is also no food of the catalogue's,
-- wherever the words name the chain.
create function menu_evidence(
  p_part integer, p_sent part, p_naming naming, p_dish naming, p_region int4multirange, p_chains int4multirange,
  p_quoted int4multirange, p_is_eaten_out boolean
) returns evidence[] language sql immutable as $$
  select case
    when 'chain' = any ((p_naming.phrase).brands || (p_dish.phrase).brands)
      then array[row(p_part, 'own_size', 'chain', null, 'caller')::evidence]
    when p_chains && p_region or not p_chains <@ p_quoted
      then array[row(p_part, 'own_size', 'chain', null, 'user')::evidence]
        || case when (p_naming.concept).kind = 'dish'
             then array[row(p_part, 'telling', 'chain', null, 'user')::evidence] end
    when p_is_eaten_out and (p_sent.food).per = 'serving'
      then array[row(p_part, 'own_size', 'serving', null, 'caller')::evidence]
    -- "A Healthy Choice power bowl".
    when (p_naming.phrase).brands <> '{}' and (p_sent.base).unit = (p_naming.phrase).head
      then array[row(p_part, 'own_size', 'package', null, 'caller')::evidence] end
$$;
