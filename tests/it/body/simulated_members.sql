-- MEMBERS members of known expenditure for each age of diary, scored by three estimates.
select setseed(0.42);
create function pg_temp.noise() returns float8 language sql return sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random());
create function pg_temp.within(low float8, high float8) returns float8 language sql return low + (high - low) * random();
select count(macromcp_api.add_user(length || ' days ' || n, 'UTC', null)) from unnest('{7,14,28,42}'::integer[]) length, generate_series(1, MEMBERS) n;
update users set sex = case when random() < 0.5 then 'female' else 'male' end, birth_date = current_date - pg_temp.within(20 * 366, 65 * 365)::integer,
  height_cm = pg_temp.within(158, 190)::integer, activity = ('{sedentary,light,moderate}'::text[])[1 + floor(3 * random())];

-- The formula is 12% out for one person. Seven in ten start a diet with the diary; the rest carry on as they were.
create temporary table truth as
with bodies as materialized (select u as member, pg_temp.within(60, 115) as start_kg, random() < 0.7 as starts_diet from users u order by id)
select (member).id, today_of(member) as today, split_part((member).username, ' ', 1)::integer as length, start_kg, starts_diet,
       resting_kcal(member, start_kg::numeric) * activity_factor((member).activity) * (1 + 0.12 * pg_temp.noise()) as spends,
       case when starts_diet then pg_temp.within(-800, -250) else pg_temp.within(-500, 300) end as surplus,
       pg_temp.within(0.5, 2) as water_kg, pg_temp.within(2, 5) as water_days,
       start_kg * pg_temp.within(0.004, 0.008) as scatter, pg_temp.within(0.3, 0.7) as persistence,
       pg_temp.within(0.05, 0.3) as unlogged, pg_temp.within(0, 0.5) as unweighed
from bodies;

-- People eat a tenth more on a day that they do not log, and one day in 25 is abandoned after breakfast.
create temporary table days as
with drawn as materialized (
  select truth.*, day, today - length + day as date, pg_temp.noise() as shock, 300 * pg_temp.noise() as whim,
         random() > unlogged and day < length as is_logged, random() < 0.04 as is_abandoned, random() > unweighed or day = 0 as is_weighed
  from truth, generate_series(0, length) day order by id, day),
lived as (select *, greatest(spends + surplus + whim, 500) * case when is_logged then 1 else 1.1 end as kcal from drawn)
select row_number() over (order by id, date) as serial, id, date, day, is_logged, is_weighed, kcal * case when is_abandoned then 0.25 else 1 end as kcal,
       start_kg + (sum(kcal - spends) over so_far - (kcal - spends)) / 7700 - starts_diet::integer * water_kg * (1 - exp(-day / water_days))
         + scatter * persistence ^ day * sum(shock * case when day > 0 then sqrt(1 - persistence ^ 2) else 1 end / persistence ^ day) over so_far as kg
from lived window so_far as (partition by id order by day);

insert into measurements (user_id, kind, value, unit, metric, measured_at, timezone, log_date, flags)
select id, 'weight', round(kg::numeric, 1), 'kg', round(kg::numeric, 1), date, 'UTC', date, '{}' from days where is_weighed;
insert into meals (id, user_id, name, name_key, type, log_date) select serial, id, 'Lunch', 'lunch', 'lunch', date from days where is_logged;
insert into meal_logs (id, user_id, meal_id, eaten_at, timezone, utterance, content_hash) select id, user_id, id, log_date, 'UTC', '', '' from meals;
insert into log_items (user_id, log_id, position, name, name_key, from_photo, numerator, denominator, counted, kcal_each)
select user_id, id, 1, 'food', 'food', false, 1, 1, 1, 0 from meals;
insert into item_ingredients (user_id, log_id, item_position, position, name, name_key, food_id, amount, unit, unit_key, units_eaten, unit_share,
                              sized_by_caller, estimated, source, per, kcal)
select id, serial, 1, 1, 'food', 'food', 'past_1', 1, 'serving', 'serving', 1, 1, false, false, 'user_stated', 'serving', round(kcal) from days where is_logged;
select refresh_every_day();

-- The plain regression is `observed`, without its refusal to answer early.
with estimates as materialized (
  select length, spends, best.*, (maintenance #> '{formula,kcal}')::float8 as formula,
         (daily_average((full_days(member(id))).days)).nutrients.kcal - 7700 * (weight_slope(weigh_ins(id, today - 43, today, null))).slope as regression
  from truth, lateral (select macromcp_api.get_profile(id, '{}') -> 'maintenance' as maintenance offset 0) profile,
    jsonb_to_record(maintenance -> 'best') as best (kcal float8, low float8, high float8))
select jsonb_object_agg(length, scores) from (
  select length, jsonb_build_object(
    'best', round(percentile_cont(0.5) within group (order by abs(kcal - spends))),
    'formula', round(percentile_cont(0.5) within group (order by abs(formula - spends))),
    'regression', round(percentile_cont(0.5) within group (order by abs(regression - spends))),
    'bias', round(avg(kcal - spends)), 'margin', round(avg(high - kcal)),
    'held_pct', round(100.0 * count(*) filter (where spends between low and high) / count(*), 1)) as scores
  from estimates group by length) by_length
