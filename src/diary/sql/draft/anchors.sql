create function new_draft(p_member users, p_utterance text) returns draft language plpgsql stable as $$
declare
  d draft := jsonb_populate_record(null::draft, '{"ignored": "{}", "quoted": "{}", "food_stems": [], "is_correction": false,
    "items": [], "ingredients": [], "gaps": [], "problems": [], "source_log_ids": [], "remarks": []}');
begin
  d.member := p_member;
  d.text := plain_text(replace(replace(p_utterance, E'\r\n', E'\n'), E'\r', E'\n'));
  d.tokens := tokenize(d.text);
  d.quantities := read_quantities(d.tokens);
  return d;
end $$;

-- The tokens that are the item's own: its quote and the answers to its gaps.
create function region_of(i draft_item) returns int4multirange language sql immutable as $$
  select coalesce(i.answers, '{}') + int4multirange(coalesce(i.span, 'empty'))
$$;

create function find_answer(d draft, p_span int4range, p_answer text) returns int4range language plpgsql immutable as $$
declare
  v_said_line integer := coalesce((d.tokens[lower(p_span)]).line, 0);
  v_place int4range;
begin
  foreach v_place in array find_quote(d.tokens, p_answer) loop
    if (d.tokens[lower(v_place)]).line > v_said_line then
      return v_place;
    end if;
  end loop;
  return null;
end $$;

-- Finds each item's quote and answers. Long quotes choose first and each prefers a free place, so that
-- "orange" does not settle inside "orange juice". A gap whose answer was found gains "tokens".
create function anchored_items(d draft, p_items jsonb) returns draft_item[] language plpgsql as $$
declare
  v_items draft_item[] := array_fill(null::draft_item, array[jsonb_array_length(p_items)]);
  v_taken int4multirange := '{}'::int4multirange;
  v_place int4range;
  v_spec jsonb;
  v_number integer;
  i draft_item;
begin
  for v_spec, v_number in
    select spec, n from jsonb_array_elements(p_items) with ordinality as specs (spec, n) order by char_length(spec ->> 'said') desc, n
  loop
    i := null;
    i.number := v_number;
    i.said := v_spec ->> 'said';
    i.from_photo := coalesce((v_spec -> 'from_photo')::boolean, false);
    i.gaps := coalesce(v_spec -> 'gaps', '[]');
    i.answers := '{}'::int4multirange;
    foreach v_place in array find_quote(d.tokens, coalesce(i.said, '')) loop
      if i.span is null or (i.span && v_taken and not v_place && v_taken) then
        i.span := v_place;
      end if;
    end loop;
    if i.span is not null then
      v_taken := v_taken + int4multirange(i.span);
      i.said_span := range_merge((d.tokens[lower(i.span)]).chars, (d.tokens[upper(i.span) - 1]).chars);
    end if;
    for v_gap in 0 .. jsonb_array_length(i.gaps) - 1 loop
      continue when not i.gaps -> v_gap ? 'answer';
      v_place := find_answer(d, i.span, i.gaps -> v_gap ->> 'answer');
      if v_place is not null then
        i.answers := i.answers + int4multirange(v_place);
        i.gaps := jsonb_set(i.gaps, array[v_gap::text, 'tokens'], to_jsonb(v_place::text));
      end if;
    end loop;
    v_items[v_number] := i;
  end loop;
  for v_at in 1 .. cardinality(v_items) loop
    v_items[v_at].shares_quote := exists (select from unnest(v_items) o where o.span && v_items[v_at].span and o.number <> v_at);
  end loop;
  return v_items;
end $$;

-- An ignored quote covers each place where it is no item's whole quote, so ignoring "rice" leaves "100 g rice" logged.
create function ignored_tokens(d draft, p_items draft_item[], p_quotes text[]) returns int4multirange
language plpgsql stable as $$
begin
  if p_quotes = '{}' then
    return '{}'::int4multirange;
  end if;
  return (
    select coalesce(range_agg(place), '{}')
    from (select place, quoted, every(quoted) over (partition by quote) as nowhere_else
          from unnest(p_quotes) quote, unnest(find_quote(d.tokens, quote)) place,
            lateral (select exists (select from unnest(p_items) i where i.span @> place) as quoted) inside) places
    where nowhere_else or not quoted);
end $$;
