-- More than a day's food in one log, unless a correction only moves it.
create function rule_huge_log(p_purpose purpose, p_items item[], p_kcal numeric) returns finding[]
language plpgsql stable as $$
begin
  if p_kcal <= tolerance('huge_log_kcal') then
    return '{}'::finding[];
  end if;
  return array(
    select failed_check('implausible', null,
                        format('This comes to %s kcal in one log. Check the amounts with the user.', tenth(p_kcal)),
                        format('That comes to %s kcal. Are the amounts right?', round(p_kcal)))
    where p_purpose = 'meal' or exists (select from unnest(p_items) where not is_copy));
end $$;
