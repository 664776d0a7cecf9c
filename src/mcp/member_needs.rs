//! The line that `log_food`'s description has for one member.
//!
//! A client lists the tools as it starts, when the private database is usually down, and the list must not wait for it.
//! So the last line that was read is kept beside the cluster, and checked after a process's first call.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::db::{self, Caller, Database};

const FUNCTION: &str = "member_needs";
/// The tools after which the line may differ.
const CHANGED_BY: [&str; 2] = ["update_profile", "set_targets"];
/// For a database that is up, where no line is kept.
const PATIENCE: Duration = Duration::from_millis(100);

/// What a process of one member has told its client.
#[derive(Default)]
pub struct Needs {
    listed: Mutex<Option<String>>,
    is_checked: AtomicBool,
}

impl Needs {
    /// Starts nothing. Empty while the line is not known.
    pub async fn to_list(&self, database: &Database, caller: &Caller) -> String {
        let kept = || database.target.private()?.layout.needs_of(caller.username.as_deref());
        let known = self.listed.lock().ok().and_then(|listed| listed.clone()).or_else(kept);
        let line = match known {
            Some(line) => line,
            None => match tokio::time::timeout(PATIENCE, database.peek(caller, FUNCTION)).await {
                Ok(Ok(Some(line))) => text_of(&line),
                _ => String::new(),
            },
        };
        self.swap(line.clone());
        line
    }

    /// Returns whether the client's list is out of date.
    pub async fn after_call(&self, database: &Database, caller: &Caller, tool: &str) -> bool {
        if self.is_checked.swap(true, Ordering::Relaxed) && !is_changed_by(tool) {
            return false;
        }
        let Some(line) = read_and_keep(database, caller).await else { return false };
        self.swap(line.clone()).is_some_and(|listed| listed != line)
    }

    fn swap(&self, line: String) -> Option<String> {
        self.listed.lock().ok()?.replace(line)
    }
}

pub fn is_changed_by(tool: &str) -> bool {
    CHANGED_BY.contains(&tool)
}

pub async fn read(database: &Database, caller: &Caller) -> Option<String> {
    // As an app's call it takes no notice that is meant for the member.
    let quiet = Caller { is_app: true, ..caller.clone() };
    database.call(&quiet, FUNCTION, &json!({}), db::unchecked).await.ok().as_ref().map(text_of)
}

pub async fn read_and_keep(database: &Database, caller: &Caller) -> Option<String> {
    let line = read(database, caller).await?;
    if let Some(cluster) = database.target.private()
        && let Err(cause) = cluster.layout.keep_needs(caller.username.as_deref(), &line)
    {
        tracing::debug!(%cause, "the member's line was not kept");
    }
    Some(line)
}

fn text_of(line: &Value) -> String {
    line.as_str().unwrap_or_default().into()
}
