create temporary table staged_dishes (
  position serial, id text, name text, cuisine text, meal_types text, servings numeric, minutes integer, method text
) on commit drop;
create temporary table staged_parts (
  position serial, dish text, reading text, amount numeric, unit text, grams numeric
) on commit drop;
