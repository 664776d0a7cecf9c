-- One row a food, with its soonest expiry. The lots are shown where their dates differ.
create function stock_json(p_member users, p pantry_foods) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_build_object(
      'food_id', pantry_food_id(p_member, p), 'name', p.name, 'grams', tenth(coalesce(sum(grams), 0)), 'expires', min(expires),
      'about', counted_as(p_member, p, sum(grams)),
      'days_left', min(expires) - today_of(p_member),
      'lots', case when count(*) > 1 then jsonb_agg(jsonb_build_object('grams', tenth(grams), 'expires', expires) order by expires) end)
    from (select expires, sum(grams) as grams from pantry_lots where pantry_food_id = p.id and grams > 0 group by expires) lots);
end $$;

create function macromcp_api.get_pantry(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_query text := p_args ->> 'query';
  v_everyday text := case when v_query is not null then everyday_food(v_query, name_key(v_query)) end;
begin
  return stamped(v_member, jsonb_build_object('stock', (
    select coalesce(jsonb_agg(stock order by stock ->> 'expires', lower(name)), '[]')
    from (select name, stock_json(v_member, f) as stock from pantry_foods f
          where household_id = v_member.household_id and grams_in_stock(id) >= 0.05
            and (v_query is null or holds_words(name_key(name), name_words(v_query)) or holds_words(name_key(name), name_words(v_everyday)) or food_id = v_query
                 or food_id in (select food_id from everyday_readings where food = v_everyday)) offset 0) stocked)));
end $$;

grant execute on function macromcp_api.get_pantry to macromcp_member;
