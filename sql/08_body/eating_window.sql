create function clock_of(p_bite bite) returns text language sql stable as $$
  select to_char(p_bite.eaten_at at time zone p_bite.timezone, 'HH24:MI')
$$;

-- From the first entry of each day to its last.
create function eating_windows(p_user_id bigint, p_first date, p_last date)
returns table (date date, hours numeric, summary jsonb) language sql stable as $$
  select log_date, hours, jsonb_build_object('date', log_date, 'first', clock_of(first_bite),
                                             'last', clock_of(last_bite), 'hours', tenth(hours))
  from day_totals,
    lateral (select ratio(extract(epoch from (last_bite).eaten_at - (first_bite).eaten_at), 3600) as hours) span
  where user_id = p_user_id and log_date between p_first and p_last and first_bite is not null
$$;

create function eating_windows_json(p_member users, p_first date, p_last date, p_averaged logged_day[]) returns jsonb
language plpgsql stable as $$
begin
  return (select jsonb_build_object(
            'days', coalesce(jsonb_agg(summary order by date), '[]'),
            'average_hours', tenth(avg(hours) filter (where date in (select date from unnest(p_averaged)))))
          from eating_windows(p_member.id, p_first, p_last));
end $$;
