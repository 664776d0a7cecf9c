-- How a name stands in its sentence.

-- Looks back past a name's modifiers and its amount to whatever leads into it, and ahead to what follows.
create function setting_of(p_scene scene, p_span int4range) returns setting language plpgsql immutable as $$
declare
  v_tokens token[] := p_scene.tokens;
  v_first token := v_tokens[lower(p_span)];
  v_item integer := p_scene.item_at[lower(p_span)];
  v_at integer := lower(p_span) - 1;
  v_found setting := row(null, v_tokens[upper(p_span)], false, false, false, true, false, false, false);
  v_token token;
begin
  while v_at >= array_lower(v_tokens, 1) loop
    v_token := v_tokens[v_at];
    if 'possessive' = any (v_token.senses) then
      v_found.is_possessed := true;
      exit;
    -- "Melted like butter", but not "had like 2 eggs".
    elsif 'likening' = any (v_token.senses) or (v_token.role = 'hedge' and 'resembling' = any (v_token.senses)
            and v_tokens[v_at - 1].role = 'word' and 'verb' = any (v_tokens[v_at - 1].senses)
            and not v_tokens[v_at - 1].senses && '{food,mainly_noun}' and not v_found.has_amount) then
      v_found.is_likened := true;
      exit;
    elsif v_token.run = v_first.run or v_token.role in ('quality', 'qualifier', 'hedge', 'brand')
       or (v_token.role = 'word' and not v_token.senses && '{food,mainly_noun}'
           and 'adjective' = any (v_token.senses)) then
      null;
    elsif v_token.role in ('article', 'digits', 'numeral', 'part', 'scale', 'vague', 'repeat') or is_unit(v_token) then
      v_found.has_amount := v_found.has_amount or v_at <@ p_scene.spare or v_token.role in ('vague', 'repeat');
    elsif 'singly' = any (v_token.senses) then
      null;
    elsif v_token.role = 'determiner' or v_token.word = v_token.stem and 'elsewhen' = any (v_token.senses)
          and v_token.role = 'filler' then
      v_found.is_definite := true;
    elsif not ('partitive' = any (v_token.senses) and not is_naming(v_tokens[v_at - 1])) then
      exit;
    end if;
    v_at := v_at - 1;
  end loop;
  v_found.lead := v_tokens[v_at];

  for v_near in greatest(1, lower(p_span) - 60) .. least(array_upper(v_tokens, 1), upper(p_span) + 60) loop
    continue when v_near <@ p_span or p_scene.item_at[v_near] is distinct from v_item;
    if v_tokens[v_near].run in (v_first.run, v_tokens[upper(p_span) - 1].run) then
      v_found.has_name := v_found.has_name or p_scene.is_named[v_near];
    elsif v_item is not null then
      v_found.is_named_elsewhere := v_found.is_named_elsewhere
        or (p_scene.is_named[v_near] and not is_unit(v_tokens[v_near]));
      v_found.is_first := v_found.is_first and not (v_near < lower(p_span) and is_naming(v_tokens[v_near])
        and (v_tokens[v_near].senses && '{food,foreign}' or v_tokens[v_near].senses = '{}'
             or p_scene.is_named[v_near]));
    end if;
  end loop;
  return v_found;
end $$;

-- Is it put forward as one more thing: after "and", a comma, "with" or "I had", or with nothing before it?
create function is_listed(p_setting setting) returns boolean language sql immutable as $$
  select case
    when (p_setting.lead).role is null then true
    when (p_setting.lead).role = 'connective'
      then (p_setting.lead).meaning in ('adding', 'listing', 'besides', 'accompanying', 'stop', 'heading')
    when (p_setting.lead).role = 'filler' then (p_setting.lead).senses && '{subject,increasing}'
    else (p_setting.lead).role <> 'preposition' end
$$;

-- "Bacon buttie, 3 rashers, 2 slices white": a dish with no amount, said before the items that make it.
create function heads_its_parts(p_scene scene, p_mention mention, p_setting setting) returns boolean
language plpgsql stable as $$
declare
  v_concept concepts := p_mention.concept;
begin
  -- "Boxing Day fry: ...", before a whole meal.
  if (p_setting.next).word = ':' and not p_setting.has_amount and lower(p_mention.span) > 1
     and coalesce(v_concept.needs = '{}', true) and (p_setting.lead).role is distinct from 'connective'
     and array_remove(p_scene.item_at[:lower(p_mention.span)], null) = '{}'
     and (select count(distinct item) from unnest(p_scene.item_at) item) >= 3 then
    return true;
  end if;
  return coalesce((not p_setting.has_amount or 'preparing' = any ((p_setting.lead).senses))
    and array_remove(p_scene.item_at[:lower(p_mention.span)], null) = '{}'
    and coalesce((p_setting.next).meaning not in ('adding', 'besides'), true)
    and coalesce((p_setting.lead).meaning not in ('adding', 'besides'), true)
    and (v_concept.kind = 'dish' or v_concept.needs <> '{}')
    and (v_concept.needs = '{}' or v_concept.needs && p_scene.classes)
    and (v_concept.id = any (p_scene.classes) or p_scene.tokens[upper(p_mention.span) - 1].role = 'meal'
         or (select count(*) from unnest(v_concept.made_of || v_concept.needs) part
             where part = any (p_scene.classes)) >= 2), false);
end $$;

-- The parts of every item whose words reach this token, or for one outside the quotes, of all items.
create function parts_at(p_draft draft, p_at integer) returns integer[] language plpgsql stable as $$
begin
  return array(select generate_series(first_part, last_part) from unnest(p_draft.items)
               where p_at <@ p_draft.anchors[position].region or not p_at <@ p_draft.quoted);
end $$;

-- "A sandwich with ham and two slices of bread": the dish is just its parts, if those are logged. After "made of" they
-- are; after a mere "with", they must include what such a dish needs.
create function is_spelled_out(p_scene scene, p_mention mention, p_setting setting) returns boolean
language plpgsql stable as $$
declare
  v_concept concepts := p_mention.concept;
  v_link token;
begin
  if v_concept.kind is distinct from 'dish' and not coalesce(v_concept.is_class or v_concept.needs <> '{}', false) then
    return false;
  end if;
  -- "I made a sandwich from", "my salad had".
  if ('preparing' = any ((p_setting.lead).senses) and 'locating' = any ((p_setting.next).senses))
     or (p_setting.is_definite and (p_setting.next).role = 'eating') then
    return p_scene.item_at[(p_setting.next).last + 1] is not null;
  end if;
  select * into v_link from unnest(p_scene.tokens[upper(p_mention.span):upper(p_mention.span) + 9])
  where (role = 'connective' and meaning not in ('listing', 'stop')) or senses && '{introducer,partitive}'
    or p_scene.item_at[at] is not null order by at limit 1;
  if v_link.senses && '{introducer,heading}' then
    return exists (select from unnest(p_scene.item_at[v_link.at:v_link.last + 8]) item where item is not null);
  elsif 'partitive' = any (v_link.senses) and v_concept.kind = 'dish' then
    return exists (select from unnest(p_scene.tokens[v_link.at:v_link.last + 8])
                   where clause = v_link.clause and p_scene.item_at[at] is not null);
  end if;
  return (v_link.meaning in ('accompanying', 'upon') or not is_listed(p_setting)
          or p_scene.item_at[lower(p_mention.span) - 1] is not null
          or ((p_setting.next).meaning = 'stop' and exists (
                select from unnest(p_scene.tokens[upper(p_mention.span):upper(p_mention.span) + 4])
                where role = 'eating' or senses && '{introducer,preparing}'))) is true
    and (p_scene.classes && v_concept.needs) is true;
end $$;

-- What a dish that is sent whole is said to be filled or made with is in its figures, unless it has an amount.
create function is_filling(p_draft draft, p_scene scene, p_item item, p_mention mention, p_setting setting)
returns boolean language plpgsql stable as $$
begin
  return (not p_setting.has_amount or 'filling' = any ((p_setting.lead).senses))
    and not is_dish(p_item) and p_draft.parts[p_item.first_part].origin = 'caller'
    and (p_draft.shortlists[p_item.first_part].expected.kind = 'dish'
         or (p_setting.lead).role = 'introducer' or 'filling' = any ((p_setting.lead).senses)
         or is_reworded(p_draft, p_scene, p_item)
         or not p_draft.shortlists[p_item.first_part].expected.is_sure)
    and ('partitive' = any ((p_setting.lead).senses) and p_scene.is_named[(p_setting.lead).at - 1] or (
         select 'filling' = any (senses) or role = 'introducer'
         from unnest(p_scene.tokens[lower(p_draft.anchors[p_item.position].span):lower(p_mention.span)])
         where role = 'introducer' or meaning in ('accompanying', 'besides', 'upon', 'stop')
         order by at desc limit 1));
end $$;

-- Water that food was cooked, mixed or packed in is not a drink, unless it has an amount.
create function is_cooking_medium(p_scene scene, p_mention mention, p_setting setting) returns boolean
language sql immutable as $$
  select coalesce('cooking_medium' = any ((p_mention.concept).tags) and not p_setting.has_amount
    and ((p_setting.lead).meaning = 'within' or (p_setting.lead).role = 'introducer'
         or ((p_setting.lead).meaning = 'accompanying' and (p_scene.item_at[lower(p_mention.span)] is not null
               or 'preparing' = any (p_scene.tokens[(p_setting.lead).at - 1].senses)))), false)
$$;

create function is_reworded(p_draft draft, p_scene scene, p_item item) returns boolean language sql stable as $$
  select not is_dish(p_item) and has_unsaid_food(p_draft.namings[p_item.first_part].phrase, p_scene.tokens,
                                                 p_draft.anchors[p_item.position].span)
$$;
