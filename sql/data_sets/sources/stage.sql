-- The one shape of a food table. A file may leave out any column but id, name and kcal.
create temporary table staged_sources (
  source text default current_setting('macromcp.folder'), title text, licence text, country text, carbohydrate text,
  credit text, language text default 'en', is_added boolean default false
) on commit drop;

create temporary table staged_foods (
  source text default current_setting('macromcp.folder'), number serial,
  id text, name text, short_name text, other_names text, category text, commonness real, diet text, tags text,
  density numeric, kcal numeric, protein_g numeric, carbs_g numeric, fat_g numeric, fiber_g numeric, sugar_g numeric,
  polyols_g numeric, alcohol_g numeric, waste_pct numeric, is_listed boolean default true
) on commit drop;

do $$
begin
  execute (select 'alter table staged_foods ' || string_agg(format('add %I numeric', nutrient), ', ')
           from nutrient_units);
end $$;

create temporary table staged_portions (id text, unit text, grams numeric) on commit drop;
