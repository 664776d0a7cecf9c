-- The export's files, each as rows of cells with its header first.

-- A spreadsheet runs text that starts like a formula, and one that parts cells at semicolons or tabs ignores quotes
-- within a line. The apostrophes come off again on import.
create function inert(p_text text) returns text language sql immutable as $$
  select regexp_replace(case when p_text ~ '^[''"[:space:]]*[=+@＝＋＠－-]|^''*[\t\r]' then '''' || p_text else p_text end,
                        '([;\t])(?=[''" ]*[=+@＝＋＠－-])', '\1''', 'g')
$$;

-- Enough places for a column's sum to be the diary's total.
create function exported(p_value numeric) returns text language sql immutable as $$
  select trim_scale(round(p_value, 9))::text
$$;

create function wall_cells(p_instant timestamptz, p_zone text) returns text[] language sql stable as $$
  select array[to_char(p_instant at time zone p_zone, 'YYYY-MM-DD HH24:MI:SS'), p_zone]
$$;

create function nutrient_titles() returns text[] language sql immutable as $$
  select '{Calories (kcal),Protein (g),Carbs (g),Fat (g),Fiber (g),Sugar (g),Alcohol (g),Incomplete}'::text[]
$$;

-- How a row's carbs are counted: the member's way, unless the fibre that it would take is not known.
create function carbs_basis(p_tracked nutrients, p_is_without_fiber boolean) returns text language sql immutable as $$
  select case when p_tracked.carbs_g is null then null
              when p_is_without_fiber <> (p_tracked.fiber_g is null and has_flag(p_tracked.partial, 'unconverted'))
                then 'without_fiber' else 'with_fiber' end
$$;

create function exported_food(p_member users, p_first date, p_last date) returns setof text[] language sql stable as $$
  select '{Date,Local time,Time zone,Meal,Meal type,Item,Ingredient,Amount eaten,Unit,Grams}'::text[]
    || nutrient_titles() || '{Source,Estimated,Note,Log id}'::text[]
    || array(select replace(replace(initcap(nutrient), '_Fat', ' fat'), '_', ' ') || ' (' || unit || ')'
             from nutrient_units order by position) || '{Polyols (g),Carbs basis}'::text[]
  union all (
  select m.log_date::text || wall_cells(l.eaten_at, l.timezone) || array[
    inert(m.name), m.type, inert(i.name), inert(g.name),
    exported(g.units_eaten), inert(g.unit), exported(g.unit_grams * g.units_eaten),
    exported((n).kcal), exported((n).protein_g), exported((shown).carbs_g), exported((n).fat_g),
    exported((n).fiber_g), exported((n).sugar_g),
    exported((n).alcohol_g), array_to_string(incomplete_names(n), ' '), g.source, g.estimated::text,
    inert(l.note), 'log_' || l.id]
    || array(select exported(round((v.amounts -> nutrient)::numeric * g.unit_share * g.units_eaten, 6))
             from unnest(array(select nutrient from nutrient_units order by position)) nutrient)
    || array[exported((n).polyols_g), carbs_basis(shown, (way).is_without_fiber)]
  from (select row(counts_without_fiber(p_member), null, null, null, null)::tracking as way offset 0) counted,
    meals m, lateral (select * from live_logs where meal_id = m.id offset 0) l,
    lateral (select * from log_items where log_id = l.id offset 0) i,
    lateral (select *, nutrients_of(g) as n, tracked(nutrients_of(g), way, null) as shown from item_ingredients g
             where log_id = l.id and item_position = i.position offset 0) g,
    lateral (select jsonb_object_agg(nutrient, amount) as amounts from micronutrient_values
             where set_id = g.micronutrient_set_id) v
  where m.user_id = p_member.id and m.log_date between p_first and p_last
  order by m.log_date, l.eaten_at, l.id, i.position, g.position)
$$;

create function exported_days(p_member users, p_first date, p_last date) returns setof text[] language sql stable as $$
  select '{Date}'::text[] || nutrient_titles() || '{Day status,Carbs basis}'::text[]
  union all
  select array[date::text, t ->> 'kcal', t ->> 'protein_g', t ->> 'carbs_g', t ->> 'fat_g',
               t ->> 'fiber_g', t ->> 'sugar_g', t ->> 'alcohol_g',
               array_to_string(incomplete_names(nutrients), ' '), status,
               case when t ? 'carbs_unconverted' then 'mixed' else carbs_basis(nutrients, way.is_without_fiber) end]
  from tracking_of(p_member) way, unnest(logged_days(p_member, p_first, p_last, way)), totals_json(nutrients) t
$$;

create function exported_measurements(p_member users, p_first date, p_last date) returns setof text[]
language sql stable as $$
  select '{Date,Local time,Time zone,Measurement,Value,Unit,Pounds}'::text[]
  union all (
  select log_date::text || wall_cells(measured_at, timezone) || array[kind, exported(value), unit, exported(pounds)]
  from measurements
  where user_id = p_member.id and not removed and log_date between p_first and p_last
  order by log_date, measured_at, id)
$$;

create function exported_sets(p_member users, p_first date, p_last date) returns setof text[] language sql stable as $$
  select '{Date,Local time,Time zone,Exercise,Reps,Weight,Weight unit,Seconds,Distance (m),RPE,Warm-up}'::text[]
    || '{Burned (kcal)}'::text[]
  union all (
  select log_date::text || wall_cells(performed_at, timezone)
    || array[inert(exercise), reps::text, exported(weight), unit, exported(seconds), exported(distance_m),
             exported(rpe), warmup::text, exported(kcal)]
  from training_sets where user_id = p_member.id and not removed and log_date between p_first and p_last
  order by performed_at, id)
$$;

create function macromcp_api.export_rows(p_member_id bigint, p_args jsonb) returns setof text[]
language plpgsql stable as $$
declare
  v_member users := member(p_member_id);
  v_range record := parse_range(p_args, today_of(v_member), 1);
  v_first date := case when p_args ->> 'from' is null then '1989-01-01' else v_range.first_day end;
  v_last date := case when p_args ->> 'to' is null then 'infinity' else v_range.last_day end;
begin
  case p_args ->> 'file'
    when 'food' then return query select exported_food(v_member, v_first, v_last);
    when 'days' then return query select exported_days(v_member, v_first, v_last);
    when 'measurements' then return query select exported_measurements(v_member, v_first, v_last);
    when 'sets' then return query select exported_sets(v_member, v_first, v_last);
  end case;
end $$;

grant execute on function macromcp_api.export_rows to macromcp_member;
