-- Training that raises a day's energy target, for a member who asks for that.

-- What the day's target gains: its own training, less the daily average that the target holds already. So a day of
-- rest can be lower, but never below the floor. Null where training does not count.
create function training_added(p_user_id bigint, p_date date) returns numeric language plpgsql stable as $$
declare
  v_held numeric := (select value from target_on(p_user_id, 'training_kcal', p_date));
  v_kg numeric;
begin
  if v_held is null then
    return null;
  end if;
  v_kg := trend_kg(p_user_id, p_date);
  return round(greatest(
    (select coalesce(sum(training_kcal(array[s], v_kg)), 0)
     from unnest(sets_between(p_user_id, p_date, p_date, null)) s)
      - v_held,
    least(least_kcal(member(p_user_id)) - (select value from target_on(p_user_id, 'kcal', p_date)), 0)));
end $$;

create function kcal_target(p_user_id bigint, p_date date) returns numeric language plpgsql stable as $$
begin
  return (select value from target_on(p_user_id, 'kcal', p_date)) + coalesce(training_added(p_user_id, p_date), 0);
end $$;

-- What a day's target comes to on average, with the training that raises it. That is what maintenance is held against.
create function mean_kcal_target(p_member users) returns numeric language plpgsql stable as $$
declare
  v_today date := today_of(p_member);
  v_held numeric := (select value from target_on(p_member.id, 'training_kcal', v_today));
begin
  return usual_kcal_target(p_member.id, v_today) + case when v_held is null then 0
    else coalesce((recent_training(p_member, trend_kg(p_member.id, v_today))).kcal, 0) - v_held end;
end $$;

-- A target that came from maintenance holds the average training of that time, and one that was set by hand holds none.
create function set_training_raise(p_member users, p_from date, p_is_on boolean, p_is_worked_out boolean) returns void
language plpgsql as $$
begin
  perform store_targets(p_member.id, array[row(p_member.id, 'training_kcal', p_from, 0, case
    when not p_is_on then null
    when p_is_worked_out then coalesce(round((recent_training(
      p_member, trend_kg(p_member.id, 'infinity'), (select from_date from target_on(p_member.id, 'kcal', p_from))
    )).kcal), 0)
    else 0 end, null, null)::targets], p_from, '{}');
end $$;
