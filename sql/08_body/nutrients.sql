-- Any one nutrient, macro or micro, in the unit that the member counts it in.

-- With no unit it is the nutrient's own. `%` is of p_day_kcal.
create function measure_of(p_member users, p_name text, p_unit text, p_day_kcal numeric, p_field text)
returns nutrient_measure language plpgsql stable as $$
declare
  v_name text := regexp_replace(label_name(p_name), '_(g|mg|ug|mcg)$', '');
  v_unit text := lower(p_unit);
  v_own record;
  v_measure nutrient_measure;
begin
  select nutrient, unit, kcal_per_g into v_own from macronutrients where name_key(v_name) = any (name_keys)
  union all
  select nutrient, unit, case when nutrient like '%\_fat' then kcal_per_gram('fat_g') end from nutrient_units
  where name_key(case v_name when 'salt' then 'sodium' else v_name end)
    in (select name_key(name) from unnest(nutrient || label_names) name);
  if not found then
    perform fail('invalid_argument', '%snutrient: %s is not one that the diary keeps. Use one of: %s, salt, %s.',
                 p_field, quoted(p_name), (select string_agg(nutrient, ', ' order by nutrient) from macronutrients),
                 (select string_agg(nutrient, ', ' order by position) from nutrient_units));
  end if;
  v_measure.nutrient := v_own.nutrient;
  v_measure.label := case v_name when 'salt' then v_name else v_own.nutrient end;
  v_measure.unit := coalesce(v_unit, case v_name when 'salt' then 'g' end, v_own.unit);
  if v_own.nutrient = 'alcohol' and v_unit ~ '(unit|drink)s?$' then
    v_measure.unit := substring(v_unit from '(unit|drink)s?$') || 's';
    -- The World Health Organization's, where a country has none of its own.
    v_measure.unit_size := coalesce((select grams from standard_drinks where country = country_of(p_member)), 10);
  elsif v_unit = '%' and v_own.kcal_per_g is not null then
    v_measure.unit_size := ratio(p_day_kcal, 100 * v_own.kcal_per_g);
  else
    v_measure.unit_size := case v_name when 'salt' then sodium_in_salt(1) else 1 end
      * case when v_measure.unit = v_own.unit then 1
             else ratio(grams_in_unit_of(v_own.nutrient, v_measure.unit), grams_in_micro_unit(v_own.unit)) end;
  end if;
  if coalesce(v_measure.unit_size, 0) = 0 then
    perform fail('invalid_argument', '%sunit: %s does not measure %s. Use %s; alcohol also takes units or drinks, and '
                 'what gives energy takes %% of a day or a week once there is a kcal target.',
                 p_field, quoted(p_unit), v_measure.label, case v_name when 'salt' then 'g' else v_own.unit end);
  end if;
  return v_measure;
end $$;

-- What nutrient_in is asked for, as this member counts it.
create function counted_nutrient(p_nutrient text, p_tracking tracking) returns text language sql immutable as $$
  select case when p_nutrient = 'carbs' and p_tracking.is_without_fiber then 'available_carbs' else p_nutrient end
$$;

-- One eaten ingredient's amount in the nutrient's own unit, and the share of its energy that this covers.
create function nutrient_in(p_nutrient text, p_part item_ingredients)
returns table (amount numeric, coverage numeric) language sql stable as $$
  select coalesce(macro.amount, micro.amount * p_part.unit_share * p_part.units_eaten),
         case when macro.amount is null then coalesce(micro.coverage, 0) when macro.has_gaps then 0 else 1 end
  from (select macro_amount(n, p_nutrient) as amount, macro_has_gaps(n, p_nutrient) as has_gaps
        from (select nutrients_of(p_part) as n offset 0) figures offset 0) macro
    left join lateral (select amounts[place] as amount, coalesce(coverages[place], 1) as coverage
                       from micronutrient_sets, array_position(nutrients, p_nutrient) place
                       where id = p_part.micronutrient_set_id and amounts[place] is not null offset 0) micro on true
$$;
