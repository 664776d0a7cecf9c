-- The one write path of the diary.

-- Returns the key of every name that the entry stores, having added any new one to the member's vocabulary.
create function remember_names(p_user_id bigint, p_entry entry, p_meal_key text) returns text[] language plpgsql as $$
declare
  v_keys text[] := array(select p_meal_key union select name_key from unnest(p_entry.items)
                         union select name_key from unnest(p_entry.ingredients));
begin
  if cardinality(v_keys) > (select count(*) from diary_names where user_id = p_user_id and name_key = any (v_keys)) then
    perform remember_name(p_user_id, (p_entry.placement).meal_name, p_meal_key);
    perform remember_name(p_user_id, name, name_key) from unnest(p_entry.items);
    perform remember_name(p_user_id, name, name_key) from unnest(p_entry.ingredients) with ordinality
    where food_id is null or not starts_with(food_id, 'past_') order by food_id is not null, ordinality;
  end if;
  return v_keys;
end $$;

-- A food that is known only from the diary gets the id of its name.
create function part_of_log(p_part item_ingredients, p_user_id bigint, p_log_id bigint) returns item_ingredients
language plpgsql as $$
begin
  p_part.user_id := p_user_id;
  p_part.log_id := p_log_id;
  if p_part.food_id is null then
    p_part.food_id := 'past_' || remember_name(p_user_id, p_part.name, p_part.name_key);
  end if;
  return p_part;
end $$;

-- The meal is made here, with its log, so a lost race leaves no empty one.
create function store_entry(p_member users, p_entry entry, p_accepted text[], p_user_said text,
                            p_tracking tracking) returns stored_log language plpgsql as $$
declare
  v_place placement := p_entry.placement;
  v_meal_key text;
  v_name_keys text[];
  v_shown record;
  v_total nutrients := nutrients_of_all(p_entry.ingredients);
  v_log stored_log;
begin
  v_log.is_whole_meal := v_place.meal_id is null;
  if not v_log.is_whole_meal then
    -- The meal may have been renamed since the entry was drafted.
    select name, name_key into v_place.meal_name, v_meal_key from meals where id = v_place.meal_id;
  else
    v_meal_key := name_key(v_place.meal_name);
    insert into meals (user_id, name, name_key, type, log_date)
    values (p_member.id, v_place.meal_name, v_meal_key, v_place.meal_type, v_place.log_date)
    returning id into v_place.meal_id;
  end if;
  p_entry.placement := v_place;
  v_name_keys := remember_names(p_member.id, p_entry, v_meal_key);
  if p_entry.supersedes_id is not null and p_entry.planned_meal_id is null then
    select planned_meal_id into p_entry.planned_meal_id from meal_logs where id = p_entry.supersedes_id;
  end if;

  insert into meal_logs (user_id, meal_id, supersedes_id, staging_id, eaten_at, timezone, utterance, note, not_logged,
                         accepted, user_said, content_hash, from_pantry, confirmed_via, planned_meal_id)
  values (p_member.id, v_place.meal_id, p_entry.supersedes_id, p_entry.staging_id, v_place.eaten_at,
          v_place.timezone, p_entry.utterance, p_entry.note, p_entry.not_logged, p_accepted, p_user_said,
          p_entry.content_hash, coalesce(p_entry.from_pantry, false), called_via(), p_entry.planned_meal_id)
  returning id, confirmed_via into v_log.id, v_log.confirmed_via;

  with stored as (
    insert into log_items (user_id, log_id, position, name, name_key, said, said_span, from_photo,
                           numerator, denominator, counted, kcal_each)
    select p_member.id, v_log.id, position, name, name_key, said, said_span, from_photo,
           numerator, denominator, counted, kcal_each
    from unnest(p_entry.items) returning log_items)
  select array(select log_items from stored) into p_entry.items;

  p_entry.ingredients := array(select part_of_log(part, p_member.id, v_log.id) from unnest(p_entry.ingredients) part);
  insert into item_ingredients select * from unnest(p_entry.ingredients);

  insert into shown_logs
  select v_log.id, p_member.id, p_tracking, * from shown_items(p_entry.items, p_entry.ingredients, p_tracking)
  returning nutrients, items into v_shown;
  v_log.nutrients := v_shown.nutrients;
  v_log.items := v_shown.items;
  if p_entry.supersedes_id is null then
    perform add_to_day(p_member.id, v_place.log_date, v_total, p_entry.ingredients, v_name_keys,
                       bite_of(v_place.eaten_at, v_place.timezone, v_total.kcal));
  else
    perform move_shares(ingredients_of(p_entry.supersedes_id), -1),
            refresh_days_of_logs(p_member.id, array[p_entry.supersedes_id, v_log.id]);
  end if;
  perform move_shares(p_entry.ingredients, 1) from unnest(p_entry.ingredients)
  where starts_with(food_id, 'batch_') limit 1;

  v_log.entry := p_entry;
  v_log.state := 'live';
  return v_log;
end $$;

-- A log as store_entry gave it, as far as a reply shows it.
create function read_back(p_member users, p_log_id bigint, p_tracking tracking) returns stored_log
language plpgsql stable as $$
declare
  v_row meal_logs := own_log(p_member, p_log_id, 'log_id');
  v_entry entry;
begin
  v_entry.staging_id := v_row.staging_id;
  v_entry.supersedes_id := v_row.supersedes_id;
  v_entry.not_logged := v_row.not_logged;
  v_entry.placement := placement_of(v_row);
  v_entry.items := items_of(p_log_id);
  v_entry.ingredients := ingredients_of(p_log_id);
  return (select row(p_log_id, v_entry, nutrients, items, log_state(p_log_id), v_row.confirmed_via, false)::stored_log
          from shown_log(p_log_id, p_tracking));
end $$;
