create function reading_doubts(p_part part, p_choice choice, p_statement statement) returns finding[]
language plpgsql stable as $$
begin
  return array(
    select gap('doubt', kind, p_part.item, spread, gap_question(kind, p_part.name, readings), null, readings)
    from (select kind, alternatives_spread(p_choice, p_part, kind) as spread,
                 alternatives_json(p_choice, kind) as readings
          from unnest('{prep_state,variant}'::text[]) kind
          -- A weight that the caller guessed was never on the scales, cooked or dry.
          where kind = 'variant' or p_statement.how <> 'recounted'
            or p_statement.spoken_kcal is not null offset 0) doubts
    where spread is not null);
end $$;

-- The words leave two or more plausible readings of an everyday food.
create function rule_open_reading(p_parts part[], p_choices choice[], p_statements statement[]) returns finding[]
language plpgsql stable as $$
begin
  return array(select unnest(reading_doubts(p_parts[part], p_choices[part], p_statements[part])) from unnest(p_choices)
               where origin = 'reading' and cardinality(alternatives) > 0);
end $$;
