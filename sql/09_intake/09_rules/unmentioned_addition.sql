create function has_mentioned_part(p_item item, p_descriptions description[]) returns boolean
language plpgsql immutable as $$
begin
  return exists (select from generate_series(p_item.first_part, p_item.last_part) part
                 where p_descriptions[part].is_mentioned);
end $$;

-- Is an item of several parts a dish, as against one food with others beside it? It is if the user's words have a name
-- for it that none of its parts has. A name that only the caller gave it makes no dish.
create function is_composed(
  p_item item, p_anchor anchor, p_dish naming, p_namings naming[], p_mentions mention[], p_has_mentioned boolean
) returns boolean language plpgsql stable as $$
declare
  v_own_words text[] := terms_beyond((p_dish.phrase).words, stems_of_parts(p_item, p_namings));
  v_is_beyond_parts boolean := v_own_words <> '{}' or not p_item.has_own_name;
begin
  if not p_has_mentioned then
    return v_is_beyond_parts or p_dish.kind is not distinct from 'dish';
  -- "Macaroni cheese" is a dish, though it is named after its parts.
  elsif p_dish.kind = 'dish' and not v_is_beyond_parts then
    return not exists (
      select from generate_series(p_item.first_part, p_item.last_part) part
      where p_namings[part].concept = p_dish.concept or (p_namings[part].phrase).words @> (p_dish.phrase).words);
  end if;
  return v_own_words && p_anchor.said_stems or v_is_beyond_parts and exists (
    select from unnest(p_mentions) mention where span <@ p_anchor.span and kind = 'dish'
      and not exists (select from generate_series(p_item.first_part, p_item.last_part) part
                      where kinship_of(mention, p_namings[part]) = 'same'));
end $$;

-- A dish may have what it is ordinarily made of.
create function is_foreign_to(p_dish naming, p_part naming) returns boolean language sql immutable as $$
  select (p_dish.closeness = 'sure' and p_dish.made_of <> '{}'
          and not p_part.classes && (p_dish.made_of || p_dish.needs)
          and 'garnish' <> all (p_part.tags)) is true
$$;

-- A food may have what it ordinarily goes with, or is said to be cooked in.
create function goes_with_another(
  p_part naming, p_item item, p_namings naming[], p_descriptions description[], p_choices choice[]
) returns boolean language plpgsql stable as $$
begin
  return exists (
    select from generate_series(p_item.first_part, p_item.last_part) other
    where p_descriptions[other].is_mentioned and (p_part.classes && p_namings[other].goes_with
      or 'cooking_fat' = any (p_part.tags) and p_descriptions[other].adds_fat and not has_own_fat(p_choices[other])));
end $$;

-- Where the words name none of a food's parts, they are other words for the first.
create function added_to_dish(
  p_item item, p_anchor anchor, p_dish naming, p_namings naming[], p_mentions mention[], p_descriptions description[],
  p_choices choice[], p_statements statement[]
) returns integer[] language plpgsql stable as $$
declare
  v_has_mentioned boolean := has_mentioned_part(p_item, p_descriptions);
  v_is_composed boolean := is_composed(p_item, p_anchor, p_dish, p_namings, p_mentions, v_has_mentioned);
begin
  return array(
    select part from generate_series(p_item.first_part, p_item.last_part) part
    where not p_descriptions[part].is_mentioned and p_statements[part].used = '{}'
      and case when v_is_composed then is_foreign_to(p_dish, p_namings[part])
               else (part > p_item.first_part or v_has_mentioned)
                 and not goes_with_another(p_namings[part], p_item, p_namings, p_descriptions, p_choices) end);
end $$;

-- A quote that names nothing at all.
create function has_empty_quote(
  p_item item, p_anchor anchor, p_dish naming, p_mentions mention[], p_descriptions description[],
  p_quantities quantity[]
) returns boolean language plpgsql stable as $$
begin
  return not exists (select from generate_series(p_item.first_part, p_item.last_part) part
                     where p_descriptions[part].has_facts)
    and ((p_dish.phrase).words && p_anchor.said_stems) is not true
    and not exists (select from unnest(p_mentions) where span && p_anchor.region)
    and not exists (select from unnest(p_quantities) where kind = 'energy' and tokens && p_anchor.region);
end $$;

-- An item that leans on another's quote. The same food twice on one quote needs a number for each.
create function leans_on_quote(p_item item, p_parts part[], p_descriptions description[], p_first statement)
returns boolean language plpgsql stable as $$
begin
  return not has_mentioned_part(p_item, p_descriptions) or p_first.used = '{}' and exists (
    select from generate_series(1, p_item.first_part - 1) earlier
    where p_parts[earlier].name_key = p_parts[p_item.first_part].name_key
      and p_descriptions[earlier].named && p_descriptions[p_item.first_part].named);
end $$;

create function addition_finding(
  p_item item, p_anchor anchor, p_dish naming, p_parts part[], p_namings naming[], p_mentions mention[],
  p_descriptions description[], p_memories memory[], p_choices choice[], p_statements statement[],
  p_quantities quantity[], p_needs_no_name boolean
) returns finding language plpgsql stable as $$
declare
  v_first statement := p_statements[p_item.first_part];
  v_added integer[];
begin
  if (case when p_anchor.shares_quote then leans_on_quote(p_item, p_parts, p_descriptions, v_first)
           else not p_needs_no_name and v_first.how is distinct from 'weight'
             and has_empty_quote(p_item, p_anchor, p_dish, p_mentions, p_descriptions, p_quantities) end) then
    v_added := array(select generate_series(p_item.first_part, p_item.last_part));
  elsif p_item.is_dish then
    v_added := added_to_dish(p_item, p_anchor, p_dish, p_namings, p_mentions, p_descriptions, p_choices, p_statements);
  end if;
  if coalesce(v_added, '{}') = '{}' then
    return null;
  end if;
  return (
    select gap('contradiction', 'composite', p_item.item, kcal, format('Did you also have %s?', names),
               format('The user did not mention %s. If that is your addition, leave it out.', quoted(names)), null,
               p_anchor.answered && '{composite,cooking_fat}'
                 or p_item.is_dish and is_familiar_item(p_item, p_memories, p_parts, p_choices, p_statements))
    from (select sum(p_choices[part].kcal) as kcal,
                 shown_text(string_agg(short_name(p_parts[part].name), ' and ')) as names
          from unnest(v_added) part) added);
end $$;

-- Food that nobody mentioned: oil on a plain food, cheese in a plain omelette, an item on another's words.
create function rule_unmentioned_addition(
  p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_dishes naming[], p_mentions mention[],
  p_descriptions description[], p_memories memory[], p_choices choice[], p_shares statement[], p_statements statement[],
  p_quantities quantity[], p_occasion occasion
) returns finding[] language plpgsql stable as $$
begin
  return array_remove(array(
    select addition_finding(p_items[item], p_anchors[item], p_dishes[item], p_parts, p_namings, p_mentions,
                            p_descriptions, p_memories, p_choices, p_statements, p_quantities,
                            -- "Lunch", "2 more" of what the chat was about, or "ate 2" of what was just cooked.
                            p_occasion.meal is not null or item = 1 and (p_occasion.says_again
                              or starts_with((p_choices[first_part].food).food_id, 'batch_') is true))
    from unnest(p_items)
    where (is_dish or not p_descriptions[first_part].is_mentioned or p_anchors[item].shares_quote)
      and not is_copy and not from_photo and p_anchors[item].span is not null
      and (changes = '[]' or p_statements[first_part].used || p_shares[item].used = '{}')), null);
end $$;
