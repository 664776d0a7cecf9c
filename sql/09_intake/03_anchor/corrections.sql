-- "The chicken was 150 g" sent as a change to the rice: the words name an untouched item and not the changed one.
create function misdirected_changes(p_tokens token[], p_log_id bigint, p_changes jsonb) returns finding[]
language plpgsql stable as $$
declare
  v_said text[] := array(select stem from unnest(p_tokens) token where is_naming(token));
  v_new text[] := with_classes(
    stems_of(array_to_string(text_list(jsonb_path_query_array(p_changes, '$[*].food')), ' ')));
begin
  -- "Just the coffee" names what stays.
  if exists (select from unnest(p_tokens) where 'restricting' = any (senses))
     and not p_changes @? '$[*] ? (!exists(@.remove))' then
    return '{}'::finding[];
  end if;
  return array(
    with items as (
      select item.position, item.name,
             p_changes @> jsonb_build_array(jsonb_build_object('item_id', 'item_' || item.id)) as is_changed,
             array(select stem from unnest(v_said) stem where stem = any (own.stems)) as named_by
      from log_items item,
        lateral (select with_classes(stems_of(item.name || ' ' || string_agg(name, ' '))) as stems from item_ingredients
                 where log_id = item.log_id and item_position = item.position) own
      where item.log_id = p_log_id),
    meant as (
      select min(name) as name from items where not is_changed and not named_by <@ v_new
      having count(*) > 0 and not exists (select from items where is_changed and named_by <> '{}'))
    select fault('unanchored_item', null, format('The words are about %s, but this changes %s. Check item_id.',
                                                 quoted(meant.name), quoted(items.name)),
                 jsonb_build_object('item', items.position))
    from items, meant where is_changed and not p_changes @? '$[*] ? (exists(@.food_id))');
end $$;
