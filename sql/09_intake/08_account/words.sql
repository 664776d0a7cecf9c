-- What the words that are no known food come to: other names, numbers, and grammar that changes the meal.

-- A caller who translates leaves words of its name that are not in the quote.
create function is_translated(p_draft draft, p_item integer) returns boolean language plpgsql stable as $$
begin
  return (p_draft.speech).language <> 'en' and exists (
    select from unnest(p_draft.items[p_item:p_item]) item, generate_series(first_part, last_part) own_part
    where cardinality((p_draft.namings[own_part].phrase).words)
      > (select count(*) from unnest(p_draft.evidence) where part = own_part and facet = 'named'));
end $$;

-- Does a word that no dictionary has stand where a food would?
create function stands_as_food(p_scene scene, p_token token, p_setting setting) returns boolean
language plpgsql immutable as $$
declare
  v_after integer := p_token.last + 1;
begin
  while p_scene.tokens[v_after].run = p_token.run loop
    v_after := v_after + 1;
  end loop;
  return coalesce(case
    -- "Aaand then".
    when p_token.word ~ '(.)\1\1' or char_length(p_token.word) = 1 and ascii(p_token.word) < 128 then false
    -- "Pregamed with".
    when p_token.word ~ '^[a-z]{4,}(ed|ing)$' and not p_setting.has_amount and (p_setting.lead).at is null then false
    -- "2 zorbs", "some zorb".
    when p_setting.has_amount or p_scene.tokens[v_after].role = 'digits' and v_after <@ p_scene.spare then true
    -- "Eggs, wfh is hard": it starts a sentence.
    when p_scene.tokens[v_after].role in ('filler', 'eating') and (p_setting.lead).meaning in ('listing', 'stop')
      then false
    -- "Eggs, dimaag kharab karna": so many words in a row are a remark.
    when v_after - p_token.run >= 3 and (p_setting.lead).meaning in ('listing', 'stop') then false
    -- "And zorb", "with the zorb", "I had zorb".
    when (p_setting.lead).meaning in ('adding', 'listing', 'besides', 'accompanying', 'upon')
      or (p_setting.lead).role in ('eating', 'introducer') then true
    -- "To kickstart my xmas,", "pints in grogans and crisps".
    when p_setting.is_definite or (p_setting.lead).meaning = 'within' or (p_setting.lead).role is distinct
      from 'connective'
      and (p_setting.lead).at is not null
      then false
    -- "Mandir prasad, 1 penda": a heading.
    when v_after - p_token.run > 1 and p_scene.tokens[v_after].meaning = 'listing' then false
    -- "Zorb and eggs", "Eggs. Zorb".
    else p_scene.tokens[v_after].meaning in ('adding', 'listing', 'besides', 'accompanying', 'upon')
      or (p_setting.lead).meaning = 'stop' and coalesce(p_scene.tokens[v_after].meaning = 'stop', true)
        and coalesce(p_scene.tokens[v_after].role = 'connective', true)
    end, false);
end $$;

-- "Rice, a great option": an opinion of something, set off from the list rather than joined to it.
create function is_comment(p_scene scene, p_token token, p_setting setting) returns boolean
language plpgsql stable as $$
begin
  return coalesce((p_setting.lead).meaning in ('listing', 'stop', 'heading', 'contrast'), false) and exists (
    select from unnest(p_scene.tokens[(p_setting.lead).at + 1:p_token.at - 1])
    where stem in (select term from neutral_words where scope = 'said'));
end $$;

-- An unknown word may be a food, and so may any noun that is counted or joined on as a food would be.
create function word_mark(p_draft draft, p_scene scene, p_token token) returns mark language plpgsql stable as $$
declare
  v_item integer := p_scene.item_at[p_token.at];
  v_setting setting;
  v_lead token;
  v_next token := p_scene.tokens[p_token.at + 1];
  v_is_unknown boolean := p_token.role = 'word' and p_token.senses <@ '{food_word,foreign,word}';
begin
  if not v_is_unknown and p_token.role <> 'class' and not 'noun' = any (p_token.senses) or p_token.is_negated then
    return because(null, 'an ordinary word');
  end if;
  if exists (select from unnest(p_draft.parts) where unit_key = p_token.stem) then
    return because(null, 'the unit of an item');
  end if;
  v_setting := setting_of(p_scene, int4range(p_token.at, p_token.at + 1));
  v_lead := v_setting.lead;
  if v_item is not null and (v_setting.has_name or v_lead.role = 'apposition'
       or (v_setting.is_first and (not v_setting.is_named_elsewhere or not v_is_unknown or not is_listed(row(
             v_next, null, false, false, false, false, false, false, false)::setting) or v_next.role = 'word')
           and not p_draft.items[v_item].is_copy)
       or (not v_setting.has_amount and is_translated(p_draft, v_item))
       or (p_token.at <@ p_draft.anchors[v_item].answers and v_lead.meaning is distinct from 'adding')) then
    return because(null, 'describes its item');
  elsif v_setting.is_possessed or v_setting.is_likened then
    return because(null, 'describes a food');
  elsif 'locating' = any (v_lead.senses) or v_next.role in ('place', 'ordinary') or v_next.word = ':' then
    return because(null, 'a place or a heading');
  elsif v_item is null and (v_lead.meaning = 'within' or 'partitive' = any (v_lead.senses))
        and not v_setting.has_amount and p_scene.tokens[v_lead.at - 1].role not in ('unit', 'vessel', 'portion')
        and (p_draft.speech).language <> 'de'
        and substr((p_draft.speech).text, lower(p_token.chars), 2) ~ '^[[:upper:]][[:lower:]]' then
    return because(null, 'the name of a place');
  elsif v_item is null and v_next.run = p_token.run and p_scene.item_at[v_next.at] is not null and not v_is_unknown then
    return because(null, 'describes an item');
  elsif v_is_unknown then
    return case when stands_as_food(p_scene, p_token, v_setting)
                     and (v_item is null or v_setting.has_amount or not is_reworded(p_draft, p_scene,
                                                                                    p_draft.items[v_item]))
      then because('leftover', 'an unknown word, counted or joined on as a food would be')
      else because('unknown', 'an unknown word') end;
  elsif p_token.role = 'class' then
    return case
      when v_lead.meaning in ('adding', 'besides') and (v_next.senses && '{partitive,introducer,heading}') is not true
        then because('leftover', 'some food that is not named') else because(null, 'an occasion') end;
  elsif is_comment(p_scene, p_token, v_setting) then
    return because(null, 'a comment on the meal');
  elsif is_listed(v_setting) and v_lead.role is distinct from 'word' and not v_setting.is_definite
        and coalesce(v_next.role in ('connective', 'preposition', 'portion', 'class', 'digits'), true)
        and not ('person' = any (p_token.senses) and v_lead.meaning is not distinct from 'accompanying')
        and (not 'adjective' = any (p_token.senses) or 'mainly_noun' = any (p_token.senses))
        and (v_setting.has_amount or ('mainly_noun' = any (p_token.senses) and v_lead.role = 'connective'
               and v_lead.meaning <> 'stop' and not p_token.senses && '{abstract,adjective,adverb}')) then
    return because('leftover', 'counted or joined on as a food would be');
  end if;
  return because(null, 'an ordinary word');
end $$;

-- A word of an item's own name that is denied ("I never ate 2 eggs"), or that is there a second time.
create function named_word_mark(p_draft draft, p_scene scene, p_token token) returns mark language plpgsql stable as $$
declare
  v_item item := p_draft.items[p_scene.item_at[p_token.at]];
  v_setting setting;
begin
  if p_token.is_negated then
    return case when not exists (select from unnest(v_item.without) food where p_token.stem = any (stems_of(food)))
                 and not exists (select from unnest(p_draft.anchors) where p_token.at <@ answers)
      then because('leftover', 'denied') else because(null, 'left out') end;
  elsif v_item.is_copy and 'increasing' = any (p_scene.tokens[p_token.at - 1].senses) then
    return because('leftover', 'a change to a copy');
  elsif not is_dish(v_item) and p_token.at <@ p_draft.anchors[v_item.position].span and exists (
          select from unnest(p_scene.tokens[lower(p_draft.anchors[v_item.position].span):p_token.at - 1])
          where stem = p_token.stem and run <> p_token.run) then
    v_setting := setting_of(p_scene, int4range(p_token.at, p_token.at + 1));
    if v_setting.has_amount
       and (v_setting.lead).meaning in ('adding', 'listing', 'besides', 'accompanying', 'stop') then
      return because('leftover', 'a second one');
    end if;
  end if;
  return because(null, 'names its item');
end $$;

-- "With semi skimmed": a kind of something, joined on with no noun.
create function kind_mark(p_scene scene, p_token token) returns mark language plpgsql immutable as $$
declare
  v_lead token := p_scene.tokens[p_token.run - 1];
begin
  return case when p_token.modifies is null and not p_token.is_negated and v_lead.meaning = 'accompanying'
                   and p_scene.tokens[p_token.last + 1].run is null and not p_scene.is_named[p_token.at]
    then because('leftover', 'a kind of some food') end;
end $$;

-- "And a Walkers grab bag": a brand that is joined on where no item is.
create function brand_mark(p_scene scene, p_token token) returns mark language plpgsql immutable as $$
declare
  v_setting setting := setting_of(p_scene, int4range(p_token.at, p_token.last + 1));
begin
  return case when (v_setting.lead).meaning in ('adding', 'listing', 'besides', 'accompanying')
                   and p_scene.item_at[p_token.last + 1] is null
                   and p_scene.item_at[(v_setting.lead).at - 1] is not null
                   and coalesce((v_setting.next).role not in ('place', 'ordinary'), true)
    then because('leftover', 'a brand of some food') end;
end $$;

-- "With a chewy bar": a thing that is counted and joined on, and named only by its form.
create function form_mark(p_scene scene, p_token token) returns mark language plpgsql immutable as $$
declare
  v_setting setting := setting_of(p_scene, int4range(p_token.at, p_token.at + 1));
begin
  return case when v_setting.has_amount and (v_setting.lead).meaning in ('adding', 'besides', 'accompanying')
                   and ('partitive' = any ((v_setting.next).senses)) is not true
    then because('leftover', 'the form of some food') end;
end $$;

-- A negation of eating, or an intention, that leads into an item.
create function grammar_mark(p_scene scene, p_token token) returns mark language plpgsql immutable as $$
declare
  v_next token;
begin
  if p_token.role = 'negation' then
    return case when p_token.is_negated then because('leftover', 'says that something was not eaten') end;
  end if;
  for v_at in p_token.last + 1 .. least(p_token.last + 8, array_upper(p_scene.tokens, 1)) loop
    v_next := p_scene.tokens[v_at];
    if p_scene.item_at[v_at] is not null and (p_scene.item_at[p_token.at] is null or p_scene.is_named[v_at]) then
      return because('leftover', 'an intention');
    end if;
    exit when v_next.role in ('connective', 'word', 'ordinary');
  end loop;
  return null;
end $$;

-- Is this number one of a label's figures?
create function is_figure(p_draft draft, p_said quantity) returns boolean language plpgsql stable as $$
declare
  v_per_unit numeric := case p_said.unit when 'kj' then kcal_from_kj(1) else 1 end;
begin
  return exists (
    select from unnest(p_draft.choices) with ordinality choice, lateral (select p_draft.parts[ordinality] as part) sent
    where case p_said.kind
      when 'energy' then covers(p_said, v_per_unit, (food).kcal) or p_said.value = (part).kj
        or covers(p_said, v_per_unit, ((part).food).kcal)
        or covers(p_said, v_per_unit, item_kcal(p_draft.items[(part).item], p_draft.choices))
      when 'nutrient' then p_said.value in ((to_jsonb(food) ->> p_said.label)::numeric,
                                            (to_jsonb((part).food) ->> p_said.label)::numeric)
        or (p_said.label = 'unstored' and (p_said.unit = 'mg' or p_said.value < 10))
        or ((food).source <> 'user_stated' and p_said.tokens && p_draft.quoted)
      when 'basis' then p_said.value in (1, case when (food).per <> 'serving' then 100 end)
        or covers(p_said, coalesce(spoken_grams(p_said), 1), (food).serving_g)
        or ((food).per = 'serving' and p_said.unit_kind is distinct from 'weight')
      -- "The 30 g ones", of a protein shake.
      else is_label_figure(p_said, food) or (food).per = 'serving' and p_said.unit = 'g'
        and p_said.value = (food).protein_g and not p_said.tokens && p_draft.quoted end);
end $$;

-- A number that no amount took.
create function number_mark(p_draft draft, p_scene scene, p_said quantity) returns mark language plpgsql stable as $$
declare
  v_item integer := p_scene.item_at[lower(p_said.tokens)];
  v_before token := p_scene.tokens[lower(p_said.tokens) - 1];
  v_after token := p_scene.tokens[upper(p_said.tokens)];
begin
  if p_said.kind in ('time', 'percent') or (p_said.is_implied and p_said.unit is null)
     -- "Toast and an egg, both delicious".
     or v_item is null and p_said.unit is null and v_before.role = 'connective' and p_said.value > 1
        and 'also_a_pronoun' = any (p_scene.tokens[lower(p_said.tokens)].senses) then
    return because(null, 'no amount');
  elsif p_scene.is_named[lower(p_said.tokens)] and (not is_measured(p_said.unit_kind) or not p_said.is_implied)
        or is_figure(p_draft, p_said) then
    return because(null, 'a figure, or part of a name');
  elsif exists (select from unnest(p_scene.tokens[upper(p_said.tokens):upper(p_said.tokens) + 4]) mend,
                  unnest((p_draft.speech).quantities) later
                where 'correcting' = any (mend.senses) and lower(later.tokens) - mend.last between 1 and 3
                  and not later.tokens <@ p_scene.spare and not later.is_implied
                  and coalesce(v_item = p_scene.item_at[lower(later.tokens)], mend.at = upper(p_said.tokens))) then
    return because(null, 'corrected by the next number');
  -- "Ten nuggets, I ate eight", or a number that is dictated twice.
  elsif not is_measured(p_said.unit_kind) and exists (
          select from unnest((p_draft.speech).quantities) later
          where not later.tokens <@ p_scene.spare and not later.is_implied and not is_measured(later.unit_kind)
            and (lower(later.tokens) = upper(p_said.tokens) and later.value = p_said.value
                 or lower(later.tokens) - upper(p_said.tokens) between 2 and 7 and later.value < p_said.value
                    and p_scene.tokens[lower(later.tokens) - 1].role = 'eating' and not exists (
                      select from unnest(p_scene.tokens[upper(p_said.tokens):lower(later.tokens)])
                      where meaning in ('adding', 'besides') and p_scene.tokens[at + 1].role = 'word'))) then
    return because(null, 'more than was eaten');
  elsif p_said.kind <> 'amount' then
    return because('leftover', 'a figure that is not used');
  elsif p_scene.item_at[v_after.last + ('partitive' = any (v_after.senses))::integer] = v_item
        and p_scene.item_at[v_before.at] = v_item
        and (v_before.meaning in ('adding', 'besides') or (v_before.meaning = 'accompanying' and (
               p_said.unit_kind in ('vessel', 'package', 'volume') or v_after.role = 'brand'))) then
    return because('leftover', 'an amount of something more');
  -- "With a chewy bar", "and a bowl of Campbell's".
  elsif v_item is null and p_said.unit_kind in ('vessel', 'package', 'each') and v_before.role in ('connective',
                                                                                                   'eating')
        and p_scene.tokens[lower(p_said.tokens)].role in ('article', 'digits', 'numeral')
        and coalesce(v_before.meaning in ('adding', 'besides', 'accompanying'), true)
        and array_remove(p_scene.item_at[upper(p_said.tokens):upper(p_said.tokens) + 2], null) = '{}'
        and ('partitive' = any (v_after.senses) or p_said.unit_kind <> 'vessel') then
    return because('leftover', 'an amount of something more');
  -- "A simple yet tasty dish".
  elsif p_said.is_implied and p_said.unit_kind = 'vessel' and v_item is null
        and v_before.role in ('quality', 'word', 'ordinary', 'determiner', 'filler') then
    return because(null, 'one of a thing');
  elsif p_said.upto = 1 and (not is_measured(p_said.unit_kind) or p_said.is_implied) and (
          v_item is not null or v_before.role in ('preposition', 'determiner', 'introducer')
          or v_before.meaning in ('within', 'upon')
          or v_after.role in ('word', 'ordinary', 'meal', 'class', 'quality', 'qualifier', 'place', 'time')
          or 'partitive' = any (v_after.senses) or p_scene.item_at[v_after.at] is not null) then
    return because(null, 'one of a thing');
  elsif p_said.unit is null and (v_after.role in ('ordinary', 'place', 'time', 'meal')
          or (v_after.role = 'word' and not 'food' = any (v_after.senses) and v_after.senses && '{person,abstract}')
          or ('partitive' = any (v_after.senses) and p_scene.tokens[v_after.at + 1].role = 'filler'
              and p_said.value > 1)
          or v_before.role = 'time' or v_before.role = 'preposition' and v_after.run is null and p_said.value >= 1
          or (v_item is null and p_said.value <= 24 and p_said.value >= 1 and (p_said.is_hedged
              or v_before.role = 'preposition') and v_after.role is distinct from 'word')) then
    return because(null, 'counts something else');
  elsif exists (select from unnest(p_draft.items) item, generate_series(first_part, last_part) part
                where (v_item is null or v_item = item.position)
                  and p_draft.statements[part].how in ('kept', 'weight', 'volume')
                  and (v_item is null) = (p_draft.statements[part].how <> 'kept')
                  and how_stated(p_said, p_draft.parts[part], p_draft.choices[part], p_draft.parts[part].amount,
                                 country_of(p_draft.member)) is not null
                  and v_after.role is distinct from 'word') then
    return because(null, 'an amount that is already there');
  end if;
  return because('leftover', 'an amount that is not used');
end $$;
