//! Where the database is.

use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{ConnectOptions, PgConnection};
use url::Url;

use super::cluster::Cluster;
use super::failure::unreachable_database;
use super::open::open;
use crate::error::{Error, Result};
use crate::settings::Settings;

const WAYS_TO_TRUST: &str = "For a private authority, add sslrootcert=FILE to the URL. To opt out, add sslmode=require, \
    which encrypts but checks nothing, or sslmode=disable on a network that you trust";

pub enum Target {
    Private(Box<Cluster>),
    External(String),
}

impl Target {
    pub fn new(settings: &Settings) -> Self {
        match &settings.database_url {
            Some(url) => Self::External(url.clone()),
            None => Self::Private(Cluster::new(settings).into()),
        }
    }

    pub fn private(&self) -> Option<&Cluster> {
        match self {
            Self::Private(cluster) => Some(cluster),
            Self::External(_) => None,
        }
    }

    pub async fn connect(&self) -> Result<PgConnection> {
        match self {
            Self::Private(cluster) => {
                cluster.connect().await.map_err(|cause| unreachable_database(format!("{cause:#}")))
            }
            Self::External(url) => open(&external_options(url)?).await.map_err(|cause| match cause {
                sqlx::Error::Tls(cause) => unreachable_database(format!("TLS failed: {cause}. {WAYS_TO_TRUST}")),
                sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::InvalidData => {
                    unreachable_database(format!("TLS failed: {cause}. {WAYS_TO_TRUST}"))
                }
                cause => unreachable_database(cause),
            }),
        }
    }

    /// Only to a server that is up, on this machine. One elsewhere may be a host that sleeps until it is called.
    pub async fn connect_if_at_hand(&self) -> anyhow::Result<Option<PgConnection>> {
        match self {
            Self::Private(cluster) => cluster.connect_if_running().await,
            Self::External(url) if is_local(&external_options(url)?) => Ok(Some(self.connect().await?)),
            Self::External(_) => Ok(None),
        }
    }
}

fn is_local(options: &PgConnectOptions) -> bool {
    let host = options.get_host().trim_matches(['[', ']']);
    options.get_socket().is_some()
        || host.starts_with('/')
        || host == "localhost"
        || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Off this machine the certificate and its name are verified, unless the URL says otherwise.
fn external_options(text: &str) -> Result<PgConnectOptions> {
    let malformed = || {
        Error::unavailable(
            "MACROMCP_DATABASE_URL is not a Postgres URL. Write it as postgres://user:password@host:5432/database, \
             with any special character in the password percent-encoded.",
        )
    };
    let url =
        Url::parse(text).ok().filter(|url| ["postgres", "postgresql"].contains(&url.scheme())).ok_or_else(malformed)?;
    let options = PgConnectOptions::from_url(&url).map_err(|_| malformed())?;
    let has = |keys: &[&str]| url.query_pairs().any(|(key, _)| keys.contains(&key.as_ref()));
    Ok(match options.get_ssl_mode() {
        _ if !is_local(&options) && !has(&["sslmode", "ssl-mode"]) => options.ssl_mode(PgSslMode::VerifyFull),
        // As libpq does: an authority that is named is meant to be used.
        PgSslMode::Require if has(&["sslrootcert", "ssl-root-cert", "ssl-ca"]) => options.ssl_mode(PgSslMode::VerifyCa),
        _ => options,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_is_verified_off_this_machine_unless_the_url_says_otherwise() {
        let mode = |url| external_options(url).unwrap().get_ssl_mode();
        assert!(matches!(mode("postgres://me@db.example/diary"), PgSslMode::VerifyFull));
        assert!(matches!(mode("postgres://me@db.example/diary?sslmode=require"), PgSslMode::Require));
        assert!(matches!(mode("postgres://me@db.example/diary?sslmode=require&sslrootcert=a"), PgSslMode::VerifyCa));
        assert!(matches!(mode("postgres://me@db.example/diary?sslmode=disable"), PgSslMode::Disable));
        assert!(matches!(mode("postgres://me@[::1]/diary"), PgSslMode::Prefer));
    }
}
