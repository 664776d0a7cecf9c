create function parse_fraction(p_text text, p_field text, out numerator numeric, out denominator numeric)
language plpgsql as $$
declare
  v_text text := btrim(plain_text(p_text));
  v_decimal numeric := decimal_value(regexp_replace(v_text, ' ?%$', ''));
  v_parts text[];
  v_common numeric;
begin
  if p_text is null then
    numerator := 1;
    denominator := 1;
    return;
  elsif may_be_thousands(v_text) and v_text like '%,%' then
    perform fail('invalid_argument', '%s: %s is ambiguous. Write it with a decimal point, or like 1/3.',
                 p_field, quoted(p_text));
  elsif v_decimal is not null then
    denominator := 1e6;
    numerator := round(v_decimal * case when v_text like '%\%' then 1e4 else 1e6 end);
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
    perform fail('invalid_argument', '%s: %s must be above 0 and at most 20, written like 1/3, 0.5 or 2.',
                 p_field, quoted(p_text));
  end if;
  v_common := gcd(numerator, denominator);
  numerator := div(numerator, v_common);
  denominator := div(denominator, v_common);
end $$;

create function fraction_text(p_numerator numeric, p_denominator numeric) returns text language sql immutable as $$
  select p_numerator::text || case when p_denominator = 1 then '' else '/' || p_denominator::text end
$$;
