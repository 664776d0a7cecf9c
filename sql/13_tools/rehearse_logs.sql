-- A connection compiles and plans each function when it first meets it, which is most of the time of a first log. This
-- meets them in a read-only transaction: each of the logs runs as far as its first write, and the reply is rendered
-- for a log that is there already.
create function macromcp_api.rehearse_logs(p_member_id bigint, p_logs jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member(p_member_id);
  v_args jsonb;
begin
  for v_args in select jsonb_array_elements(p_logs) where is_read_only() loop
    begin
      perform macromcp_api.log_food(p_member_id, v_args);
    exception when read_only_sql_transaction or sqlstate 'MM000' then
      null;
    end;
  end loop;
  perform logs_json(v_member, array[id], ''), rolled_up_days(p_member_id, array[log_date])
  from (select id as meal_id, log_date from meals where user_id = p_member_id order by log_date desc limit 1) latest,
    lateral (select id from meal_logs where meal_id = latest.meal_id limit 1) log;
  return '{}'::jsonb;
end $$;

grant execute on function macromcp_api.rehearse_logs to macromcp_member;
