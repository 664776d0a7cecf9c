use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{plain, progress, say};
use crate::db::{Caller, Database};
use crate::settings::Settings;
use crate::transfer::import::{self, Options, Report};

const SKIPPED_ROWS_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Arguments {
    /// CSV, XLSX or XLS files, Apple Health's or yazio-exporter's files, or zips or folders of them
    #[arg(value_name = "FILE", required_unless_present_any = ["undo", "list"])]
    files: Vec<PathBuf>,
    /// Say what would be added, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    options: Options,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Take one import back
    #[arg(long, value_name = "IMPORT_ID", conflicts_with_all = ["files", "list", "dry_run"])]
    undo: Option<String>,
    /// List earlier imports
    #[arg(long, conflicts_with = "files")]
    list: bool,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> Result<()> {
    let (database, caller) = (Database::new(settings), Caller::of(settings));
    let mut emptiness = None;
    let (result, lines) = if let Some(import_id) = &arguments.undo {
        let undone = import::undo(&database, &caller, import_id).await?;
        let line = import::undone_text(&undone);
        (undone, vec![line])
    } else if arguments.list {
        let imports = database.call(&caller, "list_imports", &json!({}), crate::db::unchecked).await?;
        let lines = imports.as_array().into_iter().flatten().map(listed).collect();
        (json!({"imports": imports}), lines)
    } else {
        let report =
            import::import(&database, &caller, &arguments.files, &arguments.options, arguments.dry_run, &progress())
                .await
                .context("Nothing was imported")?;
        emptiness = report.emptiness();
        (json!(report), described(&report, arguments.dry_run))
    };
    super::pass_on_notice(&database);
    if arguments.json {
        say(result);
    } else {
        // A file's text must not steer the terminal.
        lines.iter().for_each(|line| say(line.replace(|letter: char| letter.is_control() && letter != '\t', " ")));
    }
    if let Some(cause) = emptiness {
        bail!("Nothing was imported. {cause}");
    }
    Ok(())
}

fn listed(import: &Value) -> String {
    let files: Vec<String> = import["files"].as_array().into_iter().flatten().map(plain).collect();
    let state = if import["undone"] == true { "undone".into() } else { format!("{} added", import["added"]) };
    format!("{}\t{}\t{state}\t{}", plain(&import["import_id"]), plain(&import["at"]), files.join(", "))
}

fn described(report: &Report, is_dry_run: bool) -> Vec<String> {
    let mut lines = vec![report.summary(is_dry_run)];
    lines.extend(report.remarks(SKIPPED_ROWS_SHOWN));
    lines.extend((report.skipped.len() > SKIPPED_ROWS_SHOWN).then(|| "--json lists all the skipped rows.".into()));
    lines.extend(report.import_id.iter().map(|id| format!("To take it back: macromcp import --undo {id}")));
    lines
}
