-- Undoing one change to the list or the pantry. A household's writes take turns, so a change is all that was recorded
-- between its start and its end.

-- The time, and what is overwritten rather than added to.
create function kitchen_mark(p_member users) returns jsonb language plpgsql as $$
begin
  return jsonb_build_object(
    'from', clock_timestamp(),
    'packs', array(select jsonb_build_object('id', id, 'pack_g', pack_g) from pantry_foods
                   where household_id = p_member.household_id),
    'batches', array(select jsonb_build_object('id', id, 'place', place, 'expires', expires) from foods pot
                     where household_id = p_member.household_id and kind = 'batch' and share_left(pot) > 0));
end $$;

create function changes_since(p_member users, p_mark jsonb) returns jsonb language plpgsql as $$
declare
  v_now jsonb := kitchen_mark(p_member);
begin
  return jsonb_build_object('from', p_mark -> 'from', 'to', v_now -> 'from') || (
    select jsonb_object_agg(list, array(select jsonb_array_elements(p_mark -> list)
                                        except select jsonb_array_elements(v_now -> list)))
    from unnest('{packs,batches}'::text[]) list);
end $$;

create function undo_stock(p_member users, p_span tstzrange) returns void language plpgsql as $$
declare
  v_move pantry_ledger;
begin
  for v_move in select * from pantry_ledger
                where household_id = p_member.household_id and recorded_at between lower(p_span) and upper(p_span)
                order by id desc loop
    if (select grams from pantry_lots where id = v_move.lot_id) < v_move.grams then
      perform fail('conflict', 'Some of that has been used since, so it cannot be undone.');
    end if;
    perform move_stock(p_member, v_move.lot_id, -v_move.grams, v_move.cause);
  end loop;
  delete from prices where household_id = p_member.household_id and recorded_at <@ p_span;
  delete from till_lines where household_id = p_member.household_id and recorded_at <@ p_span;
  with undone as (delete from batch_discards where household_id = p_member.household_id and recorded_at <@ p_span
                  returning food_id, share)
  update foods set eaten = eaten - share from undone where id = food_id;
end $$;

-- A cart is bought only once, so one that was comes back as a new one.
create function undo_cart_step(p_member users, p_step cart_steps) returns void language plpgsql as $$
declare
  v_before cart_steps := (select step from cart_steps step where cart_id = p_step.cart_id and id < p_step.id
                          order by id desc limit 1);
begin
  if exists (select from cart_steps where cart_id = p_step.cart_id and id > p_step.id) then
    perform fail('conflict', 'The list has changed since, so that cannot be undone.');
  end if;
  perform record_step(p_member, case when p_step.status <> 'bought' then p_step.cart_id end,
                      coalesce(v_before.status, 'cancelled'), coalesce(v_before.items, p_step.items),
                      p_step.listed_for);
end $$;

create function macromcp_api.undo_kitchen(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'undo_kitchen', p_args);
  v_changes jsonb;
  v_span tstzrange;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  delete from request_replies
  where user_id = p_member_id and tool = 'kitchen_changes' and request_id = p_args ->> 'of'
  returning reply into v_changes;
  if not found then
    perform fail('conflict', 'That is undone already, or is too long ago.');
  end if;
  v_span := tstzrange((v_changes ->> 'from')::timestamptz, (v_changes ->> 'to')::timestamptz, '[]');
  perform undo_stock(v_member, v_span);
  perform undo_cart_step(v_member, step) from cart_steps step
  where household_id = v_member.household_id and recorded_at <@ v_span;
  update pantry_foods food set pack_g = was.pack_g
  from jsonb_to_recordset(v_changes -> 'packs') as was (id bigint, pack_g numeric) where food.id = was.id;
  update foods pot set place = was.place, expires = was.expires
  from jsonb_to_recordset(v_changes -> 'batches') as was (id bigint, place text, expires date) where pot.id = was.id;
  return remembered_reply(v_member, 'undo_kitchen', p_args, '{"say": "Undone."}');
end $$;

grant execute on function macromcp_api.undo_kitchen to macromcp_member;
