-- Deleted and not truncated, as the sources are.
delete from local_rows;
delete from local_sizes;
delete from yields;
delete from kitchen_tags;
delete from food_names;
delete from readings;
delete from concepts;
delete from categories;
analyze staged_concepts, staged_readings, staged_sizes, staged_keys;
insert into categories table staged_categories;
insert into kitchen_tags table staged_tags;

-- Nothing has been added to what is grown and still raw.
update source_foods set micronutrients = '{"added_sugar": 0}' || micronutrients
where state = 'raw' and category in (select category from categories where kind = 'grown');

create function pg_temp.listed(p_text text) returns text[] language sql immutable
  return coalesce(string_to_array(p_text, '|'), '{}');

insert into local_sizes
select unit, each_concept, country, position, ml
from staged_local_sizes sizes, unnest(pg_temp.listed(sizes.concept)) listed (each_concept),
  unnest(pg_temp.listed(countries)) country;

create temporary table texts on commit drop as
select 'name' as kind, concept as owner, language, ltrim(name, '~') as text, name like '~%' as is_kind
from (select concept, language, unnest(pg_temp.listed(names)) as name from staged_names
      union all select id, 'en', name from staged_concepts) names
union all select 'pick', id, 'en', unnest(pg_temp.listed(picked_by)), false from staged_readings
union all select 'label', id, 'en', label, false from staged_readings where label is not null;

create temporary table read_texts on commit drop as
with once as (select distinct language, text from texts),
batches as (
  select language, array_agg(text) as texts from (select *, row_number() over () / 100 as batch from once) numbered
  group by language, batch)
select texts.*, stems, terms, tail, head, facets, accented
from texts join (
  select batches.language, text, stems, terms, tail, head, facets, accented
  from batches, rows from (unnest(texts), unnest(phrases_of(texts, language)))
    as read (text, stems, terms, words, lead, tail, head, foods, unknown, facets, state, read_as, accented)
  ) read using (language, text);
create index on read_texts (owner);
analyze read_texts (owner, kind);

insert into food_names
select distinct owner, language, stems_of(text), terms, head, tail <> '{}', is_kind, accented
from read_texts where kind = 'name' and terms <> '{}';

-- A reading's portions and density: its row's, then every word for "one of it", then the file's own.
create function pg_temp.measures(
  p_name text, p_reading staged_readings, p_listed text, p_row source_foods, out portions jsonb, out density numeric
) language plpgsql as $$
declare
  v_usual text := unit_key(p_reading.usual_unit, 'US', p_reading.id);
  v_own jsonb := jsonb_build_object(v_usual, p_reading.usual_g) || coalesce((
    select jsonb_object_agg(unit_key(split_part(pair, '=', 1), 'US', p_reading.id),
                            nullif(split_part(pair, '=', 2), '')::numeric)
    from unnest(pg_temp.listed(p_listed)) pair), '{}');
  v_words text[] := name_words(p_name);
  v_noun text := v_words[cardinality(v_words)];
  v_for_one text[] := case
    when v_usual = 'slice' then '{piece}'
    when v_usual in ('serving', 'scoop', 'square', 'rasher', 'shot', 'bag', 'packet') or not is_counted(v_usual)
      then '{}'
    else array['whole', 'piece', 'item', 'unit', 'each', 'medium', v_noun] end;
begin
  portions := coalesce(case when p_reading.stand_in is null then
    with_whole(p_row.portions, '{fruit,item,each}' || v_words[:4] || '{medium}') end, '{}');
  density := (select round(value::numeric / ml, 5) from jsonb_each(v_own) join units on unit = key
              where ml is not null and value <> 'null' order by ml desc limit 1);
  -- The row's spoons and cups would disagree with a density that the file corrects.
  if density is not null then
    portions := portions - '{cup,tbsp,tsp,fl_oz,quart,pint_us}'::text[];
  end if;
  density := coalesce(density, p_row.density, (select c.density from categories c where category = p_row.category));
  -- One grape is no serving.
  if p_reading.usual_g >= 10 or not is_counted(v_usual) then
    v_for_one := v_for_one || '{serving}'::text[];
  end if;
  portions := portions || coalesce((
    select jsonb_object_agg(one, p_reading.usual_g) from unnest(v_for_one) one left join units on unit = one
    where coalesce(kind, '') not in ('weight', 'volume', 'vessel') and not (one = 'medium' and portions ? one)), '{}')
    || v_own;
  -- The file's weight for one blueberry is that of a whole one.
  if not portions ? 'whole' and v_own -> v_noun <> 'null' then
    portions := with_whole(portions, array[v_noun]);
  end if;
  portions := jsonb_strip_nulls(jsonb_build_object('tin', portions -> 'can') || portions);
end $$;

insert into readings
select reading.id, concept, row_number() over (partition by concept order by line), coalesce(reading.label, ''),
       array(select distinct array_to_string(terms, ' ') from read_texts
             where owner = reading.id and kind = 'pick' and terms <> '{}'),
       coalesce((select terms from read_texts where owner = reading.id and kind = 'label'), '{}'), said.facets,
       array(select family from facets where value = any (said.facets) and family is not null
             union select 'dried' where reading.state = 'dry'),
       reading.state, asks, pg_temp.listed(countries), reading.food_id, coalesce(stand_in, false),
       stand_in is null and row_number() over (
         partition by reading.food_id, stand_in
         order by keys.food is null, name_words(concepts.name) <@ name_words(source.name) desc,
                  char_length(concepts.name), line) = 1,
       coalesce(reading.label, '') in ('', 'regular', 'plain'),
       measures.portions, measures.density, least_g, reading.most_g, bought_as, reading.diet,
       pg_temp.listed(allergens), coalesce(keys.stock_key, reading.id), coalesce(keys.food_id, reading.food_id), '{}',
       nullif(coalesce(reading.waste_pct, source.waste_pct), 0), '{}'
from staged_readings reading join staged_concepts concepts on concepts.id = concept
  join source_foods source using (food_id)
  left join staged_sizes sizes on sizes.reading = reading.id left join staged_keys keys on keys.reading = reading.id,
  pg_temp.measures(concepts.name, reading.*, sizes.portions, source) measures,
  lateral (select array(
    select unnest(facets) from read_texts
    where (owner = reading.id and kind <> 'name')
      or (owner = concept and kind = 'name' and language = 'en' and not is_kind)
    union select unnest(source.facets) where stand_in is null) as facets) said;

-- The row of each added table that is the same food as a reading. One that is far from it has another's code by now.
create temporary table same_rows on commit drop as
select reading.id as reading_id, added.food_id, local.portions, local.density, sources.country,
       reading.stand_in or sources.country <> own_source.country as takes_its_place
from staged_table_rows listed cross join jsonb_each_text(to_jsonb(listed)) codes (source_id, code)
  join added_foods added using (source_id, code) join sources on sources.id = source_id
  join source_foods local on local.food_id = added.food_id
  join readings reading on reading.id = listed.reading
  join source_foods own on own.food_id = reading.food_id join sources own_source on own_source.id = own.source_id
where added.is_listed
  and greatest(local.kcal, own.kcal)
        <= tolerance('same_row_times') * least(local.kcal, own.kcal) + tolerance('same_row_kcal');

-- Its portions fill the reading's gaps, but not one that the file leaves empty on purpose.
update readings
set portions = same.portions - array(select unit_key(split_part(pair, '=', 1), 'US', id)
                                     from unnest(pg_temp.listed(sizes.portions)) pair)
                 - case when readings.density is null then '{}' else '{cup,tbsp,tsp,fl_oz}'::text[] end
               || readings.portions,
    density = coalesce(readings.density, same.density)
from same_rows same left join staged_sizes sizes on sizes.reading = reading_id
where reading_id = readings.id and same.portions is not null;
analyze readings, food_names;

create temporary table ancestors on commit drop as
with recursive ancestors (id, class) as (
  select id, id from staged_concepts
  union
  select ancestors.id, unnest(pg_temp.listed(is_a)) from ancestors join staged_concepts parent on parent.id = class)
table ancestors;

create temporary table name_terms on commit drop as
select id, array_agg(distinct term) as terms
from ancestors join food_names on concept = class, unnest(terms) term
where language = 'en' and not is_kind
  and (class = id or cardinality(terms) = 1 or terms = name_words(replace(class, '_', ' ')))
group by id;
analyze ancestors, name_terms;

-- What a reading accounts for: its concept's names, its picks, label and portions, its row's name, and what is true of
-- it unsaid. Lentils are dried whether or not they have since been cooked.
update readings
set terms = array(select distinct unnest(names.terms || said.terms || implied_facets(said.terms || own.families,
                                                                                     source))
                  order by 1),
    heads = array(select unnest(names.terms) union select jsonb_object_keys(own.portions) order by 1)
from readings own join source_foods source using (food_id) left join name_terms names on names.id = own.concept,
  lateral (select string_to_array(array_to_string(own.picks, ' '), ' ') || own.label_terms
    || array(select jsonb_object_keys(own.portions)) || case when not own.stand_in then source.terms end
    || case when own.portions ? 'can' and own.state is null then '{canned}'::text[] end
    || array(select 'dried' from readings kin where kin.concept = own.concept and kin.state = 'dry'
               and own.state <> 'raw' limit 1) as terms) said
where own.id = readings.id;

with inherited as materialized (
  select ancestors.id, array_agg(class) as classes, string_agg(goes_with, '|') as goes_with,
         string_agg(tags, '|') as tags
  from ancestors left join staged_concepts parent on parent.id = class group by ancestors.id),
terms as materialized (
  select id, array_agg(term) as terms
  from (select id, unnest(terms) as term from name_terms
        union
        select concept, unnest(string_to_array(array_to_string(picks, ' '), ' ') || label_terms
                               || array(select jsonb_object_keys(readings.portions))
                               || case when not stand_in then words end)
        from readings join source_foods using (food_id)) known
  group by id)
insert into concepts
select id, name, kind,
       id not in (select concept from readings) and id in (select class from ancestors where class <> id),
       classes, pg_temp.listed(made_of), pg_temp.listed(needs),
       array(select distinct unnest(pg_temp.listed(inherited.goes_with))),
       coalesce(flavoured, false), most_g, array(select distinct unnest(pg_temp.listed(inherited.tags))), staple_rank,
       coalesce(terms, '{}'), least_kcal, most_kcal
from staged_concepts concept join inherited using (id) left join terms using (id);

insert into yields (cooked_key, raw_key, factor)
select cooked.stock_key, raw.stock_key, yield
from staged_readings join readings cooked using (id) join readings raw on raw.id = cooked_from
order by line on conflict do nothing;

-- Where a table of the member's own country has this very food, its row takes the place of the built-in one.
insert into local_rows select reading_id, country, food_id from same_rows where takes_its_place;

-- So does a row with its very name. Only a food of one reading is sure enough, and a row that is far from it is in some
-- other state.
insert into local_rows
select distinct on (reading.id, sources.country) reading.id, sources.country, local.food_id
from sources join source_foods local on source_id = sources.id
  join food_names name on name.language = sources.language and name.terms[1] = local.words[1] and not is_kind
  join (select concept from readings group by concept having count(*) = 1) sole using (concept)
  join readings reading using (concept) join source_foods own on own.food_id = reading.food_id
where is_added and local.is_listed and name.terms <@ (local.words || local.facets) and local.words <@ name.terms
  and local.families <@ reading.families
  and (local.state is null or local.state = coalesce(reading.state, 'raw') or local.state = own.state)
  and (stand_in or sources.country <> (select country from sources built_in where id = own.source_id))
  and abs(local.kcal - own.kcal) <= greatest(case when stand_in then 0.35 else 0.25 end * own.kcal, 10)
order by reading.id, sources.country, cardinality(local.facets), char_length(local.name), local.number
on conflict do nothing;

-- A row that stands behind an everyday food is the likelier to be meant.
update source_words set priors = array(
  select prior + 0.05 * (number in (select number from readings join source_foods using (food_id)
                                    where not stand_in))::integer
  from unnest(numbers, priors) as postings (number, prior));

drop function pg_temp.measures, pg_temp.listed;
analyze concepts, categories, yields;
