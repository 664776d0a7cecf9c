create function content_line(p_food text, p_measure text, p_eaten numeric) returns text language sql immutable as $$
  select p_food || E'\t' || p_measure || E'\t'
    || coalesce(trim_scale(round(p_eaten, case p_measure when 'serving' then 12 else 0 end))::text, '')
$$;

-- Each food with what was eaten of it, in any order. A food known only from the diary goes by its name.
create function content_hash(p_ingredients item_ingredients[]) returns bytea language plpgsql stable as $$
begin
  return (
    select digest_of(coalesce(string_agg(content_line(food, measure, eaten),
                                         E'\n' order by food collate "C", measure), ''))
    from (select case when food_id not like 'past\_%' then food_id else name_key end as food, m.measure,
                 sum(m.size * units_eaten) as eaten
          from unnest(p_ingredients), lateral (
            select 'ml', unit_ml where per = '100ml'
            union all select 'g', unit_grams where per <> '100ml' and unit_grams is not null
            union all select 'serving', unit_share where per <> '100ml' and unit_grams is null) m (measure, size)
          group by 1, 2) foods);
end $$;

-- The hash goes by rows, and red leicester shares cheddar's. This tells such foods apart.
create function foods_sharing_rows(p_ingredients item_ingredients[]) returns text[] language plpgsql stable as $$
begin
  return array(
    select distinct reading.concept
    from unnest(p_ingredients) part, stored_reading(part.reading_id, part.food_id, part.name) reading
    where part.source = 'reference' and not reading.is_plainest order by 1);
end $$;

-- The logs, live or not, with an entry's content in its meal or near its time. Most entries have none.
create function logs_like(p_user_id bigint, p_entry entry) returns meal_logs[] language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
  v_logs meal_logs[] := array(
    select log from meal_logs log where content_hash = p_entry.content_hash and user_id = p_user_id
      and eaten_at between v_place.eaten_at - interval '90 min' and v_place.eaten_at + interval '90 min');
begin
  if v_place.meal_id is null then
    return v_logs;
  end if;
  return v_logs || array(select log from (select log from meal_logs log where meal_id = v_place.meal_id offset 0) meal
                         where (log).content_hash = p_entry.content_hash);
end $$;
