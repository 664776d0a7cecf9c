//! The background process that starts the server, watches over it, and stops it when no client is left.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::binaries::Binaries;
use super::{Layout, POLL, account, server};

pub fn keep(home: &Path, pg_bin: PathBuf, idle: Duration) -> Result<()> {
    account::detach();
    let layout = Layout::new(home);
    let Some(_only_keeper) = become_keeper(&layout)? else { return Ok(()) };
    let binaries = Binaries::at(pg_bin).context("Postgres's programs have gone")?;
    layout.create_server_folder()?;
    server::initialise(&layout, &binaries)?;
    let mut child = server::start(&layout, &binaries)?;

    // Watching a server that is not our child can take a process each time.
    let pause = if layout.password().is_some() { 50 * POLL } else { 5 * POLL };
    let mut last_used = Instant::now();
    loop {
        sleep(pause);
        match child.as_mut() {
            Some(child) => {
                if let Some(status) = child.try_wait()? {
                    // A signal is someone's doing, and the next client starts afresh; an exit code is a failure to report.
                    ensure!(status.code().is_none_or(|code| code == 0), "postgres failed ({status})");
                    return Ok(());
                }
            }
            None if !server::is_running(&layout, &binaries)? => return Ok(()),
            None => {}
        }
        match layout.try_lock("clients") {
            Ok(None) => last_used = Instant::now(),
            // Newcomers wait for this lock, then start a new server.
            Ok(Some(_no_clients)) if last_used.elapsed() >= idle => return server::stop(&layout, &binaries).map(drop),
            Ok(Some(_)) => {}
            Err(folder_is_gone) => {
                child.map(|mut child| child.kill()).transpose()?;
                return Err(folder_is_gone);
            }
        }
    }
}

/// Tries a few times, because a client takes the lock for an instant to see whether there is a keeper.
fn become_keeper(layout: &Layout) -> Result<Option<File>> {
    for _ in 0..5 {
        if let Some(lock) = layout.try_lock("keeper")? {
            return Ok(Some(lock));
        }
        sleep(POLL);
    }
    Ok(None)
}
