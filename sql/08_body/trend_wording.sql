-- A trend, as it is said.

create function range_text(p_trend trend) returns text language sql stable as $$
  select case when p_trend.first_day = p_trend.last_day then 'on ' || date_text(p_trend.first_day)
    else format('from %s%s to %s', date_text(p_trend.first_day),
                case when p_trend.last_day - p_trend.first_day > 300 then to_char(p_trend.first_day, ' YYYY') end,
                date_text(p_trend.last_day)) end
$$;

-- "2100 kcal, 90 g protein and 257 g carbs (over 3 days)": the macros that are known, and all that is watched.
create function average_text(p_average average, p_tracking tracking) returns text language plpgsql stable as $$
declare
  v_texts text[] := array[energy_text(coalesce((p_average.nutrients).kcal, 0), p_tracking.energy_unit)];
  v_labels text[] := '{}'::text[];
  v_measure nutrient_measure;
begin
  foreach v_measure in array p_tracking.named
    || '{"(protein,protein,g,1)","(carbs,carbs,g,1)","(fat,fat,g,1)"}'::nutrient_measure[] loop
    continue when v_measure.label = any (v_labels) or (p_average.nutrients).kcal is null
      or (amount_in(p_average.nutrients, v_measure.label)).amount is null
        and (v_measure = any (p_tracking.named)) is not true;
    v_labels := v_labels || v_measure.label;
    v_texts := v_texts || concat(nutrient_text(p_average.nutrients, v_measure), ' (known for ' || counted(
      (p_average.days_known ->> amount_key(v_measure.label, v_measure.unit))::integer, 'day', 'days') || ')');
  end loop;
  return spoken_list(v_texts);
end $$;

-- p_food and p_gaps are the reply's `food` and `targets`.
create function trend_text(p_trend trend, p_food jsonb, p_gaps jsonb) returns text language plpgsql stable as $$
declare
  v_meal text := replace((p_trend.selection).meal_type, '_', '-');
  v_unit text := (p_trend.tracking).energy_unit;
  v_gap numeric := (p_gaps #>> '{kcal,gap}')::numeric;
begin
  if p_food is not null then
    return case when p_trend.parts = '{}' then format('No such food is logged %s.', range_text(p_trend)) else format(
      '%s, %s on %s came to %s in all.', capitalised(range_text(p_trend)),
      spoken_few(text_list(p_food -> 'names'), 3), counted((p_food -> 'days_eaten')::integer, 'day', 'days'),
      totals_text(p_trend.total, p_trend.tracking)) end;
  elsif p_trend.averaged = '{}' then
    return format('No %s is logged %s.', coalesce(v_meal, 'whole day'), range_text(p_trend));
  end if;
  return format('%s, the average %s was %s, over %s.', capitalised(range_text(p_trend)), coalesce(v_meal, 'day'),
                average_text(p_trend.average, p_trend.tracking),
                counted(cardinality(p_trend.averaged), 'logged day', 'logged days'))
    || case when v_gap is null then '' else format(
         ' That is %s %s the target of %s.', energy_text(abs(v_gap), v_unit),
         case when v_gap < 0 then 'under' else 'over' end, energy_figure((p_gaps #>> '{kcal,target}')::numeric, v_unit))
       end;
end $$;

-- How a nutrient stood against its limits. p_summary is that of nutrient_summary.
create function breaches_text(p_summary jsonb) returns text language plpgsql stable as $$
declare
  v_told text := spoken_list(array(
    select format(wording, counted((p_summary ->> field)::integer, noun, noun || 's'))
    from (values ('days_over', 'day', 'over its limit on %s'), ('days_under', 'day', 'under its minimum on %s'),
                 ('days_within', 'day', 'within its limit on %s'),
                 ('meals_over', 'meal', 'over the limit for a meal at %s of ' || (p_summary ->> 'meals')),
                 ('meals_under', 'meal', 'under the minimum for a meal at %s'),
                 ('days_unknown', 'day', 'not known in full on %s'),
                   ('meals_unknown', 'meal', 'not known in full at %s'))
      counts (field, noun, wording)
    where (p_summary ->> field)::integer > 0 or field = 'meals_over' and p_summary ->> field is not null));
begin
  return format('%s was ', capitalised(nutrient_title(p_summary ->> 'nutrient'))) || v_told || '.';
end $$;

create function limit_breaches_text(p_limits jsonb, p_but text) returns text language plpgsql stable as $$
begin
  if p_limits is null then
    return null;
  end if;
  return (select string_agg(distinct breaches_text(summary), ' ') from jsonb_array_elements(p_limits) summary
          where summary ->> 'nutrient' is distinct from p_but);
end $$;

create function listed_days_text(p_days jsonb, p_unit text, p_most integer) returns text language sql stable as $$
  select string_agg(concat(
    date_text(date), ', ', case when at_least then 'at least ' end, spoken_figure(amount), ' ', p_unit,
    ' (' || (select string_agg(format('%s %s', short_name(food ->> 'name'), spoken_figure((food -> 'amount')::numeric)),
                               ', ') from jsonb_array_elements(foods) food) || ')'), '; ')
  from (select * from jsonb_to_recordset(p_days) as day (date date, amount numeric, at_least boolean, foods jsonb)
        limit p_most) first_days
$$;

-- p_traced and p_foods are the reply's `nutrient` and `top_foods`.
create function traced_text(p_traced jsonb, p_foods jsonb) returns text language plpgsql stable strict as $$
declare
  v_unit text := p_traced ->> 'unit';
  v_title text := nutrient_title(p_traced ->> 'nutrient');
begin
  return concat_ws(' ',
    case when v_unit in ('units', 'drinks') or p_traced ->> 'average_per_week' is not null
      then 'That is ' || (p_traced ->> 'total') || ' ' || v_unit || ' of ' || v_title || ' in all.' end,
    breaches_text(p_traced),
    'Highest in ' || v_title || ': ' || listed_days_text(p_traced -> 'highest_days', v_unit, 3) || '.',
    case when jsonb_array_length(p_traced -> 'lowest_days') > 3
      then 'Lowest: ' || listed_days_text(p_traced -> 'lowest_days', v_unit, 2) || '.' end,
    'Most came from ' || spoken_list(array(
      select format('%s (%s%%)', short_name(name), round(amount_pct))
      from jsonb_to_recordset(p_foods) as food (name text, amount_pct numeric) limit 3)) || '.');
end $$;
