-- Of a pan of frying oil, only what the food takes up is eaten.

create function grams_eaten(p_choice choice) returns numeric language sql immutable as $$
  select p_choice.units_eaten * coalesce((p_choice.measure).grams, (p_choice.measure).ml)
$$;

create function is_oil_over(p_choice choice, p_grams numeric) returns boolean language sql immutable as $$
  select coalesce(grams_eaten(p_choice) >= p_grams and (p_choice.food).whole_share is null
    and (p_choice.food).fat_g * (p_choice.measure).share * p_choice.units_eaten
      >= tolerance('oil_fat_share') * grams_eaten(p_choice), false)
$$;

-- Oil takes the place of the water that leaves, so what is absorbed goes by the solids of what is fried.
create function absorbed_grams(p_choices choice[]) returns numeric language sql immutable as $$
  select tolerance('absorbed_oil_share')
    * sum((coalesce((food).protein_g, 0) + coalesce((food).carbs_g, 0)) * (measure).share * units_eaten)
  from unnest(p_choices)
$$;

create function with_absorbed_oil(p_draft draft, p_choices choice[]) returns choice[] language plpgsql stable as $$
declare
  v_choice choice;
  v_item item;
  v_share numeric;
begin
  for v_at in 1 .. cardinality(p_choices) loop
    v_choice := p_choices[v_at];
    continue when not is_oil_over(v_choice, tolerance('pan_of_oil_g')) or p_draft.purpose = 'stock'
      or p_draft.parts[v_at].keeps_size;
    v_item := p_draft.items[p_draft.parts[v_at].item];
    continue when not has_sense(concat_ws('. ', p_draft.parts[v_at].name, v_item.said, p_draft.method), 'frying_bath');
    v_share := ratio(absorbed_grams(case when is_dish(v_item) then p_choices[v_item.first_part:v_item.last_part]
                                         else p_choices end), grams_eaten(v_choice));
    continue when (v_share > 0 and v_share < 1) is not true;
    v_choice.is_absorbed := true;
    v_choice.gross_g := coalesce((v_choice.measure).grams, (v_choice.measure).ml);
    v_choice.measure := row(v_choice.gross_g * v_share, (v_choice.measure).ml, (v_choice.measure).share * v_share,
                            (v_choice.measure).sized_by)::measure;
    v_choice.kcal := v_choice.kcal * v_share;
    v_choice.alternatives := null;
    p_choices[v_at] := v_choice;
  end loop;
  return p_choices;
end $$;
