-- Every change of stock. Callers hold the household's lock.

create function move_stock(p_member users, p_lot_id bigint, p_grams numeric, p_cause text) returns void
language plpgsql as $$
begin
  if p_grams <> 0 then
    insert into pantry_ledger (household_id, lot_id, grams, cause)
    values (p_member.household_id, p_lot_id, p_grams, p_cause);
    update pantry_lots set grams = grams + p_grams where id = p_lot_id;
  end if;
end $$;

create function shelf_life_of(p_name text, p_food_id text) returns shelf_lives language plpgsql stable as $$
declare
  v_category text := (select category from source_foods where food_id = p_food_id);
begin
  return (select shelf from shelf_lives shelf
          where case field when 'name' then p_name else v_category end collate "C" ~* pattern
          order by position limit 1);
end $$;

-- Without a place it goes where such food is kept, and without a date it gets a guess.
create function add_stock(p_member users, p pantry_foods, p_grams numeric, p_expires date, p_cause text,
                          p_place text default null, p_price_per_g numeric default null)
returns void language plpgsql as $$
declare
  v_shelf shelf_lives := shelf_life_of(p.name, p.food_id);
  v_place text := coalesce(p_place, v_shelf.place);
  v_guess date := case when p_expires is null then today_of(p_member)
    + case v_place when 'freezer' then coalesce(v_shelf.frozen_days, 90) else v_shelf.days end end;
  v_lot_id bigint := (
    select min(id) from pantry_lots
    where pantry_food_id = p.id and grams > 0
      and (expires, place, guessed_expiry, price_per_g)
        is not distinct from (p_expires, v_place, v_guess, p_price_per_g));
begin
  if v_lot_id is null and p_grams > 0 then
    insert into pantry_lots (household_id, pantry_food_id, expires, place, guessed_expiry, price_per_g)
    values (p_member.household_id, p.id, p_expires, v_place, v_guess, p_price_per_g) returning id into v_lot_id;
  end if;
  perform move_stock(p_member, v_lot_id, p_grams, p_cause);
end $$;

-- Moves this much of the stock, newest first. Freezing or thawing ends the date that it had.
create function place_stock(p_member users, p pantry_foods, p_grams numeric, p_place text) returns void
language plpgsql as $$
declare
  v_lot pantry_lots;
begin
  for v_lot in select * from pantry_lots
               where pantry_food_id = p.id and grams > 0 and place is distinct from p_place order by id desc loop
    exit when p_grams <= 0;
    perform move_stock(p_member, v_lot.id, -least(p_grams, v_lot.grams), 'set');
    perform add_stock(p_member, p, least(p_grams, v_lot.grams),
                      case when p_place <> 'freezer' and v_lot.place is distinct from 'freezer' then v_lot.expires end,
                      'set', p_place, v_lot.price_per_g);
    p_grams := p_grams - v_lot.grams;
  end loop;
end $$;

-- Takes as much as there is, soonest expiry first, and returns that. What had expired by p_eaten_on goes last.
create function take_stock(p_member users, p_pantry_food_id bigint, p_grams numeric, p_eaten_on date, p_cause text)
returns numeric language plpgsql as $$
declare
  v_wanted numeric := p_grams;
  v_lot pantry_lots;
begin
  for v_lot in select * from pantry_lots where pantry_food_id = p_pantry_food_id and grams > 0
               order by (expires < p_eaten_on) is true, coalesce(expires, guessed_expiry), id loop
    perform move_stock(p_member, v_lot.id, -least(v_wanted, v_lot.grams), p_cause);
    v_wanted := v_wanted - least(v_wanted, v_lot.grams);
    exit when v_wanted = 0;
  end loop;
  return p_grams - v_wanted;
end $$;

-- What is past its date, by the packet or by a guess. Null if none is.
create function expired_grams(p_member users, p_pantry_food_id bigint) returns numeric language plpgsql stable as $$
begin
  return (select sum(grams) from pantry_lots where pantry_food_id = p_pantry_food_id and grams > 0
            and coalesce(expires, guessed_expiry) < today_of(p_member));
end $$;

-- Gives this much of the stock a date: what has none first, then what came last. A repeat moves nothing.
create function date_stock(p_member users, p pantry_foods, p_grams numeric, p_expires date) returns void
language plpgsql as $$
declare
  v_wanted numeric := p_grams - (select coalesce(sum(grams), 0) from pantry_lots
                                 where pantry_food_id = p.id and expires = p_expires);
  v_lot pantry_lots;
begin
  for v_lot in select * from pantry_lots
               where pantry_food_id = p.id and grams > 0 and expires is distinct from p_expires
               order by expires is null desc, id desc loop
    exit when v_wanted <= 0;
    perform move_stock(p_member, v_lot.id, -least(v_wanted, v_lot.grams), 'set');
    perform add_stock(p_member, p, least(v_wanted, v_lot.grams), p_expires, 'set', v_lot.place, v_lot.price_per_g);
    -- If some of the new, undated food has been eaten, older food keeps its own date.
    exit when v_lot.expires is null;
    v_wanted := v_wanted - v_lot.grams;
  end loop;
end $$;

-- Without a new date, what is missing is the oldest, and what is extra is like the newest.
create function count_stock(p_member users, p pantry_foods, p_grams numeric, p_expires date, p_place text)
returns void language plpgsql as $$
declare
  v_had numeric := grams_in_stock(p.id);
  v_latest date := (select expires from pantry_lots where pantry_food_id = p.id and grams > 0
                    order by expires desc limit 1);
  v_kept numeric := case when p_expires is null then least(p_grams, v_had) else 0 end;
begin
  perform take_stock(p_member, p.id, v_had - v_kept, null, 'set');
  perform add_stock(p_member, p, p_grams - v_kept, coalesce(p_expires, v_latest), 'set', p_place);
  perform place_stock(p_member, p, p_grams, p_place) where p_place is not null;
  update pantry_foods set counted_at = clock_timestamp() where id = p.id;
end $$;
