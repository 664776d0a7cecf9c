use std::path::PathBuf;

use anyhow::Result;
use sqlx::PgConnection;

use super::say;
use crate::db::cluster::backups::Occasion;
use crate::db::install::RELEASE;
use crate::db::{Database, Ending, Span, Target, shaped};
use crate::settings::Settings;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the address for psql, starting the database if need be
    Url,
    /// Back the private database up and stop it cleanly; the next call starts it again
    Stop,
    /// For packaging: write the shaped built-in data into a folder
    #[command(hide = true)]
    Shape { folder: PathBuf },
}

pub async fn run(settings: &Settings, command: Command) -> Result<()> {
    let database = Database::new(settings);
    match (command, &database.target) {
        (Command::Shape { folder }, _) => {
            let write = async |connection: &mut PgConnection| {
                shaped::write(connection, RELEASE.hash, &folder).await.map(Ending::RollBack)
            };
            say(database.transaction(Span::Snapshot, write).await?.display());
        }
        (Command::Url, Target::External(url)) => say(url),
        (Command::Url, Target::Private(cluster)) => {
            database.administer("select 'null'::jsonb", &[]).await?;
            say(cluster.layout.address()?.url());
        }
        (Command::Stop, Target::External(_)) => {
            say("MACROMCP_DATABASE_URL is set, so there is no private database to stop.")
        }
        (Command::Stop, Target::Private(cluster)) => {
            if cluster.is_running()?
                && let Err(cause) = cluster.back_up(Occasion::Routine).await
            {
                eprintln!("macromcp: no backup was made: {cause:#}");
            }
            say(if cluster.stop()? { "Stopped the database." } else { "The database was not running." });
        }
    }
    Ok(())
}
