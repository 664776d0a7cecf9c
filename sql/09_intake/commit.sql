-- Stores an entry, takes it from the pantry, offers it to those who shared it, and gives the reply.
create function commit_entry(p_member users, p_entry entry, p_accepted text[], p_user_said text) returns jsonb
language plpgsql as $$
declare
  v_remarks text[] := p_entry.remarks;
  v_tracking tracking := tracking_of(p_member);
  v_logs stored_log[];
  v_log stored_log;
  v_meal entry;
begin
  foreach v_meal in array entries_by_meal(p_entry) loop
    v_log := store_entry(p_member, v_meal, p_accepted, p_user_said, v_tracking);
    v_logs := v_logs || v_log;
    if v_meal.supersedes_id is not null then
      perform release_stock(p_member, v_meal.supersedes_id);
    end if;
    v_remarks := array_remove(v_remarks || draw_for_log(p_member, v_log.id, v_meal.supersedes_id), null);
    if v_meal.shared_with is not null then
      v_remarks := v_remarks || leave_offers(p_member, v_meal);
    end if;
  end loop;
  return stored_logs_json(p_member, v_tracking, v_logs, 'Logged.' || told(' Tell the user: ', v_remarks),
                          p_entry.assumptions);
end $$;
