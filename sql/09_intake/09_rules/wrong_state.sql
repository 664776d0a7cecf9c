create function state_finding(p_part part, p_choice choice, p_anchor anchor, p_named_state text, p_said_state text)
returns finding language plpgsql stable as $$
declare
  v_spread numeric := case
    when p_choice.origin = 'id' then alternatives_spread(p_choice, p_part, 'wrong_state')
    when (p_named_state = 'cooked') <> (p_said_state = 'cooked') then p_choice.kcal
      * case when 'dry' in (p_named_state,
                            p_said_state) then tolerance('dry_spread') else tolerance('raw_spread') end end;
begin
  if v_spread is null then
    return null;
  end if;
  return gap('contradiction', 'prep_state', p_part.item, v_spread, gap_question('prep_state', p_part.name, null),
    format('The user said %s, and this is not that. If that is your slip, send the %s food.',
           p_said_state, p_said_state),
    alternatives_json(p_choice, 'wrong_state'), is_answered(p_anchor, 'prep_state'));
end $$;

-- The words say cooked, and the caller's figures or id are for the raw or dry food, or the reverse.
create function rule_wrong_state(
  p_parts part[], p_anchors anchor[], p_namings naming[], p_descriptions description[], p_choices choice[]
) returns finding[] language plpgsql stable as $$
begin
  return array_remove(array(
    select state_finding(p_parts[part], p_choices[part], p_anchors[item], (p_namings[part].phrase).state,
                         p_descriptions[part].said_state)
    from unnest(p_choices) where origin in ('id', 'caller') and p_descriptions[part].said_state is not null), null);
end $$;
