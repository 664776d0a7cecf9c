-- A model's figure that agrees with itself but not with the catalogue.
create function rule_implausible_figures(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_choices choice[] := p_draft.choices;
  v_found finding[] := '{}'::finding[];
  v_expected expectation;
  v_part part;
  v_recalled numeric;
  v_nearest numeric;
  v_usual numeric;
begin
  for v_at in 1 .. cardinality(v_choices) loop
    continue when v_choices[v_at].origin is distinct from 'caller';
    v_expected := p_draft.shortlists[v_at].expected;
    continue when v_expected.basis is null;
    v_part := p_draft.parts[v_at];
    v_recalled := recalled_kcal(v_part, v_expected.density);
    continue when (v_recalled <@ v_expected.bounds) is not false;
    -- A drink of some brand may be a diet one, and a row with more detail may be just what was meant.
    continue when (v_expected.kind = 'drink' and v_recalled < tolerance('thin_drink_kcal') and not exists (
        select from unnest(p_draft.shortlists[v_at].candidates) where origin <> 'caller' and likeness = 'same'))
      or exists (select from unnest(p_draft.shortlists[v_at].candidates)
                 where (origin = 'row' or origin = 'reading' and (food).kcal > v_expected.most_kcal) and is_best_fit
                   and fits_state and unaccounted = '{}'
                   and is_near(v_recalled, (food).kcal, tolerance('same_figures_share')));
    v_nearest := least(greatest(v_recalled, v_expected.least_kcal), v_expected.most_kcal);
    v_usual := v_nearest * grams_eaten(v_choices[v_at]) / 100;
    v_found := v_found || implausible('figures', v_part.item, abs(v_usual - v_choices[v_at].kcal), format(
      'By your figures this much %s is %s kcal; by the reference, about %s. Correct them, or send a candidate''s '
      'food_id, unless the user confirms yours.', quoted(v_part.name), round(v_choices[v_at].kcal), round(v_usual)),
      format('I have the %s at %s kcal, where the usual kind would be about %s. Is it an unusual one?',
             short_name(v_part.name), round(v_choices[v_at].kcal), round(v_usual)),
      exists (select from unnest(p_draft.memories[v_at].accepted_kcal) kcal
              where is_near((v_part.food).kcal, kcal, tolerance('same_figures_share'))),
      jsonb_build_object('candidates', (
        select jsonb_agg(candidate_json(food)) from (
          select food from unnest(p_draft.shortlists[v_at].candidates)
          where origin <> 'caller' and fits_state and families_of(unaccounted) = '{}' limit 5) nearest)));
  end loop;
  return v_found;
end $$;
