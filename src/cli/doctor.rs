use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};
use sqlx::PgConnection;

use super::{plain, remote_check, say, user};
use crate::db::backup::{consistency, has_stored};
use crate::db::cluster::backups::spoken;
use crate::db::cluster::{Cluster, upgrade};
use crate::db::install::REVISION;
use crate::db::{Caller, Database, Ending, Span, general_advice};
use crate::places::{own_command, shell_word};
use crate::settings::Settings;

/// Taking a transaction id makes the commit write to disk, which a read would not.
const FACTS: &str = "select jsonb_build_object(
    'version', split_part(current_setting('server_version'), ' ', 1),
    'durable', current_setting('fsync') = 'on' and current_setting('synchronous_commit') <> 'off',
    'writable', case when current_setting('transaction_read_only') = 'off' then pg_current_xact_id() is not null end,
    'tls', (select ssl from pg_stat_ssl where pid = pg_backend_pid()))";

const LOW_DISK_MEGABYTES: u64 = 500;
const OLD_BACKUP: Duration = Duration::from_secs(2 * 86_400);

const DAMAGE: [&str; 5] = ["did not start", "damaged", "invalid page", "could not read block", "could not open file"];

/// By what the system or Postgres says. An error that already has its own cure has none of these words.
const CURES: [(&str, &str); 12] = [
    ("no space left", "Free some space on the database's disk."),
    ("quota exceeded", "Free some space on the database's disk."),
    ("permission denied", "Give this account its rights to that again, or use the account that made the diary."),
    ("read-only file system", "Make that disk writable, or move the home and set MACROMCP_HOME."),
    ("configuration file", "Take the line that it names out of that file."),
    ("postgresql.auto.conf", "Take the line that it names out of that file."),
    ("authentication failed", "Correct the user or password in MACROMCP_DATABASE_URL."),
    ("does not exist", "Create it, or correct its name in MACROMCP_DATABASE_URL."),
    ("refused", "Start that Postgres, or correct the host and port in MACROMCP_DATABASE_URL."),
    ("timed out", "Check the network, and the host and port in MACROMCP_DATABASE_URL."),
    ("lookup address", "Correct the host's name in MACROMCP_DATABASE_URL."),
    ("too many", "Close other connections to that Postgres, or raise its max_connections."),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// In place of this machine's diary, try the whole sign-in at a server's public address
    #[arg(long)]
    url: Option<String>,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> Result<ExitCode> {
    if let Some(url) = arguments.url {
        let Err(cause) = remote_check::walk(&url).await else { return Ok(ExitCode::SUCCESS) };
        say(format!("FAIL  {cause:#}"));
        return Ok(ExitCode::FAILURE);
    }
    let database = Database::new(settings);
    let Err(error) = examine(settings, &database).await else { return Ok(ExitCode::SUCCESS) };
    let cause = format!("{error:#}");
    say(format!("FAIL  {}", cause.replace(&general_advice(), "")));
    if let Some(cure) = cure_for(&cause, database.target.private()) {
        say(format!("      {cure}"));
    }
    Ok(ExitCode::FAILURE)
}

fn cure_for(cause: &str, cluster: Option<&Cluster>) -> Option<String> {
    let lower = cause.to_lowercase();
    let mut fitting = CURES.iter().filter(|(_, cure)| cluster.is_none() || !cure.contains("DATABASE_URL"));
    if let Some((_, cure)) = fitting.find(|(words, _)| lower.contains(words)) {
        return Some((*cure).into());
    }
    let cluster =
        cluster.filter(|cluster| cluster.layout.has_diary() && DAMAGE.iter().any(|sign| cause.contains(sign)))?;
    Some(format!("If its files are damaged, {}. The damaged files are kept.", cluster.backups.offer()))
}

pub fn ok(line: String) {
    say(format!("ok    {line}"));
}

pub fn warn(line: String) {
    say(format!("warn  {line}"));
}

/// Stops at the first failure, since each check needs the one before.
async fn examine(settings: &Settings, database: &Database) -> Result<()> {
    ok(format!("MacroMCP {}, home {}", env!("CARGO_PKG_VERSION"), settings.home.display()));
    settings.warnings.iter().cloned().for_each(warn);
    match database.target.private() {
        Some(cluster) => examine_home(cluster)?,
        None => ok("MACROMCP_DATABASE_URL names an external database. Backing it up is left to you".into()),
    }
    let facts = database.administer(FACTS, &[]).await?;
    let place = match database.target.private() {
        Some(cluster) => format!("from {}", cluster.layout.data().display()),
        None => format!("{} TLS", if facts["tls"] == true { "with" } else { "without" }),
    };
    ok(format!("Postgres {} answers, {place}, at schema revision {REVISION}", plain(&facts["version"])));
    ensure!(
        facts["writable"] == true,
        "This database is read-only. Use the primary server, and turn default_transaction_read_only off."
    );
    if facts["durable"] != true {
        warn("A crash can lose entries. Turn fsync and synchronous_commit on in this Postgres.".into());
    }

    let read_all =
        async |connection: &mut PgConnection| consistency::check(connection, &[]).await.map(Ending::RollBack);
    database.transaction(Span::Snapshot, read_all).await?;
    ok("Every table can be read, and they agree with each other".into());

    // A call would create the first member, and a check should change nothing.
    if user::list(database).await?.is_empty() {
        bail!("There is no member yet. Run `{} setup`.", own_command());
    }
    let day = database.call(&Caller::of(settings), "get_day", &serde_json::json!({}), crate::db::unchecked).await?;
    ok(format!("The diary opens; the member's time is {}", plain(&day["now"])));
    // Misspelt, so that it needs the database's extension.
    let search = serde_json::json!({"query": "bananna"});
    database.call(&Caller::of(settings), "search_foods", &search, crate::db::unchecked).await?;
    ok("Foods can be searched".into());
    let look = async |connection: &mut PgConnection| has_stored(connection).await.map(Ending::Commit);
    let is_used = database.transaction(Span::Call, look).await?;
    if !is_used {
        warn(format!("Nothing is stored in this diary. {}", ways_back(database.target.private())));
    }
    if let Some(cluster) = database.target.private() {
        examine_copies(cluster, is_used);
    }
    Ok(())
}

fn ways_back(cluster: Option<&Cluster>) -> String {
    let Some(cluster) = cluster else { return "If you had one before, check MACROMCP_DATABASE_URL.".into() };
    let backup = cluster.backups.whole().next().map_or("FILE".into(), |backup| shell_word(&backup.path));
    format!(
        "If you had one before, put its folder back, set MACROMCP_HOME, or run `{} restore {backup}`.",
        own_command()
    )
}

fn examine_home(cluster: &Cluster) -> Result<()> {
    let home = cluster.layout.home().display();
    ensure!(
        cluster.layout.has_diary(),
        "There is no diary in {home}. {} To start one, run `{} setup`.",
        ways_back(Some(cluster)),
        own_command()
    );
    cluster.ensure_room()?;
    match cluster.layout.free_megabytes() {
        Some(free) if free < LOW_DISK_MEGABYTES => {
            warn(format!("Only {free} MB are free on its disk. Free some space."))
        }
        Some(free) => ok(format!("{free} MB are free on its disk")),
        None => {}
    }
    let binaries = cluster.binaries_or_cure()?.current;
    ok(format!("Postgres {} is installed in {}", binaries.major, binaries.folder.display()));
    Ok(())
}

fn examine_copies(cluster: &Cluster, is_used: bool) {
    let record = cluster.backups.record();
    let is_recent = |moment: SystemTime| moment.elapsed().is_ok_and(|age| age < OLD_BACKUP);
    match cluster.backups.newest() {
        Some(newest) => {
            let line = format!("The newest backup is {}, of {}", newest.path.display(), spoken(newest.made));
            if record.current_at.is_some_and(is_recent) {
                ok(format!("{line}. Backups are not encrypted"));
            } else {
                warn(format!("{line}. `{} db stop` brings it up to date.", own_command()));
            }
        }
        None if is_used => {
            warn(format!("There is no backup yet. `{} db stop` makes one; so does the next stop.", own_command()));
        }
        None => {}
    }
    if let Some(failure) = cluster.backups.failure() {
        warn(format!("The last backup failed: {failure}. Make that folder writable, or correct MACROMCP_BACKUPS."));
    }
    if let Some(failure) = upgrade::failure(&cluster.layout) {
        warn(format!("{failure}. The diary is unharmed, and the move is tried again a day later."));
    }
    for kept in cluster.layout.kept_clusters() {
        ok(format!(
            "An earlier database is kept in {}. It may be the last copy of entries that were made before it was replaced",
            kept.display()
        ));
    }
}
