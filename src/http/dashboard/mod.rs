//! The dashboard's page and its ways to the data. `local` and `signed_in` each put their own credential in front.

mod home_screen;
pub mod links;
pub mod local;
pub(super) mod signed_in;
mod tasks;
mod uploads;

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::from_fn;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use rmcp::model::JsonObject;
use serde::Deserialize;
use tokio::sync::Semaphore;

use super::{guard, pages};
use crate::cards;
use crate::db::{Caller, Database};
use crate::mcp::Server;
use crate::settings::Settings;
use crate::tool::Tool;

pub const PATH: &str = "/dashboard";
/// Each can hold gigabytes on the disk.
const MAX_TASKS_AT_WORK: usize = 2;

/// How the page was reached. This, and never the peer's address, says whether the machine is the visitor's.
#[derive(Clone, Copy, PartialEq)]
pub enum Opened {
    Remotely,
    FromChat,
    FromCommandLine,
}

pub struct Desk {
    server: Server,
    database: Arc<Database>,
    settings: Settings,
    opened: Opened,
    turns: Arc<Semaphore>,
}

#[derive(Deserialize)]
struct Request {
    name: String,
    #[serde(default)]
    arguments: JsonObject,
}

impl Desk {
    pub fn new(settings: &Settings, tools: Vec<Tool>, database: Arc<Database>, opened: Opened) -> Arc<Self> {
        let (server, turns) = (Server::new(tools, database.clone(), None), Semaphore::new(MAX_TASKS_AT_WORK).into());
        Arc::new(Self { server, database, settings: settings.clone(), opened, turns })
    }

    /// The page sends `token` back with each call. One that is signed in to can be signed out of, and installed.
    fn page(&self, caller: &Caller, token: &str) -> Response {
        let tasks = self.settings.has_toolset("data").then_some("tasks");
        let tools = self.server.tool_names().chain(tasks).collect::<Vec<_>>().join(" ");
        let member = caller.username.as_deref().unwrap_or_default();
        let signed_in = if self.opened == Opened::Remotely { "yes" } else { "" };
        let metas = [("token", token), ("tools", &tools), ("member", member), ("signed-in", signed_in)];
        let body = "<div id=\"page\"></div>";
        pages::respond(StatusCode::OK, "MacroMCP", &metas, cards::DASHBOARD_STYLE, body, cards::DASHBOARD_SCRIPT)
    }

    /// They need a layer that adds the `Caller`, which so runs before any body is read.
    fn routes<Outer>(self: &Arc<Self>) -> Router<Outer> {
        let mut routes = Router::new().route("/dashboard/call", post(call).layer(from_fn(guard::tool_sized)));
        if self.settings.has_toolset("data") {
            routes = routes.route(&format!("{}{{name}}", guard::LONG_PATH), post(tasks::run));
        }
        routes.with_state(self.clone())
    }
}

fn token_in(headers: &HeaderMap) -> &str {
    headers.get("x-macromcp-token").and_then(|token| token.to_str().ok()).unwrap_or_default()
}

async fn call(
    State(desk): State<Arc<Desk>>,
    Extension(caller): Extension<Caller>,
    Json(request): Json<Request>,
) -> Response {
    let reply = desk.server.call(&Caller { is_app: true, ..caller }, &request.name, request.arguments).await;
    Json(reply.unwrap_or_else(|error| error.to_json())).into_response()
}
