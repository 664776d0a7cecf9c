-- A mark and a reason for each word that is not plainly an item's name, an amount or grammar.
-- Each case in this folder has an example above it, which tests/it/intake/word_cases.rs sends. That file explains the
-- brackets.

-- An item's own word needs one only if it is denied, said again or added to.
create function may_need_verdict(p_token token, p_before token, p_is_own boolean, p_stems text[]) returns boolean
language sql immutable as $$
  select case when is_naming(p_token)
    then not p_is_own or p_token.is_negated or 'increasing' = any (p_before.senses)
      or array_position(p_stems, p_token.stem) < p_token.at
    else p_token.role in ('negation', 'intention', 'brand') or p_token.facet = 'fat_level'
      or p_token.role = 'portion' and 'names_a_form' = any (p_token.senses) end
$$;

-- A word in the run of a food that is accounted for, which p_described lists, only describes that food.
create function word_marks(
  p_scene scene_token[], p_open integer[], p_claimants claimant[], p_claims entry_claims, p_speech speech,
  p_described integer[]
) returns token_mark[] language plpgsql stable as $$
begin
  return array(
    select row(at, (verdict).mark, (verdict).reason)::token_mark from (
      select at, case
        when not (token).is_naming then grammar_verdict(p_scene, token, p_claimants[(token).item], p_claims)
        when (token).is_named then own_word_verdict(p_scene, token, p_claimants[(token).item], p_claims)
        when (token).is_negated or not may_be_food(token) then null
        -- "[40 g oats] in zorb water"
        when (token).run = any (p_described) then accounted('describes_a_food')
        else noun_verdict(p_scene, token, p_claimants[(token).item], p_claims, p_speech) end as verdict
      from unnest(p_open) at, lateral (select p_scene[at] as token) its offset 0) judged
    where (verdict).reason is not null);
end $$;

-- The "protein" of "30 g protein" is no food, unless that number is nobody's and the catalogue has such a food.
create function less_nutrients(
  p_foods token_mark[], p_scene scene_token[], p_mentions mention[], p_numbers spare_number[], p_counted int4multirange
) returns token_mark[] language plpgsql immutable as $$
begin
  return array(
    select food from unnest(p_foods) food
    where p_scene[at].role <> 'nutrient' or not at <@ p_counted or p_scene[at].is_spare
      and not exists (select from unnest(p_numbers) where is_figure and at <@ tokens)
      and exists (select from unnest(p_mentions) where concept is not null and p_scene[at].stem = any (name_stems)));
end $$;

-- A food's verdict stands before a number's, and that before any other word's.
create function verdicts_on(
  p_scene scene_token[], p_open integer[], p_mentions mention[], p_relations relation[], p_quantities quantity[],
  p_numbers spare_number[], p_claimants claimant[], p_claims entry_claims, p_speech speech, p_counted int4multirange
) returns token_mark[] language plpgsql stable as $$
declare
  v_foods token_mark[] := '{}'::token_mark[];
  v_marks token_mark[] := '{}'::token_mark[];
  v_judged integer[] := '{}'::integer[];
  v_blocked_clauses integer[] := '{}'::integer[];
  v_described_runs integer[];
begin
  if cardinality(p_mentions) > 0 then
    v_foods := food_marks(p_scene, p_mentions, p_relations, p_claimants, p_claims, p_quantities);
    select coalesce(array_agg(p_scene[at].clause) filter (where mark = 'food'), '{}'),
           array_agg(p_scene[at].run) filter (where mark is null)
    into v_blocked_clauses, v_described_runs
    from unnest(v_foods) where at = any (array(select lower(span) from unnest(p_mentions)));
    v_foods := less_nutrients(v_foods, p_scene, p_mentions, p_numbers, p_counted);
    v_judged := array(select at from unnest(v_foods));
  end if;
  if cardinality(p_numbers) > 0 then
    v_marks := number_marks(p_scene, p_quantities, p_numbers, p_claims, v_blocked_clauses);
  end if;
  v_marks := v_marks || word_marks(p_scene, p_open, p_claimants, p_claims, p_speech, v_described_runs);
  return v_foods || array(select other from unnest(v_marks) other where at <> all (v_judged));
end $$;

create function marks_of(
  p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_dishes naming[], p_mentions mention[],
  p_descriptions description[], p_expectations expectation[], p_choices choice[],
  p_used integer[], p_speech speech, p_tokens token[], p_quantities quantity[], p_quoted int4multirange,
  p_ignored int4multirange, p_meal_stems text[]
) returns token_mark[] language plpgsql stable as $$
declare
  v_relations relation[];
  v_renamed int4multirange := '{}'::int4multirange;
  v_counted int4multirange;
  v_spare int4multirange;
  v_has_numbers boolean;
  v_scene scene_token[];
  v_open integer[];
  v_claimants claimant[];
begin
  if cardinality(p_mentions) > 0 then
    v_relations := relations_of(p_mentions, names_claimed(
      p_items, p_anchors, p_namings, p_dishes, p_descriptions, p_choices,
      exists (select from unnest(p_mentions) where is_class)), p_quoted);
    select coalesce(range_agg(span), '{}') into v_renamed from unnest(p_mentions) with ordinality
    where span <@ p_quoted and not p_tokens[lower(span)].is_negated and v_relations[ordinality].how = 'same';
  end if;
  select coalesce(range_agg(tokens), '{}'), coalesce(range_agg(tokens) filter (where ordinality <> all (p_used)), '{}'),
         bool_or(ordinality <> all (p_used) and is_judged_number(p_quantities[ordinality]))
  into v_counted, v_spare, v_has_numbers from unnest(p_quantities) with ordinality;
  v_open := array(
    select at from unnest(p_tokens) token, lateral (
      select exists (select from unnest(p_anchors) where at <@ region and stem = any (name_stems)) as is_own
      where not at <@ v_counted and not at <@ p_ignored offset 0) its
    where may_need_verdict(token, p_tokens[at - 1], is_own, p_speech.stems));
  if v_open = '{}' and cardinality(p_mentions) = 0 and v_has_numbers is not true then
    return '{}'::token_mark[];
  end if;
  v_scene := scene_of(p_items, p_parts, p_anchors, p_descriptions, p_tokens, v_spare, v_renamed);
  v_claimants := claimants_of(p_items, p_parts, p_anchors, p_namings, p_descriptions, p_expectations,
                              p_speech.language);
  return verdicts_on(
    v_scene, v_open, p_mentions, v_relations, p_quantities,
    case when v_has_numbers
      then spare_numbers(v_scene, p_quantities, p_items, p_parts, p_choices, p_quoted) end,
    v_claimants,
    claims_of(p_items, p_parts, p_anchors, p_namings, p_choices, v_claimants, p_quoted, p_ignored, p_meal_stems),
    p_speech, v_counted);
end $$;

-- A preview of one side of "a burger or a salad?" leaves the other out on purpose. It is still listed.
create function as_other_options(p_marks token_mark[]) returns token_mark[] language plpgsql immutable as $$
begin
  return array(select row(at, case mark when 'food' then 'leftover' else mark end, reason)::token_mark
               from unnest(p_marks));
end $$;

-- Joins neighbouring tokens of one mark into phrases, bridging grammar but never a connective.
create function loose_texts(p_marks token_mark[], p_anchors anchor[], p_text text, p_tokens token[])
returns loose_text[] language plpgsql stable as $$
begin
  if cardinality(p_marks) = 0 then
    return '{}'::loose_text[];
  end if;
  return array(
    with steps as (
      select at, mark, lag(at) over in_order as before, lag(mark) over in_order as mark_before
      from unnest(p_marks) where mark is not null window in_order as (order by at)),
    phrases as (
      select at, mark, count(*) filter (where case when mark = mark_before and at - before <= tolerance('nearby_words')
        then exists (select from generate_series(before + 1, at - 1) between_them
                     where p_tokens[between_them].role in ('connective', 'word', 'nutrient', 'digits'))
        else true end) over (order by at) as phrase
      from steps)
    select row(mark, left(text_of(p_text, p_tokens, span), tolerance('loose_text_letters')::integer),
               (select min(item) from unnest(p_anchors) anchor where lower(joined.span) <@ anchor.span))::loose_text
    from (select mark, int4range(min(at), max(at) + 1) as span
          from phrases group by phrase, mark order by phrase) joined);
end $$;
