-- Reads the cells into foods and portions. A published table has gaps and slips, which are passed over. In a table of
-- the user's own each is an error, since they can mend it.
analyze cells;

-- A trace, or less than can be measured, is none.
create temporary table figures on commit drop as
with fields (field, unit) as (
  select nutrient, unit from nutrient_units
  union all select unnest('{protein_g,carbs_g,fat_g,fiber_g,sugar_g,polyols_g,alcohol_g,portion_grams}'::text[]), 'g'
  union all select unnest('{kcal,density,commonness}'::text[]), null),
numbers as materialized (
  select written, case when written ~* '^(tr|traces?|<.*)$' then 0
                       else decimal_value(btrim(written, '()')) end as number
  from (select distinct written from cells join fields using (field)) once)
select file, line, code, field, rank, written,
       case when number >= 0 or field = 'commonness' then trim_scale(round(
         number * coalesce(grams_in_micro_unit(cells.unit) / grams_in_micro_unit(fields.unit), 1), 6)) end as amount
from cells join fields using (field) join numbers using (written);

create temporary table read_foods on commit drop as
with texts as materialized (
  select code, min(file) as file, min(line) as line, jsonb_object_agg(field, left(written, 1000)) as text
  from cells where field in ('name', 'other_names', 'category', 'group', 'short_name', 'diet', 'tags') group by code),
amounts as materialized (
  select code, jsonb_object_agg(field, amount order by rank desc) as figures
  from figures where amount is not null and field <> 'portion_grams' group by code),
codes as materialized (
  select unnest(string_to_array(codes, '|')) as start, category, per_100ml from groups
  where source = (select id from about))
select code, file, line, left(text ->> 'name', 200) as name, text ->> 'other_names' as other_names,
       coalesce(text ->> 'category', shelf.category) as category,
       text - '{name,other_names,category,group}'::text[] || case when shelf.per_100ml then (
         select jsonb_object_agg(key, case key when 'density' then value::numeric else trim_scale(round(
                  value::numeric / coalesce(nullif((figures -> 'density')::numeric, 0), 1), 4)) end)
         from jsonb_each(figures)) else coalesce(figures, '{}') end as figures
from texts left join amounts using (code)
  left join lateral (select * from codes where starts_with(text ->> 'group', start)
                     order by char_length(start) desc limit 1) shelf on true;

alter table read_foods add fault text;
update read_foods set fault = case
  when name is null then 'has no name'
  when not figures ? 'kcal' then 'has no kcal'
  when (figures -> 'density')::numeric not between 0.01 and 2.5 then 'has a density that no food has'
  when figures ->> 'diet' not in ('vegan', 'vegetarian', 'pescatarian', 'meat')
    then 'has a diet that is not vegan, vegetarian, pescatarian or meat'
  when impossibility(jsonb_populate_record(null::food, figures || '{"per": "100g"}'), null) is not null
    then 'has figures that no food has in 100 g' end;

do $$
declare
  v_about about := (select about from about);
  v_fault text;
begin
  if v_about.is_published then
    return;
  end if;
  v_fault := coalesce(
    case when v_about.id !~ '^[a-z][a-z0-9]{1,29}$'
           or v_about.id in ('food', 'recipe', 'batch', 'dish', 'barcode', 'past')
           or v_about.id in (select id from sources where not is_added)
      then format('%s cannot be a table''s name. Give one of 2 to 30 letters and digits with --name',
                  quoted(v_about.id)) end,
    case when v_about.carbohydrate not in ('', 'with_fibre', 'without_fibre')
      then 'about.csv: carbohydrate is neither with_fibre nor without_fibre' end,
    case when upper(v_about.country) not in (select country from countries union select '')
      then 'about.csv: country is not a two-letter code' end,
    case when lower(v_about.language) not in (select language from lexicon union select '')
      then 'about.csv: language is not one that ships, such as en, de, fr or es' end,
    (select format('%s has a column %s, which is not one of the known ones', file, quoted(field)) from cells
     where field not in (select field from figures)
       and field not in ('name', 'other_names', 'category', 'short_name', 'diet', 'tags', 'portion') limit 1),
    (select format('%s, line %s: %s is not a plain number, for %s', file, line, quoted(written), field) from figures
     where amount is null order by line limit 1),
    -- 1,250 may be either, and so may 1.250 unless the table's other decimals all have a point.
    (select format('%s, line %s: %s, for %s, may be thousands or a decimal. Write a plain number: %s or %s0',
                   file, line, quoted(written), field, translate(written, ',.', ''), written)
     from figures
     where may_be_thousands(written) and (written like '%,%' or (
       select bool_and(written like '%.%') from figures
       where written ~ '[.,]' and not may_be_thousands(written)) is not true)
     order by line limit 1),
    (select format('%s, line %s %s', file, line, fault) from read_foods where fault is not null order by line limit 1),
    (select format('%s, line %s has more %s than 100 g can hold', file, line, field)
     from figures join nutrient_units on nutrient = field
     where amount * grams_in_micro_unit(unit) > 100 * greatest_share_of(nutrient, unit) order by line limit 1));
  if v_fault is not null then
    perform fail('invalid_argument', '%s', v_fault);
  end if;
end $$;

create temporary table weighed on commit drop as
select code, line, min(written) filter (where field = 'portion') as written, min(amount) as amount
from (select file, line, code, field, written, null::numeric as amount from cells where field = 'portion'
      union all select file, line, code, field, written, amount from figures where field = 'portion_grams') parts
group by file, line, code;
analyze weighed, read_foods (code);

-- A survey writes "1 cup, diced" or "1 small or thin slice", and its default helping is a serving. What a recipe
-- yields, a cubic inch and a drink with its ice are no helpings.
create temporary table read_portions on commit drop as
with described as materialized (
  select written, case when written ~* '^quantity not specified' then 'serving'
                       else regexp_replace(lower(written), '^1 |[,(].*', '', 'g') end as head
  from (select distinct written from weighed) once
  where written !~* 'guideline|yield|(cubic|surface|linear) inch|with ice|not eaten'),
named as materialized (
  select written, written ~ '[,(]' and written !~ 'NFS|any size' as is_special, size, coalesce(
    (select known.unit from unnest(words) with ordinality each_word (word, place)
       join unit_names known on name = word and country in ('', (select upper(country) from about))
       join units using (unit)
     where kind <> 'size' and (place = 1 or not is_measured(kind)) order by place, country desc limit 1),
    -- An espresso cup is no cup.
    case when cardinality(words) = 1 or is_counted(words[cardinality(words)])
      then words[cardinality(words)] end) as noun
  from described, name_words(replace(head, 'fl oz', 'floz')) words,
    lateral (select (regexp_match(replace(head, 'regular', 'medium'),
                                  '\m(extra.large|medium|small|large|jumbo|mini|thin|thick|personal)'))[1] as size)
        sized
  where head !~ '[0-9]|(bite|snack|fun|king|cracker).size|child'),
keyed as materialized (
  select written, is_special, key
  from named, lateral (select case noun when 'floz' then 'fl_oz' else noun end as thing) spelled, unnest(case
    when size is null then array[thing]
    when unit_kind(thing) in ('part', 'package', 'volume') or thing = 'piece'
      then case size when 'medium' then array[thing] end
    when size = 'medium' then '{medium,whole}'
    else array[translate(size, '-', ' ')] end) key
  where key is not null and unit_kind(key) <> 'weight')
select code, jsonb_object_agg(key, amount order by is_special desc, line desc) as portions
from weighed join keyed using (written) where amount between 0.01 and 10000 group by code;
analyze read_portions (code);
