-- A live log of the same foods and amounts. "Another" makes a second helping plain, but the same words twice in two
-- minutes are a client's retry.
create function rule_duplicate(p_member users, p_entry entry) returns finding[] language plpgsql stable as $$
declare
  v_alike meal_logs[] := logs_like(p_member.id, p_entry);
begin
  if cardinality(v_alike) = 0 then
    return '{}'::finding[];
  end if;
  return array(
    select failed_check('duplicate', null,
      format('The same food and amounts are already logged at %s. Ask whether this is a second helping.', clock),
      format('That is already logged at %s. Is this a second helping?', clock), jsonb_build_object(
        'log_id', 'log_' || id, 'scope', case when is_same_meal then 'same_meal' else 'other_meal' end))
    from unnest(v_alike), to_char(eaten_at at time zone timezone, 'HH24:MI') clock,
      lateral (select meal_id = (p_entry.placement).meal_id as is_same_meal) scope
    where id is distinct from p_entry.supersedes_id and log_state(id) = 'live'
      and (p_entry.says_again is not true
           or logged_at > now() - interval '2 min' and stems_of(utterance) = stems_of(p_entry.utterance))
      and foods_sharing_rows(ingredients_of(id)) = foods_sharing_rows(p_entry.ingredients)
    order by is_same_meal desc, id desc limit 1);
end $$;
