-- What the user's words say about an ingredient, as against the name that the caller gave it.

-- The user's own words for an ingredient: the run of words around its name, then whatever else of theirs describes it.
create function spoken_words(d draft, i draft_item, g draft_ingredient, out name text, out stems text[])
language plpgsql stable as $$
begin
  with own as (
    select t.at, t.word, t.role, meant.state is not null as is_state,
           case when meant.state is not distinct from t.meaning or not meant.is_about_state then t.stem
                else case meant.state when 'raw' then 'uncooked' else meant.state end end as stem,
           (t.role in ('word', 'dish', 'nutrient', 'descriptor', 'percent') or t.word like '__/_%'
                 or (t.role = 'digits' and (d.tokens[t.at + 1]).role = 'percent')
                 or (t.role in ('size', 'portion') and is_naming(d.tokens[t.at + 1]) and (t.at = 1 or (d.tokens[t.at - 1]).role <> 'digits' or t.role = 'size'))
                ) is true as describes
    from unnest(d.tokens) t,
      lateral (select is_about_state, case when is_about_state then state_meant(d, t) end as state
               from (select (t.role = 'descriptor' and t.meaning is not null) or t.word = 'cooking' as is_about_state) kind offset 0) meant
    where (meant.state is not null or not is_negated(d, t.at)) and not t.at <@ d.ignored
      and (t.at <@ region_of(i) or (t.role = 'descriptor' and t.stem = any (g.stems) and not t.at <@ d.quoted))),
  runs as (select *, at - count(*) over (order by at) as run from own where describes and at <@ i.span),
  around as (select * from runs where run = (select min(run) from runs where stem = any (g.stems) and role not in ('descriptor', 'size', 'digits')))
  select (select string_agg(word, ' ' order by at) from around where role not in ('size', 'portion')),
         array(select unnest(string_to_array(stem, '/')) from own
               where at in (select at from around) or (stem = any (g.stems) and (describes or role = 'connective' or (role = 'size' and (d.is_correction or at <@ i.answers))))
                  or (describes and (at <@ i.answers or (i.parts = 1 and not i.shares_quote and (role = 'descriptor' or is_state)))))
         || array(select case t.stem when 'skin' then 'skinless' else 'no-' || t.stem end from unnest(d.tokens) t
                  where (is_naming(t) or t.stem = 'skin') and t.at <@ region_of(i) and is_negated(d, t.at))
  into name, stems;
end $$;

-- "Alcohol-free lager", "fried chicken breast" and "8% cider" are not the reading, whatever the caller named them.
create function words_rule_out(d draft, i draft_item, g draft_ingredient, p_spoken text[], r everyday_readings) returns boolean
language plpgsql stable as $$
declare
  v_extra text[] := array(select unnest(p_spoken) intersect select unnest('{fried,breaded,battered,stuffed,free,light,lite,diet,zero,sweetened}'::text[]
                                                                     || '{powder,powdered,granule,candied,glace,overnight,soaked}'::text[]));
begin
  return (v_extra <> '{}' and not v_extra <@ (g.stems || stems_of(r.label || ' ' || (reading_food(r)).name)))
    or (g.alcohol_g > 0 and exists (select from unnest(d.quantities) q where q.kind = 'percent' and q.tokens && region_of(i)
                                    and not is_near(g.alcohol_g * coalesce(g.density, 1) / 0.789, q.value, 0.15)));
end $$;

-- Whether this food is said to be cooked "in" or "with" some oil or butter.
create function mentions_cooking_fat(d draft, i draft_item) returns boolean language plpgsql immutable as $$
begin
  if d.text !~* 'oil|butter|ghee|margarine' then
    return false;
  end if;
  return exists (select from unnest(d.tokens) t
                 where t.stem in ('oil', 'butter', 'ghee', 'margarine') and not is_negated(d, t.at) and not t.at <@ d.ignored
                   and t.at >= lower(i.span) and t.clause <= d.tokens[upper(i.span) - 1].clause + 1);
end $$;

-- "Irish coffee" sent as coffee. The server can't know whether such a word matters, so it is passed on.
create function unheeded_words_remark(p_spoken_name text, g draft_ingredient) returns text language plpgsql stable as $$
declare
  v_spoken text[] := stems_of(p_spoken_name);
begin
  if p_spoken_name is null or v_spoken <@ g.stems then
    return null;
  end if;
  return (select format('took %s as ordinary %s', quoted(p_spoken_name), g.name) from unnest(v_spoken) stem
          where stem <> all (with_kin(g.stems)) and not is_digits(stem)
            and (stem in ('hard', 'crispy', 'instant') or not exists (select from words where word = stem and role <> 'dish')) limit 1);
end $$;
