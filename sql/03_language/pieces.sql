-- Every character of plain text falls in one piece, with the spaces before it. Unspaced scripts go a character at a
-- time, apart from katakana words.
create function piece_pattern() returns text language sql immutable as $$
  select '[ \t]*(?:[' || spaced_letters() || ']+|[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?'
    '|[0-9]{1,2} ?/[0-9]{1,2}(?![0-9])|[0-9]+(?:[.,][0-9]+)*|[\u30A1-\u30FA\u30FC]+|[^ \t])|(?:^|[ \t]+)\.[0-9]+'
$$;

create function is_word(p_piece text) returns boolean language sql immutable as $$
  select case when ascii(p_piece) < 128 then ascii(p_piece) between ascii('a') and ascii('z')
              else p_piece ~ ('^[' || spaced_letters() || unspaced_letters() || ']') end
$$;

create function is_digits(p_piece text) returns boolean language sql immutable as $$
  select ascii(p_piece) between 48 and 57 or p_piece like '._%'
$$;

-- "1,200" is read as 1.2 here; read_measure knows from the unit when it means 1200. With several marks, the first
-- separates thousands.
create function digits_value(p_digits text) returns numeric language plpgsql immutable as $$
begin
  if p_digits ~ '^[0-9]{1,20}$' then
    return p_digits::numeric;
  end if;
  return case
    when char_length(p_digits) > 20 then 1e20
    when p_digits like '%/%' then ratio(split_part(p_digits, '/', 1)::numeric, split_part(p_digits, '/', 2)::numeric)
    when p_digits ~ '^[0-9]{1,3}([.,])[0-9]{3}(\1[0-9]{3})*[.,]'
      then decimal_value(replace(p_digits, substring(p_digits from '[.,]'), ''))
    else decimal_value(p_digits) end;
end $$;

-- What a mark does between its neighbours: `dash` in "2-3", `initial` in "G&T", `mark` if it may mean something by
-- itself, and null if it only joins or shortens words, as in "low-fat", "mum's" and "fl. oz".
create function mark_kind(p_mark text, p_before piece, p_before_is_spaced boolean, p_after text) returns text
language sql immutable as $$
  select case
    when trim(p_mark) = '-' and p_before.kind = 'digits' and is_digits(ltrim(p_after)) then 'dash'
    when p_mark in ('-', '''') or (p_mark = ' -' and p_after not like ' %') then null
    when p_mark = '&' and p_before.word ~ '^[a-z]{1,2}$' and (p_before_is_spaced or not p_before.follows_number)
         and p_after ~ '^[A-Za-z]{1,2}$' then 'initial'
    when p_mark = '.' and p_before.word ~ '^[a-z]{1,2}$' and p_after ~ '^ ?[[:lower:]]{1,2}$' then null
    else 'mark' end
$$;

create function pieces_of(p_plain text) returns piece[] language plpgsql immutable as $$
declare
  v_texts text[] := array(select hit[1] from regexp_matches(p_plain, piece_pattern(), 'g') hit);
  v_pieces piece[] := '{}'::piece[];
  v_piece piece;
  v_before piece := row(null, '', '', '', '', false);
  v_char integer := 1;
  v_is_initial boolean := false;
begin
  for v_at in 1 .. cardinality(v_texts) loop
    v_char := v_char + char_length(v_texts[v_at]);
    v_piece.written := ltrim(v_texts[v_at], E' \t');
    v_piece.chars := int4range(v_char - char_length(v_piece.written), v_char);
    v_piece.word := folded(replace(v_piece.written, ' ', ''));
    v_piece.stem := stem_of(v_piece.word);
    v_piece.follows_number := v_before.kind = 'digits';
    if is_word(v_piece.word) then
      v_piece.kind := case when v_is_initial then 'initial' else 'word' end;
    elsif is_digits(v_piece.word) then
      v_piece.kind := 'digits';
    else
      v_piece.stem := '';
      v_piece.kind := mark_kind(v_texts[v_at], v_before, v_texts[v_at - 1] like ' %', v_texts[v_at + 1]);
    end if;
    v_is_initial := v_piece.stem = '' and v_piece.kind = 'initial';
    if v_is_initial then
      v_before.kind := 'initial';
      v_pieces[cardinality(v_pieces)] := v_before;
    elsif v_piece.kind is not null then
      v_pieces := v_pieces || v_piece;
      v_before := v_piece;
    end if;
  end loop;
  return v_pieces;
end $$;

create function stems_of(p_text text) returns text[] language plpgsql immutable as $$
declare
  v_stems text[];
begin
  -- Most text is plain words and whole numbers, which need no parsing.
  if p_text ~ '^(?:[0-9]+|[A-Za-z]+)(?: (?:[0-9]+|[A-Za-z]+))*$' then
    v_stems := string_to_array(lower(p_text collate "C"), ' ');
    for v_at in 1 .. cardinality(v_stems) loop
      v_stems[v_at] := stem_of(v_stems[v_at]);
    end loop;
    return v_stems;
  end if;
  return array(select stem from unnest(pieces_of(plain_text(p_text))) where stem <> '');
end $$;
