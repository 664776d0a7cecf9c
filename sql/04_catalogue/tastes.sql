-- What someone avoids or likes. Reading a name takes far longer than comparing it, so each is read once.

create function taste_of(p_name text) returns taste language plpgsql stable as $$
declare
  v_concept text := concept_named(p_name);
begin
  return row(p_name, false, v_concept, name_words(p_name), name_words(concept_name(v_concept)))::taste;
end $$;

create function tastes_named(p_names text[]) returns taste[] language plpgsql stable as $$
begin
  return array(select taste_of(name) from unnest(p_names) name);
end $$;

create function allergies_of(p_allergies text[]) returns taste[] language plpgsql stable as $$
begin
  if p_allergies is null then
    return '{}'::taste[];
  end if;
  return array(select case when is_eu_allergen(name) then row(name, true, null, name_words(name), null)::taste
                           else taste_of(name) end from unnest(allergens_avoided(p_allergies)) name);
end $$;

create function avoids_of(p_avoids text[]) returns taste[] language sql stable as $$
  select allergies_of(case when p_avoids is not null then allergen_names(p_avoids) end)
$$;

create function tastes_of(p_profile users) returns tastes language plpgsql stable as $$
begin
  return row(nullif(p_profile.diet, 'omnivore'), allergies_of(p_profile.allergies), avoids_of(p_profile.avoids),
             tastes_named(p_profile.likes), tastes_named(p_profile.dislikes))::tastes;
end $$;

create function rules_out_food(p_tastes tastes) returns boolean language sql immutable as $$
  select p_tastes.diet is not null or p_tastes.allergies <> '{}' or p_tastes.avoids <> '{}'
$$;

-- The first of them that a name holds.
create function named_in(p_words text[], p_tastes taste[]) returns text language plpgsql immutable as $$
begin
  return (select name from unnest(p_tastes)
          where words <> '{}' and (p_words @> words or concept is not null and p_words @> concept_words) limit 1);
end $$;
