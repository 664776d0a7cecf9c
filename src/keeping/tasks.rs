//! The work that the chat and the dashboard share. Each piece runs as a job, and says what it did in sentences.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;

use super::job::Bench;
use super::restoring::Restoring;
use crate::db::backup::{self, Summary};
use crate::db::cluster::backups::{Occasion, spoken};
use crate::db::{Database, Ending, Span};
use crate::transfer::import::{self, Options, without_flags};
use crate::transfer::{export, report};

const SKIPPED_ROWS_SHOWN: usize = 5;

#[derive(Default, Serialize)]
pub struct Outcome {
    pub say: String,
    pub remarks: Vec<String>,
    /// Nothing has changed yet, and something would.
    pub awaits_yes: bool,
    pub import_id: Option<String>,
    pub files: Vec<PathBuf>,
}

impl From<String> for Outcome {
    fn from(say: String) -> Self {
        Self { say, ..Self::default() }
    }
}

/// What is taken out of the diary.
#[derive(Clone, Copy, PartialEq)]
pub enum Extract {
    Export,
    Report,
    Backup,
}

impl Extract {
    pub fn named(name: &str) -> Option<Self> {
        let all = [("export", Self::Export), ("report", Self::Report), ("backup", Self::Backup)];
        all.into_iter().find(|(own, _)| *own == name).map(|(_, extract)| extract)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the user has yet to agree")]
struct NotAgreed;

pub async fn back_up(database: &Database, file: &Path, progress: &ProgressBar) -> Result<Summary> {
    let copy =
        async |connection: &mut PgConnection| backup::write(connection, file, progress).await.map(Ending::RollBack);
    database.transaction(Span::Snapshot, copy).await
}

/// How the automatic backups stand. Their folder is named only to someone on that machine.
pub fn backups_standing(database: &Database, is_local: bool) -> String {
    let Some(cluster) = database.target.private() else {
        return "The diary is in an external database, which MacroMCP does not back up by itself.".into();
    };
    let backups = &cluster.backups;
    let newest = match backups.newest() {
        Some(newest) => format!("The newest automatic backup is of {}.", spoken(newest.made)),
        None => "There is no automatic backup yet. One is made within six hours of anything being stored.".into(),
    };
    let place = is_local.then(|| format!("They go to {}, and are not encrypted.", backups.folder().display()));
    let failure = backups.failure().map(|cause| match is_local {
        true => format!("The last one failed: {cause}."),
        false => "The last one failed. Tell whoever runs the server.".into(),
    });
    [Some(newest), place, failure].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl Bench {
    pub async fn import(&self, paths: &[PathBuf], options: &Options, is_preview: bool) -> Result<Outcome> {
        let report = import::import(&self.database, &self.caller, paths, options, is_preview, &self.progress).await?;
        match report.emptiness() {
            Some(_) if options.is_discreet => bail!("Nothing was imported. This is {}", import::UNRECOGNISED),
            Some(cause) => bail!("Nothing was imported. {cause}"),
            None => Ok(Outcome {
                say: report.summary(is_preview).replace('_', " "),
                remarks: report.remarks(SKIPPED_ROWS_SHOWN).iter().map(|remark| without_flags(remark)).collect(),
                awaits_yes: is_preview && report.added > 0,
                import_id: report.import_id,
                files: Vec::new(),
            }),
        }
    }

    pub async fn undo_import(&self, import_id: &str) -> Result<Outcome> {
        Ok(import::undone_text(&import::undo(&self.database, &self.caller, import_id).await?).into())
    }

    /// `range` may have `from` and `to`.
    pub async fn extract(&self, what: Extract, range: Value, folder: &Path) -> Result<Outcome> {
        let Self { database, caller, progress, .. } = self;
        let (say, files) = match what {
            Extract::Export => {
                let written = export::export(database, caller, range, folder, progress).await?;
                let rows: usize = written.iter().map(|(_, rows)| rows).sum();
                (format!("Exported {rows} rows as CSV files."), written.into_iter().map(|(file, _)| file).collect())
            }
            Extract::Report => {
                let file = folder.join("macromcp-report.html");
                report::write(database, caller, range, &file).await?;
                ("The report is written. Open it in a browser to read or print it.".into(), vec![file])
            }
            Extract::Backup => {
                let file = folder.join("macromcp.backup");
                let summary = back_up(database, &file, progress).await?;
                (format!("Backed up {summary}. The file is not encrypted."), vec![file])
            }
        };
        Ok(Outcome { files, ..say.into() })
    }

    /// A diary with entries is replaced only once the user has agreed.
    pub async fn restore(&self, file: &Path, is_agreed: bool) -> Result<Outcome> {
        let told = RefCell::new(Vec::new());
        let agree = || if is_agreed { Ok(()) } else { Err(NotAgreed.into()) };
        let (tell, progress) = (|line| told.borrow_mut().push(line), || self.progress.clone());
        let restoring =
            Restoring { settings: &self.settings, file, agree: Some(&agree), tell: &tell, progress: &progress };
        let (say, awaits_yes) = match restoring.run().await {
            Ok(()) => ("The backup is restored. Open the dashboard again to see it.", false),
            Err(cause) if cause.is::<NotAgreed>() => ("This would replace the diary, which is backed up first.", true),
            Err(cause) => return Err(cause),
        };
        Ok(Outcome { remarks: told.take(), awaits_yes, ..say.to_owned().into() })
    }

    /// The folder is kept only if a backup can be made in it.
    pub async fn move_backups(&self, typed: &str) -> Result<Outcome> {
        let cluster = self.database.target.private().context("An external database has no automatic backups")?;
        ensure!(
            self.settings.backups.is_none(),
            "MACROMCP_BACKUPS names the folder. Change it in the client's settings."
        );
        ensure!(typed.starts_with('~') || Path::new(typed).is_absolute(), "Give the folder's whole path.");
        let (folder, earlier) = (crate::settings::full_path(typed)?, cluster.backups.folder());
        ensure!(folder.parent().is_some_and(Path::is_dir), "The folder that would hold {typed} does not exist.");
        self.database.enter_first(&self.caller).await?;
        cluster.backups.choose_folder(&folder)?;
        cluster.back_up(Occasion::Routine).await?;
        if let Some(failure) = cluster.backups.failure() {
            cluster.backups.choose_folder(&earlier)?;
            cluster.back_up(Occasion::Routine).await?;
            bail!("The folder was not changed: {failure}.");
        }
        Ok(backups_standing(&self.database, true).into())
    }
}
