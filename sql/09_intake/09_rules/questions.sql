-- How the rules word their questions.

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
create function guessed_text(p_member users, p_item item, p_choices choice[], p_expectations expectation[]) returns text
language plpgsql stable as $$
declare
  v_expected expectation := p_expectations[p_item.first_part];
  v_is_drink boolean := v_expected.kind is not distinct from 'drink';
begin
  return (select bulk_text(case when every(grams is not null) then sum(units_eaten * grams) end,
                           case when every(ml is not null and ((food).per = '100ml' or v_is_drink))
                             then sum(units_eaten * ml) end, uses_ounces(p_member))
            -- Nobody can judge a helping of a dish in ounces.
            || coalesce(case when uses_ounces(p_member) and not p_item.is_dish and v_expected.kind = 'dish'
                 then cups_remark(sum(units_eaten * coalesce(ml, grams / (food).density))) end, '')
          from choices_in(p_item, p_choices));
end $$;

create function alternatives_spread(p_choice choice, p_part part, p_kind text) returns numeric
language plpgsql stable as $$
begin
  return (select ratio((max(kcal) - min(kcal)) * p_choice.units_eaten, p_part.amount)
          from unnest(p_choice.alternatives) where kind = p_kind having count(*) > 1);
end $$;

create function alternatives_json(p_choice choice, p_kind text) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(jsonb_build_object('id', p_choice.part || '/' || reading_id,
                                              'label', coalesce(nullif(label, ''), 'plain'), 'grams', tenth(grams),
                                              'kcal_per_100g', kcal_per_100g))
          from unnest(p_choice.alternatives) where kind = p_kind);
end $$;
