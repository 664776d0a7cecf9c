-- The weigh-ins and the kitchen's past, repeated as the meals are.
select pg_temp.repeat_rows('measurements', $$'id', id + id_step, 'log_date', log_date - days,
  'measured_at', measured_at - days * interval '1 day'$$);
select pg_temp.repeat_rows('pantry_lots', $$'id', id + id_step$$);
select pg_temp.repeat_rows('pantry_ledger', $$'id', id + id_step, 'lot_id', lot_id + id_step,
  'recorded_at', recorded_at - days * interval '1 day'$$);
select pg_temp.repeat_rows(name, $$'id', id + id_step, 'recorded_at', recorded_at - days * interval '1 day'$$)
from unnest(array['prices', 'till_lines']) name;
select pg_temp.repeat_rows('cart_steps', $$'id', id + id_step, 'cart_id', cart_id + id_step,
  'recorded_at', recorded_at - days * interval '1 day'$$);
select pg_temp.repeat_rows('meal_plans', $$'id', id + id_step, 'created_at', created_at - days * interval '1 day'$$);
select pg_temp.repeat_rows('planned_meals', $$'id', id + id_step, 'plan_id', plan_id + id_step,
  'leftover_of', leftover_of + id_step, 'meal_date', meal_date - days, 'is_dropped', false$$);
select pg_temp.repeat_rows('planned_portions', $$'planned_meal_id', planned_meal_id + id_step$$);
analyze;
