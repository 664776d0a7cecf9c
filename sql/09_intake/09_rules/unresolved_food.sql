create function food_fault(
  p_member users, p_part part, p_name phrase, p_candidates candidate[], p_places integer[], p_number bigint
) returns finding language plpgsql stable as $$
begin
  return fault('unresolved_food', p_part.item, format(
    'No figures are known for %s%s. Send your recall of its nutrition, without asking the user. Use a candidate''s '
    'food_id only if it is that very food.', quoted(p_part.name), (
      select ' as the user described it (' || string_agg(term, ', ') || ')'
      from (select unaccounted from candidates_at(p_candidates, p_places) where is_best_fit limit 1) best,
        unnest(unaccounted) term
      where term <> all (p_name.terms))),
    jsonb_build_object('candidates', case when p_number <= tolerance('most_searches')
                                       then food_candidates(p_member, p_part.name) else '[]' end));
end $$;

-- A food that came with no figures, and that the catalogue has nothing the same as.
create function rule_unresolved_food(
  p_member users, p_parts part[], p_namings naming[], p_candidates candidate[], p_expectations expectation[],
  p_choices choice[]
) returns finding[] language plpgsql stable as $$
begin
  return array(
    select food_fault(p_member, p_parts[part], p_namings[part].phrase, p_candidates, p_expectations[part].candidates,
                      row_number() over ())
    from unnest(p_choices) where (food).kcal is null);
end $$;
