-- Sizes that the member has confirmed before.

-- One helping as the user counted it, in grams, ml or servings.
create function helping_size(p_part part, p_choice choice, p_statement statement) returns numeric
language sql immutable as $$
  select (p_choice.measure).share * case (p_choice.food).per when 'serving' then 1 else 100 end * case
    when p_statement.count > 0 then p_part.amount / p_statement.count
    when is_measured((p_part.base).kind) or p_statement.how is null and (p_part.base).kind <> 'vessel'
      then p_part.amount
    else 1 end
$$;

-- Has the member confirmed such a helping before?
create function is_familiar(p_memory memory, p_part part, p_choice choice, p_statement statement) returns boolean
language plpgsql stable as $$
begin
  return p_memory.sizes is not null and exists (
    select from unnest(p_memory.sizes) size where is_near(helping_size(p_part, p_choice, p_statement), size, 0.25));
end $$;

create function is_familiar_part(p_draft draft, p_at integer) returns boolean language sql stable as $$
  select is_familiar(p_draft.memories[p_at], p_draft.parts[p_at], p_draft.choices[p_at], p_draft.statements[p_at])
$$;
