use std::path::Path;

use anyhow::{Result, ensure};

use super::{progress, say};
use crate::db::Database;
use crate::keeping::tasks;
use crate::settings::Settings;

pub async fn write(settings: &Settings, file: &Path) -> Result<()> {
    let database = Database::new(settings);
    ensure!(
        database.target.private().is_none_or(|cluster| cluster.layout.has_diary()),
        "There is no diary in {}, so no members to back up. Check MACROMCP_HOME.",
        settings.home.display()
    );
    let summary = tasks::back_up(&database, file, &progress()).await?;
    say(format!("Backed up {summary} to {}. The file is not encrypted.", file.display()));
    Ok(())
}
