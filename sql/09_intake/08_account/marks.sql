-- A mark and a reason for each word.

-- Which item each token is quoted by, whether it is one of that item's own words, and which amounts are still free.
create function scene_of(p_draft draft) returns scene language plpgsql stable as $$
declare
  v_tokens token[] := (p_draft.speech).tokens;
  v_item_at integer[] := array_fill(null::integer, array[cardinality(v_tokens)]);
  v_is_named boolean[] := array_fill(false, array[cardinality(v_tokens)]);
  v_spare int4multirange;
  v_used integer[] := '{}'::integer[];
  v_statement statement;
  v_region int4multirange;
  v_stems text[];
  v_item item;
  v_row evidence;
begin
  foreach v_item in array p_draft.items loop
    v_region := p_draft.anchors[v_item.position].region;
    continue when isempty(v_region);
    v_stems := item_stems(v_item, p_draft.dishes[v_item.position], p_draft.namings)
      || string_to_array(p_draft.parts[v_item.first_part].unit_key, ' ');
    for v_at in lower(v_region) .. upper(v_region) - 1 loop
      continue when not v_at <@ v_region;
      v_item_at[v_at] := case when v_is_named[v_at] then v_item_at[v_at] else v_item.position end;
      v_is_named[v_at] := v_is_named[v_at] or (v_tokens[v_at].stem = any (v_stems)
        and v_tokens[v_at].role not in ('connective', 'article', 'filler', 'determiner', 'unit', 'quality',
                                        'qualifier', 'size'));
    end loop;
  end loop;
  foreach v_row in array p_draft.evidence loop
    -- Typos of the item's name, and halves of it.
    continue when v_row.facet <> 'named' or v_is_named[lower(v_row.span)] is not false;
    if v_tokens[lower(v_row.span)].senses = '{}' or exists (
         select from unnest((p_draft.namings[v_row.part].phrase).stems) word
         where is_typo(v_row.value, word) or is_short_for(v_tokens[lower(v_row.span)], word)
           or (strpos(word, v_row.value) > 0 and word <> v_row.value)) then
      v_is_named[lower(v_row.span)] := true;
    end if;
  end loop;
  foreach v_statement in array p_draft.shares || p_draft.statements || p_draft.dish_statements loop
    v_used := v_used || v_statement.used;
  end loop;
  select coalesce(range_agg(tokens), '{}') into v_spare
  from unnest((p_draft.speech).quantities) with ordinality where ordinality <> all (v_used);
  if cardinality(p_draft.mentions) = 0 then
    return row(v_tokens, v_item_at, v_is_named, v_spare, null, null, null)::scene;
  end if;
  return row(v_tokens, v_item_at, v_is_named, v_spare,
             array(select distinct unnest((concept).classes) from unnest(p_draft.namings)),
             array(select distinct unnest((concept).made_of) from unnest(p_draft.namings)),
             array(select distinct unnest(stems_of(food)) from unnest(p_draft.items), unnest(without) food))::scene;
end $$;

create function marks_of(p_draft draft) returns mark[] language plpgsql stable as $$
declare
  v_scene scene := scene_of(p_draft);
  v_tokens token[] := v_scene.tokens;
  v_marks mark[] := array_fill(null::mark, array[cardinality(v_tokens)]);
  v_mentions mention[] := p_draft.mentions;
  v_relations relation[] := case when cardinality(v_mentions) > 0
    then relations_of(v_mentions, claims_of(p_draft), p_draft.quoted) end;
  v_food_clauses integer[] := '{}'::integer[];
  v_dish_runs integer[] := '{}'::integer[];
  v_mention mention;
  v_said quantity;
  v_token token;
  v_mark mark;
  v_near passage;
begin
  if cardinality(p_draft.parts) > 20 then
    p_draft := draft_for_marks(p_draft);
  end if;
  -- Another word for an item's food names it as well as its own do.
  for v_place in 1 .. cardinality(v_mentions) loop
    v_mention := v_mentions[v_place];
    continue when not v_mention.span <@ p_draft.quoted or v_tokens[lower(v_mention.span)].is_negated
      or v_relations[v_place].how is distinct from 'same';
    for v_at in lower(v_mention.span) .. upper(v_mention.span) - 1 loop
      v_scene.is_named[v_at] := true;
    end loop;
  end loop;
  for v_place in 1 .. cardinality(v_mentions) loop
    v_mention := v_mentions[v_place];
    continue when true = all (v_scene.is_named[lower(v_mention.span):upper(v_mention.span) - 1]);
    if (lower(v_mention.span) <@ v_near.span) is not true then
      v_near := passage_at(p_draft, v_scene, lower(v_mention.span));
    end if;
    v_mark := food_mark(v_near.draft, v_near.scene, v_mention, v_relations[v_place]);
    for v_at in lower(v_mention.span) .. upper(v_mention.span) - 1 loop
      v_marks[v_at] := row(v_at, v_mark.mark, v_mark.reason)::mark;
    end loop;
    v_token := v_tokens[lower(v_mention.span)];
    if v_mark.mark = 'food' then
      v_food_clauses := v_food_clauses || v_token.clause;
    elsif v_mark.mark is null then
      v_dish_runs := v_dish_runs || v_token.run;
    end if;
  end loop;

  foreach v_said in array (p_draft.speech).quantities loop
    if (lower(v_said.tokens) <@ v_near.span) is not true then
      v_near := passage_at(p_draft, v_scene, lower(v_said.tokens));
    end if;
    -- The amount of a food that blocks needs no second mention.
    v_mark := case when v_said.tokens <@ v_scene.spare and not v_said.tokens && p_draft.ignored
                        and v_said.clause <> all (v_food_clauses)
      then number_mark(v_near.draft, v_near.scene, v_said) else because(null, 'an amount') end;
    for v_at in lower(v_said.tokens) .. upper(v_said.tokens) - 1 loop
      if v_marks[v_at].reason is null or (v_tokens[v_at].role = 'nutrient' and (
           not v_said.tokens <@ v_scene.spare or is_figure(v_near.draft, v_said) or v_tokens[v_at].stem <> all (
             select unnest(name_stems) from unnest(p_draft.mentions) where (concept).id is not null))) then
        v_marks[v_at] := row(v_at, v_mark.mark, v_mark.reason)::mark;
      end if;
    end loop;
  end loop;

  foreach v_token in array v_tokens loop
    continue when v_marks[v_token.at].reason is not null;
    if (v_token.at <@ v_near.span) is not true then
      v_near := passage_at(p_draft, v_scene, v_token.at);
    end if;
    if v_token.at <@ p_draft.ignored then
      v_mark := because(null, 'ignored');
    elsif v_scene.is_named[v_token.at] and is_naming(v_token) then
      v_mark := case when v_token.is_negated or v_token.run > 1 and v_scene.item_at[v_token.run - 1] is not null
                          and v_scene.item_at[v_token.run - 3] is not null
        then named_word_mark(v_near.draft, v_near.scene, v_token) else because(null, 'names its item') end;
    elsif is_naming(v_token) then
      v_mark := case when v_token.run = any (v_dish_runs) then because(null, 'describes a food')
                     else word_mark(v_near.draft, v_near.scene, v_token) end;
    elsif v_token.role in ('negation', 'intention') and not (v_token.role = 'negation' and exists (
            select from unnest(p_draft.items) where new_fraction < 1)) then
      v_mark := grammar_mark(v_near.scene, v_token);
    elsif v_token.role = 'portion' and 'names_a_form' = any (v_token.senses)
      and v_scene.item_at[v_token.at] is null then
      v_mark := form_mark(v_near.scene, v_token);
    elsif v_token.role = 'brand' and v_scene.item_at[v_token.at] is null then
      v_mark := brand_mark(v_near.scene, v_token);
    elsif v_token.facet = 'fat_level' and not exists (
            select from unnest(parts_at(v_near.draft, v_token.at)) part
            where v_token.at <@ p_draft.quoted and v_token.meaning = any ((p_draft.namings[part].phrase).facets)) then
      v_mark := kind_mark(v_near.scene, v_token);
    else
      v_mark := null;
    end if;
    v_marks[v_token.at] := row(v_token.at, v_mark.mark, coalesce(v_mark.reason, 'grammar'))::mark;
  end loop;
  return v_marks;
end $$;

-- Joins neighbouring tokens of one mark into phrases, bridging grammar but never a connective.
create function loose_texts(p_draft draft) returns loose_text[] language plpgsql stable as $$
declare
  v_marks mark[] := p_draft.marks;
  v_tokens token[] := (p_draft.speech).tokens;
  v_found loose_text[] := '{}'::loose_text[];
  v_first integer;
  v_last integer;
begin
  for v_at in 1 .. cardinality(v_marks) + 1 loop
    if v_first is not null and v_marks[v_at].mark is distinct from v_marks[v_first].mark
       and not coalesce(v_marks[v_at].mark is null and v_at - v_last < 4
                        and v_tokens[v_at].role not in ('connective', 'word', 'nutrient', 'digits'), false) then
      v_found := v_found || row(
        v_marks[v_first].mark, left(text_of((p_draft.speech).text, v_tokens, int4range(v_first, v_last + 1)), 300),
        (select min(ordinality) from unnest(p_draft.anchors) with ordinality where v_first <@ span))::loose_text;
      v_first := null;
    end if;
    if v_marks[v_at].mark is not null then
      v_first := coalesce(v_first, v_at);
      v_last := v_at;
    end if;
  end loop;
  return v_found;
end $$;
