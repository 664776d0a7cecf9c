-- What each stage of intake gives: rows keyed by a part, an item or a token. Where a stage gives one row for each key,
-- row n of its array is that of key n, so a subscript finds it. A lower layer's phrase, food or reading travels whole.

create type purpose as enum ('meal', 'correction', 'recipe', 'stock');

-- Where figures come from. A part has one of the first four, and `name` has none yet.
create type origin as enum ('name', 'caller', 'id', 'kept', 'saved', 'past', 'reading', 'row');

-- request: a named thing, as the caller sent it.
create type item as (
  item integer,
  number integer,          -- of the caller's item, which same_as can turn into several
  first_part integer, last_part integer,
  is_dish boolean,         -- it has several parts
  is_copy boolean,         -- taken unchanged from an earlier log
  from_photo boolean,
  is_named boolean,        -- by the caller
  has_own_name boolean,    -- and not just what its one part is called
  name text, name_key text, said text,
  numerator numeric, denominator numeric,
  new_fraction numeric,    -- the share of that which the words have to state
  gaps jsonb, without text[], changes jsonb,
  corrects_id bigint,
  day_log_id bigint,       -- in a copy of a day, the log whose meal and time it keeps
  source_stems text[],     -- how a copy's source was referred to
  counted numeric,         -- of a copy
  is_typed boolean         -- the user gave its foods and amounts on a form, so it has no words
);

-- request: one ingredient.
create type part as (
  part integer, item integer,
  origin origin, is_in_dish boolean,
  field text,              -- where it is in the arguments, for errors
  name text, name_key text,
  amount numeric, units_eaten numeric,
  unit text, unit_key text,
  base_unit text,          -- less any word for its size
  unit_kind text, unit_g numeric, unit_ml numeric, unit_size text,
  grams_per_unit numeric, ml_per_unit numeric, size_is_given boolean,
  is_estimated boolean, is_gross boolean, waste_g numeric,
  keeps_amount boolean, keeps_count boolean, keeps_size boolean,
  keeps_macros boolean,    -- a correction gave only its energy
  kj numeric,
  allergens text[],        -- that the caller knows of
  leavings jsonb,          -- of a saved recipe: each ingredient's `food`, and the fraction of it that was eaten
  food food,               -- unless its origin is its name
  kept item_ingredients    -- the earlier log's, in a copy or a correction
);

-- A fault blocks and a check asks, whatever rides on them. A hold waits for a look. The other two are weighed.
create type finding_class as enum ('fault', 'check', 'hold', 'contradiction', 'doubt');

-- rules: what every rule returns.
create type finding as (
  class finding_class, code text, item integer, kind text,
  spread numeric,          -- the kcal that ride on it
  is_remembered boolean,   -- the member has settled this before
  message text, question text, details jsonb
);

create type request as (items item[], parts part[], faults finding[], remarks text[], source_log_ids bigint[]);

-- request: a make-up of a meal, and how often it was eaten lately.
create type habit as (meal_id bigint, type text, foods text, kcal numeric, times integer);

-- request: what goes into a drink, or onto a cereal.
create type addition as enum ('stirred_in', 'topping');

-- request: what a same_as refers to. Without a clear habit, `choices` are those to ask about.
create type copy_source as (items log_items[], is_day boolean, choices habit[]);

create type change_kind as enum ('removes_item', 'removes_part', 'leaves_of_recipe', 'scales_part', 'alters');

-- request: how well a name is a food, the weakest first.
create type name_fit as enum ('loose', 'kind_or_part', 'same_food', 'by_words');

-- read: the utterance. `senses` are those of all its tokens, so that a stage can tell at once that it has no work.
create type speech as (text text, language text, stems text[], senses text[]);

-- read: the caller's name for a part, or for an item, and the concept that it names.
create type naming as (
  part integer, concept text, closeness closeness,
  is_exact boolean,        -- the name says nothing more than the concept's does
  is_renamed boolean,      -- the user named a more particular food than the caller did
  kind text, is_class boolean, is_flavoured boolean,
  matched_terms text[], phrase phrase, concept_name text,
  classes text[], made_of text[], needs text[], goes_with text[], tags text[],
  most_g numeric, least_kcal numeric, most_kcal numeric
);

-- anchor: where an item is in the words.
create type anchor as (
  item integer, shares_quote boolean,
  is_alone boolean,        -- one part has the whole quote to itself
  span int4range,
  region int4multirange,   -- the span and the answers
  answers int4multirange,
  open_answers int4multirange,  -- those about what went into it, which may name more food
  answered text[],         -- the kinds of gap
  lost_answers text[], chars int4range,
  clause integer,          -- in which the span starts
  said_stems text[],       -- of the span
  name_stems text[]        -- every word that the caller used for it
);

-- evidence: what the words say of the whole entry.
create type occasion as (
  meal text, days_ago integer, is_day_unclear boolean, is_last_evening boolean, is_eaten_out boolean,
  says_again boolean, says_all boolean, says_half boolean, says_double boolean, says_left boolean
);

-- evidence: a known food in the words. One that only the member or the dictionary knows has no concept.
create type mention as (
  span int4range, concept text, is_kind boolean, is_own boolean, name_stems text[],
  kind text, is_class boolean, classes text[], made_of text[], needs text[], tags text[]
);

-- How a food in the words stands to one that the caller named: the same, a class above or below it, a word of the row
-- that it was matched to, or a slight part of it.
create type kinship as enum ('same', 'class', 'row', 'part');

-- evidence: which words are about a part.
create type wording as (
  part integer, is_alone boolean,
  is_reworded boolean,     -- the caller's name has a food that the quote doesn't
  is_comparable boolean,   -- the quote is in the language of the catalogue, and is not a correction's free talk
  has_fat_beside boolean,
  region int4multirange, answers int4multirange,
  named integer[],         -- the tokens that name it
  runs integer[],          -- and the runs of words that they stand in
  stems text[], dish_stems text[],
  may_be_taken_apart boolean, name_facets text[]
);

create type hedge as enum ('slight', 'vague');

-- evidence: what one word says of a part.
create type fact as (
  part integer, at integer, terms text[], word text,
  telling text,            -- a term that the food has to account for
  facet text, size text, state text,
  is_hint boolean,         -- that state may be how it was eaten rather than weighed
  hedge hedge, percent numeric, is_unit boolean, adds_fat boolean
);

-- evidence: a part's facts, gathered, so that no later stage reads a token.
create type description as (
  part integer,
  said_terms text[], said_words text[], said_telling text[], said_facets text[], said_state text,
  size text, hedge hedge, percent numeric, has_unit boolean, adds_fat boolean,
  has_facts boolean,       -- the words say anything at all of it
  named integer[], is_mentioned boolean, has_fat_beside boolean,
  families text[], size_factor numeric, is_unusual_size boolean,
  weighed_as text,         -- edible, gross or peel_on
  is_figure_said boolean,
  is_size_said boolean,    -- the caller's size is the user's answer, or is read from a picture
  has_own_size boolean     -- a menu item or a sealed single pack
);

-- Where a quantity stands to a part: in an answer, in its quote, outside every quote, or in the caller's name for it.
create type standing as enum ('answer', 'own', 'loose', 'name');

-- evidence: the tokens that a quantity is about, those of them that name some part, and the noun that it counts.
create type counted as (place integer, subject int4range, words integer[], names integer[], head integer);

-- evidence: the quantities that may be a part's amount, by their places. `sizes` are those that may say its size.
create type amounts as (
  part integer, answers integer[], own integer[], loose integer[], in_name integer[], sizes quantity[]
);

-- recall: what the diary has of a name, which says what is worth looking up.
create type trace as (key text, has_confirmed boolean, was_own boolean, own_kcal numeric);

-- recall
create type memory as (
  part integer, key text,
  picked_id text,          -- the food that the member picked for this name
  reading_id text, reading_least_g numeric, reading_most_g numeric,
  size_units text[], sizes numeric[],  -- of one of each unit
  helpings numeric[],      -- of all that was eaten
  accepted_kcal numeric[],
  last_grams numeric, last_ml numeric, last_share numeric, last_kcal numeric,
  is_past_stocked boolean, stocked_readings text[],
  saved food,              -- the household's food of this name
  shortened food,          -- else the one that the name is short for, or that was picked
  past food,               -- what was last logged under it
  is_past_usual boolean,   -- it is their usual kind of this everyday food
  is_past_likely boolean,  -- or the only kind that they have had, but just once
  share_left numeric       -- of it, the last time
);

-- candidates: a food is the `same` as the one named only if it accounts for every word.
create type likeness as enum ('same', 'similar');

-- candidates: several for each part. Row n is part n's own, which is the food that was sent or the member's own of that
-- name. The catalogue's follow those of all parts, and an expectation lists their places.
create type candidate as (
  part integer, origin origin, likeness likeness,
  is_best_fit boolean,     -- no other reading fits the words better; of a row, it has all of the name's words
  fits_said boolean,       -- nor the user's words alone
  fits_state boolean,
  has_said_state boolean, said_picks integer,    -- how the user's words pick a reading
  has_named_state boolean, named_picks integer,  -- and how the caller's name does
  kcal numeric, unaccounted text[], category text, waste_pct numeric, food food, reading readings
);

-- candidates: what to look for in the catalogue.
create type lookup as (part integer, concept text, unit_key text, wants_rows boolean);

-- candidates: what foods like this one are like. Of a food that is not held against the catalogue, nothing is.
create type expectation as (
  part integer, kind text,
  is_sure boolean,         -- that these are the food's own, and not those of one like it
  has_same_food boolean, has_same_reading boolean,
  has_kinds boolean,       -- states or kinds to choose among
  density numeric, usual_g numeric, most_g numeric, waste_pct numeric, portions jsonb,
  readings integer,        -- how many of its candidates are
  rivals integer[],        -- the places of those that fit the user's words best
  candidates integer[]     -- the places of the catalogue's
);

-- candidates: where a span of energy comes from, the surest first.
create type span_basis as enum ('grown', 'span', 'readings', 'rows');

-- candidates: the energy in 100 g that such foods have, and the wider `bounds` of what is plausible.
create type energy_span as (part integer, basis span_basis, least_kcal numeric, most_kcal numeric, bounds numrange);

-- candidates: the energy of a part's candidates, summed up.
create type energies as (
  least_reading numeric, most_reading numeric, is_same boolean, is_picked boolean,
  least_same numeric,      -- if every best reading is the same food
  named_rows numeric[], like_rows numeric[],
  has_fitting_best boolean, first_best integer, first_any integer
);

create type sized_by as enum ('unit', 'words', 'memory', 'catalogue', 'caller', 'usual');

-- measure: what is known of a part's size before its food is chosen.
create type sizing as (
  whose sized_by, grams numeric, ml numeric, helping text, trusts_catalogue boolean,
  local_ml numeric         -- what such a can, bottle or shot holds where the member lives
);

-- measure: one unit of a food.
create type measure as (
  grams numeric, ml numeric,
  share numeric,           -- how many times it holds the basis of the figures; null where that would take a guess
  sized_by sized_by
);

-- measure: a candidate's claim to be the food, the strongest first.
create type claim as enum ('own', 'agreeing_reading', 'agreeing_row', 'plain_grown', 'callers', 'reading', 'row',
                           'similar_reading');

-- measure: a candidate, with what it is ranked by.
create type option as (
  candidate integer, can_be_measured boolean, claim claim, kcal_apart numeric,
  is_remembered boolean, is_plausible boolean, was_remembered boolean, is_stocked boolean, is_local boolean,
  measure measure
);

-- measure: why a reading was taken. `overruled` is said against the caller's name for it.
create type reading_reason as enum ('said', 'overruled', 'named', 'remembered', 'plausible', 'remembered_once',
                                    'stocked', 'local', 'default', 'recalled');

-- measure: a reading that the words leave open.
create type alternative as (kind text, reading_id text, label text, grams numeric, kcal_per_100g numeric, kcal numeric);

-- measure: the food that a part is, and one unit of it. It has no origin if nothing is the same food.
create type choice as (
  part integer, item integer, origin origin, likeness likeness, reason reading_reason, sized_by sized_by,
  is_absorbed boolean,     -- frying oil, of which only what the food takes up is counted
  is_waste_unknown boolean,
  kcal numeric, units_eaten numeric, grams numeric, ml numeric, share numeric,
  bulk numeric,            -- its weight, or a drink's volume, before its item's fraction
  gross_g numeric,         -- one unit as it was weighed, where some of that is not eaten
  helping text, alternatives alternative[],
  left_out text[],         -- in words, what was not eaten of a recipe
  food food, reading readings
);

-- measure: `recounted` is a count of the user's that the caller measured in another way.
create type stated_as as enum ('weight', 'volume', 'count', 'implied', 'recounted', 'kept');

-- measure: how the words give the amount of a part, or the fraction or amount of an item. `how` is null if they don't.
create type statement as (
  key integer, how stated_as, is_hedged boolean, is_from_answer boolean,
  used integer[],                         -- the places of its quantities
  count numeric, unit text, vessel text,  -- as spoken, where that differs from what was sent
  spoken_kcal numeric                     -- what it would come to at a number that contradicts it
);

-- account: a token, with the item that quotes it.
create type scene_token as (
  at integer, last integer, clause integer, item integer,
  is_named boolean,        -- it is one of that item's own words
  is_spare boolean,        -- it is in a quantity that no amount took
  is_naming boolean, is_unit boolean, is_negated boolean,
  role text, word text, stem text, senses text[], meaning text, facet text, run integer, modifies integer,
  chars int4range
);

-- account: what an item claims of the words that it quotes.
create type claimant as (
  item integer, span int4range, answers int4multirange, is_dish boolean, is_copy boolean,
  is_whole boolean,        -- its quote is about more than one food
  is_repeat boolean, has_figures boolean, is_reworded boolean, is_translated boolean, is_sure boolean,
  may_be_filled boolean, classes text[], facets text[], left_out text[],
  is_branded boolean,      -- its name has a brand, or a word that no dictionary has
  concept text, name_stems text[], said_stems text[]
);

-- account: what the items claim between them.
create type entry_claims as (
  quoted int4multirange, ignored int4multirange, answers int4multirange,
  closed_answers int4multirange,  -- those that name no more food
  first_quoted integer, items integer, quoted_items integer,
  has_label boolean, has_photo boolean, has_share boolean,
  halved_items integer[],
  classes text[], made_of text[], left_out text[], unit_keys text[],
  leading_stems text[],    -- the words of the parts' names, but for what each is
  meal_stems text[]        -- of the foods in the meal that it is added to
);

-- account: what a dish or a part is called, with the words of its classes and of the row that it was matched to.
create type claimed_name as (
  region int4multirange, naming naming,
  is_unsaid boolean,       -- no word of its quote names it
  class_stems text[], row_stems text[]
);

-- account: how a mention stands to the items that quote it, or to all if none does.
create type relation as (how kinship, names_unsaid boolean);

-- account: how a name stands in its sentence.
create type setting as (
  first integer, beyond integer, item integer,
  has_amount boolean, is_definite boolean, is_possessed boolean, is_likened boolean,
  is_listed boolean,       -- it is put forward as one more thing
  precedes_items boolean,
  has_name boolean,        -- a word beside it is its item's own
  is_first boolean,        -- food in its quote
  is_named_elsewhere boolean, lead scene_token, next scene_token
);

-- account: a quantity that no amount took, with the tokens around it.
create type spare_number as (
  place integer, item integer, tokens int4range,
  is_figure boolean,       -- of some part
  is_restated boolean,     -- it is the amount of the item before it again
  before scene_token, first scene_token, after scene_token
);

-- account: a `food` blocks, a `leftover` holds, an `unknown` word is listed, and what was `not_eaten` is read back.
-- So is a food that the caller `set_aside` and the user did not deny.
create type mark as enum ('food', 'leftover', 'unknown', 'not_eaten', 'set_aside');

-- account: the case that decided about a word. One that is accounted for has no mark.
create type verdict as (mark mark, reason text);

create type token_mark as (at integer, mark mark, reason text);

-- account: neighbouring words of one mark.
create type loose_text as (mark mark, text text, item integer);

-- decide: the gravest first.
create type outcome as enum ('block', 'ask', 'hold', 'assume', 'silent');

create type decision_reason as enum ('fault', 'check', 'hold', 'answered', 'settled', 'no_spread', 'material',
                                     'immaterial');

create type decision as (outcome outcome, reason decision_reason, finding finding);

-- render: something that was assumed about a part.
create type remark as (text text, kcal numeric, must_be_said boolean);

-- A recipe's ingredients, resolved.
create type recipe_draft as (parts part[], choices choice[], findings finding[], remarks text[]);
