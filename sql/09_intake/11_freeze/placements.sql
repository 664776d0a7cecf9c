-- Which meal an entry is, once its foods are known.

-- A day's copy keeps each meal's name, type and time of day.
create function placed_as_before(p_place placement, p_log_id bigint) returns placement language plpgsql stable as $$
declare
  v_before placement := placement_of((select log from meal_logs log where id = p_log_id));
  v_started timestamptz := (select min(eaten_at) from live_logs where meal_id = v_before.meal_id);
begin
  return row(null, v_before.meal_name, v_before.meal_type, true, p_place.log_date,
             ((v_started at time zone v_before.timezone) + (p_place.log_date - v_before.log_date) * interval '1 day')
               at time zone p_place.timezone, p_place.timezone)::placement;
end $$;

-- Something smaller, well after that meal has been eaten, is a snack whatever the clock says.
create function is_after_meal(p_member users, p_place placement, p_kcal numeric) returns boolean
language plpgsql stable as $$
begin
  return exists (select from meals where user_id = p_member.id and log_date = p_place.log_date
                   and type = p_place.meal_type and was_larger_and_earlier(id, p_kcal, p_place.eaten_at));
end $$;

create function was_larger_and_earlier(p_meal_id bigint, p_kcal numeric, p_eaten_at timestamptz) returns boolean
language plpgsql stable as $$
begin
  return (select max(eaten_at) <= p_eaten_at - tolerance('after_meal_minutes') * interval '1 min'
                   and sum((nutrients).kcal) >= p_kcal
          from eaten, lateral (select eaten_at from meal_logs where id = log_id offset 0) log
          where meal_id = p_meal_id);
end $$;

-- The clock suggests a meal, and the size can speak against it.
create function meal_type_by_size(p_member users, p_place placement, p_kcal numeric) returns text
language plpgsql stable as $$
declare
  v_time time := p_place.eaten_at at time zone p_place.timezone;
  v_minutes_late numeric := extract(epoch from v_time - usual_time(p_place.meal_type)) / 60;
  v_is_off_hour boolean := case p_place.meal_type when 'lunch' then -v_minutes_late when 'dinner' then v_minutes_late
                             end >= tolerance('off_hour_minutes');
begin
  if p_place.meal_type <> 'snack' then
    return case when v_is_off_hour and p_kcal < tolerance('most_snack_kcal')
                       and main_meal_on(p_member, p_place.log_date, p_place.meal_type) is null
                     or is_after_meal(p_member, p_place, p_kcal) then 'snack' else p_place.meal_type end;
  elsif v_time between usual_time('lunch') and usual_time('dinner') and p_kcal >= tolerance('least_meal_kcal') then
    return case when main_meal_on(p_member, p_place.log_date, 'lunch') is null then 'lunch' else 'dinner' end;
  end if;
  return p_place.meal_type;
end $$;

create function with_meals(p_member users, p_entry entry, p_items item[], p_kcal numeric, p_has_copies boolean)
returns entry language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
begin
  if p_has_copies then
    select array_agg(case when day_log_id is null then v_place else placed_as_before(v_place, day_log_id) end)
    into p_entry.placements from unnest(p_items) having count(day_log_id) > 0;
  end if;
  if p_entry.placements is not null then
    if v_place.meal_id is not null then
      perform fail('invalid_argument', 'meal_id: a whole day cannot be added to one meal. | Leave meal_id out.');
    end if;
    p_entry.placement := p_entry.placements[1];
  elsif not v_place.type_given then
    p_entry.placement.meal_type := meal_type_by_size(p_member, v_place, p_kcal);
    if v_place.meal_name = usual_meal_name(v_place.meal_type) then
      p_entry.placement.meal_name := usual_meal_name((p_entry.placement).meal_type);
    end if;
  end if;
  return p_entry;
end $$;

-- When the meal of a draft was eaten. A preview was not.
create function drafted_time(p_member users, p_staging_id text) returns text language plpgsql as $$
declare
  v_draft drafts := own_draft(p_member, staging_uuid(p_staging_id));
begin
  return case when not v_draft.is_preview then v_draft.entry #>> '{placement,eaten_at}' end;
end $$;

create function is_dated_by_words(p_args jsonb, p_occasion occasion) returns boolean language sql immutable as $$
  select p_occasion.days_ago > 0 and not p_args ?| array['at', 'meal_id']
$$;

-- Where the call puts a meal. Where it gives no time, the words may name a day and a meal, and a meal that is sent
-- again keeps the time of its draft, however long the answer took.
create function placed_as_said(p_member users, p_args jsonb, p_occasion occasion) returns placement
language plpgsql as $$
begin
  if is_dated_by_words(p_args, p_occasion) then
    return placed(p_member, p_args || jsonb_build_object('at', today_of(p_member) - p_occasion.days_ago),
                  coalesce(p_occasion.meal, case when p_occasion.is_last_evening then 'dinner' end));
  elsif p_args ? 'staging_id' and not p_args ?| array['at', 'meal_id'] then
    p_args := p_args || jsonb_strip_nulls(jsonb_build_object('at', drafted_time(p_member, p_args ->> 'staging_id')));
  end if;
  -- "Last night", sent with a day and no time.
  return placed(p_member, p_args, coalesce(p_occasion.meal, case
    when p_occasion.is_last_evening and p_args ->> 'at' ~ '^(yesterday|[0-9-]+)$' then 'dinner' end));
end $$;
