-- "a, b and c".
create function spoken_list(p_names text[]) returns text language sql stable as $$
  select nullif(concat_ws(' and ', nullif(array_to_string(p_names[:cardinality(p_names) - 1], ', '), ''),
                          p_names[cardinality(p_names)]), '')
$$;

-- The first few of a long list, and how many more.
create function spoken_few(p_names text[], p_most integer) returns text language sql stable as $$
  select spoken_list(case when cardinality(p_names) <= p_most + 1 then p_names
                     else p_names[:p_most] || (cardinality(p_names) - p_most || ' more') end)
$$;

-- A line of stock, a plan or a cart: "160 g chicken (raw)", or "6 whole egg".
create function amount_spoken(p_line jsonb) returns text language sql stable as $$
  select concat_ws(' ', coalesce(p_line ->> 'about', round((p_line -> 'grams')::numeric) || ' g'),
                   regexp_replace(p_line ->> 'name', ', (.*)', ' (\1)'))
$$;

create function lines_spoken(p_lines jsonb) returns text language sql stable as $$
  select spoken_few(array_agg(amount_spoken(line)), 6) from jsonb_array_elements(p_lines) line
$$;

-- "rice" for "rice, cooked". The commas of a list stay: "bacon, egg and cheese roll".
create function short_name(p_name text) returns text language sql immutable as $$
  select regexp_replace(regexp_replace(p_name, ' \([^)]*\)?', '', 'g'), ',(?![^,]*(?:,[^,]*)? (?:and|&) \S+ \S).*$', '')
$$;

create function counted(p_count bigint, p_one text, p_many text) returns text language sql immutable as $$
  select p_count::text || ' ' || case when p_count = 1 then p_one else p_many end
$$;

-- "Tue 5 Jan".
create function date_text(p_date date) returns text language sql stable as $$
  select to_char(p_date, 'Dy FMDD Mon')
$$;

create function capitalised(p_text text) returns text language sql immutable as $$
  select upper(left(p_text, 1)) || substr(p_text, 2)
$$;
