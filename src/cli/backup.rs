use std::path::Path;

use anyhow::{Result, ensure};
use sqlx::PgConnection;

use super::{progress, say};
use crate::db::backup::{self, Summary};
use crate::db::{Database, Ending, Span};
use crate::settings::Settings;

pub fn described(summary: &Summary) -> String {
    format!("{} member{} ({} rows)", summary.members, if summary.members == 1 { "" } else { "s" }, summary.rows)
}

pub async fn write(settings: &Settings, file: &Path) -> Result<()> {
    let database = Database::new(settings);
    ensure!(
        database.target.private().is_none_or(|cluster| cluster.layout.has_diary()),
        "There is no diary in {}, so no members to back up. Check MACROMCP_HOME.",
        settings.home.display()
    );
    let copy =
        async |connection: &mut PgConnection| backup::write(connection, file, &progress()).await.map(Ending::RollBack);
    let summary = database.transaction(Span::Snapshot, copy).await?;
    say(format!("Backed up {} to {}. The file is not encrypted.", described(&summary), file.display()));
    Ok(())
}
