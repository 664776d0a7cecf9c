with listed as (
  select r.*, concept_name(concept) as food, f.name as row_name, f.kcal,
         first_value(r.asks) over (partition by concept order by position) as food_asks,
         count(r.asks) over (partition by concept) as asked, count(*) over (partition by concept, label) as same_label
  from readings r join source_foods f using (food_id)),
faults as (
  select id, fault from listed, lateral (values
    ('its state contradicts the row', not stand_in and (
       (state = 'cooked' and row_name ~* ', raw\M') or (state in ('raw', 'dry') and row_name ~* '[, ]cooked\M'))),
    ('it asks a question with one answer, or of two kinds',
     asked = 1 or (asks is not null and asks is distinct from food_asks)),
    ('two readings share a label', same_label > 1),
    ('a portion is out of range',
     exists (select from jsonb_each(portions) where value::numeric not between 0.01 and 10000)),
    ('a serving is over 1,200 kcal', food not like '%pizza' and kcal * (portions -> 'serving')::numeric / 100 > 1200),
    ('one of a food that is eaten by the dozen weighs as much as a serving',
     food ~ '(fries|chips|seeds|sticks|nuts|berries)$' and (portions -> 'whole')::numeric > 30),
    ('a whole one is lighter than a slice or wedge of it',
     (portions -> 'whole')::numeric < greatest((portions -> 'slice')::numeric, (portions -> 'wedge')::numeric)),
    ('a medium one is nothing like a whole one',
     (portions -> 'medium')::numeric / (portions -> 'whole')::numeric not between 0.5 and 2),
    ('it has no portion', portions = '{}'),
    ('its diet is unknown', diet not in ('vegan', 'vegetarian', 'pescatarian', 'meat')),
    ('an allergen is unknown', not allergens <@ array(select unnest(allergens) from allergy_names)),
    ('its diet contradicts its allergens', (diet = 'vegan' and allergens && '{milk,eggs}')
       or (diet like 'veg%' and allergens && '{fish,crustaceans,molluscs}')),
    ('meat is not marked', row_name ~ '^(Beef|Pork|Lamb|Veal|Chicken|Turkey|Duck)\M' and diet <> 'meat'),
    ('an allergen in the row''s name is missing', not stand_in and exists (
       select from (values ('^(Cheese|Milk|Yogurt|Butter|Cream),', 'milk'), ('^Fish,', 'fish'), ('^Egg,', 'eggs'),
                           ('^Peanut', 'peanuts'), ('^Crustaceans', 'crustaceans'), ('^Mollusks', 'molluscs'))
                     as named (pattern, allergen)
       where row_name ~ pattern and allergen <> all (allergens))),
    ('its name leads elsewhere', position = 1 and concept_named(food) is distinct from concept)
  ) checks (fault, is_broken)
  where is_broken
  union all
  select id, 'it refers to ' || other from concepts, unnest(classes || made_of || needs || goes_with) other
  where other not in (select id from concepts)
  union all
  select concept, 'it has names and is no concept' from food_names where concept not in (select id from concepts)
  union all
  select word, 'its phrase is longer than entries_for looks ahead' from lexicon where cardinality(rest) > 8
  union all
  select id, 'it has no concept' from listed where food is null
  union all
  select food_id, 'it is an alcoholic drink with no alcohol' from source_foods
  where category in ('Beer', 'Wine', 'Liquor and cocktails') and 'no_alcohol' <> all (families)
    and name !~* 'mix|virgin|shirley' and coalesce(alcohol_g, 0) = 0)
select string_agg(id || ': ' || fault, E'\n') from faults
