create function reference_food(p_food_id text) returns food language plpgsql stable as $$
begin
  return (select jsonb_populate_record(null::food, food) from reference_foods where food_id = p_food_id);
end $$;

create function reading_food(r everyday_readings) returns food language plpgsql stable as $$
begin
  return (select jsonb_populate_record(null::food, food || r.overrides) from reference_foods where food_id = r.food_id);
end $$;

-- "Uncooked" is raw meat or dry rice; "dried" is never a fresh apricot.
create function reading_words(p_stems text[]) returns reading_words language plpgsql immutable as $$
declare
  v_cooked boolean := p_stems && state_words('cooked');
  v_uncooked boolean := p_stems && state_words('uncooked');
  v_dry boolean := p_stems && state_words('dry');
begin
  -- "Baked potato, raw weight" says how it was weighed. In "cooked dried lentils", dried is only how they were sold.
  return row(p_stems, case when p_stems[array_position(p_stems, 'dried') - 1] = any (state_words('cooked')) then 'cooked' when v_dry and not p_stems @> '{dry,roasted}' then 'dry' when v_uncooked then 'uncooked' when v_cooked then 'cooked' end)::reading_words;
end $$;

create function has_state(r everyday_readings, p_state text) returns boolean language sql immutable as $$
  select coalesce(r.state = p_state or (p_state = 'uncooked' and r.state in ('raw', 'dry')), false)
$$;

-- The words in the longest of the reading's phrases that p_stems holds, so "semi skimmed" beats "skimmed". Words of
-- its label count too, so "low fat strawberry" is the low-fat fruit one.
create function pick_strength(r everyday_readings, p_stems text[]) returns integer language plpgsql immutable as $$
declare
  v_best integer := 0;
  v_phrase text;
begin
  foreach v_phrase in array r.picked_by loop
    if string_to_array(v_phrase, ' ') <@ p_stems then
      v_best := greatest(v_best, cardinality(array(select unnest(string_to_array(v_phrase, ' '))
                                                   union select word from unnest(name_words(r.label)) word where word = any (p_stems))));
    end if;
  end loop;
  return v_best;
end $$;

-- The everyday food that a name is: one of its names, alone or with words that pick a reading or change nothing.
create function everyday_food(p_name text, p_name_key text) returns text language plpgsql stable as $$
declare
  v_food text := (select food from everyday_names where name_key = p_name_key);
  v_words text[];
begin
  if v_food is not null then
    return v_food;
  end if;
  v_words := name_words(p_name);
  return (
    with contained as materialized (select * from everyday_names where words[1] = any (v_words) and words <@ v_words)
    select n.food from contained n,
      lateral (select array(select word from unnest(v_words) word where word <> all (n.words)) as words offset 0) rest,
      lateral (select reading_words(rest.words) as said offset 0) s
    -- "Frozen strawberry yogurt" is no yogurt that happens to be frozen.
    where not exists (select from contained longer where longer.words @> n.words and not longer.words <@ n.words and longer.food <> n.food)
      and rest.words <@ ('{fresh,plain,organic,frozen,sliced,chopped,diced,cubed,grated,peeled,ripe,small,medium,large,whole,weight,regular,in}'::text[]
        || state_words('cooked') || state_words('uncooked') || state_words('dry')
        || array(select unnest(string_to_array(phrase, ' ')) from everyday_readings r, unnest(r.picked_by) phrase
                 where r.food = n.food and string_to_array(phrase, ' ') <@ v_words))
      and ((said).state is null or exists (select from everyday_readings r where r.food = n.food and (
             has_state(r, (said).state) or (r.state is null and (said).state <> 'dry') or pick_strength(r, '{dry,dried}') > 0)))
    order by cardinality(n.words) desc, array_position(v_words, n.words[1]) desc limit 1);
end $$;

-- The reading that an id and a name stand for together. Several foods can share one USDA row, and a stand-in only borrows it.
create function reading_named(p_food_id text, p_name text) returns everyday_readings language plpgsql stable as $$
declare
  v_food text;
begin
  if not exists (select from everyday_readings where food_id = p_food_id) then
    return null;
  end if;
  v_food := everyday_food(p_name, name_key(p_name));
  return (select r from everyday_readings r where food_id = p_food_id and (food = v_food or p_name = food || ', ' || label) order by position limit 1);
end $$;

-- The reading that the member last stated or accepted, if it holds for this many grams. 75 g of rice after 200 g is probably dry.
create function remembered_reading(p_member users, p_food text, p_kind text, p_grams numeric) returns remembered
language plpgsql stable as $$
declare
  v_found remembered;
begin
  with given as materialized (
    select reading, amount * unit_grams as grams, log_id from item_ingredients g
    where everyday_food = p_food and user_id = p_member.id and exists (select from live_logs where id = g.log_id offset 0)
    order by log_id desc limit 30)
  select reading, p_kind = 'variant' or coalesce(p_grams between 0.75 * min(grams) and 2 * max(grams), true) into v_found
  from given group by reading order by max(log_id) desc limit 1;
  return v_found;
end $$;

-- The user's words pick the reading, else the caller's name, else the member's remembered one, else the kind that is
-- in the pantry, else the default.
create function choose_reading(p_member users, p_food text, p_spoken text[], g draft_ingredient) returns chosen_reading
language plpgsql stable as $$
declare
  v_readings everyday_readings[] := array(select r from everyday_readings r where food = p_food order by position);
  v_kind text := v_readings[1].asks;
  v_spoken reading_words := reading_words(p_spoken);
  v_named reading_words := reading_words(g.stems);
  v_remembered remembered;
  v_best record;
  v_settled boolean;
  c chosen_reading;
begin
  c.reading := v_readings[1];
  if cardinality(v_readings) = 1 then
    return c;
  end if;
  if v_kind is not null then
    v_remembered := remembered_reading(p_member, p_food, v_kind,
      g.amount * coalesce(grams_in(g.unit_key), g.grams_per_unit, (measured(with_food(g, reading_food(c.reading)))).unit_grams));
  end if;
  select * into v_best
  from (select r.position, has_state(r, v_spoken.state) as state_spoken, pick_strength(r, p_spoken) as pick_spoken,
               has_state(r, v_named.state) as state_named, pick_strength(r, g.stems) as pick_named,
               coalesce(r.label = v_remembered.label, false) as is_remembered,
               (r.state is not distinct from v_readings[1].state or has_state(r, coalesce(v_spoken.state, v_named.state))
                or (v_readings[1].state = 'cooked' and r.label like 'canned%')) is true and is_in_stock(p_member, r) as is_stocked
        from unnest(v_readings) r) scores
  order by state_spoken desc, pick_spoken desc, state_named desc, pick_named desc, is_remembered desc, is_stocked desc, position limit 1;
  c.reading := v_readings[v_best.position];

  v_settled := case v_kind when 'prep_state' then v_best.state_spoken else v_best.pick_spoken > 0 end
    or ((v_best.state_spoken or v_best.pick_spoken > 0) and (c.reading).asks is null);
  -- Raw chicken once says nothing about the usual cut.
  c.given := v_settled and v_kind is not null and (v_kind = 'prep_state' or (c.reading).state is not distinct from v_readings[1].state);
  c.is_assumed := not v_settled and (v_kind is not null or (v_best.position > 1 and (c.reading).state is not distinct from v_readings[1].state));
  -- "Raw mince" still leaves its fat open.
  c.is_assumed := c.is_assumed or (v_kind = 'variant' and v_best.pick_spoken = 0 and v_best.pick_named = 0 and v_best.state_spoken
                                   and (select count(*) > 1 from unnest(v_readings) r where r.state = (c.reading).state)) is true;
  -- Nor does "5% mince" say how it was weighed.
  c.is_assumed := c.is_assumed or (v_best.pick_spoken > 0 and not v_best.state_spoken and not v_best.state_named and exists (
    select from unnest(v_readings) r where r.picked_by = (c.reading).picked_by and r.state <> (c.reading).state));
  -- Nobody serves a bowl of dry rice.
  if not v_settled and not (v_best.is_remembered and v_remembered.holds) and not (v_kind = 'prep_state' and is_counted(g.unit_key))
     and not (v_kind = 'variant' and v_best.is_stocked and (select count(*) from unnest(v_readings) r where r.asks is not null and is_in_stock(p_member, r)) = 1) then
    c.question := v_kind;
  end if;
  return c;
end $$;

-- What the ingredient would come to under each reading that the server offers.
create function reading_gap(g draft_ingredient, c chosen_reading) returns gap language plpgsql stable as $$
begin
  return (
    select row(null, c.question, max(kcal) - min(kcal), g.name,
               jsonb_agg(jsonb_build_object('label', label, 'grams', tenth(grams), 'kcal_per_100g', kcal_per_100g) order by position))::gap
    from (select r.position, r.label, (m).kcal as kcal_per_100g, (m).unit_grams * g.amount as grams, (m).kcal * (m).unit_share * g.amount as kcal
          from everyday_readings r, lateral (select measured(with_food(g, reading_food(r))) as m offset 0) option
          where r.food = (c.reading).food and (r.asks is not null or r.position = (c.reading).position)) options
    where kcal is not null having count(*) > 1);
end $$;
