-- An ingredient, from the caller's arguments or from an earlier log.

-- A unit that is not listed, or not of this kind, is some word for one of a food.
create function unit_named(p_unit text, p_kind text default null) returns units language plpgsql stable as $$
begin
  return coalesce((select known from units known where unit = p_unit and kind = coalesce(p_kind, kind)),
                  row(p_unit, 'each', null, null, null, null, false, false, false)::units);
end $$;

create function unit_of(p_part part) returns units language sql stable as $$
  select unit_named(p_part.base_unit, p_part.unit_kind)
$$;

create function with_base_unit(p_part part, p_unit units) returns part language plpgsql immutable as $$
begin
  p_part.base_unit := p_unit.unit;
  p_part.unit_kind := p_unit.kind;
  p_part.unit_g := p_unit.grams;
  p_part.unit_ml := p_unit.ml;
  return p_part;
end $$;

create function with_unit(p_part part, p_unit text, p_country text) returns part language plpgsql stable as $$
declare
  v_base units;
  v_words text[];
begin
  p_part.unit := p_unit;
  p_part.unit_size := null;
  select * into v_base from units
  where unit = coalesce((select unit from unit_names where name = p_unit and country = p_country), p_unit);
  if found then
    p_part.unit_key := v_base.unit;
    return with_base_unit(p_part, v_base);
  end if;
  p_part.unit_key := unit_key(p_unit, p_country, p_part.field || '.unit');
  -- "Large slice" is a slice, of a size, but a heaped spoon is no measure.
  v_words := string_to_array(p_part.unit_key, ' ');
  v_base := unit_named(v_words[cardinality(v_words)]);
  if cardinality(v_words) > 1 then
    p_part.unit_size := (select value from facets
                         where value = any (trim_array(v_words, 1)) and facet = 'size' limit 1);
    if is_measured(v_base.kind) then
      v_base := unit_named(v_base.unit, 'each');
    end if;
  end if;
  return with_base_unit(p_part, v_base);
end $$;

-- Gives a part its name, and the figures that p_spec's food_id or nutrition name.
create function with_figures(p_member users, p_part part, p_spec jsonb) returns part language plpgsql as $$
declare
  v_food food;
  v_reading readings;
begin
  p_part.name := p_spec ->> 'food';
  p_part.origin := 'name';
  if p_spec ? 'food_id' then
    v_food := food_by_id(p_member, p_spec ->> 'food_id', p_part.field || '.food_id');
    perform require_not_removed(p_member, v_food.food_id, p_part.field || '.food_id');
    if p_part.name is not null then
      v_reading := reading_named(v_food.food_id, p_part.name);
      v_food := case when v_reading.id is null then v_food
                     -- A row that is picked under its own name stands in for nothing.
                     when v_reading.stand_in and stems_of(v_food.name) @> stems_of(p_part.name)
                       then food_from_row(v_reading, v_food.food_id)
                     when v_food.food_id in (v_reading.food_id, v_reading.first_food_id) then reading_food(v_reading)
                     else food_from_row(v_reading, v_food.food_id) end;
    end if;
    v_food := form_measured_in(v_food, unit_of(p_part), p_part.amount);
    p_part.name := coalesce(p_part.name, stored_text(v_food.name));
    p_part.origin := 'id';
  elsif p_part.name is null then
    perform fail('invalid_argument', '%s needs food (a name) or food_id.', p_part.field);
  elsif p_spec ? 'nutrition' then
    v_food := food_as_given(p_part.name, p_spec -> 'nutrition',
                            case when p_part.unit_key = 'serving' then p_part.ml_per_unit end, country_of(p_member),
                            p_part.field || '.nutrition');
    if p_part.unit_key = 'serving' and p_part.ml_per_unit is null then
      p_part.grams_per_unit := coalesce(p_part.grams_per_unit, v_food.serving_g);
    end if;
    p_part.kj := (p_spec #> '{nutrition,kj}')::numeric;
    p_part.origin := 'caller';
  end if;
  p_part.food := v_food;
  p_part.name_key := name_key(p_part.name);
  return p_part;
end $$;

create function new_part(p_member users, p_spec jsonb, p_field text) returns part language plpgsql as $$
declare
  v_part part;
begin
  v_part.field := p_field;
  v_part.amount := trim_scale((p_spec -> 'amount')::numeric);
  v_part.grams_per_unit := (p_spec -> 'grams_per_unit')::numeric;
  v_part.ml_per_unit := (p_spec -> 'ml_per_unit')::numeric;
  v_part.is_estimated := p_spec @> '{"estimated": true}';
  v_part.is_gross := (p_spec -> 'gross')::boolean;
  v_part.waste_g := (p_spec -> 'waste_g')::numeric;
  if p_spec ? 'allergens' then
    v_part.allergens := nullif(array_remove(allergen_names(text_list(p_spec -> 'allergens')), 'none'), '{}');
  end if;
  return with_figures(p_member, with_unit(v_part, p_spec ->> 'unit', country_of(p_member)), p_spec);
end $$;

-- An ingredient of an earlier log, with its frozen figures and its amount taken as given.
create function kept_part(p_stored item_ingredients, p_field text) returns part language plpgsql stable as $$
declare
  v_part part;
begin
  v_part.field := p_field;
  v_part.name := p_stored.name;
  v_part.name_key := p_stored.name_key;
  v_part.origin := 'kept';
  v_part.food := frozen_food(p_stored);
  v_part.amount := p_stored.amount;
  v_part.unit := p_stored.unit;
  v_part.unit_key := p_stored.unit_key;
  v_part.is_estimated := p_stored.estimated;
  v_part.allergens := p_stored.allergens;
  v_part.kept := p_stored;
  v_part.keeps_amount := true;
  v_part.keeps_size := true;
  return with_base_unit(v_part, unit_named(p_stored.unit_key));
end $$;
