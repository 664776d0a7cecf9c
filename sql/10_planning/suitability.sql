-- Whether a member may have a food.

-- One plant or animal, whose row's name says which.
create function is_one_thing(c plan_food) returns boolean language sql stable as $$
  select coalesce('one_species' = any ((c.source_row).tags)
    and (reading_by_id((c.food).reading_id)).stand_in is not true, false)
$$;

-- An allergy outside the EU's fourteen goes by name. So it is ruled out only if it names a food, and this is plainly
-- another: not its class ("legumes"), nor its kin (cashews, for almonds).
create function is_known_free_of(c plan_food, p_allergy taste) returns boolean language plpgsql stable as $$
begin
  return (p_allergy.concept is not null or cardinality(p_allergy.words) = 1 and is_food_word(p_allergy.words[1]))
    and is_one_thing(c)
    and not name_words(concat_ws(' ', (c.source_row).category, (c.figures).diet)) @> p_allergy.words
    and not exists (select from readings where concept = p_allergy.concept and allergens && (c.figures).allergens);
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

-- The first of the allergies that a food's record or a caller lists, else one that p_names give away. A record speaks
-- only for the EU's fourteen.
create function allergen_in(c plan_food, p_told text[], p_names text, p_allergies taste[]) returns text
language plpgsql stable as $$
declare
  v_listed text := (select min(name) from unnest(p_allergies) where name = any ((c.figures).allergens || p_told));
  v_unlisted taste[] := array(
    select allergy from unnest(p_allergies) allergy
    where ((c.figures).allergens is null or not is_eu_allergen)
      and ((c.figures).allergens is null and name || '_free' = any ((c.phrase).facets)) is not true);
begin
  return coalesce(v_listed,
                  case when v_unlisted <> '{}' then named_in(with_classes(name_words(p_names)), v_unlisted) end);
end $$;

create function with_suitability(p_member users, p_tastes tastes, c plan_food) returns plan_food
language plpgsql stable as $$
declare
  v_current record;
  v_part_names text;
  v_told text[];
  v_allergen text;
  v_food_diet text;
begin
  c.needs_label := false;
  if (c.figures).food_id ~ '^(recipe|dish)_' then
    v_current := with_current_parts(p_member, c.figures, (c.figures).name);
    c.figures := v_current.food;
    c.is_checked := v_current.is_checked;
    v_told := v_current.told;
    v_part_names := v_current.part_names;
  end if;
  v_food_diet := coalesce((c.figures).diet, (c.source_row).diet);
  if p_tastes.diet is not null and v_food_diet is null or p_tastes.allergies <> '{}' and (c.figures).allergens is null
  then
    c.phrase := coalesce(c.phrase, food_phrase((c.food).name));
    v_food_diet := coalesce(v_food_diet, diet_by_name(c.phrase, p_tastes.diet));
  end if;
  if p_tastes.allergies <> '{}' then
    v_allergen := allergen_in(c, v_told, concat_ws(' ', (c.food).name, (c.figures).name, v_part_names),
                              p_tastes.allergies);
    c.is_checked := coalesce(c.is_checked, (c.figures).allergens is not null
                                           and has_checked_allergens(c.figures, (c.food).name, c.phrase));
    c.needs_label := not c.is_checked or exists (
      select from unnest(p_tastes.allergies) allergy where not is_eu_allergen and not is_known_free_of(c, allergy));
  end if;
  if v_allergen is null and p_tastes.avoids <> '{}' then
    v_allergen := (select min(cause) from avoided_in(c.figures, concat_ws(' ', (c.food).name, v_part_names), null,
                                                     v_told, p_tastes.avoids) cause);
  end if;
  c.doubt := case when p_tastes.diet is not null and v_food_diet is null
    then 'it is not known to be ' || p_tastes.diet end;
  c.unfit := case when v_allergen is not null then 'it holds ' || v_allergen
                  when is_beyond_diet(v_food_diet, p_tastes.diet) then 'it is not ' || p_tastes.diet end;
  return c;
end $$;

-- Why a food cannot be vouched for, or null.
create function doubt_about(c plan_food) returns text language sql immutable as $$
  select case when c.needs_label then 'its allergens are not known' else c.doubt end
$$;

create function allergies_among(p_diners diner[]) returns text[] language plpgsql immutable as $$
begin
  return array(select allergy.name from unnest(p_diners), unnest((tastes).allergies) allergy);
end $$;

-- Of the other diners, those who share their diet.
create function with_housemates_objections(p_member users, p_diners diner[], c plan_food) returns plan_food
language plpgsql stable as $$
declare
  v_diner diner;
  v_checked plan_food;
begin
  foreach v_diner in array p_diners loop
    continue when v_diner.user_id = p_member.id or v_diner.targets is null or not rules_out_food(v_diner.tastes);
    v_checked := with_suitability(p_member, v_diner.tastes, c);
    c.unfit := coalesce(c.unfit, v_checked.unfit || ', which ' || v_diner.name || ' avoids');
    c.doubt := coalesce(c.doubt, v_checked.doubt);
    c.needs_label := c.needs_label or v_checked.needs_label;
    c.is_checked := v_checked.is_checked;
    c.phrase := v_checked.phrase;
  end loop;
  return c;
end $$;
