-- One function for each code. The gate is their union, so every problem is reported at once.

create function problem(p_code text, p_item integer, p_message text, p_details jsonb default '{}') returns jsonb
language sql stable as $$
  select jsonb_strip_nulls(jsonb_build_object('code', p_code, 'item', p_item, 'message', p_message) || p_details)
$$;

create function item_number(d draft, g draft_ingredient) returns integer language sql immutable as $$
  select (d.items[g.item_position]).number
$$;

create function unanchored_item_problems(d draft) returns setof jsonb language sql stable as $$
  select distinct problem('unanchored_item', i.number, case when i.said is null
    then 'said is missing. Quote the words of the utterance that name this item.'
    else format('said %s is not in the utterance. Quote the user exactly, or drop the item if they did not mention it.', quoted(i.said)) end)
  from unnest(d.items) i where i.span is null and not i.from_photo and not d.is_correction
  union all
  select problem('unanchored_item', i.number, format(
    'answer %s is not in a later line of the utterance. Ask the user, and add their reply on a new line.', quoted(gap ->> 'answer')))
  from unnest(d.items) i, jsonb_array_elements(i.gaps) gap where gap ? 'answer' and not gap ? 'tokens'
$$;

create function unclaimed_text_problems(p_loose loose_text[]) returns setof jsonb language sql stable as $$
  select problem('unclaimed_text', item, format(
    'No item accounts for %s. Add it, or put it in the name of the food that it describes, or in ignore if it was not eaten.',
    quoted(text)), jsonb_build_object('text', text))
  from unnest(p_loose) where kind = 'food'
$$;

create function unresolved_food_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('unresolved_food', item_number(d, g),
                 format('No figures are known for %s. Send its nutrition per 100 g, or a candidate''s food_id.', quoted(g.name)),
                 jsonb_build_object('candidates', food_candidates(d.member, g.name)))
  from unnest(d.ingredients) g where g.kcal is null
$$;

create function usable_units(g draft_ingredient) returns text[] language plpgsql immutable as $$
begin
  return case when g.per = '100g' or g.density is not null or (g.per = 'serving' and g.serving_g is not null) then '{g,kg,oz,lb}'::text[] end
    || case when g.per = '100ml' or g.density is not null then '{ml,l,fl_oz,cup,tbsp,tsp}'::text[] end
    || array(select jsonb_object_keys(coalesce(g.shares, '{}') || coalesce(g.portions, '{}')) union
             select 'serving' where g.whole_share is null and (g.per = 'serving' or (g.per = '100g' and g.serving_g is not null))
             except select unnest('{cup,tbsp,tsp,fl_oz,ml,item,unit,each}'::text[]) order by 1);
end $$;

create function unresolved_amount_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('unresolved_amount', item_number(d, g), case
    when g.caller_size_wins and coalesce(g.grams_per_unit, g.ml_per_unit) is null then format(
      'The words say that this is not a usual %s of %s. Send grams_per_unit, the grams in one of that size.', g.unit, quoted(g.name)) else format(
    'The figures for %s are per %s, and %s cannot be converted to that. Send %s, or use one of: %s.', quoted(g.name), g.per, quoted(g.unit),
    case when g.grams_per_unit > 2.5 * ml_in(g.unit_key) then 'a possible grams_per_unit (the grams in ONE ' || g.unit || ')'
         when g.per = '100ml' then 'ml_per_unit (the ml in one ' || g.unit || ')'
         when g.whole_share is not null and is_counted(g.unit_key) and g.unit_key <> 'serving' then 'another name if this saved recipe is not meant'
         when g.whole_share is not null and (g.serving_g is null or g.unit_key = 'serving') then 'the recipe''s cooked_g or servings to save_recipe'
         when g.per = 'serving' and g.serving_g is null then 'nutrition.serving_g'
         else 'grams_per_unit (the grams in one ' || g.unit || ')' end,
    array_to_string(usable_units(g), ', ')) end, jsonb_build_object('units', usable_units(g)))
  from unnest(d.ingredients) g where g.kcal is not null and g.unit_share is null
$$;

create function per_100g(p_figure numeric, p_per text, p_serving_g numeric) returns numeric language sql immutable as $$
  select case p_per when '100g' then p_figure when 'serving' then ratio(100 * p_figure, p_serving_g) end
$$;

create function impossible_nutrition_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('impossible_nutrition', item_number(d, g), format(
    'No food has %s kcal with %s g of protein, carbs, fat and alcohol in 100 %s, as %s would. Check what the figures are per, and send kJ as kj.',
    tenth(g.kcal * hundred.times), tenth(macros.grams * hundred.times), case g.per when '100ml' then 'ml' else 'g' end, quoted(g.name)))
  from unnest(d.ingredients) g,
    lateral (select coalesce(g.protein_g, 0) + coalesce(g.carbs_g, 0) + coalesce(g.fat_g, 0) + coalesce(g.alcohol_g, 0) as grams) macros,
    lateral (select case when g.per = 'serving' then ratio(100, coalesce(g.serving_g, ratio(g.unit_grams, g.unit_share))) else 1 end as times) hundred
  where g.claimed is not null
    -- 100 ml of honey weighs 140 g.
    and (round(g.kcal * hundred.times, 12) > 950 or round(macros.grams * hundred.times, 12) > case g.per when '100ml' then 150 else 110 end)
$$;

create function open_gap_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('open_gap', (i).number, case when (i).contradicted and g.kind = 'missing_quantity'
    then 'The amount sent is not the one in the user''s words. If that is your slip, send theirs, in their unit.'
    else format('%s kcal depend on this.', tenth(g.spread)) end, jsonb_build_object(
    'kind', g.kind, 'spread_kcal', tenth(g.spread), 'question', gap_question(g, split_part((i).name, ',', 1)), 'readings', g.readings))
  from unnest(d.gaps) g, lateral (select d.items[g.item_position] as i) item
  where round(g.spread, 12) >= (d.member).materiality_kcal and g.spread > 0
$$;

create function energy_mismatch_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('energy_mismatch', item_number(d, g), format('%s is given as %s', quoted(g.name), cause.text))
  from unnest(d.ingredients) g, lateral (select coalesce(
    (select tenth(g.kcal) || ' kcal, but the user said kJ. Send it as kj.' from unnest(d.quantities) q
     where g.source = 'llm_estimate' and q.kind = 'energy' and q.unit = 'kj' and q.value = g.kcal and q.value > 0 limit 1),
    energy_mismatch_cause(g)) as text offset 0) cause
  where g.claimed is not null and cause.text is not null
$$;

create function implausible_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('implausible', null, format('This comes to %s kcal in one log. Check the amounts with the user.', tenth(sum(i.kcal))))
  from unnest(d.items) i having sum(i.kcal) > 5000 and (not d.is_correction or bool_or(not i.is_copy))
$$;

-- The rules about foods and figures, which hold for a recipe too.
create function figure_problems(d draft) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(issue), '[]') from (
    select * from unresolved_food_problems(d)
    union all select * from unresolved_amount_problems(d)
    union all select * from impossible_nutrition_problems(d)
    union all select * from energy_mismatch_problems(d)
    union all select * from far_from_reference_problems(d)) problems (issue));
end $$;

create function gate(d draft, p_loose loose_text[]) returns jsonb language plpgsql stable as $$
begin
  return d.problems || (select coalesce(jsonb_agg(issue), '[]') from (
    select * from unanchored_item_problems(d)
    union all select * from unclaimed_text_problems(p_loose)
    union all select jsonb_array_elements(figure_problems(d))
    union all select * from open_gap_problems(d)
    union all select * from implausible_problems(d)) problems (issue));
end $$;

-- "Another" makes a second helping plain, but the same words twice in two minutes are a client's retry.
create function duplicate_problems(p_member users, e entry) returns setof jsonb language sql stable as $$
  select problem('duplicate', null, format('The same food and amounts are already logged at %s. Ask whether this is a second helping.',
                                           to_char(l.eaten_at at time zone l.timezone, 'HH24:MI')),
                 jsonb_build_object('log_id', 'log_' || l.id,
                                    'scope', case when l.meal_id = (e.placement).meal_id then 'same_meal' else 'other_meal' end))
  from (select * from live_logs where meal_id = (e.placement).meal_id
        union all
        select * from live_logs where content_hash = e.content_hash and user_id = p_member.id
          and eaten_at between (e.placement).eaten_at - interval '90 min' and (e.placement).eaten_at + interval '90 min' offset 0) l
  where l.content_hash = e.content_hash and l.id is distinct from e.supersedes_id
    and (not e.says_again or (l.logged_at > now() - interval '2 min' and stems_of(l.utterance) = stems_of(e.utterance)))
  order by l.meal_id = (e.placement).meal_id desc, l.id desc limit 1
$$;

-- The rules whose answer another process can change, so a commit runs them again under the lock.
create function shared_state_problems(p_member users, e entry) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(issue), '[]')
          from (select * from duplicate_problems(p_member, e)
                union all select * from batch_exhausted_problems(e.ingredients, ingredients_of(e.supersedes_id))) problems (issue));
end $$;

create function question_codes() returns text[] language sql immutable as $$
  select '{open_gap,energy_mismatch,implausible,batch_exhausted,duplicate}'::text[]
$$;

create function codes_of(p_problems jsonb) returns text[] language plpgsql immutable as $$
begin
  return array(select distinct issue ->> 'code' from jsonb_array_elements(p_problems) issue order by 1);
end $$;

-- Is any of them a fault to fix, which no answer can accept?
create function blocks(p_problems jsonb) returns boolean language sql immutable as $$
  select p_problems <> '[]' and not codes_of(p_problems) <@ question_codes()
$$;
