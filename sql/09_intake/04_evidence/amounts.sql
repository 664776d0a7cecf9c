-- The quantities that may be each part's amount: those in its item's words, less any that is about another food.

-- Where several parts share their words, a number belongs to the one that it stands beside. The number in "a ham
-- sandwich" or "300 g lasagne" is the whole dish's.
create function is_about_part(
  p_quantity quantity, p_tokens token[], p_subject int4range, p_named integer[], p_all_named integer[],
  p_is_in_dish boolean, p_is_quoted boolean
) returns boolean language plpgsql immutable as $$
declare
  v_token token;
  v_names_it boolean := false;
  v_names_another boolean := false;
  v_head token;
begin
  for v_at in coalesce(lower(p_subject), 1) .. coalesce(upper(p_subject) - 1, 0) loop
    v_token := p_tokens[v_at];
    v_names_it := v_names_it or v_token.at = any (p_named);
    v_names_another := v_names_another or (v_token.at = any (p_all_named) and v_token.at <> all (p_named));
    if is_naming(v_token) and v_token.at >= upper(p_quantity.tokens) and coalesce(v_head.run, v_token.run) = v_token.run
       and (v_token.senses && '{food,mainly_noun}' or v_token.senses = '{}') then
      v_head := v_token;
    end if;
  end loop;
  return case
    when not p_is_in_dish then v_names_it or not v_names_another
    when v_head.at <> all (p_all_named) then false
    when p_is_quoted and not p_quantity.is_count then v_names_it or (not v_names_another and v_head.at is null)
    else v_names_it and coalesce(v_head.at = any (p_named), true) end;
end $$;

-- "And a bag of crisps", ", 200 ml semi": an amount that follows a connective and has words of its own.
create function starts_another(p_said quantity, p_tokens token[], p_span int4range) returns boolean
language plpgsql immutable as $$
declare
  v_lead integer := lower(p_said.tokens) - 1;
  v_after token := p_tokens[upper(p_said.tokens)];
begin
  while p_tokens[v_lead].role in ('filler', 'hedge') loop
    v_lead := v_lead - 1;
  end loop;
  return coalesce(p_tokens[v_lead].meaning in ('adding', 'besides', 'accompanying', 'listing')
    and v_after.at <@ p_span and not p_said.is_for_each and (v_after.run is not null or p_said.is_implied)
    and v_after.role <> 'connective' and v_after.state is null, false);
end $$;

create function spoken_amounts(p_draft draft) returns spoken_amount[] language plpgsql stable as $$
declare
  v_tokens token[] := (p_draft.speech).tokens;
  v_quantities quantity[] := (p_draft.speech).quantities;
  v_rows spoken_amount[] := '{}'::spoken_amount[];
  v_item item;
  v_anchor anchor;
  v_said quantity;
  v_subjects int4range[];
  v_counted_words int4multirange;
  v_mentions mention[];
  v_stems text[];
  v_named integer[];
  v_all_named integer[];
  v_is_shared boolean;
  v_standing text;
  v_counted integer[];
  v_count integer;
begin
  foreach v_item in array p_draft.items loop
    continue when v_item.is_copy or cardinality(v_quantities) = 0;
    v_anchor := p_draft.anchors[v_item.position];
    v_is_shared := is_dish(v_item) or v_anchor.shares_quote or v_item.changes <> '[]'
      or (p_draft.purpose = 'correction' and cardinality(p_draft.items) > 1);
    if v_is_shared and v_subjects is null then
      v_subjects := subjects_of(v_quantities, v_tokens);
      v_all_named := array(
        select lower(span) from unnest(p_draft.evidence) where facet = 'named' and span is not null
        union select token.at from unnest(v_tokens) token
        where (not token.at <@ p_draft.quoted or p_draft.purpose = 'correction' and is_naming(token))
          and (token.stem in (select unnest((phrase).words) from unnest(p_draft.namings))) is true);
      -- Only the words that some number is about can matter.
      select coalesce(range_agg(subject), '{}') into v_counted_words from unnest(v_subjects) subject;
      v_mentions := array(select mention from unnest(p_draft.mentions) mention where span && v_counted_words);
    end if;
    for v_part in v_item.first_part .. v_item.last_part loop
      v_stems := (p_draft.namings[v_part].phrase).stems;
      v_named := case when v_is_shared then naming_tokens(
        v_tokens, v_anchor.region + (int4multirange(int4range(1, cardinality(v_tokens) + 1)) - p_draft.quoted),
        p_draft.namings[v_part], v_mentions, v_counted_words) end;
      v_count := 0;
      for v_place in 1 .. cardinality(v_quantities) loop
        v_said := v_quantities[v_place];
        v_standing := case
          when v_said.tokens && v_anchor.answers then 'answer'
          when v_said.tokens && v_anchor.region then 'own'
          when v_said.tokens && p_draft.quoted then null
          when v_item.from_photo and v_anchor.span is null then 'own'
          when not v_said.is_implied or v_said.unit is not null then 'loose' end;
        continue when v_standing is null or v_said.tokens <@ p_draft.ignored;
        -- "1200?? The app says 200 for 12": where figures are corrected, a bare number is an old total or the old
        -- count.
        continue when p_draft.parts[v_part].origin <> 'kept' and p_draft.purpose = 'correction' and v_said.unit is null
          and v_said.value <> p_draft.parts[v_part].amount
          and (v_said.value > tolerance('most_count') or v_said.value = (p_draft.parts[v_part].kept).amount);
        -- "10 g sugar" is an amount of sugar.
        continue when v_said.kind <> 'amount' and not (v_said.kind = 'nutrient' and (
          v_tokens[upper(v_said.tokens) - 1].stem = any (v_stems)
          or v_tokens[lower(v_said.tokens)].stem = any (v_stems)));
        -- A teriyaki bowl that is logged by the serving comes in no bowl of unknown size.
        continue when v_said.unit_kind = 'vessel' and v_said.is_implied
          and (p_draft.parts[v_part].base).unit = 'serving'
          and v_tokens[upper(v_said.tokens) - 1].stem = any (v_stems);
        -- "2 eggs" as one serving of "fried eggs, two" is used up by the name.
        if p_draft.parts[v_part].unit_key = 'serving' and p_draft.parts[v_part].amount = 1 and v_standing = 'own'
           and v_said.value <> 1 and v_said.value = any ((p_draft.namings[v_part].phrase).numbers) then
          v_standing := 'name';
        end if;
        -- "7 Up" and "half and half" are names.
        if not v_said.is_implied and not is_measured(v_said.unit_kind)
           and v_tokens[lower(v_said.tokens)].stem = any (v_stems) then
          v_standing := 'loose';
        end if;
        if v_standing = 'own' and not v_is_shared and v_count > 0
           and starts_another(v_said, v_tokens, v_anchor.span) then
          v_standing := 'loose';
        end if;
        -- "Three rashers" counts the one part that comes in rashers.
        v_counted := case when is_dish(v_item) and v_said.unit_kind = 'part' then array(
          select part from generate_series(v_item.first_part, v_item.last_part) part
          where (p_draft.parts[part].base).unit = v_said.unit) end;
        if cardinality(v_counted) = 1 and v_standing = 'own' and not v_said.is_implied then
          continue when v_counted[1] <> v_part;
        elsif v_is_shared then
          continue when not is_about_part(
            v_said, v_tokens, v_subjects[v_place], v_named, v_all_named,
            is_dish(v_item) and p_draft.purpose = 'meal' and v_standing <> 'answer', v_standing = 'own');
        end if;
        v_rows := v_rows || row(v_part, v_place, v_standing)::spoken_amount;
        -- Amounts come in the order of their foods, so the right one is among the first.
        v_count := v_count + 1;
        exit when v_count = 100;
      end loop;
    end loop;
  end loop;
  return v_rows;
end $$;
