-- How the known foods in the words stand to the items.

-- What each dish and part is called, and the row that it was matched to. Parts that are alike have one row.
create function names_claimed(
  p_items item[], p_anchors anchor[], p_namings naming[], p_dishes naming[], p_descriptions description[],
  p_choices choice[], p_has_class boolean
) returns claimed_name[] language plpgsql stable as $$
begin
  return array(
    select row(region, p_dishes[item], false, null, null)::claimed_name from unnest(p_anchors)
    union all
    select row(region, p_namings[part], is_unsaid,
               case when p_has_class then with_classes((p_namings[part].phrase).foods) end,
               case when p_choices[part].origin in ('reading', 'row', 'id', 'saved')
                 then stems_of((p_choices[part].food).name) || (p_choices[part].reading).label_terms
                   || pick_terms(p_choices[part].reading) end)::claimed_name
    from (select min(part) as part, range_agg(p_anchors[item].region) as region,
                 bool_or(not p_items[item].is_copy and p_descriptions[part].named = '{}') as is_unsaid
          from unnest(p_choices)
          group by p_namings[part].concept, (p_namings[part].phrase).stems, (food).name, (reading).id) alike);
end $$;

-- One row for each mention. A food is compared once, however often it is said, and only with the names that share a
-- word or a class with it. The planner can't see how long the lists are, so it is kept from pairing them all.
-- That setting would reach the plans of any function called from here.
create function relations_of(p_mentions mention[], p_names claimed_name[], p_quoted int4multirange) returns relation[]
language plpgsql immutable set enable_nestloop = off as $$
begin
  return array(
    with said as (
      select mention, span, concat(concept, ' ', is_kind, name_stems) as food from unnest(p_mentions) mention
    ), food_keys as (
      select food, mention, unnest(array[(mention).concept, (mention).name_stems[1]] || (mention).classes) as key
      from (select distinct on (food) food, mention from said) foods
    ), name_keys as (
      select *, unnest((naming).concept || (naming).classes || (naming).made_of || ((naming).phrase).stems
                       || ((naming).phrase).words || class_stems || row_stems) as key
      from unnest(p_names)
    ), links as (
      select food, is_unsaid, range_agg(region) as region, coalesce(kinship_of(mention, naming), case
          -- Fruit, of a muffin with raisins.
          when (mention).name_stems <@ row_stems or (mention).is_class and (mention).name_stems <@ class_stems
            then 'row'
          when (mention).classes && (naming).made_of and 'garnish' = any ((mention).tags)
            then 'part'::kinship end) as how
      from food_keys join name_keys using (key) group by food, is_unsaid, how
    )
    select row(min(how) filter (where lower(span) <@ region or not lower(span) <@ p_quoted),
               coalesce(bool_or(is_unsaid and how = 'same'), false))::relation
    from said left join links using (food) group by span order by span);
end $$;
