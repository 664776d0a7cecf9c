//! The published food tables, and having a member's own country's loaded while the server runs.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tokio::process::Command;
use tokio::sync::Mutex;

use crate::db::Database;
use crate::places::own_executable;
use crate::settings::Settings;

const TABLES: &str = include_str!("../data/tables/tables.csv");
/// Lets a process's first calls have the machine to themselves.
const QUIET_TIME: Duration = Duration::from_secs(2);

/// Held while a table loads, so that asking again starts no second process.
static TURN: Mutex<()> = Mutex::const_new(());

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct About {
    pub id: String,
    pub title: String,
    pub credit: String,
    pub licence: String,
    pub country: String,
    pub language: String,
    pub carbohydrate: String,
    /// The publisher's site.
    pub page: String,
    /// Addresses, separated by `|`.
    pub files: String,
}

pub fn published() -> Vec<About> {
    csv::Reader::from_reader(TABLES.as_bytes()).deserialize().flatten().collect()
}

impl About {
    pub fn of_country(country: &str) -> Option<Self> {
        published().into_iter().find(|about| about.country == country)
    }

    /// The folder of its files, if they were packed with the program.
    pub fn bundled(&self) -> Option<PathBuf> {
        let folder = own_executable().ok()?.canonicalize().ok()?.with_file_name("tables").join(&self.id);
        folder.is_dir().then_some(folder)
    }

    pub async fn is_added(&self, database: &Database) -> crate::error::Result<bool> {
        let sources = database.administer("select macromcp_api.list_sources()", &[]).await?;
        Ok(sources.as_array().into_iter().flatten().any(|source| source["id"] == self.id && source["is_added"] == true))
    }

    pub fn credit_line(&self) -> String {
        format!("{}: {}, {}.", self.title, self.credit, self.licence)
    }

    /// By `foods add` in a process of its own, which keeps the server small and outlives a client that closes. False
    /// if another table is being loaded.
    pub async fn load(&self, settings: &Settings) -> Result<bool> {
        let Ok(_turn) = TURN.try_lock() else { return Ok(false) };
        let mut command = Command::new(own_executable()?);
        command.args(settings.env_file.iter().flat_map(|file| ["--env-file".as_ref(), file.as_os_str()]));
        // Nothing may inherit the MCP stream.
        command.args(["foods", "add", &self.id]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        #[cfg(windows)]
        command.creation_flags(0x0800_0000);
        let ended = command.spawn()?.wait_with_output().await?;
        ensure!(
            ended.status.success(),
            "{}",
            String::from_utf8_lossy(&ended.stderr).trim().trim_start_matches("macromcp: ")
        );
        Ok(true)
    }
}

/// Loads each bundled table that is of some member's country and was never added. It starts no database.
pub async fn load_bundled(settings: &Settings, database: &Database) {
    let bundled: Vec<About> = published().into_iter().filter(|about| about.bundled().is_some()).collect();
    if bundled.is_empty() {
        return;
    }
    let load = async || {
        while !database.has_been_used() {
            tokio::time::sleep(QUIET_TIME).await;
        }
        tokio::time::sleep(QUIET_TIME).await;
        let offered = serde_json::to_string(&bundled)?;
        let wanted = database.administer("select macromcp_api.wanted_sources($1)", &[Some(&offered)]).await?;
        for about in serde_json::from_value::<Vec<About>>(wanted)? {
            about.load(settings).await?;
        }
        anyhow::Ok(())
    };
    if let Err(cause) = load().await {
        tracing::warn!(%cause, "the bundled food table was not loaded");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_read_and_counts_as_no_ones_data() {
        let ids: Vec<String> = published().into_iter().map(|about| about.id).collect();
        assert_eq!(ids.len(), TABLES.lines().count() - 1);
        assert_eq!(format!("{{{}}}", ids.join(",")), crate::db::backup::tables::PUBLISHED);
    }
}
