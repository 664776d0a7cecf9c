-- A word of the search index, as what a typed word may mean, and how much having it counts.
create type search_term as (typed text, word text, weight float8);

-- A food's figures and measures, from whatever source.
create type food as (
  food_id text, name text, source text, per text, serving_g numeric,
  kcal numeric, protein_g numeric,
  carbs_g numeric,      -- with their fibre, where that is known
  fat_g numeric, fiber_g numeric, sugar_g numeric, polyols_g numeric, alcohol_g numeric,
  portions jsonb,       -- grams in one of each unit
  density numeric,      -- grams in a millilitre
  shares jsonb,         -- how many times each unit holds the basis, where that needs no weight
  whole_share numeric,  -- the same for the whole of a recipe
  partial integer,
  micronutrients jsonb, coverage jsonb, micronutrient_set_id bigint,
  diet text, allergens text[], brand text, everyday_name text, reading_id text,
  borrowed jsonb,       -- the share of each micronutrient that is a similar food's
  is_weight_estimated boolean  -- serving_g is that of a pot that nobody weighed
);

-- A barcode's record. `doubts` names what could not be trusted, and was left unknown.
create type product as (sold food, prepared food, doubts text[]);

-- One thing that someone avoids or likes, in any language. Any but the EU's allergens is known by its concept, its
-- words, or those of the concept's name.
create type taste as (name text, is_eu_allergen boolean, concept text, words text[], concept_words text[]);

-- A profile's, read once for all the foods that are held against it.
create type tastes as (diet text, allergies taste[], avoids taste[], likes taste[], dislikes taste[]);

-- What the everyday foods in a name ordinarily are and hold.
create type usual_contents as (allergens text[], diet text, classes text[], facets text[]);

-- How well a name fits a concept or a row: `sure`, `likely` (it has more words, which may not matter) or `similar`.
create type closeness as enum ('sure', 'likely', 'similar');

create type concept_match as (concept text, closeness closeness, terms text[], is_exact boolean);

-- A food that is held against allergies, with those that the caller knew it to hold.
create type examined as (name text, food food, told text[]);
