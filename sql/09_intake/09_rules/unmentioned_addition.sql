-- Is an item of several parts a dish, as against one food with others beside it? It is if the user's words have a name
-- for it that none of its parts has. A name that only the caller gave it makes no dish.
create function is_composed(p_draft draft, p_item item) returns boolean language plpgsql stable as $$
declare
  v_namings naming[] := p_draft.namings[p_item.first_part:p_item.last_part];
  v_part_stems text[] := array(select unnest((phrase).stems) from unnest(v_namings));
  v_dish naming := p_draft.dishes[p_item.position];
  v_span int4range := p_draft.anchors[p_item.position].span;
  v_is_beyond_parts boolean := not (v_dish.phrase).words <@ v_part_stems;
begin
  if not exists (select from unnest(p_draft.descriptions[p_item.first_part:p_item.last_part]) where is_mentioned) then
    return coalesce(v_is_beyond_parts, true) or (v_dish.concept).kind is not distinct from 'dish';
  elsif exists (select from unnest(p_draft.evidence)
                where part = p_item.first_part and facet = 'dish' and value <> all (v_part_stems)) then
    return true;
  elsif (v_dish.concept).kind = 'dish' and not v_is_beyond_parts then
    return not exists (select from unnest(v_namings)
                       where (concept).id = (v_dish.concept).id or (phrase).words @> (v_dish.phrase).words);
  end if;
  return coalesce(v_is_beyond_parts, true) and exists (
    select from unnest(p_draft.mentions) mention where span <@ v_span and (concept).kind = 'dish'
      and not exists (select from unnest(v_namings) naming where relation_of(mention, naming) = 'same'));
end $$;

-- A dish may have what it is ordinarily made of, and a food what it ordinarily goes with or is said to be cooked in.
create function is_ordinary_part(p_draft draft, p_item item, p_part integer, p_is_composed boolean) returns boolean
language plpgsql stable as $$
declare
  v_concept concepts := p_draft.namings[p_part].concept;
  v_dish naming := p_draft.dishes[p_item.position];
begin
  if p_is_composed then
    return ((v_dish.match).closeness = 'sure' and (v_dish.concept).made_of <> '{}' and v_concept.id is not null
            and not v_concept.classes && ((v_dish.concept).made_of || (v_dish.concept).needs)
            and not 'garnish' = any (v_concept.tags)) is not true;
  end if;
  return exists (
    select from generate_series(p_item.first_part, p_item.last_part) other
    where other <> p_part and p_draft.descriptions[other].is_mentioned
      and (v_concept.classes && (p_draft.namings[other].concept).goes_with
           or ('cooking_fat' = any (v_concept.tags) and p_draft.descriptions[other].adds_fat
               and not has_own_fat(p_draft.choices[other]))));
end $$;

-- An item that leans on another's quote, or whose quote names nothing at all.
create function is_unmentioned_item(p_draft draft, p_item item) returns boolean language plpgsql stable as $$
declare
  v_anchor anchor := p_draft.anchors[p_item.position];
  v_own int4multirange;
begin
  if not v_anchor.shares_quote then
    return not exists (
      select from unnest(p_draft.evidence) where part between p_item.first_part and p_item.last_part
        and facet not in ('name', 'figure', 'hedge'))
      and not exists (select from unnest(p_draft.mentions) where span && v_anchor.region)
      and not exists (select from unnest((p_draft.speech).quantities)
                      where kind = 'energy' and tokens && v_anchor.region)
      and entry_fact(p_draft, 'meal') is null and p_draft.statements[p_item.first_part].how is distinct from 'weight';
  end if;
  select range_agg(span) into v_own from unnest(p_draft.evidence)
  where facet = 'named' and part between p_item.first_part and p_item.last_part;
  return not exists (select from unnest(p_draft.descriptions[p_item.first_part:p_item.last_part]) where is_mentioned)
    -- The same food twice on one quote needs a number for each.
    or (p_draft.statements[p_item.first_part].used = '{}' and exists (
          select from unnest(p_draft.evidence) where facet = 'named' and part < p_item.first_part
            and p_draft.parts[part].name_key = p_draft.parts[p_item.first_part].name_key and span <@ v_own));
end $$;

-- Food that nobody mentioned: oil on a plain food, cheese in a plain omelette, an item on another's words.
create function rule_unmentioned_addition(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := '{}'::finding[];
  v_item item;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_own draft;
  v_is_composed boolean;
  v_added integer[];
  v_sum record;
begin
  foreach v_item in array p_draft.items loop
    continue when p_draft.purpose <> 'meal' or v_item.is_copy or v_item.from_photo
      or (v_item.changes <> '[]'
          and p_draft.statements[v_item.first_part].used || p_draft.shares[v_item.position].used <> '{}')
      or p_draft.anchors[v_item.position].span is null
      or (not is_dish(v_item) and p_draft.descriptions[v_item.first_part].is_mentioned
          and not p_draft.anchors[v_item.position].shares_quote);
    v_own := coalesce(v_drafts[v_item.position], p_draft);
    v_added := array(select generate_series(v_item.first_part, v_item.last_part));
    if not is_unmentioned_item(case when p_draft.anchors[v_item.position].shares_quote then p_draft else v_own end,
                               v_item) then
      continue when not is_dish(v_item);
      v_is_composed := is_composed(v_own, v_item);
      -- Where the words name none of the parts, they are other words for the first.
      v_added := array(select part from unnest(v_added) part
                       where not v_own.descriptions[part].is_mentioned and v_own.statements[part].used = '{}'
                         and (v_is_composed or part > v_item.first_part or exists (
                               select from unnest(v_added) other where v_own.descriptions[other].is_mentioned))
                         and not is_ordinary_part(v_own, v_item, part, v_is_composed));
    end if;
    continue when v_added = '{}';
    select sum(v_own.choices[part].kcal) as kcal,
           left(string_agg(short_name(v_own.parts[part].name), ' and '), 300) as names
    into v_sum from unnest(v_added) part;
    v_found := v_found || gap('contradiction', 'composite', v_item.position, v_sum.kcal,
      format('Did you also have %s?', v_sum.names),
      format('The user did not mention %s. If that is your addition, leave it out.', quoted(v_sum.names)), null,
      is_answered(p_draft.anchors[v_item.position], 'composite')
        or is_answered(p_draft.anchors[v_item.position], 'cooking_fat')
        or (select every(is_familiar_part(v_own, part))
            from generate_series(v_item.first_part, v_item.last_part) part) and is_dish(v_item));
  end loop;
  return v_found;
end $$;
