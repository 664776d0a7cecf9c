-- Every rule runs, so that all problems are reported at once. A rule is a file in this folder with a function of its
-- name. It only finds; `decided` says what follows. pipeline.sql calls them, and these two groups are used elsewhere
-- too.

-- The rules about foods and figures, which hold for a recipe too.
create function figure_findings(
  p_member users, p_parts part[], p_namings naming[], p_descriptions description[], p_memories memory[],
  p_candidates candidate[], p_expectations expectation[], p_spans energy_span[], p_choices choice[],
  p_quantities quantity[]
) returns finding[] language plpgsql stable as $$
begin
  -- Nothing can be wrong with figures that are the catalogue's or the member's own.
  if not exists (select from unnest(p_choices) where kcal is null or origin in ('caller', 'id')) then
    return '{}'::finding[];
  end if;
  return rule_unresolved_food(p_member, p_parts, p_namings, p_candidates, p_expectations, p_choices)
    || rule_unresolved_amount(p_parts, p_descriptions, p_choices)
    || rule_impossible_nutrition(p_choices)
    || rule_energy_mismatch(p_parts, p_choices, p_quantities)
    || rule_implausible_figures(p_parts, p_memories, p_candidates, p_expectations, p_spans, p_choices);
end $$;

-- The rules whose answer another process can change, so a commit runs them again under the lock.
create function shared_state_findings(p_member users, p_entry entry) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := rule_batch_exhausted(p_member, p_entry);
  v_meal entry;
begin
  foreach v_meal in array entries_by_meal(p_entry) loop
    v_found := rule_duplicate(p_member, v_meal) || v_found;
  end loop;
  return v_found;
end $$;
