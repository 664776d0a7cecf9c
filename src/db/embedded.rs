//! The repository's SQL and data files, by path, as the binary carries them.

pub type SqlFiles = &'static [(&'static str, &'static str)];
pub type DataFiles = &'static [(&'static str, &'static [u8])];

/// In the order in which it is installed.
pub const SQL: SqlFiles = include!(concat!(env!("OUT_DIR"), "/sql.rs"));
pub const MIGRATIONS: SqlFiles = include!(concat!(env!("OUT_DIR"), "/migrations.rs"));
pub static DATA: DataFiles = include!(concat!(env!("OUT_DIR"), "/data.rs"));
/// Of all the above.
pub const HASH: &str = include_str!(concat!(env!("OUT_DIR"), "/hash"));
