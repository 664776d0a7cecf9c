//! Filling the diary from a backup. What it replaces is backed up first, and the user sees what they would lose.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use sqlx::PgConnection;

use crate::db::backup::{self, Fidelity, Present, Reader, has_stored, losses};
use crate::db::cluster::backups::{Backups, Occasion};
use crate::db::cluster::binaries::Locked;
use crate::db::cluster::{Cluster, Layout, upgrade};
use crate::db::install::RELEASE;
use crate::db::{Database, Ending, Span};
use crate::settings::Settings;

pub struct Restoring<'a> {
    pub settings: &'a Settings,
    pub file: &'a Path,
    /// Asked once the losses are told, and an error is a no. None if a diary with entries must not be replaced.
    pub agree: Option<&'a dyn Fn() -> Result<()>>,
    pub tell: &'a dyn Fn(String),
    /// One for each step, so that none is on show while the user is asked.
    pub progress: &'a dyn Fn() -> ProgressBar,
}

impl Restoring<'_> {
    pub async fn run(&self) -> Result<()> {
        let database = Database::new(self.settings);
        Reader::verified(self.file).context("Nothing was restored")?;
        let cluster = database.target.private();
        if let Some(cluster) = cluster.filter(|cluster| cluster.binaries().is_err_and(|cause| cause.is::<Locked>())) {
            return self.start_over(cluster, Present::Empty).await;
        }
        let Some(agree) = self.agree.filter(|_| cluster.is_none_or(|cluster| cluster.layout.has_diary())) else {
            return self.fill(&database, Present::Empty).await;
        };
        match (self.keep_present(&database).await, cluster) {
            (Ok(None), _) => self.fill(&database, Present::Empty).await,
            (Ok(Some(kept)), _) => {
                let agreed = losses::between(&kept, self.file).and_then(|changes| {
                    changes.into_iter().for_each(self.tell);
                    agree()
                });
                agreed.inspect_err(|_| drop(std::fs::remove_file(&kept)))?;
                self.fill(&database, Present::KeptIn(&kept)).await?;
                let kept = kept.display();
                (self.tell)(format!("What was replaced is kept in {kept}. Tokens that were made since have ended."));
                Ok(())
            }
            (Err(cause), Some(cluster)) => {
                (self.tell)(format!("The present diary cannot be backed up: {cause:#}"));
                (self.tell)(
                    "Its files will be set aside whole. Every member loses what they stored after that backup, and \
                     every token ends."
                        .into(),
                );
                agree()?;
                cluster.stop()?;
                self.start_over(cluster, Present::Unreadable).await
            }
            (Err(cause), None) => {
                Err(cause.context("Nothing was restored, because what is there could not be backed up"))
            }
        }
    }

    /// None if nobody has stored anything.
    async fn keep_present(&self, database: &Database) -> Result<Option<PathBuf>> {
        let backups = Backups { layout: Layout::new(&self.settings.home), configured: self.settings.backups.clone() };
        let copy = async |connection: &mut PgConnection| {
            if !has_stored(connection).await? {
                return anyhow::Ok(Ending::RollBack(None));
            }
            let kept = backups.file_before_restore()?;
            backup::write(connection, &kept, &(self.progress)()).await?;
            Ok(Ending::RollBack(Some(kept)))
        };
        database.transaction(Span::Snapshot, copy).await
    }

    async fn fill(&self, database: &Database, present: Present<'_>) -> Result<()> {
        let (mut connection, reader) = (database.target.connect().await?, Reader::open(self.file)?);
        let summary =
            backup::restore(&mut connection, &RELEASE, reader, Fidelity::Trusted, present, &(self.progress)()).await?;
        (self.tell)(format!("Restored {summary}."));
        // Or the newest backup would be of what was replaced. A failure is on record, and the next reply tells it.
        if let (Present::KeptIn(_), Some(cluster)) = (present, database.target.private()) {
            let _ = cluster.back_up(Occasion::Routine).await;
        }
        Ok(())
    }

    async fn start_over(&self, cluster: &Cluster, present: Present<'_>) -> Result<()> {
        let binaries =
            cluster.binaries().map(|choice| choice.current).or_else(|_| cluster.binaries_for_new_cluster())?;
        let summary = upgrade::start_over(&cluster.layout, &binaries, self.file, present, &(self.progress)()).await?;
        let folder = cluster.layout.server_folder();
        (self.tell)(format!("Restored {summary}. The old database is kept in {}.", folder.display()));
        Ok(())
    }
}
