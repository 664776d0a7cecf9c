-- 100 members of known expenditure over 42 days. Intake varies by 300 kcal a day and the scales by 0.5 kg;
-- 15% of days go unlogged and 25% unweighed, though the food is still eaten.
select setseed(0.42);
create function pg_temp.noise() returns float8 language sql return sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random());
select macromcp_api.add_user('simulated ' || n, 'UTC', null) from generate_series(1, 100) n;

create temporary table truth as
select id, today_of(u) as today, 1800 + 1400 * random() as spends, -600 + 900 * random() as surplus from users u;

create temporary table days as
select row_number() over (order by id, date) as serial, *,
       80 + coalesce(sum(kcal - spends) over (partition by id order by date rows between unbounded preceding and 1 preceding), 0) / 7700 as kg
from (select id, spends, today - ago as date, greatest(spends + surplus + 300 * pg_temp.noise(), 500) as kcal, 0.5 * pg_temp.noise() as scales,
             random() > 0.15 as is_logged, random() > 0.25 as is_weighed
      from truth, generate_series(1, 42) ago) lived;

insert into measurements (user_id, kind, value, unit, metric, measured_at, timezone, log_date, flags)
select id, 'weight', round((kg + scales)::numeric, 1), 'kg', round((kg + scales)::numeric, 1), date, 'UTC', date, '{}' from days where is_weighed;
delete from days where not is_logged;
insert into meals (id, user_id, name, name_key, type, log_date) select serial, id, 'Lunch', 'lunch', 'lunch', date from days;
insert into meal_logs (id, user_id, meal_id, eaten_at, timezone, utterance, content_hash) select serial, id, serial, date, 'UTC', '', '' from days;
insert into log_items (user_id, log_id, position, name, name_key, from_photo, numerator, denominator, counted, kcal_each)
select id, serial, 1, 'food', 'food', false, 1, 1, 1, 0 from days;
insert into item_ingredients (user_id, log_id, item_position, position, name, name_key, food_id, amount, unit, unit_key, units_eaten, unit_share,
                              sized_by_caller, estimated, source, per, kcal)
select id, serial, 1, 1, 'food', 'food', 'past_1', 1, 'serving', 'serving', 1, 1, false, false, 'user_stated', 'serving', round(kcal) from days;

select jsonb_build_object('answered', count(*), 'held_pct', 100.0 * count(*) filter (where spends between low and high) / count(*),
                          'median_error', percentile_cont(0.5) within group (order by abs(kcal - spends)))
from truth, jsonb_to_record(macromcp_api.get_profile(id, '{}') #> '{maintenance,observed}') as observed (kcal float8, low float8, high float8)
where kcal is not null;
