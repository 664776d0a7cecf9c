-- What a set of words says about an everyday food's readings.
create type reading_words as (stems text[], state text);

-- An everyday food as an ingredient resolves to it.
create type chosen_reading as (
  reading everyday_readings,
  question text,       -- the kind of gap, if the user has yet to settle which reading is meant
  given boolean,       -- by the user's words, so worth remembering
  is_assumed boolean
);

-- A member's answer to a food's question, and whether it holds for the amount at hand.
create type remembered as (label text, holds boolean);
