-- What several stages use.

-- The elements of all of a group's lists.
create aggregate joined(anycompatiblearray) (sfunc = array_cat, stype = anycompatiblearray, initcond = '{}');

create function fault(p_code text, p_item integer, p_message text, p_details jsonb default null) returns finding
language sql immutable as $$
  select row('fault', p_code, p_item, null, null, false, p_message, null, p_details)::finding
$$;

create function failed_check(p_code text, p_item integer, p_message text, p_question text, p_details jsonb default null)
returns finding language sql immutable as $$
  select row('check', p_code, p_item, null, null, false, p_message, p_question, p_details)::finding
$$;

create function hold(p_code text) returns finding language sql immutable as $$
  select row('hold', p_code, null, null, null, false, null, null, null)::finding
$$;

create function gap(
  p_class finding_class, p_kind text, p_item integer, p_spread numeric, p_question text, p_message text default null,
  p_readings jsonb default null, p_is_remembered boolean default false
) returns finding language sql stable as $$
  select row(p_class, 'open_gap', p_item, p_kind, p_spread, p_is_remembered, p_message, p_question,
             jsonb_build_object('readings', p_readings))::finding
$$;

create function implausible(
  p_kind text, p_item integer, p_spread numeric, p_message text, p_question text, p_is_remembered boolean,
  p_details jsonb default null
) returns finding language sql immutable as $$
  select row('contradiction', 'implausible', p_item, p_kind, p_spread, p_is_remembered, p_message, p_question,
             p_details)::finding
$$;

-- As much of a name as the diary keeps.
create function stored_text(p_name text) returns text language sql immutable as $$
  select left(p_name, 200)
$$;

-- As much of a list of names as a message shows.
create function shown_text(p_names text) returns text language sql immutable as $$
  select left(p_names, 500)
$$;

create function utterance_text(p_utterance text) returns text language sql immutable as $$
  select plain_text(replace(replace(coalesce(p_utterance, ''), E'\r\n', E'\n'), E'\r', E'\n'))
$$;

create function last_of(p_values anyarray) returns anyelement language sql immutable as $$
  select p_values[cardinality(p_values)]
$$;
