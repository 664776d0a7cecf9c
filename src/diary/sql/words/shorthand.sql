-- Words whose meaning depends on their neighbours, which the word list can't give.

-- A letter or two on each side of the "&" at p_char, as in G&T and M&Ms. They are a name, not grams and a conjunction.
create function joins_initials(p_plain text, p_char integer) returns boolean language sql immutable as $$
  select substr(p_plain, p_char, 1) = '&' and substr(p_plain, p_char - 3, 3) ~ '(^|[^A-Za-z0-9])[A-Za-z]{1,2}$'
    and substr(p_plain, p_char + 1, 3) ~ '^[A-Za-z]{1,2}($|[^A-Za-z])'
$$;

-- "Cuillère à soupe" and "c. à café" are spoons, not soup and coffee. German "2 EL" is told from Spanish "el" by its capitals.
create function with_spoons_read(p_tokens token[], p_plain text) returns token[] language plpgsql immutable as $$
declare
  t token;
begin
  foreach t in array p_tokens loop
    if t.word = 'el' and substr(p_plain, lower(t.chars), 2) = 'EL' and p_tokens[t.at - 1].role in ('digits', 'numeral', 'article', 'part') then
      p_tokens[t.at].role := 'unit';
      p_tokens[t.at].meaning := 'tbsp';
    elsif t.stem in ('cuillere', 'cuil', 'c') and p_tokens[t.at + 1].word = 'a' and p_tokens[t.at + 2].word in ('soupe', 's', 'cafe', 'the', 'c') then
      p_tokens[t.at].role := 'unit';
      p_tokens[t.at].meaning := case when p_tokens[t.at + 2].word like 's%' then 'tbsp' else 'tsp' end;
      p_tokens[t.at + 1].role := 'filler';
      p_tokens[t.at + 2].role := 'filler';
    end if;
  end loop;
  return p_tokens;
end $$;
