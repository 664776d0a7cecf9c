//! Who a client is: by dynamic registration (RFC 7591), or by a metadata document at its id.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, ensure};
use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use url::Url;

use super::refusal;
use crate::error::{Error, Result};
use crate::http::App;
use crate::net::address::{document_host, is_https_or_loopback, is_loopback, is_public};
use crate::net::fetch;
use crate::random::random_secret;

const MAX_DOCUMENT_BYTES: usize = 16 << 10;
const MAX_ADDRESS_BYTES: usize = 1000;
const MAX_REDIRECTS: usize = 10;
const MAX_NAME_CHARS: usize = 60;
/// Anyone can ask for a fetch.
static FETCHES: Semaphore = Semaphore::const_new(4);

#[derive(Debug, Deserialize, Serialize)]
pub struct Client {
    pub client_id: String,
    pub name: String,
    redirect_uris: Vec<String>,
}

impl Client {
    /// Keeps the redirects that are https or on the user's own computer, since Cursor lists one of its own scheme beside
    /// them. None if there is no such one.
    fn new(client_id: String, metadata: &Value) -> Option<Self> {
        let mut redirect_uris = Vec::<String>::deserialize(&metadata["redirect_uris"]).ok()?;
        let is_safe = |uri: &String| {
            let is_plain = uri.len() <= MAX_ADDRESS_BYTES && uri.bytes().all(|byte| byte.is_ascii_graphic());
            is_plain
                && Url::parse(uri).is_ok_and(|url| {
                    is_https_or_loopback(&url) && url.fragment().is_none() && url.username().is_empty()
                })
        };
        redirect_uris.retain(is_safe);
        // Nothing that could reorder or hide the rest of the consent page.
        let is_visible = |letter: &char| letter.is_alphanumeric() || letter.is_ascii_graphic() || *letter == ' ';
        let name = metadata["client_name"]
            .as_str()
            .unwrap_or("An unnamed app")
            .chars()
            .filter(is_visible)
            .take(MAX_NAME_CHARS)
            .collect();
        (1..=MAX_REDIRECTS).contains(&redirect_uris.len()).then_some(Self { client_id, name, redirect_uris })
    }

    fn from_document(address: &str, document: &Value) -> anyhow::Result<Self> {
        ensure!(document["client_id"] == address, "it names another client_id");
        Self::new(address.into(), document).context("its redirect_uris are missing, or not https")
    }

    /// The exact address, or the only one. A loopback address that was registered with no port takes any, as RFC 8252 needs.
    pub fn redirect(&self, asked: Option<&str>) -> Option<String> {
        let Some(asked) = asked else {
            return self.redirect_uris.first().filter(|_| self.redirect_uris.len() == 1).cloned();
        };
        let portless = Url::parse(asked)
            .ok()
            .filter(|url| is_loopback(url) && url.as_str() == asked)
            .and_then(|mut url| url.set_port(None).ok().map(|()| url));
        self.redirect_uris
            .iter()
            .any(|own| own == asked || portless.as_ref().is_some_and(|url| url.as_str() == own))
            .then(|| asked.into())
    }

    /// Returns the time, in seconds since 1970.
    async fn save(&self, app: &App) -> Result<Value> {
        app.database.administer("select macromcp_api.save_client($1)", &[Some(&json!(self).to_string())]).await
    }
}

/// Every client is public, whatever it asked to be: PKCE protects its codes.
pub async fn register(State(app): State<Arc<App>>, body: Bytes) -> Result<Response> {
    let Some(metadata) = serde_json::from_slice(&body).ok().filter(Value::is_object) else {
        return Ok(refusal("invalid_client_metadata", "The body is not a JSON object."));
    };
    let Some(client) = Client::new(random_secret()?, &metadata) else {
        return Ok(refusal(
            "invalid_redirect_uri",
            "Give 1 to 10 redirect_uris, each https or on loopback, with no fragment.",
        ));
    };
    let registered = json!({
        "client_id_issued_at": client.save(&app).await?,
        "client_id": client.client_id,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
    });
    Ok((StatusCode::CREATED, Json(registered)).into_response())
}

pub async fn find(app: &App, client_id: &str) -> Result<Option<Client>> {
    let stored = app.database.administer("select macromcp_api.find_client($1)", &[Some(client_id)]).await?;
    let stored: Option<Client> = serde_json::from_value(stored).map_err(Error::internal)?;
    let Some(host) = document_host(client_id).filter(|_| stored.is_none() && client_id.len() <= MAX_ADDRESS_BYTES)
    else {
        return Ok(stored);
    };
    match fetch_document(client_id, &host).await {
        Ok(client) => client.save(app).await.map(|_| Some(client)),
        Err(cause) => {
            // Not to the caller, who could learn from it which names exist on this network.
            tracing::info!(host, "a client's metadata document was refused: {cause}");
            Ok(None)
        }
    }
}

/// Connects to the very addresses that were checked, so that the name cannot be pointed elsewhere in between.
async fn fetch_document(address: &str, host: &str) -> anyhow::Result<Client> {
    let _turn = FETCHES.acquire().await?;
    let addresses: Vec<SocketAddr> = tokio::net::lookup_host((host, 443)).await?.collect();
    ensure!(!addresses.is_empty() && addresses.iter().all(|address| is_public(address.ip())), "its host is not public");
    let client = fetch::client_builder().no_proxy().resolve_to_addrs(host, &addresses);
    Client::from_document(address, &fetch::json(client, address, MAX_DOCUMENT_BYTES).await?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_must_name_its_own_address_and_safe_redirects() {
        let address = "https://app.example/client.json";
        let read = |client_id: &str, redirect: &str| {
            Client::from_document(address, &json!({"client_id": client_id, "redirect_uris": [redirect]}))
        };
        assert!(read(address, "https://app.example/back").is_ok());
        assert!(read("https://other.example/client.json", "https://app.example/back").is_err());
        assert!(read(address, "http://app.example/back").is_err());
    }

    #[test]
    fn only_a_portless_loopback_redirect_takes_any_port() {
        let own = ["http://localhost/back", "http://127.0.0.1:81/fixed", "https://app.example/back"];
        let client = Client::new("id".into(), &json!({"redirect_uris": own})).unwrap();
        for (asked, is_allowed) in [
            ("http://localhost:5123/back", true),
            ("http://localhost:5123/back/", false),
            ("http://localhost:5123/x/../back", false),
            ("http://127.0.0.1:82/fixed", false),
            ("https://app.example:8443/back", false),
            ("https://app.example/back?x", false),
        ] {
            assert_eq!(client.redirect(Some(asked)).is_some(), is_allowed, "{asked}");
        }
        assert_eq!(client.redirect(None), None);
    }
}
