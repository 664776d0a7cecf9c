//! The command line: one file a verb.

mod backup;
mod call;
mod client_config;
mod clients;
mod dashboard;
mod db;
mod demo;
mod doctor;
mod erase;
mod explain;
mod export;
mod foods;
mod import;
mod install_postgres;
mod remote_check;
mod restore;
mod serve;
mod service;
mod setup;
mod token;
mod user;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::db::Database;
use crate::db::cluster::{keep_streams_from_children, keeper};
use crate::settings::Settings;

/// A food diary for Claude. With no command, it is the MCP server on stdio.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Read MACROMCP_* settings from this file
    #[arg(long, global = true, value_name = "FILE")]
    env_file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the MCP server, on stdio or over HTTP
    Serve(serve::Arguments),
    /// Set everything up and connect a client; safe to repeat
    Setup(setup::Arguments),
    /// Play a short conversation in a throwaway database
    Demo(demo::Arguments),
    /// Serve the cards as one page, on this machine
    Dashboard(dashboard::Arguments),
    /// Manage members
    #[command(subcommand)]
    User(user::Command),
    /// Manage tokens for the HTTP server
    #[command(subcommand)]
    Token(token::Command),
    /// Make one tool call and print its result
    Call(call::Arguments),
    /// Show how a log_food or plan_meal call is decided, and store nothing
    Explain(explain::Arguments),
    /// Add another tracker's export to the member's history
    Import(import::Arguments),
    /// Add, list or remove food tables
    #[command(subcommand)]
    Foods(foods::Command),
    /// Write the member's history as CSV files
    Export(export::Arguments),
    /// Write everything in the database to one file
    Backup { file: PathBuf },
    /// Fill the database from a backup
    Restore(restore::Arguments),
    /// Say what is wrong and how to mend it
    Doctor(doctor::Arguments),
    /// Reach or stop the private database
    #[command(subcommand)]
    Db(db::Command),
    #[command(hide = true)]
    Keep(keeper::Arguments),
}

pub fn main() -> ExitCode {
    forget_libpq_variables();
    keep_streams_from_children();
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("macromcp: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(cli: Cli) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    if let Some(Command::Keep(arguments)) = cli.command {
        return runtime.block_on(keeper::keep(arguments)).map(|()| ExitCode::SUCCESS);
    }
    let settings = Settings::load(cli.env_file.as_deref())?;
    // Only our own events: the libraries' quote requests, which hold what was eaten.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), settings.log);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_writer(std::io::stderr))
        .with(ours)
        .init();
    settings.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));

    let outcome = runtime.block_on(async {
        match cli.command {
            Some(Command::Call(arguments)) => return call::run(&settings, arguments).await,
            Some(Command::Doctor(arguments)) => return doctor::run(&settings, arguments).await,
            Some(Command::Setup(arguments)) => setup::run(&settings, arguments).await?,
            Some(Command::Demo(arguments)) => demo::run(&settings, arguments).await?,
            Some(Command::Explain(arguments)) => explain::run(&settings, arguments).await?,
            Some(Command::User(command)) => user::run(&settings, command).await?,
            Some(Command::Import(arguments)) => import::run(&settings, arguments).await?,
            Some(Command::Foods(command)) => foods::run(&settings, command).await?,
            Some(Command::Export(arguments)) => export::run(&settings, arguments).await?,
            Some(Command::Backup { file }) => backup::write(&settings, &file).await?,
            Some(Command::Restore(arguments)) => restore::run(&settings, arguments).await?,
            Some(Command::Dashboard(arguments)) => dashboard::run(&settings, arguments).await?,
            Some(Command::Db(command)) => db::run(&settings, command).await?,
            Some(Command::Token(command)) => token::run(&settings, command).await?,
            Some(Command::Serve(arguments)) => serve::run(&settings, arguments).await?,
            Some(Command::Keep(_)) | None => serve::on_stdio(&settings).await?,
        }
        Ok(ExitCode::SUCCESS)
    });
    // A pending read of stdin would hold up an orderly shutdown for ever.
    runtime.shutdown_background();
    outcome
}

/// sqlx reads `PG*` variables and has no way to unset some. They belong to whatever project the client has open.
#[expect(unsafe_code)]
fn forget_libpq_variables() {
    for (key, _) in std::env::vars_os().filter(|(key, _)| key.to_string_lossy().starts_with("PG")) {
        // SAFETY: this runs first in main, before there is another thread.
        unsafe { std::env::remove_var(key) };
    }
}

/// On standard error, since a command's output may be read by a program.
fn pass_on_notice(database: &Database) {
    if let Some(notice) = database.take_notice() {
        eprintln!("{notice}");
    }
}

/// With nobody at a terminal to ask, the answer is no.
fn confirm(question: &str, already_agreed: bool) -> Result<bool> {
    if already_agreed || !std::io::stdin().is_terminal() {
        return Ok(already_agreed);
    }
    Ok(["y", "yes"].contains(&ask(&format!("{question} [y/N]"))?.to_lowercase().as_str()))
}

fn ask(question: &str) -> Result<String> {
    eprint!("{question} ");
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().into())
}

/// Shows on a terminal only, and clears itself.
fn progress() -> indicatif::ProgressBar {
    let spinner = indicatif::ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear);
    if let Ok(style) = indicatif::ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}") {
        spinner.set_style(style);
    }
    spinner.enable_steady_tick(Duration::from_millis(150));
    spinner
}

/// `println!` would panic when the reader has gone, as `head` does.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// A JSON value as it reads in a sentence.
fn plain(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
