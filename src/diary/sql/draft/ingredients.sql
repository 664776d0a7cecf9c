-- No food clears the figures, so that a corrected name never keeps those of the old one.
create function with_food(g draft_ingredient, f food) returns draft_ingredient language sql stable as $$
  select jsonb_populate_record(g, to_jsonb(coalesce(f, jsonb_populate_record(null::food, '{}'))) - 'name')
$$;

-- Null for an ingredient that is not resolved yet.
create function kcal_eaten(g draft_ingredient) returns numeric language sql immutable as $$
  select g.kcal * g.unit_share * g.units_eaten
$$;

-- How many times one unit holds the basis, where the food says so without a weight.
create function own_unit_share(g draft_ingredient) returns numeric language sql immutable as $$
  select case when g.per = 'serving' and g.unit_key = 'serving' and g.whole_share is null then 1
    when g.caller_size_wins is not true or (g.per = 'serving' and g.serving_g is null) then
      (g.shares -> case when g.whole_share is not null and g.unit_key in ('batch', 'pot', 'recipe') then 'whole' else g.unit_key end)::numeric end
$$;

-- What one unit weighs by the food's own data, without the caller's help.
create function own_unit_grams(g draft_ingredient) returns numeric language sql immutable as $$
  select coalesce(grams_in(g.unit_key), case when g.caller_size_wins is not true then coalesce(
    own_unit_share(g) * case g.per when '100g' then 100 when 'serving' then g.serving_g else 100 * g.density end,
    case when g.unit_key = 'serving' and g.whole_share is null then g.serving_g end,
    (g.portions -> g.unit_key)::numeric, ml_in(g.unit_key) * g.density) end)
$$;

-- Brings the unit to the food's basis. unit_share stays null where that would take a guess.
create function measured(g draft_ingredient) returns draft_ingredient language plpgsql immutable as $$
declare
  v_own_grams numeric := own_unit_grams(g);
  v_own_ml numeric := coalesce(ml_in(g.unit_key), case when g.per = '100ml' then 100 * own_unit_share(g) end, ratio(v_own_grams, g.density));
begin
  g.unit_grams := coalesce(v_own_grams, g.grams_per_unit, g.ml_per_unit * g.density);
  g.unit_ml := coalesce(v_own_ml, g.ml_per_unit, ratio(g.unit_grams, g.density));
  -- Nothing edible is this dense: grams_per_unit was the weight of the whole amount.
  if v_own_grams is null and g.unit_grams > 2.5 * v_own_ml then
    g.unit_grams := null;
  elsif v_own_ml is null and grams_in(g.unit_key) is not null and g.unit_ml > 2.5 * g.unit_grams then
    g.unit_ml := null;
  end if;
  if g.per = '100ml' then
    g.unit_share := g.unit_ml * 0.01;
    g.sized_by_caller := v_own_ml is null;
  elsif own_unit_share(g) is not null then
    g.unit_share := own_unit_share(g);
    g.sized_by_caller := false;
  else
    g.unit_share := case when g.per = '100g' then g.unit_grams * 0.01 else ratio(g.unit_grams, g.serving_g) end;
    g.sized_by_caller := v_own_grams is null;
  end if;
  g.unit_of_whole := ratio(g.unit_share, g.whole_share);
  return g;
end $$;

-- As measured, but a size that the caller left out comes from the last time that the member used this unit.
create function measured_as_usual(p_member users, g draft_ingredient) returns draft_ingredient language plpgsql stable as $$
begin
  g := measured(g);
  if g.unit_share is null and g.kcal is not null and coalesce(g.grams_per_unit, g.ml_per_unit) is null then
    select unit_grams, unit_ml into g.grams_per_unit, g.ml_per_unit
    from recent_ingredients(p_member.id, g.name_key) where unit_key = g.unit_key limit 1;
    g.size_known := found;
    g := measured(g);
  end if;
  return g;
end $$;

create function with_fraction(g draft_ingredient, i draft_item) returns draft_ingredient language plpgsql as $$
begin
  g.item_position := i.position;
  g.units_eaten := ratio(g.amount * i.numerator, i.denominator);
  if greatest(g.unit_grams, g.unit_ml) * g.units_eaten > 20000 or (g.per = 'serving' and g.unit_share * g.units_eaten > 1000)
     or g.unit_share > 1e9 then
    perform fail('too_large', '%s.amount: %s %s of %s is over the limit of 20 kg, or 1,000 servings, of one ingredient. Check the unit.',
                 g.field, g.amount::text, g.unit, quoted(g.name));
  end if;
  return g;
end $$;

create function named(g draft_ingredient, p_name text) returns draft_ingredient language plpgsql immutable as $$
begin
  g.name := p_name;
  g.name_key := name_key(p_name);
  g.stems := stems_of(p_name);
  return g;
end $$;

-- "A mini doughnut" and "a family size bag" are nothing like the usual one. Nor is "a whole sea bass", whose usual one is a fillet.
create function has_unusual_size(d draft, i draft_item, g draft_ingredient) returns boolean language plpgsql immutable as $$
begin
  if not is_counted(g.unit_key) or i.parts <> 1 or i.shares_quote or i.span is null then
    return false;
  end if;
  return (
    select bool_or(t.stem <> all (g.stems || string_to_array(g.unit_key, ' ')) and not is_negated(d, t.at)
        and (t.stem in ('mini', 'jumbo', 'tiny', 'huge', 'giant', 'personal')
             or (t.stem in ('family', 'party', 'sharing', 'share', 'king', 'fun', 'bite', 'snack') and d.tokens[t.at + 1].stem in ('size', 'sized'))
             or (t.stem in ('family', 'party', 'sharing', 'share', 'big', 'large') and d.tokens[t.at + 1].stem in ('bag', 'pack', 'packet') and g.unit_key = d.tokens[t.at + 1].stem)))
      or (g.portions -> g.unit_key = g.portions -> 'fillet' and bool_or(t.meaning = 'whole')
          and not bool_or(t.stem in ('fillet', 'filet', 'steak', 'breast', 'piece', 'portion', 'serving')))
    from unnest(d.tokens[lower(i.span):upper(i.span) - 1]) t) is true;
end $$;

-- Did the user give this size themselves ("a 330 ml can"), confirm it when asked, or name one that the food lacks ("a mini naan")?
create function size_is_the_users(d draft, i draft_item, g draft_ingredient) returns boolean language plpgsql stable as $$
begin
  if coalesce(g.grams_per_unit, g.ml_per_unit) is null then
    return false;
  end if;
  return (i.from_photo or (is_counted(g.unit_key) and is_answered(i, 'missing_quantity')) or exists (
    select from unnest(d.tokens) t
    where t.at <@ region_of(i) and i.parts = 1 and coalesce(t.meaning, t.stem) in ('small', 'large', 'mini', 'jumbo', 'thick', 'thin', 'tiny', 'huge', 'giant')
      and (g.portions ? coalesce(t.meaning, t.stem) and g.unit_key = coalesce(t.meaning, t.stem)) is not true) or exists (
    select from unnest(d.quantities) q, unnest(array[1, g.amount]) times
    where q.kind = 'amount' and q.tokens && region_of(i) and q.unit is distinct from g.unit_key
      and (covers(q, grams_in(q.unit), times * g.grams_per_unit) or covers(q, spoken_ml(q, g, (d.member).timezone), times * g.ml_per_unit))));
end $$;

create function new_ingredient(d draft, i draft_item, p_spec jsonb, p_field text) returns draft_ingredient
language plpgsql as $$
declare
  g draft_ingredient := jsonb_populate_record(null::draft_ingredient, p_spec);
begin
  g.field := p_field;
  g.amount := trim_scale(g.amount);
  g.unit_key := unit_key(g.unit, (d.member).timezone, p_field || '.unit');
  g := resolved(d, i, g, p_spec);
  -- The food's own size is set aside, so with none from the caller the amount is unresolved.
  if g.source = 'reference' and has_unusual_size(d, i, g) then
    g.caller_size_wins := true;
    return with_fraction(measured(g), i);
  end if;
  g.caller_size_wins := size_is_the_users(d, i, g);
  return with_fraction(measured_as_usual(d.member, g), i);
end $$;

-- An ingredient of an earlier log, with its frozen figures and its amount taken as given.
create function copied_ingredient(p_stored item_ingredients, p_field text) returns draft_ingredient
language plpgsql stable as $$
begin
  return jsonb_populate_record(null::draft_ingredient, to_jsonb(p_stored) || jsonb_build_object(
    'field', p_field, 'stems', stems_of(p_stored.name), 'stated', 'kept', 'figures_known', true, 'size_known', true, 'is_frozen', true));
end $$;
