-- Drafts and stored logs are shown by this one function, so what is confirmed is what is read back.
create function shown_items(p_items log_items[], p_ingredients item_ingredients[], p_tracking tracking)
returns table (nutrients nutrients, items jsonb) language sql stable as $$
  select total(parts.nutrients), coalesce(jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
    case when i.log_id is null then 'corrects' else 'id' end, 'item_' || i.id, 'name', i.name,
    'fraction', fraction_text(i.numerator, i.denominator), 'grams', tenth(parts.grams),
    'estimated', parts.estimated, 'totals', totals_json(parts.nutrients), 'ingredients', parts.list))
    order by i.position), '[]')
  from unnest(p_items) i, lateral (
    select case when every(g.unit_grams is not null) then sum(g.unit_grams * g.units_eaten) end as grams,
           bool_or(g.estimated) as estimated,
           tracked(total(nutrients_of(g)), p_tracking,
                   micros_in(array_agg(g) filter (where p_tracking.micros is not null), p_tracking.micros))
                     as nutrients,
           jsonb_agg(jsonb_build_object('name', g.name, 'food_id', g.food_id, 'amount', g.amount, 'unit', g.unit,
                                        'grams', tenth(g.unit_grams * g.units_eaten), 'source', g.source,
                                        'matched', g.matched)) as list
    from unnest(p_ingredients) g where g.item_position = i.position) parts
$$;

create function items_json(p_items log_items[], p_ingredients item_ingredients[], p_tracking tracking) returns jsonb
language plpgsql stable as $$
begin
  return (select items from shown_items(p_items, p_ingredients, p_tracking));
end $$;

create function attachable_meals(p_member users, p placement) returns jsonb language plpgsql stable as $$
declare
  v_usual_type text := meal_type_at((p.eaten_at at time zone p.timezone)::time);
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object('id', 'meal_' || id, 'name', name)), '[]')
    from (select m.id, m.name
          from live_meals m,
            lateral (select p.eaten_at between m.eaten_at - interval '90 min'
                                       and m.last_eaten_at + interval '90 min' as is_close) t
          where m.user_id = p_member.id and m.log_date between p.log_date - 1 and p.log_date + 1
            and m.id is distinct from p.meal_id and (m.type = p.meal_type or not p.type_given)
            and (t.is_close or m.log_date = p.log_date and m.type in (p.meal_type, v_usual_type))
          order by abs(extract(epoch from m.last_eaten_at - p.eaten_at)), m.id desc limit 5) nearest);
end $$;
