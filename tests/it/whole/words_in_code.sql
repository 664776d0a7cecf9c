-- Words inside functions' strings that belong in data. A string with a space is a message, which may say anything.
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
    'first freezer fridge less more other since step week workout same say shared sugar sure tomorrow total use usual vegetable weighed your', ' '))),
exceptions (function, reason) as (values
  ('stem_of', 'a stored key keeps its meaning, whatever the data says'),
  ('name_words', 'a stored key keeps its meaning, whatever the data says'),
  ('unstemmed', 'it undoes stem_of'),
  ('weight_unit_key', 'the spellings that an argument accepts'),
  ('length_unit_key', 'the spellings that an argument accepts'),
  ('checked_measurement', 'the spellings that an argument accepts')),
found as (
  select distinct proname, word
  from pg_proc, regexp_matches(regexp_replace(prosrc, '--[^\n]*', '', 'g'), '''((?:[^'']|'''')*)''', 'g') literal,
    regexp_split_to_table(literal[1], '[^[:alpha:]_]+') word
  where pronamespace = 'macromcp_logic'::regnamespace and strpos(literal[1], ' ') = 0 and char_length(word) > 2
    and proname not in (select function from exceptions) and word not in (select id from ids where id is not null)
    and (exists (select from lexicon where lexicon.word = word.word and rest = '{}' and not is_dictionary and role <> 'word')
         or exists (select from food_names where stems = array[word] and language = 'en')))
select string_agg(line, E'\n' order by line)
from (select proname || ': ' || string_agg(word, ' ' order by word) as line from found group by proname) lines
