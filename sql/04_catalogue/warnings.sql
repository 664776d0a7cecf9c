-- Warnings of allergies and diets, as replies give them.

-- The member, and with p_for_household every housemate who shares their diet and every guest. Only others have a name.
create function eaters(p_member users, p_for_household boolean)
returns table (name text, allergies text[], diet text, avoids text[]) language sql stable as $$
  select * from (select null, p_member.allergies, nullif(p_member.diet, 'omnivore'), p_member.avoids
                 union all
                 select username, allergies, nullif(diet, 'omnivore'), avoids from housemates
                 where p_for_household and household_id = p_member.household_id and user_id <> p_member.id
                 union all
                 select name, allergies, diet, null from guests
                 where p_for_household and household_id = p_member.household_id)
    everyone (name, allergies, diet, avoids)
  where num_nonnulls(allergies, diet, avoids) > 0
$$;

-- p_eater is a housemate's name. p_is_sure says whether the food's diet is known, and not only likely.
create function warning_json(p_code text, p_cause text, p_food_name text, p_eater text, p_is_sure boolean)
returns jsonb language plpgsql stable as $$
declare
  v_whose text := coalesce(p_eater || '''s', 'your');
begin
  return jsonb_build_object('code', replace(p_code, 'avoided', 'diet'), 'food', p_food_name, 'message', case p_code
    when 'avoided' then format('%s may hold %s, which %s diet leaves out.', p_food_name, p_cause, v_whose)
    when 'allergy' then format('%s may hold %s, which is %s allergy.', p_food_name, p_cause, v_whose)
    else format('%s %s %s, which is %s diet.', p_food_name, case when p_is_sure then 'is not' else 'may not be' end,
                p_cause, v_whose) end);
end $$;

-- `warnings`, and `unchecked` for the foods whose allergens are not known. Empty where nobody has an allergy or a diet.
create function warnings_json(p_member users, p_foods examined[], p_for_household boolean) returns jsonb
language plpgsql stable as $$
begin
  return (
    with people as materialized (
      select *, allergies_of(allergies) as avoided, avoids_of(avoids) as left_out, row_number() over () as person
      from eaters(p_member, p_for_household)),
    foods as materialized (
      select place, name, whole.food, concat_ws(' ', name, part_names) as all_names, once.told || whole.told as told,
             is_checked, case when part_names is null then phrase end as phrase
      from (select distinct on (name, (food).food_id, told) name, food, told, ordinality as place,
                   case when (food).allergens is null then food_phrase(name) end as phrase
            from unnest(p_foods) with ordinality order by name, (food).food_id, told, ordinality) once,
        with_current_parts(p_member, once.food, name, phrase) whole
      where exists (select from people))
    select jsonb_strip_nulls(jsonb_build_object(
      'warnings', (
        select jsonb_agg(warning_json(code, cause, foods.name, people.name,
                                      is_checked or (food).whole_share is not null and (food).diet is not null)
                         order by person, place, ordinality)
        from people, foods, lateral (
          select * from conflicts_of(food, all_names, phrase, told, avoided, diet) with ordinality
          union all
          select 'avoided', cause, null from avoided_in(food, all_names, phrase, told, left_out) cause) found),
      'unchecked', (
        select jsonb_agg(name order by place)
        from (select name, min(place) as place from foods where not is_checked group by name) names
        where exists (select from people where allergies is not null)))));
end $$;

create function examined(p_member users, p_name text, p_reading_id text, p_food_id text, p_told text[]) returns examined
language sql stable as $$
  select row(p_name, current_food(p_member, p_reading_id, p_food_id), p_told)::examined
$$;

create function warnings_text(p_warnings jsonb, p_code text) returns text language plpgsql stable as $$
begin
  if not p_warnings ? 'warnings' then
    return null;
  end if;
  return (
    select string_agg(upper(left(message, 1)) || substr(message, 2), ' ') from (
      select message from rows from (jsonb_to_recordset(p_warnings -> 'warnings') as (code text, message text))
        with ordinality
      where code = p_code group by message order by min(ordinality) limit 3) first_few);
end $$;

-- What could not be checked, in one clause. A food with a warning of the only allergy needs no second mention.
create function unchecked_text(p_member users, p_warnings jsonb) returns text language plpgsql stable as $$
declare
  v_allergies text[];
  v_names text[];
begin
  if not p_warnings ? 'unchecked' then
    return null;
  end if;
  v_allergies := allergens_avoided(p_member.allergies);
  v_names := array(
    select short_name(name) from jsonb_array_elements_text(p_warnings -> 'unchecked') name
    where cardinality(v_allergies) > 1 or name not in (
      select food from jsonb_to_recordset(p_warnings -> 'warnings') as (code text, food text) where code = 'allergy'));
  return 'I couldn''t check the ' || spoken_few(v_names, 2) || ' for ' || case
    when cardinality(v_allergies) > 2 then 'your allergies' else array_to_string(v_allergies, ' or ') end || '.';
end $$;

-- A reply with its warnings. An allergy is said before anything else.
create function with_warnings(p_member users, p_reply jsonb, p_warnings jsonb) returns jsonb
language plpgsql stable as $$
begin
  return p_reply || p_warnings || jsonb_build_object('say', concat_ws(
    ' ', warnings_text(p_warnings, 'allergy'), p_reply ->> 'say', warnings_text(p_warnings, 'diet'),
    unchecked_text(p_member, p_warnings)));
end $$;

-- What a member listed that is neither an allergen nor a known food.
create function not_understood(p_names text[]) returns text[] language plpgsql stable as $$
begin
  return array(select name from unnest(p_names) name
               where not is_eu_allergen(name) and concepts_mentioned(phrase_of(name)) = '{}'
                 and not is_food_word(name_key(name)));
end $$;
