-- Whether a food goes against someone's allergies or diet.

-- The first of p_names, in any language, that the words hold.
create function named_in(p_words text[], p_names text[]) returns text language plpgsql stable as $$
begin
  if p_names is null then
    return null;
  end if;
  return (select name from unnest(p_names) name
          where name_words(name) <> '{}'
            and (p_words @> name_words(name) or p_words @> name_words(concept_name(concept_named(name)))
                 and concept_named(name) is not null) limit 1);
end $$;

-- What a stored ingredient is now, if the catalogue has it.
create function current_food(p_member users, p_reading_id text, p_food_id text) returns food language sql stable as $$
  select case when p_reading_id is not null then reading_food(reading_by_id(p_reading_id))
              else catalogue_food(p_member, p_food_id) end
$$;

-- One thing, rather than something that is made to a recipe that differs by maker.
create function is_plain_food(p_food food, p_name text) returns boolean language plpgsql stable as $$
declare
  v_concept text := coalesce((reading_by_id(p_food.reading_id)).concept, concept_named(p_name));
begin
  return coalesce(p_food.whole_share is null and (
    exists (select from source_foods where food_id = p_food.food_id and 'one_species' = any (tags))
    or exists (select from concepts concept
               where id = v_concept and (kind = 'grown' or kind <> 'dish' and made_of = '{}' and least_kcal is null))),
    false);
end $$;

-- Only a label or the household's own list says what a made food holds. A generic row gives the usual allergens.
create function has_checked_allergens(p_food food, p_name text) returns boolean language sql stable as $$
  select coalesce(starts_with(p_food.food_id, 'food_') and p_food.allergens is not null, false)
    or is_plain_food(p_food, p_name)
$$;

-- A recipe or batch holds whatever its ingredients hold now. `told` adds warnings and clears none.
create function with_current_parts(p_member users, f food, p_name text, out food food, out part_names text,
                                   out told text[], out is_checked boolean)
language plpgsql stable as $$
declare
  v_part record;
begin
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

create function is_beyond_diet(p_food_diet text, p_diet text) returns boolean language sql immutable as $$
  select coalesce(array_position('{vegan,vegetarian,pescatarian,meat}', p_food_diet)
                  > array_position('{vegan,vegetarian,pescatarian,meat}', p_diet), false)
$$;

-- The everyday foods that a name is or mentions, and what those are made of.
create function concepts_in(p_name text) returns text[] language plpgsql stable as $$
declare
  v_stems text[] := (phrase_of(p_name)).stems;
begin
  return array(
    with named as (
      select concept, stems from food_names where stems[1] = any (v_stems) and stems <@ v_stems)
    select distinct concept from named
    -- Peanut butter holds no butter.
    where not exists (select from named longer where longer.stems @> named.stems and not named.stems @> longer.stems));
end $$;

-- Each allergy and diet that the food goes against. Where its allergens or diet are not on record, those of the foods
-- in its name count, so a warning may be missing but none says that a food is safe.
create function conflicts_of(p_food food, p_name text, p_told text[], p_allergies text[], p_diet text)
returns table (code text, cause text) language plpgsql stable as $$
declare
  v_concepts text[] := concepts_in(p_name);
  v_usual record;
begin
  -- A dish may hold whatever it is ordinarily made of.
  select array(select distinct unnest(allergens) from readings
               where position = 1 and concept = any (v_concepts || array(
                 select unnest(made_of) from concepts where id = any (v_concepts) and not is_class)))
           as allergens,
         (select diet from readings where concept = any (v_concepts) and position = 1
          order by array_position('{meat,pescatarian,vegetarian,vegan}', diet) limit 1) as diet,
         array(select unnest(classes || made_of) from concepts where id = any (v_concepts)) as classes,
         (phrase_of(p_name)).facets as facets
  into v_usual;
  return query
    select 'allergy', allergy from unnest(allergens_avoided(p_allergies)) allergy
    where allergy = any (p_told) or case when allergy = any (eu_allergens())
      then allergy = any (coalesce(p_food.allergens, v_usual.allergens))
        and not (allergy = 'gluten' and p_food.allergens is null and 'gluten_free' = any (v_usual.facets))
      else concept_named(allergy) = any (v_usual.classes) or name_words(p_name) @> name_words(allergy) end
    union all
    select 'diet', p_diet
    where is_beyond_diet(coalesce(p_food.diet, (select diet from source_foods where food_id = p_food.food_id),
                                  case when 'imitation' <> all (v_usual.facets) then v_usual.diet end), p_diet);
end $$;

-- The member, and with p_for_household every housemate who shares their diet. A housemate has a name.
create function eaters(p_member users, p_for_household boolean)
returns table (name text, allergies text[], diet text) language sql stable as $$
  select * from (select null, p_member.allergies, nullif(p_member.diet, 'omnivore')
                 union all
                 select username, allergies, nullif(diet, 'omnivore') from housemates
                 where p_for_household and household_id = p_member.household_id and user_id <> p_member.id)
    everyone (name, allergies, diet)
  where allergies is not null or diet is not null
$$;

-- `warnings`, and `unchecked` for the foods whose allergens are not known. Empty where nobody has an allergy or a diet.
create function warnings_json(p_member users, p_foods examined[], p_for_household boolean) returns jsonb
language plpgsql stable as $$
declare
  v_warnings jsonb := '[]'::jsonb;
  v_unchecked text[] := '{}'::text[];
  v_eater record;
  v_current record;
  v_each examined;
begin
  for v_eater in select * from eaters(p_member, p_for_household) loop
    for v_each in
      select name, food, told from (select distinct on (name, (food).food_id, told) *
                                    from unnest(p_foods) with ordinality) once
      order by ordinality
    loop
      v_current := with_current_parts(p_member, v_each.food, v_each.name);
      v_warnings := v_warnings || (
        select coalesce(jsonb_agg(jsonb_build_object('code', code, 'food', v_each.name, 'message', case code
          when 'allergy' then format('%s may hold %s, which is %s allergy.', v_each.name, cause, whose)
          else format('%s %s %s, which is %s diet.', v_each.name, case
                        when v_current.is_checked or (v_current.food).whole_share is not null
                          and (v_current.food).diet is not null then 'is not' else 'may not be' end, cause,
                            whose) end)),
                        '[]')
        from conflicts_of(v_current.food, concat_ws(' ', v_each.name, v_current.part_names),
                          v_each.told || v_current.told, v_eater.allergies, v_eater.diet),
          lateral (select coalesce(v_eater.name || '''s', 'your') as whose) owner);
      if v_eater.allergies is not null and not v_current.is_checked and v_each.name <> all (v_unchecked) then
        v_unchecked := v_unchecked || v_each.name;
      end if;
    end loop;
  end loop;
  return jsonb_strip_nulls(jsonb_build_object('warnings', nullif(v_warnings, '[]'),
                                              'unchecked', nullif(v_unchecked, '{}')));
end $$;

create function examined(p_member users, p_name text, p_reading_id text, p_food_id text, p_told text[]) returns examined
language sql stable as $$
  select row(p_name, current_food(p_member, p_reading_id, p_food_id), p_told)::examined
$$;

create function warnings_text(p_warnings jsonb, p_code text) returns text language sql stable as $$
  select string_agg(upper(left(message, 1)) || substr(message, 2), ' ') from (
    select message from rows from (jsonb_to_recordset(p_warnings -> 'warnings') as (code text, message text))
      with ordinality
    where code = p_code group by message order by min(ordinality) limit 3) first_few
$$;

-- A reply with its warnings. An allergy is said before anything else, and what could not be checked in one clause.
create function with_warnings(p_member users, p_reply jsonb, p_warnings jsonb) returns jsonb language sql stable as $$
  select p_reply || p_warnings || jsonb_build_object('say', concat_ws(
    ' ', warnings_text(p_warnings, 'allergy'), p_reply ->> 'say', warnings_text(p_warnings, 'diet'), (
      select 'I couldn''t check the ' || spoken_few(array_agg(short_name(name)), 2) || ' for '
        || case when cardinality(allergies) > 2 then 'your allergies' else array_to_string(allergies, ' or ') end || '.'
      from unnest(text_list(p_warnings -> 'unchecked')) name, allergens_avoided(p_member.allergies) allergies
      where not p_warnings @> jsonb_build_object('warnings', jsonb_build_array(
        jsonb_build_object('code', 'allergy', 'food', name))) or cardinality(allergies) > 1
      group by allergies)))
$$;

-- What a member listed that is neither an allergen nor a known food.
create function not_understood(p_names text[]) returns text[] language plpgsql stable as $$
begin
  return array(select name from unnest(p_names) name
               where name <> all (eu_allergens()) and concepts_in(name) = '{}' and not is_food_word(name_key(name)));
end $$;
