truncate shelf_lives, courses, packs, local_names;
insert into shelf_lives table staged_shelf_lives;
insert into courses
select position, array(select name_key(name) from string_to_table(names, '|') name),
       coalesce(string_to_array(meal_types, '|'), '{}')
from staged_courses;

insert into packs
select concept, country, pack, string_to_array(sizes, '|')::numeric[]
from staged_packs, unnest(coalesce(string_to_array(countries, '|'), '{""}')) country;
insert into local_names select concept, string_to_table(countries, '|'), name from staged_local_names;
