-- Throwing out "the yogurt" when there is only Greek yogurt.
create function misnamed_problems(p_member users, k kitchen_item, p_number integer) returns jsonb
language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(problem(
            'unresolved_food', p_number,
            format('There is no %s in stock. If a candidate is meant, send its name.', quoted((k.food).name)),
            jsonb_build_object('candidates', similar_foods))), '[]')
          from stocked_like(p_member, (k.food).name) similar_foods
          where similar_foods <> '[]' and (stock_source(p_member, (k.food).food_key, null)).yield is null);
end $$;

-- Returns the food that changed, and what to tell the user. With no amount it is all that there is, but what is
-- thrown out is then only the expired part, if some is.
create function apply_change(p_member users, k kitchen_item, p_change jsonb, p_field text,
                             out changed pantry_foods, out remark text)
language plpgsql as $$
declare
  v_action text := p_change ->> 'action';
  v_expires date := expiry_date(p_member, p_change ->> 'expires', p_field || '.expires');
  v_price numeric := price_paid(p_change, p_field);
  v_from record;
  v_taken numeric;
begin
  if k.grams = 0 and (v_action <> 'set' or v_price is not null) then
    perform fail('invalid_argument', '%s.amount: it must be above 0, except to set a food to none.', p_field);
  elsif v_action in ('use', 'discard') then
    v_from := stock_source(p_member, (k.food).food_key, null);
    changed := case when v_from.yield is null then k.food else v_from.source end;
    k.grams := case when p_change ? 'amount' then trim_scale(round(ratio(k.grams, coalesce(v_from.yield, 1)), 6))
                    else coalesce(expired_grams(p_member, changed.id), grams_in_stock(changed.id)) end;
    v_taken := take_stock(p_member, changed.id, k.grams, null, v_action);
    remark := case when tenth(v_taken) < tenth(k.grams) or v_taken = 0
      then format('there were only %s g of %s', tenth(v_taken), changed.name)
      when not p_change ? 'amount' and grams_in_stock(changed.id) > 0 then format(
        'only the %s g of %s that had expired is thrown out', tenth(v_taken), changed.name) end;
    return;
  elsif v_action = 'add' then
    changed := stock_purchase(p_member, k, p_change, p_field, 'add');
  elsif v_action = 'set' then
    changed := kept_in_pantry(k.food);
    perform count_stock(p_member, changed, k.grams, v_expires, p_change ->> 'place');
    perform record_price(changed, v_price, k.grams);
  else
    changed := kept_in_pantry(k.food);
    k.grams := case when p_change ? 'amount' then k.grams else grams_in_stock(changed.id) end;
    if v_price is not null then
      perform record_price(changed, v_price, k.grams), price_recent_lots(changed, ratio(v_price, k.grams)),
              remember_pack(changed, k.grams, p_change, k.unit_kind);
    end if;
    perform place_stock(p_member, changed, k.grams, p_change ->> 'place') where p_change ? 'place';
    perform date_stock(p_member, changed, k.grams, v_expires) where v_expires is not null;
  end if;
  remark := case when v_action = 'annotate' and p_change ?| '{expires,place}' and grams_in_stock(changed.id) = 0
                   then format('there is no %s in stock to date', changed.name)
                 when v_expires < today_of(p_member) then format('%s has already expired', changed.name) end;
end $$;

-- A batch can be thrown out or eaten by someone with no diary, in whole or in part, dated, or moved.
create function change_batch(p_member users, p_batch foods, p_change jsonb, p_field text) returns text
language plpgsql as $$
declare
  v_pot food_versions := latest_version(p_batch.id);
  v_unit text := unit_key(coalesce(p_change ->> 'unit', 'whole'), country_of(p_member), p_field || '.unit');
  v_share numeric := coalesce((p_change -> 'amount')::numeric, 1) * case v_unit
    when 'whole' then 1 when 'serving' then ratio(1, v_pot.servings)
    else ratio(coalesce(grams_in(v_unit), (p_change -> 'grams_per_unit')::numeric,
                        (select coalesce(ml, usual_ml) * tolerance('usual_density') from units where unit = v_unit)),
               coalesce(v_pot.cooked_g, estimated_cooked_g(v_pot.ingredients))) end;
begin
  if p_change ->> 'action' = 'annotate' then
    update foods
    set place = coalesce(p_change ->> 'place', place), expires = coalesce(
      expiry_date(p_member, p_change ->> 'expires', p_field || '.expires'),
      case when p_change ->> 'place' = 'freezer' then null
           when place = 'freezer' and p_change ? 'place' then today_of(p_member) + 3 else expires end)
    where id = p_batch.id returning * into p_batch;
    return format('%s keeps until about %s', v_pot.food ->> 'name', batch_use_by(p_member, p_batch));
  elsif v_share is null then
    perform fail('invalid_argument',
                 '%s.unit: this batch cannot be measured in %s. | Leave the amount out for all that '
                 'is left, or send a part of 1 whole.', p_field, quoted(p_change ->> 'unit'));
  end if;
  v_share := take_from_batch(p_batch, v_share, p_change ->> 'action' = 'use', null);
  return format('%s%% of the %s is %s, which leaves %s%%', round(100 * v_share), v_pot.food ->> 'name',
                case p_change ->> 'action' when 'use' then 'eaten' else 'thrown out' end,
                round(100 * (share_left(p_batch) - v_share)));
end $$;

-- The household's food that a change names, as a log would find it.
create function own_food_changed(p_member users, p_change jsonb, p_field text) returns foods language plpgsql as $$
declare
  v_food_id text := coalesce(p_change ->> 'food_id',
                             (household_food_named(p_member, name_key(p_change ->> 'food'), true)).food_id);
begin
  if v_food_id is null and p_change ? 'food' then
    v_food_id := (saved_by_short_name(p_member, stock_part(p_member, p_change - 'amount' - 'unit', p_field),
                                      (namings_of(array[phrase_of(p_change ->> 'food')]))[1], true)).food_id;
  end if;
  return household_row(p_member, v_food_id);
end $$;

create function check_change(p_change jsonb, p_is_batch boolean, p_field text) returns void language plpgsql as $$
declare
  v_action text := p_change ->> 'action';
begin
  if (p_change ? 'amount') <> (p_change ? 'unit')
     or (not p_change ? 'amount'
         and (v_action not in ('discard', 'annotate') and not p_is_batch or p_change ? 'price')) then
    perform fail('invalid_argument', '%s.%s: it is required. | Add it and call again.', p_field,
                 case when p_change ? 'amount' then 'unit' else 'amount' end);
  elsif v_action in ('use', 'discard') and p_change ?| '{price,expires,place}' then
    perform fail('invalid_argument', '%s: price, expires and place go with add, set or annotate, not with %s.',
                 p_field, v_action);
  elsif v_action = 'annotate' and not p_change ?| '{price,expires,place}' then
    perform fail('invalid_argument', '%s: annotate needs price, expires or place.', p_field);
  end if;
end $$;

create function pantry_change(p_member users, p_change jsonb, p_number integer, p_is_partial boolean,
                              out food_id bigint, out remarks text[], out problems jsonb)
language plpgsql as $$
declare
  v_field text := format('changes[%s]', p_number - 1);
  v_action text := p_change ->> 'action';
  v_batch foods;
  v_item kitchen_item;
  v_done record;
  v_next text;
begin
  problems := '[]'::jsonb;
  if v_action in ('use', 'discard') or (v_action = 'annotate' and not p_change ? 'price') then
    v_batch := own_food_changed(p_member, p_change, v_field);
  end if;
  perform check_change(p_change, v_batch.kind is not distinct from 'batch', v_field);
  if v_batch.kind = 'batch' then
    remarks := array[change_batch(p_member, v_batch, p_change, v_field)];
    return;
  end if;
  if v_action = 'add' and p_change ? 'price' and is_not_food(p_change) then
    perform record_till_line(p_member, 'unstocked', price_paid(p_change, v_field));
    remarks := array[format('%s is counted as spent, and is not kept in the pantry', p_change ->> 'food')];
    return;
  end if;
  v_item := stock_item(p_member, p_change, v_field, p_number, v_action = 'add');
  problems := case when v_action in ('use', 'discard') and v_item.problems = '[]'
                   then misnamed_problems(p_member, v_item, p_number) else v_item.problems end;
  if problems = '[]' then
    v_done := apply_change(p_member, v_item, p_change, v_field);
    food_id := (v_done.changed).id;
    remarks := array[nullif(v_item.remark, ''), v_done.remark];
  end if;
exception when sqlstate 'MM000' then
  if not p_is_partial then
    raise;
  end if;
  get stacked diagnostics v_next = pg_exception_hint;
  problems := jsonb_build_array(problem('unresolved_amount', p_number, rtrim(sqlerrm || ' ' || v_next), '{}'));
end $$;

create function macromcp_api.update_pantry(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'update_pantry', p_args);
  v_began_at timestamptz := clock_timestamp();
  v_is_partial boolean := p_args @> '{"partial": true}';
  v_problems jsonb := '[]'::jsonb;
  v_remarks text[] := '{}'::text[];
  v_changed bigint[] := '{}'::bigint[];
  v_reserved jsonb;
  v_done record;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  -- A change is resolved against the stock that the ones before it left, so a refusal has to undo those.
  begin
    for v_at in 1 .. jsonb_array_length(p_args -> 'changes') loop
      v_done := pantry_change(v_member, p_args -> 'changes' -> (v_at - 1), v_at, v_is_partial);
      v_problems := v_problems || v_done.problems;
      v_changed := v_changed || v_done.food_id;
      v_remarks := v_remarks || v_done.remarks;
    end loop;
    if v_problems <> '[]' and not v_is_partial then
      raise sqlstate 'MM001';
    end if;
  exception when sqlstate 'MM001' then
    return kitchen_refusal(v_problems);
  end;
  perform record_till(v_member, p_args, v_began_at);
  v_reserved := reserved_stock(v_member);
  return remembered_reply(v_member, 'update_pantry', p_args, jsonb_build_object(
    'stock', (select coalesce(jsonb_agg(stock_json(v_member, f, v_reserved) order by array_position(v_changed, id)),
                              '[]')
              from pantry_foods f where id = any (v_changed)),
    'problems', case when v_is_partial then v_problems end,
    'next', case when v_problems = '[]' then 'Updated.'
                 else 'Updated, but for the lines in problems. Send only those again, or tell the user of them.' end
      || coalesce(' Tell the user: ' || nullif(array_to_string(v_remarks, '; '), '') || '.', '')));
end $$;

grant execute on function macromcp_api.update_pantry to macromcp_member;
