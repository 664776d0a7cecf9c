-- What a food holds, and whether that goes against an allergy or a diet.

-- What a stored ingredient is now, if the catalogue has it.
create function current_food(p_member users, p_reading_id text, p_food_id text) returns food language sql stable as $$
  select case when p_reading_id is not null then reading_food(reading_by_id(p_reading_id))
              when p_food_id is not null then catalogue_food(p_member, p_food_id) end
$$;

-- Null where no word of the name starts an everyday food's, which is far quicker to find out than what it means.
create function food_phrase(p_name text) returns phrase language plpgsql stable as $$
declare
  v_stems text[] := stems_of(p_name);
begin
  return case when exists (select from food_names where stems[1] = any (v_stems))
                or exists (select from food_names where terms[1] = any (v_stems)) then phrase_of(p_name) end;
end $$;

-- One thing, rather than something that is made to a recipe that differs by maker. Here and below, p_phrase is the name
-- if it has been read already.
create function is_plain_food(p_food food, p_name text, p_phrase phrase) returns boolean language plpgsql stable as $$
declare
  v_concept text;
begin
  if p_food.whole_share is not null then
    return false;
  elsif p_food.reading_id is not null then
    select concept into v_concept from readings where id = p_food.reading_id;
  end if;
  if exists (select from source_foods where food_id = p_food.food_id and 'one_species' = any (tags)) then
    return true;
  end if;
  v_concept := coalesce(v_concept, sure_concept(coalesce(p_phrase, food_phrase(p_name))));
  return exists (select from concepts
                 where id = v_concept and (kind = 'grown' or kind <> 'dish' and made_of = '{}' and least_kcal is null));
end $$;

-- Only a label or the household's own list says what a made food holds. A generic row gives the usual allergens.
create function has_checked_allergens(p_food food, p_name text, p_phrase phrase default null) returns boolean
language sql stable as $$
  select coalesce(starts_with(p_food.food_id, 'food_') and p_food.allergens is not null, false)
    or is_plain_food(p_food, p_name, p_phrase)
$$;

-- A recipe or batch holds whatever its ingredients hold now. `told` adds warnings and clears none.
create function with_current_parts(p_member users, f food, p_name text, p_phrase phrase default null,
                                   out food food, out part_names text, out told text[], out is_checked boolean)
language plpgsql stable as $$
declare
  v_part record;
begin
  if (household_row(p_member, f.food_id)).id is null then
    food := f;
    is_checked := has_checked_allergens(f, p_name, p_phrase);
    return;
  end if;
  is_checked := true;
  for v_part in
    with recursive parts (food_id, name, reading_id, told, is_listed) as (
      select f.food_id, p_name, f.reading_id, null::text[], false
      union select i.food_id, i.name, i.reading_id, i.allergens, is_listed or recipe.listed_allergens is not null
      from parts, latest_version((household_row(p_member, parts.food_id)).id) recipe,
        jsonb_to_recordset(recipe.ingredients) as i (food_id text, name text, reading_id text, allergens text[]))
    select parts.*, recipe.ingredients is not null as is_recipe, recipe.listed_allergens,
           case when parts.food_id is not distinct from f.food_id then f
                else current_food(p_member, reading_id, parts.food_id) end as known
    from parts left join lateral latest_version((household_row(p_member, parts.food_id)).id) recipe on true
  loop
    told := told || v_part.told || v_part.listed_allergens;
    is_checked := is_checked and (v_part.is_recipe or v_part.is_listed or has_checked_allergens(v_part.known,
                                                                                                v_part.name));
    continue when v_part.food_id is not distinct from f.food_id;
    part_names := concat_ws(' ', part_names, v_part.name);
    told := told || (v_part.known).allergens;
    f.diet := case when is_beyond_diet((v_part.known).diet, f.diet) then (v_part.known).diet else f.diet end;
  end loop;
  food := f;
end $$;

create function has_diet(p_profile users) returns boolean language sql immutable as $$
  select num_nonnulls(p_profile.allergies, nullif(p_profile.diet, 'omnivore'), p_profile.avoids) > 0
$$;

create function is_beyond_diet(p_food_diet text, p_diet text) returns boolean language sql immutable as $$
  select coalesce(array_position('{vegan,vegetarian,pescatarian,meat}', p_food_diet)
                  > array_position('{vegan,vegetarian,pescatarian,meat}', p_diet), false)
$$;

-- The everyday foods that a name is or mentions.
create function concepts_mentioned(p_name phrase) returns text[] language plpgsql stable as $$
begin
  return array(
    with named as (
      select concept, stems from food_names where stems[1] = any (p_name.stems) and stems <@ p_name.stems)
    select distinct concept from named
    -- Peanut butter holds no butter. A name that is only known as one of a class, such as fish pie, rules nothing out.
    where not exists (select from named longer join concepts on id = longer.concept
                      where longer.stems @> named.stems and not named.stems @> longer.stems and not is_class));
end $$;

-- The diet that nearly all foods of a class have, as fish do.
create function diet_of_class(p_class text) returns text language plpgsql stable as $$
begin
  return (select diet from (select diet, count(*) / sum(count(*)) over () as share
                            from concepts join readings on concept = concepts.id and position = 1
                            where p_class = any (classes) group by diet) diets
          where share >= tolerance('class_diet_share'));
end $$;

-- A dish may hold whatever it is ordinarily made of.
create function usual_contents_of(p_name phrase) returns usual_contents language plpgsql stable strict as $$
declare
  v_concepts text[] := concepts_mentioned(p_name);
begin
  return row(
    array(select distinct unnest(allergens) from readings
          where position = 1 and concept = any (v_concepts || array(
            select unnest(made_of) from concepts where id = any (v_concepts) and not is_class))),
    (select diet from (select diet from readings where concept = any (v_concepts) and position = 1
                       union all select diet_of_class(id) from concepts where id = any (v_concepts) and is_class) known
     order by array_position('{meat,pescatarian,vegetarian,vegan}', diet) limit 1),
    array(select unnest(classes || made_of) from concepts where id = any (v_concepts)),
    p_name.facets)::usual_contents;
end $$;

-- Is there any need to read the name, to know whether it holds one of these? Reading takes several times as long.
create function may_hold(p_food food, p_name text, p_allergies taste[]) returns boolean language plpgsql stable as $$
declare
  v_concepts text[] := array(select concept from unnest(p_allergies) where not is_eu_allergen);
  v_stems text[];
begin
  if p_food.allergens is null or v_concepts = '{}' then
    return p_food.allergens is null and p_allergies <> '{}';
  end if;
  v_stems := stems_of(p_name);
  return exists (select from food_names, lateral (select * from concepts where id = concept offset 0) known
                 where stems[1] = any (v_stems) and stems <@ v_stems and (classes || made_of) && v_concepts);
end $$;

-- Each allergy and diet that the food goes against. Where its allergens or diet are not on record, those of the foods
-- in its name count, so a warning may be missing but none says that a food is safe.
create function conflicts_of(p_food food, p_name text, p_phrase phrase, p_told text[], p_allergies taste[],
                             p_diet text)
returns table (code text, cause text) language plpgsql stable as $$
declare
  v_diet text := p_food.diet;
  v_usual usual_contents;
begin
  if p_diet is not null and v_diet is null then
    select diet into v_diet from source_foods where food_id = p_food.food_id;
  end if;
  if p_diet is not null and v_diet is null or may_hold(p_food, p_name, p_allergies) then
    v_usual := usual_contents_of(coalesce(p_phrase, food_phrase(p_name)));
  end if;
  return query
    select 'allergy', name from unnest(p_allergies)
    where name = any (p_told) or case
      when not is_eu_allergen then concept = any (v_usual.classes) or name_words(p_name) @> words
      when p_food.allergens is not null then name = any (p_food.allergens)
      else name = any (v_usual.allergens) and name || '_free' <> all (v_usual.facets) end;
  if is_beyond_diet(coalesce(v_diet, case when 'imitation' <> all (v_usual.facets) then v_usual.diet end), p_diet) then
    return query select 'diet', p_diet;
  end if;
end $$;

-- What the diet also leaves out is found as an allergy would be.
create function avoided_in(p_food food, p_name text, p_phrase phrase, p_told text[], p_avoids taste[])
returns setof text language sql stable as $$
  select cause from conflicts_of(p_food, p_name, p_phrase, p_told, p_avoids, null) where p_avoids <> '{}'
$$;
