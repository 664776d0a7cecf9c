//! Rebuilds the tables as the backup's release had them, fills them, and lets the installer bring them up to date.
//! An old backup so goes through the same migrations as an old database.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use sqlx::{Connection, Executor, PgConnection};

use super::archive::{Reader, Section};
use super::{SETTINGS, Summary, consistency, dump, has_stored, tables, write};
use crate::db::install::{self, Release};

const CHUNK_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Fidelity {
    Trusted,
    /// The filled tables must give the very same backup again.
    Compared,
}

/// What the database holds before the restore.
#[derive(Clone, Copy)]
pub enum Present<'a> {
    /// Nothing that anyone has stored.
    Empty,
    /// A diary, which is first written to this file.
    KeptIn(&'a Path),
    /// Nothing, in the place of a diary that could not be read. Which of its tokens were revoked is not known.
    Unreadable,
}

pub async fn restore(
    connection: &mut PgConnection,
    release: &Release,
    reader: Reader,
    fidelity: Fidelity,
    present: Present<'_>,
    progress: &ProgressBar,
) -> Result<Summary> {
    // Through sqlx, or its migrator would begin and commit a transaction of its own.
    let mut transaction =
        connection.begin_with("begin isolation level read committed; set local statement_timeout = 0").await?;
    let rebuilt = rebuild(&mut transaction, release, reader, fidelity, present, progress).await;
    let summary = rebuilt.context("Nothing was restored")?;
    transaction.commit().await?;
    Ok(summary)
}

async fn rebuild(
    transaction: &mut PgConnection,
    release: &Release,
    mut reader: Reader,
    fidelity: Fidelity,
    present: Present<'_>,
    progress: &ProgressBar,
) -> Result<Summary> {
    install::lock(transaction, release).await?;
    if let Present::KeptIn(file) = present {
        // Under the lock, so that it has whatever was stored while the user was being asked.
        write(transaction, file, progress).await?;
        transaction.execute(include_str!("hold_access.sql")).await?;
    } else {
        ensure!(
            !has_stored(transaction).await?,
            "This database already has members who have stored something. Add --replace to go back to this backup; \
             what is there now is backed up first"
        );
    }
    install::clear_code(transaction).await?;
    transaction.execute(include_str!("drop_tables.sql")).await?;
    install::migrate(transaction, reader.schema).await?;
    transaction.execute(SETTINGS).await?;

    let mut summary = Summary::default();
    while let Some(section) = reader.next_section()? {
        progress.set_message(format!("Restoring {}", section.table));
        summary.count(&section.table, fill_table(transaction, &section, &mut reader).await?);
    }
    transaction.execute(include_str!("after_rows.sql")).await?;
    summary.checksum = reader.checksum();
    if fidelity == Fidelity::Trusted {
        let tables = tables::present(transaction).await?;
        consistency::check(transaction, &tables).await?;
    } else {
        let again = dump(transaction, std::io::sink(), progress).await?;
        ensure!(again.checksum == summary.checksum, "The restored tables differ from the backup");
    }
    progress.set_message("Loading the reference");
    install::finish(transaction, release).await?;
    let end_access = match present {
        Present::Empty => return Ok(summary),
        Present::KeptIn(_) => include_str!("keep_access_ended.sql"),
        Present::Unreadable => "delete from macromcp.grant_secrets; delete from macromcp.grants",
    };
    transaction.execute(end_access).await?;
    Ok(summary)
}

async fn fill_table(transaction: &mut PgConnection, section: &Section, reader: &mut Reader) -> Result<usize> {
    let quoted = |name: &String| format!("\"{}\"", name.replace('"', "\"\""));
    let columns: Vec<String> = section.columns.iter().map(quoted).collect();
    let statement = format!("copy macromcp.{} ({}) from stdin", quoted(&section.table), columns.join(", "));
    let mut copy = transaction.copy_in_raw(&statement).await?;
    let mut chunk = Vec::new();
    while let Some(row) = reader.next_row()? {
        chunk.extend(row);
        if chunk.len() >= CHUNK_BYTES {
            copy.send(std::mem::take(&mut chunk)).await?;
        }
    }
    copy.send(chunk).await?;
    Ok(copy.finish().await?.try_into()?)
}
