-- The extension may be in a schema that members cannot use, as on Supabase. A body like this one is bound as it is
-- defined, so nothing is looked up when it runs. Past p_most, it gives some larger number.
create function edit_distance(p_one text, p_other text, p_most integer) returns integer language sql immutable
  return levenshtein_less_equal(p_one, p_other, p_most);

-- One slip of the fingers, two in a long word, or two letters swapped.
create function is_typo(p_typed text, p_word text) returns boolean language sql immutable as $$
  select case
    when abs(char_length(p_typed) - char_length(p_word)) > 2 or char_length(p_typed) not between 4 and 40 then false
    else case edit_distance(p_typed, p_word, 2)
      when 0 then true
      when 1 then true
      when 2 then char_length(p_typed) >= 8
        or (char_length(p_typed) = char_length(p_word)
            and translate(p_typed, p_word, '') = '' and translate(p_word, p_typed, '') = '')
      else false end end
$$;
