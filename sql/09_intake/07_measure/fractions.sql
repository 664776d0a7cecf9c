-- Matches each item's fraction with a number in the user's words, before its amounts take theirs.

create function share_statement(p_draft draft, p_item item, p_taken integer[]) returns statement
language plpgsql stable as $$
declare
  v_region int4multirange := p_draft.anchors[p_item.position].region;
  v_found statement := row(null, '{}', false, null, null, null, null, false);
  v_match record;
begin
  -- A number outside the quotes, or in a correction that names no food ("I only ate half"), may be for several items.
  with amounts as (
    select *, tokens && v_region as is_own from unnest((p_draft.speech).quantities) with ordinality
    where kind = 'amount' and (not tokens <@ p_draft.ignored or value < 1)
      and (tokens && v_region or not tokens && p_draft.quoted)
      and (ordinality <> all (p_taken) or p_item.is_copy or not tokens && p_draft.quoted
           or (p_draft.purpose = 'correction'
               and not exists (select from unnest(p_draft.evidence) where facet = 'named')))
    limit 40)
  select * into v_match from (
    select array[ordinality] as places, is_hedged, unit, is_own, 1 as form from amounts said
    where p_item.new_fraction between 0.985 * value and 1.015 * upto
       or p_item.numerator / p_item.denominator between 0.99 * value and 1.01 * upto
    union all
    -- "2 of the 8 slices", or "serves 4, I had one".
    select array_remove(array[whole.ordinality, taken.ordinality], null), false, null, whole.is_own, 2
    from amounts whole left join amounts taken
      on not is_measured(taken.unit_kind) and is_near(ratio(taken.value, whole.value), p_item.new_fraction)
    where (whole.is_divisor or lower(whole.tokens) - upper(taken.tokens) between 1 and 3 and whole.value > taken.value)
      and not is_measured(whole.unit_kind)
      and (taken.value is not null or is_near(ratio(1, whole.value), p_item.new_fraction))) forms
  order by form, is_own desc, unit is not null, places limit 1;

  if found then
    select 'count', v_match.places, v_match.is_hedged, v_match.unit
    into v_found.how, v_found.used, v_found.is_hedged, v_found.unit;
  elsif p_item.new_fraction = 0.5 and entry_fact(p_draft, 'halving') is not null and not exists (
          select from unnest((p_draft.speech).quantities) where tokens && v_region and unit is null and value < 1) then
    v_found.how := 'implied';
  elsif p_item.new_fraction = 2 and p_item.source_stems is not null and entry_fact(p_draft, 'doubling') is not null then
    v_found.how := 'implied';
  end if;
  return v_found;
end $$;

create function share_statements(p_draft draft) returns statement[] language plpgsql stable as $$
declare
  v_found statement[] := '{}'::statement[];
  v_taken integer[] := '{}'::integer[];
  v_statement statement;
  v_item item;
begin
  foreach v_item in array p_draft.items loop
    v_statement := row('kept', '{}', false, null, null, null, null, false);
    if v_item.new_fraction <> 1 then
      v_statement := share_statement(p_draft, v_item, v_taken);
      v_taken := v_taken || v_statement.used;
    end if;
    v_found := v_found || v_statement;
  end loop;
  return v_found;
end $$;
