-- Matches each item's fraction with a number in the user's words, before its amounts take theirs.

create function stated(p_key integer, p_how stated_as, p_used integer[] default '{}') returns statement
language sql immutable as $$
  select row(p_key, p_how, false, false, p_used, null, null, null, null)::statement
$$;

-- The numbers that may be an item's fraction. One outside the quotes, or in a correction that names no food ("I only
-- ate half"), may be for several items, and so may "split 3 ways".
create function fraction_places(
  p_quantities quantity[], p_region int4multirange, p_quoted int4multirange, p_ignored int4multirange, p_taken integer[]
) returns integer[] language plpgsql immutable as $$
begin
  return array(
    select ordinality from unnest(p_quantities) with ordinality
    where kind in ('amount', 'percent') and (not tokens <@ p_ignored or value < 1)
      and (is_divisor or not tokens && p_quoted or tokens && p_region and ordinality <> all (p_taken))
    limit tolerance('fraction_numbers'));
end $$;

-- The fraction outright, else as "2 of the 8 slices" or "serves 4, I had one".
create function spoken_fraction(p_item item, p_quantities quantity[], p_places integer[], p_region int4multirange)
returns statement language plpgsql stable as $$
begin
  return (
    with amounts as (
      select *, tokens && p_region as is_own from unnest(p_quantities) with ordinality
      where ordinality = any (p_places))
    select row(p_item.item, 'count', is_hedged, false, places, null, unit, null, null)::statement from (
      select array[ordinality] as places, is_hedged, unit, is_own, false as is_pair from amounts said
      where kind = 'percent' and value = 100 * p_item.new_fraction
         or p_item.new_fraction between (1 - tolerance('same_fraction_share')) * value
                                    and (1 + tolerance('same_fraction_share')) * upto
         or p_item.numerator / p_item.denominator between (1 - tolerance('same_number_share')) * value
                                                      and (1 + tolerance('same_number_share')) * upto
      union all
      select array_remove(array[whole.ordinality, taken.ordinality], null), false, null, whole.is_own, true
      from amounts whole left join amounts taken
        on not is_measured(taken.unit_kind) and is_near(ratio(taken.value, whole.value), p_item.new_fraction)
      where (whole.is_divisor or whole.value > taken.value
               and lower(whole.tokens) - upper(taken.tokens) between 1 and tolerance('nearby_words') - 1)
        and not is_measured(whole.unit_kind)
        and (taken.value is not null or is_near(ratio(1, whole.value), p_item.new_fraction))) forms
    order by is_pair, is_own desc, unit is not null, places limit 1);
end $$;

-- "We split it", or "double" of a copy.
create function is_implied_fraction(p_item item, p_occasion occasion, p_quantities quantity[], p_region int4multirange)
returns boolean language plpgsql immutable as $$
begin
  return p_item.new_fraction = 0.5 and p_occasion.says_half
      and not exists (select from unnest(p_quantities) where tokens && p_region and unit is null and value < 1)
    or p_item.new_fraction = 2 and p_item.source_stems is not null and p_occasion.says_double;
end $$;

-- One row for each item that has a fraction to state, and null for the others.
create function share_statements(
  p_purpose purpose, p_items item[], p_anchors anchor[], p_descriptions description[], p_occasion occasion,
  p_quantities quantity[], p_quoted int4multirange, p_ignored int4multirange
) returns statement[] language plpgsql stable as $$
declare
  v_found statement[] := array_fill(null::statement, array[cardinality(p_items)]);
  v_taken integer[] := '{}'::integer[];
  v_region int4multirange;
  v_may_share boolean;
  v_item item;
begin
  foreach v_item in array p_items loop
    continue when v_item.new_fraction = 1;
    v_region := p_anchors[v_item.item].region;
    v_may_share := v_item.is_copy
      or p_purpose = 'correction' and not exists (select from unnest(p_descriptions) where is_mentioned);
    v_found[v_item.item] := coalesce(
      spoken_fraction(v_item, p_quantities, fraction_places(
        p_quantities, v_region, p_quoted, p_ignored, case when v_may_share then '{}' else v_taken end), v_region),
      stated(v_item.item, case when is_implied_fraction(v_item, p_occasion, p_quantities, v_region)
                            then 'implied'::stated_as end));
    v_taken := v_taken || v_found[v_item.item].used;
  end loop;
  return v_found;
end $$;
