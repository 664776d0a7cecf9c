//! The dashboard's long work. A task answers with a line of JSON for its progress every moment, and a last one for its
//! outcome. A download answers with the file.

use std::convert::Infallible;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use futures_util::stream;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::OwnedSemaphorePermit;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::uploads::{self, Upload};
use super::{Desk, Opened};
use crate::db::{self, Caller};
use crate::error::{Code, Error, Result};
use crate::food_tables::published;
use crate::keeping::job::{Bench, Job};
use crate::keeping::tasks::{Extract, Outcome, backups_standing};
use crate::transfer::import::OptionWords;
use crate::transfer::tables;

const PROGRESS_EVERY: Duration = Duration::from_millis(400);
const CHUNK_BYTES: u64 = 1 << 16;

/// The body is the files, so what is asked is JSON in the address.
#[derive(Deserialize)]
pub struct Address {
    with: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    files: Vec<Upload>,
    /// Without it, an import or a restore only says what it would do.
    is_agreed: bool,
    /// Of an import or a food table.
    id: String,
    folder: String,
    from: Option<String>,
    to: Option<String>,
    #[serde(flatten)]
    options: OptionWords,
}

impl Desk {
    /// A backup has every member's diary, and a link from a chat must reach only one.
    async fn may_keep_all(&self) -> Result<bool> {
        Ok(match self.opened {
            Opened::Remotely => false,
            Opened::FromChat => {
                self.database.administer("select to_jsonb(count(*)) from macromcp.users", &[]).await? == 1
            }
            Opened::FromCommandLine => true,
        })
    }

    async fn offers(&self, task: &str) -> Result<bool> {
        Ok(match task {
            "standing" | "import" | "undo_import" | "export" | "report" => true,
            "add_table" | "remove_table" => self.opened != Opened::Remotely,
            "backup" | "restore" | "move_backups" => self.may_keep_all().await?,
            _ => false,
        })
    }

    async fn standing(&self, caller: &Caller) -> Result<Value> {
        let is_local = self.opened != Opened::Remotely;
        let mut tables = Vec::new();
        for about in published().into_iter().filter(|_| is_local) {
            tables.push(json!({"id": about.id, "title": about.title, "country": about.country,
                "credit": about.credit_line(), "is_added": about.is_added(&self.database).await?}));
        }
        let may_keep_all = self.may_keep_all().await?;
        let folder = self.database.target.private().filter(|_| may_keep_all).map(|cluster| cluster.backups.folder());
        Ok(json!({
            "imports": self.database.call(caller, "list_imports", &json!({}), db::unchecked).await?,
            "backups": backups_standing(&self.database, is_local),
            "backup_folder": folder, "may_keep_all": may_keep_all, "tables": tables,
        }))
    }
}

pub async fn run(
    State(desk): State<Arc<Desk>>,
    Extension(caller): Extension<Caller>,
    Path(task): Path<String>,
    Query(Address { with }): Query<Address>,
    body: Body,
) -> Response {
    answer(&desk, &caller, task, with.as_deref().unwrap_or("{}"), body)
        .await
        .unwrap_or_else(|error| Json(error.to_json()).into_response())
}

async fn answer(desk: &Desk, caller: &Caller, task: String, with: &str, body: Body) -> Result<Response> {
    if !desk.offers(&task).await? {
        return Err(Error::new(Code::NotFound, "This page cannot do that."));
    } else if task == "standing" {
        return Ok(Json(desk.standing(caller).await?).into_response());
    }
    let asked: Asked =
        serde_json::from_str(with).map_err(|cause| Error::invalid(format!("The request is misshapen: {cause}.")))?;
    let busy = |_| Error::unavailable("Other imports or exports are running. Try again when they have finished.");
    let turn = desk.turns.clone().try_acquire_owned().map_err(busy)?;
    let scratch =
        TempDir::new().map_err(|cause| Error::unavailable(format!("There is no room to work in: {cause}.")))?;
    if let Some(what) = Extract::named(&task) {
        return download(desk, caller, what, &asked, (scratch, turn)).await;
    }
    let files = uploads::receive(body, &asked.files, scratch.path()).await;
    let files = files.map_err(|cause| Error::invalid(format!("{cause:#}")))?;
    Ok(progress_of(Job::start(&desk.settings, caller, async move |bench: Bench| {
        let _held = (scratch, turn);
        carry_out(&bench, &task, &asked, &files).await
    })))
}

async fn carry_out(bench: &Bench, task: &str, asked: &Asked, files: &[PathBuf]) -> anyhow::Result<Outcome> {
    let table = || published().into_iter().find(|about| about.id == asked.id).context("There is no such table");
    match task {
        "import" => bench.import(files, &asked.options.parsed()?, !asked.is_agreed).await,
        "undo_import" => bench.undo_import(&asked.id).await,
        "restore" => bench.restore(files.first().context("Choose a backup")?, asked.is_agreed).await,
        "move_backups" => bench.move_backups(asked.folder.trim()).await,
        "add_table" => {
            bench.progress.set_message("Loading, which takes a minute or two");
            anyhow::ensure!(table()?.load(&bench.settings).await?, "Another table is being loaded. Try again soon.");
            Ok(format!("Added {}", table()?.credit_line()).into())
        }
        _ => {
            tables::remove(&bench.database, &table()?.id).await?;
            Ok("Removed. Past entries, recipes and stock keep their foods.".to_owned().into())
        }
    }
}

fn progress_of(job: Job<Outcome>) -> Response {
    let lines = stream::unfold(Some(job), async |job| {
        let mut job = job?;
        let (line, rest) = match job.outcome_within(PROGRESS_EVERY).await {
            Some(outcome) => (outcome.map_or_else(|error| error.to_json(), |outcome| json!(outcome)), None),
            None => (json!({"progress": job.progress()}), Some(job)),
        };
        Some((Ok::<_, Infallible>(format!("{line}\n")), rest))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

/// The one file, or a zip of several, open so that it outlasts its folder.
fn as_one(files: &[PathBuf]) -> anyhow::Result<File> {
    let mut whole = tempfile::tempfile()?;
    if let [only] = files {
        std::io::copy(&mut File::open(only)?, &mut whole)?;
    } else {
        let mut zip = ZipWriter::new(&mut whole);
        for file in files {
            zip.start_file(file.file_name().unwrap_or_default().to_string_lossy(), SimpleFileOptions::default())?;
            std::io::copy(&mut File::open(file)?, &mut zip)?;
        }
        zip.finish()?;
    }
    whole.rewind()?;
    Ok(whole)
}

async fn download(
    desk: &Desk,
    caller: &Caller,
    what: Extract,
    asked: &Asked,
    held: (TempDir, OwnedSemaphorePermit),
) -> Result<Response> {
    let range = json!({"from": asked.from, "to": asked.to});
    let mut job = Job::start(&desk.settings, caller, async move |bench: Bench| {
        let (scratch, _turn) = held;
        as_one(&bench.extract(what, range, scratch.path()).await?.files)
    });
    let file = job.outcome_within(Duration::MAX).await.ok_or_else(|| Error::internal("a download never ended"))??;
    let length = file.metadata().map_err(Error::internal)?.len();
    let chunks = std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        (&file).take(CHUNK_BYTES).read_to_end(&mut chunk).map(|count| (count > 0).then_some(chunk)).transpose()
    });
    let headers =
        [(header::CONTENT_TYPE, "application/octet-stream".into()), (header::CONTENT_LENGTH, length.to_string())];
    Ok((headers, Body::from_stream(stream::iter(chunks))).into_response())
}
