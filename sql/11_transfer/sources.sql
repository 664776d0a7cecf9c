-- The food tables, built in and added.

-- Those of the foods that an entry, a recipe or the pantry refers to.
create function foods_in_use(p_food_ids text[]) returns text[] language plpgsql stable as $$
begin
  if p_food_ids = '{}' then
    return p_food_ids;
  end if;
  return array(
    select distinct food_id
    from (select food_id from item_ingredients
          union all select food_id from pantry_foods
          union all select jsonb_path_query(ingredients, 'lax $[*].food_id') #>> '{}' from food_versions) used
    where food_id in (select unnest(p_food_ids)));
end $$;

-- Takes a table's foods away, all but p_kept. One that is in use stays, out of search.
create function unlist_foods(p_source text, p_kept text[]) returns void language plpgsql as $$
begin
  update added_foods set is_listed = false where source_id = p_source and code not in (select unnest(p_kept));
  delete from added_foods where source_id = p_source and not is_listed and food_id not in (
    select unnest(foods_in_use(array(select food_id from added_foods where source_id = p_source and not is_listed))));
end $$;

-- Waits for calls to end and keeps new ones out. They queue behind the wait, so it gives way to a long one such as
-- an import, and tries again.
create function keep_calls_out() returns void language plpgsql set lock_timeout = '200ms' as $$
begin
  loop
    begin
      perform pg_advisory_xact_lock(hashtext('macromcp install'), 0);
      return;
    exception when lock_not_available then
      perform pg_sleep(1);
    end;
  end loop;
end $$;

-- The last step before a change of tables commits. p_earlier_ids are the added foods as calls have gone on seeing them.
create function finish_source_change(p_earlier_ids text[]) returns void language plpgsql as $$
declare
  v_gone text[] := array(select unnest(p_earlier_ids) except select food_id from added_foods);
begin
  perform keep_calls_out();
  if foods_in_use(v_gone) <> '{}' then
    perform fail('conflict', 'Someone has just used a food that this would have deleted, so nothing was changed. '
                 'Run it again, and that food will be kept');
  end if;
end $$;

-- Its row in added_sources stays, so that a bundle does not add it again.
create function remove_source(p_name text) returns void language plpgsql as $$
declare
  v_id text := lower(btrim(p_name));
begin
  update added_sources set is_removed = true where id = v_id and not is_removed;
  if not found then
    perform fail('not_found', '%s is %s. `foods list` shows the added ones.', quoted(p_name),
                 case when v_id in (select id from sources) then 'built in, and stays' else 'not a table here' end);
  end if;
  perform unlist_foods(v_id, '{}');
end $$;

create function macromcp_api.list_sources() returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(to_jsonb(sources) || jsonb_build_object('foods', foods) order by is_added, id)
          from sources join (select source_id as id, count(*) as foods from source_foods where is_listed group by 1)
            counted using (id));
end $$;

create function macromcp_api.member_country(p_name text) returns jsonb language sql stable as $$
  select coalesce(to_jsonb(country_of(named_member(p_name))), 'null')
$$;

-- Those of the published tables that are of some member's country, and were never added.
create function macromcp_api.wanted_sources(p_published text) returns jsonb language sql stable as $$
  select coalesce(jsonb_agg(published), '[]')
  from jsonb_array_elements(p_published::jsonb) published
  where published ->> 'country' in (select country_of(member) from users member)
    and published ->> 'id' not in (select id from added_sources)
$$;
