create function require_references_live(p_member users, e entry) returns void language plpgsql stable as $$
begin
  perform require_live_log(e.supersedes_id, 'log_id') where e.supersedes_id is not null;
  perform require_live_log(log_id, 'same_as') from unnest(e.source_log_ids) log_id;
  perform require_not_removed(p_member, food_id, 'food_id') from unnest(e.food_ids) food_id;
  perform require_live_meal((e.placement).meal_id, 'meal_id') where (e.placement).meal_id is not null;
end $$;

-- A one-call log leaves the usual value out, to stay short. A confirmation always says who gave it.
create function with_confirmed_via(p_reply jsonb) returns jsonb language sql stable as $$
  select p_reply || jsonb_build_object('confirmed_via', coalesce(p_reply ->> 'confirmed_via', 'model'))
$$;

-- The id of the entry that a call comes to. A card's button logs a plan by the plan's own.
create function staging_id_of(p_member users, p_args jsonb) returns uuid language plpgsql as $$
declare
  v_id text := p_args ->> 'staging_id';
begin
  if starts_with(v_id, 'plan') and p_args ? 'reading' then
    perform fail('invalid_argument', 'reading: a plan has no question to answer. | Leave reading out.');
  end if;
  return case when starts_with(v_id, 'plan') or p_args ? 'reading'
    then following_id(p_member, v_id, p_args ->> 'reading') else staging_uuid(v_id) end;
end $$;

create function committed_or_asked(p_member users, p_entry entry, p_problems jsonb, p_is_preview boolean,
                                   p_is_held boolean, p_user_said text) returns jsonb language plpgsql as $$
begin
  if p_problems = '[]' and not p_is_held then
    return with_confirmed_via(commit_entry(p_member, p_entry, '{}', p_user_said));
  end if;
  perform keep_draft(p_member, p_entry, p_problems, p_is_preview);
  return open_draft_json(p_member, p_entry.staging_id);
end $$;

create function committed_plan(p_member users, p_id text) returns jsonb language plpgsql as $$
declare
  v_taken record := typed_meal(p_member, jsonb_build_array(jsonb_build_object('same_as', p_id)), '{}');
  v_entry entry := v_taken.entry;
begin
  v_entry.staging_id := following_id(p_member, p_id, null);
  delete from drafts where staging_id = v_entry.staging_id;
  return committed_or_asked(p_member, v_entry, v_taken.problems, true, false, null);
end $$;

-- What was only a preview stays one. A retry finds the draft that the first call left.
create function committed_with_reading(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_draft drafts := own_draft(p_member, staging_uuid(p_args ->> 'staging_id'));
  v_new record;
begin
  if v_draft.replaced_by = staging_id_of(p_member, p_args) then
    return open_draft_json(p_member, v_draft.replaced_by);
  end if;
  v_new := with_reading_chosen(p_member, open_draft(p_member, v_draft.staging_id), p_args ->> 'reading');
  perform require_references_live(p_member, v_new.entry);
  return committed_or_asked(p_member, v_new.entry, v_new.problems, v_draft.is_preview, v_draft.is_preview,
                            p_args ->> 'user_said');
end $$;

create function macromcp_api.commit_log(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_staging_id uuid := staging_id_of(v_member, p_args);
  v_log_id bigint := committed_log(v_member, v_staging_id);
  v_accept text[] := text_list(p_args -> 'accept');
  v_draft drafts;
  v_problems jsonb;
  v_open jsonb;
  e entry;
begin
  if v_log_id is not null then
    return stamped(v_member, '{"replayed": true}' || with_confirmed_via(logs_json(
      v_member, committed_logs(v_member, v_staging_id), case log_state(v_log_id)
        when 'live' then 'Already logged; nothing was added.'
        when 'removed' then 'This was logged and then removed; nothing was added.'
        else format('This was logged and then corrected, as log_%s; nothing was added.',
                    newest_in_chain(v_log_id)) end)));
  elsif starts_with(p_args ->> 'staging_id', 'plan') then
    return stamped(v_member, committed_plan(v_member, p_args ->> 'staging_id'));
  end if;
  if (v_accept <> '{}' or p_args ? 'reading') and not p_args ? 'user_said' then
    perform fail('invalid_argument',
                 'user_said: it is required with accept or reading. | Ask the user, then send their reply.');
  elsif p_args ? 'reading' then
    return stamped(v_member, committed_with_reading(v_member, p_args));
  end if;
  v_draft := open_draft(v_member, v_staging_id);
  e := entry_of_draft(v_member, v_draft);
  perform require_references_live(v_member, e);

  v_problems := jsonb_path_query_array(v_draft.problems,
                                       '$[*] ? (@.code != "duplicate" && @.code != "batch_exhausted")')
    || findings_json(shared_state_findings(v_member, e));
  -- Only a question that the user could have been asked can be accepted.
  select jsonb_agg(issue) into v_open from jsonb_array_elements(v_problems) issue
  where not (issue ->> 'code' = any (v_accept) and issue ->> 'code' = any (question_codes())
             and v_draft.problems @> jsonb_build_array(issue - 'question'));
  if v_open is not null then
    update drafts set problems = v_problems where staging_id = v_staging_id;
    perform record_rejection(v_member, e, v_open);
    return refusal('gate_rejected', case when blocks(v_open)
      then 'Nothing was logged. | These problems cannot be accepted: fix them and send the meal again.'
      else 'Nothing was logged. | Ask the user about these, then call commit_log with their codes in accept '
           'and the reply in user_said.' end, v_open);
  end if;

  delete from drafts where staging_id = v_staging_id;
  return stamped(v_member, with_confirmed_via(commit_entry(v_member, e, codes_of(v_problems), p_args ->> 'user_said')));
end $$;

grant execute on function macromcp_api.commit_log to macromcp_member;
