create function changed_ingredient(d draft, i draft_item, g draft_ingredient, p_change jsonb, p_field text)
returns draft_ingredient language plpgsql as $$
declare
  v_old draft_ingredient := g;
  v_new_food boolean := p_change ?| array['food', 'food_id', 'nutrition'];
begin
  g.field := p_field;
  g.amount := coalesce(trim_scale((p_change -> 'amount')::numeric), g.amount);
  if p_change ? 'unit' then
    g.unit := p_change ->> 'unit';
    g.unit_key := unit_key(g.unit, (d.member).timezone, p_field || '.unit');
  end if;
  g.grams_per_unit := (p_change -> 'grams_per_unit')::numeric;
  g.ml_per_unit := (p_change -> 'ml_per_unit')::numeric;
  if (g.amount, g.unit_key) <> (v_old.amount, v_old.unit_key) or coalesce(g.grams_per_unit, g.ml_per_unit) is not null then
    g.stated := null;
    g.estimated := null;
    g.count_kept := (g.amount, g.unit_key) = (v_old.amount, v_old.unit_key);
  end if;
  if g.unit_key = v_old.unit_key and coalesce(g.grams_per_unit, g.ml_per_unit) is null then
    if not v_new_food then
      return g;
    end if;
    -- New figures for the same food leave its size as it was. Another food's own size comes first.
    g.grams_per_unit := case when v_old.sized_by_caller or not p_change ?| array['food', 'food_id'] then v_old.unit_grams end;
    g.ml_per_unit := case when v_old.sized_by_caller or not p_change ?| array['food', 'food_id'] then v_old.unit_ml end;
  else
    g.size_known := false;
  end if;

  g.caller_size_wins := p_change ?| array['grams_per_unit', 'ml_per_unit'];
  if v_new_food then
    g := jsonb_populate_record(g, '{"everyday_food": null, "reading": null, "is_frozen": false}');
    g := resolved(d, i, g, case when p_change ? 'food_id' then p_change else jsonb_build_object('food', g.name) || p_change end);
  else
    g := with_own_measures(d.member, g);
  end if;
  return measured_as_usual(d.member, g);
end $$;

-- Which of an item's ingredients a change is about.
create function changed_position(p_ingredients draft_ingredient[], p_change jsonb, p_field text) returns integer
language plpgsql as $$
declare
  v_wanted text := p_change ->> 'ingredient';
  v_matches integer[] := array(select ordinality from unnest(p_ingredients) with ordinality g
                               where v_wanted is null or g.name_key = name_key(v_wanted));
begin
  if v_matches = '{}' then
    v_matches := array(select ordinality from unnest(p_ingredients) with ordinality g where g.stems @> stems_of(v_wanted));
  end if;
  if cardinality(v_matches) <> 1 then
    perform fail('invalid_argument', '%s.ingredient must name exactly one of: %s.', p_field,
                 (select left(string_agg(name, '; '), 500) from unnest(p_ingredients)));
  end if;
  return v_matches[1];
end $$;

-- Adds an old log's item with its changes applied, unless they remove it.
create function with_changed_item(d draft, p_old log_items, p_changes jsonb) returns draft language plpgsql as $$
declare
  i draft_item := jsonb_populate_record(null::draft_item, to_jsonb(p_old) || jsonb_build_object(
    'number', cardinality(d.items) + 1, 'said_span', null, 'gaps', '[]'::jsonb, 'without', '[]'::jsonb, 'is_copy', true,
    'fraction_stated', true));
  v_ingredients draft_ingredient[] := array(
    select copied_ingredient(g, 'changes') from unnest(ingredients_of(p_old.log_id)) g where g.item_position = p_old.position);
  v_change jsonb;
  v_field text;
  v_at integer;
  v_fraction record;
begin
  for v_change, v_field in
    select change, format('changes[%s]', n - 1) from jsonb_array_elements(p_changes) with ordinality as changes (change, n)
    where change ->> 'item_id' = 'item_' || p_old.id
  loop
    if v_change @> '{"remove": true}' then
      if not v_change ? 'ingredient' then
        return d;
      end if;
      v_at := changed_position(v_ingredients, v_change, v_field);
      v_ingredients := v_ingredients[:v_at - 1] || v_ingredients[v_at + 1:];
      if v_ingredients = '{}' then
        return d;
      end if;
      continue;
    elsif v_change - '{item_id,ingredient,remove}'::text[] = '{}' then
      perform fail('invalid_argument', '%s changes nothing. Give amount, unit, fraction, food, nutrition or remove.', v_field);
    end if;

    i.is_copy := false;
    i.parts := cardinality(v_ingredients);
    i.shares_quote := jsonb_array_length(p_changes) > 1;
    i.from_photo := false;
    i.said := d.text;
    i.span := int4range(1, cardinality(d.tokens) + 1);
    if v_change ? 'fraction' then
      v_fraction := parse_fraction(v_change ->> 'fraction', v_field || '.fraction');
      -- Back to the whole is what "I ate all of it" says, without a number.
      i.fraction_stated := (v_fraction.numerator, v_fraction.denominator) in ((i.numerator, i.denominator), (1, 1));
      i.numerator := v_fraction.numerator;
      i.denominator := v_fraction.denominator;
    end if;
    if v_change - '{item_id,ingredient,remove,fraction}'::text[] <> '{}' then
      v_at := changed_position(v_ingredients, v_change, v_field);
      v_ingredients[v_at] := changed_ingredient(d, i, v_ingredients[v_at], v_change, v_field);
      if i.numerator <> i.denominator and v_ingredients[v_at].stated = 'kept' and v_change - '{item_id,ingredient,remove,amount,unit}'::text[] = '{}' then
        perform fail('invalid_argument', '%s changes nothing: that is the amount already, and %s of it was eaten. For all of it, send fraction "1".',
                     v_field, fraction_text(i.numerator, i.denominator));
      end if;
      if v_change ? 'amount' and not v_change ? 'fraction' and i.numerator <> i.denominator then
        d.remarks := d.remarks || format('%s still counts as %s of that amount', i.name, fraction_text(i.numerator, i.denominator));
      end if;
      if cardinality(v_ingredients) = 1 and v_change ?| array['food', 'food_id'] then
        i.name := v_ingredients[1].name;
      end if;
    end if;
  end loop;
  return with_item(d, i, v_ingredients);
end $$;

-- "The chicken was 150 g" sent as a change to the rice: the words name an untouched item and not the changed one.
create function misdirected_changes(d draft, p_log_id bigint, p_changes jsonb) returns jsonb language plpgsql stable as $$
declare
  v_new_stems text[] := with_kin(stems_of(array_to_string(text_list(jsonb_path_query_array(p_changes, '$[*].food')), ' ')));
begin
  return (
    with items as (
      select i.position, i.name, p_changes @> jsonb_build_array(jsonb_build_object('item_id', 'item_' || i.id)) as is_changed,
             array(select t.stem from unnest(d.tokens) t where is_naming(t) and t.stem = any (own.stems)) as named_by
      from log_items i, lateral (select with_kin(stems_of(i.name || ' ' || string_agg(g.name, ' '))) as stems from item_ingredients g
                                 where g.log_id = i.log_id and g.item_position = i.position) own
      where i.log_id = p_log_id),
    meant as (select min(name) as name from items where not is_changed and not named_by <@ v_new_stems
              having count(*) > 0 and not exists (select from items where is_changed and named_by <> '{}'))
    select coalesce(jsonb_agg(problem('unanchored_item', items.position, format(
      'The words are about %s, but this changes %s. Check item_id.', quoted(meant.name), quoted(items.name)))), '[]')
    from items, meant where is_changed and not p_changes @? '$[*] ? (exists(@.food_id))');
end $$;

create function with_changes(d draft, p_log meal_logs, p_changes jsonb) returns draft language plpgsql as $$
declare
  v_items log_items[] := items_of(p_log.id);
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
  d.is_correction := true;
  d.problems := misdirected_changes(d, p_log.id, p_changes);
  foreach v_item in array v_items loop
    d := with_changed_item(d, v_item, p_changes);
  end loop;
  if d.items = '{}' then
    perform fail('invalid_argument', 'changes: they remove every item. To take the whole log out, call remove_entry.');
  end if;
  return d;
end $$;
