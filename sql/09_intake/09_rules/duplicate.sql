-- A live log of the same foods and amounts. "Another" makes a second helping plain, but the same words twice in two
-- minutes are a client's retry.
create function rule_duplicate(p_member users, p_entry entry) returns finding[] language plpgsql stable as $$
declare
  v_place placement := p_entry.placement;
  v_found finding[] := '{}'::finding[];
  v_log record;
  v_time text;
begin
  for v_log in
    select * from (select * from live_logs where meal_id = v_place.meal_id and v_place.meal_id is not null
                   union all
                   select * from live_logs where content_hash = p_entry.content_hash and user_id = p_member.id
                     and eaten_at between v_place.eaten_at - interval '90 min' and v_place.eaten_at + interval '90 min'
                   offset 0) near
    where content_hash = p_entry.content_hash and id is distinct from p_entry.supersedes_id
    order by meal_id = v_place.meal_id desc, id desc
  loop
    continue when p_entry.says_again and not (v_log.logged_at > now() - interval '2 min'
                                              and stems_of(v_log.utterance) = stems_of(p_entry.utterance));
    continue when foods_sharing_rows(ingredients_of(v_log.id)) <> foods_sharing_rows(p_entry.ingredients);
    v_time := to_char(v_log.eaten_at at time zone v_log.timezone, 'HH24:MI');
    return v_found || failed_check('duplicate', null,
      format('The same food and amounts are already logged at %s. Ask whether this is a second helping.', v_time),
      format('That is already logged at %s. Is this a second helping?', v_time), jsonb_build_object(
        'log_id', 'log_' || v_log.id,
        'scope', case when v_log.meal_id = v_place.meal_id then 'same_meal' else 'other_meal' end));
  end loop;
  return v_found;
end $$;
