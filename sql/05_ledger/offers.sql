-- "We each had half": a draft left in a housemate's diary. It holds the shared foods and nothing else of the sender's.

-- Each member's id and fraction. Someone of another household reads as someone who does not exist. A guest has no
-- diary to leave a draft in.
create function sharers_of(p_member users, p_shares jsonb, p_guests text[]) returns jsonb language plpgsql as $$
declare
  v_found jsonb := '{}'::jsonb;
  v_share jsonb;
  v_id bigint;
begin
  for v_at in 0 .. jsonb_array_length(p_shares) - 1 loop
    v_share := p_shares -> v_at;
    select user_id into v_id from housemates
    where household_id = p_member.household_id and user_id <> p_member.id
      and lower(username) = lower(normalize(btrim(v_share ->> 'member')));
    continue when not found and lower(btrim(v_share ->> 'member')) = any (p_guests);
    if not found then
      perform fail('not_found', 'shared_with[%s].member: nobody else in this household has that name. %s',
                   v_at::text, (
        select coalesce('There is: ' || string_agg(username, ', ' order by user_id) || '.', 'The user is alone in it.')
        from housemates where household_id = p_member.household_id and user_id <> p_member.id));
    end if;
    perform parse_fraction(v_share ->> 'fraction', format('shared_with[%s].fraction', v_at));
    v_found := v_found || jsonb_build_object(v_id, v_share);
  end loop;
  return v_found;
end $$;

-- The items that the sender had a part of, or all if there is none, at the housemate's fraction of each.
create function share_of(p_entry entry, p_fraction text) returns entry language plpgsql as $$
declare
  v_fraction record := parse_fraction(p_fraction, 'shared_with.fraction');
  v_has_parts boolean := exists (select from unnest(p_entry.items) where numerator < denominator);
  v_share entry;
  v_item log_items;
  v_part item_ingredients;
begin
  foreach v_item in array p_entry.items loop
    continue when v_has_parts and v_item.numerator >= v_item.denominator;
    if p_fraction is not null then
      v_item.counted := least(greatest(ratio(v_item.counted * v_item.denominator * v_fraction.numerator,
                                             v_item.numerator * v_fraction.denominator), 1e-6), 1e14);
      v_item.numerator := v_fraction.numerator;
      v_item.denominator := v_fraction.denominator;
    end if;
    select null, null::int4range, false into v_item.said, v_item.said_span, v_item.from_photo;
    v_share.items := v_share.items || v_item;
    for v_part in select * from unnest(p_entry.ingredients) where item_position = v_item.position loop
      v_part.units_eaten := ratio(v_part.amount * v_item.numerator, v_item.denominator);
      v_part.food_id := case when not starts_with(v_part.food_id, 'past_') then v_part.food_id end;
      select null, null::text[], null, null::figure
      into v_part.memory_key, v_part.confirmed, v_part.confirmed_unit, v_part.confirmed_size;
      v_share.ingredients := v_share.ingredients || v_part;
    end loop;
  end loop;
  v_share.staging_id := gen_random_uuid();
  v_share.placement := p_entry.placement;
  v_share.placement.meal_id := null;
  v_share.placement.meal_name := usual_meal_name((p_entry.placement).meal_type);
  v_share.content_hash := content_hash(v_share.ingredients);
  select p_entry.from_pantry, false, '{}'::text[], p_entry.planned_meal_id
  into v_share.from_pantry, v_share.says_again, v_share.not_logged, v_share.planned_meal_id;
  return v_share;
end $$;

-- Returns a remark for the sender.
create function leave_offers(p_member users, p_entry entry) returns text[] language plpgsql as $$
declare
  v_remarks text[] := '{}'::text[];
  v_sharer record;
  v_share entry;
  v_foods text;
begin
  for v_sharer in select key::bigint as id, value from jsonb_each(p_entry.shared_with) loop
    continue when not exists (select from housemates where user_id = v_sharer.id);
    v_share := share_of(p_entry, v_sharer.value ->> 'fraction');
    v_foods := (select left(string_agg(name, ', '), 250) from unnest(v_share.items));
    v_share.utterance := format('Shared by %s: %s', p_member.username, v_foods);
    insert into drafts (staging_id, user_id, entry, problems, offer)
    select v_share.staging_id, v_sharer.id, to_jsonb(v_share), '[]', jsonb_build_object(
      'from', p_member.username, 'micronutrients', jsonb_agg((
        select to_jsonb(kept) from micronutrient_set_json(part.micronutrient_set_id) kept) order by ordinality))
    from unnest(v_share.ingredients) with ordinality part;
    v_remarks := v_remarks || format('%s waits in %s''s diary until they confirm it', v_foods,
                                     v_sharer.value ->> 'member');
  end loop;
  return v_remarks;
end $$;

-- An offer gets the member's own day, and their own sets of micronutrients.
create function as_own(p_member users, p_entry entry, p_offer jsonb) returns entry language plpgsql as $$
declare
  v_known jsonb;
begin
  if p_offer is null then
    return p_entry;
  end if;
  for v_at in 1 .. cardinality(p_entry.ingredients) loop
    v_known := jsonb_strip_nulls(p_offer -> 'micronutrients' -> (v_at - 1));
    p_entry.ingredients[v_at].micronutrient_set_id :=
      micronutrient_set(p_member, v_known -> 'amounts', v_known -> 'coverage', v_known -> 'borrowed');
  end loop;
  p_entry.placement.log_date :=
    log_date_of((p_entry.placement).eaten_at, (p_entry.placement).timezone, p_member.rollover_hour);
  return p_entry;
end $$;
