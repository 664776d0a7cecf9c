//! The tool for someone who has no command line.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde_json::{Number, Value, json};
use tokio::sync::Mutex;

use super::job::{Bench, Job};
use super::tasks::{self, Extract, Outcome};
use crate::db::cluster::create_private;
use crate::error::{Code, Error, Result};
use crate::settings::{Settings, full_path};
use crate::tool::{Call, Effect, Tool};
use crate::transfer::import::{OptionWords, Options};

/// Clients give up on a call after a minute. The work goes on.
const PATIENCE: Duration = Duration::from_secs(40);

/// Gives a link that opens the named member's dashboard once.
pub type LinkMaker = Box<dyn Fn(String) -> BoxFuture<'static, Result<String>> + Send + Sync>;

/// What the way of calling allows.
pub struct Reach {
    /// The user sits at this machine, so its paths are theirs.
    pub is_local: bool,
    /// None in a process that ends with the call.
    pub links: Option<LinkMaker>,
}

struct Keeper {
    settings: Settings,
    reach: Reach,
    /// Work that outlasted its call, with whose it is and what was asked.
    running: Mutex<Option<(Value, Job<Outcome>)>>,
}

pub fn tool(settings: &Settings, reach: Reach) -> Tool {
    let keeper = Arc::new(Keeper { settings: settings.clone(), reach, running: Mutex::default() });
    let tool = Tool::new::<Arguments, Done>(
        "manage_data",
        "Dashboard, import and export",
        Effect::Replaces,
        "dashboard links to the diary's web page. import adds another app's export (file, zip or folder). export \
(CSV), report and backup write new files. status lists imports and backups. On needs_confirmation, ask the user, then \
repeat with confirm_token.",
    );
    tool.handled_by(move |call, arguments| {
        let keeper = keeper.clone();
        Box::pin(async move { keeper.answer(&call, arguments).await })
    })
}

impl Keeper {
    async fn answer(&self, call: &Call<'_>, arguments: Value) -> Result<Value> {
        let action = arguments["action"].as_str().unwrap_or_default();
        if !self.reach.is_local && (action == "import" || Extract::named(action).is_some()) {
            return Err(Error::invalid(
                "action: this server is not on the user's computer, so it has none of their files.",
            )
            .with_next("Use the action dashboard. The page imports, exports and writes the report."));
        }
        let mut reply = call.run_undecoded(&json!({"action": if action == "status" { action } else { "" }})).await?;
        let member = reply["member"].take();
        let fields = match action {
            "dashboard" => self.link(&member).await?,
            "status" => json!({"say": tasks::backups_standing(call.database, self.reach.is_local)}),
            _ => self.work(call, arguments, member).await?,
        };
        for (name, value) in fields.as_object().into_iter().flatten() {
            reply[name] = value.clone();
        }
        reply.as_object_mut().map(|fields| fields.shift_remove("member"));
        call.decode(reply)
    }

    async fn link(&self, member: &Value) -> Result<Value> {
        let no_server = || Error::invalid("action: no server is running to link to. Run `macromcp dashboard`.");
        let url = self.reach.links.as_ref().ok_or_else(no_server)?(member.as_str().unwrap_or_default().into()).await?;
        let say = format!("Open your dashboard with this link, which works once, within five minutes: {url}");
        Ok(json!({"url": url, "say": say, "next": "Give the user the link. Do not open it yourself."}))
    }

    /// The same call again finds the work that it began.
    async fn work(&self, call: &Call<'_>, mut arguments: Value, member: Value) -> Result<Value> {
        if arguments["action"] == "import" {
            arguments["fingerprint"] = fingerprint_of(&path_in(&arguments)?);
        }
        let asked = json!([member, arguments]);
        let mut running = self.running.lock().await;
        let mut job = match running.take() {
            Some((earlier, job)) if earlier == asked => job,
            Some(other) if !other.1.is_finished() => {
                *running = Some(other);
                return Err(Error::unavailable("Another import or export is still running."));
            }
            _ => {
                let agreement = call.run_undecoded(&arguments).await?;
                if agreement["status"] != "done" {
                    return Ok(agreement);
                }
                self.start(call, &arguments, &agreement["now"])?
            }
        };
        let Some(outcome) = job.outcome_within(PATIENCE).await else {
            let say = format!("That is still running. {}", job.progress());
            *running = Some((asked, job));
            return Ok(json!({"status": "running", "say": say, "next": "Repeat this same call to hear how it went."}));
        };
        let Outcome { say, remarks, awaits_yes, import_id, files } = outcome?;
        let mut reply = json!({});
        if awaits_yes {
            arguments["question"] = format!("{say} Import it?").into();
            reply = call.run_undecoded(&arguments).await?;
        }
        reply["say"] = say.into();
        reply["remarks"] = Some(remarks).filter(|remarks| !remarks.is_empty()).into();
        reply["import_id"] = import_id.into();
        reply["files"] = json!(Some(files).filter(|files| !files.is_empty()));
        Ok(reply)
    }

    fn start(&self, call: &Call<'_>, arguments: &Value, now: &Value) -> Result<Job<Outcome>> {
        let (settings, action) = (&self.settings, arguments["action"].as_str().unwrap_or_default());
        if let Some(what) = Extract::named(action) {
            let today = now.as_str().and_then(|now| now.split(' ').nth(1)).unwrap_or_default();
            let folder = new_folder(&settings.home.join("exports"), &format!("{today}-{action}"))
                .map_err(|cause| Error::unavailable(format!("The exports folder cannot be written: {cause}.")))?;
            let range = json!({"from": arguments["from"], "to": arguments["to"]});
            return Ok(Job::start(settings, call.caller, async move |bench: Bench| {
                bench.extract(what, range, &folder).await.inspect_err(|_| drop(std::fs::remove_dir(&folder)))
            }));
        } else if action == "undo_import" {
            let id = arguments["import_id"].as_str().unwrap_or_default().to_owned();
            return Ok(Job::start(settings, call.caller, async move |bench: Bench| bench.undo_import(&id).await));
        }
        let words: OptionWords = serde_json::from_value(arguments.clone()).map_err(Error::internal)?;
        let (path, is_preview) = (path_in(arguments)?, arguments.get("confirm_token").is_none());
        Ok(Job::start(settings, call.caller, async move |bench: Bench| {
            bench.import(&[path], &Options { is_discreet: true, ..words.parsed()? }, is_preview).await
        }))
    }
}

/// Not a pipe or a device, since standard input is the client's.
fn path_in(arguments: &Value) -> Result<PathBuf> {
    let typed = arguments["path"].as_str().map(|path| path.trim_matches(['"', '\'']));
    let whole = typed.filter(|path| path.starts_with('~') || Path::new(path).is_absolute());
    let missing =
        || Error::invalid("path: it must be the whole path of a file or folder.").with_next("Ask the user for it.");
    let path = full_path(whole.ok_or_else(missing)?).map_err(Error::internal)?;
    if path.is_file() || path.is_dir() {
        return Ok(path);
    }
    Err(Error::new(Code::NotFound, "path: there is no such file or folder on this computer.")
        .with_next("Ask the user for its path, or give them the dashboard, where they can pick it."))
}

/// So that a yes is for the file that was previewed.
fn fingerprint_of(path: &Path) -> Value {
    json!(path.metadata().ok().map(|file| (file.len(), file.modified().ok())))
}

/// One that did not exist, so nothing in it can be overwritten.
fn new_folder(exports: &Path, name: &str) -> anyhow::Result<PathBuf> {
    create_private(exports)?;
    for number in 1.. {
        let folder = exports.join(if number == 1 { name.into() } else { format!("{name}-{number}") });
        match std::fs::create_dir(&folder) {
            Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
            made => return Ok(made.map(|()| folder)?),
        }
    }
    anyhow::bail!("it is full")
}

crate::arguments! {
    struct Arguments {
        action: Action,
        #[schemars(length(max = 4096))]
        path: Option<String>,
        /// These 3 only if asked for
        date_order: Option<DateOrder>,
        decimal: Option<Decimal>,
        weight_unit: Option<WeightUnit>,
        import_id: Option<String>,
        from: Option<String>,
        to: Option<String>,
        confirm_token: Option<String>,
    }

    enum Action {
        Dashboard,
        Import,
        UndoImport,
        Export,
        Report,
        Backup,
        Status,
    }

    enum DateOrder {
        Dmy,
        Mdy,
    }

    enum Decimal {
        Point,
        Comma,
    }

    enum WeightUnit {
        Kg,
        Lb,
    }
}

crate::replies! {
    enum Status {
        Done,
        Running,
        NeedsConfirmation,
        Declined,
    }

    struct Import {
        import_id: String,
        at: String,
        undone: bool,
        added: Number,
        files: Vec<String>,
    }

    struct Done {
        status: Status,
        say: Option<String>,
        next: Option<String>,
        /// The first rows that an import skips, and its warnings
        remarks: Option<Vec<String>>,
        question: Option<String>,
        confirm_token: Option<String>,
        url: Option<String>,
        import_id: Option<String>,
        /// The paths that were written
        files: Option<Vec<String>>,
        imports: Option<Vec<Import>>,
    }
}
