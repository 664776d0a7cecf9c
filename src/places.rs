//! Where this program, its home and Claude Desktop's files are on each system.

use std::fs;
use std::path::{Path, PathBuf};

/// Linux marks the path of a program that an upgrade has replaced; the new one is at the old path.
pub fn own_executable() -> std::io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    Ok(path.to_str().and_then(|text| text.strip_suffix(" (deleted)")).map_or(path.clone(), PathBuf::from))
}

/// What to type to run this program. An extension's copy is on nobody's PATH.
pub fn own_command() -> String {
    let on_path = which::which("macromcp").ok().and_then(|path| path.canonicalize().ok());
    match own_executable() {
        Ok(path) if path.canonicalize().ok() != on_path => shell_word(&path),
        _ => "macromcp".into(),
    }
}

pub fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(' ') { format!("\"{text}\"") } else { text }
}

pub fn default_home() -> Option<PathBuf> {
    let data = dirs::data_local_dir()?;
    Some(if cfg!(windows) { windows_home(&dirs::home_dir()?, &data) } else { data.join("macromcp") })
}

/// Windows redirects what Claude Desktop's children create under AppData into a cache that goes when Claude does, so
/// a home there is moved out. Windows refuses that while any of its files is open, and a later start tries again.
fn windows_home(profile: &Path, local_app_data: &Path) -> PathBuf {
    let home = profile.join(".macromcp");
    let in_use = || home_in_use(&home, local_app_data).unwrap_or_else(|| home.clone());
    let found = in_use();
    if found != home && fs::rename(&found, &home).is_ok() {
        // In the way of a client that names the place, which would else begin an empty diary there.
        let _ = fs::write(&found, format!("This home has moved to {}\n", home.display()));
    }
    // Asked again, since another process may have moved it.
    in_use()
}

fn home_in_use(home: &Path, local_app_data: &Path) -> Option<PathBuf> {
    let under_app_data = std::iter::once(local_app_data.to_owned())
        .chain(claude_caches(local_app_data).map(|cache| cache.join("Local")))
        .map(|folder| folder.join("macromcp"));
    let homes: Vec<PathBuf> = std::iter::once(home.to_owned()).chain(under_app_data).collect();
    let holding = |part: &str| homes.iter().find(|home| home.join(part).exists()).cloned();
    holding("postgres/cluster/data").or_else(|| holding(".env"))
}

fn claude_caches(local_app_data: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let packages = fs::read_dir(local_app_data.join("Packages")).into_iter().flatten().flatten();
    let claudes = packages.filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"));
    claudes.map(|package| package.path().join("LocalCache"))
}

pub fn claude_desktop_config() -> Option<PathBuf> {
    Some(claude_config_under(&dirs::config_dir()?, &dirs::data_local_dir()?))
}

/// The packaged Claude Desktop of Windows reads its cache's file, and the ordinary one only while there is none.
fn claude_config_under(config: &Path, local_app_data: &Path) -> PathBuf {
    let file = |folder: &Path| folder.join("Claude").join("claude_desktop_config.json");
    let packaged = claude_caches(local_app_data).next().map(|cache| file(&cache.join("Roaming")));
    packaged.filter(|packaged| packaged.exists() || !file(config).exists()).unwrap_or_else(|| file(config))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_home_under_app_data_is_moved_out_once() {
        for earlier in ["Local/Packages/Claude_x/LocalCache/Local/macromcp", "Local/macromcp"] {
            let profile = tempfile::tempdir().unwrap();
            let (profile, local) = (profile.path(), profile.path().join("Local"));
            assert_eq!(windows_home(profile, &local), profile.join(".macromcp"));
            fs::create_dir_all(profile.join(earlier).join("postgres/cluster/data")).unwrap();
            for _ in 0..2 {
                assert_eq!(windows_home(profile, &local), profile.join(".macromcp"));
                assert!(profile.join(".macromcp/postgres/cluster/data").exists() && profile.join(earlier).is_file());
            }
        }
    }

    #[test]
    fn a_windows_home_that_cannot_be_moved_is_used_where_it_is_and_replaces_nothing() {
        let profile = tempfile::tempdir().unwrap();
        let (profile, local) = (profile.path(), profile.path().join("Local"));
        fs::create_dir_all(profile.join(".macromcp/backups")).unwrap();
        fs::create_dir_all(local.join("macromcp/postgres/cluster/data")).unwrap();
        assert_eq!(windows_home(profile, &local), local.join("macromcp"));
        fs::create_dir_all(profile.join(".macromcp/postgres/cluster/data")).unwrap();
        assert_eq!(windows_home(profile, &local), profile.join(".macromcp"));
        assert!(profile.join(".macromcp/backups").exists() && local.join("macromcp/postgres").exists());
    }

    #[test]
    fn the_file_that_a_packaged_claude_reads_is_the_one_to_change() {
        let profile = tempfile::tempdir().unwrap();
        let (roaming, local) = (profile.path().join("Roaming"), profile.path().join("Local"));
        let [ordinary, packaged] = [roaming.clone(), local.join("Packages/Claude_x/LocalCache/Roaming")]
            .map(|folder| folder.join("Claude/claude_desktop_config.json"));
        assert_eq!(claude_config_under(&roaming, &local), ordinary);
        fs::create_dir_all(local.join("Packages/Claude_x")).unwrap();
        assert_eq!(claude_config_under(&roaming, &local), packaged);
        for file in [ordinary, packaged] {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(&file, "{}").unwrap();
            assert_eq!(claude_config_under(&roaming, &local), file);
        }
    }
}
