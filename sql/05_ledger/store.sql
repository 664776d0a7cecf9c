create function new_meal(p_user_id bigint, p placement) returns bigint language plpgsql as $$
declare
  v_key text := name_key(p.meal_name);
  v_id bigint;
begin
  perform remember_name(p_user_id, p.meal_name, v_key);
  insert into meals (user_id, name, name_key, type, log_date)
  values (p_user_id, p.meal_name, v_key, p.meal_type, p.log_date)
  returning id into v_id;
  return v_id;
end $$;

-- The one write path of the diary. The meal is made here, with its log, so a lost race leaves no empty one.
create function store_entry(p_member users, e entry, p_accepted text[], p_user_said text) returns bigint
language plpgsql as $$
declare
  p placement := e.placement;
  v_log_id bigint;
  v_part item_ingredients;
begin
  insert into meal_logs (user_id, meal_id, supersedes_id, staging_id, eaten_at, timezone, utterance, note, not_logged,
                         accepted, user_said, content_hash, from_pantry, confirmed_via, planned_meal_id)
  values (p_member.id, coalesce(p.meal_id, new_meal(p_member.id, p)), e.supersedes_id, e.staging_id,
          p.eaten_at, p.timezone,
          e.utterance, e.note, e.not_logged, p_accepted, p_user_said, e.content_hash, coalesce(e.from_pantry, false),
          called_via(), coalesce(e.planned_meal_id, (select planned_meal_id from meal_logs where id = e.supersedes_id)))
  returning id into v_log_id;

  perform remember_name(p_member.id, name, name_key) from unnest(e.items);
  insert into log_items (user_id, log_id, position, name, name_key, said, said_span, from_photo, numerator, denominator,
                         counted, kcal_each)
  select p_member.id, v_log_id, position, name, name_key, said, said_span, from_photo,
         numerator, denominator, counted, kcal_each
  from unnest(e.items);

  for v_at in 1 .. cardinality(e.ingredients) loop
    v_part := e.ingredients[v_at];
    v_part.user_id := p_member.id;
    v_part.log_id := v_log_id;
    v_part.food_id := coalesce(v_part.food_id, 'past_' || remember_name(p_member.id, v_part.name, v_part.name_key));
    e.ingredients[v_at] := v_part;
  end loop;
  perform remember_name(p_member.id, name, name_key) from unnest(e.ingredients) where food_id not like 'past\_%';
  insert into item_ingredients select * from unnest(e.ingredients);
  insert into shown_logs
  values (v_log_id, p_member.id, nutrients_of_all(e.ingredients), items_json(items_of(v_log_id), e.ingredients));
  if e.supersedes_id is not null then
    perform move_shares(ingredients_of(e.supersedes_id), -1), refresh_days_of_logs(p_member.id, array[e.supersedes_id]);
  end if;
  perform move_shares(e.ingredients, 1);
  perform refresh_days(p_member.id, array[p.log_date]);
  return v_log_id;
end $$;
