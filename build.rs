//! Lists the SQL that the binary embeds, so that adding a file needs no change elsewhere.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sql_files(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            sql_files(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "sql") {
            found.push(path);
        }
    }
    Ok(())
}

/// Functions need the types, views need the functions, and seeds run them all.
fn install_step(path: &str) -> u8 {
    match path {
        _ if path.ends_with("/types.sql") => 0,
        _ if path.ends_with("/views.sql") => 2,
        _ if path.contains("/seeds/") => 3,
        _ => 1,
    }
}

fn embed(folders: &[PathBuf], list_name: &str) -> io::Result<()> {
    let mut files = Vec::new();
    for folder in folders {
        println!("cargo::rerun-if-changed={}", folder.display());
        sql_files(folder, &mut files)?;
    }
    let mut paths: Vec<String> = files.iter().map(|path| path.to_string_lossy().replace('\\', "/")).collect();
    paths.sort_by_key(|path| (install_step(path), path.clone()));
    let entries: String = paths
        .iter()
        .map(|path| format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n"))
        .collect();
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join(list_name), format!("&[{entries}]"))
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/lib.rs");
    let features = fs::read_dir("src")?.flatten().map(|feature| feature.path().join("sql"));
    embed(&features.filter(|folder| folder.is_dir()).collect::<Vec<_>>(), "code.rs")?;
    embed(&["migrations".into()], "migrations.rs")
}
