-- What the words say of the whole entry.

-- Not "after lunch", "yesterday's dinner" or "a breakfast burrito".
create function names_the_meal(p_token token, p_before token, p_anchors anchor[]) returns boolean
language plpgsql immutable as $$
begin
  return ('elsewhen' = any (p_before.senses)) is not true
    and not exists (select from unnest(p_anchors) where p_token.stem = any (name_stems));
end $$;

-- Two different meals or days say nothing.
create function occasion_of(
  p_member users, p_request request, p_namings naming[], p_anchors anchor[], p_speech speech, p_tokens token[],
  p_ignored int4multirange
) returns occasion language plpgsql stable as $$
declare
  v_telling text[] :=
    '{repeat,second_part,meal,entirety,halving,doubling,leaving,remainder,denying,eaten_out,chain}'::text[];
  v_found occasion := row(null, null, false, false, false, false, false, false, false, false);
  v_senses text[];
begin
  if p_speech.senses && v_telling then
    select case when count(distinct meal) = 1 then min(meal) end,
           joined(case role when 'repeat' then '{repeat}' when 'meal' then '{}'
                    when 'negation' then case when is_negated or meaning = 'denying' then '{leaving}'::text[] end
                    else array_remove(senses, 'repeat') end)
    into v_found.meal, v_senses
    from (select role, meaning, senses, is_negated,
                 case when role = 'meal' and names_the_meal(token, p_tokens[at - 1], p_anchors) then meaning end as meal
          from unnest(p_tokens) token
          where senses && v_telling and not at <@ p_ignored and (not is_negated or role = 'negation')) said;
    v_found := row(v_found.meal, null, false, false, v_senses && '{eaten_out,chain}',
                   v_senses && '{repeat,second_part}',
                   'entirety' = any (v_senses), 'halving' = any (v_senses), 'doubling' = any (v_senses),
                   v_senses && '{leaving,remainder}');
  end if;
  if p_speech.senses && '{day,month,days,long_ago}' or p_speech.text like '%____-__-__%' then
    select case when count(distinct days_ago) = 1 then min(days_ago) end,
           count(distinct days_ago) > 1 or count(days_ago) < count(*), coalesce(bool_or(is_last_evening), false)
    into v_found.days_ago, v_found.is_day_unclear, v_found.is_last_evening
    from days_named(p_request, p_namings, p_anchors, p_tokens, p_ignored, today_of(p_member));
  end if;
  return v_found;
end $$;
