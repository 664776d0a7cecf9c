-- A food to pick, under the name that people know it by.
create type listed_food as (food food, title text, is_exact boolean);

-- An amount to start from. `share` is how many times it holds the basis of the food's figures.
create type starting_amount as (
  amount numeric, unit text, grams numeric, share numeric, grams_per_unit numeric, ml_per_unit numeric
);
