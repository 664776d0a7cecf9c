-- Sizes that the member has confirmed before. All are in grams, ml or servings, as the figures are per.

create function whole_helping(p_part part, p_choice choice) returns numeric language sql immutable as $$
  select p_part.amount * p_choice.share * case (p_choice.food).per when 'serving' then 1 else 100 end
$$;

-- One of what the user counted in: one of the part's own unit, unless they said "a bowl" and the caller weighed it.
create function helping_size(p_part part, p_choice choice, p_statement statement) returns numeric
language sql immutable as $$
  select ratio(whole_helping(p_part, p_choice), case
    when regexp_replace(p_choice.helping, '^.* ', '') = p_part.base_unit then p_part.amount
    when p_statement.count > 0 then p_statement.count else 1 end)
$$;

-- Has the member confirmed such a helping before? Where nobody counted, one unit's size says nothing of how many.
create function is_familiar(p_memory memory, p_part part, p_choice choice, p_statement statement) returns boolean
language plpgsql stable as $$
begin
  return p_memory.sizes is not null and exists (
    select from unnest(p_memory.sizes, p_memory.helpings) as confirmed (size, helping)
    where case when p_statement.how is null and p_statement.count is null and p_part.unit_kind <> 'vessel'
      then is_near(whole_helping(p_part, p_choice), helping, tolerance('familiar_size_share'))
      else is_near(helping_size(p_part, p_choice, p_statement), size, tolerance('familiar_size_share')) end);
end $$;

create function is_familiar_item(p_item item, p_memories memory[], p_parts part[], p_choices choice[],
                                 p_statements statement[])
returns boolean language plpgsql stable as $$
begin
  return (select every(is_familiar(p_memories[part], p_parts[part], p_choices[part], p_statements[part]))
          from generate_series(p_item.first_part, p_item.last_part) part);
end $$;
