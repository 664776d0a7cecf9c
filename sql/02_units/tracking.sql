-- Totals in a member's own terms: their carbs, their unit of energy and the nutrients that they watch.

-- Every nutrient in its own unit, and salt as a way to count sodium.
create function known_measures() returns table (measure nutrient_measure, is_micro boolean) language sql stable as $$
  select row(nutrient, nutrient, unit, 1)::nutrient_measure, false from macronutrients
  union all select row(nutrient, nutrient, unit, 1)::nutrient_measure, true from nutrient_units
  union all select row('sodium', 'salt', 'g', 400)::nutrient_measure, true
$$;

-- Those with a limit that stands or is yet to start.
create function limited_labels(p_member users) returns text[] language plpgsql stable as $$
begin
  return array(
    select distinct label from nutrient_limits standing
    where user_id = p_member.id and coalesce(least_amount, most_amount) is not null and not exists (
      select from nutrient_limits later
      where (later.user_id, later.nutrient, later.period) = (standing.user_id, standing.nutrient, standing.period)
        and later.weekday in (0, standing.weekday)
        and later.from_date > standing.from_date and later.from_date <= today_of(p_member))
    order by label);
end $$;

create function with_watched(p_tracking tracking, p_labels text[]) returns tracking language plpgsql stable as $$
begin
  select array_agg(measure order by place) filter (where place is not null and (measure).label <> 'kcal'),
         array_agg(measure order by place) filter (where is_micro),
         p_tracking.derived || array_agg(measure order by place)
           filter (where (measure).label in ('net_carbs', 'polyols'))
  into p_tracking.named, p_tracking.micros, p_tracking.derived
  from known_measures(), array_position(p_labels, (measure).label) place
  where place is not null or (measure).label = 'sodium' and 'salt' = any (p_labels);
  return p_tracking;
end $$;

-- Someone who limits their drinks hears of alcohol in drinks.
create function with_drinks(p_tracking tracking, p_user_id bigint) returns tracking language plpgsql stable as $$
begin
  p_tracking.named := array(
    select coalesce((select row(nutrient, label, unit, unit_size)::nutrient_measure from nutrient_limits
                     where user_id = p_user_id and nutrient = measure.nutrient and unit in ('units', 'drinks')
                     order by from_date desc limit 1), measure)
    from unnest(p_tracking.named) measure);
  return p_tracking;
end $$;

-- p_also is watched for this call alone.
create function tracking_of(p_member users, p_also text[] default null) returns tracking language plpgsql stable as $$
declare
  v_country text := country_of(p_member);
  v_tracking tracking;
  v_has_limits boolean;
begin
  select coalesce(p_member.carbs, carbs) is not distinct from 'without_fiber',
         coalesce(p_member.energy_unit, energy_unit, 'kcal'),
         exists (select from nutrient_limits where user_id = p_member.id)
  into v_tracking.is_without_fiber, v_tracking.energy_unit, v_has_limits
  from (select) always left join countries on country = v_country;
  if v_tracking.energy_unit = 'kj' then
    v_tracking.derived := array[row('kcal', 'kj', 'kj', kcal_from_kj(1))::nutrient_measure];
  end if;
  p_also := p_member.watch || case when v_has_limits then limited_labels(p_member) end || p_also;
  if p_also <> '{}' then
    v_tracking := with_watched(v_tracking, p_also);
  end if;
  return case when v_has_limits and 'alcohol' = any (p_also) then with_drinks(v_tracking, p_member.id)
              else v_tracking end;
end $$;

-- One of the figures that every amount of food has room for. Null for a micronutrient, or where it is not known.
create function macro_amount(n nutrients, p_nutrient text) returns numeric language sql immutable as $$
  select case p_nutrient when 'kcal' then n.kcal when 'protein' then n.protein_g when 'carbs' then n.carbs_g
    when 'fat' then n.fat_g when 'fiber' then n.fiber_g when 'sugar' then n.sugar_g
    when 'available_carbs' then n.available_g when 'net_carbs' then n.available_g - coalesce(n.idle_polyols_g, 0)
    when 'polyols' then coalesce(n.polyols_g, case when n.carbs_g = 0 then 0 end)
    when 'alcohol' then coalesce(n.alcohol_g, case
      when has_flag(n.partial, 'no_alcohol') and not has_flag(n.partial, 'alcohol') then 0 end) end
$$;

create function macro_has_gaps(n nutrients, p_nutrient text) returns boolean language sql immutable as $$
  select n.partial & coalesce(flag(case when p_nutrient like '%carbs' then 'carbs' else p_nutrient end), 0) > 0
$$;

-- A stored total as the member sees it. p_micros are the amounts of the tracking's `micros`.
create function tracked(n nutrients, p_tracking tracking, p_micros nutrient_amount[]) returns nutrients
language plpgsql immutable as $$
declare
  v_measure nutrient_measure;
  v_amount numeric;
begin
  if n.kcal is null then
    return n;
  elsif p_tracking.is_without_fiber then
    n.partial := n.partial | flag_if(has_flag(gap_flags(n), 'holds_fiber'), 'unconverted');
    n.carbs_g := n.available_g;
  elsif has_flag(n.partial, 'given_without_fiber') then
    n.partial := n.partial | flag_if(has_flag(gap_flags(n), 'lacks_fiber'), 'unconverted');
  end if;
  n.watched := p_micros;
  if p_tracking.derived is not null then
    foreach v_measure in array p_tracking.derived loop
      v_amount := ratio(macro_amount(n, v_measure.nutrient), v_measure.unit_size);
      n.watched := n.watched || row(v_measure.label, v_measure.unit, v_amount,
                                    v_amount is null or macro_has_gaps(n, v_measure.nutrient))::nutrient_amount;
    end loop;
  end if;
  return n;
end $$;

-- Any one figure of a tracked total. With no food at all it is zero.
create function amount_in(n nutrients, p_label text) returns nutrient_amount language plpgsql immutable as $$
declare
  v_one nutrient_amount;
begin
  if n.kcal is null then
    return row(p_label, null, 0, false)::nutrient_amount;
  end if;
  foreach v_one in array coalesce(n.watched, '{}') loop
    if v_one.label = p_label then
      return v_one;
    end if;
  end loop;
  return row(p_label, null, macro_amount(n, p_label),
             macro_amount(n, p_label) is null or macro_has_gaps(n, p_label))::nutrient_amount;
end $$;
