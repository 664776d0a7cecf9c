-- Days as units of a total or an average.

-- A food is found by its ingredient's name or by its item's.
create function is_named_among(p_keys text[], p_name_key text, p_item_key text) returns boolean
language sql immutable as $$
  select p_name_key = any (p_keys) or p_item_key = any (p_keys)
$$;

create function is_one_of(p_keys text[], p_name_key text, p_log_id bigint, p_item_position integer) returns boolean
language plpgsql stable as $$
begin
  return is_named_among(p_keys, p_name_key,
                        (select name_key from log_items where log_id = p_log_id and position = p_item_position));
end $$;

-- Only the days that have one of the names are read.
create function parts_eaten(p_user_id bigint, p_first date, p_last date, p_food_keys text[]) returns eaten_part[]
language plpgsql stable strict as $$
begin
  return array(
    select food.part
    from day_totals day, lateral (
      select row(log_date, name, grams, nutrients)::eaten_part from eaten
      where user_id = p_user_id and log_date = day.log_date and is_named_among(p_food_keys, name_key, item_key)
      offset 0) food (part)
    where day.user_id = p_user_id and day.log_date between p_first and p_last and day.name_keys && p_food_keys);
end $$;

-- One row for each day with food or a fast. With p_only it counts only those parts, and a day without one is a
-- true zero.
create function logged_days(p_member users, p_first date, p_last date, p_only eaten_part[]) returns logged_day[]
language plpgsql stable as $$
declare
  v_days logged_day[] := array(
    select row(log_date, food.nutrients, marks.status)::logged_day
    from (select log_date, nutrients from day_totals
          where user_id = p_member.id and log_date between p_first and p_last) food
      full join marked_days(p_member.id, p_first, p_last) marks using (log_date)
    where food.log_date is not null or marks.status = 'fast' order by log_date);
begin
  if p_only is null then
    return v_days;
  end if;
  return array(
    select row(date, food.nutrients, status)::logged_day
    from unnest(v_days) day
      left join (select date, total(nutrients) as nutrients from unnest(p_only) group by date) food using (date)
    order by date);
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

-- p_averaged is those of p_days that count towards the average.
create function summary_json(p_days logged_day[], p_averaged logged_day[]) returns jsonb language plpgsql stable as $$
declare
  v_total nutrients := total_of_days(p_days);
begin
  return jsonb_build_object('days_logged', cardinality(p_days), 'totals', totals_json(v_total),
    'days_averaged', nullif(cardinality(p_averaged), cardinality(p_days)), 'average', case
    when cardinality(p_averaged) = 0 then null
    when cardinality(p_averaged) = cardinality(p_days) then totals_json(divided(v_total, cardinality(p_days)))
    else totals_json(daily_average(p_averaged)) end);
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
