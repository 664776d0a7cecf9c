-- One figure of a total, under the name and in the unit that the member has for it. A partial one is "at least".
create type nutrient_amount as (label text, unit text, amount numeric, is_partial boolean);

-- An amount of food. As stored its carbs include their fibre and nothing is watched; `tracked` gives a member's view.
create type nutrients as (
  kcal numeric, protein_g numeric, carbs_g numeric, fat_g numeric, fiber_g numeric, sugar_g numeric, alcohol_g numeric,
  partial integer,          -- see `flag`
  available_g numeric,      -- the carbs less their fibre
  polyols_g numeric,
  idle_polyols_g numeric,   -- what net carbs take off for those
  watched nutrient_amount[]
);

-- What a nutrient is counted in: `unit_size` is one of `unit` in the nutrient's own.
create type nutrient_measure as (nutrient text, label text, unit text, unit_size numeric);

-- How a member wants totals. `named` is what they watch, in the units that they hear. Totals gain the `micros`, which
-- are looked up, and the `derived`, which follow from the other figures.
create type tracking as (
  is_without_fiber boolean, energy_unit text, named nutrient_measure[], micros nutrient_measure[],
  derived nutrient_measure[]
);
