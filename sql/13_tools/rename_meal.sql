create function macromcp_api.rename_meal(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_meal meals := own_meal(v_member, id_number(p_args ->> 'meal_id', 'meal', 'meal_id'), 'meal_id');
  v_tracking tracking := tracking_of(v_member);
  v_name text := p_args ->> 'name';
begin
  perform remember_name(v_member.id, v_name, name_key(v_name));
  update meals set name = v_name, name_key = name_key(v_name) where id = v_meal.id;
  perform refresh_days(v_member.id, array[v_meal.log_date]);
  return stamped(v_member, (select jsonb_build_object('meal', to_jsonb(shown) - 'logs')
                            from shown_meals(v_tracking) where id = v_meal.id));
end $$;

grant execute on function macromcp_api.rename_meal to macromcp_member;
