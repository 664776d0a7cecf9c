-- Parts that the user measured are theirs.
create function dish_finding(
  p_item item, p_choices choice[], p_statements statement[], p_count numeric, p_expected expectation,
  p_span energy_span, p_is_settled boolean
) returns finding language plpgsql stable as $$
declare
  v_sum record;
  v_usual numeric;
begin
  select sum(bulk) as grams, sum(kcal) * p_item.denominator / p_item.numerator as kcal,
         bool_or((reading).state = 'dry') as has_dry
  into v_sum from choices_in(p_item, p_choices)
  having every(kcal is not null and bulk is not null and p_statements[part].how is null) and sum(bulk) > 0;
  v_usual := case
    when v_sum.grams > tolerance('most_dish') * p_expected.most_g * p_count
      then v_sum.kcal * tolerance('usual_of_most') * p_expected.most_g / v_sum.grams
    when p_span.basis <> 'rows' and v_sum.has_dry is not true and not 100 * v_sum.kcal / v_sum.grams <@ p_span.bounds
      then v_sum.grams * least(greatest(100 * v_sum.kcal / v_sum.grams, p_span.least_kcal), p_span.most_kcal) / 100 end;
  return case when v_usual is not null then implausible(
    'size', p_item.item, abs(v_sum.kcal - v_usual) * p_item.numerator / p_item.denominator,
    format('These parts come to %s g and %s kcal, where %s would usually be about %s kcal. Correct their amounts, '
           'unless the user confirms them.',
           round(v_sum.grams), round(v_sum.kcal), quoted(p_item.name), round(v_usual)),
    format('What went into the %s, and roughly how much?', short_name(p_item.name)), p_is_settled) end;
end $$;

-- A dish that is spelled out, whose sum is nothing like the catalogue's dish.
create function rule_implausible_dish(
  p_items item[], p_parts part[], p_anchors anchor[], p_memories memory[], p_choices choice[], p_statements statement[],
  p_dish_statements statement[], p_dish_expectations expectation[], p_dish_spans energy_span[]
) returns finding[] language plpgsql stable as $$
begin
  if p_dish_statements is null then
    return '{}'::finding[];
  end if;
  return array_remove(array(
    select dish_finding(p_items[key], p_choices, p_statements, count, p_dish_expectations[key], p_dish_spans[key],
                        is_familiar_item(p_items[key], p_memories, p_parts, p_choices, p_statements)
                          or is_answered(p_anchors[key], 'composite'))
    from unnest(p_dish_statements) where p_dish_expectations[key].kind = 'dish'), null);
end $$;
