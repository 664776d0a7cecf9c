-- The tokens as the account sees them, and what the items claim of them.

create function accounted(p_case text) returns verdict language sql immutable as $$
  select row(null, p_case)::verdict
$$;

create function marked(p_mark mark, p_case text) returns verdict language sql immutable as $$
  select row(p_mark, p_case)::verdict
$$;

create function tokens_between(p_scene scene_token[], p_first integer, p_last integer) returns setof scene_token
language sql immutable as $$
  select (p_scene[at]).* from generate_series(greatest(p_first, 1), least(p_last, cardinality(p_scene))) at
$$;

-- A typo of an item's name, a short form of it, or a half of it.
create function is_variant_of(p_token token, p_stems text[]) returns boolean language plpgsql immutable as $$
begin
  return p_token.senses = '{}' or is_run_together(p_token, p_stems) or exists (
    select from unnest(p_stems) wanted
    where is_typo(p_token.stem, wanted) or is_short_for(p_token, wanted)
      or strpos(wanted, p_token.stem) > 0 and wanted <> p_token.stem);
end $$;

-- Of several items that quote a token, it is the first's that it names, else the last's. Another word for an item's
-- food, which is in p_renamed, names it as well as its own do.
create function scene_of(
  p_items item[], p_parts part[], p_anchors anchor[], p_descriptions description[], p_tokens token[],
  p_spare int4multirange, p_renamed int4multirange
) returns scene_token[] language plpgsql stable as $$
declare
  v_named integer[] := array(select unnest(named) from unnest(p_descriptions));
begin
  return array(
    select row(at, last, clause, quoting.item,
               is_own is true or at <@ p_renamed or at = any (v_named) and is_variant_of(token, name_stems),
               at <@ p_spare, is_naming(token), is_unit(token), is_negated, role, word, stem, senses, meaning, facet,
               run, modifies, chars)::scene_token
    from unnest(p_tokens) token left join lateral (
      select item, name_stems, is_own from unnest(p_anchors), lateral (
        select stem = any (name_stems || string_to_array(p_parts[p_items[item].first_part].unit_key, ' '))
          and role not in ('connective', 'article', 'filler', 'determiner', 'unit', 'quality', 'qualifier', 'size')
          as is_own) its
      where at <@ region order by case when is_own then item end, item desc limit 1) quoting on true);
end $$;

-- A caller who translates leaves words of its name that are not in the quote.
create function is_translated(p_item item, p_namings naming[], p_descriptions description[]) returns boolean
language plpgsql immutable as $$
begin
  return exists (select from generate_series(p_item.first_part, p_item.last_part) part
                 where cardinality((p_namings[part].phrase).words) > cardinality(p_descriptions[part].named));
end $$;

create function claimants_of(
  p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_descriptions description[],
  p_expectations expectation[], p_language text
) returns claimant[] language plpgsql stable as $$
begin
  return array(
    select built::claimant from (
      select item, p_anchors[item].span, p_anchors[item].answers, is_dish, is_copy,
             is_dish or is_copy or p_anchors[item].shares_quote as is_whole, source_stems is not null as is_repeat,
             p_parts[first_part].origin = 'caller' as has_figures, is_reworded,
             p_language <> 'en' and is_translated(p_items[item], p_namings, p_descriptions) as is_translated,
             p_namings[first_part].closeness = 'sure' as is_sure,
             is_reworded or p_expectations[first_part].kind = 'dish' or not p_expectations[first_part].is_sure
               as may_be_filled,
             p_namings[first_part].classes,
             (select joined((p_namings[part].phrase).facets)
              from generate_series(first_part, last_part) part) as facets,
             (select joined(stems_of(food)) from unnest(without) food) as left_out,
             (p_namings[first_part].phrase).brands || (p_namings[first_part].phrase).unknown <> '{}' as is_branded,
             case when not is_dish then p_namings[first_part].concept end, p_anchors[item].name_stems,
             p_anchors[item].said_stems
      from unnest(p_items), lateral (
        select not is_dish and has_unsaid_food(p_namings[first_part].phrase,
                                               p_anchors[item]) as is_reworded) its) built);
end $$;

create function claims_of(
  p_items item[], p_parts part[], p_anchors anchor[], p_namings naming[], p_choices choice[], p_claimants claimant[],
  p_quoted int4multirange, p_ignored int4multirange, p_meal_stems text[]
) returns entry_claims language plpgsql stable as $$
begin
  return (
    select built::entry_claims from (
      select p_quoted as quoted, p_ignored as ignored, range_agg(answers) as answers,
             range_agg(answers - open_answers) as closed_answers, lower(p_quoted) as first_quoted, count(*) as items,
             count(distinct span) as quoted_items,
             exists (select from unnest(p_choices) where (food).source = 'user_stated') as has_label,
             bool_or(p_items[item].from_photo) as has_photo, bool_or(p_items[item].new_fraction < 1) as has_share,
             array_agg(item) filter (where p_parts[p_items[item].first_part].units_eaten = 0.5
                                       or 2 * p_items[item].numerator = p_items[item].denominator) as halved_items,
             array(select distinct unnest(classes) from unnest(p_namings)) as classes,
             array(select distinct unnest(made_of) from unnest(p_namings)) as made_of,
             joined(p_claimants[item].left_out) as left_out,
             array(select distinct unit_key from unnest(p_parts)) as unit_keys,
             (select joined(array_remove((phrase).lead, (phrase).head)) from unnest(p_namings)) as leading_stems,
             p_meal_stems as meal_stems
      from unnest(p_anchors)) built);
end $$;
