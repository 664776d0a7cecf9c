-- What a plan falls short of, and what it left out.

-- Is a meal's energy, and each macro, within a small share of these bounds?
create function is_nearly_within(p_totals jsonb, p_bounds jsonb) returns boolean language sql immutable as $$
  select coalesce(every(
    (p_totals -> key)::numeric between coalesce((value -> 'min')::numeric, 0)
      * (1 - tolerance('plan_slight_miss_share'))
      and coalesce((value -> 'max')::numeric, 1e9) * (1 + tolerance('plan_slight_miss_share'))), false)
  from jsonb_each(p_bounds)
$$;

-- Each meal has its own list. For a plan, labels to read are one sentence, and so are slight misses of what was asked.
create function meals_misses(p_meals jsonb, p_is_single boolean, p_bounds jsonb) returns setof text
language plpgsql stable as $$
begin
  return query
  with misses as materialized (
    select date, meal_type, miss, miss is not distinct from labels_miss(check_labels) as is_of_labels,
           miss ~ '^[0-9.]+ (g|kcal) (over on|short of) \w+$' and is_nearly_within(totals, p_bounds) as is_slight
    from jsonb_to_recordset(p_meals)
        as meal (date date, meal_type text, misses text[], check_labels text[], totals jsonb), unnest(misses) miss)
  select case when p_is_single then '' else slot_text(date, meal_type) || ': ' end || miss from misses
  where p_is_single or not is_of_labels and not is_slight
  union all
  select format('%s within %s%% of the bounds', counted(count(distinct (date, meal_type)), 'meal is only',
                                                        'meals are only'),
                round(100 * tolerance('plan_slight_miss_share')))
  from misses where is_slight and not p_is_single having count(*) > 0
  union all
  select 'the allergens of some bought foods are not known' where not p_is_single and exists (
    select from misses where is_of_labels);
end $$;

-- p_meals are the plan's as they are shown.
create function plan_misses(p_plan meal_plans, p_meals jsonb, p_shortfall jsonb, p_cost numeric, p_unpriced text[],
                            p_currency text)
returns text[] language plpgsql stable as $$
declare
  v_budget numeric := (p_plan.request -> 'budget')::numeric;
begin
  return array(
    select * from meals_misses(p_meals, p_plan.request ? 'is_single', p_plan.request -> 'bounds')
    union all
    select format('no %s to plan with for %s of the days', meal_type, count(*)) from slots_of(p_plan.request) slot
    where not exists (select from planned_meals
                      where plan_id = p_plan.id and (meal_date, meal_type) = (slot.meal_date, slot.meal_type))
    group by meal_type
    union all
    select 'it needs ' || lines_spoken(p_shortfall) || ' from a shop'
    where p_plan.request ? 'needs_stock' and p_shortfall <> '[]'
    union all select format('%s over the budget', money_text(p_cost - v_budget, p_currency))
    where to_the_cent(p_cost) > v_budget
    union all select format('the cost is %snot known without a price for %s',
                            'at least ' || money_text(nullif(to_the_cent(p_cost), 0), p_currency) || ', and ',
                            spoken_few(array(select distinct short_name(name) from unnest(p_unpriced) name), 4))
    where v_budget is not null and p_unpriced <> '{}');
end $$;

create function why_passed_over(p_slot meal_slot, p_dish dish, p_score option_score) returns text
language sql stable as $$
  select case
    when p_dish.unfit is not null then p_dish.unfit
    when p_score.total is null then coalesce(why_ruled_out(p_slot, p_dish), 'too little is left for everyone')
    when p_dish.origin = 'proposed' then 'there are more dishes than meals'
    when p_dish.dislike is not null then 'someone dislikes ' || p_dish.dislike
    when p_score.misses_bounds > 0 then 'no portion fits the targets and limits'
    when p_score.over_budget >= tolerance('plan_over_budget') then 'it costs more than the budget leaves'
    else 'other dishes filled the meals' end
$$;

-- The proposed dishes and the household's recipes that the plan does not have, by reason. Each is judged at the first
-- meal that it is for.
create function passed_over(p_member users, p_plan meal_plans, p_diners diner[], p_dishes dish[]) returns jsonb
language plpgsql stable as $$
declare
  v_types text[] := text_list(p_plan.request -> 'meal_types');
  v_left dish[] := array(
    select dish from unnest(p_dishes) dish
    where (origin = 'proposed' or origin = 'recipe' and meal_types && v_types)
      and name not in (select planned.dish ->> 'name' from meals_of_plan(p_plan.id) planned));
  v_meals bigint := (select count(*) from slots_of(p_plan.request));
  v_unfilled meal_plans := p_plan;
begin
  v_unfilled.id := null;
  return (
    with slots as materialized (
      select type, slot_of(p_member, v_unfilled, p_diners, '{}', (p_plan.request ->> 'from')::date, type,
                           allowance_for(v_unfilled, p_dishes, cardinality(p_diners), v_meals)) as slot
      from unnest(v_types) type where v_left <> '{}'),
    judged as (
      select dish.name, dish.origin, why_passed_over(slot, dish, (select score from scored_options(slot, array[dish])
                                                                  limit 1)) as reason
      from unnest(v_left) dish,
        lateral (select slot from slots order by type <> all (dish.meal_types), usual_time(type) limit 1) its)
    select jsonb_agg(jsonb_build_object('dishes', names, 'reason', reason) order by is_proposed desc, reason)
    from (select reason, array_agg(name order by origin, name) as names, bool_or(origin = 'proposed') as is_proposed
          from judged group by reason) grouped);
end $$;

create function passed_over_text(p_passed jsonb) returns text language sql stable as $$
  select string_agg(format('Left out: %s (%s).', spoken_few(dishes, 3), reason), ' ')
  from (select * from jsonb_to_recordset(p_passed) as passed (dishes text[], reason text) limit 4) first_few
$$;

-- What the plan leaves over that is in date now and will not be by its last day: stock, and batches.
create function unused_expiring(p_member users, p_plan meal_plans, p_left free_lot[]) returns jsonb
language plpgsql stable as $$
declare
  v_last date := (p_plan.request ->> 'to')::date;
begin
  return (
    select jsonb_agg(jsonb_build_object('name', name, 'expires', use_by, 'grams', grams, 'servings', servings)
                     order by use_by, name)
    from (select food.name, min(use_by), round(sum(lot.grams)), null
          from unnest(p_left) lot
            join pantry_foods food on food.food_key = lot.food_key and household_id = p_member.household_id
          where use_by between today_of(p_member) and v_last group by food.name
          having sum(lot.grams) >= tolerance('plan_left_over_g')
          union all
          select (latest_version(id)).food ->> 'name', batch_use_by(p_member, pot), null, tenth(left_over)
          from foods pot, lateral (
            select share_left(pot) * (latest_version(pot.id)).servings - coalesce(sum(servings_to_come(meal)), 0)
            from planned_meals meal
            where meal.household_id = p_member.household_id and dish_key = 'batch_' || pot.id and not is_dropped
              and meal_date >= today_of(p_member) and (plan_id = p_plan.id or kept_at is not null)) its (left_over)
          where household_id = p_member.household_id and kind = 'batch' and left_over >= 0.5
            and batch_use_by(p_member, pot) between today_of(p_member) and v_last)
      food (name, use_by, grams, servings));
end $$;

create function unused_text(p_unused jsonb) returns text language sql stable as $$
  select 'Not used up in time: ' || spoken_few(array_agg(format('%s (by %s)', short_name(name), date_text(expires))), 5)
    || '.'
  from jsonb_to_recordset(p_unused) as food (name text, expires date)
$$;
