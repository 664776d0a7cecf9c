-- "Coffee, same as always" sent as all of a breakfast: the words name only a small part of what is copied.
create function rule_wider_copy(p_draft draft) returns finding[] language plpgsql stable as $$
begin
  if p_draft.purpose <> 'meal' or cardinality(p_draft.source_log_ids) < 2 then
    return '{}'::finding[];
  end if;
  return array(
    with copied as (
      select item.number, item.position, item.name, item_kcal(item, p_draft.choices) as kcal,
             array(select unnest(said.foods) except select unnest(item.source_stems)) && stems_of(item.name) as is_named
      from unnest(p_draft.items) item, phrase_of(item.said) said
      where item.is_copy and item.without = '{}' and item.changes = '[]'
        -- "My usual breakfast, coffee and all".
        and not exists (select from lexicon where word = any (said.stems) and role = 'meal')),
    copies as (
      select min(position) as position, sum(kcal) filter (where is_named) as named_kcal,
             sum(kcal) filter (where not is_named) as other_kcal,
             spoken_few(array_agg(short_name(name) order by kcal desc) filter (where not is_named), 3) as others
      from copied group by number)
    select gap('contradiction', 'composite', position, other_kcal, format('Did you also have %s?', others),
               format('This also copies %s, which the user did not name. For one food, send its name as same_as.',
                      others),
               null, is_answered(p_draft.anchors[position], 'composite'))
    from copies where named_kcal < tolerance('named_share_of_copy') * (named_kcal + other_kcal));
end $$;
