-- A draft with a change that needs no words: a reading that the server offered, or amounts from a form.

create function open_draft(p_member users, p_staging_id uuid) returns drafts language plpgsql stable as $$
declare
  v_draft drafts := own_draft(p_member, p_staging_id);
begin
  if v_draft.replaced_by is not null then
    perform fail('conflict',
                 'staging_id: this draft was replaced by %s. | Commit that one.', v_draft.replaced_by::text);
  elsif v_draft.is_dropped then
    perform fail('conflict', 'staging_id: this draft was dropped. | To log it, first call remove_entry with restore.');
  elsif v_draft.created_at <= now() - interval '24 hours' and v_draft.offer is null then
    perform fail('expired', 'staging_id: a draft lasts 24 hours. | Send the meal again, with its time in at.');
  end if;
  return v_draft;
end $$;

create function entry_of_draft(p_member users, p_draft drafts) returns entry language plpgsql as $$
begin
  return as_own(p_member, jsonb_populate_record(null::entry, p_draft.entry), p_draft.offer);
end $$;

create function open_draft_json(p_member users, p_staging_id uuid) returns jsonb language plpgsql as $$
declare
  v_draft drafts := open_draft(p_member, p_staging_id);
begin
  return draft_json(p_member, entry_of_draft(p_member, v_draft), status_with(v_draft.problems), v_draft.problems,
                    'Not logged yet. Show the user this draft and its questions; on a yes, call commit_log.');
end $$;

-- The id of what follows from a draft or a plan by one step. It is the same each time, so a retry adds nothing.
create function following_id(p_member users, p_from text, p_step text) returns uuid language sql immutable as $$
  select md5(concat_ws(' ', p_member.id, lower(p_from), p_step))::uuid
$$;

-- The draft's entry with the changes applied, which takes its place.
create function redrafted(p_member users, p_draft drafts, p_changes jsonb, p_step text, out entry entry,
                          out problems jsonb)
language plpgsql as $$
declare
  v_old entry := entry_of_draft(p_member, p_draft);
  v_request request;
  v_taken record;
begin
  if blocks(p_draft.problems) or v_old.placements is not null then
    perform fail('conflict', 'staging_id: this entry can only be changed in the chat. | Send the meal again.');
  end if;
  p_member.country := country_of(p_member);
  v_request := as_typed(draft_request(p_member, v_old, p_changes));
  v_taken := intake(p_member, 'correction', v_request, v_old, '{}', null, false);
  entry := v_taken.entry;
  entry.staging_id := following_id(p_member, p_draft.staging_id::text, p_step);
  entry.not_logged := v_old.not_logged;
  entry.says_again := v_old.says_again;
  problems := problems_json(v_request.items, v_taken.decisions);
  perform replace_draft(p_member, p_draft.staging_id, entry.staging_id);
end $$;

-- An id is the number of an ingredient, a stroke, and then a reading of its food or else its weight.
create function change_for_reading(p_member users, p_entry entry, p_id text, p_grams numeric) returns jsonb
language plpgsql stable as $$
declare
  v_old item_ingredients := p_entry.ingredients[split_part(p_id, '/', 1)::integer];
  v_reading readings := reading_by_id(split_part(p_id, '/', 2));
begin
  return jsonb_build_object('position', v_old.item_position, 'ingredient', v_old.name) || case
    when v_reading.id is null then jsonb_build_object('amount', p_grams, 'unit', 'g')
    else jsonb_build_object('food', reading_name(v_reading),
                            'food_id', (everyday_match(v_reading, country_of(p_member))).food_id) end;
end $$;

-- The draft that follows from choosing one of a question's readings. Its other questions stay open.
create function with_reading_chosen(p_member users, p_draft drafts, p_id text, out entry entry, out problems jsonb)
language plpgsql as $$
declare
  v_old entry := entry_of_draft(p_member, p_draft);
  v_asked record;
  v_new record;
  v_part integer;
begin
  select issue, (reading -> 'grams')::numeric as grams into v_asked
  from jsonb_array_elements(p_draft.problems) issue, jsonb_array_elements(issue -> 'readings') reading
  where reading ->> 'id' = p_id;
  if not found then
    perform fail('not_found', 'reading: this entry has no such answer. | Take its id from the draft''s problems.');
  end if;
  v_new := redrafted(p_member, p_draft, jsonb_build_array(change_for_reading(p_member, v_old, p_id, v_asked.grams)),
                     p_id);
  entry := v_new.entry;
  v_part := split_part(p_id, '/', 1)::integer;
  -- What was assumed of the other foods has not been said yet.
  entry.assumptions := entry.assumptions || array(
    select said from unnest(v_old.assumptions) said
    where said <> all (entry.assumptions)
      and not name_words(said) && name_words(short_name(v_old.ingredients[v_part].name)));
  -- The answer is remembered as one in words would be.
  if v_asked.issue ->> 'kind' in ('prep_state', 'variant') then
    entry.ingredients[v_part] := with_kept_facts(entry.ingredients[v_part], v_old.ingredients[v_part]);
    -- Only what was weighed is asked whether it was cooked.
    entry.ingredients[v_part].estimated := entry.ingredients[v_part].estimated and v_asked.issue ->> 'kind' = 'variant';
  end if;
  problems := v_new.problems || (
    select coalesce(jsonb_agg(issue), '[]') from jsonb_array_elements(p_draft.problems) issue
    where issue <> v_asked.issue and issue ? 'item' and not v_new.problems @> jsonb_build_array(issue));
end $$;
