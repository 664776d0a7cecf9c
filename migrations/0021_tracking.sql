-- What each member tracks, and in which terms.

alter table users
  add carbs text check (carbs in ('with_fiber', 'without_fiber')),
  add energy_unit text check (energy_unit in ('kcal', 'kj')),
  add watch text[],
  add notice text;
comment on column users.carbs is 'Null follows the country, as does energy_unit.';
comment on column users.notice is 'Said once, in the next reply that is read to the member.';
grant update (carbs, energy_unit, watch, notice) on users to macromcp_member;

alter table housemates add is_without_fiber boolean;
comment on column housemates.is_without_fiber is 'How the carbs of shared_targets are counted.';
grant update (is_without_fiber) on housemates to macromcp_member;

alter table nutrient_limits drop constraint nutrient_limits_period_check,
  add constraint nutrient_limits_period_check check (period in ('meal', 'day', 'week'));

alter table targets drop constraint targets_name_check,
  add constraint targets_name_check check (name in (
    'kcal', 'protein_g', 'carbs_g', 'fat_g', 'fiber_g', 'water_ml', 'steps', 'weight', 'week_kcal', 'training_kcal'));
comment on column targets.name is
  'While training_kcal has a value, training raises the day''s kcal. The value is the daily training that kcal holds already.';

alter table training_sets add kcal figure;
comment on column training_sets.kcal is 'Its share of a burn that the member stated.';
grant update (kcal) on training_sets to macromcp_member;

comment on column item_ingredients.carbs_g is 'With its fibre, where that is known, whichever way it was given.';
comment on column item_ingredients.partial is
  'Flags, as the function flag names them: which figures of a recipe have gaps, and how the carbs were given.';

truncate countries;
alter table countries add carbs text not null, add energy_unit text not null, add weight_units text[] not null;
alter table source_foods add polyols_g numeric;
delete from data_sets;

-- Telling how old figures count their carbs takes the countries and the food tables, which load after the migrations.
-- The installer settles these households then, and drops the list.
create table unsettled_carbs as select id as household_id from households;
