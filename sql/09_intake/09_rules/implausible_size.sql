-- The most that one of a unit can weigh of such a food, from its own portion where it has one, else from its kind
-- and from the unit. A large one may be more, and an outsize one anything.
create function most_grams(
  p_unit units, p_portions jsonb, p_expected expectation, p_description description, p_is_recounted boolean
) returns numeric language plpgsql stable as $$
declare
  v_own numeric := coalesce(portion_for(p_portions, p_unit.unit, p_unit.kind, p_description),
                            portion_for(p_expected.portions, p_unit.unit, p_unit.kind, p_description));
  v_most numeric := p_expected.most_g * greatest(p_description.size_factor, 1);
begin
  -- A small chips is no small chip.
  if not p_expected.is_sure and ((p_description.naming).match).closeness = 'similar'
     or p_unit.kind = 'size' and p_expected.kind <> 'grown' and 5 * v_own < p_expected.usual_g then
    v_own := null;
  end if;
  if p_description.size = 'family_size' or (p_description.size = 'whole' and v_own is null) then
    return null;
  elsif p_description.size in ('jumbo', 'huge') then
    return 2.5 * greatest(v_most, v_own);
  elsif p_unit.kind in ('vessel', 'serving', 'package') then
    -- Of a small thing, these hold many.
    v_most := greatest(v_most, 2.5 * p_expected.usual_g);
  end if;
  return case
    when p_unit.kind = 'volume' then p_unit.ml * case when p_expected.is_sure and p_expected.kind <> 'dish'
      and ((p_description.naming).phrase).tail = '{}' then 1.9 * p_expected.density
      else greatest(1.9 * p_expected.density, 1.15) end
    when p_unit.kind = 'vessel' then least(p_unit.most_g * greatest(p_description.size_factor, 1), 1.3 * v_most)
    when v_own is null then
      least(p_unit.most_g, v_most * case p_unit.kind when 'package' then 2 when 'part' then 0.8 else 1 end)
    when not p_expected.is_sure then least(p_unit.most_g, greatest(2.5 * v_own, least(3.6 * v_own, v_most)))
    when p_is_recounted or p_description.size is not null or p_unit.kind = 'size' then
      greatest(1.7 * v_own, least(2.6 * v_own, v_most))
    when p_unit.kind in ('package', 'part') then
      least(3 * v_own, greatest(p_unit.most_g, 1.5 * v_own, case when p_unit.most_g is null then 1e9 end))
    else greatest(1.6 * v_own, least(3.4 * v_own, v_most)) end;
end $$;

-- Half a cup of ice cream, sent with the weight of that half as a cup's.
create function is_size_of_whole_amount(p_part part, p_choice choice, p_expected expectation) returns boolean
language sql immutable as $$
  select coalesce((p_part.base).kind = 'volume' and (p_choice.measure).sized_by = 'caller'
    and (p_part.amount <= 0.5 or p_part.amount >= 2)
    and is_near((p_choice.measure).grams, p_part.amount * (p_part.base).ml * p_expected.density,
                tolerance('whole_amount_share')), false)
$$;

-- A size of the caller's that such foods do not come in.
create function rule_implausible_size(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_statements statement[] := p_draft.statements;
  v_choices choice[] := p_draft.choices;
  v_parts part[] := p_draft.parts;
  v_shortlists shortlist[] := p_draft.shortlists;
  v_descriptions description[] := p_draft.descriptions;
  v_found finding[] := '{}'::finding[];
  v_statement statement;
  v_choice choice;
  v_part part;
  v_unit units;
  v_expected expectation;
  v_one numeric;
  v_bound numeric;
  v_own numeric;
begin
  for v_at in 1 .. cardinality(v_statements) loop
    v_statement := v_statements[v_at];
    continue when v_statement.how in ('weight', 'kept') or v_statement.spoken_kcal is not null;
    v_choice := v_choices[v_at];
    v_part := v_parts[v_at];
    v_expected := v_shortlists[v_at].expected;
    v_unit := v_part.base;
    v_one := bulk_of(v_part, v_choice) / v_part.amount;
    if v_statement.how = 'recounted' and not is_measured(unit_kind(v_statement.unit)) then
      v_unit := coalesce((select known from units known where unit = coalesce(v_statement.unit, 'whole')), v_unit);
      v_one := bulk_of(v_part, v_choice) / nullif(v_statement.count, 0);
    elsif (v_choice.measure).sized_by <> 'caller' then
      continue when v_statement.how is not null or is_dish(p_draft.items[v_part.item]);
      v_unit := (select known from units known where unit = 'helping');
      v_one := bulk_of(v_part, v_choice);
    end if;
    v_bound := most_grams(v_unit, (v_choice.food).portions, v_expected, v_descriptions[v_at],
                          v_statement.how = 'recounted');
    if v_descriptions[v_at].has_own_size and v_unit.kind <> 'volume' then
      v_bound := greatest(v_bound, case when v_unit.kind in ('size', 'serving') then v_expected.most_g end)
        * tolerance('menu_size_most');
    end if;
    if v_unit.kind = 'each' and v_bound is not null and (v_descriptions[v_at].has_own_size
         or ((v_descriptions[v_at].naming).match).closeness = 'similar' and v_expected.kind <> 'dish') then
      v_bound := greatest(v_bound, tolerance('unsure_size_g'));
    end if;
    -- A spice bag is a dish, whatever its first word is.
    continue when v_unit.kind = 'package' and ((v_descriptions[v_at].naming).match).closeness = 'similar'
      and v_unit.unit = any (((v_descriptions[v_at].naming).phrase).stems);
    if is_size_of_whole_amount(v_part, v_choice, v_expected) then
      v_bound := 2 * v_unit.ml * v_expected.density;
    elsif (v_one > v_bound) is not true then
      -- Only nature sets a least size.
      v_own := portion_for((v_choice.food).portions, v_unit.unit, v_unit.kind, v_descriptions[v_at]);
      continue when (v_expected.kind = 'grown' and v_choice.origin = 'reading' and v_choice.gross_g is null
                     and (((v_descriptions[v_at].naming).match).is_exact)
                     and v_unit.kind in ('each', 'size') and v_one < 0.3 * v_own) is not true;
      v_bound := 2 * v_own;
    end if;
    v_found := v_found || implausible('size', v_part.item, v_choice.kcal * abs(1 - 0.5 * v_bound / v_one), format(
      '%s g is not the size of one %s of %s, which is usually nearer %s g. Correct the amount or grams_per_unit, '
      'unless the user confirms it.', round(v_one), v_unit.unit, quoted(v_part.name), round(0.5 * v_bound)),
      gap_question('missing_quantity', v_part.name, null, case when not is_dish(p_draft.items[v_part.item])
                     then guessed_text(p_draft, p_draft.items[v_part.item]) end),
      is_familiar(p_draft.memories[v_at], v_part, v_choice, v_statement)
        or is_answered(p_draft.anchors[v_part.item], 'missing_quantity'));
  end loop;
  return v_found;
end $$;
