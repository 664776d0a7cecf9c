-- A log never changes, so it is summed and laid out once, as it is stored. Like day_totals this holds nothing of its
-- own. A log without a row, which is an imported one or one from before an upgrade, is worked out when it is read.
create table shown_logs (
  log_id bigint primary key,
  user_id bigint not null references users,
  nutrients nutrients not null,
  items jsonb not null
);
call keep_to_member('shown_logs', 'select, insert');

create function log_nutrients(p_log_id bigint) returns nutrients language plpgsql stable as $$
begin
  return nutrients_of_all(ingredients_of(p_log_id));
end $$;

create function log_items_json(p_log_id bigint) returns jsonb language plpgsql stable as $$
begin
  return items_json(items_of(p_log_id), ingredients_of(p_log_id));
end $$;

-- One query works out all of a day's logs that have no row, since starting a query costs more than running it.
create function shown_log(p_log_id bigint) returns table (nutrients nutrients, items jsonb) language sql stable as $$
  select nutrients, items from shown_logs where log_id = p_log_id
  union all
  select shown.* from (
    select array(select i from log_items i where log_id = p_log_id) as items,
           array(select g from item_ingredients g where log_id = p_log_id order by item_position, position) as parts
    offset 0) stored, shown_items(stored.items, stored.parts) shown
  limit 1
$$;
