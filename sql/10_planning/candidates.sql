-- The foods that a plan may use, and the problem that the solver is set.

-- p_reserved is reserved_stock, where that is to be left alone.
create function candidate_of(p_member users, p_tastes tastes, p pantry_foods, p_reserved jsonb default '{}')
returns plan_food language plpgsql stable as $$
declare
  f food := figures_of(p_member, p);
  v_from record := stock_source(p_member, p.food_key, today_of(p_member));
  c plan_food;
begin
  p.basis_g := coalesce(case f.per when '100g' then 100 when '100ml' then 100 * f.density else f.serving_g end,
                        case when f.per = p.per then p.basis_g end);
  c.food := p;
  c.figures := f;
  c.per_gram := divided(nutrients_of_food(f), p.basis_g);
  c.source_row := (select source from source_foods source where food_id = f.food_id);
  c.tags := kitchen_tags_of(p.name, (c.source_row).category);
  c.role := plate_role(c.tags, c.per_gram);
  c.source := case when v_from.yield is null then p else v_from.source end;
  c.yield := coalesce(v_from.yield, 1);
  select greatest(coalesce(sum(grams), 0) - coalesce((p_reserved -> (c.source).food_key)::numeric, 0), 0) * c.yield,
         min(coalesce(expires, case when 'last_resort' <> all (c.tags) then guessed_expiry end))
  into c.stock, c.expires
  from pantry_lots where pantry_food_id = (c.source).id and grams > 0 and (expires < today_of(p_member)) is not true;
  c.is_named := false;
  return with_suitability(p_member, p_tastes, c);
end $$;

-- What is suggested when the pantry falls short, plainest first.
create function staples(p_member users) returns setof pantry_foods language sql stable as $$
  select as_pantry_food(p_member, first.reading)
  from concepts, lateral (select reading from readings reading where concept = concepts.id
                          order by state is not distinct from 'cooked', position limit 1) first
  where staple_rank is not null order by staple_rank
$$;

create function is_usable(c plan_food, p_targets jsonb) returns boolean language sql stable as $$
  select c.unfit is null and (c.per_gram).kcal is not null
    and (c.is_named or (doubt_about(c) is null and c.role is not null))
    and not ((p_targets ? 'protein_g' and (c.per_gram).protein_g is null)
             or (p_targets ? 'carbs_g' and (c.per_gram).carbs_g is null)
             or (p_targets ? 'fat_g' and (c.per_gram).fat_g is null))
$$;

-- How much a plate is improved by this food rather than another, up to 1. Cereal, yogurt and cold cuts are a
-- last resort for a meal.
create function preference(p_member users, p_likes taste[], c plan_food) returns numeric language sql stable as $$
  select least(1, coalesce(0.9 * greatest(0, 1 - greatest(c.expires - today_of(p_member), 0) / 10.0)
                           * (c.expires is not null)::integer, 0)
    + case when p_likes <> '{}' and named_in(name_words((c.food).name), p_likes) is not null then 0.45 else 0 end
    - case when 'last_resort' = any (c.tags) then 0.25 else 0 end)
$$;

-- p_offered has the foods of the last two plans, so that asking again gives another.
create function solver_food(p_member users, p_likes taste[], c plan_food, p_offered text[], p_tracking tracking,
                            p_room nutrient_amount[]) returns jsonb language plpgsql stable as $$
declare
  n nutrients := tracked_food(c.figures, ratio(1, (c.food).basis_g), p_tracking);
  v_usual numeric := usual_grams(c.role, n.kcal);
  v_most numeric := floor(coalesce(c.max_g,
    greatest(c.min_g, least(500, v_usual * case when c.is_named then 5 else 2.5 end))));
begin
  return jsonb_build_object(
    'key', (c.food).food_key, 'role', coalesce(c.role, 'extra'), 'is_named', c.is_named,
    'preference', preference(p_member, p_likes, c)
      - 0.8 * cardinality(array_positions(p_offered, (c.source).food_key)),
    'step', coalesce(case when (c.figures).diet = 'vegetarian' and c.role = 'protein' then round(
      (piece_of(c.food, c.figures, c.tags)).grams) end, case when v_usual >= 20 then 5 else 1 end),
    'per_gram', array[n.kcal, coalesce(n.protein_g, 0), coalesce(n.carbs_g, 0), coalesce(n.fat_g, 0)] || array(
      select coalesce(100 * share_of_room(n, array[room]), 0)::numeric from unnest(p_room) room),
    'stock', floor(round(c.stock, 9)),
    'required', ceil(coalesce(c.min_g,
                              case when c.is_named and c.stock < 1 then least(v_usual / 2, v_most) else 0 end)),
    'usual', greatest(1, least(greatest(v_usual, c.min_g), v_most)), 'most', v_most);
end $$;

create function is_welcome(p_dislikes taste[], c plan_food, p_tracking tracking, p_room nutrient_amount[])
returns boolean language sql stable as $$
  select (p_dislikes = '{}' or dislike_of((c.food).name, c, p_dislikes) is null)
    and (p_room is null or not lacks_limited(tracked_food(c.figures, 1, p_tracking), p_room))
$$;

-- After energy and the macros come the member's limits, each as a percentage of the room that the meal has.
create function planning_problem(p_member users, p_named plan_food[], p_request jsonb) returns jsonb
language plpgsql stable as $$
declare
  v_targets jsonb := p_request -> 'bounds';
  v_tracking tracking := tracking_of(p_member);
  v_room nutrient_amount[] := room_for_meal(p_member, null, today_of(p_member), p_request #>> '{meal_types,0}');
  v_tastes tastes := tastes_of(p_member);
  v_foods plan_food[] := p_named;
  v_keys text[];
  v_reserved jsonb := reserved_stock(p_member);
  v_offered text[] := array(
    select (food).food_key
    from (select id from meal_plans
          where household_id = p_member.household_id and created_at > offered_since()
          order by id desc limit 2) latest, meals_of_plan(latest.id) meal, uses_of(meal)
    where meal.cooked_as is null);
begin
  if p_named = '{}' then
    v_foods := array(select candidate_of(p_member, v_tastes, f, v_reserved) from pantry_foods f
                     where household_id = p_member.household_id and grams_in_stock(id, today_of(p_member)) >= 1
                       and (household_row(p_member, food_id)).removed is not true order by id);
  end if;
  v_keys := array(select unnest(array[(c.food).food_key, (c.source).food_key]) from unnest(v_foods) c);
  return jsonb_build_object(
    'targets', jsonb_build_array(v_targets -> 'kcal', v_targets -> 'protein_g',
                                 v_targets -> 'carbs_g', v_targets -> 'fat_g')
      || to_jsonb(array(select '{"max": 100}'::jsonb from unnest(v_room))),
    'foods', (select coalesce(jsonb_agg(solver_food(p_member, v_tastes.likes, c, v_offered, v_tracking, v_room)), '[]')
              from unnest(v_foods) c
              where is_usable(c, v_targets) and (c.is_named or is_welcome(v_tastes.dislikes, c, v_tracking, v_room))),
    -- Where foods were named, the plate keeps to them, so a staple counts as bought even if some is in stock.
    'staples', (select coalesce(jsonb_agg(solver_food(p_member, v_tastes.likes, c, v_offered, v_tracking, v_room)
                                          || '{"stock": 0}'), '[]')
                from unnest(array(select candidate_of(p_member, v_tastes, s) from staples(p_member) s
                                  where food_key <> all (v_keys))) c
                where is_usable(c, v_targets) and is_welcome(v_tastes.dislikes, c, v_tracking, v_room)));
end $$;

-- Stocked foods that the plan could have used but for what is unknown about them.
create function doubtful_stock(p_member users) returns text language plpgsql stable as $$
declare
  v_tastes tastes := tastes_of(p_member);
begin
  if not rules_out_food(v_tastes) then
    return null;
  end if;
  return (select string_agg(format('%s (%s)', (c.food).name, doubt_about(c)), ', ')
          from unnest(array(select c from unnest(array(select candidate_of(p_member, v_tastes, f) from pantry_foods f
                                           where household_id = p_member.household_id
                                             and grams_in_stock(id, today_of(p_member)) >= 1)) c
                where doubt_about(c) is not null and unfit is null and role is not null limit 5)) c);
end $$;
