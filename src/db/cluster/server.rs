//! Runs Postgres's own programs: initdb, the server and pg_ctl.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::binaries::Binaries;
use super::layout::{Address, Layout, SOCKET_PORT, SUPERUSER, random_hex};
use super::{POLL, account};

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

fn program(layout: &Layout, binaries: &Binaries, name: &str) -> Result<Command> {
    let mut command = Command::new(binaries.folder.join(name));
    account::run_as_owner(&mut command, &layout.server_folder())?;
    command.current_dir(layout.server_folder()).stdin(Stdio::null()).stdout(Stdio::null());
    Ok(command)
}

fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {name} as the server's account"))?;
    ensure!(status.success(), "{name} failed ({status})");
    Ok(())
}

/// Builds the cluster aside and renames it, so that a kill leaves no half of one. Never touches existing data.
pub fn initialise(layout: &Layout, binaries: &Binaries) -> Result<()> {
    if layout.data().exists() {
        return Ok(());
    }
    let prefix = "new-";
    for leftover in fs::read_dir(layout.server_folder())?.flatten() {
        if leftover.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_dir_all(leftover.path());
        }
    }
    if cfg!(windows) {
        fs::write(layout.file("password"), random_hex::<24>()?)?;
    }
    let aside = layout.server_folder().join(format!("{prefix}{}", random_hex::<4>()?));
    // With the plain C locale, letters outside ASCII would have no case.
    let ctype = match std::env::consts::OS {
        "macos" => "en_US.UTF-8",
        "windows" => "en-US",
        _ => "C.UTF-8",
    };
    let mut initdb = program(layout, binaries, "initdb")?;
    initdb.arg("-D").arg(&aside).args([
        "-U",
        SUPERUSER,
        "-E",
        "UTF8",
        "--locale=C",
        "--lc-ctype",
        ctype,
        "--data-checksums",
    ]);
    match layout.password() {
        Some(_) => initdb.args(["--auth=scram-sha-256", "--pwfile"]).arg(layout.file("password")),
        None => initdb.args(["--auth-local=trust", "--auth-host=reject"]),
    };
    run(&mut initdb)?;
    fs::write(layout.file("binaries"), binaries.folder.as_os_str().as_encoded_bytes())?;
    fs::rename(&aside, layout.data())?;
    if cfg!(unix) {
        File::open(layout.server_folder())?.sync_all()?;
    }
    Ok(())
}

pub fn is_running(layout: &Layout, binaries: &Binaries) -> Result<bool> {
    if layout.password().is_some() {
        return Ok(program(layout, binaries, "pg_ctl")?.args(["status", "-D"]).arg(layout.data()).status()?.success());
    }
    Ok(layout.try_lock("server")?.is_none())
}

/// Starts the server unless one is running. Returns it where it is our own child.
pub fn start(layout: &Layout, binaries: &Binaries) -> Result<Option<Child>> {
    if layout.password().is_some() {
        if !is_running(layout, binaries)? {
            start_on_loopback(layout, binaries)?;
        }
        return Ok(None);
    }
    let (Some(lock), Address::Socket(socket)) = (layout.try_lock("server")?, layout.address()?) else {
        return Ok(None);
    };
    // The free lock proves these stale. Postgres would refuse an empty one, or one whose process id is in use again.
    for stale in [layout.data().join("postmaster.pid"), socket.join(format!(".s.PGSQL.{SOCKET_PORT}.lock"))] {
        let _ = fs::remove_file(stale);
    }
    let mut postgres = program(layout, binaries, "postgres")?;
    let socket = format!("unix_socket_directories=\"{}\"", socket.display().to_string().replace('"', "\"\""));
    postgres.arg("-D").arg(layout.data()).args(["-p", &SOCKET_PORT.to_string()]);
    postgres.args(TUNING.into_iter().chain(["listen_addresses=", &socket]).flat_map(|setting| ["-c", setting]));
    // As its standard input, the lock is held by every Postgres process and outlives the keeper.
    Ok(Some(postgres.stdin(lock).spawn().context("cannot run postgres as the server's account")?))
}

fn start_on_loopback(layout: &Layout, binaries: &Binaries) -> Result<()> {
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let mut port_file = tempfile::NamedTempFile::new_in(layout.file(""))?;
    write!(port_file, "{port}")?;
    port_file.persist(layout.file("port"))?;
    let options =
        format!("-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c {}", TUNING.join(" -c "));
    let mut pg_ctl = program(layout, binaries, "pg_ctl")?;
    pg_ctl.args(["start", "-w", "-o", &options, "-D"]).arg(layout.data());
    run(pg_ctl.arg("-l").arg(layout.server_folder().join("server.log")))
}

/// Returns whether the server was running.
pub fn stop(layout: &Layout, binaries: &Binaries) -> Result<bool> {
    let deadline = Instant::now() + Duration::from_secs(30);
    let mut was_running = false;
    // pg_ctl finds nothing to stop in the moment before a starting server writes its process id.
    while is_running(layout, binaries)? {
        was_running = true;
        let mut pg_ctl = program(layout, binaries, "pg_ctl")?;
        let stopped = pg_ctl.args(["stop", "-m", "fast", "-D"]).arg(layout.data()).output()?;
        if stopped.status.success() {
            break;
        } else if Instant::now() > deadline {
            bail!("Postgres did not stop: {}", String::from_utf8_lossy(&stopped.stderr).trim());
        }
        std::thread::sleep(POLL);
    }
    Ok(was_running)
}
