create function staging_uuid(p_text text) returns uuid language plpgsql as $$
begin
  if p_text !~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then
    perform fail_not_found('staging_id');
  end if;
  return p_text::uuid;
end $$;

create function committed_log(p_member users, p_staging_id uuid) returns bigint language plpgsql stable as $$
begin
  return (select id from meal_logs where staging_id = p_staging_id and user_id = p_member.id);
end $$;

create function own_draft(p_member users, p_staging_id uuid) returns drafts language plpgsql stable as $$
declare
  v_draft drafts;
begin
  select * into v_draft from drafts where staging_id = p_staging_id and user_id = p_member.id;
  if not found then
    perform fail_not_found('staging_id');
  end if;
  return v_draft;
end $$;

-- If the draft was replaced already, as on a retry, its latest replacement goes: one meal never has two open drafts.
create function replace_draft(p_member users, p_old uuid, p_new uuid) returns void language plpgsql as $$
declare
  v_next uuid := p_old;
begin
  while v_next is not null loop
    p_old := v_next;
    if committed_log(p_member, p_old) is not null then
      perform fail('conflict', 'staging_id: that meal is already logged, as log_%s. | Correct it with supersede_log.',
                   newest_in_chain(committed_log(p_member, p_old))::text);
    end if;
    v_next := (own_draft(p_member, p_old)).replaced_by;
  end loop;
  update drafts set replaced_by = p_new, entry = null, problems = null where staging_id = p_old;
end $$;

create function record_rejection(p_member users, e entry, p_problems jsonb) returns void language plpgsql as $$
begin
  insert into gate_rejections (user_id, staging_id, log_date, codes)
  values (p_member.id, e.staging_id, (e.placement).log_date, codes_of(p_problems));
end $$;

create function keep_draft(p_member users, e entry, p_problems jsonb, p_is_preview boolean) returns void
language plpgsql as $$
begin
  update drafts set entry = null, problems = null
  where user_id = p_member.id and entry is not null and created_at < now() - interval '24 hours' and offer is null;
  insert into drafts (staging_id, user_id, entry, problems, is_preview)
  values (e.staging_id, p_member.id, to_jsonb(e), p_problems, p_is_preview);
  if p_problems <> '[]' then
    perform record_rejection(p_member, e, p_problems);
  end if;
end $$;

-- The drafts that wait for the member: all of them for today, and for another day its own. One whose words were sent
-- again without its staging_id has been replaced all the same.
create function pending_json(p_member users, p_date date) returns jsonb language plpgsql stable as $$
begin
  if not exists (select from drafts where user_id = p_member.id and entry is not null and not is_preview) then
    return null;
  end if;
  return (
    select jsonb_agg(jsonb_build_object(
      'staging_id', staging_id, 'utterance', left(entry ->> 'utterance', 300), 'date', entry #> '{placement,log_date}',
      'kcal', (select totals_json(total(nutrients_of(part))) -> 'kcal'
               from jsonb_populate_recordset(null::item_ingredients, entry -> 'ingredients') part),
      'foods', left(array_to_string(text_list(jsonb_path_query_array(entry, '$.items[*].name')), ', '), 300),
      'problems', (select jsonb_agg(jsonb_build_object('code', issue -> 'code', 'question', issue -> 'question',
                                                       'readings', issue -> 'readings'))
                   from jsonb_array_elements(problems) issue),
      'is_blocked', nullif(blocks(problems), false), 'from', offer -> 'from') order by created_at)
    from (select * from drafts waiting
          where user_id = p_member.id and entry is not null and not is_preview and not is_dropped
            and (offer is not null or created_at > now() - interval '24 hours')
            and p_date in (today_of(p_member), (entry #>> '{placement,log_date}')::date)
            and (offer is not null or entry ->> 'utterance' = '' or not exists (
              select from meals, lateral (select * from meal_logs where meal_id = meals.id offset 0) log
              where meals.user_id = p_member.id and log_date = (waiting.entry #>> '{placement,log_date}')::date
                and log.logged_at > waiting.created_at and starts_with(log.utterance, waiting.entry ->> 'utterance')
              union all
              select from drafts later
              where later.user_id = p_member.id and later.entry is not null and later.created_at > waiting.created_at
                and not later.is_preview and starts_with(later.entry ->> 'utterance',
                                                         waiting.entry ->> 'utterance')))) open_drafts);
end $$;

-- Their energy is given only if it would all go to the days that are being read.
create function pending_text(p_pending jsonb, p_days daterange, p_energy_unit text) returns text
language plpgsql stable strict as $$
begin
  return (select format(' %s not logged yet%s.',
                        case count(*) when 1 then 'One entry is' else count(*) || ' entries are' end,
                        -- A blocked entry may have foods without figures.
                        case when not bool_or(date <@ p_days) then ' for another day'
                             when every(date <@ p_days and (kcal > 0 or is_blocked is not true)) then format(
                          ', with %s%s more', case when bool_or(is_blocked) then 'at least ' end,
                          energy_text(sum(kcal), p_energy_unit)) end)
          from jsonb_to_recordset(p_pending) as waiting (date date, kcal numeric, is_blocked boolean));
end $$;
