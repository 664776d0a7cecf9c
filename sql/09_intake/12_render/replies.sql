-- The reply of log_food, commit_log and supersede_log.

-- A dish that was proposed for a plan is in no catalogue, so its ingredients stand for it.
create function with_entry_warnings(p_member users, p_entry entry, p_reply jsonb) returns jsonb
language plpgsql stable as $$
begin
  if not has_diet(p_member) then
    return p_reply;
  end if;
  return with_warnings(p_member, p_reply, warnings_json(p_member, array(
    select examined(p_member, name, reading_id, food_id, allergens)
    from (select coalesce(part.name, whole.name) as name, coalesce(part.reading_id, whole.reading_id) as reading_id,
                 coalesce(part.food_id, whole.food_id) as food_id, part.allergens || whole.allergens as allergens,
                 ordinality
          from unnest(p_entry.ingredients) with ordinality whole
            left join planned_meals meal on meal.id = p_entry.planned_meal_id and dish ->> 'origin' = 'proposed'
              and dish ->> 'name' = whole.name
            left join jsonb_to_recordset(dish -> 'parts')
              as part (name text, reading_id text, food_id text, allergens text[]) on true) foods
    group by name, reading_id, food_id, allergens order by min(ordinality)), false));
end $$;

-- Those of a draft are as they would be.
create function totals_with(p_member users, p_tracking tracking, p_entry entry, p_is_draft boolean) returns entry_totals
language plpgsql stable as $$
declare
  v_totals entry_totals;
begin
  select total(nutrients) filter (where meal_id = (p_entry.placement).meal_id), total(nutrients)
  into v_totals.meal, v_totals.day from eaten_logs(p_member.id, (p_entry.placement).log_date, p_tracking)
  where not (p_is_draft and id is not distinct from p_entry.supersedes_id);
  v_totals.own := tracked_parts(p_entry.ingredients, p_tracking);
  if p_is_draft then
    v_totals.meal := add_up(array[v_totals.meal, v_totals.own]);
    v_totals.day := add_up(array[v_totals.day, v_totals.own]);
  end if;
  return v_totals;
end $$;

-- What a draft would add to its day's water.
create function water_added(p_entry entry) returns numeric language plpgsql stable as $$
begin
  return water_in(p_entry.ingredients) - coalesce((
    select water_in(ingredients_of(log.id)) from meal_logs log join meals meal on meal.id = log.meal_id
    where log.id = p_entry.supersedes_id and meal.log_date = (p_entry.placement).log_date), 0);
end $$;

-- All but the status and the items. p_totals saves working them out.
create function entry_json(p_member users, p_tracking tracking, p_entry entry, p_is_draft boolean, p_opening text,
                           p_totals entry_totals default null) returns jsonb language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
  v_totals entry_totals := coalesce(p_totals, totals_with(p_member, p_tracking, p_entry, p_is_draft));
  v_limits jsonb := limits_json(p_member.id, p_tracking, v_place.log_date, p_entry, p_is_draft);
  v_passed text := limits_text(p_member.id, p_tracking, v_place.log_date, v_limits, p_entry.ingredients);
  v_day jsonb := day_json(p_member, p_tracking, v_place.log_date, v_totals.day,
                          case when p_is_draft then water_added(p_entry) else 0 end);
  v_say text := p_opening || eaten_text(p_entry.items, p_entry.ingredients) || ', '
    || totals_text(v_totals.own, p_tracking) || '.';
begin
  if p_tracking.named is not null and (v_totals.meal).kcal > (v_totals.own).kcal then
    v_say := concat(v_say, ' That makes ' || watched_text(v_totals.meal, p_tracking) || ' for the meal.');
  end if;
  if p_entry.assumptions <> '{}' then
    v_say := concat(v_say, assumptions_text(p_entry.assumptions));
  end if;
  return with_entry_warnings(p_member, p_entry, jsonb_build_object(
    'staging_id', p_entry.staging_id, 'problems', '[]'::jsonb, 'not_logged', p_entry.not_logged,
    'say', v_say || ' ' || case when p_is_draft then ltrim(concat(v_passed, ' Shall I log it?'))
                                else concat(day_text(p_member, p_tracking, v_place.log_date, v_day), v_passed) end,
    'eaten_at', iso_time(v_place.eaten_at, v_place.timezone), 'totals', totals_json(v_totals.own),
    'meal', jsonb_build_object('id', 'meal_' || v_place.meal_id, 'name', v_place.meal_name, 'type', v_place.meal_type,
                               'date', v_place.log_date, 'totals', totals_json(v_totals.meal)),
    'day', v_day || jsonb_build_object('limits', v_limits), 'attachable_meals', attachable_meals(p_member, v_place)));
end $$;

create function meal_log_json(p_entry entry, p_log_id bigint, p_tracking tracking) returns jsonb
language plpgsql stable as $$
begin
  return jsonb_build_object(
    'log_id', 'log_' || p_log_id, 'name', (p_entry.placement).meal_name, 'type', (p_entry.placement).meal_type,
    'eaten_at', iso_time((p_entry.placement).eaten_at, (p_entry.placement).timezone),
    'totals', totals_json(tracked_parts(p_entry.ingredients, p_tracking)));
end $$;

-- The log that a draft became, or for a day its logs, which are shown as one and named in `logs`.
create function stored_logs_json(p_member users, p_tracking tracking, p_logs stored_log[], p_next text,
                                 p_assumptions text[]) returns jsonb language plpgsql stable as $$
declare
  v_first stored_log := p_logs[1];
  v_entry entry := v_first.entry;
  v_items jsonb := v_first.items;
  v_totals entry_totals;
  v_logs jsonb;
  v_reply jsonb;
begin
  if cardinality(p_logs) > 1 then
    v_entry.items := array(select unnest((entry).items) from unnest(p_logs));
    v_entry.ingredients := array(select unnest((entry).ingredients) from unnest(p_logs));
    select jsonb_path_query_array(jsonb_agg(items), '$[*][*]'), jsonb_agg(meal_log_json(entry, id, p_tracking))
    into v_items, v_logs from unnest(p_logs);
  elsif v_first.is_whole_meal then
    v_totals := row(v_first.nutrients, v_first.nutrients,
                    day_nutrients(p_member, (v_entry.placement).log_date, p_tracking));
  end if;
  v_entry.assumptions := p_assumptions;
  -- A stored meal is of its type, however that was chosen.
  v_entry.placement.type_given := true;
  v_reply := entry_json(p_member, p_tracking, v_entry, false,
                        case when v_entry.supersedes_id is null then 'Logged ' else 'Corrected to ' end, v_totals)
    || jsonb_build_object('status', 'committed',
                          'next', concat(p_next, missing_figures_text(p_tracking, v_entry)),
                          'log_id', 'log_' || v_first.id, 'items', v_items,
                          'log_state', v_first.state, 'logs', v_logs,
                          'confirmed_via', nullif(v_first.confirmed_via, 'model'));
  return case when v_first.state = 'live' then v_reply else v_reply || jsonb_build_object('say', p_next) end;
end $$;

-- The same for logs that an earlier call stored.
create function logs_json(p_member users, p_log_ids bigint[], p_next text, p_assumptions text[] default null)
returns jsonb language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
begin
  return stored_logs_json(p_member, v_tracking,
                          array(select read_back(p_member, id, v_tracking) from unnest(p_log_ids) id), p_next,
                          p_assumptions);
end $$;

create function with_unknown_words(p_reply jsonb, p_words text[]) returns jsonb language plpgsql stable as $$
begin
  if p_words = '{}' then
    return p_reply;
  end if;
  return p_reply || jsonb_build_object('next', format(
    '%s No item covers %s. If that is a food that was eaten, add it with log_food and this meal_id.',
    p_reply ->> 'next', spoken_few(array(select quoted(word) from unnest(p_words) word), 5)));
end $$;
