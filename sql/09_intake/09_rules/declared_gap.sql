-- It offers the readings, or for a size what was guessed, so that a word can answer it.
create function gap_question(p_kind text, p_name text, p_readings jsonb, p_guess text default null) returns text
language plpgsql stable as $$
declare
  v_choices text := (select string_agg(reading ->> 'label', ' or ') from jsonb_array_elements(p_readings) reading
                     having count(*) > 1);
  v_is_size boolean := p_kind in ('missing_quantity', 'vague_vessel');
begin
  return format(case
    when v_is_size and coalesce(v_choices, p_guess) is null then 'Roughly how much did you have of the %s'
    when v_is_size and v_choices is null then 'Did you have about ' || p_guess || ' of %s, or more, or less'
    when v_is_size then 'How much did you have of the %s'
    when p_kind = 'ambiguous_dimension' then 'What size of %s was it'
    when p_kind = 'prep_state' then 'Did you weigh the %s ' || case when v_choices is null
      then 'before or after cooking' else '' end
    when p_kind = 'cooking_fat' then 'How much oil or butter went into the %s'
    when p_kind = 'variant' then 'Which kind of %s was it'
    when p_kind = 'composite' then 'What was in the %s'
    else 'Does the amount cover only the %s, or everything' end, short_name(p_name))
    || coalesce(case p_kind when 'prep_state' then '' else ': ' end || v_choices, '') || '?';
end $$;

-- What was eaten of an item, as the draft has it.
create function guessed_text(p_draft draft, p_item item) returns text language plpgsql stable as $$
begin
  return (select bulk_text(case when every((measure).grams is not null) then sum(units_eaten * (measure).grams) end,
                           case when every((measure).ml is not null and ((food).per = '100ml'
                                  or p_draft.shortlists[p_item.first_part].expected.kind is not distinct from 'drink'))
                             then sum(units_eaten * (measure).ml) end, uses_ounces(p_draft.member))
          from unnest(p_draft.choices[p_item.first_part:p_item.last_part]));
end $$;

-- The distance between the caller's readings. Without two of them, what such a doubt usually moves.
create function declared_spread(p_gap jsonb, p_kcal numeric, p_grams numeric, p_fraction numeric) returns numeric
language plpgsql stable as $$
begin
  return coalesce((
    select max(kcal) - min(kcal)
    from jsonb_to_recordset(p_gap -> 'readings') as reading (grams numeric, kcal_per_100g numeric),
      lateral (select case when kcal_per_100g is not null
                             then coalesce(grams, p_grams) * kcal_per_100g * 0.01 * p_fraction
                           when grams is not null then ratio(p_kcal * grams, p_grams) else p_kcal end as kcal) total
    having count(*) >= 2 and every(kcal is not null) and bool_or(coalesce(grams, kcal_per_100g) is not null)),
    p_kcal * case when p_gap ->> 'kind' in ('variant', 'cooking_fat', 'composite') then 0.35
                  else unstated_spread() end);
end $$;

-- A doubt of the caller's. Of cooked or dry, the catalogue knows better which readings are plausible.
create function rule_declared_gap(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := '{}'::finding[];
  v_item item;
  v_gap jsonb;
  v_parts record;
begin
  foreach v_item in array p_draft.items loop
    continue when v_item.gaps = '[]';
    select case when every(bulk is not null) then sum(bulk) end as grams,
           every(p_draft.choices[part].origin = 'reading' and p_draft.choices[part].reason is not null
                 and (p_draft.choices[part].reading).state is not null) as has_readings,
           every(p_draft.choices[part].reason = 'remembered') as is_remembered,
           every(is_familiar_part(p_draft, part)) as is_familiar
    into v_parts from generate_series(v_item.first_part, v_item.last_part) part,
      lateral (select bulk_of(p_draft.parts[part], p_draft.choices[part]) as bulk) sized;
    for v_gap in select * from jsonb_array_elements(v_item.gaps) gap where not gap ? 'answer' loop
      continue when v_gap ->> 'kind' = 'prep_state' and v_parts.has_readings;
      v_found := v_found || gap('doubt', v_gap ->> 'kind', v_item.position, declared_spread(
        v_gap, item_kcal(v_item, p_draft.choices), v_parts.grams, ratio(v_item.numerator, v_item.denominator)),
        gap_question(v_gap ->> 'kind', v_item.name, v_gap -> 'readings', guessed_text(p_draft, v_item)),
        null, v_gap -> 'readings',
        coalesce(v_parts.is_familiar or (v_parts.is_remembered and v_gap ->> 'kind' = 'variant'), false));
    end loop;
  end loop;
  return v_found;
end $$;
