//! The dashboard's page, and its one way to the data: a call of a tool, or of one of the page's own actions.

mod home_screen;
pub mod local;
pub(super) mod signed_in;

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use rmcp::model::JsonObject;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::pages;
use crate::cards;
use crate::db::Caller;
use crate::mcp::Server;

pub const PATH: &str = "/dashboard";
pub const CALL_PATH: &str = "/dashboard/call";

#[derive(Deserialize)]
pub struct Request {
    name: String,
    #[serde(default)]
    arguments: JsonObject,
}

/// The page sends `token` back with each call. One that is signed in to can be signed out of, and installed.
pub fn page(server: &Server, caller: &Caller, token: &str, is_signed_in: bool) -> Response {
    let tools = server.tool_names().collect::<Vec<_>>().join(" ");
    let member = caller.username.as_deref().unwrap_or_default();
    let metas =
        [("token", token), ("tools", &tools), ("member", member), ("signed-in", if is_signed_in { "yes" } else { "" })];
    pages::respond(
        StatusCode::OK,
        "MacroMCP",
        &metas,
        cards::DASHBOARD_STYLE,
        "<div id=\"page\"></div>",
        cards::DASHBOARD_SCRIPT,
    )
}

pub fn token_in(headers: &HeaderMap) -> &str {
    headers.get("x-macromcp-token").and_then(|token| token.to_str().ok()).unwrap_or_default()
}

/// Compares hashes, so that the time taken says nothing about the token.
pub fn is_same_token(one: &str, other: &str) -> bool {
    Sha256::digest(one) == Sha256::digest(other)
}

pub async fn call(server: &Server, caller: Caller, request: Request) -> Response {
    let reply = server.call(&Caller { is_app: true, ..caller }, &request.name, request.arguments).await;
    Json(reply.unwrap_or_else(|error| error.to_json())).into_response()
}
