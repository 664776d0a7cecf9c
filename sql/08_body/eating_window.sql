-- From the first entry of each day to its last. Water, black coffee and the like neither open nor close it.
create function eating_windows(p_user_id bigint, p_first date, p_last date)
returns table (date date, hours numeric, summary jsonb) language sql stable as $$
  with days as (
    select log_date, ratio(extract(epoch from max(eaten_at) - min(eaten_at)), 3600) as hours,
           array_agg(to_char(eaten_at at time zone timezone, 'HH24:MI') order by eaten_at) as times
    from eaten_logs where user_id = p_user_id and log_date between p_first and p_last and (nutrients).kcal >= 10
    group by log_date)
  select log_date, hours, jsonb_build_object('date', log_date, 'first', times[1], 'last', times[cardinality(times)],
                                             'hours', tenth(hours))
  from days
$$;

create function eating_windows_json(p_member users, p_first date, p_last date, p_averaged logged_day[]) returns jsonb
language plpgsql stable as $$
begin
  return (select jsonb_build_object(
            'days', coalesce(jsonb_agg(summary order by date), '[]'),
            'average_hours', tenth(avg(hours) filter (where date in (select date from unnest(p_averaged)))))
          from eating_windows(p_member.id, p_first, p_last));
end $$;
