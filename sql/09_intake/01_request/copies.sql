-- same_as: items taken from an earlier log or a plan.

-- Each of a plan's portions is an item of one ingredient, with no log.
create function planned_items(p_portions jsonb) returns log_items[] language plpgsql stable as $$
begin
  return array(
    select jsonb_populate_record(null::log_items, jsonb_build_object(
      'position', ordinality, 'name', value -> 'name', 'numerator', 1, 'denominator', 1, 'counted', 1))
    from jsonb_array_elements(p_portions) with ordinality);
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

-- How well a name is that food. "Cheese" is "cheddar cheese", but not "ham and cheese sandwich".
create function fit_of_name(p_name text, p_food text) returns name_fit language plpgsql stable as $$
declare
  v_phrases phrase[] := phrases_of(array[p_name, p_food]);
  v_name phrase := v_phrases[1];
  v_food phrase := v_phrases[2];
  v_own concept_match := concept_of(v_name);
  v_wanted text := concept_named(p_food);
begin
  return case
    when name_key(p_name) = name_key(p_food) then 'by_words'
    when v_own.closeness <> 'similar' and v_own.concept = v_wanted then 'same_food'
    when v_food.terms <> '{}' and v_name.terms @> v_food.terms
           and (v_name.foods <@ v_food.terms or v_name.head = v_food.head or v_food.foods = '{}')
      or exists (select from concepts where id = v_own.concept and v_own.closeness <> 'similar'
                                        and v_wanted = any (classes)) then 'kind_or_part'
    -- Toast for the bread, "Brot" for "Vollkornbrot", a brand for its product.
    when exists (select from concepts where id = v_wanted and v_own.concept = any (classes))
      or exists (select from unnest(v_name.words) word where word like '_%' || v_food.head)
      or holds_words(name_key(p_name), v_food.words, 'compound') and v_food.foods = '{}'
      or exists (select from unnest(v_food.words) word
                 where word = any (v_name.words) and word <> v_food.head and word <> all (v_food.foods))
      then 'loose'::name_fit end;
end $$;

-- The key of the name, of a part or of a whole item, that fits a food best. Null if none does, or several
-- do equally.
create function best_name(p_names text[], p_food text) returns text language plpgsql stable as $$
begin
  return (select case when count(distinct name_key(name)) = 1 then min(name_key(name)) end
          from (select name, fit_of_name(name, p_food) as fit from (select distinct unnest(p_names) as name) names) fits
          where fit is not null group by fit order by fit desc limit 1);
end $$;

-- Where only a share of the source was eaten, the words may mean the rest of it, or all of it, and not that share
-- again. The caller's fraction for the rest may be of the whole or of the share. A pot is shared with others.
create function share_meant(p_item item, p_source log_items, p_is_alone boolean) returns numeric
language plpgsql stable as $$
declare
  v_left numeric := p_source.denominator - p_source.numerator;
  v_senses text[];
begin
  if v_left <= 0 or p_item.said is null
     or exists (select from item_ingredients where log_id = p_source.log_id and item_position = p_source.position
                  and split_part(food_id, '_', 1) in ('batch', 'recipe', 'dish')) then
    return null;
  end if;
  v_senses := (select joined(senses || role) from unnest((tokenized(plain_text(p_item.said))).tokens)
               where stem <> all (stems_of(p_source.name)) and not is_negated);
  return case
    when v_senses && '{part,digits,vague}' then null
    when 'the_rest' = any (v_senses) then case
      when p_item.numerator = p_item.denominator
        or p_item.numerator * p_source.denominator = v_left * p_item.denominator
        or p_item.numerator * p_source.numerator = v_left * p_item.denominator then v_left end
    when 'entirety' = any (v_senses) and p_is_alone and p_item.numerator = p_item.denominator
      then p_source.denominator end;
end $$;

create function with_share_meant(p_item item, p_source log_items, p_is_alone boolean) returns item
language plpgsql stable as $$
declare
  v_numerator numeric := share_meant(p_item, p_source, p_is_alone);
begin
  if v_numerator is not null then
    select v_numerator, p_source.numerator, 1 into p_item.numerator, p_item.denominator, p_item.new_fraction;
  end if;
  return p_item;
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
  p_item.gaps := jsonb_path_query_array(p_item.gaps, '$[*] ? (exists(@.answer))');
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

-- One of the source's items, less what is left out, and with each changed part as an item of its own. p_left_out and
-- p_changed are the keys of the names that `without` and `changes` mean.
create function with_copy(
  p_member users, p_request request, p_copy item, p_source log_items, p_parts part[], p_left_out text[],
  p_changed text[], p_leavings jsonb, p_field text
) returns request language plpgsql as $$
declare
  v_kept part[] := '{}'::part[];
  v_omitted text[] := '{}'::text[];
  v_part part;
  v_change integer;
  v_field text;
begin
  foreach v_part in array p_parts loop
    v_change := coalesce(array_position(p_changed, v_part.name_key), array_position(p_changed, p_source.name_key));
    v_field := format('%s.changes[%s]', p_field, v_change - 1);
    if array[v_part.name_key, p_source.name_key] && p_left_out then
      p_request.remarks := p_request.remarks || ('left out ' || v_part.name);
      v_omitted := v_omitted || short_name(v_part.name);
    elsif v_change is null then
      v_part.leavings := (select jsonb_agg(leaving) from jsonb_array_elements(p_leavings) leaving
                          where is_inside_recipe(p_member, array[v_part], leaving ->> 'food'));
      p_copy := case when v_part.leavings is null then p_copy else with_leavings_said(p_copy, v_part.leavings) end;
      v_kept := v_kept || v_part;
    elsif p_changed[v_change] <> v_part.name_key and p_copy.changes -> (v_change - 1) ? 'amount'
          and cardinality(p_parts) > 1 then
      perform fail('invalid_argument', '%s: %s is a dish of several parts. Give a fraction of it.', v_field,
                   quoted(p_source.name));
    else
      p_request := with_changed_copy(p_member, p_request, p_copy, v_part, p_copy.changes -> (v_change - 1), v_field);
    end if;
  end loop;
  -- What is left of a dish must not answer to its name, or the next repeat would be that much.
  if cardinality(v_kept) < cardinality(p_parts) then
    p_copy.name := case when cardinality(v_kept) + cardinality(v_omitted) = cardinality(p_parts)
                          and p_copy.name not like '% + %'
      then stored_text(p_copy.name || ' without ' || spoken_list(v_omitted)) end;
  end if;
  p_request.source_log_ids := array_remove(p_request.source_log_ids || p_source.log_id, null);
  return case when cardinality(v_kept) > 0 then with_item(p_request, p_copy, v_kept) else p_request end;
end $$;

-- Why a same_as gave nothing to log, or null. p_unclear is a food of `without` or `changes` that is not one of p_held.
create function copy_fault(p_words text, p_source copy_source, p_unclear text, p_held text[], p_is_empty boolean)
returns text language plpgsql stable as $$
begin
  return case
    when cardinality(p_source.items) = 0 then format(
      'same_as %s matches nothing that was logged. Give a day, or a day and a meal type, like "yesterday dinner" '
      '(counted from today, whatever at says) or "2026-03-10 dinner", or an id from get_day or search_log.',
      quoted(p_words))
    when p_unclear is not null then format('%s does not name exactly one of its foods. That entry holds: %s. '
      'To change what is inside one of them, send it in ingredients with your figures.',
      quoted(p_unclear), (select shown_text(string_agg(distinct name, '; ')) from unnest(p_held) name))
    when p_is_empty then 'without leaves nothing to log.' end;
end $$;

create function with_copies(
  p_member users, p_request request, p_item item, p_words text, p_source copy_source, p_portions jsonb, p_field text
) returns request language plpgsql as $$
declare
  v_items_before integer := cardinality(p_request.items);
  v_parts part[] := array(
    select copied from unnest(p_source.items) source, unnest(source_parts(source, p_portions, p_field)) copied
    where p_item.without <> '{}' or p_item.changes <> '[]');
  v_inner record := inner_leavings(p_member, p_item, v_parts, p_field);
  v_item item := v_inner.item;
  v_changed text[] := text_list(jsonb_path_query_array(v_item.changes, '$[*].food'));
  v_named text[] := v_item.without || v_changed;
  v_held text[] := array(select name from unnest(p_source.items) union all select name from unnest(v_parts));
  v_keys text[] := array(select best_name(v_held, wanted) from unnest(v_named) wanted);
  v_left_out text[] := v_keys[:cardinality(v_item.without)];
  v_source log_items;
  v_copy item;
  v_fault text;
begin
  v_left_out := v_left_out || array(
    select stirred.name_key from unnest(p_source.items) drink, unnest(additions_to(drink, 'stirred_in')) stirred
    where drink.name_key = any (v_left_out) and addition_to(drink.name) = 'stirred_in');
  v_item.source_stems := stems_of(array_to_string(p_words || v_changed, ' '));
  foreach v_source in array p_source.items loop
    v_copy := copied_item(with_share_meant(v_item, v_source, cardinality(p_source.items) = 1), v_source,
                          case when cardinality(p_source.items) = 1 then v_item.name end, p_field);
    v_copy.day_log_id := case when p_source.is_day then v_source.log_id end;
    p_request := with_copy(p_member, p_request, v_copy, v_source, source_parts(v_source, p_portions, p_field),
                           v_left_out, v_keys[cardinality(v_item.without) + 1:], v_inner.leavings, p_field);
  end loop;
  if not p_source.is_day then
    p_request.remarks := p_request.remarks || several_meals_remarks(p_words, p_source.items);
  end if;
  v_fault := copy_fault(p_words, p_source, v_named[array_position(v_keys, null)], v_held,
                        cardinality(p_request.items) = v_items_before);
  if v_fault is not null then
    p_request.faults := p_request.faults || fault(
      'unresolved_food', null, v_fault, jsonb_build_object('item', v_item.number, 'candidates', '[]'::jsonb));
  elsif p_source.choices is not null then
    p_request.faults := p_request.faults || habit_question(p_source.choices, v_items_before + 1);
  end if;
  return p_request;
end $$;
