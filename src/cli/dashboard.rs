use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::middleware::from_fn;
use tokio::net::TcpListener;

use super::{pass_on_notice, say};
use crate::app;
use crate::db::{Caller, Database};
use crate::http::dashboard::{self, local, local::NewAddress};
use crate::http::guard::{self, Site};
use crate::http::listener;
use crate::mcp::Server;
use crate::settings::Settings;

/// Each member has a usual port, so that a bookmark finds theirs again.
const FIRST_PORT: u16 = 27_400;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1 [default: the member's usual one, if it is free]
    #[arg(long)]
    port: Option<u16>,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> Result<()> {
    let database = Arc::new(Database::new(settings));
    let NewAddress { token, id, member_id, member } = local::new_address(&database, &Caller::of(settings)).await?;
    pass_on_notice(&database);

    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let socket =
        match (bind(arguments.port.unwrap_or(FIRST_PORT + u16::try_from(member_id.0 % 100)?)).await, arguments.port) {
            (Err(_), None) => {
                eprintln!("The usual port is taken, so a bookmark of this address will not last.");
                bind(0).await
            }
            (socket, _) => socket,
        };
    let socket = socket.context("Cannot listen on that port")?;
    let address = socket.local_addr()?;
    say(format!("http://{address}{}?token={token}", dashboard::PATH));
    eprintln!("Open that address in a browser, and bookmark it. It works while this runs; stop it with Ctrl-C.");
    eprintln!("If anyone else has seen it, `macromcp token revoke {id}` ends it and every earlier one.");
    let server = Server::new(app::page_catalogue(settings), database.clone(), None);
    let router = local::routes(server, database, member);
    listener::serve(socket, guard::guarded(router.layer(from_fn(guard::tool_sized)), Site::loopback(address.port())))
        .await
}
