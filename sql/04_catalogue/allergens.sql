-- Allergies, as people write them.

create function is_eu_allergen(p_name text) returns boolean language sql immutable as $$
  select (p_name = any (eu_allergens())) is true
$$;

-- "Peanuts, sesame and kiwi" is three. The name of one food is not split, whatever joins its words.
create function listed_names(p_text text) returns text[] language plpgsql stable as $$
begin
  if exists (select from allergy_names where name_key = name_key(p_text))
     or p_text !~ '[,;/+()、，]' and (select is_exact and closeness = 'sure' from concept_of(phrase_of(p_text))) then
    return array[p_text];
  end if;
  return array(
    select string_agg(word, ' ' order by place)
    from (select *, count(*) filter (where joins) over (order by place) as member
          from regexp_split_to_table(btrim(regexp_replace(p_text, '[,;/+&()、，\n]|\.( |$)', ' , ', 'g')), '\s+')
                 with ordinality as words (word, place),
            lateral (select word = ',' or exists (
              select from lexicon where lexicon.word = folded(words.word) collate "C" and role = 'connective'
                and meaning in ('adding', 'alternative', 'besides')) as joins) sorted) numbered
    where not joins and word <> '' group by member order by member);
end $$;

-- One allergy, less any word that only says that it is one.
create function bare_allergy(p_allergy text) returns text language sql stable as $$
  select case when bool_and(known is not null) then null
              when bool_or(known is not null and is_food_word(known)) then p_allergy
              else string_agg(word, ' ' order by place) filter (where known is null) end
  from regexp_split_to_table(btrim(p_allergy), '[ -]+') with ordinality as words (word, place),
    lateral (select min(name_key) as known from allergy_names where name_key = name_key(word) and allergens = '{}') talk
$$;

-- The allergens that are named among other words, as in "cow's milk protein" or "peanuts kiwi", with the other foods.
-- Coconut milk and pine nuts are foods of their own.
create function allergens_among(p_allergy text) returns text[] language plpgsql stable as $$
declare
  v_words text[] := string_to_array(name_key(p_allergy), ' ');
begin
  return (
    with named as (select string_to_array(name_key, ' ') as words, allergens from allergy_names
                   where allergens <> '{}'),
    held as (select * from named where words <@ v_words),
    others as (select word from unnest(v_words) word where word not in (select unnest(words) from held))
    select case when not exists (select from held) then null
      when not exists (select from others where word <> all (select unnest(name_words(name_key)) from allergy_names
                                                             where allergens = '{}'))
        or concept_named(p_allergy) is null or (select count(distinct allergens) > 1 from held)
        then array(select unnest(allergens) from held union select word from others
                   where concept_named(word) is not null)
      -- "Cow's milk" is milk, but oat milk is not.
      else nullif(array(select unnest(allergens) from held intersect
                        select unnest(allergens) from readings where concept = concept_named(p_allergy)), '{}') end);
end $$;

-- In the EU's names where one applies, so that an allergy matches the foods that hold it. Others are kept as given.
-- A profile is read through this every time, so a list that was stored whole still counts.
create function allergen_names(p_allergies text[]) returns text[] language plpgsql stable as $$
begin
  if (p_allergies <@ eu_allergens()) is not false then
    return array(select distinct unnest(p_allergies) order by 1);
  end if;
  return array(
    select distinct unnest(coalesce(
      (select allergens from allergy_names where name_key = name_key(bare) and allergens <> '{}'),
      allergens_among(bare), array[lower(btrim(bare))]))
    from unnest(p_allergies) given, unnest(listed_names(given)) allergy, bare_allergy(allergy) bare
    where bare is not null order by 1);
end $$;

-- As a profile keeps them: a name that is plainly narrower than "nuts" stays, so that it does not cover peanuts.
create function allergies_to_store(p_given text[]) returns text[] language sql stable as $$
  select nullif(array_replace(allergen_names(p_given), 'nuts', coalesce((
    select min(lower(bare)) from unnest(p_given) given, unnest(listed_names(given)) allergy, bare_allergy(allergy) bare
      join allergy_names on name_key = name_key(bare)
    where allergens = '{nuts}' having every(name_key like '% %')), 'nuts')), '{}')
$$;

-- People who say only "nuts" often mean peanuts too, also within a list that was stored whole.
create function allergens_avoided(p_allergies text[]) returns text[] language plpgsql stable as $$
declare
  v_names text[] := allergen_names(p_allergies);
begin
  if 'nuts' <> all (v_names) then
    return v_names;
  end if;
  return allergen_names(v_names || case when 'nuts' = any (allergies_to_store(p_allergies))
                                     then '{peanuts}'::text[] end);
end $$;
