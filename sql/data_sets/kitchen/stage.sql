create temporary table staged_shelf_lives (
  position serial, field text, pattern text, aisle text, place text, days integer, frozen_days integer
) on commit drop;
create temporary table staged_courses (position serial, meal_types text, names text) on commit drop;

create temporary table staged_packs (concept text, countries text, pack text, sizes text) on commit drop;
create temporary table staged_local_names (concept text, countries text, name text) on commit drop;
