create function weight_unit_of(p_member users) returns text language plpgsql stable as $$
begin
  return coalesce(p_member.weight_unit,
                  (select unit from measurements
                   where user_id = p_member.id and kind = 'weight' and not removed order by id limit 1));
end $$;

-- A tenth of a stone is too coarse, so stones get a place more.
create function shown_weight(p_kg numeric, p_unit text, p_places integer default 1) returns numeric
language sql immutable as $$
  select trim_scale(round(round(ratio(p_kg, kg_in(p_unit)), 12), p_places + (p_unit = 'st')::integer))
$$;

-- As it is said: "80.2 kg", "12 st 7 lb", and under a stone only the pounds.
create function weight_text(p_kg numeric, p_unit text, p_places integer default 1) returns text
language plpgsql immutable as $$
declare
  v_pounds numeric := shown_weight(p_kg, 'lb', p_places);
begin
  return case when p_unit <> 'st' then shown_weight(p_kg, p_unit, p_places) || ' ' || p_unit
              when abs(v_pounds) < 14 then v_pounds || ' lb'
              else trunc(v_pounds / 14) || ' st' || coalesce(' ' || nullif(abs(v_pounds) % 14, 0) || ' lb', '') end;
end $$;

-- Beside a figure in stones, which is decimal.
create function stones_text(p_kg numeric, p_unit text) returns text language sql immutable as $$
  select case when p_unit = 'st' then weight_text(p_kg, p_unit) end
$$;

-- The country's unit for a number with none. Null if that would be an odd weight, and an ordinary one in another unit.
create function country_weight_unit(p_member users, p_value numeric) returns text language plpgsql stable as $$
begin
  return (
    select case when unit = any (weight_units) then unit end
    from countries, unnest('{kg,lb,st}'::text[]) unit
    where country = country_of(p_member) and p_value is not null
    order by p_value * kg_in(unit) between tolerance('least_usual_kg') and tolerance('most_usual_kg') desc,
             array_position(weight_units, unit)
    limit 1);
end $$;

-- The unit that a body weight was given in, else the member's own, else their country's.
create function body_weight_unit(p_member users, p_unit text, p_field text, p_value numeric default null) returns text
language plpgsql stable as $$
declare
  v_unit text := case when p_unit is null then coalesce(weight_unit_of(p_member), country_weight_unit(p_member,
                                                                                                      p_value))
                      else weight_unit_key(p_unit) end;
begin
  if v_unit is null then
    perform fail('invalid_argument', '%s: %s. | Send kg, lb or st; ask the user if they did not say.', p_field,
                 coalesce(quoted(p_unit) || ' is not a unit of body weight',
                          'it is needed until the member has a weight_unit'));
  end if;
  return v_unit;
end $$;

create function check_possible(p_metric numeric, p_least numeric, p_most numeric, p_metric_unit text, p_field text,
                               p_given text)
returns void language plpgsql as $$
begin
  if p_metric not between p_least and p_most then
    perform fail('invalid_argument', '%s: %s is outside %s to %s %s. Check the number and its unit with the user.',
                 p_field, p_given, p_least::text, p_most::text, p_metric_unit);
  end if;
end $$;

-- Newest first.
create function weigh_ins(p_user_id bigint, p_first date, p_last date, p_most integer) returns weigh_in[]
language plpgsql stable as $$
begin
  return array(select distinct on (log_date) row(id, log_date, metric, flags)::weigh_in from measurements
               where user_id = p_user_id and kind = 'weight' and not removed and log_date between p_first and p_last
               order by log_date desc, measured_at desc, id desc limit p_most);
end $$;

-- The mean of the latest seven weigh-ins, less any that are a fortnight older than the latest. p_weigh_ins is newest
-- first.
create function trend_of(p_weigh_ins weigh_in[]) returns numeric language plpgsql immutable as $$
declare
  v_sum numeric := 0;
  v_count integer := 0;
begin
  while v_count < 7 and p_weigh_ins[1].date - p_weigh_ins[v_count + 1].date < tolerance('trend_days') loop
    v_count := v_count + 1;
    v_sum := v_sum + p_weigh_ins[v_count].kg;
  end loop;
  return ratio(v_sum, v_count);
end $$;

create function trend_kg(p_user_id bigint, p_date date) returns numeric language sql stable as $$
  select trend_of(weigh_ins(p_user_id, '-infinity', p_date, 7))
$$;

-- The longer since the last weigh-in, the further a true one can be from the trend.
create function is_weight_slip(p_kg numeric, p_date date, p_earlier weigh_in[]) returns boolean
language sql immutable as $$
  select (abs(p_kg / trend_of(p_earlier) - 1) > least(
    tolerance('weight_slip_share') + tolerance('weight_drift_share') * ((p_date - p_earlier[1].date) / 7),
    tolerance('most_weight_slip_share'))) is true
$$;

-- A body weight among a call's arguments, with `weight_unit` and perhaps `pounds`.
create function given_weight(p_member users, p_args jsonb, p_field text, out value numeric, out unit text)
language plpgsql stable as $$
declare
  v_pounds numeric := (p_args -> 'pounds')::numeric;
begin
  if p_args ? p_field then
    unit := body_weight_unit(p_member, coalesce(p_args ->> 'weight_unit', case when v_pounds is not null then 'st' end),
                             'weight_unit', (p_args -> p_field)::numeric);
    value := (p_args -> p_field)::numeric + coalesce(trim_scale(round(v_pounds / 14, 4)), 0);
    perform check_possible(value * kg_in(unit), 20, 650, 'kg', p_field, concat(p_args -> p_field, ' ', unit));
  end if;
  if v_pounds is not null and (unit is distinct from 'st' or v_pounds >= 14) then
    perform fail('invalid_argument', 'pounds: it goes only with a %s in st, and is under 14.', p_field);
  end if;
end $$;

-- The least-squares slope in kg a day, and the variance of that slope. The scatter is taken as at least 0.2 kg,
-- since a few weigh-ins can line up by chance.
create function weight_slope(p_weigh_ins weigh_in[], out slope numeric, out variance numeric, out days integer)
language plpgsql immutable as $$
begin
  select ratio(sxy, sxx), ratio(greatest(ratio(syy - ratio(sxy * sxy, sxx), n - 2), 0.04), sxx), span
  into slope, variance, days
  from (select count(*) as n, max(x) - min(x) as span, sum(x * x) - ratio(sum(x) * sum(x), count(*)) as sxx,
               sum(x * kg) - ratio(sum(x) * sum(kg), count(*)) as sxy,
               sum(kg * kg) - ratio(sum(kg) * sum(kg), count(*)) as syy
        from (select (date - p_weigh_ins[1].date)::numeric as x, kg from unnest(p_weigh_ins)) points) sums;
end $$;

create function weight_json(p_member users, p_first date, p_last date) returns jsonb language plpgsql stable as $$
declare
  v_unit text := weight_unit_of(p_member);
  v_latest weigh_in := (weigh_ins(p_member.id, '-infinity', p_last, 1))[1];
  v_shown integer := cardinality(
    weigh_ins(p_member.id, coalesce(p_first, '-infinity'), p_last, case when p_first is null then 90 end));
  -- Six more are read than shown, so that the first has its whole trend.
  v_read weigh_in[] := weigh_ins(p_member.id, '-infinity', p_last, v_shown + 6);
  v_rate record := weight_slope(weigh_ins(p_member.id, v_latest.date - 27, p_last, 28));
begin
  return jsonb_build_object(
    'trend', shown_weight(trend_kg(p_member.id, p_last), v_unit),
    'latest', shown_weight(v_latest.kg, v_unit, 2), 'latest_date', v_latest.date,
    'unit', v_unit, 'per_week', case when v_rate.days >= 6 then shown_weight(7 * v_rate.slope, v_unit, 2) end,
    'trend_text', stones_text(trend_kg(p_member.id, p_last), v_unit), 'latest_text', stones_text(v_latest.kg, v_unit),
    'per_week_text', case when v_rate.days >= 6 then stones_text(7 * v_rate.slope, v_unit) end,
    'history', (select coalesce(jsonb_agg(jsonb_build_object(
                  'id', 'measurement_' || id, 'date', date, 'value', shown_weight(kg, v_unit, 2),
                  'text', stones_text(kg, v_unit), 'trend', shown_weight(trend, v_unit), 'flags', flags)
                  order by date), '[]')
                from (select *, trend_of(array_agg(row(id, date, kg, flags)::weigh_in)
                                         over (order by date desc rows between current row and 6 following)) as trend
                      from unnest(v_read) with ordinality) days
                where ordinality <= v_shown));
end $$;
