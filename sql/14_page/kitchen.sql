-- The dashboard's changes to the list and the pantry. Each is one press, and each can be undone.

-- A form has no model to guess a pack's weight. So a food with no amount is one pack, and a pack is the one last
-- bought, else the smallest that shops sell, else one piece.
create function with_shop_size(p_member users, p_spec jsonb) returns jsonb language plpgsql as $$
declare
  v_sized jsonb := '{"amount": 1, "unit": "pack"}' || case when p_spec ? 'amount' then p_spec else p_spec - 'unit' end;
  v_food pantry_foods;
  v_grams numeric;
begin
  if unit_kind(v_sized ->> 'unit') <> 'package' or is_not_food(p_spec) then
    return v_sized - case when p_spec ? 'amount' then '{}' else '{amount,unit}' end::text[];
  elsif p_spec ? 'amount' and (stock_item(p_member, p_spec, 'amount', 1, true)).problems = '[]' then
    return p_spec;
  end if;
  v_food := (stock_item(p_member, p_spec - 'amount' - 'unit', 'food', 1, true)).food;
  v_grams := coalesce(v_food.pack_g, (pack_of(p_member, v_food)).sizes[1],
                      (piece_of(v_food, figures_of(p_member, v_food), kitchen_tags_of(v_food.name, null))).grams);
  return case when v_grams is null then p_spec else v_sized || jsonb_build_object('grams_per_unit', v_grams) end;
end $$;

-- The user has asked for it themselves, so it needs no approving. A dish's needs replace those listed for it before.
create function put_on_list(p_member users, p_args jsonb) returns text language plpgsql as $$
declare
  v_wanted jsonb := case when p_args ? 'item'
    then jsonb_build_object('items', jsonb_build_array(with_shop_size(p_member, p_args -> 'item'))) else p_args end;
  v_items jsonb := (proposed_items(p_member, v_wanted)).items;
begin
  -- As a need it is shown in the shop's packs: "1 loaf".
  if v_wanted #>> '{items,0,unit}' = 'pack' and (v_items #> '{0,grams}')::numeric > 0 then
    v_items := jsonb_set(v_items, '{0,is_need}', 'true');
  end if;
  perform record_step(p_member, (select max(cart_id) from open_carts(p_member) where listed_for = listed_for(v_wanted)),
                      'approved', v_items, listed_for(v_wanted));
  v_items := cart_json(p_member, v_items) -> 'items';
  return format('On the list: %s.', case when jsonb_array_length(v_items) > 2
    then format('%s things', jsonb_array_length(v_items)) else lines_spoken(v_items) end);
end $$;

create function settle_cart(p_member users, p_cart_id text, p_status text) returns text language plpgsql as $$
declare
  v_cart cart_steps := own_cart(p_member, p_cart_id);
begin
  perform require_status(v_cart, '{proposed}', ''), record_step(p_member, v_cart.cart_id, p_status, v_cart.items);
  return shopping_text(cart_json(p_member, v_cart.items) || jsonb_build_object('status', p_status));
end $$;

create function approved_carts(p_member users) returns cart_steps[] language sql stable as $$
  select array(select cart from open_carts(p_member) cart where status = 'approved' order by cart_id)
$$;

create function line_named(p_member users, p_name text, out line cart_line, out grams numeric)
language plpgsql stable as $$
begin
  select (listed.line).*, listed.grams into line.food, line.grams, line.name, line.amount, line.unit, line.place,
    line.is_need, grams
  from priced_lines(p_member, items_of_carts(approved_carts(p_member))) listed where listed.name = p_name
  order by listed.grams desc limit 1;
  if not found then
    perform fail('conflict', '%s is no longer on the list.', quoted(p_name));
  end if;
end $$;

create function tick_off(p_member users, p_item jsonb) returns text language plpgsql as $$
declare
  v_listed record := line_named(p_member, p_item ->> 'food');
  v_bought jsonb := p_item;
begin
  if v_listed.grams = 0 and not p_item ? 'amount' then
    v_bought := p_item || with_shop_size(p_member, p_item || jsonb_build_object(
      'amount', (v_listed.line).amount, 'unit', coalesce(nullif((v_listed.line).unit, 'whole'), 'pack')));
  elsif v_listed.grams = 0 then
    v_bought := with_shop_size(p_member, p_item);
  end if;
  return coalesce((select string_agg(capitalised(remark) || '.', ' ')
                   from unnest(buy_some(p_member, approved_carts(p_member), jsonb_build_array(v_bought))) remark),
                  format('Got %s.', p_item ->> 'food'));
end $$;

create function tick_all(p_member users) returns text language plpgsql as $$
begin
  return concat_ws(' ', 'Got it all.', capitalised((buy_all(p_member, approved_carts(p_member)))[1]) || '.');
end $$;

create function strike_off(p_member users, p_name text) returns text language plpgsql as $$
declare
  v_carts cart_steps[] := approved_carts(p_member);
  v_line cart_line := (line_named(p_member, p_name)).line;
begin
  perform record_step(p_member, before.cart_id, case when rest.items = '[]' then 'cancelled' else 'approved' end,
                      coalesce(nullif(rest.items, '[]'), before.items))
  from unnest(v_carts) before join unnest(ticked_off(v_carts, v_line.food, p_name, null)) rest using (id)
  where rest.items <> to_jsonb(array(select merged_lines(before.items)));
  return format('Off the list: %s.', p_name);
end $$;

create function stock_from_form(p_member users, p_item jsonb) returns text language plpgsql as $$
declare
  v_sized jsonb := with_shop_size(p_member, p_item);
  v_item kitchen_item := stock_item(p_member, v_sized, 'item', 1, true);
begin
  if is_not_food(p_item) then
    perform fail('invalid_argument', 'item.food: that is not food, so the pantry does not keep it.');
  elsif v_item.problems <> '[]' or not v_sized ? 'amount' then
    perform fail('invalid_argument', 'item.amount: it is not known what that weighs. Give its weight.');
  end if;
  perform stock_purchase(p_member, v_item, v_sized, 'item', 'add');
  return format('In the pantry: %s.',
                amount_spoken(jsonb_build_object('grams', v_item.grams, 'name', (v_item.food).name)));
end $$;

-- The lots that the pantry shows as one: those of a food that have one date and one place.
create function lots_shown_as(p_member users, p_lot jsonb) returns pantry_lots[] language plpgsql stable as $$
declare
  v_lots pantry_lots[] := array(
    select lot from pantry_lots lot join pantry_foods food on food.id = pantry_food_id
    where food.household_id = p_member.household_id and name = p_lot ->> 'food' and grams > 0
      and (coalesce(expires, guessed_expiry)::text, place) is not distinct from (p_lot ->> 'expires', p_lot ->> 'place')
    order by lot.id);
begin
  if v_lots = '{}' then
    perform fail('conflict', 'That is no longer in the pantry as it was shown.');
  end if;
  return v_lots;
end $$;

create function throw_out_lot(p_member users, p_lot jsonb) returns text language plpgsql as $$
begin
  perform move_stock(p_member, id, -grams, 'discard') from unnest(lots_shown_as(p_member, p_lot));
  return format('Thrown out: %s.', p_lot ->> 'food');
end $$;

-- A new amount is a count, so it is neither spending nor waste. Freezing or thawing ends the date that it had.
create function edit_lot(p_member users, p_lot jsonb, p_new jsonb) returns text language plpgsql as $$
declare
  v_lots pantry_lots[] := lots_shown_as(p_member, p_lot);
  v_last pantry_lots := v_lots[cardinality(v_lots)];
  v_food pantry_foods := (select food from pantry_foods food where id = v_last.pantry_food_id);
  v_grams numeric := coalesce((p_new -> 'amount')::numeric, (select sum(grams) from unnest(v_lots)));
  v_place text := coalesce(p_new ->> 'place', v_last.place);
  v_is_thawed_or_frozen boolean := (v_place = 'freezer') is distinct from (v_last.place = 'freezer');
begin
  perform move_stock(p_member, id, -grams, 'set') from unnest(v_lots);
  if p_new ?| '{expires,place}' then
    perform add_stock(p_member, v_food, v_grams,
                      coalesce(expiry_date(p_member, p_new ->> 'expires', 'item.expires'),
                               case when not v_is_thawed_or_frozen then v_last.expires end),
                      'set', v_place, v_last.price_per_g);
  else
    perform move_stock(p_member, v_last.id, v_grams, 'set');
  end if;
  return format('Changed %s.', v_food.name);
end $$;

create function changed_batch(p_member users, p_action text, p_item jsonb) returns text language plpgsql as $$
declare
  v_pot foods := own_food(p_member, p_item ->> 'food_id', 'item.food_id');
begin
  if v_pot.kind <> 'batch' then
    perform fail('invalid_argument', 'item.food_id: that is not a batch.');
  end if;
  return capitalised(change_batch(p_member, v_pot, p_item || jsonb_build_object('action', p_action), 'item')) || '.';
end $$;

create function macromcp_api.change_kitchen(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'change_kitchen', p_args);
  v_item jsonb := coalesce(p_args -> 'item', '{}');
  v_before jsonb;
  v_say text;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  v_before := kitchen_mark(v_member);
  v_say := case p_args ->> 'action'
    when 'list' then put_on_list(v_member, p_args)
    when 'approve' then settle_cart(v_member, p_args ->> 'cart_id', 'approved')
    when 'decline' then settle_cart(v_member, p_args ->> 'cart_id', 'cancelled')
    when 'tick' then tick_off(v_member, v_item)
    when 'strike' then strike_off(v_member, v_item ->> 'food')
    when 'stock' then stock_from_form(v_member, v_item)
    when 'edit_lot' then edit_lot(v_member, p_args -> 'lot', v_item)
    when 'throw_out' then throw_out_lot(v_member, p_args -> 'lot')
    when 'edit_batch' then changed_batch(v_member, 'annotate', v_item)
    when 'throw_out_batch' then changed_batch(v_member, 'discard', v_item)
    when 'buy_all' then tick_all(v_member) end;
  perform remembered_reply(v_member, 'kitchen_changes', p_args, changes_since(v_member, v_before));
  return remembered_reply(v_member, 'change_kitchen', p_args, jsonb_build_object('say', v_say));
end $$;

grant execute on function macromcp_api.change_kitchen to macromcp_member;
