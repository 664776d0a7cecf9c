create function undone_files(p_user_id bigint) returns bigint[] language plpgsql stable as $$
begin
  return array(select f.id from imported_files f join imports i on i.id = f.import_id
               where i.user_id = p_user_id and i.undone_at is not null);
end $$;

-- What an import took away comes back only with the import itself, or it would count twice.
create function require_not_reimported(p_member users, p_file_id bigint, p_replacing_file_id bigint, p_date date)
returns void language plpgsql stable as $$
declare
  v_was_undone boolean := p_file_id = any (undone_files(p_member.id));
  v_import_id bigint := (
    select max(import_id) from imported_files later join imports on imports.id = import_id
    where later.user_id = p_member.id and undone_at is null and (later.id = p_replacing_file_id
      or later.id > p_file_id and later.added > 0 and later.last_date >= p_date and v_was_undone));
begin
  if v_import_id is not null then
    perform fail('conflict', 'id: import_%s has taken its place, so it would count twice. '
                 'Correct that import''s entry, or undo it with `macromcp import --undo`.', v_import_id::text);
  elsif p_replacing_file_id is not null and v_was_undone then
    perform fail('conflict', 'id: its import was undone. Import the file again to have it back.');
  end if;
end $$;
