-- Tables are found by their owner column, so that a new one is erased without being listed.
-- Each comes before those that it refers to.
create function tables_owned_through(p_column name) returns setof regclass language sql stable as $$
  with recursive depths (table_id, depth) as (
    select oid, 0 from pg_class where relnamespace = 'macromcp'::regnamespace and relkind = 'r'
    union
    select conrelid, depth + 1 from depths join pg_constraint on confrelid = table_id and conrelid <> confrelid)
  select table_id::regclass from depths join pg_attribute on attrelid = table_id and attname = p_column
  group by table_id order by max(depth) desc
$$;

-- What the household shares stays until its last member goes.
create function macromcp_api.delete_user(p_name text) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write((named_member(p_name)).id);
  v_plans bigint[] := array(select id from meal_plans where household_id = v_member.household_id
                                                        and request -> 'member' = to_jsonb(v_member.id));
  v_table regclass;
begin
  perform pg_advisory_xact_lock(hashtext('macromcp users'), 0), set_config('macromcp.erasing', 'on', true);
  delete from planned_portions where planned_meal_id in (select id from planned_meals where plan_id = any (v_plans));
  delete from planned_meals where plan_id = any (v_plans);
  delete from meal_plans where id = any (v_plans);
  delete from drafts where offer ->> 'from' = v_member.username;
  for v_table in select tables_owned_through('user_id') loop
    execute format('delete from %s where user_id = $1', v_table) using v_member.id;
  end loop;
  delete from users where id = v_member.id;
  if not exists (select from users where household_id = v_member.household_id) then
    for v_table in select tables_owned_through('household_id') loop
      execute format('delete from %s where household_id = $1', v_table) using v_member.household_id;
    end loop;
    delete from households where id = v_member.household_id;
  end if;
  perform set_config('macromcp.erasing', '', true);
  return to_jsonb(v_member.username);
end $$;
