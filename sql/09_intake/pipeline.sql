-- The stages, in order. Each takes the rows that it reads and gives rows of its own.

-- From the request to the entry that a commit would store, and what was decided about it. p_entry has what the call
-- says outright. A spoken meal's p_args place it; any other entry comes placed. With p_is_explained, `stages` has each
-- stage's rows.
create function intake(
  p_member users, p_purpose purpose, p_request request, p_entry entry, p_args jsonb, p_meal_stems text[],
  p_is_explained boolean, out entry entry, out decisions decision[], out stages jsonb
) language plpgsql as $$
declare
  v_items item[] := p_request.items;
  v_parts part[] := p_request.parts;
  v_faults finding[] := p_request.faults;
  v_is_eaten_out boolean := p_purpose = 'meal' and not p_entry.from_pantry;
  v_is_spoken boolean := not v_items[1].is_typed;
  v_read record := read_words(case when v_is_spoken then p_entry.utterance end, v_items, v_parts);
  v_speech speech := v_read.speech;
  v_tokens token[] := v_read.tokens;
  v_quantities quantity[] := quantities_of(v_tokens, cardinality(v_parts));
  v_namings naming[] := namings_of(v_read.phrases[:cardinality(v_parts)]);
  v_dishes naming[] := item_namings(v_items, v_read.phrases[cardinality(v_parts) + 1:]);
  v_anchors anchor[];
  v_quoted int4multirange;
  v_ignored int4multirange;
  v_occasion occasion;
  v_mentions mention[];
  v_wordings wording[];
  v_descriptions description[];
  v_amounts amounts[];
  v_memories memory[];
  v_candidates candidate[];
  v_expectations expectation[];
  v_spans energy_span[];
  v_usual_dishes record;
  v_choices choice[];
  v_kcal numeric;
  v_shares statement[];
  v_left record;
  v_statements statement[];
  v_dish_statements statement[];
  v_used integer[];
  v_marks token_mark[] := '{}'::token_mark[];
  v_loose loose_text[];
  v_rows item_ingredients[];
begin
  -- anchor
  v_anchors := anchors_of(p_purpose, v_items, v_namings, v_dishes, v_tokens, v_speech.stems);
  v_quoted := quoted_tokens(v_anchors);
  v_ignored := ignored_tokens(text_list(p_args -> 'ignore'), v_anchors, v_speech.stems);
  if p_purpose = 'correction' then
    v_faults := misdirected_changes(v_tokens, p_entry.supersedes_id, coalesce(p_args -> 'changes', '[]'));
  end if;

  -- evidence
  v_occasion := occasion_of(p_member, p_request, v_namings, v_anchors, v_speech, v_tokens, v_ignored);
  v_occasion.says_all := v_occasion.says_all or not v_is_spoken;
  v_mentions := mentions_of(p_member, v_anchors, v_speech, v_tokens, v_quoted);
  v_wordings := wordings_of(v_items, v_parts, v_anchors, v_namings, v_dishes, v_tokens, v_mentions, v_ignored,
                            v_speech.language = 'en' and p_purpose <> 'correction');
  v_descriptions := descriptions_of(p_purpose, v_items, v_parts, v_anchors, v_namings, v_dishes, v_wordings, v_mentions,
                                    v_speech, v_tokens, v_quantities, v_quoted, v_ignored, v_is_eaten_out);
  v_amounts := amounts_of(p_purpose, v_items, v_parts, v_anchors, v_namings, v_wordings, v_mentions, v_tokens,
                          v_quantities, v_quoted, v_ignored);
  v_namings := namings_as_said(v_namings, v_descriptions);

  -- recall
  v_memories := memories_of(p_member, p_purpose, v_parts, v_namings, null);

  -- candidates
  v_candidates := candidates_of(v_parts, v_namings, v_descriptions, v_memories,
                                v_is_eaten_out or v_occasion.is_eaten_out, p_member.country);
  v_expectations := expectations_of(v_candidates, v_namings, compared_parts(v_candidates, v_parts, v_descriptions));
  v_spans := energy_spans(v_candidates, v_namings, v_descriptions, v_expectations, v_memories,
                          recalled_parts(v_candidates, v_descriptions));
  v_usual_dishes := dish_expectations(v_items, v_dishes, p_member.country);

  -- measure
  v_candidates := with_pots_weighed(p_member, v_candidates, v_parts);
  v_choices := with_absorbed_oil(choices_of(p_member, p_purpose, v_parts, v_namings, v_descriptions, v_amounts,
                                            v_memories, v_candidates, v_expectations, v_spans, false),
                                 v_items, v_parts, null);
  if v_is_eaten_out or v_occasion.is_eaten_out then
    v_choices := as_eaten_out(v_choices, v_parts, v_expectations);
  end if;
  v_kcal := (select coalesce(sum(kcal), 0) from unnest(v_choices));
  v_shares := share_statements(p_purpose, v_items, v_anchors, v_descriptions, v_occasion, v_quantities, v_quoted,
                               v_ignored);
  v_left := less_fractions(v_quantities, v_shares);
  v_statements := amount_statements(v_items, v_parts, v_descriptions, v_amounts, v_expectations, v_choices, v_shares,
                                    v_left.quantities, v_left.taken, p_member.country);
  if p_purpose = 'meal' and cardinality(v_parts) > cardinality(v_items) then
    v_dish_statements := dish_statements(v_items, v_anchors, v_amounts, v_choices, v_usual_dishes.expectations,
                                         v_left.quantities, v_left.taken);
  end if;

  -- account
  if p_purpose = 'meal' then
    v_used := array(select unnest(used) from unnest(v_shares || v_statements || v_dish_statements));
    v_marks := marks_of(v_items, v_parts, v_anchors, v_namings, v_dishes, v_mentions, v_descriptions, v_expectations,
                        v_choices, v_used, v_speech, v_tokens, v_quantities, v_quoted, v_ignored, p_meal_stems);
  end if;
  if p_args @> '{"preview": true}' and 'alternative' = any (v_speech.senses) then
    v_marks := as_other_options(v_marks);
  end if;
  v_loose := loose_texts(v_marks, v_anchors, v_speech.text, v_tokens);

  -- freeze
  if p_purpose = 'meal' and (p_entry.placement).eaten_at is null then
    v_occasion.meal := coalesce(v_occasion.meal, (p_entry.placement).meal_type);
    p_entry.placement := placed_as_said(p_member, p_args, v_occasion);
  end if;
  v_rows := frozen_parts(p_member, v_items, v_parts, v_anchors, v_namings, v_choices, v_statements, v_quantities);
  entry := with_rows(p_entry, frozen_items(v_items, v_parts, v_anchors, v_choices, v_statements, v_rows), v_rows,
                     v_parts, v_loose);
  entry.says_again := v_occasion.says_again;
  entry.source_log_ids := p_request.source_log_ids;
  entry := with_meals(p_member, entry, v_items, v_kcal, p_request.source_log_ids <> '{}');

  -- rules, decide
  decisions := decided(p_member, v_faults
    || rule_unanchored_item(p_purpose, v_items, v_anchors)
    || rule_unclaimed_text(v_loose)
    || figure_findings(p_member, v_parts, v_namings, v_descriptions, v_memories, v_candidates, v_expectations, v_spans,
                       v_choices, v_quantities)
    || rule_wrong_amount(v_items, v_anchors, v_descriptions, v_choices, v_shares, v_statements, v_dish_statements,
                         v_memories, v_occasion, v_quantities)
    || rule_wrong_state(v_parts, v_anchors, v_namings, v_descriptions, v_choices)
    || case when p_purpose = 'meal' and v_is_spoken then rule_unmentioned_addition(
         v_items, v_parts, v_anchors, v_namings, v_dishes, v_mentions, v_descriptions, v_memories, v_choices, v_shares,
         v_statements, v_quantities, v_occasion) end
    || rule_wider_copy(v_items, v_anchors, v_choices, cardinality(p_request.source_log_ids))
    || rule_implausible_size(p_member, v_items, v_parts, v_anchors, v_namings, v_descriptions, v_memories,
                             v_expectations, v_choices, v_statements)
    || rule_implausible_dish(v_items, v_parts, v_anchors, v_memories, v_choices, v_statements, v_dish_statements,
                             v_usual_dishes.expectations, v_usual_dishes.spans)
    || rule_declared_gap(p_member, v_items, v_parts, v_memories, v_expectations, v_choices, v_statements)
    || rule_open_reading(v_parts, v_choices, v_statements)
    || rule_open_size(p_member, v_items, v_parts, v_descriptions, v_memories, v_expectations, v_choices, v_statements,
                      v_dish_statements)
    || rule_unplaced_day(v_occasion, entry.is_undated)
    || rule_whole_recipe(v_parts, v_anchors, v_choices, v_occasion)
    || rule_huge_log(p_purpose, v_items, v_kcal)
    || shared_state_findings(p_member, entry)
    || rule_leftover_words(v_loose)
    || rule_confirmation(p_member, v_items, p_args @> '{"preview": true}'), v_anchors);
  entry.ingredients := confirmed_rows(v_rows, decisions, p_purpose, v_items, v_parts, v_anchors, v_descriptions,
                                      v_memories, v_choices, v_statements);

  -- render
  entry := with_remarks(
    p_member, entry, p_request.remarks || entry_remarks(p_member, p_purpose, entry, v_items, v_loose, v_occasion),
    part_remarks(p_member, p_purpose, v_items, v_parts, v_namings, v_descriptions, v_expectations, v_choices,
                 v_statements, v_rows, v_quantities) || item_remarks(v_items, v_choices));
  entry.assumptions := day_remarks(p_purpose, entry, p_args, v_occasion) || entry.assumptions
    || dry_bowl_remarks(p_purpose, v_parts, v_namings);

  if p_is_explained then
    stages := jsonb_build_array(
      stage_json('request', rows_json(v_items) || rows_json(v_parts)),
      stage_json('read', jsonb_build_object('language', v_speech.language) || rows_json(v_tokens)
                           || rows_json(v_quantities) || rows_json(v_namings || v_dishes)),
      stage_json('anchor', rows_json(v_anchors) || jsonb_build_object('ignored', v_ignored)),
      stage_json('evidence', rows_json(array[v_occasion]) || rows_json(v_mentions) || facts_json(v_wordings, v_tokens)
                               || rows_json(v_descriptions) || rows_json(v_amounts)),
      stage_json('recall', rows_json(v_memories)),
      stage_json('candidates', rows_json(v_candidates) || rows_json(v_expectations) || rows_json(v_spans)),
      stage_json('measure', rows_json(v_choices) || rows_json(v_shares || v_statements || v_dish_statements)),
      stage_json('account', marks_json(v_marks, v_tokens))) || decisions_json(decisions);
  end if;
end $$;

-- Commits an entry if nothing holds it, and keeps it for commit_log otherwise.
create function submit(
  p_member users, p_purpose purpose, p_items item[], p_entry entry, p_decisions decision[], p_is_preview boolean
) returns jsonb language plpgsql as $$
declare
  v_status text := status_of(p_decisions);
  v_problems jsonb;
begin
  if v_status = 'committed' then
    return with_unknown_words(commit_entry(p_member, p_entry, '{}', null), p_entry.not_logged);
  end if;
  v_problems := problems_json(p_items, p_decisions);
  perform keep_draft(p_member, p_entry, v_problems, p_is_preview);
  return draft_json(p_member, p_entry, v_status, v_problems, draft_next(p_purpose, p_decisions, v_status));
end $$;

-- The same stages as far as measure, for a recipe's ingredients or the pantry's, which have no words. p_recipe is the
-- recipe's arguments. Only a recipe's figures are held to the rules.
create function without_words(
  p_member users, p_purpose purpose, p_parts part[], p_recipe jsonb, out parts part[], out namings naming[],
  out descriptions description[], out memories memory[], out candidates candidate[], out expectations expectation[],
  out choices choice[], out findings finding[]
) language plpgsql as $$
declare
  v_request request := parts_request(p_parts);
  v_items item[] := v_request.items;
  v_read record;
  v_anchors anchor[];
  v_spans energy_span[];
begin
  p_member.country := country_of(p_member);
  parts := v_request.parts;
  v_read := read_words('', v_items, parts);
  namings := namings_of(v_read.phrases);
  v_anchors := anchors_of(p_purpose, v_items, namings, '{}', '{}', '{}');
  descriptions := descriptions_of(
    p_purpose, v_items, parts, v_anchors, namings, '{}',
    wordings_of(v_items, parts, v_anchors, namings, '{}', '{}', '{}', '{}', true), '{}', v_read.speech, '{}', '{}',
    '{}', '{}', false);
  namings := namings_as_said(namings, descriptions);
  memories := memories_of(p_member, p_purpose, parts, namings, name_key(p_recipe ->> 'name'));
  candidates := candidates_of(parts, namings, descriptions, memories, false, p_member.country);
  expectations := expectations_of(candidates, namings, compared_parts(candidates, parts, descriptions));
  v_spans := energy_spans(candidates, namings, descriptions, expectations, memories,
                          recalled_parts(candidates, descriptions));
  choices := choices_of(p_member, p_purpose, parts, namings, descriptions, '{}', memories, candidates, expectations,
                        v_spans, ((p_recipe -> 'servings')::numeric > 1 or p_recipe ?| '{cooked_g,method}'
                                  or p_recipe @> '{"batch": true}') is true);
  if p_purpose = 'recipe' then
    choices := with_absorbed_oil(choices, v_items, parts,
                                 array_to_string((p_recipe ->> 'name') || text_list(p_recipe -> 'method'), '. '));
    findings := figure_findings(p_member, parts, namings, descriptions, memories, candidates, expectations, v_spans,
                                choices, '{}');
  end if;
end $$;
