-- The member's frozen copy of these values, made on first use.
create function micronutrient_set(p_member users, p_amounts jsonb, p_coverage jsonb, p_borrowed jsonb) returns bigint
language plpgsql as $$
declare
  v_digest bytea := digest_of(concat(p_amounts, p_coverage, 'borrowed' || p_borrowed::text));
  v_id bigint;
begin
  if coalesce(p_amounts, '{}') = '{}' then
    return null;
  end if;
  select id into v_id from micronutrient_sets where digest = v_digest and user_id = p_member.id;
  if not found then
    insert into micronutrient_sets (user_id, digest, nutrients, amounts, coverages, borrowings)
    select p_member.id, v_digest, array_agg(key), array_agg(value::numeric),
           case when p_coverage <> '{}' then array_agg((p_coverage -> key)::numeric) end,
           case when p_borrowed <> '{}' then array_agg((p_borrowed -> key)::numeric) end
    from jsonb_each(p_amounts)
    returning id into v_id;
  end if;
  return v_id;
end $$;

-- Of the weight of anything edible, a tablet included. Pure salt is 40% sodium.
create function greatest_share_of(p_nutrient text, p_unit text) returns numeric language sql immutable as $$
  select case when p_unit = 'g' then 1 when p_unit = 'µg' then 0.02 when p_nutrient = 'sodium' then 0.4 else 0.6 end
$$;

-- "Vit. B-12" is vitamin_b12.
create function label_name(p_text text) returns text language sql immutable as $$
  select replace(regexp_replace(btrim(regexp_replace(lower(p_text), '[^a-z0-9]+', '_', 'g'), '_'), '^vit_', 'vitamin_'),
                 'vitamin_b_', 'vitamin_b')
$$;

-- A nutrient as a label prints it, in our name and unit. Null for one that is not kept.
create function micronutrient_as_given(p_given jsonb, p_food_grams numeric, p_field text,
                                       out nutrient text, out amount numeric)
language plpgsql stable as $$
declare
  v_name text := label_name(p_given ->> 'nutrient');
  v_unit text := split_part(lower(p_given ->> 'unit'), ' ', 1);
  v_grams numeric;
  v_own_unit text;
begin
  select known.nutrient, known.unit into nutrient, v_own_unit from nutrient_units known
  where case v_name when 'salt' then 'sodium' else v_name end = any (known.nutrient || label_names);
  if not found then
    return;
  end if;
  v_grams := (p_given -> 'amount')::numeric * case when v_name = 'salt' then sodium_in_salt(1) else 1 end
    * grams_in_unit_of(nutrient, v_unit);
  if v_grams is null then
    perform fail('invalid_argument', '%s.unit: %s is not g, mg, µg, or IU for vitamin A, D or E. '
                 'Give the amount, not a percentage.',
                 p_field, quoted(p_given ->> 'unit'));
  elsif v_grams > p_food_grams * greatest_share_of(nutrient, v_own_unit) then
    perform fail('invalid_argument', '%s: %s %s of %s is more than this food can hold. Check the unit.',
                 p_field, p_given ->> 'amount', p_given ->> 'unit', v_name);
  end if;
  amount := ratio(v_grams, grams_in_micro_unit(v_own_unit));
end $$;

create function micronutrients_json(f food) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object('nutrient', nutrient,
                                                 'amount', trim_scale(round(amount, 3)), 'unit', unit,
                                                 'coverage_pct', nullif(tenth(100 * coverage), 100),
                                                 'borrowed_pct', nullif(tenth(100 * borrowed), 0))
                              order by position), '[]')
    from (select key as nutrient, value::numeric as amount, (f.coverage -> key)::numeric as coverage,
                 (f.borrowed -> key)::numeric as borrowed
          from jsonb_each(f.micronutrients)
          union all
          select nutrient, amount, coverage, borrowed from micronutrient_values
          where set_id = f.micronutrient_set_id) known
      join nutrient_units using (nutrient));
end $$;

create function micronutrient_set_json(p_set_id bigint) returns table (amounts jsonb, coverage jsonb, borrowed jsonb)
language sql stable as $$
  select jsonb_object_agg(nutrient, amount), jsonb_object_agg(nutrient, coverage) filter (where coverage < 1),
         jsonb_object_agg(nutrient, borrowed) filter (where borrowed > 0)
  from micronutrient_values where set_id = p_set_id
$$;
