-- Buying what is on the list, in whole or in part. Each function returns what to tell the user.

create function is_line_for(p_line cart_line, p_food pantry_foods, p_name text) returns boolean
language sql stable as $$
  select coalesce((p_line.food).food_key = p_food.food_key
                  or name_key(coalesce(p_line.name, (p_line.food).name)) in (name_key(p_name), name_key(p_food.name)),
                  false)
$$;

create function buy_all(p_member users, p_carts cart_steps[]) returns text[] language plpgsql as $$
declare
  v_items jsonb := items_of_carts(p_carts);
begin
  perform add_stock(p_member, kept_in_pantry((line).food), grams, null, 'cart_' || p_carts[1].cart_id, (line).place)
  from priced_lines(p_member, v_items) where grams > 0;
  perform record_step(p_member, cart_id, 'bought', items) from unnest(p_carts);
  return array(select 'not put in the pantry, for want of a weight: ' || string_agg(name, ', ')
               from priced_lines(p_member, v_items) where grams = 0 and aisle <> 'household' having count(*) > 0);
end $$;

-- Takes so much of a food off the carts' lines, oldest first. Within a tenth of a line is all of it.
create function ticked_off(p_carts cart_steps[], p_food pantry_foods, p_name text, p_grams numeric)
returns cart_steps[] language plpgsql stable as $$
declare
  v_line cart_line;
  v_rest cart_line[];
begin
  for v_at in 1 .. cardinality(p_carts) loop
    v_rest := '{}'::cart_line[];
    for v_line in select * from merged_lines(p_carts[v_at].items) loop
      if not is_line_for(v_line, p_food, p_name) then
        v_rest := v_rest || v_line;
      elsif p_grams < 0.9 * v_line.grams then
        v_line.grams := v_line.grams - p_grams;
        v_rest := v_rest || v_line;
        p_grams := 0;
      elsif p_grams is not null then
        p_grams := greatest(p_grams - v_line.grams, 0);
      end if;
    end loop;
    p_carts[v_at].items := to_jsonb(v_rest);
  end loop;
  return p_carts;
end $$;

-- An item with no amount is its line's.
create function buy_some(p_member users, p_carts cart_steps[], p_items jsonb) returns text[] language plpgsql as $$
declare
  v_left cart_steps[] := p_carts;
  v_remarks text[];
  v_spec jsonb;
  v_field text;
  v_item kitchen_item;
  v_listed record;
begin
  for v_at in 1 .. jsonb_array_length(p_items) loop
    v_spec := p_items -> (v_at - 1);
    v_field := format('items[%s]', v_at - 1);
    v_item := (listed_line(p_member, v_spec, v_field, v_at)).item;
    select * into v_listed from priced_lines(p_member, items_of_carts(v_left))
    where is_line_for(line, v_item.food, v_spec ->> 'food') order by grams desc limit 1;
    if not v_spec ? 'amount' and not found then
      perform fail('invalid_argument', '%s.amount is required, since %s is not on the list.',
                   v_field, quoted(coalesce(v_spec ->> 'food', (v_item.food).name)));
    elsif not v_spec ? 'amount' then
      v_item := row((v_listed.line).food, v_listed.grams, '[]', null, null);
    end if;
    if v_item.problems = '[]' and v_item.grams > 0 then
      perform stock_purchase(p_member, v_item,
                             v_spec || jsonb_strip_nulls(jsonb_build_object('place', (v_listed.line).place)), v_field,
                             'cart_' || p_carts[1].cart_id);
      v_remarks := v_remarks || format('%s g %s is in the pantry', round(v_item.grams), (v_item.food).name);
    else
      perform record_till_line(p_member, 'unstocked', price_paid(v_spec, v_field));
      v_remarks := array_remove(v_remarks || case when not is_not_food(v_spec) then format(
        '%s is not in the pantry, for want of a weight or a known food',
        coalesce(v_spec ->> 'food', (v_item.food).name)) end, null);
    end if;
    v_left := ticked_off(v_left, v_item.food, v_spec ->> 'food',
                         case when v_item.problems = '[]' then nullif(v_item.grams, 0) end);
  end loop;
  perform record_step(p_member, before.cart_id, case when rest.items = '[]' then 'bought' else 'approved' end,
                      coalesce(nullif(rest.items, '[]'), before.items))
  from unnest(p_carts) before join unnest(v_left) rest using (id)
  where rest.items <> to_jsonb(array(select merged_lines(before.items)));
  return v_remarks;
end $$;
