-- The rows that a commit stores.

-- The user's word for it replaces the caller's where it is more particular, or says another state. A food of their own
-- keeps its full name, so that searches and trends find it however it was called.
create function stored_name(p_part part, p_naming naming, p_choice choice) returns text language sql stable as $$
  select case
    when p_choice.origin in ('saved', 'past') and (p_choice.food).source <> 'reference'
      and not name_words(p_part.name) @> name_words((p_choice.food).name) then (p_choice.food).name
    when p_choice.origin is distinct from 'reading' then p_part.name
    when ((p_naming.phrase).state = 'cooked') <> ((p_choice.reading).state = 'cooked')
      then reading_name(p_choice.reading)
    when p_naming.is_renamed then p_naming.concept_name else p_part.name end
$$;

-- A label's serving is as good as a weight, unless its figure is hedged too.
create function is_exact_serving(
  p_choice choice, p_statement statement, p_anchor anchor, p_quantities quantity[]
) returns boolean language plpgsql immutable as $$
begin
  return p_statement.how in ('count', 'implied', 'volume') and p_statement.spoken_kcal is null
    and (p_choice.food).source in ('user_stated', 'barcode') and p_choice.sized_by <> 'caller'
    and p_statement.vessel is null and (p_statement.how <> 'implied' or p_anchor.span is not null)
    and not exists (select from unnest(p_quantities) where is_hedged and kind <> 'time' and tokens && p_anchor.region);
end $$;

create function is_estimated(
  p_part part, p_choice choice, p_statement statement, p_anchor anchor, p_quantities quantity[]
) returns boolean language sql immutable as $$
  select p_choice.gross_g is not null and p_part.waste_g is null or (p_choice.food).is_weight_estimated is true
    or p_part.is_estimated or p_statement.is_hedged
    or (p_statement.how = 'kept' or is_exact(p_statement, p_choice.food)
        or p_part.unit_key = 'serving' and is_exact_serving(p_choice, p_statement, p_anchor, p_quantities))
       is not true
$$;

create function frozen_part(p_member users, p_part part, p_choice choice, p_name text, p_position integer,
                            p_is_estimated boolean)
returns item_ingredients language plpgsql as $$
declare
  v_food food := p_choice.food;
  v_row item_ingredients;
begin
  select p_part.item, p_name, case when p_name = p_part.name then p_part.name_key else name_key(p_name) end,
         p_part.amount, p_part.unit, p_part.unit_key, p_choice.units_eaten,
         p_choice.grams, p_choice.ml, p_choice.share, ratio(p_choice.share, v_food.whole_share),
         p_choice.sized_by in ('caller', 'words', 'memory'),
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
  v_row.position := p_position;
  v_row.estimated := p_is_estimated;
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

create function frozen_parts(
  p_member users, p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_choices choice[],
  p_statements statement[], p_quantities quantity[]
) returns item_ingredients[] language plpgsql as $$
begin
  return array(
    select frozen_part(p_member, p_parts[part], p_choices[part],
                       stored_name(p_parts[part], p_namings[part], p_choices[part]), part - first_part + 1,
                       is_estimated(p_parts[part], p_choices[part], p_statements[part], p_anchors[item], p_quantities))
    from unnest(p_items), generate_series(first_part, last_part) part);
end $$;

-- A figure of the diary's has at most 15 digits, and a count is above zero.
create function storable(p_figure numeric) returns numeric language sql immutable as $$
  select least(p_figure, 1e14)
$$;

create function frozen_item(
  p_item item, p_chars int4range, p_first item_ingredients, p_count numeric, p_left_out text[], p_kcal numeric
) returns log_items language plpgsql stable as $$
declare
  v_counted numeric := storable(greatest(1e-6, case when p_item.is_copy then p_item.counted
    else ratio(p_item.numerator, p_item.denominator) * case when p_item.is_dish then 1 else p_count end end));
begin
  if not p_item.is_dish and p_left_out is not null then
    p_item.name := stored_text(format('%s, with %s', p_first.name, spoken_list(p_left_out)));
    p_item.name_key := name_key(p_item.name);
  elsif not p_item.is_dish and not p_item.is_named then
    p_item.name := p_first.name;
    p_item.name_key := p_first.name_key;
  end if;
  return row(p_item.corrects_id, null, null, p_item.item, p_item.name, p_item.name_key, p_item.said, p_chars,
             p_item.from_photo, p_item.numerator, p_item.denominator, v_counted,
             storable(round(p_kcal / v_counted, 6)))::log_items;
end $$;

create function frozen_items(
  p_items item[], p_parts part[], p_anchors anchor[], p_choices choice[], p_statements statement[],
  p_rows item_ingredients[]
) returns log_items[] language plpgsql stable as $$
begin
  return array(
    select frozen_item(
      p_items[item], p_anchors[item].chars, p_rows[first_part],
      coalesce(p_statements[first_part].count,
               case when not is_measured(p_parts[first_part].unit_kind) then p_parts[first_part].amount end, 1),
      p_choices[first_part].left_out, item_kcal(p_items[item], p_choices))
    from unnest(p_items));
end $$;

create function with_rows(p_entry entry, p_items log_items[], p_rows item_ingredients[], p_parts part[],
                          p_loose loose_text[])
returns entry language plpgsql stable as $$
begin
  p_entry.items := p_items;
  p_entry.ingredients := p_rows;
  p_entry.content_hash := content_hash(p_rows);
  select array(select p_rows[part].food_id from unnest(p_parts)
               where origin <> 'kept' and split_part(p_rows[part].food_id, '_', 1) in ('food', 'recipe')),
         array(select text from unnest(p_loose) where mark in ('leftover', 'unknown'))
  into p_entry.food_ids, p_entry.not_logged;
  return p_entry;
end $$;
