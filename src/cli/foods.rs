use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::{progress, say};
use crate::db::Database;
use crate::food_tables::{About, published};
use crate::settings::Settings;
use crate::transfer::tables;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Load FNDDS, CIQUAL, CoFID, BLS or a CSV of your own. A table that is there already is replaced
    Add {
        /// Files, zips or folders; or fndds, ciqual, cofid or bls, to take that table from the bundle or its publisher
        #[arg(required = true, value_name = "FILE_OR_NAME")]
        files: Vec<PathBuf>,
        /// For a table of your own [default: its file's or folder's name]
        #[arg(long)]
        name: Option<String>,
    },
    /// List the tables, with their licences
    List,
    /// Take an added table out of searches. What was logged, saved or stocked from it stays
    Remove { name: String },
}

pub async fn run(settings: &Settings, command: Command) -> Result<()> {
    let database = Database::new(settings);
    match command {
        Command::Add { files, name } => add(settings, &database, &files, name).await.context("Nothing was added")?,
        Command::List => {
            for table in tables::list(&database).await? {
                let kind = if table.is_added { "added" } else { "built in" };
                let credit = table.credit.map(|credit| format!("{credit}, ")).unwrap_or_default();
                let line =
                    format!("{}\t{} foods\t{kind}\t{}\t{credit}{}", table.id, table.foods, table.title, table.licence);
                // A file's text must not steer the terminal.
                say(line.replace(|letter: char| letter.is_control() && letter != '\t', " "));
            }
        }
        Command::Remove { name } => {
            tables::remove(&database, &name).await?;
            say(format!("Removed {name}. Past entries, recipes and stock keep their foods."));
        }
    }
    Ok(())
}

async fn files_of(
    about: &About,
    settings: &Settings,
    downloads: &Path,
    progress: &ProgressBar,
) -> Result<Vec<PathBuf>> {
    match about.bundled() {
        Some(folder) => Ok(vec![folder]),
        None => tables::download(about, settings.tables_url.as_deref(), downloads, progress).await,
    }
}

/// The folder's for the files of the one shape, whose own names are fixed.
fn name_from(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    let is_fixed = ["foods", "about", "portions"].iter().any(|name| path.file_stem().is_some_and(|stem| stem == *name));
    let stem = if is_fixed { path.parent()?.file_name()? } else { path.file_stem()? };
    Some(stem.to_string_lossy().chars().filter(char::is_ascii_alphanumeric).take(30).collect())
}

pub async fn add(settings: &Settings, database: &Database, given: &[PathBuf], name: Option<String>) -> Result<()> {
    let (progress, downloads, published) = (progress(), tempfile::tempdir()?, published());
    let mut files = Vec::new();
    for path in given {
        match published.iter().find(|about| !path.exists() && path.as_os_str().eq_ignore_ascii_case(&about.id)) {
            Some(about) => files.extend(files_of(about, settings, downloads.path(), &progress).await?),
            None => files.push(path.clone()),
        }
    }
    let name = name.or_else(|| name_from(given.first()?)).unwrap_or_default().to_lowercase();
    let added = tables::add(database, &files, &name, &progress).await?;
    drop(progress);
    for table in added {
        say(format!("{} now has {} foods, {} of them with portions.", table.id, table.foods, table.portions));
        if table.skipped > 0 {
            say(format!("  {} rows have no energy, or figures that no food has, and were left out.", table.skipped));
        }
        if let Some(about) = published.iter().find(|about| about.id == table.id) {
            say(format!("  {}", about.credit_line()));
        }
    }
    Ok(())
}
