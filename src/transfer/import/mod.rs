//! Reads other trackers' exports. Rust turns cells into typed rows; SQL decides what is possible and what is new.
//!
//! `files` gives texts, `grid` their cells, `layout` or `own_sheet` what each column holds, `entries` the records in each
//! row, and `store` sends those on.

mod allowance;
mod apple_health;
mod dates;
mod downloads;
mod entries;
mod fields;
pub(super) mod files;
mod fitbit;
mod formats;
pub(super) mod grid;
mod layout;
mod micronutrients;
mod numbers;
mod options;
mod own_sheet;
pub mod posts;
mod record;
mod report;
mod row;
mod samsung;
mod store;
mod strong;
mod table;
pub(super) mod titles;
mod untitled;
mod workbook;
mod yazio;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use sqlx::PgConnection;

use self::apple_health::Export;
use self::files::Document;
pub use self::options::{OptionWords, Options, without_flags};
pub use self::report::Report;
use self::store::Store;
use self::table::Table;
use crate::db::{Caller, Database, Ending, Span};
use crate::error::Error;

pub const UNRECOGNISED: &str = "not an export that MacroMCP knows. The dashboard can say more, and can read a sheet of \
    your own by its columns.";

/// Removes what an import added, and brings back what it replaced.
pub async fn undo(database: &Database, caller: &Caller, import_id: &str) -> Result<Value> {
    let undo = async |connection: &mut PgConnection| {
        let member = caller.enter(connection).await?;
        member.call(connection, "undo_import", &json!({"import_id": import_id})).await.map(Ending::Commit)
    };
    Ok(database.transaction(Span::Bulk, undo).await?)
}

pub fn undone_text(undone: &Value) -> String {
    format!("Entries removed: {}. Brought back: {}.", undone["removed"], undone["restored"])
}

/// All the files or none.
pub async fn import(
    database: &Database,
    caller: &Caller,
    paths: &[PathBuf],
    options: &Options,
    is_dry_run: bool,
    progress: &ProgressBar,
) -> Result<Report> {
    progress.set_message("Reading");
    let (mut exports, documents) = gathered(paths)?;
    let (tables, mut report) = recognised(&documents, options)?;
    if tables.is_empty() && exports.is_empty() {
        bail!("There is nothing here that can be imported. {}", report.warnings.join(" "));
    } else if !is_dry_run {
        database.enter_first(caller).await?;
    }
    let are_several = exports.len() + documents.len() > 1;
    let store_all = async |connection: &mut PgConnection| {
        let member = caller.enter(connection).await?;
        let begin = sqlx::query_scalar("select macromcp_api.begin_import($1)").bind(member.0);
        let import_id = begin.fetch_one(&mut *connection).await.map_err(Error::from)?;
        let mut store = Store { connection, member, import_id, progress };
        // First, because the household's lock is taken only once a file has been read, and these take long to read.
        for export in &mut exports {
            let stored = store.health_export(export).await;
            report.add(stored.with_context(|| export.name.clone())?, &export.name, are_several);
        }
        for parts in tables.chunk_by(|one, next| one.format.is_split() && next.format.is_split()) {
            let name = parts[0].name;
            report.add(store.table(parts).await.with_context(|| name.to_owned())?, name, are_several);
        }
        if is_dry_run || report.added == 0 {
            return anyhow::Ok(Ending::RollBack(report));
        }
        report.import_id = Some(format!("import_{import_id}"));
        Ok(Ending::Commit(report))
    };
    database.transaction(Span::Bulk, store_all).await
}

fn gathered(paths: &[PathBuf]) -> Result<(Vec<Export>, Vec<Document>)> {
    let (mut exports, mut others) = (Vec::new(), Vec::new());
    for file in files::listed(paths)? {
        match Export::of(&file)? {
            Some(export) => exports.push(export),
            None => others.push(file),
        }
    }
    Ok((exports, yazio::laid_out(files::read(others)?)?.into_iter().flat_map(fitbit::parted).collect()))
}

/// A download holds files that are of no use here, so only one that was named has to be readable.
fn recognised<'a>(documents: &'a [Document], options: &'a Options) -> Result<(Vec<Table<'a>>, Report)> {
    let (mut tables, mut report, mut unrecognised) = (Vec::new(), Report::default(), 0);
    for document in documents {
        match Table::new(&document.name, &document.text, options) {
            Ok(table) => tables.push(table),
            Err(_) if options.is_discreet && document.was_named => bail!("{} is {UNRECOGNISED}", document.name),
            Err(_) if options.is_discreet => unrecognised += 1,
            Err(reason) if document.was_named => bail!("{}: {reason}", document.name),
            Err(reason) => report.warnings.push(format!("{} was left out. {reason}", document.name)),
        }
    }
    report.warnings.extend((unrecognised > 0).then(|| format!("Files left out as not recognised: {unrecognised}.")));
    for choice in &options.columns {
        let is_used = tables.iter().any(|table| own_sheet::is_named_by(&table.header, choice));
        if let Some(header) = choice.header.as_ref().filter(|_| !is_used && !tables.is_empty()) {
            bail!("--column names {}, which no file has.", titles::quoted(header));
        }
    }
    // Foods go before their totals, which are then already present.
    tables.sort_by_key(|table| (table.format.holds_totals(), table.format.is_split()));
    Ok((tables, report))
}

#[cfg(test)]
mod tests;
