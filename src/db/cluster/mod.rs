//! The private Postgres that any number of processes share: started on demand, stopped when nobody uses it.
//!
//! File locks carry all the state, and the kernel frees each when its holder dies: every client holds `clients.lock`
//! shared, the keeper holds `keeper.lock`, and Postgres itself `server.lock`.

pub mod backups;
pub mod binaries;
pub mod bundle;
mod data_folder;
pub mod keeper;
mod layout;
mod series;
mod server;
mod system;
pub mod upgrade;

use std::fs::File;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sqlx::PgConnection;
use tokio::process::{Child, Command};
use tokio::sync::Mutex;

use self::backups::{Backups, Occasion};
use self::binaries::{Binaries, Choice, Locked};
pub use self::layout::Layout;
use self::server::{POLL, Server};
pub use self::system::{create_private, is_root, keep_streams_from_children};
use super::open::{is_passing, open};
use crate::places::{own_command, own_executable};
use crate::settings::Settings;

const START_TIMEOUT: Duration = Duration::from_secs(45);
/// Postgres takes room for its log of changes 16 MB at a time.
const FULL_DISK_MEGABYTES: u64 = 32;
/// The status with which clap ends a program that does not take the arguments given.
const UNKNOWN_ARGUMENTS: i32 = 2;

pub struct Cluster {
    pub layout: Layout,
    pub backups: Backups,
    /// The `macromcp` that runs the keeper: this process's own, unless set.
    pub executable: Option<PathBuf>,
    pg_bin: Option<PathBuf>,
    idle: Duration,
    client_lock: Mutex<Option<File>>,
    /// The tag of the diary that this process has found here.
    diary: OnceLock<String>,
}

impl Cluster {
    pub fn new(settings: &Settings) -> Self {
        let layout = Layout::new(&settings.home);
        Self {
            diary: layout.tag().filter(|_| layout.has_diary()).map_or_else(OnceLock::new, OnceLock::from),
            backups: Backups { layout: layout.clone(), configured: settings.backups.clone() },
            layout,
            executable: None,
            pg_bin: settings.pg_bin.clone(),
            idle: settings.idle,
            client_lock: Mutex::default(),
        }
    }

    pub fn binaries(&self) -> Result<Choice> {
        binaries::choose(self.pg_bin.as_deref(), &self.layout)
    }

    pub fn binaries_for_new_cluster(&self) -> Result<Binaries> {
        binaries::preferred(self.pg_bin.as_deref(), &self.layout)
    }

    /// As `binaries`, and for a diary whose own are gone the error gives both ways on.
    pub fn binaries_or_cure(&self) -> Result<Choice> {
        self.binaries().map_err(|cause| match cause.downcast_ref::<Locked>() {
            Some(locked) => anyhow!(
                "{locked}. `{} setup` installs it again, and nothing is lost. Or: {}",
                own_command(),
                self.backups.offer()
            ),
            None => cause,
        })
    }

    /// A home that goes under a running client must not turn into an empty diary.
    pub fn ensure_same_diary(&self) -> Result<()> {
        ensure!(
            self.diary.get().is_none_or(|tag| self.layout.has_diary() && self.layout.tag().as_ref() == Some(tag)),
            "the diary in {} has been moved, deleted or replaced since this client started. Put it back, or restart \
             the client to use what is there now",
            self.layout.home().display()
        );
        Ok(())
    }

    pub fn ensure_room(&self) -> Result<()> {
        match self.layout.free_megabytes() {
            Some(free) if free < FULL_DISK_MEGABYTES => {
                bail!(
                    "the disk that holds {} is full, with {free} MB left. Free some space",
                    self.layout.home().display()
                )
            }
            _ => Ok(()),
        }
    }

    /// Connects, starting the server if need be. From here on it stays up while this value lives.
    pub async fn connect(&self) -> Result<PgConnection> {
        self.ensure_same_diary()?;
        // A full disk explains any failure, and may have kept its cause out of the log.
        let connection = self.join().await.or_else(|cause| self.ensure_room().and(Err(cause)))?;
        if let Ok(tag) = self.layout.ensure_tag() {
            self.diary.get_or_init(|| tag);
        }
        Ok(connection)
    }

    /// As `connect`, but it starts nothing and waits for nothing.
    pub async fn connect_if_running(&self) -> Result<Option<PgConnection>> {
        self.ensure_same_diary()?;
        if self.diary.get().is_none() {
            return Ok(None);
        }
        let file = self.layout.lock_file("clients")?;
        if file.try_lock_shared().is_err() || self.layout.try_lock("keeper")?.is_some() {
            return Ok(None);
        }
        let connection = open(&self.layout.address()?.options()).await?;
        self.backups.share_setting();
        let _ = self.client_lock.lock().await.insert(file).set_modified(SystemTime::now());
        Ok(Some(connection))
    }

    async fn join(&self) -> Result<PgConnection> {
        let mut client_lock = self.client_lock.lock().await;
        self.layout.create()?;
        self.backups.share_setting();
        // This waits while a keeper is stopping an idle server.
        let file = self.layout.lock_file("clients")?;
        let file = tokio::task::spawn_blocking(move || file.lock_shared().map(|()| file)).await??;
        let _ = client_lock.insert(file).set_modified(SystemTime::now());

        let deadline = Instant::now() + START_TIMEOUT;
        let mut keeper: Option<Child> = None;
        loop {
            match keeper.as_mut().map(Child::try_wait).transpose()? {
                Some(Some(status)) if status.code() == Some(1) => {
                    bail!("Postgres did not start: {}", self.layout.last_log_lines())
                }
                Some(Some(status)) if status.code() == Some(UNKNOWN_ARGUMENTS) => {
                    bail!("MacroMCP has been upgraded since this client started. Restart the client")
                }
                Some(None) => {}
                // Also when the server is up: one whose keeper was killed needs a new one to stop it.
                _ if self.layout.try_lock("keeper")?.is_some() => keeper = Some(self.start_keeper()?),
                _ => {}
            }
            let failure = match self.layout.address() {
                Ok(address) => match open(&address.options()).await {
                    Ok(connection) => return Ok(connection),
                    Err(cause) if is_passing(&cause) => cause.into(),
                    Err(cause) => return Err(cause.into()),
                },
                Err(cause) => cause,
            };
            if server::is_out_of_reach(&self.layout) {
                self.stop_if_out_of_reach()?;
            }
            if Instant::now() > deadline {
                let is_moving = self.layout.try_lock("maintenance")?.is_none();
                ensure!(!is_moving, "the diary is moving to a newer Postgres, which can take a few minutes");
                return Err(
                    failure.context(format!("Postgres did not start in time: {}", self.layout.last_log_lines()))
                );
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// One client does it, and only a restart makes a new socket.
    fn stop_if_out_of_reach(&self) -> Result<()> {
        let Some(_turn) = self.layout.try_lock("maintenance")? else { return Ok(()) };
        let binaries = self.binaries_to_stop()?;
        let server = Server::of_diary(&self.layout, &binaries);
        // Asked again, because what a crashed server left looks the same until the next has started.
        if server.is_running()? && server::is_out_of_reach(&self.layout) {
            server.stop()?;
        }
        Ok(())
    }

    fn binaries_to_stop(&self) -> Result<Binaries> {
        let chosen = self.binaries().or_else(|_| binaries::choose(None, &self.layout));
        // Any version's pg_ctl can stop a server.
        chosen.map(|choice| choice.current).or_else(|_| self.binaries_for_new_cluster())
    }

    pub fn is_running(&self) -> Result<bool> {
        Ok(self.layout.data().exists() && Server::of_diary(&self.layout, &self.binaries_to_stop()?).is_running()?)
    }

    /// Needs a running server.
    pub async fn back_up(&self, occasion: Occasion) -> Result<Option<PathBuf>> {
        self.backups.take(&self.layout.address()?, occasion).await
    }

    /// Stops the server cleanly, whoever is using it. Returns whether it was running.
    pub fn stop(&self) -> Result<bool> {
        if !self.layout.data().exists() {
            return Ok(false);
        }
        let was_running = Server::of_diary(&self.layout, &self.binaries_to_stop()?).stop()?;
        // Lets the keeper go too, so that the caller may delete the folder.
        let deadline = Instant::now() + Duration::from_secs(3);
        while self.layout.try_lock("keeper")?.is_none() && Instant::now() < deadline {
            std::thread::sleep(POLL);
        }
        Ok(was_running)
    }

    fn start_keeper(&self) -> Result<Child> {
        let Choice { current, newer } = self.binaries_or_cure()?;
        let mut command = Command::new(self.executable.clone().map_or_else(own_executable, Ok)?);
        command.arg("keep").arg(self.layout.home()).arg(current.folder).arg(self.idle.as_secs().to_string());
        if let Some(newer) = newer {
            command.arg("--newer-pg-bin").arg(newer.folder);
        }
        // Nothing may inherit the MCP stream, or the client would wait for it to close.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(self.layout.open_log()?);
        command.current_dir(self.layout.home());
        #[cfg(windows)]
        {
            const NO_WINDOW_AND_NEW_GROUP: u32 = 0x0800_0200;
            command.creation_flags(NO_WINDOW_AND_NEW_GROUP);
        }
        command.spawn().context("cannot start the database's keeper")
    }
}
