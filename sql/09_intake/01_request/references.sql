-- What a same_as refers to.

create function items_of_meals(p_meal_ids bigint[]) returns log_items[] language plpgsql stable as $$
begin
  return array(select i from unnest(p_meal_ids) meal,
                 lateral (select id, eaten_at from live_logs where meal_id = meal offset 0) l, unnest(items_of(l.id)) i
               order by l.eaten_at, l.id, i.position);
end $$;

-- A weekday is the latest one before today.
create function days_back(p_day token, p_today date) returns integer language sql immutable as $$
  select case p_day.meaning when 'today' then 0 when 'two_days_ago' then 2
    when 'weekday' then (extract(isodow from p_today)::integer - p_day.value::integer + 6) % 7 + 1 else 1 end
$$;

-- Of a breakfast at six and another at ten, one who eats at six means the first. At another hour, all are meant.
create function at_this_hour(p_meal_ids bigint[], p_place placement) returns bigint[] language plpgsql stable as $$
declare
  v_time time := p_place.eaten_at at time zone p_place.timezone;
  v_sitting interval := tolerance('same_sitting_minutes') * interval '1 min';
begin
  return coalesce((
    with timed as (
      select id, (select min(eaten_at at time zone timezone)::time from live_logs where meal_id = meal.id) as eaten
      from unnest(p_meal_ids) meal (id))
    select array_agg(id) from timed
    where exists (select from timed near
                  where greatest(near.eaten - v_time, v_time - near.eaten) <= v_sitting
                    and greatest(near.eaten - timed.eaten, timed.eaten - near.eaten) <= v_sitting)), p_meal_ids);
end $$;

-- Reads "yesterday dinner", "Monday's lunch", "2026-03-10 breakfast" or "last dinner". One dinner can be several
-- meals, because the server never attaches on its own, so all of that type are meant. A day alone means all of it.
create function meals_described(p_member users, p_tokens token[], out meal_ids bigint[], out is_day boolean)
language plpgsql as $$
declare
  v_today date := today_of(p_member);
  v_date date;
  v_type text;
  v_name text[] := '{}'::text[];
  v_token token;
begin
  foreach v_token in array p_tokens loop
    if v_token.role = 'day' then
      v_date := v_today - days_back(v_token, v_today);
      v_type := case v_token.meaning when 'last_evening' then 'dinner' else v_type end;
    elsif v_token.word like '____-__-__' then
      v_date := parse_date(v_token.word, v_today, 'same_as');
    elsif v_token.role = 'meal' then
      v_type := v_token.meaning;
    elsif v_token.role not in ('filler', 'connective', 'article', 'determiner', 'preposition', 'eating') then
      v_name := v_name || v_token.stem;
    end if;
  end loop;
  if v_date is null and v_type is not null and v_name = '{}' then
    select log_date into v_date from live_meals
    where user_id = p_member.id and log_date <= v_today and type = v_type order by log_date desc limit 1;
  end if;
  is_day := v_type is null and v_name = '{}';
  select case when is_day or count(distinct type) = 1 then array_agg(id) end into meal_ids from live_meals
  where user_id = p_member.id and log_date = v_date and type = coalesce(v_type, type)
    and string_to_array(name_key, ' ') @> v_name;
end $$;

-- "Usual breakfast" is the meal that the member called that, else their habit. "The usual" is for p_meal_type.
create function usual_source(p_member users, p_tokens token[], p_meal_type text) returns copy_source
language plpgsql stable as $$
declare
  v_words record;
  v_habits habit[];
  v_id bigint;
begin
  select coalesce(min(meaning) filter (where role = 'meal'), p_meal_type) as type,
         name_key(string_agg(word, ' ' order by at) filter (where role not in ('determiner', 'article'))) as key,
         bool_or(is_naming(token) and not 'customary' = any (senses)) as names_food
  into v_words from unnest(p_tokens) token;
  select id into v_id from live_meals
  where name_key in (v_words.key, name_key((select string_agg(word, ' ') from unnest(p_tokens))))
    and user_id = p_member.id order by log_date desc, eaten_at desc limit 1;
  if found then
    return row(items_of_meals(array[v_id]), false, null)::copy_source;
  elsif v_words.names_food then
    return null;
  end if;
  v_habits := habits_of(p_member, v_words.type);
  return row(items_of_meals(array[v_habits[1].meal_id]), false,
             case when not is_clear_habit(v_habits) and cardinality(v_habits) > 1
               then v_habits[:tolerance('habits_offered')] end)::copy_source;
end $$;

-- The latest may have been a larger one, or left unfinished. "The usual" is the helping that was had most often.
create function as_usually_had(p_latest log_items, p_tokens token[]) returns log_items language plpgsql stable as $$
begin
  if not (select not bool_or(role = 'day') and (bool_or('customary' = any (senses))
                                                 or p_latest.numerator < p_latest.denominator)
          from unnest(p_tokens)) then
    return p_latest;
  end if;
  return coalesce((
    select one_helping(item)
    from (select item from recent_items(p_latest.user_id, p_latest.name_key) item
          limit tolerance('usual_helpings')) latest
    order by count(*) over (partition by round((item).kcal_each * (item).counted)) desc, (item).id desc limit 1),
    p_latest);
end $$;

create function source_of(p_member users, p_source text, p_place placement, p_field text) returns copy_source
language plpgsql as $$
declare
  v_tokens token[] := (tokenized(plain_text(replace(p_source, '_', ' ')))).tokens;
  v_found copy_source;
  v_meals record;
begin
  if p_source !~ '^[a-z]+_[0-9]+$' and not starts_with(p_source, 'meal_') then
    if exists (select from unnest(v_tokens) where 'customary' = any (senses)) then
      v_found := usual_source(p_member, v_tokens, p_place.meal_type);
    else
      v_meals := meals_described(p_member, v_tokens);
      if cardinality(v_meals.meal_ids) > 1 and not v_meals.is_day then
        v_found := row(items_of_meals(at_this_hour(v_meals.meal_ids, p_place)), false, null);
      elsif v_meals.meal_ids is not null then
        v_found := row(items_of_meals(v_meals.meal_ids), v_meals.is_day, null);
      end if;
    end if;
  end if;
  if v_found.items is null then
    v_found := row(source_items(p_member, p_source, v_tokens, p_field), false, null);
    if cardinality(v_found.items) = 1 and p_source !~ '[0-9]' then
      v_found.items[1] := as_usually_had(v_found.items[1], v_tokens);
    end if;
  end if;
  return v_found;
end $$;

-- By its name alone, "tea" is one tea, though three were last logged at once.
create function one_helping(p_item log_items) returns log_items language plpgsql immutable as $$
begin
  if p_item.numerator > p_item.denominator then
    p_item.counted := ratio(p_item.counted * p_item.denominator, p_item.numerator);
    p_item.numerator := 1;
    p_item.denominator := 1;
  end if;
  return p_item;
end $$;

-- "The tuna lunch", but not "the breakfast burrito" or "the shake from lunch".
create function is_name_of_meal(p_tokens token[]) returns boolean language plpgsql immutable as $$
begin
  return exists (select from unnest(p_tokens)
                 where role = 'meal' and is_naming(p_tokens[at - 1]) and is_naming(p_tokens[last + 1]) is not true);
end $$;

create function names_hold(p_items log_items[], p_words text[]) returns boolean language plpgsql stable as $$
begin
  return (select holds_words(string_agg(name_key, ' '), p_words, 'compound') from unnest(p_items));
end $$;

-- "Monday's shake": the latest item that has these words in its name, the items of one log that have them between
-- them ("coffee with creamer"), or the log whose words began with them. "The tuna lunch" is all of such a meal.
create function items_with_words(p_member users, p_tokens token[], p_words text[]) returns log_items[]
language plpgsql as $$
declare
  v_day token := (select token from unnest(p_tokens) token where role = 'day' or word like '____-__-__' limit 1);
  v_date date := case when v_day.role = 'day' then today_of(p_member) - days_back(v_day, today_of(p_member))
                      else parse_date(v_day.word, today_of(p_member), 'same_as') end;
  v_means_meal boolean := is_name_of_meal(p_tokens);
  v_log record;
  v_items log_items[];
begin
  for v_log in
    -- A correction's words are not those of the meal.
    select log.id, log.meal_id, case when log.supersedes_id is null then log.utterance end as utterance
    from (select id, log_date from meals
          where user_id = p_member.id and p_words <> '{}'
            and log_date between coalesce(v_date, '-infinity') and coalesce(v_date, 'infinity')
          order by log_date desc limit tolerance('recent_meals')) meal,
      lateral (select * from live_logs where meal_id = meal.id offset 0) log
    order by log.eaten_at desc
  loop
    if v_means_meal and names_hold(items_of(v_log.id), p_words) then
      return items_of_meals(array[v_log.meal_id]);
    end if;
    v_items := array(select item from unnest(items_of(v_log.id)) item where holds_words(name_key, p_words, 'compound'));
    if cardinality(v_items) = 1 then
      return case when v_date is null then array[one_helping(v_items[1])] else v_items end;
    elsif least(cardinality(v_items), cardinality(p_words)) > 1 then
      return v_items;
    elsif (stems_of(v_log.utterance))[:cardinality(p_words) + 2] @> p_words and cardinality(v_items) = 0
          and not exists (select from unnest(items_of(v_log.id)) item where stems_of(said) && p_words)
          and (phrase_of(v_log.utterance)).stems @> p_words then
      return items_of(v_log.id);
    elsif cardinality(v_items) = 0 and exists (select from unnest(p_tokens) where role = 'connective') then
      v_items := array(select item from unnest(items_of(v_log.id)) item where words_of_key(name_key) && p_words);
      if names_hold(v_items, p_words) then
        return v_items;
      end if;
    end if;
  end loop;
  return '{}'::log_items[];
end $$;

-- An ordinary word may be part of a name, as in "Salad and Go", so it is given up only if nothing has it.
create function items_called(p_member users, p_tokens token[]) returns log_items[] language plpgsql as $$
declare
  v_words text[] := array(select stem from unnest(p_tokens) token
                          where (is_naming(token) or role in ('brand', 'vessel', 'quality'))
                            and not 'customary' = any (senses));
  v_ordinary text[] := array(select stem from unnest(p_tokens) where role in ('ordinary', 'place'));
begin
  -- "Decaf".
  if v_words = '{}' then
    v_words := array(select stem from unnest(p_tokens) where facet is not null and facet <> 'size');
  end if;
  return coalesce(
    case when v_ordinary <> '{}' then nullif(items_with_words(p_member, p_tokens, v_words || v_ordinary), '{}') end,
    items_with_words(p_member, p_tokens, v_words));
end $$;

-- "My usual coffee" of someone who has flat whites: the kind of that food which they have lately had most often.
create function usual_item_of_class(p_member users, p_source text) returns log_items[] language plpgsql stable as $$
declare
  v_class text := concept_named(p_source);
begin
  return array(
    with lately as materialized (
      select item.name_key, min(item.name) as name, count(*) as times, max(item.id) as latest
      from (select id from meals where user_id = p_member.id and v_class is not null order by log_date desc
            limit tolerance('recent_meals')) meal,
        lateral (select id from live_logs where meal_id = meal.id offset 0) log, unnest(items_of(log.id)) item
      group by item.name_key)
    select one_helping(item)
    from (select latest from lately, concept_matched(phrase_of(split_part(name, ' + ', 1)))
          where v_class = any ((concept).classes)
          order by times desc, latest desc limit 1) usual join log_items item on item.id = latest);
end $$;

-- The items that an id or a name refers to. Words that match nothing give none; an id that does is an error.
create function source_items(p_member users, p_source text, p_tokens token[], p_field text) returns log_items[]
language plpgsql as $$
declare
  v_id bigint;
  v_item log_items;
  v_items log_items[];
  v_key text;
  v_usual text := (select string_agg(word, ' ' order by at) filter (where not senses && '{customary,habitual}')
                   from unnest(p_tokens)
                   having bool_or('customary' = any (senses) or role = 'determiner' and 'habitual' = any (senses)));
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
  elsif p_source ~ '^[a-z]+_[0-9]+$' then
    perform fail_not_found(p_field);
  end if;

  if v_usual is not null then
    v_items := usual_item_of_class(p_member, v_usual);
    -- One black coffee does not make it the usual coffee of someone who has flat whites.
    if addition_to(v_usual) = 'stirred_in' and cardinality(v_items) > 0 then
      return v_items;
    end if;
  end if;
  foreach v_key in array array[name_key(p_source), name_key(
    (select string_agg(word, ' ' order by at) from unnest(p_tokens) where not 'habitual' = any (senses)))]
  loop
    select id into v_id from live_meals where name_key = v_key and user_id = p_member.id
    order by log_date desc, eaten_at desc limit 1;
    if found then
      return items_of_meals(array[v_id]);
    end if;
    select * into v_item from recent_items(p_member.id, v_key) limit 1;
    if found then
      return array[one_helping(v_item)];
    end if;
  end loop;
  return coalesce(nullif(items_called(p_member, p_tokens), '{}'), v_items, '{}');
end $$;

-- A day's dinner may be two meals. Words that name the foods of one, and no meal or change, mean that one.
create function meals_named(p_source copy_source, p_item item) returns copy_source language plpgsql stable as $$
declare
  v_foods text[];
begin
  if p_source.is_day or (select count(distinct log_id) from unnest(p_source.items)) < 2
     or p_item.without <> '{}' or p_item.changes <> '[]' or has_sense(p_item.said, 'meal') then
    return p_source;
  end if;
  v_foods := (phrase_of(p_item.said)).foods;
  p_source.items := coalesce((
    select array_agg(p_source.items[place] order by place)
    from (select place, bool_or(stems_of(concat_ws(' ', p_source.items[place].name, p_source.items[place].said))
                                  && v_foods) over (partition by meal_id) as is_named
          from generate_subscripts(p_source.items, 1) place,
            lateral (select meal_id from meal_logs where id = p_source.items[place].log_id) log) listed
    where is_named), p_source.items);
  return p_source;
end $$;
