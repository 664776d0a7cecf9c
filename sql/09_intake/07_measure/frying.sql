-- Of a pan of frying oil, only what the food takes up is eaten.

create function grams_eaten(p_choice choice) returns numeric language sql immutable as $$
  select p_choice.units_eaten * coalesce(p_choice.grams, p_choice.ml)
$$;

create function is_oil_over(p_choice choice, p_grams numeric) returns boolean language sql immutable as $$
  select coalesce(grams_eaten(p_choice) >= p_grams and (p_choice.food).whole_share is null
    and (p_choice.food).fat_g * p_choice.share * p_choice.units_eaten
      >= tolerance('oil_fat_share') * grams_eaten(p_choice), false)
$$;

-- Oil takes the place of the water that leaves, so what is absorbed goes by the solids of what is fried: those of its
-- dish, or else of everything.
create function as_absorbed(p_oil choice, p_is_in_dish boolean, p_choices choice[]) returns choice
language plpgsql immutable as $$
declare
  v_share numeric := ratio(tolerance('absorbed_oil_share') * (
    select sum((coalesce((food).protein_g, 0) + coalesce((food).carbs_g, 0)) * share * units_eaten)
    from unnest(p_choices) where item = p_oil.item or not p_is_in_dish), grams_eaten(p_oil));
begin
  if v_share > 0 and v_share < 1 then
    p_oil.is_absorbed := true;
    p_oil.gross_g := coalesce(p_oil.grams, p_oil.ml);
    p_oil.grams := p_oil.gross_g * v_share;
    p_oil.bulk := p_oil.bulk * case (p_oil.food).per when '100ml' then 1 else v_share end;
    p_oil.share := p_oil.share * v_share;
    p_oil.kcal := p_oil.kcal * v_share;
    p_oil.alternatives := null;
  end if;
  return p_oil;
end $$;

-- p_method is a recipe's name and steps.
create function with_absorbed_oil(p_choices choice[], p_items item[], p_parts part[], p_method text) returns choice[]
language plpgsql stable as $$
declare
  v_oil choice;
begin
  for v_oil in
    select * from unnest(p_choices) oil
    where is_oil_over(oil, tolerance('pan_of_oil_g')) and p_parts[part].keeps_size is not true
  loop
    if has_sense(concat_ws('. ', p_parts[v_oil.part].name, p_items[v_oil.item].said, p_method), 'frying_bath') then
      p_choices[v_oil.part] := as_absorbed(v_oil, p_items[v_oil.item].is_dish, p_choices);
    end if;
  end loop;
  return p_choices;
end $$;
