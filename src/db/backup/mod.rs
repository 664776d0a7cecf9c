//! Everything that users have stored, in one file that needs no pg_dump.

mod archive;
pub mod consistency;
mod identity;
pub mod losses;
mod restore;
pub(crate) mod tables;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use sqlx::{Executor, PgConnection};
use tempfile::NamedTempFile;

pub use self::archive::{Reader, checksum_of};
use self::archive::{Section, Writer};
pub use self::identity::Members;
pub use self::restore::{Fidelity, Present, restore};
pub use self::tables::{LEFT_OUT, TABLES, has_stored};
use super::install::{SCHEMA_VERSION, stored_schema};

/// The same text on any server, and an error rather than a table that a row policy has thinned.
const SETTINGS: &str = "set local timezone = 'UTC'; set local datestyle = 'ISO'; set local bytea_output = 'hex';
    set local row_security = off";

const COLUMNS_AND_KEY: &str = "
    select array_agg(attname::text order by attnum),
           string_agg(quote_ident(attname) || case when attcollation <> 0 then ' collate \"C\"' else '' end, ', '
                      order by array_position(conkey, attnum)) filter (where attnum = any (conkey))
    from pg_attribute join pg_constraint on conrelid = attrelid and contype = 'p'
    where attrelid = ('macromcp.' || $1)::regclass and attnum > 0 and not attisdropped";

#[derive(Default)]
pub struct Summary {
    pub members: usize,
    pub rows: usize,
    /// The same for any two backups of the same contents.
    pub checksum: String,
}

impl Summary {
    fn count(&mut self, table: &str, rows: usize) {
        self.rows += rows;
        self.members += if table == "users" { rows } else { 0 };
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} member{} ({} rows)", self.members, if self.members == 1 { "" } else { "s" }, self.rows)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("A newer MacroMCP has upgraded this database, and this one cannot back all of it up")]
pub struct NewerSchema;

/// Opens a transaction that sees one moment, of whichever release's tables, on a connection that is closed afterwards.
pub async fn begin_snapshot(connection: &mut PgConnection) -> Result<()> {
    // Locked before the moment is fixed, or an installer that ends in between would be half seen.
    connection.execute("select pg_advisory_lock_shared(hashtext('macromcp install'), 0)").await?;
    connection.execute("begin isolation level repeatable read read only").await?;
    Ok(())
}

/// Needs a snapshot. The file appears only once it is whole and on disk, and replaces only this diary's own backup.
pub async fn write(connection: &mut PgConnection, path: &Path, progress: &ProgressBar) -> Result<Summary> {
    let members = Members::of_database(connection).await?;
    ensure!(!members.is_empty(), "This database has no members, so no backup was written. Check MACROMCP_HOME.");
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        let name = path.display();
        let theirs = Members::of_file(path).ok();
        let theirs = theirs.with_context(|| format!("{name} exists and is not a backup. Give another name."))?;
        ensure!(
            theirs.overlap(&members),
            "{name} is the backup of another diary, so it was kept. Give another name. If you expected that diary \
             here, check MACROMCP_HOME, or restore it."
        );
    }
    let cannot_write = || format!("Cannot write {}", path.display());
    let folder = std::path::absolute(path)?.parent().with_context(cannot_write)?.to_owned();
    let file = NamedTempFile::new_in(folder).with_context(cannot_write)?;
    let summary = dump(connection, file.as_file(), progress).await.with_context(cannot_write)?;
    settle(file, path).with_context(cannot_write)?;
    Ok(summary)
}

/// Gives a finished file its name, durably.
pub fn settle(file: NamedTempFile, path: &Path) -> Result<()> {
    file.as_file().sync_all()?;
    file.persist(path)?;
    // Not every system can sync a folder.
    let _ = path.parent().map(|folder| std::fs::File::open(folder)?.sync_all());
    Ok(())
}

pub async fn dump(connection: &mut PgConnection, out: impl Write, progress: &ProgressBar) -> Result<Summary> {
    let schema = stored_schema(connection).await?;
    ensure!(schema <= SCHEMA_VERSION, NewerSchema);
    let tables = tables::present(connection).await?;
    consistency::check(connection, &tables).await?;
    let (mut writer, mut summary) = (Writer::new(out, schema)?, Summary::default());
    for table in tables {
        progress.set_message(format!("Backing up {table}"));
        summary.count(table, write_table(connection, table, &mut writer).await?);
    }
    Ok(Summary { checksum: writer.finish()?, ..summary })
}

async fn write_table(connection: &mut PgConnection, table: &str, writer: &mut Writer<impl Write>) -> Result<usize> {
    let (columns, key): (Vec<String>, String) =
        sqlx::query_as(COLUMNS_AND_KEY).bind(table).fetch_one(&mut *connection).await?;
    writer.begin_section(&Section { table: table.into(), columns })?;
    let statement = format!("copy (select * from macromcp.{table} order by {key}) to stdout");
    let mut rows = connection.copy_out_raw(&statement).await?;
    let mut count = 0;
    while let Some(row) = rows.try_next().await? {
        writer.write(&row)?;
        count += 1;
    }
    writer.end_section()?;
    Ok(count)
}
