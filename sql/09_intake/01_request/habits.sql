-- What a member usually has for a type of meal: its make-ups over their latest ones, commonest first. Each is shown by
-- the latest meal that had its commonest amounts. A spoon of jam does not make it another breakfast.
create function habits_of(p_member users, p_type text) returns habit[] language plpgsql stable as $$
begin
  return array(
    with recent as materialized (
      select id, log_date from meals
      where user_id = p_member.id and type = p_type and log_date <= today_of(p_member)
        and exists (select from live_logs where meal_id = meals.id offset 0)
      order by log_date desc, id desc limit tolerance('habit_meals')),
    made_up as (
      select id, log_date, foods.*, count(*) over (partition by make_up, round(kcal)) as same_amounts
      from recent, lateral (
        select array_agg(distinct food) filter (where kcal >= tolerance('habit_food_share') * whole) as make_up,
               string_agg(distinct name, ', ') as names, sum(kcal) as kcal
        from (select coalesce(part.reading_id, part.food_id) as food, short_name(part.name) as name, eaten.kcal,
                     sum(eaten.kcal) over () as whole
              from (select id from live_logs where meal_id = recent.id offset 0) log,
                unnest(ingredients_of(log.id)) part, nutrients_of(part) eaten) parts) foods)
    select row(id, p_type, stored_text(names), kcal, times)::habit
    from (select distinct on (make_up) *, count(*) over (partition by make_up) as times from made_up
          order by make_up, same_amounts desc, log_date desc) each_once
    order by times desc, log_date desc);
end $$;

create function is_clear_habit(p_habits habit[]) returns boolean language sql immutable as $$
  select coalesce(p_habits[1].times >= tolerance('habit_times')
    and p_habits[1].times >= tolerance('habit_lead') * coalesce(p_habits[2].times, 0), false)
$$;

create function usual_meals_json(p_member users) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_agg(jsonb_build_object('meal_id', 'meal_' || meal_id, 'type', type, 'foods', foods,
                                        'kcal', tenth(kcal), 'times', times) order by usual_time(type), times desc)
    from unnest('{breakfast,lunch,dinner,snack,pre_workout,post_workout}'::text[]) wanted,
      unnest((habits_of(p_member, wanted))[:tolerance('habits_shown')])
    where times >= tolerance('habit_times'));
end $$;
