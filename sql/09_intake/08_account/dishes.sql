-- Whether a dish in the words is only a name for the items that make it, and a food only what its dish is made with.

create function is_made_of_parts(p_mention mention) returns boolean language sql immutable as $$
  select (p_mention.kind = 'dish' or p_mention.needs <> '{}') is true
$$;

create function has_item_between(p_scene scene_token[], p_first integer, p_last integer, p_clause integer default null)
returns boolean language plpgsql immutable as $$
begin
  return exists (select from tokens_between(p_scene, p_first, p_last)
                 where item is not null and clause = coalesce(p_clause, clause));
end $$;

-- "Boxing Day fry: ...", before a whole meal.
create function heads_a_meal(p_mention mention, p_setting setting, p_claims entry_claims) returns boolean
language sql immutable as $$
  select (p_setting.next).word = ':' and p_setting.precedes_items and not p_setting.has_amount and p_setting.first > 1
    and coalesce(p_mention.needs = '{}', true) and (p_setting.lead).role is distinct from 'connective'
    and p_claims.quoted_items >= tolerance('heading_items')
$$;

-- "Bacon buttie, 3 rashers, 2 slices white": a dish with no amount, said before the items that make it.
create function heads_its_parts(p_scene scene_token[], p_mention mention, p_setting setting, p_claims entry_claims)
returns boolean language plpgsql immutable as $$
begin
  if not (p_setting.precedes_items and is_made_of_parts(p_mention))
     or array[(p_setting.lead).meaning, (p_setting.next).meaning] && '{adding,besides}' then
    return false;
  end if;
  return (not p_setting.has_amount or 'preparing' = any ((p_setting.lead).senses))
    and (p_mention.needs = '{}' or p_mention.needs && p_claims.classes
         or p_mention.concept = any (p_claims.classes) and not p_mention.is_kind)
    and (p_mention.concept = any (p_claims.classes) or p_scene[p_setting.beyond - 1].role = 'meal'
         or (select count(*) > 1 from unnest(p_mention.made_of || p_mention.needs) part
             where part = any (p_claims.classes)));
end $$;

-- A mere "with", or "A sandwich. It had ...", leads from a dish to its parts.
create function leads_to_parts(p_scene scene_token[], p_setting setting, p_link scene_token) returns boolean
language plpgsql immutable as $$
begin
  return p_link.meaning in ('accompanying', 'upon') or not p_setting.is_listed
    or p_scene[p_setting.first - 1].item is not null
    or (p_setting.next).meaning = 'stop' and exists (
         select from tokens_between(p_scene, p_setting.beyond, p_setting.beyond + tolerance('nearby_words')::integer)
         where role = 'eating' or senses && '{introducer,preparing}');
end $$;

-- "A sandwich with ham and two slices of bread": the dish is just its parts, if those are logged. After "made of" they
-- are; after a mere "with", they must include what such a dish needs.
create function is_spelled_out(p_scene scene_token[], p_mention mention, p_setting setting, p_claims entry_claims)
returns boolean language plpgsql immutable as $$
declare
  v_reach integer := tolerance('link_words');
  v_link scene_token;
begin
  if not is_made_of_parts(p_mention) and p_mention.is_class is not true then
    return false;
  -- "I made a sandwich from", "my salad had".
  elsif 'preparing' = any ((p_setting.lead).senses) and 'locating' = any ((p_setting.next).senses)
        or p_setting.is_definite and (p_setting.next).role = 'eating' then
    return p_scene[(p_setting.next).last + 1].item is not null;
  end if;
  select * into v_link from tokens_between(p_scene, p_setting.beyond, p_setting.beyond + v_reach)
  where role = 'connective' and meaning not in ('listing', 'stop') or senses && '{introducer,partitive}'
    or item is not null limit 1;
  return case
    when v_link.senses && '{introducer,heading}' then has_item_between(p_scene, v_link.at, v_link.last + v_reach - 1)
    when 'partitive' = any (v_link.senses) and p_mention.kind = 'dish'
      then has_item_between(p_scene, v_link.at, v_link.last + v_reach - 1, v_link.clause)
    else p_claims.classes && p_mention.needs and leads_to_parts(p_scene, p_setting, v_link) end;
end $$;

-- What a dish that is sent whole is said to be filled or made with is in its figures, unless it has an amount.
create function is_filling(p_scene scene_token[], p_setting setting, p_item claimant) returns boolean
language plpgsql immutable as $$
declare
  v_lead scene_token := p_setting.lead;
  v_fills boolean := 'filling' = any (v_lead.senses);
begin
  return (not p_setting.has_amount or v_fills) and not p_item.is_dish and p_item.has_figures
    and (p_item.may_be_filled or v_lead.role = 'introducer' or v_fills)
    and ('partitive' = any (v_lead.senses) and p_scene[v_lead.at - 1].is_named or (
         select 'filling' = any (senses) or role = 'introducer'
         from tokens_between(p_scene, lower(p_item.span), p_setting.first)
         where role = 'introducer' or meaning in ('accompanying', 'besides', 'upon', 'stop') order by at desc limit 1));
end $$;
