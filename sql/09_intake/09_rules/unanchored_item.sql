create function anchor_faults(p_item item, p_anchor anchor, p_is_lost boolean) returns finding[]
language plpgsql stable as $$
begin
  return array(
    select fault('unanchored_item', p_item.item, case when p_item.said is null
      then 'said is missing. Quote the words of the utterance that name this item.'
      else format('said %s is not in the utterance. Quote the user exactly, or drop the item if they did not mention '
                  'it.', quoted(p_item.said)) end)
    where p_is_lost
    union all
    select fault('unanchored_item', p_item.item, format(
      'answer %s is not in a later line of the utterance. Ask the user, and add their reply on a new line.',
      quoted(answer)))
    from unnest(p_anchor.lost_answers) answer);
end $$;

-- An item, or an answer, that is not in the words.
create function rule_unanchored_item(p_purpose purpose, p_items item[], p_anchors anchor[]) returns finding[]
language plpgsql stable as $$
begin
  return array(
    select unnest(anchor_faults(p_items[item], p_anchors[item], is_lost))
    from unnest(p_anchors),
      lateral (select span is null and p_purpose = 'meal'
                        and not (p_items[item].from_photo or p_items[item].is_typed) as is_lost) its
    where is_lost or lost_answers <> '{}');
end $$;
