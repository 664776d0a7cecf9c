-- What this member has saved, eaten and confirmed before, and what is in stock. No later stage reads their diary.

-- In grams, ml or servings, as the figures are per.
create function helping_eaten(p_stored item_ingredients) returns numeric language sql immutable as $$
  select p_stored.amount * p_stored.unit_share * case p_stored.per when 'serving' then 1 else 100 end
$$;

-- The latest answer about a reading stands, with the amounts that it was given for.
create function with_confirmed(p_memory memory, p_user_id bigint, p_name_key text) returns memory
language plpgsql stable as $$
declare
  v_past record;
begin
  for v_past in
    select past.* from unnest(array[p_memory.key, nullif('name ' || p_name_key, p_memory.key)]) wanted,
      lateral (select log_id, confirmed, food_id, reading_id, amount * unit_grams as grams, confirmed_unit,
                      confirmed_size, helping_eaten(stored) as helping, per, kcal
               from item_ingredients stored
               where memory_key = wanted and user_id = p_user_id
                 and exists (select from live_logs where id = stored.log_id offset 0)
               order by log_id desc limit tolerance('past_answers')) past
    order by log_id desc
  loop
    if 'reading' = any (v_past.confirmed) and coalesce(p_memory.reading_id, v_past.reading_id) = v_past.reading_id then
      p_memory.reading_id := v_past.reading_id;
      p_memory.reading_least_g := least(p_memory.reading_least_g, v_past.grams);
      p_memory.reading_most_g := greatest(p_memory.reading_most_g, v_past.grams);
    end if;
    if 'food' = any (v_past.confirmed) then
      p_memory.picked_id := coalesce(p_memory.picked_id, v_past.food_id);
    end if;
    if 'size' = any (v_past.confirmed) then
      -- A size in servings is no weight for another food of that name.
      p_memory.size_units := p_memory.size_units || case when v_past.per <> 'serving' then v_past.confirmed_unit end;
      p_memory.sizes := p_memory.sizes || v_past.confirmed_size::numeric;
      p_memory.helpings := p_memory.helpings || v_past.helping;
    end if;
    if 'figures' = any (v_past.confirmed) then
      p_memory.accepted_kcal := p_memory.accepted_kcal || v_past.kcal::numeric;
    end if;
  end loop;
  return p_memory;
end $$;

-- What the member last logged under this name or a longer one. A row of the catalogue is not theirs: the name may
-- have been matched to it loosely, and it is found again if it is the same food.
create function own_past_food(p_member users, p_part part, p_naming naming, p_trace trace, p_is_meal boolean)
returns food language plpgsql stable as $$
declare
  v_food food := case when p_trace.was_own then last_logged_food(p_member, p_part.name_key) end;
begin
  return case when v_food.source <> 'reference' then v_food
    when p_is_meal and (p_naming.is_exact and p_naming.kind = 'grown') is not true
      then eaten_by_short_name(p_member, p_part, p_naming) end;
end $$;

-- The size that one of this unit last had, under either name. "A Fairlife" is the one bottle that it was then,
-- and a bar of a "protein bar" is the one serving.
create function with_last_size(p_memory memory, p_user_id bigint, p_part part) returns memory
language plpgsql stable as $$
begin
  select unit_grams, unit_ml, case when food_id = (p_memory.past).food_id then unit_share end
  into p_memory.last_grams, p_memory.last_ml, p_memory.last_share
  from unnest(array[p_part.name_key, nullif(name_key(
         coalesce((p_memory.saved).name, (p_memory.shortened).name, (p_memory.past).name)), p_part.name_key)]) wanted,
    recent_ingredients(p_user_id, wanted)
  where unit_key = p_part.unit_key or p_part.unit_key = 'piece' and unit_key = 'slice'
    or food_id = (p_memory.past).food_id and (amount = 1 or unit_key = p_part.name_key and p_part.unit_key <> 'serving')
       and (p_part.unit_key in ('whole', 'serving', 'item') or p_part.unit_key = any (words_of_key(wanted)))
       and unit_kind(unit_key) in ('each', 'package', 'serving')
  order by unit_key = p_part.unit_key desc, log_id desc limit 1;
  return p_memory;
end $$;

create function with_saved(p_memory memory, p_member users, p_part part, p_naming naming, p_is_meal boolean,
                           p_may_be_saved boolean)
returns memory language plpgsql stable as $$
begin
  if p_may_be_saved then
    p_memory.saved := household_food_named(p_member, p_part.name_key, p_is_meal);
  end if;
  if p_may_be_saved and p_is_meal and (p_memory.saved).food_id is null then
    p_memory.saved := planned_built_in(p_member, p_part.name_key);
  end if;
  if (p_memory.saved).food_id is not null or not p_is_meal then
    return p_memory;
  elsif not starts_with(p_memory.picked_id, 'dish_')
        and (household_row(p_member, p_memory.picked_id)).removed is not true then
    p_memory.shortened := catalogue_food(p_member, p_memory.picked_id);
  elsif p_may_be_saved then
    p_memory.shortened := saved_by_short_name(p_member, p_part, p_naming, true);
  end if;
  return p_memory;
end $$;

-- The kind of milk or yogurt that they have nearly always had when its kind was named. Foods that can be weighed cooked
-- or raw are left out, since the name does not say which.
create function usual_reading(p_user_id bigint, p_name_key text, p_naming naming) returns text
language plpgsql stable as $$
declare
  v_kinds text[];
begin
  if p_naming.is_exact and p_naming.kind <> 'grown' then
    v_kinds := (select array_agg(id) from readings
                where concept = p_naming.concept and asks = 'variant' and state is null);
  end if;
  if v_kinds is null then
    return null;
  end if;
  return (
    with latest as (
      select used.reading_id from diary_names known, lateral (
        select reading_id, log_id from recent_ingredients(p_user_id, known.name_key) limit tolerance('usual_helpings')
      ) used
      where user_id = p_user_id and strpos(name_key, (p_naming.phrase).head) > 0 and name_key <> p_name_key
        and starts_with(used.reading_id, p_naming.concept || '.')
      order by log_id desc limit tolerance('usual_helpings'))
    select reading_id from latest where reading_id = any (v_kinds) group by reading_id
    having count(*) >= greatest(tolerance('habit_times'),
                                tolerance('short_name_lead') * ((select count(*) from latest) - count(*))));
end $$;

-- What a name with no figures has meant before.
create function with_habits(p_memory memory, p_member users, p_part part, p_naming naming, p_trace trace,
                            p_is_meal boolean)
returns memory language plpgsql stable as $$
begin
  p_memory.past := own_past_food(p_member, p_part, p_naming, p_trace, p_is_meal);
  if (p_memory.past).food_id is not null and p_trace.was_own is not true and p_naming.closeness = 'sure' then
    p_memory.is_past_usual := is_their_usual_kind(p_member, p_naming, p_memory.past);
    p_memory.is_past_likely := not p_memory.is_past_usual and not is_of_families(p_memory.past, '{}')
      and is_their_usual_kind(p_member, p_naming, p_memory.past, true);
  end if;
  if p_is_meal and p_memory.reading_id is null then
    p_memory.reading_id := usual_reading(p_member.id, p_part.name_key, p_naming);
  end if;
  return p_memory;
end $$;

-- The share of it that was not eaten the last time, under either name.
create function share_left_before(p_user_id bigint, p_part part, p_past food) returns numeric
language plpgsql stable as $$
begin
  return (select 1 - ratio(units_eaten, amount)
          from unnest(array[p_part.name_key, name_key(p_past.name)]) wanted, recent_ingredients(p_user_id, wanted)
          order by log_id desc limit 1);
end $$;

create function with_stocked(p_memory memory, p_member users, p_name_key text) returns memory
language plpgsql stable as $$
begin
  p_memory.is_past_stocked := is_in_stock(p_member, 'name ' || p_name_key);
  p_memory.stocked_readings := array(
    select id from readings where concept = p_memory.key and is_in_stock(p_member, stock_key));
  return p_memory;
end $$;

create function memory_of(
  p_member users, p_part part, p_naming naming, p_trace trace, p_is_meal boolean, p_may_be_saved boolean,
  p_has_pantry boolean
) returns memory language plpgsql stable as $$
declare
  v_memory memory;
begin
  v_memory.part := p_part.part;
  v_memory.key := p_trace.key;
  if p_part.keeps_size then
    return v_memory;
  elsif p_trace.has_confirmed then
    v_memory := with_confirmed(v_memory, p_member.id, p_part.name_key);
  end if;
  if p_part.origin = 'name' then
    v_memory := with_habits(v_memory, p_member, p_part, p_naming, p_trace, p_is_meal);
  elsif p_part.origin = 'caller' and p_naming.closeness is distinct from 'sure' and (p_part.kept).log_id is null then
    v_memory.last_kcal := p_trace.own_kcal;
  end if;
  if p_part.origin in ('name', 'caller') and (p_may_be_saved or v_memory.picked_id is not null) then
    v_memory := with_saved(v_memory, p_member, p_part, p_naming, p_is_meal, p_may_be_saved);
  end if;
  if not is_measured(p_part.unit_kind) and coalesce(p_part.grams_per_unit, p_part.ml_per_unit) is null
     or (v_memory.past).food_id is not null then
    v_memory := with_last_size(v_memory, p_member.id, p_part);
  end if;
  if p_part.units_eaten < p_part.amount then
    v_memory.share_left := share_left_before(p_member.id, p_part, v_memory.past);
  end if;
  return case when p_has_pantry and p_part.origin in ('name', 'caller')
    then with_stocked(v_memory, p_member, p_part.name_key) else v_memory end;
end $$;

-- p_recipe_key keeps a recipe from being its own ingredient.
create function memories_of(p_member users, p_purpose purpose, p_parts part[], p_namings naming[], p_recipe_key text)
returns memory[] language plpgsql stable as $$
declare
  v_has_pantry boolean := has_pantry(p_member);
begin
  return array(
    select memory_of(
      p_member, p_parts[part], p_namings[part],
      -- One look-up for each key: given a list, the planner may read all of a member's answers instead.
      row(key, exists (select from unnest(array[key, 'name ' || sent.name_key]) wanted, lateral (
                         select from item_ingredients where memory_key = wanted and user_id = p_member.id limit 1) one),
          is_own, case when per = '100g' and source <> 'reference' then kcal end)::trace,
      p_purpose in ('meal', 'correction'),
      (exists (select from foods where household_id = p_member.household_id)
       or exists (select from meal_plans where household_id = p_member.household_id))
        and name_key is distinct from p_recipe_key,
      v_has_pantry)
    from unnest(p_parts) sent left join lateral latest_use(p_member.id, name_key) on true, lateral (
      select case when p_namings[part].closeness = 'sure' then p_namings[part].concept
                  else 'name ' || name_key end as key) its);
end $$;
