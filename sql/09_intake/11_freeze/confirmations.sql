-- What the member confirms by an entry, which is remembered for the next.

-- What a decision has the member confirm: a material question is answered or accepted before its entry is stored.
create function confirmed_by(p_decision decision) returns text language sql immutable as $$
  select case when p_decision.outcome = 'ask' or p_decision.reason in ('answered', 'settled') then
    case when (p_decision.finding).kind in ('prep_state', 'variant') then 'reading'
         when (p_decision.finding).kind = 'figures' then 'figures'
         when (p_decision.finding).kind is not null then 'size' end end
$$;

-- What a copy's source had confirmed stays with the source, unless a correction takes its place.
create function with_kept_facts(p_row item_ingredients, p_kept item_ingredients) returns item_ingredients
language plpgsql immutable as $$
begin
  select p_kept.memory_key, p_kept.confirmed, p_kept.confirmed_unit, p_kept.confirmed_size
  into p_row.memory_key, p_row.confirmed, p_row.confirmed_unit, p_row.confirmed_size;
  return p_row;
end $$;

-- A food picked by its id is what these words mean from now on. One row of rice is not what "rice" means, though.
create function with_picked_food(p_row item_ingredients, p_part part, p_food food, p_said_words text[])
returns item_ingredients language plpgsql stable as $$
declare
  v_words text := case when p_part.name <> p_food.name then p_part.name
                       else nullif(array_to_string(p_said_words, ' '), '') end;
begin
  if split_part(p_row.food_id, '_', 1) not in ('batch', 'past') and v_words is not null
     and (p_food.source <> 'reference' or concept_named(v_words) is null) then
    p_row.confirmed := p_row.confirmed || 'food'::text;
    p_row.memory_key := 'name ' || name_key(v_words);
  end if;
  return p_row;
end $$;

create function with_confirmed_facts(
  p_row item_ingredients, p_confirmed text[], p_purpose purpose, p_part part, p_anchor anchor, p_choice choice,
  p_statement statement, p_memory_key text
) returns item_ingredients language plpgsql stable as $$
begin
  -- A passing choice, such as one diet cola, is not remembered: only an answer to a food's own question is.
  if p_choice.origin = 'reading' and (p_choice.reading).asks is not null
     and (p_choice.reason in ('said', 'overruled') or p_choice.reason = 'named' and p_purpose = 'correction'
          or 'reading' = any (p_confirmed) or is_answered(p_anchor, (p_choice.reading).asks))
  then
    p_row.confirmed := '{reading}'::text[];
  end if;
  if p_row.unit_share is not null and ('size' = any (p_confirmed) or is_answered(p_anchor, 'missing_quantity')
                                       or p_purpose = 'correction' and p_part.size_is_given) then
    p_row.confirmed := p_row.confirmed || 'size'::text;
    p_row.confirmed_unit := coalesce(p_choice.helping, '');
    p_row.confirmed_size := storable(helping_size(p_part, p_choice, p_statement));
  end if;
  if 'figures' = any (p_confirmed) and p_choice.origin = 'caller' then
    p_row.confirmed := p_row.confirmed || 'figures'::text;
  end if;
  p_row.memory_key := case when p_row.confirmed is not null then p_memory_key end;
  return p_row;
end $$;

-- What the decisions about an item have the member confirm, and whether a doubt leaves its amounts estimated.
create function decided_for(p_item item, p_decisions decision[], out confirmed text[], out is_open boolean)
language plpgsql immutable as $$
begin
  if cardinality(p_decisions) > 0 then
    select array_agg(confirmed_by(decision)), bool_or(
      (finding).code = 'open_gap' and outcome in ('ask', 'assume')
      and not (p_item.is_dish and (finding).kind in ('composite', 'missing_quantity', 'vague_vessel')))
    into confirmed, is_open from unnest(p_decisions) decision where (finding).item = p_item.item;
  end if;
end $$;

create function confirmed_row(
  p_row item_ingredients, p_confirmed text[], p_is_open boolean, p_purpose purpose, p_part part, p_anchor anchor,
  p_choice choice, p_statement statement, p_memory_key text, p_said_words text[]
) returns item_ingredients language plpgsql stable as $$
begin
  if p_is_open then
    p_row.estimated := true;
  end if;
  if p_part.keeps_amount and p_part.origin = 'kept' then
    return case p_purpose when 'correction' then with_kept_facts(p_row, p_part.kept) else p_row end;
  end if;
  p_row := with_confirmed_facts(p_row, p_confirmed, p_purpose, p_part, p_anchor, p_choice, p_statement, p_memory_key);
  return case p_part.origin when 'id' then with_picked_food(p_row, p_part, p_choice.food, p_said_words) else p_row end;
end $$;

create function confirmed_rows(
  p_rows item_ingredients[], p_decisions decision[], p_purpose purpose, p_items item[], p_parts part[],
  p_anchors anchor[], p_descriptions description[], p_memories memory[], p_choices choice[], p_statements statement[]
) returns item_ingredients[] language plpgsql stable as $$
begin
  return array(
    select confirmed_row(p_rows[part], confirmed, is_open, p_purpose, p_parts[part], p_anchors[item], p_choices[part],
                         p_statements[part], p_memories[part].key, p_descriptions[part].said_words)
    from unnest(p_items), decided_for(p_items[item], p_decisions), generate_series(first_part, last_part) part);
end $$;
