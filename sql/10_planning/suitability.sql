-- Whether a member may have a food.

-- One plant or animal, whose row's name says which.
create function is_one_thing(c plan_food) returns boolean language sql stable as $$
  select coalesce('one_species' = any ((c.source_row).tags)
    and (reading_by_id((c.food).reading_id)).stand_in is not true, false)
$$;

-- An allergy outside the EU's fourteen goes by name. So it is ruled out only if it names a food, and this is plainly
-- another: not its class ("legumes"), nor its kin (cashews, for almonds).
create function is_known_free_of(c plan_food, p_allergy text) returns boolean language plpgsql stable as $$
begin
  return (cardinality(name_words(p_allergy)) = 1 and is_food_word(name_key(p_allergy))
          or concept_named(p_allergy) is not null)
    and is_one_thing(c)
    and not name_words(concat_ws(' ', (c.source_row).category, (c.figures).diet)) @> name_words(p_allergy)
    and not exists (select from readings
                    where concept = (select concept_named(p_allergy)) and allergens && (c.figures).allergens);
end $$;

-- Any food in a name can rule it out, as the fish in "fish pie mix" does. Only a kind of one plain food is ruled in.
create function diet_by_name(p_name phrase, p_wanted text) returns text language plpgsql stable strict as $$
declare
  v_diet text := (usual_contents_of(p_name)).diet;
begin
  return case when 'imitation' <> all (p_name.facets) and (is_beyond_diet(v_diet, p_wanted) or exists (
    select from concepts where id = (select sure_concept(p_name)) and kind <> 'dish' and made_of = '{}'))
    then v_diet end;
end $$;

create function with_suitability(p_member users, c plan_food) returns plan_food language plpgsql stable as $$
declare
  v_diet text := nullif(p_member.diet, 'omnivore');
  v_current record;
  v_part_names text;
  v_told text[];
  v_is_checked boolean;
  v_allergies text[] := case when p_member.allergies is not null then allergens_avoided(p_member.allergies) end;
  v_others text[];
  v_allergen text;
  v_food_diet text;
  v_phrase phrase;
  f food := c.figures;
begin
  c.needs_label := false;
  if f.food_id ~ '^(recipe|dish)_' then
    v_current := with_current_parts(p_member, f, f.name);
    f := v_current.food;
    v_told := v_current.told;
    v_is_checked := v_current.is_checked;
    v_part_names := v_current.part_names;
    c.figures := f;
  end if;
  v_food_diet := coalesce(f.diet, (c.source_row).diet);
  if v_diet is not null and v_food_diet is null or v_allergies is not null and f.allergens is null then
    v_phrase := food_phrase((c.food).name);
    v_food_diet := coalesce(v_food_diet, diet_by_name(v_phrase, v_diet));
  end if;
  if p_member.allergies is not null then
    v_others := array(select allergy from unnest(v_allergies) allergy where not is_eu_allergen(allergy));
    v_allergen := (select min(allergy) from unnest(v_allergies) allergy where allergy = any (f.allergens || v_told));
    if v_allergen is null and (f.allergens is null or v_others <> '{}') then
      v_allergen := named_in(with_classes(name_words(concat_ws(' ', (c.food).name, f.name, v_part_names))),
                             array(select allergy from unnest(case when f.allergens is null then v_allergies
                                                                   else v_others end) allergy
                                   where (allergy || '_free' = any (v_phrase.facets)) is not true));
    end if;
    c.needs_label := not coalesce(v_is_checked, f.allergens is not null and has_checked_allergens(f, (c.food).name))
      or exists (select from unnest(v_others) other where not is_known_free_of(c, other));
  end if;
  if v_allergen is null and p_member.avoids is not null then
    v_allergen := (select min(cause) from avoided_in(f, concat_ws(' ', (c.food).name, v_part_names), null, v_told,
                                                     p_member.avoids) cause);
  end if;
  c.doubt := case when v_diet is not null and v_food_diet is null then 'it is not known to be ' || v_diet end;
  c.unfit := case when v_allergen is not null then 'it holds ' || v_allergen
                  when is_beyond_diet(v_food_diet, v_diet) then 'it is not ' || v_diet end;
  return c;
end $$;

-- Why a food cannot be vouched for, or null.
create function doubt_about(c plan_food) returns text language sql immutable as $$
  select case when c.needs_label then 'its allergens are not known' else c.doubt end
$$;

-- Of the other diners, those who share their diet.
create function with_housemates_objections(p_member users, p_diners diner[], c plan_food) returns plan_food
language plpgsql stable as $$
declare
  v_diner diner;
  v_checked plan_food;
begin
  foreach v_diner in array p_diners loop
    continue when v_diner.user_id = p_member.id or v_diner.targets is null or not has_diet(v_diner.profile);
    v_checked := with_suitability(v_diner.profile, c);
    c.unfit := coalesce(c.unfit, v_checked.unfit || ', which ' || v_diner.name || ' avoids');
    c.doubt := coalesce(c.doubt, v_checked.doubt);
    c.needs_label := c.needs_label or v_checked.needs_label;
  end loop;
  return c;
end $$;
