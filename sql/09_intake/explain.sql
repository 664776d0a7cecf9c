-- Each stage's rows, for `macromcp explain`.

create function rows_json(p_rows anyarray) returns jsonb language sql stable as $$
  select coalesce(jsonb_strip_nulls(to_jsonb(p_rows)), '[]')
$$;

create function stages_json(p_draft draft, p_decisions decision[]) returns jsonb language plpgsql stable as $$
declare
  v_speech speech := p_draft.speech;
begin
  return jsonb_strip_nulls(jsonb_build_array(
    jsonb_build_object('stage', 'read', 'rows', jsonb_build_array(jsonb_build_object('language', v_speech.language))
      || (select coalesce(jsonb_agg(jsonb_build_object('at', at, 'word', word, 'role', role, 'meaning', meaning,
            'senses', nullif(senses, '{}'), 'negated', nullif(is_negated, false))), '[]') from unnest(v_speech.tokens))
      || rows_json(v_speech.quantities)),
    jsonb_build_object('stage', 'anchor', 'rows', (
      select jsonb_agg(jsonb_build_object('item', ordinality, 'name', p_draft.items[ordinality].name, 'span', span,
                                          'answers', nullif(answers, '{}'),
                                          'shares_quote', nullif(shares_quote, false)))
      from unnest(p_draft.anchors) with ordinality) || jsonb_build_object('ignored', p_draft.ignored)),
    jsonb_build_object('stage', 'evidence', 'rows', rows_json(p_draft.evidence) || rows_json(p_draft.amounts)
      || (select coalesce(jsonb_agg(jsonb_build_object(
            'mention', (concept).id, 'words', name_stems, 'span', span)), '[]')
          from unnest(p_draft.mentions))
      || (select jsonb_agg(jsonb_build_object('part', ordinality, 'terms', ((naming).phrase).terms,
                                              'concept', ((naming).match).concept,
                                              'closeness', ((naming).match).closeness))
          from unnest(p_draft.descriptions) with ordinality)),
    jsonb_build_object('stage', 'recall', 'rows', (
      select jsonb_agg(to_jsonb(memory) || jsonb_build_object('saved', (saved).food_id, 'past', (past).food_id))
      from unnest(p_draft.memories) memory)),
    jsonb_build_object('stage', 'candidates', 'rows', (
      select coalesce(jsonb_agg(shown order by part, place), '[]') from (
        select list.ordinality, each.ordinality, jsonb_build_object(
          'part', list.ordinality, 'origin', origin, 'likeness', likeness, 'reading', (reading).id,
          'name', (food).name, 'kcal', (food).kcal, 'unaccounted', nullif(unaccounted, '{}'),
          'fits_state', nullif(fits_state, true), 'best_fit', nullif(is_best_fit, false))
        from unnest(p_draft.shortlists) with ordinality list, unnest(candidates) with ordinality each
        union all
        select ordinality, 1000, jsonb_build_object('part', ordinality, 'expected', to_jsonb(expected) - 'portions')
        from unnest(p_draft.shortlists) with ordinality
        where (expected).kind is not null) listed (part, place, shown))),
    jsonb_build_object('stage', 'measure', 'rows', (
      select jsonb_agg(jsonb_build_object(
        'part', ordinality, 'origin', origin, 'name', (food).name, 'reason', reason, 'one', measure,
        'kcal', tenth(kcal), 'stated', p_draft.statements[ordinality], 'open', nullif(alternatives, '{}')))
      from unnest(p_draft.choices) with ordinality)),
    jsonb_build_object('stage', 'account', 'rows', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'word', v_speech.tokens[at].word, 'mark', mark, 'reason', reason)), '[]')
      from unnest(p_draft.marks))),
    jsonb_build_object('stage', 'rules', 'rows', (
      select coalesce(jsonb_agg(
        to_jsonb(finding) - 'details' || jsonb_build_object('spread', tenth((finding).spread))), '[]')
      from unnest(p_decisions))),
    jsonb_build_object('stage', 'decide', 'rows', (
      select coalesce(jsonb_agg(jsonb_build_object('code', (finding).code, 'kind', (finding).kind,
                                                   'item', (finding).item, 'outcome', outcome, 'reason', reason)), '[]')
      from unnest(p_decisions)) || jsonb_build_object('status', status_of(p_decisions)))));
end $$;
