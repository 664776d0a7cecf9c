-- Whether a row is the food that was named: every word has to be accounted for.

-- The facets that are true of a row without its saying so. Black coffee is sugar-free.
create function implied_facets(p_terms text[], p_row source_foods) returns text[] language plpgsql stable as $$
begin
  return array(
    select value from facets
    where num_nonnulls(unless, most_sugar_g, most_fat_g) > 0 and (unless && p_terms) is not true
      and (most_sugar_g is null or coalesce(p_row.sugar_g, p_row.carbs_g) <= most_sugar_g)
      and (most_fat_g is null or p_row.fat_g <= most_fat_g));
end $$;

-- The terms that a food of this kind has to account for. A way of cooking that adds nothing is none of them, and
-- roasting adds fat only to what has none of its own.
create function terms_that_matter(p_terms text[], p_kind text) returns text[] language plpgsql stable as $$
begin
  if p_terms = '{}' then
    return p_terms;
  end if;
  return array(
    select distinct wanted from unnest(p_terms) wanted
    where not exists (select from neutral_words where term = wanted and scope in ('any', p_kind))
      and not exists (select from facets where value = wanted and facet = 'method' and family is null
                        and not (adds_fat and p_kind in ('grown', 'said'))));
end $$;

-- Those of p_terms that a food with p_own_terms does not account for. What was left out ("-butter") is accounted for
-- by a single food that never had it, but a made one may hold sugar, fat or salt without saying so.
create function unaccounted(p_terms text[], p_own_terms text[], p_kind text, p_kcal numeric) returns text[]
language plpgsql stable as $$
begin
  p_terms := terms_beyond(p_terms, p_own_terms);
  if strpos(array_to_string(p_terms, ''), '-') = 0 then
    return p_terms;
  end if;
  return array(
    select term from unnest(p_terms) term, substr(term, 2) left_out
    where not (starts_with(term, '-') and left_out <> all (p_own_terms) and (
      p_kind = 'grown' or p_kcal < tolerance('thin_drink_kcal') or exists (select from facets where value = left_out)
      or p_kind = 'plain' and not exists (select from lexicon where word = left_out collate "C"
                                          and role = 'nutrient'))));
end $$;

-- A food with no state of its own is eaten as it comes: cooked, unless it is grown.
create function fits_state(p_own text, p_wanted text, p_kind text) returns boolean language sql immutable as $$
  select p_wanted is null or has_state(p_own, p_wanted)
    or p_own is null and (p_wanted = 'cooked' or p_wanted = 'raw' and p_kind is not distinct from 'grown')
$$;

create function families_of(p_terms text[]) returns text[] language plpgsql stable as $$
begin
  return array(select distinct family from facets where value = any (p_terms) and family is not null);
end $$;

create function terms_beyond(p_terms text[], p_others text[]) returns text[] language plpgsql immutable as $$
declare
  v_other text;
begin
  foreach v_other in array coalesce(p_others, '{}') loop
    p_terms := array_remove(p_terms, v_other);
  end loop;
  return coalesce(p_terms, '{}');
end $$;
