-- What every view needs to know of the member: their day, their units and whom they cook for.
create function macromcp_api.page_facts(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_country countries := (select known from countries known where country = country_of(v_member));
  v_weight_unit text := coalesce(weight_unit_of(v_member), v_country.weight_units[1], 'kg');
  v_inches numeric := round(ratio(v_member.height_cm, 2.54));
begin
  return stamped(v_member, jsonb_build_object(
    'name', coalesce(v_member.display_name, v_member.username), 'today', today_of(v_member),
    'meal_type', meal_type_at((now() at time zone v_member.timezone)::time), 'weight_unit', v_weight_unit,
    'height_unit', case v_weight_unit when 'kg' then 'cm' else 'ft' end,
    'height_ft', div(v_inches, 12), 'height_in', v_inches % 12,
    'water_unit', water_unit_of(v_member, today_of(v_member)),
    'currency', v_country.currency,
    'housemates', array(select username from housemates
                        where household_id = v_member.household_id and user_id <> v_member.id order by 1),
    'guests', array(select jsonb_build_object('name', name, 'always', is_regular) from guests
                    where household_id = v_member.household_id order by name)));
end $$;

grant execute on function macromcp_api.page_facts to macromcp_member;
