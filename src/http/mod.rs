//! The tools over Streamable HTTP, behind a credential. All state is in Postgres, so replicas can share one database.

pub mod credentials;
pub mod dashboard;
pub mod guard;
pub mod listener;
mod mcp;
mod measurements;
mod oauth;
mod outside_issuer;
mod pages;
pub mod passwords;
mod sign_in;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use url::Url;

use self::dashboard::{Desk, Opened};
use self::guard::Site;
use self::outside_issuer::OutsideIssuer;
use crate::db::Database;
use crate::error::Error;
use crate::mcp::Server;
use crate::net::address::is_https_or_loopback;
use crate::settings::Settings;
use crate::tool::Tool;

pub const DATABASE_CONNECTIONS: usize = 8;
const HEALTH_TIME: Duration = Duration::from_secs(5);

struct App {
    database: Arc<Database>,
    server: Server,
    desk: Arc<Desk>,
    /// Where clients reach this server, with no slash at the end. It is the built-in issuer's name too.
    origin: String,
    outside_issuer: Option<OutsideIssuer>,
}

impl App {
    fn audience(&self) -> String {
        audience_at(&self.origin)
    }
}

/// What access tokens are bound to.
fn audience_at(origin: &str) -> String {
    format!("{origin}/mcp")
}

pub fn public_url(given: Option<&str>, address: SocketAddr) -> Result<Url> {
    ensure!(
        given.is_some() || address.ip().is_loopback(),
        "{address} can be reached from other machines. Put a TLS proxy or tunnel in front, and give its address as --public-url."
    );
    let text =
        given.map_or(format!("http://{address}"), |url| url.trim_end_matches('/').trim_end_matches("/mcp").into());
    let url = Url::parse(&text)
        .ok()
        .filter(|url| is_https_or_loopback(url) && url.as_str() == url.origin().ascii_serialization() + "/");
    url.context("--public-url must be an https address with no path, like https://diary.example.com")
}

pub fn router(
    settings: &Settings,
    tools: Vec<Tool>,
    page_tools: Vec<Tool>,
    database: Arc<Database>,
    public_url: Url,
    port: u16,
) -> Router {
    let app = Arc::new(App {
        server: Server::new(tools, database.clone(), None),
        desk: Desk::new(settings, page_tools, database.clone(), Opened::Remotely),
        database,
        origin: public_url.origin().ascii_serialization(),
        outside_issuer: settings.outside_issuer.clone().map(OutsideIssuer::new),
    });
    let mut site = Site::loopback(port);
    site.0.push(public_url);
    let routes = mcp::routes(&app)
        .merge(oauth::routes())
        .merge(dashboard::signed_in::routes(&app))
        .merge(measurements::routes(&app))
        .fallback(async || not_found());
    // Outside the guard, because a load balancer asks by IP address.
    guard::guarded(routes.with_state(app.clone()), site)
        .merge(Router::new().route("/health", get(health)).with_state(app))
}

fn not_found() -> Response {
    StatusCode::NOT_FOUND.into_response()
}

async fn health(State(app): State<Arc<App>>) -> (StatusCode, &'static str) {
    match tokio::time::timeout(HEALTH_TIME, app.database.administer("select 'null'::jsonb", &[])).await {
        Ok(Ok(_)) => (StatusCode::OK, "ok"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "unavailable"),
    }
}

/// The cause can name the database's host, and the caller may be anyone, so only its kind is logged and none is sent.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        tracing::warn!(code = ?self.code, "a request could not be answered; run `macromcp doctor`");
        (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "5")], "The server cannot answer just now. Try again.")
            .into_response()
    }
}
