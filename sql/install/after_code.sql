-- Stored sets follow the names that this release knows to be one exercise.
with keys as materialized (select exercise, exercise_key(exercise) as key from training_sets group by exercise)
update training_sets stored set exercise_key = keys.key
from keys where keys.exercise = stored.exercise and keys.key <> stored.exercise_key;

select refresh_every_day();
select refresh_exercise_records(id) from users;

revoke all on all routines in schema macromcp_logic, macromcp_api from public;
grant execute on all routines in schema macromcp_logic to macromcp_member;
grant select on all tables in schema macromcp_logic to macromcp_member;

-- Settings on the entry points reach everything that they call, and leave inner SQL functions free to be inlined.
-- Plans are cached for a connection's life, so one made while the tables were small must still use the indexes,
-- and one made before a large import is analysed must not combine them, which reads all of a member's rows.
do $$
declare
  v_function regprocedure;
begin
  for v_function in select oid from pg_proc where pronamespace = 'macromcp_api'::regnamespace loop
    execute format('alter function %s set search_path from current set timezone = ''UTC'' set datestyle = ''ISO''
                    set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_memoize = off
                    set enable_bitmapscan = off set jit = off', v_function);
  end loop;
end $$;
