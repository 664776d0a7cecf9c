-- Shapes the staged data files into the reference tables.
truncate reference_foods, reference_words, everyday_names, everyday_readings, nutrient_units;
delete from usda_foods where ndb_no between '28377' and '28396';
analyze usda_foods (ndb_no), usda_portions (ndb_no, measure), everyday (ndb_no);
set local work_mem = '64MB';
set local jit = off;

insert into nutrient_units (nutrient, unit, position)
select attname, case when attname = 'water' or attname like '%\_fat' then 'g'
                     when attname in ('selenium', 'vitamin_a', 'vitamin_d', 'vitamin_k', 'folate', 'vitamin_b12') then 'µg' else 'mg' end, attnum
from pg_attribute
where attrelid = 'usda_foods'::regclass and attnum >= (select attnum from pg_attribute where attrelid = 'usda_foods'::regclass and attname = 'water');

create temporary table usda_measures on commit drop as
with meanings as materialized (select measure, m.* from (select distinct measure from usda_portions) texts, read_usda_measure(measure) m),
sizes as (
  select ndb_no, m.unit, round(grams / amount, 3) as grams, round(grams / amount / m.ml, 5) as density, m.is_usual, seq
  from usda_portions join meanings m using (measure) where m.unit is not null and grams > 0)
select ndb_no, jsonb_object_agg(unit, trim_scale(grams) order by is_usual, seq desc) as portions,
       (array_agg(density order by is_usual desc, unit = 'cup' desc, unit = 'serving', seq) filter (where density between 0.01 and 2.2))[1] as density
from sizes group by ndb_no;

create temporary table named_foods on commit drop as
with parts as materialized (
  select part, name_words(part) as words
  from (select distinct split_part(name, ',', n) as part from usda_foods, generate_series(1, 2) n) texts)
select f.ndb_no, own.words, lead.words as lead, second.words as second,
       case when f.name like '%(%' then name_words(regexp_replace(f.name, '\([^)]*\)', '', 'g')) else own.words end as main_words,
       case when f.common_names is not null then name_words(f.common_names) end as other_words,
       f.name ~ '[A-Z]{3}' as is_branded, f.in_survey, f.food_group
from usda_foods f join parts lead on lead.part = split_part(f.name, ',', 1) join parts second on second.part = split_part(f.name, ',', 2),
  lateral (select name_words(f.name) as words offset 0) own;
analyze named_foods (ndb_no);

-- A freshly copied table holds its rows in the file's order.
insert into everyday_readings
select e.food, row_number() over (partition by e.food order by e.ctid), coalesce(e.reading, ''),
       -- A name holds "no oil" as two words, and the user's own words as one, since their "oil" is negated.
       array(select distinct spelling from unnest(string_to_array(e.picked_by, '|')) phrase, array_to_string(name_words(phrase), ' ') words,
               unnest(array[words, regexp_replace(words, '^(no|without) (\w+)$', 'no-\2')]) spelling),
       e.state, e.asks, 'usda_' || e.ndb_no, coalesce(e.stand_in, false),
       everyday_measures(e.food, e.usual_unit, e.usual_g, e.portions, case when e.stand_in is null then m.portions end, m.density)
         || jsonb_build_object('diet', e.diet, 'allergens', coalesce(string_to_array(e.allergens, '|'), '{}'))
         || case when e.stand_in then '{"micronutrients": null}' else '{}' end::jsonb
from everyday e left join usda_measures m using (ndb_no);

insert into everyday_names (name_key, words, food)
select distinct name_key(name), key_words(name), food
from everyday, unnest(food || string_to_array(synonyms, '|')) name;

insert into reference_foods (food_id, food_group, name, name_key, food)
select 'usda_' || f.ndb_no, f.food_group, f.name, words_key(n.words, f.name), jsonb_strip_nulls(jsonb_build_object(
  'food_id', 'usda_' || f.ndb_no, 'name', f.name, 'source', 'reference', 'per', '100g', 'kcal', kcal, 'protein_g', protein_g,
  'carbs_g', carbs_g, 'fat_g', fat_g, 'fiber_g', fiber_g, 'sugar_g', sugar_g, 'alcohol_g', alcohol_g,
  'portions', with_whole(m.portions, units_for_one(n.words)), 'density', m.density,
  'micronutrients', to_jsonb(f) - '{ndb_no,name,food_group,common_names,manufacturer,in_survey,refuse_pct,refuse,kcal,protein_g,carbs_g,fat_g,fiber_g,sugar_g,alcohol_g}'::text[]))
  || coalesce(plainest.overrides, '{}')
from usda_foods f join named_foods n using (ndb_no) left join usda_measures m using (ndb_no)
  -- A row named by its id has the portions of the everyday food that it most plainly is.
  left join (select distinct on (r.food_id) r.food_id, r.overrides
             from everyday_readings r join named_foods n on n.ndb_no = substr(r.food_id, 6) where not r.stand_in
             order by r.food_id, name_words(r.food) <@ n.words desc, char_length(r.food), r.position) plainest
    on plainest.food_id = 'usda_' || f.ndb_no;

-- Leading names that are categories or brands name no food that could be dropped.
insert into food_terms (name_key)
select name_key from everyday_names
union
select name_key(lead) from (select distinct split_part(name, ',', 1) as lead from usda_foods where food_group not like 'American Indian%') leads
where lead !~ '[A-Z]{3}|''|^(Restaurant|Fast [Ff]ood|Beverage|School|Babyfood|Spices|Leavening|Formulated|Toppings|Gums|Mollusks|Spot|Drum|Sucker)'
on conflict do nothing;

-- USDA names go from the general to the particular, so a word counts for more the earlier it comes. A food is the
-- likelier to be meant the fewer words it has, and if people really eat it: it is an everyday food or in the survey.
insert into reference_words (word, rarity, ndb_nos, gains, priors)
select word, ln(9000.0 / count(*)) + 2, array_agg(ndb_no::integer), array_agg(gain), array_agg(prior)
from (
  select n.ndb_no, w.word,
         case when w.word = any (n.lead) then 1 + 0.1 / cardinality(n.lead) when w.word = any (n.second) then 1
              when w.word = any (n.main_words) then 0.92 else 0.8 end
           + case when w.word = any (n.main_words) then 0.02 else 0 end as gain,
         0.05 * (r.food_id is not null)::integer + 0.03 * n.in_survey::integer - 0.02 * n.is_branded::integer
           - 0.08 * (n.food_group in ('Baby Foods', 'American Indian/Alaska Native Foods'))::integer
           - 0.06 * ln(greatest(cardinality(n.main_words), 1)) as prior
  from named_foods n
    left join (select distinct food_id from everyday_readings where not stand_in) r on r.food_id = 'usda_' || n.ndb_no,
    lateral (select distinct unnest(n.words || n.other_words)) w (word)) postings
group by word;

analyze reference_foods, reference_words, everyday_names, everyday_readings, food_terms, food_kin, words;
