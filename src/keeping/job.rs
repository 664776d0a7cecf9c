//! Long work on files. It has a thread and a connection of its own, so that the server goes on answering.

use std::time::Duration;

use indicatif::ProgressBar;
use tokio::task::JoinHandle;

use crate::db::{Caller, Database};
use crate::error::{Error, Result};
use crate::settings::Settings;
use crate::transfer::import::without_flags;

pub struct Bench {
    pub settings: Settings,
    pub caller: Caller,
    pub database: Database,
    pub progress: ProgressBar,
}

pub struct Job<T> {
    progress: ProgressBar,
    thread: JoinHandle<anyhow::Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        settings: &Settings,
        caller: &Caller,
        work: impl AsyncFnOnce(Bench) -> anyhow::Result<T> + Send + 'static,
    ) -> Self {
        let (settings, caller, progress) = (settings.clone(), caller.clone(), ProgressBar::hidden());
        let watched = progress.clone();
        let run = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(async {
                work(Bench { database: Database::new(&settings), settings, caller, progress }).await
            })
        };
        Self { progress: watched, thread: tokio::task::spawn_blocking(run) }
    }

    /// None while it is still at work.
    pub async fn outcome_within(&mut self, patience: Duration) -> Option<Result<T>> {
        let ended = tokio::time::timeout(patience, &mut self.thread).await.ok()?;
        Some(ended.map_err(Error::internal).and_then(|outcome| outcome.map_err(as_error)))
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn progress(&self) -> String {
        match self.progress.length().filter(|length| self.progress.position() < *length) {
            Some(length) => format!("Reading: {}%", 100 * self.progress.position() / length),
            None => self.progress.message(),
        }
    }
}

fn as_error(cause: anyhow::Error) -> Error {
    cause.downcast().unwrap_or_else(|cause| {
        // A parser's own words can quote the file.
        let reasons = cause.chain().filter(|reason| !reason.is::<serde_json::Error>()).map(ToString::to_string);
        Error::invalid(without_flags(&reasons.collect::<Vec<_>>().join(": ")))
    })
}
