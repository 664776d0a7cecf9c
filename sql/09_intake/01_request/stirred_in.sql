-- Milk or sugar is logged apart from its coffee, but "my usual coffee" means both.

create function is_stirred_in(p_name text) returns boolean language plpgsql stable as $$
begin
  return exists (select from concept_matched(phrase_of(p_name)) where 'stirred_in' = any ((concept).tags));
end $$;

-- The items that follow a drink in its log and went into it.
create function stirred_into(p_drink log_items) returns log_items[] language plpgsql stable as $$
declare
  v_found log_items[] := '{}'::log_items[];
  v_next log_items;
begin
  if not exists (select from concept_matched(phrase_of(p_drink.name))
                 where (concept).kind = 'drink' and cardinality((concept).goes_with) > 0) then
    return v_found;
  end if;
  for v_next in select * from unnest(items_of(p_drink.log_id)) where position > p_drink.position order by position loop
    exit when not is_stirred_in(v_next.name) or exists (
      select from unnest(ingredients_of(v_next.log_id)) where item_position = v_next.position
        and amount * coalesce(unit_grams, unit_ml) > tolerance('most_stirred_in_g'));
    v_found := v_found || v_next;
  end loop;
  return v_found;
end $$;

-- A sugar that was taken once is not part of their tea.
create function usually_stirred_into(p_drink log_items) returns log_items[] language plpgsql stable as $$
begin
  return array(
    with lately as materialized (
      select array(select name_key from unnest(stirred_into(drink))) as name_keys
      from recent_items(p_drink.user_id, p_drink.name_key) drink limit tolerance('usual_drinks'))
    select item from unnest(stirred_into(p_drink)) item
    where (select 2 * count(*) filter (where item.name_key = any (name_keys)) > count(*) from lately));
end $$;

-- A call that lists any milk or sugar of its own has said how the drink was taken.
create function with_what_is_stirred_in(p_source copy_source, p_spec jsonb, p_specs jsonb) returns copy_source
language plpgsql stable as $$
declare
  v_stirred log_items[];
begin
  if cardinality(p_source.items) <> 1 or p_spec ->> 'same_as' ~ '^[a-z]+_[0-9]+$' then
    return p_source;
  end if;
  v_stirred := usually_stirred_into(p_source.items[1]);
  if cardinality(v_stirred) > 0 and not exists (
       select from unnest(text_list(jsonb_path_query_array(p_specs, '$[*].ingredients[*].food')
                                    || jsonb_path_query_array(p_specs, '$[*].same_as'))) name
       where is_stirred_in(name))
     -- "My coffee, black".
     and (phrase_of(p_spec ->> 'said')).telling <@ (
       select joined((phrase_of(name)).terms) || (phrase_of(p_spec ->> 'same_as')).terms
       from unnest(p_source.items || v_stirred)) is not false
  then
    p_source.items := p_source.items || array(select one_helping(item) from unnest(v_stirred) item);
  end if;
  return p_source;
end $$;
