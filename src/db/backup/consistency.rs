//! Whether the tables are whole. A backup of damaged ones would push out those that are not.

use anyhow::Result;
use sqlx::{Executor, PgConnection};

#[derive(Debug, thiserror::Error)]
#[error("the tables are damaged ({0})")]
pub struct Damaged(String);

/// Needs a transaction that sees one moment. With no `tables`, it reads them all.
pub async fn check(connection: &mut PgConnection, tables: &[&str]) -> Result<()> {
    connection.execute(super::SETTINGS).await?;
    let name_them = "select set_config('macromcp.tables_to_check', $1::text[]::text, true)";
    sqlx::query(name_them).bind(tables).execute(&mut *connection).await?;
    match connection.execute(include_str!("check_whole.sql")).await {
        // Corrupt data or indexes, and a table's file that is missing.
        Err(sqlx::Error::Database(error))
            if error.code().is_some_and(|state| state.starts_with("XX") || state == "58P01") =>
        {
            Err(Damaged(error.message().into()).into())
        }
        outcome => Ok(outcome.map(drop)?),
    }
}
