-- What foods like each part are like: their kind, their sizes and their waste.

-- Every key of a group's objects. The last has its way.
create aggregate merged(jsonb) (sfunc = jsonb_concat, stype = jsonb);

-- Does a row have the name's head and each food in it, whatever else differs? Blue cheese is nothing like a blue
-- Gatorade, so a head that is no food counts only with all of the name.
create function has_foods_of(p_unaccounted text[], p_phrase phrase) returns boolean language sql immutable as $$
  select not p_unaccounted && (p_phrase.foods || p_phrase.head)
    and (p_phrase.head = any (p_phrase.foods) or p_unaccounted = '{}')
$$;

-- Sizes are surely known only of the food itself. One that is merely like it may come in any size of its category.
create function with_usual_sizes(p_expected expectation, p_naming naming, p_category text, p_is_compared boolean)
returns expectation language plpgsql stable as $$
declare
  v_category categories;
  v_bare expectation;
begin
  if not p_is_compared then
    select p_expected.part, p_expected.readings, p_expected.candidates
    into v_bare.part, v_bare.readings, v_bare.candidates;
    return v_bare;
  end if;
  p_expected.usual_g := (p_expected.portions -> 'serving')::numeric;
  if p_category is not null and (p_naming.concept is null or not p_expected.is_sure or p_expected.usual_g is null) then
    select * into v_category from categories where category = p_category;
    p_expected.usual_g := coalesce(p_expected.usual_g, v_category.usual_g);
  end if;
  p_expected.kind := coalesce(p_naming.kind, v_category.kind);
  p_expected.most_g := case
    when p_expected.is_sure then coalesce(p_naming.most_g, v_category.most_g)
    -- A pizza with ham is not of a ham's size.
    when p_naming.kind = 'plain' and not (p_naming.phrase).foods <@ p_naming.matched_terms
      then greatest(p_naming.most_g, v_category.most_g, tolerance('unsure_dish_g'))
    else greatest(p_naming.most_g, v_category.most_g) end;
  return p_expected;
end $$;

-- Readings outweigh rows, and the best fits the others. p_compared are the parts that are held against the catalogue.
create function expectations_of(p_candidates candidate[], p_namings naming[], p_compared integer[])
returns expectation[] language plpgsql stable as $$
begin
  return array(
    with weakest_first as (
      select part, origin, is_best_fit, fits_said, ordinality::integer as place,
             case when origin <> 'row' or is_best_fit
                       or (p_namings[part].phrase).head = any ((p_namings[part].phrase).foods)
               then category end as category,
             origin in ('reading', 'row') and likeness = 'same' as is_same,
             origin = 'reading' and num_nonnulls((reading).state, (reading).asks) > 0 as has_kinds,
             case when origin in ('reading', 'row') then (food).density end as density,
             case when origin = 'reading' or is_best_fit then coalesce((food).portions, '{}') end as portions,
             case when origin = 'row' and has_foods_of(unaccounted, p_namings[part].phrase) or origin = 'reading'
                       and (p_namings[part].closeness <> 'similar' or p_namings[part].kind <> 'dish')
               then waste_pct end as waste_pct
      from unnest(p_candidates) with ordinality order by part, origin desc, is_best_fit, ordinality desc),
    gathered as (
      select part, last_of(array_remove(array_agg(category), null)) as category,
             bool_or(is_same or origin = 'reading' and p_namings[part].closeness = 'sure') is true as is_sure,
             bool_or(is_same and is_best_fit) as has_same_food,
             bool_or(is_same and is_best_fit and origin = 'reading') as has_same_reading,
             bool_or(has_kinds) as has_kinds, last_of(array_remove(array_agg(density), null)) as density,
             last_of(array_remove(array_agg(waste_pct), null)) as waste_pct, merged(portions) as portions,
             count(*) filter (where origin = 'reading') as readings,
             array_agg(place) filter (where fits_said) as rivals,
             array_agg(place) filter (where origin in ('reading', 'row')) as candidates
      from weakest_first group by part order by part)
    select with_usual_sizes(row(part, null, is_sure, has_same_food, has_same_reading, has_kinds, density, null, null,
                                waste_pct, portions, readings, rivals, candidates)::expectation,
                            p_namings[part], category, part = any (p_compared))
    from gathered);
end $$;

create function compared_parts(p_candidates candidate[], p_parts part[], p_descriptions description[])
returns integer[] language plpgsql immutable as $$
begin
  return array(select part from generate_subscripts(p_parts, 1) part
               where is_compared(p_candidates[part].origin, p_parts[part], p_descriptions[part]));
end $$;
