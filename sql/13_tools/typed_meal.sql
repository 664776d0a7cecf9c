-- A day and a time that were picked, not said. The small hours belong to the day that was picked. There is one
-- breakfast, lunch and dinner a day, so an entry joins the one that is there.
create function typed_placement(p_member users, p_args jsonb, p_planned_type text) returns placement
language plpgsql as $$
declare
  v_date date := coalesce(parse_date(p_args ->> 'date', today_of(p_member), 'date'), today_of(p_member));
  v_place placement := placed(p_member, jsonb_strip_nulls(jsonb_build_object(
    'meal_id', p_args -> 'meal_id', 'meal_type', p_args -> 'meal_type',
    'at', case when not p_args ? 'meal_id' then nullif(v_date, today_of(p_member)) end)), p_planned_type);
  v_there bigint := main_meal_on(p_member, v_place.log_date, v_place.meal_type);
begin
  if v_place.meal_id is null and v_there is not null then
    v_place := placed_in_meal(p_member, jsonb_build_object('meal_id', 'meal_' || v_there));
  -- Breakfast that is logged at night was not eaten then.
  elsif v_place.meal_id is null and v_place.meal_type in ('breakfast', 'lunch')
        and v_place.eaten_at > instant_in_day(v_date, usual_time(v_place.meal_type), v_place.timezone, 0)
                                 + tolerance('late_entry_hours') * interval '1 hour' then
    v_place.eaten_at := instant_in_day(v_date, usual_time(v_place.meal_type), v_place.timezone, p_member.rollover_hour);
  end if;
  v_place.type_given := true;
  return v_place;
end $$;

-- A meal with no words, whose items were typed or picked. Every rule applies but those that compare it with words.
create function typed_meal(p_member users, p_items jsonb, p_args jsonb, out entry entry, out problems jsonb)
language plpgsql as $$
declare
  v_args jsonb := jsonb_build_object('utterance', '', 'items', p_items);
  v_plans jsonb := plans_named(p_member, p_items);
  v_request request;
  v_taken record;
begin
  p_member.country := country_of(p_member);
  v_request := as_typed(meal_request(p_member, v_args, v_plans));
  entry := meal_entry(p_member, v_args, v_plans);
  entry.is_undated := false;
  entry.from_pantry := not p_args @> '{"from_pantry": false}';
  entry.placement := typed_placement(p_member, p_args, (entry.placement).meal_type);
  v_taken := intake(p_member, 'meal', v_request, entry, '{}', null, false);
  entry := v_taken.entry;
  problems := problems_json(v_request.items, v_taken.decisions);
end $$;
