-- People who are cooked for and keep no diary.

create function store_guests(p_member users, p_guests jsonb) returns void language plpgsql as $$
begin
  if (select count(*) > count(distinct lower(guest ->> 'name')) from jsonb_array_elements(p_guests) guest) then
    perform fail('invalid_argument', 'guests: one name is there twice. | Send each once.');
  end if;
  delete from guests where household_id = p_member.household_id;
  insert into guests
  select p_member.household_id, name, coalesce(servings, 1), nullif(diet, 'omnivore'), allergies_to_store(allergies),
         always is true
  from jsonb_to_recordset(p_guests) as given (name text, servings numeric, diet text, allergies text[], always boolean);
end $$;

create function guests_json(p_member users) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(jsonb_build_object('name', name, 'servings', servings, 'diet', diet, 'allergies', allergies,
                                              'always', is_regular) order by name)
          from guests where household_id = p_member.household_id);
end $$;

-- Those named in `guests` or `members`, and for named days the regular ones. What the call leaves out is as kept.
create function guests_invited(p_member users, p_args jsonb, p_is_dated boolean) returns jsonb
language plpgsql stable as $$
begin
  return (
    select jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
      'name', coalesce(kept.name, given.name), 'servings', coalesce(given.servings, kept.servings, 1),
      'diet', coalesce(given.diet, kept.diet), 'allergies', allergies_to_store(given.allergies))))
    from jsonb_to_recordset(p_args -> 'guests') as given (name text, servings numeric, diet text, allergies text[])
      full join (select * from guests where household_id = p_member.household_id) kept
        on lower(kept.name) = lower(given.name)
    where coalesce(given.servings, 1) > 0 and (given.name is not null or is_regular and p_is_dated
      or lower(kept.name) in (select lower(name) from unnest(text_list(p_args -> 'members')) name)));
end $$;

-- A kept guest's allergies are read afresh, since they can change after a plan is made.
create function guest_diners(p_member users, p_guests jsonb) returns diner[] language plpgsql stable as $$
declare
  v_diners diner[] := '{}'::diner[];
  v_guest record;
  v_profile users;
begin
  for v_guest in
    select given.name, given.servings, given.diet, given.allergies || kept.allergies as allergies
    from jsonb_to_recordset(p_guests) as given (name text, servings numeric, diet text, allergies text[])
      left join guests kept on kept.household_id = p_member.household_id and kept.name = given.name
  loop
    v_profile.diet := v_guest.diet;
    v_profile.allergies := v_guest.allergies;
    v_diners := v_diners || row(null, v_guest.name, tastes_of(v_profile), '{}', null, v_guest.servings)::diner;
  end loop;
  return v_diners;
end $$;

create function guests_of_meal(p_meal planned_meals) returns jsonb language plpgsql stable as $$
begin
  return coalesce(p_meal.dish -> 'guests', (select request -> 'guests' from meal_plans where id = p_meal.plan_id));
end $$;

-- A meal's guests, with those of a swap's arguments added, changed or left out.
create function guests_after_swap(p_member users, p_meal planned_meals, p_args jsonb) returns jsonb
language plpgsql stable as $$
begin
  return coalesce(guests_invited(p_member, p_args, false), '[]') || coalesce((
    select jsonb_agg(guest) from jsonb_array_elements(guests_of_meal(p_meal)) guest
    where lower(guest ->> 'name') not in (select lower(given ->> 'name')
                                          from jsonb_array_elements(p_args -> 'guests') given)), '[]');
end $$;

-- In lower case: the household's, and those of a planned meal.
create function guest_names(p_member users, p_planned_meal_id bigint) returns text[] language plpgsql stable as $$
declare
  v_names text[] := array(select lower(name) from guests where household_id = p_member.household_id);
begin
  if p_planned_meal_id is null then
    return v_names;
  end if;
  return v_names || array(select lower(guest ->> 'name')
                          from planned_meals meal, jsonb_array_elements(guests_of_meal(meal)) guest
                          where id = p_planned_meal_id);
end $$;
