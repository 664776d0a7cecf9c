use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sqlx::PgConnection;

use super::backup::described;
use super::{confirm, progress, say};
use crate::db::backup::{self, Fidelity, Present, Reader, has_stored, losses};
use crate::db::cluster::backups::{Backups, Occasion};
use crate::db::cluster::binaries::Locked;
use crate::db::cluster::{Cluster, Layout, upgrade};
use crate::db::install::RELEASE;
use crate::db::{Database, Ending, Span};
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Go back to it although the diary has entries; they are backed up first
    #[arg(long)]
    replace: bool,
    /// Replace without asking
    #[arg(long, requires = "replace")]
    yes: bool,
}

pub async fn run(settings: &Settings, Arguments { file, replace, yes }: Arguments) -> Result<()> {
    let database = Database::new(settings);
    Reader::verified(&file).context("Nothing was restored")?;
    let cluster = database.target.private();
    if let Some(cluster) = cluster.filter(|cluster| cluster.binaries().is_err_and(|cause| cause.is::<Locked>())) {
        return start_over(cluster, &file, Present::Empty).await;
    } else if !replace || cluster.is_some_and(|cluster| !cluster.layout.has_diary()) {
        return fill(&database, &file, Present::Empty).await;
    }
    let backups = Backups { layout: Layout::new(&settings.home), configured: settings.backups.clone() };
    match (keep_present(&database, &backups).await, cluster) {
        (Ok(None), _) => fill(&database, &file, Present::Empty).await,
        (Ok(Some(kept)), _) => {
            let agreed = losses::between(&kept, &file).and_then(|changes| {
                changes.iter().for_each(say);
                agree(yes)
            });
            agreed.inspect_err(|_| drop(std::fs::remove_file(&kept)))?;
            fill(&database, &file, Present::KeptIn(&kept)).await?;
            say(format!("What was replaced is kept in {}. Tokens that were made since have ended.", kept.display()));
            Ok(())
        }
        (Err(cause), Some(cluster)) => {
            say(format!("The present diary cannot be backed up: {cause:#}"));
            say(
                "Its files will be set aside whole. Every member loses what they stored after that backup, and every token ends.",
            );
            agree(yes)?;
            cluster.stop()?;
            start_over(cluster, &file, Present::Unreadable).await
        }
        (Err(cause), None) => Err(cause.context("Nothing was restored, because what is there could not be backed up")),
    }
}

fn agree(already_agreed: bool) -> Result<()> {
    ensure!(confirm("Replace the diary?", already_agreed)?, "Nothing was restored. --yes agrees without being asked.");
    Ok(())
}

/// None if nobody has stored anything.
async fn keep_present(database: &Database, backups: &Backups) -> Result<Option<PathBuf>> {
    let copy = async |connection: &mut PgConnection| {
        if !has_stored(connection).await? {
            return anyhow::Ok(Ending::RollBack(None));
        }
        let kept = backups.file_before_restore()?;
        backup::write(connection, &kept, &progress()).await?;
        Ok(Ending::RollBack(Some(kept)))
    };
    database.transaction(Span::Snapshot, copy).await
}

async fn fill(database: &Database, file: &Path, present: Present<'_>) -> Result<()> {
    let (mut connection, reader) = (database.target.connect().await?, Reader::open(file)?);
    let summary = backup::restore(&mut connection, &RELEASE, reader, Fidelity::Trusted, present, &progress()).await?;
    say(format!("Restored {}.", described(&summary)));
    // Or the newest backup would be of what was replaced. A failure is on record, and the next reply tells it.
    if let (Present::KeptIn(_), Some(cluster)) = (present, database.target.private()) {
        let _ = cluster.back_up(Occasion::Routine).await;
    }
    Ok(())
}

async fn start_over(cluster: &Cluster, file: &Path, present: Present<'_>) -> Result<()> {
    let binaries = cluster.binaries().map(|choice| choice.current).or_else(|_| cluster.binaries_for_new_cluster())?;
    let summary = upgrade::start_over(&cluster.layout, &binaries, file, present, &progress()).await?;
    let folder = cluster.layout.server_folder();
    say(format!("Restored {}. The old database is kept in {}.", described(&summary), folder.display()));
    Ok(())
}
