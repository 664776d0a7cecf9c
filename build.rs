//! Lists the SQL and data that the binary embeds, so that adding a file needs no change elsewhere, and hashes them.

use std::path::Path;
use std::{env, fs, io};

use sha2::{Digest, Sha256};

fn files_under(folder: &Path, found: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files_under(&path, found)?;
        } else {
            found.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(())
}

/// Functions need the types, and views need the functions.
fn install_step(path: &str) -> u8 {
    match path {
        _ if path.ends_with("/types.sql") => 0,
        _ if path.ends_with("/views.sql") => 2,
        _ => 1,
    }
}

fn write_output(name: &str, contents: &str) -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join(name), contents)
}

/// Returns the paths that it embeds.
fn embed(folder: &str, include: &str, is_wanted: fn(&str) -> bool) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut paths = Vec::new();
    files_under(Path::new(folder), &mut paths)?;
    paths.retain(|path| is_wanted(path));
    paths.sort_by_key(|path| (install_step(path), path.clone()));
    let entries: String = paths
        .iter()
        .map(|path| format!("({path:?}, {include}!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n"))
        .collect();
    write_output(&format!("{folder}.rs"), &format!("&[{entries}]"))?;
    Ok(paths)
}

fn main() -> io::Result<()> {
    let is_sql = |path: &str| path.ends_with(".sql");
    let sql = [embed("migrations", "include_str", is_sql)?, embed("sql", "include_str", is_sql)?].concat();
    let data = embed("data", "include_bytes", |path| {
        !path.starts_with("data/converters/")
            && !path.starts_with("data/tables/")
            && (path.ends_with(".csv") || path.ends_with(".csv.gz"))
    })?;
    let mut hash = Sha256::new();
    for path in sql {
        hash.update(fs::read(path)?);
    }
    for path in data {
        // A data file's path says which language or source it is of.
        hash.update(&path);
        hash.update(fs::read(path)?);
    }
    write_output("hash", &hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>())
}
