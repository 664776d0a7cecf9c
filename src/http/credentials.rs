//! Tokens: made here, and known to the database only by their hash.

use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};

use crate::db::{Caller, Database};
use crate::error::Result;
use crate::random::random_secret;

/// Lets a scanner recognise a leaked token, and us tell ours from an outside issuer's.
pub const PREFIX: &str = "mmcp_";

pub fn new_secret() -> Result<String> {
    Ok(format!("{PREFIX}{}", random_secret()?))
}

/// A secret has 256 random bits, so a fast hash is enough.
pub fn hashed(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

pub fn bearer_in(headers: &HeaderMap) -> Option<String> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
}

/// Returns its id and the token. `kind` is `bearer`, `url`, `measurements` or `dashboard`.
pub async fn create(database: &Database, member: &str, kind: &str, label: Option<&str>) -> Result<(String, String)> {
    let token = new_secret()?;
    let hash = hashed(&token);
    let id = database
        .administer("select macromcp_api.create_token($1, $2, $3, $4)", &[Some(member), Some(kind), label, Some(&hash)])
        .await?;
    Ok((id.as_str().unwrap_or_default().into(), token))
}

/// Returns whether there was such a token.
pub async fn revoke(database: &Database, id: Option<&str>, token: &str) -> Result<bool> {
    Ok(database.administer("select macromcp_api.revoke_token($1, $2)", &[id, Some(&hashed(token))]).await? == true)
}

/// `door` is where it was shown. The SQL function `token_member` says which kinds each takes.
pub async fn holder(database: &Database, token: &str, door: &str, audience: &str) -> Result<Option<Caller>> {
    Ok(holder_name(database, token, door, audience).await?.as_deref().map(Caller::named))
}

pub async fn holder_name(database: &Database, token: &str, door: &str, audience: &str) -> Result<Option<String>> {
    if !token.starts_with(PREFIX) {
        return Ok(None);
    }
    let name = database.look_up("token_member", &[&hashed(token), door, audience]).await?;
    Ok(name.as_str().map(String::from))
}
