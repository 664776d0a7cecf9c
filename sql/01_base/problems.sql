-- A problem, as a reply shows it.

create function problem(p_code text, p_item integer, p_message text, p_details jsonb default '{}') returns jsonb
language sql stable as $$
  select jsonb_strip_nulls(jsonb_build_object('code', p_code, 'item', p_item, 'message', p_message) || p_details)
$$;

create function question_codes() returns text[] language sql immutable as $$
  select '{open_gap,energy_mismatch,implausible,batch_exhausted,duplicate,unplaced_day}'::text[]
$$;

create function codes_of(p_problems jsonb) returns text[] language plpgsql immutable as $$
begin
  return array(select distinct issue ->> 'code' from jsonb_array_elements(p_problems) issue order by 1);
end $$;

-- Is any of them a fault to fix, which no answer can accept?
create function blocks(p_problems jsonb) returns boolean language sql immutable as $$
  select p_problems <> '[]' and not codes_of(p_problems) <@ question_codes()
$$;

-- For save_food and save_recipe: the refusal, or null if every problem is a question that `accept` covers.
create function unaccepted(p_problems jsonb, p_args jsonb) returns jsonb language plpgsql stable as $$
begin
  return (select refusal('gate_rejected',
                         'Nothing was saved. | Fix these and call again; '
                         'if the user confirms a questioned figure, '
                         'put its code in accept.', jsonb_agg(issue))
          from jsonb_array_elements(p_problems) issue
          where not (issue ->> 'code' = any (question_codes())
                     and issue ->> 'code' = any (text_list(p_args -> 'accept')))
          having count(*) > 0);
end $$;

create function status_with(p_problems jsonb) returns text language sql immutable as $$
  select case when p_problems = '[]' then 'ready' when blocks(p_problems) then 'blocked' else 'needs_answer' end
$$;
