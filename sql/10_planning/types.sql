-- A food and an amount, as a kitchen tool was given them.
create type kitchen_item as (food pantry_foods, grams numeric, problems jsonb, remark text, unit_kind text);

-- A food that a plan may use. Its figures are for one gram.
create type plan_food as (
  food pantry_foods, figures food, per_gram nutrients, source_row source_foods, tags text[], role text,
  source pantry_foods,   -- the stock that it comes out of: itself, or its raw form
  yield numeric,         -- its grams from one gram of that
  stock numeric,         -- in its own grams, less what has expired
  expires date,
  is_named boolean, min_g numeric, max_g numeric,
  unfit text,            -- why the member must not have it
  doubt text,            -- why that cannot be checked
  needs_label boolean,   -- only its packet can say what allergens it has
  is_checked boolean,    -- its allergens are surely known
  phrase phrase          -- of its name. These two are worked out for the first diner who needs them
);

create type portion as (candidate plan_food, grams numeric);

-- An ingredient as it is costed.
create type costed as (
  name text, amount numeric, unit text, price numeric, pack_amount numeric, pack_unit text,
  waste_pct numeric, cost numeric,
  is_from_book boolean, remark text
);

-- A food by weight, or with 0 grams anything by its name, amount and unit. A need is rounded up to what a shop sells.
create type cart_line as (food pantry_foods, grams numeric, name text, amount numeric, unit text, place text,
                          is_need boolean);

-- Stock that a plan may count on. `use_by` may be a guess, so it only decides what comes first.
create type free_lot as (food_key text, grams numeric, expires date, use_by date);

-- Someone who is cooked for. A housemate's profile holds only what they share; without `targets`, nothing. A guest
-- has no user_id, and has fixed `servings`.
create type diner as (user_id bigint, name text, tastes tastes, targets jsonb, is_without_fiber boolean,
                      servings numeric);

-- Something to eat, for one serving.
create type dish as (
  key text,
  origin text,            -- batch, recipe, built_in, usual, proposed or plate
  name text, food_id text, serving nutrients, grams numeric,
  limited nutrients,      -- the serving as the member tracks it, if they have limits
  items jsonb,            -- what a log of it copies
  parts jsonb,            -- its ingredients, as a recipe stores them
  method text[], minutes integer, meal_types text[],
  makes numeric,          -- the servings that it is written for, or that a batch has left
  use_by date,            -- of a batch
  shown jsonb,            -- a solved plate's portions
  uses stock_use[],
  at_hand text[],         -- seasonings that have never been stocked, and are taken to be there
  pinches stock_use[],    -- how much of those, in case they are stocked before it is cooked
  cost numeric, unpriced text[], main_food text, starch text, liking numeric,
  dislike text,           -- what someone dislikes in it
  guests jsonb,           -- of its meal, where they are not the plan's
  unfit text,
  doubt text,             -- a diet that it is not known to suit
  labels text[]           -- the bought foods whose allergens only their packets can tell
);

-- What speaks against a planned meal, for those whom it is for.
create type objections as (unfit text, doubt text, labels text[]);

create type helping as (user_id bigint, servings numeric, targets jsonb, miss numeric);

-- What a diner aims at in one meal. `room` is how much of each limited nutrient it may have.
create type appetite as (user_id bigint, targets jsonb, is_without_fiber boolean, room nutrient_amount[],
                         servings numeric);

-- A dish for one meal. `stocked` is the share of its weight that is at hand.
create type pick as (dish dish, helpings helping[], servings numeric, leftover_of bigint, is_sound boolean,
                     stocked numeric, is_repeat boolean);

-- A meal that the plan has already.
create type planned_dish as (id bigint, meal_date date, meal_type text, dish_key text, name text, main_food text,
                             starch text, servings numeric, leftover_of bigint, is_cooked boolean);

-- A dish of the household's latest plans that was not kept. `age` is 1 for the last plan, 2 for the one before it.
create type offered_dish as (name text, age bigint, was_batch boolean, was_for_this_meal boolean);

-- A meal to find a dish for, with all that the choice depends on but the dishes.
create type meal_slot as (
  meal_date date, meal_type text,
  is_main boolean,        -- lunch or dinner, where people want variety
  is_single boolean, needs_stock boolean,
  worn_out text[],        -- the names of dishes that variety rules out
  variety numeric,        -- how much a repeat counts against a dish, up to 1
  allowance numeric,      -- what it may cost
  appetites appetite[],
  stock jsonb,            -- by food key, the `grams` that are in date and the `days` until the first should be used
  planned planned_dish[], offered offered_dish[]
);

-- A way to fill a slot: the dish at `place` in the list, cooked afresh or left over.
create type dish_option as (
  place integer, leftover_of bigint,
  servings_left numeric,  -- of a batch
  is_for_other_meal boolean, has_open_batch boolean,
  offered_age bigint, was_offered_here boolean
);

-- An option's helpings. `miss` is how far they are from the bounds, and `oddness` how far from a plain serving.
create type option_size as (helpings helping[], servings numeric, miss numeric, oddness numeric);

-- `stocked` is the share of an option's weight that is at hand, and `expiring` how much it uses of what goes off soon.
create type option_stock as (stocked numeric, expiring numeric);

-- A point is about one thing that a cook would notice, and fewer are better. `total` is the sum of the others.
create type option_score as (
  misses_bounds numeric, unchecked numeric, over_budget numeric, origin numeric, batch_due numeric, repeated numeric,
  too_close numeric, other_meal numeric, open_batch numeric, odd_helping numeric, liked numeric, in_stock numeric,
  needs_shopping numeric, expiring numeric, offered_lately numeric, total numeric
);
