-- What was bought, eaten and thrown out, at what each lot cost.

-- Food that came without a price is valued at its latest one. That counts as spent if it came off the shopping list.
-- What was bought with a till total is in that total, and so are the lines ticked off without a price on the way there.
create function stock_values(p_member users, p_from timestamptz, p_until timestamptz)
returns table (name text, fate text, grams numeric, value numeric) language sql stable as $$
  with moves as (
    select food.name, moved.grams, moved.cause, moved.recorded_at, lot.price_per_g as paid,
           coalesce(lot.price_per_g, (select ratio(price, grams) from prices where pantry_food_id = food.id
                                      order by id desc limit 1)) as worth
    from pantry_ledger moved join pantry_lots lot on lot.id = moved.lot_id
      join pantry_foods food on food.id = lot.pantry_food_id
    where moved.household_id = p_member.household_id and recorded_at >= p_from and recorded_at < p_until),
  till as (
    select * from till_lines
    where household_id = p_member.household_id and recorded_at >= p_from and recorded_at < p_until),
  totals as (select covers_from, recorded_at as paid_at from till where kind = 'total'),
  pots as (
    select pot.food ->> 'name' as name, coalesce(pot.cooked_g, estimated_cooked_g(pot.ingredients)) * share as grams,
           drawn.value * share as value
    from batch_discards discarded, latest_version(discarded.food_id) pot,
      lateral (select -sum(moved.grams * coalesce(price_per_g, (
                        select ratio(price, grams) from prices where pantry_food_id = lot.pantry_food_id
                        order by id desc limit 1))) as value
               from pantry_ledger moved join pantry_lots lot on lot.id = moved.lot_id
               where cause = 'batch_' || discarded.food_id) drawn
    where discarded.household_id = p_member.household_id and recorded_at >= p_from and recorded_at < p_until
      and not is_eaten)
  select name, 'spent', grams, grams * case cause when 'add' then paid else worth end from moves
  where (cause = 'add' or starts_with(cause, 'cart_')) and not exists (
    select from totals where recorded_at <= paid_at and recorded_at >= covers_from - interval '1 hour'
      * case when cause <> 'add' and paid is null then tolerance('shopping_trip_hours') else 0 end)
  union all
  select null, 'spent', 0, case kind when 'discount' then -amount else amount end from till
  where kind = 'total' or not exists (select from totals where recorded_at between covers_from and paid_at)
  union all
  select name, case cause when 'discard' then 'wasted' else 'eaten' end, -grams, -grams * worth from moves
  where cause ~ '^(use|discard|log_|batch_|planned_)'
  union all
  select name, 'wasted', grams, value from pots
  union all
  -- A batch's ingredients were counted as eaten when it was cooked.
  select name, 'eaten', 0, -coalesce(value, 0) from pots
$$;

create function spending_json(p_member users, p_first date, p_last date) returns jsonb language plpgsql stable as $$
begin
  return (
    with valued as materialized (
      select * from stock_values(p_member,
        instant_of(p_first + make_interval(hours => p_member.rollover_hour), p_member.timezone),
        instant_of(p_last + 1 + make_interval(hours => p_member.rollover_hour), p_member.timezone))),
    wasted as (
      select name, sum(grams) as grams, sum(value) as value from valued where fate = 'wasted'
      group by name having sum(grams) is distinct from 0 order by 3 desc nulls last, 2 desc limit 5)
    select jsonb_build_object(
      'currency', currency_of(p_member), 'from', p_first, 'to', p_last,
      'spent', to_the_cent(coalesce(sum(value) filter (where fate = 'spent'), 0)),
      'eaten', to_the_cent(greatest(sum(value) filter (where fate = 'eaten'), 0)),
      'wasted', to_the_cent(coalesce(sum(value) filter (where fate = 'wasted'), 0)),
      'unpriced', array_agg(distinct name) filter (where value is null),
      'most_wasted', (select coalesce(jsonb_agg(jsonb_build_object(
                        'name', name, 'grams', tenth(grams), 'cost', to_the_cent(value))), '[]') from wasted))
    from valued);
end $$;
