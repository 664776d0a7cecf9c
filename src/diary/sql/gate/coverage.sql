-- Finds the words of an utterance that no item accounts for. Each token gets a mark:
--   null      accounted for, or filler
--   open      unaccounted: blocks if it is a known food, and is left over if not
--   inside    within an item's quote: blocks if it is a known food, and is otherwise part of how the user names that item
--   soft      left over, and never blocks
--   ignored   set aside by the caller

-- The member's own foods count only while some entry of them is live.
create function is_known_food(p_member users, p_key text) returns boolean language plpgsql stable as $$
begin
  return exists (select from food_terms where name_key = p_key)
    or is_saved_name(p_member, p_key)
    or exists (select from (select name_key from diary_names where lead_key = p_key and user_id = p_member.id
                            union all select name_key from diary_names where user_id = p_member.id and name_key = p_key) names
               where exists (select from recent_items(p_member.id, names.name_key))
                  or exists (select from recent_ingredients(p_member.id, names.name_key)));
end $$;

create function is_spare_number(d draft, q quantity, p placement) returns boolean language plpgsql stable as $$
declare
  v_quoted boolean;
begin
  if q.used or q.tokens && d.ignored or (q.implied and q.unit is null) or is_figure_or_name(d, q, null) then
    return false;
  end if;
  v_quoted := exists (select from unnest(d.items) i where q.tokens && region_of(i));
  return not (
    -- One of a thing adds nothing to naming it. "And a pint", with no item beside it, does.
    (q.kind = 'amount' and q.upto = 1 and is_counted(q.unit)
     and (v_quoted or exists (select from unnest(d.items) i, unnest(d.tokens) t where t.clause = q.clause and t.at <@ region_of(i))))
    or (q.kind = 'amount' and exists (
          select from unnest(d.items) i join unnest(d.ingredients) g on g.item_position = i.position
          where (q.tokens && i.span and i.amount_answered and i.parts = 1)
             or (((q.tokens && region_of(i) and g.stated = 'kept') or (not v_quoted and g.number_said is not true))
                 and how_stated(q, g, g.amount, p.timezone) is not null)
             or (not v_quoted and not i.fraction_stated and covers(q, 1, coalesce(i.copy_factor, ratio(i.numerator, i.denominator))))))
    or (not v_quoted and q.unit is null and q.hedged and q.value <= 24
        and q.value % 12 = extract(hour from p.eaten_at at time zone p.timezone) % 12));
end $$;

-- For a word within the quotes of p_items that is in none of their names.
create function mark_inside(d draft, t token, p_items draft_item[]) returns text language plpgsql stable as $$
declare
  v_span int4range := (select range_merge(range_agg(span)) from unnest(p_items));
  v_tokens token[] := d.tokens[lower(v_span):upper(v_span) - 1];
  v_stems text[] := array(select unnest(stems || without) from unnest(p_items));
  v_copied boolean := exists (select from unnest(p_items) where is_copy);
  v_kin text[] := with_kin(v_stems);
  v_named integer[] := array(select o.clause from unnest(v_tokens) o where is_naming(o) and o.stem = any (v_kin));
  v_is_first_clause boolean := t.clause = (select min(o.clause) from unnest(v_tokens) o where is_naming(o) or o.at = t.at);
begin
  -- "Toast" stands for bread, unless bread is named elsewhere in the quote.
  if exists (select from food_kin k where k.stem = t.stem and k.kin = any (v_stems)
             and not exists (select from unnest(v_tokens) o where o.stem = k.kin and o.clause <> t.clause))
     or d.tokens[t.at + 1].word = 'free'
     or (t.role = 'dish' and exists (select from unnest(p_items) where parts > 1))
     or (t.role = 'descriptor' and (v_is_first_clause or t.clause = any (v_named)))
     or (t.role = 'word' and exists (select from unnest(v_stems) stem where is_typo(t.stem, stem)) and not is_known_food(d.member, t.stem)) then
    return null;
  elsif v_named = '{}' and not v_copied then
    -- No word matches, so the caller has translated or paraphrased, unless both are plain foods: "salmon" is not chicken.
    return case when not v_is_first_clause or (t.role in ('word', 'dish') and exists (select from food_terms where name_key = t.stem)
                                               and exists (select from food_terms where name_key = any (v_stems))) then 'soft' end;
  end if;
  return case when v_is_first_clause and (t.clause = any (v_named) or v_copied) then 'inside' else 'open' end;
end $$;

-- For a word outside every quote.
create function mark_outside(d draft, t token) returns text language plpgsql stable as $$
begin
  return (
    select case
      when count(*) = 0 then 'open'
      when bool_or(i.span is null or not in_quote and (i.parts > 1 or i.is_copy or beside_quote or t.role = 'descriptor')) then null
      -- "A coffee, toast, then a coffee" is a second one; "the coffee was cold" is not.
      when exists (select from unnest(d.quantities) q where q.kind = 'amount' and not q.used and t.at - lower(q.tokens) between 1 and 4 and q.clause = t.clause)
        or d.tokens[t.at - 1].role in ('repeat', 'vague') then 'open'
      else 'soft' end
    from unnest(d.items) i,
      lateral (select bool_or(o.stem = t.stem) as in_quote, bool_or(o.clause = t.clause) as beside_quote
               from unnest(d.tokens[lower(i.span):upper(i.span) - 1]) o) quote
    where t.stem = any (i.stems));
end $$;

-- Water that food was cooked, mixed or packed in is not a drink, unless it has an amount.
create function is_cooking_water(d draft, t token, p_is_quoted boolean) returns boolean language plpgsql immutable as $$
declare
  v_link integer := t.at - 1 - (d.tokens[t.at - 1].word in ('hot', 'cold', 'boiling', 'salted', 'spring', 'plain'))::integer;
begin
  return coalesce(not is_naming(d.tokens[t.at + 1]), true) and coalesce(d.tokens[v_link].word = 'in'
    or (d.tokens[v_link].meaning = 'with' and (p_is_quoted or d.tokens[v_link - 1].word in ('made', 'mixed', 'cooked', 'prepared', 'shaken'))), false);
end $$;

create function token_mark(d draft, t token, p_without text[]) returns text language plpgsql stable as $$
declare
  v_quoting draft_item[] := '{}'::draft_item[];
  v_negated boolean := coalesce(d.tokens[t.at - 1].role = 'negation'
    or (d.tokens[t.at - 1].role = 'filler' and d.tokens[t.at - 2].role = 'negation'), false);
  v_answer_kind text;
  i draft_item;
begin
  if t.stem = any (p_without) then
    return null;
  end if;
  foreach i in array d.items loop
    if t.at <@ i.answers then
      v_answer_kind := (select max(gap ->> 'kind') from jsonb_array_elements(i.gaps) gap where t.at <@ (gap ->> 'tokens')::int4range);
      -- An answer adds a food if it is about what went into the dish, or goes on with "and" or "with".
      return case when not v_negated and (v_answer_kind in ('cooking_fat', 'composite') or exists (
                         select from unnest(d.tokens[:t.at]) o
                         where o.clause = t.clause - 1 and o.role = 'connective' and o.at <@ i.answers
                           and (o.meaning in ('and', 'with') or o.word in ('plus', 'also', '+'))))
        and not exists (select from unnest(d.items) o where t.stem = any (with_kin(o.stems))) then 'inside' end;
    elsif t.at <@ i.span then
      if t.stem = any (i.stems) then
        -- "No rice" beside an item that holds rice, or "the same plus more rice".
        return case when is_naming(t) and ((v_negated and d.tokens[t.at - 1].stem <> all (i.stems) and not i.stems && '{no,without,free}')
          or (d.tokens[t.at - 1].word = 'another' and exists (select from unnest(d.tokens[lower(i.span):t.at - 1]) o where o.stem = t.stem)
              and exists (select from unnest(d.ingredients) where item_position = i.position and i.parts = 1 and units_eaten = 1))
          or (i.is_copy and t.at > lower(i.span) + 1 and d.tokens[t.at - 1].word in ('more', 'less', 'extra', 'plus', '+'))) then 'soft' end;
      end if;
      v_quoting := v_quoting || i;
    end if;
  end loop;
  if t.stem = 'water' and is_cooking_water(d, t, v_quoting <> '{}') then
    return null;
  elsif v_quoting = '{}' then
    return mark_outside(d, t);
  elsif is_negated(d, t.at) or exists (select from unnest(d.items) o where t.stem = any (o.stems) and o.span is null) then
    return null;
  end if;
  return mark_inside(d, t, v_quoting);
end $$;

-- The tokens that are part of a known food's name. It may take in unmarked grammar words, as "house pot" does.
create function known_food_tokens(d draft, p_marks text[]) returns int4multirange language plpgsql stable as $$
declare
  v_found int4multirange := '{}'::int4multirange;
  v_holds_mark boolean;
  v_lookups integer := 0;
  t token;
begin
  -- Past this many look-ups the text is no meal, and its remaining words are simply left over.
  for v_first in 1 .. cardinality(p_marks) loop
    exit when v_lookups > 3000;
    v_holds_mark := false;
    for v_last in v_first .. least(v_first + 4, cardinality(p_marks)) loop
      t := d.tokens[v_last];
      exit when t.role in ('connective', 'digits', 'article', 'unit') or p_marks[v_last] = 'soft'
        or (p_marks[v_last] is null and (is_naming(t) or (v_last = v_first and t.role = 'filler')));
      v_holds_mark := v_holds_mark or (p_marks[v_last] is not null and (is_naming(t) or v_last > v_first));
      continue when not v_holds_mark or t.role = 'filler';
      v_lookups := v_lookups + 1;
      if is_known_food(d.member, case when v_last = v_first then t.stem else name_key(text_of(d, int4range(v_first, v_last + 1))) end) then
        v_found := v_found + int4multirange(int4range(v_first, v_last + 1));
      end if;
    end loop;
  end loop;
  return v_found;
end $$;

-- "A smoothie with kale and mango": the dish is just its parts, if those are logged.
create function introduces_claimed_foods(d draft, t token) returns boolean language plpgsql stable as $$
begin
  return t.role = 'dish' and exists (
    select from unnest(d.tokens[t.at + 1:t.at + 4]) link, unnest(d.items) i
    where (link.meaning in ('with', 'of') or link.word = 'had' or substr(d.text, upper(t.chars), 3) = ' - ') and upper(i.span) > link.at + 1
      and not exists (select from unnest(d.tokens[t.at + 1:link.at - 1]) o where o.role not in ('filler', 'meal') and o.word <> ','));
end $$;

-- Joins neighbouring tokens of one kind into phrases, bridging filler but never a connective.
create function phrases(d draft, p_kinds text[]) returns loose_text[] language plpgsql stable as $$
declare
  v_found loose_text[] := '{}'::loose_text[];
  v_first integer;
  v_last integer;
begin
  for v_at in 1 .. cardinality(p_kinds) + 1 loop
    if v_first is not null and p_kinds[v_at] is distinct from p_kinds[v_first]
       and not coalesce(p_kinds[v_at] is null and v_at - v_last < 4
                        and d.tokens[v_at].role not in ('connective', 'word', 'dish', 'nutrient', 'digits'), false) then
      v_found := v_found || row(p_kinds[v_first], left(text_of(d, int4range(v_first, v_last + 1)), 300),
        (select min(number) from unnest(d.items) where v_first <@ span))::loose_text;
      v_first := null;
    end if;
    if p_kinds[v_at] is not null then
      v_first := coalesce(v_first, v_at);
      v_last := v_at;
    end if;
  end loop;
  return v_found;
end $$;

create function loose_texts(d draft, p placement) returns loose_text[] language plpgsql stable as $$
declare
  v_marks text[] := array_fill(null::text, array[cardinality(d.tokens)]);
  v_kinds text[] := v_marks;
  v_without text[] := array(select unnest(without) from unnest(d.items));
  v_spare int4multirange := '{}'::int4multirange;
  v_figures int4multirange := '{}'::int4multirange;
  v_foods int4multirange := '{}'::int4multirange;
  v_blocked_clauses integer[] := '{}'::integer[];
  q quantity;
  t token;
begin
  if d.is_correction then
    return '{}'::loose_text[];
  end if;
  foreach q in array d.quantities loop
    if is_spare_number(d, q, p) then
      v_spare := v_spare + int4multirange(q.tokens);
    else
      v_figures := v_figures + int4multirange(q.tokens);
    end if;
  end loop;
  foreach t in array d.tokens loop
    if t.role in ('word', 'dish', 'nutrient', 'descriptor') and not t.at <@ v_figures
       -- The label of "protein: 20 g" comes before its number.
       and not (t.role = 'nutrient' and exists (select from unnest(d.quantities) n where n.label = t.meaning and n.tokens <@ v_figures
                                                and lower(n.tokens) - t.at between 1 and 2)) then
      v_marks[t.at] := case when t.at <@ d.ignored then 'ignored' else token_mark(d, t, v_without) end;
    -- "And dessert" names a food, though "for dessert" does not.
    elsif t.stem in ('dessert', 'starter', 'leftover', 'drink') and not t.at <@ d.quoted and not t.at <@ d.ignored
          and coalesce(d.tokens[t.at + 1].word in ('.', '!'), true)
          and d.tokens[t.at - 1 - (d.tokens[t.at - 1].role in ('article', 'vague'))::integer].meaning = 'and' then
      v_marks[t.at] := 'soft';
    end if;
  end loop;
  if v_marks && '{open,inside,ignored}' then
    v_foods := known_food_tokens(d, v_marks);
  end if;

  foreach t in array d.tokens loop
    if t.at <@ d.ignored then
      v_kinds[t.at] := case when t.at <@ v_foods then 'ignored_food' end;
    elsif t.at <@ v_foods and not introduces_claimed_foods(d, t) then
      v_kinds[t.at] := 'food';
      v_blocked_clauses := v_blocked_clauses || t.clause;
    elsif v_marks[t.at] in ('open', 'soft') or t.at <@ v_foods then
      v_kinds[t.at] := 'leftover';
    end if;
  end loop;
  -- The amount of a food that blocks needs no second mention.
  foreach t in array d.tokens loop
    if v_kinds[t.at] is null and t.at <@ v_spare and t.clause <> all (v_blocked_clauses) then
      v_kinds[t.at] := 'leftover';
    end if;
  end loop;
  return phrases(d, v_kinds);
end $$;
