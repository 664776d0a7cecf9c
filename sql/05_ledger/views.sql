-- OFFSET 0 keeps each lookup below an index probe for one row. Left free, the planner may read a whole table once
-- instead, which is quick in a new diary and slow in an old one.

-- The logs that count: the newest of their chain, and not removed.
create view live_logs with (security_invoker) as
select l.* from meal_logs l
where not exists (select from meal_logs newer where newer.supersedes_id = l.id offset 0)
  and not exists (select from removals r where r.log_id = l.id
                  and not exists (select from restorations where removal_id = r.id offset 0) offset 0);

create view live_meals with (security_invoker) as
select m.*, logs.eaten_at, logs.last_eaten_at
from meals m,
     lateral (select min(eaten_at) as eaten_at, max(eaten_at) as last_eaten_at
              from live_logs where meal_id = m.id) logs
where logs.eaten_at is not null;

-- Every ingredient that counts. Filter it by the member and dates, or by meal.
create view eaten with (security_invoker) as
select m.user_id, m.log_date, m.id as meal_id, m.type as meal_type,
       g.log_id, g.item_position, g.name, g.name_key, g.food_id, g.reading_id,
       g.source, g.estimated, g.unit_grams * g.units_eaten as grams, g.unit_ml * g.units_eaten as ml,
       g.micronutrient_set_id, g.times, g.part,
       (select name_key from log_items where log_id = g.log_id and position = g.item_position) as item_key,
       scaled(g.times, g.kcal, g.protein_g, g.carbs_g, g.fat_g, g.fiber_g, g.sugar_g, g.polyols_g, g.alcohol_g,
              g.partial) as nutrients
from meals m,
  lateral (select id from live_logs where meal_id = m.id offset 0) l,
  lateral (select *, part, unit_share * units_eaten as times from item_ingredients part
           where log_id = l.id offset 0) g;
