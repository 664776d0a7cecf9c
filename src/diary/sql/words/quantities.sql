-- The unit that starts at p_at, looking past "large" or "heaped". Null where there is none.
create function read_unit(p_tokens token[], p_at integer, out unit text, out last integer)
language plpgsql immutable as $$
begin
  last := p_at;
  if p_tokens[last].meaning = 'of' and p_tokens[last + 1].role = 'unit' then
    last := last + 1;
  end if;
  while p_tokens[last].role in ('size', 'descriptor') and p_tokens[last + 1].role in ('unit', 'vessel', 'portion', 'size') loop
    last := last + 1;
  end loop;
  if p_tokens[last].meaning = 'fl_oz' and p_tokens[last + 1].meaning = 'oz' then
    unit := 'fl_oz';
    last := last + 1;
  elsif p_tokens[last].role in ('unit', 'vessel', 'portion', 'size') then
    unit := coalesce(p_tokens[last].meaning, p_tokens[last].stem);
  else
    last := p_at - 1;
  end if;
end $$;

-- The number and unit at p_first, with what continues them: a range, "and a half", the ounces after pounds.
create function read_measure(p_tokens token[], p_first integer) returns quantity language plpgsql immutable as $$
declare
  v_first token := p_tokens[p_first];
  v_number record := read_number(p_tokens, p_first);
  v_last integer := coalesce(v_number.last, p_first - 1);
  v_more record;
  q quantity;
begin
  q.value := coalesce(v_number.value, 1);
  q.implied := v_number.value is null or (v_last = p_first and (v_first.role = 'article'
    or (v_first.word = 'one' and not coalesce(p_tokens[v_last + 1].role not in ('connective', 'filler'), false))));
  if not q.implied and (p_tokens[v_last + 1].role = 'dash' or p_tokens[v_last + 1].meaning = 'range') then
    v_more := read_number(p_tokens, v_last + 2);
    if v_more.value > q.value then
      q.upto := v_more.value;
      v_last := v_more.last;
    end if;
  end if;
  q.hedged := q.upto is not null;
  if p_tokens[v_last + 1].role = 'hedge' and p_tokens[v_last + 2].role = 'unit' then
    q.hedged := true;
    v_last := v_last + 1;
  end if;

  v_more := read_unit(p_tokens, v_last + 1);
  q.unit := v_more.unit;
  v_last := v_more.last;
  if q.unit is not null then
    v_more := added_part(p_tokens, v_last + 1);
    if v_more.value is not null and coalesce(p_tokens[v_more.last + 1].role not in ('unit', 'vessel', 'portion', 'word'), true) then
      q.value := q.value + v_more.value;
      q.implied := false;
      v_last := v_more.last;
    elsif q.unit = 'lb' and p_tokens[v_last + 1].role in ('digits', 'numeral') and p_tokens[v_last + 2].meaning = 'oz' then
      q.value := q.value + p_tokens[v_last + 1].value / 16;
      v_last := v_last + 2;
    end if;
  end if;
  -- Nobody gives grams or calories to three decimal places, so there the mark separates thousands.
  if v_first.role = 'digits' and scale(v_first.value) = 3 and v_first.word not like '%/%' and q.value = v_first.value
     and q.value between 1 and 999 and coalesce(q.unit, 'g') in ('g', 'mg', 'ml') then
    q.value := trim_scale(q.value * 1000);
  end if;
  q.upto := greatest(q.upto, q.value);
  q.tokens := int4range(p_first, greatest(v_last, p_first) + 1);
  return q;
end $$;

-- Decides from the neighbouring words whether a number is an amount, a label's figure or a time.
create function classified(q quantity, p_tokens token[], p_taken_upto integer) returns quantity
language plpgsql immutable as $$
declare
  v_lead integer := lower(q.tokens) - 1;
  v_before token;
  v_after token := p_tokens[upper(q.tokens)];
  v_extra integer := 1;
begin
  while p_tokens[v_lead].role = 'hedge' or p_tokens[v_lead].word in (':', 'like')
        or (p_tokens[v_lead].role = 'article' and p_tokens[v_lead - 1].role = 'hedge') loop
    q.hedged := q.hedged or p_tokens[v_lead].word <> ':';
    v_lead := v_lead - 1;
  end loop;
  if v_lead >= p_taken_upto then
    v_before := p_tokens[v_lead];
  end if;
  if v_after.meaning = 'of' and p_tokens[v_after.at + 1].role = 'nutrient' then
    v_after := p_tokens[v_after.at + 1];
    v_extra := 2;
  end if;

  if q.implied then
    q.kind := case when v_before.role = 'per' then 'basis' else 'amount' end;
    v_extra := 0;
  elsif v_after.role = 'percent' and p_tokens[v_after.at + 1].meaning = 'of' then
    q.kind := 'amount';
    q.value := q.value / 100;
    q.upto := q.upto / 100;
  elsif v_after.role = 'percent' then
    q.kind := 'percent';
  elsif v_after.role = 'energy' and q.unit is null then
    q.kind := 'energy';
    q.unit := v_after.meaning;
  elsif v_after.role = 'time' and q.unit is null then
    q.kind := 'time';
  elsif v_after.role = 'nutrient' and coalesce(q.unit, 'g') in ('g', 'mg') and v_before.role is distinct from 'nutrient'
        and v_before.role is distinct from 'per' and p_tokens[v_after.at + 1].word is distinct from 'free'
        and not (q.unit is null and q.value < 5 and v_after.stem in ('sugar', 'zucker')) then
    q.kind := 'nutrient';
    q.label := v_after.meaning;
  else
    v_extra := 0;
    if v_before.role = 'per' or (v_before.word = '/' and q.unit is not null and p_tokens[v_lead - 1].role = 'energy')
       or (v_lead < p_taken_upto and p_tokens[v_lead].role = 'per') then
      q.kind := 'basis';
    elsif v_before.role = 'energy' and q.unit is null then
      q.kind := 'energy';
      q.unit := v_before.meaning;
    elsif v_before.role = 'nutrient' and coalesce(q.unit, 'g') in ('g', 'mg') then
      q.kind := 'nutrient';
      q.label := v_before.meaning;
    elsif q.unit is null and q.value <= 31 and (v_before.meaning = 'month'
          or (v_before.meaning = 'at' and coalesce(v_after.role, '') not in ('word', 'dish'))) then
      q.kind := 'time';
    else
      q.kind := 'amount';
    end if;
  end if;
  -- "I left a quarter" is three quarters eaten, but "the quarter that I left" and "what was left, a quarter" are not.
  if q.kind = 'amount' and q.unit is null and q.upto < 1 and v_before.word = 'left' and coalesce(p_tokens[v_lead - 1].word not in ('the', 'was', 's'), true) then
    select 1 - q.upto, 1 - q.value, int4range(v_lead, upper(q.tokens)) into q.value, q.upto, q.tokens;
  end if;

  q.tokens := int4range(lower(q.tokens), upper(q.tokens) + v_extra);
  v_after := p_tokens[upper(q.tokens)];
  q.hedged := q.hedged or coalesce(v_after.meaning = 'trailing' or (v_after.word = 'or' and p_tokens[v_after.at + 1].word = 'so'), false);
  q.counts := q.implied or q.value < 5 or coalesce(
    (q.value < 10 or (q.value < 20 and q.value % 5 <> 0)) and (v_after.word <> v_after.stem
      or (is_naming(v_after) and p_tokens[v_after.at + 1].role in ('word', 'dish', 'portion') and p_tokens[v_after.at + 1].word <> p_tokens[v_after.at + 1].stem)), false);
  q.used := false;
  return q;
end $$;

-- "A banana and a half": a part that names nothing of its own, after a count and its food, belongs to that count.
create function completes_count(p_part quantity, p_count quantity, p_tokens token[]) returns boolean language plpgsql immutable as $$
declare
  v_and token := p_tokens[lower(p_part.tokens) - 1];
begin
  return coalesce(p_part.kind = 'amount' and p_part.unit is null and p_part.value < 1 and v_and.meaning = 'and'
    and (p_tokens[lower(p_part.tokens)].role = 'article' or v_and.word <> 'and')
    and p_count.kind = 'amount' and p_count.clause = p_part.clause - 1 and is_counted(p_count.unit)
    and p_count.value = trunc(p_count.upto) and p_count.value between 1 and 20
    and p_tokens[upper(p_part.tokens)].meaning is distinct from 'of' and p_tokens[upper(p_part.tokens) + 1].role is distinct from 'part'
    and exists (select from unnest(p_tokens[upper(p_count.tokens):v_and.at]) t where is_naming(t))
    and not exists (select from unnest(p_tokens[upper(p_part.tokens):]) t where t.clause = p_part.clause and is_naming(t)), false);
end $$;

create function read_quantities(p_tokens token[]) returns quantity[] language plpgsql immutable as $$
declare
  v_found quantity[] := '{}'::quantity[];
  v_at integer := 1;
  v_taken_upto integer := 1;
  v_token token;
  q quantity;
begin
  while v_at <= cardinality(p_tokens) loop
    v_token := p_tokens[v_at];
    v_at := v_at + 1;
    continue when v_token.role not in ('digits', 'numeral', 'article', 'scale', 'part', 'vessel', 'unit')
      or (v_token.role = 'article' and p_tokens[v_at].role = 'vague')
      or (v_token.role in ('unit', 'vessel') and (char_length(v_token.word) < 3 or v_token.word <> v_token.stem));
    q := read_measure(p_tokens, v_token.at);
    -- A Chinese or Japanese numeral with no counter after it is part of a word, as in 三明治.
    continue when q.unit is null and v_token.role <> 'part' and ascii(v_token.word) > 12288
      and p_tokens[upper(q.tokens)].role = 'word' and ascii(p_tokens[upper(q.tokens)].word) > 12288
      and p_tokens[upper(q.tokens)].chars -|- p_tokens[upper(q.tokens) - 1].chars;
    q.clause := p_tokens[upper(q.tokens) - 1].clause;
    q := classified(q, p_tokens, v_taken_upto);
    v_at := upper(q.tokens);
    v_taken_upto := v_at;
    if q.value < 1 and completes_count(q, v_found[cardinality(v_found)], p_tokens) then
      v_found[cardinality(v_found)].value := v_found[cardinality(v_found)].value + q.value;
      v_found[cardinality(v_found)].upto := v_found[cardinality(v_found)].value;
      v_found[cardinality(v_found)].implied := false;
    else
      v_found := v_found || q;
    end if;
  end loop;
  return v_found;
end $$;

-- Each amount is about the words after it ("200 g chicken 100 g rice"), unless its clause ends in an amount
-- ("chicken 200 g rice 100 g"). One that is alone in its clause is about all of it.
create function with_subjects(p_quantities quantity[], p_tokens token[]) returns quantity[] language plpgsql immutable as $$
declare
  v_place record;
begin
  if cardinality(p_quantities) = 0 then
    return p_quantities;
  end if;
  for v_place in
    with clauses as (
      select clause, min(at) as first, max(at) + 1 as beyond, max(at) filter (where role in ('word', 'dish', 'descriptor')) as last_name
      from unnest(p_tokens) group by clause),
    runs as (
      -- Numbers with no name between them ("2 x 150 g") belong together.
      select n.*, count(*) filter (where named_before) over (partition by clause order by ordinality) as run
      from (select ordinality, clause, tokens, exists (
              select from unnest(p_tokens[previous_end:lower(tokens) - 1]) t where is_naming(t) or t.role = 'descriptor') as named_before
            from (select *, lag(upper(tokens)) over (partition by clause order by ordinality) as previous_end
                  from unnest(p_quantities) with ordinality where kind in ('amount', 'nutrient')) amounts) n)
    select array_agg(ordinality) as places, case
      when c.last_name >= max(max(upper(tokens))) over clause_runs and count(*) over clause_runs > 1
        then int4range(min(lower(tokens)), lead(min(lower(tokens)), 1, c.beyond) over clause_runs)
      else int4range(lag(max(upper(tokens)), 1, least(c.first, min(lower(tokens)))) over clause_runs,
                     case when count(*) over clause_runs > 1 then max(upper(tokens)) else c.beyond end) end as subject
    from runs join clauses c using (clause) group by clause, run, c.first, c.beyond, c.last_name
    window clause_runs as (partition by clause order by run rows between unbounded preceding and unbounded following)
  loop
    for v_at in 1 .. cardinality(v_place.places) loop
      p_quantities[v_place.places[v_at]].subject := v_place.subject;
    end loop;
  end loop;
  return p_quantities;
end $$;
