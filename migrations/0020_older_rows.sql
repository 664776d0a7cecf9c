-- Gives the plans and recipes of 0.1.0 what later ones have, so that no function has to tell them apart.

alter table meal_plans add owners bigint[], disable trigger append_only;
update meal_plans plan set
  request = coalesce(request, '{}'),
  owners = case when request ? 'member' then array[(request ->> 'member')::bigint]
                else array(select id from users where household_id = plan.household_id order by id) end;
alter table meal_plans alter owners set not null, alter request set not null, enable trigger append_only;
comment on column meal_plans.request is 'Its dates, meal types, bounds and budget, for a swap.';
comment on column meal_plans.owners is 'Its maker, or the whole household where the maker was not recorded.';

-- An ingredient names the version of the saved food that went in. That can be told where all of the food's versions
-- have the same figures.
alter table food_versions disable trigger append_only;
with unchanged as materialized (
  select kind || '_' || id as food_id, max(version) as version
  from foods join food_versions on food_id = id
  group by id having count(distinct food - 'name') = 1)
update food_versions recipe set ingredients = (
  select jsonb_agg(jsonb_build_object('version', unchanged.version) || part order by place)
  from jsonb_array_elements(recipe.ingredients) with ordinality as parts (part, place)
    left join unchanged on unchanged.food_id = part ->> 'food_id')
where ingredients @? '$[*] ? (@.food_id like_regex "^(food|recipe)_" && !exists(@.version))';
alter table food_versions enable trigger append_only;

-- The installer writes these into a function.
drop table tolerances;
