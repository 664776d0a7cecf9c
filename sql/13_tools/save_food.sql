-- Adds a label's portions. A serving whose size is a volume turns the figures into ones per 100 ml.
create function with_portions(f food, p_portions jsonb, p_country text) returns food language plpgsql as $$
declare
  v_portion record;
  v_unit text;
begin
  for v_portion in
    select *, format('portions[%s]', ordinality - 1) as field
    from rows from (jsonb_to_recordset(p_portions) as (unit text, grams numeric, ml numeric)) with ordinality
    order by unit_key(unit, p_country, format('portions[%s].unit', ordinality - 1)) = 'serving' desc, ordinality
  loop
    v_unit := unit_key(v_portion.unit, p_country, v_portion.field || '.unit');
    if grams_in(v_unit) is not null
       or (v_portion.grams is null
           and (ml_in(v_unit) is not null or (v_portion.ml is null and f.per <> 'serving'))) then
      perform fail('invalid_argument', '%s: give a portion word such as bar or cup, and its grams or ml.',
                   v_portion.field);
    elsif least(v_portion.grams, v_portion.ml) < 0.01 then
      perform fail('invalid_argument', '%s: a portion is at least 0.01 g or ml.', v_portion.field);
    elsif greatest(v_portion.grams, v_portion.ml) > 20000 then
      perform fail('too_large', '%s: one portion is over 20 kg. Check the number.', v_portion.field);
    end if;
    f.density := coalesce(f.density, ratio(v_portion.grams, coalesce(ml_in(v_unit), v_portion.ml)));
    if f.density not between 0.01 and 2.5 then
      perform fail('invalid_argument', '%s: %s g is not the weight of one %s.',
                   v_portion.field, v_portion.grams::text, v_portion.unit);
    end if;
    if v_unit = 'serving' and f.per = 'serving' and f.serving_g is null then
      f.serving_g := v_portion.grams;
      if v_portion.grams is null and v_portion.ml is not null then
        f := food_times(f, ratio(100, v_portion.ml));
        f.per := '100ml';
      end if;
    end if;
    if v_portion.grams is not null then
      f.portions := coalesce(f.portions, '{}') || jsonb_build_object(v_unit, v_portion.grams);
    elsif f.per = '100ml' or v_portion.ml is null then
      f.shares := coalesce(f.shares, '{}') || jsonb_build_object(v_unit, coalesce(v_portion.ml / 100, 1));
    else
      perform fail('invalid_argument', '%s: the figures are not per volume, '
                                       'so give this portion''s grams, or the serving''s ml.',
                   v_portion.field);
    end if;
  end loop;
  if (case when f.per = 'serving' then per_100g(f.kcal, f.per, f.serving_g) else f.kcal end) > 950 then
    perform fail('invalid_argument', 'portions: a serving this small cannot hold that much energy. Check its size.');
  end if;
  return f;
end $$;

create function label_problems(p_food food, p_nutrition jsonb) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(problem(code, null, message)), '[]')
          from (values ('impossible_nutrition', impossibility(p_food, p_food.serving_g)),
                       ('energy_mismatch', energy_mismatch(p_food, (p_nutrition -> 'kj')::numeric)))
            found (code, message)
          where message is not null);
end $$;

create function macromcp_api.save_food(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'save_food', p_args);
  v_old foods;
  v_saved foods;
  v_earlier food;
  v_portions jsonb := p_args -> 'portions';
  v_micronutrient record;
  v_skipped text[];
  v food_versions;
  f food;
begin
  if v_reply is not null then
    return v_reply;
  elsif p_args ? 'food_id' then
    v_old := own_food(v_member, p_args ->> 'food_id', 'food_id');
    perform require_not_removed(v_member, p_args ->> 'food_id', 'food_id');
    if v_old.kind <> 'food' then
      perform fail('invalid_argument', 'food_id: this is a %s. | Edit it with save_recipe.', v_old.kind);
    end if;
    v_earlier := household_food(v_old);
  end if;
  f := food_as_given(p_args ->> 'name', p_args -> 'nutrition',
                     jsonb_path_query_first(v_portions, '$[*] ? (@.unit == "serving").ml')::numeric,
                     country_of(v_member), 'nutrition');
  v_reply := unaccepted(label_problems(f, p_args -> 'nutrition'), p_args);
  if v_reply is not null then
    return v_reply;
  end if;

  for v_at in 0 .. coalesce(jsonb_array_length(p_args -> 'micronutrients'), 0) - 1 loop
    v_micronutrient := micronutrient_as_given(p_args -> 'micronutrients' -> v_at,
                                              case when f.per = 'serving' then coalesce(f.serving_g, 200) else 100 end,
                                              format('micronutrients[%s]', v_at));
    if v_micronutrient.nutrient is null then
      v_skipped := v_skipped || (p_args -> 'micronutrients' -> v_at ->> 'nutrient');
      continue;
    end if;
    -- A label can print both, and then sodium is the more exact.
    continue when f.micronutrients ? v_micronutrient.nutrient
      and p_args -> 'micronutrients' -> v_at ->> 'nutrient' ilike 'salt';
    f.micronutrients := coalesce(f.micronutrients, '{}')
      || jsonb_build_object(v_micronutrient.nutrient, v_micronutrient.amount);
  end loop;
  f := with_portions(f, v_portions, country_of(v_member));
  -- A new version keeps what it does not mention, as far as that still means the same.
  if f.per = v_earlier.per then
    f.serving_g := coalesce(f.serving_g, v_earlier.serving_g);
  elsif (f.per, v_earlier.per) = ('serving', '100ml') and f.serving_g is null and v_portions is null
        and v_earlier.shares ? 'serving' then
    f := food_times(f, ratio(1, (v_earlier.shares -> 'serving')::numeric));
    f.per := '100ml';
  end if;
  if per_100g(f.kcal, f.per, f.serving_g) > 950 then
    perform fail('invalid_argument', 'nutrition.serving_g: the saved %s g cannot hold that much energy. | '
                                     'Send the new serving''s weight.',
                 f.serving_g::text);
  end if;
  f.allergens := case when p_args ? 'allergens' then array_remove(text_list(p_args -> 'allergens'), 'none')
                      else v_earlier.allergens end;
  f.diet := coalesce(p_args ->> 'diet', v_earlier.diet);
  if v_portions is null then
    f.portions := v_earlier.portions;
    f.density := v_earlier.density;
  end if;
  if f.per = v_earlier.per and (f.per <> 'serving' or coalesce(f.serving_g = v_earlier.serving_g, true)) then
    f.shares := case when v_portions is null then v_earlier.shares else f.shares end;
    f.micronutrients := case when p_args ? 'micronutrients' then coalesce(f.micronutrients, v_earlier.micronutrients)
      else nullif(coalesce(v_earlier.micronutrients, '{}') || coalesce(f.micronutrients, '{}'), '{}') end;
  end if;
  v.food := to_jsonb(f);
  v.brand := coalesce(p_args ->> 'brand', (latest_version(v_old.id)).brand);
  v_saved := save_version(v_member, v_old, 'food',
                          case when p_args ? 'barcode' then (barcode_readings(p_args ->> 'barcode')).barcode end, v);
  f := household_food(v_saved);
  return remembered_reply(v_member, 'save_food', p_args, jsonb_build_object(
    'food_id', f.food_id, 'food', food_json(v_member, tracking_of(v_member), f, true),
    'next', nullif(told('Tell the user: ',
      case when v_old.id is not null then revise_recipes(v_member, v_saved) end || case when v_skipped is not null then
        array['these nutrients are not kept, and were skipped: ' || left(array_to_string(v_skipped, ', '), 500)]
      end), '')));
end $$;

grant execute on function macromcp_api.save_food to macromcp_member;
