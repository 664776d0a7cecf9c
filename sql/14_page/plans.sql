-- The plans that have a meal still to come: those on the calendar, and the member's latest if they have yet to keep it.
create function macromcp_api.read_plans(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_latest bigint := (select max(id) from meal_plans
                      where household_id = v_member.household_id and created_at > now() - interval '7 days'
                        and request -> 'member' = to_jsonb(p_member_id));
begin
  return stamped(v_member, jsonb_build_object('plans', array(
    select plan_json(v_member, plan, true)
    from (select plan_id, min(meal_date) as first_date, bool_or(kept_at is not null) as is_kept from planned_meals
          where household_id = v_member.household_id and meal_date >= today_of(v_member) and not is_dropped
            and (kept_at is not null or plan_id = v_latest) group by plan_id) coming
      join meal_plans plan on id = plan_id
    where is_party_to(v_member, id) order by is_kept, first_date, id)));
end $$;

grant execute on function macromcp_api.read_plans to macromcp_member;
