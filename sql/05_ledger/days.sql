-- Days as units of a total or an average.

-- A food is found by its ingredient's name or by its item's. With no selection, everything is.
create function is_selected(p_only selection, p_name_key text, p_item_key text, p_meal_type text) returns boolean
language sql immutable as $$
  select (p_only.meal_type is null or p_meal_type = p_only.meal_type)
    and (p_only.food_keys is null or p_name_key = any (p_only.food_keys) or p_item_key = any (p_only.food_keys))
$$;

-- Only the days that have one of the names are read.
create function parts_eaten(p_user_id bigint, p_first date, p_last date, p_only selection) returns eaten_part[]
language plpgsql stable strict as $$
begin
  return array(
    select food.part
    from day_totals day, lateral (
      select row(log_date, name, grams, nutrients, portion_of(part))::eaten_part from eaten
      where user_id = p_user_id and log_date = day.log_date and is_selected(p_only, name_key, item_key, meal_type)
      offset 0) food (part)
    where day.user_id = p_user_id and day.log_date between p_first and p_last
      and (p_only.food_keys is null or day.name_keys && p_only.food_keys));
end $$;

-- One row for each day with food or a fast. With no tracking, its figures are as stored. An unmarked day of nothing
-- but supplements or water is partial: a fast is marked as one.
create function logged_days(p_member users, p_first date, p_last date, p_tracking tracking) returns logged_day[]
language plpgsql stable as $$
begin
  return array(
    select row(log_date, food.nutrients,
               coalesce(marks.status, case when (food.nutrients).kcal = 0 then 'partial' end))::logged_day
    from (select log_date, tracked(nutrients, p_tracking, micro_amounts(portions, p_tracking.micros)) as nutrients
          from day_totals where user_id = p_member.id and log_date between p_first and p_last) food
      full join marked_days(p_member.id, p_first, p_last) marks using (log_date)
    where food.log_date is not null or marks.status = 'fast' order by log_date);
end $$;

-- The same, counting only p_parts of a selection. A day without the food is a true zero. A day without the type of
-- meal is left out, and one with it is as finished as that meal is.
create function selected_days(p_member users, p_first date, p_last date, p_tracking tracking, p_only selection,
                              p_parts eaten_part[]) returns logged_day[] language plpgsql stable as $$
declare
  v_is_of_a_meal boolean := p_only.food_keys is null;
begin
  if p_parts is null then
    return logged_days(p_member, p_first, p_last, p_tracking);
  end if;
  return array(
    select row(date, food.nutrients, case when v_is_of_a_meal then 'complete' else status end)::logged_day
    from unnest(logged_days(p_member, p_first, p_last, null)) day left join (
      select date, tracked(total(nutrients), p_tracking, micro_amounts(array_agg(portion), p_tracking.micros))
                     as nutrients
      from unnest(p_parts) group by date) food using (date)
    where food.date is not null or not v_is_of_a_meal order by date);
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
