-- How the known foods in the words stand to the items.

create function claims_of(p_draft draft) returns claim[] language plpgsql stable as $$
declare
  v_claims claim[] := '{}'::claim[];
  v_said integer[] := array(select distinct part from unnest(p_draft.evidence)
                            where facet = 'named' and span is not null and part is not null);
  v_has_class boolean := exists (select from unnest(p_draft.mentions) where (concept).is_class);
  v_item item;
  v_region int4multirange;
  v_choice choice;
begin
  foreach v_item in array p_draft.items loop
    v_region := p_draft.anchors[v_item.position].region;
    v_claims := v_claims || row(v_region, p_draft.dishes[v_item.position], false, null, null)::claim;
    for v_part in v_item.first_part .. v_item.last_part loop
      v_choice := p_draft.choices[v_part];
      v_claims := v_claims || row(
        v_region, p_draft.descriptions[v_part].naming, false,
        case when v_has_class then with_classes((p_draft.namings[v_part].phrase).foods) end,
        case when v_choice.origin in ('reading', 'row', 'id', 'saved')
          then stems_of((v_choice.food).name) || (v_choice.reading).label_terms
               || string_to_array(array_to_string((v_choice.reading).picks, ' '), ' ') end)::claim;
      if not v_item.is_copy and v_part <> all (v_said) then
        v_claims := v_claims || row('{}', p_draft.namings[v_part], true, null, null)::claim;
      end if;
    end loop;
  end loop;
  return v_claims;
end $$;

-- One row for each mention. A food is compared once, however often it is said, and only with the claims that share a
-- word or a class with it. The planner can't see how long the lists are, so it is kept from pairing them all.
-- That setting would reach the plans of any function called from here.
create function relations_of(p_mentions mention[], p_claims claim[], p_quoted int4multirange) returns relation[]
language plpgsql immutable set enable_nestloop = off as $$
begin
  return array(
    with said as (
      select mention, span, concat((concept).id, ' ', is_kind, name_stems) as food
      from unnest(p_mentions) mention
    ), food_keys as (
      select food, mention,
             unnest(array[((mention).concept).id, (mention).name_stems[1]] || ((mention).concept).classes) as key
      from (select distinct on (food) food, mention from said) foods
    ), claim_keys as (
      select *, unnest(((naming).concept).id || ((naming).concept).classes || ((naming).concept).made_of
                       || ((naming).phrase).stems || ((naming).phrase).words || class_stems || row_stems) as key
      from (select range_agg(region) as region, naming, is_unsaid, class_stems, row_stems
            from unnest(p_claims) group by naming, is_unsaid, class_stems, row_stems) alike
    ), links as (
      select food, is_unsaid, range_agg(region) as region, coalesce(relation_of(mention, naming), case
          -- Fruit, of a muffin with raisins.
          when (mention).name_stems <@ row_stems
            or ((mention).concept).is_class and (mention).name_stems <@ class_stems then 'row'
          when ((mention).concept).classes && ((naming).concept).made_of
            and 'garnish' = any (((mention).concept).tags) then 'part' end) as how
      from food_keys join claim_keys using (key) group by food, is_unsaid, how
    )
    select row(
      (array_agg(how order by array_position('{same,class,row,part}', how))
         filter (where not is_unsaid and (lower(span) <@ region or not lower(span) <@ p_quoted)))[1],
      coalesce(bool_or(is_unsaid and how = 'same'), false))::relation
    from said left join links using (food) group by span order by span);
end $$;
