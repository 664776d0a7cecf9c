create function counted_in(p_unit text) returns numeric language sql immutable as $$
  select case when p_unit in ('each', 'whole', 'piece', 'item', 'unit', 'count', 'ea', 'pc') then 1
              when p_unit = 'dozen' then 12 end
$$;

-- A cup of prawns has a weight, but prawns have no density: only what is poured or spooned does.
create function known_density(p_member users, p pantry_foods) returns numeric language plpgsql stable as $$
begin
  if 'flesh' = any (kitchen_tags_of(null, (select category from source_foods where food_id = p.food_id))) then
    return null;
  end if;
  return (figures_of(p_member, p)).density;
end $$;

-- How many of the second unit are in one of the first. Null if that would take a guess.
create function units_in(p_from text, p_to text, p_density numeric) returns numeric language sql stable as $$
  select case when p_from = p_to then 1 else coalesce(
    ratio(grams_in(p_from), grams_in(p_to)), ratio(ml_in(p_from), ml_in(p_to)),
    ratio(counted_in(p_from), counted_in(p_to)),
    ratio(ml_in(p_from) * p_density, grams_in(p_to)), ratio(grams_in(p_from), p_density * ml_in(p_to))) end
$$;

create function priced_from_book(p_member users, c costed, p_food_key text, p_grams numeric) returns costed
language plpgsql stable as $$
declare
  v_book record := book_price(p_member, p_food_key);
begin
  c.is_from_book := true;
  c.cost := case when is_plain_water(c.name, null) then 0 end;
  if v_book.price is not null and p_grams is not null then
    c.amount := trim_scale(round(p_grams, 4));
    c.unit := 'g';
    c.price := v_book.price;
    c.pack_amount := v_book.grams;
    c.pack_unit := 'g';
    c.cost := ratio(v_book.price * p_grams, v_book.grams);
  end if;
  return c;
end $$;

create function costed_part(p_member users, p_shown costed, p_part recipe_part) returns costed
language plpgsql stable as $$
declare
  v_key text := pantry_key(p_part.food_id, p_part.name, p_part.reading_id);
begin
  return priced_from_book(p_member, p_shown, v_key, coalesce(p_part.grams, (
    select p_part.bases * basis_g from pantry_foods where household_id = p_member.household_id and food_key = v_key)));
end $$;

-- A sub-recipe with no price of its own costs what goes into it.
create function costed_as_saved(p_member users, p_part jsonb) returns costed language plpgsql stable as $$
declare
  c costed := costed_part(p_member, jsonb_populate_record(null::costed, p_part),
                          jsonb_populate_record(null::recipe_part, p_part));
begin
  if c.cost is null and starts_with(p_part ->> 'food_id', 'recipe_') then
    select case when every(cost is not null) then sum(cost) end,
           c.name || ' lacks a price for ' || string_agg(distinct leaf.name, ', ') filter (where cost is null)
    into c.cost, c.remark
    from leaves_of(p_member, jsonb_build_array(p_part), 1, '{}', false) leaf,
      costed_part(p_member, jsonb_populate_record(null::costed, to_jsonb(leaf)), leaf);
    c.price := trim_scale(round(c.cost, 6));
  end if;
  return c;
end $$;

-- With no pack, the price is for the amount used.
create function costed_as_given(p_member users, p_spec jsonb, p_field text) returns costed language plpgsql as $$
declare
  c costed := jsonb_populate_record(null::costed, p_spec);
  v_unit text := unit_key(c.unit, country_of(p_member), p_field || '.unit');
  v_pack_unit text := unit_key(coalesce(c.pack_unit, c.unit), country_of(p_member), p_field || '.pack_unit');
  -- "3 eggs" counts eggs.
  v_times numeric := coalesce(
    units_in(v_unit, v_pack_unit, null),
    case when v_unit = any (name_words(c.name) || '{small,medium,large}'::text[])
      then units_in('each', v_pack_unit, null) end);
  k kitchen_item;
begin
  if c.waste_pct >= 100 then
    perform fail('invalid_argument', '%s.waste_pct: %s would leave nothing to use. It must be under 100.',
                 p_field, c.waste_pct::text);
  elsif c.price is null or v_times is null then
    k := kitchen_item(p_member, jsonb_build_object('food', c.name, 'amount', c.amount, 'unit', c.unit),
                      p_field, null, true);
  end if;
  if c.price is null then
    c := priced_from_book(p_member, c, (k.food).food_key, k.grams);
    c.remark := nullif(k.remark, '');
  else
    v_times := coalesce(v_times, units_in(v_unit, v_pack_unit, known_density(p_member, k.food)));
    if v_times is null then
      perform fail('invalid_argument', '%s.pack_unit: %s cannot be converted to %s for %s. '
                                       'Give both by weight, both by volume, or both in one unit.',
                   p_field, quoted(c.unit), quoted(c.pack_unit), quoted(c.name));
    end if;
    c.remark := case when c.pack_unit is null and c.amount > 20 * c.pack_amount
                  then format('a pack of %s was taken as %s %s, since its unit was not given',
                              c.name, c.pack_amount, c.unit) end;
    c.pack_amount := coalesce(c.pack_amount, case when c.pack_unit is null then c.amount else 1 end);
    c.pack_unit := coalesce(c.pack_unit, c.unit);
    c.cost := ratio(c.price * c.amount * v_times, c.pack_amount);
    c.is_from_book := false;
  end if;
  c.cost := ratio(100 * c.cost, 100 - coalesce(c.waste_pct, 0));
  return c;
end $$;

create function pricing_json(p_batch numeric, p_servings numeric, p_args jsonb) returns jsonb
language plpgsql stable as $$
declare
  v_each numeric := ratio(p_batch, p_servings) + coalesce((p_args -> 'overhead_per_serving')::numeric, 0);
  v_price numeric := coalesce((p_args -> 'sale_price')::numeric,
                              ratio(100 * v_each, 100 - (p_args -> 'margin_pct')::numeric));
begin
  return jsonb_build_object(
    'batch_cost', to_the_cent(p_batch), 'per_serving', to_the_cent(v_each), 'sale_price', to_the_cent(v_price),
    'profit_per_serving', to_the_cent(v_price - v_each),
    'margin_pct', tenth(ratio(100 * (v_price - v_each), v_price)),
    'markup_pct', tenth(ratio(100 * (v_price - v_each), v_each)));
end $$;

create function macromcp_api.cost_recipe(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member(p_member_id);
  v_recipe food_versions;
  v_parts costed[];
  v_servings numeric;
  v_batch numeric;
  v_missing text[];
  v_from text;
begin
  if (p_args ? 'food_id') = (p_args ? 'ingredients') then
    perform fail('invalid_argument', 'Send either food_id, of a saved recipe, or ingredients.');
  elsif p_args ?| '{scale,scale_to}' and p_args ? 'ingredients' then
    perform fail('invalid_argument', 'scale and scale_to go with the food_id of a recipe.');
  elsif p_args ?& array['margin_pct', 'sale_price'] then
    perform fail('invalid_argument', 'margin_pct and sale_price each follow from the other. | Send one.');
  elsif (p_args -> 'margin_pct')::numeric >= 100 then
    perform fail('invalid_argument', 'margin_pct: %s is no share of a price. '
                                     'It must be under 100; doubling the cost is a margin of 50.',
                 p_args ->> 'margin_pct');
  elsif p_args ? 'food_id' then
    v_recipe := recipe_for(v_member, own_food(v_member, p_args ->> 'food_id', 'food_id'));
    if v_recipe.ingredients is null then
      perform fail('invalid_argument', 'food_id: this is a saved label, not a recipe. | Send ingredients.');
    end if;
    v_recipe := scaled_recipe(v_recipe, p_args);
    v_parts := array(select costed_as_saved(v_member, part) from jsonb_array_elements(v_recipe.ingredients) part);
  else
    v_parts := array(select costed_as_given(v_member, spec, format('ingredients[%s]', n - 1))
                     from jsonb_array_elements(p_args -> 'ingredients') with ordinality specs (spec, n));
  end if;
  v_servings := coalesce((p_args -> 'servings')::numeric, v_recipe.servings, 1);
  -- A total that left an ingredient out would be too low, so there is none until all are priced.
  select case when every(cost is not null) then sum(cost) end, array_agg(name) filter (where cost is null),
         case when every(is_from_book) then 'price_book' else called_via() end
  into v_batch, v_missing, v_from from unnest(v_parts);

  return stamped(v_member, pricing_json(v_batch, v_servings, p_args) || jsonb_build_object(
    'name', v_recipe.food -> 'name', 'servings', v_servings, 'overhead_per_serving', p_args -> 'overhead_per_serving',
    'inputs_from', v_from, 'missing_prices', v_missing,
    'ingredients', (select jsonb_agg(to_jsonb(c) - 'is_from_book' - 'remark' || jsonb_build_object(
                      'cost', to_the_cent(cost), 'share_pct', tenth(ratio(100 * cost, v_batch))))
                    from unnest(v_parts) c),
    'remarks', (select array_agg(remark) from unnest(v_parts) where remark is not null),
    'note', nullif(concat_ws(' ',
      'There is no total, because these have no price: ' || array_to_string(v_missing, ', ')
        || coalesce('. The rest come to ' || (select to_the_cent(sum(cost)) from unnest(v_parts)), '')
        || '. Ask the user; update_pantry records a price.',
      case when v_from = 'model'
        then 'The prices that you sent are not from the price book. Confirm them with the user.' end,
      (select 'Tell the user: ' || string_agg(remark, '; ') || '.' from unnest(v_parts))), '')));
end $$;

grant execute on function macromcp_api.cost_recipe to macromcp_member;
