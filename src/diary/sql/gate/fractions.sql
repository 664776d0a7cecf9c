-- Matches each item's fraction with a number in the user's words, before its amounts take theirs.

-- A fraction told as a share: "2 of the 8 slices", or "serves 4, I had one".
create function with_share_matched(d draft, p_item integer, p_share numeric) returns draft language plpgsql stable as $$
declare
  v_pair record;
begin
  with counts as (select * from unnest(d.quantities) with ordinality where kind = 'amount' and not used and is_counted(unit) limit 20)
  select whole.ordinality as whole, taken.ordinality as taken into v_pair
  from counts whole left join counts taken on taken.value < whole.value and is_near(ratio(taken.value, whole.value), p_share)
  where (whole.unit = 'serving' or (d.tokens[lower(whole.tokens) - 1]).word in ('serves', 'makes', 'made', 'between', 'into', 'of')
         or ((d.tokens[lower(whole.tokens) - 2]).word, (d.tokens[lower(whole.tokens) - 1]).word) = ('of', 'the'))
    and (taken.value is not null or is_near(ratio(1, whole.value), p_share))
  order by taken.implied limit 1;
  if found then
    d.items[p_item].fraction_stated := true;
    d.quantities[v_pair.whole].used := true;
    d.quantities[coalesce(v_pair.taken, v_pair.whole)].used := true;
  end if;
  return d;
end $$;

-- Takes the number that states the fraction. Of "half a cup" that leaves "a cup".
create function with_fraction_matched(d draft, p_item integer) returns draft language plpgsql stable as $$
declare
  i draft_item := d.items[p_item];
  v_wanted numeric := coalesce(i.copy_factor, ratio(i.numerator, i.denominator));
  -- "I only ate half of it" names no item.
  v_is_for_all boolean := false;
  v_at integer;
begin
  if v_wanted = 1 or i.fraction_stated then
    d.items[p_item].fraction_stated := true;
    return d;
  end if;
  if d.is_correction then
    v_is_for_all := not exists (select from unnest(d.items) o, unnest(d.tokens) t where is_naming(t) and t.stem = any (with_kin(o.stems)));
  end if;
  select ordinality into v_at from unnest(d.quantities) with ordinality q
  where q.kind = 'amount' and (not q.used or i.is_copy or v_is_for_all) and q.tokens && region_of(i)
    and (v_wanted between 0.985 * q.value and 1.015 * q.upto or i.numerator / i.denominator between 0.99 * q.value and 1.01 * q.upto)
  order by q.unit is not null, ordinality limit 1;
  d.items[p_item].fraction_stated := found;
  if not found and v_wanted = 0.5 and exists (select from unnest(d.tokens) t where t.word in ('split', 'shared') and t.at <@ region_of(i) and t.stem <> all (i.stems))
     and not exists (select from unnest(d.quantities) q where q.tokens && region_of(i) and q.unit is null and q.value <> 1) then
    d.items[p_item].fraction_stated := true;
  elsif not found then
    return with_share_matched(d, p_item, v_wanted);
  elsif d.quantities[v_at].unit is not null and not i.is_copy then
    d.quantities[v_at].value := 1;
    d.quantities[v_at].upto := 1;
    d.quantities[v_at].implied := true;
  else
    d.quantities[v_at].used := true;
  end if;
  return d;
end $$;
