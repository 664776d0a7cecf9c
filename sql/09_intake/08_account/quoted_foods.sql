-- A known food inside an item's quote. Most words there describe the item; a second food does not.

-- "Dal, meaning lentils", "courgette or zucchini".
create function is_glossed(p_scene scene_token[], p_setting setting, p_is_added boolean) returns boolean
language plpgsql immutable as $$
begin
  return (p_setting.lead).meaning = 'alternative' and p_scene[(p_setting.lead).at - 1].is_named
    or p_is_added is false and exists (
         select from tokens_between(p_scene, p_setting.beyond,
                                    p_setting.beyond + tolerance('apposition_words')::integer)
         where role = 'apposition' and item = p_setting.item);
end $$;

-- "My usual porridge", sent as a copy of oats and milk.
create function names_the_copy(p_scene scene_token[], p_setting setting, p_item claimant) returns boolean
language plpgsql immutable as $$
begin
  return p_item.is_repeat and p_setting.is_first
    and (not p_setting.has_amount or p_scene[p_setting.first - 1].role in ('article', 'repeat'))
    and not exists (select from tokens_between(p_scene, lower(p_item.span), p_setting.first)
                    where role = 'connective' or 'increasing' = any (senses));
end $$;

-- One that stands right beside its item's name.
create function verdict_beside_name(p_mention mention, p_kinship kinship, p_item claimant, p_ends_in_name boolean)
returns verdict language sql immutable as $$
  select case
    -- "[100 g strawberry fruit yogurt = strawberry yogurt]"
    when p_kinship is not null or p_mention.is_class then accounted('class_beside_name')
    -- "[14 g fruit confections = fruit gummies]"
    when p_item.has_figures and p_item.is_reworded then accounted('reworded_beside_name')
    -- "[100 g zorb trail mix = zorb mix]"
    when p_item.has_figures and p_item.is_branded and p_ends_in_name then accounted('kind_of_a_product')
    -- "[100 g rice chicken = rice]"
    else marked('food', 'food_beside_name') end
$$;

-- The first food of a quote in which nothing names the item. The caller has put it in other words, unless both are
-- plain foods: salmon is not chicken.
create function verdict_in_place_of_name(p_mention mention, p_kinship kinship, p_item claimant) returns verdict
language sql immutable as $$
  select case
    -- "[200 g salmon = chicken]"
    when p_kinship is null and not p_mention.is_kind and not p_mention.is_class and not p_item.is_whole
      and p_item.is_sure and not p_mention.needs && p_item.classes then marked('leftover', 'another_food_than_its_item')
    -- "[200 g spuds = zorb]"
    else accounted('other_words_for_its_item') end
$$;

-- One that is apart from its item's name.
create function verdict_apart_from_name(
  p_scene scene_token[], p_mention mention, p_setting setting, p_kinship kinship, p_item claimant, p_is_added boolean
) returns verdict language plpgsql immutable as $$
begin
  return case
    -- "[60 g flatbread, known as roti = flatbread]"
    when (p_setting.lead).role = 'apposition' then accounted('another_name_in_a_quote')
    -- "[100 g rice from the noodle shop = rice]"
    when 'locating' = any ((p_setting.lead).senses) and names_a_place(p_setting) then accounted('place_in_a_quote')
    -- "[another sandwich = copy]"
    when names_the_copy(p_scene, p_setting, p_item) then accounted('name_of_a_copy')
    -- "[a pasty filled with cheese = pasty]"
    when is_filling(p_scene, p_setting, p_item) then accounted('filling')
    -- "[a hamburger and ketchup = hamburger]"
    when p_kinship in ('row', 'part') and not p_setting.has_amount then accounted('in_its_row')
    -- "[30 g cheddar for the cheese = cheddar]"
    when p_kinship = 'class' and (p_is_added is not true or p_item.is_whole and not p_setting.has_amount)
      then accounted('class_of_its_item')
    -- "[320 g of a jacket spud, the spud was raw = potato with skin, raw]"
    when p_kinship = 'class' and p_setting.is_first and p_mention.concept <> all (p_item.classes)
      then accounted('kind_of_its_item')
    -- "[100 g rice for the meat = rice]"
    when p_mention.is_class and not p_setting.is_listed then accounted('unlisted_class')
    -- "[100 g rice and chicken = rice]"
    else marked('food', 'second_food_in_a_quote') end;
end $$;

create function quoted_food_verdict(
  p_scene scene_token[], p_mention mention, p_setting setting, p_kinship kinship, p_item claimant, p_items integer
) returns verdict language plpgsql immutable as $$
declare
  v_is_added boolean := p_setting.has_amount or (p_setting.lead).meaning in ('adding', 'listing', 'besides', 'stop');
begin
  return case
    -- "[100 g zorb or lentils = zorb]"
    when is_glossed(p_scene, p_setting, v_is_added) then accounted('glossed')
    -- "[a sandwich = bread + ham]"
    when p_item.is_whole and not p_item.is_copy and is_made_of_parts(p_mention)
      and (p_setting.is_first or not v_is_added) then accounted('dish_of_its_parts')
    -- "[a sandwich on bread = bread] with [50 g ham]"
    when p_mention.needs && p_item.classes and p_setting.is_first and p_items > 1 then accounted('dish_of_its_base')
    when p_setting.has_name
      then verdict_beside_name(p_mention, p_kinship, p_item, p_scene[p_setting.beyond - 1].is_named)
    when p_setting.is_first and not p_setting.is_named_elsewhere and not p_item.is_copy
      then verdict_in_place_of_name(p_mention, p_kinship, p_item)
    else verdict_apart_from_name(p_scene, p_mention, p_setting, p_kinship, p_item, v_is_added) end;
end $$;
