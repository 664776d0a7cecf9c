use std::io::{IsTerminal, stdin};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{erase, plain, say};
use crate::db::{Database, system_timezone};
use crate::http::passwords;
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
        /// Put them in the household of this member
        #[arg(long = "with", value_name = "MEMBER", conflicts_with = "household")]
        housemate: Option<String>,
    },
    /// List the members
    List,
    /// Set a member's password for signing in over HTTP; reads it from the terminal or standard input
    Password { name: String },
    /// Let a subject of the outside issuer in as this member
    Link { name: String, subject: String },
    /// Remove a member's links to the outside issuer
    Unlink { name: String },
    /// Erase a member and their whole diary for good; asks you to type the name
    Delete {
        name: String,
        /// Agree to removing the automatic backups that hold their diary
        #[arg(long)]
        with_backups: bool,
    },
}

#[derive(Deserialize)]
pub struct Member {
    pub name: String,
    timezone: String,
    household: Option<String>,
}

pub async fn add(
    database: &Database,
    name: &str,
    timezone: Option<&str>,
    household: Option<&str>,
    housemate: Option<&str>,
) -> crate::error::Result<()> {
    let system_zone = system_timezone();
    let parameters = [Some(name), timezone.or(Some(&system_zone)), household, housemate];
    let added = database.administer("select macromcp_api.add_user($1, $2, $3, $4)", &parameters).await?;
    say(format!("Added {} ({}).", plain(&added["name"]), plain(&added["timezone"])));
    if list(database).await.is_ok_and(|members| members.len() == 1) {
        eprintln!("{}", database.new_diary_notice());
    }
    Ok(())
}

pub async fn list(database: &Database) -> Result<Vec<Member>> {
    Ok(serde_json::from_value(database.administer("select macromcp_api.list_users()", &[]).await?)?)
}

async fn stored_name(database: &Database, name: &str) -> Result<String> {
    Ok(plain(&database.administer("select macromcp_api.member_name($1)", &[Some(name)]).await?))
}

fn new_password() -> Result<String> {
    if !stdin().is_terminal() {
        return Ok(stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let password = rpassword::prompt_password("New password: ")?;
    ensure!(rpassword::prompt_password("Again: ")? == password, "The two differ, so nothing was changed.");
    Ok(password)
}

pub async fn run(settings: &Settings, command: Command) -> Result<()> {
    let database = Database::new(settings);
    match command {
        Command::Add { name, timezone, household, housemate } => {
            add(&database, &name, timezone.as_deref(), household.as_deref(), housemate.as_deref()).await?;
        }
        Command::Password { name } => {
            let name = stored_name(&database, &name).await?;
            passwords::set(&database, &name, &new_password()?).await?;
            say(format!("Set the password of {name}, and ended their earlier sign-ins."));
        }
        Command::Link { name, subject } => {
            let issuer = settings.outside_issuer.as_ref().map(|issuer| issuer.url.as_str());
            let name = database
                .administer("select macromcp_api.link_subject($1, $2, $3)", &[Some(&name), Some(&subject), issuer])
                .await?;
            say(format!("Linked {subject} to {}.", plain(&name)));
        }
        Command::Unlink { name } => {
            say(format!(
                "Links removed: {}.",
                database.administer("select macromcp_api.unlink_subjects($1)", &[Some(&name)]).await?
            ));
        }
        Command::Delete { name, with_backups } => {
            erase::member(&database, &stored_name(&database, &name).await?, with_backups).await?;
        }
        Command::List => {
            for member in list(&database).await? {
                say(format!("{}\t{}\t{}", member.name, member.timezone, member.household.unwrap_or_default()));
            }
        }
    }
    Ok(())
}
