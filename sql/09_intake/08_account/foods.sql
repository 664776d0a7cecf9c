-- What a known food in the words comes to. Each function gives a mark for the first token, with the reason.

create function because(p_mark text, p_reason text) returns mark language sql immutable as $$
  select row(null, p_mark, p_reason)::mark
$$;

-- Most words in a quote describe its item. A second food does not.
create function quoted_food_mark(p_draft draft, p_scene scene, p_mention mention, p_setting setting, p_relation text)
returns mark language plpgsql stable as $$
declare
  v_item item := p_draft.items[p_scene.item_at[lower(p_mention.span)]];
  v_concept concepts := p_mention.concept;
  v_is_whole boolean := is_dish(v_item) or p_draft.anchors[v_item.position].shares_quote or v_item.is_copy;
  v_is_added boolean := p_setting.has_amount or (p_setting.lead).meaning in ('adding', 'listing', 'besides', 'stop');
begin
  if p_relation = 'same' then
    return because(null, 'names its item');
  elsif exists (select from unnest(p_scene.tokens[upper(p_mention.span):upper(p_mention.span) + 6])
                where role = 'apposition' and p_scene.item_at[at] = v_item.position) and not v_is_added
        or (p_setting.lead).meaning = 'alternative' and p_scene.is_named[(p_setting.lead).at - 1] then
    return because(null, 'another name for its item');
  elsif v_is_whole and (v_concept.kind = 'dish' or v_concept.needs <> '{}') and (p_setting.is_first or not v_is_added)
        and not v_item.is_copy then
    return because(null, 'the dish that its parts make');
  -- "A sandwich on wheat bread" as the bread, with its filling in another item.
  elsif v_concept.needs && (p_draft.namings[v_item.first_part].concept).classes and p_setting.is_first
        and cardinality(p_draft.items) > 1 then
    return because(null, 'the dish that its parts make');
  elsif p_setting.has_name then
    return case when p_relation is not null or v_concept.is_class then because(null, 'a class or a part of its item')
      when v_concept.id is null and not p_mention.is_own and p_scene.is_named[upper(p_mention.span)]
        then because(null, 'a variety of its item')
      when p_draft.parts[v_item.first_part].origin = 'caller' and is_reworded(p_draft, p_scene, v_item)
        then because(null, 'other words for its item')
      else because('food', 'a second food in a quote') end;
  elsif not p_setting.is_named_elsewhere and p_setting.is_first and not v_item.is_copy then
    -- The caller has put it in other words, unless both are plain foods: salmon is not chicken.
    return case when p_relation is null and not p_mention.is_kind and not v_concept.is_class and not v_is_whole
                     and (p_draft.namings[v_item.first_part].match).closeness = 'sure'
                     and not v_concept.needs && (p_draft.namings[v_item.first_part].concept).classes
      then because('leftover', 'another food than its item') else because(null, 'other words for its item') end;
  elsif (p_setting.lead).role = 'apposition'
        or v_item.source_stems is not null and p_setting.is_first
           and (not p_setting.has_amount or p_scene.tokens[lower(p_mention.span) - 1].role in ('article', 'repeat'))
           and not exists (
             select from unnest(p_scene.tokens[lower(p_draft.anchors[v_item.position].span):lower(p_mention.span)])
             where role = 'connective' or 'increasing' = any (senses)) then
    return because(null, 'another name for its item');
  elsif is_filling(p_draft, p_scene, v_item, p_mention, p_setting) then
    return because(null, 'what its dish is made with');
  elsif p_relation in ('row', 'part') and not p_setting.has_amount
        or p_relation = 'class' and (v_is_added is not true or (v_is_whole and not p_setting.has_amount))
        or p_setting.is_definite and not p_setting.has_amount
           and v_concept.classes && (p_draft.namings[v_item.first_part].concept).made_of
        or v_concept.is_class and not is_listed(p_setting) then
    return because(null, 'a class or a part of its item');
  end if;
  return because('food', 'a second food in a quote');
end $$;

-- "It had to be chili. I had a cup of it": named before any item is, and not as the first of a list.
create function is_foretold(p_scene scene, p_mention mention, p_setting setting) returns boolean
language sql stable as $$
  select array_remove(p_scene.item_at[:lower(p_mention.span)], null) = '{}'
    and coalesce((p_setting.lead).meaning not in ('adding', 'listing', 'besides', 'accompanying'), true)
    and coalesce((p_setting.next).meaning not in ('adding', 'besides', 'accompanying'), true)
    and ((p_setting.next).meaning is distinct from 'listing' or (p_setting.lead).role = 'word')
$$;

-- Is it before every item, in a list of two or more that is set off from them?
create function is_in_heading(p_scene scene, p_mention mention) returns boolean language plpgsql stable as $$
begin
  return array_remove(p_scene.item_at[:lower(p_mention.span)], null) = '{}' and (
    select bool_or(meaning = 'adding') and (array_agg(meaning order by at desc))[1] in ('listing', 'stop', 'heading')
    from unnest(p_scene.tokens)
    where role = 'connective' and array_remove(p_scene.item_at[:at], null) = '{}');
end $$;

create function unquoted_food_mark(p_mentions mention[], p_scene scene, p_mention mention, p_setting setting,
                                   p_relation relation)
returns mark language plpgsql stable as $$
declare
  v_first token := p_scene.tokens[lower(p_mention.span)];
begin
  if is_spelled_out(p_scene, p_mention, p_setting) or heads_its_parts(p_scene, p_mention, p_setting) then
    return because(null, 'the dish that its parts make');
  elsif (p_setting.lead).role = 'apposition' then
    return because(null, 'another name for what was named before');
  elsif ((p_setting.next).role in ('place', 'ordinary') or (p_setting.next).role = 'word' and not p_setting.has_amount
         and 'locating' = any ((p_setting.lead).senses)) and not p_scene.is_named[upper(p_mention.span)] then
    return because(null, 'names a place or an occasion');
  elsif 'verb' = any (v_first.senses) and p_scene.tokens[v_first.at - 1].senses && '{range,subject}'
        and (p_setting.next).role in ('filler', 'determiner', 'article') then
    return because(null, 'a verb');
  -- "The coffee was cold" is no second coffee.
  elsif p_relation.how in ('same', 'class') and not p_setting.has_amount
        and (p_setting.is_definite or not is_listed(p_setting) or (p_setting.next).role = 'word'
             or is_foretold(p_scene, p_mention, p_setting)
             or p_scene.item_at[upper(p_mention.span)] is not null or p_scene.item_at[v_first.at - 1] is not null) then
    return because(null, 'speaks of an item');
  -- "Pork and sauerkraut for luck, 6 oz pork loin, ...".
  elsif p_relation.how in ('same', 'class') and not p_setting.has_amount and is_in_heading(p_scene, p_mention) then
    return because(null, 'speaks of an item');
  -- "I had a meringue, just one meringue".
  elsif p_relation.how = 'same' and is_foretold(p_scene, p_mention, p_setting)
        and p_scene.tokens[v_first.run - 1].role = 'article' then
    return because(null, 'speaks of an item');
  elsif p_relation.how in ('same', 'class') and exists (
          select from unnest(p_mentions) dish
          where lower(dish.span) = upper(p_mention.span)
            and is_spelled_out(p_scene, dish, setting_of(p_scene, dish.span))) then
    return because(null, 'the dish that its parts make');
  -- "Ramen. Drank the broth."
  elsif p_setting.is_definite and not p_setting.has_amount and (p_mention.concept).classes && p_scene.made_of then
    return because(null, 'a part of an item');
  elsif p_relation.how = 'same' and p_relation.names_unsaid then
    return because(null, 'names an item whose quote does not');
  end if;
  return because('food', 'no item accounts for it');
end $$;

create function food_mark(p_draft draft, p_scene scene, p_mention mention, p_relation relation) returns mark
language plpgsql stable as $$
declare
  v_setting setting := setting_of(p_scene, p_mention.span);
  v_first token := p_scene.tokens[lower(p_mention.span)];
begin
  if p_mention.span <@ p_draft.ignored then
    return because('not_eaten', 'ignored');
  elsif p_scene.left_out && (p_mention.name_stems || v_first.stem) then
    return because(null, 'left out');
  elsif v_first.role = 'nutrient' and exists (select from unnest((p_draft.speech).quantities)
                                              where kind = 'nutrient' and p_mention.span <@ tokens)
        and exists (select from unnest(p_draft.choices) where (food).source = 'user_stated') then
    return because(null, 'a figure of a label');
  elsif v_first.is_negated then
    return because(case when p_scene.item_at[v_first.at] is null then 'not_eaten' end, 'negated');
  elsif 'resembling' = any ((v_setting.next).senses) and (v_setting.next).role = 'filler' or v_setting.is_likened then
    return because(null, 'only a likeness');
  elsif v_setting.is_possessed and not v_setting.has_amount then
    return because(null, 'a part of what was named before');
  elsif not v_setting.has_amount and v_first.stem = any (p_draft.meal_stems) then
    return because(null, 'already in its meal');
  elsif (v_setting.lead).role = 'per' then
    return because(null, 'what an amount is per');
  elsif is_cooking_medium(p_scene, p_mention, v_setting) then
    return because(null, 'cooking water');
  elsif exists (select from unnest(p_draft.anchors) where v_first.at <@ answers and not v_first.at <@ open_answers)
        and ((v_setting.lead).meaning in ('adding', 'besides', 'accompanying')) is not true then
    -- "Like an apple" answers a question of size.
    return because(null, 'part of an answer');
  elsif exists (select from unnest(p_draft.items) where from_photo) and not v_setting.has_amount
        and ((v_setting.lead).meaning in ('adding', 'besides')) is not true then
    return because(null, 'the caption of a photo');
  elsif p_scene.item_at[v_first.at] is not null and p_scene.item_at[upper(p_mention.span) - 1] is not null then
    return quoted_food_mark(p_draft, p_scene, p_mention, v_setting, p_relation.how);
  end if;
  return unquoted_food_mark(p_draft.mentions, p_scene, p_mention, v_setting, p_relation);
end $$;
