//! Fetches a table's files from its publisher.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{HumanBytes, ProgressBar};
use reqwest::StatusCode;
use reqwest::redirect::Policy;

use crate::food_tables::About;
use crate::net::fetch::client_builder;

const MAX_BYTES: u64 = 200_000_000;

/// With `mirror`, each file is asked for there, by its name.
pub async fn download(
    about: &About,
    mirror: Option<&str>,
    folder: &Path,
    progress: &ProgressBar,
) -> Result<Vec<PathBuf>> {
    ensure!(
        mirror.is_none_or(|mirror| !mirror.eq_ignore_ascii_case("off")),
        "Downloads are turned off by MACROMCP_TABLES_URL. Download {} yourself from {}, and give `foods add` the file",
        about.id,
        about.page
    );
    let mut files = Vec::new();
    for (address, number) in about.files.split('|').zip(1..) {
        let name = address.rsplit('/').next().unwrap_or_default();
        let address = mirror.map_or(address.into(), |mirror| format!("{}/{name}", mirror.trim_end_matches('/')));
        let path = folder.join(format!("{} {number}", about.id));
        fetch(&address, &path, progress).await.with_context(|| {
            format!("Download {} yourself from {}, and give `foods add` the file", about.id, about.page)
        })?;
        files.push(path);
    }
    Ok(files)
}

async fn fetch(address: &str, path: &Path, progress: &ProgressBar) -> Result<()> {
    let patient = client_builder().timeout(Duration::from_secs(900)).read_timeout(Duration::from_secs(30));
    let sent = patient.redirect(Policy::limited(5)).build()?.get(address).send().await;
    let mut response = sent.with_context(|| format!("{address} cannot be reached"))?;
    let status = response.status();
    ensure!(![StatusCode::NOT_FOUND, StatusCode::GONE].contains(&status), "the address has moved: {address} is gone");
    ensure!(status == StatusCode::OK, "{address} answered HTTP {}", status.as_u16());

    let (mut file, mut done, whole) = (std::fs::File::create(path)?, 0, response.content_length());
    while let Some(chunk) = response.chunk().await.context("the download was cut short")? {
        // Every published file is a zip, as a workbook is.
        ensure!(done > 0 || chunk.starts_with(b"P"), "the address has moved: {address} is now a page, not the table");
        done += chunk.len() as u64;
        ensure!(done.max(whole.unwrap_or(0)) <= MAX_BYTES, "{address} is over {}", HumanBytes(MAX_BYTES));
        file.write_all(&chunk)?;
        let filled = whole.and_then(|whole| (20 * done).checked_div(whole)).unwrap_or(0) as usize;
        progress.set_message(format!("Downloading [{:<20}] {}", "#".repeat(filled), HumanBytes(done)));
    }
    Ok(())
}
