-- The portions of each plan that a same_as names, by its id.
create function plans_named(p_member users, p_items jsonb) returns jsonb language plpgsql as $$
declare
  v_plans jsonb := '{}'::jsonb;
  v_source text;
begin
  for v_at in 0 .. jsonb_array_length(p_items) - 1 loop
    v_source := p_items -> v_at ->> 'same_as';
    if starts_with(v_source, 'plan_') or starts_with(v_source, 'planned_') then
      v_plans := v_plans
        || jsonb_build_object(v_source, plan_portions(p_member, v_source, format('items[%s].same_as', v_at)));
    end if;
  end loop;
  return v_plans;
end $$;

create function meal_draft(p_member users, p_args jsonb) returns draft language plpgsql as $$
declare
  v_draft draft := new_draft(p_member, 'meal', p_args ->> 'utterance');
begin
  v_draft.is_eaten_out := p_args @> '{"from_pantry": false}';
  if p_args ? 'meal_id' then
    v_draft.meal_stems := array(select unnest(name_words(name)) from eaten
                                where meal_id = id_number(p_args ->> 'meal_id', 'meal', 'meal_id')
                                  and user_id = p_member.id);
  end if;
  return compared_with_words(resolved(
    v_draft, meal_request(v_draft.member, p_args, plans_named(p_member, p_args -> 'items')),
    text_list(p_args -> 'ignore')));
end $$;

create function meal_entry(p_draft draft, p_args jsonb) returns entry language plpgsql as $$
declare
  v_days_ago integer := entry_fact(p_draft, 'days_ago')::integer;
  v_meal text := entry_fact(p_draft, 'meal');
  v_entry entry;
begin
  v_entry.staging_id := gen_random_uuid();
  v_entry.utterance := p_args ->> 'utterance';
  v_entry.note := p_args ->> 'note';
  v_entry.from_pantry := not p_args @> '{"from_pantry": false}';
  v_entry.not_logged := '{}'::text[];
  v_entry.planned_meal_id := (
    select (meal_named(p_draft.member, source, 'same_as')).id
    from unnest(text_list(jsonb_path_query_array(p_args, '$.items[*].same_as'))) source
    where starts_with(source, 'plan_') or starts_with(source, 'planned_') limit 1);
  v_entry.is_undated := not p_args ?| array['at', 'meal_id'];
  if v_entry.is_undated and v_days_ago > 0 then
    p_args := p_args || jsonb_build_object('at', today_of(p_draft.member) - v_days_ago);
    v_meal := coalesce(v_meal, case when entry_fact(p_draft, 'last_evening') is not null then 'dinner' end);
  end if;
  v_entry.placement := placed(p_draft.member, p_args, v_meal);
  if p_args ? 'shared_with' then
    v_entry.shared_with := with_planned_shares(p_draft.member, v_entry.planned_meal_id,
                                               sharers_of(p_draft.member, p_args -> 'shared_with'));
  end if;
  return v_entry;
end $$;

create function macromcp_api.log_food(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_earlier jsonb := earlier_reply(v_member, 'log_food', p_args);
  v_draft draft;
  v_entry entry;
begin
  if v_earlier is not null then
    return v_earlier;
  end if;
  v_draft := meal_draft(v_member, p_args);
  v_entry := meal_entry(v_draft, p_args);
  if p_args ? 'staging_id' then
    perform replace_draft(v_member, staging_uuid(p_args ->> 'staging_id'), v_entry.staging_id);
  end if;
  return remembered_reply(v_member, 'log_food', p_args, submit(v_draft, v_entry, p_args @> '{"preview": true}'));
end $$;

grant execute on function macromcp_api.log_food to macromcp_member;
