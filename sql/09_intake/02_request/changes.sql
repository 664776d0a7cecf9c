-- A correction: the old log's items, with changes applied.

-- A kept food gets its portions and density back, for a change of unit. Its figures stay frozen, so the measures of a
-- food that has been edited since do not apply.
create function with_own_measures(p_member users, p_kept item_ingredients) returns food language plpgsql stable as $$
declare
  v_food food := frozen_food(p_kept);
  v_now food := coalesce(reading_food(stored_reading(p_kept.reading_id, p_kept.food_id, p_kept.name)),
                         catalogue_food(p_member, p_kept.food_id));
begin
  if v_now.source = 'reference'
     or (v_now.kcal, v_now.per, v_now.serving_g) is not distinct from (v_food.kcal, v_food.per, v_food.serving_g) then
    v_food.portions := v_now.portions;
    v_food.density := v_now.density;
    v_food.shares := v_now.shares;
  end if;
  return v_food;
end $$;

create function changed_part(p_member users, p_part part, p_change jsonb, p_field text) returns part
language plpgsql as $$
declare
  v_old item_ingredients := p_part.kept;
  v_is_other_food boolean := p_change ?| array['food', 'food_id'];
begin
  p_part.field := p_field;
  p_part.amount := coalesce(trim_scale((p_change -> 'amount')::numeric), p_part.amount);
  if p_change ? 'unit' then
    p_part := with_unit(p_part, p_change ->> 'unit', country_of(p_member));
  end if;
  p_part.grams_per_unit := (p_change -> 'grams_per_unit')::numeric;
  p_part.ml_per_unit := (p_change -> 'ml_per_unit')::numeric;
  p_part.size_is_given := p_change ?| array['grams_per_unit', 'ml_per_unit'];
  p_part.keeps_count := (p_part.amount, p_part.unit_key) = (v_old.amount, v_old.unit_key);
  p_part.is_gross := (p_change -> 'gross')::boolean;
  p_part.waste_g := (p_change -> 'waste_g')::numeric;
  p_part.keeps_size := p_part.unit_key = v_old.unit_key and not p_part.size_is_given
    and not p_change ?| array['gross', 'waste_g'];
  p_part.keeps_amount := p_part.keeps_count and not p_part.size_is_given;
  if p_change ?| array['gross', 'waste_g'] and p_part.unit_key = v_old.unit_key and not p_part.size_is_given
     and (p_part.base).kind <> 'weight' then
    p_part.grams_per_unit := v_old.unit_grams;
    p_part.size_is_given := true;
  end if;
  p_part.is_estimated := p_part.is_estimated and p_part.keeps_amount;

  if v_is_other_food or p_change ? 'nutrition' then
    -- New figures for the same food leave its size as it was. Another food's own size comes first.
    if p_part.keeps_size and (v_old.sized_by_caller or not v_is_other_food) then
      p_part.grams_per_unit := v_old.unit_grams;
      p_part.ml_per_unit := v_old.unit_ml;
    end if;
    if p_part.keeps_size then
      p_part.waste_g := waste_in(p_part.amount, (p_part.base).grams, v_old.unit_grams);
    end if;
    p_part.keeps_size := false;
    return with_figures(p_member, p_part,
      case when v_is_other_food then '{}' else jsonb_build_object('food', p_part.name) end || p_change);
  elsif p_part.origin = 'kept' then
    p_part.food := with_own_measures(p_member, v_old);
  end if;
  return p_part;
end $$;

-- Which of an item's parts a change is about.
create function changed_position(p_parts part[], p_change jsonb, p_field text) returns integer language plpgsql as $$
declare
  v_wanted text := p_change ->> 'ingredient';
  v_matches integer[] := array(select ordinality from unnest(p_parts) with ordinality part
                               where v_wanted is null or part.name_key = name_key(v_wanted));
begin
  if v_matches = '{}' then
    v_matches := array(select ordinality from unnest(p_parts) with ordinality part
                       where stems_of(part.name) @> stems_of(v_wanted));
  end if;
  if cardinality(v_matches) <> 1 then
    perform fail('invalid_argument', '%s.ingredient must name exactly one of: %s.', p_field,
                 (select left(string_agg(name, '; '), 500) from unnest(p_parts)));
  end if;
  return v_matches[1];
end $$;

-- Adds an old log's item with its changes applied, unless they remove it.
create function with_changed_item(
  p_member users, p_request request, p_old log_items, p_changes jsonb, p_words text
) returns request language plpgsql as $$
declare
  v_item item := new_item(cardinality(p_request.items) + 1, '{}', 'changes');
  v_parts part[] := source_parts(p_old, null, 'changes');
  v_change jsonb;
  v_field text;
  v_at integer;
  v_fraction record;
begin
  select p_old.id, p_old.name, p_old.said, p_old.from_photo, p_old.numerator, p_old.denominator, p_old.counted, true
  into v_item.corrects_id, v_item.name, v_item.said, v_item.from_photo, v_item.numerator, v_item.denominator,
    v_item.counted, v_item.is_copy;
  for v_change, v_field in
    select change - 'item_id', format('changes[%s]', place - 1)
    from jsonb_array_elements(p_changes) with ordinality as changes (change, place)
    where change ->> 'item_id' = 'item_' || p_old.id
  loop
    if v_change ? 'ingredient' and v_change - '{ingredient,remove,fraction}'::text[] = '{}'
       and (v_change ? 'fraction' or v_change @> '{"remove": true}')
       and is_inside_recipe(p_member, v_parts, v_change ->> 'ingredient') then
      v_at := (select min(ordinality) from generate_subscripts(v_parts, 1) ordinality
               where is_inside_recipe(p_member, array[v_parts[ordinality]], v_change ->> 'ingredient'));
      v_parts[v_at].leavings := coalesce(v_parts[v_at].leavings, '[]') || case when v_change ? 'fraction'
        then leavings_of('{}', jsonb_build_array(v_change || jsonb_build_object('food', v_change -> 'ingredient')),
                         v_field)
        else leavings_of(array[v_change ->> 'ingredient'], '[]', v_field) end;
      v_item := with_leavings_said(v_item, v_parts[v_at].leavings);
      select false, p_words into v_item.is_copy, v_item.said;
      continue;
    elsif v_change @> '{"remove": true}' then
      if not v_change ? 'ingredient' then
        return p_request;
      end if;
      v_at := changed_position(v_parts, v_change, v_field);
      v_parts := v_parts[:v_at - 1] || v_parts[v_at + 1:];
      if cardinality(v_parts) = 0 then
        return p_request;
      end if;
      continue;
    elsif v_change - 'ingredient' - 'remove' = '{}' then
      perform fail('invalid_argument', '%s changes nothing. Give amount, unit, fraction, food, nutrition or remove.',
                   v_field);
    end if;

    select false, false, p_words into v_item.is_copy, v_item.from_photo, v_item.said;
    if v_change - 'ingredient' - 'fraction' = '{}' and v_change ?& '{ingredient,fraction}'
      and cardinality(v_parts) > 1 then
      v_fraction := parse_fraction(v_change ->> 'fraction', v_field || '.fraction');
      v_item.new_fraction := ratio(v_fraction.numerator, v_fraction.denominator);
      v_at := changed_position(v_parts, v_change, v_field);
      v_parts[v_at].amount := trim_scale(round(v_parts[v_at].amount * v_item.new_fraction, 9));
    elsif v_change ? 'fraction' then
      v_fraction := parse_fraction(v_change ->> 'fraction', v_field || '.fraction');
      if (v_fraction.numerator, v_fraction.denominator) <> (v_item.numerator, v_item.denominator) then
        v_item.new_fraction := ratio(v_fraction.numerator, v_fraction.denominator);
      end if;
      v_item.numerator := v_fraction.numerator;
      v_item.denominator := v_fraction.denominator;
    end if;
    continue when v_change - '{ingredient,remove,fraction}'::text[] = '{}';
    v_at := changed_position(v_parts, v_change, v_field);
    v_parts[v_at] := changed_part(p_member, v_parts[v_at], v_change, v_field);
    if v_item.numerator <> v_item.denominator and not v_change ? 'fraction' then
      if v_parts[v_at].keeps_amount and v_parts[v_at].origin = 'kept' then
        perform fail('invalid_argument', '%s changes nothing: that is the amount already, and %s of it was eaten. For '
                     'all of it, send fraction "1".', v_field, fraction_text(v_item.numerator, v_item.denominator));
      elsif v_change ? 'amount' then
        p_request.remarks := p_request.remarks || format(
          '%s still counts as %s of that amount', v_item.name, fraction_text(v_item.numerator, v_item.denominator));
      end if;
    end if;
    if cardinality(v_parts) = 1 and v_change ?| array['food', 'food_id'] then
      v_item.name := null;
    end if;
  end loop;
  return with_item(p_request, v_item, v_parts);
end $$;

create function correction_request(p_draft draft, p_log_id bigint, p_changes jsonb) returns request
language plpgsql as $$
declare
  v_request request := empty_request();
  v_items log_items[] := items_of(p_log_id);
  v_item log_items;
  v_item_id text;
begin
  for v_at in 0 .. jsonb_array_length(p_changes) - 1 loop
    v_item_id := p_changes -> v_at ->> 'item_id';
    perform id_number(v_item_id, 'item', format('changes[%s].item_id', v_at));
    if not exists (select from unnest(v_items) where 'item_' || id = v_item_id) then
      perform fail('not_found', 'changes[%s].item_id: no such item in this log, which holds %s.', v_at::text,
                   (select left(string_agg(format('item_%s (%s)', id, name), ', '), 2000) from unnest(v_items)));
    end if;
  end loop;
  v_request.faults := misdirected_changes(p_draft.speech, p_log_id, p_changes);
  foreach v_item in array v_items loop
    v_request := with_changed_item(p_draft.member, v_request, v_item, p_changes, (p_draft.speech).text);
  end loop;
  if cardinality(v_request.items) = 0 then
    perform fail('invalid_argument', 'changes: they remove every item. To take the whole log out, call remove_entry.');
  end if;
  return v_request;
end $$;
