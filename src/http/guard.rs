//! What every request has to pass, whatever it is for: its `Host`, its `Origin`, its size and a time limit.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;
use url::Url;

use crate::db::Caller;

/// A tool's 1 MiB of arguments, with room for the envelope.
const MAX_BODY_BYTES: usize = (1 << 20) + (64 << 10);
/// Only a tool call is larger, and there the credential is checked before the body is read.
const MAX_FORM_BYTES: usize = 16 << 10;
const BODY_TIME: Duration = Duration::from_secs(15);
const ANSWER_TIME: Duration = Duration::from_secs(75);
/// Where files are uploaded and downloaded, behind a credential.
pub const LONG_PATH: &str = "/dashboard/tasks/";
const LONG_ANSWER_TIME: Duration = Duration::from_secs(3600);

/// The addresses under which this server is known.
pub struct Site(pub Vec<Url>);

impl Site {
    pub fn loopback(port: u16) -> Self {
        Self(
            ["127.0.0.1", "localhost", "[::1]"]
                .iter()
                .filter_map(|host| Url::parse(&format!("http://{host}:{port}")).ok())
                .collect(),
        )
    }

    fn has_host(&self, host: &str) -> bool {
        let is_named = |own: &Url| Url::parse(&format!("{}://{host}", own.scheme())).is_ok_and(|url| url == *own);
        self.0.iter().any(is_named)
    }

    fn has_origin(&self, origin: &HeaderValue) -> bool {
        self.0.iter().any(|own| *origin == own.origin().ascii_serialization())
    }
}

pub fn guarded(router: Router, site: Site) -> Router {
    router.layer(middleware::from_fn_with_state(Arc::new(site), guard))
}

async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let time = if request.uri().path().starts_with(LONG_PATH) { LONG_ANSWER_TIME } else { ANSWER_TIME };
    let mut response =
        if !headers.get(header::HOST).and_then(|host| host.to_str().ok()).is_some_and(|host| site.has_host(host)) {
            (StatusCode::FORBIDDEN, "This server does not go by that Host. Behind a proxy, give it --public-url.")
                .into_response()
        } else if !headers.get_all(header::ORIGIN).iter().all(|origin| site.has_origin(origin)) {
            (StatusCode::FORBIDDEN, "Requests from another Origin are refused.").into_response()
        } else {
            timeout(time, next.run(request)).await.unwrap_or_else(|_| StatusCode::GATEWAY_TIMEOUT.into_response())
        };
    // Under no-referrer a browser would send our own forms with a null Origin.
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub async fn as_member(caller: Caller, mut request: Request, next: Next) -> Response {
    request.extensions_mut().insert(caller);
    next.run(request).await
}

pub async fn with_whole_body(request: Request, next: Next, limit: usize) -> Response {
    let (parts, body) = request.into_parts();
    match timeout(BODY_TIME, axum::body::to_bytes(body, limit)).await {
        Ok(Ok(bytes)) => next.run(Request::from_parts(parts, Body::from(bytes))).await,
        Ok(Err(_)) => (StatusCode::PAYLOAD_TOO_LARGE, format!("The body is over {limit} bytes.")).into_response(),
        Err(_) => StatusCode::REQUEST_TIMEOUT.into_response(),
    }
}

pub async fn tool_sized(request: Request, next: Next) -> Response {
    with_whole_body(request, next, MAX_BODY_BYTES).await
}

pub async fn form_sized(request: Request, next: Next) -> Response {
    with_whole_body(request, next, MAX_FORM_BYTES).await
}
