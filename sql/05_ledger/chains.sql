create function own_log(p_member users, p_log_id bigint, p_field text) returns meal_logs language plpgsql stable as $$
declare
  v_log meal_logs;
begin
  select * into v_log from meal_logs where id = p_log_id and user_id = p_member.id;
  if not found then
    perform fail_not_found(p_field);
  end if;
  return v_log;
end $$;

create function own_meal(p_member users, p_meal_id bigint, p_field text) returns meals language plpgsql stable as $$
declare
  v_meal meals;
begin
  select * into v_meal from meals where id = p_meal_id;
  if v_meal.user_id is distinct from p_member.id then
    perform fail_not_found(p_field);
  end if;
  return v_meal;
end $$;

create function log_state(p_log_id bigint) returns text language plpgsql stable as $$
begin
  return case when exists (select from live_logs where id = p_log_id) then 'live'
              when exists (select from meal_logs where supersedes_id = p_log_id) then 'superseded'
              else 'removed' end;
end $$;

create function newest_in_chain(p_log_id bigint) returns bigint language plpgsql stable as $$
declare
  v_next bigint;
begin
  loop
    select id into v_next from meal_logs where supersedes_id = p_log_id;
    exit when not found;
    p_log_id := v_next;
  end loop;
  return p_log_id;
end $$;

create function oldest_in_chain(p_log_id bigint) returns bigint language plpgsql stable as $$
begin
  return coalesce((select oldest_in_chain(supersedes_id) from meal_logs
                   where id = p_log_id and supersedes_id is not null), p_log_id);
end $$;

create function require_newest(p_log_id bigint, p_field text) returns void language plpgsql stable as $$
declare
  v_newest bigint := newest_in_chain(p_log_id);
begin
  if v_newest <> p_log_id then
    perform fail('conflict', '%s: log_%s has been corrected. | Work from the newest version, log_%s; '
                 'get_day shows its items.',
                 p_field, p_log_id::text, v_newest::text);
  end if;
end $$;

create function require_live_log(p_log_id bigint, p_field text) returns void language plpgsql stable as $$
begin
  if log_state(p_log_id) <> 'live' then
    perform require_newest(p_log_id, p_field);
    perform fail('conflict', '%s: log_%s has been removed. | To use it, first call remove_entry with restore.',
                 p_field, p_log_id::text);
  end if;
end $$;

create function require_live_meal(p_meal_id bigint, p_field text) returns void language plpgsql stable as $$
begin
  if not exists (select from live_logs where meal_id = p_meal_id) then
    perform fail('conflict', '%s: meal_%s has been removed or emptied. | '
                 'Restore it with remove_entry, or use another meal.',
                 p_field, p_meal_id::text);
  end if;
end $$;

-- All that a correction can change, so that two versions of a log can be compared.
create function log_content(p_log meal_logs) returns jsonb language plpgsql stable as $$
begin
  return jsonb_build_array(
    p_log.meal_id, p_log.eaten_at, p_log.timezone, p_log.from_pantry,
    (select jsonb_agg(to_jsonb(item) - 'id' - 'log_id') from unnest(items_of(p_log.id)) item),
    (select jsonb_agg(to_jsonb(part) - 'log_id') from unnest(ingredients_of(p_log.id)) part));
end $$;
