-- The built-in dishes. No name finds one in a log, since a takeaway's pad thai is not this one.

-- Its id is below zero, where no saved food's is.
create function built_in_row(p_dish dishes) returns foods language plpgsql immutable as $$
declare
  v_row foods;
begin
  select -p_dish.position, 'recipe', false, 0 into v_row.id, v_row.kind, v_row.removed, v_row.eaten;
  return v_row;
end $$;

create function is_built_in(p_row foods) returns boolean language sql immutable as $$
  select coalesce(p_row.id < 0, false)
$$;

-- One word finds a dish only if it is its whole name, or if the query asks for a recipe.
create function dishes_matching(p_words text[], p_wants_recipe boolean, p_limit integer) returns food[]
language plpgsql stable as $$
begin
  return array(
    select household_food(built_in_row(dish)) from (
      select dish from dishes dish
      where string_to_array(words, ' ') @> p_words
        and (p_wants_recipe or cardinality(p_words) > 1 or lead_key = p_words[1])
      order by string_to_array(lead_key, ' ') <@ p_words desc, position limit p_limit) found);
end $$;

-- A reading's name with its concept as the country calls it: "courgette, raw".
create function local_name(p_name text, p_reading_id text, p_country text) returns text language plpgsql stable as $$
begin
  return coalesce((
    select case when local.food = concept then local.name || substr(p_name, char_length(concepts.name) + 1)
                else local.name end
    from readings reading join concepts on concepts.id = concept
      join local_names local on local.food in (reading.id, concept) and country = p_country
    where reading.id = p_reading_id and starts_with(p_name, concepts.name)
    order by local.food = concept limit 1), p_name);
end $$;

create function with_local_names(p_parts jsonb, p_country text) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(part || jsonb_build_object('name', local_name(part ->> 'name', part ->> 'reading_id',
                                                                         p_country)))
          from jsonb_array_elements(p_parts) part);
end $$;

-- A recipe as the member is shown it, or copies it.
create function recipe_for(p_member users, p_row foods) returns food_versions language plpgsql stable as $$
declare
  v food_versions := latest_version(p_row.id);
begin
  if is_built_in(p_row) then
    v.ingredients := with_local_names(v.ingredients, country_of(p_member));
  end if;
  return v;
end $$;
