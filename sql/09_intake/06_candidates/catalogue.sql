-- The catalogue's foods that each part may be, and whether each is the same food or only a similar one.

-- The user's words that say which food it is. Its unit does not, however it is spelled, nor does praise that the
-- caller left out.
create function said_terms_that_matter(p_description description, p_unit_key text) returns text[]
language plpgsql stable as $$
begin
  if p_description.said_telling = '{}' then
    return '{}'::text[];
  end if;
  return terms_that_matter(array(
    select term from unnest(p_description.said_telling) term
    where (term = p_unit_key or is_typo(term, p_unit_key) and not is_food_word(term)) is not true), 'said');
end $$;

create function wanted_terms(p_naming naming, p_description description, p_unit_key text, p_kind text) returns text[]
language sql stable as $$
  select terms_that_matter((p_naming.phrase).telling || said_terms_that_matter(p_description, p_unit_key), p_kind)
$$;

-- The terms of a name that a reading does not account for. "8% cider" is the usual one only if that is as strong. The
-- user's words outrank the caller's name, so where they pick this reading, a word of the name that picks another one
-- counts for nothing.
create function unaccounted_by(
  p_reading readings, p_food food, p_wanted text[], p_naming naming, p_description description, p_is_said boolean
) returns text[] language plpgsql stable as $$
declare
  v_own text[] := p_reading.terms || p_naming.matched_terms;
begin
  if p_description.percent is not null then
    v_own := v_own || array(
      select p_description.percent::text
      where is_near(p_food.alcohol_g * coalesce(p_food.density, 1) / tolerance('alcohol_density'),
                    p_description.percent, tolerance('agree_alcohol_share')));
  end if;
  if p_is_said then
    v_own := v_own || array(
      select term from unnest((p_naming.phrase).terms) term
      where term <> all (p_description.said_terms)
        and exists (select from readings where concept = p_reading.concept and term = any (picks)));
  end if;
  return unaccounted(p_wanted, v_own, p_naming.kind, p_food.kcal);
end $$;

-- Is a reading that accounts for every word the same food? p_is_local is that of a row from a table of the member's
-- own.
create function is_same_reading(
  p_reading readings, p_naming naming, p_named_picks integer, p_unit_key text, p_source_id text, p_is_local boolean,
  p_country text
) returns boolean language plpgsql stable as $$
declare
  v_head text := (p_naming.phrase).head;
begin
  -- "Pizza crust" is no pizza, though its row speaks of a crust.
  if v_head <> all (p_naming.matched_terms || p_reading.heads)
     and not (p_named_picks > 0 and v_head = any (pick_terms(p_reading))) then
    return false;
  -- "Egg cups" that are counted are not eggs by the cup.
  elsif v_head <> all (p_naming.matched_terms) and v_head <> p_unit_key and not is_counted(v_head) then
    return false;
  elsif p_naming.kind = 'drink' then
    -- Three pieces of Roses are no wine.
    if (unit_named(p_unit_key)).is_solid then
      return false;
    end if;
  end if;
  if p_is_local or p_reading.stand_in or 'national' <> all (p_naming.tags) then
    return p_is_local or not p_reading.stand_in;
  end if;
  -- A made food that differs between countries is the same only in that of its table, or where it is meant for.
  return p_country = any (p_reading.countries || (select country from sources where id = p_source_id));
end $$;

create function pick_terms(p_reading readings) returns text[] language sql stable as $$
  select string_to_array(array_to_string(p_reading.picks, ' '), ' ')
$$;

-- The readings of each part's concept, in their order.
create function reading_candidates(p_lookups lookup[], p_namings naming[], p_descriptions description[], p_country text)
returns candidate[] language plpgsql stable as $$
begin
  return array(
    with sought as (
      select part, concept, unit_key, p_namings[part].kind, p_descriptions[part].said_state,
             p_descriptions[part].said_terms, (p_namings[part].phrase).state as named_state,
             (p_namings[part].phrase).terms as named_terms,
             case when (p_namings[part].phrase).telling || p_descriptions[part].said_telling
                       <@ p_namings[part].matched_terms then '{}'
                  else wanted_terms(p_namings[part], p_descriptions[part], unit_key, p_namings[part].kind) end as wanted
      from unnest(p_lookups) where concept is not null offset 0),
    listed as (
      select part, unit_key, wanted, found.* from sought, lateral (
        select reading, position, source_id, category, local.food_id is not null as is_local,
               case when local.food_id is null then food_of(source, reading)
                    else food_from_row(reading, local.food_id) end as food,
               fits_state(reading.state, coalesce(said_state, named_state), kind) as fits_state,
               has_state(reading.state, said_state) as has_said_state,
               pick_strength(picks, label_terms, said_terms) as said_picks,
               has_state(reading.state, named_state) as has_named_state,
               pick_strength(picks, label_terms, named_terms) as named_picks
        from readings reading join source_foods source using (food_id)
          left join local_rows local on reading_id = reading.id and country = p_country
        where reading.concept = sought.concept offset 0) found),
    accounted as (
      select *, case when wanted = '{}' then wanted else unaccounted_by(
        reading, food, wanted, p_namings[part], p_descriptions[part], said_picks > named_picks) end as unaccounted
      from listed offset 0)
    select row(part, 'reading',
      case when unaccounted = '{}' and fits_state and p_namings[part].closeness <> 'similar'
                and is_same_reading(reading, p_namings[part], named_picks, unit_key, source_id, is_local, p_country)
        then 'same' else 'similar'::likeness end,
      rank() over best_first = 1,
      (has_said_state, said_picks) = (first_value(has_said_state) over best_first,
                                      first_value(said_picks) over best_first),
      fits_state, has_said_state, said_picks, has_named_state, named_picks, (food).kcal, unaccounted, category,
      (reading).waste_pct, food, reading)::candidate
    from accounted
    -- Words that speak of two kinds mean the one that the caller named.
    window best_first as (partition by part order by has_said_state desc, said_picks > 0 and named_picks > 0 desc,
                          said_picks desc, has_named_state desc, cardinality(unaccounted), named_picks desc)
    order by part, position);
end $$;

-- A row has had no one look at it, so it is the same food only if it also says nothing more than the name does, is in
-- the state in which such food is eaten, and is from the member's country or the same everywhere. A dish is
-- never the plain food of its name: the table's fried mushrooms are battered. A name that an everyday
-- food accounts for is that food, unless an added table has it. Another country's table counts for less
-- once the member's own is there. A row that does not say that it is raw may be the usual, cooked one.
create function is_same_row(p_row source_foods, p_kind text, p_naming naming, p_named text[], p_state text,
                            p_is_everyday boolean, p_country text)
returns boolean language plpgsql stable as $$
begin
  return fits_state(p_row.state, coalesce(p_state, case p_kind when 'grown' then 'raw' else 'cooked' end), p_kind)
    and coalesce(p_kind <> 'dish' or p_naming.kind = 'dish', true)
    and (p_row.state is null and p_state = 'raw' and p_naming.closeness = 'sure') is not true
    and (select is_added and (coalesce(country, p_country) = p_country or local_numbers(p_country) = '{}')
                  or not p_is_everyday and (country = p_country or p_kind = 'grown'
                                            or 'one_species' = any (p_row.tags) or p_row.diet = 'vegan')
         from sources where id = p_row.source_id)
    and terms_that_matter(terms_beyond(p_row.terms, p_named), 'rows') = '{}';
end $$;

-- The rows that are most like a part's name. A menu changes, so a row's serving is not the chain's.
create function row_candidates(
  p_lookup lookup, p_naming naming, p_description description, p_is_everyday boolean, p_country text
) returns candidate[] language plpgsql stable as $$
declare
  v_phrase phrase := p_naming.phrase;
  v_named text[] := v_phrase.telling || p_description.said_telling;
  v_is_menu_serving boolean := p_description.has_own_size and p_lookup.unit_key is not distinct from 'serving';
begin
  if p_description.families <> '{}' then
    v_phrase.facets := v_phrase.facets || array(
      select value from facets where family = any (p_description.families) and value = any (p_description.said_terms));
  end if;
  v_phrase.state := coalesce(p_description.said_state, v_phrase.state);
  return array(
    select row(p_lookup.part, 'row',
      case when is_named and unaccounted = '{}' and not v_is_menu_serving
                and is_same_row(source, kind, p_naming, v_named, v_phrase.state, p_is_everyday, p_country)
        then 'same' else 'similar'::likeness end,
      is_named and unaccounted = '{}', false, ((source).state = 'cooked') = (v_phrase.state = 'cooked') is not false,
      false, 0, false, 0, (source).kcal, unaccounted, (source).category, (source).waste_pct,
      with_density(food_of(source, reading), density), null)::candidate
    from rows_like(v_phrase, p_description.families, p_country)
      left join lateral (select reading from readings reading
                         where food_id = (source).food_id and is_plainest offset 0) plainest on true
      left join lateral (select kind, density from categories where category = (source).category offset 0) category
        on true,
      lateral (select case when is_named then unaccounted(
                        wanted_terms(p_naming, p_description, p_lookup.unit_key, kind),
                        (source).terms || implied_facets((source).terms || (source).families, source), kind,
                        (source).kcal)
                      else terms_beyond(v_named, (source).terms) end as unaccounted offset 0) fit);
end $$;

-- A concept's readings, and unless one of those is the food, the rows that are most like the name.
create function catalogue_candidates(p_lookups lookup[], p_namings naming[], p_descriptions description[],
                                     p_country text)
returns candidate[] language plpgsql stable as $$
declare
  v_readings candidate[] := reading_candidates(p_lookups, p_namings, p_descriptions, p_country);
  v_found integer[];
  v_listed integer[];
  v_accounted integer[];
begin
  select array_agg(part) filter (where likeness = 'same'), array_agg(part),
         array_agg(part) filter (where unaccounted = '{}' and fits_state)
  into v_found, v_listed, v_accounted from unnest(v_readings) where is_best_fit;
  return v_readings || array(
    select unnest(row_candidates(
      sought, p_namings[part], p_descriptions[part], p_namings[part].closeness is not distinct from 'sure'
        and case when part = any (v_listed) then (part = any (v_accounted)) is true else p_namings[part].is_exact end,
      p_country))
    from unnest(p_lookups) sought
    where wants_rows and (part = any (v_found)) is not true
      and exists (select from source_words where word = any ((p_namings[part].phrase).words) offset 0));
end $$;

-- Is the food held against the catalogue? One that was picked, saved, copied or read from a label is not, unless its
-- waste has to be found.
create function is_compared(p_own origin, p_part part, p_description description) returns boolean
language sql immutable as $$
  select case when p_own in ('id', 'saved') then false
              when p_own = 'kept' or p_description.is_figure_said then p_part.is_gross is true else true end
$$;

-- Each part's own candidate, in the order of the parts, and then the catalogue's. The other readings of a food that
-- was sent by its id are listed so that the words can speak against it. What the pantry keeps under a name stays the
-- same food.
create function candidates_of(
  p_parts part[], p_namings naming[], p_descriptions description[], p_memories memory[], p_is_eaten_out boolean,
  p_country text
) returns candidate[] language plpgsql stable as $$
declare
  v_own candidate[] := array(
    select own_candidate(p_parts[part], p_namings[part], p_descriptions[part], p_memories[part], p_is_eaten_out)
    from generate_subscripts(p_parts, 1) part);
  v_lookups lookup[] := array(
    select row(part, case origin when 'id' then (reading).concept else p_namings[part].concept end,
               p_parts[part].unit_key, origin <> 'id')::lookup
    from unnest(v_own)
    where (reading).id is not null or is_compared(origin, p_parts[part], p_descriptions[part])
      and not (p_memories[part].is_past_stocked is true and origin in ('caller', 'past')
               and not p_descriptions[part].is_figure_said));
begin
  return case when cardinality(v_lookups) = 0 then v_own
    else v_own || catalogue_candidates(v_lookups, p_namings, p_descriptions, p_country) end;
end $$;

create function candidates_at(p_candidates candidate[], p_places integer[]) returns setof candidate
language sql immutable as $$
  select (p_candidates[place]).* from (select unnest(p_places) as place order by 1) places
$$;
