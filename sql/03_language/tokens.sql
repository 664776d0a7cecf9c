-- Could this token name a food?
create function is_naming(p_token token) returns boolean language sql immutable as $$
  select p_token.role in ('word', 'nutrient', 'class')
$$;

-- Its one spelling: "nonfat" and "skimmed" are both fat_free, and the "two" of "two percent" is 2.
create function term_of(p_token token) returns text language sql immutable as $$
  select case when p_token.facet is null and p_token.role <> 'digits' then p_token.stem
              else coalesce(p_token.meaning, p_token.stem) end
$$;

-- The best entry for each piece. A text's language is the one that knows most of its words, and a word takes its sense
-- from another only where that can hide no food: French "mais" must not swallow German "Mais".
create function entries_for(p_pieces piece[], p_second_char integer, p_language text)
returns setof looked_up language sql stable as $$
  with entries as materialized (
    select piece.ordinality as place, lower(piece.chars) >= p_second_char as is_second, found.*,
           found.word = piece.word as is_exact, piece.follows_number and found.role = 'unit' as is_measure
    from unnest(p_pieces) with ordinality piece,
      lateral (select entry, word, role, language, is_dictionary, cardinality(rest) as length from lexicon entry
               where entry.word in (piece.word collate "C", piece.stem collate "C")
                 and (entry.word = piece.word collate "C" or entry.has_plural)
                 and (entry.written is null or (entry.written = piece.written and piece.follows_number)
                      or entry.written = '=' || lower(piece.written))
                 and (entry.rest = '{}' or entry.rest[1] in (p_pieces[ordinality + 1].stem,
                                                             p_pieces[ordinality + 1].word)
                                           and is_followed_by(p_pieces, ordinality::integer, entry.rest))
               offset 0) found
    where piece.kind in ('word', 'mark')),
  spoken as (
    select distinct on (is_second) is_second, language as winner
    from (select distinct on (language, place) is_second, language, is_dictionary from entries
          where language <> 'shared' order by language, place, is_dictionary) votes
    group by is_second, language
    order by is_second, sum(case when is_dictionary then tolerance('dictionary_vote') else 1 end)
                          + tolerance('english_vote') * (language = 'en')::integer desc, language)
  select distinct on (place) place, is_second, spoken, is_foreign, entry
  from entries left join spoken using (is_second), lateral (select coalesce(p_language, winner, 'en') as spoken) text,
    lateral (select language not in (spoken, 'shared') as is_foreign) fit
  where not is_foreign or (not is_dictionary and (language = 'en' or not is_latin(word)
                                                  or (entry).senses && '{food_word,qualifier,unit,numeral,part,scale}'))
  order by place, is_dictionary and not is_exact and length = 0, is_foreign, is_measure desc, length desc,
           is_dictionary, is_exact desc, role = 'word', (entry).written is null, language = 'shared', language <> 'en',
           language
$$;

-- Greek is the first script after the Latin ones.
create function is_latin(p_word text) returns boolean language sql immutable as $$
  select ascii(p_word) < x'0370'::integer
$$;

-- Do the pieces after p_at finish this phrase?
create function is_followed_by(p_pieces piece[], p_at integer, p_rest text[]) returns boolean
language plpgsql immutable as $$
begin
  for v_ahead in 1 .. cardinality(p_rest) loop
    if p_rest[v_ahead] is distinct from coalesce(nullif(p_pieces[p_at + v_ahead].stem, ''),
                                                 p_pieces[p_at + v_ahead].word) then
      return false;
    end if;
  end loop;
  return true;
end $$;

-- Another language's word is taken as a name of a food rather than as grammar.
create function as_foreign(p_entry lexicon) returns lexicon language plpgsql immutable as $$
begin
  p_entry.senses := p_entry.senses || 'foreign'::text;
  if p_entry.language <> 'en' and 'food_word' = any (p_entry.senses) and p_entry.role not in ('qualifier', 'unit') then
    p_entry.role := 'word';
  end if;
  return p_entry;
end $$;

-- A number, a dash or a mark takes its sense from how it is written. One with no role is no token.
create function with_written_sense(p_entry lexicon, p_piece piece, p_role_before text, p_written_after text)
returns lexicon language plpgsql immutable as $$
begin
  if p_piece.kind = 'digits' then
    p_entry.value := coalesce(p_entry.value, digits_value(p_piece.word));
    p_entry.role := coalesce(p_entry.role, case when p_entry.value is null then 'clock' else 'digits' end);
  elsif p_piece.kind = 'dash' then
    p_entry.role := 'dash';
  elsif p_piece.word = E'\n' then
    p_entry.role := 'connective';
    p_entry.meaning := 'stop';
  -- The stop in "7 oz. chicken" ends nothing.
  elsif p_piece.word = '.' and p_role_before in ('unit', 'hedge') and p_written_after !~ '^[A-Z]' then
    p_entry.role := null;
  end if;
  return p_entry;
end $$;

-- Reads plain text, and a second one after it in the same look-up. p_language overrules what the words suggest.
create function tokenized(p_plain text, p_language text default null, p_second text default '') returns lexed
language plpgsql stable as $$
declare
  v_second_char integer := char_length(p_plain) + 1;
  v_pieces piece[] := pieces_of(p_plain || p_second);
  v_entries lexicon[] := array_fill(null::lexicon, array[cardinality(v_pieces)]);
  v_languages text[] := array_fill(coalesce(p_language, 'en'), '{2}');
  v_tokens token[] := '{}'::token[];
  v_found looked_up;
  v_piece piece;
  v_entry lexicon;
  v_token token;
  v_first_count integer := 0;
  v_phrase_end integer := 0;
  v_last integer;
  v_line integer := 1;
  v_clause integer := 1;
  v_has_negation boolean := false;
begin
  -- A cursor would copy the pieces, and make each subscript walk them.
  foreach v_found in array array(select best from entries_for(v_pieces, v_second_char, p_language) best) loop
    v_languages[1 + v_found.is_second::integer] := v_found.spoken;
    v_entries[v_found.place] := case when v_found.is_foreign then as_foreign(v_found.entry) else v_found.entry end;
  end loop;

  for v_at in 1 .. cardinality(v_pieces) loop
    v_piece := v_pieces[v_at];
    if v_at > v_phrase_end then
      v_entry := v_entries[v_at];
      v_phrase_end := v_at + coalesce(cardinality(v_entry.rest), 0);
      v_last := cardinality(v_tokens) + 1 + v_phrase_end - v_at;
    end if;
    if v_piece.kind not in ('word', 'initial') then
      v_entry := with_written_sense(v_entry, v_piece, v_token.role, v_pieces[v_at + 1].written);
      continue when v_entry.role is null;
    end if;
    v_token := row(cardinality(v_tokens) + 1, v_last, v_piece.chars, v_line, v_clause, v_piece.word, v_piece.stem,
                   coalesce(v_entry.role, 'word'), v_entry.meaning, v_entry.value, v_entry.facet, v_entry.state,
                   coalesce(v_entry.senses, '{}'), false, null, null);
    v_tokens := v_tokens || v_token;
    v_first_count := v_first_count + (lower(v_piece.chars) < v_second_char)::integer;
    v_has_negation := v_has_negation or v_token.role = 'negation';
    if v_token.role = 'percent' then
      v_tokens := with_percentage_as_digits(v_tokens, v_token.at);
    end if;
    if v_entry.role = 'connective' and v_at = v_phrase_end then
      v_clause := v_clause + 1;
      v_line := v_line + (v_piece.word = E'\n')::integer;
    end if;
  end loop;
  return row(with_runs(case when v_has_negation then with_negation(v_tokens) else v_tokens end), v_languages[1],
             v_first_count + 1, v_languages[2])::lexed;
end $$;

create function text_of(p_text text, p_tokens token[], p_span int4range) returns text language plpgsql immutable as $$
declare
  v_first integer := lower(p_tokens[lower(p_span)].chars);
begin
  return substr(p_text, v_first, upper(p_tokens[upper(p_span) - 1].chars) - v_first);
end $$;

-- Every place where the quote occurs among a text's stems. It must start and end with a word, so "ice" is not in
-- "rice"; only outside ASCII may the last word run on, as particles and case endings do.
create function find_quote(p_stems text[], p_quote text) returns int4range[] language plpgsql immutable as $$
declare
  v_wanted text := array_to_string(stems_of(p_quote), '');
  v_found int4range[] := '{}'::int4range[];
  v_seen text;
begin
  for v_first in 1 .. cardinality(p_stems) loop
    continue when p_stems[v_first] = '' or ascii(p_stems[v_first]) <> ascii(v_wanted);
    v_seen := '';
    for v_last in v_first .. cardinality(p_stems) loop
      v_seen := v_seen || p_stems[v_last];
      if v_seen = v_wanted or (starts_with(v_seen, v_wanted) and octet_length(right(v_wanted, 1)) > 1) then
        v_found := v_found || int4range(v_first, v_last + 1);
        exit;
      end if;
      exit when not starts_with(v_wanted, v_seen);
    end loop;
  end loop;
  return v_found;
end $$;
