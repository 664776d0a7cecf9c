-- Splits plain text so that every character is in one piece. Unspaced scripts go a character at a time,
-- apart from katakana words and the few longer words that the gate has to know.
create function piece_pattern() returns text language sql immutable as $$
  select '[' || spaced_letters() || ']+|[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?'
    '|[0-9]{1,2}/[0-9]{1,2}(?![0-9])|[0-9]+(?:[.,][0-9]+)*|(?:^| )\.[0-9]+|[\u30A1-\u30FA\u30FC]+'
    '|食べました|食べた|飲みました|飲んだ|でした|です|今日|昨日|今朝|朝食|昼食|夕食|朝ご飯|昼ご飯|晩ご飯|夕飯|半分|分の|くらい|ぐらい|少し|もう'
    '|今天|昨天|早上|中午|晚上|早餐|午餐|晚餐|早饭|午饭|晚饭|公斤|千克|毫升|千卡|大卡|千焦|卡路里|分之|一些|一点|大约|大概|左右|还有|.'
$$;

create function is_word(p_piece text) returns boolean language sql immutable as $$
  select ascii(p_piece) between 97 and 122
    or (ascii(p_piece) > 127 and p_piece ~ ('^[' || spaced_letters() || unspaced_letters() || ']'))
$$;

create function is_digits(p_piece text) returns boolean language sql immutable as $$
  select ascii(p_piece) between 48 and 57 or p_piece like '._%'
$$;

-- "1,200" is read as 1.2 here; read_quantities knows from the unit when it means 1200.
create function digits_value(p_digits text) returns numeric language plpgsql immutable as $$
declare
  v_parts text[] := string_to_array(replace(p_digits, ',', '.'), '.');
begin
  return case
    when char_length(p_digits) > 20 then 1e20
    when p_digits like '%/%' then ratio(split_part(p_digits, '/', 1)::numeric, split_part(p_digits, '/', 2)::numeric)
    when p_digits like '%:%' or p_digits like '%-%' then null
    when cardinality(v_parts) <= 2 then replace(p_digits, ',', '.')::numeric
    when p_digits ~ '^[0-9]{1,3}((,[0-9]{3})+|(\.[0-9]{3})+)$' then array_to_string(v_parts, '')::numeric
    when p_digits ~ '^[0-9]{1,3}((,[0-9]{3})+\.|(\.[0-9]{3})+,)[0-9]+$'
      then (array_to_string(trim_array(v_parts, 1), '') || '.' || v_parts[cardinality(v_parts)])::numeric
    end;
end $$;

-- The stems that tokenize would give, without the marks.
create function stems_of(p_text text) returns text[] language plpgsql immutable as $$
declare
  v_stems text[] := simple_stems(p_text);
begin
  if v_stems is not null then
    return v_stems;
  end if;
  return array(
    select stem_of(word)
    from (select ltrim(piece[1]) as word from regexp_matches(folded(plain_text(p_text)), piece_pattern(), 'g') piece offset 0) pieces
    where is_word(word) or is_digits(word));
end $$;

create function tokenize(p_plain text) returns token[] language plpgsql stable as $$
declare
  v_tokens token[] := '{}'::token[];
  v_token token;
  v_previous token;
  v_piece record;
  v_char integer := 1;
  v_line integer := 1;
  v_clause integer := 1;
  v_has_ampersand boolean := strpos(p_plain, '&') > 0;
begin
  for v_piece in
    select p.text, p.word, p.stem, w.role, w.value, w.meaning
    from (select text, word, stem_of(word) as stem
          from (select piece[1] as text, folded(ltrim(piece[1])) as word
                from regexp_matches(p_plain, piece_pattern(), 'g') piece offset 0) pieces offset 0) p
    left join lateral (select * from words where p.word <> '' and word in (p.word, p.stem)
                       order by word = p.word desc limit 1) w on true
  loop
    v_char := v_char + char_length(v_piece.text);
    continue when v_piece.word = '';
    v_token := row(cardinality(v_tokens) + 1, int4range(v_char - char_length(ltrim(v_piece.text)), v_char), v_line, v_clause,
                   v_piece.word, v_piece.stem, coalesce(v_piece.role, 'word'), v_piece.value, v_piece.meaning);
    if v_has_ampersand and (joins_initials(p_plain, v_char) or joins_initials(p_plain, lower(v_token.chars) - 1)) then
      v_token.role := 'word';
      v_token.meaning := null;
    elsif v_token.word = '&' and joins_initials(p_plain, v_char - 1) then
      continue;
    elsif is_digits(v_token.word) then
      v_token.value := digits_value(v_token.word);
      v_token.role := case when v_token.value is null then 'clock' else 'digits' end;
    elsif not is_word(v_token.word) then
      v_token.stem := '';
      if v_token.word = E'\n' then
        v_token.role := 'connective';
        v_line := v_line + 1;
      elsif v_token.word = '-' and v_previous.role = 'digits' and is_digits(ltrim(substr(p_plain, v_char, 2))) then
        v_token.role := 'dash';
      end if;
      -- The stop in "7 oz. chicken" ends nothing.
      continue when v_token.role = 'word' or (v_token.word = '.' and v_previous.role in ('unit', 'hedge'));
    end if;
    if v_token.role = 'connective' then
      v_clause := v_clause + 1;
    end if;
    v_tokens := v_tokens || v_token;
    v_previous := v_token;
  end loop;
  return case when p_plain ~ 'EL|[ .][àa] [sct]' then with_spoons_read(v_tokens, p_plain) else v_tokens end;
end $$;

-- Could this token name a food?
create function is_naming(p_token token) returns boolean language sql immutable as $$
  select p_token.role in ('word', 'dish', 'nutrient')
$$;

create function text_of(p_draft draft, p_tokens int4range) returns text language plpgsql immutable as $$
declare
  v_first integer := lower((p_draft.tokens[lower(p_tokens)]).chars);
begin
  return substr(p_draft.text, v_first, upper((p_draft.tokens[upper(p_tokens) - 1]).chars) - v_first);
end $$;

-- Every place where the quote occurs, as token ranges. It must start and end with a word, so "ice" is not in
-- "rice"; only outside ASCII may the last word run on, as particles and case endings do.
create function find_quote(p_tokens token[], p_quote text) returns int4range[] language plpgsql immutable as $$
declare
  v_wanted text := array_to_string(stems_of(p_quote), '');
  v_found int4range[] := '{}'::int4range[];
  v_seen text;
begin
  for v_first in 1 .. cardinality(p_tokens) loop
    continue when p_tokens[v_first].stem = '' or ascii(p_tokens[v_first].stem) is distinct from ascii(v_wanted);
    v_seen := '';
    for v_last in v_first .. cardinality(p_tokens) loop
      v_seen := v_seen || p_tokens[v_last].stem;
      if v_seen = v_wanted or (starts_with(v_seen, v_wanted) and ascii(right(v_wanted, 1)) > 127) then
        v_found := v_found || int4range(v_first, v_last + 1);
        exit;
      end if;
      exit when not starts_with(v_wanted, v_seen);
    end loop;
  end loop;
  return v_found;
end $$;
