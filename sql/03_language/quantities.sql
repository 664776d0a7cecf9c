-- What each number is: an amount, a label's figure or a time.

-- "20%", "200 kcal", "30 g protein". "50% of" is an amount.
create function as_word_after_says(p_found quantity, p_tokens token[], p_after token, p_before token) returns quantity
language plpgsql immutable as $$
begin
  if p_after.role <> 'nutrient' and p_found.unit is null then
    p_found.kind := p_after.role;
    p_found.unit := case p_after.role when 'energy' then p_after.meaning end;
    if p_after.role = 'percent' and 'partitive' = any (p_tokens[p_after.last + 1].senses) then
      select 'amount', p_found.value / 100, p_found.upto / 100 into p_found.kind, p_found.value, p_found.upto;
    end if;
  elsif p_after.role = 'nutrient' and coalesce(p_found.unit, 'g') in ('g', 'mg')
        and p_before.role is distinct from 'nutrient' and p_tokens[p_after.last + 1].role is distinct from 'portion'
        and (p_found.unit is not null or p_found.value >= tolerance('fewest_bare_grams')
             or 'counted_in_spoons' <> all (p_after.senses)) then
    p_found.kind := 'nutrient';
    p_found.label := p_after.meaning;
  else
    return null;
  end if;
  return ending_at(p_found, p_after.last);
end $$;

-- "March 3", "at 7", "$12", "#13" and "B12" are no amounts.
create function is_time_or_code(p_found quantity, p_first token, p_before token, p_after token) returns boolean
language sql immutable as $$
  select p_found.value <= 31 and (p_before.meaning = 'month'
                                  or 'clock_time' = any (p_before.senses) and p_after.role is distinct from 'word')
    or p_before.meaning = 'currency' or p_before.word ~ '^[a-w]$' and p_before.chars -|- p_first.chars
$$;

-- "Kcal/100 g", "calories 200", "protein 30 g". "I left a quarter" is three quarters eaten.
create function as_word_before_says(p_found quantity, p_tokens token[], p_before token, p_after token) returns quantity
language plpgsql immutable as $$
begin
  if p_before.role = 'nutrient' and coalesce(p_found.unit, 'g') in ('g', 'mg') and p_after.role is distinct from 'word'
  then
    select 'nutrient', p_before.meaning, int4range(p_before.at, upper(p_found.tokens))
    into p_found.kind, p_found.label, p_found.tokens;
  elsif p_found.unit is not null then
    p_found.kind := case when p_before.word = '/' and p_tokens[p_before.at - 1].role = 'energy' then 'basis'
                         else p_found.kind end;
  elsif p_before.role = 'energy' then
    select 'energy', p_before.meaning into p_found.kind, p_found.unit;
  elsif is_time_or_code(p_found, p_tokens[lower(p_found.tokens)], p_before, p_after) then
    p_found.kind := 'time';
  elsif p_found.upto < 1 and 'leaving' = any (p_before.senses) then
    select 1 - p_found.upto, 1 - p_found.value, int4range(p_before.at, upper(p_found.tokens))
    into p_found.value, p_found.upto, p_found.tokens;
  end if;
  return p_found;
end $$;

-- The word before it counts only from p_taken_upto on, as those before that are another quantity's.
create function classified(p_found quantity, p_tokens token[], p_taken_upto integer) returns quantity
language plpgsql immutable as $$
declare
  v_lead token := p_tokens[lower(p_found.tokens) - 1];
  v_before token;
  v_after token := p_tokens[upper(p_found.tokens)];
begin
  while v_lead.role = 'hedge' or v_lead.word = ':' or v_lead.role = 'article' and p_tokens[v_lead.at - 1].role = 'hedge'
  loop
    p_found.is_hedged := p_found.is_hedged or v_lead.word <> ':';
    v_lead := p_tokens[v_lead.at - 1];
  end loop;
  v_before := case when v_lead.at >= p_taken_upto then v_lead end;
  if 'partitive' = any (v_after.senses) and p_tokens[v_after.last + 1].role = 'nutrient' then
    v_after := p_tokens[v_after.last + 1];
  end if;
  p_found.kind := case when v_lead.role is distinct from 'per' then 'amount'
                       when v_after.role = 'energy' and p_found.unit is null then 'energy' else 'basis' end;
  if not p_found.is_implied and p_found.kind <> 'basis' then
    p_found := coalesce(
      case when v_after.role in ('percent', 'energy', 'time', 'nutrient')
        then as_word_after_says(p_found, p_tokens, v_after, v_before) end,
      case when v_before.role is not null then as_word_before_says(p_found, p_tokens, v_before, v_after) end, p_found);
  end if;
  p_found.is_divisor := (p_found.unit = 'serving' or 'divided_into' = any (v_before.senses)) is true;
  p_found.is_for_each := ('distributive' = any (v_before.senses)) is true;
  return with_what_follows(p_found, p_tokens);
end $$;

-- A bare number before a plural is a count, unless it is a round one that may be grams.
create function is_count_of(p_value numeric, p_is_plural boolean) returns boolean language sql immutable as $$
  select p_value < tolerance('fewest_bare_grams') or (p_is_plural and (
    p_value < tolerance('fewest_plural_grams') or p_value < tolerance('most_count') and p_value % 5 <> 0)) is true
$$;

-- "3 egg omelette", "2 slice toastie".
create function is_attributive(p_found quantity, p_unit token, p_after token, p_second token) returns boolean
language plpgsql immutable as $$
begin
  return p_found.value > 1 and is_naming(p_after) and (p_found.unit is null and is_naming(p_second)
    or p_found.unit_kind in ('part', 'each', 'package') and p_unit.word = p_unit.stem);
end $$;

create function with_what_follows(p_found quantity, p_tokens token[]) returns quantity language plpgsql immutable as $$
declare
  v_after token := p_tokens[upper(p_found.tokens)];
  v_second token := p_tokens[v_after.last + 1];
  v_is_plural boolean := v_after.word <> v_after.stem
    or is_naming(v_after) and v_second.role in ('word', 'portion') and v_second.word <> v_second.stem;
begin
  p_found.is_hedged := p_found.is_hedged or v_after.meaning is not distinct from 'trailing';
  p_found.is_for_each := p_found.is_for_each
    or (v_after.role <> 'per' and 'distributive' = any (v_after.senses)) is true;
  p_found.is_count := p_found.is_implied or is_count_of(p_found.value, v_is_plural);
  p_found.is_attributive := not is_measured(p_found.unit_kind) and v_is_plural is false
    and is_attributive(p_found, p_tokens[v_after.at - 1], v_after, v_second) is true;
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
    and p_count.value = trunc(p_count.upto) and p_count.value between 1 and tolerance('most_count')
    and ('partitive' = any (p_tokens[upper(p_part.tokens)].senses)) is not true
    and p_tokens[upper(p_part.tokens) + 1].role is distinct from 'part'
    and exists (select from unnest(p_tokens[upper(p_count.tokens):v_link.at]) token where is_naming(token))
    and not exists (
      select from unnest(p_tokens[upper(p_part.tokens):upper(p_part.tokens) + tolerance('link_words')]) token
      where token.clause = p_part.clause and (is_naming(token) or token.role = 'time')), false);
end $$;

-- Does a word that is no number start a quantity? A bare portion does only with a part added: "slice and a half".
create function starts_quantity(p_token token, p_tokens token[], p_taken_upto integer) returns boolean
language plpgsql immutable as $$
begin
  return case p_token.role
    when 'portion' then p_tokens[p_token.last + 1].meaning is not distinct from 'adding'
      and (added_part(p_tokens, p_token.last + 1)).value is not null
    when 'article' then p_tokens[p_token.last + 1].role is distinct from 'vague'
    else char_length(p_token.word) > 2 and p_token.word = p_token.stem
      and (p_token.role = 'unit' and p_token.at > p_taken_upto and is_naming(p_tokens[p_token.at - 1])) is not true end;
end $$;

-- A Chinese or Japanese numeral with no counter after it is part of a word.
create function is_inside_word(p_found quantity, p_first token, p_tokens token[]) returns boolean
language plpgsql immutable as $$
declare
  v_next token := p_tokens[upper(p_found.tokens)];
begin
  return p_found.unit is null and p_first.role <> 'part' and v_next.role = 'word' and is_ideographic(v_next.word)
    and v_next.chars -|- p_tokens[v_next.at - 1].chars;
end $$;

create function is_ideographic(p_word text) returns boolean language sql immutable as $$
  select ascii(p_word) > x'3000'::integer
$$;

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
    continue when v_token.role not in ('digits', 'numeral', 'scale', 'part')
      and not (v_token.role in ('article', 'vessel', 'unit', 'portion')
               and starts_quantity(v_token, p_tokens, v_taken_upto));
    v_found := read_measure(p_tokens, v_token);
    continue when is_ideographic(v_token.word) and is_inside_word(v_found, v_token, p_tokens);
    v_found.clause := p_tokens[upper(v_found.tokens) - 1].clause;
    v_found := classified(v_found, p_tokens, v_taken_upto);
    v_at := upper(v_found.tokens);
    v_taken_upto := v_at;
    if v_found.value < 1 and completes_count(v_found, v_all[cardinality(v_all)], p_tokens) then
      v_count := v_all[cardinality(v_all)];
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
