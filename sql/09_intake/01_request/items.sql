-- The caller's arguments, checked and brought to items and parts.

create function empty_request() returns request language sql immutable as $$
  select row('{}', '{}', '{}', '{}', '{}')::request
$$;

create function new_item(p_number integer, p_spec jsonb, p_field text) returns item language plpgsql as $$
declare
  v_item item := row(null, p_number, null, null, null, false, p_spec @> '{"from_photo": true}', null, null,
                     p_spec ->> 'name', null, p_spec ->> 'said', 1, 1, 1, coalesce(p_spec -> 'gaps', '[]'),
                     text_list(p_spec -> 'without'), coalesce(p_spec -> 'changes', '[]'), null, null, null, null,
                     false);
begin
  if p_spec ? 'fraction' then
    select numerator, denominator, ratio(numerator, denominator)
    into v_item.numerator, v_item.denominator, v_item.new_fraction
    from parse_fraction(p_spec ->> 'fraction', p_field || '.fraction');
  end if;
  return v_item;
end $$;

create function part_of_item(p_part part, p_number integer, p_item item) returns part language plpgsql immutable as $$
begin
  p_part.part := p_number;
  p_part.item := p_item.item;
  p_part.is_in_dish := p_item.is_dish;
  p_part.units_eaten := ratio(p_part.amount * p_item.numerator, p_item.denominator);
  return p_part;
end $$;

-- Numbers an item and its parts, and adds them.
create function with_item(p_request request, p_item item, p_parts part[]) returns request language plpgsql as $$
begin
  p_item.item := cardinality(p_request.items) + 1;
  if p_item.item > greatest(tolerance('most_items'), p_item.number) then
    perform fail('too_large', 'items: with what same_as copies, there are over %s. | Log them in several calls.',
                 tolerance('most_items')::text);
  end if;
  p_item.first_part := cardinality(p_request.parts) + 1;
  p_item.last_part := cardinality(p_request.parts) + cardinality(p_parts);
  p_item.is_dish := cardinality(p_parts) > 1;
  p_item.is_named := p_item.name is not null;
  p_item.has_own_name := p_item.is_named and (p_item.is_dish or p_item.name <> p_parts[1].name);
  if p_item.is_dish then
    p_item.name := coalesce(p_item.name, (select stored_text(string_agg(name, ' + ')) from unnest(p_parts)));
    p_request.parts := p_request.parts || array(
      select part_of_item(p_parts[place], p_item.first_part + place - 1, p_item)
      from generate_subscripts(p_parts, 1) place);
  else
    p_item.name := coalesce(p_item.name, p_parts[1].name);
    p_request.parts := p_request.parts || part_of_item(p_parts[1], p_item.first_part, p_item);
  end if;
  p_item.name_key := case when p_item.name = p_parts[1].name then p_parts[1].name_key else name_key(p_item.name) end;
  p_request.items := p_request.items || p_item;
  return p_request;
end $$;

-- An item that lists its ingredients. Of one saved recipe, `without` and `changes` say what was left.
create function with_listed_item(p_member users, p_request request, p_item item, p_specs jsonb, p_field text)
returns request language plpgsql as $$
declare
  v_parts part[] := '{}'::part[];
begin
  if p_item.changes <> '[]' and jsonb_array_length(p_specs) > 1 then
    perform fail('invalid_argument', '%s.changes goes only with same_as. | Put the amounts in ingredients.', p_field);
  end if;
  for v_at in 0 .. jsonb_array_length(p_specs) - 1 loop
    v_parts := v_parts || new_part(p_member, p_specs -> v_at, format('%s.ingredients[%s]', p_field, v_at));
  end loop;
  if p_item.without = '{}' and p_item.changes = '[]' then
    return with_item(p_request, p_item, v_parts);
  elsif exists (select from unnest(v_parts), unnest(p_item.without) left_out
                where name_key = name_key(left_out)) then
    perform fail('invalid_argument', '%s.without names one of its own ingredients. | Leave that ingredient out.',
                 p_field);
  end if;
  p_request.remarks := p_request.remarks || array(select 'not logged: ' || food from unnest(p_item.without) food);
  if cardinality(v_parts) = 1 then
    v_parts[1].leavings := leavings_of(p_item.without, p_item.changes, p_field);
    p_item := with_leavings_said(p_item, v_parts[1].leavings);
    p_item.changes := '[]'::jsonb;
  end if;
  return with_item(p_request, p_item, v_parts);
end $$;

-- p_plans holds the portions of each plan that a same_as names.
create function meal_request(p_member users, p_args jsonb, p_plans jsonb) returns request language plpgsql as $$
declare
  v_request request := empty_request();
  v_spec jsonb;
  v_source text;
  v_field text;
  v_item item;
begin
  for v_number in 1 .. jsonb_array_length(p_args -> 'items') loop
    v_spec := p_args -> 'items' -> (v_number - 1);
    v_source := v_spec ->> 'same_as';
    v_field := format('items[%s]', v_number - 1);
    v_item := new_item(v_number, v_spec, v_field);
    if (v_source is not null) = (v_spec ? 'ingredients') then
      perform fail('invalid_argument', '%s needs either ingredients or same_as, and not both.', v_field);
    elsif v_source is null then
      v_request := with_listed_item(p_member, v_request, v_item, v_spec -> 'ingredients', v_field);
    elsif v_source ~ '^(batch|recipe|dish)_' then
      v_request := with_listed_item(p_member, v_request, v_item, jsonb_build_array(
        jsonb_build_object('food_id', v_source, 'amount', 1, 'unit', 'serving')), v_field);
    else
      v_request := with_copies(p_member, v_request, v_item, v_source, case
        when p_plans ? v_source then row(planned_items(p_plans -> v_source), false, null)::copy_source
        else with_usual_additions(
          meals_named(source_of(p_member, v_source, placed(p_member, p_args, null), v_field || '.same_as'),
                      v_item), v_spec, p_args -> 'items') end,
        p_plans -> v_source, v_field);
    end if;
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

create function typed_item(p_item item) returns item language plpgsql immutable as $$
begin
  p_item.is_typed := true;
  return p_item;
end $$;

create function as_typed(p_request request) returns request language plpgsql immutable as $$
begin
  p_request.items := array(select typed_item(each_one) from unnest(p_request.items) each_one);
  return p_request;
end $$;
