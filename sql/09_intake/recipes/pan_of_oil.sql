-- A recipe with more oil than is likely to be eaten, and no word of frying. A log of it would be a huge one.
create function pan_of_oil_findings(p_parts part[], p_choices choice[]) returns finding[] language plpgsql stable as $$
begin
  return array(
    select implausible('size', item, kcal, format(
             'All %s g of %s would count as eaten. If it is for deep frying, add "for deep frying" to its name, '
             'and only what is absorbed counts.', round(grams_eaten(oil)), quoted(p_parts[part].name)),
             format('Is the %s for frying, or is all of it eaten?', short_name(p_parts[part].name)), false)
    from unnest(p_choices) oil
    where is_oil_over(oil, tolerance('unexplained_oil_g')) and not is_absorbed
      and coalesce((food).protein_g, 0) = 0 and cardinality(p_choices) > 1);
end $$;
