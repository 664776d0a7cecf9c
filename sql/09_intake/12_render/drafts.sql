-- The problems of a draft, and its reply.

create function problem_json(p_finding finding, p_item_number integer) returns jsonb language sql stable as $$
  select problem(p_finding.code, p_item_number,
    coalesce(p_finding.message, format('%s kcal depend on this.', tenth(p_finding.spread))),
    jsonb_build_object('kind', case p_finding.code when 'open_gap' then p_finding.kind end,
                       'question', p_finding.question,
                       'spread_kcal', tenth(p_finding.spread)) || coalesce(p_finding.details, '{}'))
$$;

-- Faults first, then the questions, largest first. An item has one question of a kind, and one about its size.
create function problems_json(p_items item[], p_decisions decision[]) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(problem order by outcome = 'ask', spread desc nulls first, place), '[]')
    from (select distinct on (number, (finding).code, topic) problem_json(finding, number) as problem,
                 outcome, (finding).spread, ordinality as place
          from unnest(p_decisions) with ordinality,
            lateral (select case when (finding).kind in ('missing_quantity', 'vague_vessel', 'ambiguous_dimension')
                                   then 'size'
                                 else coalesce((finding).kind, (finding).message) end as topic,
                            coalesce(p_items[(finding).item].number, (finding).item) as number) about
          where outcome in ('block', 'ask')
          order by number, (finding).code, topic, (finding).class = 'doubt', (finding).spread desc) once);
end $$;

create function findings_json(p_findings finding[]) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(problem_json(finding, finding.item)), '[]') from unnest(p_findings) finding);
end $$;

create function draft_next(p_purpose purpose, p_decisions decision[], p_status text) returns text
language plpgsql stable as $$
declare
  v_with_id text := case p_purpose when 'meal' then ' with this staging_id' else '' end;
  v_found record;
begin
  select bool_or((finding).code = 'leftover_words') as has_leftovers,
         bool_or((finding).code = 'confirmation') as is_held,
         bool_or(outcome = 'ask' and (finding).class in ('contradiction', 'check')
                 and (finding).code not in ('duplicate', 'batch_exhausted')) as may_be_slip
  into v_found from unnest(p_decisions);
  return case
    when p_status = 'blocked' then format('Not logged. Fix each problem and send it again%s.', v_with_id)
    when p_status = 'needs_answer' then 'Not logged yet. '
      || case when v_found.may_be_slip then 'First mend any slip of your own and send it again, without asking. '
           'Ask the user the rest' else 'Ask the user' end
      || format(' in one message. Then send it again%s their reply on a new line, or, if they agree with it as it '
                'stands, call commit_log with accept and user_said.',
                case v_with_id when '' then ' with' else v_with_id || ' and' end)
    when v_found.is_held then 'Not logged yet. Show the user these amounts and figures; on a yes, call commit_log.'
    else 'Not logged yet. If nothing in not_logged is a food or an amount that was eaten, call commit_log now, '
      'without asking. Otherwise add it and send it again with this staging_id.' end
    || case when v_found.has_leftovers and (p_status <> 'ready' or v_found.is_held)
         then ' First add any food or amount in not_logged that was eaten.' else '' end;
end $$;

create function draft_json(p_member users, p_entry entry, p_status text, p_problems jsonb, p_next text) returns jsonb
language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
  v_reply jsonb := entry_json(p_member, v_tracking, p_entry, true, 'That would be ')
    || jsonb_build_object('status', p_status, 'items', items_json(p_entry.items, p_entry.ingredients, v_tracking));
  v_say text := case p_status when 'blocked' then 'That is not logged yet.' when 'needs_answer' then (
    select string_agg(question, ' ' order by place)
    from (select value ->> 'question' as question, min(ordinality) as place
          from jsonb_array_elements(p_problems) with ordinality group by 1) each_once) end;
begin
  if p_entry.placements is not null then
    v_reply := v_reply || jsonb_build_object(
      'logs', (select jsonb_agg(meal_log_json(meal, null, v_tracking)) from unnest(entries_by_meal(p_entry)) meal));
  end if;
  return case when v_say is null then v_reply else with_warnings(
    p_member, v_reply || jsonb_build_object('say', in_energy_unit(v_say, v_tracking.energy_unit)),
    jsonb_strip_nulls(jsonb_build_object('warnings', v_reply -> 'warnings', 'unchecked', v_reply -> 'unchecked'))) end
    || jsonb_build_object('next', concat(p_next, missing_figures_text(v_tracking, p_entry)), 'problems', p_problems);
end $$;
