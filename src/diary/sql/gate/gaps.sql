-- A gap is something that the words leave open. Its spread is how many kcal ride on it, and only that makes it a question.

create function caller_gaps(d draft) returns setof gap language sql stable as $$
  select i.position, gap ->> 'kind', coalesce(spread.kcal, i.kcal), null::text, gap -> 'readings'
  from unnest(d.items) i, jsonb_array_elements(i.gaps) gap,
    lateral (select ratio(i.numerator, i.denominator) as fraction,
                    case when every(coalesce(g.unit_grams, g.unit_ml) is not null)
                      then sum(coalesce(g.unit_grams, g.unit_ml) * g.amount) end as size
             from unnest(d.ingredients) g where g.item_position = i.position) own,
    lateral (select case when count(*) >= 2 and every(kcal is not null) then max(kcal) - min(kcal) end as kcal
             from jsonb_to_recordset(gap -> 'readings') as reading (grams numeric, kcal_per_100g numeric),
               lateral (select case
                 when kcal_per_100g is not null then coalesce(grams, own.size) * kcal_per_100g * 0.01 * own.fraction
                 when grams is not null then ratio(i.kcal * grams, own.size)
                 else i.kcal end as kcal) reading_total) spread
  where not gap ? 'tokens'
$$;

-- An item that leans on another's quote, or whose quote names nothing at all, was not mentioned by the user.
create function unmentioned_items(d draft) returns integer[] language plpgsql stable as $$
begin
  if d.is_correction then
    return '{}'::integer[];
  end if;
  return array(
    with named as materialized (
      select i.position, i.span, i.shares_quote,
             array(select t.at from unnest(d.tokens) t
                   where t.at <@ region_of(i) and t.role not in ('filler', 'connective', 'article', 'digits', 'unit', 'descriptor')
                     and (t.stem = any (own.stems) or (not i.shares_quote and t.role in ('word', 'dish', 'nutrient', 'meal', 'vessel', 'portion', 'energy'))
                          or (t.role = 'word' and exists (select from unnest(i.stems) stem where is_typo(t.stem, stem))))) as tokens
      from unnest(d.items) i, lateral (select case when i.shares_quote then with_kin(i.stems) else i.stems end as stems offset 0) own
      where i.span is not null and not i.is_copy)
    select n.position from named n
    where (n.tokens = '{}' and (n.shares_quote or not exists (
             select from unnest(d.ingredients) g, unnest(d.tokens) t
             where g.item_position = n.position and t.role <> 'digits' and t.role <> 'unit'
               and t.stem = any (d.items[n.position].stems) and (t.at <@ n.span or is_naming(t)) and t.role not in ('connective', 'article'))))
       or (n.shares_quote and n.tokens <> '{}'
           and exists (select from named o where o.position <> n.position and o.tokens @> n.tokens
                       and (o.position < n.position or not n.tokens @> o.tokens))
           and not exists (select from unnest(d.ingredients) g where g.item_position = n.position and g.number_said)));
end $$;

create function composite_gaps(d draft, p_unmentioned integer[]) returns setof gap language sql stable as $$
  select g.item_position, 'composite', sum(kcal_eaten(g)),
         string_agg(concat_ws(' ', trim_scale(round(g.amount, 2)), g.unit, g.name), ', '), null::jsonb
  from unnest(d.ingredients) g
  where g.item_position = any (p_unmentioned) or (g.stated is null and (d.items[g.item_position]).parts > 1)
  group by g.item_position
$$;

create function missing_quantity_gaps(d draft, p_unmentioned integer[]) returns setof gap language sql stable as $$
  -- 200 g sent as 20 is material even where 20 g is not.
  select i.position, 'missing_quantity',
         case when i.kcal < (d.member).materiality_kcal then greatest(i.kcal, i.spoken_kcal - i.kcal) else i.kcal end, null::text, null::jsonb
  from unnest(d.items) i
  where i.position <> all (p_unmentioned)
    and (not i.fraction_stated
         or (i.parts = 1 and exists (select from unnest(d.ingredients) g where g.item_position = i.position and g.stated is null)))
  union all
  -- "2 pancakes" is not twice a recipe that serves four.
  select g.item_position, 'missing_quantity', kcal_eaten(g), null, null
  from unnest(d.ingredients) g
  where g.unit_key in ('whole', 'batch', 'pot', 'recipe') and g.units_eaten >= 1 and (g.whole_share > 1 or g.food_id like 'batch\_%') and g.stated <> 'kept'
    and not exists (select from unnest(d.tokens) t where t.meaning = 'whole' or t.word = 'all')
  union all
  -- The food has its own size for this unit, and the caller gave another.
  select g.item_position, 'missing_quantity', ratio(kcal_eaten(g) * abs(sent.grams - g.unit_grams), g.unit_grams), null,
         jsonb_build_array(jsonb_build_object('label', format('the usual %s g', round(g.unit_grams * g.amount)), 'grams', tenth(g.unit_grams * g.amount)),
                           jsonb_build_object('label', format('about %s g', round(sent.grams * g.amount)), 'grams', tenth(sent.grams * g.amount)))
  from unnest(d.ingredients) g, lateral (select coalesce(g.grams_per_unit, g.ml_per_unit * g.density) as grams) sent
  where grams_in(g.unit_key) is null and sent.grams <> g.unit_grams and not is_exact(g) and g.size_known is not true
$$;

create function vague_vessel_gaps(d draft) returns setof gap language sql stable as $$
  select g.item_position, 'vague_vessel', sum(kcal_eaten(g)), null::text, null::jsonb
  from unnest(d.ingredients) g
  where g.in_vessel and coalesce(g.stated, '') not in ('weight', 'volume') and not g.size_known is true
    and (g.sized_by_caller or not is_counted(g.unit_key) or (g.per = 'serving' and g.source = 'llm_estimate'))
    and (g.stated is not null or (d.items[g.item_position]).parts = 1)
  group by g.item_position
$$;

-- The words say cooked and the food's name says raw, or the reverse.
create function prep_state_gaps(d draft) returns setof gap language sql stable as $$
  select g.item_position, 'prep_state', kcal_eaten(g), null::text, null::jsonb
  from unnest(d.items) i,
    lateral (select min(state_meant(d, t)) as state from unnest(d.tokens) t
             where t.role = 'descriptor' and t.at <@ region_of(i) having count(distinct state_meant(d, t)) = 1) said,
    unnest(d.ingredients) g
  where i.parts = 1 and not i.shares_quote and g.item_position = i.position and g.reading_settled is null
    and (select min(meaning) from words where word = any (g.stems) and role = 'descriptor' having count(distinct meaning) = 1) <> said.state
$$;

create function is_answered(i draft_item, p_kind text) returns boolean language plpgsql immutable as $$
declare
  -- Both size questions come down to "how much?".
  v_kinds text[] := case when p_kind in ('missing_quantity', 'vague_vessel') then '{missing_quantity,vague_vessel,ambiguous_dimension}'
                         else array[p_kind] end;
begin
  return not (p_kind in ('missing_quantity', 'composite') and i.answer_contradicted is true)
    and exists (select from jsonb_array_elements(i.gaps) gap where gap ? 'tokens' and gap ->> 'kind' = any (v_kinds));
end $$;

-- Every unanswered gap, material or not: one for each item and kind, with the larger spread.
create function open_gaps(d draft) returns gap[] language plpgsql stable as $$
declare
  v_unmentioned integer[] := unmentioned_items(d);
begin
  return array(
    select distinct on (g.item_position, g.kind) row(g.*)::gap
    from (select * from caller_gaps(d) asked
          where not (asked.kind = 'prep_state' and (select every(reading_settled is true) from unnest(d.ingredients) where item_position = asked.item_position))
          union all
          select * from reading_gaps(d)
          union all
          select * from prep_state_gaps(d) where not (d.items[item_position]).is_copy
          union all
          select raised.*
          from (select * from missing_quantity_gaps(d, v_unmentioned)
                union all select * from vague_vessel_gaps(d)
                union all select * from composite_gaps(d, v_unmentioned)) raised,
            lateral (select d.items[raised.item_position] as i) item
          where not (i).is_copy and not (i).from_photo and not is_answered(i, raised.kind)) g
    where g.spread is not null and not ((d.items[g.item_position]).familiar
      and g.kind in ('missing_quantity', 'vague_vessel', 'ambiguous_dimension', 'composite'))
    order by g.item_position, g.kind, g.spread desc);
end $$;

create function gap_question(g gap, p_name text) returns text language plpgsql stable as $$
declare
  v_choices text := (select string_agg(reading ->> 'label', ' or ') from jsonb_array_elements(g.readings) reading having count(*) > 1);
begin
  return case g.kind
    when 'missing_quantity' then format('How much %s was it', p_name)
    when 'vague_vessel' then format('How big was the portion of %s', p_name)
    when 'ambiguous_dimension' then format('What size was the %s', p_name)
    when 'prep_state' then format('Was the %s measured before or after cooking', coalesce(g.about, p_name))
    when 'cooking_fat' then format('Was the %s cooked in oil or butter, and how much', p_name)
    when 'variant' then format('Which kind of %s was it', coalesce(g.about, p_name))
    when 'composite' then coalesce('Is this about right: ' || left(g.about, 600), format('What was in the %s', p_name))
    else format('Does the amount cover only the %s, or everything', p_name) end || coalesce(': ' || v_choices, '') || '?';
end $$;

-- Adds what the rules need to know: which amounts the user stated, what is familiar, and the gaps.
create function assessed(d draft) returns draft language plpgsql stable as $$
declare
  g gap;
begin
  d := with_amounts_matched(d);
  for v_item in 1 .. cardinality(d.items) loop
    d := with_portion_recognised(d, v_item);
  end loop;
  d.gaps := open_gaps(d);
  foreach g in array d.gaps loop
    continue when g.spread = 0 or (g.kind = 'composite' and g.about is not null and d.items[g.item_position].parts > 1);
    for v_at in 1 .. cardinality(d.ingredients) loop
      if d.ingredients[v_at].item_position = g.item_position then
        d.ingredients[v_at].estimated := true;
      end if;
    end loop;
  end loop;
  return d;
end $$;
