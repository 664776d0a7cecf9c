-- PL/pgSQL copies a record into every function that takes it. So that a long entry costs no more than its length, a
-- function that is called for each part or word gets only the rows near it. Those that are looked up by position keep
-- their subscripts.

create function numbered_from(p_rows anyarray, p_first integer) returns anyarray language plpgsql immutable as $$
declare
  v_moved p_rows%type := p_rows[:0];
begin
  if cardinality(p_rows) > 0 then
    v_moved[p_first:p_first + cardinality(p_rows) - 1] := p_rows;
  end if;
  return v_moved;
end $$;

-- For each item, the draft with only its own parts, facts and words, and no marks or amounts. Null for a small draft.
create function drafts_by_item(p_draft draft) returns draft[] language plpgsql immutable as $$
declare
  v_drafts draft[];
  v_own draft;
  v_item item;
  v_first integer;
  v_last integer;
  v_region int4multirange;
  v_starts integer[];
begin
  if cardinality(p_draft.parts) <= 20 then
    return null;
  end if;
  v_starts := array(select lower(span) from unnest(p_draft.mentions));
  v_own := p_draft;
  v_own.marks := null;
  v_own.amounts := null;
  foreach v_item in array p_draft.items loop
    v_first := v_item.first_part;
    v_last := v_item.last_part;
    v_region := p_draft.anchors[v_item.position].region;
    v_own.parts := numbered_from(p_draft.parts[v_first:v_last], v_first);
    v_own.namings := numbered_from(p_draft.namings[v_first:v_last], v_first);
    v_own.descriptions := numbered_from(p_draft.descriptions[v_first:v_last], v_first);
    v_own.memories := numbered_from(p_draft.memories[v_first:v_last], v_first);
    v_own.shortlists := numbered_from(p_draft.shortlists[v_first:v_last], v_first);
    v_own.choices := numbered_from(p_draft.choices[v_first:v_last], v_first);
    v_own.statements := numbered_from(p_draft.statements[v_first:v_last], v_first);
    v_own.evidence := array(select fact from unnest(p_draft.evidence) fact
                            where part is null or part between v_first and v_last);
    v_own.mentions := coalesce(
      p_draft.mentions[width_bucket(lower(v_region), v_starts):width_bucket(upper(v_region), v_starts)], '{}');
    v_own.speech := row((p_draft.speech).text, (p_draft.speech).language,
                        numbered_from((p_draft.speech).tokens[lower(v_region):upper(v_region)], lower(v_region)),
                        (p_draft.speech).quantities)::speech;
    v_drafts[v_item.position] := v_own;
  end loop;
  return v_drafts;
end $$;

-- Without the longest lists, which the account's marks don't read.
create function draft_for_marks(p_draft draft) returns draft language plpgsql immutable as $$
begin
  p_draft.amounts := null;
  p_draft.descriptions := null;
  p_draft.memories := null;
  p_draft.shortlists := array(select row(null, expected)::shortlist from unnest(p_draft.shortlists));
  return p_draft;
end $$;

-- The hundred tokens from p_at, with a hundred on each side. Of a longer quote, the account sees no more than that.
create function passage_at(p_draft draft, p_scene scene, p_at integer) returns passage language plpgsql immutable as $$
declare
  v_reach int4range := int4range(greatest(p_at - 100, 1), p_at + 200);
begin
  if cardinality(p_scene.tokens) <= 200 then
    return row(p_draft, p_scene, int4range(null, null))::passage;
  end if;
  p_scene.tokens := numbered_from(p_scene.tokens[lower(v_reach):upper(v_reach)], lower(v_reach));
  p_draft.mentions := array(select mention from unnest(p_draft.mentions) mention where span && v_reach);
  p_draft.speech := row(
    (p_draft.speech).text, (p_draft.speech).language, null,
    array(select said from unnest((p_draft.speech).quantities) said where tokens && v_reach))::speech;
  return row(p_draft, p_scene, int4range(p_at, p_at + 100))::passage;
end $$;
