-- What logs and batches take from stock. A correction, a restore or an edit draws on the stock as it stood when the
-- entry was first made (p_as_of), so that old food never comes out of what has been bought since.

create function has_pantry(p_member users) returns boolean language plpgsql stable as $$
begin
  return exists (select from pantry_foods where household_id = p_member.household_id);
end $$;

create function drawn_by(p_cause text) returns table (pantry_food_id bigint, grams numeric, first_id bigint)
language sql stable as $$
  select l.pantry_food_id, -sum(e.grams), min(e.id)
  from pantry_ledger e join pantry_lots l on l.id = e.lot_id
  where e.cause = p_cause group by 1
$$;

create function first_drawn_at(p_cause text, p_recorded_at timestamptz) returns timestamptz language sql stable as $$
  select coalesce(min(recorded_at), p_recorded_at) from pantry_ledger where cause = p_cause
$$;

-- p_bases is the amount in the food's own 100 ml or servings, for when it has no weight.
create function draw_food(
  p_member users, p_food_key text, p_grams numeric, p_bases numeric, p_eaten_at timestamptz,
  p_as_of timestamptz, p_cause text
) returns void language plpgsql as $$
declare
  v_date date := log_date_of(p_eaten_at, p_member.timezone, p_member.rollover_hour);
  v_from record := stock_source(p_member, p_food_key, v_date, p_as_of);
  v_grams numeric;
begin
  if v_from.yield is null then
    v_from := stock_source(p_member, p_food_key, null, p_as_of);
  end if;
  v_grams := round(ratio(coalesce(p_grams, p_bases * (v_from.source).basis_g), v_from.yield), 6);
  if v_grams > 0 and p_as_of is not null then
    v_grams := least(v_grams, grams_in_stock((v_from.source).id, null, p_as_of)
                              - coalesce((select grams from drawn_by(p_cause)
                                          where pantry_food_id = (v_from.source).id), 0));
  end if;
  if v_grams > 0 and (p_eaten_at < (v_from.source).counted_at) is not true then
    perform take_stock(p_member, (v_from.source).id, trim_scale(v_grams), v_date, p_cause);
  end if;
end $$;

-- A count made since the draw has already taken it into account.
create function give_back(p_member users, p_cause text) returns void language plpgsql as $$
declare
  v_draw record;
begin
  for v_draw in
    select e.lot_id, sum(e.grams) as grams
    from pantry_ledger e join pantry_lots l on l.id = e.lot_id
      join pantry_foods f on f.id = l.pantry_food_id
    where e.cause = p_cause and e.recorded_at > coalesce(f.counted_at, '-infinity')
    group by e.lot_id having sum(e.grams) < 0
  loop
    perform move_stock(p_member, v_draw.lot_id, -v_draw.grams, p_cause);
  end loop;
end $$;

-- p_earlier_id is the log that this one corrects, or itself when it is restored. Returns what to tell the user.
create function draw_for_log(p_member users, p_log_id bigint, p_earlier_id bigint) returns text language plpgsql as $$
declare
  v_pot planned_meals;
  v_log meal_logs;
  v_as_of timestamptz;
  g item_ingredients;
begin
  if has_plans(p_member) then
    v_pot := eat_planned(p_member, p_log_id);
  end if;
  if not has_pantry(p_member) then
    return null;
  end if;
  while p_earlier_id is not null loop
    v_log := own_log(p_member, p_earlier_id, 'log_id');
    exit when not v_log.from_pantry;
    v_as_of := first_drawn_at('log_' || v_log.id, v_log.logged_at);
    p_earlier_id := v_log.supersedes_id;
  end loop;
  v_log := own_log(p_member, p_log_id, 'log_id');
  for g in select * from item_ingredients where log_id = p_log_id and v_log.from_pantry
           order by item_position, position loop
    continue when v_pot.id is not null and is_from_dish(g, v_pot.dish);
    perform draw_food(p_member, eaten_key(p_member, g.food_id, g.name, g.reading_id),
                      g.unit_grams * g.units_eaten, g.unit_share * g.units_eaten,
                      v_log.eaten_at, v_as_of, 'log_' || p_log_id);
  end loop;
  return nullif(concat_ws('; ', draw_remark('log_' || p_log_id), draw_remark(v_pot.cooked_as)), '');
end $$;

-- Brings a batch's draw into line with its ingredients.
create function settle_batch(p_member users, p_id bigint) returns void language plpgsql as $$
declare
  v_batch foods := (select f from foods f where id = p_id);
  v_as_of timestamptz;
  v_part record;
begin
  if v_batch.kind = 'batch' and has_pantry(p_member) then
    v_as_of := case when v_batch.created_at < now() then first_drawn_at('batch_' || p_id, v_batch.created_at) end;
    perform give_back(p_member, 'batch_' || p_id);
    for v_part in select * from leaves_of(p_member, (latest_version(p_id)).ingredients)
                  where v_batch.from_pantry and not v_batch.removed loop
      perform draw_food(p_member, eaten_key(p_member, v_part.food_id, v_part.name, v_part.reading_id),
                        v_part.grams, v_part.bases, v_batch.created_at, v_as_of, 'batch_' || p_id);
    end loop;
  end if;
end $$;

-- For the model to pass on, or null if nothing was taken.
create function draw_remark(p_cause text) returns text language plpgsql stable as $$
begin
  return (
    select 'taken from the pantry: ' || string_agg(
      format('%s g %s%s', tenth(taken.grams), name, case when grams_in_stock(id) = 0 then ' (the last of it)' end),
      ', ' order by first_id)
    from drawn_by(p_cause) taken join pantry_foods on id = pantry_food_id where taken.grams > 0);
end $$;

-- Gives back what a log holds of the household's food, when it stops counting.
create function release_log(p_member users, p_log_id bigint) returns void language plpgsql as $$
begin
  perform move_shares(ingredients_of(p_log_id), -1);
  perform release_stock(p_member, p_log_id);
end $$;

create function release_stock(p_member users, p_log_id bigint) returns void language plpgsql as $$
begin
  perform give_back(p_member, 'log_' || p_log_id);
  perform uneat_planned(p_member, p_log_id);
end $$;

-- Takes it again, when the log is restored.
create function reclaim_log(p_member users, p_log_id bigint) returns void language plpgsql as $$
begin
  perform take_shares_again(p_log_id);
  perform draw_for_log(p_member, p_log_id, p_log_id);
end $$;
