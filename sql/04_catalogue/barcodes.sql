create function has_check_digit(p_code text) returns boolean language plpgsql immutable as $$
begin
  return (select sum(digit::integer * (3 - 2 * (n % 2))) % 10 = 0
          from unnest(string_to_array(reverse(p_code), null)) with ordinality as digits (digit, n));
end $$;

create function expanded_upc_e(p_code text) returns text language sql immutable as $$
  select left(p_code, 1) || case
    when substr(p_code, 7, 1) <= '2' then substr(p_code, 2, 2) || substr(p_code, 7, 1) || '0000' || substr(p_code, 4, 3)
    when substr(p_code, 7, 1) = '3' then substr(p_code, 2, 3) || '00000' || substr(p_code, 5, 2)
    when substr(p_code, 7, 1) = '4' then substr(p_code, 2, 4) || '00000' || substr(p_code, 6, 1)
    else substr(p_code, 2, 5) || '0000' || substr(p_code, 7, 1) end || right(p_code, 1)
$$;

-- A barcode as 13 digits, and the spellings to ask the service for. Eight digits can be
-- UPC-E or EAN-8, so where UPC-E checks, both spellings are tried.
create function barcode_readings(p_text text, out barcode text, out requests text[]) language plpgsql as $$
declare
  v_digits text := translate(plain_text(p_text), ' -', '');
  v_short text := lpad(ltrim(v_digits, '0'), 8, '0');
begin
  if v_digits !~ '^[0-9]{7,14}$' or ltrim(v_digits, '0') = '' then
    perform fail('invalid_argument', 'barcode: %s is not the 8, 12 or 13 digits under the bars.', quoted(p_text));
  end if;
  if char_length(ltrim(v_digits, '0')) > 8 then
    barcode := lpad(ltrim(v_digits, '0'), greatest(13, char_length(ltrim(v_digits, '0'))), '0');
    requests := case when has_check_digit(v_digits) then array[barcode] end;
  elsif v_short < '2' and has_check_digit(expanded_upc_e(v_short)) then
    barcode := '0' || expanded_upc_e(v_short);
    requests := array[barcode, v_short];
  elsif has_check_digit(v_short) then
    barcode := lpad(v_short, 13, '0');
    requests := array[v_short];
  end if;
  if requests is null then
    perform fail('invalid_argument', 'barcode: %s has the wrong check digit, so a digit was misread. Read it again.',
                 quoted(p_text));
  end if;
end $$;

create function cached_product(p_barcode text) returns product language plpgsql stable as $$
begin
  return (select product_of(barcode, product) from barcode_products where barcode = p_barcode and product is not null
          order by fetched_at desc limit 1);
end $$;

create function product_by_id(p_food_id text) returns food language plpgsql stable as $$
declare
  v_product product := cached_product(split_part(p_food_id, '_', 2));
begin
  return case p_food_id when (v_product.sold).food_id then v_product.sold
                        when (v_product.prepared).food_id then v_product.prepared end;
end $$;

-- A powder is weighed or spooned, and its drink is poured or served. So is a glass of a concentrate's.
create function form_measured_in(p_food food, p_unit units, p_amount numeric) returns food language plpgsql stable as $$
declare
  v_prepared food;
begin
  if not starts_with(p_food.food_id, 'barcode_') or p_unit.kind = 'weight' or p_food.shares ? p_unit.unit then
    return p_food;
  end if;
  v_prepared := (cached_product(split_part(p_food.food_id, '_', 2))).prepared;
  return case when v_prepared.shares ? p_unit.unit or v_prepared.per = '100ml' and case
      when p_food.per <> '100ml' then p_unit.unit in ('ml', 'cl') or coalesce(p_unit.ml, p_unit.usual_ml) > 25
      else p_amount * coalesce(p_unit.ml, p_unit.usual_ml) >= 150 and v_prepared.kcal < p_food.kcal / 2 end
    then v_prepared else p_food end;
end $$;

-- Open Food Facts allows about 15 product reads and 10 searches a minute.
create function may_ask_service(p_service text, p_requests integer, p_most integer) returns boolean
language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtext('macromcp barcodes'), 0);
  delete from barcode_requests where sent_at < now() - interval '1 minute';
  if (select count(*) from barcode_requests where service = p_service) + p_requests > p_most then
    return false;
  end if;
  insert into barcode_requests (service) select p_service from generate_series(1, p_requests);
  return true;
end $$;

-- p_answer is the product, or false if there is none.
create function keep_product(p_barcode text, p_service text, p_answer jsonb) returns void language sql as $$
  insert into barcode_products (barcode, service, product) values (p_barcode, p_service, nullif(p_answer, 'false'))
  on conflict (barcode, service)
  do update set product = coalesce(excluded.product, barcode_products.product), fetched_at = now()
$$;

create function is_fresh(p_cached barcode_products) returns boolean language sql stable as $$
  select coalesce(p_cached.fetched_at > now() - case when p_cached.product is null then interval '1 day'
                                                     else interval '90 days' end, false)
$$;

create function product_foods(p_member users, p_product product) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_agg(food_json(p_member, tracking_of(p_member), form)
                           || jsonb_build_object('doubts', nullif(p_product.doubts, '{}')))
          from unnest(array[p_product.sold, p_product.prepared]) form where food_id is not null);
end $$;

-- The server calls this up to twice. If the reply has `ask`, it requests those codes and calls again with `answer`:
-- the product, false if there is none, or a string that says why the service did not answer.
create function barcode_reply(p_member users, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_code record := barcode_readings(p_args ->> 'barcode');
  v_barcode text := v_code.barcode;
  v_service text := p_args ->> 'service';
  v_answer jsonb := p_args -> 'answer';
  v_saved food := household_food((select f from foods f
                                  where household_id = p_member.household_id and barcode = v_barcode and not removed
                                  order by id desc limit 1));
  v_cached barcode_products;
  v_found jsonb;
begin
  if v_saved.food_id is not null then
    return jsonb_build_object('foods', jsonb_build_array(food_json(p_member, tracking_of(p_member), v_saved)));
  elsif jsonb_typeof(v_answer) in ('object', 'boolean') then
    perform keep_product(v_barcode, v_service, v_answer);
  end if;
  select * into v_cached from barcode_products where barcode = v_barcode and service = coalesce(v_service, service)
  order by product is null, fetched_at desc limit 1;

  if v_service is not null and v_answer is null and not is_fresh(v_cached) then
    if may_ask_service(v_service, cardinality(v_code.requests), 15) then
      return jsonb_build_object('ask', v_code.requests);
    end if;
    v_answer := to_jsonb('it allows 15 look-ups a minute'::text);
  end if;
  if v_cached.product is null and jsonb_typeof(v_answer) = 'string' then
    perform fail('unavailable', 'Open Food Facts gave no answer (%s). '
                 'Try again in a minute, or read the label and use save_food.', v_answer #>> '{}');
  elsif v_cached.product is null then
    return '{"foods": [], "next": "No food is known for this barcode. '
           'Read the label, and use save_food with the barcode."}'::jsonb;
  end if;
  v_found := product_foods(p_member, product_of(v_barcode, v_cached.product));
  return jsonb_build_object('foods', v_found, 'next', 'From Open Food Facts contributors (ODbL).' ||
    case when v_found -> 0 ? 'missing' or v_found #>> '{0,doubts}' is not null
         then ' Some figures are missing; to add them, read the label and use save_food with the barcode.'
         else '' end);
end $$;
