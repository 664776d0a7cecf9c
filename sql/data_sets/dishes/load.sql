-- Each dish gets the shape that save_recipe would have given it.
truncate dishes;

do $$
begin
  assert not exists (select from staged_parts left join readings on id = reading where stand_in is not false),
    'a dish has an ingredient that is no food of the catalogue';
end $$;

create temporary table dish_parts on commit drop as
select dish, part.position, amount, unit, grams, readings.id as reading_id, stock_key, reading_food(readings) as food,
       case when is_unmarked then concept_name(concept) else reading_name(readings) end as name
from staged_parts part join readings on readings.id = reading;

insert into dishes
select 'dish_' || id, dish.position, name_key(dish.name), name_key(split_part(dish.name, ' with ', 1)),
       name_key(concat_ws(' ', dish.name, replace(cuisine, '_', ' '), replace(meal_types, '|', ' '))),
       string_to_array(meal_types, '|'), parts.main_stock,
       jsonb_build_object(
         'version', 1, 'servings', servings, 'minutes', minutes, 'method', string_to_array(method, '|'),
         'tags', string_to_array(meal_types, '|') || replace(cuisine, '_', ' '), 'ingredients', parts.list,
         'food', jsonb_strip_nulls(to_jsonb(whole_of(parts.foods)))
           || jsonb_build_object('food_id', 'dish_' || id, 'name', dish.name))
from staged_dishes dish join (
  select dish as id, array_agg(food_times(food, grams / 100)) as foods,
         coalesce(array_agg(stock_key) filter (
           where grams >= tolerance('plan_main_ingredient_g') * (select servings from staged_dishes where id = dish)
             and (food).kcal > 0), '{}') as main_stock,
         jsonb_agg(jsonb_build_object(
           'name', name, 'food_id', (food).food_id, 'reading_id', reading_id, 'matched', (food).name, 'amount', amount,
           'unit', unit, 'grams', grams, 'bases', trim_scale(grams / 100), 'source', 'reference') order by position)
           as list
  from dish_parts group by dish) parts using (id);
