-- The quantities that may be each part's amount: those in its item's words, less any that is about another food.

-- Null for one that is in another item's quote, or that is only "a".
create function standing_in_item(p_said quantity, p_item item, p_anchor anchor, p_quoted int4multirange)
returns standing language sql immutable as $$
  select case
    when p_said.tokens && p_anchor.answers then 'answer'
    when p_said.tokens && p_anchor.region then 'own'
    when p_said.tokens && p_quoted then null
    when p_item.from_photo and p_anchor.span is null then 'own'
    when not p_said.is_implied or p_said.unit is not null then 'loose'::standing end
$$;

-- "1200?? The app says 200 for 12": where figures are corrected, a bare number is an old total or the old count.
create function is_old_number(p_said quantity, p_part part) returns boolean language sql immutable as $$
  select p_part.origin <> 'kept' and p_said.unit is null and p_said.value <> p_part.amount
    and (p_said.value > tolerance('most_count') or p_said.value = (p_part.kept).amount)
$$;

-- How a quantity stands to one part, once the part's name is taken into account. Null if it is no amount of it.
create function standing_of(
  p_standing standing, p_said quantity, p_part part, p_name phrase, p_tokens token[], p_purpose purpose
) returns standing language plpgsql immutable as $$
declare
  v_starts_name boolean := p_tokens[lower(p_said.tokens)].stem = any (p_name.stems);
  v_ends_name boolean := p_tokens[upper(p_said.tokens) - 1].stem = any (p_name.stems);
begin
  if p_purpose = 'correction' then
    if is_old_number(p_said, p_part) then
      return null;
    end if;
  end if;
  return case
    -- "10 g sugar" is an amount of sugar.
    when p_said.kind <> 'amount' and not (p_said.kind = 'nutrient' and (v_starts_name or v_ends_name)) then null
    -- A teriyaki bowl that is logged by the serving comes in no bowl of unknown size.
    when v_ends_name and p_said.unit_kind = 'vessel' and p_said.is_implied and p_part.base_unit = 'serving' then null
    -- "7 Up" and "half and half" are names.
    when v_starts_name and not p_said.is_implied and not is_measured(p_said.unit_kind) then 'loose'
    -- "2 eggs" as one serving of "fried eggs, two" is used up by the name.
    when p_said.value = any (array_remove(p_name.numbers, 1)) and p_standing = 'own'
      and (p_part.unit_key, p_part.amount) = ('serving', 1) then 'name'
    else p_standing end;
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

-- Where several parts share their words, a number belongs to the one that it stands beside. The number in "a ham
-- sandwich" or "300 g lasagne" is the whole dish's.
create function is_about_part(p_counted counted, p_named integer[], p_is_in_dish boolean, p_is_measure boolean)
returns boolean language sql immutable as $$
  select case
    when not p_is_in_dish then p_counted.words && p_named or p_counted.names = '{}'
    when p_counted.head is not null and p_counted.head <> all (p_counted.names) then false
    when p_is_measure then p_counted.words && p_named or p_counted.names = '{}' and p_counted.head is null
    else p_counted.words && p_named and coalesce(p_counted.head = any (p_named), true) end
$$;

-- What each quantity is about. The head is the last noun of the first run of words after it.
create function counted_words(
  p_purpose purpose, p_namings naming[], p_wordings wording[], p_tokens token[], p_quantities quantity[],
  p_quoted int4multirange
) returns counted[] language plpgsql stable as $$
declare
  v_subjects int4range[] := subjects_of(p_quantities, p_tokens);
  v_name_words text[] := array(select distinct unnest((phrase).words) from unnest(p_namings));
  v_names integer[] := array(
    select unnest(named) from unnest(p_wordings)
    union select at from unnest(p_tokens) token
    where (not at <@ p_quoted or p_purpose = 'correction' and is_naming(token)) and stem = any (v_name_words));
begin
  return array(
    select row(ordinality, subject, coalesce(words, '{}'), coalesce(names, '{}'),
               (select max(at) from unnest(nouns) at where p_tokens[at].run = p_tokens[nouns[1]].run))::counted
    from unnest(p_quantities) with ordinality, lateral (select v_subjects[ordinality] as subject) its, lateral (
      select array_agg(at) as words, array_agg(at) filter (where at = any (v_names)) as names,
             array_agg(at) filter (where at >= upper(tokens) and is_naming(p_tokens[at])
               and (p_tokens[at].senses && '{food,mainly_noun}' or p_tokens[at].senses = '{}')) as nouns
      from generate_series(lower(subject), upper(subject) - 1) at) found);
end $$;

-- "Three rashers" counts the one part of a dish that comes in rashers.
create function sole_part_in(p_said quantity, p_item item, p_parts part[]) returns integer
language plpgsql immutable as $$
begin
  return (select min(part) from generate_series(p_item.first_part, p_item.last_part) part
          where p_parts[part].base_unit = p_said.unit having count(*) = 1);
end $$;

-- The one part of a dish that was sent by weight, if it has this very weight.
create function sole_part_weighed(p_said quantity, p_item item, p_parts part[]) returns integer
language plpgsql immutable as $$
begin
  return (select min(part) from generate_series(p_item.first_part, p_item.last_part) part
          where p_parts[part].unit_kind = 'weight'
          having count(*) = 1 and every((p_parts[part].unit_key, p_parts[part].amount) = (p_said.unit, p_said.value)));
end $$;

-- A weight or volume that another part was sent with is not the size of a counted one.
create function is_anothers_measure(p_said quantity, p_part part, p_item item, p_parts part[]) returns boolean
language plpgsql immutable as $$
begin
  return is_measured(p_said.unit_kind) and not is_measured(p_part.unit_kind) and exists (
    select from generate_series(p_item.first_part, p_item.last_part) other
    where (p_parts[other].unit_key, p_parts[other].amount) = (p_said.unit, p_said.value));
end $$;

-- "250 ml semi", "3 egg omelette": the one part that was sent with this very amount, and whose name follows it.
create function part_sent_with(p_said quantity, p_next token, p_item item, p_parts part[]) returns integer
language plpgsql immutable as $$
begin
  return (select min(part) from generate_series(p_item.first_part, p_item.last_part) part
          where p_parts[part].amount = p_said.value and p_next.stem = any (words_of_key(p_parts[part].name_key))
            and (p_parts[part].unit_key in (p_said.unit, 'fl_' || p_said.unit) or p_said.is_attributive)
          having count(*) = 1);
end $$;

create function is_amount_of_shared(
  p_said quantity, p_standing standing, p_counted counted, p_part integer, p_item item, p_parts part[],
  p_tokens token[], p_named integer[], p_purpose purpose
) returns boolean language plpgsql immutable as $$
begin
  return coalesce(
    case when p_item.is_dish and p_standing = 'own' and p_said.unit_kind = 'part' and not p_said.is_implied
      then sole_part_in(p_said, p_item, p_parts) = p_part end,
    case when p_item.is_dish and p_standing = 'own' and (is_measured(p_said.unit_kind) or p_said.is_attributive)
      then part_sent_with(p_said, p_tokens[upper(p_said.tokens)], p_item, p_parts) = p_part end,
    case when p_item.is_dish and p_standing = 'own' and p_said.unit_kind = 'weight'
      then sole_part_weighed(p_said, p_item, p_parts) = p_part end,
    is_about_part(p_counted, p_named, p_item.is_dish and p_purpose = 'meal' and p_standing <> 'answer',
                  p_standing = 'own' and not p_said.is_count));
end $$;

create function amounts_of(
  p_purpose purpose, p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_wordings wording[],
  p_mentions mention[], p_tokens token[], p_quantities quantity[], p_quoted int4multirange, p_ignored int4multirange
) returns amounts[] language plpgsql stable as $$
declare
  v_shared integer[] := array(select item from unnest(p_anchors) where not p_items[item].is_copy
                                and (not is_alone or p_purpose = 'correction' and cardinality(p_items) > 1));
  v_counted counted[];
  v_unquoted int4multirange;
begin
  if v_shared <> '{}' then
    v_counted := counted_words(p_purpose, p_namings, p_wordings, p_tokens, p_quantities, p_quoted);
    v_unquoted := int4multirange(int4range(1, cardinality(p_tokens) + 1)) - p_quoted;
  end if;
  return array(
    with near as (
      select item, first_part, last_part, places, subjects, mentions_in(p_mentions, subjects) as mentions
      from unnest(p_items), lateral (
        select array_agg(ordinality::integer) as places,
               coalesce(range_agg(v_counted[ordinality].subject), '{}') as subjects
        from unnest(p_quantities) with ordinality
        where not is_copy and not tokens <@ p_ignored and (tokens && p_anchors[item].region or not tokens && p_quoted)
      ) numbers offset 0)
    select amounts_of_part(
      p_parts[part], p_items[item], p_anchors[item], p_namings[part].phrase, places, p_parts, p_tokens, p_quantities,
      p_quoted, p_purpose, v_counted, case when item = any (v_shared)
        then naming_tokens(p_namings[part], p_tokens, mentions, p_anchors[item].region + v_unquoted, subjects) end)
    from near, generate_series(first_part, last_part) part);
end $$;

-- p_named is null for a part that has its words to itself.
create function amounts_of_part(
  p_part part, p_item item, p_anchor anchor, p_name phrase, p_places integer[], p_parts part[], p_tokens token[],
  p_quantities quantity[], p_quoted int4multirange, p_purpose purpose, p_counted counted[], p_named integer[]
) returns amounts language plpgsql stable as $$
declare
  v_found amounts := row(p_part.part, '{}', '{}', '{}', '{}', '{}');
  v_count integer := 0;
  v_place integer;
  v_said quantity;
  v_standing standing;
begin
  foreach v_place in array coalesce(p_places, '{}') loop
    v_said := p_quantities[v_place];
    v_standing := standing_in_item(v_said, p_item, p_anchor, p_quoted);
    continue when v_standing is null;
    v_standing := standing_of(v_standing, v_said, p_part, p_name, p_tokens, p_purpose);
    continue when v_standing is null;
    if p_named is not null then
      continue when not is_amount_of_shared(v_said, v_standing, p_counted[v_place], p_part.part, p_item, p_parts,
                                            p_tokens, p_named, p_purpose);
    elsif v_count > 0 and v_standing = 'own' and starts_another(v_said, p_tokens, p_anchor.span) then
      v_standing := 'loose';
    end if;
    case v_standing
      when 'own' then v_found.own := v_found.own || v_place;
      when 'answer' then v_found.answers := v_found.answers || v_place;
      when 'loose' then v_found.loose := v_found.loose || v_place;
      else v_found.in_name := v_found.in_name || v_place;
    end case;
    if v_standing in ('own', 'answer') and not (p_item.is_dish and is_anothers_measure(v_said, p_part, p_item, p_parts))
    then
      v_found.sizes := v_found.sizes || v_said;
    end if;
    v_count := v_count + 1;
    exit when v_count = tolerance('most_amounts');
  end loop;
  return v_found;
end $$;
