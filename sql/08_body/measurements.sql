create function usual_measuring_time(p_kind text) returns time language sql immutable as $$
  select case p_kind when 'steps' then time '23:59' when 'water' then '12:00' else '07:00' end
$$;

create function built_in_kinds() returns text[] language sql immutable as $$
  select '{weight,water,steps,body_fat,waist}'::text[]
$$;

-- A member's own kinds, found by stepping through the index, so that years of weigh-ins are not read.
create function kinds_measured(p_user_id bigint) returns setof text language sql stable as $$
  with recursive kinds (kind) as (
    select min(kind) from measurements where user_id = p_user_id and not removed
    union all
    select (select min(kind) from measurements where user_id = p_user_id and not removed and kind > kinds.kind)
    from kinds where kind is not null)
  select kind from kinds where kind is not null
$$;

-- A built-in kind or an earlier one, however it is spelled, or else a new one of the member's own.
create function measurement_kind(p_user_id bigint, p_name text) returns text language plpgsql stable as $$
declare
  v_name text := lower(regexp_replace(btrim(normalize(p_name), ' _-'), '[[:space:]_-]+', '_', 'g'));
  v_kind text;
begin
  if v_name = any (built_in_kinds()) then
    return v_name;
  end if;
  select kind into v_kind from (select unnest(built_in_kinds()) union all select kinds_measured(p_user_id)) known (kind)
  where name_key(kind) = name_key(v_name) or replace(kind, '_', '') = replace(v_name, '_', '')
     or (kind = 'weight' and v_name ~ '^body_?weight$') or (kind = 'body_fat' and v_name ~ '^body_?fat_(pct|percent)')
  limit 1;
  if v_kind is null and (char_length(v_name) not between 1 and 60 or v_name !~ '^[^=+@[:cntrl:]][^[:cntrl:]]*$'
                         or v_name in ('food', 'set')) then
    perform fail('invalid_argument', 'kind: %s cannot name a measurement. Use a few plain words.', quoted(p_name));
  elsif v_kind is null and exists (select from unnest(built_in_kinds()) kind
                                   where left(v_name, 1) = left(kind, 1) and is_typo(v_name, kind)) then
    perform fail('invalid_argument', 'kind: %s looks like a slip for one of %s. Use that, or a fuller name.',
                 quoted(p_name), array_to_string(built_in_kinds(), ', '));
  end if;
  return coalesce(v_kind, v_name);
end $$;

create function length_unit_key(p_unit text) returns text language sql immutable as $$
  select case when lower(p_unit) ~ '^(cm|centimet(er|re)s?)$' then 'cm'
              when lower(p_unit) ~ '^(in|inch|inches|")$' then 'in' end
$$;

-- Centimetres or kilograms in one of the unit; null for any other, which is kept as it is.
create function metric_in(p_unit text) returns numeric language sql immutable as $$
  select case p_unit when 'cm' then 1 when 'in' then 2.54 else kg_in(p_unit) end
$$;

-- Fills in the unit and the metric value, and refuses what no body measures.
create function checked_measurement(p_member users, m measurements) returns measurements language plpgsql stable as $$
declare
  v_given text := lower(m.unit);
  v_shown text := concat_ws(' ', m.value, m.unit, m.pounds);
begin
  m.kind := measurement_kind(p_member.id, m.kind);
  case m.kind
    when 'weight' then
      m.unit := body_weight_unit(p_member, coalesce(m.unit, case when m.pounds is not null then 'st' end), 'unit');
      m.metric := m.value * kg_in(m.unit) + coalesce(m.pounds, 0) * kg_in('lb');
      perform check_possible(m.metric, 20, 650, 'kg', 'value', v_shown);
    when 'water' then
      m.unit := case when v_given is not null
                  then replace(unit_key(v_given, country_of(p_member), 'unit'), 'fl_', '') end;
      m.unit := replace(m.unit, 'oz', 'fl_oz');
      m.metric := m.value * ml_in(m.unit);
      perform check_possible(m.metric, 5, 15000, 'ml', 'value', v_shown);
    when 'steps' then
      m.unit := 'steps';
      m.metric := case when coalesce(v_given, 'steps') in ('steps', 'step', 'count') then m.value end;
      perform check_possible(case when m.value = trunc(m.value) then m.metric else -1 end, 0, 200000,
                             'whole steps', 'value', v_shown);
    when 'body_fat' then
      m.unit := '%';
      m.metric := case when coalesce(v_given, '%') in ('%', 'percent', 'pct') then m.value end;
      perform check_possible(m.metric, 2, 75, '%', 'value', v_shown);
    when 'waist' then
      m.unit := length_unit_key(v_given);
      m.metric := m.value * metric_in(m.unit);
      perform check_possible(m.metric, 30, 300, 'cm', 'value', v_shown);
    else
      if char_length(m.unit) > 20 or m.unit ~ '^[=+@-]' then
        perform fail('invalid_argument', 'unit: %s is not a unit. Use one such as cm or mmHg.', quoted(m.unit));
      end if;
      m.unit := coalesce(length_unit_key(v_given), weight_unit_key(v_given), m.unit, (
        select unit from measurements where user_id = p_member.id and kind = m.kind and not removed
        order by log_date desc, measured_at desc, id desc limit 1));
      m.metric := case when m.unit is not null
                       then m.value * coalesce(metric_in(m.unit), 1) + coalesce(m.pounds, 0) * kg_in('lb') end;
  end case;
  if m.metric is null then
    perform fail('invalid_argument', 'unit: %s for %s. Use %s.',
                 coalesce(quoted(v_given) || ' is not a unit', 'it is required'), m.kind,
                 case m.kind
                   when 'water' then 'ml, l, fl_oz, cup or pint; '
                                     'for a glass or bottle, send its size and tell the user what you assumed'
                   when 'waist' then 'cm or in' else coalesce(m.unit, 'the user''s own, such as cm') end);
  elsif m.pounds is not null and (m.unit <> 'st' or m.pounds >= 14) then
    perform fail('invalid_argument', 'pounds: it goes only with a weight in st, and is under 14.');
  end if;
  return m;
end $$;

-- Body fat, waist and the member's own kinds. A change is in the latest unit, over the readings that convert to it.
create function measurement_series_json(p_user_id bigint, p_first date, p_last date) returns jsonb
language plpgsql stable as $$
begin
  return (
    select jsonb_agg(jsonb_build_object(
      'kind', series, 'unit', latest.unit, 'latest', latest.value, 'latest_date', latest.log_date,
      'change', case when earliest.id <> latest.id then
        trim_scale(round(ratio(latest.metric - earliest.metric, coalesce(metric_in(latest.unit), 1)), 2)) end,
      'since', case when earliest.id <> latest.id then earliest.log_date end,
      'history', (select jsonb_agg(measurement_json(readings[place]) order by place desc)
                  from generate_subscripts(readings, 1) place)) order by series)
    from kinds_measured(p_user_id) series,
      lateral (select array(select reading from measurements reading
                            where user_id = p_user_id and kind = series and not removed
                              and log_date between coalesce(p_first, '-infinity') and p_last
                            order by log_date desc, measured_at desc, id desc
                            limit case when p_first is null then 12 end) as readings offset 0) shown,
      unnest(readings[:1]) latest,
      lateral (select * from unnest(readings)
               where lower(unit) = lower(latest.unit)
                  or num_nulls(kg_in(unit), kg_in(latest.unit)) = 0
                  or num_nulls(length_unit_key(unit), length_unit_key(latest.unit)) = 0
               order by log_date, measured_at, id limit 1) earliest
    where series not in ('weight', 'water', 'steps'));
end $$;
