-- What each stage of intake gives. A list is in the order of the parts or items that it is about, unless its rows say.

-- request: a named thing, as the caller sent it.
create type item as (
  position integer,
  number integer,          -- of the caller's item, which same_as can turn into several
  corrects_id bigint,
  name text, name_key text, is_named boolean,
  said text, from_photo boolean,
  numerator numeric, denominator numeric,
  new_fraction numeric,    -- the share of that which the words have to state
  gaps jsonb,
  without text[], changes jsonb,
  day_log_id bigint,       -- in a copy of a day, the log whose meal and time it keeps
  source_stems text[],     -- how a copy's source was referred to
  is_copy boolean,         -- taken unchanged from an earlier log
  counted numeric,         -- of a copy
  first_part integer, last_part integer
);

-- request: one ingredient.
create type part as (
  item integer,
  field text,              -- where it is in the arguments, for errors
  name text, name_key text,
  origin text,             -- what its figures come from: name, caller, id or kept
  food food,               -- unless that is its name
  kj numeric,
  amount numeric, unit text, unit_key text,
  base units,              -- the unit, less any word for its size
  unit_size text,
  grams_per_unit numeric, ml_per_unit numeric, size_is_given boolean,
  is_estimated boolean,
  is_gross boolean, waste_g numeric,
  allergens text[],        -- that the caller knows of
  leavings jsonb,          -- of a saved recipe: each ingredient's `food`, and the `fraction` of it that was eaten
  kept item_ingredients,   -- the earlier log's, in a copy or a correction
  keeps_amount boolean, keeps_count boolean, keeps_size boolean
);

-- rules: what every rule returns. `class` is fault, contradiction, doubt, check or hold.
create type finding as (
  class text, code text, item integer, kind text, spread numeric,
  is_remembered boolean,   -- the member has settled this before
  message text, question text, details jsonb
);

create type request as (items item[], parts part[], faults finding[], remarks text[], source_log_ids bigint[]);

-- anchor: where an item is in the words.
create type anchor as (
  span int4range, chars int4range, answers int4multirange, answered text[], lost_answers text[], shares_quote boolean,
  region int4multirange,   -- the span and the answers
  open_answers int4multirange,  -- those about what went into it, which may name more food
  clause integer           -- in which the span starts
);

-- evidence: the caller's name for a part or a dish, and the concept that it names.
create type naming as (phrase phrase, match concept_match, concept concepts);

-- evidence: a known food in the words. One that only the member or the dictionary knows has no concept.
create type mention as (span int4range, concept concepts, is_kind boolean, is_own boolean, name_stems text[]);

-- evidence: one fact. `voice` is user, caller or hint, strongest first. Without a part it is about the whole entry.
create type evidence as (part integer, facet text, value text, span int4range, voice text);

-- evidence: a quantity that may be a part's amount. `standing` is own, answer, loose for one outside every quote, or
-- name for one that the caller's name holds.
create type spoken_amount as (part integer, place integer, standing text);

-- evidence: a part's facts, gathered.
create type description as (
  naming naming,
  is_renamed boolean,      -- the user named a more particular food than the caller did
  said_terms text[], said_words text[], said_state text, hinted_state text,
  families text[], adds_fat boolean, has_fat_beside boolean,
  size text, size_factor numeric, is_unusual_size boolean,
  hedge text,              -- vague, or slight for "a bite"
  percent numeric,
  is_mentioned boolean, is_figure_said boolean,
  said_telling text[],     -- the user's terms that a food has to account for, beside those of the caller's name
  weighed_as text,         -- gross or edible
  has_own_size boolean     -- a menu item or a sealed single pack
);

-- recall
create type memory as (
  key text,
  saved food,              -- the household's food of this name
  shortened food,          -- else the one that the name is short for, or that the member picked for it
  picked_id text,
  past food,               -- what was last logged under it
  is_past_stocked boolean,
  reading_id text, reading_least_g numeric, reading_most_g numeric,
  size_units text[], sizes numeric[],  -- of one of each unit
  helpings numeric[],      -- of all that was eaten
  accepted_kcal numeric[],
  last_grams numeric, last_ml numeric, last_share numeric, last_kcal numeric,
  stocked_readings text[]
);

-- recall: a make-up of a meal, and how often it was eaten lately.
create type habit as (meal_id bigint, type text, foods text, kcal numeric, times integer);

-- request: what a same_as refers to. Without a clear habit, `choices` are those to ask about.
create type copy_source as (items log_items[], is_day boolean, choices habit[]);

-- candidates: a food is the `same` as the one named only if it accounts for every word.
create type likeness as enum ('same', 'similar');

-- candidates: `origin` is that of a part, or saved, past, reading or row.
create type candidate as (
  origin text, likeness likeness, food food, reading readings,
  unaccounted text[],
  fits_state boolean,
  has_said_state boolean, said_picks integer,    -- how the user's words pick a reading
  has_named_state boolean, named_picks integer,  -- and how the caller's name does
  is_best_fit boolean,     -- no other reading fits the words better; of a row, it has all of the name's words
  category text, waste_pct numeric
);

-- candidates: where a span of energy comes from, the surest first.
create type span_basis as enum ('grown', 'span', 'readings', 'rows');

-- candidates: what foods like this one are like.
create type expectation as (
  kind text, portions jsonb, density numeric, usual_g numeric, most_g numeric,
  is_sure boolean,         -- that these are the food's own, and not those of one like it
  waste_pct numeric,
  basis span_basis, least_kcal numeric, most_kcal numeric,
  bounds numrange          -- the energy in 100 g that is plausible
);

create type shortlist as (candidates candidate[], expected expectation);

-- measure: what is known of a part's size before its food is chosen. `whose` is words or memory.
create type size_facts as (
  whose text, grams numeric, ml numeric, helping text, trusts_catalogue boolean,
  local_ml numeric,        -- what such a can, bottle or shot holds where the member lives
  is_one_thing boolean     -- at most one was eaten, so figures per serving are its own
);

-- measure: one unit of a candidate. `sized_by` is unit, words, memory, catalogue, caller or usual.
create type measure as (
  grams numeric, ml numeric,
  share numeric,           -- how many times it holds the basis of the figures; null where that would take a guess
  sized_by text
);

-- measure: a reading that the words leave open.
create type alternative as (kind text, label text, grams numeric, kcal_per_100g numeric, kcal numeric);

-- measure: a candidate's claim to be the food, the strongest first.
create type claim_to_be as enum ('own', 'agreeing_reading', 'agreeing_row', 'plain_grown', 'callers', 'reading', 'row',
                                 'similar_reading');

create type choice as (
  origin text, likeness likeness, food food, reading readings, measure measure,
  units_eaten numeric, kcal numeric,
  reason text, alternatives alternative[], helping text,
  gross_g numeric,         -- one unit as it was weighed, where some of that is not eaten
  is_waste_unknown boolean,
  is_absorbed boolean,     -- frying oil, of which only what the food takes up is counted
  left_out text[]          -- in words, what was not eaten of a recipe
);

-- measure: how the words give an amount. `how` is weight, volume, count, implied, recounted or kept; null if they
-- don't.
create type statement as (
  how text, used integer[], is_hedged boolean,
  count numeric, unit text, vessel text,  -- as spoken, where that differs from what was sent
  spoken_kcal numeric,                    -- what it would come to at a number that contradicts it
  is_from_answer boolean
);

-- account: `mark` is food, leftover, unknown or not_eaten, or null for a word that is accounted for.
create type mark as (at integer, mark text, reason text);

-- account: neighbouring words of one mark.
create type loose_text as (mark text, text text, item integer);

-- account: the words, and what the items have claimed of them.
create type scene as (
  tokens token[], item_at integer[], is_named boolean[], spare int4multirange,
  classes text[],          -- of every part
  made_of text[],          -- the ordinary parts of every part
  left_out text[]          -- the stems of every `without`
);

-- account: what a dish or a part is called, and the row that it was matched to.
create type claim as (
  region int4multirange, naming naming,
  is_unsaid boolean,       -- the caller's name for a part that no word of its quote names
  class_stems text[], row_stems text[]
);

-- account: how a mention stands to the items that quote it, or to all if none does: the `same` food, a `class` above or
-- below one, a word of the `row` that one was matched to, a slight `part` of one, or null.
create type relation as (how text, names_unsaid boolean);

-- account: how a name stands in its sentence.
create type setting as (
  lead token, next token, has_amount boolean, is_definite boolean, has_name boolean, is_first boolean,
  is_named_elsewhere boolean, is_possessed boolean, is_likened boolean
);

-- decide: `outcome` is block, ask, hold, assume or silent.
create type decision as (finding finding, outcome text, reason text);

-- Food on its way through the stages. `purpose` is meal, correction, recipe or stock.
create type draft as (
  member users, purpose text,
  is_eaten_out boolean,
  method text,             -- a recipe's name and steps
  meal_stems text[],       -- of the foods in the meal that it is added to
  recipe_key text,         -- so that a recipe is not its own ingredient
  speech speech,
  items item[], parts part[], faults finding[], remarks text[], source_log_ids bigint[],
  anchors anchor[], quoted int4multirange, ignored int4multirange,
  namings naming[], dishes naming[], mentions mention[], evidence evidence[], amounts spoken_amount[],
  descriptions description[],
  memories memory[],
  shortlists shortlist[], dish_expectations expectation[],
  choices choice[], shares statement[], statements statement[], dish_statements statement[],
  marks mark[], loose loose_text[]
);

-- account: a draft and its scene, cut down to what the tokens in `span` depend on.
create type passage as (draft draft, scene scene, span int4range);
