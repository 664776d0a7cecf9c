create function macromcp_api.search_foods(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member(p_member_id);
  v_limit integer := least(coalesce((p_args -> 'limit')::numeric, 8), 50)::integer;
  v_tracking tracking := tracking_of(v_member);
  v_foods food[];
  v_more jsonb := '{}'::jsonb;
begin
  if num_nonnulls(p_args -> 'query', p_args -> 'barcode', p_args -> 'food_id') > 1 then
    perform fail('invalid_argument', 'Send only one of query, barcode and food_id.');
  elsif p_args ?| '{scale,scale_to}' and not p_args ? 'food_id' then
    perform fail('invalid_argument', 'scale and scale_to go with the food_id of a recipe.');
  elsif p_args ? 'barcode' then
    return stamped(v_member, barcode_reply(v_member, p_args));
  elsif p_args @> '{"online": true}' and not p_args ? 'food_id' then
    return stamped(v_member, online_reply(v_member, p_args, v_limit));
  elsif p_args ? 'food_id' then
    v_foods := array[food_by_id(v_member, p_args ->> 'food_id', 'food_id')];
    v_more := warnings_json(v_member, array[row(v_foods[1].name, v_foods[1], null)::examined],
                            v_foods[1].whole_share is not null);
  elsif p_args ? 'query' then
    v_foods := found_foods(v_member, p_args ->> 'query', v_limit);
  else
    v_foods := usual_foods(v_member, v_limit);
    v_more := jsonb_build_object('usual_meals', usual_meals_json(v_member));
  end if;
  return stamped(v_member, v_more || jsonb_build_object(
    'foods', (select coalesce(jsonb_agg(food_json(v_member, v_tracking, f, p_args ? 'food_id', p_args)), '[]')
              from unnest(v_foods) f)));
end $$;

grant execute on function macromcp_api.search_foods to macromcp_member;
