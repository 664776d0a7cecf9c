//! What a user has to hear about their diary, whichever tool they call.

use super::cluster::Cluster;
use crate::places::{own_command, shell_word};

pub fn new_diary(cluster: Option<&Cluster>) -> String {
    let Some(cluster) = cluster else {
        return "This is a new diary, made just now in the database that MACROMCP_DATABASE_URL names. If you had one \
            before, check that setting."
            .into();
    };
    let backup = cluster.backups.whole().next();
    let restore = backup.map(|backup| format!(", or run `{} restore {}`", own_command(), shell_word(&backup.path)));
    format!(
        "This is a new diary, made just now in {}. If you had one before, put its folder back there{}.",
        cluster.layout.home().display(),
        restore.unwrap_or(", or restore a backup".into())
    )
}

pub fn failing_backups(cluster: &Cluster) -> Option<String> {
    Some(format!("The last automatic backup failed: {}.", cluster.backups.failure()?))
}
