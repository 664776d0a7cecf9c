-- Questions about a word or a name by itself.

-- The one spelling of a unit. Any word that the server does not know is a portion word.
create function unit_key(p_unit text, p_country text, p_field text) returns text language plpgsql stable as $$
declare
  v_key text;
begin
  if plain_text(p_unit) ~ '[0-9]' then
    perform fail('invalid_argument',
                 '%s: %s holds a number. | Put the whole quantity in amount and the bare unit here.',
                 p_field, quoted(p_unit));
  end if;
  v_key := array_to_string(name_words(p_unit), ' ');
  if v_key = '' then
    perform fail('invalid_argument', '%s: %s is not a unit. Use one such as g, ml, cup, serving or slice.',
                 p_field, quoted(p_unit));
  end if;
  return coalesce((select unit from unit_names where name = v_key and (country = '' or country = p_country)
                   order by country desc limit 1), v_key);
end $$;

create function is_food_word(p_stem text) returns boolean language plpgsql stable as $$
begin
  return exists (select from lexicon where word = p_stem collate "C" and 'food' = any (senses));
end $$;

-- Does a name have every one of these words? One that is `typed` into a search may be a start or a typo, unless it is a
-- real food: beer is not beef. One of a `compound` may be its start or its end: "Gulasch" is in "Rindergulasch".
create function holds_words(p_name_key text, p_words text[], p_leeway word_leeway default 'typed') returns boolean
language plpgsql stable as $$
begin
  return p_words <> '{}' and not exists (
    select from unnest(p_words) wanted
    where not exists (
      select from string_to_table(p_name_key, ' ') word
      where word = wanted or case p_leeway
        when 'compound' then char_length(wanted) >= tolerance('compound_letters')
          and wanted in (left(word, char_length(wanted)), right(word, char_length(wanted)))
        -- From Thai on, scripts have no spaces.
        else ascii(wanted) >= x'0E00'::integer and strpos(word, wanted) > 0
          or (starts_with(word, wanted) or is_typo(wanted, word)) and not is_food_word(wanted) end));
end $$;

-- The meal that a name such as "Morning snack" or "Pre-workout" says.
create function meal_type_named(p_name text) returns text language plpgsql stable as $$
begin
  return (select meaning from unnest((tokenized(plain_text(p_name))).tokens) where role = 'meal'
          order by meaning like '%\_%' desc, meaning desc limit 1);
end $$;
