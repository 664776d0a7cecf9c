create temporary table staged_concepts (
  id text, name text, kind text, is_a text, made_of text, needs text, goes_with text, flavoured boolean, most_g numeric,
  staple_rank integer, tags text, least_kcal numeric, most_kcal numeric
) on commit drop;
create temporary table staged_readings (
  line serial, id text, concept text, label text, picked_by text, state text, asks text, countries text, food_id text,
  stand_in boolean, usual_unit text, usual_g numeric, least_g numeric, most_g numeric, cooked_from text, yield numeric,
  bought_as text, diet text, allergens text, waste_pct numeric
) on commit drop;
create temporary table staged_sizes (reading text, portions text) on commit drop;
create temporary table staged_keys (reading text, food text, label text, food_id text, stock_key text) on commit drop;
create temporary table staged_names (
  language text default current_setting('macromcp.folder'), concept text, names text
) on commit drop;
create temporary table staged_categories (
  category text, kind text, usual_g numeric, most_g numeric, density numeric
) on commit drop;
create temporary table staged_tags (tag text, field text, pattern text) on commit drop;
create temporary table staged_local_sizes (
  position serial, unit text, concept text, countries text, ml numeric
) on commit drop;
create temporary table staged_table_rows (reading text, fndds text, cofid text, ciqual text, bls text) on commit drop;
