-- A blood pressure is kept as two readings of one moment. Nothing else has two numbers, and none is a fraction.
create function upper_pressure(m measurements, p_diastolic numeric) returns measurements language plpgsql stable as $$
declare
  v_in_mmhg boolean := replace(lower(m.unit), ' ', '') = 'mmhg';
begin
  if p_diastolic is null then
    return m;
  elsif not coalesce(v_in_mmhg, name_key(m.kind) in ('bp', name_key('blood pressure'))) then
    perform fail('invalid_argument',
                 'value: only a blood pressure, in mmHg, has two numbers. | Send %s as one plain number, '
                 'such as 7 for a score of 7/10 or 0.5 for a half.', quoted(m.kind));
  elsif m.value not between 50 and 300 or p_diastolic not between 20 and least(200, m.value - 1) then
    perform fail('invalid_argument',
                 'value: %s/%s is not a possible blood pressure in mmHg. The higher number goes first.',
                 m.value::text, p_diastolic::text);
  end if;
  m.kind := 'blood_pressure_systolic';
  m.unit := 'mmHg';
  return m;
end $$;

-- The readings as pairs, oldest first. Each trend is the mean of the readings in the seven days up to it.
create function blood_pressure_json(p_user_id bigint, p_first date, p_last date) returns jsonb
language plpgsql stable as $$
declare
  v_from date := coalesce(p_first, (
    select min(log_date) from (select log_date from measurements
                               where user_id = p_user_id and kind = 'blood_pressure_systolic' and not removed
                                 and log_date <= p_last order by log_date desc limit 90) latest));
begin
  if v_from is null then
    return null;
  end if;
  return (
    with numbers as (
      select *, row_number() over (partition by kind, measured_at order by id) as nth from measurements
      where user_id = p_user_id and kind in ('blood_pressure_systolic', 'blood_pressure_diastolic') and not removed
        and log_date between v_from - 6 and p_last),
    pairs as (
      select high.id, high.log_date, measured_at, high.timezone, high.value as systolic, low.value as diastolic,
             round(avg(high.value) over week) || '/' || round(avg(low.value) over week) as trend
      from numbers high join numbers low using (measured_at, nth)
      where high.kind = 'blood_pressure_systolic' and low.kind = 'blood_pressure_diastolic'
      window week as (order by high.log_date range interval '6 days' preceding))
    select jsonb_build_object(
      'latest', (array_agg(systolic || '/' || diastolic order by measured_at desc, id desc))[1],
      'latest_date', max(log_date), 'trend', (array_agg(trend order by log_date desc))[1],
      'average', round(avg(systolic)) || '/' || round(avg(diastolic)),
      'say', format('The week up to the latest reading averaged %s%s.', (array_agg(trend order by log_date desc))[1],
        case when max(log_date) - min(log_date) >= 7 then (
          select format(', against %s/%s in the week from %s', round(avg(systolic)), round(avg(diastolic)),
                        date_text(min(log_date)))
          from pairs where log_date >= v_from
            and log_date < (select min(log_date) + 7 from pairs where log_date >= v_from)) end),
      'history', jsonb_agg(jsonb_build_object(
        'id', 'measurement_' || id, 'date', log_date, 'at', iso_time(measured_at, timezone), 'systolic', systolic,
        'diastolic', diastolic, 'trend', trend) order by measured_at, id))
    from pairs where log_date >= v_from having count(*) > 0);
end $$;
