create function undo_question(p_member users, p_import_id text) returns text language plpgsql as $$
declare
  v_import jsonb := (select listed from jsonb_array_elements(macromcp_api.list_imports(p_member.id, '{}')) listed
                     where listed ->> 'import_id' = p_import_id);
begin
  if v_import is null then
    perform fail('not_found', 'import_id: you have no import with this id. | The action status lists them.');
  end if;
  return format('Take back the import of %s, which added %s?', spoken_few(text_list(v_import -> 'files'), 3),
                counted((v_import -> 'added')::bigint, 'entry', 'entries'));
end $$;

-- Rust reads and writes the files. This says whose they are, and has the user agree to a change. For an import, Rust
-- adds the `question`, and a `fingerprint` of the file that was previewed.
create function macromcp_api.manage_data(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member(p_member_id);
  v_question text := p_args ->> 'question';
  v_reply jsonb;
begin
  if p_args ->> 'action' = 'undo_import' then
    v_question := undo_question(v_member, p_args ->> 'import_id');
  end if;
  if v_question is not null or p_args ?& '{fingerprint,confirm_token}' then
    v_reply := pending_confirmation(v_member, p_args ->> 'confirm_token', p_args - 'confirm_token' - 'question',
                                    v_question);
  elsif p_args ->> 'action' = 'status' then
    v_reply := jsonb_build_object('imports', macromcp_api.list_imports(p_member_id, '{}'));
  end if;
  return stamped(v_member,
                 jsonb_build_object('status', 'done', 'member', v_member.username) || coalesce(v_reply, '{}'));
end $$;

grant execute on function macromcp_api.manage_data to macromcp_member;
