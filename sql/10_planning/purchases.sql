-- Buying what is on the list, in whole or in part. Each function returns what to tell the user.

create function is_line_for(p_line cart_line, p_food pantry_foods, p_name text) returns boolean
language sql stable as $$
  select coalesce((p_line.food).food_key = p_food.food_key
                  or name_key(coalesce(p_line.name, (p_line.food).name)) in (name_key(p_name), name_key(p_food.name)),
                  false)
$$;

-- Is this the line's food in fewer words, as "milk" is of "milk, whole"? "Coconut milk" is another food. A kind
-- with the same figures, as plum tomatoes are of tomatoes, does as well.
create function is_short_for_line(p_name text, p_line_name text) returns boolean language plpgsql stable strict as $$
declare
  v_name phrase := phrase_of(p_name);
  v_line phrase := phrase_of(p_line_name);
  v_concept text := sure_concept(v_name);
  v_line_concept text := sure_concept(v_line);
begin
  return families_of(v_name.facets) <@ families_of(v_line.facets) and (
    v_concept is not distinct from v_line_concept
      and (v_name.terms <@ v_line.terms or v_concept is null and v_line.terms <@ v_name.terms)
    or exists (select from concepts join readings kind on kind.concept = concepts.id
                 join readings plain on plain.food_id = kind.food_id and plain.concept = v_line_concept
               where concepts.id = v_concept and v_line_concept = any (classes) and concepts.kind = 'grown'));
end $$;

-- What a line of a receipt puts in the pantry. Where it is a line of the list, it is that food, in that line's packs.
create function bought_item(p_member users, p_spec jsonb, p_field text, p_number integer, p_list jsonb,
                            out item kitchen_item, out name text, out place text) language plpgsql as $$
declare
  v_listed record;
begin
  item := (listed_line(p_member, p_spec, p_field, p_number)).item;
  name := coalesce(p_spec ->> 'food', (item.food).name);
  select * into v_listed from priced_lines(p_member, p_list) listed
  where is_line_for(line, item.food, p_spec ->> 'food') or is_short_for_line(p_spec ->> 'food', listed.name)
  order by is_line_for(line, item.food, p_spec ->> 'food') desc, grams desc limit 1;
  if found then
    select v_listed.name, v_listed.place into name, place;
    item := row(case when v_listed.grams > 0 then (v_listed.line).food else item.food end, case
      when not p_spec ? 'amount' then v_listed.grams when item.problems = '[]' then item.grams
      when not is_measured(unit_kind(unit_key(coalesce(p_spec ->> 'unit', 'whole'), null, p_field || '.unit')))
        then (p_spec -> 'amount')::numeric * v_listed.each_g end, '[]', null, item.unit_kind);
  elsif not p_spec ?| '{amount,price}' then
    perform fail('invalid_argument', '%s.amount: it is required, since %s is not on the list.', p_field, quoted(name));
  elsif not p_spec ? 'amount' or item.problems <> '[]' then
    item.grams := null;
  end if;
end $$;

create function buy_all(p_member users, p_carts cart_steps[]) returns text[] language plpgsql as $$
declare
  v_items jsonb := items_of_carts(p_carts);
begin
  perform add_stock(p_member, kept_in_pantry((line).food), grams, null, 'cart_' || p_carts[1].cart_id, place)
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

create function buy_some(p_member users, p_carts cart_steps[], p_items jsonb) returns text[] language plpgsql as $$
declare
  v_left cart_steps[] := p_carts;
  v_stocked text[];
  v_remarks text[];
  v_spec jsonb;
  v_field text;
  v_item kitchen_item;
  v_bought record;
begin
  for v_at in 1 .. jsonb_array_length(p_items) loop
    v_spec := p_items -> (v_at - 1);
    v_field := format('items[%s]', v_at - 1);
    v_bought := bought_item(p_member, v_spec, v_field, v_at, items_of_carts(v_left));
    v_item := v_bought.item;
    if v_item.grams > 0 then
      perform stock_purchase(p_member, v_item, v_spec || jsonb_strip_nulls(jsonb_build_object('place', v_bought.place)),
                             v_field, 'cart_' || p_carts[1].cart_id);
      v_stocked := v_stocked || amount_spoken(jsonb_build_object('grams', v_item.grams, 'name', (v_item.food).name));
    else
      perform record_till_line(p_member, 'unstocked', price_paid(v_spec, v_field));
      v_remarks := array_remove(v_remarks || case when not is_not_food(v_spec)
        then format('%s is not in the pantry, for want of a weight', v_bought.name) end, null);
    end if;
    v_left := ticked_off(v_left, v_item.food, v_bought.name, nullif(v_item.grams, 0));
  end loop;
  perform record_step(p_member, before.cart_id, case when rest.items = '[]' then 'bought' else 'approved' end,
                      coalesce(nullif(rest.items, '[]'), before.items))
  from unnest(p_carts) before join unnest(v_left) rest using (id)
  where rest.items <> to_jsonb(array(select merged_lines(before.items)));
  return array_remove(('the pantry now has ' || spoken_list(v_stocked)) || v_remarks, null);
end $$;
