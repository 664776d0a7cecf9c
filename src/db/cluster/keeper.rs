//! The background process that starts the server, backs it up, and stops it when no client is left.

use std::fs::File;
use std::path::PathBuf;
use std::process::Child;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use tokio::time::sleep;

use super::backups::{self, Backups, Occasion};
use super::binaries::Binaries;
use super::layout::Layout;
use super::server::{POLL, Server};
use super::{data_folder, system, upgrade};
use crate::db::backup::NewerSchema;

/// The calls that caused a start go before a backup that is overdue.
const SETTLING_TIME: Duration = Duration::from_secs(3);

/// These may change with any release. A client that an upgrade has left behind is told to restart.
#[derive(clap::Args)]
pub struct Arguments {
    home: PathBuf,
    pg_bin: PathBuf,
    idle_seconds: u64,
    #[arg(long)]
    newer_pg_bin: Option<PathBuf>,
}

pub async fn keep(arguments: Arguments) -> Result<()> {
    system::detach();
    let layout = Layout::new(&arguments.home);
    let Some(_only_keeper) = become_keeper(&layout).await? else { return Ok(()) };
    let mut binaries = Binaries::at(arguments.pg_bin).context("Postgres's programs have gone")?;
    data_folder::prepare(&layout, &binaries)?;
    // Another keeper has moved the diary since these programs were chosen. The client will choose again.
    if super::binaries::cluster_major(&layout).is_some_and(|major| major != binaries.major) {
        return Ok(());
    }
    // Clients write their choice of folder into the home.
    let backups = Backups { layout: layout.clone(), configured: None };
    if let Some(newer) = arguments.newer_pg_bin {
        binaries = upgrade::attempt(&backups, binaries, Binaries::at(newer)?).await?;
    }
    let server = Server::of_diary(&layout, &binaries);
    let mut child = server.start()?;
    let outcome = watch(&server, &mut child, &backups, Duration::from_secs(arguments.idle_seconds)).await;
    if outcome.is_err() {
        // Not a clean stop, which would go by paths that may now be another diary's.
        child.map(|mut child| child.kill()).transpose()?;
    }
    outcome
}

async fn watch(server: &Server<'_>, child: &mut Option<Child>, backups: &Backups, idle: Duration) -> Result<()> {
    let layout = &backups.layout;
    let tag = layout.ensure_tag().ok();
    // Watching a server that is not our child can take a process each time.
    let pause = if layout.password().is_some() { 50 * POLL } else { 5 * POLL };
    let (mut last_used, mut last_backup_saw) = (Instant::now(), None);
    // By the wall clock, which goes on while a laptop sleeps.
    let (now, record) = (SystemTime::now(), backups.record());
    let due =
        record.current_at.filter(|_| backups.failure().is_none()).map_or(now, |moment| moment + backups::INTERVAL);
    let mut due = due.clamp(now + SETTLING_TIME, now + backups::INTERVAL);
    loop {
        sleep(pause).await;
        if tag.is_some() && layout.tag() != tag {
            bail!("the home has gone");
        } else if has_ended(server, child)? {
            return Ok(());
        }
        let no_clients = layout.try_lock("clients")?;
        if no_clients.is_none() {
            last_used = Instant::now();
        }
        let is_idle = no_clients.is_some() && last_used.elapsed() >= idle;
        // A client can come and go during a backup, which is then not the last.
        let visit = layout.last_visit();
        if is_idle && last_backup_saw == Some(visit) {
            // Newcomers wait for the lock, then start a new server.
            return server.stop().map(drop);
        }
        // Nobody waits for a backup.
        drop(no_clients);
        if is_idle || SystemTime::now() >= due {
            last_backup_saw = is_idle.then_some(visit);
            due = SystemTime::now() + backups::INTERVAL;
            match async { backups.take(&layout.address()?, Occasion::Routine).await }.await {
                // The next call starts the newer release's keeper.
                Err(cause) if cause.is::<NewerSchema>() => return server.stop().map(drop),
                Err(cause) => eprintln!("macromcp: no backup was made: {cause:#}"),
                Ok(_) => {}
            }
        }
    }
}

fn has_ended(server: &Server, child: &mut Option<Child>) -> Result<bool> {
    let Some(child) = child else { return Ok(!server.is_running()?) };
    let status = child.try_wait()?;
    // A signal is someone's doing, and the next client starts afresh; an exit code is a failure to report.
    let code = status.and_then(|status| status.code()).unwrap_or(0);
    ensure!(code == 0, "postgres failed with status {code}");
    Ok(status.is_some())
}

/// Tries a few times, because a client takes the lock for an instant to see whether there is a keeper.
async fn become_keeper(layout: &Layout) -> Result<Option<File>> {
    for _ in 0..5 {
        if let Some(lock) = layout.try_lock("keeper")? {
            return Ok(Some(lock));
        }
        sleep(POLL).await;
    }
    Ok(None)
}
