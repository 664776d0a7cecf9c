-- Reads the number that starts at p_first, in digits or words: "1 1/2", "two hundred and fifty", "half a dozen", "二百五十".
create function read_number(p_tokens token[], p_first integer, out value numeric, out last integer)
language plpgsql immutable as $$
declare
  v_at integer := p_first;
  v_token token;
  v_next token;
  v_before text;
  v_low numeric;
begin
  loop
    v_token := p_tokens[v_at];
    v_next := p_tokens[v_at + 1];
    if v_before is null and v_token.role in ('digits', 'numeral', 'article') then
      value := coalesce(v_token.value, 1);
    elsif v_before = 'digits' and v_token.role = 'dash' and v_next.word like '%/%' and value = trunc(value) then
      value := value + v_next.value;
      v_at := v_at + 1;
    elsif v_before = 'digits' and v_token.word like '%_/_%' and v_token.value < 1 and value = trunc(value) then
      value := value + v_token.value;
    elsif v_before = 'article' and v_token.role = 'digits' and v_token.value < 1 and v_token.word like '%/%' then
      value := v_token.value;
    elsif v_before in ('numeral', 'scale') and v_token.stem = 'vingt' and value % 100 = 4 then
      value := value + 76;
    elsif v_before in ('numeral', 'scale') and v_token.role = 'numeral' and value >= 10
          and (value % 10 ^ char_length(trunc(v_token.value)::text)::numeric = 0 or (value % 100 in (60, 80) and v_token.value < 20)) then
      value := value + v_token.value;
    elsif v_token.role = 'scale' then
      v_low := coalesce(value, 0) % v_token.value;
      value := coalesce(value, 0) - v_low + coalesce(nullif(v_low, 0), 1) * v_token.value;
    -- "two quarter pounders" are not half of one.
    elsif v_token.role = 'part' and (v_before is null or (v_before <> 'part' and
          (value = 1 or v_token.word not in ('half', 'quarter') or (value = 3 and v_token.word = 'quarter')))) then
      value := ratio(coalesce(value, 1), v_token.value);
    elsif v_token.role = 'over' and v_next.role in ('digits', 'numeral') and value > 0 then
      value := ratio(v_next.value, value);
      v_at := v_at + 1;
    elsif v_token.meaning = 'and' and value >= 1 and (added_part(p_tokens, v_at)).value is not null then
      value := value + (added_part(p_tokens, v_at)).value;
      last := (added_part(p_tokens, v_at)).last;
      return;
    elsif v_token.meaning = 'and' and v_next.role = 'numeral'
          and (v_before = 'scale' or (v_before = 'numeral' and v_token.word in ('y', 'et') and value >= 20)) then
      v_at := v_at + 1;
      continue;
    elsif value < 1 and (v_token.role = 'article' or (v_token.meaning = 'of' and v_next.role = 'article')) then
      v_at := v_at + (v_token.role <> 'article')::integer;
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
  last := p_at + 1 + coalesce(p_tokens[p_at + 1].role = 'article', false)::integer;
  value := case
    when p_tokens[p_at].meaning is distinct from 'and' then null
    -- In "a cup and half a banana" the half starts the next food.
    when p_tokens[last + 1].role = 'article' or (p_tokens[p_at].word = 'and' and last = p_at + 1 and p_tokens[last].role = 'part') then null
    when p_tokens[last].role = 'part' then ratio(1, p_tokens[last].value)
    when p_tokens[last].word like '%_/_%' and p_tokens[last].value < 1 and p_tokens[p_at - 1].role = 'digits' then p_tokens[last].value end;
end $$;

create function parse_fraction(p_text text, p_field text, out numerator numeric, out denominator numeric)
language plpgsql as $$
declare
  v_text text := btrim(plain_text(p_text));
  v_parts text[];
  v_common numeric;
begin
  if p_text is null then
    numerator := 1;
    denominator := 1;
    return;
  elsif v_text ~ '^[1-9][0-9]{0,2},[0-9]{3}$' then
    perform fail('invalid_argument', '%s: %s is ambiguous. Write it with a decimal point, or like 1/3.', p_field, quoted(p_text));
  elsif v_text ~ '^([0-9]{1,6}|[0-9]{0,6}[.,][0-9]{1,20}) ?%?$' then
    denominator := 1e6;
    numerator := round(replace(rtrim(v_text, ' %'), ',', '.')::numeric * case when v_text like '%\%' then 1e4 else 1e6 end);
    -- 0.3333333 is how a third arrives as a JSON number.
    if numerator % 1e6 in (333333, 666667) then
      numerator := round(numerator * 3 / 1e6);
      denominator := 3;
    end if;
  else
    v_parts := regexp_match(v_text, '^(?:([0-9]{1,6}) +)?([0-9]{1,6}) */ *([0-9]{1,6})$');
    denominator := v_parts[3]::numeric;
    numerator := coalesce(v_parts[1], '0')::numeric * denominator + v_parts[2]::numeric;
  end if;
  if not coalesce(numerator > 0 and numerator <= 20 * denominator, false) then
    perform fail('invalid_argument', '%s: %s must be above 0 and at most 20, written like 1/3, 0.5 or 2.', p_field, quoted(p_text));
  end if;
  v_common := gcd(numerator, denominator);
  numerator := div(numerator, v_common);
  denominator := div(denominator, v_common);
end $$;
