-- A recipe with more oil than is likely to be eaten, and no word of frying. A log of it would be a huge one.
create function pan_of_oil_findings(p_draft draft) returns finding[] language plpgsql stable as $$
begin
  return array(
    select implausible('size', p_draft.parts[place].item, choice.kcal, format(
             'All %s g of %s would count as eaten. If it is for deep frying, add "for deep frying" to its name, '
             'and only what is absorbed counts.', round(grams_eaten(choice)), quoted(p_draft.parts[place].name)),
             format('Is the %s for frying, or is all of it eaten?', short_name(p_draft.parts[place].name)), false)
    from generate_subscripts(p_draft.choices, 1) place, unnest(p_draft.choices[place:place]) choice
    where is_oil_over(choice, tolerance('unexplained_oil_g')) and choice.is_absorbed is not true
      and coalesce((choice.food).protein_g, 0) = 0 and cardinality(p_draft.choices) > 1);
end $$;
