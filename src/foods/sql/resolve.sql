-- Which food an ingredient is. The order is that of docs/foods.md.

-- Is a model's figure near enough to the reference for the reference to be what it meant? Null if they can't be compared.
create function agrees_with(p_recalled draft_ingredient, p_reference draft_ingredient) returns boolean language sql immutable as $$
  select abs(p_recalled.kcal * p_recalled.unit_share - p_reference.kcal * p_reference.unit_share)
           <= greatest(0.2 * p_reference.kcal, 15) * p_reference.unit_share
$$;

-- Resolves an ingredient that has an everyday name. p_recalled holds the model's figures, if it gave any.
create function resolved_as_everyday(d draft, i draft_item, g draft_ingredient, p_food text, p_recalled food)
returns draft_ingredient language plpgsql stable as $$
declare
  v_spoken record := spoken_words(d, i, g);
  v_spoken_food text := case when not stems_of(v_spoken.name) <@ g.stems then everyday_food(v_spoken.name, name_key(v_spoken.name)) end;
  v_has_own_fat boolean := mentions_cooking_fat(d, i);
  v_picks text[];
  v_recalled draft_ingredient;
  c chosen_reading;
begin
  if 'skinless' = any (v_spoken.stems) then
    v_spoken_food := coalesce((select food from everyday_names where name_key = name_key('skinless ' || g.name)), v_spoken_food);
  end if;
  -- The user said "brown rice" or "dried apricots", and the caller shortened it.
  if v_spoken_food <> p_food and name_words(p_food) <@ stems_of(v_spoken.name) then
    p_food := v_spoken_food;
    g := named(g, p_food);
  end if;
  -- "40 g oats cooked in water" may be a dry weight, so there the words don't overrule a caller who says that it is.
  if (reading_words(g.stems)).state <> 'cooked' and not d.is_correction and not exists (
       select from unnest(d.tokens) t where t.meaning = 'cooked' and (t.at <@ i.answers or (t.at <@ i.span and (d.tokens[t.at + 1]).role <> 'connective'))) then
    v_spoken.stems := array(select stem from unnest(v_spoken.stems) stem where stem <> all (state_words('cooked')));
  end if;
  -- A caller who sends scrambled eggs as raw ones and butter has taken the dish apart.
  if v_has_own_fat and (reading_words(g.stems)).state = 'uncooked' and is_counted(g.unit_key) then
    v_spoken.stems := array_remove(array_remove(v_spoken.stems, 'scrambled'), 'fried');
  end if;
  c := choose_reading(d.member, p_food, v_spoken.stems, g);
  if ((reading_words(g.stems)).state <> (reading_words(v_spoken.stems)).state or ((c.reading).state = 'cooked' and (reading_words(g.stems)).state <> 'cooked'))
     and not has_state(c.reading, (reading_words(g.stems)).state) then
    g := named(g, concat_ws(', ', p_food, nullif((c.reading).label, '')));
  end if;
  g := with_food(g, reading_food(c.reading));
  v_picks := array(select unnest(string_to_array(phrase, ' ')) from unnest((c.reading).picked_by) phrase where string_to_array(phrase, ' ') <@ v_spoken.stems);
  g.stems := g.stems || v_picks || array(select unnest(words) from everyday_names where food = p_food and words <@ array(select stem from unnest(d.tokens)));

  -- "2 chicken thighs" counts thighs.
  g.portions := with_whole(g.portions, array(select unnest(name_words(g.name)) except select unnest(name_words(p_food))));
  p_recalled.portions := g.portions;
  p_recalled.density := g.density;
  if words_rule_out(d, i, g, v_spoken.stems, c.reading) then
    return with_food(g, p_recalled);
  elsif p_recalled.kcal is not null then
    v_recalled := measured(with_food(g, p_recalled));
    if not coalesce(agrees_with(v_recalled, measured(g)), v_recalled.unit_share is null) then
      -- A serving of unknown size can be any size.
      if p_recalled.per <> 'serving' or coalesce(p_recalled.serving_g, g.grams_per_unit) is not null then
        v_recalled.reference_kcal := g.kcal * (measured(g)).unit_share;
        v_recalled.reference_food := p_food;
      end if;
      return v_recalled;
    end if;
  end if;

  g.claimed := null;
  if c.question is not null and not i.from_photo and not is_answered(i, c.question) then
    g.reading_gap := reading_gap(g, c);
  end if;
  -- A material question has to be answered or accepted before this is stored.
  if c.given or is_answered(i, c.question)
     or (d.tokens <> '{}' and (g.reading_gap).spread * i.numerator >= (d.member).materiality_kcal * i.denominator) then
    g.everyday_food := p_food;
    g.reading := (c.reading).label;
  end if;
  g.reading_settled := c.question is null;
  g.remark := nullif(concat_ws('; ',
    case when (c.reading).stand_in then format('%s uses the figures of a similar food', g.name) || coalesce(' (' || nullif((c.reading).label, '') || ')', '')
         -- A pizza's size is reported with its weight.
         when c.is_assumed and (c.reading).label !~ '^(one slice|a whole)' then format('took %s as %s', p_food, (c.reading).label) end,
    case when not d.is_correction then unheeded_words_remark(v_spoken.name, g) end,
    case when v_has_own_fat and (c.reading).label ~ '^(fried|scrambled|roasted in oil|with milk and butter)$'
      then format('the figures for %s already include cooking fat', g.name) end), '');
  -- A recipe's ingredients are more often weighed raw, and it asks no questions.
  if d.recipe_key <> '' and (c.reading).state = 'cooked' and (reading_words(g.stems)).state is null and coalesce(g.remark, '') !~ 'cooked'
     and exists (select from everyday_readings where food = p_food and state <> 'cooked') then
    g.remark := concat_ws('; ', g.remark, format('took the weight of %s as cooked', p_food));
  end if;
  return g;
end $$;

-- An id is taken as it is, but not in silence where the words, or the food's own figures, speak against it.
create function with_id_checked(d draft, i draft_item, g draft_ingredient) returns draft_ingredient language plpgsql stable as $$
declare
  v_state text;
  c chosen_reading;
begin
  if g.source = 'barcode' and atwater_misses(g.kcal, g.protein_g, g.carbs_g, g.fat_g, g.fiber_g, g.polyols_g, g.alcohol_g, 20) <> 0 then
    g.remark := format('the energy on record for %s does not fit its macros, so check the label', g.name);
  end if;
  c.reading := (select r from everyday_readings r where food_id = g.food_id and state is not null and asks = 'prep_state' order by food limit 1);
  if (c.reading).food is not null and not i.from_photo and not is_answered(i, 'prep_state') then
    v_state := (reading_words((spoken_words(d, i, g)).stems)).state;
    if (v_state = 'cooked') <> ((c.reading).state = 'cooked') then
      c.question := 'prep_state';
      g.reading_gap := reading_gap(g, c);
    end if;
  end if;
  return g;
end $$;

-- A can of chickpeas is the canned reading, and a tin of tomatoes is another food than a tomato.
create function as_canned(g draft_ingredient) returns draft_ingredient language plpgsql stable as $$
declare
  v_name text := 'canned ' || g.name;
  v_food text := everyday_food(v_name, name_key(v_name));
begin
  if v_food = everyday_food(g.name, g.name_key) then
    g.stems := g.stems || 'canned'::text;
  elsif v_food is not null then
    g := named(g, v_name);
  end if;
  return g;
end $$;

-- Gives an ingredient its name and figures from the food, food_id and nutrition in p_spec. kcal stays null if nothing fits.
create function resolved(d draft, i draft_item, g draft_ingredient, p_spec jsonb) returns draft_ingredient
language plpgsql as $$
declare
  v_given food;
  v_saved food;
  v_everyday text;
begin
  if p_spec ? 'food_id' then
    v_saved := food_by_id(d.member, p_spec ->> 'food_id', g.field || '.food_id');
    perform require_not_removed(d.member, v_saved.food_id, g.field || '.food_id');
    g.figures_known := v_saved.food_id like 'past\_%';
    if p_spec ? 'food' then
      v_saved := coalesce(reading_food(reading_named(v_saved.food_id, p_spec ->> 'food')), v_saved);
    end if;
    return with_id_checked(d, i, with_food(named(g, coalesce(p_spec ->> 'food', left(v_saved.name, 200))), v_saved));
  elsif not p_spec ? 'food' then
    perform fail('invalid_argument', '%s needs food (a name) or food_id.', g.field);
  end if;
  g := named(g, p_spec ->> 'food');
  g.figures_known := false;

  if p_spec ? 'nutrition' then
    v_given := food_as_given(p_spec -> 'nutrition', case when g.unit_key = 'serving' then g.ml_per_unit end, g.field || '.nutrition');
    if v_given.source = 'user_stated' and not (i.from_photo or d.recipe_key is not null or energy_is_said(d, i, v_given.kcal, g.amount)) then
      v_given.source := 'llm_estimate';
    end if;
  end if;
  if v_given.source is distinct from 'user_stated' and g.name_key is distinct from d.recipe_key then
    v_saved := household_food_named(d.member, g.name_key, d.recipe_key is null);
    -- "Dry rice" is not the household's pot of rice.
    if v_saved.whole_share is not null and (reading_words((spoken_words(d, i, g)).stems)).state <> 'cooked'
       and (reading_words(g.stems)).state is null and everyday_food(g.name, g.name_key) is not null then
      v_saved := null;
    end if;
    if v_saved.food_id is not null then
      g.remark := format('used the saved %s %s', split_part(v_saved.food_id, '_', 1), quoted(v_saved.name));
      return with_food(g, v_saved);
    end if;
  end if;

  if g.unit_key in ('can', 'tin') and not g.stems && '{canned,tinned}' and v_given.source is distinct from 'user_stated' then
    g := as_canned(g);
  end if;
  g.claimed := p_spec -> 'nutrition';
  v_everyday := case when v_given.source is distinct from 'user_stated' then everyday_food(g.name, g.name_key) end;
  if v_everyday is not null then
    return resolved_as_everyday(d, i, g, v_everyday, v_given);
  elsif v_given.kcal is not null then
    return with_food(g, v_given);
  end if;
  v_saved := last_logged_food(d.member, g.name_key);
  g.figures_known := v_saved.food_id is not null;
  if not g.figures_known or (d.recipe_key is not null and v_saved.food_id like 'batch\_%') then
    v_saved := reference_food((select min(food_id) from reference_foods where name_key = g.name_key having count(*) = 1));
  end if;
  return with_food(g, v_saved);
end $$;
