-- A food that came with no figures, and that the catalogue has nothing the same as.
-- A search is slow, so only the first ten are offered candidates.
create function rule_unresolved_food(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_choices choice[] := p_draft.choices;
  v_found finding[] := '{}'::finding[];
  v_part part;
begin
  for v_at in 1 .. cardinality(v_choices) loop
    continue when (v_choices[v_at].food).kcal is not null;
    v_part := p_draft.parts[v_at];
    v_found := v_found || fault('unresolved_food', v_part.item, format(
      'No figures are known for %s%s. Send your recall of its nutrition, without asking the user. Use a candidate''s '
      'food_id only if it is that very food.', quoted(v_part.name), (
        select ' as the user described it (' || string_agg(term, ', ') || ')'
        from (select unaccounted from unnest(p_draft.shortlists[v_at].candidates) where is_best_fit limit 1) best,
          unnest(unaccounted) term
        where term <> all (((p_draft.descriptions[v_at].naming).phrase).terms))),
      jsonb_build_object('candidates', case when cardinality(v_found) < 10
                                         then food_candidates(p_draft.member, v_part.name) else '[]' end));
  end loop;
  return v_found;
end $$;
