-- The canonical spelling of an IANA zone. Postgres would also take "UTC+3", with the sign reversed, and
-- "CET", with no summer time, so only names pass. The SET clause undoes the probe.
create function time_zone(p_name text) returns text language plpgsql set timezone = 'UTC' as $$
declare
  v_name text := replace(btrim(p_name), ' ', '_');
begin
  if v_name ~* '^([a-z_]+(/[a-z_-]+)+|etc/gmt[+-][0-9]{1,2}|utc|gmt|[a-z]{5,})$'
     and v_name !~* '^(localtime|posix|right/|factory)' then
    return set_config('timezone', v_name, true);
  end if;
  raise invalid_parameter_value;
exception when invalid_parameter_value then
  perform fail('invalid_argument', 'timezone: %s is not a time zone. Use an IANA name such as Europe/Berlin.',
               quoted(p_name));
  return null;
end $$;

create function stamped(p_member users, p_reply jsonb) returns jsonb language sql stable as $$
  select p_reply || jsonb_build_object(
    'now', to_char(now() at time zone p_member.timezone, 'Dy YYYY-MM-DD HH24:MI ') || p_member.timezone)
$$;

-- For a reply with one long list.
create function stamped_with(p_member users, p_reply jsonb, p_name text, p_list json) returns json
language plpgsql stable as $$
begin
  return (select json_object_agg(key, value)
          from (select key, to_json(value) as value from jsonb_each(stamped(p_member, p_reply))
                union all select p_name, p_list) fields);
end $$;

create function iso_time(p_instant timestamptz, p_zone text) returns text language plpgsql stable as $$
declare
  v_wall timestamp := p_instant at time zone p_zone;
  v_offset interval := v_wall - (p_instant at time zone 'UTC');
begin
  return to_char(v_wall, 'YYYY-MM-DD"T"HH24:MI:SS')
    || case when v_offset < interval '0' then to_char(-v_offset, '"-"HH24:MI') else to_char(v_offset, '"+"HH24:MI') end;
end $$;

-- The rollover comes off the wall clock, not the instant, so that a clock change skips and merges no day.
create function log_date_of(p_instant timestamptz, p_zone text, p_rollover_hour integer) returns date
language sql stable as $$
  select ((p_instant at time zone p_zone) - make_interval(hours => p_rollover_hour))::date
$$;

create function today_of(p_member users) returns date language sql stable as $$
  select log_date_of(now(), p_member.timezone, p_member.rollover_hour)
$$;

-- Postgres reads a repeated wall time as its second occurrence; this takes the first.
create function instant_of(p_wall timestamp, p_zone text) returns timestamptz language plpgsql stable as $$
declare
  v_later timestamptz := p_wall at time zone p_zone;
  v_earlier timestamptz := ((p_wall - interval '1 day') at time zone p_zone) + interval '24 hours';
begin
  return case when v_earlier at time zone p_zone = p_wall then least(v_earlier, v_later) else v_later end;
end $$;

create function instant_in_day(p_date date, p_time time, p_zone text, p_rollover_hour integer) returns timestamptz
language sql stable as $$
  select instant_of(p_date + (extract(hour from p_time) < p_rollover_hour)::integer + p_time, p_zone)
$$;

create function check_date(p_date date, p_today date, p_days_ahead integer, p_field text, p_text text) returns void
language plpgsql as $$
begin
  if p_date < '1990-01-01' or p_date > p_today + p_days_ahead then
    perform fail('invalid_argument', '%s: %s is out of range. Use a date from 1990 to %s; today is %s.',
                 p_field, quoted(p_text), (p_today + p_days_ahead)::text, p_today::text);
  end if;
end $$;

create function calendar_date(p_text text, p_field text) returns date language plpgsql as $$
declare
  v_date date;
begin
  if p_text ~ '^[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9]$' and p_text not like '0000%' then
    v_date := (left(p_text, 8) || '01')::date + (right(p_text, 2)::integer - 1);
  end if;
  if v_date::text is distinct from p_text then
    perform fail('invalid_argument', '%s: %s is not a date. Use YYYY-MM-DD.', p_field, quoted(p_text));
  end if;
  return v_date;
end $$;

create function parse_date(p_text text, p_today date, p_field text, p_days_ahead integer default 7) returns date
language plpgsql as $$
declare
  v_date date := p_today
    + case lower(btrim(p_text)) when 'today' then 0 when 'yesterday' then -1 when 'tomorrow' then 1 end;
begin
  if p_text is null or v_date is not null then
    return v_date;
  end if;
  v_date := calendar_date(p_text, p_field);
  perform check_date(v_date, p_today, p_days_ahead, p_field, p_text);
  return v_date;
end $$;

-- The day of an entry whose time changes. From 05:00 to 03:30 is not a move to the other end of its day.
create function day_of_new_time(p_date date, p_old time, p_new time, p_rollover_hour integer) returns date
language plpgsql stable as $$
declare
  v_hours numeric := extract(epoch from instant_in_day(p_date, p_new, 'UTC', p_rollover_hour)
                                        - instant_in_day(p_date, p_old, 'UTC', p_rollover_hour)) / 3600;
begin
  return p_date - case when 24 - abs(v_hours) <= tolerance('slip_of_time_hours') then sign(v_hours)::integer else 0 end;
end $$;

-- Reads an `at` argument. A date alone gets p_usual_time; a time alone falls in p_usual_date if there is one.
create function parse_moment(
  p_text text, p_zone text, p_rollover_hour integer, p_now timestamptz, p_usual_time time, p_usual_date date,
  out instant timestamptz, out log_date date
) language plpgsql as $$
declare
  v_today date := log_date_of(p_now, p_zone, p_rollover_hour);
  v_text text := lower(btrim(p_text));
  v_day text;
  v_parts text[];
  v_hour integer;
  v_time time;
  v_date date;
begin
  if p_text is null or v_text = 'now' then
    instant := p_now;
    log_date := v_today;
    return;
  end if;
  -- The day is read apart, because a pattern with groups is slow over a long text.
  v_day := substring(v_text from '^(?:today|yesterday|[0-9]{4}-[0-9]{2}-[0-9]{2})');
  v_parts := regexp_match(substr(v_text, coalesce(char_length(v_day), 0) + 1),
    '^(?:t|,? +(?:at +)?)?'
    '(?:([01]?[0-9]|2[0-3])(?::([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?)? ?(am|pm)? ?'
    '(z|utc|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)?)?$');
  v_hour := v_parts[1]::integer;
  if v_parts is null or coalesce(v_day, v_parts[1]) is null
     or (v_hour is not null and v_parts[2] is null and v_parts[4] is null)
     or (v_parts[4] is not null and v_hour not between 1 and 12)
     or (v_parts[5] is not null and coalesce(v_day, 'today') in ('today', 'yesterday')) then
    perform fail('invalid_argument', 'at: %s is not a time. Use HH:MM, YYYY-MM-DD, today or yesterday '
                 '(each with an optional HH:MM), or an ISO timestamp.', quoted(p_text));
  end if;
  -- A time before the rollover can be dated a day past the limit.
  v_date := parse_date(v_day, v_today, 'at', 7 + (v_hour is not null)::integer);
  v_time := make_time(case v_parts[4] when 'am' then v_hour % 12 when 'pm' then v_hour % 12 + 12 else v_hour end,
                      coalesce(v_parts[2], '0')::integer, floor(coalesce(v_parts[3], '0')::numeric)::float8);

  if v_time is null then
    instant := instant_in_day(v_date, p_usual_time, p_zone, p_rollover_hour);
    log_date := v_date;
  elsif v_day in ('today', 'yesterday') or (v_date is null and p_usual_date is not null) then
    log_date := coalesce(v_date, day_of_new_time(p_usual_date, p_usual_time, v_time, p_rollover_hour));
    instant := instant_in_day(log_date, v_time, p_zone, p_rollover_hour);
  else
    if v_parts[5] is not null then
      instant := concat(v_date, ' ', v_time, ' ', v_parts[5])::timestamptz;
    elsif v_date is not null then
      instant := instant_of(v_date + v_time, p_zone);
    else
      select max(candidate) into instant
      from generate_series(-1, 1) shift,
           instant_of((p_now at time zone p_zone)::date + shift + v_time, p_zone) candidate
      where candidate <= p_now + interval '1 hour';
    end if;
    log_date := log_date_of(instant, p_zone, p_rollover_hour);
  end if;
  perform check_date(greatest(log_date, least(v_date, '1990-01-01')), v_today, 7, 'at', p_text);
end $$;

-- "this week", "last month" or "last 14 days", up to today. Null for any other text.
create function named_range(p_text text, p_today date, out first_day date, out last_day date)
language plpgsql immutable as $$
declare
  v_words text[] := string_to_array(lower(replace(p_text, '_', ' ')), ' ');
  v_start date;
begin
  if cardinality(v_words) = 2 and v_words[1] in ('this', 'last') and v_words[2] in ('week', 'month', 'year') then
    v_start := date_trunc(v_words[2], p_today::timestamp)::date;
    last_day := case v_words[1] when 'this' then p_today else v_start - 1 end;
    first_day := date_trunc(v_words[2], last_day::timestamp)::date;
  elsif cardinality(v_words) = 3 and v_words[1] = 'last' and v_words[2] ~ '^[1-9][0-9]{0,3}$' and v_words[3] = 'days'
  then
    first_day := p_today + 1 - v_words[2]::integer;
    last_day := p_today;
  end if;
end $$;

-- A `from` and `to` pair, ending today and p_usual_days long unless they say otherwise. It may run a year
-- ahead, since people ask about "this month" before it is over.
create function parse_range(
  p_args jsonb, p_today date, p_usual_days integer, p_prefix text default '', out first_day date, out last_day date
) language plpgsql as $$
declare
  v_named record := named_range(p_args ->> (p_prefix || 'from'), p_today);
begin
  first_day := coalesce(v_named.first_day, parse_date(p_args ->> (p_prefix || 'from'), p_today, p_prefix || 'from'));
  last_day := coalesce((named_range(p_args ->> (p_prefix || 'to'), p_today)).last_day,
                       parse_date(p_args ->> (p_prefix || 'to'), p_today, p_prefix || 'to', 366), v_named.last_day,
                       greatest(p_today, first_day));
  first_day := coalesce(first_day, last_day - (p_usual_days - 1));
  if first_day > last_day then
    perform fail('invalid_argument', '%1$sfrom: %2$s is after %1$sto (%3$s). | Swap them.',
                 p_prefix, first_day::text, last_day::text);
  end if;
end $$;

create function entry_zone(p_member users, p_args jsonb, p_usual_zone text) returns text language plpgsql as $$
begin
  return case when p_args ? 'timezone' then time_zone(p_args ->> 'timezone')
              else coalesce(p_usual_zone, p_member.timezone) end;
end $$;

create function monday_of(p_date date) returns date language sql immutable as $$
  select p_date + 1 - extract(isodow from p_date)::integer
$$;
