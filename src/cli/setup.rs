use anyhow::{Result, bail};
use serde_json::json;

use super::client_config::Entry;
use super::clients::Host;
use super::{confirm, foods, install_postgres, plain, say, service, user};
use crate::db::cluster::Cluster;
use crate::db::{Database, system_username};
use crate::error::Code;
use crate::food_tables::About;
use crate::mcp::client::Client;
use crate::places::own_command;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    /// The member [default: MACROMCP_USERNAME, else the only member, else your login]
    name: Option<String>,
    /// Offer to add the server to claude-desktop, claude-code, codex, cursor or vscode; for any other, print the entry
    #[arg(long)]
    client: Option<String>,
    /// With claude-code: serve only this folder, through its .mcp.json
    #[arg(long, requires = "client")]
    here: bool,
    /// In place of a client: write a systemd unit that keeps the HTTP server running for this https address
    #[arg(long, value_name = "PUBLIC_URL", conflicts_with = "client")]
    service: Option<String>,
    /// The service's port on 127.0.0.1
    #[arg(long, requires = "service", default_value_t = 8765)]
    port: u16,
    /// Agree to installing Postgres, downloading your country's food table and changing the client's file
    #[arg(long, short)]
    yes: bool,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> Result<()> {
    if settings.database_url.is_none() {
        let binaries = install_postgres::ensure(settings, arguments.yes)?;
        say(format!("Postgres {} is in {}.", binaries.major, binaries.folder.display()));
        let folder = Cluster::new(settings).backups.folder();
        say(format!(
            "Backups go to {}, and are not encrypted. MACROMCP_BACKUPS names another place.",
            folder.display()
        ));
    }
    let database = Database::new(settings);
    let member = ensure_member(&database, arguments.name.or(settings.username.clone())).await?;

    let entry = Entry::new(settings, &member)?;
    let client = Client::start(&entry.args, entry.env.clone()).await?;
    let (tools, day) = (client.tool_count().await?, client.call("get_day", json!({})).await?);
    client.close().await?;
    say(format!("The server answers over MCP with {tools} tools. For {member} it is {}.", plain(&day["now"])));
    offer_food_table(settings, &database, &member, arguments.yes).await?;

    if let Some(public_url) = &arguments.service {
        return service::write_unit(&entry, public_url, arguments.port, &member);
    }
    let host = arguments.client.as_deref().and_then(Host::named);
    let (format, printed) = (host.map(Host::format).unwrap_or_default(), |format| say(entry.printed(format)));
    if let Some(file) = host.map(|host| host.config_file(arguments.here)).transpose()?
        && confirm(&format!("Add MacroMCP to {}?", file.display()), arguments.yes)?
    {
        let merged = entry.merge_into(&file, format, &member).inspect_err(|_| printed(format))?;
        if let Some(backup) = merged {
            say(format!("The old file is kept as {}.", backup.display()));
        }
        say(format!("MacroMCP is in {}. Restart the client to use it.", file.display()));
        return Ok(());
    }
    match arguments.client.filter(|_| host.is_none()) {
        Some(other) => say(format!("Only {} are set up for you. Add this to {other}'s configuration:", Host::names())),
        None => say("Add this to the client's configuration, or run setup with --client and --yes to have it done:"),
    }
    printed(format);
    Ok(())
}

/// The diary works without it, so a download that fails does not end the setup.
async fn offer_food_table(settings: &Settings, database: &Database, member: &str, is_agreed: bool) -> Result<()> {
    let country = database.administer("select macromcp_api.member_country($1)", &[Some(member)]).await?;
    let Some(table) = About::of_country(&plain(&country)) else { return Ok(()) };
    if table.is_added(database).await? {
        return Ok(());
    }
    let question = format!("Download {}, which has your country's foods and their vitamins and minerals?", table.title);
    if confirm(&question, is_agreed || table.bundled().is_some())? {
        match foods::add(settings, database, &[table.id.clone().into()], None).await {
            Ok(()) => return Ok(()),
            Err(cause) => say(format!("The food table was not added: {cause:#}.")),
        }
    }
    say(format!("`{} foods add {}` adds your country's food table: {}.", own_command(), table.id, table.title));
    Ok(())
}

async fn ensure_member(database: &Database, name: Option<String>) -> Result<String> {
    let name = match (name, user::list(database).await?.as_slice()) {
        (Some(name), _) => name,
        (None, []) => system_username(),
        (None, [only]) => only.name.clone(),
        (None, _) => bail!("This database has several members. Say whose diary to set up: macromcp setup NAME"),
    };
    match user::add(database, &name, None, None, None).await {
        Err(error) if error.code != Code::Conflict => Err(error.into()),
        _ => Ok(name),
    }
}
