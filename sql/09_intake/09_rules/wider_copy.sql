-- "Coffee, same as always" sent as all of a breakfast: the words name only a small part of what is copied.
create function rule_wider_copy(p_items item[], p_anchors anchor[], p_choices choice[], p_sources integer)
returns finding[] language plpgsql stable as $$
begin
  if p_sources < 2 then
    return '{}'::finding[];
  end if;
  return array(
    with copied as (
      select item.number, item.item, item.name, item_kcal(p_items[item.item], p_choices) as kcal,
             array(select unnest(said.foods) except select unnest(item.source_stems)) && stems_of(item.name) as is_named
      from unnest(p_items) item, phrase_of(item.said) said
      where item.is_copy and item.without = '{}' and item.changes = '[]'
        and not (p_items[item.item - 1].number is not distinct from item.number and (
          has_tag(item.name, 'stirred_in')
            and item_kcal(p_items[item.item], p_choices) <= tolerance('most_stirred_in_kcal')
          or (has_tag(item.name, 'stirred_in') or has_tag(item.name, 'topping')) and exists (
            select from unnest(p_items) base where base.number = item.number and base.item < item.item
              and addition_to(base.name) = 'topping')))
        -- "My usual breakfast, coffee and all".
        and not exists (select from lexicon where word = any (said.stems) and role = 'meal')),
    copies as (
      select min(item) as item, sum(kcal) filter (where is_named) as named_kcal,
             sum(kcal) filter (where not is_named) as other_kcal,
             spoken_few(array_agg(short_name(name) order by kcal desc) filter (where not is_named), 3) as others
      from copied group by number)
    select gap('contradiction', 'composite', item, other_kcal, format('Did you also have %s?', others),
               format('This also copies %s, which the user did not name. For one food, send its name as same_as.',
                      others),
               null, is_answered(p_anchors[item], 'composite'))
    from copies where named_kcal < tolerance('named_share_of_copy') * (named_kcal + other_kcal));
end $$;
