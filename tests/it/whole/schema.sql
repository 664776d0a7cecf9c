-- Every table, type and function's signature, in a form that is the same on each supported Postgres.
with relations as (
  select oid, relname, relkind, relrowsecurity from pg_class
  where relnamespace in ('macromcp'::regnamespace, 'macromcp_logic'::regnamespace) and relkind in ('r', 'v', 'c')),
lines (section, name, step, place, line) as (
  select relkind = 'c', relname, 0, '', format(E'\n%s %s%s', case relkind when 'r' then 'table' when 'v' then 'view' else 'type' end,
                                             relname, case when relrowsecurity then ' (row policy)' end)
  from relations
  union all
  select relkind = 'c', relname, 1, to_char(attnum, '000'),
         format('  %s %s%s%s', attname, format_type(atttypid, atttypmod), case when attnotnull then ' not null' end,
                '  -- ' || col_description(attrelid, attnum))
  from relations join pg_attribute on attrelid = oid where attnum > 0 and not attisdropped
  union all
  select false, relname, 2, pg_get_constraintdef(pg_constraint.oid), '  ' || pg_get_constraintdef(pg_constraint.oid)
  from relations join pg_constraint on conrelid = relations.oid where contype in ('p', 'u', 'f')
  union all
  select false, relname, 3, indexrelid::regclass::text,
         format('  index %s %s', indexrelid::regclass, split_part(pg_get_indexdef(indexrelid), ' USING ', 2))
  from relations join pg_index on indrelid = oid where indexrelid not in (select conindid from pg_constraint))
select E'Generated from the installed database by `UPDATE_DOCS=1 cargo test schema`.\n'
  || (select string_agg(line, E'\n' order by section, name collate "C", step, place collate "C") from lines)
  || E'\n\nentry points\n'
  || (select string_agg(format('  %s(%s)', proname, pg_get_function_arguments(oid)), E'\n' order by proname collate "C")
      from pg_proc where pronamespace = 'macromcp_api'::regnamespace) || E'\n'
