-- A word, number or mark, before it is looked up. `kind` is word, initial, digits, dash or mark.
create type piece as (chars int4range, written text, word text, stem text, kind text, follows_number boolean);

-- A piece's entry, and the language of the text that it is in.
create type looked_up as (place bigint, is_second boolean, spoken text, is_foreign boolean, entry lexicon);

-- A piece with its senses. Every word of a phrase such as "low fat" has the phrase's.
create type token as (
  at integer,
  last integer,        -- of its phrase
  chars int4range,
  line integer,
  clause integer,
  word text,
  stem text,
  role text,           -- with meaning and value, its main sense
  meaning text,
  value numeric,
  facet text,
  state text,          -- cooked, raw or dry, where the word implies one
  senses text[],       -- every role and meaning that it can have
  is_negated boolean,  -- of a negation itself: that it negates eating, and no word
  run integer,         -- the first of the neighbouring words that describe one thing
  modifies integer     -- the naming word in that run which it is about
);

-- A number as far as it has been read, with the role of its last token, or `whole` once nothing can follow.
create type numeral as (value numeric, last integer, role text);

-- A number, with its unit.
create type quantity as (
  tokens int4range,
  clause integer,
  value numeric,
  upto numeric,            -- the top of a range such as "2-3", else the value
  unit text,
  unit_kind text,
  unit_size numeric,       -- in grams or ml
  kind text,               -- amount, energy, nutrient, basis ("per 100 g"), percent or time
  label text,              -- the nutrient that it measures, as a column's name
  is_hedged boolean,
  is_implied boolean,      -- "a cup", "cup of": a one that nobody typed
  is_count boolean,        -- too small to be grams with the unit left off
  is_for_each boolean,     -- "100 g each"
  is_divisor boolean,      -- "serves 4"
  is_attributive boolean,  -- "3 egg omelette"
  of_unit text             -- the can of "330 ml can"
);

-- Plain text, read. A second text may follow it in the same tokens, from `second_from`, in a language of its own.
create type lexed as (tokens token[], language text, second_from integer, second_language text);

create type place_in_name as enum ('lead', 'tail', 'rest');

-- A food's name, read.
create type phrase as (
  stems text[],   -- all but the negated
  terms text[],   -- the same less grammar, with each facet in its one spelling and "-" before what is negated
  words text[],   -- those that name something
  lead text[],    -- those before the first comma or connective
  tail text[],    -- those after "with", "and" or "in"
  head text,      -- what it is: milk in "chocolate milk", oat in "oats with milk"
  foods text[],   -- the words that are foods by themselves
  unknown text[], -- and those that no dictionary has
  facets text[],
  state text,
  language text,
  accented text[],  -- its words that have accents, as written
  telling text[],   -- the terms that may tell one food from another
  brands text[],    -- chain or brand, for each word that is one
  numbers numeric[]
);

create type word_leeway as enum ('typed', 'compound');
