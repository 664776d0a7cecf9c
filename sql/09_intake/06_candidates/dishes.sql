-- A dish that is spelled out is held to the same foods as one that is sent whole. The rows are keyed by item.
create function dish_expectations(p_items item[], p_dishes naming[], p_country text, out expectations expectation[],
                                  out spans energy_span[])
language plpgsql stable as $$
declare
  v_dishes integer[];
  v_descriptions description[];
  v_candidates candidate[];
begin
  if cardinality(p_dishes) = 0 then
    return;
  end if;
  v_dishes := array(select item from unnest(p_items) where is_dish and is_named and not is_copy);
  if v_dishes = '{}' then
    return;
  end if;
  select array_agg(with_facets(bare_description(item), p_dishes[item], null)),
         array_agg(sent_candidate(item, 'name', null))
  into v_descriptions, v_candidates from unnest(p_items);
  v_candidates := v_candidates || catalogue_candidates(
    array(select row(item, p_dishes[item].concept, null, true)::lookup from unnest(v_dishes) item), p_dishes,
    v_descriptions, p_country);
  expectations := expectations_of(v_candidates, p_dishes, v_dishes);
  spans := energy_spans(v_candidates, p_dishes, v_descriptions, expectations, '{}', v_dishes);
end $$;
