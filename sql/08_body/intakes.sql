-- Micronutrients against the reference intakes.

create function intake_verdict(p_average numeric, p_from_supplements numeric, p_coverage numeric, r reference_intakes)
returns text language sql immutable as $$
  select case when p_average > r.most_amount then 'high'
              when r.most_amount is not null and r.least_amount is null and p_coverage < 1 then 'inconclusive'
              when p_average - p_from_supplements >= r.least_amount then 'adequate'
              when p_average >= r.least_amount then 'low_without_supplements'
              when p_average is null or p_coverage < 0.8 then 'inconclusive'
              when r.least_amount is null then 'adequate' else 'low' end
$$;

create function micronutrient_averages(p_member users, p_days logged_day[], p_parts eaten_part[]) returns jsonb
language plpgsql stable as $$
begin
  return (
    with sets as materialized (
      select (portion).set_id as id, sum((portion).times) as times, sum((portion).kcal) as kcal,
             sum((portion).small_times) as small_times, max((portion).dose) as dose
      from (select unnest(portions) as portion
            from unnest(p_days) day, lateral (select portions from day_totals
                                              where user_id = p_member.id and log_date = day.date offset 0) whole
            where p_parts is null
            union all
            select portion from unnest(p_parts) where date = any (array(select date from unnest(p_days)))) helpings
      group by 1),
    -- A supplement is next to nothing to eat, and yet gives a good part of a day's need of some vitamin or mineral.
    supplements as materialized (
      select id, small_times from sets
      where dose is not null and exists (
        select from micronutrient_values join reference_intakes using (nutrient)
        where set_id = sets.id and life_stage = 'label' and nutrient <> 'sodium' and borrowed = 0
          and amount * dose >= 0.1 * least_amount offset 0)),
    sums as (
      select v.nutrient, ratio(sum(v.amount * s.times), cardinality(p_days)) as average,
             ratio(coalesce(sum(v.amount * supplements.small_times), 0), cardinality(p_days)) as from_supplements,
             ratio(sum(v.amount * s.times * v.borrowed) filter (where v.borrowed > 0), sum(v.amount * s.times))
               as borrowed,
             coalesce(round(ratio(sum(v.coverage * s.kcal), (select sum(kcal) from sets)), 12), 1) as coverage
      from sets s left join supplements using (id),
        lateral (select * from micronutrient_values where set_id = s.id offset 0) v
      group by v.nutrient)
    select jsonb_agg(jsonb_build_object(
      'nutrient', u.nutrient, 'unit', u.unit, 'average', intake_figure(s.average),
      'from_supplements', intake_figure(s.from_supplements), 'borrowed_pct', tenth(100 * s.borrowed),
      'reference_intake', coalesce(r.least_amount, r.most_amount), 'upper_limit', r.most_amount,
      'coverage_pct', tenth(100 * coalesce(s.coverage, 0)),
      'verdict', intake_verdict(s.average, s.from_supplements, case when p_parts is null then s.coverage else 0 end,
                                r))
    order by u.position)
    from reference_intakes r join nutrient_units u using (nutrient) left join sums s using (nutrient)
    where r.life_stage = life_stage(p_member) and (not u.is_rare or s.average is not null));
end $$;
