-- Matches each amount with a number in the user's words. Every number serves once.

-- Does this quantity give p_amount of the part's unit, and if so as a weight, a volume or a count?
create function how_stated(p_said quantity, p_part part, p_choice choice, p_amount numeric, p_country text) returns text
language plpgsql stable as $$
declare
  v_one measure := p_choice.measure;
  v_unit units := p_part.base;
begin
  if is_measured(p_said.unit_kind) and (is_measured(v_unit.kind) or p_said.unit <> v_unit.unit) then
    if covers(p_said, spoken_grams(p_said), p_amount * coalesce(v_unit.grams, p_choice.gross_g, v_one.grams)) then
      return 'weight';
    -- "Two cups of my chili", of a pot that was saved as so many cups.
    elsif p_said.unit_kind = 'volume' and v_unit.unit = 'serving' and (p_choice.food).whole_share > 1
          and v_one.ml is null and covers(p_said, 1, p_amount) then
      return 'count';
    end if;
    return case when covers(p_said, spoken_ml(p_said, p_part, p_country), p_amount * coalesce(v_one.ml, v_unit.ml))
                  or p_said.unit = v_unit.unit and covers(p_said, 1, p_amount) then 'volume' end;
  elsif is_measured(v_unit.kind) then
    return case when p_said.unit is null and not p_said.is_count and v_unit.unit in ('g', 'ml')
                     and covers(p_said, 1, p_amount) then v_unit.kind end;
  elsif not covers(p_said, 1, p_amount) then
    return null;
  end if;
  -- "Two small" are not two large, nor "a handful" or "a slice" a whole one, unless that was given its size.
  return case when p_said.unit is null or p_said.unit = v_unit.unit or v_one.sized_by <> 'catalogue'
                or not ((p_said.unit_kind = 'size' and v_unit.kind = 'size' and p_said.unit <> 'whole')
                        or (p_said.unit_kind in ('vessel', 'part') and v_unit.kind in ('each', 'size')
                            and v_unit.unit <> 'piece')) then 'count' end;
end $$;

-- Looks for the amount among the quantities: outright, or as "2 x 150 g" or "half of 300 g".
create function matched_amount(
  p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_found statement := row(null, '{}', false, null, null, null, null, false);
  v_hows text[] := '{}'::text[];
  v_how text;
  v_at integer;
  v_times integer;
begin
  foreach v_at in array p_places loop
    v_how := how_stated(p_quantities[v_at], p_part, p_choice, p_part.amount, p_country);
    if v_how <> all (v_hows) and v_how is not null then
      v_hows := v_hows || v_how;
      v_found.used := v_found.used || v_at;
    end if;
  end loop;
  -- "Two 330 ml cans": the count is matched, and this is the size of one.
  if (v_hows = '{count}' or p_part.keeps_count) and not is_measured((p_part.base).kind) then
    foreach v_at in array p_places loop
      continue when not is_measured(p_quantities[v_at].unit_kind);
      v_how := how_stated(p_quantities[v_at], p_part, p_choice, 1, p_country);
      if v_how is not null then
        v_hows := v_hows || v_how;
        v_found.used := v_found.used || v_at;
        exit;
      end if;
    end loop;
  end if;
  v_found.how := case when 'weight' = any (v_hows) then 'weight' when 'volume' = any (v_hows) then 'volume'
                      else v_hows[1] end;
  if v_found.how is not null then
    return v_found;
  end if;

  foreach v_times in array p_places[:12] loop
    continue when is_measured(p_quantities[v_times].unit_kind) or p_quantities[v_times].value in (0, 1)
      or p_quantities[v_times].value > tolerance('most_count');
    foreach v_at in array array_remove(p_places[:12], v_times) loop
      continue when abs(p_quantities[v_at].clause - p_quantities[v_times].clause) > 1
        and not p_quantities[v_at].is_for_each and p_quantities[v_times].value > 1;
      v_found.how := how_stated(p_quantities[v_at], p_part, p_choice,
                                ratio(p_part.amount, p_quantities[v_times].value), p_country);
      if v_found.how is not null then
        v_found.used := array[v_times, v_at];
        return v_found;
      end if;
    end loop;
  end loop;
  return compound_amount(p_quantities, p_places[:12], p_part, p_choice, p_country);
end $$;

-- "1 cup plus 2 tbsp", or "380 g, of which the bone was 120 g": the sum or the difference of two measures in a row.
create function compound_amount(
  p_quantities quantity[], p_places integer[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
begin
  return coalesce((
    select row(unit_kind, array[place, next_place], false, null, null, null, null, false)::statement
    from (select place, unit_kind, units, lead(place) over () as next_place, lead(units) over () as next_units
          from (select place, p_quantities[place].unit_kind,
                       spoken_units(p_quantities[place], p_part, p_choice, p_country) as units
                from unnest(p_places) place where is_measured(p_quantities[place].unit_kind)) measures) pairs
    where is_near(p_part.amount, units + next_units) or is_near(p_part.amount, units - next_units) limit 1),
    row(null, '{}', false, null, null, null, null, false)::statement);
end $$;

-- How many of the part's unit a weight or a volume would be. Null if that is not known.
create function spoken_units(p_said quantity, p_part part, p_choice choice, p_country text) returns numeric
language plpgsql stable as $$
declare
  v_grams numeric := coalesce((p_part.base).grams, p_choice.gross_g, (p_choice.measure).grams);
begin
  return p_said.value * case when p_said.unit = p_part.unit_key then 1 else coalesce(
    ratio(spoken_grams(p_said), v_grams), ratio(spoken_ml(p_said, p_part, p_country), (p_choice.measure).ml)) end;
end $$;

-- What a number of the part's own that did not match says: that the amount is wrong, or that the caller measured a
-- counted thing in its own way ("a steak" as 6 oz).
create function with_unmatched(
  p_found statement, p_said quantity, p_place integer, p_matched quantity, p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_unit units := p_part.base;
  v_spoken numeric;
begin
  if is_measured(p_said.unit_kind)
     and (p_found.how is null or (p_found.how in ('count', 'recounted') and not p_said.is_implied)) then
    v_spoken := spoken_units(p_said, p_part, p_choice, p_country);
    if p_said.of_unit <> v_unit.unit and p_matched.unit = v_unit.unit then
      v_spoken := null;
    elsif p_found.how = 'count' and abs(v_spoken - 1) < abs(v_spoken - p_part.amount) then
      v_spoken := v_spoken * p_part.amount;
    elsif p_found.how = 'recounted' and is_near(v_spoken * p_found.count, p_part.amount) then
      v_spoken := null;
    elsif v_spoken is null and p_found.how is null then
      select 'recounted', p_said.value, p_said.unit into p_found.how, p_found.count, p_found.unit;
    end if;
  elsif p_found.how is not null then
    -- "2 x 200 g" is not 200 g, though "2 eggs, 100 g" are 100 g and "half an avocado, 80 g" is 80 g.
    if p_found.how in ('weight', 'volume') and p_said.value <> 1 and not is_measured(p_said.unit_kind)
       and cardinality(p_found.used) = 1 and p_said.value <= tolerance('most_count') and (p_matched.is_for_each
         or p_said.value < 1 and (p_matched.of_unit is not null or p_matched.clause = p_said.clause)
         or (p_said.unit is null and lower(p_matched.tokens) - upper(p_said.tokens) between 0 and 1)) then
      v_spoken := p_part.amount * p_said.value;
    elsif p_said.value <> 1 and not p_said.is_attributive and p_found.how = 'count' then
      return p_found;
    -- A second weight that is not the first in other units is something else's.
    elsif p_said.unit_kind = p_found.how and not p_said.is_implied and cardinality(p_found.used) = 1
          and not is_near(p_said.value * p_said.unit_size, p_matched.value * p_matched.unit_size, 0.15) then
      return p_found;
    end if;
  elsif p_said.is_attributive and p_part.amount = 1 then
    p_found.how := 'implied';
  elsif v_unit.unit in ('g', 'ml') and p_said.unit is null and p_said.value = p_part.amount then
    -- "6 wings" are not 6 g of them, so that number is left over.
    return p_found;
  elsif is_measured(v_unit.kind) and p_said.unit is null and p_said.value > tolerance('most_count') then
    v_spoken := p_said.value;
  elsif is_measured(v_unit.kind) or (p_said.unit is distinct from v_unit.unit and (
          p_said.unit_kind in ('vessel', 'package', 'serving') and v_unit.kind <> p_said.unit_kind
          or (v_unit.kind = 'part' and p_said.unit_kind is distinct from 'part'))) then
    select 'recounted', p_said.value, p_said.unit into p_found.how, p_found.count, p_found.unit;
  else
    v_spoken := p_said.value * coalesce(
      ratio(((p_choice.food).portions -> nullif(p_said.unit, v_unit.unit))::numeric, (p_choice.measure).grams), 1);
  end if;
  p_found.used := p_found.used || p_place;
  p_found.is_hedged := p_found.is_hedged or p_said.is_hedged;
  p_found.spoken_kcal := coalesce(p_found.spoken_kcal, ratio(p_choice.kcal * v_spoken, p_part.amount));
  return p_found;
end $$;

-- A number that the user gave as one of the food's figures.
create function is_label_figure(p_said quantity, p_food food) returns boolean language sql immutable as $$
  select coalesce(p_food.source = 'user_stated' and not p_said.is_implied and case
    when coalesce(p_said.unit, 'cup') = 'cup' and p_said.value in (
      p_food.kcal, p_food.protein_g, p_food.carbs_g, p_food.fat_g, p_food.fiber_g, p_food.sugar_g) then true
    else p_said.unit in ('g', 'ml') and p_said.value in (
      p_food.serving_g, case when p_food.per <> 'serving' then 100 end, p_food.protein_g, p_food.carbs_g, p_food.fat_g)
    end, false)
$$;

create function amount_statement(
  p_quantities quantity[], p_amounts spoken_amount[], p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_answers integer[] := '{}'::integer[];
  v_own integer[] := '{}'::integer[];
  v_loose integer[] := '{}'::integer[];
  v_in_name integer[] := '{}'::integer[];
  v_amount spoken_amount;
  v_found statement;
  v_at integer;
  v_said quantity;
begin
  foreach v_amount in array p_amounts loop
    case v_amount.standing
      when 'own' then v_own := v_own || v_amount.place;
      when 'answer' then v_answers := v_answers || v_amount.place;
      when 'name' then v_in_name := v_in_name || v_amount.place;
      else v_loose := v_loose || v_amount.place;
    end case;
  end loop;
  v_found := matched_amount(p_quantities, v_answers || v_own, p_part, p_choice, p_country);
  if v_found.how is null and v_loose <> '{}' then
    v_found := matched_amount(p_quantities, v_answers || v_own || v_loose, p_part, p_choice, p_country);
  end if;
  -- "Two slices, each with a teaspoon".
  if v_found.how is null and p_quantities[v_own[1]].is_for_each
     and p_part.amount % p_quantities[v_own[1]].value = 0 then
    select 'count', v_own[:1] into v_found.how, v_found.used;
  end if;
  if p_part.waste_g is not null then
    v_found.used := v_found.used || array(
      select place from unnest(v_loose) place
      where covers(p_quantities[place], spoken_grams(p_quantities[place]), p_part.waste_g) limit 1);
  end if;
  v_found.used := v_found.used || v_in_name;
  v_found.is_from_answer := v_found.used && v_answers;
  foreach v_at in array v_answers || v_own loop
    v_said := p_quantities[v_at];
    v_found.vessel := case when v_said.unit_kind = 'vessel' then v_said.unit else v_found.vessel end;
    if v_at = any (v_found.used) then
      v_found.is_hedged := v_found.is_hedged or v_said.is_hedged;
    elsif covers(v_said, spoken_grams(v_said), p_part.waste_g) then
      v_found.used := v_found.used || v_at;
    -- An amount given in an answer takes the place of the one first said.
    elsif v_found.is_from_answer and v_found.spoken_kcal is null and v_at <> all (v_answers) then
      v_found.used := v_found.used || v_at;
      v_found.count := coalesce(v_found.count, case when not is_measured(v_said.unit_kind) then v_said.value end);
    elsif (v_said.is_implied and v_said.unit is null
           and (v_at = any (v_answers) or v_found.how is not null or v_at <> v_own[cardinality(v_own)]))
          or is_label_figure(v_said, p_choice.food) or v_found.spoken_kcal is not null or v_said.value = 0 then
      continue;
    else
      v_found := with_unmatched(v_found, v_said, v_at, p_quantities[v_found.used[1]], p_part, p_choice, p_country);
      v_found.is_from_answer := v_found.is_from_answer or v_at = any (v_answers);
    end if;
  end loop;
  return v_found;
end $$;

-- The number that is about a whole dish: "a sandwich", "a bowl of stew", "300 g lasagne".
create function dish_statement(p_draft draft, p_item item, p_quantities quantity[], p_taken integer[],
                               p_amounts spoken_amount[])
returns statement language plpgsql stable as $$
declare
  v_found statement := row('implied', '{}', false, 1, null, null, null, false);
  v_usual_g numeric := p_draft.dish_expectations[p_item.position].usual_g;
  v_kcal numeric := item_kcal(p_item, p_draft.choices);
  v_grams numeric := 0;
  v_said record;
begin
  for v_at in p_item.first_part .. p_item.last_part loop
    v_grams := v_grams + bulk_of(p_draft.parts[v_at], p_draft.choices[v_at]);
  end loop;
  select * into v_said from unnest(p_quantities) with ordinality
  where kind = 'amount' and ordinality <> all (p_taken) and tokens && p_draft.anchors[p_item.position].span
    and not exists (select from unnest(p_amounts) where place = ordinality)
    and (clause = p_draft.anchors[p_item.position].clause or not is_implied)
  order by is_implied and unit is null, ordinality limit 1;
  if not found then
    return v_found;
  elsif is_measured(v_said.unit_kind) and not is_near(v_grams, v_said.value * v_said.unit_size, 0.15) then
    -- A dish is mostly water, whatever it is measured in, and cooking changes its weight a little.
    v_found.spoken_kcal := case when v_said.unit_kind = 'weight'
      then ratio(v_kcal * v_said.value * v_said.unit_size, v_grams) end;
  elsif not is_measured(v_said.unit_kind) and v_said.value <> 1 and not v_said.is_attributive then
    -- Whether the parts are those of one or of all is seen only in their weight.
    if not coalesce(v_grams / nullif(v_said.value, 0) between 0.55 * v_usual_g and 1.9 * v_usual_g
                    or v_said.unit_kind in ('part', 'vessel'), false) then
      return v_found;
    end if;
    v_found.count := v_said.value;
  end if;
  select 'count', array[v_said.ordinality], case when v_said.unit_kind = 'vessel' then v_said.unit end
  into v_found.how, v_found.used, v_found.vessel;
  return v_found;
end $$;

create function amount_statements(p_draft draft, out parts statement[], out dishes statement[])
language plpgsql stable as $$
declare
  v_country text := country_of(p_draft.member);
  v_quantities quantity[] := (p_draft.speech).quantities;
  v_amounts spoken_amount[] := p_draft.amounts;
  v_parts part[] := p_draft.parts;
  v_choices choice[] := p_draft.choices;
  v_taken integer[] := '{}'::integer[];
  v_drafts draft[] := drafts_by_item(p_draft);
  v_next integer := 1;
  v_free spoken_amount[];
  v_share statement;
  v_found statement;
  v_choice choice;
  v_item item;
begin
  parts := '{}'::statement[];
  dishes := array_fill(null::statement, array[cardinality(p_draft.items)]);
  foreach v_share in array p_draft.shares loop
    -- Of "half a cup", the fraction leaves "a cup".
    if v_share.unit is not null then
      v_quantities[v_share.used[1]].value := 1;
      v_quantities[v_share.used[1]].upto := 1;
      v_quantities[v_share.used[1]].is_implied := true;
    else
      v_taken := v_taken || v_share.used;
    end if;
  end loop;

  foreach v_item in array p_draft.items loop
    for v_at in v_item.first_part .. v_item.last_part loop
      v_free := '{}'::spoken_amount[];
      while v_amounts[v_next].part = v_at loop
        v_free := case when v_amounts[v_next].place <> all (v_taken) then v_free || v_amounts[v_next] else v_free end;
        v_next := v_next + 1;
      end loop;
      v_choice := v_choices[v_at];
      if (v_choice.food).per = 'serving' and (v_choice.measure).ml is null then
        -- After "320 kcal per cup", a cup is a serving.
        v_choice.measure.ml := (select min(value * unit_size) from unnest(v_quantities)
                                where kind = 'basis' and unit_kind = 'volume');
      end if;
      if v_parts[v_at].keeps_amount then
        v_found := row('kept', '{}', false, null, null, null, null, false);
      else
        v_found := amount_statement(v_quantities, v_free, v_parts[v_at], v_choice, v_country);
      end if;
      -- "2 eggs", sent as twice two.
      if v_found.how is null and v_parts[v_at].amount = v_item.new_fraction and v_item.new_fraction <> 1
         and p_draft.shares[v_item.position].how = 'count' and not is_dish(v_item) then
        v_found.spoken_kcal := coalesce(v_found.spoken_kcal, v_choice.kcal / v_item.new_fraction);
      end if;
      -- A bare name means one, unless it is "some".
      if v_found.how is null and v_found.spoken_kcal is null and not is_measured((v_parts[v_at].base).kind)
         and v_parts[v_at].amount = 1 and not is_dish(v_item) and v_parts[v_at].keeps_count is not true
         and p_draft.descriptions[v_at].hedge is null then
        v_found.how := 'implied';
      end if;
      -- "2 franks on buns": as many as of the food before.
      if v_found.how is null and v_found.spoken_kcal is null and (v_parts[v_at].base).kind = 'each'
         and v_parts[v_at].amount = v_parts[v_at - 1].amount and parts[v_at - 1].how = 'count'
         and not is_dish(v_item) and p_draft.descriptions[v_at].hedge is null then
        v_found.how := 'implied';
      end if;
      -- "A martini" is counted, whatever the caller pours it into.
      if (v_parts[v_at].base).kind = 'vessel' and v_found.how is distinct from 'count'
         and (v_found.how is null or p_draft.shortlists[v_at].expected.kind is distinct from 'drink') then
        v_found.vessel := coalesce(v_found.vessel, (v_parts[v_at].base).unit);
      end if;
      v_taken := v_taken || v_found.used;
      parts := parts || v_found;
    end loop;
    if is_dish(v_item) and not v_item.is_copy and p_draft.purpose = 'meal' then
      dishes[v_item.position] := dish_statement(coalesce(v_drafts[v_item.position], p_draft), v_item, v_quantities,
                                                v_taken, v_amounts);
    end if;
  end loop;
end $$;

create function is_exact(p_statement statement, p_food food) returns boolean language sql immutable as $$
  select coalesce(p_statement.spoken_kcal is null
    and (p_statement.how = 'weight' or (p_statement.how = 'volume' and p_food.per = '100ml')), false)
$$;
