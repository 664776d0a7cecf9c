-- The entry that a commit stores, with what the member confirms by it.

-- The user's word for it replaces the caller's where it is more particular, or says another state.
create function stored_name(p_part part, p_description description, p_choice choice) returns text
language plpgsql stable as $$
declare
  v_named_state text := ((p_description.naming).phrase).state;
begin
  if p_choice.origin = 'reading' and (v_named_state = 'cooked') <> ((p_choice.reading).state = 'cooked') then
    return reading_name(p_choice.reading);
  end if;
  return case when p_description.is_renamed and p_choice.origin = 'reading' then ((p_description.naming).concept).name
    else p_part.name end;
end $$;

-- A label's serving is as good as a weight, unless its figure is hedged too.
create function is_estimated(p_draft draft, p_at integer) returns boolean language plpgsql stable as $$
declare
  v_statement statement := p_draft.statements[p_at];
  v_choice choice := p_draft.choices[p_at];
  v_part part := p_draft.parts[p_at];
begin
  if v_choice.gross_g is not null and v_part.waste_g is null then
    return true;
  elsif v_part.is_estimated or v_statement.is_hedged or v_statement.how = 'kept'
     or is_exact(v_statement, v_choice.food) then
    return v_part.is_estimated or v_statement.is_hedged;
  end if;
  return (v_statement.how in ('count', 'implied', 'volume') and v_statement.spoken_kcal is null
          and v_part.unit_key = 'serving' and (v_choice.food).source in ('user_stated', 'barcode')
          and (v_choice.measure).sized_by <> 'caller' and v_statement.vessel is null
          and (v_statement.how <> 'implied' or p_draft.anchors[v_part.item].span is not null)
          and not exists (select from unnest((p_draft.speech).quantities)
                          where is_hedged and kind <> 'time'
                            and tokens && p_draft.anchors[v_part.item].region)) is not true;
end $$;

create function frozen_part(p_member users, p_part part, p_choice choice, p_name text) returns item_ingredients
language plpgsql as $$
declare
  v_food food := p_choice.food;
  v_one measure := p_choice.measure;
  v_row item_ingredients;
begin
  select p_part.item, p_name, case when p_name = p_part.name then p_part.name_key else name_key(p_name) end,
         p_part.amount, p_part.unit, p_part.unit_key, p_choice.units_eaten,
         v_one.grams, v_one.ml, v_one.share, ratio(v_one.share, v_food.whole_share),
         v_one.sized_by in ('caller', 'words', 'memory'),
         v_food.food_id, v_food.reading_id, v_food.source, v_food.per, v_food.serving_g,
         v_food.kcal, v_food.protein_g, v_food.carbs_g, v_food.fat_g, v_food.fiber_g, v_food.sugar_g, v_food.polyols_g,
         v_food.alcohol_g, with_alcohol_ruled_out(nutrients_of_food(v_food)),
         case when p_part.origin = 'kept' then (p_part.kept).matched
              when not starts_with(v_food.food_id, 'past_') then v_food.name end
  into v_row.item_position, v_row.name, v_row.name_key,
       v_row.amount, v_row.unit, v_row.unit_key, v_row.units_eaten,
       v_row.unit_grams, v_row.unit_ml, v_row.unit_share, v_row.unit_of_whole,
       v_row.sized_by_caller,
       v_row.food_id, v_row.reading_id, v_row.source, v_row.per, v_row.serving_g,
       v_row.kcal, v_row.protein_g, v_row.carbs_g, v_row.fat_g, v_row.fiber_g, v_row.sugar_g, v_row.polyols_g,
       v_row.alcohol_g, v_row.partial, v_row.matched;
  v_row.allergens := p_part.allergens;
  if p_choice.origin = 'past' or p_choice.origin = 'caller' and p_member.allergies is not null then
    v_row.allergens := nullif(array(select unnest(p_part.allergens) union
                                    select unnest(allergens) from recent_ingredients(p_member.id, name_key(v_food.name))
                                    order by 1), '{}');
  end if;
  v_row.micronutrient_set_id := v_food.micronutrient_set_id;
  if v_food.micronutrients is not null and v_food.micronutrient_set_id is null then
    v_row.micronutrient_set_id := micronutrient_set(p_member, v_food.micronutrients, v_food.coverage, v_food.borrowed);
  end if;
  return v_row;
end $$;

create function frozen_item(p_draft draft, p_item item, p_first_row item_ingredients) returns log_items
language plpgsql stable as $$
declare
  v_row log_items;
  v_count numeric := ratio(p_item.numerator, p_item.denominator);
begin
  if not is_dish(p_item) then
    v_count := v_count * coalesce(p_draft.statements[p_item.first_part].count, case
      when not is_measured((p_draft.parts[p_item.first_part].base).kind) then p_first_row.amount end, 1);
  end if;
  select p_item.corrects_id, p_item.position, p_item.name, p_item.name_key, p_item.said,
         p_draft.anchors[p_item.position].chars, p_item.from_photo, p_item.numerator, p_item.denominator,
         least(greatest(case when p_item.is_copy then p_item.counted else v_count end, 1e-6), 1e14)
  into v_row.id, v_row.position, v_row.name, v_row.name_key, v_row.said,
       v_row.said_span, v_row.from_photo, v_row.numerator, v_row.denominator, v_row.counted;
  if not p_item.is_named and not is_dish(p_item) then
    v_row.name := p_first_row.name;
    v_row.name_key := p_first_row.name_key;
  end if;
  if p_draft.choices[p_item.first_part].left_out is not null and not is_dish(p_item) then
    v_row.name := left(format('%s, with %s', p_first_row.name,
                              spoken_list(p_draft.choices[p_item.first_part].left_out)), 200);
    v_row.name_key := name_key(v_row.name);
  end if;
  v_row.kcal_each := least(round(item_kcal(p_item, p_draft.choices) / v_row.counted, 6), 1e14);
  return v_row;
end $$;

create function frozen(p_draft draft, p_entry entry) returns entry language plpgsql as $$
declare
  v_parts part[] := p_draft.parts;
  v_choices choice[] := p_draft.choices;
  v_rows item_ingredients[] := '{}'::item_ingredients[];
  v_row item_ingredients;
  v_item item;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_own draft;
  v_loose loose_text;
begin
  p_entry.items := '{}'::log_items[];
  p_entry.food_ids := '{}'::text[];
  foreach v_item in array p_draft.items loop
    v_own := coalesce(v_drafts[v_item.position], p_draft);
    for v_at in v_item.first_part .. v_item.last_part loop
      v_row := frozen_part(p_draft.member, v_parts[v_at], v_choices[v_at],
                           stored_name(v_parts[v_at], v_own.descriptions[v_at], v_choices[v_at]));
      v_row.position := v_at - v_item.first_part + 1;
      v_row.estimated := is_estimated(v_own, v_at);
      v_rows := v_rows || v_row;
      if v_parts[v_at].origin <> 'kept' and split_part(v_row.food_id, '_', 1) in ('food', 'recipe') then
        p_entry.food_ids := p_entry.food_ids || v_row.food_id;
      end if;
    end loop;
    p_entry.items := p_entry.items || frozen_item(v_own, v_item, v_rows[v_item.first_part]);
  end loop;
  foreach v_loose in array p_draft.loose loop
    p_entry.not_logged := case
      when v_loose.mark in ('leftover', 'unknown') then p_entry.not_logged || v_loose.text else p_entry.not_logged end;
  end loop;
  p_entry.ingredients := v_rows;
  p_entry.content_hash := content_hash(v_rows);
  p_entry.says_again := entry_fact(p_draft, 'repeat') is not null;
  p_entry.source_log_ids := p_draft.source_log_ids;
  return with_meals(p_draft, p_entry);
end $$;

-- What a decision has the member confirm: a material question is answered or accepted before its entry is stored.
create function confirmed_by(p_decision decision) returns text language sql immutable as $$
  select case when p_decision.outcome = 'ask' or p_decision.reason in ('answered', 'settled') then
    case when (p_decision.finding).kind in ('prep_state', 'variant') then 'reading'
         when (p_decision.finding).kind = 'figures' then 'figures'
         when (p_decision.finding).kind is not null then 'size' end end
$$;

create function with_confirmed_facts(p_draft draft, p_at integer, p_row item_ingredients, p_confirmed text[])
returns item_ingredients language plpgsql stable as $$
declare
  v_choice choice := p_draft.choices[p_at];
  v_part part := p_draft.parts[p_at];
  v_anchor anchor := p_draft.anchors[v_part.item];
  v_words text;
begin
  if v_part.keeps_amount and v_part.origin = 'kept' then
    if p_draft.purpose = 'correction' then
      select (v_part.kept).memory_key, (v_part.kept).confirmed,
             (v_part.kept).confirmed_unit, (v_part.kept).confirmed_size
      into p_row.memory_key, p_row.confirmed, p_row.confirmed_unit, p_row.confirmed_size;
    end if;
    return p_row;
  end if;
  -- A passing choice, such as one diet cola, is not remembered: only an answer to a food's own question is.
  if (v_choice.reading).asks is not null and v_choice.origin = 'reading'
     and (v_choice.reason = 'said' or 'reading' = any (p_confirmed)
          or is_answered(v_anchor, (v_choice.reading).asks)) then
    p_row.confirmed := '{reading}'::text[];
  end if;
  if ('size' = any (p_confirmed) or is_answered(v_anchor, 'missing_quantity')
      or (p_draft.purpose = 'correction' and v_part.size_is_given)) and p_row.unit_share is not null then
    p_row.confirmed := p_row.confirmed || 'size'::text;
    p_row.confirmed_unit := coalesce(v_choice.helping, '');
    p_row.confirmed_size := least(helping_size(v_part, v_choice, p_draft.statements[p_at]), 1e14);
  end if;
  if 'figures' = any (p_confirmed) and v_choice.origin = 'caller' then
    p_row.confirmed := p_row.confirmed || 'figures'::text;
  end if;
  p_row.memory_key := case when p_row.confirmed is not null then p_draft.memories[p_at].key end;
  -- A food picked by its id is what these words mean from now on. One row of rice is not what "rice" means, though.
  v_words := case when v_part.origin <> 'id' then null when v_part.name <> (v_choice.food).name then v_part.name
    else nullif(array_to_string(p_draft.descriptions[p_at].said_words, ' '), '') end;
  if split_part(p_row.food_id, '_', 1) not in ('batch', 'past') and v_words is not null
     and ((v_choice.food).source <> 'reference' or concept_named(v_words) is null) then
    p_row.confirmed := p_row.confirmed || 'food'::text;
    p_row.memory_key := 'name ' || name_key(v_words);
  end if;
  return p_row;
end $$;

create function with_decisions(p_draft draft, p_entry entry, p_decisions decision[]) returns entry
language plpgsql stable as $$
declare
  v_rows item_ingredients[] := p_entry.ingredients;
  v_item item;
  v_decision decision;
  v_confirmed text[];
  v_is_open boolean;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_own draft;
  v_said record;
begin
  foreach v_item in array p_draft.items loop
    v_confirmed := '{}'::text[];
    v_is_open := false;
    foreach v_decision in array p_decisions loop
      continue when (v_decision.finding).item is distinct from v_item.position;
      v_confirmed := v_confirmed || confirmed_by(v_decision);
      v_is_open := v_is_open or ((v_decision.finding).code = 'open_gap' and v_decision.outcome in ('ask', 'assume')
        and not (is_dish(v_item) and (v_decision.finding).kind in ('composite', 'missing_quantity', 'vague_vessel')));
    end loop;
    v_own := coalesce(v_drafts[v_item.position], p_draft);
    for v_at in v_item.first_part .. v_item.last_part loop
      v_rows[v_at].estimated := v_rows[v_at].estimated or v_is_open;
      v_rows[v_at] := with_confirmed_facts(v_own, v_at, v_rows[v_at], v_confirmed);
    end loop;
  end loop;
  p_entry.ingredients := v_rows;
  v_said := remarks_on(p_draft, p_entry);
  p_entry.remarks := v_said.remarks;
  p_entry.assumptions := v_said.assumptions;
  return p_entry;
end $$;
