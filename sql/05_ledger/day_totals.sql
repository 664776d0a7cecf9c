-- What `eaten` comes to on each day with food, so that a long range reads one row a day. It holds nothing of its own:
-- the installer builds it anew, no backup has it, and whatever changes a day calls refresh_days.
create table day_totals (
  user_id bigint references users,
  log_date date,
  nutrients nutrients not null,
  portions day_portion[] not null,
  -- Of its meals, items and ingredients, removed ones too. A search passes over the days that lack a word.
  name_keys text[] not null,
  primary key (user_id, log_date)
);
call keep_to_member('day_totals', 'select, insert, delete');

-- With p_food_keys, only those foods.
create function day_portions(p_user_id bigint, p_date date, p_food_keys text[])
returns table (subtotal nutrients, portion day_portion) language sql stable as $$
  select total(nutrients), row(micronutrient_set_id, source, sum(times), sum((nutrients).kcal),
                               sum((nutrients).kcal) filter (where estimated),
                               sum(times) filter (where is_small), max(times) filter (where is_small))::day_portion
  from (select *, source <> 'reference' and coalesce(grams, ml, 0) <= 15
                    and (nutrients).kcal <= case when source = 'imported' and grams is null then 5 else 50 end
                  as is_small
        from eaten where user_id = p_user_id and log_date = p_date offset 0) parts
  where p_food_keys is null or is_one_of(p_food_keys, name_key, log_id, item_position)
  group by micronutrient_set_id, source
$$;

create function rolled_up_days(p_user_id bigint, p_dates date[]) returns setof day_totals language sql stable as $$
  select p_user_id, day, food.nutrients, food.portions, array(
    select distinct unnest(array[meal.name_key, item.name_key, part.name_key])
    from meals meal, lateral (select id from meal_logs where meal_id = meal.id offset 0) log,
      lateral (select name_key, position from log_items where log_id = log.id offset 0) item,
      lateral (select name_key from item_ingredients
               where log_id = log.id and item_position = item.position offset 0) part
    where meal.user_id = p_user_id and meal.log_date = day order by 1)
  from (select distinct unnest(p_dates) as day) days,
    lateral (select total(subtotal) as nutrients, array_agg(portion order by portion) as portions
             from day_portions(p_user_id, day, null) having count(*) > 0) food
$$;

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

create function day_nutrients(p_member users, p_date date) returns nutrients language plpgsql stable as $$
begin
  return coalesce((select nutrients from day_totals where user_id = p_member.id and log_date = p_date),
                  row(null, null, null, null, null, null, null, null)::nutrients);
end $$;
