-- The words say cooked, and the caller's figures or id are for the raw or dry food, or the reverse.
create function rule_wrong_state(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_descriptions description[] := p_draft.descriptions;
  v_found finding[] := '{}'::finding[];
  v_choice choice;
  v_part part;
  v_spread numeric;
begin
  for v_at in 1 .. cardinality(v_descriptions) loop
    continue when v_descriptions[v_at].said_state is null;
    v_choice := p_draft.choices[v_at];
    v_part := p_draft.parts[v_at];
    if v_choice.origin = 'id' then
      v_spread := alternatives_spread(v_choice, v_part, 'wrong_state');
    elsif v_choice.origin = 'caller' and (((v_descriptions[v_at].naming).phrase).state = 'cooked')
                                          <> (v_descriptions[v_at].said_state = 'cooked') then
      -- Dry food trebles its weight in cooking, and raw food loses a quarter.
      v_spread := v_choice.kcal * case when 'dry' in (((v_descriptions[v_at].naming).phrase).state,
                                                      v_descriptions[v_at].said_state) then 0.6 else 0.25 end;
    else
      continue;
    end if;
    continue when v_spread is null;
    v_found := v_found || gap('contradiction', 'prep_state', v_part.item, v_spread,
      gap_question('prep_state', v_part.name, null),
      format('The user said %s, and this is not that. If that is your slip, send the %s food.',
             v_descriptions[v_at].said_state, v_descriptions[v_at].said_state),
      alternatives_json(v_choice, 'wrong_state'), is_answered(p_draft.anchors[v_part.item], 'prep_state'));
  end loop;
  return v_found;
end $$;
