-- The catalogue's foods that a part may be, and whether each is the same food or only a similar one.

-- The user's words that say which food it is. Its unit does not, nor does praise that the caller left out.
create function said_terms_that_matter(p_description description, p_unit_key text) returns text[]
language sql stable as $$
  select terms_that_matter(array_remove(p_description.said_telling, p_unit_key), 'said')
$$;

create function wanted_terms(p_description description, p_unit_key text, p_kind text) returns text[]
language sql stable as $$
  select terms_that_matter(
    ((p_description.naming).phrase).telling || said_terms_that_matter(p_description, p_unit_key), p_kind)
$$;

-- "8% cider" is the usual one only if that is as strong.
create function terms_of_strength(p_food food, p_percent numeric) returns text[] language sql immutable as $$
  select case when is_near(p_food.alcohol_g * coalesce(p_food.density, 1) / 0.789, p_percent,
                           tolerance('agree_alcohol_share')) then array[p_percent::text] else '{}' end
$$;

-- A concept's readings. The user's words outrank the caller's name, so where they pick a reading, a word of the name
-- that picks another one counts for nothing.
create function reading_candidates(p_description description, p_concept concepts, p_unit_key text, p_country text)
returns candidate[] language plpgsql stable as $$
declare
  v_named phrase := (p_description.naming).phrase;
  v_match concept_match := (p_description.naming).match;
  v_wanted text[] := wanted_terms(p_description, p_unit_key, p_concept.kind);
  -- Three pieces of Roses are no wine.
  v_fits_unit boolean := p_concept.kind <> 'drink' or not exists (select from units where unit = p_unit_key
                                                                  and is_solid);
begin
  return array(
    with listed as (
      select reading, source.category, local.food_id is not null as is_local,
             case when local.food_id is null then food_of(source, reading)
                  else food_from_row(reading, local.food_id) end as food,
             (select country from sources where id = source.source_id) as table_country,
             fits_state(reading.state, coalesce(p_description.said_state, v_named.state), p_concept.kind) as fits_state,
             has_state(reading.state, p_description.said_state) as has_said_state,
             pick_strength(reading.picks, reading.label_terms, p_description.said_terms) as said_picks,
             has_state(reading.state, v_named.state) as has_named_state,
             pick_strength(reading.picks, reading.label_terms, v_named.terms) as named_picks
      from readings reading join source_foods source using (food_id)
        left join local_rows local on reading_id = reading.id and country = p_country
      where concept = p_concept.id offset 0),
    accounted as (
      select *, unaccounted(v_wanted, (reading).terms || v_match.terms || terms_of_strength(food, p_description.percent)
                  || case when said_picks > named_picks then array(
                       select term from unnest(v_named.terms) term
                       where term <> all (p_description.said_terms) and exists (
                         select from readings where concept = p_concept.id and term = any (picks))) end,
                  p_concept.kind, (food).kcal) as unaccounted
      from listed offset 0)
    select row('reading',
      case when unaccounted = '{}' and fits_state and v_fits_unit and v_match.closeness <> 'similar'
                -- "Pizza crust" is no pizza, though its row speaks of a crust.
                and (v_named.head is null or v_named.head = any (v_match.terms || (reading).heads)
                     or named_picks > 0 and v_named.head = any (string_to_array(array_to_string((reading).picks, ' '),
                                                                                ' ')))
                and (is_local or not (reading).stand_in and is_at_home(reading, p_concept, table_country, p_country))
        then 'same' else 'similar' end,
      food, reading, unaccounted, fits_state, has_said_state, said_picks, has_named_state, named_picks,
      rank() over (order by has_said_state desc, said_picks desc, has_named_state desc, cardinality(unaccounted),
                            named_picks desc) = 1,
      category, (reading).waste_pct)::candidate
    from accounted order by (reading).position);
end $$;

-- A row has had no one look at it, so it is the same food only if it also says nothing more than the name does, is in
-- the state in which such food is eaten, and is from the member's country or the same everywhere. A dish is
-- never the plain food of its name: the table's fried mushrooms are battered. A name that an everyday
-- food accounts for is that food, unless a table that the member added has it. A menu changes, so a row's
-- serving is not the chain's.
create function row_candidates(p_description description, p_unit_key text, p_is_everyday boolean, p_country text)
returns candidate[] language plpgsql stable as $$
declare
  v_phrase phrase := (p_description.naming).phrase;
  v_named text[] := v_phrase.telling || p_description.said_telling;
begin
  v_phrase.facets := v_phrase.facets || array(select value from facets where family = any (p_description.families)
                                                                         and value = any (p_description.said_terms));
  v_phrase.state := coalesce(p_description.said_state, v_phrase.state);
  return array(
    select row('row',
      case when is_named and unaccounted = '{}' and is_usual_state and (is_added or not p_is_everyday and is_at_home)
                and coalesce(category.kind <> 'dish' or ((p_description.naming).concept).kind = 'dish', true)
                and not (p_description.has_own_size and p_unit_key is not distinct from 'serving')
                and terms_that_matter(array(select unnest((source).terms) except select unnest(v_named)), 'rows') = '{}'
        then 'same' else 'similar' end,
      with_density(food_of(source, reading), category.density), null, unaccounted,
      ((source).state = 'cooked') = (v_phrase.state = 'cooked') is not false, false, 0, false, 0,
      is_named and unaccounted = '{}', (source).category, (source).waste_pct)::candidate
    from rows_like(v_phrase, p_description.families, p_country)
      left join lateral (select reading from readings reading
                         where food_id = (source).food_id and is_plainest offset 0) plainest on true
      left join lateral (select kind, density from categories where category = (source).category offset 0) category
        on true,
      lateral (select is_added, country = p_country or category.kind = 'grown' or 'one_species' = any ((source).tags)
                 or (source).diet is not distinct from 'vegan'
                 as is_at_home from sources where id = (source).source_id offset 0) its_table,
      lateral (select fits_state((source).state, coalesce(v_phrase.state, case category.kind
                        when 'grown' then 'raw' else 'cooked' end), category.kind) as is_usual_state,
                      case when is_named then unaccounted(
                        wanted_terms(p_description, p_unit_key, category.kind),
                        (source).terms || implied_facets((source).terms || (source).families, source),
                        category.kind, (source).kcal)
                      else array(select unnest(v_named) except select unnest((source).terms)) end as unaccounted
               offset 0) fit);
end $$;

-- A concept's readings, and unless one of those is the food, the rows that are most like the name.
create function catalogue_candidates(p_description description, p_unit_key text, p_country text) returns candidate[]
language plpgsql stable as $$
declare
  v_naming naming := p_description.naming;
  v_found candidate[] := '{}'::candidate[];
  v_best record;
begin
  if (v_naming.concept).id is not null then
    v_found := reading_candidates(p_description, v_naming.concept, p_unit_key, p_country);
  end if;
  select bool_or(likeness = 'same') as is_found,
         coalesce(bool_or(unaccounted = '{}' and fits_state), (v_naming.match).is_exact, false)
           and (v_naming.match).closeness is not distinct from 'sure' as is_everyday
  into v_best from unnest(v_found) where is_best_fit;
  if v_best.is_found or not exists (select from source_words where word = any ((v_naming.phrase).words)) then
    return v_found;
  end if;
  return v_found || row_candidates(p_description, p_unit_key, v_best.is_everyday, p_country);
end $$;
