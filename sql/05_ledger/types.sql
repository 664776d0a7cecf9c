-- Where and when an entry goes. Without meal_id it starts a meal.
create type placement as (
  meal_id bigint, meal_name text, meal_type text, type_given boolean, log_date date, eaten_at timestamptz, timezone text
);

-- A draft frozen: exactly what a commit stores.
create type entry as (
  staging_id uuid,
  placement placement,
  supersedes_id bigint,
  utterance text,
  note text,
  from_pantry boolean,
  items log_items[],
  ingredients item_ingredients[],
  content_hash bytea,
  says_again boolean,
  source_log_ids bigint[],
  food_ids text[],     -- those chosen afresh, which must still exist at the commit
  not_logged text[],
  remarks text[],      -- all that was assumed
  assumptions text[],  -- the few of those that are worth saying aloud
  placements placement[],  -- each item's, where a whole day is copied
  shared_with jsonb,
  is_undated boolean,  -- the caller gave no time and no meal
  planned_meal_id bigint
);

-- A log with what a reply shows of it, in the member's terms. Its entry holds the ids that storing gave it.
create type stored_log as (
  id bigint, entry entry, nutrients nutrients, items jsonb, state text, confirmed_via text,
  is_whole_meal boolean  -- it has just started its meal
);

-- The totals of an entry, of its meal and of its day.
create type entry_totals as (own nutrients, meal nutrients, day nutrients);

create type logged_day as (date date, nutrients nutrients, status text);

-- A day's helpings of one set of micronutrients, from one source. The small ones, of which `dose` is the largest, may
-- be a supplement.
create type day_portion as (
  set_id bigint, source text, times numeric, kcal numeric, estimated_kcal numeric, small_times numeric, dose numeric
);

-- An entry that opens or closes an eating window.
create type bite as (eaten_at timestamptz, timezone text);

-- An ingredient with no energy, which may be water. Of water, a gram is a millilitre.
create type day_drink as (name text, food_id text, ml numeric);

-- The part of the diary that a trend is of: some foods, one type of meal, or both.
create type selection as (food_keys text[], meal_type text);

-- One eaten ingredient of a selection.
create type eaten_part as (date date, name text, grams numeric, nutrients nutrients, portion day_portion);

-- A day's mean. `days_known` has the number of days behind each figure that some of the days lack.
create type average as (nutrients nutrients, days_known jsonb);

-- A meal and its logs as a reply has them. They become JSON once, as each level of JSON would copy all that it holds.
create type listed_log as (id text, eaten_at text, note text, items jsonb);
create type listed_meal as (id text, name text, type text, date text, totals jsonb, logs listed_log[]);
