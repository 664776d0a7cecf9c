-- How a name becomes the key that is stored with it. A change here or in data/key_words.csv, which has the words,
-- needs a migration that recomputes every key.

-- One spelling for what looks alike. Fractions are set apart first, or "1½" would become "11/2".
create function plain_text(p_text text) returns text language plpgsql immutable as $$
begin
  if octet_length(p_text) = char_length(p_text) then
    return p_text;
  end if;
  p_text := regexp_replace(p_text, '([0-9])([¼-¾⅐-⅞])', '\1 \2', 'g');
  return translate(normalize(translate(p_text, '´', ''''), nfkc),
                   U&'\2044’‘ʼ–—−٠١٢٣٤٥٦٧٨٩٫۰۱۲۳۴۵۶۷۸۹०१२३४५६७८९\00AD\200B\200C\200D\2060\FEFF\FE0F',
                   '/''''''---0123456789.01234567890123456789');
end $$;

-- Drops only the accents that people leave off when typing. In other scripts a mark makes another word.
create function folded(p_word text) returns text language sql immutable as $$
  select case when octet_length(p_word) = char_length(p_word) then lower(p_word)
    else replace(replace(translate(lower(p_word),
      'àáâãäåāąçćčďèéêëēęěğìíîïīıłñńňòóôõöøōőřśšşșťţțùúûüūůűýÿźżžёάέήίόύώς',
      'aaaaaaaacccdeeeeeeegiiiiiilnnnoooooooorsssstttuuuuuuuyyzzzеαεηιουωσ'), 'ß', 'ss'), 'œ', 'oe') end
$$;

-- Gives a folded English word and its plural the same form, which need not be a word: cookie and cookies are "cooky".
create function stem_of(p_word text) returns text language sql immutable as $$
  select case
    when right(p_word, 1) not in ('s', 'e') then replace(p_word, ',', '.')
    when right(p_word, 2) = 'ie' then left(p_word, -2) || 'y'
    when right(p_word, 3) in ('che', 'sse') then left(p_word, -1)
    when right(p_word, 1) = 'e' or char_length(p_word) < 4 or right(p_word, 2) in ('ss', 'us') then p_word
    else coalesce(stems_of_odd_plurals() ->> p_word, case
      when right(p_word, 3) = 'ies' then left(p_word, -3) || 'y'
      when right(p_word, 3) in ('oes', 'xes') or right(p_word, 4) in ('ches', 'shes', 'sses') then left(p_word, -2)
      else left(p_word, -1) end) end
$$;

-- Regex classes, spelled out because [[:alpha:]] depends on the locale and leaves out many scripts' vowel signs.
create function spaced_letters() returns text language sql immutable as $$
  select 'A-Za-z\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u060B\u0620-\u0963\u0970-\u0DFF\u10A0-\u177F\u1800-\u1FFF'
         '\u2C00-\u2DFF\uA000-\uD7FF\uFB00-\uFDFF\U00010000-\U0001CFFF'
$$;

-- Scripts written without spaces, and the food emoji.
create function unspaced_letters() returns text language sql immutable as $$
  select '\u0E00-\u109F\u1780-\u17FF\u3005\u3007\u3040-\u30FA\u30FC-\u9FFF\uF900-\uFAFF\U00020000-\U0003FFFF'
         '\u2615\U0001F32D-\U0001F330\U0001F33D\U0001F344-\U0001F37E'
         '\U0001F950-\U0001F96F\U0001F9C0-\U0001F9CB\U0001FAD0-\U0001FADF'
$$;

-- The stems of a text that is only English letters, spaces and commas, else null. Most names are, and they
-- need no query.
create function simple_stems(p_text text) returns text[] language plpgsql immutable as $$
declare
  v_stems text[] := '{}'::text[];
  v_word text;
begin
  if p_text is null or p_text !~ '^[A-Za-z ,]*$' then
    return null;
  end if;
  foreach v_word in array array_remove(string_to_array(translate(lower(p_text collate "C"), ',', ' '), ' '), '') loop
    v_stems := v_stems || stem_of(v_word);
  end loop;
  return v_stems;
end $$;

-- The stems of a name that tell foods apart, in order.
create function name_words(p_name text) returns text[] language plpgsql immutable as $$
declare
  v_stems text[] := simple_stems(p_name);
begin
  if not v_stems && joining_words() then
    return v_stems;
  end if;
  p_name := plain_text(p_name);
  return array(
    select stem_of(word[1])
    from regexp_matches(folded(p_name),
                        '[' || spaced_letters() || unspaced_letters() || ']+|[0-9]+(?:[.,][0-9]+)?', 'g') word
    where word[1] <> all (joining_words()));
end $$;

-- Equal for names that differ only in word order, plural, case, accents or punctuation.
create function name_key(p_name text) returns text language sql immutable as $$
  select words_key(name_words(p_name), p_name)
$$;

create function words_key(p_words text[], p_name text) returns text language plpgsql immutable as $$
begin
  if cardinality(p_words) = 0 then
    return left(lower(btrim(p_name)), 400);
  elsif cardinality(p_words) = 1 then
    return left(p_words[1], 400);
  end if;
  -- Where the order changes the food, a mark keeps the two apart: the bar from chocolate milk.
  if p_name ilike any (ordered_name_patterns()) then
    p_words := p_words || '#'::text;
  end if;
  return left(array_to_string(array(select distinct word collate "C" from unnest(p_words) word order by 1), ' '), 400);
end $$;

-- The words that a search for this name has to find in a name's key.
create function key_words(p_name text) returns text[] language sql immutable as $$
  select words_of_key(name_key(p_name))
$$;

create function words_of_key(p_key text) returns text[] language sql immutable as $$
  select string_to_array(replace(p_key, '# ', ''), ' ')
$$;

-- The few stems that are no word.
create function unstemmed(p_stem text) returns text language sql immutable as $$
  select coalesce(words_of_odd_stems() ->> p_stem, p_stem)
$$;
