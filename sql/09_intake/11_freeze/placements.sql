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
  return exists (
    select from meals meal, lateral (
      select from eaten_logs where meal_id = meal.id
      having max(eaten_at) <= p_place.eaten_at - interval '45 min' and sum((nutrients).kcal) >= p_kcal) larger
    where user_id = p_member.id and log_date = p_place.log_date and type = p_place.meal_type);
end $$;

create function with_meals(p_draft draft, p_entry entry) returns entry language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
  v_kcal numeric := 0;
  v_is_day boolean := false;
  v_item item;
begin
  foreach v_item in array p_draft.items loop
    v_kcal := v_kcal + item_kcal(v_item, p_draft.choices);
    v_is_day := v_is_day or v_item.day_log_id is not null;
  end loop;
  if v_is_day and v_place.meal_id is not null then
    perform fail('invalid_argument', 'meal_id: a whole day cannot be added to one meal. Leave meal_id out.');
  elsif v_is_day then
    p_entry.placements := array(
      select case when day_log_id is null then v_place else placed_as_before(v_place, day_log_id) end
      from unnest(p_draft.items) order by position);
    p_entry.placement := p_entry.placements[1];
  elsif not v_place.type_given and v_place.meal_type <> 'snack' and is_after_meal(p_draft.member, v_place, v_kcal) then
    if v_place.meal_name = usual_meal_name(v_place.meal_type) then
      p_entry.placement.meal_name := usual_meal_name('snack');
    end if;
    p_entry.placement.meal_type := 'snack';
  end if;
  return p_entry;
end $$;
