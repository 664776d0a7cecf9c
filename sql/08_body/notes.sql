-- Every note rides on every read, which only works while they are few.
create function check_note_count(p_member users, p_field text, p_new_id bigint) returns void language plpgsql as $$
declare
  v_keys text[] := array(select key from notes where user_id = p_member.id and not removed and id <> p_new_id
                         order by lower(key));
begin
  if cardinality(v_keys) >= 40 and not (select removed from notes where id = p_new_id) then
    perform fail('too_large', '%s: there are 40 notes already. | Overwrite or remove one of: %s.',
                 p_field, array_to_string(v_keys, ', '));
  end if;
end $$;
