-- Devices write a row a minute, where the diary has a figure a day.

-- Steps that fall during a day are each an interval's, and not the total so far. Fitbit's times are in UTC.
create function sum_step_intervals(p_member users, p_format text) returns void language plpgsql as $$
begin
  if p_format = 'fitbit_minutes' then
    update import_rows set wall = wall at time zone 'UTC' at time zone p_member.timezone,
                           log_date = (wall at time zone 'UTC' at time zone p_member.timezone)::date
    where wall is not null;
  end if;
  with days as materialized (
    select log_date, sum(amount) as steps, max(line) as last_line
    from (select *, amount < lag(amount) over (partition by log_date order by wall) as has_fallen from import_rows
          where kind = 'steps' and wall is not null) counts
    group by 1 having p_format = 'fitbit_minutes' or count(*) > 2
      and (bool_or(has_fallen) or min(amount) = max(amount))),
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
