-- The everyday food that the caller's name for each part and each item is.

create function naming_of(p_part integer, p_phrase phrase, p_match concept_match, p_concept concepts) returns naming
language sql immutable as $$
  select row(p_part, p_match.concept, p_match.closeness, p_match.is_exact, false, p_concept.kind, p_concept.is_class,
             p_concept.is_flavoured, p_match.terms, p_phrase, p_concept.name, p_concept.classes, p_concept.made_of,
             p_concept.needs, p_concept.goes_with, p_concept.tags, p_concept.most_g, p_concept.least_kcal,
             p_concept.most_kcal)::naming
$$;

create function namings_of(p_phrases phrase[]) returns naming[] language plpgsql stable as $$
begin
  return array(
    select naming_of(part, phrase, match, concept)
    from (select part, p_phrases[part] as phrase from generate_subscripts(p_phrases, 1) part offset 0) names
      left join lateral concept_matched(phrase) on true);
end $$;

-- For each item, from the phrases of those that have a name of their own.
create function item_namings(p_items item[], p_phrases phrase[]) returns naming[] language plpgsql stable as $$
declare
  v_namings naming[];
begin
  if cardinality(p_phrases) = 0 then
    return '{}'::naming[];
  end if;
  v_namings := namings_of(p_phrases);
  return array(
    select case when has_own_name then v_namings[count(*) filter (where has_own_name) over (order by item)] end
    from unnest(p_items));
end $$;
