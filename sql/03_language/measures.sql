-- A number with its unit.

create function is_unit(p_token token) returns boolean language sql immutable as $$
  select coalesce(p_token.role in ('unit', 'vessel', 'portion', 'size'), false)
$$;

-- The token of the unit that starts at p_at, looking past "large" or "heaped". Null where there is none.
create function unit_at(p_tokens token[], p_at integer) returns token language plpgsql immutable as $$
declare
  v_at integer := p_at;
begin
  if 'partitive' = any (p_tokens[v_at].senses) and p_tokens[v_at + 1].role = 'unit' then
    return p_tokens[v_at + 1];
  end if;
  while v_at < p_at + tolerance('nearby_words') and (p_tokens[v_at].role in ('size', 'qualifier', 'quality', 'repeat')
          or (p_tokens[v_at].role = 'word' and not p_tokens[v_at].senses && '{food,mainly_noun}'
              and p_tokens[v_at].senses <> '{}')) loop
    v_at := v_at + 1;
  end loop;
  -- Past a describing word, a unit is one only if a food follows: "a smooth shot of", but not "a sliced loaf".
  if is_unit(p_tokens[v_at]) and (v_at = p_at or p_tokens[v_at].role in ('unit', 'vessel')
       or p_tokens[v_at - 1].facet = 'size' or 'partitive' = any (p_tokens[v_at + 1].senses)) then
    return p_tokens[v_at];
  end if;
  return case when p_tokens[p_at].role = 'size' then p_tokens[p_at] end;
end $$;

-- "A", or a "one" that stands for a thing, is a one that nobody typed.
create function is_implied_one(p_first token, p_number numeral, p_next token) returns boolean
language sql immutable as $$
  select p_number.value is null or p_number.last = p_first.last and (p_first.role = 'article'
    or 'also_a_pronoun' = any (p_first.senses) and p_first.role <> 'digits'
       and coalesce(p_next.role in ('connective', 'filler', 'preposition', 'eating', 'determiner'), true))
$$;

create function ending_at(p_found quantity, p_last integer) returns quantity language plpgsql immutable as $$
begin
  p_found.tokens := int4range(lower(p_found.tokens), p_last + 1);
  return p_found;
end $$;

-- "2-3", "two or three".
create function with_range(p_found quantity, p_tokens token[], p_link token) returns quantity
language plpgsql immutable as $$
declare
  v_top numeral := read_number(p_tokens, p_link.last + 1);
begin
  if v_top.value > p_found.value then
    p_found.upto := v_top.value;
    p_found.is_hedged := true;
    return ending_at(p_found, v_top.last);
  end if;
  return p_found;
end $$;

-- In "a cup and a half rice" the cup has no other food. In "rice 1 cup and half banana" it has.
create function is_part_of_next_food(p_found quantity, p_tokens token[], p_last integer) returns boolean
language plpgsql immutable as $$
begin
  return is_unit(p_tokens[p_last + 1]) or p_tokens[p_last + 1].role is not distinct from 'word'
    and not (p_found.is_implied and p_tokens[p_last - 1].role = 'article') and (
    select is_naming(token) and stem <> p_tokens[p_last + 1].stem
    from unnest(p_tokens[:lower(p_found.tokens) - 1]) token
    where is_naming(token) or role = 'connective' and meaning <> 'listing' order by at desc limit 1) is true;
end $$;

-- "A cup and a half", or the ounces after pounds.
create function with_remainder(p_found quantity, p_tokens token[]) returns quantity language plpgsql immutable as $$
declare
  v_next token := p_tokens[upper(p_found.tokens)];
  v_part record := added_part(p_tokens, v_next.at);
begin
  if v_part.value is not null and not is_part_of_next_food(p_found, p_tokens, v_part.last) then
    p_found.value := p_found.value + v_part.value;
    p_found.is_implied := false;
    return ending_at(p_found, v_part.last);
  elsif p_found.unit = 'lb' and v_next.role in ('digits', 'numeral') and p_tokens[v_next.at + 1].meaning = 'oz' then
    p_found.value := p_found.value + ratio(v_next.value * p_tokens[v_next.at + 1].value, p_found.unit_size);
    return ending_at(p_found, v_next.at + 1);
  end if;
  return p_found;
end $$;

-- Nobody gives grams or calories to three decimal places, so there the mark separates thousands.
create function has_thousands(p_first token, p_found quantity) returns boolean language sql immutable as $$
  select p_first.role = 'digits' and p_first.word not like '%/%' and p_found.value = p_first.value
    and p_found.value >= 1 and p_found.value < 1000 and coalesce(p_found.unit, 'g') in ('g', 'mg', 'ml')
$$;

-- The number and unit at p_first, with what continues them.
create function read_measure(p_tokens token[], p_first token) returns quantity language plpgsql immutable as $$
declare
  v_number numeral := read_number(p_tokens, p_first.at);
  v_next token := p_tokens[coalesce(v_number.last + 1, p_first.at)];
  v_unit token;
  v_found quantity;
begin
  v_found.tokens := int4range(p_first.at, coalesce(v_number.last, p_first.at) + 1);
  v_found.value := coalesce(v_number.value, 1);
  v_found.is_implied := p_first.role <> 'digits' and is_implied_one(p_first, v_number, v_next);
  v_found.is_hedged := false;
  if not v_found.is_implied and (v_next.role = 'dash' or v_next.senses && '{alternative,range}') then
    v_found := with_range(v_found, p_tokens, v_next);
    v_next := p_tokens[upper(v_found.tokens)];
  end if;
  if v_next.role = 'hedge' and p_tokens[v_next.last + 1].role = 'unit' then
    v_found.is_hedged := true;
    v_next := p_tokens[v_next.last + 1];
  end if;
  v_unit := case when v_next.role = 'unit' then v_next else unit_at(p_tokens, v_next.at) end;
  if v_unit.at is not null then
    v_found.unit := v_unit.meaning;
    v_found.unit_kind := v_unit.senses[1];
    v_found.unit_size := v_unit.value;
    v_found.tokens := int4range(p_first.at, v_unit.last + 1);
    if v_found.unit = 'lb' or p_tokens[v_unit.last + 1].meaning = 'adding' then
      v_found := with_remainder(v_found, p_tokens);
    end if;
  end if;
  if scale(p_first.value) = 3 then
    v_found.value := case when has_thousands(p_first, v_found) then trim_scale(v_found.value * 1000)
                          else v_found.value end;
  end if;
  v_found.upto := greatest(v_found.upto, v_found.value);
  return v_found;
end $$;
