-- Fails unless every table can be read and the tables agree with each other. It suits any release's tables.
do $$
declare
  v_names text[] := current_setting('macromcp.tables_to_check');
  v_table record;
  v_link record;
  v_scanned bigint;
  v_indexed bigint;
begin
  perform set_config('enable_indexonlyscan', 'off', true), set_config('enable_bitmapscan', 'off', true);
  -- A file that was emptied or cut short reads as a smaller table, but its index still points past the end.
  for v_table in
    select conrelid::regclass as name, string_agg(quote_ident(attname), ', ' order by array_position(conkey, attnum)) as key
    from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any (conkey)
    where contype = 'p' and connamespace = 'macromcp'::regnamespace
      and (v_names = '{}' or (select relname from pg_class where oid = conrelid) = any (v_names))
    group by conrelid
  loop
    perform set_config('enable_seqscan', 'on', true), set_config('enable_indexscan', 'off', true);
    execute format('select count(*) from %s', v_table.name) into v_scanned;
    perform set_config('enable_seqscan', 'off', true), set_config('enable_indexscan', 'on', true);
    execute format('select count(*) from (select from %s order by %s offset 0) found', v_table.name, v_table.key)
    into v_indexed;
    if v_scanned <> v_indexed then
      raise '% has % rows, and its index has %', v_table.name, v_scanned, v_indexed using errcode = 'data_corrupted';
    end if;
  end loop;
  reset enable_indexonlyscan;
  reset enable_bitmapscan;
  perform set_config('enable_seqscan', 'on', true);

  for v_link in
    select conrelid::regclass::text as owner, confrelid::regclass::text as other,
           (select string_agg('own.' || quote_ident(attname), ', ' order by array_position(conkey, attnum))
            from pg_attribute where attrelid = conrelid and attnum = any (conkey)) as own_key,
           (select string_agg('other.' || quote_ident(attname), ', ' order by array_position(confkey, attnum))
            from pg_attribute where attrelid = confrelid and attnum = any (confkey)) as other_key
    from pg_constraint where contype = 'f' and connamespace = 'macromcp'::regnamespace
      and (v_names = '{}' or (select relname from pg_class where oid = conrelid) = any (v_names))
    union all
    select * from (values ('macromcp.meals', 'macromcp.meal_logs', 'own.id', 'other.meal_id'),
                          ('macromcp.meal_logs', 'macromcp.log_items', 'own.id', 'other.log_id'),
                          ('macromcp.log_items', 'macromcp.item_ingredients', 'own.log_id, own.position',
                           'other.log_id, other.item_position')) parents (owner, other)
    where to_regclass(other) is not null
  loop
    execute format('select count(*) from %1$s own where (%3$s) is not null and not exists (select from %2$s other '
                   'where (%4$s) = (%3$s))', v_link.owner, v_link.other, v_link.own_key, v_link.other_key)
    into v_scanned;
    if v_scanned > 0 then
      raise '% rows of % have lost their rows in %', v_scanned, v_link.owner, v_link.other
        using errcode = 'data_corrupted';
    end if;
  end loop;
end $$;
