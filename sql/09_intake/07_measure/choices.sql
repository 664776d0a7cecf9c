-- Which candidate each part is, and which readings the words leave open beside it.

-- Nobody eats 490 g of dry lentils, or measures out a cup of dry rice to eat.
create function is_plausible(p_reading readings, p_part part, p_measure measure) returns boolean
language sql immutable as $$
  select p_reading.most_g is null and p_reading.least_g is null
    or coalesce(p_part.amount * p_measure.grams
                  between coalesce(p_reading.least_g, 0) and coalesce(p_reading.most_g, 1e9)
                and (p_reading.state <> 'dry' or (p_part.base).kind = 'weight'), false)
$$;

-- 75 g of rice after 200 g is probably dry.
create function holds_remembered(p_reading readings, p_memory memory, p_grams numeric) returns boolean
language sql immutable as $$
  select coalesce(p_reading.id = p_memory.reading_id and (p_reading.asks is distinct from 'prep_state' or coalesce(
    p_grams between 0.75 * p_memory.reading_least_g and 2 * p_memory.reading_most_g, true)), false)
$$;

-- The user's words pick a reading, else the caller's name, else the member's remembered one, else the only plausible
-- one, else the kind in the pantry, else the local meaning, else the default.
create function preference_for(
  p_candidate candidate, p_measure measure, p_part part, p_memory memory, p_default readings, p_country text
) returns integer[] language plpgsql immutable as $$
declare
  v_reading readings := p_candidate.reading;
begin
  return array[
    (p_candidate.clash is null)::integer, p_candidate.said_fit, p_candidate.named_fit,
    holds_remembered(v_reading, p_memory, p_part.amount * p_measure.grams)::integer,
    is_plausible(v_reading, p_part, p_measure)::integer,
    coalesce(v_reading.id = p_memory.reading_id, false)::integer,
    -- Raw stock is eaten cooked.
    coalesce(v_reading.id = any (p_memory.stocked_readings) and (v_reading.state is not distinct from p_default.state
      or greatest(p_candidate.said_fit, p_candidate.named_fit) >= 100
      or 'canned' = any (v_reading.facets)), false)::integer,
    coalesce(p_country = any (v_reading.countries), false)::integer];
end $$;

create function preference_names() returns text[] language sql immutable as $$
  select '{fitting,said,named,remembered,plausible,remembered_once,stocked,local}'::text[]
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
      where ordinality <> p_chosen and clash is not distinct from v_chosen.clash and said_fit = v_chosen.said_fit
        and is_plausible(reading, p_part, measure)),
    others as (
      select * from offered where case kind
        when 'prep_state' then (p_part.base).kind = 'weight' and (reading).picks = v_reading.picks
          and num_nulls((reading).state, v_reading.state) = 0
          and ((reading).asks is not null or v_chosen.said_fit + v_chosen.named_fit % 100 > 0)
          and not holds_remembered(v_reading, p_memory, p_part.amount * p_measures[p_chosen].grams)
        else p_reason not in ('recalled', 'remembered', 'local') and v_chosen.named_fit % 100 <= named_fit % 100
          and v_reading.id is distinct from p_memory.reading_id
          and (select count(*) <> 1 or min((reading).id) <> v_reading.id from options
               where (reading).id = any (p_memory.stocked_readings) and (reading).asks is not null)
          and (v_chosen.closeness = 'likely' or exists (
                select from options asking where (asking.reading).asks = 'variant'
                  and (asking.ordinality = offered.ordinality
                       or (asking.reading).picks && (offered.reading).picks))) end)
    select row(kind, (reading).label, p_part.amount * (measure).grams, (food).kcal,
               (food).kcal * (measure).share * p_part.amount)::alternative
    from (select ordinality, reading, food, measure, kind from others
          union all
          select p_chosen, v_reading, v_chosen.food, p_measures[p_chosen], kind from others group by kind) open_ones
    where (measure).share is not null order by ordinality);
end $$;

-- With the caller's figures: the best sure candidate that agrees with them, else the figures themselves. A stand-in
-- never beats them. Without: the member's own, else the closest.
create function standing_of(p_candidate candidate, p_part part) returns integer language plpgsql immutable as $$
begin
  if p_candidate.origin not in ('reading', 'row') then
    return case p_candidate.origin when 'caller' then 0 else 9 end;
  elsif p_candidate.clash = 'rules_out' or p_candidate.closeness = 'similar' then
    return null;
  elsif p_part.origin = 'caller' then
    return case when p_candidate.closeness = 'sure' and p_candidate.clash is null
                     and (p_candidate.reading).stand_in is not true and agrees_with(p_part, p_candidate.food)
      then 1 + (p_candidate.origin = 'reading')::integer end;
  end if;
  return case
    when p_candidate.closeness = 'sure' and p_candidate.clash is null then 5 + (p_candidate.origin = 'reading')::integer
    when p_candidate.origin = 'reading' and p_candidate.clash is null then 4
    when p_candidate.origin = 'row' then 3 else 2 end;
end $$;

-- Rows that only add detail to the name will do if it hardly matters which of them is meant.
create function is_clear(p_candidates candidate[], p_chosen candidate, p_shares numeric, p_threshold numeric)
returns boolean language plpgsql stable as $$
begin
  return (select coalesce((max((food).kcal) - min((food).kcal)) * p_shares < p_threshold, true)
          from (select food from unnest(p_candidates)
                where origin = 'row' and closeness = p_chosen.closeness and clash is null limit 5) best);
end $$;

create function choice_of(
  p_member users, p_part part, p_description description, p_memory memory, p_shortlist shortlist, p_facts size_facts
) returns choice language plpgsql stable as $$
declare
  v_candidates candidate[] := p_shortlist.candidates;
  v_measures measure[] := array_fill(null::measure, array[cardinality(v_candidates)]);
  v_readings integer := 0;
  v_top_fit integer[];
  v_default readings;
  v_country text;
  v_candidate candidate;
  v_rank integer[];
  v_best integer[];
  v_first integer[];
  v_chosen integer;
  v_choice choice;
begin
  foreach v_candidate in array v_candidates loop
    continue when v_candidate.origin <> 'reading';
    v_readings := v_readings + 1;
    v_default := case when v_readings = 1 then v_candidate.reading else v_default end;
    if (v_candidate.reading).countries <> '{}' then
      v_country := country_of(p_member);
    end if;
    v_top_fit := greatest(v_top_fit,
                          array[(v_candidate.clash is null)::integer, v_candidate.said_fit, v_candidate.named_fit]);
  end loop;

  for v_at in 1 .. cardinality(v_candidates) loop
    v_candidate := v_candidates[v_at];
    v_rank := array[standing_of(v_candidate, p_part)];
    continue when v_rank[1] is null and v_candidate.origin <> 'reading';
    v_measures[v_at] := measured(p_part, v_candidate.food, p_facts, p_description, p_memory, p_shortlist.expected);
    continue when v_rank[1] is null;
    -- The caller's figures choose only among the readings that the words allow.
    continue when p_part.origin = 'caller' and v_candidate.origin = 'reading'
      and array[1, v_candidate.said_fit, v_candidate.named_fit] < v_top_fit;
    v_rank := (p_part.origin = 'caller' and v_measures[v_at].share is not null)::integer || v_rank;
    if v_candidate.origin = 'reading' and v_readings > 1 then
      v_rank := v_rank || preference_for(v_candidate, v_measures[v_at], p_part, p_memory, v_default, v_country);
      v_first := case when (v_candidate.reading).position = 1 then v_rank else v_first end;
    end if;
    if v_chosen is null or v_rank > v_best then
      v_chosen := v_at;
      v_best := v_rank;
    end if;
  end loop;

  v_candidate := v_candidates[v_chosen];
  if v_candidate.origin = 'row' and v_candidate.closeness = 'likely' then
    if not is_clear(v_candidates, v_candidate, p_part.amount * v_measures[v_chosen].share,
                    p_member.materiality_kcal) then
      return v_choice;
    end if;
  end if;
  select v_candidate.origin, v_candidate.closeness, v_candidate.clash, p_facts.helping
  into v_choice.origin, v_choice.closeness, v_choice.clash, v_choice.helping;
  v_choice.food := v_candidate.food;
  v_choice.reading := v_candidate.reading;
  v_choice.measure := v_measures[v_chosen];
  if p_part.origin = 'caller' then
    v_choice.food := with_micronutrients(p_part, v_choice, v_candidates);
  end if;
  if v_candidate.origin = 'reading' and v_readings > 1 then
    v_choice.reason := reason_for(v_best[3:], v_first[3:], (v_candidate.reading).position);
    v_choice.alternatives := open_readings(v_candidates, v_measures, v_chosen, p_part, p_memory, v_choice.reason);
  elsif v_candidate.origin = 'id' and v_readings > 1 then
    v_choice.alternatives := spoken_instead(v_candidates, v_measures, p_part, p_description);
  end if;
  return v_choice;
end $$;

-- Why this reading: the first preference that speaks for it. p_default is null where the caller's figures rule the
-- default out.
create function reason_for(p_chosen integer[], p_default integer[], p_position integer) returns text
language plpgsql immutable as $$
begin
  for v_at in 2 .. cardinality(p_chosen) loop
    if p_chosen[v_at] > coalesce(p_default[v_at], 1)
       or (p_chosen[v_at] > 0 and (preference_names())[v_at] in ('said', 'named', 'remembered', 'local')) then
      return (preference_names())[v_at];
    end if;
  end loop;
  return case when p_position = 1 then 'default' else 'recalled' end;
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
      and (origin = 'id' or (said_fit >= 100 and (reading).asks is not null)) and (measure).share is not null);
end $$;

-- The quantities that may be a part's amount, without those from outside the quotes. A weight or volume that another
-- part was sent with is not the size of a counted one.
create function own_quantities(
  p_amounts spoken_amount[], p_quantities quantity[], p_first integer, p_parts part[], p_part integer
) returns quantity[] language plpgsql immutable as $$
declare
  v_found quantity[] := '{}'::quantity[];
  v_said quantity;
begin
  for v_at in p_first .. cardinality(p_amounts) loop
    exit when p_amounts[v_at].part > p_part;
    continue when p_amounts[v_at].part <> p_part or p_amounts[v_at].standing = 'loose';
    v_said := p_quantities[p_amounts[v_at].place];
    if is_measured(v_said.unit_kind) and not is_measured((p_parts[p_part].base).kind) then
      continue when exists (select from unnest(p_parts) other
                            where item = p_parts[p_part].item and (unit_key, amount) = (v_said.unit, v_said.value));
    end if;
    v_found := v_found || v_said;
  end loop;
  return v_found;
end $$;

create function choices_of(p_draft draft) returns choice[] language plpgsql as $$
declare
  v_member users := p_draft.member;
  v_country text := country_of(v_member);
  v_parts part[] := p_draft.parts;
  v_items item[] := p_draft.items;
  v_descriptions description[] := p_draft.descriptions;
  v_memories memory[] := p_draft.memories;
  v_shortlists shortlist[] := p_draft.shortlists;
  v_amounts spoken_amount[] := p_draft.amounts;
  v_quantities quantity[] := (p_draft.speech).quantities;
  v_found choice[] := '{}'::choice[];
  v_first integer := 1;
  v_part part;
  v_choice choice;
  v_one measure;
begin
  for v_at in 1 .. cardinality(v_parts) loop
    v_part := v_parts[v_at];
    while v_amounts[v_first].part < v_at loop
      v_first := v_first + 1;
    end loop;
    -- A size that the user was asked for, or that was read from a picture, is as good as said.
    if coalesce(v_part.grams_per_unit, v_part.ml_per_unit) is not null and not is_measured((v_part.base).kind) then
      v_part.size_is_given := v_part.size_is_given or v_items[v_part.item].from_photo
        or is_answered(p_draft.anchors[v_part.item], 'missing_quantity');
    end if;
    v_choice := choice_of(v_member, v_part, v_descriptions[v_at], v_memories[v_at], v_shortlists[v_at], size_facts_of(
      v_part, v_descriptions[v_at], v_memories[v_at], v_shortlists[v_at].expected,
      own_quantities(v_amounts, v_quantities, v_first, v_parts, v_at), v_country));
    v_one := v_choice.measure;
    v_choice.units_eaten := ratio(v_part.amount * v_items[v_part.item].numerator, v_items[v_part.item].denominator);
    v_choice.kcal := (v_choice.food).kcal * v_one.share * v_choice.units_eaten;
    if p_draft.purpose <> 'stock' and (
         greatest(v_one.grams, v_one.ml, (v_part.base).grams) * v_choice.units_eaten > 20000 or v_one.share > 1e9
         or ((v_choice.food).per = 'serving' and v_one.share * v_choice.units_eaten > 1000)) then
      perform fail('too_large', '%s.amount: %s %s of %s is over the limit of 20 kg, or 1,000 servings, of one '
                   'ingredient. Check the unit.', v_part.field, v_part.amount::text, v_part.unit, quoted(v_part.name));
    end if;
    v_found := v_found || v_choice;
  end loop;
  return v_found;
end $$;

create function item_kcal(p_item item, p_choices choice[]) returns numeric language plpgsql immutable as $$
declare
  v_kcal numeric := 0;
begin
  for v_at in p_item.first_part .. p_item.last_part loop
    v_kcal := v_kcal + coalesce(p_choices[v_at].kcal, 0);
  end loop;
  return v_kcal;
end $$;

-- A part's weight, or a drink's volume, before its item's fraction.
create function bulk_of(p_part part, p_choice choice) returns numeric language sql immutable as $$
  select p_part.amount * case (p_choice.food).per when '100ml' then (p_choice.measure).ml
                           else (p_choice.measure).grams end
$$;

create function has_own_fat(p_choice choice) returns boolean language plpgsql stable as $$
begin
  return p_choice.origin = 'caller' or exists (
    select from facets where value = any ((p_choice.reading).facets) and adds_fat and family is not null
    union all
    select from facets where value = any ((p_choice.reading).label_terms) and adds_fat and value <> 'roasted');
end $$;
