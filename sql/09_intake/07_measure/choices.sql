-- Which candidate each part is.

-- The first thing that speaks for the best reading, against the usual one.
create function reason_for(p_options option[], p_candidates candidate[], p_places integer[]) returns reading_reason
language plpgsql immutable as $$
declare
  v_best option := p_options[1];
  v_chosen candidate := p_candidates[v_best.candidate];
  v_usual option;
begin
  if v_chosen.has_said_state or v_chosen.said_picks > 0 then
    return case when exists (
      select from unnest(p_places) place where p_candidates[place].has_named_state > v_chosen.has_named_state
        or p_candidates[place].named_picks > 0 and v_chosen.named_picks = 0)
      then 'overruled' else 'said'::reading_reason end;
  elsif v_chosen.has_named_state or v_chosen.named_picks > 0 then
    return 'named'::reading_reason;
  end if;
  select * into v_usual from unnest(p_options) where (p_candidates[candidate].reading).position = 1;
  return case
    when v_best.is_remembered then 'remembered'
    when v_best.is_plausible and not v_usual.is_plausible then 'plausible'
    when v_best.was_remembered and not v_usual.was_remembered then 'remembered_once'
    when v_best.is_stocked and not v_usual.is_stocked then 'stocked'
    when v_best.is_local then 'local'
    when (v_chosen.reading).position = 1 then 'default' else 'recalled'::reading_reason end;
end $$;

-- Stock is not eaten yet, so the pantry keeps another maker's food, or one without a row of its own, under the everyday
-- one.
create function may_be_stocked_as(p_similar candidate, p_naming naming) returns boolean language plpgsql stable as $$
begin
  return p_similar.fits_state and p_naming.closeness <> 'similar' and families_of(p_similar.unaccounted) = '{}';
end $$;

-- So little goes into the recipe that a similar food's figures will do.
create function is_seasoning(p_similar candidate, p_one measure, p_part part) returns boolean
language sql immutable as $$
  select (p_similar.origin = 'reading' and p_one.grams * p_part.units_eaten <= tolerance('recipe_seasoning_g')) is true
$$;

-- A few grams of a vegetable in a dish are much the same, raw or cooked.
create function is_garnish(p_similar candidate, p_one measure, p_part part, p_naming naming) returns boolean
language sql stable as $$
  select (p_part.is_in_dish and p_naming.is_exact and p_naming.kind = 'grown' and is_seasoning(p_similar, p_one, p_part)
          and families_of(p_similar.unaccounted) = '{}') is true
$$;

create function may_stand_in(p_similar candidate, p_one measure, p_part part, p_naming naming, p_purpose purpose)
returns boolean language plpgsql stable as $$
begin
  return is_garnish(p_similar, p_one, p_part, p_naming) or may_be_stocked_as(p_similar, p_naming)
    and (p_purpose = 'stock' or p_purpose = 'recipe' and is_seasoning(p_similar, p_one, p_part));
end $$;

create function with_measure(p_choice choice, p_one measure) returns choice language plpgsql immutable as $$
begin
  p_choice.grams := p_one.grams;
  p_choice.ml := p_one.ml;
  p_choice.share := p_one.share;
  p_choice.sized_by := p_one.sized_by;
  return p_choice;
end $$;

-- The first of a part's options. No food at all, where that is only similar.
create function choice_of(
  p_options option[], p_candidates candidate[], p_part part, p_sizing sizing, p_naming naming,
  p_description description, p_memory memory, p_expected expectation, p_purpose purpose
) returns choice language plpgsql stable as $$
declare
  v_best candidate := p_candidates[p_options[1].candidate];
  v_one measure := p_options[1].measure;
  v_choice choice;
begin
  if p_options[1].claim is null
     or v_best.likeness = 'similar' and not may_stand_in(v_best, v_one, p_part, p_naming, p_purpose) then
    select p_part.part, p_part.item, p_part.units_eaten into v_choice.part, v_choice.item, v_choice.units_eaten;
    return v_choice;
  end if;
  v_choice := row(p_part.part, p_part.item, v_best.origin, v_best.likeness, null, v_one.sized_by, false, false, null,
                  p_part.units_eaten, v_one.grams, v_one.ml, v_one.share, null, null, p_sizing.helping, null, null,
                  v_best.food, v_best.reading);
  if v_best.origin = 'caller' and p_expected.candidates is not null then
    v_choice.food := with_borrowed(v_best.food, v_one, p_candidates, p_expected.candidates);
  elsif p_part.origin = 'caller' and v_best.origin in ('reading', 'row') then
    v_choice.food := with_callers_details(v_best.food, p_part);
  end if;
  if v_best.origin = 'reading' and p_expected.readings > 1 then
    v_choice.reason := reason_for(p_options, p_candidates, p_expected.candidates);
  end if;
  if v_best.origin = 'reading' and cardinality(p_expected.rivals) > 1 then
    v_choice.alternatives := open_readings(p_options[1], v_choice.reason, p_candidates, p_part, p_sizing, p_naming,
                                           p_description, p_memory, p_expected);
  elsif v_best.origin = 'id' and p_expected.readings > 1 then
    v_choice.alternatives := spoken_instead(p_candidates, p_part, p_sizing, p_naming, p_description, p_memory,
                                            p_expected);
  end if;
  if p_memory.is_past_likely and v_best.origin = 'reading' then
    v_choice.alternatives := with_own_kind(v_choice, p_part, p_sizing, p_naming, p_description, p_memory, p_expected);
  end if;
  return v_choice;
end $$;

-- What was eaten of it, once waste and leavings are off.
create function as_eaten(
  p_choice choice, p_member users, p_part part, p_naming naming, p_description description, p_said quantity[],
  p_candidates candidate[], p_expected expectation
) returns choice language plpgsql as $$
begin
  if p_part.waste_g is not null or coalesce(p_part.is_gross, p_description.weighed_as <> 'edible', is_of_tins(p_said))
  then
    p_choice := edible_part(p_choice, p_part, p_naming, p_description, p_said, p_candidates, p_expected);
  end if;
  return case when p_part.leavings is null then p_choice else with_leavings(p_member, p_choice, p_part) end;
end $$;

create function with_sums(p_choice choice, p_part part, p_purpose purpose) returns choice language plpgsql as $$
begin
  if p_purpose <> 'stock' and (
       greatest(p_choice.grams, p_choice.ml, p_part.unit_g) * p_part.units_eaten > tolerance('most_grams')
       or p_choice.share > 1e9
       or (p_choice.food).per = 'serving' and p_choice.share * p_part.units_eaten > tolerance('most_servings')) then
    perform fail('too_large', '%s.amount: %s %s of %s is over the limit of 20 kg, or 1,000 servings, of one '
                 'ingredient. Check the unit.', p_part.field, p_part.amount::text, p_part.unit, quoted(p_part.name));
  end if;
  p_choice.kcal := (p_choice.food).kcal * p_choice.share * p_part.units_eaten;
  p_choice.bulk := p_part.amount * case (p_choice.food).per when '100ml' then p_choice.ml else p_choice.grams end;
  return p_choice;
end $$;

-- A recipe for a pot lists its rice and chicken as they are bought. Beans that come in cans are bought cooked.
create function is_cooked_in_the_pot(p_reading readings) returns boolean language plpgsql stable as $$
begin
  return p_reading.state is not distinct from 'cooked' and (
    select (bool_or(state = 'dry') and bool_or('canned' = any (facets))) is not true
    from readings where concept = p_reading.concept);
end $$;

-- Someone who weighed the rice dry probably weighed the chicken raw.
create function was_weighed_uncooked(p_candidates candidate[], p_parts part[]) returns boolean
language plpgsql immutable as $$
begin
  return exists (select from unnest(p_candidates)
                 where is_best_fit and (has_said_state or has_named_state) and (reading).state <> 'cooked'
                   and ((reading).asks = 'prep_state' or (reading).diet in ('meat', 'pescatarian'))
                   and p_parts[part].unit_kind = 'weight');
end $$;

-- The strongest claim wins. Among the readings that the words allow, that is the member's remembered one, else the
-- only plausible one, else the state that the rest was weighed in, else the kind in the pantry, else the local meaning,
-- else the default.
create function choices_of(
  p_member users, p_purpose purpose, p_parts part[], p_namings naming[], p_descriptions description[],
  p_amounts amounts[], p_memories memory[], p_candidates candidate[], p_expectations expectation[],
  p_spans energy_span[], p_is_pot boolean
) returns choice[] language plpgsql as $$
declare
  v_sizings sizing[] := array(
    select sizing_of(p_parts[part], p_namings[part], p_descriptions[part], p_memories[part], p_expectations[part].kind,
                     coalesce(p_amounts[part].sizes, '{}'), p_member.country)
    from generate_subscripts(p_parts, 1) part);
  v_is_uncooked boolean := p_purpose = 'meal' and cardinality(p_parts) > 1
    and was_weighed_uncooked(p_candidates, p_parts);
begin
  return array(
    with claimed as (
      select part, place, claim_of(p_candidates[place], p_parts[part], p_namings[part], p_descriptions[part],
                                           p_memories[part], p_expectations[part], p_spans[part]) as claim
      from (select place, p_candidates[place].part
            from generate_subscripts(p_candidates, 1) place offset 0) listed offset 0),
    options as (
      select part, case when claim is not null then option_of(
        place, p_candidates[place], claim, p_parts[part], v_sizings[part], p_namings[part], p_descriptions[part],
        p_memories[part], p_expectations[part], p_member.country) end as option
      from claimed where claim is not null or place = part offset 0),
    ranked as (
      select * from options
      order by part, (option).can_be_measured desc nulls last, (option).claim, (option).kcal_apart,
               p_is_pot and is_cooked_in_the_pot(p_candidates[(option).candidate].reading),
               (option).is_remembered desc, (option).is_plausible desc, (option).was_remembered desc,
               v_is_uncooked and p_parts[part].unit_kind = 'weight' and p_parts[part].is_estimated is not true
                 and is_cooked_in_the_pot(p_candidates[(option).candidate].reading),
               (option).is_stocked desc, (option).is_local desc, (option).candidate),
    chosen as (
      select part, choice_of(array_agg(option), p_candidates, p_parts[part], v_sizings[part], p_namings[part],
                             p_descriptions[part], p_memories[part], p_expectations[part], p_purpose) as choice
      from ranked group by part order by part)
    select with_sums(as_eaten(choice, p_member, p_parts[part], p_namings[part], p_descriptions[part],
                              coalesce(p_amounts[part].sizes,
                                       '{}'), p_candidates, p_expectations[part]), p_parts[part], p_purpose)
    from chosen);
end $$;

create function item_kcal(p_item item, p_choices choice[]) returns numeric language plpgsql immutable as $$
begin
  if not p_item.is_dish then
    return coalesce(p_choices[p_item.first_part].kcal, 0);
  end if;
  return (select coalesce(sum(p_choices[part].kcal), 0) from generate_series(p_item.first_part, p_item.last_part) part);
end $$;

create function has_own_fat(p_choice choice) returns boolean language plpgsql stable as $$
begin
  return p_choice.origin = 'caller' or exists (
    select from facets where value = any ((p_choice.reading).facets) and adds_fat and family is not null
    union all
    select from facets where value = any ((p_choice.reading).label_terms) and adds_fat and value <> 'roasted');
end $$;

create function choices_in(p_item item, p_choices choice[]) returns setof choice language sql immutable as $$
  select (p_choices[part]).* from generate_series(p_item.first_part, p_item.last_part) part
$$;
