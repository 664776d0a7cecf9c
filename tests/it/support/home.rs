use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use macromcp::db::cluster::Layout;

use super::*;

/// Under root, the server's account has to be able to reach it.
pub fn scratch_root() -> PathBuf {
    if macromcp::db::cluster::is_root() { "/tmp".into() } else { std::env::temp_dir() }
}

/// A `MACROMCP_HOME` of the test's own, with its own private cluster.
pub struct Home {
    pub scratch: tempfile::TempDir,
    pub path: PathBuf,
}

impl Home {
    pub fn new() -> Self {
        Self::named("home")
    }

    pub fn named(name: &str) -> Self {
        std::sync::LazyLock::force(&TEMPLATE);
        let scratch = tempfile::Builder::new().prefix("macromcp-test-").tempdir_in(scratch_root()).unwrap();
        Self { path: scratch.path().join(name), scratch }
    }

    pub fn layout(&self) -> Layout {
        Layout::new(&self.path)
    }

    /// Its process id, while it runs.
    pub fn postmaster(&self) -> Option<String> {
        Some(std::fs::read_to_string(self.layout().data().join("postmaster.pid")).ok()?.lines().next()?.into())
    }

    pub fn command(&self) -> Command {
        let mut command = command();
        command.env("MACROMCP_HOME", &self.path).current_dir(self.scratch.path());
        command.env("CLAUDE_CONFIG_DIR", self.scratch.path());
        command
    }

    /// A home in which 400 kcal were logged, with its server still running.
    pub fn used(self) -> Self {
        self.member().eat(200, "lecso", NOON);
        self
    }

    /// The automatic ones in its own folder, oldest first.
    pub fn backups(&self) -> Vec<PathBuf> {
        backups_in(&self.path.join("backups"))
    }

    pub fn member(&self) -> Member {
        Member::start(self.command())
    }

    #[track_caller]
    pub fn run(&self, words: &[&str]) -> String {
        succeeds(self.command().args(words))
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let _ = self.command().args(["db", "stop"]).output();
        let _ = std::fs::remove_dir_all(self.layout().server_folder());
    }
}

pub fn backups_in(folder: &std::path::Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut backups: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "backup")).collect();
    backups.sort();
    backups
}

/// One of several may have ended already.
pub fn kill(process_ids: &str) {
    Command::new("sh").args(["-c", &format!("kill -9 {process_ids}")]).output().unwrap();
}

fn printed(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr))
}

#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", printed(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Returns everything that it printed.
#[track_caller]
pub fn fails(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", printed(&output));
    printed(&output)
}

#[track_caller]
pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
