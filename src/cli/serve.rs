use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio::net::TcpListener;

use super::say;
use crate::app;
use crate::db::{Caller, Database};
use crate::diary::log_food;
use crate::food_tables;
use crate::http::dashboard::links;
use crate::http::{self, listener};
use crate::keeping::manage_data::Reach;
use crate::mcp::{Server, stdio};
use crate::settings::Settings;

/// Long enough for the tool list, and for a call that follows it at once, to have the machine to themselves.
const QUIET_START: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Arguments {
    /// Serve every member over HTTP, behind a credential: 127.0.0.1:8765, or just a port for loopback
    #[arg(long, value_name = "ADDRESS")]
    http: Option<String>,
    /// The https address at which clients reach it, through a proxy or a tunnel
    #[arg(long, value_name = "URL", requires = "http")]
    public_url: Option<String>,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> Result<()> {
    let Some(address) = arguments.http else { return on_stdio(settings).await };
    let address = address.trim_start_matches(':').parse::<u16>().map_or(address, |port| format!("127.0.0.1:{port}"));
    let socket = TcpListener::bind(&address).await.with_context(|| format!("Cannot listen on {address}"))?;
    let address = socket.local_addr()?;
    let public_url = http::public_url(arguments.public_url.as_deref(), address)?;
    say(format!("Listening on http://{address} for {public_url}mcp"));
    let database = Arc::new(Database::new(settings).with_connections(http::DATABASE_CONNECTIONS));
    let for_tables = (settings.clone(), database.clone());
    tokio::spawn(async move { food_tables::load_bundled(&for_tables.0, &for_tables.1).await });
    let reach = Reach { is_local: false, links: Some(links::to_public(database.clone(), &public_url)) };
    let (tools, page_tools) = (app::catalogue(settings, reach), app::page_catalogue(settings));
    listener::serve(socket, http::router(settings, tools, page_tools, database, public_url, address.port())).await
}

/// Needs no signal handler: every reply follows its commit, and the kernel frees the locks.
pub async fn on_stdio(settings: &Settings) -> Result<()> {
    let (caller, database) = (Caller::of(settings), Arc::new(Database::new(settings)));
    let reach = Reach { is_local: true, links: Some(links::to_local(settings, database.clone(), app::page_catalogue)) };
    let server = Server::new(app::catalogue(settings, reach), database.clone(), Some(caller.clone()));
    let for_tables = settings.clone();
    tokio::spawn(async move {
        tokio::time::sleep(QUIET_START).await;
        // The first call meets any such failure itself, and reports it.
        let _ = database.warm_up(&caller, "rehearse_logs", &log_food::rehearsal()).await;
        food_tables::load_bundled(&for_tables, &database).await;
    });
    match server.serve(stdio::Lines::start()).await {
        Ok(running) => drop(running.waiting().await?),
        // Clients start a copy just to see which protocol it speaks.
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
