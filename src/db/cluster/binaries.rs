//! Finds an installed Postgres that can run the cluster.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Layout;

pub const MAJORS: RangeInclusive<u32> = 15..=18;

/// `{}` stands for the major version. A desktop app's PATH is minimal, so these come before it.
const USUAL_PLACES: [&str; 7] = [
    "/usr/lib/postgresql/{}/bin",
    "/usr/pgsql-{}/bin",
    "/opt/homebrew/opt/postgresql@{}/bin",
    "/usr/local/opt/postgresql@{}/bin",
    "/home/linuxbrew/.linuxbrew/opt/postgresql@{}/bin",
    "/Applications/Postgres.app/Contents/Versions/{}/bin",
    r"C:\Program Files\PostgreSQL\{}\bin",
];

pub struct Binaries {
    pub folder: PathBuf,
    pub major: u32,
}

impl Binaries {
    pub fn at(folder: PathBuf) -> Option<Self> {
        let program = |name: &str| folder.join(format!("{name}{EXE_SUFFIX}"));
        if !["postgres", "initdb", "pg_ctl"].iter().all(|name| program(name).is_file()) {
            return None;
        }
        let version =
            String::from_utf8(Command::new(program("postgres")).arg("--version").output().ok()?.stdout).ok()?;
        let major = version.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()?;
        Some(Self { folder, major })
    }
}

/// The major version that made the cluster, if there is one. No other can open it.
pub fn cluster_major(layout: &Layout) -> Option<u32> {
    fs::read_to_string(layout.data().join("PG_VERSION")).ok()?.trim().parse().ok()
}

pub fn find(configured: Option<&Path>, layout: &Layout) -> Result<Binaries> {
    let (majors, wanted) = match cluster_major(layout) {
        Some(major) => (major..=major, format!("Postgres {major}, which made this diary,")),
        None => (MAJORS, format!("Postgres {} to {}", MAJORS.start(), MAJORS.end())),
    };
    let fitting = |folder: PathBuf| Binaries::at(folder).filter(|found| majors.contains(&found.major));
    if let Some(folder) = configured {
        return fitting(folder.to_owned()).with_context(|| {
            format!("{wanted} is not in MACROMCP_PG_BIN ({}); correct or unset it", folder.display())
        });
    }
    let recorded = fs::read_to_string(layout.file("binaries")).ok().map(PathBuf::from);
    let usual =
        majors.clone().rev().flat_map(|major| USUAL_PLACES.map(|place| place.replace("{}", &major.to_string()).into()));
    let conda = ["bin", "Library/bin"].map(|bin| layout.conda_prefix().join(bin));
    let on_path =
        which::which_all("initdb").into_iter().flatten().filter_map(|initdb| Some(initdb.parent()?.to_owned()));
    let mut places = recorded.into_iter().chain(usual).chain(conda).chain(on_path);
    places
        .find_map(fitting)
        .with_context(|| format!("{wanted} is not installed; run `macromcp setup`, or set MACROMCP_PG_BIN"))
}
