-- A dish that is spelled out, whose sum is nothing like the catalogue's dish. Parts that the user measured are theirs.
create function rule_implausible_dish(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := '{}'::finding[];
  v_item item;
  v_expected expectation;
  v_sum record;
  v_usual numeric;
begin
  foreach v_item in array p_draft.items loop
    v_expected := p_draft.dish_expectations[v_item.position];
    continue when v_expected.kind is distinct from 'dish' or p_draft.dish_statements[v_item.position].how is null;
    select sum(bulk_of(p_draft.parts[part], p_draft.choices[part])) as grams,
           every(p_draft.choices[part].kcal is not null) as is_whole,
           sum(p_draft.choices[part].kcal) * v_item.denominator / v_item.numerator as kcal,
           every(p_draft.statements[part].how is null) as is_guessed,
           bool_or((p_draft.choices[part].reading).state = 'dry') as has_dry,
           every(is_familiar_part(p_draft, part)) as is_familiar
    into v_sum from generate_series(v_item.first_part, v_item.last_part) part;
    continue when not v_sum.is_guessed or not v_sum.is_whole or (v_sum.grams > 0) is not true;
    v_usual := case
      when v_sum.grams > 1.3 * v_expected.most_g * p_draft.dish_statements[v_item.position].count
        then v_sum.kcal * 0.5 * v_expected.most_g / v_sum.grams
      when v_expected.basis <> 'rows' and v_sum.has_dry is not true
           and not 100 * v_sum.kcal / v_sum.grams <@ v_expected.bounds
        then v_sum.grams
             * least(greatest(100 * v_sum.kcal / v_sum.grams, v_expected.least_kcal), v_expected.most_kcal) / 100 end;
    continue when v_usual is null;
    v_found := v_found || implausible('size', v_item.position,
      abs(v_sum.kcal - v_usual) * v_item.numerator / v_item.denominator,
      format('These parts come to %s g and %s kcal, where %s would usually be about %s kcal. Correct their amounts, '
             'unless the user confirms them.',
             round(v_sum.grams), round(v_sum.kcal), quoted(v_item.name), round(v_usual)),
      format('What went into the %s, and roughly how much?', short_name(v_item.name)),
      v_sum.is_familiar or is_answered(p_draft.anchors[v_item.position], 'composite'));
  end loop;
  return v_found;
end $$;
