-- Numbers, in digits or words: "1 1/2", "two hundred and fifty", "half a dozen".

-- "1-1/2", "1 1/2" or "a 1/2".
create function with_written_fraction(p_read numeral, p_token token, p_next token) returns numeral
language plpgsql immutable as $$
declare
  v_is_whole boolean := p_read.role = 'digits' and p_read.value = trunc(p_read.value);
begin
  return case
    when v_is_whole and p_token.role = 'dash' and p_next.word like '%/%'
      then row(p_read.value + p_next.value, p_token.last + 1, p_token.role)::numeral
    when (p_token.word like '%_/_%' and p_token.value < 1) is not true then null
    when v_is_whole then row(p_read.value + p_token.value, p_token.last, p_token.role)::numeral
    when p_read.role = 'article' then row(p_token.value, p_token.last, p_token.role)::numeral end;
end $$;

-- "Twenty five", or "one fifty grams". The sixties and eighties of French count on past ten.
create function with_numeral(p_read numeral, p_token token, p_next token, p_third token) returns numeral
language plpgsql immutable as $$
begin
  return case
    when p_read.role in ('numeral', 'scale') and p_read.value >= 10
         and (p_read.value % 10 ^ char_length(trunc(p_token.value)::text)::numeric = 0
              or p_read.value % 100 in (60, 80) and p_token.value < 20)
      then row(p_read.value + p_token.value, p_token.last, p_token.role)::numeral
    when p_read.role = 'numeral' and p_read.value < 10 and p_token.value between 20 and 90
         and coalesce(p_next.role <> 'unit' or p_next.meaning in ('g', 'ml'), true)
         and p_third.role is distinct from 'portion'
      then row(100 * p_read.value + p_token.value, p_token.last, p_token.role)::numeral end;
end $$;

-- "Two hundred", "half a dozen".
create function with_scale(p_read numeral, p_token token) returns numeral language plpgsql immutable as $$
declare
  v_low numeric := coalesce(p_read.value, 0) % p_token.value;
begin
  return row(coalesce(p_read.value, 0) - v_low + coalesce(nullif(v_low, 0), 1) * p_token.value, p_token.last,
             p_token.role)::numeral;
end $$;

-- "Three quarters", but "two quarter pounders" are not half of one.
create function with_part(p_read numeral, p_token token) returns numeral language sql immutable as $$
  select case when p_read.role is null or p_read.role <> 'part' and (
      p_read.value in (1, p_token.value - 1) or p_token.word <> p_token.stem or 'also_in_names' <> all (p_token.senses))
    then row(ratio(coalesce(p_read.value, 1), p_token.value), p_token.last, p_token.role)::numeral end
$$;

-- "And a half" ends a number, and the "and" of "a hundred and five" is passed over.
create function with_addition(p_read numeral, p_tokens token[], p_token token) returns numeral
language plpgsql immutable as $$
declare
  v_part record := added_part(p_tokens, p_token.last);
  v_next token := p_tokens[p_token.last + 1];
begin
  if v_part.value is not null then
    return row(p_read.value + v_part.value, v_part.last, 'whole')::numeral;
  end if;
  return case when v_next.role = 'numeral' and (p_read.role = 'scale'
      or p_read.role = 'numeral' and 'joins_numerals' = any (p_token.senses) and p_read.value >= 20)
    then with_numeral(p_read, v_next, p_tokens[v_next.last + 1], p_tokens[v_next.last + 2]) end;
end $$;

-- The number with the next token taken in, or null if that is no part of it.
create function continued(p_read numeral, p_tokens token[], p_token token) returns numeral
language plpgsql immutable as $$
declare
  v_next token := p_tokens[p_token.last + 1];
begin
  return case
    when p_token.role in ('digits', 'dash') then with_written_fraction(p_read, p_token, v_next)
    when p_token.role = 'numeral' then with_numeral(p_read, p_token, v_next, p_tokens[p_token.last + 2])
    when p_token.role = 'scale' then with_scale(p_read, p_token)
    when p_token.role = 'part' then with_part(p_read, p_token)
    when p_read.role = 'numeral' and 'decimal_point' = any (p_token.senses) and v_next.role = 'numeral'
      and v_next.value < 10 then row(p_read.value + v_next.value / 10, v_next.at, p_token.role)::numeral
    when p_token.role = 'over' and v_next.role in ('digits', 'numeral') and p_read.value > 0
      then row(ratio(v_next.value, p_read.value), v_next.at, p_token.role)::numeral
    when p_read.value >= 1 then case when p_token.meaning = 'adding' then with_addition(p_read, p_tokens, p_token) end
    -- "Half a", "a third of a".
    when p_read.value is null then null
    when p_token.role = 'article' then row(p_read.value, p_token.last, p_token.role)::numeral
    when 'partitive' = any (p_token.senses) and v_next.role = 'article'
      then row(p_read.value, v_next.last, p_token.role)::numeral end;
end $$;

-- The number that starts at p_first, or null.
create function read_number(p_tokens token[], p_first integer) returns numeral language plpgsql immutable as $$
declare
  v_token token := p_tokens[p_first];
  v_read numeral;
  v_longer numeral;
begin
  if v_token.role in ('digits', 'numeral', 'article') then
    v_read := row(coalesce(v_token.value, 1), v_token.last, v_token.role);
    -- "Point five ounces".
    if v_token.role = 'numeral' and v_token.value < 10 and p_tokens[v_token.last + 1].role = 'unit'
       and 'decimal_point' = any (p_tokens[p_first - 1].senses) then
      v_read.value := v_token.value / 10;
    end if;
    v_token := p_tokens[v_token.last + 1];
  end if;
  while v_token.role not in ('word', 'unit', 'portion', 'vessel', 'size', 'qualifier')
        and v_read.role is distinct from 'whole' loop
    v_longer := continued(v_read, p_tokens, v_token);
    exit when v_longer.last is null;
    v_read := v_longer;
    v_token := p_tokens[v_read.last + 1];
  end loop;
  return v_read;
end $$;

-- "and a half", "et demi", "and 1/2", starting at the "and".
create function added_part(p_tokens token[], p_at integer, out value numeric, out last integer)
language plpgsql immutable as $$
begin
  if p_tokens[p_at].meaning is distinct from 'adding' then
    return;
  end if;
  last := p_at + 1 + coalesce(p_tokens[p_at + 1].role = 'article', false)::integer;
  value := case
    -- In "a cup and half a banana" the half starts the next food.
    when p_tokens[last + 1].role = 'article' then null
    when p_tokens[last].role = 'part' then
      case when last > p_at + 1 or 'joins_numerals' = any (p_tokens[p_at].senses) or p_tokens[p_at - 1].role = 'unit'
        then ratio(1, p_tokens[last].value) end
    when p_tokens[last].word like '%_/_%' and p_tokens[last].value < 1 and p_tokens[p_at - 1].role = 'digits'
      then p_tokens[last].value end;
end $$;

-- A percentage tells one food from another, so the "two" or "eighty five" before the token p_percent is read as its
-- digits would be.
create function with_percentage_as_digits(p_tokens token[], p_percent integer) returns token[]
language plpgsql immutable as $$
declare
  v_first integer := p_percent;
  v_read numeral;
begin
  while p_tokens[v_first - 1].role = 'numeral' or 'decimal_point' = any (p_tokens[v_first - 1].senses) loop
    v_first := v_first - 1;
  end loop;
  -- In "one two percent milk" the first is a count.
  loop
    v_read := read_number(p_tokens, v_first);
    exit when v_read.last = p_percent - 1 or v_first = p_percent;
    v_first := v_first + 1;
  end loop;
  for v_at in v_first .. p_percent - 1 loop
    p_tokens[v_at].role := 'digits';
    p_tokens[v_at].last := v_read.last;
    p_tokens[v_at].value := v_read.value;
    p_tokens[v_at].meaning := trim_scale(v_read.value)::text;
  end loop;
  return p_tokens;
end $$;
