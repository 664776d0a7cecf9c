create function macromcp_api.mark_day(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'mark_day', p_args);
  v_date date := coalesce(parse_date(p_args ->> 'date', today_of(v_member), 'date'), today_of(v_member));
  v_status text := p_args ->> 'status';
  v_eaten nutrients := day_nutrients(v_member, v_date, tracking_of(v_member));
begin
  if v_reply is not null then
    return v_reply;
  end if;
  delete from day_marks where user_id = p_member_id and log_date = v_date;
  insert into day_marks (user_id, log_date, status) select p_member_id, v_date, v_status where v_status <> 'unmarked';
  return remembered_reply(v_member, 'mark_day', p_args, jsonb_build_object(
    'date', v_date, 'status', v_status, 'totals', totals_json(v_eaten),
    'next', case when v_status = 'fast' and v_eaten.kcal > 0 then 'This day has food logged, which still counts.'
                 when v_status = 'complete' and v_eaten.kcal is null
                   then 'Nothing is logged, so this day joins no average. For a day without food, use fast.' end));
end $$;

grant execute on function macromcp_api.mark_day to macromcp_member;
