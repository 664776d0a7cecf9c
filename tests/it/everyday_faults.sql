with readings as (
  select r.*, f.name as usda_name, f.kcal, f.portions, f.diet, f.allergens,
         first_value(r.asks) over (partition by r.food order by r.position) as food_asks,
         count(r.asks) over (partition by r.food) as asked, count(*) over (partition by r.food, r.label) as same_label
  from everyday_readings r, reading_food(r) f)
select string_agg(food || ' (' || label || '): ' || fault, E'\n') from readings, lateral (values
  ('its state contradicts the row', not stand_in and ((state = 'cooked' and usda_name ~* ', raw\M') or (state in ('raw', 'dry') and usda_name ~* '[, ]cooked\M'))),
  ('it asks a question with one answer, or of two kinds', asked = 1 or (asks is not null and asks is distinct from food_asks)),
  ('two readings share a label', same_label > 1),
  ('a portion is out of range', exists (select from jsonb_each(portions) where value::numeric not between 0.01 and 10000)),
  ('a serving is over 1,200 kcal', food not like '%pizza' and kcal * (portions -> 'serving')::numeric / 100 > 1200),
  ('one of a food that is eaten by the dozen weighs as much as a serving', food ~ '(fries|chips|seeds|sticks|nuts|berries)$' and (portions -> 'whole')::numeric > 30),
  ('a whole one is lighter than a slice or wedge of it', (portions -> 'whole')::numeric < greatest((portions -> 'slice')::numeric, (portions -> 'wedge')::numeric)),
  ('a medium one is nothing like a whole one', (portions -> 'medium')::numeric / (portions -> 'whole')::numeric not between 0.5 and 2),
  ('it has no portion', portions = '{}'),
  ('its diet is unknown', diet is null or diet not in ('vegan', 'vegetarian', 'pescatarian', 'meat')),
  ('an allergen is unknown', not allergens <@ '{gluten,crustaceans,eggs,fish,peanuts,soy,milk,nuts,celery,mustard,sesame,sulphites,lupin,molluscs}'),
  ('its diet contradicts its allergens', (diet = 'vegan' and allergens && '{milk,eggs}') or (diet like 'veg%' and allergens && '{fish,crustaceans,molluscs}')),
  ('meat is not marked', usda_name ~ '^(Beef|Pork|Lamb|Veal|Chicken|Turkey|Duck)\M' and diet <> 'meat'),
  ('an allergen in the row''s name is missing', not stand_in and (
     (usda_name ~ '^(Cheese|Milk|Yogurt|Butter|Cream),' and not allergens @> '{milk}') or (usda_name ~ '^Fish,' and not allergens @> '{fish}')
     or (usda_name ~ '^Egg,' and not allergens @> '{eggs}') or (usda_name ~ '^Peanut' and not allergens @> '{peanuts}')
     or (usda_name ~ '^Crustaceans' and not allergens @> '{crustaceans}') or (usda_name ~ '^Mollusks' and not allergens @> '{molluscs}'))),
  ('its name leads elsewhere', everyday_food(food, name_key(food)) is distinct from food)
) checks (fault, is_broken)
where is_broken
