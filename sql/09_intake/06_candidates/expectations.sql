-- What foods like a part or a dish are like: their sizes, and the span of their energy.

-- Does a row have the name's head and each food in it, whatever else differs?
create function has_foods_of(p_row candidate, p_phrase phrase) returns boolean language sql immutable as $$
  select not p_row.unaccounted && (p_phrase.foods || p_phrase.head)
$$;

-- Sizes are surely known only of the food itself. One that is merely like it may come in any size of its category.
create function expectation_of(p_candidates candidate[], p_naming naming) returns expectation
language plpgsql stable as $$
declare
  v_concept concepts := p_naming.concept;
  v_expected expectation;
  v_candidate candidate;
  v_category categories;
  v_name text;
begin
  v_expected.is_sure := false;
  foreach v_candidate in array array(select each from unnest(p_candidates) each order by origin, is_best_fit desc) loop
    v_name := coalesce(v_name, v_candidate.category);
    v_expected.is_sure := v_expected.is_sure or v_candidate.likeness = 'same'
      or v_candidate.origin = 'reading' and (p_naming.match).closeness = 'sure';
    v_expected.density := coalesce(v_expected.density, (v_candidate.food).density);
    if v_candidate.origin = 'reading' or v_candidate.is_best_fit then
      v_expected.portions := coalesce((v_candidate.food).portions, '{}') || coalesce(v_expected.portions, '{}');
    end if;
    if v_candidate.origin = 'row' and has_foods_of(v_candidate, p_naming.phrase)
       or v_candidate.origin = 'reading' and ((p_naming.match).closeness <> 'similar' or v_concept.kind <> 'dish') then
      v_expected.waste_pct := coalesce(v_expected.waste_pct, v_candidate.waste_pct);
    end if;
  end loop;
  if v_name is not null and (v_concept.id is null or not v_expected.is_sure
                             or not coalesce(v_expected.portions ? 'serving', false)) then
    select * into v_category from categories where category = v_name;
  end if;
  v_expected.kind := coalesce(v_concept.kind, v_category.kind);
  v_expected.usual_g := coalesce((v_expected.portions -> 'serving')::numeric, v_category.usual_g);
  v_expected.most_g := case
    when v_expected.is_sure then coalesce(v_concept.most_g, v_category.most_g)
    -- A pizza with ham is not of a ham's size.
    when v_concept.kind = 'plain' and not (p_naming.phrase).foods <@ (p_naming.match).terms
      then greatest(v_concept.most_g, v_category.most_g, tolerance('unsure_dish_g'))
    else greatest(v_concept.most_g, v_category.most_g) end;
  return v_expected;
end $$;

-- The first span that is known: a made food's own, unless the words pick a reading outside it; its readings'; that of
-- the rows with this name; what the member last logged; that of several rows which share its head.
create function usual_span(p_candidates candidate[], p_naming naming, p_last_kcal numeric)
returns table (basis span_basis, least_kcal numeric, most_kcal numeric) language sql stable as $$
  with readings as (
    select min((food).kcal) as least_kcal, max((food).kcal) as most_kcal, every(likeness = 'same') as is_same,
           bool_or(said_picks + named_picks > 0 or has_said_state or has_named_state) as is_picked
    from unnest(p_candidates)
    where origin = 'reading' and (is_best_fit or (p_naming.match).closeness = 'similar')
      -- Light butter says nothing of butter, but any of the kinds of milk that are asked about may be meant.
      and ((reading).families <@ '{dried}' or (reading).asks is not null or (reading).position = 1
           or said_picks + named_picks > 0)),
  rows as (
    select is_best_fit, count(*), percentile_disc(0.2) within group (order by (food).kcal) as least_kcal,
           percentile_disc(0.9) within group (order by (food).kcal) as most_kcal
    from unnest(p_candidates) candidate
    where origin = 'row' and fits_state and has_foods_of(candidate, p_naming.phrase) group by is_best_fit)
  select basis, least_kcal, most_kcal from (
    select 1, case when (p_naming.concept).is_class and (p_naming.concept).kind = 'plain' then 'rows'
      else 'span' end::span_basis,
           least((p_naming.concept).least_kcal, case when is_picked then least_kcal end),
           greatest((p_naming.concept).most_kcal, case when is_picked then most_kcal end)
    from readings
    where (p_naming.concept).least_kcal is not null and not coalesce(is_picked and not numrange(
      least_kcal, most_kcal, '[]') && numrange((p_naming.concept).least_kcal, (p_naming.concept).most_kcal, '[]'),
        false)
    union all
    select 2, case when is_same and (p_naming.concept).kind = 'grown' then 'grown' else 'readings' end::span_basis,
           least_kcal, most_kcal from readings
    -- "Chicken philly steak": a plain food among others says nothing of the whole.
    where (p_naming.match).closeness <> 'similar' or (p_naming.match).terms @> (p_naming.phrase).foods
      or (p_naming.concept).kind in ('dish', 'drink')
    union all
    select 3, 'readings', least_kcal, most_kcal from rows where is_best_fit
    union all
    select 4, 'readings', p_last_kcal, p_last_kcal
    union all
    select 5, 'rows', least_kcal, most_kcal from rows where count >= 3 and (p_naming.phrase).language = 'en'
  ) spans (preference, basis, least_kcal, most_kcal)
  where least_kcal is not null order by preference limit 1
$$;

-- The span, and how far outside it a figure may be. Words that the catalogue's food does not account for may change
-- its kind: "keto" and "protein" by their own factors, another food or an omission by a general one.
create function with_span(
  p_expected expectation, p_candidates candidate[], p_description description, p_last_kcal numeric
) returns expectation language plpgsql stable as $$
declare
  v_naming naming := p_description.naming;
  v_terms text[];
  v_least numeric;
  v_most numeric;
begin
  select * into p_expected.basis, p_expected.least_kcal, p_expected.most_kcal
  from usual_span(p_candidates, v_naming, p_last_kcal);
  -- Nothing that is known of cooked dal holds for dry.
  if p_expected.basis is null or coalesce(p_description.said_state, (v_naming.phrase).state) = 'dry'
     and not exists (select from unnest(p_candidates) where is_best_fit and fits_state) then
    p_expected.basis := null;
    return p_expected;
  end if;
  v_terms := coalesce(
    (select unaccounted from unnest(p_candidates) where is_best_fit or p_expected.basis = 'rows' limit 1),
    array(select unnest((v_naming.phrase).telling || p_description.said_telling)
          except select unnest((v_naming.match).terms)));
  select p_expected.least_kcal * coalesce(min(least_factor), 1), p_expected.most_kcal * coalesce(max(most_factor), 1)
  into v_least, v_most from facets where value = any (v_terms);
  v_least := v_least * case
    -- "Vodka with soda" may be nearly all soda.
    when v_terms && (v_naming.phrase).tail and p_expected.kind = 'drink' then 0
    when exists (select from unnest(v_terms) term where starts_with(term, '-')) then tolerance('omission_least')
    when v_terms && (v_naming.phrase).foods and p_expected.basis <> 'rows' then tolerance('other_food_least')
    else 1 end;
  v_least := least(v_least - tolerance('least_room_kcal'), v_least * case p_expected.basis
    when 'grown' then tolerance('grown_least') when 'span' then tolerance('span_least')
    when 'readings' then tolerance('readings_least') else tolerance('rows_least') end);
  -- The food itself says more than the span of all its kinds.
  v_least := greatest(v_least, tolerance('same_food_least') * (
    select min((food).kcal) - tolerance('least_room_kcal') from unnest(p_candidates)
    where origin = 'reading' and is_best_fit having every(likeness = 'same')));
  v_most := case
    when p_expected.basis = 'grown' then greatest(v_most + tolerance('least_room_kcal'), v_most
                                                  * tolerance('grown_most'))
    -- "Pringles sour cream": the food that was found may be only a flavour.
    when (v_naming.match).closeness = 'similar' and p_expected.kind <> 'dish' then null
    else greatest(v_most + case when v_terms = '{}' and p_expected.basis <> 'rows' then tolerance('most_room_kcal')
                                else tolerance('other_food_kcal') end,
                  v_most * case p_expected.basis when 'span' then tolerance('span_most')
                             when 'readings' then tolerance('readings_most') else tolerance('rows_most') end) end;
  p_expected.bounds := numrange(v_least, v_most, '[]');
  return p_expected;
end $$;

-- A dish that is spelled out is held to the same foods as one that is sent whole.
create function dish_expectations(p_items item[], p_dishes naming[], p_country text) returns expectation[]
language plpgsql stable as $$
declare
  v_found expectation[] := array_fill(null::expectation, array[cardinality(p_items)]);
  v_item item;
  v_description description;
  v_candidates candidate[];
begin
  foreach v_item in array p_items loop
    continue when not is_dish(v_item) or not v_item.is_named or v_item.is_copy;
    v_description := described(null, p_dishes[v_item.position], '{}', false);
    v_candidates := catalogue_candidates(v_description, null, p_country);
    v_found[v_item.position] := with_span(expectation_of(v_candidates, v_description.naming), v_candidates,
                                          v_description, null);
  end loop;
  return v_found;
end $$;
