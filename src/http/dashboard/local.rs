//! The dashboard for one member on this machine, behind a token in the address.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use sqlx::PgConnection;

use super::{CALL_PATH, PATH, Request, call, page, token_in};
use crate::db::{Caller, Database, Ending, MemberId, Span};
use crate::error::{Error, Result};
use crate::http::credentials;
use crate::mcp::Server;

struct Local {
    server: Server,
    database: Arc<Database>,
    member: String,
}

pub struct NewAddress {
    pub token: String,
    /// By which it is revoked.
    pub id: String,
    pub member_id: MemberId,
    /// "The only member" means nobody once there is a second.
    pub member: String,
}

/// Stored, so that it outlasts this process and can be revoked.
pub async fn new_address(database: &Database, caller: &Caller) -> Result<NewAddress> {
    database.enter_first(caller).await?;
    let enter = async |connection: &mut PgConnection| caller.enter(connection).await.map(Ending::Commit);
    let (member_id, token) = (database.transaction(Span::Call, enter).await?, credentials::new_secret()?);
    let create = "select macromcp_api.create_dashboard_address($1::bigint, $2)";
    let made =
        database.administer(create, &[Some(&member_id.0.to_string()), Some(&credentials::hashed(&token))]).await?;
    let (id, member) = serde_json::from_value(made).map_err(Error::internal)?;
    Ok(NewAddress { token, id, member_id, member })
}

impl Local {
    fn caller(&self) -> Caller {
        Caller::named(&self.member)
    }

    async fn refusal(&self, token: &str) -> Result<Option<Response>> {
        let holder = credentials::holder_name(&self.database, token, "dashboard", "").await?;
        let refusal =
            (StatusCode::UNAUTHORIZED, "Run `macromcp dashboard`, and open the whole address that it prints.");
        Ok((holder.as_ref() != Some(&self.member)).then(|| refusal.into_response()))
    }
}

#[derive(Deserialize)]
struct Address {
    #[serde(default)]
    token: String,
}

async fn show(State(local): State<Arc<Local>>, Query(Address { token }): Query<Address>) -> Result<Response> {
    Ok(local.refusal(&token).await?.unwrap_or_else(|| page(&local.server, &local.caller(), &token, false)))
}

async fn answer(State(local): State<Arc<Local>>, headers: HeaderMap, Json(request): Json<Request>) -> Result<Response> {
    Ok(match local.refusal(token_in(&headers)).await? {
        Some(refusal) => refusal,
        None => call(&local.server, local.caller(), request).await,
    })
}

pub fn routes(server: Server, database: Arc<Database>, member: String) -> Router {
    Router::new().route(PATH, get(show)).route(CALL_PATH, post(answer)).with_state(Arc::new(Local {
        server,
        database,
        member,
    }))
}
