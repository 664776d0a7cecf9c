-- What is said of a part around its own words: by the rest of the utterance, or by how the caller sent it.

-- The tokens that have a sense, unless they are ignored or denied.
create function tokens_with(p_sense text, p_speech speech, p_tokens token[], p_ignored int4multirange)
returns int4multirange language plpgsql immutable as $$
begin
  if p_sense <> all (p_speech.senses) then
    return '{}'::int4multirange;
  end if;
  return (select coalesce(range_agg(int4range(at, at + 1)), '{}') from unnest(p_tokens)
          where p_sense = any (senses) and not at <@ p_ignored and not is_negated);
end $$;

-- "A tin of tomatoes", sent by weight.
create function is_from_tin(p_part part, p_anchor anchor, p_tokens token[], p_ignored int4multirange) returns boolean
language plpgsql immutable as $$
begin
  return p_part.unit_key in ('can', 'tin') or not p_part.is_in_dish and not p_anchor.shares_quote and exists (
    select from generate_series(lower(p_anchor.span), upper(p_anchor.span) - 1) at
    where p_tokens[at].role = 'portion' and p_tokens[at].meaning in ('can', 'tin') and not p_tokens[at].is_negated
      and p_tokens[at + 1].senses && '{partitive,food}' and not at <@ p_ignored);
end $$;

-- A menu item or a sealed single pack comes in its own size.
create function has_own_size(p_part part, p_name phrase, p_dish phrase, p_is_eaten_out boolean) returns boolean
language sql immutable as $$
  select ('chain' = any (p_name.brands || p_dish.brands)
          -- "A large bowl" is the menu's.
          or p_is_eaten_out and ((p_part.food).per = 'serving'
                                 or p_part.unit_kind = 'vessel' and p_part.unit_key <> p_part.base_unit)
          -- "A Healthy Choice power bowl".
          or p_name.brands <> '{}' and p_part.base_unit = p_name.head) is true
$$;

-- Is this energy figure in the user's words? A bare number counts unless it is the amount, and none that is in
-- another item's quote does, unless it is for each.
create function is_energy_said(
  p_part part, p_anchor anchor, p_quantities quantity[], p_quoted int4multirange, p_ignored int4multirange
) returns boolean language plpgsql stable as $$
declare
  v_kcal numeric := (p_part.food).kcal;
begin
  return exists (
    select from unnest(p_quantities)
    where not is_implied and not tokens <@ p_ignored
      and (is_for_each or tokens && p_anchor.region or not tokens <@ p_quoted)
      and case
        when kind = 'energy' and unit = 'kj' then is_near(kcal_from_kj(value), v_kcal)
        when kind = 'energy' or (kind in ('amount', 'nutrient', 'time') and unit is null and value <> p_part.amount)
          then round(v_kcal, 1) between round(value, 1) and round(upto, 1)
            or (kind <> 'energy' and kcal_from_kj(value) = v_kcal) end);
end $$;

-- "260 g drumsticks, weighed on the bone", where the quote stops short of that.
create function waste_after(p_anchor anchor, p_tokens token[], p_taken int4multirange) returns text
language plpgsql immutable as $$
begin
  return (
    select case when p_tokens[at].facet = 'waste' and not ends then p_tokens[at].meaning end
    from generate_series(upper(p_anchor.span), upper(p_anchor.span) + tolerance('nearby_words')::integer) at,
      lateral (select at <@ p_taken or 'food' = any (p_tokens[at].senses) as ends) further
    where ends or p_tokens[at].facet = 'waste' limit 1);
end $$;

-- The quote may have left out the "some" or "a bit of" before it.
create function is_hedged_before(p_anchor anchor, p_tokens token[], p_ignored int4multirange) returns boolean
language plpgsql immutable as $$
declare
  v_lead integer := lower(p_anchor.span) - 1;
begin
  v_lead := v_lead - (('partitive' = any (p_tokens[v_lead].senses)) is true)::integer;
  return p_tokens[v_lead].role = 'vague' and not v_lead <@ p_ignored;
end $$;

-- A part that its quote does not name may still be named elsewhere, or belong to a dish that the quote names.
create function is_implied_part(
  p_naming naming, p_anchor anchor, p_tokens token[], p_mentions mention[], p_unquoted_stems text[]
) returns boolean language plpgsql stable as $$
begin
  return (p_naming.phrase).words && p_unquoted_stems
    -- "A slice of swiss", "200 ml of semi".
    or exists (select from unnest(p_anchor.region) stretch, generate_series(lower(stretch), upper(stretch) - 1) at
               where p_tokens[at].modifies is null and not p_tokens[at].is_negated and p_tokens[at].role <> 'unit'
                 and term_of(p_tokens[at]) = any ((p_naming.phrase).terms))
    or p_anchor.shares_quote and exists (
         select from unnest(p_mentions) where span <@ p_anchor.region and (made_of || needs) && p_naming.classes);
end $$;

create function stems_outside(p_tokens token[], p_taken int4multirange) returns text[] language plpgsql immutable as $$
begin
  return array(select distinct stem from unnest(p_tokens) where not at <@ p_taken and not is_negated);
end $$;
