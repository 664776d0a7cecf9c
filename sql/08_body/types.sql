-- One value for each day with a weigh-in: its last.
create type weigh_in as (id bigint, date date, kg numeric, flags text[]);

-- A figure with its standard error.
create type estimate as (value float8, error float8);

-- Maintenance energy. Without a figure, `missing` says why.
create type upkeep as (kcal numeric, error numeric, diary_share numeric, days logged_day[], workings text,
                       missing text[]);

-- A range of days, as far as they are selected. `parts` is null without a selection, and `spoken` is what `say` gives.
create type trend as (
  first_day date, last_day date, tracking tracking, selection selection, parts eaten_part[], days logged_day[],
  averaged logged_day[], total nutrients, average average, spoken nutrient_measure[]
);

-- A part of a reply, and its sentence.
create type answer as (shown jsonb, said text);
