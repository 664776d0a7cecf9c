create function proposed_items(p_member users, p_args jsonb, out items jsonb, out remarks text[])
language plpgsql as $$
declare
  v_listed record;
  v_needs record;
begin
  items := case when p_args ? 'plan_id'
                then plan_shortfall(p_member, own_plan(p_member, p_args ->> 'plan_id', 'plan_id'))
                else '[]' end;
  if p_args ? 'food_id' or p_args ?| '{scale,scale_to}' then
    v_needs := recipe_shortfall(p_member, p_args);
    items := items || v_needs.items;
    remarks := remarks || ('taken to be in the cupboard: ' || spoken_list(v_needs.at_hand));
  end if;
  for v_at in 1 .. coalesce(jsonb_array_length(p_args -> 'items'), 0) loop
    v_listed := listed_line(p_member, p_args -> 'items' -> (v_at - 1), format('items[%s]', v_at - 1), v_at);
    items := items || to_jsonb(v_listed.line);
    remarks := remarks || case when (v_listed.line).grams > 0 then nullif((v_listed.item).remark, '') end;
  end loop;
  if items = '[]' then
    perform fail('invalid_argument', '%s. | Send items, or the plan_id of a plan with a shortfall.',
                 case when p_args ? 'plan_id' then 'plan_id: that plan has nothing to buy'
                      when p_args ? 'food_id' then 'food_id: all of that recipe is in stock'
                      else 'items: there is nothing to propose' end);
  end if;
end $$;

-- The plan or recipe whose needs are all that is proposed.
create function listed_for(p_args jsonb) returns text language sql immutable as $$
  select case when not p_args ? 'items' and not p_args ?& '{plan_id,food_id}'
    then coalesce(p_args ->> 'plan_id', p_args ->> 'food_id') end
$$;

create function shopping_text(p_reply jsonb) returns text language sql stable as $$
  select coalesce(p_reply ->> 'question', case p_reply ->> 'status'
      when 'proposed' then 'I suggest buying ' when 'bought' then 'Now in the pantry: '
      when 'cancelled' then 'Off the list: ' else 'On the shopping list: ' end || lines_spoken(p_reply -> 'items')
    || coalesce(', for ' || case when p_reply -> 'unpriced' <> 'null' then 'at least ' else '' end
                || money_text((p_reply ->> 'cost')::numeric, p_reply ->> 'currency'), '')
    || '.', case p_reply ->> 'status' when 'bought' then 'All of it is bought.' else 'The shopping list is empty.' end)
$$;

-- The shopping list is every approved cart together.
create function shopping_list(p_member users) returns jsonb language plpgsql stable as $$
begin
  return (
    with carts as materialized (select * from open_carts(p_member))
    select cart_json(p_member, items_of_carts(array(select cart::cart_steps from carts cart where status = 'approved')))
      || jsonb_build_object('status', 'listed', 'carts', coalesce((
           select jsonb_agg(cart_json(p_member, items) - 'currency'
                            || jsonb_build_object('cart_id', 'cart_' || cart_id, 'status', status))
           from (select * from carts order by status, cart_id desc limit 20) shown), '[]'),
         'next', 'items is the shopping list: what has been approved and not yet bought. '
                 'Nothing is ordered from a retailer.'));
end $$;

-- The till's total takes the place of the price book's.
create function paid_json(p_args jsonb) returns jsonb language sql stable as $$
  select case when p_args ? 'total' and not p_args ? 'items'
    then jsonb_build_object('cost', p_args -> 'total', 'unpriced', null) else '{}' end
$$;

create function receipt_text(p_member users, p_args jsonb) returns text language sql stable as $$
  select format('Bought %s%s.', counted(jsonb_array_length(p_args -> 'items'), 'item', 'items'),
                ', for ' || money_text((p_args -> 'total')::numeric, currency_of(p_member)))
  where p_args ->> 'action' = 'bought' and p_args ? 'items'
$$;

-- Marks the whole list bought, or some items of it.
create function buy_from_list(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_carts cart_steps[] := array(select cart from open_carts(p_member) cart where status = 'approved' order by cart_id);
  v_began_at timestamptz := clock_timestamp();
  v_reply jsonb;
  v_remarks text[];
begin
  if v_carts = '{}' then
    perform fail('invalid_argument', 'cart_id: nothing is on the list. | shop with action list shows the open carts, '
                 'and update_pantry takes what was bought without one.');
  elsif p_args ? 'items' then
    v_remarks := buy_some(p_member, v_carts, p_args -> 'items');
    v_reply := shopping_list(p_member);
  else
    v_reply := cart_json(p_member, items_of_carts(v_carts)) || '{"status": "bought", "next": "It is in the pantry."}';
    v_remarks := buy_all(p_member, v_carts);
  end if;
  perform record_till(p_member, p_args, v_began_at);
  v_reply := v_reply || paid_json(p_args);
  return v_reply || jsonb_build_object('say', concat_ws(' ', receipt_text(p_member, p_args), shopping_text(v_reply)),
                                       'next', concat(v_reply ->> 'next', told(' Tell the user: ', v_remarks)));
end $$;

create function require_status(p_cart cart_steps, p_allowed text[], p_cure text) returns void language plpgsql as $$
begin
  if p_cart.status <> all (p_allowed) then
    perform fail('conflict', 'cart_id: that cart is %s. | %s', p_cart.status,
                 case when p_cart.status in ('bought', 'cancelled') then 'Propose a new cart.' else p_cure end);
  end if;
end $$;

create function macromcp_api.shop(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'shop', p_args);
  v_action text := p_args ->> 'action';
  v_began_at timestamptz := clock_timestamp();
  v_cart cart_steps;
  v_proposed record;
  v_note text;
begin
  if v_reply is not null then
    return v_reply;
  elsif v_action <> 'propose'
        and (p_args ?| '{plan_id,food_id,scale,scale_to}' or (p_args ? 'items' and v_action <> 'bought')) then
    perform fail('invalid_argument', 'plan_id and food_id go only with propose, and items with that or bought. | '
                                     'To change a cart, propose it again with its cart_id.');
  elsif v_action <> 'bought' and p_args ?| '{total,discount}' then
    perform fail('invalid_argument', 'total and discount go only with bought.');
  elsif p_args ? 'cart_id' then
    v_cart := own_cart(v_member, p_args ->> 'cart_id');
  elsif v_action = 'list' then
    v_reply := shopping_list(v_member);
    return stamped(v_member, v_reply || jsonb_build_object('say', shopping_text(v_reply)));
  elsif v_action = 'bought' then
    return remembered_reply(v_member, 'shop', p_args, buy_from_list(v_member, p_args));
  elsif v_action <> 'propose' then
    perform fail('invalid_argument', 'cart_id is required to %s. | shop with action list shows the open carts.',
                 v_action);
  end if;

  if v_action = 'propose' then
    perform require_status(v_cart, '{proposed,approved}', null);
    v_proposed := proposed_items(v_member, p_args);
    v_cart := record_step(v_member, v_cart.cart_id, 'proposed', v_proposed.items, listed_for(p_args));
    v_note := ' Tell the user: ' || nullif(array_to_string(v_proposed.remarks, '; '), '') || '.';
  elsif v_action = 'approve' and (v_cart.status <> 'approved' or p_args ? 'confirm_token') then
    perform require_status(v_cart, '{proposed,approved}', null);
    v_reply := pending_confirmation(v_member, p_args ->> 'confirm_token',
      jsonb_build_array('shop', v_cart.id, cart_json(v_member, v_cart.items)),
      format(
        'Put this on the shopping list: %s? Nothing is ordered from a retailer.',
        (select left(string_agg(format('%s (%s)', item ->> 'name', coalesce(
                  item ->> 'about', round((item -> 'grams')::numeric) || ' g')), '; '), 1500)
         from jsonb_array_elements(cart_json(v_member, v_cart.items) -> 'items') item)));
    if v_reply is null then
      v_cart := record_step(v_member, v_cart.cart_id, 'approved', v_cart.items);
    end if;
  elsif v_action = 'bought' and (v_cart.status <> 'bought' or p_args ? 'items') then
    perform require_status(v_cart, '{approved}', 'It needs the user''s approval first: call shop with approve.');
    v_note := told(' Tell the user: ', case when p_args ? 'items'
      then buy_some(v_member, array[v_cart], p_args -> 'items') else buy_all(v_member, array[v_cart]) end);
    perform record_till(v_member, p_args, v_began_at);
    v_reply := paid_json(p_args);
    v_cart := own_cart(v_member, p_args ->> 'cart_id');
    if p_args ? 'items' and v_cart.status = 'bought' then
      -- What went into the pantry is not what the cart listed.
      v_cart.items := '[]'::jsonb;
    end if;
  elsif v_action = 'cancel' and v_cart.status <> 'cancelled' then
    perform require_status(v_cart, '{proposed,approved}', null);
    v_cart := record_step(v_member, v_cart.cart_id, 'cancelled', v_cart.items);
  elsif v_action <> 'list' then
    v_reply := '{"replayed": true}'::jsonb;
  end if;

  v_reply := cart_json(v_member, v_cart.items) || jsonb_build_object(
    'cart_id', 'cart_' || v_cart.cart_id, 'status', v_cart.status,
    'confirmed_via', (select via from cart_steps
                      where cart_id = v_cart.cart_id and status = 'approved' and v_cart.status in ('approved', 'bought')
                        and id > (select max(id) from cart_steps where cart_id = v_cart.cart_id and status = 'proposed')
                      order by id limit 1),
    'next', case v_cart.status
      when 'proposed' then 'Only proposed. Show the user; to put it on the shopping list, call shop with approve.'
      when 'approved' then 'It is on the shopping list. When the user has it, call shop with bought.'
      when 'bought' then 'It is in the pantry. For expiry dates and prices, call update_pantry with annotate.'
      else 'It is off the list.' end
      || coalesce(v_note, '')) || coalesce(v_reply, '{}');
  v_reply := v_reply || jsonb_build_object('next', v_reply ->> 'next' || ' Nothing is ordered from a retailer.',
                                         'say', concat_ws(' ', receipt_text(v_member, p_args), shopping_text(v_reply)));
  -- A preview is not kept, so that its token is stored only as a hash and the same request_id can go on to approve.
  return case when v_reply ? 'confirm_token' then stamped(v_member, v_reply)
              else remembered_reply(v_member, 'shop', p_args, v_reply) end;
end $$;

grant execute on function macromcp_api.shop to macromcp_member;
