-- Which of a food's readings are likely, and which the words leave open beside the chosen one.

-- Nobody eats 490 g of dry lentils, or measures out a cup of dry rice to eat.
create function is_plausible(p_reading readings, p_part part, p_measure measure) returns boolean
language sql immutable as $$
  select p_reading.most_g is null and p_reading.least_g is null
    or coalesce(p_part.amount * p_measure.grams
                  between coalesce(p_reading.least_g, 0) and coalesce(p_reading.most_g, 1e9)
                and (p_reading.state <> 'dry' or (p_part.base).kind in ('weight', 'package')), false)
$$;

-- 75 g of rice after 200 g is probably dry.
create function holds_remembered(p_reading readings, p_memory memory, p_grams numeric) returns boolean
language sql immutable as $$
  select coalesce(p_reading.id = p_memory.reading_id and (p_reading.asks is distinct from 'prep_state' or coalesce(
    p_grams between tolerance('remembered_reading_least') * p_memory.reading_least_g
                and tolerance('remembered_reading_most') * p_memory.reading_most_g, true)), false)
$$;

-- One thing is in doubt at a time: the kind, among readings in the same state; or the state, among those of one kind.
create function open_readings(
  p_candidates candidate[], p_measures measure[], p_chosen integer, p_part part, p_memory memory, p_reason text
) returns alternative[] language plpgsql stable as $$
declare
  v_chosen candidate := p_candidates[p_chosen];
  v_reading readings := v_chosen.reading;
begin
  return array(
    with options as materialized (
      select *, p_measures[ordinality] as measure from unnest(p_candidates) with ordinality where origin = 'reading'),
    offered as (
      select options.*, case when (reading).state is distinct from v_reading.state
                               and (reading).asks is distinct from 'variant'
                            then 'prep_state' else 'variant' end as kind
      from options
      where (has_said_state, said_picks) = (v_chosen.has_said_state, v_chosen.said_picks)
        and ((food).food_id, (measure).grams) is distinct from (v_reading.food_id, p_measures[p_chosen].grams)
        and ordinality <> p_chosen and is_plausible(reading, p_part, measure)),
    others as (
      select * from offered where case kind
        when 'prep_state' then (p_part.base).kind = 'weight' and (reading).picks = v_reading.picks
          and num_nulls((reading).state, v_reading.state) = 0
          and ((reading).asks is not null or v_chosen.has_said_state or v_chosen.said_picks + v_chosen.named_picks > 0)
          and not holds_remembered(v_reading, p_memory, p_part.amount * p_measures[p_chosen].grams)
        else p_reason not in ('recalled', 'remembered', 'local') and v_chosen.named_picks <= named_picks
          and unaccounted <@ v_chosen.unaccounted and v_reading.id is distinct from p_memory.reading_id
          and (select count(*) <> 1 or min((reading).id) <> v_reading.id from options
               where (reading).id = any (p_memory.stocked_readings) and (reading).asks is not null)
          and exists (select from options asking where (asking.reading).asks = 'variant'
                        and (asking.ordinality = offered.ordinality
                             or (asking.reading).picks && (offered.reading).picks)) end)
    select row(kind, (reading).label, p_part.amount * (measure).grams, (food).kcal,
               (food).kcal * (measure).share * p_part.amount)::alternative
    from (select ordinality, reading, food, measure, kind from others
          union all
          select p_chosen, v_reading, v_chosen.food, p_measures[p_chosen], kind from others group by kind) open_ones
    where (measure).share is not null order by ordinality);
end $$;

-- An id is taken as it is, but where the words say another state, that reading is set beside it.
create function spoken_instead(p_candidates candidate[], p_measures measure[], p_part part, p_description description)
returns alternative[] language plpgsql stable as $$
begin
  return array(
    select row('wrong_state', (reading).label, p_part.amount * (measure).grams, (food).kcal,
               (food).kcal * (measure).share * p_part.amount)::alternative
    from unnest(p_candidates) with ordinality, lateral (select p_measures[ordinality] as measure) sized
    where ((p_candidates[1].reading).state = 'cooked') <> (p_description.said_state = 'cooked')
      and (origin = 'id' or (has_said_state and (reading).asks is not null)) and (measure).share is not null);
end $$;
