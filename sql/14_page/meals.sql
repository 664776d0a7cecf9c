-- The dashboard's writes to the diary. They have no words, so no model may reach them.

-- The refusal that shows the questions, or null if `accept` covers them all. No draft is left to be forgotten.
create function unanswered(p_problems jsonb, p_args jsonb) returns jsonb language sql stable as $$
  select refusal('gate_rejected', 'Nothing was saved.', refused #> '{error,problems}')
  from unaccepted(p_problems, p_args) refused where refused is not null
$$;

create function commit_typed(p_member users, p_entry entry, p_accepted jsonb) returns jsonb language sql as $$
  select commit_entry(p_member, p_entry, codes_of(p_accepted),
                      case when p_accepted <> '[]' then 'Pressed “Yes” on the dashboard' end)
$$;

create function macromcp_api.enter_meal(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'enter_meal', p_args);
  v_taken record;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  v_taken := typed_meal(v_member, p_args -> 'items', p_args);
  if p_args @> '{"preview": true}' then
    return stamped(v_member, draft_json(v_member, v_taken.entry, status_with(v_taken.problems), v_taken.problems, ''));
  end if;
  return coalesce(unanswered(v_taken.problems, p_args), remembered_reply(
    v_member, 'enter_meal', p_args, commit_typed(v_member, v_taken.entry, v_taken.problems)));
end $$;

create function macromcp_api.show_draft(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member(p_member_id);
begin
  return stamped(v_member, open_draft_json(v_member, staging_uuid(p_args ->> 'staging_id')));
end $$;

-- Logs a draft with the amounts that the user has typed, which answer its questions.
create function macromcp_api.enter_draft(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'enter_draft', p_args);
  v_new record;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  v_new := redrafted(v_member, open_draft(v_member, staging_uuid(p_args ->> 'staging_id')),
                     coalesce(p_args -> 'changes', '[]'), 'typed');
  perform require_references_live(v_member, v_new.entry);
  v_reply := unanswered(v_new.problems, p_args);
  if v_reply is not null then
    raise sqlstate 'MM001';
  end if;
  return remembered_reply(v_member, 'enter_draft', p_args, commit_typed(v_member, v_new.entry, v_new.problems));
exception when sqlstate 'MM001' then
  return v_reply;
end $$;

-- Where an entry of an edited meal goes. All of its entries move together, and keep their distance in time.
create function moved_placement(p_member users, p_log meal_logs, p_started timestamptz, p_args jsonb) returns placement
language plpgsql as $$
declare
  v_old placement := placement_of(p_log);
  v_place placement := placed_correction(p_member, p_log, jsonb_strip_nulls(jsonb_build_object(
    'at', p_args -> 'date', 'meal_type', p_args -> 'meal_type')));
begin
  if p_args ? 'time' then
    v_place.eaten_at := (parse_moment(p_args ->> 'time', v_place.timezone, p_member.rollover_hour, now(), null,
                                      v_place.log_date)).instant + (v_old.eaten_at - p_started);
  end if;
  v_place.meal_id := coalesce(v_place.meal_id, main_meal_on(p_member, v_place.log_date, v_place.meal_type));
  return v_place;
end $$;

-- Corrects one entry of a meal, or removes it if nothing is left of it. Returns its questions.
create function edited_log(p_member users, p_log meal_logs, p_changes jsonb, p_place placement) returns jsonb
language plpgsql as $$
declare
  v_entry entry;
  v_request request;
  v_taken record;
  v_problems jsonb;
begin
  if (select count(*) from jsonb_path_query(p_changes, '$[*] ? (@.remove == true)'))
       = cardinality(ingredients_of(p_log.id)) then
    perform set_removed(p_member.id, 'log_' || p_log.id, false);
    return '[]'::jsonb;
  end if;
  select gen_random_uuid(), p_log.id, '', p_log.note, p_log.from_pantry
  into v_entry.staging_id, v_entry.supersedes_id, v_entry.utterance, v_entry.note, v_entry.from_pantry;
  v_entry.placement := p_place;
  p_member.country := country_of(p_member);
  v_request := as_typed(correction_request(p_member, p_log.id, p_changes, ''));
  v_taken := intake(p_member, 'correction', v_request, v_entry, '{}', null, false);
  v_problems := problems_json(v_request.items, v_taken.decisions);
  if not blocks(v_problems) then
    perform commit_typed(p_member, v_taken.entry, v_problems);
  end if;
  return v_problems;
end $$;

-- All of the edit is stored, or none of it. The reply lists the entries that were replaced, which undo it if restored.
create function macromcp_api.edit_meal(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'edit_meal', p_args);
  v_meal_id bigint;
  v_logs meal_logs[];
  v_log meal_logs;
  v_changes jsonb;
  v_problems jsonb := '[]'::jsonb;
  v_replaced text[] := '{}'::text[];
  v_applied integer := 0;
begin
  if v_reply is not null then
    return v_reply;
  end if;
  v_meal_id := (own_meal(v_member, id_number(p_args ->> 'meal_id', 'meal', 'meal_id'), 'meal_id')).id;
  v_logs := array(select row(log.*)::meal_logs from live_logs log where meal_id = v_meal_id order by eaten_at, id);
  foreach v_log in array v_logs loop
    v_changes := (select coalesce(jsonb_agg(change), '[]') from jsonb_array_elements(p_args -> 'changes') change
                  where change ->> 'item_id' in (select 'item_' || id from unnest(items_of(v_log.id))));
    continue when v_changes = '[]' and not p_args ?| '{date,time,meal_type}';
    v_problems := v_problems
      || edited_log(v_member, v_log, v_changes, moved_placement(v_member, v_log, v_logs[1].eaten_at, p_args));
    v_replaced := v_replaced || ('log_' || v_log.id);
    v_applied := v_applied + jsonb_array_length(v_changes);
  end loop;
  if v_logs = '{}' or v_applied < jsonb_array_length(p_args -> 'changes') then
    perform fail('conflict', 'meal_id: this meal has been changed elsewhere. Open it again.');
  end if;
  v_reply := unanswered(v_problems, p_args);
  if v_reply is not null then
    raise sqlstate 'MM001';
  end if;
  return remembered_reply(v_member, 'edit_meal', p_args, jsonb_build_object('ids', v_replaced));
exception when sqlstate 'MM001' then
  return v_reply;
end $$;

-- The press was the confirmation.
create function set_removed(p_member_id bigint, p_id text, p_restore boolean) returns text language plpgsql as $$
declare
  v_args jsonb := jsonb_build_object('id', p_id, 'restore', p_restore);
  v_reply jsonb := macromcp_api.remove_entry(p_member_id, v_args);
begin
  if v_reply ? 'confirm_token' then
    v_reply := macromcp_api.remove_entry(p_member_id,
                                         v_args || jsonb_build_object('confirm_token', v_reply -> 'confirm_token'));
  end if;
  return v_reply ->> 'id';
end $$;

create function macromcp_api.take_back(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
begin
  return coalesce(earlier_reply(v_member, 'take_back', p_args), remembered_reply(
    v_member, 'take_back', p_args, jsonb_build_object('ids', array(
      select set_removed(p_member_id, id, step = 'restore')
      from unnest('{remove,restore}'::text[]) step, unnest(text_list(p_args -> step)) id))));
end $$;

grant execute on function macromcp_api.enter_meal, macromcp_api.show_draft, macromcp_api.enter_draft,
  macromcp_api.edit_meal, macromcp_api.take_back to macromcp_member;
