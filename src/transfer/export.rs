//! Writes a member's history as CSV files. SQL makes the cells.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use serde_json::Value;
use sqlx::PgConnection;
use tempfile::NamedTempFile;

use crate::db::{Caller, Database, Ending, Span};
use crate::error::Error;

const FILES: [&str; 4] = ["food", "days", "measurements", "sets"];
/// Without it Excel reads UTF-8 as the system's code page.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Returns each file with its number of rows. `range` may have `from` and `to`.
pub async fn export(
    database: &Database,
    caller: &Caller,
    mut range: Value,
    folder: &Path,
    progress: &ProgressBar,
) -> Result<Vec<(PathBuf, usize)>> {
    let cannot_write = || format!("Cannot write to {}", folder.display());
    let write = async |connection: &mut PgConnection| {
        let member = caller.enter(connection).await?;
        let mut written = Vec::new();
        for name in FILES {
            progress.set_message(format!("Exporting {name}"));
            range["file"] = name.into();
            let query = sqlx::query_scalar("select * from macromcp_api.export_rows($1, $2)");
            let mut rows = query.bind(member.0).bind(&range).fetch(&mut *connection);
            let header: Option<Vec<Option<String>>> = rows.try_next().await.map_err(Error::from)?;

            std::fs::create_dir_all(folder).with_context(cannot_write)?;
            let mut file = NamedTempFile::new_in(folder).with_context(cannot_write)?;
            file.write_all(BYTE_ORDER_MARK)?;
            let mut csv = csv::WriterBuilder::new()
                .terminator(csv::Terminator::CRLF)
                .quote_style(csv::QuoteStyle::NonNumeric)
                .from_writer(file);
            csv.serialize(header)?;
            let mut count = 0;
            while let Some(cells) = rows.try_next().await.map_err(Error::from)? {
                csv.serialize(cells)?;
                count += 1;
            }
            written.push((csv.into_inner()?, folder.join(format!("macromcp-{name}.csv")), count));
        }
        anyhow::Ok(Ending::RollBack(written))
    };
    let written = database.transaction(Span::Snapshot, write).await?;
    let keep = |(file, path, count): (NamedTempFile, PathBuf, usize)| {
        file.persist(&path).with_context(|| format!("Cannot write {}", path.display()))?;
        Ok((path, count))
    };
    written.into_iter().map(keep).collect()
}
