create function items_of_meals(p_meal_ids bigint[]) returns log_items[] language plpgsql stable as $$
begin
  return array(select i from unnest(p_meal_ids) meal, lateral (select id, eaten_at from live_logs where meal_id = meal offset 0) l,
                 unnest(items_of(l.id)) i
               order by l.eaten_at, l.id, i.position);
end $$;

-- Reads "yesterday dinner", "Monday's lunch", "2026-03-10 breakfast" or "last dinner". One dinner can be several
-- meals, because the server never attaches on its own, so all of that type are meant.
create function meals_described(p_member users, p_words text) returns bigint[] language plpgsql as $$
declare
  v_today date := today_of(p_member);
  v_weekdays text[] := '{monday,tuesday,wednesday,thursday,friday,saturday,sunday}'::text[];
  v_date date;
  v_type text;
  v_name text := '';
  t token;
begin
  foreach t in array tokenize(plain_text(regexp_replace(p_words, 'last night(''s)?( dinner)?', 'yesterday dinner', 'i'))) loop
    if t.meaning = 'yesterday' then
      v_date := v_today - 1;
    elsif t.word = 'today' or t.word like '____-__-__' then
      v_date := parse_date(t.word, v_today, 'same_as');
    elsif t.word = any (v_weekdays) then
      v_date := v_today - ((extract(isodow from v_today)::integer - array_position(v_weekdays, t.word) + 6) % 7 + 1);
    elsif t.role = 'meal' then
      v_type := t.meaning;
    elsif t.word in ('pre', 'post') then
      v_type := t.word || '_workout';
    elsif t.role not in ('filler', 'connective', 'article') then
      v_name := v_name || ' ' || t.word;
    end if;
  end loop;
  if v_date is null and v_type is not null and v_name = '' then
    select log_date into v_date from live_meals
    where user_id = p_member.id and log_date <= v_today and type = v_type order by log_date desc limit 1;
  end if;
  return (select case when count(distinct type) = 1 then array_agg(id) end from live_meals
          where user_id = p_member.id and log_date = v_date and type = coalesce(v_type, type)
            and (v_name = '' or string_to_array(name_key, ' ') @> name_words(v_name)));
end $$;

-- The items that same_as refers to. Words that match nothing give none; an id that does is an error.
create function source_items(p_member users, p_source text, p_field text) returns log_items[] language plpgsql as $$
declare
  v_id bigint;
  v_item log_items;
  v_meal_ids bigint[];
  v_key text;
begin
  if starts_with(p_source, 'meal_') then
    v_id := (own_meal(p_member, id_number(p_source, 'meal', p_field), p_field)).id;
    perform require_live_meal(v_id, p_field);
    return items_of_meals(array[v_id]);
  elsif starts_with(p_source, 'log_') then
    v_id := (own_log(p_member, id_number(p_source, 'log', p_field), p_field)).id;
    perform require_live_log(v_id, p_field);
    return items_of(v_id);
  elsif starts_with(p_source, 'item_') then
    v_id := id_number(p_source, 'item', p_field);
    select * into v_item from log_items where id = v_id;
    perform require_live_log((own_log(p_member, v_item.log_id, p_field)).id, p_field);
    return array[v_item];
  elsif starts_with(p_source, 'plan_') then
    return plan_items(p_member, p_source, p_field);
  elsif p_source ~ '^[a-z]+_[0-9]+$' then
    perform fail_not_found(p_field);
  end if;

  v_meal_ids := meals_described(p_member, p_source);
  if v_meal_ids is not null then
    return items_of_meals(v_meal_ids);
  end if;
  foreach v_key in array array[name_key(p_source), name_key(regexp_replace(p_source, '\m(my|usual|same|as|last)\M', '', 'gi'))] loop
    select id into v_id from live_meals where name_key = v_key and user_id = p_member.id order by log_date desc, eaten_at desc limit 1;
    if found then
      return items_of_meals(array[v_id]);
    end if;
    select * into v_item from recent_items(p_member.id, v_key) limit 1;
    if found then
      return array[v_item];
    end if;
  end loop;
  return '{}'::log_items[];
end $$;

-- A plan's items have no log.
create function source_ingredients(p_member users, p_source text, p_item log_items, p_field text) returns draft_ingredient[] language plpgsql as $$
begin
  if p_item.log_id is null then
    return array[plan_ingredient(p_member, p_source, p_item.position, p_field)];
  end if;
  return array(select copied_ingredient(g, p_field) from item_ingredients g where log_id = p_item.log_id and item_position = p_item.position order by position);
end $$;

-- Is this name that food? "cheese" is "cheddar cheese", but not "ham and cheese sandwich".
create function is_that_food(p_name text, p_food text) returns boolean language plpgsql stable as $$
declare
  v_name text[] := name_words(p_name);
  v_food text[] := name_words(p_food);
  v_kin text[] := array(select kin from food_kin where stem = any (v_food));
begin
  return name_key(p_name) = name_key(p_food)
    or (v_food <> '{}' and (v_name @> v_food or (cardinality(v_food) = 1 and v_name && v_kin))
        and not exists (select from food_terms where name_key = any (v_name) and name_key <> all (v_food || v_kin)));
end $$;

create function with_copies(d draft, p_item draft_item, p_spec jsonb, p_field text) returns draft language plpgsql as $$
declare
  v_sources log_items[] := source_items(d.member, p_spec ->> 'same_as', p_field || '.same_as');
  v_without text[] := text_list(p_spec -> 'without');
  v_unmatched text[] := v_without;
  v_items_before integer := cardinality(d.items);
  v_source log_items;
  v_stored draft_ingredient;
  v_kept draft_ingredient[];
  v_dropped text[];
  v_common numeric;
  i draft_item;
begin
  foreach v_source in array v_sources loop
    v_kept := '{}'::draft_ingredient[];
    foreach v_stored in array source_ingredients(d.member, p_spec ->> 'same_as', v_source, p_field) loop
      v_dropped := array(select food from unnest(v_without) food where is_that_food(v_stored.name, food) or is_that_food(v_source.name, food));
      if v_dropped = '{}' then
        v_kept := v_kept || v_stored;
      else
        v_unmatched := array(select unnest(v_unmatched) except select unnest(v_dropped));
        d.remarks := d.remarks || ('left out ' || v_stored.name);
      end if;
    end loop;
    continue when v_kept = '{}';

    i := p_item;
    i.name := coalesce(case when cardinality(v_sources) = 1 then p_spec ->> 'name' end, v_source.name);
    i.stems := stems_of(p_spec ->> 'same_as')
      || (select stems_of(m.name) from meal_logs l join meals m on m.id = l.meal_id where l.id = v_source.log_id);
    i.stems := i.stems || case when v_source.log_id is null then '{plan,planned,plate,suggested,suggestion}'::text[] end;
    i.is_copy := true;
    i.gaps := '[]'::jsonb;
    i.counted := ratio(v_source.counted * i.numerator, i.denominator);
    v_common := gcd(i.numerator * v_source.numerator, i.denominator * v_source.denominator);
    if greatest(i.numerator * v_source.numerator, i.denominator * v_source.denominator) / v_common >= 1e15 then
      perform fail('too_large', '%s.fraction: too fine to apply to that entry. Use a simple one, like 1/3.', p_field);
    end if;
    i.copy_factor := ratio(i.numerator, i.denominator);
    i.numerator := div(i.numerator * v_source.numerator, v_common);
    i.denominator := div(i.denominator * v_source.denominator, v_common);
    d := with_item(d, i, v_kept);
    d.source_log_ids := array_remove(d.source_log_ids || v_source.log_id, null);
  end loop;

  d.remarks := d.remarks || array(
    select format('%s was %s meals, and all were copied: %s', quoted(p_spec ->> 'same_as'), count(*), string_agg(first_food, ' and '))
    from (select format('%s (%s...)', to_char(min(l.eaten_at at time zone l.timezone), 'HH24:MI'), min(s.name)) as first_food
          from unnest(v_sources) s, lateral (select * from meal_logs where id = s.log_id offset 0) l group by l.meal_id order by 1) meals
    where cardinality(v_sources) > 1 having count(*) > 1);
  if v_sources = '{}' then
    d.problems := d.problems || problem('unresolved_food', p_item.number, format(
      'same_as %s does not match exactly one logged meal. Give a day and a meal type, like "yesterday dinner" (counted from today, whatever at says) or "2026-03-10 dinner", or an id from get_day or search_log.',
      quoted(p_spec ->> 'same_as')), '{"candidates": []}');
  elsif v_unmatched <> '{}' or cardinality(d.items) = v_items_before then
    d.problems := d.problems || problem('unresolved_food', p_item.number, format(
      'without %s. That entry holds: %s.',
      coalesce(quoted(nullif(array_to_string(v_unmatched, ', '), '')) || ' matches none of its foods', 'leaves nothing to log'),
      (select left(string_agg(distinct g.name, '; '), 500) from unnest(v_sources) s, unnest(source_ingredients(d.member, p_spec ->> 'same_as', s, p_field)) g)), '{"candidates": []}');
  end if;
  return d;
end $$;
