-- One maintenance figure: the formula and the diary, each counting by how sure it is.

create function blended(p_one estimate, p_other estimate) returns estimate language sql immutable as $$
  select row(sum(value / error ^ 2) / sum(1 / error ^ 2), 1 / sqrt(sum(1 / error ^ 2)))::estimate
  from unnest(array[p_one, p_other]) where value is not null
$$;

-- Without those that are 3% from their neighbours: a slip, or someone else on the scales.
create function credible_weigh_ins(p_user_id bigint, p_first date, p_last date) returns weigh_in[]
language plpgsql stable as $$
declare
  v_all weigh_in[] := weigh_ins(p_user_id, p_first, p_last, null);
begin
  return array(
    select v_all[place] from generate_subscripts(v_all, 1) place,
      lateral (select percentile_disc(0.5) within group (order by kg) as kg
               from (select kg from unnest(v_all) order by abs(date - v_all[place].date), date limit 5) nearest) usual
    where abs(v_all[place].kg - usual.kg) <= 0.03 * usual.kg order by place);
end $$;

-- The expenditure that best explains the weigh-ins by what was eaten before each, by generalised least squares.
-- p_earlier_kcal is the intake of the week before; without it the member is taken to have eaten at maintenance.
create function fitted_expenditure(p_days logged_day[], p_weigh_ins weigh_in[], p_earlier_kcal float8)
returns estimate language plpgsql stable as $$
declare
  c_kcal_per_kg constant float8 := kcal_per_kg();
  -- Water follows intake: this many kg for each kcal a day, with this share still to come after a day.
  c_water_kg constant float8 := 0.001;
  c_water_lag constant float8 := 0.75;
  -- The share of a day's noise on the scales that is still there the next.
  c_persistence constant float8 := 0.5;
  -- The standard deviation, in kg, of the water that this leaves unexplained.
  v_water_doubt float8 := case when p_earlier_kcal is null then 0.5 else 0.2 end;
begin
  return (
    with logged as materialized (select date, coalesce((nutrients).kcal, 0)::float8 as kcal from unnest(p_days)),
    span as (select min(date) as first_day, max(date) - min(date) as length, avg(kcal) as mean from logged),
    intake as materialized (
      select first_day + shift as date, coalesce(kcal, mean) as kcal
      from span cross join generate_series(0, length) shift left join logged on logged.date = first_day + shift),
    -- unexplained = a starting weight + spent x expenditure + settled x further water + noise
    points as materialized (
      select weighed.date, kg::float8, settled,
             kg - eaten / c_kcal_per_kg - c_water_kg * (lately - coalesce(p_earlier_kcal, 0) * settled) as unexplained,
             -days / c_kcal_per_kg - case when p_earlier_kcal is null then c_water_kg * settled else 0 end as spent
      from unnest(p_weigh_ins) weighed,
        lateral (select count(*) as days, 1 - c_water_lag ^ count(*) as settled, coalesce(sum(kcal), 0) as eaten,
                        coalesce(sum(kcal * (1 - c_water_lag) * c_water_lag ^ (weighed.date - intake.date - 1)), 0)
                          as lately
                 from intake where intake.date < weighed.date) before),
    -- The member's own scatter, beside eight weigh-ins' worth of the usual 0.6% of body weight.
    noise as (
      select (8 * (0.006 * avg(kg)) ^ 2 + regr_syy(unexplained, spent) * (1 - coalesce(regr_r2(unexplained, spent), 0)))
             / (6 + count(*)) as variance
      from points),
    paired as (
      select *, coalesce(c_persistence ^ (date - lag(date) over by_date), 0) as carried
      from points window by_date as (order by date)),
    -- What each weigh-in adds to the one before, whose noise it partly shares.
    news as materialized (
      select 1 / (variance * (1 - carried ^ 2)) as weight, 1 - carried as start,
             unexplained - carried * lag(unexplained, 1, 0::float8) over by_date as unexplained,
             spent - carried * lag(spent, 1, 0::float8) over by_date as spent,
             settled - carried * lag(settled, 1, 0::float8) over by_date as settled
      from paired, noise window by_date as (order by date)),
    means as (
      select sum(weight * start * unexplained) / sum(weight * start ^ 2) as unexplained,
             sum(weight * start * spent) / sum(weight * start ^ 2) as spent,
             sum(weight * start * settled) / sum(weight * start ^ 2) as settled
      from news),
    centred as (
      select weight, news.unexplained - start * means.unexplained as unexplained,
             news.spent - start * means.spent as spent, news.settled - start * means.settled as settled
      from news, means),
    sums as (
      select sum(weight * spent ^ 2) as spent_spent, sum(weight * spent * settled) as spent_water,
             sum(weight * settled ^ 2) + 1 / v_water_doubt ^ 2 as water_water,
             sum(weight * spent * unexplained) as spent_fit, sum(weight * settled * unexplained) as water_fit
      from centred)
    select row((spent_fit - spent_water * water_fit / water_water) / information, 1 / sqrt(information))::estimate
    from sums, lateral (select spent_spent - spent_water ^ 2 / water_water as information) water_taken_out
    where information > 1e-10);
end $$;

create function diary_maintenance(p_member users, p_days logged_day[], out figure estimate, out weigh_ins integer)
language plpgsql stable as $$
declare
  v_first date := (select min(date) from unnest(p_days));
  v_last date := (select max(date) from unnest(p_days));
  v_weigh_ins weigh_in[] := credible_weigh_ins(p_member.id, v_first - 1, v_last + 1);
  v_span float8 := v_last - v_first + 1;
  v_unlogged float8 := v_span - cardinality(p_days);
  v_fit estimate;
begin
  weigh_ins := cardinality(v_weigh_ins);
  if cardinality(p_days) < 3 or weigh_ins < 2 then
    return;
  end if;
  v_fit := fitted_expenditure(p_days, v_weigh_ins, mean_kcal(
    averaged_days(logged_days(p_member, v_first - 7, v_first - 1, null), today_of(p_member)))::float8);
  -- Unlogged days may each be 500 kcal from the mean, and all of them 400 to one side. Nor is any diary exact.
  figure := row(v_fit.value, sqrt(v_fit.error ^ 2 + v_unlogged * (500 / v_span) ^ 2 + (400 * v_unlogged / v_span) ^ 2
                                  + 40 ^ 2));
end $$;

create function best_maintenance(p_member users) returns upkeep language plpgsql stable as $$
declare
  v_kg numeric := trend_kg(p_member.id, today_of(p_member));
  v_resting numeric := case when age_of(p_member) >= 18 then resting_kcal(p_member, v_kg) end;
  v_training record := recent_training(p_member, v_kg);
  v_formula_kcal numeric := v_resting * activity_factor(coalesce(p_member.activity, 'light')) + v_training.kcal;
  v_assumed text[] := array_remove(array[
    case when p_member.sex is null then 'a figure midway between the sexes' end,
    case when p_member.activity is null then 'light activity' end], null);
  v_formula estimate := row(v_formula_kcal, v_formula_kcal * (0.12 + 0.03 * cardinality(v_assumed)));
  v_best upkeep;
  v_diary record;
  v_found estimate;
  v_blend estimate;
  v_is_too_low boolean;
begin
  v_best.days := (full_days(p_member)).days;
  v_diary := diary_maintenance(p_member, v_best.days);
  v_found := v_diary.figure;
  v_is_too_low := v_found.value + v_found.error < coalesce(0.8 * v_resting, 700);
  if v_is_too_low or (v_formula_kcal is null and v_found.error > 0.15 * v_found.value) then
    v_found := null;
  end if;
  v_blend := blended(v_formula, v_found);
  if v_blend.value is null then
    v_best.missing := '{"what the formula lacks, or two weeks or more of logged days and weigh-ins"}'::text[];
    return v_best;
  end if;
  v_best.kcal := round(v_blend.value::numeric);
  v_best.error := v_blend.error;
  v_best.diary_share := coalesce((v_blend.error / v_found.error) ^ 2, 0);
  v_best.workings := concat_ws(' ',
    'The formula gives ' || round(v_formula_kcal) || ' kcal'
      || coalesce(', assuming ' || spoken_list(v_assumed), '') || '.',
    case when v_found.value is not null then format(
           '%s fully logged days and %s weigh-ins give %s, allowing for water, and count for %s%%.',
           cardinality(v_best.days), v_diary.weigh_ins, round(v_found.value), round(100 * v_best.diary_share))
         when v_is_too_low then 'The diary gives less than a body spends at rest, so food must be missing from it, '
           'and it is not counted.'
         else 'The diary will count once it has 3 fully logged days with 2 weigh-ins.' end);
  return v_best;
end $$;

create function best_maintenance_json(p_best upkeep) returns jsonb language sql stable as $$
  select jsonb_build_object(
    'kcal', p_best.kcal, 'low', round(p_best.kcal - 1.96 * p_best.error),
    'high', round(p_best.kcal + 1.96 * p_best.error), 'diary_pct', round(100 * p_best.diary_share),
    'workings', p_best.workings, 'missing', p_best.missing)
$$;
