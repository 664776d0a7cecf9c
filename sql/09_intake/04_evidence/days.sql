-- The day of eating, where the words name one.

-- The word that a day owns, also where the apostrophe was left out, as in "last nights pizza".
create function owned_by(p_tokens token[], p_day token) returns token language sql immutable as $$
  select case
    when 'elsewhen' = any (p_tokens[p_day.at + 1].senses) and p_tokens[p_day.at + 1].role = 'filler'
      then p_tokens[p_day.at + 2]
    when p_day.role = 'day' and p_day.word = p_day.stem || 's' and not p_day.senses && '{abbreviated,foreign}'
      and p_tokens[p_day.at + 1].role not in ('connective', 'filler', 'eating', 'preposition')
      then p_tokens[p_day.at + 1] end
$$;

-- "Leftovers from Sunday", "Sunday's roast" and "made on Sunday" say when it was cooked.
create function is_of_the_food(p_tokens token[], p_first integer, p_last integer) returns boolean
language plpgsql immutable as $$
declare
  v_lead token := p_tokens[p_first - 1];
  v_next token := p_tokens[p_last + 1];
  v_at integer := p_first - 1;
begin
  if 'dating' = any (v_lead.senses) then
    v_at := v_at - 1;
    v_lead := p_tokens[v_at];
  end if;
  return ('elsewhen' = any (v_lead.senses) and 'ago' <> all (v_lead.senses)
    or 'likening' = any (v_lead.senses)
    -- "A bagel like last Saturday", but not "like 2 days ago".
    or 'resembling' = any (v_lead.senses) and 'ago' <> all (coalesce(v_next.senses, '{}'))
    or (owned_by(p_tokens, p_tokens[p_last])).role <> 'meal'
    or exists (select from unnest(p_tokens[v_at - 2:v_at])
               where 'preparing' = any (senses) and clause = p_tokens[p_first].clause)) is true;
end $$;

-- "Taco Tuesday" and "a Sunday roast" are no dates.
create function is_weekday_a_date(p_before token, p_next token) returns boolean language sql immutable as $$
  select ('dating' = any (p_before.senses)) is true
    or coalesce(p_before.role in ('connective', 'determiner'), true)
       and coalesce(p_next.role in ('filler', 'eating', 'meal', 'connective'), true)
$$;

-- The day that a word names, and where its phrase starts. No row if it names none; no `days_ago` if that can't be
-- worked out.
create function day_named(p_tokens token[], p_token token, p_quoted int4multirange, p_today date)
returns table (first integer, days_ago integer) language plpgsql stable as $$
declare
  v_before token;
begin
  first := p_token.at;
  while p_tokens[first - 1].last = p_token.at loop
    first := first - 1;
  end loop;
  v_before := p_tokens[first - 1];
  if 'days' = any (p_token.senses) then
    return query
      select first - 1, case when v_before.value between 1 and tolerance('most_days_ago')
                                  and v_before.role <> 'vague' then round(v_before.value)::integer end
      where 'ago' = any (p_tokens[p_token.at + 1].senses || p_tokens[first - 2].senses);
  elsif 'month' = any (p_token.senses) then
    -- A month is a date only beside a number, and never where it is also a food.
    return query select first, null::integer from unnest(p_tokens[first - 3:p_token.at + 1])
      where p_token.role = 'time' and role = 'digits' and value <= 31 and not at <@ p_quoted limit 1;
  elsif p_token.role = 'day' and p_token.meaning = 'weekday' then
    -- On a Monday, "Monday" is today and "last Monday" a week ago.
    return query
      select first, case when 'habitual' = any (v_before.senses) then back else back % 7 end
      from days_back(p_token, p_today) back where is_weekday_a_date(v_before, p_tokens[p_token.at + 1]);
  else
    days_ago := case p_token.role when 'day' then days_back(p_token, p_today) end;
    return next;
  end if;
end $$;

-- Is it the day that a copy is taken from?
create function is_day_of_source(p_request request, p_anchors anchor[], p_token token, p_day date) returns boolean
language plpgsql stable as $$
begin
  return exists (
    select from unnest(p_request.items)
    where source_stems is not null and (p_token.stem = any (source_stems)
      or p_token.at <@ p_anchors[item].span and (p_day is null or exists (
           select from meal_logs log join meals meal on meal.id = log.meal_id
           where log.id = any (p_request.source_log_ids) and (p_day - log_date) % 7 = 0))));
end $$;

create function days_named(
  p_request request, p_namings naming[], p_anchors anchor[], p_tokens token[], p_ignored int4multirange, p_today date
) returns table (days_ago integer, is_last_evening boolean) language plpgsql stable as $$
declare
  v_name_stems text[] := (select joined((phrase).stems) from unnest(p_namings));
  v_quoted int4multirange := quoted_tokens(p_anchors);
  v_has_copy boolean := exists (select from unnest(p_request.items) where source_stems is not null);
begin
  return query
    select day.days_ago, meaning = 'last_evening'
    from unnest(p_tokens) token, day_named(p_tokens, token, v_quoted, p_today) day
    where at = last and not at <@ p_ignored and stem <> all (v_name_stems)
      and (role = 'day' or senses && '{month,days,long_ago}' or word like '____-__-__')
      and not is_of_the_food(p_tokens, first, at)
      and not (v_has_copy and is_day_of_source(p_request, p_anchors, token, p_today - day.days_ago));
end $$;
