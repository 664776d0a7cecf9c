-- A kitchen tool's words for a food and an amount, brought to a pantry food and grams.

-- Where the words leave it open: the one kind that is in stock, else the raw or dry one, which is how food is bought.
-- Null to keep the reading that a log would take.
create function reading_as_stocked(p_member users, g draft_ingredient, r everyday_readings, p_is_bought boolean) returns everyday_readings
language plpgsql stable as $$
declare
  v_stocked everyday_readings[];
begin
  if (reading_words(g.stems)).state is not null or g.unit_key in ('can', 'tin') then
    return null;
  end if;
  v_stocked := array(
    select o from everyday_readings o where o.food = r.food and grams_in_stock((as_pantry_food(p_member, o)).id) > 0
      and pick_strength(o, g.stems) >= pick_strength(r, g.stems) and not (p_is_bought and o.state is not distinct from 'cooked')
    order by o.state is not distinct from 'cooked', o.position <> r.position, o.position);
  return coalesce(v_stocked[1], (
    select o from everyday_readings o join yields y on (y.cooked_key, y.raw_key) = (reading_key(r), reading_key(o))
    where o.food = r.food and r.state = 'cooked' and (r.position = 1 or r.asks is not null or r.label ~ 'cooked|bacon') and r.food <> 'peanuts'
    order by o.position limit 1));
end $$;

-- An id alone is not enough for a food that borrows another's USDA row, so the stock says which is meant.
create function with_stocked_name(p_member users, p_spec jsonb, p_field text) returns jsonb language plpgsql as $$
declare
  v_stocked pantry_foods[];
begin
  if p_spec ? 'food' or not exists (select from everyday_readings where food_id = p_spec ->> 'food_id' and stand_in) then
    return p_spec;
  end if;
  v_stocked := array(select f from pantry_foods f
                     where household_id = p_member.household_id and food_id = p_spec ->> 'food_id' and grams_in_stock(id) > 0 order by name);
  if cardinality(v_stocked) > 1 then
    perform fail('invalid_argument', '%s.food_id: %s share these figures. Send the name of the one that is meant in food as well.',
                 p_field, (select string_agg(quoted(name), ' and ') from unnest(v_stocked)));
  end if;
  return p_spec || jsonb_strip_nulls(jsonb_build_object('food', v_stocked[1].name));
end $$;

-- Resolves {food, food_id, amount, unit, grams_per_unit} as a log would. Without an amount it is just the food.
create function kitchen_item(p_member users, p_spec jsonb, p_field text, p_number integer, p_is_bought boolean) returns kitchen_item
language plpgsql as $$
declare
  d draft := new_draft(p_member, '');
  i draft_item := jsonb_populate_record(null::draft_item, jsonb_build_object('number', p_number, 'from_photo', false, 'parts', 1, 'gaps', '[]'::jsonb));
  g draft_ingredient := jsonb_populate_record(null::draft_ingredient, '{"amount": 1, "unit": "g", "item_position": 1}' || p_spec);
  v_other everyday_readings;
  v_swapped draft_ingredient;
  r everyday_readings;
  k kitchen_item;
begin
  d.recipe_key := '';
  g.field := p_field;
  g.unit_key := unit_key(g.unit, p_member.timezone, p_field || '.unit');
  if g.unit_key = 'dozen' and g.grams_per_unit is null then
    g := jsonb_populate_record(g, jsonb_build_object('amount', 12 * g.amount, 'unit', 'whole', 'unit_key', 'whole'));
  elsif g.amount = 0 then
    g.unit_key := 'g';
  end if;
  g := resolved(d, i, g, with_stocked_name(p_member, p_spec, p_field));
  g.caller_size_wins := g.grams_per_unit is not null and grams_in(g.unit_key) is null;
  if g.food_id like 'batch\_%' then
    perform fail('invalid_argument', '%s.food_id: a batch keeps its own count of what is left. Use its recipe, or its ingredients.', p_field);
  end if;

  r := reading_named(g.food_id, g.name);
  if r.food is not null and not p_spec ? 'food_id' then
    v_other := reading_as_stocked(p_member, g, r, p_is_bought);
    if v_other.position <> r.position then
      v_swapped := with_food(g, reading_food(v_other));
      v_swapped.portions := with_whole(v_swapped.portions, name_words(g.name));
      if (measured(v_swapped)).unit_grams is not null or (as_pantry_food(p_member, v_other)).sizes ? g.unit_key then
        g := v_swapped;
        r := v_other;
        g.remark := format('took %s as %s', r.food, r.label);
      end if;
    end if;
  end if;
  g := measured_as_usual(p_member, g);

  k.food := case when r.food is not null then as_pantry_food(p_member, r) else known_to_pantry(p_member, jsonb_populate_record(null::pantry_foods, jsonb_build_object(
    'food_key', pantry_key(g.food_id, g.name), 'name', g.name, 'per', g.per, 'basis_g', ratio(g.unit_grams, g.unit_share),
    'food_id', case when g.food_id not like 'past\_%' then g.food_id end,
    'own_figures', case when g.food_id like 'past\_%' then jsonb_strip_nulls(to_jsonb(jsonb_populate_record(null::food, to_jsonb(g))) - 'food_id' - 'micronutrient_set_id') end))) end;
  if g.caller_size_wins and is_counted(g.unit_key) then
    k.food.sizes := (k.food).sizes || jsonb_build_object(g.unit_key, g.grams_per_unit);
  elsif (k.food).sizes ? g.unit_key then
    g.grams_per_unit := ((k.food).sizes -> g.unit_key)::numeric;
    g.caller_size_wins := true;
    g := measured(g);
  end if;
  k.grams := trim_scale(round(g.amount * coalesce(g.unit_grams, g.unit_share * (k.food).basis_g), 6));
  k.remark := concat_ws('; ', g.remark, case when grams_in(g.unit_key) is null and not g.caller_size_wins and k.grams > 0
                                          then format('%s: %s %s = %s g', (k.food).name, g.amount, g.unit, tenth(k.grams)) end);
  k.problems := case
    when g.kcal is null then jsonb_build_array(problem('unresolved_food', p_number, format(
      'No figures are known for %s. Send a candidate''s food_id, or first save it with save_food.', quoted(g.name)),
      jsonb_build_object('candidates', stocked_like(p_member, g.name) || jsonb_path_query_array(food_candidates(p_member, g.name), '$[*] ? (!(@.food_id starts with "batch_"))'))))
    when k.grams is null or (g.unit_share is null and (k.food).basis_g is null and k.grams > 0) then jsonb_build_array(problem('unresolved_amount', p_number, format(
      'The kitchen works by weight, and that of %s in %s is not known. Send %s.', quoted(g.name), quoted(g.unit),
      case when grams_in(g.unit_key) is null then 'g, or grams_per_unit (the grams in one ' || g.unit || ')'
           else 'it by ' || case g.per when '100ml' then 'volume' else 'the serving' end || ', with grams_per_unit' end), jsonb_build_object('units', usable_units(g))))
    else '[]' end;
  if k.grams > 1e6 or (k.food).basis_g not between 1e-3 and 1e6 then
    perform fail('too_large', '%s.amount: %s %s of %s is past the limit of 1,000 kg, or its unit''s weight is not real. Check the numbers.',
                 p_field, g.amount::text, g.unit, quoted(g.name));
  end if;
  return k;
end $$;

create function kitchen_refusal(p_problems jsonb) returns jsonb language sql stable as $$
  select refusal('gate_rejected', 'Nothing was changed. Fix each problem and send the whole call again.', p_problems)
$$;
