//! The dashboard on this machine, behind a token in the address.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use serde::Deserialize;
use sqlx::PgConnection;
use tokio::net::TcpListener;

use super::links::{self, LOCAL, Link};
use super::{Desk, PATH, token_in};
use crate::db::{Caller, Database, Ending, MemberId, Span};
use crate::error::{Error, Result};
use crate::http::credentials;
use crate::http::guard::{self, Site};

/// Each member has a usual port, so that a bookmark finds theirs again, and the browser what it has yet to send.
const FIRST_PORT: u16 = 27_400;

struct Local {
    desk: Arc<Desk>,
    /// Whose addresses it takes. Without one it takes the visits that links begin.
    member: Option<String>,
}

pub struct NewAddress {
    pub token: String,
    /// By which it is revoked.
    pub id: String,
    pub member_id: MemberId,
    /// "The only member" means nobody once there is a second.
    pub member: String,
}

pub async fn member_id_of(database: &Database, caller: &Caller) -> Result<MemberId> {
    database.enter_first(caller).await?;
    let enter = async |connection: &mut PgConnection| caller.enter(connection).await.map(Ending::Commit);
    database.transaction(Span::Call, enter).await
}

/// Stored, so that it outlasts this process and can be revoked.
pub async fn new_address(database: &Database, caller: &Caller) -> Result<NewAddress> {
    let (member_id, token) = (member_id_of(database, caller).await?, credentials::new_secret()?);
    let create = "select macromcp_api.create_dashboard_address($1::bigint, $2)";
    let made =
        database.administer(create, &[Some(&member_id.0.to_string()), Some(&credentials::hashed(&token))]).await?;
    let (id, member) = serde_json::from_value(made).map_err(Error::internal)?;
    Ok(NewAddress { token, id, member_id, member })
}

pub fn usual_port(member: MemberId) -> u16 {
    FIRST_PORT + u16::try_from(member.0 % 100).unwrap_or_default()
}

pub async fn bind(port: u16) -> std::io::Result<(TcpListener, SocketAddr)> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    socket.local_addr().map(|address| (socket, address))
}

impl Local {
    async fn holder(&self, token: &str) -> Result<Option<Caller>> {
        let door = if self.member.is_some() { "dashboard" } else { "visit" };
        let holder = credentials::holder(&self.desk.database, token, door, LOCAL).await?;
        Ok(holder.filter(|holder| self.member.is_none() || holder.username == self.member))
    }

    fn refusal(&self) -> Response {
        let advice = match self.member {
            Some(_) => "Run `macromcp dashboard`, and open the whole address that it prints.",
            None => "Ask Claude to open your dashboard again.",
        };
        (StatusCode::UNAUTHORIZED, advice).into_response()
    }
}

#[derive(Deserialize)]
struct Address {
    #[serde(default)]
    token: String,
}

async fn show(State(local): State<Arc<Local>>, Query(Address { token }): Query<Address>) -> Result<Response> {
    Ok(local.holder(&token).await?.map_or_else(|| local.refusal(), |caller| local.desk.page(&caller, &token)))
}

async fn by_token(State(local): State<Arc<Local>>, request: Request, next: Next) -> Result<Response> {
    let token = token_in(request.headers()).to_owned();
    Ok(match local.holder(&token).await? {
        Some(caller) => guard::as_member(caller, request, next).await,
        None => local.refusal(),
    })
}

async fn offer_visit(State(local): State<Arc<Local>>, Query(link): Query<Link>) -> Result<Response> {
    link.offer(&local.desk.database, LOCAL).await
}

async fn begin_visit(State(local): State<Arc<Local>>, Query(link): Query<Link>) -> Result<Response> {
    let enter = |token: String| Redirect::to(&format!("{PATH}?token={token}")).into_response();
    link.spend(&local.desk.database, LOCAL, enter).await
}

pub fn router(desk: Arc<Desk>, member: Option<String>, port: u16) -> Router {
    let local = Arc::new(Local { desk, member });
    let mut pages = Router::new().route(PATH, get(show));
    if local.member.is_none() {
        pages = pages.route(links::PATH, get(offer_visit).post(begin_visit));
    }
    let calls = local.desk.routes().route_layer(from_fn_with_state(local.clone(), by_token));
    guard::guarded(pages.layer(from_fn(guard::form_sized)).merge(calls).with_state(local), Site::loopback(port))
}
