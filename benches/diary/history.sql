-- Repeats each member's template days further and further back, until the diary holds $DAYS days.
-- The templates were logged through the server, so the copies are what it would have stored.
set session_replication_role = replica;

create temporary table shifts as
select n, n * $TEMPLATE_DAYS as days, -n * 10000::bigint as id_step from generate_series(1, $DAYS / $TEMPLATE_DAYS - 1) n;

create function pg_temp.repeat_rows(p_table text, p_changes text) returns void language plpgsql as $$
begin
  execute format('insert into %1$s select copy.* from (select * from shifts order by n desc) shifts,
                    lateral (select (r).* from (select jsonb_populate_record(t, jsonb_build_object(%2$s)) as r from %1$s t offset 0) rows) copy', p_table, p_changes);
end $$;

select pg_temp.repeat_rows('meals', $$'id', id + id_step, 'log_date', log_date - days$$);
select pg_temp.repeat_rows('meal_logs', $$'id', id + id_step, 'meal_id', meal_id + id_step, 'staging_id', gen_random_uuid(),
  'supersedes_id', supersedes_id + id_step, 'eaten_at', eaten_at - days * interval '1 day'$$);
select pg_temp.repeat_rows('log_items', $$'id', id + id_step, 'log_id', log_id + id_step$$);
select pg_temp.repeat_rows('item_ingredients', $$'log_id', log_id + id_step$$);
select pg_temp.repeat_rows('training_sets', $$'id', id + id_step, 'log_date', log_date - days,
  'performed_at', performed_at - days * interval '1 day'$$);
analyze;
do $$ begin
  if to_regproc('refresh_every_day') is not null then
    perform refresh_every_day();
    perform refresh_exercise_records(id) from users;
  end if;
end $$;
analyze;
