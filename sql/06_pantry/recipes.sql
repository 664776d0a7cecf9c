create function recipe_version(p_member users, p_food_id text, p_version integer) returns food_versions
language plpgsql stable as $$
declare
  v_row foods := household_row(p_member, p_food_id);
begin
  return coalesce((select v from food_versions v where food_id = v_row.id and version <= p_version
                   order by version desc limit 1), latest_version(v_row.id));
end $$;

-- What a recipe is made of in the end. A sub-recipe gives its own ingredients, unless it is itself in stock.
-- p_path holds the recipes being opened, since two can hold each other.
create function leaves_of(p_member users, p_parts jsonb, p_times numeric default 1, p_path text[] default '{}',
                          p_stops_at_stock boolean default true)
returns setof recipe_part language plpgsql stable as $$
declare
  v_part record;
  v_inner food_versions;
begin
  for v_part in select * from jsonb_to_recordset(p_parts)
                  as (name text, food_id text, reading_id text, grams numeric, bases numeric, unit text,
                      version integer) loop
    if v_part.food_id ~ '^(recipe|dish)_' and v_part.food_id <> all (p_path) and cardinality(p_path) < 4
       and not (p_stops_at_stock and is_in_stock(p_member, v_part.food_id)) then
      v_inner := recipe_version(p_member, v_part.food_id, v_part.version);
      return query select * from leaves_of(p_member, v_inner.ingredients,
        ratio(p_times * v_part.bases, coalesce(v_inner.servings, 1)), p_path || v_part.food_id, p_stops_at_stock)
      limit 500;
    else
      return next row(v_part.name, v_part.food_id, v_part.reading_id, v_part.grams * p_times,
                      v_part.bases * p_times, v_part.unit)::recipe_part;
    end if;
  end loop;
end $$;
