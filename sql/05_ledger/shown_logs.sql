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

create function shown_log(p_log_id bigint) returns table (nutrients nutrients, items jsonb) language sql stable as $$
  select coalesce(kept.nutrients, log_nutrients(p_log_id)), coalesce(kept.items, log_items_json(p_log_id))
  from (select) one left join lateral (select nutrients, items from shown_logs where log_id = p_log_id offset 0) kept
    on true
$$;
