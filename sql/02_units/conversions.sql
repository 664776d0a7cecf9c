create function grams_in(p_unit text) returns numeric language plpgsql stable as $$
begin
  return (select grams from units where unit = p_unit);
end $$;

create function ml_in(p_unit text) returns numeric language plpgsql stable as $$
begin
  return (select ml from units where unit = p_unit);
end $$;

-- A unit that is not listed is some word for one of a food, such as "cookie".
create function unit_kind(p_unit text) returns text language plpgsql stable as $$
begin
  return coalesce((select kind from units where unit = p_unit), 'each');
end $$;

create function is_measured(p_unit_kind text) returns boolean language sql immutable as $$
  select coalesce(p_unit_kind in ('weight', 'volume'), false)
$$;

-- Slices, servings and bowls are counted; weights and volumes are measured.
create function is_counted(p_unit text) returns boolean language sql stable as $$
  select not is_measured(unit_kind(p_unit))
$$;

create function kcal_from_kj(p_kj numeric) returns numeric language sql immutable as $$
  select ratio(p_kj, 4.184)
$$;

create function per_100g(p_figure numeric, p_per text, p_serving_g numeric) returns numeric language sql immutable as $$
  select case p_per when '100g' then p_figure when 'serving' then ratio(100 * p_figure, p_serving_g) end
$$;

create function grams_in_micro_unit(p_unit text) returns numeric language sql immutable as $$
  select case when p_unit = 'g' then 1 when p_unit = 'mg' then 1e-3
              when p_unit in ('µg', 'μg', 'ug', 'mcg') then 1e-6 end
$$;

-- An international unit is 0.3 µg of retinol, 0.025 µg of vitamin D, or 0.67 mg of natural vitamin E.
create function grams_in_unit_of(p_nutrient text, p_unit text) returns numeric language sql immutable as $$
  select case when p_unit = 'iu' then case p_nutrient when 'vitamin_a' then 0.3e-6
                                                      when 'vitamin_d' then 0.025e-6
                                                      when 'vitamin_e' then 0.67e-3 end
    else grams_in_micro_unit(p_unit) end
$$;

create function sodium_in_salt(p_salt numeric) returns numeric language sql immutable as $$
  select 0.4 * p_salt
$$;

create function kg_in(p_unit text) returns numeric language sql immutable as $$
  select case p_unit when 'kg' then 1 when 'lb' then 0.45359237 when 'st' then 6.35029318 end
$$;

create function weight_unit_key(p_unit text) returns text language sql immutable as $$
  select case when lower(p_unit) ~ '^(kgs?|kilos?|kilogram(me)?s?)\.?$' then 'kg'
              when lower(p_unit) ~ '^(lbs?|pounds?)\.?$' then 'lb'
              when lower(p_unit) ~ '^(st|stones?)\.?$' then 'st' end
$$;

create function metres_in(p_unit text) returns numeric language sql immutable as $$
  select case p_unit when 'm' then 1 when 'km' then 1000 when 'ft' then 0.3048 when 'yd' then 0.9144
                     when 'mi' then 1609.344 end
$$;

-- The grams that were weighed and not eaten, where one unit of weight gave less than itself. Null for none.
create function waste_in(p_amount numeric, p_unit_g numeric, p_eaten_g numeric) returns numeric
language sql immutable as $$
  select case when round(p_unit_g - p_eaten_g, 4) > 0 then p_amount * (p_unit_g - p_eaten_g) end
$$;
