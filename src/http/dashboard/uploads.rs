//! Receives the files of one request, which come one after another in its body.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::body::Body;
use futures_util::StreamExt;
use serde::Deserialize;

const MAX_BYTES: u64 = 4_000_000_000;
const MAX_SILENCE: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Upload {
    name: String,
    size: u64,
}

/// Each keeps its name, which can tell whose export it is, and so has a folder of its own.
pub async fn receive(body: Body, uploads: &[Upload], folder: &Path) -> Result<Vec<PathBuf>> {
    let total = uploads.iter().fold(0u64, |sum, upload| sum.saturating_add(upload.size));
    ensure!(total <= MAX_BYTES, "That is over 4 GB. Upload the zip as it came, or a shorter range of dates.");
    let (mut chunks, mut chunk, mut paths) = (body.into_data_stream(), axum::body::Bytes::new(), Vec::new());
    for (number, Upload { name, size }) in uploads.iter().enumerate() {
        let own_name = Path::new(name).file_name().filter(|own| *own == name.as_str()).context("A file has no name")?;
        let path = folder.join(number.to_string()).join(own_name);
        std::fs::create_dir(folder.join(number.to_string()))?;
        let (mut file, mut left) = (File::create_new(&path).context("The file cannot be kept")?, *size);
        while left > 0 {
            if chunk.is_empty() {
                let next = tokio::time::timeout(MAX_SILENCE, chunks.next()).await.ok().flatten().and_then(Result::ok);
                chunk = next.context("The upload broke off")?;
            }
            let part = chunk.split_to(chunk.len().min(usize::try_from(left).unwrap_or(usize::MAX)));
            file.write_all(&part).context("The file cannot be kept")?;
            left -= part.len() as u64;
        }
        paths.push(path);
    }
    Ok(paths)
}
