-- A drink of some brand may be a diet one, and a row with more detail may be just what was meant.
create function has_excuse(p_recalled numeric, p_candidates candidate[], p_expected expectation, p_span energy_span)
returns boolean language plpgsql stable as $$
begin
  return p_expected.kind = 'drink' and p_recalled < tolerance('thin_drink_kcal')
      and not exists (select from candidates_at(p_candidates, p_expected.candidates) where likeness = 'same')
    or exists (select from candidates_at(p_candidates, p_expected.candidates)
               where (origin = 'row' or kcal > p_span.most_kcal) and is_best_fit and fits_state and unaccounted = '{}'
                 and is_near(p_recalled, kcal, tolerance('same_figures_share')));
end $$;

-- Nobody pours out 250 ml of chocolate, so there it is a drink's flavour.
create function is_flavour_of_a_drink(p_part part, p_recalled numeric, p_span energy_span) returns boolean
language sql immutable as $$
  select (p_part.food).per <> '100g' and p_span.least_kcal > tolerance('undrinkable_kcal')
    and p_recalled < tolerance('thickest_drink_kcal')
    and coalesce(p_part.ml_per_unit, case when p_part.unit_key in ('ml', 'fl_oz') then p_part.unit_ml end)
          * p_part.amount >= tolerance('smallest_drink_ml')
$$;

create function figures_finding(
  p_part part, p_choice choice, p_memory memory, p_candidates candidate[], p_expected expectation, p_span energy_span
) returns finding language plpgsql stable as $$
declare
  v_recalled numeric := recalled_kcal(p_part, p_expected.density);
  v_usual numeric;
begin
  if (v_recalled <@ p_span.bounds) is not false then
    return null;
  elsif has_excuse(v_recalled, p_candidates, p_expected, p_span)
        or is_flavour_of_a_drink(p_part, v_recalled, p_span) then
    return null;
  end if;
  v_usual := least(greatest(v_recalled, p_span.least_kcal), p_span.most_kcal) * grams_eaten(p_choice) / 100;
  return implausible('figures', p_part.item, abs(v_usual - p_choice.kcal), format(
    'By your figures this much %s is %s kcal; by the reference, about %s. Correct them, or send a candidate''s '
    'food_id, unless the user confirms yours.', quoted(p_part.name), round(p_choice.kcal), round(v_usual)),
    format('I have the %s at %s kcal, where the usual kind would be about %s kcal. Is it an unusual one?',
           short_name(p_part.name), round(p_choice.kcal), round(v_usual)),
    exists (select from unnest(p_memory.accepted_kcal) kcal
            where is_near((p_part.food).kcal, kcal, tolerance('same_figures_share'))),
    jsonb_build_object('candidates', (
      select jsonb_agg(candidate_json(food)) from (
        select food from candidates_at(p_candidates, p_expected.candidates)
        where fits_state and families_of(unaccounted) = '{}' limit tolerance('offered_candidates')) nearest)));
end $$;

-- A model's figure that agrees with itself but not with the catalogue.
create function rule_implausible_figures(
  p_parts part[], p_memories memory[], p_candidates candidate[], p_expectations expectation[], p_spans energy_span[],
  p_choices choice[]
) returns finding[] language plpgsql stable as $$
begin
  if cardinality(p_spans) = 0 then
    return '{}'::finding[];
  end if;
  return array_remove(array(
    select figures_finding(p_parts[part], p_choices[part], p_memories[part], p_candidates, p_expectations[part],
                           p_spans[part])
    from unnest(p_spans) where p_choices[part].origin = 'caller'), null);
end $$;
