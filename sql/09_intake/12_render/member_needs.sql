-- What the model should send for this member, beyond what it sends for anyone. No allergy or condition is named.

-- The fields of `nutrition` that their watched nutrients rest on, other than those that every food has.
create function wanted_fields(p_tracking tracking) returns table (nutrient text, field text) language sql stable as $$
  select wanted, amount_key(wanted, (measure).unit)
  from unnest(p_tracking.named) with ordinality, replace(nutrient, 'net_carbs', 'fiber') wanted, known_measures()
  where (measure).label = wanted and wanted not in ('protein', 'carbs', 'fat', 'alcohol')
  group by wanted, (measure).unit order by min(ordinality)
$$;

-- A line for the description of log_food.
create function needs_text(p_member users) returns text language plpgsql stable as $$
declare
  v_tracking tracking := tracking_of(p_member);
  v_fields text[] := array(select field from wanted_fields(v_tracking))
    || array(select 'any polyols_g' from unnest(v_tracking.named) where nutrient = 'net_carbs');
  -- Some clients cut a description at 2,048 characters.
  v_fitting integer := (select max(most) from generate_series(1, cardinality(v_fields)) most
                        where length(array_to_string(v_fields[:most], ', ')) <= 75);
begin
  return concat_ws(' ',
    (select format('This user lives in %s (%s), whose labels give carbs %s fibre.', name, country,
                   split_part(carbs, '_', 1))
     from countries where country = country_of(p_member)),
    'In nutrition also send ' || spoken_few(v_fields, v_fitting) || case
      when 'sodium_mg' = any (v_fields) then '; eaten out, send nutrition for plain foods too.' else '.' end,
    case when p_member.allergies is not null then 'Always send allergens.' end);
end $$;

create function missing_figures_text(p_tracking tracking, p_entry entry) returns text
language plpgsql stable as $$
begin
  if p_tracking.named is null then
    return null;
  end if;
  return (
    select format(' This user watches what %s lacked: send %s in nutrition where you can.',
                  spoken_few(array_agg(distinct quoted(part.name)), 3), spoken_list(array_agg(distinct field)))
    from unnest(p_entry.ingredients) part, wanted_fields(p_tracking) wanted, nutrient_in(wanted.nutrient, part) known
    where known.coverage < 1 and part.unit_share is not null having count(*) > 0);
end $$;
