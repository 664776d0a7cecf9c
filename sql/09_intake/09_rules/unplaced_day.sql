-- The words name a day that can't be worked out, or two days, and the caller gave none.
create function rule_unplaced_day(p_occasion occasion, p_is_undated boolean) returns finding[]
language plpgsql stable as $$
begin
  return case when p_is_undated and p_occasion.is_day_unclear then array[failed_check('unplaced_day', null,
    'The words name another day, and this is drafted for today. Send it again with that date in at.',
    'Which day was that?')] else '{}' end;
end $$;
