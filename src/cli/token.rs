use anyhow::{Result, ensure};

use super::{plain, say};
use crate::db::Database;
use crate::http::credentials;
use crate::settings::Settings;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a token for a member, and print it once
    Create {
        /// The member
        name: String,
        /// Let it be used as /mcp/TOKEN, for a client that takes only an address
        #[arg(long)]
        url: bool,
        /// Let it post weight and steps to /measurements, and do nothing else
        #[arg(long, conflicts_with = "url")]
        measurements: bool,
        /// What it is for, to tell it apart in the list
        #[arg(long)]
        label: Option<String>,
    },
    /// List the tokens and sign-ins that work, of one member or all
    List { name: Option<String> },
    /// End a token or a sign-in at once
    Revoke {
        /// Its id from the list, or the token itself
        id: String,
    },
}

pub async fn run(settings: &Settings, command: Command) -> Result<()> {
    let database = Database::new(settings);
    match command {
        Command::Create { name, url, measurements, label } => {
            let (kind, usage) = match (url, measurements) {
                (true, _) => ("url", "Put it after /mcp/ in the server's address"),
                (_, true) => ("measurements", "Post to /measurements with `Authorization: Bearer TOKEN`"),
                _ => ("bearer", "Send it as `Authorization: Bearer TOKEN`"),
            };
            let (id, token) = credentials::create(&database, &name, kind, label.as_deref()).await?;
            say(token);
            eprintln!("That is {id}, and it won't be shown again. {usage}.");
        }
        Command::List { name } => {
            let tokens = database.administer("select macromcp_api.list_tokens($1)", &[name.as_deref()]).await?;
            for cells in tokens.as_array().into_iter().flatten().filter_map(|token| token.as_array()) {
                say(cells.iter().map(plain).collect::<Vec<_>>().join("\t"));
            }
        }
        Command::Revoke { id } => {
            let named = Some(id.as_str()).filter(|id| !id.starts_with(credentials::PREFIX));
            ensure!(
                credentials::revoke(&database, named, &id).await?,
                "There is no such token. `macromcp token list` shows the ids."
            );
            say("Revoked.");
        }
    }
    Ok(())
}
