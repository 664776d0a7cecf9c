//! The MCP endpoint, and the doors to it.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::sync::Semaphore;

use super::{App, DATABASE_CONNECTIONS, credentials, guard, not_found, oauth};
use crate::error::Result;

/// rmcp sets up a service for each call, which is most of a waiting call's memory. There are more than there are
/// connections to the database, for the calls that wait on an outside service.
const MAX_CALLS_AT_WORK: usize = 3 * DATABASE_CONNECTIONS;

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    // The guard has checked the Host already.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts();
    let server = app.server.clone();
    let service =
        StreamableHttpService::new(move || Ok(server.clone()), Arc::new(NeverSessionManager::default()), config);
    let in_turn = from_fn_with_state(Arc::new(Semaphore::new(MAX_CALLS_AT_WORK)), in_turn);
    let at = |path| {
        let route = Router::new().route_service(path, service.clone());
        route.route_layer(in_turn.clone()).route_layer(from_fn(guard::tool_sized))
    };
    at("/mcp")
        .route_layer(from_fn_with_state(app.clone(), by_header))
        .merge(at("/mcp/{token}").route_layer(from_fn_with_state(app.clone(), by_address)))
}

async fn in_turn(State(turns): State<Arc<Semaphore>>, request: Request, next: Next) -> Response {
    let _turn = turns.acquire().await;
    next.run(request).await
}

async fn by_header(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response> {
    let token = credentials::bearer_in(request.headers());
    let caller = match (&token, &app.outside_issuer) {
        (Some(token), Some(issuer)) if !token.starts_with(credentials::PREFIX) => {
            Box::pin(issuer.holder(&app.database, token)).await?
        }
        (Some(token), _) => credentials::holder(&app.database, token, "header", &app.audience()).await?,
        (None, _) => None,
    };
    if let Some(caller) = caller {
        return Ok(guard::as_member(caller, request, next).await);
    }
    // RFC 6750 gives an error code only to a request that had a token.
    let error = if token.is_some() { "error=\"invalid_token\", " } else { "" };
    let challenge = format!("Bearer {error}resource_metadata=\"{}{}\"", app.origin, oauth::RESOURCE_METADATA);
    Ok((StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, challenge)]).into_response())
}

async fn by_address(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response> {
    let token = request.uri().path().trim_start_matches("/mcp/").to_owned();
    Ok(match credentials::holder(&app.database, &token, "url", &app.audience()).await? {
        Some(caller) => guard::as_member(caller, request, next).await,
        None => not_found(),
    })
}
