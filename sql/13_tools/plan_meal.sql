-- What is asked for, as a plan stores it. `is_single` is one meal for the member alone, today.
create function plan_request(p_member users, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_is_dated boolean := p_args ?| '{from,to}';
  v_first date := coalesce(parse_date(p_args ->> 'from', v_today, 'from', 60), v_today);
  v_last date := coalesce(parse_date(p_args ->> 'to', v_today, 'to', 74), v_first);
  v_types text[] := coalesce(
    nullif(array(select distinct unnest(text_list(p_args -> 'meal_types'))), '{}'),
    array[case when v_is_dated then 'dinner' else coalesce((meals_to_come(p_member))[1], 'snack') end]);
  v_guests jsonb := guests_invited(p_member, p_args, v_is_dated);
  v_is_single boolean := not v_is_dated and cardinality(v_types) = 1 and not p_args ?| '{members,guests,budget}';
  v_bounds jsonb := given_bounds(p_args);
begin
  if v_first < v_today or v_last < v_first then
    perform fail('invalid_argument', 'from: a plan runs forward from today, %s, and to is its last day.',
                 v_today::text);
  elsif (v_last - v_first + 1) * cardinality(v_types) > 42 or v_last - v_first >= 14 then
    perform fail('too_large', 'to: a plan has at most 14 days and 42 meals. | Plan the rest apart.');
  elsif p_args ? 'foods' and (not v_is_single or p_args ? 'dishes') then
    perform fail('invalid_argument',
                 'foods: they make one plate for the user, today. | For more, send them as a dish.');
  end if;
  -- Bounds of their own are for a main meal, whatever has been eaten.
  if v_bounds is not null and not p_args ? 'meal_types' and v_types = '{snack}' then
    v_types := '{dinner}'::text[];
  end if;
  return jsonb_strip_nulls(jsonb_build_object(
    'member', p_member.id, 'from', v_first, 'to', v_last, 'meal_types', v_types, 'budget', p_args -> 'budget',
    'bounds', coalesce(v_bounds, case when v_is_single then bounds_for_today(p_member, v_types[1]) end),
    'guests', v_guests, 'repeats', p_args -> 'repeats',
    'is_any_meal', nullif(not v_is_dated and not p_args ? 'meal_types', false), 'is_dated', nullif(v_is_dated, false),
    'is_single', nullif(v_is_single, false),
    'needs_stock', nullif(v_is_single and exists (
      select from pantry_foods where household_id = p_member.household_id and grams_in_stock(id) > 0), false)));
end $$;

-- One dish, unless a plate from stock would do better. With p_is_last_try that has been tried, and fell short.
create function single_dish(p_member users, p_request jsonb, p_proposed dish[], p_is_any_meal boolean,
                            p_is_last_try boolean)
returns meal_plans language plpgsql as $$
declare
  v_type text := p_request #>> '{meal_types,0}';
  v_diners diner[] := diners_of(p_member, '{}');
  v_dishes dish[] := with_needs(p_member, v_diners, case when p_proposed <> '{}' then p_proposed
    else known_dishes(p_member, v_diners, array[v_type] || case when p_is_any_meal then 'dinner' end, '{}',
                      p_request ? 'needs_stock') end);
  v_lots free_lot[];
  v_plan meal_plans;
  v_pick pick;
begin
  if v_dishes = '{}' then
    return null;
  end if;
  v_plan.request := p_request;
  v_lots := free_lots(p_member, '{}');
  v_pick := picked_dish(p_member, v_plan, v_diners, v_dishes, v_lots, today_of(p_member), v_type, null);
  -- The clock only guesses which meal is meant.
  if p_is_any_meal and v_pick.is_sound is not true and v_type <> 'dinner' then
    v_pick := coalesce(picked_dish(p_member, v_plan, v_diners, v_dishes, v_lots, today_of(p_member), 'dinner', null),
                       v_pick);
  end if;
  if v_pick.servings is null and p_proposed <> '{}' then
    perform fail('invalid_argument', 'dishes: none can be had for %s (%s). | Propose another.', v_type,
                 coalesce((select min(unfit) from unnest(v_dishes)), 'it is for another meal'));
  elsif v_pick.servings is null or (p_proposed = '{}' and p_request ? 'needs_stock' and p_request -> 'bounds' <> '{}'
        and not (v_pick.is_sound and (p_is_last_try
                                      or (is_well_stocked(v_pick.stocked) and not v_pick.is_repeat)))) then
    return null;
  end if;
  v_plan := store_plan(p_member, p_request);
  perform store_pick(p_member, v_plan.id, v_pick, today_of(p_member), v_type);
  return v_plan;
end $$;

create function is_plate_sound(p_member users, p_args jsonb, p_request jsonb) returns boolean language sql stable as $$
  select plate_misses(p_member, portions_of(p_member, '{}', p_args -> 'plate'), '{}', p_request) = '{}'
$$;

-- A bare plate takes two calls: first for the `problem`, then with the solver's `plate`.
create function new_plan(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_request jsonb := plan_request(p_member, p_args);
  v_types text[] := text_list(v_request -> 'meal_types');
  v_diners diner[] := diners_of(p_member, housemate_ids(p_member, p_args -> 'members'),
                                v_request -> 'guests');
  v_proposed record := proposed_dishes(p_member, p_args -> 'dishes', v_types);
  v_asked record := named_candidates(p_member, p_args -> 'foods');
  v_dishes dish[];
  v_plan meal_plans;
  v_reply jsonb;
  v_passed jsonb;
begin
  if v_asked.problems || v_proposed.problems <> '[]' then
    return kitchen_refusal(v_asked.problems || v_proposed.problems);
  elsif not v_request ? 'is_single' then
    v_dishes := with_needs(p_member, v_diners, v_proposed.dishes
      || known_dishes(p_member, v_diners, v_types, meals_outdone(p_member, v_request), false));
    v_plan := store_plan(p_member, v_request);
    perform fill_plan(p_member, v_plan, v_diners, v_dishes);
    v_reply := plan_json(p_member, v_plan);
    v_passed := passed_over(p_member, v_plan, v_diners, v_dishes);
    return v_reply || jsonb_build_object('passed_over', v_passed,
                                         'say', concat_ws(' ', v_reply ->> 'say', passed_over_text(v_passed)));
  elsif not p_args ? 'foods' and not (p_args ? 'plate' and is_plate_sound(p_member, p_args, v_request)) then
    v_plan := single_dish(p_member, v_request, v_proposed.dishes, not p_args ? 'meal_types', p_args ? 'plate');
  end if;
  if v_plan.id is not null then
    return plan_json(p_member, v_plan);
  elsif not v_request -> 'bounds' ?| '{kcal,protein_g}' and given_bounds(p_args) is null then
    perform fail('invalid_argument',
                 'kcal: the member has no daily target to plan from. | Ask the user what to aim for, '
                 'and send it as {min, max}.');
  elsif not p_args ? 'plate' then
    return jsonb_build_object('problem', planning_problem(p_member, v_asked.named, v_request));
  end if;
  return plate_json(p_member, p_args, v_request, v_asked.named, v_asked.remarks);
end $$;

create function changed_plan(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_plan meal_plans;
  v_meal planned_meals;
  v_proposed record;
  v_remark text;
  v_reply jsonb;
begin
  if p_args ?| '{from,to,meal_types,members,repeats,budget,foods}'
     or (p_args ? 'keep' and p_args - '{keep,request_id}'::text[] <> '{}') then
    perform fail('invalid_argument', 'keep goes alone, and swap only with bounds, dishes or guests.');
  elsif p_args ? 'keep' then
    v_plan := own_plan(p_member, p_args ->> 'keep', 'keep');
    v_remark := keep_plan(p_member, v_plan);
  else
    v_meal := own_planned_meal(p_member, p_args ->> 'swap', 'swap');
    v_proposed := proposed_dishes(p_member, p_args -> 'dishes', array[v_meal.meal_type]);
    if v_proposed.problems <> '[]' then
      return kitchen_refusal(v_proposed.problems);
    end if;
    v_remark := (select format('%s was its leftovers, and is now cooked fresh; it can be swapped too.',
                               slot_text(meal_date, meal_type))
                 from meals_of_plan(v_meal.plan_id) where leftover_of = v_meal.id limit 1);
    perform swap_meal(p_member, v_meal, p_args, v_proposed.dishes);
    v_plan := own_plan(p_member, 'plan_' || v_meal.plan_id, 'swap');
  end if;
  v_reply := plan_json(p_member, v_plan);
  return v_reply || jsonb_build_object('say', concat_ws(' ', v_reply ->> 'say', v_remark));
end $$;

create function macromcp_api.plan_meal(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_asked jsonb := p_args - 'plate' - 'plate_after_shopping';
  v_reply jsonb := earlier_reply(v_member, 'plan_meal', v_asked);
begin
  if v_reply is not null then
    return v_reply;
  end if;
  v_reply := case when p_args ?| '{keep,swap}' then changed_plan(v_member, p_args) else new_plan(v_member, p_args) end;
  return case when v_reply ?| '{problem,error}' then v_reply
              else remembered_reply(v_member, 'plan_meal', v_asked, v_reply) end;
end $$;

grant execute on function macromcp_api.plan_meal to macromcp_member;
