-- Limits on any nutrient, for a meal, a day or the week from Monday.

create function limits_on(p_user_id bigint, p_date date) returns setof nutrient_limits language sql stable as $$
  select * from (select distinct on (nutrient, period) * from nutrient_limits
                 where user_id = p_user_id and from_date <= p_date
                   and weekday in (0, extract(isodow from p_date)::integer)
                 order by nutrient, period, from_date desc, weekday desc) latest
  where least_amount is not null or most_amount is not null
$$;

create function checked_limit(p_member users, p_given jsonb, p_from date, p_field text) returns nutrient_limits
language plpgsql stable as $$
declare
  v_period text := coalesce(p_given ->> 'per', 'day');
  v_measure nutrient_measure := measure_of(
    p_member, p_given ->> 'nutrient', p_given ->> 'unit',
    usual_kcal_target(p_member.id, p_from) * case v_period when 'week' then 7 when 'day' then 1 end, p_field);
  v_least numeric := (p_given -> 'min')::numeric;
  v_most numeric := (p_given -> 'max')::numeric;
begin
  if v_least > v_most then
    perform fail('invalid_argument', '%smin: %s is above max. | Swap them.', p_field, v_least::text);
  elsif v_measure.unit = '%' then
    return row(p_member.id, v_measure.nutrient, v_period, p_from, 0, tenth(v_least * v_measure.unit_size),
               tenth(v_most * v_measure.unit_size), v_measure.label, 'g', 1)::nutrient_limits;
  end if;
  return row(p_member.id, v_measure.nutrient, v_period, p_from, 0, v_least, v_most, v_measure.label, v_measure.unit,
             v_measure.unit_size)::nutrient_limits;
end $$;

-- Ends every limit, or those on one nutrient.
create function end_limits(p_user_id bigint, p_nutrient text, p_period text, p_from date, p_weekdays integer[])
returns void language sql as $$
  insert into nutrient_limits (user_id, nutrient, period, from_date, weekday, label, unit, unit_size)
  select distinct on (nutrient, period, chosen) user_id, nutrient, period, p_from, chosen, label, unit, unit_size
  from nutrient_limits, unnest(coalesce(nullif(p_weekdays, '{}'), array[0, weekday])) chosen
  where user_id = p_user_id and from_date <= p_from
    and nutrient = coalesce(p_nutrient, nutrient) and period = coalesce(p_period, period)
    and (chosen = 0 or from_date = p_from or p_weekdays <> '{}')
  on conflict (user_id, nutrient, period, from_date, weekday) do update set least_amount = null, most_amount = null
$$;

create function store_limits(p_member users, p_limits jsonb, p_from date, p_weekdays integer[]) returns void
language plpgsql as $$
declare
  v_limit nutrient_limits;
  v_seen text[] := '{}'::text[];
  v_field text;
begin
  for v_at in 0 .. coalesce(jsonb_array_length(p_limits), 0) - 1 loop
    v_field := format('limits[%s].', v_at);
    v_limit := checked_limit(p_member, p_limits -> v_at, p_from, v_field);
    if v_limit.nutrient || v_limit.period = any (v_seen) then
      perform fail('invalid_argument', '%snutrient: %s is limited twice. | Send min and max in one entry.',
                   v_field, v_limit.nutrient);
    elsif v_limit.period = 'week' and p_weekdays <> '{}' then
      perform fail('invalid_argument', '%sper: a limit for the week takes no weekdays.', v_field);
    end if;
    v_seen := v_seen || (v_limit.nutrient || v_limit.period);
    if coalesce(v_limit.least_amount, v_limit.most_amount) is null then
      perform end_limits(p_member.id, v_limit.nutrient, p_limits -> v_at ->> 'per', p_from, p_weekdays);
      continue;
    end if;
    insert into nutrient_limits
    select p_member.id, v_limit.nutrient, v_limit.period, p_from, weekday, v_limit.least_amount, v_limit.most_amount,
           v_limit.label, v_limit.unit, v_limit.unit_size
    from unnest(coalesce(nullif(p_weekdays, '{}'), '{0}')) weekday
    on conflict (user_id, nutrient, period, from_date, weekday) do update
    set (least_amount, most_amount, label, unit, unit_size)
      = (excluded.least_amount, excluded.most_amount, excluded.label, excluded.unit, excluded.unit_size);
  end loop;
end $$;
