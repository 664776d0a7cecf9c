-- Each item's span, the answers to its gaps, and what is ignored.

-- Long quotes choose first and each prefers a free place, so that "orange" does not settle inside "orange juice".
-- The items of one same_as have one quote.
create function quoted_spans(p_items item[], p_stems text[]) returns int4range[] language plpgsql stable as $$
declare
  v_spans int4range[] := array_fill(null::int4range, array[cardinality(p_items)]);
  v_taken int4multirange := '{}'::int4multirange;
  v_place int4range;
  v_at integer;
begin
  for v_at in select item from unnest(p_items) where said is not null order by char_length(said) desc, item loop
    if p_items[v_at].number = p_items[v_at - 1].number then
      v_spans[v_at] := v_spans[v_at - 1];
      continue;
    end if;
    foreach v_place in array find_quote(p_stems, p_items[v_at].said) loop
      if v_spans[v_at] is null or (v_spans[v_at] && v_taken and not v_place && v_taken) then
        v_spans[v_at] := v_place;
      end if;
    end loop;
    v_taken := v_taken + int4multirange(coalesce(v_spans[v_at], 'empty'));
  end loop;
  return v_spans;
end $$;

-- The words of a correction are all about whatever it changes.
create function corrected_spans(p_items item[], p_stems text[]) returns int4range[] language plpgsql stable as $$
begin
  return array(select case when not is_copy then int4range(1, cardinality(p_stems) + 1) end from unnest(p_items));
end $$;

-- An answer counts only from a later line than the quote.
create function with_answers(p_anchor anchor, p_gaps jsonb, p_tokens token[], p_stems text[]) returns anchor
language plpgsql immutable as $$
begin
  select coalesce(range_agg(place), '{}'),
         coalesce(range_agg(place) filter (where kind in ('cooking_fat', 'composite')), '{}'),
         coalesce(array_agg(kind) filter (where place is not null), '{}'),
         coalesce(array_agg(answer) filter (where place is null), '{}')
  into p_anchor.answers, p_anchor.open_answers, p_anchor.answered, p_anchor.lost_answers
  from jsonb_to_recordset(p_gaps) as gap (kind text, answer text) left join lateral (
    select place from unnest(find_quote(p_stems, answer)) place
    where p_tokens[lower(place)].line > coalesce(p_tokens[lower(p_anchor.span)].line, 0) limit 1) found on true
  where answer is not null;
  p_anchor.region := p_anchor.region + p_anchor.answers;
  return p_anchor;
end $$;

create function stems_of_parts(p_item item, p_namings naming[]) returns text[] language plpgsql immutable as $$
begin
  if not p_item.is_dish then
    return (p_namings[p_item.first_part].phrase).stems;
  end if;
  return (select joined((p_namings[part].phrase).stems) from generate_series(p_item.first_part, p_item.last_part) part);
end $$;

create function anchors_of(
  p_purpose purpose, p_items item[], p_namings naming[], p_dishes naming[], p_tokens token[], p_stems text[]
) returns anchor[] language plpgsql stable as $$
declare
  v_spans int4range[] := case p_purpose when 'correction' then corrected_spans(p_items, p_stems)
                                        else quoted_spans(p_items, p_stems) end;
begin
  return array(
    select case when gaps = '[]' then anchor else with_answers(anchor, gaps, p_tokens, p_stems) end
    from (
      select gaps, row(
        item, shares_quote, not is_dish and not shares_quote and changes = '[]', span,
        int4multirange(coalesce(span, 'empty')), '{}', '{}', '{}', '{}',
        case when p_purpose = 'meal' then range_merge(p_tokens[lower(span)].chars, p_tokens[upper(span) - 1].chars) end,
        p_tokens[lower(span)].clause, coalesce(p_stems[lower(span):upper(span) - 1], '{}'),
        (p_dishes[item].phrase).stems || source_stems || stems_of_parts(p_items[item], p_namings))::anchor as anchor
      from (select item, gaps, changes, is_dish, source_stems, v_spans[item] as span,
                   exists (select from generate_subscripts(v_spans, 1) other
                           where v_spans[other] && v_spans[item] and p_items[other].number <> number) as shares_quote
            from unnest(p_items) offset 0) placed offset 0) anchored);
end $$;

create function quoted_tokens(p_anchors anchor[]) returns int4multirange language plpgsql immutable as $$
begin
  return (select coalesce(range_agg(region), '{}') from unnest(p_anchors));
end $$;

-- An ignored quote covers each place where it is no item's whole quote, so ignoring "rice" leaves "100 g rice" logged.
create function ignored_tokens(p_quotes text[], p_anchors anchor[], p_stems text[]) returns int4multirange
language plpgsql stable as $$
begin
  if p_quotes = '{}' then
    return '{}'::int4multirange;
  end if;
  return (
    select coalesce(range_agg(place), '{}')
    from (select place, is_quoted, every(is_quoted) over (partition by quote) as is_nowhere_else
          from unnest(p_quotes) quote, unnest(find_quote(p_stems, quote)) place,
            lateral (select exists (select from unnest(p_anchors) where span @> place) as is_quoted) inside) places
    where is_nowhere_else or not is_quoted);
end $$;

-- Both size questions come down to "how much?".
create function is_answered(p_anchor anchor, p_kind text) returns boolean language sql immutable as $$
  select case when p_kind in ('missing_quantity', 'vague_vessel')
    then p_anchor.answered && '{missing_quantity,vague_vessel,ambiguous_dimension}'
    else p_kind = any (p_anchor.answered) end
$$;
