//! Links that open the dashboard once, which is all that a model is ever given.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use tokio::sync::OnceCell;
use url::Url;

use super::{Desk, Opened, local};
use crate::db::{Caller, Database};
use crate::error::{Error, Result};
use crate::http::credentials::{self, hashed};
use crate::http::{audience_at, listener, sign_in};
use crate::keeping::manage_data::LinkMaker;
use crate::settings::Settings;
use crate::tool::Tool;

pub const PATH: &str = "/dashboard/open";
/// The audience of a link that was made on stdio.
pub const LOCAL: &str = "local";
const SPENT: &str = "This link has been used, or is over five minutes old. Ask Claude for a new one.";

async fn create(database: &Database, member: &str, origin: &str, audience: &str) -> Result<String> {
    let code = credentials::new_secret()?;
    let hash = hashed(&code);
    let values = [Some(member), Some(audience), Some(&hash)];
    database.administer("select macromcp_api.create_dashboard_link($1, $2, $3)", &values).await?;
    Ok(format!("{origin}{PATH}?code={code}"))
}

pub fn to_public(database: Arc<Database>, public_url: &Url) -> LinkMaker {
    let origin = public_url.origin().ascii_serialization();
    Box::new(move |member| {
        let (database, origin) = (database.clone(), origin.clone());
        Box::pin(async move { create(&database, &member, &origin, &audience_at(&origin)).await })
    })
}

/// The page is served by this process, from the first link on.
pub fn to_local(settings: &Settings, database: Arc<Database>, tools: fn(&Settings) -> Vec<Tool>) -> LinkMaker {
    let shared = Arc::new((settings.clone(), database, OnceCell::new()));
    Box::new(move |member| {
        let shared = shared.clone();
        Box::pin(async move {
            let (settings, database, address) = &*shared;
            let desk = || Desk::new(settings, tools(settings), database.clone(), Opened::FromChat);
            let address = address.get_or_try_init(|| listen(desk(), member.clone())).await?;
            create(database, &member, &format!("http://{address}"), LOCAL).await
        })
    })
}

async fn listen(desk: Arc<Desk>, member: String) -> Result<SocketAddr> {
    let member_id = local::member_id_of(&desk.database, &Caller::named(&member)).await?;
    let (socket, address) = match local::bind(local::usual_port(member_id)).await {
        Err(_) => {
            local::bind(0).await.map_err(|cause| Error::unavailable(format!("No port can be opened: {cause}.")))?
        }
        Ok(usual) => usual,
    };
    tokio::spawn(listener::serve_until(socket, local::router(desk, None, address.port()), std::future::pending()));
    Ok(address)
}

#[derive(Deserialize)]
pub struct Link {
    #[serde(default)]
    code: String,
}

impl Link {
    /// Looking does not spend it, since chats fetch links to preview them.
    pub async fn offer(&self, database: &Database, audience: &str) -> Result<Response> {
        let Some(member) = credentials::holder_name(database, &self.code, "link", audience).await? else {
            return Ok(sign_in::refusal_page(SPENT));
        };
        let form = r#"<form method="post"><button class="primary">Open the dashboard</button></form>"#;
        Ok(sign_in::page(StatusCode::OK, &format!("{member}’s diary"), form))
    }

    /// `enter` hands the browser the visit's secret.
    pub async fn spend(
        &self,
        database: &Database,
        audience: &str,
        enter: impl FnOnce(String) -> Response,
    ) -> Result<Response> {
        let secret = credentials::new_secret()?;
        let (link_hash, hash) = (hashed(&self.code), hashed(&secret));
        let values = [Some(link_hash.as_str()), Some(audience), Some(&hash)];
        let is_good = database.administer("select macromcp_api.begin_dashboard_visit($1, $2, $3)", &values).await?;
        Ok(if is_good == true { enter(secret) } else { sign_in::refusal_page(SPENT) })
    }
}
