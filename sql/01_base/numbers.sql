-- Division to 24 places, since Postgres's own choice of scale can be as low as 16 digits in all.
create function ratio(p_top numeric, p_bottom numeric) returns numeric language sql immutable as $$
  select trim_scale(round(p_top, 24) / nullif(p_bottom, 0))
$$;

-- The one rounding for display. The inner step puts three thirds back on the tie that they add up to.
create function tenth(p_value numeric) returns numeric language sql immutable as $$
  select trim_scale(round(round(p_value, 12), 1))
$$;

create function is_near(p_value numeric, p_target numeric, p_share numeric default 0.01) returns boolean
language sql immutable as $$
  select coalesce(abs(p_value - p_target) <= p_share * p_target, false)
$$;

-- A number with a decimal point or a decimal comma, else null.
create function decimal_value(p_text text) returns numeric language sql immutable as $$
  select case when p_text ~ '^-?[0-9]{0,9}[.,]?[0-9]{1,30}([eE][+-]?[0-9]{1,2})?$'
    then replace(p_text, ',', '.')::numeric end
$$;

-- 1,250 is a thousand times as much in one country as in the next, and so is 1.250.
create function may_be_thousands(p_text text) returns boolean language sql immutable as $$
  select p_text ~ '^[1-9][0-9]{0,2}[.,][0-9]{3}$'
$$;

create function text_list(p_list jsonb) returns text[] language plpgsql immutable as $$
begin
  if p_list is null then
    return '{}'::text[];
  end if;
  return array(select jsonb_array_elements_text(p_list));
end $$;
