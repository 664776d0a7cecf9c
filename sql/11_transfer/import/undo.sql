create function macromcp_api.list_imports(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'import_id', 'import_' || i.id, 'at', iso_time(imported_at, (member(p_member_id)).timezone),
      'undone', undone_at is not null, 'added', f.added, 'files', f.names) order by i.id), '[]')
    from imports i,
      lateral (select sum(added) as added, array_agg(name order by id) as names
               from (select name, sum(added) as added, min(id) as id from imported_files where import_id = i.id
                     group by name) each_once) f
    where user_id = p_member_id);
end $$;

-- Removes what the import added, with any corrections of it, and brings back what it replaced.
create function macromcp_api.undo_import(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_id bigint := substring(p_args ->> 'import_id' from '^(?:import_)?([0-9]{1,18})$')::bigint;
  v_files bigint[] := array(select id from imported_files where import_id = v_id and user_id = p_member_id);
  v_log_ids bigint[] := array(select newest_in_chain(id) from meal_logs where imported_file_id = any (v_files));
  v_replaced bigint[] := array(
    select id from removals r
    where imported_file_id = any (v_files)
      and not exists (select from restorations where removal_id = r.id offset 0));
  v_later bigint;
  v_removed bigint;
  v_restored bigint;
begin
  if v_files = '{}' then
    perform fail('not_found', 'You have no import named %s. | `macromcp import --list` shows them.',
                 quoted(p_args ->> 'import_id'));
  end if;
  with replacements as materialized (
    select imported_file_id as old_file, replaced_by_file_id as new_file from measurements
    where replaced_by_file_id is not null
    union select imported_file_id, replaced_by_file_id from training_sets where replaced_by_file_id is not null)
  select max(import_id) into v_later from imported_files
  where import_id <> v_id and id <> all (undone_files(p_member_id)) and id in (
    select imported_file_id from removals where v_replaced <> '{}' and log_id = any (v_log_ids)
    union all select new_file from replacements
    where old_file = any (v_files) and exists (select from replacements where new_file = any (v_files)));
  if v_later is not null then
    perform fail('conflict', 'import_%s replaced some of these rows in turn. Undo that one first.', v_later::text);
  end if;
  update imports set undone_at = now() where id = v_id and undone_at is null;
  if not found then
    return jsonb_build_object('import_id', 'import_' || v_id, 'removed', 0, 'restored', 0);
  end if;

  -- A correction can have turned an imported food into one of the household's.
  perform release_log(v_member, id) from unnest(v_log_ids) taken (id)
  where (select imported_file_id is null from live_logs where id = taken.id);
  with logs as (
    insert into removals (user_id, log_id, with_meal)
    select p_member_id, id, false from live_logs where id = any (v_log_ids) returning 1),
  weights as (
    update measurements set removed = true where imported_file_id = any (v_files) and not removed returning 1),
  sets as (update training_sets set removed = true where imported_file_id = any (v_files) and not removed returning 1)
  select count(*) into v_removed from (table logs union all table weights union all table sets) entries;
  perform refresh_days_of_logs(p_member_id, v_log_ids);

  with back as (
    insert into restorations (removal_id, user_id)
    select r.id, p_member_id from removals r
    where r.id = any (v_replaced)
      and (select imported_file_id from meal_logs where id = oldest_in_chain(r.log_id))
        <> all (undone_files(p_member_id))
    returning removal_id)
  select count(*), array_agg(r.log_id) into v_restored, v_log_ids from back join removals r on r.id = back.removal_id;
  perform refresh_days_of_logs(p_member_id, v_log_ids);
  perform reclaim_log(v_member, id) from meal_logs where id = any (v_log_ids) and imported_file_id is null;
  with weights as (update measurements set removed = false, replaced_by_file_id = null
                   where replaced_by_file_id = any (v_files) and imported_file_id <> all (undone_files(p_member_id))
                   returning 1),
  sets as (update training_sets set removed = false, replaced_by_file_id = null
           where replaced_by_file_id = any (v_files) and imported_file_id <> all (undone_files(p_member_id))
           returning 1)
  select v_restored + count(*) into v_restored from (table weights union all table sets) entries;
  perform refresh_exercise_records(p_member_id);
  return jsonb_build_object('import_id', 'import_' || v_id, 'removed', v_removed, 'restored', v_restored);
end $$;

grant execute on function macromcp_api.list_imports, macromcp_api.undo_import to macromcp_member;
