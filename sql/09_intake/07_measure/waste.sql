-- The edible part of a weight that includes bone, shell, peel or a tin's liquid.

create function is_of_tins(p_said quantity[]) returns boolean language plpgsql immutable as $$
begin
  for v_at in 1 .. cardinality(p_said) loop
    if p_said[v_at].of_unit in ('can', 'tin') then
      return true;
    end if;
  end loop;
  return false;
end $$;

-- Is p_grams that of whole or half tins of a size in the words, as in "half a 400 g tin"?
create function is_weight_of_tins(p_said quantity[], p_grams numeric) returns boolean language plpgsql immutable as $$
begin
  return exists (select from unnest(p_said) said, ratio(2 * p_grams, value * spoken_grams(said)) halves
                 where of_unit in ('can', 'tin') and is_near(halves, round(halves)));
end $$;

-- Did the user weigh it, so that "on the bone" is about this weight and not one that the caller worked out?
create function is_weight_said(p_said quantity[], p_one_g numeric, p_amount numeric) returns boolean
language plpgsql immutable as $$
begin
  return exists (select from unnest(p_said) said, unnest(array[p_amount, 1]) times
                 where covers(said, spoken_grams(said), p_one_g * times));
end $$;

-- The share of a tin that is liquid, where the figures are those of the drained food. The caller's are if they are
-- about as rich as that.
create function liquid_pct(p_choice choice, p_part part, p_candidates candidate[]) returns numeric
language plpgsql stable as $$
begin
  return (select waste_pct from unnest(p_candidates)
          where 'canned' = any ((reading).facets) and case
            when p_choice.origin in ('caller', 'kept') then is_best_fit
              and recalled_kcal(p_part, null) >= (1 - tolerance('agree_energy_share')) * kcal
            else (reading).id = (p_choice.reading).id end
          limit 1);
end $$;

create function refuse_pct(p_choice choice, p_is_tinned boolean, p_own candidate[], p_expected expectation)
returns numeric language plpgsql immutable as $$
begin
  -- A bean's pod is not in the tin.
  if p_is_tinned then
    return (select waste_pct from unnest(p_own) where 'canned' = any ((reading).facets)
            order by (reading).id = (p_choice.reading).id desc nulls last, is_best_fit desc limit 1);
  end if;
  return coalesce((select waste_pct from unnest(p_own)
                   where (food).food_id = (p_choice.food).food_id
                     and (reading).id is not distinct from (p_choice.reading).id limit 1), p_expected.waste_pct);
end $$;

-- With an unknown share of waste, nothing can be measured.
create function less_waste(p_choice choice, p_waste_pct numeric) returns choice language plpgsql immutable as $$
declare
  v_edible numeric := 1 - p_waste_pct / 100;
begin
  p_choice.gross_g := p_choice.grams;
  p_choice.is_waste_unknown := v_edible is null;
  p_choice.alternatives := array(
    select row(kind, reading_id, label, grams * v_edible, kcal_per_100g, kcal * v_edible)::alternative
                                 from unnest(p_choice.alternatives) where v_edible is not null);
  return with_measure(p_choice, row(p_choice.grams * v_edible, p_choice.ml * v_edible, p_choice.share * v_edible,
                                    p_choice.sized_by)::measure);
end $$;

-- A label or an earlier entry may have the figures of the whole tin.
create function is_gross_tin_with_own_figures(p_part part, p_description description, p_is_tinned boolean)
returns boolean language sql immutable
return p_part.is_gross and p_is_tinned and (p_description.is_figure_said or p_part.origin = 'kept');

-- Takes off what the user weighed, else the share that the catalogue knows.
create function edible_part(
  p_choice choice, p_part part, p_naming naming, p_description description, p_said quantity[],
  p_candidates candidate[], p_expected expectation
) returns choice language plpgsql as $$
declare
  v_gross_g numeric := p_choice.grams * p_part.amount;
  v_is_weighed boolean := is_weight_said(p_said, p_choice.grams, p_part.amount);
  v_own candidate[] := array(select own from candidates_at(p_candidates, p_part.part || p_expected.candidates) own);
  v_is_tinned boolean := 'canned' = any ((p_naming.phrase).facets) or is_of_tins(p_said);
  v_waste_pct numeric;
begin
  if p_part.keeps_size or p_choice.share is null then
    return p_choice;
  elsif p_part.waste_g >= v_gross_g then
    perform fail('invalid_argument', '%s.waste_g: %s g is not less than the %s g that were weighed. | Send the whole '
                 'weight in amount.', p_part.field, p_part.waste_g::text, tenth(v_gross_g)::text);
  elsif p_part.waste_g is not null then
    return less_waste(p_choice, ratio(100 * p_part.waste_g, v_gross_g));
  elsif p_part.is_gross and p_part.unit_kind <> 'weight' and p_choice.sized_by in ('catalogue', 'usual', 'unit') then
    -- The catalogue's portions are edible ones already.
    return p_choice;
  elsif is_gross_tin_with_own_figures(p_part, p_description, v_is_tinned) then
    return less_waste(p_choice, liquid_pct(p_choice, p_part, v_own));
  elsif p_part.is_gross or p_description.weighed_as = 'gross' and v_is_weighed then
    return less_waste(p_choice, refuse_pct(p_choice, p_part.is_gross and v_is_tinned, v_own, p_expected));
  end if;
  v_waste_pct := case
    when is_weight_of_tins(p_said, v_gross_g) then liquid_pct(p_choice, p_part, v_own)
    when p_description.weighed_as = 'peel_on' and v_is_weighed and p_expected.waste_pct >= tolerance('peel_pct')
      then p_expected.waste_pct end;
  return case when v_waste_pct is null then p_choice else less_waste(p_choice, v_waste_pct) end;
end $$;
