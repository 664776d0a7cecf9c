-- The one place that blocks, asks, assumes or stays silent.

create function decision_on(p_finding finding, p_threshold numeric, p_anchor anchor) returns decision
language plpgsql immutable as $$
declare
  v_reason decision_reason := case
    when p_finding.class in ('fault', 'check', 'hold') then p_finding.class::text::decision_reason
    when p_finding.class = 'doubt' and is_answered(p_anchor, p_finding.kind) then 'answered'
    when p_finding.is_remembered then 'settled'
    when coalesce(p_finding.spread, 0) = 0 then 'no_spread'
    when round(p_finding.spread, 12) >= least(
      p_threshold, case p_finding.class when 'contradiction' then tolerance('contradiction_kcal') end) then 'material'
    else 'immaterial' end;
begin
  return row(case v_reason when 'fault' then 'block' when 'check' then 'ask' when 'material' then 'ask'
               when 'hold' then 'hold' when 'immaterial' then 'assume' else 'silent'::outcome end,
             v_reason, p_finding)::decision;
end $$;

create function decided(p_member users, p_findings finding[], p_anchors anchor[]) returns decision[]
language plpgsql stable as $$
begin
  if cardinality(p_findings) = 0 then
    return '{}'::decision[];
  end if;
  return array(select decision_on(finding, p_member.materiality_kcal, p_anchors[item]) from unnest(p_findings) finding);
end $$;

create function status_of(p_decisions decision[]) returns text language plpgsql immutable as $$
begin
  if cardinality(p_decisions) = 0 then
    return 'committed';
  end if;
  return (select case min(outcome) when 'block' then 'blocked' when 'ask' then 'needs_answer' when 'hold' then 'ready'
                   else 'committed' end from unnest(p_decisions));
end $$;
