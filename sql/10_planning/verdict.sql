-- Checks the solver's portions from scratch. Nothing that it says is trusted but a food and a whole number of grams.

create function portions_of(p_member users, p_named plan_food[], p_proposal jsonb) returns portion[]
language plpgsql stable as $$
declare
  v_tastes tastes := tastes_of(p_member);
begin
  return array(
    select row(coalesce(
      (select c from unnest(p_named) c where (c.food).food_key = key),
      candidate_of(p_member, v_tastes, coalesce(
        (select f from pantry_foods f where food_key = key and household_id = p_member.household_id),
        (select s from staples(p_member) s where food_key = key)))), floor(grams))::portion
    from jsonb_to_recordset(p_proposal) as (key text, grams numeric) where grams >= 1);
end $$;

create function plate_total(p_portions portion[], p_tracking tracking) returns nutrients language plpgsql stable as $$
begin
  return (select total(tracked_food((candidate).figures, ratio(grams, (candidate).food.basis_g), p_tracking))
          from unnest(p_portions));
end $$;

create function target_misses(p_targets jsonb, p_total nutrients) returns setof text language sql stable as $$
  select case
    when amount is null or key = any (incomplete_names(p_total)) then format('the %s is not known', name)
    when amount < least_amount then format('%s %s short of %s', greatest(tenth(least_amount - amount), 0.1), unit, name)
    else format('%s %s over on %s', greatest(tenth(amount - most_amount), 0.1), unit, name) end
  from (select key, (value -> 'min')::numeric as least_amount, (value -> 'max')::numeric as most_amount,
               coalesce((value -> 'slack')::numeric, 0) as slack,
               case key when 'kcal' then 'kcal' else 'g' end as unit,
               case key when 'kcal' then 'energy' else left(key, -2) end as name,
               case when p_total.kcal is null then 0 else round((to_jsonb(p_total) ->> key)::numeric, 12) end as amount
        from jsonb_each(p_targets)) nutrient
  where amount is null or key = any (incomplete_names(p_total))
    or amount < least_amount - slack or amount > most_amount + slack
$$;

create function plate_uses(p_portions portion[]) returns stock_use[] language sql stable as $$
  select array(select row((array_agg((candidate).source))[1], sum(ratio(grams, (candidate).yield)))::stock_use
               from unnest(p_portions) group by (candidate).source.food_key)
$$;

-- Each stock that the portions take more of than is fresh and free, and by how much.
create function lacking_stock(p_member users, p_portions portion[]) returns table (source pantry_foods, grams numeric)
language sql stable as $$
  select food, round(grams, 6)
  from unnest((without_uses(free_lots(p_member, '{}'), plate_uses(p_portions), today_of(p_member))).lacking)
$$;

-- Everything but the stock. An empty list is the only way to `verified`.
create function plate_misses(p_member users, p_portions portion[], p_named plan_food[], p_request jsonb) returns text[]
language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
  v_total nutrients := plate_total(p_portions, v_tracking);
begin
  return array(
    select target_misses(p_request -> 'bounds', v_total)
    union all
    select limit_misses(p_member, v_tracking, v_total, null, today_of(p_member), p_request #>> '{meal_types,0}')
    union all select 'no food to plan with' where p_portions = '{}'
    union all select format('%s: %s', (candidate).food.name, coalesce((candidate).unfit, doubt_about(candidate)))
    from unnest(p_portions) where coalesce((candidate).unfit, doubt_about(candidate)) is not null
    union all
    select case when coalesce(p.grams, 0) < c.min_g
                then format('%s g short of the %s asked for', tenth(c.min_g - coalesce(p.grams, 0)), (c.food).name)
                else format('%s g over the %s asked for', tenth(p.grams - c.max_g), (c.food).name) end
    from unnest(p_named) c left join unnest(p_portions) p on (p.candidate).food.food_key = (c.food).food_key
    where coalesce(p.grams, 0) < c.min_g or p.grams > c.max_g
    union all select format('no %s in stock', (c.food).name) from unnest(p_named) c
    where c.stock < 1 and c.min_g is null and c.unfit is null and c.max_g is distinct from 0
      and not exists (select from unnest(p_portions) p where (p.candidate).food.food_key = (c.food).food_key));
end $$;
