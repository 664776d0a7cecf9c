-- A log never changes, so it is summed and laid out once, as it is stored. Like day_totals this holds nothing of its
-- own. A log with no row for the member's present tracking, such as an imported one, is worked out when it is read.
create table shown_logs (
  log_id bigint primary key,
  user_id bigint not null references users,
  tracking tracking not null,
  nutrients nutrients not null,
  items jsonb not null
);
call keep_to_member('shown_logs', 'select, insert, delete');

-- One query works out all of a day's logs that have no row, since starting a query costs more than running it.
create function shown_log(p_log_id bigint, p_tracking tracking) returns table (nutrients nutrients, items jsonb)
language sql stable as $$
  select nutrients, items from shown_logs where log_id = p_log_id and tracking = p_tracking
  union all
  select shown.* from (
    select array(select i from log_items i where log_id = p_log_id) as items,
           array(select g from item_ingredients g where log_id = p_log_id order by item_position, position) as parts
    offset 0) stored, shown_items(stored.items, stored.parts, p_tracking) shown
  limit 1
$$;

-- After a change of what the member tracks, so that their latest days are as quick to read as before.
create function show_latest_logs(p_member users) returns void language plpgsql as $$
declare
  v_tracking tracking := tracking_of(p_member);
begin
  with latest as (select l.id from (select id from meals where user_id = p_member.id order by log_date desc
                                    limit tolerance('reshown_meals')) m,
                    lateral (select id from live_logs where meal_id = m.id offset 0) l),
  stale as (delete from shown_logs where log_id = any (array(table latest)) and tracking <> v_tracking returning log_id)
  insert into shown_logs select log_id, p_member.id, v_tracking, shown.* from stale,
    shown_log(log_id, v_tracking) shown;
end $$;

create function eaten_logs(p_user_id bigint, p_date date, p_tracking tracking)
returns table (meal_id bigint, id bigint, nutrients nutrients) language sql stable as $$
  select m.id, l.id, shown.nutrients
  from meals m, lateral (select id from live_logs where meal_id = m.id offset 0) l, shown_log(l.id, p_tracking) shown
  where m.user_id = p_user_id and m.log_date = p_date
$$;

-- Filter it by the member and a date, or by id. A meal with no live log has no eaten_at.
create function shown_meals(p_tracking tracking)
returns table (id bigint, user_id bigint, log_date date, eaten_at timestamptz, shown listed_meal)
language sql stable as $$
  select m.id, m.user_id, m.log_date, logs.eaten_at,
         row('meal_' || m.id, m.name, m.type, m.log_date, totals_json(logs.nutrients), logs.list)::listed_meal
  from meals m, lateral (
    select min(eaten_at) as eaten_at, total(nutrients) as nutrients,
           array_agg(row('log_' || id, iso_time(eaten_at, timezone), note, items)::listed_log) as list
    from (select id, eaten_at, timezone, note from live_logs where meal_id = m.id order by eaten_at, id offset 0) l,
      shown_log(l.id, p_tracking)) logs
$$;
