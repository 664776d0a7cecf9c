//! Where a phone posts weight and steps, with a token that can do nothing else.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use serde_json::json;

use super::{App, credentials, guard};
use crate::db::Caller;
use crate::error::{Code, Result};
use crate::transfer::import::posts;

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    // `by_token` holds the body to its own limit.
    let receiving = post(receive).layer(DefaultBodyLimit::disable());
    Router::new().route("/measurements", receiving).route_layer(from_fn_with_state(app.clone(), by_token))
}

fn refusal(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({"error": message}))).into_response()
}

async fn by_token(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Result<Response> {
    let token = credentials::bearer_in(request.headers()).unwrap_or_default();
    let Some(caller) = credentials::holder(&app.database, &token, "post", &app.audience()).await? else {
        let advice =
            "Send `Authorization: Bearer TOKEN`, with a token from `macromcp token create NAME --measurements`.";
        return Ok(refusal(StatusCode::UNAUTHORIZED, advice));
    };
    request.extensions_mut().insert(caller);
    Ok(guard::with_whole_body(request, next, posts::MAX_BYTES).await)
}

async fn receive(State(app): State<Arc<App>>, Extension(caller): Extension<Caller>, body: Bytes) -> Result<Response> {
    match posts::store(&app.database, &caller, &body).await {
        Ok(reply) => Ok(Json(reply).into_response()),
        Err(error) if matches!(error.code, Code::InvalidArgument | Code::TooLarge) => {
            Ok(refusal(StatusCode::BAD_REQUEST, &error.message))
        }
        Err(error) => Err(error),
    }
}
