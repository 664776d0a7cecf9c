-- An import's working tables. They hold one file at a time.
create function create_import_tables() returns void language plpgsql as $$
begin
  -- As the reader sends them. `kind` is food, set or a kind of measurement; `amount` and `unit` are a set's weight too.
  create temporary table import_rows (
    line integer, kind text, log_date date, wall timestamp, zone text,
    name text, amount numeric, unit text, grams numeric,
    meal text, meal_type text, note text, estimated boolean, incomplete text, carbs_basis text,
    kcal numeric, protein_g numeric, carbs_g numeric, fat_g numeric,
    fiber_g numeric, sugar_g numeric, alcohol_g numeric, polyols_g numeric, is_in_kj boolean, micronutrients text,
    pounds numeric, ounces numeric, body_mass numeric,
    reps numeric, seconds numeric, distance numeric, distance_unit text, rpe numeric, warmup boolean
  ) on commit drop;

  -- Apple Health's records, which become such rows. `value` times `factor` is in `unit`.
  create temporary table import_samples (
    line integer, entry integer, kind text, source text, wall timestamp, utc_offset integer, seconds bigint,
    value numeric, unit text, factor numeric, name text, meal text
  ) on commit drop;

  -- A row is added if any part of it is new, and can have lost a part as well.
  create temporary table import_outcomes (line integer, problem text, is_new boolean) on commit drop;

  create temporary table import_food (
    line integer, log_date date, eaten_at timestamptz, zone text, meal text, meal_type text,
    note text, name text, name_key text,
    amount numeric, unit text, unit_key text, unit_grams numeric, unit_ml numeric, unit_share numeric,
    per text, estimated boolean,
    eaten nutrients, micronutrients text, set_digest bytea, detail integer, content text, is_incoherent boolean
  ) on commit drop;

  -- The diary's food on the file's days.
  create temporary table import_known (
    log_id bigint, meal_id bigint, meal text, log_date date, wall timestamp, name_key text, kcal numeric, content text,
    is_live boolean, is_imported boolean, is_same_app boolean, is_later boolean, detail integer
  ) on commit drop;

  create temporary table import_new (line integer) on commit drop;

  -- The file's measurements and sets, and the diary's on the same days. A measurement's exercise_key is empty.
  create temporary table import_records (
    line integer, log_date date, zone text, at timestamptz, kind text, exercise_key text, content text,
    value numeric, unit text, pounds numeric, metric numeric, is_new boolean default false
  ) on commit drop;
  create temporary table import_known_records (
    id bigint, log_date date, wall timestamp, kind text, exercise_key text, content text, value numeric,
    is_live boolean, is_same_format boolean, last_date date
  ) on commit drop;
end $$;

create function macromcp_api.begin_import(p_member_id bigint) returns bigint language plpgsql as $$
declare
  v_id bigint;
begin
  begin
    -- Room for the working tables. A pooled connection that has had some before keeps what it has.
    perform set_config('temp_buffers', '96MB', true);
  exception when invalid_parameter_value then
    null;
  end;
  perform create_import_tables();
  begin
    -- Lets go of the household's lock soon after a kill. Postgres on Windows cannot.
    perform set_config('client_connection_check_interval', '500ms', true);
  exception when invalid_parameter_value then
    null;
  end;
  insert into imports (user_id) values (p_member_id) returning id into v_id;
  return v_id;
end $$;

grant execute on function macromcp_api.begin_import to macromcp_member;
