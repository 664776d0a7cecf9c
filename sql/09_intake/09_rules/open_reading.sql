create function alternatives_spread(p_choice choice, p_part part, p_kind text) returns numeric
language plpgsql stable as $$
begin
  return (select ratio((max(kcal) - min(kcal)) * p_choice.units_eaten, p_part.amount)
          from unnest(p_choice.alternatives) where kind = p_kind having count(*) > 1);
end $$;

create function alternatives_json(p_choice choice, p_kind text) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(jsonb_build_object('label', coalesce(nullif(label, ''), 'plain'), 'grams', tenth(grams),
                                              'kcal_per_100g', kcal_per_100g))
          from unnest(p_choice.alternatives) where kind = p_kind);
end $$;

-- The words leave two or more plausible readings of an everyday food.
create function rule_open_reading(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := '{}'::finding[];
  v_at integer := 0;
  v_choice choice;
  v_part part;
  v_kind text;
begin
  foreach v_choice in array p_draft.choices loop
    v_at := v_at + 1;
    continue when v_choice.origin <> 'reading' or coalesce(cardinality(v_choice.alternatives), 0) = 0;
    v_part := p_draft.parts[v_at];
    foreach v_kind in array '{prep_state,variant}'::text[] loop
      -- A weight that the caller guessed was never on the scales, cooked or dry.
      continue when alternatives_spread(v_choice, v_part, v_kind) is null
        or v_kind = 'prep_state' and coalesce(p_draft.statements[v_at].how, 'recounted') = 'recounted'
           and p_draft.statements[v_at].spoken_kcal is null;
      v_found := v_found || gap('doubt', v_kind, v_part.item, alternatives_spread(v_choice, v_part, v_kind),
        gap_question(v_kind, v_part.name, alternatives_json(v_choice, v_kind)), null,
        alternatives_json(v_choice, v_kind));
    end loop;
  end loop;
  return v_found;
end $$;
