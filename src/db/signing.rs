//! Tokens that need no storage: an expiry, and an HMAC of it with what the token is for.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use sqlx::PgConnection;

use super::{Caller, Database, Ending, MemberId, Span};
use crate::error::{Error, Result};

/// The database's key and clock, which all processes share.
pub struct Signer {
    key: Hmac<Sha256>,
    now: i64,
}

impl Signer {
    /// Needs the login's own rights, so it comes before a member is entered.
    pub async fn load(connection: &mut PgConnection) -> Result<Self> {
        let query = sqlx::query_as("select key, extract(epoch from now())::bigint from macromcp.signing_key");
        let (key, now): (Vec<u8>, i64) = query.fetch_one(connection).await?;
        Ok(Self { key: Hmac::new_from_slice(&key).map_err(Error::internal)?, now })
    }

    fn mac(&self, subject: &str, expiry: i64) -> Hmac<Sha256> {
        self.key.clone().chain_update(format!("{expiry} {subject}"))
    }

    pub fn sign(&self, subject: &str, lifetime_seconds: i64) -> String {
        let expiry = self.now + lifetime_seconds;
        format!("{expiry}.{}", hex::encode(self.mac(subject, expiry).finalize().into_bytes()))
    }

    pub fn accepts(&self, subject: &str, token: &str) -> bool {
        let parts =
            token.split_once('.').and_then(|(expiry, mac)| Some((expiry.parse().ok()?, hex::decode(mac).ok()?)));
        parts.is_some_and(|(expiry, mac)| expiry > self.now && self.mac(subject, expiry).verify_slice(&mac).is_ok())
    }
}

pub async fn with_signer<T>(
    database: &Database,
    caller: &Caller,
    work: impl FnOnce(&Signer, MemberId) -> T,
) -> Result<T> {
    database.enter_first(caller).await?;
    let load = async |connection: &mut PgConnection| -> Result<_> {
        Ok(Ending::Commit((Signer::load(connection).await?, caller.enter(connection).await?)))
    };
    let (signer, member) = database.transaction(Span::Call, load).await?;
    Ok(work(&signer, member))
}
