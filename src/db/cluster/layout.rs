//! Where the cluster's files are, and the address that follows from them.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::system;
use crate::random::random_hex;

pub const SUPERUSER: &str = "macromcp";
const SOCKET_PORT: u16 = 5432;
/// macOS allows 103 bytes, of which the socket's own name takes 14.
const MAX_SOCKET_FOLDER: usize = 88;
pub const KEPT_PREFIX: &str = "data-";
const NEEDS_PREFIX: &str = "needs-";
const ROOT_DATA: &str = "/var/lib/macromcp";

#[derive(Clone)]
pub struct Layout {
    home: PathBuf,
}

pub enum Address {
    Socket { folder: PathBuf, port: u16 },
    Loopback { port: u16, password: String },
}

impl Address {
    pub fn options(&self) -> PgConnectOptions {
        let options = PgConnectOptions::new_without_pgpass()
            .username(SUPERUSER)
            .database("postgres")
            .ssl_mode(PgSslMode::Disable);
        match self {
            Self::Socket { folder, port } => options.socket(folder).port(*port),
            Self::Loopback { port, password } => options.host("127.0.0.1").port(*port).password(password),
        }
    }

    pub fn url(&self) -> String {
        match self {
            Self::Socket { folder, port } => {
                let host: String =
                    url::form_urlencoded::byte_serialize(folder.as_os_str().as_encoded_bytes()).collect();
                format!("postgres://{SUPERUSER}@{}:{port}/postgres", host.replace('+', "%20"))
            }
            Self::Loopback { port, password } => format!("postgres://{SUPERUSER}:{password}@127.0.0.1:{port}/postgres"),
        }
    }
}

fn needs_name(member: Option<&str>) -> String {
    let digest = Sha256::digest(member.unwrap_or_default().trim().to_lowercase());
    format!("{NEEDS_PREFIX}{}", hex::encode(&digest[..8]))
}

pub fn entries_starting(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).map(|entry| entry.path()).collect()
}

impl Layout {
    pub fn new(home: &Path) -> Self {
        Self { home: home.to_owned() }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// One of our own files, beside the server's folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.home.join("postgres").join(name)
    }

    /// Everything that the server's account owns.
    pub fn server_folder(&self) -> PathBuf {
        let folder = self.file("cluster");
        fs::read_link(&folder).unwrap_or(folder)
    }

    pub fn data(&self) -> PathBuf {
        self.server_folder().join("data")
    }

    /// A cluster that is whole and about to become `data`.
    pub fn successor(&self) -> PathBuf {
        self.server_folder().join("next")
    }

    /// What earlier major versions left.
    pub fn kept_clusters(&self) -> Vec<PathBuf> {
        entries_starting(&self.server_folder(), KEPT_PREFIX)
    }

    pub fn has_diary(&self) -> bool {
        // In this order, because the one is renamed to the other.
        self.data().exists() || self.successor().exists() || self.data().exists()
    }

    /// Tells this diary from any other that is made in the same place.
    pub fn tag(&self) -> Option<String> {
        fs::read_to_string(self.file("tag")).ok()
    }

    pub fn ensure_tag(&self) -> Result<String> {
        if self.tag().is_none() {
            // Losing a race is as good as winning it.
            let _ = self.draft_of(&random_hex::<4>()?)?.persist_noclobber(self.file("tag"));
        }
        self.tag().with_context(|| format!("cannot write {}", self.file("tag").display()))
    }

    /// What the tool list last said for this member, or for the only one.
    pub fn needs_of(&self, member: Option<&str>) -> Option<String> {
        fs::read_to_string(self.file(&needs_name(member))).ok()
    }

    pub fn keep_needs(&self, member: Option<&str>, line: &str) -> Result<()> {
        if self.needs_of(member).as_deref() == Some(line) { Ok(()) } else { self.write_file(&needs_name(member), line) }
    }

    /// Everyone's, since a member can be served by name or as the only one.
    pub fn forget_needs(&self) -> Result<()> {
        Ok(entries_starting(&self.file(""), NEEDS_PREFIX).iter().try_for_each(fs::remove_file)?)
    }

    /// No reader sees half of it.
    pub fn write_file(&self, name: &str, text: &str) -> Result<()> {
        Ok(self.draft_of(text)?.persist(self.file(name)).map(drop)?)
    }

    fn draft_of(&self, text: &str) -> Result<tempfile::NamedTempFile> {
        let mut file = tempfile::NamedTempFile::new_in(self.file(""))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    /// Holds a folder for each major version that came in a bundle.
    pub fn programs(&self) -> PathBuf {
        let nearest = self.home.ancestors().find(|folder| folder.exists()).unwrap_or(&self.home);
        let is_in_reach = self.home.join("programs").exists() || system::server_can_reach(nearest);
        if is_in_reach { &self.home } else { Path::new(ROOT_DATA) }.join("programs")
    }

    /// On the disk that holds the data.
    pub fn free_megabytes(&self) -> Option<u64> {
        self.data().ancestors().find_map(|folder| fs4::available_space(folder).ok()).map(|bytes| bytes >> 20)
    }

    /// Where `setup` puts conda-forge's Postgres.
    pub fn conda_prefix(&self) -> PathBuf {
        if system::is_root() { Path::new(ROOT_DATA).join("conda") } else { self.home.join("conda") }
    }

    pub fn create(&self) -> Result<()> {
        [self.home.clone(), self.file("")]
            .iter()
            .try_for_each(|folder| system::create_private(folder))
            .with_context(|| format!("cannot create {}; check MACROMCP_HOME", self.home.display()))
    }

    /// Root's home is closed to the server's account and must stay so; the folder then goes elsewhere, behind a link.
    pub fn create_server_folder(&self) -> Result<()> {
        let folder = self.file("cluster");
        if fs::symlink_metadata(&folder).is_err() && !system::server_can_reach(&self.file("")) {
            system::create_private(Path::new(ROOT_DATA))?;
            let elsewhere = Path::new(ROOT_DATA).join(random_hex::<8>()?);
            system::create_for_server(&elsewhere)?;
            system::link(&elsewhere, &folder)?;
        }
        anyhow::ensure!(
            folder.exists() || !folder.is_symlink(),
            "{} links to {}, which is gone. Put it back, or remove the link to start an empty diary",
            folder.display(),
            self.server_folder().display()
        );
        system::create_for_server(&self.server_folder())
    }

    /// A password file marks a cluster that listens on loopback, as one made on Windows does.
    pub fn password(&self) -> Option<String> {
        fs::read_to_string(self.file("password")).ok()
    }

    pub fn address(&self) -> Result<Address> {
        if let Some(password) = self.password() {
            return Ok(Address::Loopback { port: fs::read_to_string(self.file("port"))?.parse()?, password });
        }
        fs::metadata(self.data())?;
        Ok(Address::Socket { folder: self.socket_folder()?, port: SOCKET_PORT })
    }

    pub fn socket_folder(&self) -> Result<PathBuf> {
        let folder = self.server_folder().canonicalize()?;
        if folder.as_os_str().len() <= MAX_SOCKET_FOLDER {
            return Ok(folder);
        }
        // Not TMPDIR, which differs between the processes that have to meet here.
        let digest = Sha256::digest(folder.as_os_str().as_encoded_bytes());
        let short = PathBuf::from(format!("/tmp/macromcp-{}", hex::encode(&digest[..8])));
        system::claim_shared(&short, &folder)?;
        Ok(short)
    }

    pub fn lock_file(&self, name: &str) -> Result<File> {
        let path = self.file(&format!("{name}.lock"));
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        file.with_context(|| format!("cannot open {}", path.display()))
    }

    /// The lock, held exclusively until it is dropped, or `None` if anyone else has it.
    pub fn try_lock(&self, name: &str) -> Result<Option<File>> {
        let file = self.lock_file(name)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause.into()),
        }
    }

    /// When a client last connected.
    pub fn last_visit(&self) -> Option<SystemTime> {
        self.file("clients.lock").metadata().ok()?.modified().ok()
    }

    /// Waits for the lock.
    pub async fn lock(&self, name: &str) -> Result<File> {
        let file = self.lock_file(name)?;
        Ok(tokio::task::spawn_blocking(move || file.lock().map(|()| file)).await??)
    }

    pub fn log(&self) -> PathBuf {
        self.file("postgres.log")
    }

    pub fn open_log(&self) -> Result<File> {
        if fs::metadata(self.log()).is_ok_and(|log| log.len() > 1 << 20) {
            let _ = fs::rename(self.log(), self.file("postgres.old.log"));
        }
        Ok(File::options().create(true).append(true).open(self.log())?)
    }

    pub fn last_log_lines(&self) -> String {
        last_lines(&self.log())
    }
}

pub fn last_lines(path: &Path) -> String {
    let log = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
    let lines: Vec<&str> = log.lines().collect();
    format!("{} (from {})", lines[lines.len().saturating_sub(4)..].join(" / "), path.display())
}
