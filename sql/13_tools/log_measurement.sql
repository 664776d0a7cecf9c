create function stored_measurement(p_member users, m measurements) returns measurements language sql as $$
  insert into measurements (user_id, kind, value, unit, pounds, metric, measured_at, timezone, log_date, flags)
  values (p_member.id, m.kind, m.value, m.unit, m.pounds, m.metric, m.measured_at, p_member.timezone, m.log_date,
          m.flags)
  returning *
$$;

create function measurement_text(p_member users, m measurements, p_diastolic numeric) returns text
language plpgsql stable as $$
declare
  v_unit text;
  v_target numeric;
begin
  if m.kind = 'weight' then
    return format('Logged %s. The trend is %s.', weight_text(m.metric, m.unit, 2),
                  weight_text(trend_kg(p_member.id, m.log_date), m.unit));
  elsif p_diastolic is not null then
    return format('Logged %s/%s. The mean of that week is %s.', m.value, p_diastolic,
                  blood_pressure_json(p_member.id, m.log_date, m.log_date) ->> 'trend');
  elsif m.kind = 'water' then
    v_unit := water_unit_of(p_member, m.log_date);
    v_target := (select value from target_on(p_member.id, 'water_ml', m.log_date));
    return format('That makes %s of water for the day%s.', water_text(water_on(p_member.id, m.log_date), v_unit),
                  ', of ' || water_text(v_target, v_unit));
  end if;
  return null;
end $$;

create function macromcp_api.log_measurement(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'log_measurement', p_args);
  v_earlier weigh_in[];
  v_diastolic numeric := (p_args -> 'diastolic')::numeric;
  v_lower measurements;
  m measurements;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  m := jsonb_populate_record(m, p_args);
  if m.unit is null and m.pounds is null and measurement_kind(p_member_id, m.kind) = 'weight' then
    m.unit := body_weight_unit(v_member, null, 'unit', m.value);
  end if;
  m := checked_measurement(v_member, upper_pressure(m, v_diastolic));
  -- Today's reading must give way to a later one, so it is not put at a usual time that is still to come.
  select case when lower(p_args ->> 'at') in ('today', today_of(v_member)::text) then least(instant, now())
              else instant end, log_date
  into m.measured_at, m.log_date
  from parse_moment(p_args ->> 'at', v_member.timezone, v_member.rollover_hour, now(), usual_measuring_time(m.kind),
                    null);
  v_earlier := case when m.kind = 'weight' then weigh_ins(p_member_id, '-infinity', m.log_date, 7) end;
  m.flags := case when is_weight_slip(m.metric, m.log_date, v_earlier) then '{weight_jump}' else '{}' end::text[];
  m := stored_measurement(v_member, m);
  if v_diastolic is not null then
    v_lower := m;
    select 'blood_pressure_diastolic', v_diastolic, v_diastolic into v_lower.kind, v_lower.value, v_lower.metric;
    perform stored_measurement(v_member, v_lower);
  end if;

  return remembered_reply(v_member, 'log_measurement', p_args, measurement_json(m) || jsonb_build_object(
    'say', measurement_text(v_member, m, v_diastolic), 'date', m.log_date, 'flags', m.flags, 'diastolic', v_diastolic,
    'trend', case when m.kind = 'weight' then shown_weight(trend_kg(p_member_id, m.log_date), m.unit) end,
    'trend_text', case when m.kind = 'weight' then stones_text(trend_kg(p_member_id, m.log_date), m.unit) end,
    'water_ml', case when m.kind = 'water' then tenth(water_on(p_member_id, m.log_date)) end,
    'remaining', case when m.kind in ('water', 'steps', 'weight')
      then stored_day_json(v_member, m.log_date) -> 'remaining' end,
    'next', case when m.flags <> '{}'
                   then format('Stored, but far from the earlier trend of %s. Check with the user; '
                               'remove_entry undoes it.', weight_text(trend_of(v_earlier), m.unit))
                 when m.kind in ('weight', 'steps') then (
                   select format('Stored, but the day goes by a later one, measurement_%s. '
                                 'If this corrects it, call remove_entry on that.', id)
                   from measurements
                   where user_id = p_member_id and kind = m.kind and log_date = m.log_date
                     and measured_at > m.measured_at and not removed
                   order by measured_at desc, id desc limit 1) end));
end $$;

grant execute on function macromcp_api.log_measurement to macromcp_member;
