-- The foods that each part may be: the member's own, the caller's, and the catalogue's.

-- The grams that the caller's figures are for. Null for a serving of unknown size, which can be any size.
create function recalled_grams(p_part part, p_density numeric) returns numeric language sql immutable as $$
  select nullif(case (p_part.food).per when '100g' then 100 when '100ml' then 100 * coalesce(p_density, 1)
    else coalesce((p_part.food).serving_g,
                  case when p_part.unit_key = 'serving' or p_part.amount <= 1 and not is_measured((p_part.base).kind)
                    then coalesce(p_part.grams_per_unit, p_part.ml_per_unit * coalesce(p_density, 1)) end) end, 0)
$$;

create function recalled_kcal(p_part part, p_density numeric) returns numeric language sql immutable as $$
  select 100 * (p_part.food).kcal / recalled_grams(p_part, p_density)
$$;

create function sole_candidate(p_origin text, p_food food) returns candidate language sql immutable as $$
  select row(p_origin, 'same', p_food, null, '{}', true, false, 0, false, 0, true, null, null)::candidate
$$;

-- Does the member's own food have every word that the user said of it? Their bread is not keto bread.
create function is_as_said(p_own food, p_description description, p_unit_key text) returns boolean
language plpgsql stable as $$
begin
  return p_description.said_telling = '{}'
    or terms_that_matter(said_terms_that_matter(p_description, p_unit_key), null)
         <@ ((phrase_of(p_own.name)).terms || '{canned,chain}'::text[]);
end $$;

-- The household's food that the name means, if any.
create function saved_candidate(p_part part, p_description description, p_memory memory, p_is_eaten_out boolean)
returns food language plpgsql stable as $$
declare
  v_naming naming := p_description.naming;
  v_food food := case when (p_memory.saved).food_id is null then p_memory.shortened else p_memory.saved end;
begin
  return case
    when v_food.food_id is null then null
    -- "Pad thai from the takeaway" is not the household's.
    when v_food.whole_share is not null and p_is_eaten_out and p_part.origin = 'caller' then null
    -- "Dry rice" is not their pot of rice.
    when (p_memory.saved).food_id is not null then case
      when v_food.whole_share is null or (v_naming.match).closeness is distinct from 'sure'
        or (v_naming.phrase).state is not null or coalesce(p_description.said_state, 'cooked') = 'cooked'
      then v_food end
    -- A short name gives way to words or figures that speak of something else.
    when p_description.said_state = 'dry'
      or not p_description.families <@ families_of((phrase_of(v_food.name)).facets)
      or abs(ratio(recalled_kcal(p_part, null), per_100g(v_food.kcal, v_food.per, v_food.serving_g)) - 1)
           > tolerance('own_food_energy_share') then null
    else v_food end;
end $$;

-- Whether what the member last logged is meant. A caller leaves the figures out for a plain food or for one of theirs.
create function prefers_past(p_part part, p_description description, p_memory memory, p_catalogue candidate[])
returns boolean language plpgsql stable as $$
declare
  v_naming naming := p_description.naming;
  v_past food := p_memory.past;
begin
  return case
    when v_past.food_id is null then false
    when p_memory.is_past_stocked then true
    when not is_as_said(v_past, p_description, p_part.unit_key) then false
    when not exists (select from unnest(p_catalogue) where likeness = 'same' and is_best_fit) then true
    -- "Shaken espresso" says more than the everyday food's name, and all of it is in theirs.
    when starts_with(v_past.food_id, 'past_') and (v_naming.concept).kind = 'drink'
      and not (v_naming.phrase).terms <@ (v_naming.match).terms then true
    -- "Two packets of oatmeal" are those that they had by the packet.
    when (p_part.base).kind = 'package' and p_memory.last_grams is not null and (v_naming.concept).kind in ('plain',
                                                                                                            'dish')
      and families_of((phrase_of(v_past.name)).facets) <@ p_description.families then true
    -- Rice, milk and bananas have their own kinds and states to choose among.
    when (v_naming.concept).kind = 'grown' or not starts_with(v_past.food_id, 'past_')
      or exists (select from unnest(p_catalogue) where num_nonnulls((reading).state, (reading).asks) > 0) then false
    -- Their own cheesecake, if the catalogue's was not it last time.
    when name_key(v_past.name) = p_part.name_key then true
    -- Their brand of creamer and their kind of dal; but coffee is not their iced coffee, nor bread their keto bread.
    else (v_naming.concept).kind is distinct from 'drink' and may_stand_for(p_part, v_naming, v_past)
      and families_of((phrase_of(v_past.name)).facets) <@ p_description.families end;
end $$;

create function shortlist_of(
  p_part part, p_description description, p_memory memory, p_is_eaten_out boolean, p_country text
) returns shortlist language plpgsql stable as $$
declare
  v_food food := p_part.food;
  v_found candidate[] := '{}'::candidate[];
  v_own candidate;
  v_saved food;
begin
  if p_part.origin = 'id' then
    -- The other readings are listed so that the words can speak against the id.
    v_own := sole_candidate('id', v_food);
    v_own.reading := reading_by_id(v_food.reading_id);
    v_own.waste_pct := coalesce((v_own.reading).waste_pct,
                                (select waste_pct from source_foods where food_id = v_food.food_id));
    return row(v_own || reading_candidates(
      p_description, (select concept from concepts concept where id = (v_own.reading).concept), null, null),
      null)::shortlist;
  elsif (p_part.origin = 'kept' or p_description.is_figure_said) and p_part.is_gross is not true then
    return row(array[sole_candidate(p_part.origin, v_food)], null)::shortlist;
  elsif p_part.origin = 'kept' or p_description.is_figure_said then
    v_found := catalogue_candidates(p_description, p_part.unit_key, p_country);
    return row(array[sole_candidate(p_part.origin, v_food)], expectation_of(v_found, p_description.naming))::shortlist;
  end if;
  v_saved := saved_candidate(p_part, p_description, p_memory, p_is_eaten_out);
  if v_saved.food_id is not null then
    return row(array[sole_candidate('saved', v_saved)], null)::shortlist;
  end if;

  -- What the pantry keeps under this name stays the same food.
  if p_memory.is_past_stocked is not true or p_part.origin = 'name' and (p_memory.past).food_id is null then
    v_found := catalogue_candidates(p_description, p_part.unit_key, p_country);
  end if;
  if p_part.origin = 'caller' then
    v_food.source := case v_food.source when 'user_stated' then 'llm_estimate' else v_food.source end;
    return row(sole_candidate('caller', v_food) || v_found,
               with_span(expectation_of(v_found, p_description.naming), v_found, p_description,
                         p_memory.last_kcal))::shortlist;
  end if;
  return row(case when prefers_past(p_part, p_description, p_memory, v_found)
               then sole_candidate('past', p_memory.past) || v_found else v_found end,
             expectation_of(v_found, p_description.naming))::shortlist;
end $$;

create function shortlists_of(
  p_parts part[], p_descriptions description[], p_memories memory[], p_is_eaten_out boolean, p_country text
) returns shortlist[] language plpgsql stable as $$
declare
  v_found shortlist[] := '{}'::shortlist[];
begin
  for v_at in 1 .. cardinality(p_parts) loop
    v_found := v_found || shortlist_of(p_parts[v_at], p_descriptions[v_at], p_memories[v_at], p_is_eaten_out,
                                       p_country);
  end loop;
  return v_found;
end $$;
