-- Averages over days. An unknown figure is never a zero.

-- A partial day is in no average. Nor is a day that is not over, unless there is nothing else or it is today
-- and marked.
create function averaged_days(p_days logged_day[], p_today date) returns logged_day[] language plpgsql immutable as $$
declare
  v_finished logged_day[] := '{}'::logged_day[];
  v_unfinished logged_day[] := '{}'::logged_day[];
  v_day logged_day;
begin
  foreach v_day in array coalesce(p_days, '{}') loop
    continue when v_day.status = 'partial';
    if v_day.date > p_today or (v_day.date = p_today and v_day.status is null) then
      v_unfinished := v_unfinished || v_day;
    else
      v_finished := v_finished || v_day;
    end if;
  end loop;
  return case when cardinality(v_finished) > 0 then v_finished else v_unfinished end;
end $$;

create function total_of_days(p_days logged_day[]) returns nutrients language plpgsql immutable as $$
begin
  if coalesce(cardinality(p_days), 0) <= 1 then
    return p_days[1].nutrients;
  end if;
  return (select total(nutrients) from unnest(p_days));
end $$;

create function mean_kcal(p_days logged_day[]) returns numeric language sql immutable as $$
  select ratio(coalesce((total_of_days(p_days)).kcal, 0), cardinality(p_days))
$$;

-- Does every day with food have what p_total has, and all of its protein, carbs and fat?
create function are_alike(p_days logged_day[], p_total nutrients) returns boolean language plpgsql immutable as $$
declare
  v_day logged_day;
  n nutrients;
begin
  foreach v_day in array p_days loop
    n := v_day.nutrients;
    continue when n.kcal is null;
    if n.partial & partial_bits('protein carbs fat') > 0
       or num_nulls(n.protein_g, n.carbs_g, n.fat_g, n.fiber_g, n.sugar_g)
            > num_nulls(p_total.protein_g, p_total.carbs_g, p_total.fat_g, p_total.fiber_g, p_total.sugar_g)
       or p_total.alcohol_g is not null and macro_amount(n, 'alcohol') is null then
      return false;
    end if;
    for v_at in 1 .. coalesce(cardinality(n.watched), 0) loop
      if n.watched[v_at].amount is null and p_total.watched[v_at].amount is not null then
        return false;
      end if;
    end loop;
  end loop;
  return true;
end $$;

-- The mean of each figure over the days that have it. Nearly all food has protein, carbs and fat, so a day that has one
-- of them for only some of its food is left out too, unless every day is such. A fast is a zero for all.
create function means_of(p_days logged_day[], p_total nutrients)
returns table (label text, amount numeric, is_partial boolean, days bigint) language sql immutable as $$
  with figures as (
    select (one).*, bool_or(not (one).is_partial) over (partition by (one).label) as is_ever_whole
    from (select case when (day.nutrients).kcal is not null then amount_in(day.nutrients, label) end as one
          from unnest(p_days) day,
            unnest('{kcal,protein,carbs,fat,fiber,sugar,alcohol}' || array(select label from unnest(p_total.watched)))
              label offset 0) cells
    where (one).amount is not null)
  select label, ratio(sum(amount), count(*) + fasts), bool_or(is_partial), count(*) + fasts
  from figures, (select count(*) as fasts from unnest(p_days) where (nutrients).kcal is null) unfed
  where not (is_partial and is_ever_whole and label in ('protein', 'carbs', 'net_carbs', 'fat'))
  group by label, fasts
$$;

create function uneven_average(p_days logged_day[], p_total nutrients) returns average language plpgsql immutable as $$
begin
  return (
    with means as materialized (select * from means_of(p_days, p_total)),
    watched as (select label, unit, means.amount, means.is_partial is not false as is_partial, ordinality
                from unnest(p_total.watched) with ordinality left join means using (label))
    select row(row(
      max(amount) filter (where label = 'kcal'), max(amount) filter (where label = 'protein'),
      max(amount) filter (where label = 'carbs'), max(amount) filter (where label = 'fat'),
      max(amount) filter (where label = 'fiber'), max(amount) filter (where label = 'sugar'),
      max(amount) filter (where label = 'alcohol' and p_total.alcohol_g is not null),
      p_total.partial & ~partial_bits('protein carbs fat fiber sugar alcohol')
        | coalesce(bit_or(flag(label)) filter (where is_partial), 0), null, null, null,
      (select array_agg(row(label, unit, amount, is_partial)::nutrient_amount order by ordinality) from watched)),
      jsonb_object_agg(amount_key(label, coalesce((select unit from watched where label = means.label), 'g')), days)
        filter (where days < cardinality(p_days) and (label <> 'alcohol' or p_total.alcohol_g is not null)))::average
    from means);
end $$;

-- p_total saves adding the days up.
create function daily_average(p_days logged_day[], p_total nutrients default null) returns average
language plpgsql immutable as $$
begin
  p_total := coalesce(p_total, total_of_days(p_days));
  return case when are_alike(p_days, p_total) then row(divided(p_total, cardinality(p_days)), null)::average
              else uneven_average(p_days, p_total) end;
end $$;

-- Null if every day has it.
create function days_known(p_average average, p_nutrient text) returns integer language sql immutable as $$
  select (p_average.days_known
          ->> amount_key(p_nutrient, coalesce((amount_in(p_average.nutrients, p_nutrient)).unit, 'g')))::integer
$$;

create function average_json(p_average average) returns jsonb language plpgsql stable as $$
begin
  return case when p_average.days_known is null then totals_json(p_average.nutrients)
    else totals_json(p_average.nutrients) || jsonb_build_object('days_known', p_average.days_known) end;
end $$;
