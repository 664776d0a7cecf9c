-- Each candidate's claim to be the food.

-- Does the member's own food have every word that the user said of it? Their bread is not keto bread. A caller
-- who gives all of a name that is no everyday food's has recognised it, so only another kind of it is another food.
create function is_as_said(p_own food, p_part part, p_naming naming, p_description description) returns boolean
language plpgsql stable as $$
declare
  v_others text[];
begin
  if p_description.said_telling = '{}' then
    return true;
  end if;
  v_others := unaccounted(terms_that_matter(said_terms_that_matter(p_description, p_part.unit_key), null),
                          (phrase_of(p_own.name)).terms || '{canned,chain}'::text[], 'dish',
                          case p_own.per when '100ml' then p_own.kcal else 'infinity' end);
  return v_others = '{}' or p_naming.is_exact is not true and name_key(p_own.name) = p_part.name_key
    and not exists (select from unnest(v_others) term
                    where starts_with(term, '-') or term ~ '^\d' or exists (select from facets where value = term)
                      or is_food_word(term) and concept_named(term) <> all (p_naming.classes) is not false);
end $$;

-- Whether what the member last logged is meant. A caller leaves the figures out for a plain food or for one of theirs.
create function prefers_past(
  p_part part, p_naming naming, p_description description, p_memory memory, p_expected expectation
) returns boolean language plpgsql stable as $$
declare
  v_past food := p_memory.past;
  v_is_recalled boolean := starts_with(v_past.food_id, 'past_');
begin
  return case
    when p_memory.is_past_stocked then true
    when not is_as_said(v_past, p_part, p_naming, p_description) then false
    when not p_expected.has_same_food then true
    -- "A Monster", of someone who only has the white one.
    when p_memory.is_past_usual then true
    -- "Shaken espresso" says more than the everyday food's name, and all of it is in theirs.
    when v_is_recalled and p_naming.kind = 'drink' and not (p_naming.phrase).terms <@ p_naming.matched_terms then true
    -- "Two packets of oatmeal" are those that they had by the packet.
    when p_part.unit_kind = 'package' and p_memory.last_grams is not null and p_naming.kind in ('plain', 'dish')
      and is_of_families(v_past, p_description.families) then true
    -- Rice, milk and bananas have their own kinds and states to choose among.
    when p_naming.kind = 'grown' or not v_is_recalled or p_expected.has_kinds then false
    -- Their own cheesecake, if the catalogue's was not it last time.
    when name_key(v_past.name) = p_part.name_key then true
    -- Their brand of creamer and their kind of dal; but coffee is not their iced coffee, nor bread their keto bread.
    else p_naming.kind is distinct from 'drink' and may_stand_for(p_part, p_naming, v_past)
      and is_of_families(v_past, p_description.families) end;
end $$;

-- The caller's figures yield only to the same food: where they agree with it, or where it is plain and grown and they
-- are not so far off as to be questioned.
create function claim_against_caller(p_candidate candidate, p_part part, p_density numeric, p_span energy_span)
returns claim language plpgsql stable as $$
begin
  if agrees_with(p_part, p_candidate.food) then
    return case p_candidate.origin when 'reading' then 'agreeing_reading' else 'agreeing_row'::claim end;
  end if;
  return case when p_span.basis = 'grown' and recalled_kcal(p_part, p_density) <@ p_span.bounds
    then 'plain_grown'::claim end;
end $$;

-- Null where it has none.
create function claim_of(
  p_candidate candidate, p_part part, p_naming naming, p_description description, p_memory memory,
  p_expected expectation, p_span energy_span
) returns claim language sql stable as $$
  select case
    when p_candidate.origin = 'caller' then 'callers'
    when p_candidate.origin in ('id', 'kept', 'saved') then 'own'
    when p_candidate.origin = 'past'
      then case when prefers_past(p_part, p_naming, p_description, p_memory, p_expected) then 'own'::claim end
    -- A label's food is looked up only for its waste.
    when not p_candidate.is_best_fit or p_description.is_figure_said then null
    when p_part.origin = 'name' and p_candidate.origin = 'reading'
      then case when p_expected.has_same_reading then 'reading' else 'similar_reading'::claim end
    when p_candidate.likeness <> 'same' then null
    when p_part.origin = 'name' then 'row'
    when p_part.origin = 'caller' then claim_against_caller(p_candidate, p_part, p_expected.density, p_span) end
$$;

-- Raw stock is eaten cooked, so what is in the pantry speaks only for a reading in the state that is meant.
create function is_stocked_as_eaten(p_candidate candidate) returns boolean language plpgsql stable as $$
declare
  v_reading readings := p_candidate.reading;
begin
  return p_candidate.has_said_state or p_candidate.has_named_state or 'canned' = any (v_reading.facets)
    or v_reading.state is not distinct from (select state from readings where concept = v_reading.concept
                                             order by position limit 1);
end $$;

create function option_of(
  p_place integer, p_candidate candidate, p_claim claim, p_part part, p_sizing sizing, p_naming naming,
  p_description description, p_memory memory, p_expected expectation, p_country text
) returns option language plpgsql stable as $$
declare
  v_one measure := measured(p_part, p_candidate.food, p_sizing, p_naming, p_description, p_memory, p_expected);
  v_reading readings := p_candidate.reading;
  v_option option := row(p_place, p_part.origin = 'caller' and v_one.share is not null, p_claim, null, false, true,
                         false, false, false, v_one);
begin
  if p_claim = 'plain_grown' then
    v_option.kcal_apart := abs(p_candidate.kcal - recalled_kcal(p_part, null));
  end if;
  if v_reading.id is null then
    return v_option;
  elsif v_reading.id = p_memory.reading_id then
    v_option.was_remembered := true;
    v_option.is_remembered := holds_remembered(v_reading, p_memory, p_part.amount * v_one.grams);
  end if;
  v_option.is_plausible := is_plausible(v_reading, p_part, v_one.grams);
  v_option.is_stocked := (v_reading.id = any (p_memory.stocked_readings)) is true and is_stocked_as_eaten(p_candidate);
  v_option.is_local := (p_country = any (v_reading.countries)) is true;
  return v_option;
end $$;
