create temporary table staged_units (
  unit text, kind text, country text, means text, grams numeric, ml numeric, usual_ml numeric, most_g numeric,
  holds_several boolean, served boolean, solid boolean
) on commit drop;
create temporary table staged_zones (zone text, country text) on commit drop;
create temporary table staged_countries (
  country text, name text, language text, other_names text, carbs text, energy_unit text, weight_units text,
  currency text
) on commit drop;
create temporary table staged_facets (
  value text, facet text, state text, family text, adds_fat boolean, size_factor numeric, least_factor numeric,
  most_factor numeric, unless text, most_sugar_g numeric, most_fat_g numeric
) on commit drop;
create temporary table staged_nutrients (
  position serial, nutrient text, unit text, label_names text, barcode_name text, rare boolean, export_title text,
  bare_unit text, apple_type text
) on commit drop;
create temporary table staged_words (
  position serial, language text default current_setting('macromcp.folder'),
  role text, meaning text, value numeric, words text
) on commit drop;
create temporary table staged_dictionary (
  language text default current_setting('macromcp.folder'), word text, senses text
) on commit drop;
create temporary table staged_food_words (
  language text default current_setting('macromcp.folder'), concept text, names text
) on commit drop;
create temporary table staged_concept_words (
  id text, name text, kind text, is_a text, made_of text, needs text, goes_with text, flavoured text, most_g text,
  staple_rank text, tags text, least_kcal text, most_kcal text
) on commit drop;
create temporary table staged_neutral_words (scope text, words text) on commit drop;
create temporary table staged_allergies (allergens text, names text) on commit drop;
