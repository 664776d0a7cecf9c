-- same_as: items taken from an earlier log or a plan.

-- Each of a plan's portions is an item of one ingredient, with no log.
create function planned_items(p_portions jsonb) returns log_items[] language plpgsql stable as $$
declare
  v_items log_items[] := '{}'::log_items[];
  v_item log_items;
begin
  select 1, 1, 1 into v_item.numerator, v_item.denominator, v_item.counted;
  for v_position in 1 .. jsonb_array_length(p_portions) loop
    v_item.position := v_position;
    v_item.name := p_portions -> (v_position - 1) ->> 'name';
    v_items := v_items || v_item;
  end loop;
  return v_items;
end $$;

create function source_parts(p_item log_items, p_portions jsonb, p_field text) returns part[]
language plpgsql stable as $$
declare
  v_stored jsonb := p_portions -> (p_item.position - 1);
  v_part part;
begin
  if v_stored is null then
    return array(select kept_part(stored, p_field) from item_ingredients stored
                 where log_id = p_item.log_id and item_position = p_item.position order by position);
  end if;
  v_part := kept_part(jsonb_populate_record(null::item_ingredients, v_stored), p_field);
  v_part.name_key := name_key(v_part.name);
  v_part.food := jsonb_populate_record(v_part.food, v_stored - 'name');
  return array[v_part];
end $$;

-- How well a name is that food: 3 by its words, 2 as the same everyday food, 1 as a kind of it or by a part of the
-- name, and 0 loosely. "Cheese" is "cheddar cheese", but not "ham and cheese sandwich".
create function fit_of_name(p_name text, p_food text) returns integer language plpgsql stable as $$
declare
  v_phrases phrase[] := phrases_of(array[p_name, p_food]);
  v_name phrase := v_phrases[1];
  v_food phrase := v_phrases[2];
  v_own concept_match := concept_of(v_name);
  v_wanted text := concept_named(p_food);
begin
  return case
    when name_key(p_name) = name_key(p_food) then 3
    when v_own.closeness <> 'similar' and v_own.concept = v_wanted then 2
    when v_food.terms <> '{}' and v_name.terms @> v_food.terms
           and (v_name.foods <@ v_food.terms or v_name.head = v_food.head or v_food.foods = '{}')
      or exists (select from concepts where id = v_own.concept and v_own.closeness <> 'similar'
                                        and v_wanted = any (classes)) then 1
    -- Toast for the bread, "Brot" for "Vollkornbrot", a brand for its product.
    when exists (select from concepts where id = v_wanted and v_own.concept = any (classes))
      or exists (select from unnest(v_name.words) word where word like '_%' || v_food.head)
      or has_words(name_key(p_name), v_food.words) and v_food.foods = '{}'
      or exists (select from unnest(v_food.words) word
                 where word = any (v_name.words) and word <> v_food.head and word <> all (v_food.foods)) then 0 end;
end $$;

-- The key of the name, of a part or of a whole item, that fits a food best. Null if none does, or several
-- do equally.
create function best_name(p_names text[], p_food text) returns text language plpgsql stable as $$
begin
  return (select case when count(distinct name_key(name)) = 1 then min(name_key(name)) end
          from (select name, fit_of_name(name, p_food) as fit from (select distinct unnest(p_names) as name) names) fits
          where fit is not null group by fit order by fit desc limit 1);
end $$;

create function copied_item(p_item item, p_source log_items, p_name text, p_field text) returns item
language plpgsql as $$
declare
  v_numerator numeric := p_item.numerator * p_source.numerator;
  v_denominator numeric := p_item.denominator * p_source.denominator;
  v_common numeric := gcd(v_numerator, v_denominator);
begin
  if greatest(v_numerator, v_denominator) / v_common >= 1e15 then
    perform fail('too_large', '%s.fraction: too fine to apply to that entry. Use a simple one, like 1/3.', p_field);
  end if;
  p_item.name := coalesce(p_name, p_source.name);
  p_item.source_stems := p_item.source_stems || (
    select stems_of(meal.name) from meal_logs log join meals meal on meal.id = log.meal_id
    where log.id = p_source.log_id);
  p_item.is_copy := true;
  p_item.gaps := '[]'::jsonb;
  p_item.counted := ratio(p_source.counted * p_item.numerator, p_item.denominator);
  p_item.numerator := div(v_numerator, v_common);
  p_item.denominator := div(v_denominator, v_common);
  return p_item;
end $$;

create function several_meals_remarks(p_source text, p_items log_items[]) returns text[] language plpgsql stable as $$
begin
  return array(
    select format('%s was %s meals, and all were copied: %s', quoted(p_source), count(*),
                  string_agg(first_food, ' and '))
    from (select format('%s (%s...)', to_char(min(log.eaten_at at time zone log.timezone), 'HH24:MI'), min(item.name))
                   as first_food
          from unnest(p_items) item, lateral (select * from meal_logs where id = item.log_id offset 0) log
          group by log.meal_id order by 1) meals
    having count(*) > 1);
end $$;

-- A part with another amount or share becomes an item of its own, which the words have to state.
create function with_changed_copy(
  p_member users, p_request request, p_copy item, p_part part, p_change jsonb, p_field text
) returns request language plpgsql as $$
declare
  v_fraction record := parse_fraction(p_change ->> 'fraction', p_field || '.fraction');
begin
  if not p_change ?| array['amount', 'fraction'] then
    perform fail('invalid_argument', '%s: give an amount or a fraction. To leave a food out, use without.', p_field);
  elsif p_change ? 'amount' then
    p_part := changed_part(p_member, p_part, p_change - 'food' - 'fraction', p_field);
    select 1, 1 into p_copy.numerator, p_copy.denominator;
  end if;
  p_copy.name := null;
  p_copy.is_copy := false;
  p_copy.new_fraction := ratio(v_fraction.numerator, v_fraction.denominator);
  p_copy.numerator := p_copy.numerator * v_fraction.numerator;
  p_copy.denominator := p_copy.denominator * v_fraction.denominator;
  return with_item(p_request, p_copy, array[p_part]);
end $$;

create function habit_question(p_habits habit[], p_item integer) returns finding language plpgsql stable as $$
begin
  return (
    select row('check', 'open_gap', p_item, 'variant', max(kcal) - min(kcal), false,
      'There is no clear habit, so this is drafted as the first. For another, send it as same_as: '
        || string_agg(format('meal_%s (%s)', meal_id, foods), '; ') || '.',
      format('Which %s: %s?', replace(min(type), '_', '-'), string_agg(foods, '; or ')),
      jsonb_build_object('readings', jsonb_agg(jsonb_build_object('label', foods))))::finding
    from unnest(p_habits));
end $$;

create function with_copies(
  p_member users, p_request request, p_item item, p_words text, p_source copy_source, p_portions jsonb,
  p_leavings jsonb, p_field text
) returns request language plpgsql as $$
declare
  v_items_before integer := cardinality(p_request.items);
  v_named text[] := p_item.without || text_list(jsonb_path_query_array(p_item.changes, '$[*].food'));
  v_held text[] := array(
    select held from unnest(p_source.items) source, unnest(source_parts(source, p_portions, p_field)) part,
      unnest(array[source.name, part.name]) held where v_named <> '{}');
  v_keys text[] := array(select best_name(v_held, wanted) from unnest(v_named) wanted);
  v_left_out text[] := v_keys[:cardinality(p_item.without)];
  v_changed text[] := v_keys[cardinality(p_item.without) + 1:];
  v_source log_items;
  v_copy item;
  v_part part;
  v_kept part[];
  v_change integer;
  v_message text;
begin
  p_item.source_stems := stems_of(array_to_string(p_words || v_named[cardinality(p_item.without) + 1:], ' '));
  foreach v_source in array p_source.items loop
    v_copy := copied_item(p_item, v_source, case when cardinality(p_source.items) = 1 then p_item.name end, p_field);
    v_copy.day_log_id := case when p_source.is_day then v_source.log_id end;
    v_kept := '{}'::part[];
    foreach v_part in array source_parts(v_source, p_portions, p_field) loop
      v_change := coalesce(array_position(v_changed, v_part.name_key), array_position(v_changed, v_source.name_key));
      if array[v_part.name_key, v_source.name_key] && v_left_out then
        p_request.remarks := p_request.remarks || ('left out ' || v_part.name);
      elsif v_change is null then
        v_part.leavings := (select jsonb_agg(leaving) from jsonb_array_elements(p_leavings) leaving
                            where is_inside_recipe(p_member, array[v_part], leaving ->> 'food'));
        v_copy := case when v_part.leavings is null then v_copy else with_leavings_said(v_copy, v_part.leavings) end;
        v_kept := v_kept || v_part;
      elsif v_changed[v_change] <> v_part.name_key and p_item.changes -> (v_change - 1) ? 'amount'
            and cardinality(source_parts(v_source, p_portions, p_field)) > 1 then
        perform fail('invalid_argument', '%s.changes[%s]: %s is a dish of several parts. Give a fraction of it.',
                     p_field, (v_change - 1)::text, quoted(v_source.name));
      else
        p_request := with_changed_copy(p_member, p_request, v_copy, v_part, p_item.changes -> (v_change - 1),
                                       format('%s.changes[%s]', p_field, v_change - 1));
      end if;
    end loop;
    if cardinality(v_kept) > 0 then
      p_request := with_item(p_request, v_copy, v_kept);
    end if;
    p_request.source_log_ids := array_remove(p_request.source_log_ids || v_source.log_id, null);
  end loop;
  if not p_source.is_day then
    p_request.remarks := p_request.remarks || several_meals_remarks(p_words, p_source.items);
  end if;

  if cardinality(p_source.items) = 0 then
    v_message := format('same_as %s matches nothing that was logged. Give a day, or a day and a meal type, like '
      '"yesterday dinner" (counted from today, whatever at says) or "2026-03-10 dinner", or an id from get_day or '
      'search_log.', quoted(p_words));
  elsif array_position(v_keys, null) is not null then
    v_message := format('%s does not name exactly one of its foods. That entry holds: %s.',
      quoted(v_named[array_position(v_keys, null)]),
      (select left(string_agg(distinct name, '; '), 500) from unnest(v_held) name));
  elsif cardinality(p_request.items) = v_items_before then
    v_message := 'without leaves nothing to log.';
  elsif p_source.choices is not null then
    p_request.faults := p_request.faults || habit_question(p_source.choices, v_items_before + 1);
  end if;
  if v_message is not null then
    p_request.faults := p_request.faults || fault(
      'unresolved_food', null, v_message, jsonb_build_object('item', p_item.number, 'candidates', '[]'::jsonb));
  end if;
  return p_request;
end $$;
