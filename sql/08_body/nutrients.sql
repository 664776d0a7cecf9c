-- Any one nutrient, macro or micro, in the unit that the member counts it in.

create function nutrient_title(p_label text) returns text language sql immutable as $$
  select regexp_replace(replace(p_label, '_', ' '), '(?<=^vitamin ).*', upper(split_part(p_label, '_', 2)))
$$;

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
    v_measure.unit_size := case v_name when 'salt' then 0.4 else 1 end
      * case when v_measure.unit = v_own.unit then 1
             else ratio(grams_in_unit_of(v_own.nutrient, v_measure.unit), grams_in_micro_unit(v_own.unit)) end;
  end if;
  if coalesce(v_measure.unit_size, 0) = 0 then
    perform fail('invalid_argument', '%sunit: %s does not measure %s. Use %s; alcohol also takes units or drinks, and '
                 'what gives energy takes %% once there is a kcal target.',
                 p_field, quoted(p_unit), v_measure.label, case v_name when 'salt' then 'g' else v_own.unit end);
  end if;
  return v_measure;
end $$;

-- Labels outside North America give carbs without fibre. Their energy is then more than the macros explain.
create function net_carbs(n nutrients, p_source text) returns numeric language sql immutable as $$
  select case when p_source <> 'reference'
                and (n.fiber_g > n.carbs_g or n.kcal >= macro_kcal(n.protein_g, n.carbs_g, n.fat_g, 0) + n.fiber_g)
                then n.carbs_g
              else n.carbs_g - least(coalesce(n.fiber_g, 0), n.carbs_g) end
$$;

-- One eaten ingredient's amount in the nutrient's own unit, and the share of its energy that this covers.
create function nutrient_in(p_nutrient text, n nutrients, p_source text, p_set_id bigint, p_times numeric)
returns table (amount numeric, coverage numeric) language sql stable as $$
  select coalesce(macro.amount, micro.amount * p_times),
         case when macro.amount is null then coalesce(micro.coverage, 0)
              when n.partial & partial_bits(p_nutrient) > 0 then 0 else 1 end
  from (select case p_nutrient when 'kcal' then n.kcal when 'protein' then n.protein_g when 'carbs' then n.carbs_g
                 when 'fat' then n.fat_g when 'fiber' then n.fiber_g when 'sugar' then n.sugar_g
                 when 'net_carbs' then net_carbs(n, p_source)
                 when 'alcohol' then coalesce(n.alcohol_g, case when n.partial & 64 > 0 then 0 end) end as amount) macro
    left join lateral (select amounts[place] as amount, coalesce(coverages[place], 1) as coverage
                       from micronutrient_sets, array_position(nutrients, p_nutrient) place
                       where id = p_set_id and amounts[place] is not null offset 0) micro on true
$$;

create function nutrient_in_part(p_nutrient text, p_part item_ingredients)
returns table (amount numeric, coverage numeric) language sql stable as $$
  select * from nutrient_in(p_nutrient, nutrients_of(p_part), p_part.source, p_part.micronutrient_set_id,
                            p_part.unit_share * p_part.units_eaten)
$$;
