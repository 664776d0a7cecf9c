-- Writes the new foods in bulk, as store_entry would one by one. Each row is a log of its own, so that one can be
-- corrected, removed or replaced alone.

create function store_imported_micronutrients(p_member users, p_columns jsonb) returns void language plpgsql as $$
declare
  v_columns record;
begin
  select array_agg(c.nutrient order by ordinality) as nutrients,
         array_agg(ratio(grams_in_unit_of(c.nutrient, c.unit), grams_in_micro_unit(u.unit)) order by ordinality)
           as factors
  into v_columns
  from rows from (jsonb_to_recordset(p_columns) as (nutrient text, unit text)) with ordinality c
    left join nutrient_units u using (nutrient);

  -- In the order of the diary, so that what is read together lies together.
  with unseen as materialized (
    select distinct on (set_digest) set_digest, log_date, micronutrients, unit_share * amount as times
    from import_food join import_new using (line)
    where set_digest is not null
      and not exists (select from micronutrient_sets where digest = set_digest and user_id = p_member.id)),
  scales as materialized (
    select times, array(select ratio(factor, times) from unnest(v_columns.factors) factor) as factors
    from unseen group by times)
  insert into micronutrient_sets (user_id, digest, nutrients, amounts)
  select p_member.id, set_digest, v_columns.nutrients,
         array(select trim_scale(round(numeric_smaller(amount * factor, 1e14), 9))
               from (select unnest(micronutrients::numeric[]) as amount, unnest(factors) as factor) cells)
  from (select * from unseen join scales using (times) order by log_date) ordered;
end $$;

create function store_imported_food(p_member users, p_file imported_files, p_columns jsonb) returns void
language plpgsql as $$
begin
  perform store_imported_micronutrients(p_member, p_columns);
  insert into diary_names (user_id, name_key, lead_key, name)
  select p_member.id, key, name_key(split_part(name, ',', 1)), name
  from (select name_key(name) as key, name
        from (select distinct unnest(array[name, meal]) as name from import_food join import_new using (line)) names
        order by name) keyed
  on conflict (user_id, name_key) do nothing;

  with fresh as materialized (
    select nextval('meal_logs_id_seq') as log_id, *
    from (select f.*, known.id as set_id
          from import_food f join import_new using (line)
            left join micronutrient_sets known on known.digest = f.set_digest and known.user_id = p_member.id
          order by log_date, eaten_at, line) ordered),
  joined as (
    select log_date, meal, min(meal_id) as meal_id from import_known where is_same_app and is_live group by 1, 2),
  slots as materialized (
    select log_date, meal, meal_type, j.meal_id is null as is_new,
           coalesce(j.meal_id, nextval('meals_id_seq')) as meal_id
    from (select distinct log_date, meal, meal_type from fresh order by 1) wanted
      left join joined j using (log_date, meal)),
  keys as materialized (select meal, name_key(meal) as key from slots group by meal),
  counted_units as materialized (select unit_key from fresh group by unit_key having is_counted(min(unit_key))),
  name_ids as materialized (
    select name_key, (select id from diary_names where user_id = p_member.id and name_key = fresh.name_key)
    from fresh group by name_key),
  new_meals as (
    insert into meals (id, user_id, name, name_key, type, log_date)
    select meal_id, p_member.id, meal, key, meal_type, log_date from slots join keys using (meal)
    where is_new order by meal_id),
  new_logs as (
    insert into meal_logs (id, user_id, meal_id, eaten_at, timezone, utterance, note, content_hash, imported_file_id)
    select log_id, p_member.id, meal_id, eaten_at, zone, '', note,
           digest_of(content_line(name_key, case per when '100g' then 'g' when '100ml' then 'ml' else per end,
                                  coalesce(unit_grams, unit_ml, 1) * amount)),
           p_file.id
    from fresh join slots using (log_date, meal, meal_type) order by log_id),
  new_items as (
    insert into log_items (user_id, log_id, position, name, name_key, from_photo, numerator, denominator,
                           counted, kcal_each)
    select p_member.id, log_id, 1, name, name_key, false, 1, 1, count, round((eaten).kcal / count, 6)
    from fresh,
      lateral (select case when unit_key in (table counted_units)
                           then greatest(amount, 1e-6) else 1 end as count) each_one)
  insert into item_ingredients (user_id, log_id, item_position, position, name, name_key, food_id, amount,
                                unit, unit_key, units_eaten, unit_grams,
                                unit_ml, unit_share, sized_by_caller, estimated,
                                source, per, kcal, protein_g, carbs_g, fat_g, fiber_g, sugar_g, alcohol_g,
                                polyols_g, partial, micronutrient_set_id)
  select p_member.id, log_id, 1, 1, f.name, name_key, 'past_' || n.id, amount, unit, unit_key, amount, unit_grams,
         unit_ml, unit_share, false, estimated,
         'imported', per, ratio((eaten).kcal, times), ratio((eaten).protein_g, times),
         ratio((eaten).carbs_g, times), ratio((eaten).fat_g, times),
         ratio((eaten).fiber_g, times), ratio((eaten).sugar_g, times), ratio((eaten).alcohol_g, times),
         ratio((eaten).polyols_g, times), nullif(with_alcohol_ruled_out(eaten), 0), set_id
  from fresh f join name_ids n using (name_key),
    lateral (select unit_share * amount as times) basis;
end $$;
