use anyhow::Result;
use serde::Deserialize;

use super::say;
use crate::db::{Database, system_timezone};
use crate::settings::Settings;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add a member
    Add {
        name: String,
        /// An IANA time zone [default: the system's]
        #[arg(long, value_name = "ZONE")]
        timezone: Option<String>,
        /// Members who give the same name share a household [default: alone]
        #[arg(long, value_name = "NAME")]
        household: Option<String>,
    },
    /// List the members
    List,
}

#[derive(Deserialize)]
pub struct Member {
    pub name: String,
    pub timezone: String,
    household: Option<String>,
}

pub async fn add(
    database: &Database,
    name: &str,
    timezone: Option<&str>,
    household: Option<&str>,
) -> crate::error::Result<Member> {
    let system_zone = system_timezone();
    let parameters = [Some(name), timezone.or(Some(&system_zone)), household];
    let added = database.administer("select macromcp_api.add_user($1, $2, $3)", &parameters).await?;
    serde_json::from_value(added).map_err(crate::error::Error::internal)
}

pub async fn list(database: &Database) -> Result<Vec<Member>> {
    Ok(serde_json::from_value(database.administer("select macromcp_api.list_users()", &[]).await?)?)
}

pub async fn run(settings: &Settings, command: Command) -> Result<()> {
    let database = Database::new(settings);
    match command {
        Command::Add { name, timezone, household } => {
            let member = add(&database, &name, timezone.as_deref(), household.as_deref()).await?;
            say(format!("Added {} ({}).", member.name, member.timezone));
        }
        Command::List => {
            for member in list(&database).await? {
                say(format!("{}\t{}\t{}", member.name, member.timezone, member.household.unwrap_or_default()));
            }
        }
    }
    Ok(())
}
