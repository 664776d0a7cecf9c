-- What the files of yazio-exporter leave to be worked out.

-- The app gives a food's figures for one gram, millilitre or portion.
create function multiply_by_amounts() returns void language plpgsql as $$
begin
  update import_rows
  set (kcal, protein_g, carbs_g, fat_g, fiber_g, sugar_g, alcohol_g)
        = (kcal * amount, protein_g * amount, carbs_g * amount, fat_g * amount, fiber_g * amount, sugar_g * amount,
           alcohol_g * amount),
      micronutrients = array(select trim_scale(unnest(micronutrients::numeric[]) * amount))::text;
end $$;

-- It asks for the last reading on each date, so one weigh-in is written on every day until the next.
create function drop_carried_readings() returns text[] language plpgsql as $$
declare
  v_dropped bigint;
begin
  delete from import_rows today using import_rows yesterday
  where (yesterday.kind, yesterday.amount, yesterday.log_date) = (today.kind, today.amount, today.log_date - 1);
  get diagnostics v_dropped = row_count;
  return array['Readings left out as repeats of the day before: ' || nullif(v_dropped, 0) || '.'];
end $$;
