use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{confirm, progress, say};
use crate::keeping::restoring::Restoring;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Go back to it although the diary has entries; they are backed up first
    #[arg(long)]
    replace: bool,
    /// Replace without asking
    #[arg(long, requires = "replace")]
    yes: bool,
}

pub async fn run(settings: &Settings, Arguments { file, replace, yes }: Arguments) -> Result<()> {
    let agree = || {
        ensure!(confirm("Replace the diary?", yes)?, "Nothing was restored. --yes agrees without being asked.");
        Ok(())
    };
    let agree = replace.then_some(&agree as &dyn Fn() -> Result<()>);
    Restoring { settings, file: &file, agree, tell: &say, progress: &progress }.run().await
}
