-- Devices write a row a minute, or a row for each of them, where the diary has a figure a day. A row's note is its
-- device.

-- Fitbit's Takeout is in UTC, and has a weigh-in once for each app that passed it on. Two devices that counted in one
-- hour saw the same walk.
create function settle_fitbit_series(p_member users) returns void language plpgsql as $$
begin
  update import_rows set wall = wall at time zone 'UTC' at time zone p_member.timezone,
                         log_date = (wall at time zone 'UTC' at time zone p_member.timezone)::date
  where wall is not null and kind <> 'steps';
  delete from import_rows
  where kind <> 'steps' and line not in (select min(line) from import_rows group by kind, log_date, wall, amount);
  with minutes as (
    delete from import_rows where kind = 'steps'
    returning line, note, amount, wall, coalesce((wall at time zone 'UTC' at time zone p_member.timezone)::date,
                                                 log_date) as day),
  by_device as (
    select min(line) as line, day, extract(hour from wall) as hour, sum(amount) as steps
    from (select min(line) as line, note, amount, wall, day from minutes group by note, amount, wall, day) once
    group by 2, 3, note),
  by_hour as (select min(line) as line, day, max(steps) as steps from by_device group by day, hour)
  insert into import_rows (line, kind, log_date, amount, unit)
  select min(line), 'steps', day, sum(steps), 'steps' from by_hour group by day;
end $$;

-- Source -2 is Samsung Health's own count from all of its devices. Its time only names the day.
create function keep_merged_steps() returns void language plpgsql as $$
begin
  delete from import_rows where line not in (
    select distinct on (log_date) line from import_rows
    order by log_date, note is not distinct from '-2' desc, amount desc, line);
  update import_rows set wall = null;
end $$;

-- Garmin's reports of longer periods have a week's or a month's sum in each row.
create function refuse_steps_by_the_week() returns void language plpgsql as $$
begin
  if (select min(gap) >= 7 from (select log_date - lag(log_date) over (order by log_date) as gap from import_rows) gaps)
  then
    perform fail('invalid_argument', 'Its rows are weeks or months. Export the report for 7 days or 4 weeks instead.');
  end if;
end $$;

-- Steps that fall during a day are each an interval's, and not the total so far.
create function sum_step_intervals() returns void language plpgsql as $$
begin
  with days as materialized (
    select log_date, sum(amount) as steps, max(line) as last_line
    from (select *, amount < lag(amount) over (partition by log_date order by wall) as has_fallen from import_rows
          where kind = 'steps' and wall is not null) counts
    group by 1 having count(*) > 2 and (bool_or(has_fallen) or min(amount) = max(amount))),
  merged as (
    delete from import_rows counted using days
    where kind = 'steps' and counted.log_date = days.log_date and line <> last_line and wall is not null)
  update import_rows set amount = steps, wall = null from days where kind = 'steps' and line = last_line;
end $$;

create function refuse_energy_by_the_minute() returns void language plpgsql as $$
begin
  perform fail('invalid_argument',
               'It has %s rows of calories on %s and names no food, so they look like energy that was '
               'spent. Add --column calories= to import the rest.', count(*)::text, log_date::text)
  from import_rows where kind = 'food' and name = meal group by log_date having count(*) >= 24 limit 1;
end $$;
