create function macromcp_api.get_day(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_date date := coalesce(parse_date(p_args ->> 'date', today_of(v_member), 'date'), today_of(v_member));
  v_day record;
begin
  select total(nutrients) as nutrients, jsonb_build_object(
    'kcal_pct_by_source', coalesce(jsonb_object_agg(source, tenth(ratio(100 * (nutrients).kcal, day_kcal))) filter (where day_kcal > 0), '{}'),
    'kcal_pct_estimated', coalesce(tenth(ratio(100 * sum(estimated_kcal), max(day_kcal))), 0)) as quality
  from (select source, total(nutrients) as nutrients, sum((nutrients).kcal) filter (where estimated) as estimated_kcal,
               sum(sum((nutrients).kcal)) over () as day_kcal
        from eaten where user_id = p_member_id and log_date = v_date group by source) sources
  into v_day;
  return stamped(v_member, day_json(v_member, v_date, v_day.nutrients) || jsonb_build_object(
    'meals', (select coalesce(jsonb_agg(meal_json(id) order by eaten_at, id), '[]') from live_meals
              where user_id = p_member_id and log_date = v_date),
    'quality', v_day.quality));
end $$;

grant execute on function macromcp_api.get_day to macromcp_member;
