-- Energy and nutrients, as they are said.

create function energy_figure(p_kcal numeric, p_unit text) returns numeric language sql immutable as $$
  select round(case p_unit when 'kj' then p_kcal / kcal_from_kj(1) else p_kcal end)
$$;

create function energy_text(p_kcal numeric, p_unit text) returns text language sql stable as $$
  select energy_figure(p_kcal, p_unit) || case p_unit when 'kj' then ' kJ' else ' kcal' end
$$;

create function energy_unit_of(p_member users) returns text language plpgsql stable as $$
begin
  return coalesce(p_member.energy_unit,
                  (select energy_unit from countries where country = (select country_of(p_member))), 'kcal');
end $$;

create function nutrient_title(p_label text) returns text language sql immutable as $$
  select case p_label when 'kcal' then 'energy' when 'fiber' then 'fibre'
    else regexp_replace(replace(p_label, '_', ' '), '(?<=^vitamin ).*', upper(split_part(p_label, '_', 2))) end
$$;

create function spoken_figure(p_amount numeric) returns numeric language sql immutable as $$
  select trim_scale(round(p_amount, case when abs(p_amount) < 1 then 2 when abs(p_amount) < 10 then 1 else 0 end))
$$;

create function measure_text(p_amount numeric, p_measure nutrient_measure) returns text language sql stable as $$
  select spoken_figure(ratio(p_amount, p_measure.unit_size)) || ' ' || p_measure.unit
$$;

-- "44 g carbs", "at least 900 mg sodium", "no figure for iron".
create function nutrient_text(n nutrients, p_measure nutrient_measure) returns text language plpgsql stable as $$
declare
  v_found nutrient_amount := amount_in(n, p_measure.nutrient);
begin
  if v_found.amount is null then
    return 'no figure for ' || nutrient_title(p_measure.label);
  end if;
  return concat(
    case when v_found.is_partial then 'at least ' end, measure_text(v_found.amount, p_measure),
    case when p_measure.unit in ('units', 'drinks') then ' of' end, ' ', nutrient_title(p_measure.label), case
    when p_measure.label = 'carbs' and has_flag(n.partial, 'unconverted')
      or p_measure.label = 'net_carbs' and has_flag(gap_flags(n), 'holds_fiber') then ' (some fibre is not known)'
    when p_measure.label = 'carbs' and n.polyols_g >= 1 and n.polyols_g >= 0.05 * n.carbs_g
      then format(' (%s g of them polyols)', spoken_figure(n.polyols_g)) end);
end $$;

-- Null for a member who watches nothing.
create function watched_text(n nutrients, p_tracking tracking) returns text language plpgsql stable as $$
declare
  v_texts text[];
  v_measure nutrient_measure;
begin
  if p_tracking.named is null or n.kcal is null then
    return null;
  end if;
  foreach v_measure in array p_tracking.named loop
    -- Most food has neither, which goes without saying.
    continue when v_measure.nutrient in ('alcohol', 'caffeine') and (amount_in(n, v_measure.nutrient)).amount = 0;
    v_texts := v_texts || nutrient_text(n, v_measure);
  end loop;
  return spoken_list(v_texts);
end $$;

-- "400 kcal, with 44 g carbs and 1000 mg sodium".
create function totals_text(n nutrients, p_tracking tracking) returns text language sql stable as $$
  select concat(energy_text(coalesce(tenth(n.kcal), 0), p_tracking.energy_unit),
                ', with ' || watched_text(n, p_tracking))
$$;

-- A sentence that was written in kcal by a stage that does not know the member.
create function in_energy_unit(p_text text, p_unit text) returns text language sql stable as $$
  select case when p_unit = 'kj' then (
    select string_agg(coalesce(energy_text(piece[2]::numeric, p_unit), piece[1]), '')
    from regexp_matches(p_text, '((\d+) kcal|.)', 'g') piece) else p_text end
$$;
