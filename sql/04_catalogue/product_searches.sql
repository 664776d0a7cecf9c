-- Finds products by name. The server calls this until the reply has no `ask`, each time with what it was told so far:
-- in `searches` a list of hits or the reason for none, and in `products` the records that it read.

-- The search index first, within the member's country. One version of it calls that filter countries_tags and finds
-- nothing under countries, and the next refuses countries_tags. Where it finds nothing, the country is dropped. Where
-- it fails, its older sibling is asked.
create function next_search(p_member users, p_words text, p_searches jsonb) returns jsonb language plpgsql stable as $$
declare
  v_country countries := (select known from countries known where country = country_of(p_member));
  v_tag text := array_to_string(regexp_split_to_array(btrim(folded(v_country.name)), '[^a-z]+'), '-');
  v_last jsonb := p_searches -> -1;
  v_is_refused boolean := v_tag is not null and coalesce(p_searches ->> 0 ~ '^HTTP (400|422|500)$', false);
  -- Not counting one that was refused.
  v_tries integer := jsonb_array_length(p_searches) - v_is_refused::integer;
  v_filter text := case when v_is_refused then ' countries' else ' countries_tags' end;
begin
  if v_tries = 0 or (v_tries = 1 and v_last = '[]' and v_tag is not null) then
    return jsonb_build_object('index', jsonb_build_object(
      'q', p_words || case when v_tries = 0 then coalesce(v_filter || ':"en:' || v_tag || '"', '') else '' end,
      'langs', concat_ws(',', nullif(v_country.language, 'en'), 'en'), 'page_size', '24'));
  elsif v_tries = 1 and jsonb_typeof(v_last) = 'string' then
    return jsonb_build_object('legacy', jsonb_strip_nulls(jsonb_build_object(
      'search_terms', p_words, 'search_simple', '1', 'action', 'process', 'json', '1', 'page_size', '24',
      'sort_by', 'unique_scans_n', 'lc', v_country.language)) || case when v_tag is null then '{}' else
      jsonb_build_object('tagtype_0', 'countries', 'tag_contains_0', 'contains', 'tag_0', v_tag) end);
  end if;
  return null;
end $$;

create function barcode_of_hit(p_code text) returns text language plpgsql as $$
begin
  return (barcode_readings(p_code)).barcode;
exception when sqlstate 'MM000' then
  return null;
end $$;

-- Any one word is enough for the service, so hits are ranked again. A hit is a part of an old record: it never
-- replaces a record, and counts as stale.
create function kept_hits(p_service text, p_words text[], p_hits jsonb) returns text[] language plpgsql as $$
declare
  v_barcodes text[];
begin
  with hits as materialized (
    select distinct on (barcode) barcode, hit, place, product_of(barcode, hit) as product
    from (select barcode_of_hit(coalesce(hit ->> 'code', '')) as barcode, hit, place
          from jsonb_array_elements(p_hits) with ordinality each_hit (hit, place) where place <= 50) coded
    where barcode is not null order by barcode, place),
  ranked as (
    select *, (select count(*) from unnest(p_words) word where word = any (name_words(concat_ws(
                ' ', hit ->> 'product_name', ((product).sold).name, ((product).sold).brand)))) as shared
    from hits where ((product).sold).kcal is not null),
  kept as (
    insert into barcode_products select barcode, p_service, hit, '-infinity' from ranked
    on conflict (barcode, service) do update set product = excluded.product where barcode_products.product is null)
  select coalesce(array_agg(barcode order by shared desc, place), '{}') into v_barcodes from ranked;
  return v_barcodes;
end $$;

create function online_reply(p_member users, p_args jsonb, p_limit integer) returns jsonb language plpgsql as $$
declare
  v_service text := p_args ->> 'service';
  -- Anything else is the index's own syntax.
  v_words text := left(btrim(regexp_replace(lower(normalize(p_args ->> 'query')), '[^[:alnum:]]+', ' ', 'g')), 200);
  v_digest bytea := digest_of(concat(country_of(p_member), ' ', v_words));
  v_searches jsonb := coalesce(p_args -> 'searches', '[]');
  v_barcodes text[] := (select barcodes from product_searches
                        where service = v_service and digest = v_digest and fetched_at > now() - interval '1 day');
  v_ask jsonb := next_search(p_member, v_words, v_searches);
  v_unread text[];
begin
  if coalesce(v_words, '') = '' then
    perform fail('invalid_argument', 'online needs a query: the words of the product''s name.');
  elsif v_service is null then
    return '{"foods": [], "next": "Online look-ups are turned off here. Read the label, and use save_food."}'::jsonb;
  elsif v_barcodes is null then
    if v_ask is not null and may_ask_service(v_service || ' search', 1, 10) then
      return jsonb_build_object('ask', v_ask);
    elsif v_ask is not null or jsonb_typeof(v_searches -> -1) = 'string' then
      perform fail('unavailable', 'Open Food Facts gave no answer (%s). Try again in a minute, or read the label and '
                   'use save_food.',
                   case when v_ask is null then v_searches ->> -1 else 'it allows 10 searches a minute' end);
    end if;
    v_barcodes := kept_hits(v_service, name_words(v_words), v_searches -> -1);
    delete from product_searches where fetched_at <= now() - interval '1 day';
    insert into product_searches values (v_service, v_digest, v_barcodes) on conflict do nothing;
  end if;

  -- Only a whole record has the serving's size.
  perform keep_product(key, v_service, value)
  from jsonb_each(p_args -> 'products') where jsonb_typeof(value) = 'object';
  v_unread := array(select barcode from barcode_products cached
                    where service = v_service
                      and barcode = any (v_barcodes[:least(p_limit, 3)]) and not is_fresh(cached));
  if not p_args ? 'products' and v_unread <> '{}' and may_ask_service(v_service, cardinality(v_unread), 12) then
    return jsonb_build_object('ask', jsonb_build_object('products', (
      select jsonb_object_agg(barcode, (barcode_readings(barcode)).requests[1]) from unnest(v_unread) barcode)));
  end if;
  return jsonb_build_object(
    'foods', (select coalesce(jsonb_agg(product_foods(p_member, cached_product(barcode)) -> 0
                                        || jsonb_build_object('barcode', barcode) order by place), '[]')
              from unnest(v_barcodes[:p_limit]) with ordinality found (barcode, place)),
    'next', case
      when v_barcodes = '{}' then 'No product was found. Try fewer words, or read the label and use save_food.'
      else 'From Open Food Facts contributors (ODbL). Where portions are missing, look the barcode up.' end);
end $$;
