-- From the first entry of each day to its last. Water, black coffee and the like neither open nor close it.
create function eating_windows(p_user_id bigint, p_first date, p_last date)
returns table (date date, hours numeric, summary jsonb) language sql stable as $$
  select log_date, hours, jsonb_build_object('date', log_date, 'first', to_char(clocks[1], 'HH24:MI'),
                                             'last', to_char(clocks[cardinality(clocks)], 'HH24:MI'),
                                             'hours', tenth(hours))
  from (select log_date, ratio(extract(epoch from max(eaten_at) - min(eaten_at)), 3600) as hours,
               array_agg(eaten_at at time zone timezone order by eaten_at) as clocks
        from meals meal, lateral (select id, eaten_at, timezone from live_logs where meal_id = meal.id offset 0) log
        where user_id = p_user_id and log_date between p_first and p_last
          and (select sum(unit_share * units_eaten * kcal) from item_ingredients where log_id = log.id)
            >= tolerance('eating_window_kcal')
        group by log_date) days
$$;

create function eating_windows_json(p_member users, p_first date, p_last date, p_averaged logged_day[],
                                    p_lists_days boolean) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_build_object(
            'days', coalesce(jsonb_agg(summary order by date) filter (where p_lists_days), '[]'),
            'average_hours', tenth(avg(hours) filter (where date in (select date from unnest(p_averaged)))))
          from eating_windows(p_member.id, p_first, p_last));
end $$;
