-- A trend, as it is said.

create function range_text(p_trend trend) returns text language sql stable as $$
  select case when p_trend.first_day = p_trend.last_day then 'on ' || date_text(p_trend.first_day)
    else format('from %s%s to %s', date_text(p_trend.first_day),
                case when p_trend.last_day - p_trend.first_day > 300 then to_char(p_trend.first_day, ' YYYY') end,
                date_text(p_trend.last_day)) end
$$;

-- "2100 kcal and 2400 mg sodium (known for 5 days)". Each count of days is said once, after its last figure.
create function average_text(p_average average, p_trend trend) returns text language plpgsql stable as $$
declare
  v_texts text[] := array[energy_text(coalesce((p_average.nutrients).kcal, 0), (p_trend.tracking).energy_unit)];
  v_days integer[] := '{}'::integer[];
  v_measure nutrient_measure;
begin
  if (p_average.nutrients).kcal is null then
    return v_texts[1];
  end if;
  foreach v_measure in array coalesce(p_trend.spoken, '{}') loop
    v_texts := v_texts || nutrient_text(p_average.nutrients, v_measure);
    v_days := v_days || days_known(p_average, v_measure.nutrient);
  end loop;
  for v_at in 1 .. cardinality(v_days) loop
    continue when v_days[v_at] is null or v_days[v_at] = v_days[v_at + 1];
    v_texts[v_at + 1] := format('%s (%sknown for %s)', v_texts[v_at + 1],
                                case when v_days[v_at] = v_days[v_at - 1] then 'these ' end,
                                counted(v_days[v_at], 'day', 'days'));
  end loop;
  return spoken_list(v_texts);
end $$;

-- What a trend speaks of: the nutrient that was asked about, else what the member watches, else the macros.
create function spoken_measures(p_trend trend, p_traced nutrient_measure) returns nutrient_measure[]
language plpgsql immutable as $$
declare
  v_macros nutrient_measure[];
  v_name text;
begin
  if p_traced.nutrient <> 'kcal' then
    return array[p_traced];
  elsif (p_trend.tracking).named is not null or p_traced.nutrient = 'kcal' then
    return case when p_traced.nutrient is null then (p_trend.tracking).named end;
  end if;
  foreach v_name in array '{protein,carbs,fat}'::text[] loop
    continue when macro_amount(p_trend.total, v_name) is null;
    v_macros := v_macros || row(v_name, v_name, 'g', 1)::nutrient_measure;
  end loop;
  return v_macros;
end $$;

-- p_food and p_gaps are the reply's `food` and `targets`.
create function trend_text(p_trend trend, p_food jsonb, p_gaps jsonb, p_is_of_nutrient boolean) returns text
language plpgsql stable as $$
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
  return format('%s, the average %s was %s, over %s%s.', capitalised(range_text(p_trend)), coalesce(v_meal, 'day'),
                average_text(p_trend.average, p_trend),
                counted(cardinality(p_trend.averaged), 'logged day', 'logged days'),
                (select format(', leaving out %s as unfinished', spoken_few(array_agg(date_text(date)), 2))
                 from (select date from unnest(p_trend.days) except select date from unnest(p_trend.averaged)
                       order by 1 desc) left_out
                 where cardinality(p_trend.days) > cardinality(p_trend.averaged) having count(*) > 0))
    || case when v_gap is null or p_is_of_nutrient then '' else format(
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
                 ('meals_over', 'time', 'over the limit for a meal %s in ' || (p_summary ->> 'meals')),
                 ('meals_under', 'meal', 'under the minimum for a meal at %s'),
                 ('days_unknown', 'day', 'not known in full on %s'),
                 ('meals_unknown', 'meal', 'not known in full at %s'))
      counts (field, noun, wording)
    where (p_summary ->> field)::integer > 0 or field = 'meals_over' and p_summary ->> field is not null));
begin
  return nullif(concat_ws(' ',
    format('%s: ', capitalised(nutrient_title(p_summary ->> 'nutrient'))) || v_told || '.',
    'Highest meals: ' || (
      select string_agg(format('%s on %s had %s %s', replace(meal_type, '_', '-'), date_text(date),
                               spoken_figure(amount), p_summary ->> 'unit'), '; ')
      from jsonb_to_recordset(jsonb_path_query_array(p_summary, '$.highest_meals[0 to 2] ? (@ != null)'))
        as meal (date date, meal_type text, amount numeric)) || '.',
    (select string_agg(format(
       'The week from %s had %s%s %s of %s, %s.', date_text("from"), case when at_least then 'at least ' end,
       spoken_figure(amount), p_summary ->> 'unit', nutrient_title(p_summary ->> 'nutrient'),
       case status when 'unknown' then 'which is not all known' when 'short' then 'short of its minimum'
         else concat(status, ' its limit', ' of ' || max) end), ' ')
     from jsonb_to_recordset(jsonb_path_query_array(p_summary, '$.weeks[last - 3 to last] ? (@ != null)'))
       as week ("from" date, amount numeric, at_least boolean, max numeric, status text))), '');
end $$;

create function limit_breaches_text(p_limits jsonb, p_but text) returns text language plpgsql stable as $$
begin
  if p_limits is null then
    return null;
  end if;
  return (select string_agg(breaches_text(summary), ' ') from jsonb_array_elements(p_limits) summary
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
    case when p_traced ->> 'average_per_week' is not null and p_traced ->> 'weeks' is null then concat(
      'That is ', case when p_traced @> '{"at_least": true}' then 'at least ' end, p_traced ->> 'total', ' ', v_unit,
      ' in all.') end,
    breaches_text(p_traced),
    'Highest in ' || v_title || ': ' || listed_days_text(p_traced -> 'highest_days', v_unit, 3) || '.',
    case when jsonb_array_length(p_traced -> 'lowest_days') > 3 and (p_traced #> '{lowest_days,0,amount}')::numeric > 0
      then 'Lowest: ' || listed_days_text(p_traced -> 'lowest_days', v_unit, 2) || '.' end,
    (select 'By meal: ' || string_agg(format('%s %s%%', replace(key, '_', '-'), round(value::numeric)), ', '
                                      order by value::numeric desc) || '.'
     from jsonb_each(nullif(p_traced -> 'pct_by_meal', 'null')) having count(*) > 1),
    'Most came from ' || spoken_list(array(
      select format('%s (%s%%)', short_name(name), round(amount_pct))
      from jsonb_to_recordset(p_foods) as food (name text, amount_pct numeric)
      where jsonb_array_length(p_foods) > 1 limit 3)) || '.');
end $$;
