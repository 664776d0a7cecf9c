//! Brings a database up to this release: migrations for the tables, every view and function afresh, and the data
//! sets that have changed.

use serde_json::Value;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, Row, SqlSafeStr};

use super::embedded::{DATA, DataFiles, HASH, MIGRATIONS, SQL};
use super::{data, shaped};
use crate::error::{Code, Error, Result};

/// Raised with every release whose SQL differs, so that an older binary never reinstalls over a newer one.
pub const REVISION: i32 = 3;

const PREPARE: &str = include_str!("../../sql/install/prepare.sql");
const BEFORE_CODE: &str = include_str!("../../sql/install/before_code.sql");
const SETTLE_CARBS: &str = include_str!("../../sql/install/settle_carbs.sql");
const AFTER_CODE: &str = include_str!("../../sql/install/after_code.sql");

/// What a build installs.
pub struct Release {
    pub data: DataFiles,
    pub hash: &'static str,
}

pub static RELEASE: Release = Release { data: DATA, hash: HASH };

#[derive(Clone, Copy)]
pub enum Span {
    Call,
    /// Takes as long as it needs.
    Bulk,
    /// As long, and reads everything as of one moment.
    Snapshot,
    /// A call in which Postgres refuses every write.
    Rehearsal,
}

impl Span {
    fn begin(self) -> String {
        let (isolation, seconds) = match self {
            Self::Call => ("read committed", 45),
            Self::Bulk => ("read committed", 0),
            Self::Snapshot => ("repeatable read", 0),
            Self::Rehearsal => ("read committed, read only", 45),
        };
        format!("begin isolation level {isolation}; set local statement_timeout = '{seconds}s'")
    }
}

/// Calls hold the installer's lock shared, so that no function is dropped under one.
const SHARE_LOCK: &str = "select pg_advisory_xact_lock_shared(hashtext('macromcp install'), 0)";

/// The end of a `select` that has a row only if this release's SQL is installed.
fn where_installed() -> String {
    format!("from macromcp.installation where revision = {REVISION} and code_hash = '{HASH}'")
}

/// Evaluates an expression in a transaction of its own, in one round trip. None if this release's SQL is not installed.
pub async fn value_if_current(connection: &mut PgConnection, expression: &str) -> Result<Option<Value>> {
    let all = format!("{}; {SHARE_LOCK}; select {expression} {}; commit", Span::Call.begin(), where_installed());
    Ok(connection.fetch_all(AssertSqlSafe(all)).await?.get(1).map(|row| row.try_get(0)).transpose()?)
}

/// Begins a call's transaction and returns true, or leaves none open if this release's SQL is not installed.
pub async fn begin_if_current(connection: &mut PgConnection, span: Span) -> Result<bool> {
    let begin = format!("{}; {SHARE_LOCK}; select revision, code_hash from macromcp.installation", span.begin());
    let is_current = match connection.fetch_all(AssertSqlSafe(begin)).await {
        Ok(rows) => rows.get(1).map_or(Ok(false), |row| is_this_release(row, &RELEASE))?,
        Err(sqlx::Error::Database(error)) if error.code().is_some_and(|state| state == "42P01" || state == "3F000") => {
            false
        }
        Err(cause) => return Err(install_failure(cause)),
    };
    if !is_current {
        connection.execute("rollback").await?;
    }
    Ok(is_current)
}

fn is_this_release(installation: &sqlx::postgres::PgRow, release: &Release) -> Result<bool> {
    let revision: i32 = installation.try_get("revision")?;
    if revision > REVISION {
        return Err(Error::new(
            Code::UpgradeRequired,
            "A newer MacroMCP has upgraded this database. Install the latest release and restart the client.",
        ));
    }
    Ok(revision == REVISION && installation.try_get::<&str, _>("code_hash")? == release.hash)
}

/// All or nothing, and safe when several processes start at once.
pub async fn install(connection: &mut PgConnection, release: &Release) -> Result<()> {
    let mut transaction = connection.begin_with("begin isolation level read committed").await?;
    if lock(&mut transaction, release).await? {
        return Ok(transaction.rollback().await?);
    }
    tracing::info!(revision = REVISION, "installing");
    clear_code(&mut transaction).await?;
    finish(&mut transaction, release).await?;
    Ok(transaction.commit().await?)
}

/// Waits for calls to end and keeps new ones out. Returns whether this release is installed.
pub async fn lock(transaction: &mut PgConnection, release: &Release) -> Result<bool> {
    transaction
        .execute("select pg_advisory_xact_lock(hashtext('macromcp install'), 0); set local lock_timeout = '20s'")
        .await?;
    let table = "select from pg_tables where (schemaname, tablename) = ('macromcp', 'installation')";
    if transaction.fetch_optional(table).await?.is_none() {
        return Ok(false);
    }
    let installation = transaction.fetch_optional("select * from macromcp.installation").await?;
    installation.map_or(Ok(false), |installation| is_this_release(&installation, release))
}

pub async fn clear_code(transaction: &mut PgConnection) -> Result<()> {
    transaction.execute(PREPARE).await.map(drop).map_err(install_failure)
}

/// The number of this release's last migration.
pub const SCHEMA_VERSION: usize = MIGRATIONS.len();

/// The number of the database's last migration, or 0.
pub async fn stored_schema(connection: &mut PgConnection) -> Result<usize> {
    if connection.fetch_optional("select where to_regclass('macromcp.migrations') is not null").await?.is_none() {
        return Ok(0);
    }
    let query = sqlx::query_scalar("select coalesce(max(version), 0) from macromcp.migrations");
    let last: i64 = query.fetch_one(connection).await?;
    last.try_into().map_err(Error::internal)
}

/// Applies the migrations up to and including number `last`.
pub async fn migrate(transaction: &mut PgConnection, last: usize) -> Result<()> {
    let migration = |(path, sql): &(&'static str, &'static str)| {
        let (version, name) = path.trim_start_matches("migrations/").split_once('_')?;
        Some(Migration::new(version.parse().ok()?, name.into(), MigrationType::Simple, sql.into_sql_str(), false))
    };
    let migrations = MIGRATIONS.iter().take(last).map(migration).collect::<Option<_>>();
    let mut migrator = Migrator::with_migrations(migrations.ok_or_else(|| Error::internal("a migration is misnamed"))?);
    // Its own lock is a session's, which outlives an error and misbehaves behind a pooler.
    migrator.set_locking(false).dangerous_set_table_name("macromcp.migrations");
    migrator.run_direct(None, transaction, false).await.map_err(install_failure)
}

/// Applies the remaining migrations, then defines the code and loads the data.
pub async fn finish(transaction: &mut PgConnection, release: &Release) -> Result<()> {
    migrate(transaction, SCHEMA_VERSION).await?;
    transaction.execute(BEFORE_CODE).await?;
    data::define_constants(transaction, release.data).await?;
    // The layers are the numbered folders.
    let is_code = |path: &str| path.trim_start_matches("sql/").starts_with(char::is_numeric);
    for (path, sql) in SQL.iter().filter(|(path, _)| is_code(path)) {
        transaction.execute(*sql).await.map_err(|cause| install_failure(format!("{path}: {cause}")))?;
    }
    shaped::load(transaction, release.hash).await.map_err(install_failure)?;
    data::install(transaction, release.data).await?;
    if transaction.fetch_optional("select where to_regclass('macromcp.unsettled_carbs') is not null").await?.is_some() {
        transaction.execute(SETTLE_CARBS).await.map_err(install_failure)?;
    }
    transaction.execute(AFTER_CODE).await.map_err(install_failure)?;
    sqlx::query(
        "insert into macromcp.installation (revision, code_hash) values ($1, $2)
         on conflict (only_row) do update set revision = $1, code_hash = $2",
    )
    .bind(REVISION)
    .bind(release.hash)
    .execute(transaction)
    .await?;
    Ok(())
}

fn install_failure(cause: impl std::fmt::Display) -> Error {
    Error::unavailable(format!("The database could not be made ready, and was left as it was: {cause}"))
}

/// Runs `work` on the added food tables, then shapes the catalogue afresh. Calls go on with the old catalogue, and are
/// kept out only for the commit, so that none sees some of each. The connection must have no transaction open.
pub async fn change_sources<T>(
    connection: &mut PgConnection,
    work: impl AsyncFnOnce(&mut PgConnection) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    // Changes take turns. One that waited with the installer's lock in hand would keep the other from committing.
    let begin = format!(
        "{}; select pg_advisory_xact_lock(hashtext('macromcp sources'), 0); {SHARE_LOCK}; select {}",
        Span::Bulk.begin(),
        where_installed()
    );
    let rows = connection.fetch_all(AssertSqlSafe(begin)).await?;
    anyhow::ensure!(rows.len() == 3, "Another build of MacroMCP has just installed itself. Try again");
    connection.execute(BEFORE_CODE).await?;
    let earlier_ids: Vec<String> =
        sqlx::query_scalar("select food_id from added_foods").fetch_all(&mut *connection).await?;
    let result = work(connection).await?;
    connection.execute("delete from macromcp.data_sets where name in ('sources', 'concepts')").await?;
    data::install(connection, RELEASE.data).await?;
    let finish = sqlx::query("select finish_source_change($1)").bind(earlier_ids);
    finish.execute(connection).await.map_err(Error::from)?;
    Ok(result)
}
