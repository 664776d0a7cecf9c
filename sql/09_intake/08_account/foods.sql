-- What a known food in the words comes to. The first case that holds decides.

-- Water that food was cooked, mixed or packed in is not a drink.
create function is_cooking_medium(p_scene scene_token[], p_mention mention, p_setting setting) returns boolean
language sql immutable as $$
  select 'cooking_medium' = any (p_mention.tags) and (
    (p_setting.lead).meaning = 'within' or (p_setting.lead).role = 'introducer'
    or (p_setting.lead).meaning = 'accompanying'
       and (p_setting.item is not null or 'preparing' = any (p_scene[(p_setting.lead).at - 1].senses)))
$$;

-- A food of the meal that is added to. With an amount it is more of it, unless as in "one of the beers was a cider".
create function is_in_its_meal(p_scene scene_token[], p_setting setting, p_claims entry_claims) returns boolean
language sql immutable as $$
  select p_scene[p_setting.first].stem = any (p_claims.meal_stems) and (not p_setting.has_amount
    or (p_setting.next).role = 'filler' and 'partitive' = any (p_scene[p_setting.first - 1].senses))
$$;

-- The cases that hold only for a food with no amount of its own.
create function unmeasured_food_verdict(
  p_scene scene_token[], p_mention mention, p_setting setting, p_claims entry_claims
) returns verdict language plpgsql immutable as $$
begin
  return case
    -- "[gumbo], whose roux was dark"
    when p_setting.is_possessed then accounted('part_of_what_was_named')
    -- "[100 g rice] while the soup was cooking"
    when 'on_the_stove' = any ((p_setting.next).senses) then accounted('still_cooking')
    -- "[100 g rice] watching bologna"
    when 'spectating' = any ((p_setting.lead).senses) then accounted('what_was_watched')
    -- "[40 g oats] in water"
    when is_cooking_medium(p_scene, p_mention, p_setting) then accounted('cooking_water')
    -- "roast dinner with gravy [= photo]"
    when p_claims.has_photo and ((p_setting.lead).meaning in ('adding', 'besides')) is not true
      then accounted('caption_of_a_photo') end;
end $$;

create function ignored_mark(p_token scene_token) returns mark language sql immutable as $$
  select case when p_token.is_negated then 'not_eaten' else 'set_aside'::mark end
$$;

-- The cases that hold in a quote and outside one alike. p_figures are the tokens of the nutrients' quantities.
create function uneaten_food_verdict(
  p_scene scene_token[], p_mention mention, p_setting setting, p_kinship kinship, p_claims entry_claims,
  p_figures int4multirange
) returns verdict language plpgsql immutable as $$
declare
  v_first scene_token := p_scene[p_setting.first];
begin
  return case
    -- "[200 g rice], {the rice was cold}"
    when p_mention.span <@ p_claims.ignored and p_kinship in ('same', 'class') and not p_setting.has_amount
      then accounted('ignored_talk_of_an_item')
    -- "[200 g rice], {skipped the fries}"
    when p_mention.span <@ p_claims.ignored then marked(ignored_mark(v_first), 'ignored')
    -- "[the same = copy - butter], hold the butter"
    when p_claims.left_out && (p_mention.name_stems || v_first.stem) then accounted('left_out')
    -- "[a 200 kcal shake = label], 12 g sugar"
    when v_first.role = 'nutrient' and p_mention.span <@ p_figures and p_claims.has_label
      then accounted('nutrient_of_a_label')
    -- "[200 g rice] with no sauce"
    when v_first.is_negated and p_setting.item is null then marked('not_eaten', 'denied_food')
    -- "[a tea, no milk = tea]"
    when v_first.is_negated then accounted('denied_in_a_quote')
    -- "[200 g rice] that tasted like butter"
    when p_setting.is_likened or (p_setting.next).role = 'filler' and 'resembling' = any ((p_setting.next).senses)
      then accounted('likeness')
    -- "[20 g jam], 10 g per slice of bread"
    when (p_setting.lead).role = 'per' then accounted('what_an_amount_is_per')
    -- "[some stew = stew] <like an apple>"
    when v_first.at <@ p_claims.closed_answers and not adds(p_setting.lead) then accounted('part_of_an_answer')
    -- "+ [5 g jam] on the toast"
    when is_in_its_meal(p_scene, p_setting, p_claims) then accounted('already_in_its_meal')
    when not p_setting.has_amount then unmeasured_food_verdict(p_scene, p_mention, p_setting, p_claims) end;
end $$;

-- "Chilli over rice, 1 bowl and 150 g rice": a later item is this food, and no addition to another. A food with an
-- amount is so only if that item's quote lacks it, as in "two rolls, one salmon and one tuna". After
-- other items, it takes two such.
create function is_announced(p_scene scene_token[], p_mention mention, p_setting setting, p_claimants claimant[])
returns boolean language plpgsql immutable as $$
declare
  v_stems text[] := array(select stem from tokens_between(p_scene, p_setting.first, p_setting.beyond - 1));
begin
  return (
    select count(*) > (p_setting.has_amount and not p_setting.precedes_items)::integer from unnest(p_claimants)
    where lower(span) >= p_setting.beyond and not is_copy
      and (v_stems <@ name_stems or concept = p_mention.concept and not p_mention.is_kind)
      and (not p_setting.has_amount or not said_stems && (v_stems || p_mention.name_stems))
      and (p_scene[lower(span) - 1].meaning in ('accompanying', 'upon', 'within')
           and p_scene[lower(span) - 1].stem <> '') is not true
      and (not is_dish or p_setting.precedes_items));
end $$;

-- A food that nothing else accounts for may still be one that is logged further on, under any name.
create function unless_announced(
  p_verdict verdict, p_scene scene_token[], p_mention mention, p_setting setting, p_claimants claimant[]
) returns verdict language plpgsql immutable as $$
declare
  v_next claimant := p_claimants[(p_setting.next).item];
begin
  return case
    -- "[50 g beans on toast = beans], [2 slices = toast]"
    when p_verdict.mark = 'food' and is_announced(p_scene, p_mention, p_setting, p_claimants)
      then accounted('logged_further_on')
    -- "my yogurt [100 g zorb]"
    when p_verdict.mark = 'food' and p_setting.is_definite and not p_setting.has_amount and p_setting.is_first
      and v_next.is_branded and v_next.concept is null then accounted('what_a_brand_is')
    else p_verdict end;
end $$;

-- A row for each token of each mention that is not wholly an item's own words.
create function food_marks(
  p_scene scene_token[], p_mentions mention[], p_relations relation[], p_claimants claimant[], p_claims entry_claims,
  p_quantities quantity[]
) returns token_mark[] language plpgsql immutable as $$
declare
  v_figures int4multirange := (select range_agg(tokens) from unnest(p_quantities) where kind = 'nutrient');
begin
  return array(
    with open_mentions as (
      select place, p_mentions[place] as mention,
             setting_of(p_scene, lower(span), upper(span), p_claims.first_quoted) as setting
      from generate_subscripts(p_mentions, 1) place, lateral (select p_mentions[place].span) its
      where exists (select from tokens_between(p_scene, lower(span), upper(span) - 1) where not is_named) offset 0),
    judged as (
      select (mention).span, unless_announced(coalesce(
        uneaten_food_verdict(p_scene, mention, setting, p_relations[place].how, p_claims, v_figures),
        case when (setting).item is not null and p_scene[(setting).beyond - 1].item is not null
          then quoted_food_verdict(p_scene, mention, setting, p_relations[place].how, p_claimants[(setting).item],
                                   p_claims.items)
          else unquoted_food_verdict(p_scene, mention, setting, p_relations[place], p_claims)
        end), p_scene, mention, setting, p_claimants) as verdict
      from open_mentions offset 0)
    select row(generate_series(lower(span), upper(span) - 1), (verdict).mark, (verdict).reason)::token_mark
    from judged);
end $$;
