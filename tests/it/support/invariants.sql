select string_agg(distinct broken, ', ') from (
  select 'a meal with no log' from meals m where not exists (select from meal_logs where meal_id = m.id)
  union all
  select 'a log with no item' from meal_logs l where not exists (select from log_items where log_id = l.id)
  union all
  select 'an item with no ingredient' from log_items i
  where not exists (select from item_ingredients where log_id = i.log_id and item_position = i.position)
  union all
  select 'a log removed twice over' from removals where id not in (select removal_id from restorations)
  group by log_id having count(*) > 1
  union all
  select 'a removed log with a successor' from removals
  where id not in (select removal_id from restorations) and log_id in (select supersedes_id from meal_logs)
  union all
  select 'a committed draft still open' from drafts join meal_logs using (staging_id)
  union all
  select 'an amount scaled wrongly' from item_ingredients g join log_items i on (i.log_id, i.position) = (g.log_id, g.item_position)
  where abs(g.units_eaten * i.denominator - g.amount * i.numerator) > 1e-12
  union all
  select 'a batch whose shares are not its live logs''' from foods f
  where abs(eaten - (select coalesce(sum(share), 0) from batch_discards where food_id = f.id) - coalesce((select sum(unit_of_whole * units_eaten) from item_ingredients
                              where food_id = 'batch_' || f.id and log_id in (select id from live_logs)), 0)) > 1e-9
  union all
  select 'a lot that is not the sum of its ledger' from pantry_lots l
  where grams <> (select coalesce(sum(grams), 0) from pantry_ledger where lot_id = l.id)
  union all
  select 'more given back than was taken' from pantry_ledger where cause ~ '^(log|batch|planned)_' group by cause, lot_id having sum(grams) > 0
  union all
  select 'a stored day that is not the sum of what was eaten'
  from (select user_id, log_date, total(nutrients) as nutrients from eaten group by 1, 2) rollup
    full join day_totals stored using (user_id, log_date)
  where stored.nutrients is distinct from rollup.nutrients
  union all
  select 'a stored day with stale portions or names'
  from day_totals stored, rolled_up_days(stored.user_id, array[stored.log_date]) fresh
  where stored.portions <> fresh.portions or not stored.name_keys @> fresh.name_keys
  union all
  select 'a stored day with a stale eating window or stale drinks'
  from day_totals stored, rolled_up_days(stored.user_id, array[stored.log_date]) fresh
  where (stored.first_bite, stored.last_bite) is distinct from (fresh.first_bite, fresh.last_bite)
    or array(select drink from unnest(stored.drinks) drink order by 1)
      <> array(select drink from unnest(fresh.drinks) drink order by 1)
  union all
  select 'a log that is shown otherwise than it is stored'   from shown_logs stored, shown_items(items_of(log_id), ingredients_of(log_id), tracking) fresh
  where (stored.nutrients, stored.items) is distinct from (fresh.nutrients, fresh.items)
  union all
  select 'a record that is not that of the sets'
  from records_of(array(select s from training_sets s where not removed)) fresh
    full join exercise_records stored using (user_id, exercise_key)
  where fresh is distinct from stored
) checks (broken)
