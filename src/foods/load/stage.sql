-- The data files' columns. Those from water on are named as the nutrients are in results.
create temporary table usda_foods (
  ndb_no text, name text, food_group text, common_names text, manufacturer text, in_survey boolean, refuse_pct text, refuse text,
  kcal numeric, protein_g numeric, carbs_g numeric, fat_g numeric, fiber_g numeric, sugar_g numeric, alcohol_g numeric,
  water numeric, saturated_fat numeric, monounsaturated_fat numeric, polyunsaturated_fat numeric, trans_fat numeric,
  cholesterol numeric, sodium numeric, potassium numeric, calcium numeric, iron numeric, magnesium numeric, phosphorus numeric,
  zinc numeric, copper numeric, selenium numeric, vitamin_a numeric, vitamin_c numeric, vitamin_d numeric, vitamin_e numeric,
  vitamin_k numeric, thiamin numeric, riboflavin numeric, niacin numeric, vitamin_b6 numeric, folate numeric,
  vitamin_b12 numeric, choline numeric, caffeine numeric
) on commit drop;

create temporary table usda_portions (ndb_no text, seq integer, amount numeric, measure text, grams numeric) on commit drop;

create temporary table everyday (
  food text, synonyms text, reading text, picked_by text, state text, asks text, ndb_no text, stand_in boolean,
  usual_unit text, usual_g numeric, portions text, diet text, allergens text
) on commit drop;
