-- How the words give each amount. Every number serves once, so the parts take theirs in turn.

create function less_taken(p_amounts amounts, p_taken integer[]) returns amounts language plpgsql immutable as $$
begin
  select array(select place from unnest(p_amounts.answers) place where place <> all (p_taken)),
         array(select place from unnest(p_amounts.own) place where place <> all (p_taken)),
         array(select place from unnest(p_amounts.loose) place where place <> all (p_taken)),
         array(select place from unnest(p_amounts.in_name) place where place <> all (p_taken))
  into p_amounts.answers, p_amounts.own, p_amounts.loose, p_amounts.in_name;
  return p_amounts;
end $$;

create function amount_statement(
  p_quantities quantity[], p_amounts amounts, p_part part, p_choice choice, p_country text
) returns statement language plpgsql stable as $$
declare
  v_own integer[] := p_amounts.answers || p_amounts.own;
  v_found statement := matched_amount(p_quantities, v_own, p_part, p_choice, p_country);
  v_at integer;
begin
  if v_found.how is null and p_amounts.loose <> '{}' then
    v_found := matched_amount(p_quantities, v_own || p_amounts.loose, p_part, p_choice, p_country);
  end if;
  if p_part.waste_g is not null then
    v_found.used := v_found.used || array(
      select place from unnest(p_amounts.loose) place
      where covers(p_quantities[place], spoken_grams(p_quantities[place]), p_part.waste_g) limit 1);
  end if;
  v_found.used := v_found.used || p_amounts.in_name;
  v_found.is_from_answer := v_found.used && p_amounts.answers;
  foreach v_at in array v_own loop
    -- "3 nuggets off his plate" are counted, wherever they lay.
    if p_quantities[v_at].unit_kind = 'vessel' and (v_at = any (v_found.used) or v_found.how is distinct from 'count'
       or p_part.unit_kind = 'vessel' or p_quantities[v_found.used[1]].is_implied) then
      v_found.vessel := p_quantities[v_at].unit;
    end if;
    if v_at = any (v_found.used) then
      v_found.is_hedged := v_found.is_hedged or p_quantities[v_at].is_hedged;
    else
      v_found := with_unmatched(v_found, p_quantities, v_at, p_amounts, p_part, p_choice, p_country);
    end if;
  end loop;
  return v_found;
end $$;

-- What follows for a part by itself when no number is its amount.
create function with_implied_amount(
  p_found statement, p_part part, p_item item, p_kcal numeric, p_is_hedged boolean, p_share stated_as,
  p_count_before numeric
) returns statement language plpgsql immutable as $$
begin
  -- "2 eggs", sent as twice two.
  if p_part.amount = p_item.new_fraction and p_share = 'count' then
    p_found.spoken_kcal := coalesce(p_found.spoken_kcal, p_kcal / p_item.new_fraction);
  end if;
  if p_found.spoken_kcal is null and not p_is_hedged and (
       -- A bare name means one, unless it is "some".
       p_part.amount = 1 and not is_measured(p_part.unit_kind) and p_part.keeps_count is not true
       -- "2 franks on buns": as many as of the food before.
       or p_part.unit_kind = 'each' and p_part.amount = p_count_before) then
    p_found.how := 'implied';
  end if;
  return p_found;
end $$;

-- Of "half a cup", the fraction leaves "a cup".
create function less_fractions(p_quantities quantity[], p_shares statement[], out quantities quantity[],
                               out taken integer[])
language plpgsql immutable as $$
declare
  v_share statement;
begin
  quantities := p_quantities;
  taken := '{}'::integer[];
  foreach v_share in array p_shares loop
    if v_share.unit is not null then
      quantities[v_share.used[1]].value := 1;
      quantities[v_share.used[1]].upto := 1;
      quantities[v_share.used[1]].is_implied := true;
    else
      taken := taken || v_share.used;
    end if;
  end loop;
end $$;

-- After "320 kcal per cup", a cup is a serving.
create function with_spoken_basis(p_choice choice, p_quantities quantity[]) returns choice
language plpgsql immutable as $$
begin
  p_choice.ml := (select min(value * unit_size) from unnest(p_quantities)
                  where kind = 'basis' and unit_kind = 'volume');
  return p_choice;
end $$;

create function typed_statement(p_part part) returns statement language sql stable as $$
  select stated(p_part.part, case p_part.unit_kind when 'weight' then 'weight' when 'volume' then 'volume'
                               else 'count'::stated_as end)
$$;

create function amount_statements(
  p_items item[], p_parts part[], p_descriptions description[], p_amounts amounts[], p_expectations expectation[],
  p_choices choice[], p_shares statement[], p_quantities quantity[], p_taken integer[], p_country text
) returns statement[] language plpgsql stable as $$
declare
  v_all statement[] := '{}'::statement[];
  v_found statement;
  v_amounts amounts;
  v_choice choice;
  v_part part;
begin
  foreach v_part in array p_parts loop
    v_amounts := p_amounts[v_part.part];
    if (v_amounts.answers || v_amounts.own || v_amounts.loose || v_amounts.in_name) && p_taken then
      v_amounts := less_taken(v_amounts, p_taken);
    end if;
    v_choice := p_choices[v_part.part];
    if (v_choice.food).per = 'serving' and v_choice.ml is null then
      v_choice := with_spoken_basis(v_choice, p_quantities);
    end if;
    v_found := case when v_part.keeps_amount then stated(v_part.part, 'kept')
                    when p_items[v_part.item].is_typed then typed_statement(v_part)
                    else amount_statement(p_quantities, v_amounts, v_part, v_choice, p_country) end;
    if v_found.how is null and not v_part.is_in_dish then
      v_found := with_implied_amount(
        v_found, v_part, p_items[v_part.item], v_choice.kcal, p_descriptions[v_part.part].hedge is not null,
        p_shares[v_part.item].how,
        case when v_all[v_part.part - 1].how = 'count' then p_parts[v_part.part - 1].amount end);
    end if;
    -- "A martini" is counted, whatever the caller pours it into.
    if v_part.unit_kind = 'vessel' and v_found.how is distinct from 'count'
       and (v_found.how is null or p_expectations[v_part.part].kind is distinct from 'drink') then
      v_found.vessel := coalesce(v_found.vessel, v_part.base_unit);
    end if;
    p_taken := p_taken || v_found.used;
    v_all := v_all || v_found;
  end loop;
  return v_all;
end $$;

-- The number that is about a whole dish: "a sandwich", "a bowl of stew", "300 g lasagne".
create function dish_statement(
  p_item item, p_anchor anchor, p_choices choice[], p_usual_g numeric, p_quantities quantity[], p_taken integer[]
) returns statement language plpgsql stable as $$
declare
  v_found statement := row(p_item.item, 'implied', false, false, '{}', 1, null, null, null);
  v_grams numeric := (select case when every(p_choices[part].bulk is not null) then sum(p_choices[part].bulk) end
                      from generate_series(p_item.first_part, p_item.last_part) part);
  v_said record;
begin
  select * into v_said from unnest(p_quantities) with ordinality
  where kind = 'amount' and ordinality <> all (p_taken) and tokens && p_anchor.span
    and (clause = p_anchor.clause or not is_implied)
  order by is_implied and unit is null, ordinality limit 1;
  if not found then
    return v_found;
  -- Cooking changes a dish's weight a little.
  elsif v_said.unit_kind = 'weight'
        and not is_near(v_grams, v_said.value * v_said.unit_size, tolerance('same_measure_share')) then
    v_found.spoken_kcal := ratio(item_kcal(p_item, p_choices) * v_said.value * v_said.unit_size, v_grams);
  elsif not is_measured(v_said.unit_kind) and v_said.value <> 1 and not v_said.is_attributive then
    -- Whether the parts are those of one or of all is seen only in their weight.
    if (ratio(v_grams, v_said.value * p_usual_g) between tolerance('one_dish_least') and tolerance('one_dish_most')
        or v_said.unit_kind in ('part', 'vessel')) is not true then
      return v_found;
    end if;
    v_found.count := v_said.value;
  end if;
  select 'count'::stated_as, array[v_said.ordinality], case when v_said.unit_kind = 'vessel' then v_said.unit end
  into v_found.how, v_found.used, v_found.vessel;
  return v_found;
end $$;

-- One row for each dish that the caller spelled out, and null for other items. No part may have a claim to its number.
create function dish_statements(
  p_items item[], p_anchors anchor[], p_amounts amounts[], p_choices choice[], p_expectations expectation[],
  p_quantities quantity[], p_taken integer[]
) returns statement[] language plpgsql stable as $$
declare
  v_taken integer[] := p_taken
    || array(select distinct unnest(answers || own || loose || in_name) from unnest(p_amounts));
begin
  return array(
    select case when is_dish and not is_copy
      then dish_statement(p_items[item], p_anchors[item], p_choices, p_expectations[item].usual_g,
                          p_quantities, v_taken) end
    from unnest(p_items));
end $$;

create function is_exact(p_statement statement, p_food food) returns boolean language sql immutable as $$
  select coalesce(p_statement.spoken_kcal is null
    and (p_statement.how = 'weight' or (p_statement.how = 'volume' and p_food.per = '100ml')), false)
$$;
