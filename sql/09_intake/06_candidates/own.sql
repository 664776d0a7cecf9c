-- The first candidate of each part: the food that was sent, or the member's own of that name.

-- The grams that the caller's figures are for. Null for a serving of unknown size, which can be any size.
create function recalled_grams(p_part part, p_density numeric) returns numeric language sql immutable as $$
  select nullif(case (p_part.food).per when '100g' then 100 when '100ml' then 100 * coalesce(p_density, 1)
    else coalesce((p_part.food).serving_g,
                  case when p_part.unit_key = 'serving' or p_part.amount <= 1 and not is_measured(p_part.unit_kind)
                    then coalesce(p_part.grams_per_unit, p_part.ml_per_unit * coalesce(p_density, 1)) end) end, 0)
$$;

create function recalled_kcal(p_part part, p_density numeric) returns numeric language sql immutable as $$
  select 100 * (p_part.food).kcal / recalled_grams(p_part, p_density)
$$;

-- Does the household's food of a short name give way to words or figures that speak of something else?
create function is_something_else(p_own food, p_part part, p_naming naming, p_description description)
returns boolean language plpgsql stable as $$
begin
  return p_description.said_state = 'dry'
    or not p_description.families <@ families_of((phrase_of(p_own.name)).facets || p_naming.matched_terms)
    or abs(ratio(recalled_kcal(p_part, null), per_100g(p_own.kcal, p_own.per, p_own.serving_g)) - 1)
         > tolerance('own_food_energy_share');
end $$;

-- The household's food that the name means, if any.
create function saved_food(
  p_part part, p_naming naming, p_description description, p_memory memory, p_is_eaten_out boolean
) returns food language plpgsql stable as $$
declare
  v_food food := case when (p_memory.saved).food_id is null then p_memory.shortened else p_memory.saved end;
  v_is_recipe boolean := v_food.whole_share is not null;
begin
  return case
    -- "Pad thai from the takeaway" is not the household's.
    when v_is_recipe and p_is_eaten_out and p_part.origin = 'caller' then null
    when (p_memory.saved).food_id is null
      then case when is_something_else(v_food, p_part, p_naming, p_description) is not true then v_food end
    -- "Dry rice" is not their pot of rice.
    when v_is_recipe and p_naming.closeness = 'sure' and (p_naming.phrase).state is null
      and p_description.said_state <> 'cooked' then null
    else v_food end;
end $$;

create function sent_candidate(p_part integer, p_origin origin, p_food food) returns candidate
language sql immutable as $$
  select row(p_part, p_origin, 'same', false, false, true, false, 0, false, 0, p_food.kcal, '{}', null, null, p_food,
             null)::candidate
$$;

create function own_candidate(
  p_part part, p_naming naming, p_description description, p_memory memory, p_is_eaten_out boolean
) returns candidate language plpgsql stable as $$
declare
  v_own candidate := sent_candidate(p_part.part, p_part.origin, p_part.food);
  v_saved food;
begin
  if p_part.origin = 'id' then
    v_own.reading := reading_by_id((p_part.food).reading_id);
    v_own.waste_pct := coalesce((v_own.reading).waste_pct,
                                (select waste_pct from source_foods where food_id = (p_part.food).food_id));
    return v_own;
  elsif p_part.origin = 'kept' or p_description.is_figure_said then
    return v_own;
  elsif coalesce((p_memory.saved).food_id, (p_memory.shortened).food_id) is not null then
    v_saved := saved_food(p_part, p_naming, p_description, p_memory, p_is_eaten_out);
  end if;
  if v_saved.food_id is not null then
    v_own := sent_candidate(p_part.part, 'saved', v_saved);
  -- A restaurant's tortillas are not the brand that they buy.
  elsif (p_memory.past).food_id is not null
        and (p_is_eaten_out and p_naming.closeness = 'sure' and p_naming.kind = 'plain'
             and name_key((p_memory.past).name) <> p_part.name_key) is not true then
    v_own := sent_candidate(p_part.part, 'past', p_memory.past);
  elsif (p_part.food).source = 'user_stated' then
    -- The user did not state it.
    v_own.food.source := 'llm_estimate';
  end if;
  return v_own;
end $$;
