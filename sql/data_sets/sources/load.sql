-- Deleted and not truncated, so that calls go on reading the old rows while a food table is added.
delete from source_words;
delete from source_foods;
delete from sources;

-- An added table joins the built-in ones. Where it is the whole of one, its rows take the place of theirs.
delete from staged_sources where source in (select id from added_sources where not is_removed);
insert into staged_sources
select id, title, licence, country, carbohydrate, credit, language, not is_removed from added_sources
where id not in (select source from staged_sources);
with replaced as (
  delete from staged_foods where id in (select food_id from added_foods where is_listed) returning *)
insert into staged_foods
select shaped.*
from added_foods added left join replaced on replaced.id = food_id,
  jsonb_populate_record(null::staged_foods, figures || jsonb_build_object(
    'number', 0, 'source', source_id, 'id', food_id, 'name', added.name, 'other_names', added.other_names,
    'category', added.category, 'is_listed', added.is_listed,
    'short_name', coalesce(replaced.short_name, figures ->> 'short_name'),
    'commonness', coalesce(replaced.commonness, (figures -> 'commonness')::real),
    'tags', coalesce(replaced.tags, figures ->> 'tags'))) shaped
where added.is_listed or food_id not in (select id from staged_foods);
insert into staged_portions
select food_id, key, value::numeric from added_foods, jsonb_each(portions);
update staged_foods set number = numbered.number
from (select id, row_number() over (order by is_added, source desc, number, id) as number
      from staged_foods join staged_sources using (source) where exists (select from added_sources)) numbered
where numbered.id = staged_foods.id;
analyze staged_foods (id, number, source), staged_portions (id), staged_sources;

insert into sources
select source, title, licence, country, credit, language, is_added,
       (select int4range(min(number), max(number), '[]') from staged_foods where source = staged_sources.source)
from staged_sources where source in (select source from staged_foods where is_listed);

-- Names repeat the parts between their commas, so each part is read once. A remark such as "8 grams protein per 8
-- ounce" does not make a yogurt a protein one.
create temporary table name_parts on commit drop as
select number, language, place, part
from staged_foods join staged_sources using (source),
  string_to_table(regexp_replace(coalesce(short_name, name), ' \([^)]*\)|, \d+ grams \w+ per [^,]*', '', 'g'), ', ')
    with ordinality as parts (part, place);

create temporary table read_parts on commit drop as
select batches.language, read.*
from (select language, array_agg(part) as parts
      from (select *, row_number() over () / 100 as batch from (select distinct language, part from name_parts) once)
        numbered
      group by language, batch) batches,
  rows from (unnest(parts), unnest(phrases_of(parts, batches.language)))
    as read (part, stems, terms, words, lead, tail, head, foods, unknown, facets, state, read_as, accented, telling);
analyze name_parts, read_parts (part);

create aggregate pg_temp.joined(text[]) (sfunc = array_cat, stype = text[], initcond = '{}');

create temporary table read_names on commit drop as
select number, pg_temp.joined(words) as words, pg_temp.joined(tail) as tail, pg_temp.joined(facets) as facets,
       pg_temp.joined(telling) as terms,
       (array_agg(lead::text order by place) filter (where head is not null))[1]::text[] as lead,
       (array_agg(head order by place) filter (where head is not null))[1] as head,
       min(state) filter (where state <> 'raw') as state, bool_or(state = 'raw') as is_raw
from name_parts join read_parts using (language, part) group by number;
analyze read_names (number);

-- No table lists added sugar, but a food without sugar has none.
update staged_foods set added_sugar = 0 where added_sugar is null and sugar_g = 0;

do $$
begin
  execute format($insert$
    insert into source_foods
    select id, number, source, name, category, words, coalesce(lead, '{}'), tail, head, facets,
           array(select family from facets where value = any (read_names.facets) and family is not null),
           coalesce(state, case when is_raw then 'raw' end), coalesce(string_to_array(tags, '|'), '{}'), diet, kcal,
           protein_g, carbs_g + case carbohydrate when 'without_fibre' then coalesce(fiber_g, 0) else 0 end, fat_g,
           fiber_g, sugar_g, alcohol_g, sizes.portions, density, jsonb_strip_nulls(jsonb_build_object(%s)),
           is_listed,
           -- The shelf that a short name leaves out may matter: "Candy, mint" is no herb.
           terms || case when short_name is not null then name_words(replace(name, short_name, '')) end, waste_pct,
           polyols_g
    from staged_foods join staged_sources using (source) join read_names using (number)
      left join (select id, jsonb_object_agg(unit, grams) as portions from staged_portions group by id) sizes using (id)
    $insert$, (select string_agg(format('%L, %1$I', nutrient), ', ') from nutrient_units));
end $$;

-- Names go from the general to the particular, so a word counts for more the earlier it comes. A food is the likelier
-- to be meant the fewer words it has, and the more commonly it is eaten.
with parts as materialized (
  select part, name_words(part) as words
  from (select distinct split_part(name, ',', place) as part from staged_foods, generate_series(1, 2) place) texts),
named as materialized (
  select number, own.words, lead.words as lead, second.words as second, facets, commonness,
         case when name like '%(%' then name_words(regexp_replace(name, '\([^)]*\)', '', 'g')) else own.words end
           as main_words,
         case when other_names is not null then name_words(other_names) end as other_words
  from staged_foods join read_names using (number)
    join parts lead on lead.part = split_part(name, ',', 1) join parts second on second.part = split_part(name, ',', 2),
    lateral (select name_words(name) as words offset 0) own
  where is_listed),
postings as (
  select number, word,
         case when word = any (lead) then 1 + 0.1 / cardinality(lead) when word = any (second) then 1
              when word = any (main_words || facets) then 0.92 else 0.8 end
           + case when word = any (main_words) then 0.02 else 0 end as gain,
         0.01 * coalesce(commonness, 0) - 0.06 * ln(greatest(cardinality(main_words), 1)::real) as prior
  from named, lateral (select distinct unnest(words || other_words || facets)) once (word))
insert into source_words (word, rarity, numbers, gains, priors)
select word, ln((select count(*) from staged_foods)::real / count(*)) + 2,
       array_agg(number), array_agg(gain), array_agg(prior)
from postings group by word;

-- A product with over twice what any food has was mistyped.
do $$
begin
  execute format('update nutrient_units set most_in_100g = 2 * (most -> nutrient)::numeric '
                 'from (select jsonb_strip_nulls(jsonb_build_object(%s)) as most from staged_foods) staged',
                 (select string_agg(format('%L, max(%1$I)', nutrient), ', ') from nutrient_units));
end $$;

drop aggregate pg_temp.joined(text[]);
analyze source_foods (food_id, number), source_words (word);
