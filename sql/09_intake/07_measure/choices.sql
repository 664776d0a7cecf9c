-- Which candidate each part is.

-- Null where it has none. The caller's figures yield only to the same food: where they agree with it, or where it is
-- plain and grown and they are not so far off as to be questioned.
create function claim_of(p_candidate candidate, p_part part, p_expected expectation, p_has_same_reading boolean)
returns claim_to_be language plpgsql stable as $$
begin
  return case
    when p_candidate.origin = 'caller' then 'callers'
    when p_candidate.origin not in ('reading', 'row') then 'own'
    when not p_candidate.is_best_fit then null
    when p_part.origin = 'name' then case
      when p_candidate.origin = 'row' then case p_candidate.likeness when 'same' then 'row' end
      when p_has_same_reading then 'reading' else 'similar_reading' end
    when p_part.origin <> 'caller' or p_candidate.likeness <> 'same' then null
    when agrees_with(p_part, p_candidate.food)
      then case p_candidate.origin when 'reading' then 'agreeing_reading' else 'agreeing_row' end
    when p_expected.basis = 'grown' and recalled_kcal(p_part, p_expected.density) <@ p_expected.bounds
      then 'plain_grown' end::claim_to_be;
end $$;

-- The strongest claim wins. Among the readings that the words allow, that is the member's remembered one, else the
-- only plausible one, else the kind in the pantry, else the local meaning, else the default. `reason` is the first of
-- those that speaks for it.
create function best_claim(
  p_candidates candidate[], p_claims claim_to_be[], p_measures measure[], p_part part, p_memory memory, p_country text
) returns table (place integer, reason text) language sql stable as $$
  with options as (
    select ordinality, p_claims[ordinality] as claim, (reading).position, has_said_state or said_picks > 0 as is_said,
           has_named_state or named_picks > 0 as is_named,
           p_part.origin = 'caller' and p_measures[ordinality].share is not null as can_be_measured,
           case when p_claims[ordinality] = 'plain_grown' then abs((food).kcal - recalled_kcal(p_part, null)) end
             as kcal_apart,
           holds_remembered(reading, p_memory, p_part.amount * p_measures[ordinality].grams) as is_remembered,
           is_plausible(reading, p_part, p_measures[ordinality]) as is_plausible,
           coalesce((reading).id = p_memory.reading_id, false) as was_remembered,
           -- Raw stock is eaten cooked.
           coalesce((reading).id = any (p_memory.stocked_readings) and (has_said_state or has_named_state
             or 'canned' = any ((reading).facets) or (reading).state is not distinct from
                  first_value((reading).state) over (order by (reading).position)), false) as is_stocked,
           coalesce(p_country = any ((reading).countries), false) as is_local
    from unnest(p_candidates) with ordinality)
  select best.ordinality, case
    when best.is_said then 'said'
    when best.is_named then 'named'
    when best.is_remembered then 'remembered'
    when best.is_plausible and not usual.is_plausible then 'plausible'
    when best.was_remembered and not usual.was_remembered then 'remembered_once'
    when best.is_stocked and not usual.is_stocked then 'stocked'
    when best.is_local then 'local'
    when best.position = 1 then 'default' else 'recalled' end
  from options best left join options usual on usual.position = 1 and usual.claim is not null
  where best.claim is not null
  order by best.can_be_measured desc, best.claim, best.kcal_apart, best.is_remembered desc, best.is_plausible desc,
           best.was_remembered desc, best.is_stocked desc, best.is_local desc, best.ordinality
  limit 1
$$;

-- No food at all, where the best is only similar. Stock is not eaten yet, so the pantry keeps another maker's food or
-- a food without a row of its own under the everyday one.
create function choice_of(
  p_part part, p_description description, p_memory memory, p_shortlist shortlist, p_facts size_facts,
  p_is_stock boolean, p_country text
) returns choice language plpgsql stable as $$
declare
  v_candidates candidate[] := p_shortlist.candidates;
  v_claims claim_to_be[];
  v_measures measure[];
  v_readings integer;
  v_chosen integer := 1;
  v_reason text;
  v_candidate candidate;
  v_choice choice;
begin
  select array_agg(claim), count(*) filter (where origin = 'reading'),
         array_agg(case when claim is not null or origin = 'reading'
                     then measured(p_part, food, p_facts, p_description, p_memory, p_shortlist.expected) end)
  into v_claims, v_readings, v_measures
  from (select origin, food, claim_of(candidate, p_part, p_shortlist.expected,
                                      bool_or(origin = 'reading' and is_best_fit and likeness = 'same') over ())
                                        as claim
        from unnest(v_candidates) candidate) claimed;
  if cardinality(v_candidates) > 1 or v_claims[1] is null then
    select place, reason into v_chosen, v_reason
    from best_claim(v_candidates, v_claims, v_measures, p_part, p_memory, p_country);
  end if;
  v_candidate := v_candidates[v_chosen];
  if v_chosen is null or v_candidate.likeness = 'similar' and not (p_is_stock and v_candidate.fits_state
       and ((p_description.naming).match).closeness <> 'similar' and families_of(v_candidate.unaccounted) = '{}') then
    return v_choice;
  end if;

  select v_candidate.origin, v_candidate.likeness, p_facts.helping
  into v_choice.origin, v_choice.likeness, v_choice.helping;
  v_choice.reading := v_candidate.reading;
  v_choice.measure := v_measures[v_chosen];
  v_choice.food := case
    when p_part.origin <> 'caller' then v_candidate.food
    when v_candidate.origin = 'caller' then with_borrowed(v_candidate.food, v_choice.measure, v_candidates)
    when v_candidate.origin in ('reading', 'row') then with_callers_details(v_candidate.food, p_part)
    else v_candidate.food end;
  if v_candidate.origin = 'reading' and v_readings > 1 then
    v_choice.reason := v_reason;
    v_choice.alternatives := open_readings(v_candidates, v_measures, v_chosen, p_part, p_memory, v_reason);
  elsif v_candidate.origin = 'id' and v_readings > 1 then
    v_choice.alternatives := spoken_instead(v_candidates, v_measures, p_part, p_description);
  end if;
  return v_choice;
end $$;

-- The quantities that may be a part's amount, without those from outside the quotes. A weight or volume that another
-- part was sent with is not the size of a counted one.
create function own_quantities(
  p_amounts spoken_amount[], p_quantities quantity[], p_first integer, p_parts part[], p_part integer
) returns quantity[] language plpgsql immutable as $$
declare
  v_found quantity[] := '{}'::quantity[];
  v_said quantity;
begin
  for v_at in p_first .. cardinality(p_amounts) loop
    exit when p_amounts[v_at].part > p_part;
    continue when p_amounts[v_at].part <> p_part or p_amounts[v_at].standing in ('loose', 'name');
    v_said := p_quantities[p_amounts[v_at].place];
    if is_measured(v_said.unit_kind) and not is_measured((p_parts[p_part].base).kind) then
      continue when exists (select from unnest(p_parts) other
                            where item = p_parts[p_part].item and (unit_key, amount) = (v_said.unit, v_said.value));
    end if;
    v_found := v_found || v_said;
  end loop;
  return v_found;
end $$;

create function choices_of(p_draft draft) returns choice[] language plpgsql as $$
declare
  v_member users := p_draft.member;
  v_country text := country_of(v_member);
  v_parts part[] := p_draft.parts;
  v_items item[] := p_draft.items;
  v_descriptions description[] := p_draft.descriptions;
  v_memories memory[] := p_draft.memories;
  v_shortlists shortlist[] := p_draft.shortlists;
  v_amounts spoken_amount[] := p_draft.amounts;
  v_quantities quantity[] := (p_draft.speech).quantities;
  v_found choice[] := '{}'::choice[];
  v_first integer := 1;
  v_part part;
  v_choice choice;
  v_one measure;
  v_said quantity[];
  v_facts size_facts;
begin
  for v_at in 1 .. cardinality(v_parts) loop
    v_part := v_parts[v_at];
    while v_amounts[v_first].part < v_at loop
      v_first := v_first + 1;
    end loop;
    -- A size that the user was asked for, or that was read from a picture, is as good as said.
    if coalesce(v_part.grams_per_unit, v_part.ml_per_unit) is not null and not is_measured((v_part.base).kind) then
      v_part.size_is_given := v_part.size_is_given or v_items[v_part.item].from_photo
        or is_answered(p_draft.anchors[v_part.item], 'missing_quantity');
    end if;
    v_said := own_quantities(v_amounts, v_quantities, v_first, v_parts, v_at);
    v_facts := size_facts_of(v_part, v_descriptions[v_at], v_memories[v_at], v_shortlists[v_at].expected, v_said,
                             v_country);
    v_facts.is_one_thing := v_part.amount <= 1
      and v_part.amount * v_items[v_part.item].numerator <= v_items[v_part.item].denominator;
    v_choice := choice_of(v_part, v_descriptions[v_at], v_memories[v_at], v_shortlists[v_at], v_facts,
                          p_draft.purpose = 'stock', v_country);
    v_choice := edible_part(v_choice, v_part, v_descriptions[v_at], v_shortlists[v_at], v_said);
    if v_part.leavings is not null then
      v_choice := with_leavings(v_member, v_choice, v_part);
    end if;
    v_one := v_choice.measure;
    v_choice.units_eaten := ratio(v_part.amount * v_items[v_part.item].numerator, v_items[v_part.item].denominator);
    v_choice.kcal := (v_choice.food).kcal * v_one.share * v_choice.units_eaten;
    if p_draft.purpose <> 'stock' and (
         greatest(v_one.grams, v_one.ml, (v_part.base).grams) * v_choice.units_eaten > 20000 or v_one.share > 1e9
         or ((v_choice.food).per = 'serving' and v_one.share * v_choice.units_eaten > 1000)) then
      perform fail('too_large', '%s.amount: %s %s of %s is over the limit of 20 kg, or 1,000 servings, of one '
                   'ingredient. Check the unit.', v_part.field, v_part.amount::text, v_part.unit, quoted(v_part.name));
    end if;
    v_found := v_found || v_choice;
  end loop;
  return with_absorbed_oil(p_draft, v_found);
end $$;

create function item_kcal(p_item item, p_choices choice[]) returns numeric language plpgsql immutable as $$
declare
  v_kcal numeric := 0;
begin
  for v_at in p_item.first_part .. p_item.last_part loop
    v_kcal := v_kcal + coalesce(p_choices[v_at].kcal, 0);
  end loop;
  return v_kcal;
end $$;

-- A part's weight, or a drink's volume, before its item's fraction.
create function bulk_of(p_part part, p_choice choice) returns numeric language sql immutable as $$
  select p_part.amount * case (p_choice.food).per when '100ml' then (p_choice.measure).ml
                           else (p_choice.measure).grams end
$$;

create function has_own_fat(p_choice choice) returns boolean language plpgsql stable as $$
begin
  return p_choice.origin = 'caller' or exists (
    select from facets where value = any ((p_choice.reading).facets) and adds_fat and family is not null
    union all
    select from facets where value = any ((p_choice.reading).label_terms) and adds_fat and value <> 'roasted');
end $$;
