-- Each stage's rows, for `macromcp explain`.

create function stage_json(p_stage text, p_rows jsonb) returns jsonb language sql stable as $$
  select jsonb_build_object('stage', p_stage, 'rows', p_rows)
$$;

-- A food, a reading or a phrase is shown by its name alone, and what is long is left out.
create function shown_value(p_field text, p_value jsonb) returns jsonb language sql immutable as $$
  select case
    when p_field = 'reading' then p_value -> 'id'
    when p_field = 'phrase' then p_value -> 'terms'
    when p_field in ('food', 'saved', 'shortened', 'past', 'kept') then p_value -> 'name'
    when p_field not in ('portions', 'sizes', 'details', 'chars') then p_value end
$$;

-- Without the fields that are null, false or empty.
create function rows_json(p_rows anyarray) returns jsonb language sql stable as $$
  select coalesce(jsonb_agg(shown) filter (where shown is not null), '[]')
  from jsonb_array_elements(to_jsonb(p_rows)) each_row, lateral (
    select jsonb_object_agg(key, case jsonb_typeof(part)
             when 'number' then to_jsonb(trim_scale(round(part::numeric, 3))) else part end) as shown
    from jsonb_each(nullif(each_row, 'null')), shown_value(key, value) part
    where part not in ('null', 'false', '[]', '"{}"', '""')) fields
$$;

create function facts_json(p_wordings wording[], p_tokens token[]) returns jsonb language sql stable as $$
  select rows_json(array(select fact from unnest(p_wordings) wording, facts_of(wording, p_tokens)))
$$;

create function marks_json(p_marks token_mark[], p_tokens token[]) returns jsonb language sql stable as $$
  select coalesce(jsonb_agg(jsonb_strip_nulls(
    jsonb_build_object('word', p_tokens[at].word, 'mark', mark, 'case', reason)) order by at), '[]')
  from unnest(p_marks)
$$;

create function decisions_json(p_decisions decision[]) returns jsonb language sql stable as $$
  select jsonb_build_array(
    stage_json('rules', rows_json(array_agg(finding))),
    stage_json('decide', coalesce(jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
      'code', (finding).code, 'kind', (finding).kind, 'item', (finding).item,
      'outcome', outcome, 'reason', reason))), '[]')
      || jsonb_build_object('status', status_of(p_decisions))))
  from unnest(p_decisions)
$$;
