-- The span of energy that foods like a part have, which the caller's figures are held to.

create function percentile_of(p_sorted numeric[], p_share numeric) returns numeric language sql immutable as $$
  select p_sorted[ceil(p_share * cardinality(p_sorted))]
$$;

-- Light butter says nothing of butter, but any of the kinds of milk that are asked about may be meant.
create function speaks_for_concept(p_reading readings, p_picks integer) returns boolean language sql immutable as $$
  select p_reading.families <@ '{dried}' or p_reading.asks is not null or p_reading.position = 1 or p_picks > 0
$$;

-- A made food's own span, unless the words pick a reading outside it.
create function span_of_concept(p_energies energies, p_naming naming) returns energy_span
language plpgsql immutable as $$
begin
  if p_energies.is_picked and (p_energies.most_reading < p_naming.least_kcal
                               or p_energies.least_reading > p_naming.most_kcal) then
    return null;
  end if;
  return row(p_naming.part, case when p_naming.is_class and p_naming.kind = 'plain' then 'rows' else 'span' end,
             least(p_naming.least_kcal, case when p_energies.is_picked then p_energies.least_reading end),
             greatest(p_naming.most_kcal, case when p_energies.is_picked then p_energies.most_reading end),
             null)::energy_span;
end $$;

create function span_of_rows(p_part integer, p_basis span_basis, p_sorted numeric[]) returns energy_span
language plpgsql immutable as $$
begin
  return row(p_part, p_basis, percentile_of(p_sorted, tolerance('low_row_percentile')),
             percentile_of(p_sorted, tolerance('high_row_percentile')), null)::energy_span;
end $$;

-- The first span that is known: the concept's; its readings'; that of the rows with this name; what the member last
-- logged; that of several rows which share its head.
create function usual_span(p_energies energies, p_naming naming, p_last_kcal numeric) returns energy_span
language plpgsql immutable as $$
declare
  v_span energy_span := case when p_naming.least_kcal is not null then span_of_concept(p_energies, p_naming) end;
begin
  return case
    when v_span.basis is not null then v_span
    -- "Chicken philly steak": a plain food among others says nothing of the whole.
    when p_energies.least_reading is not null and (p_naming.closeness <> 'similar' or p_naming.kind in ('dish', 'drink')
                                                   or p_naming.matched_terms @> (p_naming.phrase).foods)
      then row(p_naming.part, case when p_energies.is_same and p_naming.kind = 'grown' then 'grown' else 'readings' end,
               p_energies.least_reading, p_energies.most_reading, null)::energy_span
    when p_energies.named_rows is not null then span_of_rows(p_naming.part, 'readings', p_energies.named_rows)
    when p_last_kcal is not null then row(p_naming.part, 'readings', p_last_kcal, p_last_kcal, null)::energy_span
    when cardinality(p_energies.like_rows) >= tolerance('fewest_like_rows') and (p_naming.phrase).language = 'en'
      then span_of_rows(p_naming.part, 'rows', p_energies.like_rows) end;
end $$;

-- p_least is the span's own, widened by the facets among p_terms, which are the words that are not accounted for.
create function least_plausible(p_least numeric, p_basis span_basis, p_terms text[], p_naming naming, p_kind text)
returns numeric language plpgsql immutable as $$
begin
  if p_terms <> '{}' then
    p_least := p_least * case
      -- "Vodka with soda" may be nearly all soda.
      when p_terms && (p_naming.phrase).tail and p_kind = 'drink' then 0
      when (p_naming.phrase).tail && p_naming.goes_with then tolerance('soaked_least')
      when '-' = any (select left(term, 1) from unnest(p_terms) term) then tolerance('omission_least')
      when p_terms && (p_naming.phrase).foods and p_basis <> 'rows' then tolerance('other_food_least')
      else 1 end;
  end if;
  return least(p_least - tolerance('least_room_kcal'), p_least * case p_basis
    when 'grown' then tolerance('grown_least') when 'span' then tolerance('span_least')
    when 'readings' then tolerance('readings_least') else tolerance('rows_least') end);
end $$;

create function most_plausible(p_most numeric, p_basis span_basis, p_terms text[], p_naming naming, p_kind text)
returns numeric language plpgsql immutable as $$
begin
  return case
    when p_basis = 'grown' then greatest(p_most + tolerance('least_room_kcal'), p_most * tolerance('grown_most'))
    -- "Pringles sour cream": the food that was found may be only a flavour.
    when p_naming.closeness = 'similar' and p_kind <> 'dish' then null
    else greatest(p_most + case when p_terms = '{}' and p_basis <> 'rows' then tolerance('most_room_kcal')
                                else tolerance('other_food_kcal') end,
                  p_most * case p_basis when 'span' then tolerance('span_most')
                             when 'readings' then tolerance('readings_most') else tolerance('rows_most') end) end;
end $$;

-- Words that the catalogue's food does not account for may change its kind: "keto" and "protein" by their own factors,
-- another food or an omission by a general one.
create function energy_span_of(
  p_energies energies, p_candidates candidate[], p_naming naming, p_description description, p_kind text,
  p_last_kcal numeric
) returns energy_span language plpgsql stable as $$
declare
  v_span energy_span := usual_span(p_energies, p_naming, p_last_kcal);
  v_least numeric := v_span.least_kcal;
  v_most numeric := v_span.most_kcal;
  v_terms text[];
begin
  -- Nothing that is known of cooked dal holds for dry.
  if v_span.basis is null
     or coalesce(p_description.said_state, (p_naming.phrase).state) = 'dry' and not p_energies.has_fitting_best then
    return null;
  end if;
  v_terms := coalesce(
    p_candidates[case v_span.basis when 'rows' then p_energies.first_any else p_energies.first_best end].unaccounted,
    terms_beyond((p_naming.phrase).telling || p_description.said_telling, p_naming.matched_terms));
  if v_terms <> '{}' then
    select v_least * coalesce(min(least_factor), 1), v_most * coalesce(max(most_factor), 1) into v_least, v_most
    from facets where value = any (v_terms);
  end if;
  -- The food itself says more than the span of all its kinds.
  v_span.bounds := numrange(
    greatest(least_plausible(v_least, v_span.basis, v_terms, p_naming, p_kind),
             tolerance('same_food_least') * (p_energies.least_same - tolerance('least_room_kcal'))),
    most_plausible(v_most, v_span.basis, v_terms, p_naming, p_kind), '[]');
  return v_span;
end $$;

-- Null for any part but p_recalled, and for one of which nothing is known.
create function energy_spans(
  p_candidates candidate[], p_namings naming[], p_descriptions description[], p_expectations expectation[],
  p_memories memory[], p_recalled integer[]
) returns energy_span[] language plpgsql stable as $$
begin
  if p_recalled = '{}' then
    return '{}'::energy_span[];
  end if;
  return array(
    select case when part = any (p_recalled) then energy_span_of(row(
        min(kcal) filter (where is_typical), max(kcal) filter (where is_typical),
        every(is_same) filter (where is_typical), bool_or(is_picked) filter (where is_typical),
        case when every(is_same) filter (where is_best_reading) then min(kcal) filter (where is_best_reading) end,
        array_agg(kcal) filter (where is_like and is_best_fit),
        array_agg(kcal) filter (where is_like and not is_best_fit), bool_or(is_best_fit and fits_state),
        min(place) filter (where is_best_fit), min(place) filter (where origin in ('reading', 'row')))::energies,
      p_candidates, p_namings[part], p_descriptions[part], p_expectations[part].kind, p_memories[part].last_kcal) end
    from (select part, origin, kcal, is_best_fit, fits_state, ordinality::integer as place,
                 likeness = 'same' as is_same, origin = 'reading' and is_best_fit as is_best_reading,
                 said_picks + named_picks > 0 or has_said_state or has_named_state as is_picked,
                 origin = 'reading' and (is_best_fit or p_namings[part].closeness = 'similar')
                   and speaks_for_concept(reading, said_picks + named_picks) as is_typical,
                 origin = 'row' and fits_state and has_foods_of(unaccounted, p_namings[part].phrase) as is_like
          from unnest(p_candidates) with ordinality order by part, kcal) leanest_first
    group by part order by part);
end $$;

create function recalled_parts(p_candidates candidate[], p_descriptions description[]) returns integer[]
language plpgsql immutable as $$
begin
  return array(select part from generate_subscripts(p_descriptions, 1) part
               where p_candidates[part].origin = 'caller' and not p_descriptions[part].is_figure_said);
end $$;
