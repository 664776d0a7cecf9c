//! Which tables a backup holds, and whether anyone has stored something in them.

use anyhow::Result;
use sqlx::{AssertSqlSafe, Executor, PgConnection};

/// Each comes after those that it refers to. All of a table's columns are taken.
pub const TABLES: &[&str] = &[
    "households",
    "users",
    "housemates",
    "added_sources",
    "added_foods",
    "imports",
    "imported_files",
    "foods",
    "food_versions",
    "barcode_products",
    "micronutrient_sets",
    "diary_names",
    "meals",
    "meal_logs",
    "log_items",
    "item_ingredients",
    "removals",
    "restorations",
    "drafts",
    "gate_rejections",
    "targets",
    "goals",
    "check_ins",
    "nutrient_limits",
    "measurements",
    "day_marks",
    "notes",
    "training_sets",
    "pantry_foods",
    "pantry_lots",
    "pantry_ledger",
    "prices",
    "batch_discards",
    "till_lines",
    "guests",
    "meal_plans",
    "planned_meals",
    "planned_portions",
    "cart_steps",
    "passwords",
    "outside_subjects",
    "oauth_clients",
    "grants",
    "grant_secrets",
];

/// A database that is about to be upgraded can still have these. Each follows the table that is named before it.
const RETIRED: [(&str, &str); 1] = [("micronutrient_sets", "micronutrient_values")];

/// Besides `shaped::TABLES`.
pub const LEFT_OUT: &[&str] = &[
    // The installer fills these.
    "installation",
    "migrations",
    // These last minutes, or a day.
    "signing_key",
    "password_attempts",
    "request_replies",
    "confirmations",
    "barcode_requests",
    "product_searches",
    // Their sums are stored as measurements.
    "posted_steps",
];

/// Merely setting up, opening the dashboard, looking things up or being asked a question fills these.
const INCIDENTAL: [&str; 12] = [
    "added_foods",
    "households",
    "users",
    "housemates",
    "barcode_products",
    "drafts",
    "gate_rejections",
    "meal_plans",
    "planned_meals",
    "planned_portions",
    "oauth_clients",
    "grant_secrets",
];

/// Food tables that setting up can add, and that can be had again.
pub const PUBLISHED: &str = "{fndds,ciqual,cofid,bls}";

/// A condition that holds for a member who has changed their profile. 0.1.0 began the threshold at another figure.
const HAS_PROFILE: &str = "
    select string_agg(format('%I is distinct from (%s)', attname, coalesce(pg_get_expr(adbin, adrelid), 'null')), ' or ')
    from pg_attribute left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
    where attrelid = 'macromcp.users'::regclass and attnum > 0 and not attisdropped
      and attname <> all ('{id, username, household_id, timezone, created_at, materiality_kcal}')";

/// An earlier release's database has fewer.
pub async fn present(connection: &mut PgConnection) -> Result<Vec<&'static str>> {
    let query = sqlx::query_scalar("select tablename::text from pg_tables where schemaname = 'macromcp'");
    let names: Vec<String> = query.fetch_all(connection).await?;
    let with_retired = |table: &'static &str| {
        [*table].into_iter().chain(RETIRED.iter().filter(move |(before, _)| before == table).map(|(_, old)| *old))
    };
    Ok(TABLES.iter().flat_map(with_retired).filter(|table| names.iter().any(|name| name == table)).collect())
}

pub async fn has_stored(connection: &mut PgConnection) -> Result<bool> {
    let tables = present(connection).await?;
    if tables.is_empty() {
        return Ok(false);
    }
    let has_profile: String = sqlx::query_scalar(HAS_PROFILE).fetch_one(&mut *connection).await?;
    let others = tables.iter().filter(|table| !INCIDENTAL.contains(table));
    let rows = |table: &&str| match *table {
        "added_sources" => format!("added_sources where not is_removed and id <> all ('{PUBLISHED}')"),
        "grants" => "grants where kind not in ('dashboard_address', 'dashboard_link', 'dashboard_visit')".into(),
        table => table.into(),
    };
    let others: String = others.map(|table| format!(" union all select from macromcp.{}", rows(table))).collect();
    let any_row = format!("select from macromcp.users where {has_profile}{others} limit 1");
    Ok(connection.fetch_optional(AssertSqlSafe(any_row)).await?.is_some())
}
