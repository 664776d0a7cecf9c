-- A bare plate: the foods that were named for it, and the reply to the solver's portions.

create function named_candidates(p_member users, p_foods jsonb,
                                 out named plan_food[], out problems jsonb, out remarks text[])
language plpgsql as $$
declare
  v_spec jsonb;
  v_field text;
  v_tastes tastes := case when p_foods is not null then tastes_of(p_member) end;
  k kitchen_item;
  c plan_food;
begin
  named := '{}'::plan_food[];
  problems := '[]'::jsonb;
  for v_at in 1 .. coalesce(jsonb_array_length(p_foods), 0) loop
    v_spec := p_foods -> (v_at - 1);
    v_field := format('foods[%s]', v_at - 1);
    if ceil((v_spec -> 'min_g')::numeric) > (v_spec -> 'max_g')::numeric then
      perform fail('invalid_argument', '%s: min_g %s is above max_g %s, in whole grams. | Swap them.',
                   v_field, v_spec ->> 'min_g', v_spec ->> 'max_g');
    end if;
    k := kitchen_item(p_member, v_spec, v_field, v_at, false);
    problems := problems || k.problems;
    continue when k.problems <> '[]';
    if exists (select from unnest(named) n where (n.food).food_key = (k.food).food_key) then
      perform fail('invalid_argument', '%s: %s is in foods twice. | Send it once.', v_field, quoted((k.food).name));
    end if;
    c := candidate_of(p_member, v_tastes, k.food, reserved_stock(p_member));
    c.is_named := true;
    c.min_g := (v_spec -> 'min_g')::numeric;
    c.max_g := (v_spec -> 'max_g')::numeric;
    named := named || c;
    remarks := remarks || case when c.unfit is not null then format('left out %s: %s', (c.food).name, c.unfit) end;
  end loop;
end $$;

-- "600 kcal with 40 g protein", and what the member watches.
create function helping_text(p_total nutrients, p_tracking tracking) returns text language sql stable as $$
  select concat(energy_text(p_total.kcal, p_tracking.energy_unit), ' with ' || nullif(concat_ws(', ',
    case when not exists (select from unnest(p_tracking.named) where label = 'protein')
      then round(p_total.protein_g) || ' g protein' end, watched_text(p_total, p_tracking)), ''))
$$;

create function plan_text(p_items jsonb, p_total nutrients, p_tracking tracking, p_misses text[]) returns text
language sql stable as $$
  select concat_ws(' ',
    coalesce(case when p_misses = '{}' then 'Have ' else 'The closest is ' end || lines_spoken(p_items) || ', '
               || helping_text(p_total, p_tracking) || '.', 'There is nothing in stock to plan with.'),
    case when p_items <> '[]' then 'It misses the target: ' || spoken_few(p_misses, 2) || '.' end)
$$;

-- The member's own diet has shaped the plate already, so these are for their housemates.
create function plate_warnings(p_member users, p_plate portion[]) returns jsonb language plpgsql stable as $$
begin
  p_member.allergies := null;
  p_member.diet := null;
  return coalesce((
    select warnings_json(p_member, array_agg(row((candidate).food.name, (candidate).figures, null)::examined), true)
    from unnest(p_plate) having count(*) > 0), '{}');
end $$;

-- p_args has the solver's `plate`, and `plate_after_shopping` if that falls short.
create function plate_json(p_member users, p_args jsonb, p_request jsonb, p_named plan_food[], p_remarks text[])
returns jsonb language plpgsql as $$
declare
  v_targets jsonb := p_request -> 'bounds';
  v_tracking tracking := tracking_of(p_member);
  v_plate portion[];
  v_better portion[] := '{}'::portion[];
  v_misses text[];
  v_shortfall jsonb;
  v_items jsonb;
  v_dish dish;
  v_id bigint;
begin
  v_plate := array(select p from unnest(portions_of(p_member, p_named, p_args -> 'plate')) p
                   where (p.candidate).unfit is null);
  v_misses := plate_misses(p_member, v_plate, p_named, p_request)
    || array(select format('%s g more %s than is in stock', tenth(grams), (source).name)
             from lacking_stock(p_member, v_plate));
  if v_misses <> '{}' then
    v_better := portions_of(p_member, p_named, p_args -> 'plate_after_shopping');
    v_better := case when plate_misses(p_member, v_better, p_named, p_request) = '{}' then v_better else '{}' end;
  end if;
  -- Rounded up, with a little over, so that the next plan has room.
  select coalesce(jsonb_agg(jsonb_build_object('food', source, 'grams', 10 * ceil(grams * 0.105))), '[]')
  into v_shortfall from lacking_stock(p_member, v_better);

  v_items := portions_json(p_member, v_tracking, v_plate);
  v_id := (store_plan(p_member, p_request, frozen_portions(v_plate), v_shortfall)).id;
  if v_plate <> '{}' then
    v_dish := dish_of_items('plate', frozen_portions(v_plate));
    v_dish.shown := v_items;
    v_dish.uses := plate_uses(v_plate);
    v_dish.unpriced := array(select (food).name from unnest(v_dish.uses));
    v_dish.doubt := (select min((candidate).food.name || ': ' || (candidate).doubt) from unnest(v_plate));
    v_dish.labels := (select array_agg((candidate).food.name) from unnest(v_plate) where (candidate).needs_label);
    perform store_pick(p_member, v_id, row(v_dish, array[row(p_member.id, 1, v_targets, 0)::helping], 1, null, null,
                                           null, null), today_of(p_member), p_request #>> '{meal_types,0}');
  end if;
  return plate_warnings(p_member, v_plate) || jsonb_build_object(
    'name', v_dish.name, 'check_labels', v_dish.labels,
    'status', case when v_misses = '{}' then 'verified' else 'closest' end, 'plan_id', 'plan_' || v_id,
    'targets', v_targets,
    'say', plan_text(v_items, plate_total(v_plate, v_tracking), v_tracking, v_misses),
    'items', v_items, 'totals', totals_json(plate_total(v_plate, v_tracking)), 'misses', v_misses,
    'shortfall', cart_json(p_member, v_shortfall) -> 'items',
    'with_shortfall', case when v_better <> '{}' then jsonb_build_object(
      'items', portions_json(p_member, v_tracking, v_better),
      'totals', totals_json(plate_total(v_better, v_tracking))) end,
    'next', case when v_misses = '{}'
                   then 'Give the user these weights and how each is weighed. '
                        'Once it is eaten, log it with same_as this plan_id.'
                 when v_shortfall <> '[]'
                   then 'This does not meet the target: say so. plan_id logs only items. '
                        'with_shortfall would meet it: shop can propose what that lacks; once it is bought, plan again.'
                 when v_better <> '{}'
                   then 'This does not meet the target: say so. '
                        'with_shortfall would, from other stock: plan again with its foods.'
                 else 'This does not meet the target: say so, and offer wider bounds or other foods.' end
      || coalesce(' Also: ' || nullif(array_to_string(
           p_remarks || case when v_misses <> '{}' and p_named = '{}'
             then 'not used: ' || doubtful_stock(p_member) end,
           '; '), '') || '.', '')
      || case when p_named = '{}' then ' For a real dish, propose one in dishes.' else '' end);
end $$;
