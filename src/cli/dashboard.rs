use std::sync::Arc;

use anyhow::{Context, Result};

use super::{pass_on_notice, say};
use crate::app;
use crate::db::{Caller, Database};
use crate::http::dashboard::local::{self, NewAddress};
use crate::http::dashboard::{self, Desk, Opened};
use crate::http::listener;
use crate::settings::Settings;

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

    let bound = match (local::bind(arguments.port.unwrap_or(local::usual_port(member_id))).await, arguments.port) {
        (Err(_), None) => {
            eprintln!("The usual port is taken, so a bookmark of this address will not last.");
            local::bind(0).await
        }
        (bound, _) => bound,
    };
    let (socket, address) = bound.context("Cannot listen on that port")?;
    say(format!("http://{address}{}?token={token}", dashboard::PATH));
    eprintln!("Open that address in a browser, and bookmark it. It works while this runs; stop it with Ctrl-C.");
    eprintln!("If anyone else has seen it, `macromcp token revoke {id}` ends it and every earlier one.");
    let desk = Desk::new(settings, app::page_catalogue(settings), database, Opened::FromCommandLine);
    listener::serve(socket, local::router(desk, Some(member), address.port())).await
}
