-- The reply of log_food, commit_log and supersede_log.

-- "7 oz of chicken and 1 cup of rice, 532 kcal".
create function eaten_text(p_items log_items[], p_ingredients item_ingredients[], p_kcal numeric) returns text
language plpgsql stable as $$
declare
  v_names text[] := '{}'::text[];
  v_next integer := 1;
  v_item log_items;
begin
  foreach v_item in array p_items[:case cardinality(p_items) when 7 then 7 else 6 end] loop
    v_names := v_names || case
      when p_ingredients[v_next + 1].item_position is distinct from v_item.position
        then amount_text(p_ingredients[v_next], v_item.said)
      -- The caller gave the dish no name.
      when v_item.name like '% + %' and p_ingredients[v_next + 3].item_position is distinct from v_item.position
        then (select string_agg(amount_text(part, v_item.said), ' with ')
              from unnest(p_ingredients[v_next:v_next + 2]) part
              where item_position = v_item.position)
      else case when v_item.numerator > v_item.denominator
                  then count_text(ratio(v_item.numerator, v_item.denominator)) || ' helpings of '
                when v_item.numerator < v_item.denominator
                  then count_text(ratio(v_item.numerator, v_item.denominator)) || ' of the ' else '' end
        || left(replace(v_item.name, ' + ', ' with '), 60) end;
    while p_ingredients[v_next].item_position = v_item.position loop
      v_next := v_next + 1;
    end loop;
  end loop;
  if cardinality(p_items) > 7 then
    v_names := v_names || format('%s more things', cardinality(p_items) - 6);
  end if;
  return format('%s, %s kcal', spoken_list(v_names), round(coalesce(tenth(p_kcal), 0)));
end $$;

create function with_entry_warnings(p_member users, p_entry entry, p_reply jsonb) returns jsonb
language plpgsql stable as $$
begin
  if p_member.allergies is null and p_member.diet is null then
    return p_reply;
  end if;
  return (select with_warnings(p_member, p_reply, warnings_json(
                   p_member, array_agg(examined(p_member, name, reading_id, food_id, allergens)), false))
          from unnest(p_entry.ingredients));
end $$;

-- All but the status and the items. Totals of a draft are as they would be.
create function entry_json(p_member users, p_entry entry, p_is_draft boolean, p_opening text) returns jsonb
language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
  v_own nutrients := nutrients_of_all(p_entry.ingredients);
  v_sums record;
  v_draft_water numeric := 0;
  v_day jsonb;
  v_limits jsonb := limits_json(p_member.id, v_place.log_date, case when p_is_draft then p_entry.ingredients end,
                                p_entry.supersedes_id);
  v_passed text := limits_text(p_member.id, v_place.log_date, v_limits, p_entry.ingredients);
  v_eaten text := eaten_text(p_entry.items, p_entry.ingredients, v_own.kcal);
begin
  select total(nutrients) filter (where meal_id = v_place.meal_id) as meal, total(nutrients) as day into v_sums
  from eaten_logs
  where user_id = p_member.id and log_date = v_place.log_date and id is distinct from p_entry.supersedes_id;
  if p_is_draft then
    v_sums.meal := add_up(array[v_sums.meal, v_own]);
    v_sums.day := add_up(array[v_sums.day, v_own]);
    v_draft_water := water_in(p_entry.ingredients) - coalesce((
      select water_in(ingredients_of(log.id)) from meal_logs log join meals meal on meal.id = log.meal_id
      where log.id = p_entry.supersedes_id and meal.log_date = v_place.log_date), 0);
  end if;
  v_day := day_json(p_member, v_place.log_date, v_sums.day, v_draft_water)
    || jsonb_build_object('limits', v_limits);
  return with_entry_warnings(p_member, p_entry, jsonb_build_object(
    'staging_id', p_entry.staging_id, 'problems', '[]'::jsonb, 'not_logged', p_entry.not_logged,
    'say', p_opening || v_eaten
      || '.' || coalesce(assumptions_text(p_entry.assumptions), '') || ' '
      || case when p_is_draft then ltrim(concat(v_passed, ' Shall I log it?'))
              else concat(day_text(p_member, v_place.log_date, v_day), v_passed) end,
    'eaten_at', iso_time(v_place.eaten_at, v_place.timezone), 'totals', totals_json(v_own),
    'meal', jsonb_build_object('id', 'meal_' || v_place.meal_id, 'name', v_place.meal_name, 'type', v_place.meal_type,
                               'date', v_place.log_date, 'totals', totals_json(v_sums.meal)),
    'day', v_day, 'attachable_meals', attachable_meals(p_member, v_place)));
end $$;

create function meal_log_json(p_entry entry, p_log_id bigint) returns jsonb language plpgsql stable as $$
begin
  return jsonb_build_object(
    'log_id', 'log_' || p_log_id, 'name', (p_entry.placement).meal_name, 'type', (p_entry.placement).meal_type,
    'eaten_at', iso_time((p_entry.placement).eaten_at, (p_entry.placement).timezone),
    'totals', totals_json(nutrients_of_all(p_entry.ingredients)));
end $$;

-- The log that a draft became, or for a day its logs, which are shown as one and named in `logs`.
create function logs_json(p_member users, p_log_ids bigint[], p_next text, p_assumptions text[] default null)
returns jsonb language plpgsql stable as $$
declare
  v_state text := log_state(p_log_ids[1]);
  v_log meal_logs;
  v_log_id bigint;
  v_one entry;
  v_entry entry;
  v_items jsonb;
  v_logs jsonb;
begin
  foreach v_log_id in array p_log_ids loop
    v_log := own_log(p_member, v_log_id, 'log_id');
    v_one.staging_id := v_log.staging_id;
    v_one.not_logged := v_log.not_logged;
    v_one.placement := placement_of(v_log);
    v_one.items := items_of(v_log_id);
    v_one.ingredients := ingredients_of(v_log_id);
    if v_log_id = p_log_ids[1] then
      v_entry := v_one;
    else
      v_entry.items := v_entry.items || v_one.items;
      v_entry.ingredients := v_entry.ingredients || v_one.ingredients;
    end if;
    v_items := (select coalesce(v_items || items, items) from shown_log(v_log_id));
    if cardinality(p_log_ids) > 1 then
      v_logs := coalesce(v_logs, '[]') || meal_log_json(v_one, v_log_id);
    end if;
  end loop;
  v_entry.assumptions := p_assumptions;
  return entry_json(p_member, v_entry, false,
                    case when v_log.supersedes_id is null then 'Logged ' else 'Corrected to ' end)
    || jsonb_build_object('status', 'committed', 'next', p_next, 'log_id', 'log_' || p_log_ids[1], 'log_state', v_state,
                          'logs', v_logs, 'confirmed_via', nullif(v_log.confirmed_via, 'model'))
    || case when v_state <> 'live' then jsonb_build_object('say', p_next) else '{}' end
    || jsonb_build_object('items', v_items);
end $$;

create function with_unknown_words(p_reply jsonb, p_words text[]) returns jsonb language sql stable as $$
  select case when p_words = '{}' then p_reply else p_reply || jsonb_build_object('next', format(
    '%s No item covers %s. If that is a food that was eaten, add it with log_food and this meal_id.',
      p_reply ->> 'next',
    spoken_few(array(select quoted(word) from unnest(p_words) word), 5))) end
$$;
