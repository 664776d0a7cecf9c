-- The stages, in order. Each adds its own rows to the draft and changes no earlier ones.

create function new_draft(p_member users, p_purpose text, p_utterance text) returns draft language plpgsql stable as $$
declare
  v_draft draft;
begin
  p_member.country := country_of(p_member);
  v_draft.member := p_member;
  v_draft.purpose := p_purpose;
  v_draft.speech := read_speech(p_utterance);
  return v_draft;
end $$;

-- From a request to a food and a size for each part. Recipes and the pantry stop here.
create function resolved(p_draft draft, p_request request, p_ignore text[] default '{}') returns draft
language plpgsql as $$
begin
  select p_request.* into p_draft.items, p_draft.parts, p_draft.faults, p_draft.remarks, p_draft.source_log_ids;
  if cardinality(p_draft.parts) * cardinality((p_draft.speech).quantities) > 150000 then
    perform fail('too_large', 'items: %s ingredients are too many to match with %s numbers. Log this in several calls.',
                 cardinality(p_draft.parts)::text, cardinality((p_draft.speech).quantities)::text);
  end if;

  p_draft.anchors := anchors_of(p_draft);
  p_draft.quoted := quoted_tokens(p_draft.anchors);
  p_draft.ignored := ignored_tokens(p_draft, p_ignore);

  select parts, dishes into p_draft.namings, p_draft.dishes from namings_of(p_draft);
  p_draft.mentions := mentions_of(p_draft);
  p_draft.evidence := evidence_of(p_draft);
  p_draft.amounts := spoken_amounts(p_draft);
  p_draft.descriptions := descriptions_of(p_draft);

  p_draft.memories := memories_of(p_draft);

  p_draft.shortlists := shortlists_of(
    p_draft.parts, p_draft.descriptions, p_draft.memories,
    p_draft.is_eaten_out or coalesce(entry_fact(p_draft, 'eaten_out'), entry_fact(p_draft, 'chain')) is not null,
    country_of(p_draft.member));
  p_draft.dish_expectations := dish_expectations(p_draft.items, p_draft.dishes, country_of(p_draft.member));

  p_draft.choices := choices_of(p_draft);
  return p_draft;
end $$;

-- Holds the foods and sizes to the words.
create function compared_with_words(p_draft draft) returns draft language plpgsql as $$
begin
  p_draft.shares := share_statements(p_draft);
  select parts, dishes into p_draft.statements, p_draft.dish_statements from amount_statements(p_draft);

  p_draft.marks := case p_draft.purpose when 'meal' then marks_of(p_draft) else '{}' end;
  p_draft.loose := loose_texts(p_draft);
  return p_draft;
end $$;

-- Commits an entry if nothing holds it, and keeps it for commit_log otherwise.
create function submit(p_draft draft, p_entry entry, p_is_preview boolean) returns jsonb language plpgsql as $$
declare
  v_entry entry := frozen(p_draft, p_entry);
  v_decisions decision[] := decided(p_draft, findings_of(p_draft, v_entry, p_is_preview));
  v_status text := status_of(v_decisions);
  v_problems jsonb;
begin
  v_entry := with_decisions(p_draft, v_entry, v_decisions);
  if v_status = 'committed' then
    return with_unknown_words(commit_entry(p_draft.member, v_entry, '{}', null), v_entry.not_logged);
  end if;
  v_problems := problems_json(p_draft.items, v_decisions);
  perform keep_draft(p_draft.member, v_entry, v_problems, p_is_preview);
  return draft_json(p_draft, v_entry, v_decisions, v_status) || jsonb_build_object('problems', v_problems);
end $$;
