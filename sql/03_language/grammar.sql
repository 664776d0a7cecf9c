-- Which words a negation reaches, and which describe one thing.

-- "80/20" or "93/7": lean and fat, rather than a fraction.
create function is_blend(p_word text) returns boolean language sql immutable as $$
  select p_word like '__/__' or p_word like '9_/_'
$$;

-- A negation reaches as far as the first word that names something, and on through "or": "no milk or sugar".
-- But "no the dry one" affirms.
create function with_negation(p_tokens token[]) returns token[] language plpgsql immutable as $$
declare
  v_negation token;
  v_token token;
  v_is_of_eating boolean;
  v_has_target boolean;
begin
  foreach v_negation in array p_tokens loop
    continue when v_negation.role <> 'negation' or v_negation.at <> v_negation.last;
    continue when 'also_an_answer' = any (v_negation.senses)
      and p_tokens[v_negation.at + 1].role in ('determiner', 'filler', 'article', 'digits', 'numeral');
    v_is_of_eating := false;
    v_has_target := false;
    for v_at in v_negation.at + 1 ..
      least(v_negation.at + tolerance('negation_words')::integer, cardinality(p_tokens)) loop
      v_token := p_tokens[v_at];
      continue when v_has_target and v_token.meaning = 'alternative';
      exit when v_token.role in ('connective', 'negation', 'preposition')
        or (v_has_target and (is_naming(p_tokens[v_at - 1]) or v_token.role in ('article', 'digits', 'numeral')));
      v_is_of_eating := v_is_of_eating or v_token.role = 'eating';
      if is_naming(v_token) or v_token.role in ('qualifier', 'quality', 'meal', 'ordinary', 'repeat')
         or v_token.facet is not null or v_token.meaning = 'whole' and v_at = v_negation.at + 1 then
        p_tokens[v_at].is_negated := true;
        v_has_target := true;
        exit when v_token.role in ('meal', 'ordinary')
          or (v_token.role = 'quality' and v_token.senses @> '{food_part}');
      end if;
    end loop;
    p_tokens[v_negation.at].is_negated := v_is_of_eating and not v_has_target;
  end loop;
  return p_tokens;
end $$;

create function with_runs(p_tokens token[]) returns token[] language plpgsql immutable as $$
declare
  v_token token;
  v_first integer;
  v_unplaced integer;
  v_named integer;
begin
  foreach v_token in array p_tokens loop
    if is_naming(v_token) or v_token.facet is not null or v_token.role in ('quality', 'percent', 'brand')
       or is_blend(v_token.word) or (v_token.role = 'digits' and p_tokens[v_token.last + 1].role = 'percent')
       or (v_token.role = 'portion' and v_first is not null) then
      v_first := coalesce(v_first, v_token.at);
      v_unplaced := coalesce(v_unplaced, v_token.at);
      v_named := case when is_naming(v_token) then v_token.at else v_named end;
      for v_at in case when is_naming(v_token) then v_unplaced else v_token.at end .. v_token.at loop
        p_tokens[v_at].run := v_first;
        p_tokens[v_at].modifies := v_named;
      end loop;
      v_unplaced := case when not is_naming(v_token) then v_unplaced end;
    else
      v_first := null;
      v_unplaced := null;
      v_named := null;
    end if;
  end loop;
  return p_tokens;
end $$;

-- How food was weighed, if this word says. "Before it was cooked" and "wasn't dry" say the opposite of their word,
-- and neither "I cooked 100 g of pasta" nor "grilled a steak" says anything.
create function state_meant(p_tokens token[], p_token token) returns text language plpgsql immutable as $$
declare
  v_lead integer := p_token.at - 1;
begin
  if p_token.is_negated then
    return case when p_token.facet = 'state' and p_tokens[v_lead].meaning is distinct from 'absent' then
      case p_token.state when 'cooked' then 'raw' else 'cooked' end end;
  elsif p_token.state <> 'cooked' then
    -- In "cooked dried lentils", dried is only how they were sold.
    return case when p_token.meaning <> 'dried' or p_tokens[v_lead].state is distinct from 'cooked'
      then p_token.state end;
  end if;
  while p_tokens[v_lead].role = 'filler' and v_lead > p_token.at - 3 loop
    v_lead := v_lead - 1;
  end loop;
  return case
    when 'earlier' = any (p_tokens[v_lead].senses) then 'raw'
    when p_token.state is null then case when 'afterwards' = any (p_tokens[v_lead].senses) then 'cooked' end
    when p_tokens[p_token.last + 1].role in ('digits', 'numeral') and 'subject' = any (p_tokens[p_token.at - 1].senses)
      or p_tokens[p_token.last + 1].role = 'article' and is_naming(p_tokens[p_token.at - 1]) is not true then null
    else 'cooked' end;
end $$;

-- "Baked potato, raw weight" says how it was weighed.
create function stronger_state(p_one text, p_other text) returns text language plpgsql immutable as $$
begin
  return case when p_one is null or p_one = 'cooked' or p_other = 'dry' then coalesce(p_other, p_one) else p_one end;
end $$;
