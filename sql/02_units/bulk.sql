-- A weight or a volume that the server worked out, in ounces for a member who uses them.
create function bulk_text(p_grams numeric, p_ml numeric, p_in_ounces boolean) returns text
language plpgsql stable as $$
begin
  return case
    when p_in_ounces and p_ml >= ml_in('fl_oz') then tenth(p_ml / ml_in('fl_oz')) || ' fl oz'
    when p_ml is not null then round(p_ml) || ' ml'
    when p_in_ounces and p_grams >= 10 * grams_in('oz') then round(p_grams / grams_in('oz')) || ' oz'
    when p_in_ounces and p_grams >= grams_in('oz') then tenth(p_grams / grams_in('oz')) || ' oz'
    when p_grams < 1 then trim_scale(round(p_grams, 2)) || ' g' else round(p_grams) || ' g' end;
end $$;

create function uses_ounces(p_member users) returns boolean language sql stable as $$
  select coalesce(p_member.weight_unit = 'lb', country_of(p_member) = 'US', false)
$$;

-- To the nearest half. Null for less than that.
create function cups_remark(p_ml numeric) returns text language plpgsql stable as $$
declare
  v_cups numeric := trim_scale(round(2 * p_ml / ml_in('cup')) / 2);
begin
  return case when v_cups > 1 then format(' (%s cups)', v_cups) when v_cups = 1 then ' (a cup)'
              when v_cups > 0 then ' (half a cup)' end;
end $$;
