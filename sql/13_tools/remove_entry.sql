create function restore_logs(p_member users, p_meal_id bigint, p_log_id bigint) returns void language plpgsql as $$
declare
  v_removal record;
begin
  for v_removal in
    select id, log_id, imported_file_id
    from (select r.id, r.log_id, r.imported_file_id, rank() over (order by r.removed_at desc) as age
          from meal_logs l, lateral (select * from removals where log_id = l.id offset 0) r
          where l.meal_id = p_meal_id and coalesce(l.id = p_log_id, r.with_meal)) latest
    where age = 1 and not exists (select from restorations where removal_id = latest.id)
  loop
    perform require_not_reimported(p_member, (select imported_file_id from meal_logs
                                              where id = oldest_in_chain(v_removal.log_id)),
                                   v_removal.imported_file_id, (select log_date from meals where id = p_meal_id));
    insert into restorations (removal_id, user_id) values (v_removal.id, p_member.id);
    perform reclaim_log(p_member, v_removal.log_id), refresh_days_of_logs(p_member.id, array[v_removal.log_id]);
  end loop;
end $$;

-- History is only added to, so the earlier version comes back as one more correction. Returns the log that now counts.
create function with_correction_undone(p_member users, p_earlier meal_logs) returns meal_logs language plpgsql as $$
declare
  v_newest meal_logs := own_log(p_member, newest_in_chain(p_earlier.id), 'id');
  v_entry entry;
begin
  perform restore_logs(p_member, v_newest.meal_id, v_newest.id);
  if log_content(v_newest) = log_content(p_earlier) then
    return v_newest;
  end if;
  select gen_random_uuid(), v_newest.id, p_earlier.utterance, p_earlier.note, p_earlier.from_pantry,
         p_earlier.content_hash, p_earlier.not_logged, '{}'::text[]
  into v_entry.staging_id, v_entry.supersedes_id, v_entry.utterance, v_entry.note, v_entry.from_pantry,
       v_entry.content_hash, v_entry.not_logged, v_entry.remarks;
  v_entry.placement := placement_of(p_earlier);
  v_entry.items := items_of(p_earlier.id);
  v_entry.ingredients := ingredients_of(p_earlier.id);
  if cardinality(rule_batch_exhausted(p_member, v_entry)) > 0 then
    perform fail('conflict', 'id: too little of the batch is left to undo this correction. | Correct the log with '
                 'supersede_log, and the user can accept that.');
  end if;
  perform commit_entry(p_member, v_entry, p_earlier.accepted, p_earlier.user_said);
  return own_log(p_member, newest_in_chain(v_newest.id), 'id');
end $$;

-- For one log, or with p_log_id null for the whole meal.
create function remove_logs(p_member users, p_meal meals, p_log_id bigint, p_args jsonb) returns jsonb
language plpgsql as $$
declare
  v_log_ids bigint[] := array(select id from live_logs
                              where meal_id = p_meal.id and id = coalesce(p_log_id, id) order by id);
  v_outcome jsonb;
  v_day jsonb;
  v_taken record;
begin
  if p_args @> '{"restore": true}' then
    perform restore_logs(p_member, p_meal.id, p_log_id);
    if not exists (select from live_logs where meal_id = p_meal.id) then
      perform fail('conflict', 'id: this meal was not removed as a whole, so restore its logs by their own ids.');
    end if;
    v_log_ids := array(select id from live_logs where meal_id = p_meal.id and id = coalesce(p_log_id, id));
    v_outcome := '{"status": "restored"}'::jsonb;
  end if;
  select totals_json(tracked_parts(array_agg(part), tracking_of(p_member))) as totals,
         left(string_agg(distinct name, ', '), 500) as foods into v_taken
  from eaten where meal_id = p_meal.id and log_id = any (v_log_ids);

  if v_outcome is null
     and (p_args ? 'confirm_token' or (v_log_ids <> '{}' and (p_log_id is null or p_member.always_confirm))) then
    v_outcome := pending_confirmation(p_member, p_args ->> 'confirm_token',
      jsonb_build_array('remove_entry', p_args -> 'id', v_log_ids),
      format('Remove %s of %s (%s; %s kcal)?',
             case when p_log_id is not null then 'this from ' else '' end || p_meal.name,
             p_meal.log_date, v_taken.foods, v_taken.totals -> 'kcal'));
  end if;
  if v_outcome is null then
    insert into removals (user_id, log_id, with_meal)
    select p_member.id, log_id, p_log_id is null from unnest(v_log_ids) log_id;
    perform release_log(p_member, log_id) from unnest(v_log_ids) log_id;
    perform refresh_days(p_member.id, array[p_meal.log_date]);
    v_outcome := '{"status": "removed"}'::jsonb;
  end if;
  v_day := stored_day_json(p_member, p_meal.log_date);
  return v_outcome || jsonb_build_object('totals', v_taken.totals, 'day', v_day, 'say', case
    when v_outcome ->> 'status' in ('removed', 'restored') then initcap(v_outcome ->> 'status') || ' ' || v_taken.foods
      || '. ' || day_text(p_member, tracking_of(p_member), p_meal.log_date, v_day) end);
end $$;

create function remove_food(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_row foods := own_food(p_member, p_args ->> 'id', 'id');
  v_preview jsonb := removal_preview(p_member, p_args,
    format('Remove the %s %s? What was logged of it stays.', v_row.kind, quoted((household_food(v_row)).name)));
begin
  update foods set removed = not p_args @> '{"restore": true}' where id = v_row.id and v_preview is null;
  -- A batch that has been eaten from was really cooked, so its ingredients don't come back.
  perform settle_batch(p_member, id) from foods where id = v_row.id and removed <> v_row.removed and eaten = 0;
  return coalesce(v_preview, removal_status(p_args));
end $$;

create function remove_draft(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_staging_id uuid := staging_uuid(p_args ->> 'id');
begin
  if committed_log(p_member, v_staging_id) is not null then
    perform fail('conflict', 'id: that draft is logged. | Remove log_%s instead.',
                 newest_in_chain(committed_log(p_member, v_staging_id))::text);
  end if;
  perform own_draft(p_member, v_staging_id);
  update drafts set is_dropped = not p_args @> '{"restore": true}' where staging_id = v_staging_id;
  return removal_status(p_args);
end $$;

create function macromcp_api.remove_entry(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_id text := p_args ->> 'id';
  v_log meal_logs;
  v_reply jsonb;
begin
  case (case when v_id ~* '^[0-9a-f-]{36}$' then 'draft' else split_part(v_id, '_', 1) end)
    when 'draft' then
      v_reply := remove_draft(v_member, p_args);
    when 'meal' then
      v_reply := remove_logs(v_member, own_meal(v_member, id_number(v_id, 'meal', 'id'), 'id'), null, p_args);
    when 'log' then
      v_log := own_log(v_member, id_number(v_id, 'log', 'id'), 'id');
      if p_args @> '{"restore": true}' and log_state(v_log.id) = 'superseded' then
        v_log := with_correction_undone(v_member, v_log);
        v_id := 'log_' || v_log.id;
      elsif p_args @> '{"restore": true}' and v_log.supersedes_id is not null
            and not exists (select from removals where log_id = v_log.id) then
        perform fail('conflict', 'id: %s counts already. | To undo the correction that made it, restore log_%s.', v_id,
                     v_log.supersedes_id::text);
      end if;
      perform require_newest(v_log.id, 'id');
      v_reply := remove_logs(v_member, own_meal(v_member, v_log.meal_id, 'id'), v_log.id, p_args);
    when 'food', 'recipe', 'batch' then
      v_reply := remove_food(v_member, p_args);
    when 'dish' then
      perform fail('invalid_argument', 'id: a built-in dish cannot be removed. | To keep it out of plans, add its name '
                                       'to dislikes with update_profile.');
    when 'measurement', 'note', 'set' then
      v_reply := remove_record(v_member, p_args);
    when 'plan', 'planned' then
      v_reply := remove_planned(v_member, p_args);
    when 'item' then
      v_log := own_log(v_member, (select log_id from log_items where id = id_number(v_id, 'item', 'id')), 'id');
      perform fail('invalid_argument', 'id: an item goes by correcting its log. | '
                                       'Call supersede_log on log_%s with changes: [{item_id, remove: true}].',
                   newest_in_chain(v_log.id)::text);
    else
      perform fail('invalid_argument', 'id: %s is not the id of an entry, like log_31 or meal_12.', quoted(v_id));
  end case;
  return stamped(v_member, v_reply || jsonb_build_object('id', v_id));
end $$;

grant execute on function macromcp_api.remove_entry to macromcp_member;
