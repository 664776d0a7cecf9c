//! Access tokens from an OpenID provider, checked against its published keys.

use std::time::{Duration, Instant};

use anyhow::ensure;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, DecodingKeyKind, Validation};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;
use url::Url;

use crate::db::{Caller, Database};
use crate::error::{Error, Result};
use crate::net::address::is_https_or_loopback;
use crate::net::fetch;
use crate::settings::Issuer;

const KEYS_LAST: Duration = Duration::from_secs(3600);
/// Keys that cannot be fetched again are trusted this long, so that a short outage locks nobody out.
const KEYS_LAST_AT_MOST: Duration = Duration::from_secs(86_400);
/// Anyone can send a token with an unknown key, and that must not become a stream of requests to the issuer.
const BETWEEN_FETCHES: Duration = Duration::from_secs(3);
const CLOCK_SLACK_SECONDS: u64 = 5;
const MAX_DOCUMENT_BYTES: usize = 256 << 10;
const LEAST_RSA_BYTES: usize = 2048 / 8;

pub struct OutsideIssuer {
    pub settings: Issuer,
    cache: Mutex<Cache>,
    /// When a fetch was last tried. It is held during one.
    fetching: Mutex<Option<Instant>>,
}

#[derive(Default)]
struct Cache {
    keys: Vec<Jwk>,
    fetched: Option<Instant>,
}

#[derive(Deserialize)]
struct Discovery {
    issuer: String,
    jwks_uri: String,
}

#[derive(Deserialize)]
struct Claims {
    sub: String,
}

fn is_within(moment: Option<Instant>, span: Duration) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < span)
}

/// A short RSA key can be broken, and the token crate takes any.
fn usable(key: &Jwk) -> Option<DecodingKey> {
    DecodingKey::from_jwk(key).ok().filter(|key| match key.kind() {
        DecodingKeyKind::RsaModulusExponent { n, .. } => n.len() >= LEAST_RSA_BYTES,
        DecodingKeyKind::SecretOrDer(_) => true,
    })
}

impl OutsideIssuer {
    pub fn new(settings: Issuer) -> Self {
        Self { settings, cache: Mutex::default(), fetching: Mutex::default() }
    }

    /// The member whom a good token's subject is linked to.
    pub async fn holder(&self, database: &Database, token: &str) -> Result<Option<Caller>> {
        // A shared-secret algorithm would let the public key be used to sign.
        let Some(header) =
            jsonwebtoken::decode_header(token).ok().filter(|header| header.alg.family() != AlgorithmFamily::Hmac)
        else {
            return Ok(None);
        };
        let mut rules = Validation::new(header.alg);
        rules.set_issuer(&[&self.settings.url]);
        rules.set_audience(&[&self.settings.audience]);
        rules.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        (rules.leeway, rules.validate_nbf) = (CLOCK_SLACK_SECONDS, true);

        let keys = self.keys(header.kid.as_deref()).await?;
        let verified = keys.iter().find_map(|key| jsonwebtoken::decode::<Claims>(token, key, &rules).ok());
        let Some(subject) = verified.map(|token| token.claims.sub).filter(|subject| !subject.contains('\0')) else {
            return Ok(None);
        };
        let name = database
            .administer("select macromcp_api.subject_member($1, $2)", &[Some(&subject), Some(&self.settings.url)])
            .await?;
        Ok(name.as_str().map(Caller::named))
    }

    async fn keys(&self, id: Option<&str>) -> Result<Vec<DecodingKey>> {
        let is_named = |key: &&Jwk| id.is_none() || key.common.key_id.as_deref() == id;
        let fetched = {
            let cache = self.cache.lock().await;
            cache.fetched.filter(|_| cache.keys.iter().any(|key| is_named(&key)))
        };
        // A request whose key is still trusted never queues behind another's fetch.
        let turn = match (is_within(fetched, KEYS_LAST), is_within(fetched, KEYS_LAST_AT_MOST)) {
            (true, _) => None,
            (false, true) => self.fetching.try_lock().ok(),
            (false, false) => Some(self.fetching.lock().await),
        };
        if let Some(mut tried) = turn.filter(|tried| !is_within(**tried, BETWEEN_FETCHES)) {
            // Before as well as after, in case the request is abandoned.
            *tried = Some(Instant::now());
            match self.fetch_keys().await {
                Ok(keys) => *self.cache.lock().await = Cache { keys, fetched: Some(Instant::now()) },
                Err(cause) => tracing::warn!("the outside issuer's keys could not be fetched: {cause:#}"),
            }
            *tried = Some(Instant::now());
        }
        let cache = self.cache.lock().await;
        if !is_within(cache.fetched, KEYS_LAST_AT_MOST) {
            return Err(Error::unavailable("The outside issuer's keys could not be fetched."));
        }
        Ok(cache.keys.iter().filter(is_named).filter_map(usable).collect())
    }

    async fn fetch_keys(&self) -> anyhow::Result<Vec<Jwk>> {
        let address = format!("{}/.well-known/openid-configuration", self.settings.url.trim_end_matches('/'));
        let discovery: Discovery = fetch::json(fetch::client_builder(), &address, MAX_DOCUMENT_BYTES).await?;
        ensure!(
            discovery.issuer == self.settings.url,
            "it calls itself {:?}, which MACROMCP_OIDC_ISSUER must match exactly",
            discovery.issuer
        );
        ensure!(is_https_or_loopback(&Url::parse(&discovery.jwks_uri)?), "its jwks_uri is not https");
        let set: Value = fetch::json(fetch::client_builder(), &discovery.jwks_uri, MAX_DOCUMENT_BYTES).await?;
        // One by one, because a set can hold keys for encryption, or of a kind that is not known here.
        let signing = set["keys"].as_array().into_iter().flatten().filter(|key| key["use"] != "enc");
        Ok(signing.filter_map(|key| Jwk::deserialize(key).ok()).collect())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use serde_json::json;

    use super::*;

    fn rsa_key(bits: usize) -> Jwk {
        Jwk::deserialize(json!({"kty": "RSA", "kid": "known", "n": "_".repeat(bits / 6), "e": "AQAB"})).unwrap()
    }

    #[test]
    fn a_short_rsa_key_is_not_used() {
        assert!(usable(&rsa_key(2064)).is_some() && usable(&rsa_key(2040)).is_none());
    }

    #[test]
    fn each_algorithm_takes_its_own_keys_signature_and_no_other() {
        let sets: Vec<Value> = serde_json::from_str(include_str!("../../tests/it/signed_by_openssl.json")).unwrap();
        let accepts = |set: &Value, token: &str| {
            let key = usable(&Jwk::deserialize(&set["key"]).unwrap()).unwrap();
            let rules = Validation::new(jsonwebtoken::decode_header(token).unwrap().alg);
            jsonwebtoken::decode::<Value>(token, &key, &rules).is_ok()
        };
        for own in &sets {
            for token in own["tokens"].as_array().unwrap().iter().map(|token| token.as_str().unwrap()) {
                assert_eq!(sets.iter().filter(|set| accepts(set, token)).collect::<Vec<_>>(), [own], "{token}");
                // A later expiry.
                assert!(!accepts(own, &token.replace("eyJleHAiOjQw", "eyJleHAiOjQx")));
            }
        }
    }

    #[test]
    fn a_trusted_key_does_not_wait_for_a_hung_fetch() {
        let issuer = OutsideIssuer::new(Issuer { url: String::new(), audience: String::new() });
        let key = rsa_key(2064);
        *issuer.cache.try_lock().unwrap() = Cache { keys: vec![key], fetched: Some(Instant::now() - KEYS_LAST) };
        let _hung_fetch = issuer.fetching.try_lock().unwrap();

        assert_eq!(issuer.keys(Some("known")).now_or_never().unwrap().unwrap().len(), 1);
        assert!(issuer.keys(Some("unknown")).now_or_never().is_none());
    }
}
