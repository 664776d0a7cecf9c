-- The meals in which some name is one of p_keys: the meal's own, or a live item's or ingredient's.
create function meals_with(p_user_id bigint, p_keys text[]) returns bigint[] language plpgsql stable strict as $$
begin
  return array(
    select l.meal_id
    from (select log_id from log_items where name_key = any (p_keys) and user_id = p_user_id
          union select log_id from item_ingredients where name_key = any (p_keys) and user_id = p_user_id) hits,
      lateral (select meal_id from live_logs where id = hits.log_id offset 0) l
    union select id from meals where name_key = any (p_keys) and user_id = p_user_id);
end $$;

-- A food that is eaten all the time fills a page sooner by walking back through the days than by listing
-- its every meal.
create function is_common(p_user_id bigint, p_keys text[]) returns boolean language plpgsql stable as $$
begin
  return exists (select from log_items where name_key = any (p_keys) and user_id = p_user_id
                 union all select from item_ingredients where name_key = any (p_keys) and user_id = p_user_id
                 union all select from meals where name_key = any (p_keys) and user_id = p_user_id offset 400);
end $$;

-- The day's meals that have, for each word, one of the names that hold it.
create function meals_matching(p_user_id bigint, p_date date, p_names_by_word jsonb)
returns table (id bigint, type text, log_date date, eaten_at timestamptz) language sql stable as $$
  select id, type, log_date, eaten_at from live_meals meal
  where user_id = p_user_id and log_date = p_date and not exists (
    select from jsonb_array_elements(p_names_by_word) names
    where not (names ? meal.name_key or exists (
      select from live_logs log where meal_id = meal.id
        and (exists (select from log_items where log_id = log.id and names ? name_key offset 0)
          or exists (select from item_ingredients where log_id = log.id and names ? name_key offset 0))
      offset 0)) offset 0)
$$;

-- Newest first. One word that is seldom eaten, of which p_rare_keys are the names, gives the few days that can match.
create function days_to_search(p_user_id bigint, p_names_by_word jsonb, p_rare_keys text[], p_first date, p_last date)
returns table (date date) language sql stable as $$
  (select distinct log_date from unnest(meals_with(p_user_id, p_rare_keys)) found (id),
     lateral (select log_date from meals where id = found.id offset 0) meal
   where p_rare_keys is not null and log_date between p_first and p_last order by log_date desc)
  union all
  (select log_date from day_totals
   where p_rare_keys is null and user_id = p_user_id and log_date between p_first and p_last
     and not exists (select from jsonb_array_elements(p_names_by_word) names where not names ?| name_keys offset 0)
   order by log_date desc)
$$;

create function macromcp_api.search_log(p_member_id bigint, p_args jsonb) returns json language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_tracking tracking := tracking_of(v_member);
  v_range record := parse_range(p_args, today_of(v_member), 1);
  v_first date := case when p_args ? 'from' then v_range.first_day else '-infinity' end;
  v_last date := case when p_args ? 'to' then v_range.last_day else 'infinity' end;
  v_limit bigint := least(coalesce((p_args -> 'limit')::numeric, 10), 1e6);
  v_cursor bigint[] := regexp_match(p_args ->> 'cursor', '^(-?[0-9]{1,5})_(-?[0-9]{1,11})_([0-9]{1,18})$')::bigint[];
  v_names_by_word jsonb := (
    select coalesce(jsonb_agg(names_with(p_member_id, word)), case when p_args ? 'query' then '[[]]'::jsonb end)
    from unnest(key_words(p_args ->> 'query')) word);
  v_rare_keys text[] := (select text_list(names) from jsonb_array_elements(v_names_by_word) names
                         where not is_common(p_member_id, text_list(names)) limit 1);
  v_meal record;
  v_meals listed_meal[] := '{}'::listed_meal[];
  v_size integer := 0;
  v_next text;
  v_more boolean := false;
begin
  if p_args ? 'cursor' and v_cursor is null then
    perform fail('invalid_argument', 'cursor: %s did not come from search_log. | Send next_cursor as it is.',
                 quoted(p_args ->> 'cursor'));
  end if;
  v_last := least(v_last, date '1990-01-01' + v_cursor[1]::integer);
  for v_meal in
    -- The meal after the last shows only that there are more.
    select place, case when row_number() over (rows current row) <= v_limit
                       then (select shown from shown_meals(v_tracking) where id = found.id) end as shown
    from days_to_search(p_member_id, v_names_by_word, v_rare_keys, v_first, v_last) day, lateral (
      select id, place
      from meals_matching(p_member_id, day.date, v_names_by_word),
        lateral (select array[log_date - date '1990-01-01', floor(extract(epoch from eaten_at))::bigint, id]) at (place)
      where type = coalesce(p_args ->> 'meal_type', type) and (v_cursor is null or place < v_cursor)
      order by place desc) found
    limit v_limit + 1
  loop
    -- A page ends early rather than be cut, so that the cursor skips nothing.
    v_size := v_size + char_length(to_jsonb(v_meal.shown)::text);
    v_more := cardinality(v_meals) = v_limit or (v_size > 44000 and cardinality(v_meals) > 0);
    exit when v_more;
    v_meals := v_meals || v_meal.shown;
    v_next := array_to_string(v_meal.place, '_');
  end loop;
  return json_build_object('meals', v_meals, 'next_cursor', case when v_more then v_next end,
                           'now', stamped(v_member, '{}') -> 'now');
end $$;

grant execute on function macromcp_api.search_log to macromcp_member;
