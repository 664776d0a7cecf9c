//! The dashboard behind the sign-in, with a session in a cookie.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::from_fn;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use crate::db::Caller;
use crate::error::Result;
use crate::http::credentials::{self, hashed};
use crate::http::dashboard::{self, CALL_PATH, PATH};
use crate::http::sign_in::{Form, Outcome, Submission, cookie, with_cookie};
use crate::http::{App, guard};

const SESSION_COOKIE: &str = "macromcp_session";
const SESSION_SECONDS: i64 = 30 * 86_400;

pub(in crate::http) fn routes() -> Router<Arc<App>> {
    let forms = Router::new().route(PATH, get(show).post(sign_in)).route("/dashboard/sign-out", post(sign_out));
    forms.route(CALL_PATH, post(call)).merge(super::home_screen::routes()).layer(from_fn(guard::form_sized))
}

/// The member, and the token that their page sends with each call: another site can cause the cookie to be sent,
/// but cannot know this.
async fn session(app: &App, headers: &HeaderMap) -> Result<Option<(Caller, String)>> {
    let secret = cookie(app, headers, SESSION_COOKIE).unwrap_or_default();
    let caller = credentials::holder(&app.database, secret, "cookie", &app.audience()).await?;
    Ok(caller.map(|caller| (caller, hashed(&format!("page {secret}")))))
}

fn form<'a>(app: &'a App, headers: &'a HeaderMap) -> Form<'a> {
    Form {
        app,
        headers,
        subject: "dashboard".into(),
        title: "Sign in to your diary".into(),
        lines: Vec::new(),
        is_consent: false,
    }
}

async fn show(State(app): State<Arc<App>>, headers: HeaderMap) -> Result<Response> {
    match session(&app, &headers).await? {
        Some((caller, token)) => Ok(dashboard::page(&app.page_server, &caller, &token, true)),
        None => form(&app, &headers).show(StatusCode::OK, None).await,
    }
}

async fn sign_in(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    submission: axum::Form<Submission>,
) -> Result<Response> {
    let back = Redirect::to(PATH).into_response();
    Ok(match form(&app, &headers).submit(submission.0).await? {
        Outcome::Member(name) => {
            let (_, secret) = credentials::create(&app.database, &name, "dashboard", None).await?;
            with_cookie(&app, back, SESSION_COOKIE, &secret, SESSION_SECONDS)
        }
        Outcome::Denied => back,
        Outcome::Refused(page) => page,
    })
}

async fn sign_out(State(app): State<Arc<App>>, headers: HeaderMap) -> Result<Response> {
    credentials::revoke(&app.database, None, cookie(&app, &headers, SESSION_COOKIE).unwrap_or_default()).await?;
    Ok(with_cookie(&app, Redirect::to(PATH).into_response(), SESSION_COOKIE, "", 0))
}

async fn call(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    Json(request): Json<dashboard::Request>,
) -> Result<Response> {
    Ok(match session(&app, &headers).await? {
        Some((caller, token)) if dashboard::is_same_token(&token, dashboard::token_in(&headers)) => {
            dashboard::call(&app.page_server, caller, request).await
        }
        _ => StatusCode::UNAUTHORIZED.into_response(),
    })
}
