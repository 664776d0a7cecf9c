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

-- What the call says outright of its entry.
create function meal_entry(p_member users, p_args jsonb, p_plans jsonb) returns entry language plpgsql as $$
declare
  v_entry entry;
  v_guests text[];
begin
  v_entry.staging_id := gen_random_uuid();
  v_entry.utterance := p_args ->> 'utterance';
  v_entry.note := p_args ->> 'note';
  v_entry.from_pantry := not p_args @> '{"from_pantry": false}';
  v_entry.is_undated := not p_args ?| array['at', 'meal_id'];
  if p_plans <> '{}' then
    v_entry.planned_meal_id := (
      select (meal_named(p_member, source, 'same_as')).id
      from unnest(text_list(jsonb_path_query_array(p_args, '$.items[*].same_as'))) source
      where p_plans ? source limit 1);
    v_entry.placement.meal_type := (select meal_type from planned_meals join meal_plans plan on plan.id = plan_id
                                    where planned_meals.id = v_entry.planned_meal_id and not request ? 'is_any_meal');
  end if;
  if p_args ? 'shared_with' then
    v_guests := guest_names(p_member, v_entry.planned_meal_id);
    v_entry.shared_with := with_planned_shares(p_member, v_entry.planned_meal_id,
                                               sharers_of(p_member, p_args -> 'shared_with', v_guests));
  end if;
  return v_entry;
end $$;

-- The words of the foods that a meal has already.
create function stems_in_meal(p_member users, p_meal_id text) returns text[] language plpgsql as $$
begin
  return array(select unnest(name_words(name)) from eaten
               where meal_id = id_number(p_meal_id, 'meal', 'meal_id') and user_id = p_member.id);
end $$;

-- The housemates and guests whom the user names are no foods, unless one is called Olive.
create function with_names_ignored(p_member users, p_args jsonb, p_planned_meal_id bigint) returns jsonb
language plpgsql stable as $$
begin
  return p_args || coalesce((
    select jsonb_build_object('ignore', text_list(p_args -> 'ignore') || array_agg(name))
    from (select lower(username) from housemates where household_id = p_member.household_id
          union all select unnest(guest_names(p_member, p_planned_meal_id))) people (name)
    where case when strpos(lower(p_args ->> 'utterance'), name) > 0 then food_phrase(name) is null end
    having count(*) > 0), '{}');
end $$;

create function logged_meal(p_member users, p_args jsonb, p_is_explained boolean, out reply jsonb, out stages jsonb)
language plpgsql as $$
declare
  v_plans jsonb := plans_named(p_member, p_args -> 'items');
  v_request request;
  v_entry entry;
  v_taken record;
begin
  p_member.country := country_of(p_member);
  v_request := meal_request(p_member, p_args, v_plans);
  v_entry := meal_entry(p_member, p_args, v_plans);
  v_taken := intake(p_member, 'meal', v_request, v_entry, with_names_ignored(p_member, p_args, v_entry.planned_meal_id),
                    case when p_args ? 'meal_id' then stems_in_meal(p_member, p_args ->> 'meal_id') end,
                    p_is_explained);
  if p_args ? 'staging_id' then
    perform replace_draft(p_member, staging_uuid(p_args ->> 'staging_id'), (v_taken.entry).staging_id);
  end if;
  reply := submit(p_member, 'meal', v_request.items, v_taken.entry, v_taken.decisions, p_args @> '{"preview": true}');
  stages := v_taken.stages;
end $$;

create function macromcp_api.log_food(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
begin
  return coalesce(earlier_reply(v_member, 'log_food', p_args),
                  remembered_reply(v_member, 'log_food', p_args, (logged_meal(v_member, p_args, false)).reply));
end $$;

grant execute on function macromcp_api.log_food to macromcp_member;
