-- One row a food, with its soonest expiry. The lots are shown where their dates or places differ.
create function stock_json(p_member users, p pantry_foods, p_reserved jsonb) returns jsonb language plpgsql stable as $$
begin
  return (
    select jsonb_build_object(
      'food_id', pantry_food_id(p_member, p), 'name', p.name, 'grams', tenth(coalesce(sum(grams), 0)),
      'about', counted_as(p_member, p, sum(grams)), 'place', case when count(distinct place) = 1 then min(place) end,
      'expires', min(use_by), 'expires_is_guess', (array_agg(is_guess order by use_by, is_guess nulls first))[1],
      'days_left', min(use_by) - today_of(p_member),
      'reserved_g', case when p_reserved ? p.food_key
                         then tenth(least((p_reserved -> p.food_key)::numeric, coalesce(sum(grams), 0))) end,
      'lots', case when count(*) > 1 then jsonb_agg(jsonb_build_object(
        'grams', tenth(grams), 'expires', use_by, 'expires_is_guess', is_guess, 'place', place) order by use_by) end)
    from (select coalesce(expires, guessed_expiry) as use_by, nullif(guessed_expiry is not null, false) as is_guess,
                 place, sum(grams) as grams
          from pantry_lots where pantry_food_id = p.id and grams > 0 group by 1, 2, 3) lots);
end $$;

create function batch_json(p_member users, p_row foods) returns jsonb language sql stable as $$
  select jsonb_build_object(
    'food_id', 'batch_' || p_row.id, 'name', food -> 'name', 'servings', tenth(servings * share_left(p_row)),
    'pct', tenth(100 * share_left(p_row)), 'place', coalesce(p_row.place, 'fridge'),
    'expires', batch_use_by(p_member, p_row), 'expires_is_guess', nullif(p_row.expires is null, false),
    'days_left', batch_use_by(p_member, p_row) - today_of(p_member))
  from latest_version(p_row.id)
$$;

create function batch_spoken(p_batch jsonb) returns text language sql immutable as $$
  select format('%s (%s left)', p_batch ->> 'name', case trim_scale((p_batch ->> 'servings')::numeric)
    when 1 then '1 serving'
    else coalesce(trim_scale((p_batch ->> 'servings')::numeric) || ' servings',
                  round((p_batch ->> 'pct')::numeric) || '%') end)
$$;

create function pantry_text(p_stock jsonb, p_batches jsonb, p_query text) returns text language plpgsql stable as $$
begin
  return (
    select coalesce('In stock: ' || spoken_few(array_agg(amount_spoken(food)) filter (where food ? 'grams'), 5) || '.',
                    case when p_query is null then 'No ingredients are in stock.' else 'None of that is in stock.' end)
      || coalesce(' Cooked: ' || spoken_few(array_agg(batch_spoken(food)) filter (where food ? 'pct'), 3) || '.', '')
      || coalesce(' Past its date: ' || spoken_few(array_agg(name) filter (where days_left < 0 and not is_guess), 3)
                  || '.', '')
      || coalesce(' Probably past its best: '
                  || spoken_few(array_agg(name) filter (where days_left < 0 and is_guess), 3) || '.', '')
      || coalesce(' Use soon: ' || spoken_few(array_agg(name) filter (where days_left between 0 and 2), 3) || '.', '')
    from jsonb_array_elements(p_stock || coalesce(p_batches, '[]')) food,
      lateral (select food ->> 'name' as name, (food ->> 'days_left')::integer as days_left,
                      food @> '{"expires_is_guess": true}' as is_guess) dated);
end $$;

create function spending_text(p_spending jsonb) returns text language sql stable as $$
  select format('From %s to %s: %s spent, %s worth eaten and %s wasted%s%s.', p_spending ->> 'from',
    p_spending ->> 'to', money_text((p_spending -> 'spent')::numeric, p_spending ->> 'currency'),
    case when p_spending -> 'unpriced' <> 'null' then 'at least ' else '' end
      || money_text((p_spending -> 'eaten')::numeric, p_spending ->> 'currency'),
    money_text((p_spending -> 'wasted')::numeric, p_spending ->> 'currency'),
    ', most of all ' || (p_spending #>> '{most_wasted,0,name}'),
    '. That leaves out what has no price: ' || spoken_few(array(
      select distinct short_name(name) from unnest(text_list(nullif(p_spending -> 'unpriced', 'null'))) name), 3))
$$;

create function macromcp_api.get_pantry(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_query text := p_args ->> 'query';
  v_concept text := case when v_query is not null then concept_named(v_query) end;
  v_range record := parse_range(p_args, today_of(v_member), 30);
  v_reserved jsonb := reserved_stock(v_member);
  v_spending jsonb := case when p_args @> '{"include": ["spending"]}' or p_args ?| '{from,to}'
                           then spending_json(v_member, v_range.first_day, v_range.last_day) end;
  v_batches jsonb := (
    select jsonb_agg(batch_json(v_member, pot) order by id) from foods pot
    where household_id = v_member.household_id and kind = 'batch' and share_left(pot) >= 0.005
      and (v_query is null or holds_words(name_keys[1], name_words(v_query))));
  v_stock jsonb;
begin
  select coalesce(jsonb_agg(stock order by stock ->> 'expires', lower(name)), '[]') into v_stock
  from (select name, stock_json(v_member, food, v_reserved) as stock from pantry_foods food
        where household_id = v_member.household_id and grams_in_stock(id) >= 0.05
          and (v_query is null or holds_words(name_key(name), name_words(v_query)) or food_id = v_query
               or holds_words(name_key(name), name_words(concept_name(v_concept)))
               or food_key in (select stock_key from readings where concept = v_concept)) offset 0) stocked;
  return stamped(v_member, jsonb_build_object(
    'stock', v_stock, 'batches', v_batches,
    'spending', v_spending || jsonb_build_object(
      'unpriced', (nullif(text_list(nullif(v_spending -> 'unpriced', 'null')), '{}'))[:20]),
    'say', case
    when v_spending is not null then spending_text(v_spending)
    when v_stock = '[]' and v_batches is null and v_query is null then 'The pantry is empty.'
    else pantry_text(v_stock, v_batches, v_query) end));
end $$;

grant execute on function macromcp_api.get_pantry to macromcp_member;
