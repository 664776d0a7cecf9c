-- One slip of the fingers, two in a long word, or two letters swapped.
create function is_typo(p_typed text, p_word text) returns boolean language sql immutable as $$
  select case
    when abs(char_length(p_typed) - char_length(p_word)) > 2 or char_length(p_typed) not between 4 and 40 then false
    else case levenshtein_less_equal(p_typed, p_word, 2)
      when 0 then true
      when 1 then true
      when 2 then char_length(p_typed) >= 8
        or (char_length(p_typed) = char_length(p_word)
            and translate(p_typed, p_word, '') = '' and translate(p_word, p_typed, '') = '')
      else false end end
$$;
