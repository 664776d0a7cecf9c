-- Which of a food's readings are likely, and which the words leave open beside the chosen one.

-- Nobody eats 490 g of dry lentils, or measures out a cup of dry rice to eat.
create function is_plausible(p_reading readings, p_part part, p_one_g numeric) returns boolean
language sql immutable as $$
  select p_reading.most_g is null and p_reading.least_g is null
    or coalesce(p_part.amount * p_one_g <@ numrange(p_reading.least_g, p_reading.most_g, '[]')
                and (p_reading.state <> 'dry' or p_part.unit_kind in ('weight', 'package')), false)
$$;

-- 75 g of rice after 200 g is probably dry.
create function holds_remembered(p_reading readings, p_memory memory, p_grams numeric) returns boolean
language sql immutable as $$
  select coalesce(p_reading.id = p_memory.reading_id and (p_reading.asks is distinct from 'prep_state' or coalesce(
    p_grams between tolerance('remembered_reading_least') * p_memory.reading_least_g
                and tolerance('remembered_reading_most') * p_memory.reading_most_g, true)), false)
$$;

create function alternative_of(p_kind text, p_candidate candidate, p_one measure, p_amount numeric) returns alternative
language sql immutable as $$
  select row(p_kind, (p_candidate.reading).id, (p_candidate.reading).label, p_amount * p_one.grams,
             p_candidate.kcal, p_candidate.kcal * p_one.share * p_amount)::alternative
$$;

-- Another state of the same kind is open if the food was weighed, unless the member has settled it for such an amount.
create function is_open_state(p_other candidate, p_chosen candidate, p_part part, p_is_remembered boolean)
returns boolean language plpgsql immutable as $$
begin
  return p_part.unit_kind = 'weight' and (p_other.reading).picks = (p_chosen.reading).picks and not p_is_remembered
    and num_nulls((p_other.reading).state, (p_chosen.reading).state) = 0
    and ((p_other.reading).asks is not null or p_chosen.has_said_state
         or p_chosen.said_picks + p_chosen.named_picks > 0);
end $$;

-- Another kind is open if it is one that is asked about, and nothing speaks for the chosen one: neither the name, an
-- answer, the country, nor its being the only one in stock.
create function is_open_kind(
  p_other candidate, p_chosen candidate, p_candidates candidate[], p_places integer[], p_memory memory,
  p_reason reading_reason
) returns boolean language plpgsql immutable as $$
begin
  if p_reason in ('recalled', 'remembered', 'local') or p_chosen.named_picks > p_other.named_picks
     or not p_other.unaccounted <@ p_chosen.unaccounted or (p_chosen.reading).id = p_memory.reading_id then
    return false;
  end if;
  return (
    select bool_or(asks = 'variant' and (id = (p_other.reading).id or picks && (p_other.reading).picks))
      and array_agg(id) filter (where id = any (p_memory.stocked_readings) and asks is not null)
            is distinct from array[(p_chosen.reading).id]
    from (select (p_candidates[place].reading).* from unnest(p_places) place) known);
end $$;

-- One thing is in doubt at a time: the kind, among readings in the same state; or the state, among those of one kind.
create function open_doubt(
  p_other candidate, p_chosen candidate, p_is_remembered boolean, p_reason reading_reason, p_candidates candidate[],
  p_places integer[], p_part part, p_memory memory
) returns text language plpgsql immutable as $$
begin
  if (p_other.reading).state is distinct from (p_chosen.reading).state
     and (p_other.reading).asks is distinct from 'variant' then
    return case when is_open_state(p_other, p_chosen, p_part, p_is_remembered) then 'prep_state' end;
  end if;
  return case when is_open_kind(p_other, p_chosen, p_candidates, p_places, p_memory, p_reason) then 'variant' end;
end $$;

-- The plausible readings that the words leave open, with the chosen one for each kind of doubt.
create function open_readings(
  p_best option, p_reason reading_reason, p_candidates candidate[], p_part part, p_sizing sizing, p_naming naming,
  p_description description, p_memory memory, p_expected expectation
) returns alternative[] language plpgsql stable as $$
declare
  v_chosen candidate := p_candidates[p_best.candidate];
begin
  return array(
    with doubted as (
      select place, open_doubt(p_candidates[place], v_chosen, p_best.is_remembered, p_reason, p_candidates,
                               p_expected.candidates, p_part, p_memory) as kind
      from unnest(p_expected.rivals) place where place <> p_best.candidate offset 0),
    others as (
      select place, kind, one from doubted, lateral (
        select measured(p_part, p_candidates[place].food, p_sizing, p_naming, p_description, p_memory,
                        p_expected) as one
        where kind is not null offset 0) sized
      where is_plausible(p_candidates[place].reading, p_part, (one).grams)
        and ((p_candidates[place].food).food_id, (one).grams)
              is distinct from ((v_chosen.reading).food_id, (p_best.measure).grams))
    select alternative_of(kind, p_candidates[place], one, p_part.amount)
    from (table others union all select distinct on (kind) p_best.candidate, kind, p_best.measure from others) open_ones
    where (one).share is not null order by place);
end $$;

-- After one sugar-free jelly and no other, "jelly" may be either.
create function with_own_kind(
  p_choice choice, p_part part, p_sizing sizing, p_naming naming, p_description description, p_memory memory,
  p_expected expectation
) returns alternative[] language plpgsql stable as $$
declare
  v_own food := p_memory.past;
  v_one measure := measured(p_part, v_own, p_sizing, p_naming, p_description, p_memory, p_expected);
  v_open alternative[] := p_choice.alternatives;
begin
  if p_choice.reason in ('said', 'overruled', 'named', 'remembered') or v_one.share * p_choice.share is null
     or not is_as_said(v_own, p_part, p_naming, p_description) then
    return v_open;
  elsif not exists (select from unnest(v_open) where kind = 'variant') then
    v_open := v_open || row('variant', (p_choice.reading).id, (p_choice.reading).label, p_part.amount * p_choice.grams,
                            (p_choice.food).kcal, (p_choice.food).kcal * p_choice.share * p_part.amount)::alternative;
  end if;
  return v_open || row('variant', null, short_name(v_own.name), p_part.amount * v_one.grams, null,
                       v_own.kcal * v_one.share * p_part.amount)::alternative;
end $$;

-- An id is taken as it is, but where the words say another state, that reading is set beside it.
create function spoken_instead(
  p_candidates candidate[], p_part part, p_sizing sizing, p_naming naming, p_description description, p_memory memory,
  p_expected expectation
) returns alternative[] language plpgsql stable as $$
begin
  return array(
    select alternative_of('wrong_state', other, one, p_part.amount)
    from candidates_at(p_candidates, p_part.part || p_expected.candidates) other, lateral (
      select measured(p_part, food, p_sizing, p_naming, p_description, p_memory, p_expected) as one offset 0) sized
    where ((p_candidates[p_part.part].reading).state = 'cooked') <> (p_description.said_state = 'cooked')
      and (origin = 'id' or has_said_state and (reading).asks is not null) and (one).share is not null);
end $$;
