-- Ends the call and undoes it. The server turns this SQLSTATE into an error reply with the given code. p_message is
-- "field: what is wrong, for a person. | What the model should do next.", of which only the middle is required.
create function fail(p_code text, p_message text, variadic p_values text[] default '{}') returns void
language plpgsql as $$
declare
  -- No value can hold this mark, as a value can hold a bar.
  v_mark text := gen_random_uuid();
  v_parts text[] := string_to_array(format(replace(p_message, ' | ', v_mark), variadic p_values), v_mark);
begin
  raise exception using errcode = 'MM000', detail = p_code, message = v_parts[1], hint = coalesce(v_parts[2], '');
end $$;

-- An error as a value, for a refusal that has to stay on record, or that lists problems.
create function refusal(p_code text, p_message text, p_problems jsonb) returns jsonb language sql stable as $$
  select jsonb_build_object('error', jsonb_build_object(
    'code', p_code, 'message', split_part(p_message, ' | ', 1), 'next', nullif(split_part(p_message, ' | ', 2), ''),
    'problems', p_problems))
$$;

create function quoted(p_value text) returns text language sql immutable as $$
  select '"' || case when char_length(p_value) > 60 then left(p_value, 57) || '...' else p_value end || '"'
$$;

-- Leaves the id out, so that someone else's reads exactly like one that never existed.
create function fail_not_found(p_field text) returns void language plpgsql as $$
begin
  perform fail('not_found', '%s: you have nothing with this id. | Take ids from a recent reply, get_day or search_log.',
               p_field);
end $$;

create function id_number(p_id text, p_prefix text, p_field text) returns bigint language plpgsql as $$
declare
  v_digits text := substr(p_id, char_length(p_prefix) + 2);
begin
  if not starts_with(p_id, p_prefix || '_') then
    perform fail('invalid_argument', '%s: %s is not an id like %s_12.', p_field, quoted(p_id), p_prefix);
  elsif v_digits !~ '^[0-9]{1,18}$' then
    perform fail_not_found(p_field);
  end if;
  return v_digits::bigint;
end $$;
