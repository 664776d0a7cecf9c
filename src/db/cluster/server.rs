//! Starts and stops Postgres.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::binaries::Binaries;
use super::layout::{Address, Layout, last_lines};
use super::system;

pub const POLL: Duration = Duration::from_millis(20);
const STOP_TIMEOUT: Duration = Duration::from_secs(60);

/// Errors stay out of the log because they can quote what was eaten.
const TUNING: [&str; 9] = [
    "fsync=on",
    "synchronous_commit=on",
    "shared_buffers=32MB",
    "jit=off",
    "max_wal_size=256MB",
    "logging_collector=off",
    "log_checkpoints=off",
    "log_min_messages=log",
    "log_min_error_statement=panic",
];

/// One cluster in the server's folder, and the programs that run it.
pub struct Server<'a> {
    layout: &'a Layout,
    binaries: &'a Binaries,
    /// Its folder's name.
    name: String,
}

pub fn program(layout: &Layout, binaries: &Binaries, name: &str) -> Result<Command> {
    let mut command = binaries.program(name)?;
    system::run_as_owner(&mut command, &layout.server_folder())?;
    command.current_dir(system::readable_by_postgres(&layout.server_folder())?);
    command.stdin(Stdio::null()).stdout(Stdio::null());
    Ok(command)
}

pub fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {name} as the server's account"))?;
    ensure!(status.success(), "{name} failed ({status})");
    Ok(())
}

fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

fn socket_in(folder: &Path, port: u16) -> PathBuf {
    folder.join(format!(".s.PGSQL.{port}"))
}

/// The server says that it is ready, but not where clients look: its socket was cleaned away, or a move left it behind.
pub fn is_out_of_reach(layout: &Layout) -> bool {
    let status = fs::read(layout.data().join("postmaster.pid")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let line = |number: usize| status.lines().nth(number - 1).unwrap_or_default().trim();
    line(8) == "ready"
        && match layout.address() {
            Ok(Address::Socket { folder, port }) => !socket_in(&folder, port).exists(),
            Ok(Address::Loopback { port, .. }) => line(4) != port.to_string(),
            Err(_) => false,
        }
}

impl<'a> Server<'a> {
    pub fn of_diary(layout: &'a Layout, binaries: &'a Binaries) -> Self {
        Self { layout, binaries, name: "data".into() }
    }

    pub fn of_folder(layout: &'a Layout, binaries: &'a Binaries, data: &Path) -> Self {
        Self { layout, binaries, name: data.file_name().unwrap_or_default().to_string_lossy().into() }
    }

    fn data(&self) -> Result<PathBuf> {
        Ok(system::readable_by_postgres(&self.layout.server_folder())?.join(&self.name))
    }

    fn lock_name(&self) -> &str {
        if self.name == "data" { "server" } else { "new-server" }
    }

    fn pg_ctl(&self, words: &[&str]) -> Result<Command> {
        let mut command = program(self.layout, self.binaries, "pg_ctl")?;
        command.args(words).arg("-D").arg(self.data()?);
        Ok(command)
    }

    pub fn is_running(&self) -> Result<bool> {
        if self.layout.password().is_some() {
            return Ok(self.pg_ctl(&["status"])?.status()?.success());
        }
        Ok(self.layout.try_lock(self.lock_name())?.is_none())
    }

    /// Starts it for clients, unless it is running. Returns it where it is our own child.
    pub fn start(&self) -> Result<Option<Child>> {
        if self.layout.password().is_some() {
            if self.is_running()? {
                return Ok(None);
            }
            self.layout.write_file("port", &free_port()?.to_string())?;
        }
        self.start_at(&self.layout.address()?)
    }

    /// Starts it where no client looks.
    pub fn start_hidden(&self) -> Result<(Address, Option<Child>)> {
        let port = free_port()?;
        let address = match self.layout.password() {
            Some(password) => Address::Loopback { port, password },
            // A fifth digit could make the socket's path too long.
            None => Address::Socket { folder: self.layout.socket_folder()?, port: 6000 + port % 4000 },
        };
        let child = self.start_at(&address)?;
        Ok((address, child))
    }

    fn start_at(&self, address: &Address) -> Result<Option<Child>> {
        match address {
            Address::Socket { folder, port } => self.start_on_socket(folder, *port),
            Address::Loopback { port, .. } => self.start_on_loopback(*port).map(|()| None),
        }
    }

    fn start_on_socket(&self, folder: &Path, port: u16) -> Result<Option<Child>> {
        let socket = socket_in(folder, port);
        // A copy of a home that links to its data has locks of its own.
        let Some(lock) = self.layout.try_lock(self.lock_name())?.filter(|_| !system::is_listening(&socket)) else {
            return Ok(None);
        };
        // The free lock proves these stale. Postgres would refuse an empty one, or one whose process id is in use again.
        for stale in [self.data()?.join("postmaster.pid"), socket.with_added_extension("lock")] {
            let _ = fs::remove_file(stale);
        }
        let mut postgres = program(self.layout, self.binaries, "postgres")?;
        let place = format!("unix_socket_directories=\"{}\"", folder.display().to_string().replace('"', "\"\""));
        postgres.arg("-D").arg(self.data()?).args(["-p", &port.to_string()]);
        postgres.args(TUNING.into_iter().chain(["listen_addresses=", &place]).flat_map(|setting| ["-c", setting]));
        // As its standard input, the lock is held by every Postgres process and outlives the keeper.
        Ok(Some(postgres.stdin(lock).spawn().context("cannot run postgres as the server's account")?))
    }

    fn start_on_loopback(&self, port: u16) -> Result<()> {
        let options =
            format!("-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c {}", TUNING.join(" -c "));
        let log = self.data()?.with_file_name("server.log");
        run(self.pg_ctl(&["start", "-w", "-o", &options])?.arg("-l").arg(&log)).with_context(|| last_lines(&log))
    }

    fn process_id(&self) -> Result<Option<String>> {
        let status = fs::read(self.data()?.join("postmaster.pid")).unwrap_or_default();
        Ok(String::from_utf8_lossy(&status).lines().next().map(String::from))
    }

    /// Returns whether it was running.
    pub fn stop(&self) -> Result<bool> {
        let deadline = Instant::now() + STOP_TIMEOUT;
        let (mut was_running, mut stopping) = (false, None);
        // pg_ctl's own wait would go on for a server that another client has started in this one's place.
        while self.is_running()? && (stopping.is_none() || stopping == self.process_id()?) {
            was_running = true;
            let mut failure = String::new();
            // pg_ctl finds nothing to stop in the moment before a starting server writes its process id.
            if stopping.is_none() {
                let id = self.process_id()?;
                let told = self.pg_ctl(&["stop", "-m", "fast", "--no-wait"])?.output()?;
                stopping = id.filter(|_| told.status.success());
                failure = format!(" {}", String::from_utf8_lossy(&told.stderr));
            }
            ensure!(Instant::now() < deadline, "Postgres did not stop in time.{}", failure.trim_end());
            std::thread::sleep(POLL);
        }
        Ok(was_running)
    }
}
