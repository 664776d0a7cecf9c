-- What is said of an entry as a whole, and which of all the remarks are said aloud.

create function entry_remarks(
  p_member users, p_purpose purpose, p_entry entry, p_items item[], p_loose loose_text[], p_occasion occasion
) returns text[] language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
  v_found text[] := '{}'::text[];
begin
  if cardinality(p_loose) > 0 then
    v_found := array(select distinct 'not logged: ' || text from unnest(p_loose) where mark = 'not_eaten')
      || array(select 'counted nothing more for ' || spoken_few(array_agg(distinct text), 5) from unnest(p_loose)
               where mark = 'set_aside' having count(*) > 0);
  end if;
  if p_purpose = 'correction' then
    return v_found;
  elsif p_entry.source_log_ids <> '{}' then
    v_found := v_found || array(
      select format('%s counts as %s of its listed amount', name, fraction_text(numerator, denominator))
      from unnest(p_items)
      where is_copy and numerator <> denominator and not is_near(new_fraction * denominator, numerator));
  end if;
  if v_place.meal_id is not null
     and log_date_of(v_place.eaten_at, v_place.timezone, p_member.rollover_hour) <> v_place.log_date then
    v_found := v_found || format('it counts on %s, the date of its meal', v_place.log_date);
  elsif p_occasion.days_ago = 1 and p_entry.source_log_ids = '{}' and v_place.log_date = today_of(p_member) then
    v_found := v_found || 'the words say yesterday, but this is on today (supersede_log moves it)'::text;
  end if;
  return v_found;
end $$;

create function is_logged_that_day(p_member users, p_entry entry, p_row item_ingredients) returns boolean
language plpgsql stable as $$
begin
  return exists (select from ingredients_on(p_member.id, (p_entry.placement).log_date)
                 where log_id is distinct from p_entry.supersedes_id
                   and (food_id = p_row.food_id or name_key = p_row.name_key));
end $$;

-- A supplement is a serving of next to no energy. One inside a copied meal is easily logged again.
create function supplement_remarks(p_member users, p_entry entry) returns text[] language plpgsql stable as $$
begin
  return array(
    select format('found %s already logged that day', name) from unnest(p_entry.ingredients) stored
    where per = 'serving' and kcal <= tolerance('dose_kcal')
      and coalesce(unit_ml, unit_grams, 0) <= tolerance('dose_g')
      and is_logged_that_day(p_member, p_entry, stored));
end $$;

create function meal_and_day(p_place placement) returns text language sql stable as $$
  select format('%s on %s', lower(p_place.meal_name), to_char(p_place.log_date, 'FMDay FMDD FMMonth'))
$$;

-- The caller meant now, and the words named another day.
create function day_remarks(p_purpose purpose, p_entry entry, p_args jsonb, p_occasion occasion) returns text[]
language plpgsql stable as $$
begin
  if p_purpose = 'meal' and is_dated_by_words(p_args, p_occasion) and p_entry.placements is null then
    return array['took it to be ' || meal_and_day(p_entry.placement)];
  end if;
  return '{}'::text[];
end $$;

-- A bowl of cereal seldom comes dry, and the caller is told to add nothing.
create function dry_bowl_remarks(p_purpose purpose, p_parts part[], p_namings naming[]) returns text[]
language plpgsql stable as $$
begin
  return array(
    select format('counted no %s with the %s', concept_name(goes_with[1]), short_name(p_parts[part].name))
    from unnest(p_namings) cereal
    where 'takes_toppings' = any (tags) and goes_with <> '{}' and p_purpose = 'meal' and cardinality(p_parts) = 1
      and p_parts[part].base_unit = 'bowl' and p_parts[part].origin <> 'kept');
end $$;

create function move_remarks(p_entry entry) returns text[] language plpgsql stable as $$
begin
  return array(
    select 'moved it to ' || meal_and_day(p_entry.placement)
    from meal_logs where id = p_entry.supersedes_id and meal_id is distinct from (p_entry.placement).meal_id);
end $$;

-- The `assumptions` are said aloud: all that must be, then those about the most energy. The `remarks` are the rest.
create function with_remarks(p_member users, p_entry entry, p_of_entry text[], p_of_parts remark[]) returns entry
language plpgsql stable as $$
declare
  v_said text[] := supplement_remarks(p_member, p_entry)
    || case when p_entry.supersedes_id is not null then move_remarks(p_entry) end;
begin
  if cardinality(p_of_parts) > 0 then
    v_said := v_said || array(select text from unnest(p_of_parts) where must_be_said);
    v_said := v_said || array(
      select text from unnest(p_of_parts) where not must_be_said and kcal >= tolerance('spoken_kcal')
      order by kcal desc limit greatest(tolerance('spoken_assumptions') - cardinality(v_said), 1));
    p_of_entry := p_of_entry || array(select text from unnest(p_of_parts) where text <> all (v_said));
  end if;
  p_entry.assumptions := v_said;
  p_entry.remarks := p_of_entry;
  return p_entry;
end $$;

-- "I took the chicken as cooked, and 3 idli as 120 g." A verb that two in a row share is said once.
create function assumptions_text(p_assumptions text[]) returns text language plpgsql stable as $$
begin
  return (
    select ' I ' || string_agg(case when place = 1 then '' when place = cardinality(p_assumptions) then ', and '
                               else ', ' end
                               || case when is_same_verb then substr(remark, strpos(remark, ' ') + 1) else remark end,
                               '' order by place) || '.'
    from (select *, split_part(remark, ' ', 1) = lag(split_part(remark, ' ', 1)) over (order by place) as is_same_verb
          from unnest(p_assumptions) with ordinality as said (remark, place)) clauses);
end $$;
