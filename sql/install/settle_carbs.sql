-- Runs once, after the migration that lists `unsettled_carbs`. Earlier releases stored a label's carbs as they were
-- given. Each such figure is now judged as a new one would be, and gains its fibre if it was given without. The flag
-- `given_without_fiber` keeps what the label said.

create temporary table ways on commit drop as
select id as user_id, household_id, labels_omit_fiber(country_of(users)) as omits,
       id = min(id) over (partition by household_id) as is_first
from users where household_id in (table unsettled_carbs);

-- The carbs and flags of one food that is no recipe.
create function pg_temp.settled_label(p_food food, p_omits boolean) returns food language plpgsql stable as $$
begin
  return case when p_food.source = 'reference' or p_food.carbs_g is null then p_food
              when p_food.food_id ~ '^barcode_'
                then as_stored(p_food, product_omits_fiber(split_part(p_food.food_id, '_', 2)))
              else as_stored(p_food, p_omits) end;
end $$;

-- The share of a saved food's or a recipe's fibre that its carbs left out. Where a recipe did not keep an ingredient's
-- figures, they are taken to have followed the country.
create function pg_temp.left_out(v food_versions, p_omits boolean, p_depth integer default 0) returns numeric
language plpgsql stable as $$
declare
  v_whole food := jsonb_populate_record(null::food, v.food);
  v_untraced numeric := v_whole.fiber_g;
  v_left_out numeric := 0;
  v_part jsonb;
  v_inner food_versions;
  v_food food;
  v_share numeric;
begin
  if v.ingredients is null then
    return coalesce(has_flag((pg_temp.settled_label(v_whole, p_omits)).partial, 'given_without_fiber')::integer, 0);
  elsif v_whole.source = 'reference' or p_depth > 5 then
    return 0;
  end if;
  for v_part in select jsonb_array_elements(v.ingredients) loop
    if v_part ->> 'food_id' ~ '^(food|recipe)_[0-9]+$' then
      select * into v_inner from food_versions where food_id = split_part(v_part ->> 'food_id', '_', 2)::bigint
      order by (version = (v_part ->> 'version')::integer) is true desc, version desc limit 1;
      v_food := food_times(jsonb_populate_record(null::food, v_inner.food), ratio(1, coalesce(v_inner.servings, 1)));
      v_share := pg_temp.left_out(v_inner, p_omits, p_depth + 1);
    else
      v_food := case when v_part ? 'figures'
        then pg_temp.settled_label(jsonb_populate_record(null::food, v_part -> 'figures'), p_omits)
        else catalogue_food(null, v_part ->> 'food_id') end;
      v_share := coalesce(has_flag(v_food.partial, 'given_without_fiber')::integer, 0);
    end if;
    v_untraced := v_untraced - coalesce(v_food.fiber_g * (v_part ->> 'bases')::numeric, 0);
    v_left_out := v_left_out + coalesce(v_share * v_food.fiber_g * (v_part ->> 'bases')::numeric, 0);
  end loop;
  return coalesce(least(ratio(v_left_out + p_omits::integer * greatest(round(v_untraced, 4), 0), v_whole.fiber_g),
                        case when v_whole.fiber_g > 0 then 1 end), p_omits::integer);
end $$;

create temporary table recipe_shares on commit drop as
select kind || '_' || foods.id as food_id, version, pg_temp.left_out(v, omits) as share,
       ratio((food ->> 'carbs_g')::numeric, (food ->> 'kcal')::numeric) as carbs_per_kcal
from food_versions v join foods on foods.id = v.food_id join ways on ways.household_id = v.household_id and is_first
where ingredients is not null;
create index on recipe_shares (food_id);

-- A helping of a recipe is of the version whose figures it has.
create function pg_temp.settled(p_food food, p_omits boolean) returns food language plpgsql stable as $$
declare
  v_share numeric;
begin
  if (p_food.food_id ~ '^(recipe|batch)_') is not true then
    return pg_temp.settled_label(p_food, p_omits);
  end if;
  select share into v_share from recipe_shares where food_id = p_food.food_id
  order by abs(carbs_per_kcal - ratio(p_food.carbs_g, p_food.kcal)), version desc limit 1;
  if v_share > 0 then
    p_food.carbs_g := p_food.carbs_g + round(v_share * coalesce(p_food.fiber_g, 0), 12);
    p_food.partial := coalesce(p_food.partial, 0) | flag('given_without_fiber');
  end if;
  return p_food;
end $$;

-- Anything with a food's fields. p_food_id is for one that does not hold its own.
create function pg_temp.settled_json(p_figures jsonb, p_omits boolean, p_food_id text default '') returns jsonb
language sql stable strict as $$
  select p_figures || jsonb_strip_nulls(jsonb_build_object('carbs_g', carbs_g, 'partial', partial))
  from pg_temp.settled(jsonb_populate_record(null::food, jsonb_build_object('food_id', nullif(p_food_id, ''))
                                             || p_figures),
                       p_omits)
$$;

create function pg_temp.settled_list(p_list jsonb, p_omits boolean) returns jsonb language sql stable strict as $$
  select coalesce(jsonb_agg(case
    when part ? 'figures' then part || jsonb_build_object('figures', pg_temp.settled_json(part -> 'figures', p_omits))
    when part ? 'kcal' then pg_temp.settled_json(part, p_omits) else part end order by place), '[]')
  from jsonb_array_elements(p_list) with ordinality as parts (part, place)
$$;

alter table item_ingredients disable trigger append_only;
alter table food_versions disable trigger append_only;
alter table meal_plans disable trigger append_only;

with judged as materialized (
  select log_id, item_position, position, case when source = 'imported'
    then with_nutrients(null, imported_figures(nutrients_of_food(frozen_food(part)), null, file.holds_totals is true,
                                               format_omits_fiber(coalesce(file.format, ''), omits)))
    else pg_temp.settled(frozen_food(part), omits) end as food
  from item_ingredients part join ways using (user_id) join meal_logs log on log.id = part.log_id
    left join imported_files file on file.id = log.imported_file_id
  where source <> 'reference' and carbs_g is not null and (omits or fiber_g > 0 or polyols_g > 0)),
changed as (
  update item_ingredients part set carbs_g = (food).carbs_g, partial = (food).partial from judged
  where (part.log_id, part.item_position, part.position) = (judged.log_id, judged.item_position, judged.position)
    and (food).partial <> coalesce(part.partial, 0)
  returning user_id, part.fiber_g > 0 and has_flag(part.partial, 'given_without_fiber') as has_gained)
update users set notice = case when counts_without_fiber(users)
  then 'One change: carbs now leave out fibre, as your labels do, so they are lower than before, on past days too. '
       'Check any carb target. The profile''s carbs setting changes it.'
  else 'One change: labels that give carbs without fibre now have it added, as yours do, so some past carbs are higher.'
  end
where id in (select user_id from changed where has_gained)
   or counts_without_fiber(users) and id in (select user_id from ways) and exists (select from meals
                                                                                   where user_id = users.id);

update food_versions v set ingredients = pg_temp.settled_list(ingredients, omits), food = pg_temp.settled_json(
  food, omits, (select kind || '_' || id from foods where id = v.food_id))
from ways where ways.household_id = v.household_id and is_first;
update pantry_foods f set own_figures = pg_temp.settled_json(own_figures, omits)
from ways where ways.household_id = f.household_id and is_first and own_figures is not null;
update meal_plans p set items = pg_temp.settled_list(items, omits)
from ways where ways.household_id = p.household_id and is_first;
update planned_meals m set dish = jsonb_set(dish - 'serving', '{items}', pg_temp.settled_list(dish -> 'items', omits))
from ways where ways.household_id = m.household_id and is_first and dish ? 'items';
update drafts d set entry = jsonb_set(entry, '{ingredients}', pg_temp.settled_list(entry -> 'ingredients', omits))
from ways where ways.user_id = d.user_id and jsonb_typeof(entry -> 'ingredients') = 'array';
update housemates set is_without_fiber = counts_without_fiber(users) from users where id = user_id and share_diet;

set constraints all immediate;
alter table item_ingredients enable trigger append_only;
alter table food_versions enable trigger append_only;
alter table meal_plans enable trigger append_only;
drop table unsettled_carbs;
drop function pg_temp.settled_list, pg_temp.settled_json, pg_temp.settled, pg_temp.left_out, pg_temp.settled_label;
