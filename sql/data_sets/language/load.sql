truncate units, unit_names, zones, countries, facets, nutrient_units, lexicon, allergy_names, neutral_words;

insert into units
select unit, kind, grams, ml, usual_ml, most_g, coalesce(holds_several, false), coalesce(served, false),
       coalesce(solid, false)
from staged_units where means is null;
insert into zones table staged_zones;
insert into countries
select country, name, language,
       array(select name_key(each) from unnest(name || string_to_array(other_names, '|')) each),
       coalesce(carbs, 'with_fiber'), coalesce(energy_unit, 'kcal'), string_to_array(coalesce(weight_units, 'kg'), '|'),
       currency
from staged_countries;
insert into facets
select value, facet, state, family, coalesce(adds_fat, false), size_factor, least_factor, most_factor,
       string_to_array(unless, '|'), most_sugar_g, most_fat_g
from staged_facets;
insert into neutral_words
select distinct stem_of(folded(word)), scope from staged_neutral_words, string_to_table(words, '|') word;
insert into nutrient_units (nutrient, unit, position, label_names, barcode_name, is_rare)
select nutrient, unit, position, coalesce(string_to_array(label_names, '|'), '{}'), barcode_name, coalesce(rare, false)
from staged_nutrients;
insert into allergy_names
select distinct name_key(name), coalesce(string_to_array(allergens, '|'), '{}')
from staged_allergies, unnest(string_to_array(names, '|')) name;

create function pg_temp.spelled(p_text text) returns text[] language plpgsql as $$
declare
  v_folded text := folded(p_text);
begin
  if v_folded ~ '^[a-z]+( [a-z]+)*$' then
    return string_to_array(v_folded, ' ');
  end if;
  return array(select word from unnest(pieces_of(plain_text(case p_text when '-' then ' - ' else p_text end))));
end $$;

create temporary table listed on commit drop as
select position, language, role, meaning, value, phrase, spelling[1] as word,
       array(select case when is_word(word) then stem_of(word) else word end from unnest(spelling[2:]) word) as rest
from staged_words, unnest(string_to_array(words, '|')) phrase,
  pg_temp.spelled(regexp_replace(phrase, '^=(?=.)', '')) spelling;

-- A unit as an argument may be in any language. Where two disagree, English wins.
with spellings as (
  select distinct on (name) name, meaning
  from (select array_to_string(name_words(phrase), ' ') as name, meaning, language, position from listed
        where role = 'unit'
        union all select array_to_string(name_words(unit), ' '), unit, 'shared', 0 from staged_units) names
  order by name, language not in ('shared', 'en'), position)
insert into unit_names
select distinct on (name, country) name, country, means
from spellings, lateral (select unnest(coalesce(string_to_array(country, '|'), '{""}')) as country, means
                         from staged_units where unit = meaning and means is not null
                         union all select '', meaning) local
order by name, country, means = meaning;

-- A word is `food` if it is a food's whole name, and `food_word` if it starts one.
create temporary table food_words on commit drop as
select language, stem_of(spelling[1]) as word, bool_or(cardinality(spelling) = 1) as is_name
from (select language, ltrim(unnest(string_to_array(names, '|')), '~') as name from staged_food_words
      union all select 'en', name from staged_concept_words) names, pg_temp.spelled(name) spelling
group by 1, 2;

with senses as (
  select listed.*, staged_units.kind, coalesce(value, grams, ml) as size,
         -- These only add to what a word is.
         role in ('counted_in_spoons', 'also_in_names', 'also_a_pronoun', 'also_an_answer', 'elsewhen', 'resembling',
                  'preparing', 'cooking', 'joins_numerals', 'decimal_point', 'names_a_form', 'food_part',
                  'slight', 'likening', 'possessive', 'filling', 'correcting',
                  'customary', 'doubling', 'dating', 'days', 'ago', 'long_ago', 'meal_deal', 'eaten_out',
                  'someone_else', 'the_rest', 'abbreviated') as is_tag,
         case when role = 'symbol' or phrase like '=_%' then phrase end as written
  from listed
    left join (select distinct on (unit) unit, kind, grams, ml from staged_units order by unit, ml) staged_units
    on role in ('unit', 'symbol') and unit = meaning),
entries as (
  select distinct on (language, word, rest, written) language, word, rest, written, meaning, size as value, kind,
         case when is_tag then 'filler' when kind in ('weight', 'volume') then 'unit'
              when kind in ('vessel', 'size') then kind when kind is not null then 'portion' else role end as role,
         array_agg(role) over same || array_agg(meaning) over same as senses
  from senses window same as (partition by language, word, rest, written)
  order by language, word, rest, written, is_tag, position)
insert into lexicon
select distinct on (language, form, rest, written) form, rest, language, written,
       role in ('word', 'unit', 'vessel', 'portion', 'size', 'energy', 'nutrient', 'part', 'scale', 'time', 'meal',
                'class', 'place', 'ordinary', 'qualifier', 'brand'),
       false, role, meaning, entries.value, facet, state,
       -- A unit's kind is its first sense.
       array_remove(kind || senses, null)
from entries left join facets on facets.value = meaning and role in ('qualifier', 'size'),
  -- A token is looked up as typed and by its stem, so a singular is listed under its stem too.
  lateral (values (word, 0),
                  (case when word not like '%s' and rest = '{}' then stem_of(word) end, 1)) forms (form, rank)
where form is not null
order by language, form, rest, written, rank;

update lexicon set
  senses = senses || array_remove(array['food_word', case when is_name and rest = '{}' then 'food' end], null),
  role = case when is_name and rest = '{}' and role in ('place', 'ordinary', 'brand') then 'word' else role end
from food_words
where food_words.word = stem_of(lexicon.word) and lexicon.language in (food_words.language, 'shared')
  and coalesce(written, '') not like '=%';

-- The shared dictionary is part of every other, so that a word which both have keeps all its senses.
insert into staged_dictionary
select own.language, word, senses
from staged_dictionary shared, (select distinct language from staged_dictionary where language <> 'shared') own
where shared.language = 'shared';

insert into lexicon (word, rest, language, has_plural, is_dictionary, role, senses)
select word, '{}', language, true, not bool_or(is_named), 'word', string_to_array(string_agg(senses, '|'), '|')
from (select distinct language, stem_of(form) as word, senses, false as is_named
      from staged_dictionary, string_to_table(folded(word), '|') form where language <> 'shared'
      union all
      select language, word, case when is_name then 'food_word|food' else 'food_word' end, true from food_words) words
group by language, word;

drop function pg_temp.spelled;
analyze units, unit_names, zones, facets, lexicon (word);
