create temporary table staged_tolerances (name text primary key, value numeric not null, reason text not null)
on commit drop;
create temporary table staged_key_words (
  role text not null check (role in ('joining', 'plural', 'ends_in_ie', 'ordered')), words text not null, stem text
) on commit drop;
create temporary table staged_energies (nutrient text, unit text, kcal_per_g numeric, other_names text) on commit drop;
create temporary table staged_allergens (allergens text, names text) on commit drop;
