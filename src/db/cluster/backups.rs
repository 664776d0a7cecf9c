//! The backups that nobody asks for.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use chrono::{DateTime, NaiveDateTime, Utc};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use sqlx::Connection;

use super::layout::{Address, Layout, entries_starting};
pub use super::series::Occasion;
use super::series::{self, Backup};
use super::system;
use crate::db::backup::{self, Members, NewerSchema};
use crate::db::open::open;
use crate::places::{own_command, shell_word};

pub const INTERVAL: Duration = Duration::from_secs(6 * 3600);
const RECORD: &str = "backups.json";
const CHOSEN_FOLDER: &str = "backup_folder";
/// It is empty, so that a full disk has room for it.
const FAILURE_MARK: &str = "backup_failed";
/// Between a last backup and the end of the stop that follows it.
const STOPPING_TIME: Duration = Duration::from_secs(5);

/// How the last attempt went. Any process can read it, whatever its own settings.
#[derive(Default, Deserialize, Serialize)]
pub struct Record {
    pub folder: Option<PathBuf>,
    /// When the newest backup was last found to hold everything.
    pub current_at: Option<SystemTime>,
    failure: Option<String>,
    /// The folder that has it may be away.
    #[serde(default)]
    last_number: u64,
}

#[derive(Clone)]
pub struct Backups {
    pub layout: Layout,
    pub configured: Option<PathBuf>,
}

pub fn utc(moment: SystemTime) -> NaiveDateTime {
    DateTime::<Utc>::from(moment).naive_utc()
}

pub fn spoken(moment: NaiveDateTime) -> String {
    moment.format("%F %R UTC").to_string()
}

impl Backups {
    pub fn record(&self) -> Record {
        let text = fs::read(self.layout.file(RECORD)).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    fn own_folder(&self) -> PathBuf {
        self.layout.home().join("backups")
    }

    /// Whichever process makes the next backup has to know, whatever its own settings.
    pub fn share_setting(&self) {
        if let Some(folder) = self.configured.as_ref().filter(|folder| self.shared_setting().as_ref() != Some(folder)) {
            let _ = self.choose_folder(folder);
        }
    }

    /// For every process that has no setting of its own.
    pub fn choose_folder(&self, folder: &Path) -> Result<()> {
        self.layout.write_file(CHOSEN_FOLDER, &folder.to_string_lossy())
    }

    fn shared_setting(&self) -> Option<PathBuf> {
        fs::read_to_string(self.layout.file(CHOSEN_FOLDER)).ok().map(PathBuf::from)
    }

    fn chosen_folder(&self) -> Option<PathBuf> {
        self.configured.clone().or_else(|| self.shared_setting())
    }

    pub fn folder(&self) -> PathBuf {
        self.chosen_folder().unwrap_or_else(|| self.own_folder())
    }

    /// When the last attempt failed, if it did.
    pub fn failed_at(&self) -> Option<SystemTime> {
        self.layout.file(FAILURE_MARK).metadata().ok()?.modified().ok()
    }

    pub fn failure(&self) -> Option<String> {
        let unrecorded =
            || self.failed_at().map(|_| "its cause could not be written down, so the disk may be full".into());
        self.record().failure.or_else(unrecorded)
    }

    fn keep_record(&self, record: &Record) -> Result<()> {
        let _ = self.layout.write_file(RECORD, &serde_json::to_string(record)?);
        let mark = self.layout.file(FAILURE_MARK);
        let _ = match record.failure {
            Some(_) => fs::File::create(mark).and_then(|mark| mark.set_modified(SystemTime::now())),
            None => fs::remove_file(mark),
        };
        Ok(())
    }

    /// Where a diary is kept when a restore replaces it.
    pub fn file_before_restore(&self) -> Result<PathBuf> {
        let folder = self.chosen_folder().filter(|folder| folder.exists()).unwrap_or_else(|| self.own_folder());
        self.layout.create()?;
        system::create_private(&folder)?;
        Ok(self.next_file(&folder, &self.layout.tag().unwrap_or("external".into()), Occasion::Restore))
    }

    fn next_file(&self, folder: &Path, tag: &str, occasion: Occasion) -> PathBuf {
        folder.join(series::file_name(utc(SystemTime::now()), tag, self.last_number() + 1, occasion))
    }

    fn last_number(&self) -> u64 {
        self.all().first().map_or(0, |newest| newest.number).max(self.record().last_number)
    }

    /// Of any diary, newest first, from every folder that this home knows of.
    pub fn all(&self) -> Vec<Backup> {
        let folders = [Some(self.own_folder()), self.chosen_folder(), self.record().folder];
        let folders: std::collections::BTreeSet<PathBuf> = folders.into_iter().flatten().collect();
        series::in_folders(folders.iter().map(PathBuf::as_path))
    }

    /// This diary's newest that is whole.
    pub fn newest(&self) -> Option<Backup> {
        let tag = self.layout.tag()?;
        self.all().into_iter().find(|found| found.tag == tag && is_worth_restoring(found))
    }

    /// Of any diary, newest first, without those that were left behind by going back to another.
    pub fn whole(&self) -> impl Iterator<Item = Backup> {
        self.all().into_iter().filter(is_worth_restoring)
    }

    /// Returns the file that holds the diary as it is now, or None if nobody has stored anything.
    pub async fn take(&self, address: &Address, occasion: Occasion) -> Result<Option<PathBuf>> {
        let _turn = self.layout.lock("backup").await?;
        let (began, mut record) = (SystemTime::now(), self.record());
        let chosen = self.chosen_folder();
        let mut outcome = self.take_into(&self.folder(), address, occasion).await;
        record.failure = outcome.as_ref().err().map(|cause| format!("{cause:#}"));
        match &outcome {
            // Neither is the folder's fault, and whoever asked knows what to do.
            Err(cause) if cause.is::<NewerSchema>() || is_stopping(cause) => return outcome,
            // A drive that is not plugged in is no reason to have no backup.
            Err(_) if chosen.is_some() => outcome = self.take_into(&self.own_folder(), address, occasion).await,
            _ => {}
        }
        record.folder = chosen.or(record.folder);
        record.last_number = self.last_number();
        record.current_at = outcome.as_ref().map_or(record.current_at, |_| Some(began));
        self.keep_record(&record)?;
        outcome
    }

    async fn take_into(&self, folder: &Path, address: &Address, occasion: Occasion) -> Result<Option<PathBuf>> {
        let mut connection = open(&address.options()).await?;
        backup::begin_snapshot(&mut connection).await?;
        if !backup::has_stored(&mut connection).await? {
            connection.close().await?;
            return Ok(None);
        }
        let (tag, members) = (self.layout.ensure_tag()?, Members::of_database(&mut connection).await?);
        let cannot_write = || format!("cannot write a backup in {}", folder.display());
        let file = begin_file(folder, &tag).with_context(cannot_write)?;
        let summary = backup::dump(&mut connection, file.as_file(), &ProgressBar::hidden()).await;
        let checksum = summary.with_context(cannot_write)?.checksum;
        connection.close().await?;

        let own = || series::in_folders([folder]).into_iter().filter(|old| old.tag == tag && members.are_in(&old.path));
        let is_same = |old: &Backup| backup::checksum_of(&old.path).is_ok_and(|theirs| theirs == checksum);
        let is_current = |newest: &Backup| {
            let is_latest = !self.all().iter().any(|other| other.tag == tag && other.number > newest.number);
            is_latest && newest.number > 0 && newest.occasion != Occasion::Restore && is_same(newest)
        };
        if let Some(newest) = own().next().filter(|newest| occasion == Occasion::Routine && is_current(newest)) {
            return Ok(Some(newest.path));
        }
        let path = self.next_file(folder, &tag, occasion);
        backup::settle(file, &path).with_context(cannot_write)?;
        for old in series::surplus(&own().collect::<Vec<_>>()) {
            let _ = fs::remove_file(&old.path);
        }
        Ok(Some(path))
    }

    /// For a cluster that cannot be opened: how to go on from the newest backup, and what that lacks.
    pub fn offer(&self) -> String {
        let Some(newest) = self.newest() else { return "There is no automatic backup of it".into() };
        let files = entries_starting(&self.layout.data().join("pg_wal"), "0");
        let last_written = files.iter().filter_map(|file| file.metadata().ok()?.modified().ok()).max();
        let is_latest =
            self.all().iter().find(|other| other.tag == newest.tag).is_some_and(|first| first.path == newest.path);
        let current_at = self.record().current_at.filter(|_| is_latest).map_or(newest.made, utc).max(newest.made);
        let lack = match last_written.map(utc) {
            _ if current_at > utc(SystemTime::now()) => {
                "It was made while the clock was ahead, and lacks whatever was stored since".into()
            }
            Some(last) if last <= current_at + STOPPING_TIME => {
                "It was up to date when the database last stopped, so it should lack nothing".into()
            }
            Some(last) => format!("It lacks whatever was stored from {} to {}", spoken(current_at), spoken(last)),
            None => format!("It lacks whatever was stored after {}", spoken(current_at)),
        };
        format!(
            "`{} restore {} --replace` goes on from the newest backup. {lack}",
            own_command(),
            shell_word(&newest.path)
        )
    }
}

/// Reads the whole file.
fn is_worth_restoring(found: &Backup) -> bool {
    found.occasion != Occasion::Restore && backup::checksum_of(&found.path).is_ok()
}

fn is_stopping(cause: &anyhow::Error) -> bool {
    let state = cause.downcast_ref::<sqlx::Error>().and_then(|error| error.as_database_error()?.code());
    state.is_some_and(|state| state.starts_with("57"))
}

fn begin_file(folder: &Path, tag: &str) -> Result<tempfile::NamedTempFile> {
    // The parents of a folder on a drive that is away must not be made on this one.
    anyhow::ensure!(folder.parent().is_none_or(Path::exists), "the folder that it is in does not exist");
    system::create_private(folder)?;
    let prefix = format!(".unfinished-{tag}-");
    for leftover in entries_starting(folder, &prefix) {
        let _ = fs::remove_file(leftover);
    }
    Ok(tempfile::Builder::new().prefix(&prefix).tempfile_in(folder)?)
}
