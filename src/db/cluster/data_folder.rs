//! Makes, mends and replaces the cluster's folder, such that a kill at any moment leaves a whole one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::binaries::{Binaries, cluster_major};
use super::layout::{KEPT_PREFIX, Layout, SUPERUSER, entries_starting};
use super::{server, system};
use crate::random::random_hex;

const UNFINISHED_PREFIX: &str = "new-";

/// Postgres needs these, and tools that copy or sync a folder drop them while they are empty.
const OFTEN_EMPTY: [&str; 15] = [
    "pg_commit_ts",
    "pg_dynshmem",
    "pg_logical",
    "pg_logical/mappings",
    "pg_logical/snapshots",
    "pg_notify",
    "pg_replslot",
    "pg_serial",
    "pg_snapshots",
    "pg_stat",
    "pg_stat_tmp",
    "pg_subtrans",
    "pg_tblspc",
    "pg_twophase",
    "pg_wal/archive_status",
];

/// Leaves a cluster that can be started, making one only if there is none.
pub fn prepare(layout: &Layout, binaries: &Binaries) -> Result<()> {
    layout.create_server_folder()?;
    if !layout.has_diary() {
        let _ = fs::remove_file(layout.file("tag"));
        if cfg!(windows) {
            fs::write(layout.file("password"), random_hex::<24>()?)?;
        }
        layout.ensure_tag()?;
        adopt(layout, binaries, &build_aside(layout, binaries)?)?;
    } else if !layout.data().exists() {
        fs::rename(layout.successor(), layout.data())?;
    }
    mend(layout).with_context(|| format!("cannot take {} into use", layout.data().display()))
}

fn mend(layout: &Layout) -> Result<()> {
    system::reclaim(&[layout.home(), &layout.file("")], &layout.server_folder(), &layout.data())?;
    let mut lost = OFTEN_EMPTY.iter().map(|name| layout.data().join(name)).filter(|folder| !folder.exists());
    lost.try_for_each(|folder| system::create_for_server(&folder))
}

/// Under the plain C locale, letters outside ASCII would have no case.
fn locale_options(system: &str, major: u32) -> &'static [&'static str] {
    match system {
        _ if major >= 17 => &["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"],
        // Windows cannot mix two locales.
        "windows" => &["--locale=en-US"],
        "macos" => &["--locale=C", "--lc-ctype=en_US.UTF-8"],
        _ => &["--locale=C", "--lc-ctype=C.UTF-8"],
    }
}

pub fn discard_unfinished(layout: &Layout) {
    for leftover in entries_starting(&layout.server_folder(), UNFINISHED_PREFIX) {
        let _ = fs::remove_dir_all(leftover);
    }
}

/// An empty cluster, beside any that is in use.
pub fn build_aside(layout: &Layout, binaries: &Binaries) -> Result<PathBuf> {
    discard_unfinished(layout);
    let name = format!("{UNFINISHED_PREFIX}{}", random_hex::<4>()?);
    let mut initdb = server::program(layout, binaries, "initdb")?;
    initdb.arg("-D").arg(system::readable_by_postgres(&layout.server_folder())?.join(&name));
    initdb.args(["-U", SUPERUSER, "-E", "UTF8", "--data-checksums"]);
    initdb.args(locale_options(std::env::consts::OS, binaries.major));
    match layout.password() {
        Some(_) => initdb
            .args(["--auth=scram-sha-256", "--pwfile"])
            .arg(system::readable_by_postgres(&layout.file(""))?.join("password")),
        None => initdb.args(["--auth-local=trust", "--auth-host=reject"]),
    };
    server::run(&mut initdb)?;
    Ok(layout.server_folder().join(name))
}

/// Makes a stopped cluster the diary's. The one that it replaces is kept.
pub fn adopt(layout: &Layout, binaries: &Binaries, cluster: &Path) -> Result<()> {
    if layout.data().exists() {
        let _ = fs::remove_dir_all(layout.successor());
        fs::rename(cluster, layout.successor())?;
        let kept = format!("{KEPT_PREFIX}{}-{}", cluster_major(layout).unwrap_or_default(), random_hex::<2>()?);
        fs::rename(layout.data(), layout.server_folder().join(kept))?;
        fs::rename(layout.successor(), layout.data())?;
    } else {
        fs::rename(cluster, layout.data())?;
    }
    if cfg!(unix) {
        File::open(layout.server_folder())?.sync_all()?;
    }
    layout.write_file("binaries", &binaries.folder.to_string_lossy())
}
