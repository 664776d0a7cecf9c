-- What `eaten` comes to on each day with food, so that a long range reads one row a day. It holds nothing of its own:
-- the installer builds it anew, no backup has it, and whatever changes a day calls add_to_day or refresh_days.
create table day_totals (
  user_id bigint references users,
  log_date date,
  nutrients nutrients not null,
  portions day_portion[] not null,
  -- Of its meals, items and ingredients, removed ones too. A search passes over the days that lack a word.
  name_keys text[] not null,
  first_bite bite,
  last_bite bite,
  drinks day_drink[] not null,
  primary key (user_id, log_date)
);
call keep_to_member('day_totals', 'select, insert, update, delete');

create function portion_of(p_part item_ingredients) returns day_portion language plpgsql stable as $$
declare
  v_times numeric := p_part.unit_share * p_part.units_eaten;
  v_kcal numeric := v_times * p_part.kcal;
  v_dose numeric;
begin
  if p_part.source <> 'reference'
     and coalesce(p_part.unit_grams, p_part.unit_ml, 0) * p_part.units_eaten <= tolerance('supplement_g') then
    v_dose := case when v_kcal <= case when p_part.source = 'imported' and p_part.unit_grams is null
      then tolerance('unweighed_supplement_kcal') else tolerance('supplement_kcal') end then v_times end;
  end if;
  return row(p_part.micronutrient_set_id, p_part.source, v_times, v_kcal, case when p_part.estimated then v_kcal end,
             v_dose, v_dose)::day_portion;
end $$;

-- The portions with these ingredients added: one for each set of micronutrients and source.
create function merged_portions(p_portions day_portion[], p_parts item_ingredients[]) returns setof day_portion
language sql stable as $$
  select set_id, source, sum(times), sum(kcal), sum(estimated_kcal), sum(small_times), max(dose)
  from unnest(p_portions || array(select portion_of(part) from unnest(p_parts) part))
  group by set_id, source order by set_id, source
$$;

create function name_keys_on(p_user_id bigint, p_date date) returns setof text language sql stable as $$
  select distinct unnest(array[meal.name_key, item.name_key, part.name_key])
  from meals meal, lateral (select id from meal_logs where meal_id = meal.id offset 0) log,
    lateral (select name_key, position from log_items where log_id = log.id offset 0) item,
    lateral (select name_key from item_ingredients
             where log_id = log.id and item_position = item.position offset 0) part
  where meal.user_id = p_user_id and meal.log_date = p_date order by 1
$$;

-- Water, black coffee and the like neither open nor close the window.
create function bite_of(p_eaten_at timestamptz, p_timezone text, p_kcal numeric) returns bite
language sql immutable as $$
  select case when p_kcal >= tolerance('eating_window_kcal') then row(p_eaten_at, p_timezone)::bite end
$$;

create function drinks_in(p_parts item_ingredients[]) returns day_drink[] language plpgsql immutable as $$
declare
  v_drinks day_drink[] := '{}'::day_drink[];
  v_part item_ingredients;
begin
  foreach v_part in array coalesce(p_parts, '{}') loop
    continue when v_part.kcal is distinct from 0;
    v_drinks := v_drinks
      || row(v_part.name, v_part.food_id, coalesce(v_part.unit_ml, v_part.unit_grams) * v_part.units_eaten)::day_drink;
  end loop;
  return v_drinks;
end $$;

create function rolled_up_days(p_user_id bigint, p_dates date[]) returns setof day_totals language sql stable as $$
  select p_user_id, day, nutrients_of_all(parts), array(select portion from merged_portions('{}', parts) portion),
         array(select * from name_keys_on(p_user_id, day)), bites[1], bites[cardinality(bites)], drinks_in(parts)
  from (select distinct unnest(p_dates) as day) days,
    lateral (select array_agg(part) as parts from ingredients_on(p_user_id, day) part having count(*) > 0) food,
    lateral (select array_remove(array_agg(bite order by bite), null) as bites
             from (select bite_of(eaten_at, timezone, kcal) as bite
                   from (select log_id, sum((nutrients_of(part)).kcal) as kcal from unnest(parts) part group by 1) logs,
                     lateral (select eaten_at, timezone from meal_logs where id = log_id offset 0) log) times) eating
$$;

-- For a new log that replaces none. A day whose logs were all removed has no row, but still has their names.
create function add_to_day(p_user_id bigint, p_date date, p_nutrients nutrients, p_parts item_ingredients[],
                           p_name_keys text[], p_bite bite) returns void language plpgsql as $$
begin
  update day_totals set
    nutrients = add_up(array[nutrients, p_nutrients]),
    portions = array(select portion from merged_portions(portions, p_parts) portion),
    name_keys = name_keys || array(select key from unnest(p_name_keys) key where key <> all (name_keys)),
    first_bite = least(first_bite, p_bite), last_bite = greatest(last_bite, p_bite),
    drinks = drinks || drinks_in(p_parts)
  where user_id = p_user_id and log_date = p_date;
  if not found then
    insert into day_totals
    values (p_user_id, p_date, p_nutrients, array(select portion from merged_portions('{}', p_parts) portion),
            array(select * from name_keys_on(p_user_id, p_date)), p_bite, p_bite, drinks_in(p_parts));
  end if;
end $$;

create function refresh_days(p_user_id bigint, p_dates date[]) returns void language plpgsql
set enable_seqscan = off set jit = off as $$
begin
  delete from day_totals where user_id = p_user_id and log_date = any (p_dates);
  insert into day_totals select * from rolled_up_days(p_user_id, p_dates);
end $$;

create function refresh_days_of_logs(p_user_id bigint, p_log_ids bigint[]) returns void language plpgsql as $$
begin
  perform refresh_days(p_user_id, array(
    select (select log_date from meals where id = (select meal_id from meal_logs where id = changed.id))
    from unnest(p_log_ids) changed (id)));
end $$;

create function refresh_every_day() returns void language plpgsql as $$
begin
  perform refresh_days(user_id, array_agg(distinct log_date)) from meals group by user_id;
end $$;
