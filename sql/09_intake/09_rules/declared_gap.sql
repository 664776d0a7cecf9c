create function declared_readings(p_gap jsonb, p_kcal numeric, p_grams numeric, p_fraction numeric)
returns table (label text, kcal numeric, has_figures boolean) language sql stable as $$
  select label,
         case when kcal_per_100g is not null then coalesce(grams, p_grams) * kcal_per_100g * 0.01 * p_fraction
              when grams is not null then ratio(p_kcal * grams, p_grams) else p_kcal end,
         coalesce(grams, kcal_per_100g) is not null
  from jsonb_to_recordset(p_gap -> 'readings') as reading (label text, grams numeric, kcal_per_100g numeric)
$$;

-- The distance between the caller's readings. Without two of them, what such a doubt usually moves.
create function declared_spread(p_gap jsonb, p_kcal numeric, p_grams numeric, p_fraction numeric) returns numeric
language plpgsql stable as $$
begin
  return coalesce((
    select max(kcal) - min(kcal) from declared_readings(p_gap, p_kcal, p_grams, p_fraction)
    having count(*) >= 2 and every(kcal is not null) and bool_or(has_figures)),
    p_kcal * case when p_gap ->> 'kind' in ('variant', 'cooking_fat', 'composite') then tolerance('recipe_spread')
                  else tolerance('unstated_spread') end);
end $$;

-- A reading that is only a weight can be chosen by an id. One with other figures has to be sent again.
create function with_reading_ids(p_readings jsonb, p_item item) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(reading || jsonb_strip_nulls(jsonb_build_object('id', case
            when not p_item.is_dish and not reading ? 'kcal_per_100g' and (reading -> 'grams')::numeric > 0
              then format('%s/%s g', p_item.first_part, reading -> 'grams') end)))
          from jsonb_array_elements(p_readings) reading);
end $$;

-- Of cooked or dry, the catalogue knows better which readings are plausible.
create function declared_gaps(p_item item, p_choices choice[], p_guess text, p_is_familiar boolean) returns finding[]
language plpgsql stable as $$
begin
  return array(
    select gap('doubt', kind, p_item.item,
               declared_spread(doubt, kcal, grams, ratio(p_item.numerator, p_item.denominator)),
               gap_question(kind, p_item.name, doubt -> 'readings', p_guess), null,
               with_reading_ids(doubt -> 'readings', p_item),
               (p_is_familiar or is_remembered and kind = 'variant') is true)
    from (select case when every(bulk is not null) then sum(bulk) end as grams, coalesce(sum(kcal), 0) as kcal,
                 every(origin = 'reading' and reason is not null and (reading).state is not null) as has_readings,
                 every(reason = 'remembered') as is_remembered
          from choices_in(p_item, p_choices)) parts,
      jsonb_array_elements(p_item.gaps) doubt, lateral (select doubt ->> 'kind' as kind) its
    where not doubt ? 'answer' and (kind = 'prep_state' and has_readings) is not true);
end $$;

-- A doubt of the caller's.
create function rule_declared_gap(
  p_member users, p_items item[], p_parts part[], p_memories memory[], p_expectations expectation[], p_choices choice[],
  p_statements statement[]
) returns finding[] language plpgsql stable as $$
begin
  return array(
    select unnest(declared_gaps(p_items[item], p_choices,
                                guessed_text(p_member, p_items[item], p_choices, p_expectations),
                                is_familiar_item(p_items[item], p_memories, p_parts, p_choices, p_statements)))
    from unnest(p_items) where gaps <> '[]');
end $$;
