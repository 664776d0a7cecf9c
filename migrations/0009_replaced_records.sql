-- A measurement or set that was edited in the other app gives way to its new row, and comes back if that import is undone.
do $$
declare
  v_table text;
begin
  foreach v_table in array '{measurements,training_sets}'::text[] loop
    execute format('alter table %1$s add replaced_by_file_id bigint check (replaced_by_file_id is null or removed),
                      add foreign key (replaced_by_file_id, user_id) references imported_files (id, user_id);
                    create index %1$s_by_replacer on %1$s (replaced_by_file_id) where replaced_by_file_id is not null;
                    grant update (replaced_by_file_id) on %1$s to macromcp_member', v_table);
  end loop;
end $$;
