-- An ingredient of a saved recipe that was left out of a serving, or only partly eaten.

-- The ingredients of a recipe or batch that a name fits best. None for any other food.
create function recipe_parts_named(p_member users, p_food_id text, p_name text) returns setof jsonb
language plpgsql stable as $$
begin
  return query
    select part from (
      select part, fit, max(fit) over () as best
      from jsonb_array_elements((latest_version((household_row(p_member, p_food_id)).id)).ingredients) part,
        fit_of_name(part ->> 'name', p_name) fit) fits
    where fit = best and fit > 'loose';
end $$;

-- Is the name that of something inside one of these parts, rather than of a part itself?
create function is_inside_recipe(p_member users, p_parts part[], p_name text) returns boolean
language plpgsql stable as $$
begin
  return exists (select from unnest(p_parts), recipe_parts_named(p_member, (food).food_id, p_name)
                 where (food).whole_share is not null)
    and not exists (select from unnest(p_parts) where fit_of_name(name, p_name) >= 'same_food');
end $$;

-- `without` and `changes`, as a part's leavings. A change has to name an ingredient; `without` may be about a side.
create function leavings_of(p_without text[], p_changes jsonb, p_field text) returns jsonb language plpgsql as $$
begin
  if p_changes @? '$[*] ? (!exists(@.fraction) || exists(@.amount))' then
    perform fail('invalid_argument', '%s.changes: give a fraction of a recipe''s ingredient, not an amount. For any '
                 'other food, changes goes only with same_as; put the amounts in ingredients.', p_field);
  end if;
  return (select jsonb_agg(leaving) from (
    select jsonb_build_object('food', food, 'numerator', 0, 'denominator', 1) from unnest(p_without) food
    union all
    select jsonb_build_object('food', change ->> 'food', 'numerator', numerator, 'denominator', denominator,
                              'is_required', true)
    from jsonb_array_elements(p_changes) change, parse_fraction(change ->> 'fraction', p_field || '.changes'))
    leavings (leaving));
end $$;

-- The words have to state the share, and the ingredient's name in them is no further food.
create function with_leavings_said(p_item item, p_leavings jsonb) returns item language plpgsql stable as $$
begin
  p_item.without := p_item.without || text_list(jsonb_path_query_array(p_leavings, '$[*].food'));
  if coalesce(p_item.new_fraction, 1) = 1 then
    p_item.new_fraction := coalesce((select ratio(numerator, denominator)
                                     from jsonb_to_recordset(p_leavings) as (numerator numeric, denominator numeric)
                                     where numerator > 0 limit 1), p_item.new_fraction);
  end if;
  return p_item;
end $$;

-- Takes what a copy's `without` and `changes` say of the ingredients of its recipes out of the item.
create function inner_leavings(p_member users, p_item item, p_parts part[], p_field text, out item item,
                               out leavings jsonb)
language plpgsql as $$
declare
  v_without text[] := array(select food from unnest(p_item.without) food
                            where is_inside_recipe(p_member, p_parts, food));
  v_changes jsonb := (select coalesce(jsonb_agg(change), '[]') from jsonb_array_elements(p_item.changes) change
                      where is_inside_recipe(p_member, p_parts, change ->> 'food'));
begin
  leavings := leavings_of(v_without, v_changes, p_field);
  item := p_item;
  item.without := array(select food from unnest(p_item.without) food where food <> all (v_without));
  item.changes := (select coalesce(jsonb_agg(change), '[]') from jsonb_array_elements(p_item.changes) change
                   where not v_changes @> jsonb_build_array(change));
end $$;
