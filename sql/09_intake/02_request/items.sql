-- The caller's arguments, checked and brought to items and parts.

create function empty_request() returns request language sql immutable as $$
  select row('{}', '{}', '{}', '{}', '{}')::request
$$;

create function with_unit(p_part part, p_unit text, p_country text) returns part language plpgsql stable as $$
declare
  v_base units;
  v_words text[];
begin
  p_part.unit := p_unit;
  p_part.unit_size := null;
  select * into v_base from units
  where unit = coalesce((select unit from unit_names where name = p_unit and country = p_country), p_unit);
  if found then
    p_part.unit_key := v_base.unit;
  else
    p_part.unit_key := unit_key(p_unit, p_country, p_part.field || '.unit');
    -- "Large slice" is a slice, of a size.
    v_words := string_to_array(p_part.unit_key, ' ');
    v_base.unit := v_words[cardinality(v_words)];
    select 'each', false, false into v_base.kind, v_base.holds_several, v_base.is_served;
    v_base := coalesce((select known from units known
                        where unit = v_base.unit and (cardinality(v_words) = 1 or not is_measured(kind))), v_base);
    p_part.unit_size := (select value from facets
                         where value = any (trim_array(v_words, 1)) and facet = 'size' limit 1);
  end if;
  p_part.base := v_base;
  return p_part;
end $$;

-- Gives a part its name, and the figures that p_spec's food_id or nutrition name.
create function with_figures(p_member users, p_part part, p_spec jsonb) returns part language plpgsql as $$
declare
  v_food food;
  v_reading readings;
begin
  p_part.name := p_spec ->> 'food';
  p_part.origin := 'name';
  if p_spec ? 'food_id' then
    v_food := food_by_id(p_member, p_spec ->> 'food_id', p_part.field || '.food_id');
    perform require_not_removed(p_member, v_food.food_id, p_part.field || '.food_id');
    if p_part.name is not null then
      v_reading := reading_named(v_food.food_id, p_part.name);
      v_food := case when v_reading.id is null then v_food
                     when v_food.food_id in (v_reading.food_id, v_reading.first_food_id) then reading_food(v_reading)
                     else food_from_row(v_reading, v_food.food_id) end;
    end if;
    v_food := form_measured_in(v_food, p_part.base, p_part.amount);
    p_part.name := coalesce(p_part.name, left(v_food.name, 200));
    p_part.origin := 'id';
  elsif p_part.name is null then
    perform fail('invalid_argument', '%s needs food (a name) or food_id.', p_part.field);
  elsif p_spec ? 'nutrition' then
    v_food := food_as_given(p_spec -> 'nutrition', case when p_part.unit_key = 'serving' then p_part.ml_per_unit end,
                            p_part.field || '.nutrition');
    v_food.name := p_part.name;
    if p_part.unit_key = 'serving' and p_part.ml_per_unit is null then
      p_part.grams_per_unit := coalesce(p_part.grams_per_unit, v_food.serving_g);
    end if;
    p_part.kj := (p_spec #> '{nutrition,kj}')::numeric;
    p_part.origin := 'caller';
  end if;
  p_part.food := v_food;
  p_part.name_key := name_key(p_part.name);
  return p_part;
end $$;

create function new_part(p_member users, p_spec jsonb, p_field text) returns part language plpgsql as $$
declare
  v_part part;
begin
  v_part.field := p_field;
  v_part.amount := trim_scale((p_spec -> 'amount')::numeric);
  v_part.grams_per_unit := (p_spec -> 'grams_per_unit')::numeric;
  v_part.ml_per_unit := (p_spec -> 'ml_per_unit')::numeric;
  v_part.is_estimated := p_spec @> '{"estimated": true}';
  v_part.is_gross := (p_spec -> 'gross')::boolean;
  v_part.waste_g := (p_spec -> 'waste_g')::numeric;
  if p_spec ? 'allergens' then
    v_part.allergens := nullif(array_remove(allergen_names(text_list(p_spec -> 'allergens')), 'none'), '{}');
  end if;
  return with_figures(p_member, with_unit(v_part, p_spec ->> 'unit', country_of(p_member)), p_spec);
end $$;

-- An ingredient of an earlier log, with its frozen figures and its amount taken as given.
create function kept_part(p_stored item_ingredients, p_field text) returns part language plpgsql stable as $$
declare
  v_part part;
begin
  v_part.field := p_field;
  v_part.name := p_stored.name;
  v_part.name_key := p_stored.name_key;
  v_part.origin := 'kept';
  v_part.food := frozen_food(p_stored);
  v_part.amount := p_stored.amount;
  v_part.unit := p_stored.unit;
  v_part.unit_key := p_stored.unit_key;
  v_part.base := coalesce((select known from units known where unit = p_stored.unit_key),
                          row(p_stored.unit_key, 'each', null, null, null, null, false, false, false)::units);
  v_part.is_estimated := p_stored.estimated;
  v_part.allergens := p_stored.allergens;
  v_part.kept := p_stored;
  v_part.keeps_amount := true;
  v_part.keeps_size := true;
  return v_part;
end $$;

create function new_item(p_number integer, p_spec jsonb, p_field text) returns item language plpgsql as $$
declare
  v_item item;
  v_fraction record := parse_fraction(p_spec ->> 'fraction', p_field || '.fraction');
begin
  v_item.number := p_number;
  v_item.name := p_spec ->> 'name';
  v_item.said := p_spec ->> 'said';
  v_item.from_photo := p_spec @> '{"from_photo": true}';
  v_item.numerator := v_fraction.numerator;
  v_item.denominator := v_fraction.denominator;
  v_item.new_fraction := case when p_spec ? 'fraction' then ratio(v_item.numerator, v_item.denominator) else 1 end;
  v_item.gaps := coalesce(p_spec -> 'gaps', '[]');
  v_item.without := text_list(p_spec -> 'without');
  v_item.changes := coalesce(p_spec -> 'changes', '[]');
  v_item.is_copy := false;
  return v_item;
end $$;

create function with_item(p_request request, p_item item, p_parts part[]) returns request language plpgsql as $$
declare
  v_part part;
  v_names text[] := '{}'::text[];
  v_parts part[] := '{}'::part[];
begin
  p_item.position := cardinality(p_request.items) + 1;
  if p_item.position > greatest(50, p_item.number) then
    perform fail('too_large', 'items: with what same_as copies, there are over 50. Log them in several calls.');
  end if;
  foreach v_part in array p_parts loop
    v_part.item := p_item.position;
    v_parts := v_parts || v_part;
    v_names := v_names || v_part.name;
  end loop;
  p_item.first_part := cardinality(p_request.parts) + 1;
  p_request.parts := p_request.parts || v_parts;
  p_item.last_part := cardinality(p_request.parts);
  p_item.is_named := p_item.name is not null;
  p_item.name := coalesce(p_item.name, left(array_to_string(v_names, ' + '), 200));
  p_item.name_key := case when p_item.name = v_part.name then v_part.name_key else name_key(p_item.name) end;
  p_request.items := p_request.items || p_item;
  return p_request;
end $$;

create function is_dish(p_item item) returns boolean language sql immutable as $$
  select p_item.last_part > p_item.first_part
$$;

-- p_plans holds the portions of each plan that a same_as names.
create function meal_request(p_member users, p_args jsonb, p_plans jsonb) returns request language plpgsql as $$
declare
  v_request request := empty_request();
  v_specs jsonb := p_args -> 'items';
  v_spec jsonb;
  v_source text;
  v_copied copy_source;
  v_inner record;
  v_field text;
  v_item item;
  v_parts part[];
begin
  for v_number in 1 .. jsonb_array_length(v_specs) loop
    v_spec := v_specs -> (v_number - 1);
    v_field := format('items[%s]', v_number - 1);
    v_item := new_item(v_number, v_spec, v_field);
    if (v_spec ? 'same_as') = (v_spec ? 'ingredients') then
      perform fail('invalid_argument', '%s needs either ingredients or same_as, and not both.', v_field);
    elsif v_spec ->> 'same_as' ~ '^(batch|recipe)_' then
      v_spec := v_spec || jsonb_build_object('ingredients', jsonb_build_array(
        jsonb_build_object('food_id', v_spec -> 'same_as', 'amount', 1, 'unit', 'serving')));
    elsif v_spec ? 'same_as' then
      v_source := v_spec ->> 'same_as';
      v_copied := case when p_plans ? v_source then row(planned_items(p_plans -> v_source), false, null)::copy_source
        else source_of(p_member, v_source, (placed(p_member, p_args, null)).meal_type, v_field || '.same_as') end;
      v_inner := inner_leavings(p_member, v_item, array(
        select part from unnest(v_copied.items) source, unnest(source_parts(source, p_plans -> v_source, v_field)) part
        where v_spec ?| '{without,changes}'), v_field);
      v_request := with_copies(p_member, v_request, v_inner.item, v_source, v_copied, p_plans -> v_source,
                               v_inner.leavings, v_field);
      continue;
    elsif v_spec ? 'changes' and jsonb_array_length(v_spec -> 'ingredients') > 1 then
      perform fail('invalid_argument', '%s.changes goes only with same_as. Put the amounts in ingredients.', v_field);
    end if;
    v_parts := '{}'::part[];
    for v_at in 0 .. jsonb_array_length(v_spec -> 'ingredients') - 1 loop
      v_parts := v_parts
        || new_part(p_member, v_spec -> 'ingredients' -> v_at, format('%s.ingredients[%s]', v_field, v_at));
    end loop;
    if v_item.without <> '{}' then
      if exists (select from unnest(v_parts) part, unnest(v_item.without) left_out
                 where part.name_key = name_key(left_out)) then
        perform fail('invalid_argument', '%s.without names one of its own ingredients. Leave that ingredient out.',
                     v_field);
      end if;
      v_request.remarks := v_request.remarks || array(select 'not logged: ' || food from unnest(v_item.without) food);
    end if;
    if cardinality(v_parts) = 1 and v_spec ?| '{without,changes}' then
      v_parts[1].leavings := leavings_of(v_item.without, v_item.changes, v_field);
      v_item := with_leavings_said(v_item, v_parts[1].leavings);
      v_item.changes := '[]'::jsonb;
    end if;
    v_request := with_item(v_request, v_item, v_parts);
  end loop;
  return v_request;
end $$;

-- Ingredients with no words: a recipe's, or the pantry's. Each is an item of its own, so that a problem says which.
create function parts_request(p_parts part[]) returns request language plpgsql as $$
declare
  v_request request := empty_request();
begin
  for v_number in 1 .. cardinality(p_parts) loop
    v_request := with_item(v_request, new_item(v_number, '{}', p_parts[v_number].field), array[p_parts[v_number]]);
  end loop;
  return v_request;
end $$;
