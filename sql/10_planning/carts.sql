-- Carts and the shopping list. A cart stores what is needed; it is rounded up and priced when it is shown.

-- One line for each food, and for each name and unit of the rest.
create function merged_lines(p_items jsonb) returns setof cart_line language sql stable as $$
  select (array_agg(food order by ordinality))[1], sum(grams), min(name), sum(amount), min(unit), min(place),
         bool_or(is_need)
  from jsonb_populate_recordset(null::cart_line, p_items) with ordinality
  group by (food).food_key, name_key(name), name_key(unit) order by min(ordinality)
$$;

-- How a shop in the member's country sells a food, by its reading, else its concept, else its nearest class.
create function pack_of(p_member users, p_food pantry_foods) returns packs language plpgsql stable as $$
begin
  return (
    select sold from readings reading join concepts on concepts.id = concept,
      unnest(array[reading.id, concept] || classes) with ordinality as kinds (kind, place)
        join packs sold on sold.food = kinds.kind and country in ('', (select country_of(p_member)))
    where reading.id = p_food.reading_id
    order by least(place, 3), (select cardinality(class.classes) from concepts class where class.id = kinds.kind) desc,
             country desc limit 1);
end $$;

-- What to buy for a line: the pack last bought, else for a need a shop's packs, else whole pieces. Of a shop's sizes it
-- is the one with least left over. A fiftieth short is not worth another, unless a plan would then lack it.
create function purchase_for(p_member users, p_line cart_line, out grams numeric, out about text, out each_g numeric,
                             out place text)
language plpgsql stable as $$
declare
  v_piece record := piece_of(p_line.food, figures_of(p_member, p_line.food), kitchen_tags_of((p_line.food).name, null));
  v_own_g numeric := (known_to_pantry(p_member, p_line.food)).pack_g;
  v_sold packs := case when p_line.is_need and v_own_g is null then pack_of(p_member, p_line.food) end;
  v_size numeric;
  v_count numeric;
begin
  select size, packs into v_size, v_count
  from unnest(coalesce(v_sold.sizes, array[coalesce(v_own_g, case when v_piece.unit <> 'slice'
                                                    then v_piece.grams end)]))
         size, greatest(ceil(p_line.grams / size - case when p_line.is_need then 0 else 0.02 end), 1) packs
  order by size * packs * (1 + tolerance('pack_bother_share') * packs) limit 1;
  grams := coalesce(v_size * v_count, 10 * ceil(p_line.grams / 10) * nullif(p_line.is_need, false)::integer,
                    p_line.grams);
  select v_size, place_named(v_sold.pack) into each_g, place;
  about := case
    -- A bag of potatoes is not 11.7 of them.
    when v_piece.unit = 'whole' and v_own_g % v_piece.grams > 0 then null
    when v_sold.pack is null or v_piece.unit = 'whole' and v_size % v_piece.grams = 0 and v_size > v_piece.grams
      then counted_as(p_member, p_line.food, grams)
    else format('%s %s (%s)', v_count, case when v_count > 1 then plural_text(v_sold.pack, null) else v_sold.pack end,
                concat(pack_size_text(p_member, p_line.food, v_size), case when v_count > 1 then ' each' end)) end;
end $$;

create function pack_size_text(p_member users, p_food pantry_foods, p_grams numeric) returns text
language plpgsql stable as $$
declare
  v_ml numeric := case when 'poured' = any (kitchen_tags_of(p_food.name, null))
                    then round(p_grams / (figures_of(p_member, p_food)).density, -1) end;
begin
  return bulk_text(p_grams, v_ml, uses_ounces(p_member))
    || case when 'canned' = any ((reading_by_id(p_food.reading_id)).facets)
                 and (reading_by_id(p_food.reading_id)).waste_pct > 0 then ' drained' else '' end;
end $$;

create function priced_lines(p_member users, p_items jsonb)
returns table (line cart_line, name text, aisle text, grams numeric, about text, cost numeric, each_g numeric,
               place text) language sql stable as $$
  select line, title, coalesce((select min(aisle) from shelf_lives where place = kept_in),
                               (shelf_life_of(title, (line.food).food_id)).aisle, 'other'),
         coalesce(bought.grams, 0), bought.about, ratio(book.price * coalesce(bought.grams, 0), book.grams),
         bought.each_g, kept_in
  from merged_lines(p_items) line left join lateral (
      select * from purchase_for(p_member, line) where line.grams > 0 offset 0) bought on true,
    coalesce((line.food).name, line.name) title, coalesce(line.place, bought.place) kept_in,
    book_price(p_member, (line.food).food_key) book
$$;

create function cart_json(p_member users, p_items jsonb) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_build_object(
      'items', coalesce(jsonb_agg(jsonb_build_object(
        'food_id', pantry_food_id(p_member, (line).food), 'name', name, 'aisle', aisle, 'grams', tenth(grams),
        'needed_g', nullif(tenth((line).grams), tenth(grams)), 'amount', (line).amount, 'unit', (line).unit,
        'about', case when grams > 0 then about
                      else concat_ws(' ', (line).amount, nullif((line).unit, 'whole')) end,
        'cost', to_the_cent(cost)) order by aisle = 'other', aisle = 'household', aisle, lower(name)), '[]'),
      'currency', currency_of(p_member), 'cost', to_the_cent(sum(cost)),
      'unpriced', array_agg(name) filter (where cost is null))
    from priced_lines(p_member, p_items));
end $$;

-- A food with no amount is its last pack. Whatever cannot be weighed, food or not, is listed as it was said.
create function listed_line(p_member users, p_spec jsonb, p_field text, p_number integer,
                            out line cart_line, out item kitchen_item)
language plpgsql as $$
begin
  if p_spec ? 'amount' and not p_spec ? 'unit' then
    p_spec := p_spec || '{"unit": "whole"}';
  end if;
  item := stock_item(p_member, p_spec, p_field, p_number, true);
  if item.problems = '[]' and p_spec ? 'amount' and (item.food).own_figures is distinct from '{}' then
    line := row(item.food, item.grams, null, null, null, place_named(p_spec ->> 'food'), null);
  elsif item.problems = '[]' and not p_spec ? 'amount' and (item.food).pack_g is not null then
    line := row(item.food, (item.food).pack_g, null, null, null, place_named(p_spec ->> 'food'), null);
  else
    line := row(null, 0, coalesce(p_spec ->> 'food', (item.food).name), coalesce((p_spec -> 'amount')::numeric, 1),
                coalesce(p_spec ->> 'unit', 'whole'), null, null);
  end if;
end $$;

create function lines_json(p_uses stock_use[]) returns jsonb language sql stable as $$
  select coalesce(jsonb_agg(case
    when grams > 0 then jsonb_build_object('food', food, 'grams', ceil(round(grams, 3)), 'is_need', true)
    else jsonb_build_object('grams', 0, 'name', (food).name, 'amount', 1, 'unit', 'whole') end), '[]')
  from unnest(p_uses)
$$;

create function own_cart(p_member users, p_cart_id text) returns cart_steps language plpgsql as $$
declare
  v_id bigint := id_number(p_cart_id, 'cart', 'cart_id');
  v_cart cart_steps := (select s from cart_steps s where cart_id = v_id and household_id = p_member.household_id
                        order by id desc limit 1);
begin
  if v_cart.id is null then
    perform fail('not_found', 'cart_id: your household has no cart with this id. | '
                              'shop with action list shows the open ones.');
  end if;
  return v_cart;
end $$;

create function open_carts(p_member users) returns setof cart_steps language sql stable as $$
  select * from (select distinct on (cart_id) * from cart_steps where household_id = p_member.household_id
                 order by cart_id desc, id desc) latest
  where status in ('proposed', 'approved')
$$;

create function items_of_carts(p_carts cart_steps[]) returns jsonb language sql stable as $$
  select coalesce(jsonb_agg(item order by cart_id), '[]') from unnest(p_carts), jsonb_array_elements(items) item
$$;

-- A cart goes on being for what it was first listed for.
create function record_step(p_member users, p_cart_id bigint, p_status text, p_items jsonb,
                            p_listed_for text default null) returns cart_steps
language plpgsql as $$
declare
  v_id bigint := nextval('cart_steps_id_seq');
  v_step cart_steps;
begin
  insert into cart_steps (id, household_id, cart_id, status, items, by_member, via, listed_for)
  values (v_id, p_member.household_id, coalesce(p_cart_id, v_id), p_status, p_items, p_member.id, called_via(),
          coalesce(p_listed_for, (select listed_for from cart_steps where id = p_cart_id)))
  returning * into v_step;
  return v_step;
end $$;
