-- Matches each amount with a number in the user's words. Every number serves once.

create function covers(q quantity, p_per_unit numeric, p_amount numeric) returns boolean language sql immutable as $$
  select coalesce(p_amount between 0.99 * q.value * p_per_unit and 1.01 * q.upto * p_per_unit, false)
$$;

-- Millilitres in one of the spoken unit. A pint is whichever the caller chose, and a drink's ounces are fluid.
create function spoken_ml(q quantity, g draft_ingredient, p_zone text) returns numeric language sql immutable as $$
  select case when q.unit = 'pint' then ml_in(case when g.unit_key like 'pint%' then g.unit_key else local_pint(p_zone) end)
              when q.unit = 'oz' and grams_in(g.unit_key) is null then ml_in('fl_oz') else ml_in(q.unit) end
$$;

-- Does this quantity give p_amount of the ingredient's unit, and if so as a weight, a volume or a count?
create function how_stated(q quantity, g draft_ingredient, p_amount numeric, p_zone text) returns text
language plpgsql stable as $$
begin
  if not is_counted(q.unit) then
    return case when covers(q, grams_in(q.unit), p_amount * g.unit_grams) then 'weight'
                when covers(q, spoken_ml(q, g, p_zone), p_amount * g.unit_ml) then 'volume' end;
  elsif q.unit is null and not q.counts and g.unit_key in ('g', 'ml') then
    return case when covers(q, 1, p_amount) then case g.unit_key when 'g' then 'weight' else 'volume' end end;
  elsif q.unit is null and not q.implied and g.unit_key = 'tsp' and 'sugar' = any (g.stems) then
    return case when covers(q, 1, p_amount) then 'count' end;
  elsif g.portions ? q.unit and q.unit <> g.unit_key and not (q.unit = 'whole' and covers(q, 1, p_amount) and g.unit_key in ('small', 'medium', 'large')) then
    return case when covers(q, (g.portions -> q.unit)::numeric, p_amount * g.unit_grams) then 'count' end;
  elsif is_counted(g.unit_key) and covers(q, 1, p_amount) then
    -- "A handful" is not one piece, nor "two slices" two whole ones, unless the caller gave that unit its size.
    return case when q.unit is null or q.unit = g.unit_key or g.sized_by_caller or g.unit_key = 'serving'
                  or not (is_vessel(q.unit) or (q.unit = 'slice' and g.unit_key in ('whole', 'small', 'medium', 'large'))) then 'count' end;
  end if;
  return null;
end $$;

-- Could it have matched? Then its failing to is a contradiction, not just another way to measure.
create function is_comparable(q quantity, g draft_ingredient) returns boolean language plpgsql stable as $$
begin
  return case
    when grams_in(q.unit) is not null then g.unit_grams is not null or q.unit = 'oz'
    when not is_counted(q.unit) then g.unit_ml is not null
    when is_counted(g.unit_key) then q.unit = g.unit_key or not is_vessel(q.unit) or is_vessel(g.unit_key)
    else q.unit is null and q.value > 20 end;
end $$;

create function with_kin(p_stems text[]) returns text[] language plpgsql stable as $$
begin
  return p_stems || array(select kin from food_kin where stem = any (p_stems));
end $$;

-- Is this number one of a label's figures, or part of a name ("7 Up", "half and half")?
create function is_figure_or_name(d draft, q quantity, p_item_position integer) returns boolean language plpgsql stable as $$
begin
  return q.kind in ('time', 'percent')
    or (q.kind = 'basis' and (q.implied or q.value = 1))
    or (q.kind = 'nutrient' and q.label = 'unstored' and (q.unit = 'mg' or q.value < 10))
    or exists (
      select from unnest(d.items) i join unnest(d.ingredients) g on g.item_position = i.position
      where i.position = coalesce(p_item_position, i.position)
        and ((q.kind <> 'energy' and not q.implied and (d.tokens[lower(q.tokens)]).stem = any (i.stems) and q.tokens && region_of(i))
          or (q.kind = 'energy' and (covers(q, case q.unit when 'kj' then kcal_from_kj(1) else 1 end, g.kcal)
                                     or covers(q, case q.unit when 'kj' then kcal_from_kj(1) else 1 end, i.kcal)
                                     or q.value = (g.claimed -> 'kj')::numeric))
          or (q.kind = 'nutrient' and q.value = (to_jsonb(g) ->> q.label)::numeric)
          or (q.kind = 'basis' and (q.value = case when g.per <> 'serving' then 100 end or covers(q, coalesce(grams_in(q.unit), 1), g.serving_g)
                                    or (g.per = 'serving' and (is_counted(q.unit) or covers(q, ml_in(q.unit), g.unit_ml)))))
          or (q.kind = 'amount' and g.claimed ->> 'source' = 'user_stated' and q.value <> g.amount and (
                (coalesce(q.unit, 'cup') = 'cup' and not q.implied and g.claimed @? format('$.* ? (@ == %s)', q.value)::jsonpath)
                or (q.unit in ('g', 'ml') and q.value in (g.serving_g, case when g.per <> 'serving' then 100 end))))));
end $$;

-- The places in d.quantities of the unused numbers that may be this ingredient's amount: those in its item's words,
-- less any that is about another food.
create function amount_candidates(d draft, i draft_item, g draft_ingredient) returns integer[] language plpgsql stable as $$
declare
  v_region int4multirange := region_of(i);
  v_is_part boolean := i.parts > 1 and not d.is_correction;
  v_own text[];
  v_dish text[];
  v_places integer[] := '{}'::integer[];
  q quantity;
begin
  for v_at in 1 .. cardinality(d.quantities) loop
    q := d.quantities[v_at];
    if not q.used and not q.tokens <@ d.ignored and (q.tokens && v_region or ((v_is_part or (i.from_photo and i.span is null)) and not q.tokens && d.quoted))
       and (q.kind = 'amount' or (q.kind = 'nutrient' and d.tokens[upper(q.tokens) - 1].stem = any (g.stems))) then
      v_places := v_places || v_at;
      -- Amounts come in the order of their foods, so the right one is among the first that are still free.
      exit when cardinality(v_places) = 50;
    end if;
  end loop;
  if v_places = '{}' or (i.parts = 1 and not i.shares_quote) then
    return v_places;
  end if;

  v_own := with_kin(case when i.parts = 1 then i.stems else g.stems end);
  v_dish := case when v_is_part then stems_of(i.name) else '{}' end;
  return array(
    select place
    from unnest(v_places) place, lateral (select (d.quantities[place]).*) n,
      lateral (select coalesce(bool_or(is_naming(t) and t.stem = any (v_own)), false) as names_it,
                      coalesce(bool_or(is_naming(t) and t.stem <> all (v_own) and t.stem = any (d.food_stems)), false) as names_another,
                      coalesce(bool_or(is_naming(t) and t.stem <> all (v_own) and (t.role = 'dish' or t.stem = any (v_dish))
                                       and t.at >= upper(n.tokens)), false) as precedes_dish
               from unnest(d.tokens[lower(n.subject):upper(n.subject) - 1]) t) said
    where case
      when n.tokens && i.answers or not v_is_part then names_it or not names_another
      -- The number in "a ham sandwich" or "300 g lasagne" is the whole dish's.
      when precedes_dish then false
      when n.tokens && v_region then names_it or not (names_another or n.counts and n.unit is null)
      else names_it end
    order by place);
end $$;

-- Looks for the ingredient's amount among the candidates: outright, or as "2 x 150 g" or "half of 300 g".
create function stated_amount(
  p_quantities quantity[], p_places integer[], g draft_ingredient, p_zone text, out how text, out used integer[]
) language plpgsql stable as $$
declare
  v_hows text[] := '{}'::text[];
  v_how text;
  v_at integer;
  v_times integer;
  q quantity;
begin
  used := '{}'::integer[];
  foreach v_at in array p_places loop
    q := p_quantities[v_at];
    v_how := how_stated(q, g, g.amount, p_zone);
    if v_how <> all (v_hows) and v_how is not null then
      v_hows := v_hows || v_how;
      used := used || v_at;
    end if;
  end loop;
  -- "Two 330 ml cans": the count is matched, and this is the size of one.
  if (v_hows = '{count}' or g.count_kept) and is_counted(g.unit_key) then
    foreach v_at in array p_places loop
      continue when is_counted(p_quantities[v_at].unit);
      v_how := how_stated(p_quantities[v_at], g, 1, p_zone);
      if v_how is not null then
        v_hows := v_hows || v_how;
        used := used || v_at;
        exit;
      end if;
    end loop;
  end if;
  how := case when 'weight' = any (v_hows) then 'weight' when 'volume' = any (v_hows) then 'volume' else v_hows[1] end;
  if how is not null then
    return;
  end if;

  foreach v_times in array p_places[:12] loop
    continue when not is_counted(p_quantities[v_times].unit) or p_quantities[v_times].value in (0, 1) or p_quantities[v_times].value > 20;
    foreach v_at in array array_remove(p_places[:12], v_times) loop
      how := how_stated(p_quantities[v_at], g, ratio(g.amount, p_quantities[v_times].value), p_zone);
      if how is not null then
        used := array[v_times, v_at];
        return;
      end if;
    end loop;
  end loop;
end $$;

create function is_vague(d draft, i draft_item) returns boolean language plpgsql stable as $$
begin
  return exists (select from unnest(d.tokens) t where t.role = 'vague' and not t.at <@ d.ignored
                 and (t.at <@ region_of(i) or t.at = lower(i.span) - 1
                      or (t.at = lower(i.span) - 2 and (d.tokens[t.at + 1]).meaning = 'of')));
end $$;

create function is_exact(g draft_ingredient) returns boolean language sql immutable as $$
  select coalesce(g.stated = 'weight' or (g.stated = 'volume' and g.per = '100ml'), false)
$$;

-- After "320 kcal per cup", a cup is a serving. This is only for matching the amount.
create function with_serving_as_said(d draft, i draft_item, g draft_ingredient) returns draft_ingredient language plpgsql stable as $$
begin
  if g.per = 'serving' and g.unit_key = 'serving' and g.unit_ml is null and g.source = 'user_stated' then
    g.unit_ml := (select min(q.value * ml_in(q.unit)) from unnest(d.quantities) q where q.kind = 'basis' and q.tokens && region_of(i));
  end if;
  return g;
end $$;

create function with_amount_matched(d draft, p_ingredient integer) returns draft language plpgsql stable as $$
declare
  g draft_ingredient := d.ingredients[p_ingredient];
  i draft_item := d.items[g.item_position];
  v_places integer[] := amount_candidates(d, i, g);
  v_match record := stated_amount(d.quantities, v_places, with_serving_as_said(d, i, g), (d.member).timezone);
  v_left integer[] := '{}'::integer[];
  v_hedged boolean := false;
  v_at integer;
  q quantity;
begin
  g.stated := v_match.how;
  g.number_said := g.stated is not null;
  g.in_vessel := is_vessel(g.unit_key);
  foreach v_at in array v_places loop
    q := d.quantities[v_at];
    if v_at = any (v_match.used) then
      d.quantities[v_at].used := true;
      v_hedged := v_hedged or q.hedged;
      -- An amount given in an answer takes the place of the one first said.
      i.amount_answered := i.amount_answered or q.tokens && i.answers;
    elsif g.stated is not null or is_figure_or_name(d, q, i.position) then
      continue;
    else
      v_left := v_left || v_at;
      if is_comparable(q, g) and not (q.implied and q.unit is null and q.tokens && i.answers) then
        i.contradicted := true;
        i.spoken_kcal := ratio(kcal_eaten(g) * q.value, g.amount) * case
          when is_counted(q.unit) then 1
          else coalesce(ratio(grams_in(q.unit), g.unit_grams), ratio(spoken_ml(q, g, (d.member).timezone), g.unit_ml)) end;
        i.answer_contradicted := i.answer_contradicted or q.tokens && i.answers;
      end if;
    end if;
    g.in_vessel := g.in_vessel or is_vessel(q.unit);
  end loop;

  -- The same food twice on one quote needs a number for each.
  if g.stated is null and i.shares_quote
     and exists (select from unnest(d.items) o where o.position < i.position and o.name_key = i.name_key and o.span && i.span) then
    i.contradicted := true;
  elsif g.stated is null and i.parts = 1 and v_left = '{}' and g.amount = 1 and is_counted(g.unit_key)
     and not g.count_kept is true and not is_vague(d, i) then
    g.stated := 'count';
  elsif g.stated is null and i.parts = 1 and cardinality(v_left) = 1 and not i.contradicted is true
        and d.quantities[v_left[1]].value > 0 and d.quantities[v_left[1]].value < 1000 then
    i.count_place := v_left[1];
  end if;
  -- A label's serving is as good as a weight, unless its figure is hedged too.
  g.estimated := coalesce(g.estimated, false) or v_hedged or not (is_exact(g) or (
    g.stated is not null and (g.number_said or i.span is not null) and g.unit_key = 'serving' and g.source in ('user_stated', 'barcode') and not g.sized_by_caller and not g.in_vessel
    and not exists (select from unnest(d.quantities) n where n.hedged and n.kind <> 'time' and n.tokens && region_of(i))));
  d.ingredients[p_ingredient] := g;
  d.items[g.item_position] := i;
  return d;
end $$;

create function with_amounts_matched(d draft) returns draft language plpgsql stable as $$
begin
  for v_item in 1 .. cardinality(d.items) loop
    if d.is_correction then
      d.items[v_item].shares_quote := (select count(span) > 1 from unnest(d.items)) or d.problems = '[]' and exists (
        select from unnest(d.items) kept, unnest(d.tokens) t
        where kept.is_copy and is_naming(t) and t.stem = any (kept.stems) and t.stem <> all (d.items[v_item].stems));
    end if;
    d := with_fraction_matched(d, v_item);
  end loop;
  if cardinality(d.ingredients) * cardinality(d.quantities) > 150000 then
    perform fail('too_large', 'items: %s ingredients are too many to match with %s numbers. Log this in several calls.',
                 cardinality(d.ingredients)::text, cardinality(d.quantities)::text);
  end if;
  if exists (select from unnest(d.items) where shares_quote or parts > 1) then
    d.quantities := with_subjects(d.quantities, d.tokens);
    d.food_stems := array(select stem from unnest(d.tokens) intersect select unnest(stems) from unnest(d.ingredients));
  end if;
  for v_at in 1 .. cardinality(d.ingredients) loop
    if d.ingredients[v_at].stated is null then
      d := with_amount_matched(d, v_at);
    end if;
  end loop;
  return d;
end $$;
