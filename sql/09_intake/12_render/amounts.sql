-- An amount of a food, as a person would say it.

create function decimal_text(p_count numeric) returns text language sql immutable as $$
  select trim_scale(round(p_count, case when p_count < 0.1 then 4 when p_count < 100 then 2 else 0 end))::text
$$;

-- "2", "1 1/2" or "2/3", and a decimal where no simple fraction is near.
create function count_text(p_count numeric) returns text language plpgsql immutable as $$
begin
  if p_count % 1 = 0 or p_count >= 10 then
    return decimal_text(p_count);
  end if;
  return coalesce((
    select concat_ws(' ', nullif(trunc(p_count), 0), round(p_count % 1 * parts) || '/' || parts)
    from unnest('{2,3,4,8}'::integer[]) parts
    where round(p_count % 1 * parts) between 1 and parts - 1
      and round(round(p_count % 1 * parts) / parts, 2) = round(p_count % 1, 2)
    order by parts limit 1), decimal_text(p_count));
end $$;

-- Several of a thing: its noun as the user inflected it, or left as they did ("3 idli"), else the regular plural.
create function plural_text(p_name text, p_said text) returns text language plpgsql immutable as $$
declare
  v_thing text := regexp_replace(p_name, ' (with|in|on|of|from|\().*$', '');
  v_noun text := substring(v_thing from '[[:alpha:]]+$');
  v_stems text[] := name_words(v_noun);
  v_plural text := (select left(v_noun, 1) || substr(word, 2)
                    from regexp_split_to_table(lower(p_said), '[^[:alpha:]]+') word
                    where name_words(word) = v_stems order by char_length(word) desc limit 1);
begin
  v_plural := case
    when stem_of(lower(v_noun)) <> lower(v_noun) and v_noun ~ 's$' then v_noun
    when v_plural <> v_noun or v_plural = v_noun and p_said ~* (v_noun || '\s*$') then v_plural
    when v_noun !~ '^[a-z]+$' or v_thing ~ ' and \S+$' then v_noun
    when v_plural is not null and not is_food_word(v_noun) then v_plural
    when v_noun ~ '[^aeiou]y$' then left(v_noun, -1) || 'ies'
    when v_noun ~ '(s|x|ch|sh|ato)$' then v_noun || 'es' else v_noun || 's' end;
  return coalesce(left(v_thing, -char_length(v_noun)) || v_plural || substr(p_name, char_length(v_thing) + 1), p_name);
end $$;

-- Does the unit only count the food itself, so that nobody would say it?
create function goes_unsaid(p_part item_ingredients, p_name text, p_said text) returns boolean
language plpgsql stable as $$
begin
  return case
    -- "2 whole eggs", "1 tortilla of Mission tortilla".
    when p_part.unit_key in ('whole', 'each', 'item', 'unit') or p_part.unit_key = any (name_words(p_name)) then true
    when p_part.unit_key = any (name_words(p_said)) then false
    -- "1 serving of Big Mac".
    when p_part.unit_key = 'serving' then p_part.per = 'serving' and p_part.unit_of_whole is null and p_name !~ 's$'
      and (p_part.units_eaten <= 1 or p_name = p_part.name and p_part.units_eaten % 1 = 0
           -- A label's servings that nobody counted may be halves of one pizza.
           and not (p_part.estimated and p_part.source = 'user_stated'))
    when unit_kind(p_part.unit_key) <> 'each' then false
    -- "2 cookies of Oreos", "12 pieces of nuggets".
    else is_food_word(p_part.unit_key) or p_part.units_eaten > 1 and p_name ~ '[^s]s$' end;
end $$;

-- A dish's list of fillings is said whole or not at all.
create function spoken_name(p_name text) returns text language plpgsql immutable as $$
declare
  v_name text := p_name;
begin
  if p_name like '%,%' or p_name like '%(%' then
    v_name := short_name(p_name);
    if p_name like '% with %,%' and (v_name <> p_name or char_length(p_name) > 60) then
      v_name := short_name(split_part(p_name, ' with ', 1));
    end if;
  end if;
  if char_length(v_name) > 70 then
    return regexp_replace(v_name, '^(.{40,80}) .{30,}$', '\1');
  end if;
  return v_name;
end $$;

-- "Raw" or "dry", where that changes what a weight comes to and the name does not say it.
create function uncooked_state(p_reading_id text, p_name text) returns text language plpgsql stable as $$
begin
  return (select state from readings
          where id = p_reading_id and asks = 'prep_state' and state <> 'cooked' and strpos(p_name, state) = 0);
end $$;

-- What is counted: "large eggs", "slice of toast", "g of rice". p_kind is that of its unit.
create function thing_text(p_part item_ingredients, p_said text, p_kind text default null) returns text
language plpgsql stable as $$
declare
  v_is_several boolean := p_part.units_eaten > 1;
  -- A table's row begins with its group, as "Beverages, coffee" does.
  v_name text := case when p_part.name = p_part.matched and p_part.source = 'reference' and p_part.name like '%,%'
    then coalesce(concept_name((reading_by_id(p_part.reading_id)).concept), p_part.name)
    else spoken_name(p_part.name) end;
  v_kind text := coalesce(p_kind, unit_kind(p_part.unit_key));
  v_unit text := lower(p_part.unit);
begin
  if v_kind = 'weight' and p_part.name like '%,%' then
    v_name := concat_ws(' ', uncooked_state(p_part.reading_id, v_name), v_name);
  end if;
  if is_measured(v_kind) then
    v_unit := replace(regexp_replace(p_part.unit_key, '_(?:us|uk|au)$', ''), '_', ' ');
    return case when v_is_several and v_unit in ('cup', 'pint', 'quart', 'gallon') then plural_text(v_unit, null)
                else v_unit end || ' of ' || v_name;
  elsif v_kind = 'size' or goes_unsaid(p_part, v_name, p_said) then
    return concat_ws(' ', case when v_kind = 'size' and v_unit <> all (name_words(v_name)) then v_unit end,
                     case when v_is_several then plural_text(v_name, p_said) else v_name end);
  elsif v_is_several then
    v_unit := plural_text(v_unit, case when v_kind = 'each' and v_unit <> 'piece' then p_said end);
  end if;
  return v_unit || ' of ' || v_name;
end $$;

-- "7 oz of chicken", "half a cup of rice", "2 large eggs", "1/3 of a bag of crisps".
create function amount_text(p_part item_ingredients, p_said text) returns text language plpgsql stable as $$
declare
  v_count numeric := p_part.units_eaten;
  v_kind text := unit_kind(p_part.unit_key);
  v_thing text := thing_text(p_part, p_said, v_kind);
begin
  if v_kind = 'weight' and p_part.unit_key <> 'lb' or p_part.unit_key in ('ml', 'cl', 'dl', 'l', 'fl_oz') then
    return decimal_text(v_count) || ' ' || v_thing;
  elsif p_part.unit_key = 'rest' then
    return case when v_count <> 1 then count_text(v_count) || ' of ' else '' end || 'the rest of the '
      || spoken_name(p_part.name);
  elsif p_part.per = 'serving' and p_part.unit_key = 'serving' and p_part.name not like '% with %,%' then
    -- What follows the comma says which serving it is: "Wendy's chili (large)".
    v_thing := concat(v_thing, ' (' || substring(p_part.name from '[,(] ?([^,()]{1,20})\)?$') || ')');
  end if;
  if v_count >= 1 or is_measured(v_kind) and v_count <> 0.5 then
    return count_text(v_count) || ' ' || v_thing;
  end if;
  return case when v_count = 0.5 then 'half' else count_text(v_count) || ' of' end
    || case when v_thing ~* '^[aeiou]' then ' an ' else ' a ' end || v_thing;
end $$;

-- One food by its amount, and a dish by its name.
create function item_text(p_item log_items, p_parts item_ingredients[]) returns text language plpgsql stable as $$
begin
  if cardinality(p_parts) = 1 then
    return amount_text(p_parts[1], p_item.said);
  elsif p_item.name like '% + %' and cardinality(p_parts) <= 3 then
    -- The caller gave the dish no name.
    return (select string_agg(amount_text(part, p_item.said), ' with ') from unnest(p_parts) part);
  end if;
  return concat(case when p_item.numerator <> p_item.denominator
                  then count_text(ratio(p_item.numerator, p_item.denominator))
                    || case when p_item.numerator > p_item.denominator then ' helpings of ' else ' of the ' end end,
                left(replace(p_item.name, ' + ', ' with '), 60));
end $$;

-- "7 oz of chicken and 1 cup of rice".
create function eaten_text(p_items log_items[], p_ingredients item_ingredients[]) returns text language plpgsql stable
  as $$
declare
  v_most constant integer := 6;
  -- One more thing is as quickly named as counted.
  v_named integer := case when cardinality(p_items) > v_most + 1 then v_most else cardinality(p_items) end;
  v_names text[] := array(
    select item_text(item, array(select part from unnest(p_ingredients) part where item_position = item.position))
    from unnest(p_items[:v_named]) item);
begin
  if cardinality(p_items) > v_named then
    v_names := v_names || format('%s more things', cardinality(p_items) - v_named);
  end if;
  return spoken_list(v_names);
end $$;
