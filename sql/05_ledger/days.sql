-- Days as units of a total or an average.

create function is_one_of(p_keys text[], p_name_key text, p_log_id bigint, p_item_position integer) returns boolean
language plpgsql stable as $$
begin
  return p_name_key = any (p_keys)
    or (select name_key from log_items where log_id = p_log_id and position = p_item_position) = any (p_keys);
end $$;

-- One row for each day with food or a fast. With p_food_keys it counts only those foods, and a day without
-- them is a true zero.
create function logged_days(p_member users, p_first date, p_last date, p_food_keys text[]) returns logged_day[]
language plpgsql stable as $$
begin
  return array(
    select row(log_date, food.nutrients, marks.status)::logged_day
    from (select log_date, nutrients from day_totals
          where p_food_keys is null and user_id = p_member.id and log_date between p_first and p_last
          union all
          select log_date, total(nutrients) filter (where is_one_of(p_food_keys, name_key, log_id, item_position))
          from eaten where p_food_keys is not null and user_id = p_member.id and log_date between p_first and p_last
          group by log_date) food
      full join marked_days(p_member.id, p_first, p_last) marks using (log_date)
    where food.log_date is not null or marks.status = 'fast' order by log_date);
end $$;

-- A partial day is in no average. Nor is a day that is not over, unless there is nothing else or it is today
-- and marked.
create function averaged_days(p_days logged_day[], p_today date) returns logged_day[] language plpgsql immutable as $$
declare
  v_finished logged_day[] := '{}'::logged_day[];
  v_unfinished logged_day[] := '{}'::logged_day[];
  v_day logged_day;
begin
  foreach v_day in array coalesce(p_days, '{}') loop
    continue when v_day.status = 'partial';
    if v_day.date > p_today or (v_day.date = p_today and v_day.status is null) then
      v_unfinished := v_unfinished || v_day;
    else
      v_finished := v_finished || v_day;
    end if;
  end loop;
  return case when cardinality(v_finished) > 0 then v_finished else v_unfinished end;
end $$;

create function total_of_days(p_days logged_day[]) returns nutrients language plpgsql immutable as $$
begin
  if coalesce(cardinality(p_days), 0) <= 1 then
    return p_days[1].nutrients;
  end if;
  return (select total(nutrients) from unnest(p_days));
end $$;

create function daily_average(p_days logged_day[]) returns nutrients language sql immutable as $$
  select divided(total_of_days(p_days), cardinality(p_days))
$$;

create function summary_json(p_days logged_day[], p_today date) returns jsonb language plpgsql stable as $$
declare
  v_averaged logged_day[] := averaged_days(p_days, p_today);
  v_totals jsonb := totals_json(total_of_days(p_days));
begin
  return jsonb_build_object('days_logged', coalesce(cardinality(p_days), 0), 'totals', v_totals,
    'days_averaged', nullif(cardinality(v_averaged), coalesce(cardinality(p_days), 0)), 'average', case
    when cardinality(v_averaged) = 0 then null
    when cardinality(p_days) = 1 then v_totals else totals_json(daily_average(v_averaged)) end);
end $$;

-- How much of a range's energy comes from each source, and from estimated amounts.
create function quality_json(p_user_id bigint, p_first date, p_last date) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_build_object(
      'kcal_pct_by_source',
        coalesce(jsonb_object_agg(source, tenth(ratio(100 * kcal, all_kcal))) filter (where all_kcal > 0), '{}'),
      'kcal_pct_estimated', coalesce(tenth(ratio(100 * sum(estimated_kcal), max(all_kcal))), 0))
    from (select source, sum(kcal) as kcal, sum(estimated_kcal) as estimated_kcal, sum(sum(kcal)) over () as all_kcal
          from day_totals, unnest(portions) where user_id = p_user_id and log_date between p_first and p_last
          group by source) sources);
end $$;

create function marked_days(p_user_id bigint, p_first date, p_last date) returns table (log_date date, status text)
language sql stable as $$
  select log_date, status from day_marks where user_id = p_user_id and log_date between p_first and p_last
$$;
