-- What the reference adds to the gate.

create function candidate_json(f food) returns jsonb language sql stable as $$
  select jsonb_build_object('food_id', f.food_id, 'name', f.name, 'kcal_per_100g', tenth(per_100g(f.kcal, f.per, f.serving_g)))
$$;

create function food_candidates(p_member users, p_name text) returns jsonb language plpgsql stable as $$
begin
  return (select coalesce(jsonb_agg(candidate_json(f)), '[]') from unnest(found_foods(p_member, p_name, 5)) f where f.kcal is not null);
end $$;

-- Catches the figure that is wrong but agrees with itself. Once the member has accepted it, it is not asked again.
create function far_from_reference_problems(d draft) returns setof jsonb language sql stable as $$
  select problem('implausible', item_number(d, g), format(
    'By your figures this much %s is %s kcal; by the reference, %s. Send it without nutrition, or with a candidate''s food_id, unless the user confirms yours.',
    quoted(g.name), round(kcal_eaten(g)), round(g.reference_kcal * g.units_eaten)),
    jsonb_build_object('candidates', (select jsonb_agg(candidate_json(reference_food(food_id)) order by position)
                                      from everyday_readings where food = g.reference_food and position <= 6)))
  from unnest(d.ingredients) g
  where abs(kcal_eaten(g) - g.reference_kcal * g.units_eaten) >= (d.member).materiality_kcal
    and not exists (select from recent_ingredients((d.member).id, g.name_key) past
                    where past.per = g.per and is_near(g.kcal, past.kcal, 0.1)
                      and exists (select from meal_logs where id = past.log_id and 'implausible' = any (accepted) offset 0))
$$;

create function reading_gaps(d draft) returns setof gap language sql stable as $$
  select g.item_position, (g.reading_gap).kind, sum(ratio((g.reading_gap).spread * g.units_eaten, g.amount)),
         string_agg(split_part(g.name, ',', 1), ' and '), (array_agg((g.reading_gap).readings order by (g.reading_gap).spread desc))[1]
  from unnest(d.ingredients) g where (g.reading_gap).spread is not null
  group by 1, 2
$$;
