-- Measurements, notes and sets stand alone, so removing one only hides it.
create function remove_record(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_kind text := split_part(p_args ->> 'id', '_', 1);
  v_id bigint := id_number(p_args ->> 'id', v_kind, 'id');
  v_restore boolean := p_args @> '{"restore": true}';
  v_shown text := case v_kind
    when 'measurement' then (select format('%s of %s %s on %s', kind, value, unit, log_date) from measurements
                             where id = v_id and user_id = p_member.id)
    when 'note' then (select format('note "%s: %s"', key, text) from notes where id = v_id and user_id = p_member.id)
    else (select format('set of %s on %s', exercise, log_date) from training_sets
          where id = v_id and user_id = p_member.id) end;
  v_preview jsonb;
begin
  if v_shown is null then
    perform fail_not_found('id');
  end if;
  v_preview := removal_preview(p_member, p_args, format('Remove the %s?', v_shown));
  if v_preview is not null then
    return v_preview;
  end if;
  if v_restore then
    perform require_not_reimported(p_member, imported_file_id, replaced_by_file_id, log_date) from (
      select imported_file_id, replaced_by_file_id, log_date from measurements where id = v_id
        and v_kind = 'measurement' and removed
      union all
      select imported_file_id, replaced_by_file_id, log_date from training_sets where id = v_id and v_kind = 'set'
        and removed) gone;
  end if;
  -- The two numbers of a blood pressure go together.
  update measurements other set removed = not v_restore from measurements named
  where named.id = v_id and v_kind = 'measurement' and other.user_id = p_member.id and other.log_date = named.log_date
    and (other.id = v_id or other.logged_at = named.logged_at and named.imported_file_id is null
         and other.kind in ('blood_pressure_systolic', 'blood_pressure_diastolic'));
  update training_sets set removed = not v_restore where id = v_id and v_kind = 'set';
  perform refresh_exercise_records(p_member.id, exercise_key) from training_sets where id = v_id and v_kind = 'set';
  update notes set removed = not v_restore where id = v_id and v_kind = 'note';
  perform check_note_count(p_member, 'id', v_id) where v_kind = 'note';
  return removal_status(p_args);
end $$;
