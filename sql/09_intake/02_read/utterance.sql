-- The utterance and the caller's names, read in one look-up. The names are those of the parts, and then those of the
-- items that have their own.
create function read_words(p_utterance text, p_items item[], p_parts part[], out speech speech, out tokens token[],
                           out phrases phrase[])
language plpgsql stable as $$
declare
  v_text text := utterance_text(p_utterance);
  v_names text[] := array(select name from unnest(p_parts) union all select name from unnest(p_items)
                          where has_own_name);
  v_lines text := as_lines(v_names);
  v_read lexed := tokenized(v_text || E'\n', null, v_lines);
begin
  -- The line break that keeps the two texts apart is no token of the utterance.
  tokens := v_read.tokens[:v_read.second_from - 2];
  select v_text, v_read.language, coalesce(array_agg(stem), '{}'), joined(senses) into speech from unnest(tokens);
  phrases := phrases_in(v_text || E'\n' || v_lines, v_read.tokens, v_read.second_from, v_read.second_language);
  -- A name that repeats the user's word is in their language: French "raisin" is a grape.
  if v_read.language not in ('en', v_read.second_language) then
    phrases := array(select case when phrases[place].stems <@ speech.stems
                              then (phrases_of(array[v_names[place]], v_read.language))[1] else phrases[place] end
                     from generate_subscripts(phrases, 1) place);
  end if;
end $$;

create function quantities_of(p_tokens token[], p_parts integer) returns quantity[] language plpgsql as $$
declare
  v_quantities quantity[] := read_quantities(p_tokens);
begin
  if p_parts * cardinality(v_quantities) > tolerance('most_pairings') then
    perform fail('too_large',
                 'items: %s ingredients are too many to match with %s numbers. | Log this in several calls.',
                 p_parts::text, cardinality(v_quantities)::text);
  end if;
  return v_quantities;
end $$;
