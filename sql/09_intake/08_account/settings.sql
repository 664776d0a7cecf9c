-- How a name stands in its sentence: the features that the cases are judged by.

-- "And", "plus" or "with".
create function adds(p_token scene_token) returns boolean language sql immutable as $$
  select coalesce(p_token.meaning in ('adding', 'besides', 'accompanying'), false)
$$;

-- The same, or a comma.
create function joins(p_token scene_token) returns boolean language sql immutable as $$
  select coalesce(p_token.meaning in ('adding', 'listing', 'besides', 'accompanying'), false)
$$;

-- After "and", a comma, "with" or "I had", or with nothing before it, a name is put forward as one more thing.
create function leads_into_list(p_lead scene_token) returns boolean language sql immutable as $$
  select case
    when p_lead.role is null then true
    when p_lead.role = 'connective'
      then p_lead.meaning in ('adding', 'listing', 'besides', 'accompanying', 'stop', 'heading')
    when p_lead.role = 'filler' then p_lead.senses && '{subject,increasing}'
    else p_lead.role <> 'preposition' end
$$;

-- "Melted like butter", but not "had like 2 eggs".
create function likens(p_token scene_token, p_before scene_token, p_has_amount boolean) returns boolean
language sql immutable as $$
  select 'likening' = any (p_token.senses) or p_token.role = 'hedge' and 'resembling' = any (p_token.senses)
    and p_before.role = 'word' and 'verb' = any (p_before.senses) and not p_before.senses && '{food,mainly_noun}'
    and not p_has_amount
$$;

create function is_modifier(p_token scene_token, p_run integer) returns boolean language sql immutable as $$
  select p_token.run = p_run or p_token.role in ('quality', 'qualifier', 'hedge', 'brand')
    or p_token.role = 'word' and not p_token.senses && '{food,mainly_noun}' and 'adjective' = any (p_token.senses)
$$;

-- Looks back past a name's modifiers and its amount to whatever leads into it.
create function with_lead(p_setting setting, p_scene scene_token[]) returns setting language plpgsql immutable as $$
declare
  v_token scene_token;
begin
  for v_at in reverse p_setting.first - 1 .. 0 loop
    v_token := p_scene[v_at];
    p_setting.is_possessed := ('possessive' = any (v_token.senses)) is true;
    p_setting.is_likened := likens(v_token, p_scene[v_at - 1], p_setting.has_amount) is true;
    exit when v_at = 0 or p_setting.is_possessed or p_setting.is_likened;
    continue when is_modifier(v_token, p_scene[p_setting.first].run);
    if v_token.is_unit or v_token.role in ('article', 'digits', 'numeral', 'part', 'scale', 'vague', 'repeat') then
      p_setting.has_amount := p_setting.has_amount or v_token.is_spare or v_token.role in ('vague', 'repeat');
    elsif 'singly' = any (v_token.senses) then
      continue;
    elsif v_token.role = 'determiner'
          or v_token.role = 'filler' and v_token.word = v_token.stem and 'elsewhen' = any (v_token.senses) then
      p_setting.is_definite := true;
    else
      exit when not ('partitive' = any (v_token.senses) and not p_scene[v_at - 1].is_naming);
    end if;
  end loop;
  p_setting.lead := v_token;
  p_setting.is_listed := leads_into_list(v_token);
  return p_setting;
end $$;

-- What else its quote holds.
create function with_neighbours(p_setting setting, p_scene scene_token[]) returns setting
language plpgsql immutable as $$
declare
  v_runs integer[] := array[p_scene[p_setting.first].run, p_scene[p_setting.beyond - 1].run];
begin
  select bool_or(is_named and is_beside) is true, bool_or(is_named and not is_beside and not is_unit) is true,
         bool_or(not is_beside and at < p_setting.first and is_naming
                 and (senses && '{food,foreign}' or senses = '{}' or is_named)) is not true
  into p_setting.has_name, p_setting.is_named_elsewhere, p_setting.is_first
  from tokens_between(p_scene, p_setting.first - tolerance('quote_words')::integer,
                      p_setting.beyond + tolerance('quote_words')::integer),
    lateral (select (run = any (v_runs)) is true as is_beside) its
  where item = p_setting.item and (at < p_setting.first or at >= p_setting.beyond);
  return p_setting;
end $$;

create function setting_of(p_scene scene_token[], p_first integer, p_beyond integer, p_first_quoted integer)
returns setting language plpgsql immutable as $$
declare
  v_setting setting := with_lead(row(
    p_first, p_beyond, p_scene[p_first].item, false, false, false, false, null,
    coalesce(p_first < p_first_quoted, true), false, true, false, null, p_scene[p_beyond])::setting, p_scene);
begin
  return case when v_setting.item is null then v_setting else with_neighbours(v_setting, p_scene) end;
end $$;
