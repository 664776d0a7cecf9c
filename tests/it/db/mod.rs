//! The installer, backups and the private cluster.

mod automatic_backups;
pub mod backups;
#[cfg(unix)]
mod cluster;
#[cfg(unix)]
mod crashes;
#[cfg(unix)]
mod external;
mod installer;
#[cfg(unix)]
mod lost_homes;
#[cfg(unix)]
mod pooler;
#[cfg(unix)]
mod postgres_versions;
mod recovery;
mod releases;
mod warm_up;
