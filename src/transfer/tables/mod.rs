//! Food tables that the user adds. Rust finds the cells; the scripts in `sql/tables` read and store them.

mod download;
mod layouts;
mod sheets;

use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Deserialize;
use serde_json::{Value, json};
use sqlx::{Executor, PgConnection};

pub use self::download::download;
use self::sheets::Table;
use super::import::files;
use crate::db::Database;
use crate::error::Error;

#[derive(Deserialize)]
pub struct Added {
    pub id: String,
    pub foods: u64,
    pub portions: u64,
    /// Rows with no energy, or with figures that no food has.
    pub skipped: u64,
}

#[derive(Deserialize)]
pub struct Listed {
    pub id: String,
    pub title: String,
    pub licence: String,
    pub credit: Option<String>,
    pub foods: u64,
    pub is_added: bool,
}

/// All of the tables or none.
pub async fn add(database: &Database, paths: &[PathBuf], own_name: &str, progress: &ProgressBar) -> Result<Vec<Added>> {
    progress.set_message("Reading");
    let tables = sheets::tables_in(&files::read(files::listed(paths)?)?, own_name)?;
    progress.set_message("Loading");
    let store_all = async |connection: &mut PgConnection| {
        let mut added = Vec::new();
        for table in &tables {
            added.push(serde_json::from_value(store(connection, table).await.map_err(Error::from)?)?);
        }
        Ok(added)
    };
    database.change_sources(store_all).await
}

async fn store(connection: &mut PgConnection, table: &Table) -> sqlx::Result<Value> {
    connection.execute(include_str!("../../../sql/tables/stage.sql")).await?;
    let about = sqlx::query("insert into about select *, $2 from jsonb_populate_record(null::added_sources, $1)");
    about.bind(json!(table.about)).bind(table.is_published).execute(&mut *connection).await?;
    for (statement, csv) in [
        ("copy groups from stdin (format csv, header)", layouts::GROUPS.as_bytes()),
        ("copy cells from stdin (format csv)", &table.cells),
    ] {
        let mut copy = connection.copy_in_raw(statement).await?;
        for chunk in csv.chunks(1 << 18) {
            copy.send(chunk).await?;
        }
        copy.finish().await?;
    }
    for script in [include_str!("../../../sql/tables/read.sql"), include_str!("../../../sql/tables/store.sql")] {
        connection.execute(script).await?;
    }
    sqlx::query_scalar("select report from outcome").fetch_one(connection).await
}

pub async fn remove(database: &Database, name: &str) -> Result<()> {
    let remove = async |connection: &mut PgConnection| {
        let query = sqlx::query("select remove_source($1)").bind(name);
        Ok(query.execute(connection).await.map(drop).map_err(Error::from)?)
    };
    database.change_sources(remove).await
}

pub async fn list(database: &Database) -> Result<Vec<Listed>> {
    Ok(serde_json::from_value(database.administer("select macromcp_api.list_sources()", &[]).await?)?)
}
