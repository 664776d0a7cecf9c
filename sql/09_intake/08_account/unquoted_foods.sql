-- A known food outside every quote.

-- "It had to be chili. I had a cup of it": named before any item is, and not as the first of a list.
create function is_foretold(p_setting setting) returns boolean language sql immutable as $$
  select p_setting.precedes_items and not joins(p_setting.lead) and not adds(p_setting.next)
    and ((p_setting.next).meaning is distinct from 'listing' or (p_setting.lead).role = 'word')
$$;

-- "Pork and sauerkraut for luck, 6 oz pork loin, ...": in a list that comes before the items and is set off from them.
create function is_in_heading(p_scene scene_token[], p_setting setting, p_first_quoted integer) returns boolean
language plpgsql immutable as $$
begin
  return p_setting.precedes_items and (
    select bool_or(meaning = 'adding') and last_of(array_agg(meaning)) in ('listing', 'stop', 'heading')
    from tokens_between(p_scene, 1, p_first_quoted - 1) where role = 'connective');
end $$;

create function names_a_place(p_setting setting) returns boolean language sql immutable as $$
  select not (p_setting.next).is_named and ((p_setting.next).role = 'ordinary'
    or 'place' = any ((p_setting.next).senses)
    or (p_setting.next).role = 'word' and not p_setting.has_amount and 'locating' = any ((p_setting.lead).senses))
$$;

-- "The coffee was cold" is no second coffee.
create function speaks_of_item(p_scene scene_token[], p_setting setting) returns boolean language sql immutable as $$
  select not p_setting.has_amount and (
    p_setting.is_definite or not p_setting.is_listed or (p_setting.next).role = 'word' or is_foretold(p_setting)
    or 'equating' = any ((p_setting.next).senses)
    or coalesce((p_setting.next).item, p_scene[p_setting.first - 1].item) is not null)
$$;

-- One that is an item's food, or a class of it.
create function related_food_verdict(
  p_scene scene_token[], p_setting setting, p_relation relation, p_claims entry_claims
) returns verdict language plpgsql immutable as $$
begin
  return case
    -- "[200 g coffee]. The coffee was cold"
    when speaks_of_item(p_scene, p_setting) then accounted('speaks_of_an_item')
    -- "bread and ham for luck, [50 g bread], [20 g ham]"
    when not p_setting.has_amount and is_in_heading(p_scene, p_setting, p_claims.first_quoted)
      then accounted('in_a_heading')
    -- "it had to be a meringue. [1 meringue]"
    when p_relation.how = 'same' and is_foretold(p_setting)
      and p_scene[p_scene[p_setting.first].run - 1].role = 'article'
      then accounted('said_twice')
    -- "[100 g banana]. Then eggs, [two of them = eggs]"
    when p_relation.how = 'same' and p_relation.names_unsaid then accounted('names_an_item_whose_quote_does_not') end;
end $$;

create function unquoted_food_verdict(
  p_scene scene_token[], p_mention mention, p_setting setting, p_relation relation, p_claims entry_claims
) returns verdict language plpgsql immutable as $$
begin
  return coalesce(case
    -- "a sandwich with [20 g ham] and [50 g bread]"
    when is_spelled_out(p_scene, p_mention, p_setting, p_claims) then accounted('spelled_out')
    -- "holiday fry: [100 g egg], [50 g bacon], [30 g toast]"
    when heads_a_meal(p_mention, p_setting, p_claims) then accounted('heads_a_meal')
    -- "sandwich, [50 g bread], [20 g cheese], [20 g ham]"
    when heads_its_parts(p_scene, p_mention, p_setting, p_claims) then accounted('heads_its_parts')
    -- "[300 g stew] called goulash"
    when (p_setting.lead).role = 'apposition' then accounted('another_name')
    -- "[100 g rice] at a noodle shop"
    when names_a_place(p_setting) then accounted('place_or_occasion')
    -- "I toast the [50 g bread]"
    when 'verb' = any (p_scene[p_setting.first].senses) and p_scene[p_setting.first - 1].senses && '{range,subject}'
      and (p_setting.next).role in ('filler', 'determiner', 'article') then accounted('verb')
    -- "[a pizza = pizza]. The cheese was cold"
    when p_setting.is_definite and not p_setting.has_amount and p_mention.classes && p_claims.made_of
      then accounted('part_of_an_item')
    when p_relation.how in ('same', 'class')
      then related_food_verdict(p_scene, p_setting, p_relation, p_claims) end,
    -- "[100 g rice] and chicken"
    marked('food', 'no_item_has_it'));
end $$;
