-- Reads the number that starts at p_first, in digits or words: "1 1/2", "two hundred and fifty", "half a dozen".
create function read_number(p_tokens token[], p_first integer, out value numeric, out last integer)
language plpgsql immutable as $$
declare
  v_at integer := p_first;
  v_token token;
  v_next token;
  v_before text;
  v_low numeric;
  v_part record;
begin
  loop
    v_token := p_tokens[v_at];
    v_at := v_token.last;
    v_next := p_tokens[v_at + 1];
    -- "Point five ounces".
    if v_before is null and v_token.role = 'numeral' and v_token.value < 10 and v_next.role = 'unit'
       and 'decimal_point' = any (p_tokens[v_token.at - 1].senses) then
      value := v_token.value / 10;
    elsif v_before is null and v_token.role in ('digits', 'numeral', 'article') then
      value := coalesce(v_token.value, 1);
    elsif v_token.role is null or v_token.role in ('word', 'unit', 'portion', 'vessel', 'size', 'qualifier') then
      return;
    elsif v_before = 'digits' and v_token.role = 'dash' and v_next.word like '%/%' and value = trunc(value) then
      value := value + v_next.value;
      v_at := v_at + 1;
    elsif v_before = 'digits' and v_token.word like '%_/_%' and v_token.value < 1 and value = trunc(value) then
      value := value + v_token.value;
    elsif v_before = 'article' and v_token.role = 'digits' and v_token.value < 1 and v_token.word like '%/%' then
      value := v_token.value;
    -- The sixties and eighties of French count on past ten.
    elsif v_before in ('numeral', 'scale') and v_token.role = 'numeral' and value >= 10
          and (value % 10 ^ char_length(trunc(v_token.value)::text)::numeric = 0
               or (value % 100 in (60, 80) and v_token.value < 20)) then
      value := value + v_token.value;
    -- "One fifty grams."
    elsif v_before = 'numeral' and v_token.role = 'numeral' and value < 10 and v_token.value between 20 and 90
          and coalesce(v_next.role <> 'unit' or v_next.meaning in ('g', 'ml'), true)
          and p_tokens[v_at + 2].role is distinct from 'portion' then
      value := 100 * value + v_token.value;
    elsif v_before = 'numeral' and 'decimal_point' = any (v_token.senses) and v_next.role = 'numeral'
          and v_next.value < 10 then
      value := value + v_next.value / 10;
      v_at := v_at + 1;
    elsif v_token.role = 'scale' then
      v_low := coalesce(value, 0) % v_token.value;
      value := coalesce(value, 0) - v_low + coalesce(nullif(v_low, 0), 1) * v_token.value;
    -- "Two quarter pounders" are not half of one.
    elsif v_token.role = 'part' and (v_before is null or (v_before <> 'part' and (
            value = 1 or value + 1 = v_token.value or v_token.word <> v_token.stem
            or not 'also_in_names' = any (v_token.senses)))) then
      value := ratio(coalesce(value, 1), v_token.value);
    elsif v_token.role = 'over' and v_next.role in ('digits', 'numeral') and value > 0 then
      value := ratio(v_next.value, value);
      v_at := v_at + 1;
    elsif v_token.meaning = 'adding' and value >= 1 then
      v_part := added_part(p_tokens, v_at);
      if v_part.value is not null then
        value := value + v_part.value;
        last := v_part.last;
      end if;
      exit when v_part.value is not null or v_next.role is distinct from 'numeral' or not (
        v_before = 'scale' or (v_before = 'numeral' and 'joins_numerals' = any (v_token.senses) and value >= 20));
      v_at := v_at + 1;
      continue;
    elsif value < 1 and v_token.role = 'article' then
      null;
    elsif value < 1 and 'partitive' = any (v_token.senses) and v_next.role = 'article' then
      v_at := v_next.last;
    else
      return;
    end if;
    v_before := v_token.role;
    last := v_at;
    v_at := v_at + 1;
  end loop;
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
      case when last > p_at + 1 or 'joins_numerals' = any (p_tokens[p_at].senses)
        then ratio(1, p_tokens[last].value) end
    when p_tokens[last].word like '%_/_%' and p_tokens[last].value < 1 and p_tokens[p_at - 1].role = 'digits'
      then p_tokens[last].value end;
end $$;
