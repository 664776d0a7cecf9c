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

-- "One piece of bacon" is one of the strips that were logged.
create function changes_unit(p_part part, p_change jsonb) returns boolean language sql immutable as $$
  select p_change ? 'unit' and not (p_change ->> 'unit' = 'piece' and p_part.unit_kind in ('part', 'each')
                                    and p_part.unit_key <> 'whole' and not p_change ? 'grams_per_unit')
$$;

-- A packet's energy alone leaves what the food is made of as it was.
create function with_earlier_macros(p_part part, p_old food) returns part language plpgsql stable as $$
declare
  v_new food := p_part.food;
begin
  if p_old.kcal > 0 and p_old.protein_g is not null and num_nonnulls(
       v_new.protein_g, v_new.carbs_g, v_new.fat_g, v_new.fiber_g, v_new.sugar_g, v_new.polyols_g, v_new.alcohol_g) = 0
  then
    p_part.food := with_nutrients(v_new, nutrients_of_food(p_old, ratio(v_new.kcal, p_old.kcal)));
    p_part.food.kcal := v_new.kcal;
    p_part.keeps_macros := true;
  end if;
  return p_part;
end $$;

-- A label's sodium alone leaves the energy as it was. A serving of no stated weight is one of the logged unit.
create function with_earlier_energy(p_change jsonb, p_old item_ingredients) returns jsonb
language plpgsql immutable as $$
declare
  v_given jsonb := p_change -> 'nutrition';
  v_units numeric := case coalesce(v_given ->> 'per', '100g')
    when '100g' then ratio(100, p_old.unit_grams) when '100ml' then ratio(100, p_old.unit_ml)
    else case when v_given ? 'serving_g' then ratio((v_given -> 'serving_g')::numeric, p_old.unit_grams)
              when p_old.unit_key not in ('g', 'ml') then 1 end end;
begin
  return case when v_given ?| '{kcal,kj,protein_g,carbs_g,fat_g,fiber_g,sugar_g,polyols_g,alcohol_g}' or v_units is null
    then p_change
    else jsonb_set(p_change, '{nutrition,kcal}', to_jsonb(round(p_old.kcal * p_old.unit_share * v_units, 2))) end;
end $$;

create function changed_part(p_member users, p_part part, p_change jsonb, p_field text) returns part
language plpgsql as $$
declare
  v_old item_ingredients := p_part.kept;
  v_is_other_food boolean := p_change ?| array['food', 'food_id'];
begin
  p_part.field := p_field;
  p_part.amount := coalesce(trim_scale((p_change -> 'amount')::numeric), p_part.amount);
  if changes_unit(p_part, p_change) then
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
     and p_part.unit_kind <> 'weight' then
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
      p_part.waste_g := waste_in(p_part.amount, p_part.unit_g, v_old.unit_grams);
    end if;
    p_part.keeps_size := false;
    return case when v_is_other_food then with_figures(p_member, p_part, p_change) else with_earlier_macros(
      with_figures(p_member, p_part, jsonb_build_object('food', p_part.name) || with_earlier_energy(p_change, v_old)),
      p_part.food) end;
  elsif p_part.origin = 'kept' then
    p_part.food := with_own_measures(p_member, v_old);
  end if;
  return p_part;
end $$;

-- Which of an item's parts a change is about.
create function changed_position(p_parts part[], p_change jsonb, p_field text) returns integer language plpgsql as $$
declare
  v_wanted text := p_change ->> 'ingredient';
  v_matches integer[] := array(select ordinality from unnest(p_parts) with ordinality
                               where v_wanted is null or name_key = name_key(v_wanted));
begin
  if v_matches = '{}' then
    v_matches := array(select ordinality from unnest(p_parts) with ordinality
                       where stems_of(name) @> stems_of(v_wanted));
  end if;
  if cardinality(v_matches) <> 1 then
    perform fail('invalid_argument', '%s.ingredient: it must name exactly one of: %s.', p_field,
                 (select shown_text(string_agg(name, '; ')) from unnest(p_parts)));
  end if;
  return v_matches[1];
end $$;

-- What a change does to an old item: takes it or a part out, leaves some of a recipe's ingredient, scales one part of a
-- dish, or else alters its fraction or a part.
create function kind_of_change(p_member users, p_parts part[], p_change jsonb, p_field text) returns change_kind
language plpgsql as $$
declare
  v_is_share boolean := p_change ? 'ingredient' and p_change - '{ingredient,remove,fraction}'::text[] = '{}';
  v_removes boolean := p_change @> '{"remove": true}';
begin
  if not v_removes and p_change - 'ingredient' - 'remove' = '{}' then
    perform fail('invalid_argument', '%s changes nothing. | Give amount, unit, fraction, food, nutrition or remove.',
                 p_field);
  end if;
  return case
    when v_is_share and is_inside_recipe(p_member, p_parts, p_change ->> 'ingredient') then 'leaves_of_recipe'
    when v_removes and p_change ? 'ingredient' then 'removes_part'
    when v_removes then 'removes_item'
    when v_is_share and cardinality(p_parts) > 1 then 'scales_part'
    else 'alters'::change_kind end;
end $$;

create function with_recipe_left(p_member users, p_parts part[], p_change jsonb, p_field text, out parts part[],
                                 out leavings jsonb)
language plpgsql as $$
declare
  v_food text := p_change ->> 'ingredient';
  v_at integer := (select min(place) from generate_subscripts(p_parts, 1) place
                   where is_inside_recipe(p_member, array[p_parts[place]], v_food));
begin
  leavings := coalesce(p_parts[v_at].leavings, '[]') || case when p_change ? 'fraction'
    then leavings_of('{}', jsonb_build_array(p_change || jsonb_build_object('food', v_food)), p_field)
    else leavings_of(array[v_food], '[]', p_field) end;
  parts := p_parts;
  parts[v_at].leavings := leavings;
end $$;

create function with_fraction(p_item item, p_fraction text, p_field text) returns item language plpgsql as $$
declare
  v_new record := parse_fraction(p_fraction, p_field || '.fraction');
begin
  if (v_new.numerator, v_new.denominator) <> (p_item.numerator, p_item.denominator) then
    p_item.new_fraction := ratio(v_new.numerator, v_new.denominator);
  end if;
  p_item.numerator := v_new.numerator;
  p_item.denominator := v_new.denominator;
  return p_item;
end $$;

-- An item of which only a share was eaten keeps that share when its amount changes, which is easily overlooked.
create function kept_share_remarks(p_item item, p_part part, p_change jsonb) returns text[] language plpgsql as $$
declare
  v_share text := fraction_text(p_item.numerator, p_item.denominator);
begin
  if p_item.numerator = p_item.denominator or p_change ? 'fraction' then
    return null;
  elsif p_part.keeps_amount and p_part.origin = 'kept' then
    perform fail('invalid_argument', '%s changes nothing: that is the amount already, and %s of it was eaten. For '
                 'all of it, send fraction "1".', p_part.field, v_share);
  end if;
  return case when p_change ? 'amount' then array[format('%s still counts as %s of that amount', p_item.name, v_share)]
    end;
end $$;

-- Adds an item with its changes applied, unless they remove it. A draft's item has no id yet, and goes by its position.
create function with_changed_item(
  p_member users, p_request request, p_old log_items, p_parts part[], p_changes jsonb, p_words text
) returns request language plpgsql as $$
declare
  v_item item := new_item(cardinality(p_request.items) + 1, '{}', 'changes');
  v_parts part[] := p_parts;
  v_change jsonb;
  v_field text;
  v_kind change_kind;
  v_at integer;
  v_left record;
begin
  select p_old.id, p_old.name, p_old.said, p_old.from_photo, p_old.numerator, p_old.denominator, p_old.counted, true
  into v_item.corrects_id, v_item.name, v_item.said, v_item.from_photo, v_item.numerator, v_item.denominator,
    v_item.counted, v_item.is_copy;
  for v_change, v_field in
    select change - 'item_id' - 'position', format('changes[%s]', place - 1)
    from jsonb_array_elements(p_changes) with ordinality as changes (change, place)
    where change ->> 'item_id' = 'item_' || p_old.id or change -> 'position' = to_jsonb(p_old.position)
  loop
    v_kind := kind_of_change(p_member, v_parts, v_change, v_field);
    case v_kind
      when 'removes_item' then v_parts := '{}'::part[];
      when 'removes_part' then
        v_at := changed_position(v_parts, v_change, v_field);
        v_parts := v_parts[:v_at - 1] || v_parts[v_at + 1:];
      when 'leaves_of_recipe' then
        v_left := with_recipe_left(p_member, v_parts, v_change, v_field);
        v_parts := v_left.parts;
        v_item := with_leavings_said(v_item, v_left.leavings);
      when 'scales_part' then
        v_item.new_fraction := (new_item(null, v_change, v_field)).new_fraction;
        v_at := changed_position(v_parts, v_change, v_field);
        v_parts[v_at].amount := trim_scale(round(v_parts[v_at].amount * v_item.new_fraction, 9));
      else
        if v_change ? 'fraction' then
          v_item := with_fraction(v_item, v_change ->> 'fraction', v_field);
        end if;
        if v_change - '{ingredient,remove,fraction}'::text[] <> '{}' then
          v_at := changed_position(v_parts, v_change, v_field);
          v_parts[v_at] := changed_part(p_member, v_parts[v_at], v_change, v_field);
          p_request.remarks := p_request.remarks || kept_share_remarks(v_item, v_parts[v_at], v_change);
          v_item.name := case when cardinality(v_parts) > 1 or not v_change ?| '{food,food_id}' then v_item.name end;
        end if;
    end case;
    if cardinality(v_parts) = 0 then
      return p_request;
    elsif v_kind <> 'removes_part' then
      select false, p_words, v_item.from_photo and v_kind = 'leaves_of_recipe'
      into v_item.is_copy, v_item.said, v_item.from_photo;
    end if;
  end loop;
  return with_item(p_request, v_item, v_parts);
end $$;

create function correction_request(p_member users, p_log_id bigint, p_changes jsonb, p_words text) returns request
language plpgsql as $$
declare
  v_request request := empty_request();
  v_items log_items[] := items_of(p_log_id);
  v_item log_items;
begin
  perform fail('not_found', 'changes[%s].item_id: no such item in this log, which holds %s.', (place - 1)::text,
               (select left(string_agg(format('item_%s (%s)', id, name), ', '), 2000) from unnest(v_items)))
  from jsonb_array_elements(p_changes) with ordinality as changes (change, place),
    id_number(change ->> 'item_id', 'item', format('changes[%s].item_id', place - 1))
  where not exists (select from unnest(v_items) where 'item_' || id = change ->> 'item_id' offset 0);
  foreach v_item in array v_items loop
    v_request := with_changed_item(p_member, v_request, v_item, source_parts(v_item, null, 'changes'), p_changes,
                                   utterance_text(p_words));
  end loop;
  if cardinality(v_request.items) = 0 then
    perform fail('invalid_argument',
                 'changes: they remove every item. | To take the whole log out, call remove_entry.');
  end if;
  return v_request;
end $$;

create function draft_request(p_member users, p_entry entry, p_changes jsonb) returns request language plpgsql as $$
declare
  v_request request := empty_request();
  v_item log_items;
begin
  foreach v_item in array p_entry.items loop
    v_request := with_changed_item(
      p_member, v_request, v_item, array(select kept_part(stored, 'changes') from unnest(p_entry.ingredients) stored
                                         where item_position = v_item.position), p_changes, v_item.said);
  end loop;
  if cardinality(v_request.items) = 0 then
    perform fail('invalid_argument', 'changes: they leave no food. Drop the entry instead.');
  end if;
  v_request.source_log_ids := p_entry.source_log_ids;
  return v_request;
end $$;
