-- Words inside functions' strings that belong in data. A string with a space is a message, which may say anything,
-- unless it is compared or matched.
with ids (id) as (
  select unnest(senses || role || meaning) from lexicon where not is_dictionary
  union select unnest(array[unit, kind]) from units
  union select unnest(array[value, facet, family]) from facets
  union select unnest(tags || kind) from concepts
  union select tag from kitchen_tags
  union select nutrient from nutrient_units
  union select unnest(allergens) from allergy_names
  union select diet from readings
  union select attname from pg_attribute join pg_class on pg_class.oid = attrelid
        where relnamespace::regnamespace::text like 'macromcp%'
  -- Fields, arguments and values of our own that happen to be English words.
  union select unnest(string_to_array(
    'about any half abv add alcohol app basis bought carbs cart change clock correction dash dozen error etc extra fast fat fiber from '
    'ingredient left leftover local log lots low macros min named notes now null one out plan protein recipe remaining salt '
    'compare complete mixed first freezer fridge less more other since step week workout same say shared sugar sure tomorrow total use usual vegetable weighed your', ' '))),
exceptions (functions, words, reason) as (values
  ('stem_of', 'che shes', 'the endings of English plurals, which are rules rather than words'),
  ('exercise_key', 'press', 'English exercise names that are written as one word or two'),
  ('weight_unit_key length_unit_key', 'inch kgs kilogram lbs', 'the spellings that an argument accepts'),
  ('amount_text item_text plural_text spoken_name', 'and with', 'they shorten names for a reply, which is English'),
  ('named_range', 'this year', 'the ranges that an argument accepts'),
  ('keep_posted_steps steps_posted_for', 'hour minute', 'the fields of date_trunc'),
  ('nutrient_title', 'fibre', 'its spelling in a reply')),
-- Each string with the code before it. Those of one list or concatenation are a run, which has one use.
pieces as (
  select proname, place, piece[1] as code, piece[2] as literal,
         count(*) filter (where piece[1] !~ '^\s*(,|\|\|)\s*$') over (partition by pg_proc.oid order by place) as run,
         lead(piece[1]) over (partition by pg_proc.oid order by place) as code_after
  from pg_proc, regexp_matches(regexp_replace(prosrc, '--[^\n]*', '', 'g') || '''''',
                               '([^'']*)''((?:[^'']|'''')*)''', 'g') with ordinality as matched (piece, place)
  where pronamespace = 'macromcp_logic'::regnamespace
    and obj_description(pg_proc.oid, 'pg_proc') is distinct from 'Made from a data file.'),
literals as (
  select proname, literal,
         first_value(code) over (partition by proname, run order by place)
           ~ ('((?<!:)=|<>|~\*?|&&|@>|<@|\?[|&]?|\m(i?like|in|any|all|when|distinct from|similar to))[\s(]*(array\[)?$'
              '|\m(regexp_\w+|strpos|starts_with|split_part|replace|substring|position|array_position|array_remove)'
              '\((([^(),]|\([^()]*\))*(,|\mfrom))?\s*$')
         or code_after ~ '^\s*(=|<>|!?~|&&|@>|<@|(not )?(i?like|in)\M)' as is_compared
  from pieces),
found as (
  select distinct proname, word
  from literals, regexp_split_to_table(regexp_replace(literal, '\[\w+\]|@[.\w]* starts with', '', 'g'), '[^[:alpha:]_]+') word
  where (strpos(literal, ' ') = 0 or is_compared) and char_length(word) > 2
    and word not in (select id from ids where id is not null)
    and not exists (select from exceptions
                    where proname = any (string_to_array(functions, ' ')) and word = any (string_to_array(words, ' ')))
    and (exists (select from lexicon where lexicon.word = word.word and rest = '{}' and not is_dictionary and role <> 'word')
         or exists (select from food_names where stems = array[word] and language = 'en')))
select string_agg(line, E'\n' order by line)
from (select proname || ': ' || string_agg(word, ' ' order by word) as line from found group by proname) lines
