-- What a number that no amount took comes to.

-- "One of the 8 portions", of a pot, or "the 30 g ones", of a protein shake.
create function describes_serving(p_said quantity, p_food food, p_is_quoted boolean) returns boolean
language sql immutable as $$
  select case when p_is_quoted then p_said.value = p_food.whole_share
    else (p_food.per, p_said.unit, p_said.value) = ('serving', 'g', p_food.protein_g) end
$$;

-- Is it one of the figures of this part? p_item_kcal is what its item comes to.
create function is_figure_of(p_said quantity, p_part part, p_food food, p_item_kcal numeric, p_is_quoted boolean)
returns boolean language plpgsql stable as $$
declare
  v_kcal_in_one numeric := case p_said.unit when 'kj' then kcal_from_kj(1) else 1 end;
begin
  case p_said.kind
    when 'energy' then
      return covers(p_said, v_kcal_in_one, p_food.kcal) or covers(p_said, v_kcal_in_one, (p_part.food).kcal)
        or covers(p_said, v_kcal_in_one, p_item_kcal) or p_said.value = p_part.kj;
    when 'nutrient' then
      return p_food.source <> 'user_stated' and p_is_quoted
        or p_said.label = 'unstored' and (p_said.unit = 'mg' or p_said.value < tolerance('small_figure_g'))
        or p_said.value in ((to_jsonb(p_food) ->> p_said.label)::numeric,
                            (to_jsonb(p_part.food) ->> p_said.label)::numeric)
        or (p_said.label, p_said.value) = ('carbs_g', given_carbs(p_food));
    when 'basis' then
      return p_said.value in (1, case when p_food.per <> 'serving' then 100 end)
        or covers(p_said, coalesce(spoken_grams(p_said), 1), p_food.serving_g)
        or p_food.per = 'serving' and p_said.unit_kind is distinct from 'weight';
    else
      return is_label_figure(p_said, p_food) or describes_serving(p_said, p_food, p_is_quoted);
  end case;
end $$;

-- "200 g rice (7 oz)": the weight of the item that it follows.
create function is_restated(p_said quantity, p_scene scene_token[], p_choices choice[]) returns boolean
language plpgsql immutable as $$
declare
  v_before scene_token := p_scene[lower(p_said.tokens) - 1];
begin
  return p_said.unit_kind is not distinct from 'weight' and not adds(v_before) and exists (
    select from unnest(p_choices)
    where item in (v_before.item, p_scene[v_before.at - 1].item) and covers(p_said, p_said.unit_size, bulk));
end $$;

-- The spare numbers, with whether each is a figure of some part.
create function spare_numbers(
  p_scene scene_token[], p_quantities quantity[], p_items item[], p_parts part[], p_choices choice[],
  p_quoted int4multirange
) returns spare_number[] language plpgsql stable as $$
declare
  v_kcals numeric[] := array(select item_kcal(p_items[item], p_choices) from generate_subscripts(p_items, 1) item);
begin
  return array(
    select row(place, its.item, (said).tokens,
      exists (select from unnest(p_choices) choice
              where ((said).kind <> 'amount' or (food).per = 'serving' or (food).source = 'user_stated')
                and is_figure_of(said, p_parts[part], food, v_kcals[choice.item], (said).tokens && p_quoted)),
      its.item is null and is_restated(said, p_scene, p_choices),
      p_scene[lower((said).tokens) - 1], p_scene[lower((said).tokens)], p_scene[upper((said).tokens)])::spare_number
    from generate_subscripts(p_quantities, 1) place, lateral (select p_quantities[place] as said) one,
      lateral (select p_scene[lower((said).tokens)].item) its
    where p_scene[lower((said).tokens)].is_spare and is_judged_number(said));
end $$;

-- A time, a percentage or a mere "a" is no amount.
create function is_judged_number(p_said quantity) returns boolean language sql immutable as $$
  select p_said.kind not in ('time', 'percent') and not (p_said.is_implied and p_said.unit is null)
$$;

-- The next few numbers that an amount took.
create function later_amounts(p_scene scene_token[], p_quantities quantity[], p_place integer) returns setof quantity
language sql immutable as $$
  select (p_quantities[place]).* from generate_series(p_place + 1, p_place + tolerance('link_words')::integer) place
  where not p_scene[lower(p_quantities[place].tokens)].is_spare
$$;

-- "200 g, sorry, 150 g".
create function is_corrected(p_scene scene_token[], p_quantities quantity[], p_number spare_number) returns boolean
language plpgsql immutable as $$
declare
  v_reach integer := tolerance('nearby_words');
begin
  return exists (
    select from tokens_between(p_scene, upper(p_number.tokens),
                               upper(p_number.tokens) + tolerance('link_words')::integer) mend,
      later_amounts(p_scene, p_quantities, p_number.place) later
    where 'correcting' = any (mend.senses) and not later.is_implied
      and lower(later.tokens) - mend.last between 1 and v_reach - 1
      and coalesce(p_number.item = p_scene[lower(later.tokens)].item, mend.at = upper(p_number.tokens)));
end $$;

-- "Ten nuggets, I ate eight", or a number that is dictated twice.
create function is_more_than_eaten(p_scene scene_token[], p_quantities quantity[], p_place integer) returns boolean
language plpgsql immutable as $$
declare
  v_said quantity := p_quantities[p_place];
  v_beyond integer := upper(v_said.tokens);
begin
  return not is_measured(v_said.unit_kind) and exists (
    select from later_amounts(p_scene, p_quantities, p_place)
    where not is_measured(unit_kind) and not is_implied and (lower(tokens) = v_beyond and value = v_said.value
      or lower(tokens) - v_beyond between 2 and tolerance('link_words') - 2 and value < v_said.value
         and p_scene[lower(tokens) - 1].role = 'eating' and not exists (
           select from tokens_between(p_scene, v_beyond, lower(tokens))
           where meaning in ('adding', 'besides') and p_scene[at + 1].role = 'word')));
end $$;

-- "Had 3, two glazed and a plain one".
create function is_their_total(p_scene scene_token[], p_quantities quantity[], p_place integer) returns boolean
language plpgsql immutable as $$
declare
  v_said quantity := p_quantities[p_place];
begin
  return not is_measured(v_said.unit_kind) and exists (
    select from (select value, sum(value) over (order by tokens) as so_far
                 from later_amounts(p_scene, p_quantities, p_place) where not is_measured(unit_kind)) counts
    where so_far = v_said.value and value < so_far);
end $$;

-- "Rice and 2 more", all in one quote.
create function adds_to_its_item(p_scene scene_token[], p_said quantity, p_number spare_number) returns boolean
language sql immutable as $$
  select p_scene[(p_number.after).last + ('partitive' = any ((p_number.after).senses))::integer].item = p_number.item
    and (p_number.before).item = p_number.item
    and ((p_number.before).meaning in ('adding', 'besides') or (p_number.before).meaning = 'accompanying'
           and (p_said.unit_kind in ('vessel', 'package', 'volume') or (p_number.after).role = 'brand'))
$$;

-- "And a bowl of Campbell's".
create function holds_something_more(p_scene scene_token[], p_said quantity, p_number spare_number) returns boolean
language sql immutable as $$
  select p_number.item is null and p_said.unit_kind in ('vessel', 'package', 'each')
    and (p_number.before).role in ('connective', 'eating') and (p_number.first).role in ('article', 'digits', 'numeral')
    and ((p_number.before).meaning is null or adds(p_number.before))
    and not has_item_between(p_scene, upper(p_said.tokens), upper(p_said.tokens) + 2)
    and ('partitive' = any ((p_number.after).senses) or p_said.unit_kind <> 'vessel')
$$;

create function is_one_of_a_thing(p_said quantity, p_number spare_number) returns boolean language sql immutable as $$
  select p_said.upto = 1 and (not is_measured(p_said.unit_kind) or p_said.is_implied) and (
    coalesce(p_number.item, (p_number.after).item) is not null
    or (p_number.before).role in ('preposition', 'determiner', 'introducer')
    or (p_number.before).meaning in ('within', 'upon') or 'partitive' = any ((p_number.after).senses)
    or (p_number.after).role in ('word', 'ordinary', 'meal', 'class', 'quality', 'qualifier', 'place', 'time'))
$$;

-- "3 friends", "two of us".
create function counts_something_else(p_scene scene_token[], p_said quantity, p_after scene_token) returns boolean
language sql immutable as $$
  select p_after.role in ('ordinary', 'place', 'time', 'meal')
    or p_after.role = 'word' and 'food' <> all (p_after.senses) and p_after.senses && '{person,abstract}'
    or 'partitive' = any (p_after.senses) and p_scene[p_after.at + 1].role = 'filler' and p_said.value > 1
$$;

-- "Half 7", "around 1230".
create function is_clock_time(p_said quantity, p_number spare_number) returns boolean language sql immutable as $$
  select p_number.item is null and (
    (p_number.first).role = 'part' and p_said.value = 0.5 and (p_number.after).role in ('digits', 'numeral')
      and (p_number.after).is_spare
    or (p_number.before).role = 'part' and p_said.value <= 12 and (p_number.after).run is null
    or p_said.is_hedged and p_said.value between 1000 and 100 * tolerance('last_hour')
       and p_said.value % 100 in (15, 30, 45))
$$;

-- "At 7", "around 12".
create function may_be_hour(p_said quantity, p_number spare_number) returns boolean language sql immutable as $$
  select (p_number.before).role = 'time' or p_said.value >= 1 and (
    (p_number.before).role = 'preposition' and (p_number.after).run is null
    or p_number.item is null and p_said.value <= tolerance('last_hour')
       and (p_number.after).role is distinct from 'word'
       and (p_said.is_hedged or (p_number.before).role = 'preposition'))
$$;

create function amount_verdict(p_scene scene_token[], p_said quantity, p_number spare_number) returns verdict
language plpgsql immutable as $$
begin
  return case
    -- "[100 g rice and 2 zorbs = rice]"
    when adds_to_its_item(p_scene, p_said, p_number) then marked('leftover', 'more_in_a_quote')
    -- "[100 g rice] and a bowl of zorb"
    when holds_something_more(p_scene, p_said, p_number) then marked('leftover', 'amount_of_something_more')
    -- "[a pasty = pasty], a simple yet tasty dish"
    when p_said.is_implied and p_said.unit_kind = 'vessel' and p_number.item is null
      and (p_number.before).role in ('quality', 'word', 'ordinary', 'determiner',
                                     'filler') then accounted('mere_vessel')
    -- "[100 g rice], for one reason"
    when is_one_of_a_thing(p_said, p_number) then accounted('one_of_a_thing')
    -- "[100 g rice] with 3 friends"
    when p_said.unit is null and counts_something_else(p_scene, p_said, p_number.after)
      then accounted('counts_something_else')
    -- "[100 g rice], around 12"
    when p_said.unit is null and may_be_hour(p_said, p_number) then accounted('time_of_day')
    -- "[100 g rice] about half 12"
    when p_said.unit is null and is_clock_time(p_said, p_number) then accounted('clock_time')
    -- "[200 g rice] (7 oz)"
    when p_number.is_restated and (p_number.after).role is distinct from 'word' then accounted('amount_said_again')
    -- "[100 g rice], 50 g"
    else marked('leftover', 'unused_amount') end;
end $$;

-- "Two thirds cup is 110 calories", "80 calories, 12 protein, for the one cup".
create function is_basis_of_figures(p_scene scene_token[], p_quantities quantity[], p_number spare_number)
returns boolean language plpgsql immutable as $$
declare
  v_next quantity := p_quantities[p_number.place + 1];
  v_last quantity := p_quantities[p_number.place - 1];
begin
  return p_quantities[p_number.place].unit is not null and (
    v_next.kind = 'energy' and lower(v_next.tokens) = upper(p_number.tokens) + 1
      and 'equating' = any ((p_number.after).senses)
    or v_last.kind in ('energy', 'nutrient')
       and lower(p_number.tokens) - upper(v_last.tokens) < tolerance('nearby_words')
       and exists (select from tokens_between(p_scene, upper(v_last.tokens), lower(p_number.tokens))
                   where 'leads_to_basis' = any (senses)));
end $$;

-- "4 slices (6 in it)".
create function counts_the_whole(p_scene scene_token[], p_said quantity, p_number spare_number) returns boolean
language sql immutable as $$
  select p_said.unit is null and (p_number.before).meaning in ('listing', 'heading')
    and (p_number.after).meaning = 'within' and 'the_whole' = any (p_scene[(p_number.after).at + 1].senses)
$$;

create function number_verdict(p_scene scene_token[], p_quantities quantity[], p_number spare_number,
                               p_claims entry_claims)
returns verdict language plpgsql immutable as $$
declare
  v_said quantity := p_quantities[p_number.place];
begin
  return case
    -- "[toast] and [an egg = egg], both delicious"
    when p_number.item is null and v_said.unit is null and (p_number.before).role = 'connective' and v_said.value > 1
      and 'also_a_pronoun' = any ((p_number.first).senses) then accounted('pronoun')
    -- "[coffee] with [30 g half & half]"
    when (p_number.first).is_named and (not is_measured(v_said.unit_kind) or not v_said.is_implied)
      then accounted('number_of_a_name')
    -- "[the other half of it = halved]"
    when 'second_part' = any ((p_number.first).senses) and p_number.item = any (p_claims.halved_items)
      then accounted('other_half')
    -- "[300 g stew], 200 kcal"
    when p_number.is_figure then accounted('figure')
    -- "[a bar = label], 2 pieces is 200 kcal"
    when p_claims.has_label and is_basis_of_figures(p_scene, p_quantities, p_number) then accounted('basis_of_a_label')
    -- "[4 zorbs], 6 in it"
    when counts_the_whole(p_scene, v_said, p_number) then accounted('count_of_the_whole')
    -- "45 g sorry [55 g oats]"
    when is_corrected(p_scene, p_quantities, p_number) then accounted('corrected_number')
    -- "ten were there, I ate [8 nuggets]"
    when is_more_than_eaten(p_scene, p_quantities, p_number.place) then accounted('more_than_was_eaten')
    -- "had 3, [2 figs] and [1 plum]"
    when p_number.item is null and is_their_total(p_scene, p_quantities, p_number.place) then accounted('their_total')
    -- "[100 g rice], about 25 protein"
    when v_said.kind <> 'amount' then marked('leftover', 'unused_figure')
    else amount_verdict(p_scene, v_said, p_number) end;
end $$;

-- A row for each token of each spare number. The amount of a food that blocks needs no second mention.
create function number_marks(
  p_scene scene_token[], p_quantities quantity[], p_numbers spare_number[], p_claims entry_claims,
  p_blocked_clauses integer[]
) returns token_mark[] language plpgsql immutable as $$
begin
  return array(
    select row(generate_series(lower(tokens), upper(tokens) - 1), (verdict).mark, (verdict).reason)::token_mark
    from (select tokens, number_verdict(p_scene, p_quantities, number, p_claims) as verdict
          from unnest(p_numbers) number
          where not tokens && p_claims.ignored and p_quantities[place].clause <> all (p_blocked_clauses)
          offset 0) judged);
end $$;
