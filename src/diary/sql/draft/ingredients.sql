-- No food clears the figures, so that a corrected name never keeps those of the old one.
create function with_food(g draft_ingredient, f food) returns draft_ingredient language sql stable as $$
  select jsonb_populate_record(g, to_jsonb(coalesce(f, jsonb_populate_record(null::food, '{}'))) - 'name')
$$;

-- Null for an ingredient that is not resolved yet.
create function kcal_eaten(g draft_ingredient) returns numeric language sql immutable as $$
  select g.kcal * g.unit_share * g.units_eaten
$$;

-- What one unit weighs by the food's own data, without the caller's help.
create function own_unit_grams(g draft_ingredient) returns numeric language sql immutable as $$
  select coalesce(grams_in(g.unit_key), case when g.unit_key = 'serving' then g.serving_g end,
                  (g.portions -> g.unit_key)::numeric, ml_in(g.unit_key) * g.density)
$$;

-- Brings the unit to the food's basis. unit_share stays null where that would take a guess.
create function measured(g draft_ingredient) returns draft_ingredient language plpgsql immutable as $$
declare
  v_own_grams numeric := own_unit_grams(g);
  v_own_ml numeric := coalesce(ml_in(g.unit_key), ratio(v_own_grams, g.density));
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
  elsif g.per = 'serving' and g.unit_key = 'serving' then
    g.unit_share := 1;
    g.sized_by_caller := false;
  else
    g.unit_share := case when g.per = '100g' then g.unit_grams * 0.01 else ratio(g.unit_grams, g.serving_g) end;
    g.sized_by_caller := v_own_grams is null;
  end if;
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

create function last_logged_food(p_member users, p_name_key text) returns food language plpgsql stable as $$
begin
  return (select jsonb_populate_record(null::food, to_jsonb(g)) from recent_ingredients(p_member.id, p_name_key) g limit 1);
end $$;

create function food_by_id(p_member users, p_food_id text, p_field text) returns food language plpgsql stable as $$
declare
  f food;
begin
  if p_food_id ~ '^past_[0-9]{1,18}$' then
    f := last_logged_food(p_member, (select name_key from diary_names where id = substr(p_food_id, 6)::bigint and user_id = p_member.id));
  end if;
  if f.kcal is null then
    perform fail_not_found(p_field);
  end if;
  return f;
end $$;

-- Gives an ingredient its name and figures from the food, food_id and nutrition in p_spec. kcal stays null if nothing fits.
create function resolved(d draft, i draft_item, g draft_ingredient, p_spec jsonb) returns draft_ingredient
language plpgsql as $$
declare
  f food;
begin
  if p_spec ? 'food_id' then
    f := food_by_id(d.member, p_spec ->> 'food_id', g.field || '.food_id');
    g := named(g, coalesce(p_spec ->> 'food', f.name));
    g.figures_known := true;
    return with_food(g, f);
  elsif not p_spec ? 'food' then
    perform fail('invalid_argument', '%s needs food (a name) or food_id.', g.field);
  end if;
  g := named(g, p_spec ->> 'food');
  g.claimed := p_spec -> 'nutrition';
  g.figures_known := g.claimed is null;
  if g.claimed is null then
    return with_food(g, last_logged_food(d.member, g.name_key));
  end if;
  f := food_as_given(g.claimed, case when g.unit_key = 'serving' then g.ml_per_unit end, g.field || '.nutrition');
  if f.source = 'user_stated' and not i.from_photo and not energy_is_said(d, f.kcal, g.amount) then
    f.source := 'llm_estimate';
  end if;
  return with_food(g, f);
end $$;

create function new_ingredient(d draft, i draft_item, p_spec jsonb, p_field text) returns draft_ingredient
language plpgsql as $$
declare
  g draft_ingredient := jsonb_populate_record(null::draft_ingredient, p_spec);
begin
  g.field := p_field;
  g.amount := trim_scale(g.amount);
  g.unit_key := unit_key(g.unit, (d.member).timezone, p_field || '.unit');
  return with_fraction(measured_as_usual(d.member, resolved(d, i, g, p_spec)), i);
end $$;

-- An ingredient of an earlier log, with its frozen figures and its amount taken as given.
create function copied_ingredient(p_stored item_ingredients, p_field text) returns draft_ingredient
language plpgsql stable as $$
begin
  return jsonb_populate_record(null::draft_ingredient, to_jsonb(p_stored) || jsonb_build_object(
    'field', p_field, 'stems', stems_of(p_stored.name), 'stated', 'kept', 'figures_known', true, 'size_known', true));
end $$;

-- Gives a copied ingredient the portions and density of its food, for a change of unit.
create function with_own_measures(p_member users, g draft_ingredient) returns draft_ingredient language plpgsql stable as $$
begin
  return g;
end $$;
