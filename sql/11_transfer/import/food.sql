-- Staged food rows, brought to the shape of an ingredient.

-- "0.25 Cup" is a quarter of a cup. A unit that is no weight or volume stays as written, and weighs nothing.
create function imported_unit(p_text text, p_country text, out times numeric, out unit text, out key text)
language plpgsql stable as $$
declare
  v_parts text[] := regexp_match(p_text, '^([0-9]{1,4}(?:\.[0-9]{1,4})?) ?([[:alpha:] .]+)$');
begin
  times := 1;
  unit := p_text;
  if v_parts[1]::numeric > 0 and name_words(v_parts[2]) <> '{}'
     and not is_counted(unit_key(v_parts[2], p_country, 'unit')) then
    times := v_parts[1]::numeric;
    unit := v_parts[2];
  end if;
  key := case when plain_text(unit) !~ '[0-9]' and name_words(unit) <> '{}' then unit_key(unit, p_country, 'unit')
              else name_key(unit) end;
end $$;

-- What makes two rows of one day the same food. The meal is no part of it, since either app can move or rename one.
create function food_content(p_name_key text, p_amount numeric, p_kcal numeric) returns text
language sql immutable as $$
  select p_name_key || array[round(round(p_amount, 6), 2), round(round(p_kcal, 6), 1)]::text
$$;

-- 0 for a day's total, 1 for a meal's, 2 for a food.
create function detail_of(p_holds_totals boolean, p_name_key text) returns integer language sql immutable as $$
  select case when not p_holds_totals then 2 when p_name_key = 'day total' then 0 else 1 end
$$;

-- Cronometer always gives total carbs. Other apps hold what their users copied from labels.
create function format_omits_fiber(p_format text, p_is_members_way boolean) returns boolean language sql immutable as $$
  select p_is_members_way and not starts_with(p_format, 'cronometer')
$$;

-- An export of ours says how its carbs are counted, or at least which rows are the reference's. The energy of a day's
-- or a meal's total tells nothing, since its foods may differ.
create function imported_figures(n nutrients, p_basis text, p_is_total boolean, p_usually_omits boolean)
returns nutrients language plpgsql immutable as $$
begin
  return with_fiber_in_carbs(n, case
    when p_basis in ('with_fiber', 'reference', 'without_fiber') then p_basis = 'without_fiber'
    when p_is_total then p_usually_omits else omits_fiber(n, null, true, p_usually_omits) end);
end $$;

create function prepare_food(p_member users, p_file imported_files, p_columns jsonb) returns void language plpgsql as $$
declare
  v_columns text := encode(digest_of(p_columns::text), 'hex');
  v_omits_fiber boolean := format_omits_fiber(p_file.format, counts_without_fiber(p_member));
begin
  with names as materialized (select name, name_key(name) from import_rows where kind = 'food' group by name),
  units as materialized (
    select written, u.*, grams_in(u.key) as grams, ml_in(u.key) as ml
    from (select distinct unit as written from import_rows where kind = 'food') texts,
      imported_unit(written, country_of(p_member)) u),
  types as materialized (
    select coalesce(meal, '') as meal, meal_type_named(meal) as type
    from import_rows where kind = 'food' group by import_rows.meal),
  typed as (
    select r.*, coalesce(r.meal_type, t.type, meal_type_at(
             case when r.meal is null then r.wall
                  else min(r.wall) over (partition by r.log_date, r.meal) end::time)) as type
    from import_rows r join types t on t.meal = coalesce(r.meal, '') where kind = 'food'),
  sized as (
    select r.line, r.log_date, coalesce(r.wall, r.log_date + usual_time(r.type)) as wall,
           coalesce(r.zone, p_member.timezone) as zone,
           coalesce(r.meal, usual_meal_name(r.type)) as meal, r.type, r.note, r.name, n.name_key,
           r.estimated, r.micronutrients,
           trim_scale(r.amount * u.times) as amount, u.unit, u.key,
           coalesce(u.grams, nullif(ratio(r.grams, r.amount), 0)) as unit_grams, u.ml,
           scaled(1, kcal, protein_g, carbs_g, fat_g, fiber_g, sugar_g, polyols_g, alcohol_g,
                  partial_bits(r.incomplete))
             as eaten, r.carbs_basis,
           atwater_misses(kcal, protein_g, carbs_g, fat_g, fiber_g, polyols_g, alcohol_g,
                          greatest(10, 0.2 * r.amount * u.times * u.grams)) <> 0 as is_incoherent
    from typed r join names n using (name) join units u on u.written = r.unit offset 0)
  insert into import_food
  select line, log_date, instant_of(wall, zone), zone, meal, type, note, name, name_key, amount, unit, key,
         unit_grams, ml, unit_share,
         case when unit_grams is not null then '100g' when ml is not null then '100ml' else 'serving' end,
         coalesce(estimated, false),
         -- An app writes zeros for the macros of bare calories.
         case when is_incoherent and ((eaten).protein_g, (eaten).carbs_g, (eaten).fat_g) = (0, 0, 0)
           then bare_energy((eaten).kcal, nullif((eaten).alcohol_g, 0))
           else imported_figures(eaten, carbs_basis, p_file.holds_totals, v_omits_fiber) end,
         micronutrients,
         case when micronutrients ~ '[1-9]'
              then digest_of(v_columns || micronutrients || (unit_share * amount)::text) end,
         detail_of(p_file.holds_totals, name_key), food_content(name_key, amount, (eaten).kcal), is_incoherent
  from sized, lateral (select coalesce(unit_grams * 0.01, ml * 0.01, 1) as unit_share) share;
  analyze import_food (line, log_date, content, meal, name_key, set_digest);
end $$;

-- A figure is divided by the amount, so a tiny amount could take it out of range.
create function skip_unscalable_food() returns void language plpgsql as $$
begin
  with skipped as (delete from import_food where unit_share * amount < 1e-6 or unit_share * amount > 1e9 returning line)
  insert into import_outcomes (line, problem)
  select line, 'its amount is too small or too large to be real' from skipped;
end $$;
