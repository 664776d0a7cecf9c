-- What a word that is no known food and no number comes to. An unknown one may be a food, and so may any noun that is
-- counted or joined on as a food would be.

create function is_unknown(p_token scene_token) returns boolean language sql immutable as $$
  select p_token.role = 'word' and p_token.senses <@ '{food_word,foreign,word,given_name}'
$$;

create function may_be_food(p_token scene_token) returns boolean language sql immutable as $$
  select is_unknown(p_token) or p_token.role = 'class' or 'noun' = any (p_token.senses)
$$;

create function describes_its_item(p_token scene_token, p_setting setting, p_item claimant) returns boolean
language plpgsql immutable as $$
begin
  return p_setting.has_name or (p_setting.lead).role = 'apposition'
    or p_setting.is_first and not p_item.is_copy and (
         not p_setting.is_named_elsewhere or not is_unknown(p_token) or not leads_into_list(p_setting.next)
         or (p_setting.next).role = 'word')
    or p_item.is_translated and not p_setting.has_amount
    or p_token.at <@ p_item.answers and (p_setting.lead).meaning is distinct from 'adding';
end $$;

-- "Coffee in Leeds". German writes every noun so.
create function is_name_of_place(p_scene scene_token[], p_token scene_token, p_setting setting, p_speech speech)
returns boolean language plpgsql immutable as $$
declare
  v_lead scene_token := p_setting.lead;
begin
  return (v_lead.meaning = 'within' or 'partitive' = any (v_lead.senses)) and not p_setting.has_amount
    and p_scene[v_lead.at - 1].role not in ('unit', 'vessel', 'portion') and p_speech.language <> 'de'
    and substr(p_speech.text, lower(p_token.chars), 2) ~ '^[[:upper:]][[:lower:]]';
end $$;

-- "Rice, a great option": an opinion of something, set off from the list rather than joined to it.
create function is_comment(p_scene scene_token[], p_setting setting) returns boolean language plpgsql stable as $$
begin
  return (p_setting.lead).meaning in ('listing', 'stop', 'heading', 'contrast') and exists (
    select from tokens_between(p_scene, (p_setting.lead).at + 1, p_setting.first - 1)
    where exists (select from neutral_words where term = stem and scope = 'said' offset 0));
end $$;

create function stands_as_food(p_token scene_token, p_setting setting) returns boolean language plpgsql immutable as $$
declare
  v_lead scene_token := p_setting.lead;
  v_is_noun boolean := 'mainly_noun' = any (p_token.senses);
begin
  return p_setting.is_listed and v_lead.role is distinct from 'word' and not p_setting.is_definite
    and coalesce((p_setting.next).role in ('connective', 'preposition', 'portion', 'class', 'digits'), true)
    and not ('person' = any (p_token.senses) and v_lead.meaning is not distinct from 'accompanying')
    and (v_is_noun or 'adjective' <> all (p_token.senses))
    and (p_setting.has_amount or v_is_noun and v_lead.role = 'connective' and v_lead.meaning <> 'stop'
                                 and not p_token.senses && '{abstract,adjective,adverb}');
end $$;

create function known_noun_verdict(p_scene scene_token[], p_token scene_token, p_setting setting) returns verdict
language plpgsql stable as $$
begin
  return case
    -- "[100 g rice] and a drink"
    when p_token.role = 'class' and (p_setting.lead).meaning in ('adding', 'besides')
      and ((p_setting.next).senses && '{partitive,introducer,heading}') is not true
      then marked('leftover', 'some_food_that_is_not_named')
    -- "[100 g rice], a treat"
    when p_token.role = 'class' then accounted('class_as_an_occasion')
    -- "[100 g rice], a great option"
    when is_comment(p_scene, p_setting) then accounted('comment_on_the_meal')
    -- "[100 g rice] and a twirl"
    when stands_as_food(p_token, p_setting) then marked('leftover', 'noun_that_stands_as_a_food')
    -- "[100 g rice] and the weather was fine"
    else accounted('ordinary_noun') end;
end $$;

create function noun_verdict(
  p_scene scene_token[], p_token scene_token, p_item claimant, p_claims entry_claims, p_speech speech
) returns verdict language plpgsql stable as $$
declare
  v_setting setting := setting_of(p_scene, p_token.at, p_token.at + 1, p_claims.first_quoted);
begin
  return case
    -- "[rice] by the scrap"
    when p_token.stem = any (p_claims.unit_keys) then accounted('unit_of_an_item')
    -- "[100 g zorb rice = rice]"
    when p_token.item is not null and describes_its_item(p_token, v_setting, p_item)
      then accounted('describes_its_item')
    -- "zorb on the way home, [a burger = Zorb burger]"
    when p_token.item is null and not v_setting.has_amount and p_token.stem = any (p_claims.leading_stems)
      then accounted('maker_of_an_item')
    -- "[100 g rice] with karen and priya"
    when 'given_name' = any (p_token.senses) and not v_setting.has_amount then accounted('name_of_a_person')
    -- "[100 g rice], soft as zorb"
    when v_setting.is_possessed or v_setting.is_likened then accounted('possessed_or_likened')
    -- "[100 g rice] at zorb"
    when 'locating' = any ((v_setting.lead).senses) or (v_setting.next).role in ('place', 'ordinary')
      or (v_setting.next).word = ':' then accounted('place_or_heading')
    -- "[100 g rice] in Zorbton"
    when p_token.item is null and is_name_of_place(p_scene, p_token, v_setting, p_speech)
      then accounted('name_of_a_place')
    when is_unknown(p_token) then unknown_word_verdict(p_scene, p_token, v_setting, p_item)
    else known_noun_verdict(p_scene, p_token, v_setting) end;
end $$;
