create function usual_time(p_meal_type text) returns time language sql immutable as $$
  select case p_meal_type when 'breakfast' then time '08:00' when 'lunch' then '12:30' when 'snack' then '15:30'
    when 'pre_workout' then '17:00' when 'post_workout' then '18:30' when 'dinner' then '19:00' else '12:00' end
$$;

create function meal_type_at(p_time time) returns text language sql immutable as $$
  select case when p_time < '04:00' then 'snack' when p_time < '11:00' then 'breakfast'
              when p_time < '15:00' then 'lunch'
    when p_time < '17:00' then 'snack' when p_time < '22:00' then 'dinner' else 'snack' end
$$;

-- Named after its type, not its foods, because the name stays while the foods are corrected.
create function usual_meal_name(p_meal_type text) returns text language sql immutable as $$
  select upper(left(p_meal_type, 1)) || replace(substr(p_meal_type, 2), '_', '-')
$$;

create function placement_of(p_log meal_logs) returns placement language plpgsql stable as $$
begin
  return (select row(id, name, type, true, log_date, p_log.eaten_at, p_log.timezone)::placement
          from meals where id = p_log.meal_id);
end $$;

-- In an existing meal: on its date, and at its time unless `at` gives another.
create function placed_in_meal(p_member users, p_args jsonb) returns placement language plpgsql as $$
declare
  v_meal meals := own_meal(p_member, id_number(p_args ->> 'meal_id', 'meal', 'meal_id'), 'meal_id');
  p placement;
begin
  perform require_live_meal(v_meal.id, 'meal_id');
  p := placement_of((select row(l.*)::meal_logs from live_logs l
                     where meal_id = v_meal.id order by eaten_at, id limit 1));
  p.timezone := entry_zone(p_member, p_args, p.timezone);
  if p_args ? 'at' then
    p.eaten_at := (parse_moment(p_args ->> 'at', p.timezone, p_member.rollover_hour, now(),
                                (p.eaten_at at time zone p.timezone)::time, p.log_date)).instant;
  end if;
  return p;
end $$;

-- The breakfast, lunch or dinner that a day has.
create function main_meal_on(p_member users, p_date date, p_meal_type text) returns bigint language plpgsql stable as $$
begin
  return (select max(id) from (select id from meals where user_id = p_member.id and log_date = p_date
                                 and type = p_meal_type and type in ('breakfast', 'lunch', 'dinner') offset 0) meal
          where exists (select from live_logs where meal_id = meal.id offset 0));
end $$;

-- The meal of that day and type to which another entry of p_meal_id has been moved.
create function meal_moved_to(p_member users, p_meal_id bigint, p_date date, p_meal_type text) returns bigint
language plpgsql stable as $$
begin
  return (select max(meal.id) from meals meal, lateral (select * from live_logs where meal_id = meal.id offset 0) log
          where meal.user_id = p_member.id and meal.log_date = p_date and meal.type = p_meal_type
            and (select meal_id from meal_logs where id = log.supersedes_id) = p_meal_id);
end $$;

-- A meal's date and type never change, so a correction to either starts a new meal, which its other entries follow.
create function placed_correction(p_member users, p_log meal_logs, p_args jsonb) returns placement
language plpgsql as $$
declare
  v_old placement := placement_of(p_log);
  p placement := v_old;
begin
  if p_args ? 'meal_id' then
    p := placed_in_meal(p_member, p_args);
    if p.log_date = v_old.log_date and not p_args ? 'at' then
      p.eaten_at := v_old.eaten_at;
    end if;
    return p;
  end if;
  p.timezone := entry_zone(p_member, p_args, p.timezone);
  if p_args ? 'at' then
    select instant, log_date into p.eaten_at, p.log_date
    from parse_moment(p_args ->> 'at', p.timezone, p_member.rollover_hour, now(),
                      (v_old.eaten_at at time zone v_old.timezone)::time, v_old.log_date);
  elsif p.timezone <> v_old.timezone then
    p.log_date := log_date_of(p.eaten_at, p.timezone, p_member.rollover_hour);
  end if;
  p.meal_type := coalesce(p_args ->> 'meal_type', p.meal_type);
  if (p.log_date, p.meal_type) <> (v_old.log_date, v_old.meal_type) then
    p.meal_id := meal_moved_to(p_member, v_old.meal_id, p.log_date, p.meal_type);
    if p.meal_name = usual_meal_name(v_old.meal_type) then
      p.meal_name := usual_meal_name(p.meal_type);
    end if;
  end if;
  return p;
end $$;

-- p_meal_said is the meal that the words name, if any.
create function placed(p_member users, p_args jsonb, p_meal_said text) returns placement language plpgsql as $$
declare
  v_place placement;
begin
  if p_args ? 'meal_id' then
    return placed_in_meal(p_member, p_args);
  end if;
  v_place.timezone := entry_zone(p_member, p_args, null);
  v_place.meal_type := coalesce(p_args ->> 'meal_type', p_meal_said);
  v_place.type_given := v_place.meal_type is not null;
  select instant, log_date into v_place.eaten_at, v_place.log_date
  from parse_moment(p_args ->> 'at', v_place.timezone, p_member.rollover_hour, now(),
                    usual_time(v_place.meal_type), null);
  v_place.meal_type := coalesce(v_place.meal_type,
                                meal_type_at((v_place.eaten_at at time zone v_place.timezone)::time));
  v_place.meal_name := coalesce(p_args ->> 'meal_name', usual_meal_name(v_place.meal_type));
  return v_place;
end $$;
