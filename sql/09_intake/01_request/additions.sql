-- Milk or honey is logged apart from its coffee or porridge, but "my usual coffee" means both.

create function has_tag(p_name text, p_tag text) returns boolean language plpgsql stable as $$
begin
  return exists (select from concept_matched(phrase_of(p_name)) where p_tag = any ((concept).tags));
end $$;

-- Whether such a food has things stirred into it or put on it. Null if neither.
create function addition_to(p_name text) returns addition language plpgsql stable as $$
begin
  return (select case when 'takes_toppings' = any ((concept).tags) then 'topping'
                      when (concept).kind = 'drink' and cardinality((concept).goes_with) > 0
                        then 'stirred_in'::addition end
          from concept_matched(phrase_of(p_name)));
end $$;

create function is_addition(p_item log_items, p_kind addition) returns boolean language plpgsql stable as $$
begin
  if p_kind = 'topping' then
    return has_tag(p_item.name, 'topping') or has_tag(p_item.name, 'stirred_in');
  end if;
  return has_tag(p_item.name, 'stirred_in') and not exists (
    select from unnest(ingredients_of(p_item.log_id))
    where item_position = p_item.position and amount * coalesce(unit_grams, unit_ml) > tolerance('most_stirred_in_g'));
end $$;

-- The items that follow one in its log and went into it.
create function additions_to(p_base log_items, p_kind addition) returns log_items[] language plpgsql stable as $$
declare
  v_found log_items[] := '{}'::log_items[];
  v_next log_items;
begin
  for v_next in select * from unnest(items_of(p_base.log_id)) where position > p_base.position order by position loop
    exit when not is_addition(v_next, p_kind);
    v_found := v_found || v_next;
  end loop;
  return v_found;
end $$;

-- A sugar that was taken once is not part of their tea.
create function usual_additions_to(p_base log_items, p_kind addition) returns log_items[] language plpgsql stable as $$
begin
  return array(
    with lately as materialized (
      select array(select name_key from unnest(additions_to(base, p_kind))) as name_keys
      from (select base from recent_items(p_base.user_id, p_base.name_key) base
            limit tolerance('usual_helpings')) latest)
    select item from unnest(additions_to(p_base, p_kind)) item
    where (select 2 * count(*) filter (where item.name_key = any (name_keys)) > count(*) from lately));
end $$;

-- "My coffee, black", "my tea, no milk", or a call that lists milk or sugar of its own.
create function says_how_it_was_taken(p_drink text, p_said text, p_listed text[]) returns boolean
language plpgsql stable as $$
declare
  v_name phrase := phrase_of(p_drink);
  v_said text[] := terms_beyond((phrase_of(p_said)).terms, v_name.terms);
begin
  return exists (select from unnest(p_listed) name where has_tag(name, 'stirred_in'))
    or exists (select from unnest(v_said) term where starts_with(term, '-') and has_tag(substr(term, 2), 'stirred_in'))
    or exists (select from readings where concept = (concept_of(v_name)).concept and position = 1
                 and label_terms && v_said);
end $$;

-- One food that was referred to by name, with what usually goes into it and is not in the call already.
create function with_usual_additions(p_source copy_source, p_spec jsonb, p_specs jsonb) returns copy_source
language plpgsql stable as $$
declare
  v_kind addition := case when cardinality(p_source.items) = 1 and p_spec ->> 'same_as' !~ '^[a-z]+_[0-9]+$'
                       then addition_to(p_source.items[1].name) end;
  v_listed text[];
  v_added log_items[];
begin
  if v_kind is null then
    return p_source;
  end if;
  v_listed := text_list(jsonb_path_query_array(p_specs, '$[*].ingredients[*].food')
                        || jsonb_path_query_array(p_specs, '$[*].same_as'));
  v_added := usual_additions_to(p_source.items[1], v_kind);
  if v_kind = 'topping' or not says_how_it_was_taken(p_source.items[1].name, p_spec ->> 'said', v_listed) then
    p_source.items := p_source.items || array(
      select one_helping(item) from unnest(v_added) item
      where not exists (select from unnest(v_listed) listed where listed <> p_spec ->> 'same_as'
                          and (phrase_of(listed)).head = (phrase_of(item.name)).head));
  end if;
  return p_source;
end $$;
