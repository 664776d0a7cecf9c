-- What is known of the size of one unit before the food is chosen: from the user's words, or from an earlier answer.

create function covers(p_said quantity, p_per_unit numeric, p_amount numeric) returns boolean
language sql immutable as $$
  select coalesce(p_amount between (1 - tolerance('same_number_share')) * p_said.value * p_per_unit
                               and (1 + tolerance('same_number_share')) * p_said.upto * p_per_unit, false)
$$;

create function spoken_grams(p_said quantity) returns numeric language sql immutable as $$
  select case p_said.unit_kind when 'weight' then p_said.unit_size end
$$;

-- Millilitres in one of the spoken unit. A pint or a spoon is whichever the part's is, and a drink's ounces are fluid.
create function spoken_ml(p_said quantity, p_part part, p_country text) returns numeric language plpgsql stable as $$
begin
  if p_said.unit = 'pint' then
    return ml_in(case when p_part.unit_key like 'pint%' then p_part.unit_key
                      else unit_key('pint', p_country, 'unit') end);
  elsif p_said.unit_kind = 'volume' and starts_with(p_part.unit_key, p_said.unit || '_') then
    return p_part.unit_ml;
  elsif p_said.unit = 'oz' and p_part.unit_kind <> 'weight' then
    return ml_in('fl_oz');
  end if;
  return case p_said.unit_kind when 'volume' then p_said.unit_size end;
end $$;

-- Is this weight or volume the size that the caller sent, of one unit or of them all?
create function confirms_size(p_said quantity, p_part part, p_country text)
returns boolean language plpgsql stable as $$
declare
  v_ml numeric := spoken_ml(p_said, p_part, p_country);
begin
  return exists (select from unnest(array[1, p_part.amount]) times
                 where covers(p_said, spoken_grams(p_said), times * p_part.grams_per_unit)
                    or covers(p_said, v_ml, times * p_part.ml_per_unit));
end $$;

-- Is it the size of one of the part's unit, as in "two 330 ml cans"?
create function is_size_of_one(p_said quantity, p_part part, p_all quantity[]) returns boolean
language plpgsql immutable as $$
begin
  return (p_part.amount = 1 or p_said.is_for_each or p_said.of_unit is not null
          or exists (select from unnest(p_all) count
                     where not is_measured(count.unit_kind) and covers(count, 1, p_part.amount)
                       and lower(p_said.tokens) - upper(count.tokens) between 0 and 1))
    and (coalesce(p_said.of_unit, p_part.base_unit) = p_part.base_unit or cardinality(p_all) = 1
         or not exists (select from unnest(p_all) where unit = p_part.base_unit));
end $$;

create function has_sent_size(p_part part) returns boolean language sql immutable as $$
  select coalesce(p_part.grams_per_unit, p_part.ml_per_unit) is not null
$$;

create function as_sent_by_user(p_part part, p_helping text) returns sizing language sql immutable as $$
  select row('words', p_part.grams_per_unit, p_part.ml_per_unit, p_helping, false, null)::sizing
$$;

-- The size that the words give for one of a unit. Where the caller sent one too, the words must agree with it.
create function with_spoken_size(p_sizing sizing, p_part part, p_all quantity[], p_is_drink boolean, p_country text)
returns sizing language plpgsql stable as $$
declare
  v_said quantity := (
    select said from unnest(p_all) said
    where is_measured(unit_kind) and unit <> p_part.unit_key and not is_implied and case
      when has_sent_size(p_part) then confirms_size(said, p_part, p_country)
      else not is_measured(p_part.unit_kind) and is_size_of_one(said, p_part, p_all) end
    limit 1);
begin
  if v_said.unit is null then
    return p_sizing;
  elsif has_sent_size(p_part) then
    return as_sent_by_user(p_part, p_sizing.helping);
  end if;
  p_sizing.whose := 'words';
  p_sizing.ml := case when p_is_drink or v_said.unit_kind = 'volume'
                   then v_said.value * spoken_ml(v_said, p_part, p_country) end;
  p_sizing.grams := case when p_sizing.ml is null then v_said.value * spoken_grams(v_said) end;
  return p_sizing;
end $$;

-- A size that the user was asked for, or that was read from a picture, is as good as said. The catalogue's portions are
-- those of its sources' country: even a medium apple is smaller elsewhere.
create function sizing_of(
  p_part part, p_naming naming, p_description description, p_memory memory, p_kind text, p_said quantity[],
  p_country text
) returns sizing language plpgsql stable as $$
declare
  v_sizing sizing;
  v_helping text;
begin
  if p_part.unit_kind = 'weight' and cardinality(p_said) = 1 and p_said[1].unit_kind = 'weight' then
    return v_sizing;
  end if;
  select coalesce(last_of(array_agg(unit) filter (where unit_kind = 'vessel')),
                  case when not is_measured(p_part.unit_kind) then p_part.base_unit end),
         p_description.size is null and not p_description.has_own_size
           and exists (select from sources where country = p_country and not is_added)
  into v_helping, v_sizing.trusts_catalogue from unnest(p_said);
  v_sizing.helping := concat_ws(' ', nullif(p_description.size, 'whole'), v_helping);
  if p_part.size_is_given or p_description.is_size_said and has_sent_size(p_part) and not is_measured(p_part.unit_kind)
  then
    return as_sent_by_user(p_part, v_sizing.helping);
  elsif p_description.size is null and p_part.unit_kind in ('package', 'part', 'vessel') then
    v_sizing.local_ml := (select ml from local_sizes
                          where unit = p_part.base_unit and concept = any (p_naming.classes) and country = p_country
                          order by position limit 1);
  end if;
  if p_part.unit_kind <> 'weight' then
    v_sizing := with_spoken_size(v_sizing, p_part, p_said, p_kind = 'drink' or (p_part.food).per = '100ml', p_country);
  end if;
  if v_sizing.whose is null and v_helping = p_part.base_unit then
    v_sizing.grams := p_memory.sizes[array_position(p_memory.size_units, v_sizing.helping)];
    v_sizing.whose := case when v_sizing.grams is not null then 'memory'::sized_by end;
  end if;
  return v_sizing;
end $$;
