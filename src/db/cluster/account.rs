//! Postgres refuses to run as root, so under root its programs run as an unprivileged account.

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;

#[cfg(unix)]
mod unix {
    use std::fs::{self, DirBuilder, Permissions};
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::Command;

    use anyhow::{Context, Result, ensure};
    use nix::unistd::{User, geteuid};

    pub fn is_root() -> bool {
        geteuid().is_root()
    }

    /// Leaves the client's process group, which the client may kill as a whole.
    pub fn detach() {
        let _ = nix::unistd::setsid();
    }

    /// Makes a folder that only we can list. Under root, the server's account may pass through it.
    pub fn create_private(folder: &Path) -> std::io::Result<()> {
        if !folder.exists() {
            fs::create_dir_all(folder)?;
            fs::set_permissions(folder, Permissions::from_mode(if is_root() { 0o711 } else { 0o700 }))?;
        }
        Ok(())
    }

    pub fn server_can_reach(folder: &Path) -> bool {
        let is_open = |path: &Path| fs::metadata(path).is_ok_and(|metadata| metadata.mode() & 0o001 != 0);
        !is_root() || folder.canonicalize().is_ok_and(|folder| folder.ancestors().all(is_open))
    }

    pub fn link(target: &Path, link: &Path) -> std::io::Result<()> {
        std::os::unix::fs::symlink(target, link)
    }

    /// Makes a folder that is the server's alone. Its owner is from then on the account that the server runs as.
    pub fn create_for_server(folder: &Path) -> Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        if is_root() && fs::metadata(folder)?.uid() == 0 {
            let user = ["postgres", "nobody"].iter().find_map(|name| User::from_name(name).ok()?);
            let user = user.context("Postgres cannot run as root, and there is no postgres or nobody account")?;
            chown(folder, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?;
        }
        Ok(())
    }

    /// As `create_for_server`, in a place where someone else could have made the folder first.
    pub fn claim_shared(folder: &Path, server_folder: &Path) -> Result<()> {
        let server = fs::metadata(server_folder)?;
        if DirBuilder::new().mode(0o700).create(folder).is_ok() {
            chown(folder, Some(server.uid()), is_root().then(|| server.gid()))?;
        }
        let found = fs::symlink_metadata(folder)?;
        let is_ours = found.is_dir() && found.uid() == server.uid() && found.mode() & 0o077 == 0;
        ensure!(is_ours, "{} belongs to someone else; remove it", folder.display());
        Ok(())
    }

    pub fn run_as_owner(command: &mut Command, server_folder: &Path) -> Result<()> {
        command.env_clear().env("PATH", "/usr/bin:/bin").env("LC_ALL", "C");
        if is_root() {
            let owner = fs::metadata(server_folder)?;
            command.uid(owner.uid()).gid(owner.gid());
        }
        Ok(())
    }
}

/// A user's own data folder is private already, and pg_ctl drops an administrator's rights by itself.
#[cfg(windows)]
mod windows {
    use std::path::Path;
    use std::process::Command;

    use anyhow::Result;

    pub fn is_root() -> bool {
        false
    }

    pub fn detach() {}

    pub fn create_private(folder: &Path) -> std::io::Result<()> {
        std::fs::create_dir_all(folder)
    }

    pub fn server_can_reach(_folder: &Path) -> bool {
        true
    }

    pub fn link(target: &Path, link: &Path) -> std::io::Result<()> {
        std::os::windows::fs::symlink_dir(target, link)
    }

    pub fn create_for_server(folder: &Path) -> Result<()> {
        Ok(create_private(folder)?)
    }

    pub fn claim_shared(folder: &Path, _server_folder: &Path) -> Result<()> {
        create_for_server(folder)
    }

    pub fn run_as_owner(_command: &mut Command, _server_folder: &Path) -> Result<()> {
        Ok(())
    }
}
