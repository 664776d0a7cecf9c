-- Words that name no food and still change the meal.

-- "100 g rice and 50 g rice", sent as the first.
create function is_second_one(p_scene scene_token[], p_token scene_token, p_item claimant) returns boolean
language plpgsql immutable as $$
declare
  v_setting setting;
begin
  if p_item.is_dish or not p_token.at <@ p_item.span or not exists (
       select from tokens_between(p_scene, lower(p_item.span), p_token.at - 1)
       where stem = p_token.stem and run <> p_token.run) then
    return false;
  end if;
  v_setting := setting_of(p_scene, p_token.at, p_token.at + 1, null);
  return v_setting.has_amount and (joins(v_setting.lead) or (v_setting.lead).meaning = 'stop');
end $$;

-- Is the negation at or before this token about what somebody else did?
create function is_anothers_denial(p_scene scene_token[], p_token scene_token) returns boolean
language plpgsql immutable as $$
begin
  return (select meaning = 'denying' and p_scene[at - 1].senses && '{someone_else,given_name}'
          from tokens_between(p_scene, p_token.at - tolerance('negation_words')::integer - 1, p_token.at)
          where role = 'negation' and p_scene[at - 1].role is distinct from 'negation' order by at desc limit 1);
end $$;

-- A word of an item's own name that is denied ("I never ate 2 eggs"), or that is there a second time.
create function own_word_verdict(p_scene scene_token[], p_token scene_token, p_item claimant, p_claims entry_claims)
returns verdict language plpgsql immutable as $$
begin
  return case
    when p_token.is_negated and (p_token.stem = any (p_item.left_out) or p_token.at <@ p_claims.answers) then null
    -- "she didn't eat her [toast]"
    when p_token.is_negated and is_anothers_denial(p_scene, p_token) then accounted('left_by_someone_else')
    -- "[I never ate 2 eggs = eggs]"
    when p_token.is_negated then marked('leftover', 'item_is_denied')
    -- "[the same plus more toast = copy]", but not "[2 more teas = twice a copy]"
    when p_item.is_copy and 'increasing' = any (p_scene[p_token.at - 1].senses) and p_token.at > lower(p_item.span)
      and (p_scene[p_token.at - 2].role = 'digits' and not p_scene[p_token.at - 2].is_spare) is not true
      then marked('leftover', 'change_to_a_copy')
    -- "[a banana and another banana = banana]"
    when is_second_one(p_scene, p_token, p_item) then marked('leftover', 'second_one') end;
end $$;

-- "Going to have 2 eggs".
create function leads_into_item(p_scene scene_token[], p_token scene_token) returns boolean
language plpgsql immutable as $$
begin
  return (
    select is_item from tokens_between(p_scene, p_token.last + 1, p_token.last + tolerance('link_words')::integer - 1),
      lateral (select item is not null and (p_token.item is null or is_named) as is_item) its
    where is_item or role in ('connective', 'word', 'ordinary') limit 1);
end $$;

-- A form or a brand that is joined on where no item is: "with a chewy bar", "and a Walkers grab bag".
create function nameless_food_verdict(p_scene scene_token[], p_token scene_token) returns verdict
language plpgsql immutable as $$
declare
  v_setting setting := setting_of(p_scene, p_token.at, p_token.last + 1, null);
begin
  return case
    -- "[100 g rice] with a chewy bar"
    when p_token.role = 'portion' and v_setting.has_amount and adds(v_setting.lead)
      and ('partitive' = any ((v_setting.next).senses)) is not true then marked('leftover', 'form_of_some_food')
    -- "[100 g rice] and a Cadbury"
    when p_token.role = 'brand' and joins(v_setting.lead) and (v_setting.next).item is null
      and p_scene[(v_setting.lead).at - 1].item is not null
      and coalesce((v_setting.next).role not in ('place', 'ordinary'), true)
      then marked('leftover', 'brand_of_some_food') end;
end $$;

-- "With semi skimmed": a kind of something, joined on with no noun.
create function is_bare_kind(p_scene scene_token[], p_token scene_token, p_item claimant) returns boolean
language sql immutable as $$
  select p_token.modifies is null and not p_token.is_negated and not p_token.is_named
    and p_scene[p_token.run - 1].meaning = 'accompanying' and p_scene[p_token.last + 1].run is null
    and (p_token.meaning = any (p_item.facets)) is not true
$$;

create function grammar_verdict(p_scene scene_token[], p_token scene_token, p_item claimant, p_claims entry_claims)
returns verdict language plpgsql immutable as $$
begin
  return case
    -- "[180 g rice], not eaten yet"
    when p_token.role = 'negation' and p_token.is_negated and not p_claims.has_share
      and is_anothers_denial(p_scene, p_token) is not true then marked('leftover', 'something_was_not_eaten')
    -- "going to have [100 g rice]"
    when p_token.role = 'intention' and leads_into_item(p_scene, p_token) then marked('leftover', 'intention')
    when p_token.role in ('portion', 'brand') and p_token.item is null then nameless_food_verdict(p_scene, p_token)
    -- "[40 g oats] with semi skimmed"
    when p_token.facet = 'fat_level' and is_bare_kind(p_scene, p_token, p_item)
      then marked('leftover', 'kind_of_some_food') end;
end $$;
