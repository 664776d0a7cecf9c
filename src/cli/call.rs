use std::process::ExitCode;

use serde_json::{Map, Value};

use super::say;
use crate::app;
use crate::db::{Caller, Database};
use crate::error::{Error, Result};
use crate::keeping::manage_data::Reach;
use crate::mcp::Server;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    /// The tool's name
    tool: String,
    /// Its arguments as a JSON object, or - to read them from standard input
    #[arg(default_value = "{}")]
    json: String,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> anyhow::Result<ExitCode> {
    let outcome = call(settings, &arguments.tool, &text_of(arguments.json)?).await;
    let status = if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    say(outcome.unwrap_or_else(|error| error.to_json()));
    Ok(status)
}

pub fn text_of(argument: String) -> std::io::Result<String> {
    if argument == "-" { std::io::read_to_string(std::io::stdin()) } else { Ok(argument) }
}

pub fn parsed(json: &str) -> Result<Map<String, Value>> {
    serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|cause| Error::invalid(format!("The arguments are not a JSON object: {cause}.")))
}

async fn call(settings: &Settings, name: &str, json: &str) -> Result<Value> {
    Server::new(app::catalogue(settings, Reach { is_local: true, links: None }), Database::new(settings).into(), None)
        .call(&Caller::of(settings), name, parsed(json)?)
        .await
}
