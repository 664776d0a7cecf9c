-- A plan of dishes as it is shown. Its verdict is worked out afresh from what is stored.

-- Counts and spoons to the quarter if that is within a seventh and else to the eighth, and weights as scales show them.
create function cooks_amounts(p_parts jsonb, p_servings numeric) returns jsonb language sql stable as $$
  select jsonb_agg(jsonb_build_object(
    'name', name, 'food_id', food_id, 'unit', unit, 'grams', tenth(grams * p_servings),
    'amount', trim_scale(case when needed >= 100 then 5 * round(needed / 5) when needed >= 10 then round(needed)
                              when unit_kind(unit) = 'weight' then round(needed, 2)
                              when is_near(quarters, needed, 0.15) then quarters
                              else greatest(round(8 * needed), 1) / 8 end)))
  from jsonb_to_recordset(p_parts) as (name text, food_id text, amount numeric, unit text, grams numeric),
    lateral (select amount * p_servings as needed, round(4 * amount * p_servings) / 4 as quarters) scaled_up
$$;

create function own_servings(p_member users, p_meal planned_meals) returns numeric language plpgsql stable as $$
begin
  return (
    select coalesce((select nullif(servings, 0) from planned_portions
                     where planned_meal_id = p_meal.id and user_id = p_member.id), 1));
end $$;

create function planned_meal_summary(p_member users, p_tracking tracking, p_meal planned_meals) returns jsonb
language plpgsql stable as $$
begin
  return (
    select jsonb_build_object(
      'id', 'planned_' || p_meal.id, 'date', p_meal.meal_date, 'meal_type', p_meal.meal_type,
      'name', p_meal.dish -> 'name', 'food_id', p_meal.dish -> 'food_id', 'servings', servings,
      'grams', round((p_meal.dish -> 'grams')::numeric * servings),
      'totals', totals_json(dish_nutrients(p_meal.dish -> 'items', servings, p_tracking)),
      'origin', case when p_meal.leftover_of is null then p_meal.dish ->> 'origin' else 'leftover' end)
    from own_servings(p_member, p_meal) servings);
end $$;

create function portions_of_meal(p_member users, p_tracking tracking, p_meal planned_meals, p_is_suitable boolean,
                                 p_missed_ids bigint[]) returns jsonb language plpgsql stable as $$
begin
  return (
    select case when count(*) > 1 then jsonb_agg(jsonb_build_object(
      'member', name, 'servings', servings, 'verified', p_is_suitable and is_met,
      'totals', totals_json(dish_nutrients(p_meal.dish -> 'items', servings, p_tracking)))
      order by user_id = p_member.id desc nulls last, user_id) end
    from (select user_id, username, servings, targets is not null and user_id <> all (p_missed_ids)
          from portions_seen(p_member, p_meal.id) where servings > 0
          union all
          select null, name, servings, true
          from jsonb_to_recordset(guests_of_meal(p_meal)) as guest (name text, servings numeric))
      eaters (user_id, name, servings, is_met));
end $$;

create function planned_meal_json(p_member users, p_tracking tracking, p_meal planned_meals, p_with_method boolean)
returns jsonb language plpgsql stable as $$
declare
  v_against objections := meal_objections(p_member, p_meal);
  v_doubts text[] := array_remove(case when v_against.unfit is not null then array[v_against.unfit]
                                       else array[v_against.doubt, labels_miss(v_against.labels)] end, null);
  v_cooked numeric := case when p_meal.leftover_of is null and p_meal.dish ->> 'origin' <> 'batch'
                           then (select sum(servings + spare_servings) from pot_of(p_meal)) end;
  v_parts jsonb := p_meal.dish -> 'parts';
  v_misses text[];
  v_missed_ids bigint[];
begin
  select array_agg(case when user_id <> p_member.id then 'for ' || username || ', ' else '' end || miss),
         coalesce(array_agg(user_id), '{}')
  into v_misses, v_missed_ids from portion_misses(p_member, p_tracking, p_meal);
  v_misses := array_remove(v_doubts || v_misses || batch_miss(p_member, p_meal), null);
  if p_meal.dish ->> 'origin' = 'built_in' then
    v_parts := with_local_names(v_parts, country_of(p_member));
  end if;
  return planned_meal_summary(p_member, p_tracking, p_meal) || jsonb_build_object(
    'status', case when v_misses = '{}' then 'verified' else 'closest' end, 'misses', nullif(v_misses, '{}'),
    'warning', case when p_meal.kept_at is not null then planned_warning(p_member, p_meal, v_against.unfit) end,
    'check_labels', v_against.labels, 'leftover_of', 'planned_' || p_meal.leftover_of, 'cook_servings', v_cooked,
    'spare_servings', nullif(p_meal.spare_servings, 0), 'cooked', nullif(p_meal.cooked_as is not null, false),
    'eaten', (select true from planned_portions
              where planned_meal_id = p_meal.id and user_id = p_member.id and log_id is not null),
    'ingredients', case when v_cooked is not null then cooks_amounts(v_parts, v_cooked) end,
    'minutes', case when v_cooked is not null then p_meal.dish -> 'minutes' end,
    'method', case when v_cooked is not null and p_with_method then p_meal.dish -> 'method' end,
    'portions', portions_of_meal(p_member, p_tracking, p_meal, v_doubts = '{}', v_missed_ids));
end $$;

create function slot_text(p_date date, p_meal_type text) returns text language sql stable as $$
  select to_char(p_date, 'Dy FMDD ') || replace(p_meal_type, '_', '-')
$$;

create function dishes_text(p_meals jsonb, p_total nutrients, p_tracking tracking) returns text language sql stable
  as $$
  select case when jsonb_array_length(p_meals) = 1 then format(
    'Have %s: %s serving%s, %s.%s', p_meals #>> '{0,name}', p_meals #>> '{0,servings}',
    case when (p_meals #> '{0,servings}')::numeric > 1 then 's' end, helping_text(p_total, p_tracking),
    (select string_agg(format(' For %s, %s.', portion ->> 'member', portion ->> 'servings'), '')
     from jsonb_path_query(p_meals, '$[0].portions[1 to last]') portion))
  else (select string_agg(format('%s: %s%s, %s.', slot_text((meal ->> 'date')::date, meal ->> 'meal_type'),
                                 meal ->> 'name', case when meal ->> 'origin' in ('leftover', 'batch')
                                                       then ' (already cooked)' end,
                                 energy_text((meal #> '{totals,kcal}')::numeric, p_tracking.energy_unit)), ' ')
        from jsonb_array_elements(p_meals) meal) end
$$;

-- p_in_full gives every meal's ingredients and method, which would be too much for a model to read.
create function plan_json(p_member users, p_plan meal_plans, p_in_full boolean default false) returns jsonb
language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
  v_meals planned_meals[] := array(select meals_of_plan(p_plan.id));
  v_only planned_meals := case when cardinality(v_meals) = 1 then v_meals[1] end;
  v_shown jsonb := to_jsonb(array(
    select planned_meal_json(p_member, v_tracking, meal, p_in_full or v_only.id is not null)
    from unnest(v_meals) meal));
  v_stock record := stock_after_plan(p_member, p_plan);
  v_cart jsonb := cart_json(p_member, lines_json(v_stock.lacking));
  v_unused jsonb := case when p_plan.request ? 'is_dated' then unused_expiring(p_member, p_plan, v_stock.lots) end;
  v_labels text[] := (select array_agg(distinct label)
                      from jsonb_to_recordset(v_shown) as meal (check_labels text[]), unnest(check_labels) label);
  v_is_long boolean := jsonb_array_length(jsonb_path_query_array(v_shown, '$[*].ingredients[*] ? (@ != null)'))
    > tolerance('plan_most_shown_ingredients');
  v_currency text := currency_of(p_member);
  v_at_hand text[] := array(select unnest(text_list(dish -> 'at_hand')) from unnest(v_meals) except
                            select short_name(line ->> 'name') from jsonb_array_elements(v_cart -> 'items') line
                            order by 1);
  v_allergies text[] := array(
    select distinct unnest(allergies_among(diners_at(p_member, meal))) from unnest(v_meals) meal
    where v_labels is not null order by 1);
  v_unpriced text[] := array(select distinct unnest(text_list(dish -> 'unpriced')) from unnest(v_meals) order by 1);
  v_cost numeric := (select sum((dish -> 'cost')::numeric * (servings + spare_servings)) from unnest(v_meals));
  v_misses text[] := plan_misses(p_plan, v_shown, v_cart -> 'items', v_cost, v_unpriced, v_currency);
  v_unchecked text := (select spoken_list(array_agg(distinct username))
                       from unnest(v_meals) meal, portions_seen(p_member, meal.id) portion
                       where targets is null and portion.servings > 0);
  v_bounds jsonb := coalesce((select targets from planned_portions
                              where planned_meal_id = v_only.id and user_id = p_member.id),
                             case when p_plan.request -> 'member' = to_jsonb(p_member.id)
                               then p_plan.request -> 'bounds' end, '{}');
  v_caution text :=
    'it is not verified for ' || v_unchecked || ', whose diet is not shared, and who gets a plain serving';
  v_total nutrients := (select total(dish_nutrients(dish -> 'items', own_servings(p_member, meal), v_tracking))
                        from unnest(v_meals) meal);
  v_is_kept boolean := v_meals[1].kept_at is not null;
begin
  if v_is_long and not p_in_full then
    v_shown := (select jsonb_agg(case when meal -> 'food_id' = 'null' then meal else meal - 'ingredients' end)
                from jsonb_array_elements(v_shown) meal);
  end if;
  return dish_warnings(p_member, v_meals) || jsonb_build_object(
    'status', case when v_misses = '{}' then 'verified' else 'closest' end, 'plan_id', 'plan_' || p_plan.id,
    'name', v_only.dish -> 'name', 'meals', v_shown, 'kept', nullif(v_is_kept, false),
    'targets', (select coalesce(jsonb_object_agg(key, value - 'slack'), '{}') from jsonb_each(v_bounds)),
    'check_labels', v_labels, 'expiring', v_unused, 'currency', v_currency,
    'items', coalesce(v_only.dish -> 'shown', case when v_only.id is not null then jsonb_build_array(jsonb_build_object(
      'food_id', v_only.dish -> 'food_id', 'name', v_only.dish -> 'name', 'totals', v_shown #> '{0,totals}',
      'about', (v_shown #>> '{0,servings}') || ' serving',
      'weighed', case when v_only.dish ? 'grams' then 'cooked' else 'as stocked' end,
      'grams', coalesce((v_shown #>> '{0,grams}')::numeric, (
        select round(coalesce(sum((part ->> 'grams')::numeric), 0) * own_servings(p_member, v_only))
        from jsonb_array_elements(v_only.dish -> 'parts') part)))) end, '[]'),
    'totals', totals_json(v_total),
    'misses', v_misses, 'caution', v_caution, 'shortfall', v_cart -> 'items',
    'shopping_cost', case when v_cart -> 'unpriced' = 'null' then v_cart -> 'cost' end,
    'cost', case when v_unpriced = '{}' then to_the_cent(v_cost) end,
    'cost_at_least', case when v_unpriced <> '{}' then nullif(to_the_cent(v_cost), 0) end,
    'unpriced', nullif(v_unpriced, '{}'),
    'at_hand', nullif(v_at_hand, '{}'),
    'say', concat_ws(' ', planned_warnings(v_shown), case when v_is_kept then 'On the calendar.' end,
      coalesce(dishes_text(v_shown, v_total, v_tracking), 'There is no dish to plan with.'),
      case when v_shown <> '[]' then 'It misses: ' || spoken_few(v_misses, 3) || '.' end,
      'Read the labels of ' || spoken_few(v_labels, 6) || ' for ' || spoken_list(v_allergies) || '.',
      unused_text(v_unused),
      case when v_cost > 0 and (v_unpriced = '{}' or not p_plan.request ? 'budget') then format(
        'The food costs %s%s.', case when v_unpriced <> '{}' then 'at least ' end, money_text(v_cost, v_currency)) end,
      case when not p_plan.request ? 'needs_stock' then 'To buy: ' || lines_spoken(v_cart -> 'items') || '.' end,
      case when v_only.id is null then 'I took it that you have ' || spoken_few(v_at_hand, 6) || '.' end,
      case when exists (select from unnest(v_meals) meal join planned_portions on planned_meal_id = meal.id
                        where user_id = p_member.id and targets = '{}')
           then 'With no target set, your portions are plain servings.' end,
      'Note that ' || v_caution || '.'),
    'next', concat_ws(' ',
      case when v_misses <> '{}' then 'This is not verified: tell the user the misses.' end,
      case when v_is_long then 'For what to cook, call search_foods with a meal''s food_id, and its cook_servings as '
        'scale_to.' else 'Each meal''s ingredients are what to cook, for everyone and for its leftovers.' end,
      case when v_only.id is null and not v_is_long then 'search_foods with a meal''s food_id gives its method.' end,
      case when exists (select from unnest(v_meals) where dish ->> 'origin' = 'built_in')
           then 'Built-in dishes are model-written and not kitchen-tested.' end,
      (select 'This plan does not feed ' || spoken_list(array_agg(name)) || '; to do so, name them in guests.'
       from guests where household_id = p_member.household_id and not p_plan.request ? 'is_single'
         and not coalesce(p_plan.request -> 'guests', '[]') @> jsonb_build_array(jsonb_build_object('name', name))),
      case when v_unchecked is not null then 'A housemate shares their diet by turning on share_diet.' end,
      case when not v_is_kept then 'If the user wants it, call plan_meal with keep.' end,
      case when v_cart -> 'items' <> '[]' then 'shop with this plan_id proposes the shortfall.' end,
      'Once a meal is eaten, log it with same_as its id.'));
end $$;

-- For housemates who share their diet and are not cooked for.
create function dish_warnings(p_member users, p_meals planned_meals[]) returns jsonb language plpgsql stable as $$
begin
  p_member.allergies := null;
  p_member.diet := null;
  if cardinality(p_meals) <> 1 or not exists (select from eaters(p_member, true)) then
    return '{}'::jsonb;
  end if;
  return (select warnings_json(p_member, array_agg(examined(p_member, name, reading_id, food_id, null)), true)
          from jsonb_populate_recordset(null::recipe_part, p_meals[1].dish -> 'parts'));
end $$;

create function planned_on(p_member users, p_tracking tracking, p_date date) returns jsonb language plpgsql stable as $$
begin
  -- Most days have no plan, and this is the quicker query to start.
  if not exists (select from planned_meals where household_id = p_member.household_id and meal_date = p_date
                   and kept_at is not null and not is_dropped) then
    return null;
  end if;
  return (select jsonb_agg(planned_meal_summary(p_member, p_tracking, meal)
                           || jsonb_build_object('plan_id', 'plan_' || plan_id, 'eaten', log_id is not null,
                                'warning', case when log_id is null
                                  then planned_warning(p_member, meal, (meal_objections(p_member, meal)).unfit) end)
                           order by usual_time(meal_type), id)
          from planned_meals meal join planned_portions portion on planned_meal_id = id and user_id = p_member.id
          where meal.household_id = p_member.household_id and meal_date = p_date and kept_at is not null
            and not is_dropped);
end $$;

create function planned_text(p_planned jsonb, p_energy_unit text) returns text language plpgsql stable strict as $$
begin
  return (
    select ' Planned: ' || spoken_list(array_agg(format('%s for %s (%s)', meal ->> 'name',
      replace(meal ->> 'meal_type', '_', '-'), energy_text((meal #> '{totals,kcal}')::numeric, p_energy_unit)))) || '.'
    from jsonb_array_elements(p_planned) meal where not (meal -> 'eaten')::boolean);
end $$;
