create function target_names() returns text[] language sql immutable as $$
  select '{kcal,protein_g,carbs_g,fat_g,fiber_g,water_ml,steps,weight,week_kcal}'::text[]
$$;

-- The latest setting that covers a weekday. Of two from one date, the one for that weekday wins.
create function target_for(p_user_id bigint, p_name text, p_date date, p_weekday integer) returns setof targets
language sql stable as $$
  select * from targets
  where user_id = p_user_id and name = p_name and from_date <= p_date and weekday in (0, p_weekday)
  order by from_date desc, weekday desc limit 1
$$;

create function target_on(p_user_id bigint, p_name text, p_date date) returns setof targets language sql stable as $$
  select * from target_for(p_user_id, p_name, p_date, extract(isodow from p_date)::integer)
$$;

create function macro_names() returns text[] language sql immutable as $$
  select (target_names())[2:4]
$$;

-- The grams that a macro's rule comes to on a day.
create function ruled_grams(p_target targets, p_date date) returns numeric language plpgsql stable as $$
declare
  v_kcal numeric := kcal_target(p_target.user_id, p_date);
begin
  if starts_with(p_target.rule, 'g_per_') then
    return round(p_target.value * trend_kg(p_target.user_id, p_date) / kg_in(right(p_target.rule, 2)));
  elsif p_target.rule = 'pct' then
    return round(v_kcal * p_target.value / 100 / kcal_per_gram(p_target.name));
  end if;
  return (select round((v_kcal - least(sum(kcal), v_kcal)) / kcal_per_gram(p_target.name))
          from (select target_value(other, p_date) * kcal_per_gram(other.name) as kcal
                from unnest(macro_names()) macro, target_on(p_target.user_id, macro, p_date) other
                where other.rule is distinct from 'rest') others
          having count(kcal) = 2);
end $$;

create function target_value(p_target targets, p_date date) returns numeric language sql stable as $$
  select case when p_target.rule is null then p_target.value else ruled_grams(p_target, p_date) end
$$;

create function macro_rule_text(p_rule text, p_value numeric) returns text language sql stable as $$
  select case p_rule when 'pct' then p_value || '% of energy' when 'rest' then 'the rest of the energy'
                     else p_value || ' ' || replace(p_rule, '_', ' ') end
$$;

create function targets_json(p_user_id bigint, p_date date, p_energy_unit text default null) returns jsonb
language plpgsql stable as $$
declare
  v_targets jsonb;
  v_weight_unit text;
  v_water_unit text;
  v_added numeric;
begin
  select jsonb_strip_nulls(jsonb_object_agg(t.name, target_value(t, p_date))),
         max(t.unit) filter (where t.name = 'weight'), max(t.unit) filter (where t.name = 'water_ml')
  into v_targets, v_weight_unit, v_water_unit
  from unnest(target_names() || '{training_kcal}') wanted, target_on(p_user_id, wanted, p_date) t
  where t.value is not null;
  if v_targets ? 'training_kcal' then
    v_added := training_added(p_user_id, p_date);
    v_targets := jsonb_strip_nulls(v_targets || jsonb_build_object(
      'training_kcal', v_added, 'kcal', (v_targets -> 'kcal')::numeric + v_added));
  end if;
  if v_weight_unit is not null then
    v_targets := v_targets || jsonb_strip_nulls(jsonb_build_object(
      'weight_unit', v_weight_unit,
      'weight_text', stones_text((v_targets -> 'weight')::numeric * kg_in(v_weight_unit), v_weight_unit)));
  end if;
  if p_energy_unit = 'kj' and v_targets ? 'kcal' then
    v_targets := v_targets || jsonb_build_object('kj', energy_figure((v_targets -> 'kcal')::numeric, 'kj'));
  end if;
  if v_water_unit is not null then
    v_targets := v_targets
      || jsonb_build_object('water_fl_oz', tenth((v_targets -> 'water_ml')::numeric / ml_in(v_water_unit)));
  end if;
  return coalesce(v_targets, '{}');
end $$;

create function target_rules_json(p_user_id bigint, p_date date) returns jsonb language plpgsql stable as $$
begin
  return (select jsonb_object_agg(name, macro_rule_text(rule, value))
          from unnest(macro_names()) macro, target_on(p_user_id, macro, p_date) where rule is not null);
end $$;

-- The mean daily energy target of the week from p_date, as the settings of that date stand.
create function usual_kcal_target(p_user_id bigint, p_date date) returns numeric language plpgsql stable as $$
begin
  return (select avg(value) from standing_targets(p_user_id, 'kcal', p_date));
end $$;

-- For each day of the week, the setting that stands on p_date.
create function standing_targets(p_user_id bigint, p_name text, p_date date) returns setof targets
language sql stable as $$
  select standing.* from generate_series(1, 7) day, target_for(p_user_id, p_name, p_date, day) standing
$$;

-- How far the trend is from the target weight. Empty with no trend.
create function weight_to_go_json(p_user_id bigint, p_date date, p_targets jsonb) returns jsonb
language plpgsql stable as $$
declare
  v_unit text := p_targets ->> 'weight_unit';
  v_kg numeric := (p_targets -> 'weight')::numeric * kg_in(v_unit) - trend_kg(p_user_id, p_date);
begin
  return case when v_kg is null then '{}' else jsonb_build_object(
    'weight', shown_weight(v_kg, v_unit), 'weight_unit', v_unit, 'weight_text', stones_text(v_kg, v_unit)) end;
end $$;

-- Negative when over. A nutrient that the day's foods leave unknown has no remainder either.
create function remaining_json(p_user_id bigint, p_date date, p_targets jsonb, p_eaten nutrients, p_water_ml numeric)
returns jsonb language plpgsql stable as $$
declare
  v_used jsonb;
  v_left jsonb;
begin
  if p_targets = '{}' then
    return p_targets;
  end if;
  v_used := to_jsonb(case when p_eaten.kcal is null then scaled(0, 0, 0, 0, 0, 0, 0, 0, 0, 0) else p_eaten end)
    || jsonb_build_object('water_ml', p_water_ml);
  if p_targets ?| '{kj,water_fl_oz}' then
    v_used := v_used || jsonb_build_object('kj', coalesce(p_eaten.kcal, 0) / kcal_from_kj(1),
                                           'water_fl_oz', p_water_ml / ml_in('fl_oz'));
  end if;
  if p_targets ? 'steps' then
    v_used := v_used || jsonb_build_object('steps', coalesce(steps_on(p_user_id, p_date), 0));
  end if;
  if p_targets ? 'week_kcal' then
    v_used := v_used || jsonb_build_object('week_kcal', coalesce(p_eaten.kcal, 0) + (
      select coalesce((total(nutrients)).kcal, 0) from day_totals
      where user_id = p_user_id and log_date between monday_of(p_date) and monday_of(p_date) + 6
        and log_date <> p_date));
  end if;
  select coalesce(jsonb_object_agg(key, tenth(value::numeric - (v_used ->> key)::numeric)), '{}') into v_left
  from jsonb_each(p_targets) where v_used ? key;
  if p_targets ? 'weight' then
    v_left := v_left || weight_to_go_json(p_user_id, p_date, p_targets);
  end if;
  if incomplete_names(p_eaten) is not null then
    v_left := v_left || (select jsonb_build_object('incomplete', jsonb_agg(name))
                         from unnest(incomplete_names(p_eaten)) name where p_targets ? name);
  end if;
  return jsonb_strip_nulls(v_left);
end $$;

-- What is set for particular weekdays or has yet to start, which today's targets alone would not show.
create function schedule_json(p_member users) returns jsonb language plpgsql stable as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'from', from_date, 'weekdays', weekdays, 'target', name, 'value', grams, 'rule', macro_rule_text(rule, value))
      order by from_date, name), '[]')
    from (select from_date, name, value, rule, max(target_value(t, next_date)) as grams,
                 array_agg(to_char(date '2024-01-01' + (weekday - 1), 'dy') order by weekday)
                   filter (where weekday > 0) as weekdays
          from targets t, greatest(from_date, today_of(p_member)) as earliest,
            lateral (select earliest + case when weekday = 0 then 0
                       else (weekday - extract(isodow from earliest)::integer + 7) % 7 end as next_date) coming
          where user_id = p_member.id and name <> 'training_kcal' and (from_date > today_of(p_member) or not exists (
                  select from targets later
                  where later.user_id = t.user_id and later.name = t.name and later.weekday in (0, t.weekday)
                    and later.from_date > t.from_date and later.from_date <= today_of(p_member)))
            and exists (select from targets o
                        where o.user_id = t.user_id and o.name = t.name
                          and (o.weekday > 0 or o.from_date > today_of(p_member)))
          group by from_date, name, value, rule, weekday > 0) settings);
end $$;

-- For each nutrient with a target: how the averaged days compare with the target that each of them had.
create function target_gaps_json(p_user_id bigint, p_days logged_day[]) returns jsonb language plpgsql stable as $$
declare
  v_gaps jsonb := '{}'::jsonb;
  v_last targets;
  v_is_steady boolean;
  v_bit integer;
  v_is_raised boolean := exists (select from targets where user_id = p_user_id and name = 'training_kcal');
begin
  for v_last in
    select latest.* from unnest((target_names())[:5]) wanted, lateral (
      select * from targets
      where user_id = p_user_id and name = wanted and from_date <= p_days[cardinality(p_days)].date
      order by from_date desc, weekday desc limit 1) latest
  loop
    -- Most ranges have one setting throughout, which saves a look-up a day.
    v_is_steady := v_last.weekday = 0 and v_last.from_date <= p_days[1].date and v_last.value is not null;
    v_bit := partial_bits(v_last.name);
    v_gaps := v_gaps || (
      select case when count(*) = 0 then '{}' else jsonb_build_object(v_last.name, jsonb_build_object(
        'days', count(*), 'target', tenth(avg(target)), 'average', tenth(avg(eaten)),
        'gap', tenth(ratio(sum(eaten) - sum(target), count(*))), 'sd', tenth(stddev_samp(eaten)),
        'days_on_target', count(*) filter (
          where eaten >= 0.9 * target and (v_last.name in ('protein_g', 'fiber_g') or eaten <= 1.1 * target)))) end
      from (select case when v_is_raised and v_last.name = 'kcal' then kcal_target(p_user_id, date)
                        when v_is_steady then target_value(v_last, date)
                        else (select target_value(t, date) from target_on(p_user_id, v_last.name, date) t
                              where t.value is not null) end as target,
                   case when (n).kcal is null then 0 else case v_last.name when 'kcal' then (n).kcal
                     when 'protein_g' then (n).protein_g when 'carbs_g' then (n).carbs_g when 'fat_g' then (n).fat_g
                     else (n).fiber_g end end as eaten
            from (select date, nutrients as n from unnest(p_days)) day
            -- A day on which some food lacks the nutrient would look short of it.
            where v_bit = 0 or coalesce((n).partial, 0) & v_bit = 0 offset 0) days
      where eaten is not null and target is not null);
  end loop;
  return nullif(v_gaps, '{}');
end $$;
