-- The edible part of a weight that includes bone, shell, peel or a tin's liquid.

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
  return exists (select from unnest(p_said) said
                 where covers(said, spoken_grams(said), p_one_g * p_amount) or covers(said, spoken_grams(said),
                                                                                      p_one_g));
end $$;

-- The share of a tin that is liquid, where the figures are those of the drained food. The caller's are if they are
-- about as rich as that.
create function liquid_pct(p_choice choice, p_part part, p_candidates candidate[]) returns numeric
language plpgsql stable as $$
begin
  return (select waste_pct from unnest(p_candidates)
          where 'canned' = any ((reading).facets) and case p_choice.origin
            when 'caller' then is_best_fit
              and recalled_kcal(p_part, null) >= (1 - tolerance('agree_energy_share')) * (food).kcal
            else (reading).id = (p_choice.reading).id end
          limit 1);
end $$;

-- Takes off what the user weighed, else the share that the catalogue knows. Without either, nothing can be measured.
create function edible_part(
  p_choice choice, p_part part, p_description description, p_shortlist shortlist, p_said quantity[]
) returns choice language plpgsql as $$
declare
  v_one measure := p_choice.measure;
  v_gross_g numeric := v_one.grams * p_part.amount;
  v_waste_pct numeric;
  v_edible numeric;
begin
  if p_part.keeps_size or v_one.share is null or p_part.waste_g is null
     and not coalesce(p_part.is_gross, p_description.weighed_as <> 'edible', p_said <> '{}') then
    return p_choice;
  elsif p_part.waste_g >= v_gross_g then
    perform fail('invalid_argument', '%s.waste_g: %s g is not less than the %s g that were weighed. Send the whole '
                 'weight in amount.', p_part.field, p_part.waste_g::text, tenth(v_gross_g)::text);
  elsif p_part.waste_g is not null then
    v_waste_pct := ratio(100 * p_part.waste_g, v_gross_g);
  elsif p_part.is_gross and (p_part.base).kind <> 'weight' and v_one.sized_by in ('catalogue', 'usual', 'unit') then
    -- The catalogue's portions are edible ones already.
    return p_choice;
  -- A bean's pod is not in the tin.
  elsif p_part.is_gross and ('canned' = any (((p_description.naming).phrase).facets)
                             or exists (select from unnest(p_said) where of_unit in ('can', 'tin'))) then
    v_waste_pct := (select waste_pct from unnest(p_shortlist.candidates) where 'canned' = any ((reading).facets)
                    order by (reading).id = (p_choice.reading).id desc nulls last, is_best_fit desc limit 1);
  elsif p_part.is_gross or p_description.weighed_as = 'gross' and is_weight_said(p_said, v_one.grams,
                                                                                 p_part.amount) then
    v_waste_pct := coalesce((select waste_pct from unnest(p_shortlist.candidates)
                             where (food).food_id = (p_choice.food).food_id
                               and (reading).id is not distinct from (p_choice.reading).id limit 1),
                            (p_shortlist.expected).waste_pct);
  else
    v_waste_pct := case
      when is_weight_of_tins(p_said, v_gross_g) then liquid_pct(p_choice, p_part, p_shortlist.candidates)
      when p_description.weighed_as = 'peel_on' and (p_shortlist.expected).waste_pct >= tolerance('peel_pct')
        and is_weight_said(p_said, v_one.grams, p_part.amount) then (p_shortlist.expected).waste_pct end;
    if v_waste_pct is null then
      return p_choice;
    end if;
  end if;
  v_edible := 1 - v_waste_pct / 100;
  p_choice.gross_g := v_one.grams;
  p_choice.is_waste_unknown := v_edible is null;
  p_choice.measure := row(v_one.grams * v_edible, v_one.ml * v_edible, v_one.share * v_edible, v_one.sized_by)::measure;
  p_choice.alternatives := array(select row(kind, label, grams * v_edible, kcal_per_100g, kcal * v_edible)::alternative
                                 from unnest(p_choice.alternatives) where v_edible is not null);
  return p_choice;
end $$;
