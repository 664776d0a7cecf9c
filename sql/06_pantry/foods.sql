-- Which of the pantry's foods something is.

create function pantry_key(p_food_id text, p_name text, p_reading_id text) returns text language plpgsql stable as $$
begin
  if p_food_id is null or starts_with(p_food_id, 'past_') then
    return 'name ' || name_key(p_name);
  end if;
  return coalesce((stored_reading(p_reading_id, p_food_id, p_name)).stock_key,
                  (select stock_key from readings where food_id = p_food_id and is_plainest), p_food_id);
end $$;

-- The everyday food that a name with the caller's figures is, unless the name says that it is a special kind.
create function everyday_reading(p_member users, p_name text) returns readings language plpgsql stable as $$
declare
  v_phrase phrase := phrase_of(p_name);
  v_match concept_match := concept_of(v_phrase);
  v_reading readings := likeliest_reading(v_match.concept, v_phrase, country_of(p_member));
begin
  return case when v_match.closeness <> 'similar' and families_of(v_phrase.facets) <@ v_reading.families
    then v_reading end;
end $$;

-- Food that is eaten with the caller's figures still comes out of the stock of the everyday food that it is.
create function eaten_key(p_member users, p_food_id text, p_name text, p_reading_id text) returns text
language plpgsql stable as $$
declare
  v_key text := pantry_key(p_food_id, p_name, p_reading_id);
  v_everyday_key text;
begin
  if not starts_with(v_key, 'name ') or is_in_stock(p_member, v_key) then
    return v_key;
  end if;
  v_everyday_key := (everyday_reading(p_member, p_name)).stock_key;
  return case when is_in_stock(p_member, v_everyday_key) then v_everyday_key else v_key end;
end $$;

-- A food itself, then what it is cooked from, with its grams from one gram of each.
create function forms_of(p_food_key text) returns table (food_key text, factor numeric, rank integer)
language sql stable as $$
  select p_food_key, 1, 0 union all select raw_key, factor, 1 from yields where cooked_key = p_food_key
$$;

-- Its id is null if the household has never had it.
create function known_to_pantry(p_member users, p pantry_foods) returns pantry_foods language plpgsql stable as $$
declare
  v_stored pantry_foods := (select f from pantry_foods f
                            where food_key = p.food_key and household_id = p_member.household_id);
begin
  p.id := v_stored.id;
  p.household_id := p_member.household_id;
  p.counted_at := v_stored.counted_at;
  p.pack_g := v_stored.pack_g;
  p.sizes := coalesce(v_stored.sizes, '{}');
  p.name := coalesce(v_stored.name, p.name);
  p.basis_g := coalesce(p.basis_g, case when v_stored.per = p.per then v_stored.basis_g end);
  return p;
end $$;

create function kept_in_pantry(p_food pantry_foods) returns pantry_foods language plpgsql as $$
begin
  insert into pantry_foods as kept (household_id, food_key, food_id, name, reading_id, own_figures, per, basis_g, sizes)
  values (p_food.household_id, p_food.food_key, p_food.food_id, p_food.name, p_food.reading_id, p_food.own_figures,
          p_food.per, p_food.basis_g, p_food.sizes)
  on conflict (household_id, food_key) do update
    set per = excluded.per, basis_g = excluded.basis_g, own_figures = excluded.own_figures,
        sizes = kept.sizes || excluded.sizes
  returning kept.* into p_food;
  return p_food;
end $$;

-- As the food is now, since a label's figures and allergens can be edited.
create function figures_of(p_member users, p_food pantry_foods) returns food language plpgsql stable as $$
begin
  if p_food.own_figures is not null then
    return jsonb_populate_record(null::food, p_food.own_figures);
  end if;
  return coalesce((select reading_food(reading) from readings reading where id = p_food.reading_id),
                  catalogue_food(p_member, p_food.food_id));
end $$;

-- A food from a diary has another id for each member, or none.
create function pantry_food_id(p_member users, p pantry_foods) returns text language plpgsql stable as $$
begin
  return coalesce(p.food_id, (select 'past_' || id from diary_names
                              where user_id = p_member.id and name_key = substr(p.food_key, 6)));
end $$;

create function as_pantry_food(p_member users, p_reading readings) returns pantry_foods language plpgsql stable as $$
declare
  v_food pantry_foods;
begin
  v_food.food_key := p_reading.stock_key;
  v_food.food_id := p_reading.food_id;
  v_food.per := '100g';
  v_food.name := local_name(case when p_reading.is_unmarked then concept_name(p_reading.concept)
                                 else reading_name(p_reading) end, p_reading.id, country_of(p_member));
  v_food.reading_id := p_reading.id;
  return known_to_pantry(p_member, v_food);
end $$;

create function grams_in_stock(p_pantry_food_id bigint, p_fresh_on date default null, p_as_of timestamptz default null)
returns numeric language plpgsql stable as $$
begin
  if p_as_of is not null then
    return (select coalesce(sum(e.grams), 0) from pantry_lots l join pantry_ledger e on e.lot_id = l.id
            where l.pantry_food_id = p_pantry_food_id and (l.expires < p_fresh_on) is not true
              and e.recorded_at < p_as_of);
  end if;
  return (select coalesce(sum(grams), 0) from pantry_lots
          where pantry_food_id = p_pantry_food_id and grams > 0 and (expires < p_fresh_on) is not true);
end $$;

create function stocked_like(p_member users, p_name text) returns jsonb language plpgsql stable as $$
declare
  v_words text[] := name_words(split_part(p_name, ',', 1));
begin
  return (select coalesce(jsonb_agg(jsonb_build_object('food_id', pantry_food_id(p_member, f), 'name', name)), '[]')
          from pantry_foods f
          where household_id = p_member.household_id and grams_in_stock(id) > 0
            and holds_words(name_key(name), v_words) and pantry_food_id(p_member, f) is not null);
end $$;

-- Whether the household has this food, or what it is cooked from.
create function is_in_stock(p_member users, p_food_key text) returns boolean language sql stable as $$
  select (stock_source(p_member, p_food_key, null)).yield is not null
$$;

-- The can, slice or piece that a food is counted in. Null for one that is weighed.
create function piece_of(p_food pantry_foods, p_figures food, p_tags text[], out unit text, out grams numeric)
language plpgsql stable as $$
begin
  unit := case when 'counted_in_cans' = any (p_tags) then 'can'
               when 'counted_in_slices' = any (p_tags) then 'slice' else 'whole' end;
  grams := coalesce(p_food.sizes -> unit, p_food.sizes -> replace(unit, 'can', 'tin'),
                    p_figures.portions -> unit)::numeric;
  if grams < 20 or (unit = 'whole' and p_figures.diet not in ('vegan', 'vegetarian')) then
    grams := null;
  end if;
end $$;

-- "6 whole", "2 slice" or "1.1 l", for a food that nobody weighs.
create function counted_as(p_member users, p_food pantry_foods, p_grams numeric) returns text
language plpgsql stable as $$
declare
  v_figures food := figures_of(p_member, p_food);
  v_tags text[] := kitchen_tags_of(p_food.name, null);
  v_piece record := piece_of(p_food, v_figures, v_tags);
begin
  return case
    when (v_figures.per = '100ml' or 'poured' = any (v_tags)) and v_figures.density is not null
      then round(p_grams / v_figures.density, -1) || ' ml'
    when p_grams >= v_piece.grams / 2 then tenth(p_grams / v_piece.grams) || ' ' || v_piece.unit end;
end $$;

-- The stock that a food comes out of: its own, or with none of that, its raw or dry form's.
create function stock_source(p_member users, p_food_key text, p_fresh_on date, p_as_of timestamptz default null,
                             out source pantry_foods, out yield numeric)
language plpgsql stable as $$
declare
  v_form record;
  f pantry_foods;
begin
  -- Not a join: until a new pantry has been analysed, that reads all of it for each food.
  for v_form in select * from forms_of(p_food_key) order by rank, food_key loop
    select * into f from pantry_foods where food_key = v_form.food_key and household_id = p_member.household_id;
    if found and grams_in_stock(f.id, p_fresh_on, p_as_of) > 0 then
      source := f;
      yield := v_form.factor;
      return;
    end if;
  end loop;
end $$;
