-- Storing targets, and noticing those that cannot all hold.

-- The call's own targets, as rows without their dates. A null value is one to clear.
create function named_targets(p_member users, p_args jsonb, p_from date) returns targets[]
language plpgsql stable as $$
declare
  v_weight record := given_weight(p_member, p_args, 'weight');
  v_named targets[] := array(
    select row(p_member.id, name, p_from, 0,
               case name when 'weight' then v_weight.value else (p_args -> field)::numeric end,
               case name when 'weight' then v_weight.unit end, rule)::targets
    from unnest(target_names()) name, unnest('{null,pct,g_per_kg,g_per_lb}'::text[]) rule,
      lateral (select coalesce(regexp_replace(name, '_g$', '_') || rule, name) as field) spelled
    where p_args ? field and (rule is null or name = any (macro_names()))
    union all
    select row(p_member.id, 'kcal', p_from, 0, round(kcal_from_kj((p_args -> 'kj')::numeric), 2), null, null)::targets
    where p_args ? 'kj'
    union all
    select row(p_member.id, 'water_ml', p_from, 0, tenth((p_args -> 'water_fl_oz')::numeric * ml_in('fl_oz')), 'fl_oz',
               null)::targets
    where p_args ? 'water_fl_oz');
  v_twice text := (select name from unnest(v_named) group by name having count(*) > 1 limit 1);
begin
  if v_twice is not null then
    perform fail('invalid_argument', '%s: it is given in more than one way. | Send it as the user said it.', v_twice);
  elsif exists (select from unnest(v_named) where name = any (text_list(p_args -> 'clear'))) then
    perform fail('invalid_argument', 'clear: it names a target that this call also sets. | Send one or the other.');
  elsif exists (select from unnest(v_named) where rule like 'g_per%') and trend_kg(p_member.id, 'infinity') is null then
    perform fail('invalid_argument', 'A target by body weight needs one. | Ask for it, and call log_measurement.');
  elsif p_args ?& '{week_kcal,weekdays}' then
    perform fail('invalid_argument', 'week_kcal: it is for the whole week. | Send it without weekdays.');
  end if;
  return v_named || array(select row(p_member.id, name, p_from, 0, null, null, null)::targets
                          from unnest(target_names()) name where name = any (text_list(p_args -> 'clear')));
end $$;

-- When carbs were the rest and are now given, fat takes that over, unless it is a fixed figure.
create function heir_of_the_rest(p_user_id bigint, p_named targets[], p_from date) returns targets[]
language sql stable as $$
  select array(select row(user_id, name, p_from, 0, 0, null, 'rest')::targets from target_on(p_user_id, 'fat_g', p_from)
               where rule is not null and (select rule from target_on(p_user_id, 'carbs_g', p_from)) = 'rest'
                 and (select bool_or(name = 'carbs_g' and value is not null) and not bool_or(name = 'fat_g')
                      from unnest(p_named)))
$$;

create function everyday_target(p_user_id bigint, p_name text, p_date date) returns setof targets
language sql stable as $$
  select * from targets where user_id = p_user_id and name = p_name and weekday = 0 and from_date <= p_date
  order by from_date desc limit 1
$$;

-- Returns what the user should know of the settings around these.
create function store_targets(p_user_id bigint, p_targets targets[], p_from date, p_weekdays integer[]) returns text
language plpgsql as $$
declare
  v_set text[] := array(select name from unnest(p_targets) where value is not null);
  v_ended text;
begin
  if p_weekdays = '{}' then
    select string_agg(distinct t.name, ', ') into v_ended
    from unnest(v_set) wanted, generate_series(0, 6) ahead, target_on(p_user_id, wanted, p_from + ahead) t
    where t.weekday > 0 and t.from_date < p_from;
    delete from targets
    where user_id = p_user_id and from_date = p_from
      and name in (select name from unnest(p_targets) where value is null);
    -- A weekday that only follows the target for every day goes on following it.
    delete from targets t
    where user_id = p_user_id and from_date = p_from and weekday > 0 and name = any (v_set)
      and value is not distinct from (select value from everyday_target(p_user_id, t.name, p_from));
  end if;
  insert into targets (user_id, name, from_date, weekday, value, unit, rule)
  select p_user_id, given.name, p_from, chosen.weekday, coalesce(given.value, everyday.value),
         coalesce(given.unit, everyday.unit), coalesce(given.rule, everyday.rule)
  from unnest(p_targets) given cross join unnest(coalesce(nullif(p_weekdays, '{}'), '{0}')) as chosen (weekday)
    -- A weekday whose own target is cleared goes back to the one for every day.
    left join everyday_target(p_user_id, given.name, p_from) everyday on chosen.weekday > 0 and given.value is null
  on conflict (user_id, name, from_date, weekday)
    do update set value = excluded.value, unit = excluded.unit, rule = excluded.rule;
  if exists (select from unnest(p_targets) where rule = 'pct') and usual_kcal_target(p_user_id, p_from) is null then
    perform fail('invalid_argument', 'A share of energy needs an energy target. | Send kcal or per_week with it.');
  end if;
  return nullif(concat_ws(' ',
    'This ends the separate weekday targets for ' || v_ended || '; set them again from this date to keep them.',
    (select 'A later setting takes over on ' || min(from_date) || '.' from targets
     where user_id = p_user_id and name = any (v_set) and from_date > p_from)), '');
end $$;

create function conflicts_on(p_user_id bigint, p_date date, p_is_without_fiber boolean) returns setof text
language plpgsql stable as $$
declare
  v_targets jsonb := targets_json(p_user_id, p_date);
  v_kcal numeric := (v_targets -> 'kcal')::numeric;
begin
  return query
  select format('the macros are worth %s kcal beside an energy target of %s', round(sum(kcal)), v_kcal)
  from (select (v_targets -> macro)::numeric * kcal_per_gram(macro) as kcal from unnest(macro_names()) macro) worth
  having sum(kcal) > 1.05 * v_kcal or (count(kcal) = 3 and sum(kcal) < 0.9 * v_kcal)
  union all
  select format('%s g of fibre is more than the %s g of carbs that it is part of',
                v_targets -> 'fiber_g', v_targets -> 'carbs_g')
  where v_targets -> 'fiber_g' > v_targets -> 'carbs_g' and not p_is_without_fiber
  union all
  select format('the %s target of %s is outside the limit on %s',
                replace(name, '_g', ''), target, nutrient_title(label))
  from limits_on(p_user_id, p_date),
    lateral (select case nutrient when 'kcal' then nutrient when 'net_carbs' then 'carbs_g'
                                  else nutrient || '_g' end as name) named,
    lateral (select (v_targets -> name)::numeric as target) stated,
    -- Few people eat more fibre than this.
    lateral (select case when nutrient = 'net_carbs' and not p_is_without_fiber
                      then coalesce((v_targets -> 'fiber_g')::numeric, 50) else 0 end as uncounted) allowed
  where period = 'day' and (target - uncounted > most_amount * unit_size or target < least_amount * unit_size);
end $$;

create function conflicts_text(p_user_id bigint, p_from date, p_is_without_fiber boolean) returns text
language plpgsql stable as $$
declare
  v_daily numeric := round(7 * usual_kcal_target(p_user_id, p_from));
begin
  return 'These targets cannot all hold: ' || spoken_few(array(
    select conflicts_on(p_user_id, p_from + ahead, p_is_without_fiber) from generate_series(0, 6) ahead
    union
    select format('the daily targets come to %s kcal a week beside a budget of %s', v_daily, value)
    from target_on(p_user_id, 'week_kcal', p_from) where not is_near(value, v_daily, 0.05) and value + v_daily > 0
    order by 1), 3) || '. One of them needs changing.';
end $$;
