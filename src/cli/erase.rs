//! `user delete`, and the copies of a diary that outlive it.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sqlx::PgConnection;

use super::{ask, confirm, say};
use crate::db::backup::Members;
use crate::db::cluster::Cluster;
use crate::db::cluster::backups::Occasion;
use crate::db::{Database, Ending, Span};

pub async fn member(database: &Database, name: &str, with_backups: bool) -> Result<()> {
    let typed = ask(&format!(
        "This erases {name} and their whole diary, for good. Unless a backup holds it, this is the last copy. Type the name to go on:"
    ))?;
    ensure!(typed.to_lowercase() == name.to_lowercase(), "That is not the name, so nothing was erased.");
    let erase = async |connection: &mut PgConnection| {
        let erased = Members::named(connection, Some(name)).await?;
        sqlx::query("select macromcp_api.delete_user($1)").bind(name).execute(connection).await?;
        anyhow::Ok(Ending::Commit(erased))
    };
    let erased = database.transaction(Span::Bulk, erase).await?;
    say(format!("Erased {name}. Backups and exports made earlier still hold their diary."));
    match database.target.private() {
        Some(cluster) => {
            cluster.layout.forget_needs()?;
            offer_to_remove_copies(cluster, &erased, with_backups).await
        }
        None => Ok(()),
    }
}

async fn offer_to_remove_copies(cluster: &Cluster, erased: &Members, already_agreed: bool) -> Result<()> {
    // The others are never without a backup, and one that was under way has ended.
    let fresh = cluster.back_up(Occasion::Routine).await;
    let backups = cluster.backups.all().into_iter().map(|backup| backup.path).filter(|path| erased.are_in(path));
    let copies: Vec<PathBuf> = backups.chain(cluster.layout.kept_clusters()).collect();
    if copies.is_empty() {
        return Ok(());
    }
    say("These automatic copies outlive the erasure, and are not encrypted:");
    copies.iter().for_each(|path| say(format!("  {}", path.display())));
    say(if matches!(fresh, Ok(None)) {
        "They are the last copies of this whole diary, unless you made your own. Without them it cannot be restored."
    } else {
        "They are the last copies of that member's diary, unless you made your own, and hold the others' past too."
    });
    if !confirm("Remove them?", already_agreed)? {
        say("They were kept. Delete them yourself to remove them; --with-backups would have done it.");
        return Ok(());
    }
    fresh.context("They were kept, because no new backup of the other members could be made")?;
    for path in &copies {
        let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        removed.with_context(|| format!("Cannot remove {}", path.display()))?;
    }
    say("Removed them.");
    Ok(())
}
