-- Half a cup of ice cream, sent with the weight of that half as a cup's.
create function is_size_of_whole_amount(p_part part, p_choice choice, p_expected expectation) returns boolean
language sql immutable as $$
  select coalesce(p_part.unit_kind = 'volume' and p_choice.sized_by = 'caller'
    and (p_part.amount <= 0.5 or p_part.amount >= 2)
    -- A spread of a food that is usually grated is as dense as water.
    and (p_expected.has_same_food or not is_near(p_choice.grams, p_part.unit_ml, tolerance('same_measure_share')))
    and is_near(p_choice.grams, p_part.amount * p_part.unit_ml * p_expected.density,
                tolerance('whole_amount_share')), false)
$$;

-- What one of the unit usually weighs, if p_one_g is not plausible. Only nature sets a least size.
create function usual_instead(
  p_one_g numeric, p_unit units, p_part part, p_choice choice, p_naming naming, p_description description,
  p_expected expectation, p_is_recounted boolean
) returns numeric language plpgsql stable as $$
declare
  v_most numeric := widened_bound(
    most_grams(p_unit, (p_choice.food).portions, p_expected, p_naming, p_description, p_is_recounted), p_unit,
    p_expected, p_naming, p_description.has_own_size);
  v_own numeric;
begin
  if p_part.unit_kind = 'volume' and is_size_of_whole_amount(p_part, p_choice, p_expected) then
    return p_unit.ml * p_expected.density;
  elsif p_one_g > v_most then
    return tolerance('usual_of_most') * v_most;
  elsif p_expected.kind = 'grown' and p_choice.origin = 'reading' and p_choice.gross_g is null and p_naming.is_exact
        and p_unit.kind in ('each', 'size') then
    v_own := portion_for((p_choice.food).portions, p_unit.unit, p_unit.kind, p_naming, p_description);
  end if;
  return case when p_one_g < tolerance('least_grown_share') * v_own then v_own end;
end $$;

-- The size that is judged is that of what the user counted, else of the caller's unit, else of a guessed helping.
create function size_finding(
  p_member users, p_item item, p_part part, p_anchor anchor, p_naming naming, p_description description,
  p_memory memory, p_expectations expectation[], p_choices choice[], p_statement statement
) returns finding language plpgsql stable as $$
declare
  v_choice choice := p_choices[p_part.part];
  v_unit units;
  v_one_g numeric;
  v_usual_g numeric;
begin
  if p_statement.how = 'recounted' and is_counted(p_statement.unit) then
    v_unit := coalesce((select known from units known where unit = coalesce(p_statement.unit, 'whole')),
                       unit_of(p_part));
    v_one_g := v_choice.bulk / nullif(p_statement.count, 0);
  elsif v_choice.sized_by = 'caller' then
    v_unit := unit_of(p_part);
    v_one_g := v_choice.bulk / p_part.amount;
  elsif p_statement.how is null and not p_item.is_dish then
    v_unit := unit_named('helping');
    v_one_g := v_choice.bulk;
  else
    return null;
  end if;
  v_usual_g := usual_instead(v_one_g, v_unit, p_part, v_choice, p_naming, p_description, p_expectations[p_part.part],
                             p_statement.how = 'recounted');
  if v_usual_g is null then
    return null;
  end if;
  return implausible('size', p_part.item, v_choice.kcal * abs(1 - v_usual_g / v_one_g), format(
    '%s g is not the size of one %s of %s, which is usually nearer %s g. Correct the amount or grams_per_unit, '
    'unless the user confirms it.', round(v_one_g), v_unit.unit, quoted(p_part.name), round(v_usual_g)),
    gap_question('missing_quantity', p_part.name, null,
                 case when not p_item.is_dish then guessed_text(p_member, p_item, p_choices, p_expectations) end),
    is_familiar(p_memory, p_part, v_choice, p_statement) or is_answered(p_anchor, 'missing_quantity'));
end $$;

-- A size of the caller's that such foods do not come in.
create function rule_implausible_size(
  p_member users, p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_descriptions description[],
  p_memories memory[], p_expectations expectation[], p_choices choice[], p_statements statement[]
) returns finding[] language plpgsql stable as $$
begin
  return array_remove(array(
    select size_finding(p_member, p_items[item], p_parts[part], p_anchors[item], p_namings[part], p_descriptions[part],
                        p_memories[part], p_expectations, p_choices, p_statements[part])
    from unnest(p_choices)
    where bulk is not null and (p_statements[part].how in ('weight', 'kept')) is not true
      and p_statements[part].spoken_kcal is null), null);
end $$;
