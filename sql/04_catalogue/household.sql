-- The household's own foods, recipes and batches.

-- A built-in dish stands in as a recipe of every household's.
create function household_row(p_member users, p_food_id text) returns foods language plpgsql stable as $$
begin
  if starts_with(p_food_id, 'dish_') then
    return (select built_in_row(dish) from dishes dish where food_id = p_food_id);
  elsif p_food_id is null or p_food_id !~ '^(food|recipe|batch)_[0-9]{1,18}$' then
    return null;
  end if;
  return (select f from foods f
          where id = split_part(p_food_id, '_', 2)::bigint and kind = split_part(p_food_id, '_', 1)
                                  and household_id = p_member.household_id);
end $$;

create function own_food(p_member users, p_food_id text, p_field text) returns foods language plpgsql stable as $$
declare
  v_row foods := household_row(p_member, p_food_id);
begin
  if v_row.id is null then
    perform fail('not_found', '%s: your household has no saved food, recipe or batch with this id. | '
                 'Take one from search_foods.', p_field);
  end if;
  return v_row;
end $$;

create function require_not_removed(p_member users, p_food_id text, p_field text) returns void
language plpgsql stable as $$
begin
  if (household_row(p_member, p_food_id)).removed then
    perform fail('conflict', '%s: %s has been removed. | To use it, first call remove_entry with restore.',
                 p_field, p_food_id);
  end if;
end $$;

create function latest_version(p_id bigint) returns food_versions language plpgsql stable as $$
begin
  if p_id < 0 then
    return (select jsonb_populate_record(null::food_versions, recipe) from dishes where position = -p_id);
  end if;
  return (select v from food_versions v where food_id = p_id order by version desc limit 1);
end $$;

-- They are stored unrounded, and with `bases`: the amount in the food's own 100 g, 100 ml or servings.
create function recipe_ingredients_json(v food_versions) returns jsonb language sql stable as $$
  select jsonb_agg(part - '{bases,ml,reading_id,version,figures,allergens}'::text[]
                   || jsonb_build_object('grams', tenth((part ->> 'grams')::numeric),
                                         'amount', trim_scale(round((part ->> 'amount')::numeric, 3))))
  from jsonb_array_elements(v.ingredients) part
$$;

-- A recipe that was given no servings has none: a "serving" must not be the whole pot.
create function recipe_as_food(p_row foods, v food_versions) returns food language plpgsql stable as $$
declare
  f food := jsonb_populate_record(null::food, v.food);
begin
  f.food_id := coalesce(f.food_id, p_row.kind || '_' || p_row.id);
  f.whole_share := coalesce(v.servings, 1);
  f := food_times(f, ratio(1, f.whole_share));
  f.serving_g := ratio(v.cooked_g, f.whole_share);
  f.shares := jsonb_strip_nulls(jsonb_build_object(
    'whole', f.whole_share, 'serving', case when v.servings is not null then 1 end,
    'rest', case when p_row.kind = 'batch' then nullif(share_left(p_row), 0) * f.whole_share end));
  return f;
end $$;

create function household_food(p_row foods, p_version integer default null) returns food language plpgsql stable as $$
declare
  v food_versions;
begin
  if p_row.id is null then
    return null;
  end if;
  if p_version is null or is_built_in(p_row) then
    v := latest_version(p_row.id);
  else
    select * into v from food_versions where food_id = p_row.id and version = p_version;
  end if;
  return case when p_row.kind <> 'food' then recipe_as_food(p_row, v)
              else jsonb_populate_record(null::food, v.food || jsonb_build_object('food_id', 'food_' || p_row.id)) end;
end $$;

create function share_left(p_row foods) returns numeric language sql immutable as $$
  select case when p_row.removed then 0 else greatest(round(1 - p_row.eaten, 9), 0) end
$$;

-- Cooked food keeps about four days, or three months frozen (USDA).
create function batch_use_by(p_member users, p_row foods) returns date language sql stable as $$
  select coalesce(p_row.expires, log_date_of(p_row.created_at, p_member.timezone, p_member.rollover_hour)
                                 + case p_row.place when 'freezer' then 90 else 4 end)
$$;

-- So many times the recipe, or with `scale_to` so many servings of it.
create function scaled_recipe(v food_versions, p_args jsonb) returns food_versions language plpgsql stable as $$
declare
  v_times numeric := coalesce((p_args -> 'scale')::numeric, ratio((p_args -> 'scale_to')::numeric, v.servings));
begin
  if not p_args ?| '{scale,scale_to}' then
    return v;
  elsif v.ingredients is null then
    perform fail('invalid_argument', 'scale and scale_to go with the food_id of a recipe.');
  elsif p_args ?& '{scale,scale_to}' then
    perform fail('invalid_argument', 'scale and scale_to each follow from the other. | Send one.');
  elsif v_times is null then
    perform fail('invalid_argument', 'scale_to: this recipe has no number of servings. | Send scale.');
  end if;
  v.food := jsonb_strip_nulls(to_jsonb(food_times(jsonb_populate_record(null::food, v.food), v_times)));
  v.servings := trim_scale(round(v.servings * v_times, 6));
  v.cooked_g := trim_scale(round(v.cooked_g * v_times, 6));
  v.ingredients := parts_times(v.ingredients, v_times);
  return v;
end $$;

create function parts_times(p_parts jsonb, p_times numeric) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_agg(part || jsonb_build_object(
      'amount', trim_scale(round((part ->> 'amount')::numeric * p_times, 9)),
      'grams', trim_scale(round((part ->> 'grams')::numeric * p_times, 9)),
      'ml', round((part ->> 'ml')::numeric * p_times),
      'bases', trim_scale(round((part ->> 'bases')::numeric * p_times, 12))))
    from jsonb_array_elements(p_parts) part);
end $$;

-- The oldest batch with something left; then one finished this week, so that eating more of it is questioned;
-- then the newest recipe or saved food.
create function household_food_named(p_member users, p_name_key text, p_with_batches boolean) returns food
language plpgsql stable as $$
begin
  return household_food((
    select f from foods f
    where household_id = p_member.household_id and p_name_key = any (name_keys) and not removed
      and (p_with_batches or kind <> 'batch')
    order by case when kind <> 'batch' then 3 when share_left(f) > 0 then 1
                  when created_at > now() - interval '7 days' then 2 else 4 end,
             case when kind = 'batch' and share_left(f) > 0 then id else -id end
    limit 1));
end $$;

-- Adds a version to p_old, or a new food if p_old is null.
create function save_version(p_member users, p_old foods, p_kind text, p_barcode text, v food_versions) returns foods
language plpgsql as $$
declare
  v_keys text[] := array_remove(array[name_key(v.food ->> 'name'),
                                      name_key(v.brand || ' ' || (v.food ->> 'name'))], null);
  v_row foods;
begin
  if p_old.id is null then
    insert into foods (household_id, kind, name_keys, barcode)
    values (p_member.household_id, p_kind, v_keys, p_barcode) returning * into v_row;
  else
    update foods set name_keys = v_keys, barcode = coalesce(p_barcode, barcode)
    where id = p_old.id returning * into v_row;
  end if;
  insert into food_versions (food_id, version, household_id, food, brand, ingredients, servings, cooked_g,
                             method, minutes, tags, source_url, listed_allergens)
  values (v_row.id, coalesce((latest_version(v_row.id)).version, 0) + 1, p_member.household_id,
          jsonb_strip_nulls(v.food) - 'food_id', v.brand,
          v.ingredients, v.servings, v.cooked_g, v.method, v.minutes, v.tags, v.source_url, v.listed_allergens);
  return v_row;
end $$;
