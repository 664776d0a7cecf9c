//! Moves the diary to another major version of Postgres, through a backup.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use sqlx::Connection;

use super::backups::{Backups, Occasion};
use super::binaries::Binaries;
use super::data_folder;
use super::layout::{Address, Layout};
use super::server::{POLL, Server};
use crate::db::backup::{self, Fidelity, Present, Reader, Summary};
use crate::db::install::RELEASE;
use crate::db::open::{is_passing, open};

const FAILURE: &str = "upgrade_failure";
const BETWEEN_TRIES: Duration = Duration::from_secs(86_400);

/// Why the last move failed.
pub fn failure(layout: &Layout) -> Option<String> {
    std::fs::read_to_string(layout.file(FAILURE)).ok()
}

/// Returns the programs of the cluster that is then the diary's: the old ones, if anything went wrong.
pub async fn attempt(backups: &Backups, old: Binaries, new: Binaries) -> Result<Binaries> {
    let layout = &backups.layout;
    let _turn = layout.lock("maintenance").await?;
    let failed_at = layout.file(FAILURE).metadata().and_then(|file| file.modified());
    let is_too_soon = failed_at.is_ok_and(|moment| moment.elapsed().is_ok_and(|since| since < BETWEEN_TRIES));
    if is_too_soon || Server::of_diary(layout, &old).is_running()? {
        return Ok(old);
    }
    let built = async {
        let back_up = async |address: &Address| backups.take(address, Occasion::Upgrade).await;
        let file = while_hidden(&Server::of_diary(layout, &old), back_up).await?;
        build(layout, &new, file.as_deref(), Fidelity::Compared, Present::Empty, &ProgressBar::hidden()).await
    };
    match built.await {
        Ok((cluster, _)) => {
            data_folder::adopt(layout, &new, &cluster)?;
            let _ = std::fs::remove_file(layout.file(FAILURE));
            Ok(new)
        }
        Err(cause) => {
            data_folder::discard_unfinished(layout);
            let _ = layout.write_file(FAILURE, &format!("The move to Postgres {} failed: {cause:#}", new.major));
            Ok(old)
        }
    }
}

/// For a cluster that cannot be read, or whose programs are gone. It is set aside whole.
pub async fn start_over(
    layout: &Layout,
    new: &Binaries,
    file: &Path,
    present: Present<'_>,
    progress: &ProgressBar,
) -> Result<Summary> {
    let _only_keeper = layout.try_lock("keeper")?.context("The old database is still running; close its clients")?;
    ensure!(layout.try_lock("server")?.is_some(), "The old database is still running; stop it");
    let _turn = layout.lock("maintenance").await?;
    data_folder::prepare(layout, new)?;
    let built = build(layout, new, Some(file), Fidelity::Trusted, present, progress).await;
    let (cluster, summary) = built.inspect_err(|_| data_folder::discard_unfinished(layout))?;
    data_folder::adopt(layout, new, &cluster)?;
    Ok(summary)
}

async fn build(
    layout: &Layout,
    binaries: &Binaries,
    file: Option<&Path>,
    fidelity: Fidelity,
    present: Present<'_>,
    progress: &ProgressBar,
) -> Result<(std::path::PathBuf, Summary)> {
    let cluster = data_folder::build_aside(layout, binaries)?;
    let Some(reader) = file.map(Reader::verified).transpose()? else { return Ok((cluster, Summary::default())) };
    let fill = async |address: &Address| {
        let mut connection = open(&address.options()).await?;
        backup::restore(&mut connection, &RELEASE, reader, fidelity, present, progress).await
    };
    let summary = while_hidden(&Server::of_folder(layout, binaries, &cluster), fill).await?;
    Ok((cluster, summary))
}

/// No client can write what the work would miss.
async fn while_hidden<T>(server: &Server<'_>, work: impl AsyncFnOnce(&Address) -> Result<T>) -> Result<T> {
    let (address, mut child) = server.start_hidden()?;
    let outcome = async {
        loop {
            match open(&address.options()).await {
                Ok(connection) => break connection.close().await?,
                Err(cause) if is_passing(&cause) && server.is_running()? => tokio::time::sleep(POLL).await,
                Err(cause) => return Err(cause).context("Postgres did not start"),
            }
        }
        work(&address).await
    }
    .await;
    server.stop()?;
    child.as_mut().map(std::process::Child::wait).transpose()?;
    outcome
}
