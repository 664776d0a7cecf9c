create function is_unit(p_token token) returns boolean language sql immutable as $$
  select coalesce(p_token.role in ('unit', 'vessel', 'portion', 'size'), false)
$$;

-- The token of the unit that starts at p_at, looking past "large" or "heaped". Null where there is none.
create function unit_at(p_tokens token[], p_at integer) returns token language plpgsql immutable as $$
declare
  v_at integer := p_at;
begin
  if p_tokens[v_at].role = 'unit' then
    return p_tokens[v_at];
  elsif 'partitive' = any (p_tokens[v_at].senses) and p_tokens[v_at + 1].role = 'unit' then
    return p_tokens[v_at + 1];
  end if;
  while v_at < p_at + 4 and (p_tokens[v_at].role in ('size', 'qualifier', 'quality')
          or (p_tokens[v_at].role = 'word' and not p_tokens[v_at].senses && '{food,mainly_noun}'
              and p_tokens[v_at].senses <> '{}')) loop
    v_at := v_at + 1;
  end loop;
  -- Past a describing word, a unit is one only if a food follows: "a smooth shot of", but not "a sliced loaf".
  if is_unit(p_tokens[v_at]) and (v_at = p_at or p_tokens[v_at].role in ('unit', 'vessel')
       or p_tokens[v_at - 1].facet = 'size' or 'partitive' = any (p_tokens[v_at + 1].senses)) then
    return p_tokens[v_at];
  end if;
  return case when p_tokens[p_at].role = 'size' then p_tokens[p_at] end;
end $$;

-- The number and unit at p_first, with what continues them: a range, "and a half", the ounces after pounds.
create function read_measure(p_tokens token[], p_first integer) returns quantity language plpgsql immutable as $$
declare
  v_first token := p_tokens[p_first];
  v_number record := read_number(p_tokens, p_first);
  v_last integer := coalesce(v_number.last, p_first - 1);
  v_next token := p_tokens[v_last + 1];
  v_more record;
  v_unit token;
  v_found quantity;
begin
  v_found.value := coalesce(v_number.value, 1);
  v_found.is_implied := v_number.value is null or (v_last = v_first.last and (v_first.role = 'article'
    or ('also_a_pronoun' = any (v_first.senses) and v_first.role <> 'digits'
        and coalesce(v_next.role in ('connective', 'filler', 'preposition', 'eating', 'determiner'), true))));
  v_found.is_hedged := false;
  if not v_found.is_implied and (v_next.role = 'dash' or v_next.senses && '{alternative,range}') then
    v_more := read_number(p_tokens, v_next.last + 1);
    if v_more.value > v_found.value then
      v_found.upto := v_more.value;
      v_found.is_hedged := true;
      v_last := v_more.last;
    end if;
  end if;
  if p_tokens[v_last + 1].role = 'hedge' and p_tokens[p_tokens[v_last + 1].last + 1].role = 'unit' then
    v_found.is_hedged := true;
    v_last := p_tokens[v_last + 1].last;
  end if;

  v_unit := unit_at(p_tokens, v_last + 1);
  if v_unit.at is not null then
    v_found.unit := v_unit.meaning;
    v_found.unit_kind := v_unit.senses[1];
    v_found.unit_size := v_unit.value;
    v_last := v_unit.last;
    v_next := p_tokens[v_last + 1];
    if v_next.meaning = 'adding' then
      v_more := added_part(p_tokens, v_last + 1);
      if v_more.value is not null and not is_unit(p_tokens[v_more.last + 1])
         and p_tokens[v_more.last + 1].role is distinct from 'word' then
        v_found.value := v_found.value + v_more.value;
        v_found.is_implied := false;
        v_last := v_more.last;
      end if;
    elsif v_found.unit = 'lb' and v_next.role in ('digits', 'numeral') and p_tokens[v_last + 2].meaning = 'oz' then
      v_found.value := v_found.value + v_next.value / 16;
      v_last := v_last + 2;
    end if;
  end if;
  -- Nobody gives grams or calories to three decimal places, so there the mark separates thousands.
  if scale(v_first.value) = 3 and v_first.role = 'digits' and v_first.word not like '%/%'
     and v_found.value = v_first.value and v_found.value between 1 and 999
     and coalesce(v_found.unit, 'g') in ('g', 'mg', 'ml') then
    v_found.value := trim_scale(v_found.value * 1000);
  end if;
  v_found.upto := greatest(v_found.upto, v_found.value);
  v_found.tokens := int4range(p_first, greatest(v_last, p_first) + 1);
  return v_found;
end $$;

-- Decides from the neighbouring words whether a number is an amount, a label's figure or a time.
create function classified(p_found quantity, p_tokens token[], p_taken_upto integer) returns quantity
language plpgsql immutable as $$
declare
  v_lead integer := lower(p_found.tokens) - 1;
  v_before token;
  v_after token := p_tokens[upper(p_found.tokens)];
  v_is_mass boolean := coalesce(p_found.unit, 'g') in ('g', 'mg');
  v_end integer;
begin
  while p_tokens[v_lead].role = 'hedge' or p_tokens[v_lead].word = ':'
        or (p_tokens[v_lead].role = 'article' and p_tokens[v_lead - 1].role = 'hedge') loop
    p_found.is_hedged := p_found.is_hedged or p_tokens[v_lead].word <> ':';
    v_lead := v_lead - 1;
  end loop;
  if v_lead >= p_taken_upto then
    v_before := p_tokens[v_lead];
  end if;
  if 'partitive' = any (v_after.senses) and p_tokens[v_after.last + 1].role = 'nutrient' then
    v_after := p_tokens[v_after.last + 1];
  end if;

  p_found.kind := 'amount';
  if v_before.role = 'per' or p_tokens[v_lead].role = 'per' then
    p_found.kind := case when v_after.role = 'energy' and p_found.unit is null then 'energy' else 'basis' end;
  end if;
  if p_found.is_implied or p_found.kind = 'basis' then
    null;
  elsif v_after.role in ('percent', 'energy', 'time') and p_found.unit is null then
    v_end := v_after.last + 1;
    p_found.kind := v_after.role;
    p_found.unit := case v_after.role when 'energy' then v_after.meaning end;
    if v_after.role = 'percent' and 'partitive' = any (p_tokens[v_end].senses) then
      p_found.kind := 'amount';
      p_found.value := p_found.value / 100;
      p_found.upto := p_found.upto / 100;
    end if;
  elsif v_after.role = 'nutrient' and v_is_mass and v_before.role is distinct from 'nutrient'
        and (p_found.unit is not null or p_found.value >= 5 or not 'counted_in_spoons' = any (v_after.senses))
        and p_tokens[v_after.last + 1].role is distinct from 'portion' then
    v_end := v_after.last + 1;
    p_found.kind := 'nutrient';
    p_found.label := v_after.meaning;
  elsif v_before.role is null then
    null;
  elsif v_before.word = '/' and p_found.unit is not null and p_tokens[v_lead - 1].role = 'energy' then
    p_found.kind := 'basis';
  elsif v_before.role = 'energy' and p_found.unit is null then
    p_found.kind := 'energy';
    p_found.unit := v_before.meaning;
  elsif v_before.role = 'nutrient' and v_is_mass and v_after.role is distinct from 'word' then
    p_found.kind := 'nutrient';
    p_found.label := v_before.meaning;
    p_found.tokens := int4range(v_lead, upper(p_found.tokens));
  elsif p_found.unit is null and p_found.value <= 31 and (v_before.meaning = 'month'
        or ('clock_time' = any (v_before.senses) and v_after.role is distinct from 'word'))
        -- "$12", "#13" and "B12" are no amounts either.
        or p_found.unit is null and (v_before.meaning = 'currency' or v_before.word ~ '^[a-w]$'
                                     and v_before.chars -|- p_tokens[lower(p_found.tokens)].chars) then
    p_found.kind := 'time';
  -- "I left a quarter" is three quarters eaten.
  elsif p_found.unit is null and p_found.upto < 1 and 'leaving' = any (v_before.senses) then
    select 1 - p_found.upto, 1 - p_found.value, int4range(v_lead, upper(p_found.tokens))
    into p_found.value, p_found.upto, p_found.tokens;
  end if;
  p_found.tokens := int4range(lower(p_found.tokens), coalesce(v_end, upper(p_found.tokens)));
  p_found.is_divisor := coalesce(p_found.unit = 'serving' or 'divided_into' = any (v_before.senses), false);
  p_found.is_for_each := coalesce('distributive' = any (v_before.senses), false);
  return with_what_follows(p_found, p_tokens);
end $$;

create function with_what_follows(p_found quantity, p_tokens token[]) returns quantity language plpgsql immutable as $$
declare
  v_after token := p_tokens[upper(p_found.tokens)];
  v_second token := p_tokens[v_after.last + 1];
  v_is_plural boolean := v_after.word <> v_after.stem
    or (is_naming(v_after) and v_second.role in ('word', 'portion') and v_second.word <> v_second.stem);
begin
  p_found.is_hedged := p_found.is_hedged or v_after.meaning is not distinct from 'trailing';
  p_found.is_for_each := p_found.is_for_each
    or coalesce(v_after.role <> 'per' and 'distributive' = any (v_after.senses), false);
  p_found.is_count := p_found.is_implied or p_found.value < 5
    or coalesce(v_is_plural and (p_found.value < 10 or (p_found.value < 20 and p_found.value % 5 <> 0)), false);
  p_found.is_attributive := coalesce(p_found.value > 1 and not v_is_plural and (
    (p_found.unit is null and is_naming(v_after) and is_naming(v_second))
    or (p_found.unit_kind in ('part', 'each', 'package') and is_naming(v_after)
        and p_tokens[v_after.at - 1].word = p_tokens[v_after.at - 1].stem)), false);
  if is_measured(p_found.unit_kind) and (v_after.role in ('portion', 'vessel') or v_after.meaning = 'cup') then
    p_found.of_unit := v_after.meaning;
  end if;
  return p_found;
end $$;

-- "A banana and a half": a part that names nothing of its own, after a count and its food, belongs to that count.
create function completes_count(p_part quantity, p_count quantity, p_tokens token[]) returns boolean
language plpgsql immutable as $$
declare
  v_link token := p_tokens[lower(p_part.tokens) - 1];
begin
  return coalesce(p_part.kind = 'amount' and p_part.unit is null and v_link.meaning = 'adding'
    and (p_tokens[lower(p_part.tokens)].role = 'article' or 'joins_numerals' = any (v_link.senses))
    and p_count.kind = 'amount' and p_count.clause = p_part.clause - 1 and not is_measured(p_count.unit_kind)
    and p_count.value = trunc(p_count.upto) and p_count.value between 1 and 20
    and ('partitive' = any (p_tokens[upper(p_part.tokens)].senses)) is not true
    and p_tokens[upper(p_part.tokens) + 1].role is distinct from 'part'
    and exists (select from unnest(p_tokens[upper(p_count.tokens):v_link.at]) token where is_naming(token))
    and not exists (select from unnest(p_tokens[upper(p_part.tokens):upper(p_part.tokens) + 8]) token
                    where token.clause = p_part.clause and (is_naming(token) or token.role = 'time')), false);
end $$;

create function read_quantities(p_tokens token[]) returns quantity[] language plpgsql immutable as $$
declare
  v_all quantity[] := '{}'::quantity[];
  v_at integer := 1;
  v_taken_upto integer := 1;
  v_token token;
  v_found quantity;
  v_count quantity;
begin
  while v_at <= cardinality(p_tokens) loop
    v_token := p_tokens[v_at];
    v_at := v_token.last + 1;
    -- A bare portion is an amount only with a part added: "slice and a half".
    continue when v_token.role not in ('digits', 'numeral', 'article', 'scale', 'part', 'vessel', 'unit')
      and (v_token.role = 'portion' and p_tokens[v_at].meaning = 'adding'
           and (added_part(p_tokens, v_at)).value is not null) is not true;
    continue when (v_token.role = 'article' and p_tokens[v_at].role = 'vague')
      or (v_token.role in ('unit', 'vessel') and (char_length(v_token.word) < 3 or v_token.word <> v_token.stem
                                                  or (is_naming(p_tokens[v_token.at - 1]) and v_token.at > v_taken_upto
                                                      and v_token.role = 'unit')));
    v_found := read_measure(p_tokens, v_token.at);
    -- A Chinese or Japanese numeral with no counter after it is part of a word.
    continue when ascii(v_token.word) > 12288 and v_found.unit is null and v_token.role <> 'part'
      and p_tokens[upper(v_found.tokens)].role = 'word' and ascii(p_tokens[upper(v_found.tokens)].word) > 12288
      and p_tokens[upper(v_found.tokens)].chars -|- p_tokens[upper(v_found.tokens) - 1].chars;
    v_found.clause := p_tokens[upper(v_found.tokens) - 1].clause;
    v_found := classified(v_found, p_tokens, v_taken_upto);
    v_at := upper(v_found.tokens);
    v_taken_upto := v_at;
    v_count := v_all[cardinality(v_all)];
    if v_found.value < 1 and completes_count(v_found, v_count, p_tokens) then
      v_count.value := v_count.value + v_found.value;
      v_count.upto := v_count.value;
      v_count.is_implied := false;
      v_all[cardinality(v_all)] := v_count;
    else
      v_all := v_all || v_found;
    end if;
  end loop;
  return v_all;
end $$;

-- The words that each quantity is about. They follow it ("200 g chicken 100 g rice"), unless its clause ends in an
-- amount ("chicken 200 g rice 100 g"). One that is alone in its clause is about all of it.
create function subjects_of(p_quantities quantity[], p_tokens token[]) returns int4range[]
language plpgsql immutable as $$
begin
  return array(
    with clauses as (
      select clause, min(at) as first, max(at) + 1 as beyond,
             max(at) filter (where role in ('word', 'quality')) as last_name
      from unnest(p_tokens) group by clause),
    amounts as (
      select ordinality, clause, tokens, lag(upper(tokens)) over (partition by clause order by ordinality) as previous
      from unnest(p_quantities) with ordinality where kind in ('amount', 'nutrient')),
    -- Numbers with no name between them ("2 x 150 g") belong together.
    runs as (
      select amounts.*, count(*) filter (where exists (
               select from unnest(p_tokens[previous:lower(tokens) - 1]) token where is_naming(token)))
               over (partition by clause order by ordinality) as run
      from amounts),
    subjects as (
      select array_agg(ordinality) as places, case
        when count(*) over siblings = 1 then int4range(least(first, min(lower(tokens))), beyond)
        when last_name >= max(max(upper(tokens))) over siblings
          then int4range(min(lower(tokens)), lead(min(lower(tokens)), 1, beyond) over siblings)
        else int4range(lag(max(upper(tokens)), 1, least(first, min(lower(tokens)))) over siblings, max(upper(tokens)))
        end as subject
      from runs join clauses using (clause) group by clause, run, first, beyond, last_name
      window siblings as (partition by clause order by run rows between unbounded preceding and unbounded following))
    select subject from generate_series(1, cardinality(p_quantities)) place
      left join (select unnest(places) as place, subject from subjects) placed using (place)
    order by place);
end $$;
