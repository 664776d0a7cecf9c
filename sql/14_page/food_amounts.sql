-- The amount that a picked food starts from, and the units that it can be given in.

create function is_poured(p_food food, p_title text) returns boolean language plpgsql stable as $$
begin
  return p_food.per = '100ml' or p_food.density is not null and (p_food.portions ? 'fl_oz' or exists (
    select from concepts
    where kind = 'drink' and id = (stored_reading(p_food.reading_id, p_food.food_id, p_title)).concept));
end $$;

-- What was last logged of it, unless that was a gross weight or the rest of a pot.
create function amount_last_used(p_member users, p_food food, p_title text) returns starting_amount
language plpgsql stable as $$
begin
  return (
    select row(amount, unit_key, amount * unit_grams, amount * unit_share,
               case when sized_by_caller and per <> '100ml' then unit_grams end,
               case when sized_by_caller and per = '100ml' then unit_ml end)::starting_amount
    from recent_ingredients(p_member.id, name_key(p_title))
    where food_id = p_food.food_id and per = p_food.per and unit_key <> 'rest'
      and coalesce(unit_grams = grams_in(unit_key), true) limit 1);
end $$;

-- A glass of a drink, one of what is counted, or else a serving by weight.
create function natural_amount(p_food food, p_is_poured boolean) returns starting_amount language plpgsql stable as $$
declare
  v_serving_g numeric := (p_food.portions -> 'serving')::numeric;
  v_counted text := (select unit from unnest('{whole,slice}'::text[]) unit
                     where (p_food.portions -> unit)::numeric = v_serving_g or unit = 'whole'
                       and (p_food.portions -> unit)::numeric between v_serving_g / 2 and v_serving_g limit 1);
  v_grams numeric := coalesce((p_food.portions -> v_counted)::numeric, round(v_serving_g), 100);
  v_ml numeric := coalesce(nullif(round(coalesce(100 * (p_food.shares -> 'serving')::numeric,
                                                 ratio(v_serving_g, p_food.density)), -1), 0),
                           tolerance('usual_glass_ml'));
begin
  return case
    when p_food.per = 'serving' then row(
      1, 'serving', p_food.serving_g, coalesce((p_food.shares -> 'serving')::numeric, 1), null, null)::starting_amount
    when p_is_poured then row(v_ml, 'ml', null, v_ml * case p_food.per when '100g' then p_food.density else 1 end / 100,
                              null, null)::starting_amount
    else row(case when v_counted is null then v_grams else 1 end, coalesce(v_counted, 'g'), v_grams, v_grams / 100,
             null, null)::starting_amount end;
end $$;

-- Of several words for one size, only the plainest.
create function units_json(p_food food, p_is_poured boolean) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_agg(jsonb_build_object('unit', unit, 'grams', grams, 'ml', ml) order by place, grams, ml)
    from (select 1 as place, unit, null::numeric as grams, null::numeric as ml from unnest('{ml,fl_oz}'::text[]) unit
          where p_is_poured
          union all
          select 2, unit, null, null from unnest('{g,oz}'::text[]) unit
          where p_food.per = '100g' or coalesce(p_food.serving_g, p_food.density) is not null
          union all
          select 3, 'serving', tenth(p_food.serving_g), null where p_food.per = 'serving' or p_food.serving_g > 0
          union all (
            select distinct on (grams, ml) 4, unit, grams, ml
            from jsonb_to_recordset(food_portions_json(p_food)) as portion (unit text, grams numeric, ml numeric)
            where unit <> 'fl_oz' and (unit <> 'serving' or p_food.per <> 'serving' and p_food.serving_g is null)
            order by grams, ml, array_position('{whole,slice,cup,tbsp,tsp}', unit), unit in ('piece', 'serving'), unit))
      units);
end $$;

create function choice_json(p_member users, p_food food, p_title text) returns jsonb language plpgsql stable as $$
declare
  v_is_poured boolean := is_poured(p_food, p_title);
  v_start starting_amount := coalesce(amount_last_used(p_member, p_food, p_title), natural_amount(p_food, v_is_poured));
begin
  return jsonb_build_object(
    'food_id', p_food.food_id, 'name', stored_text(p_title),
    'amount', trim_scale(v_start.amount), 'unit', v_start.unit, 'grams', tenth(v_start.grams),
    'kcal', tenth(p_food.kcal * v_start.share), 'grams_per_unit', v_start.grams_per_unit,
    'ml_per_unit', v_start.ml_per_unit, 'units', coalesce(units_json(p_food, v_is_poured), '[]'));
end $$;

-- The units of a food that is logged already.
create function macromcp_api.list_units(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_food food := coalesce(reading_food(stored_reading(null, p_args ->> 'food_id', p_args ->> 'food')),
                          food_by_id(v_member, p_args ->> 'food_id', 'food_id'));
begin
  return stamped(v_member, jsonb_build_object(
    'units', coalesce(units_json(v_food, is_poured(v_food, p_args ->> 'food')), '[]')));
end $$;

grant execute on function macromcp_api.list_units to macromcp_member;
