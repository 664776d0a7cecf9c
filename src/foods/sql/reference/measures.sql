-- Reads USDA's measure text: 'medium (7" to 7-7/8" long)' is medium, "cup, sliced" a cup, "potato large" large.
-- `ml` is its volume where it gives one. Null for a measure that nobody logs by.
create function read_usda_measure(p_measure text, out unit text, out ml numeric, out is_usual boolean)
language plpgsql stable as $$
declare
  v_text text := lower(p_measure);
  v_head text := btrim(substring(v_text from '^[^,(]*'));
  -- "Cantaloupe balls" are balls, and not a cantaloupe.
  v_first text := substring(regexp_replace(v_head, '^((each|individual|nlea|regular) (?=[a-z])|[a-z]+ (?=(balls|hole|half)\M))', '') from '^(?:fl oz|[a-z]+)');
  v_size text := substring(v_head from '\m(extra large|extra small|small|medium|large|jumbo|mini)\M');
  v_volume text[];
begin
  is_usual := split_part(v_text, '(', 1) !~ 'mashed|pureed|melted|whipped|(?<!not )packed|thin|thick|crust not|crumbs|nlea|(fun|bite|snack|king) size|, (large|small)|without skin|skin removed';
  if v_first is null or v_first in ('oz', 'lb', 'cubic', 'inch', 'g', 'recipe', 'unit') and v_size is null
     or (v_text ~ 'yield' and v_first not in ('steak', 'chop', 'fillet', 'slice', 'patty', 'link')) then
    return;
  end if;
  unit := unit_key(v_first, 'US/Eastern', 'measure');
  if ml_in(unit) is not null then
    -- A restaurant's "cup 12 fl oz" is no cup.
    unit := case when v_text !~ '(?<![0-9.])(?!8 )[0-9.]+ fl oz' then unit end;
    ml := ml_in(unit);
  elsif grams_in(unit) is not null or is_vessel(unit) then
    unit := null;
  else
    v_volume := regexp_match(v_text, '^(?:serving|can|bottle|jigger)[ ,(]+([0-9]+(?:[./][0-9]+)?) (cup|tbsp|tsp|fl oz)\)?$');
    ml := digits_value(v_volume[1]) * ml_in(replace(v_volume[2], ' ', '_'));
    if v_size is not null and (v_head like v_size || '%' or unit not in ('slice', 'piece', 'leaf', 'strip', 'stalk', 'head')) then
      unit := v_size;
    else
      is_usual := is_usual and coalesce(v_size, 'medium') = 'medium';
    end if;
  end if;
end $$;

-- USDA's words for one of a food: "fruit", "cookie" for cookies, or else the medium one.
create function units_for_one(p_name_words text[]) returns text[] language sql immutable as $$
  select '{fruit,item,each}'::text[] || p_name_words[:4] || '{medium}'::text[]
$$;

-- Adds `whole` as the first of p_units that is a portion.
create function with_whole(p_portions jsonb, p_units text[]) returns jsonb language plpgsql immutable as $$
declare
  v_one jsonb := (select p_portions -> unit from unnest('{whole}'::text[] || p_units) with ordinality as units (unit, n)
                  where p_portions ? unit and is_counted(unit) and unit not in ('slice', 'piece', 'serving', 'large', 'small', 'leaf') order by n limit 1);
begin
  return case when v_one is null then p_portions else jsonb_build_object('whole', v_one, 'item', v_one) || p_portions end;
end $$;

-- An everyday reading's portions and density: USDA's, then every word for "one of it", then the file's own.
create function everyday_measures(
  p_food text, p_usual_unit text, p_usual_g numeric, p_listed text, p_usda jsonb, p_usda_density numeric
) returns jsonb language plpgsql stable as $$
declare
  v_usual text := unit_key(p_usual_unit, 'US/Eastern', p_food);
  v_own jsonb := jsonb_build_object(v_usual, p_usual_g) || coalesce((
    select jsonb_object_agg(unit_key(split_part(pair, '=', 1), 'US/Eastern', p_food), nullif(split_part(pair, '=', 2), '')::numeric)
    from unnest(string_to_array(p_listed, '|')) pair), '{}');
  v_words text[] := name_words(p_food);
  v_density numeric := (select round(value::numeric / ml_in(key), 5) from jsonb_each(v_own) where ml_in(key) is not null
                        order by ml_in(key) desc limit 1);
  v_all jsonb := coalesce(with_whole(p_usda, units_for_one(v_words)), '{}');
  v_for_one text[] := case
    when v_usual = 'slice' then '{piece}'
    when v_usual in ('serving', 'scoop', 'square', 'rasher', 'shot', 'bag', 'packet') or not is_counted(v_usual) then '{}'
    else array['whole', 'piece', 'item', 'unit', 'each', 'medium', v_words[cardinality(v_words)]] end;
begin
  -- USDA's spoons and cups would disagree with a density that the file corrects.
  if v_density is not null then
    v_all := v_all - '{cup,tbsp,tsp,fl_oz,quart,pint_us}'::text[];
  end if;
  -- One grape is no serving.
  if p_usual_g >= 10 or not is_counted(v_usual) then
    v_for_one := v_for_one || '{serving}'::text[];
  end if;
  v_all := v_all || coalesce((select jsonb_object_agg(unit, p_usual_g) from unnest(v_for_one) unit
                              where is_counted(unit) and not is_vessel(unit) and not (unit = 'medium' and v_all ? unit)), '{}') || v_own;
  -- The file's weight for one blueberry is that of a whole one.
  if not v_all ? 'whole' and (v_own -> v_words[cardinality(v_words)]) <> 'null' then
    v_all := with_whole(v_all, v_words[cardinality(v_words):]);
  end if;
  if v_all ? 'can' then
    v_all := jsonb_build_object('tin', v_all -> 'can') || v_all;
  end if;
  return jsonb_build_object('portions', jsonb_strip_nulls(v_all), 'density', coalesce(v_density, p_usda_density));
end $$;
