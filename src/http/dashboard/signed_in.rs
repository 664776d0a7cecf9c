//! The dashboard behind the sign-in, with a session in a cookie.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};

use super::links::{self, Link};
use super::{PATH, token_in};
use crate::db::Caller;
use crate::error::Result;
use crate::http::credentials::{self, hashed};
use crate::http::sign_in::{Form, Outcome, Submission, cookie, with_cookie};
use crate::http::{App, guard};

const SESSION_COOKIE: &str = "macromcp_session";
const SESSION_SECONDS: i64 = 30 * 86_400;

pub(in crate::http) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    let pages = Router::new()
        .route(PATH, get(show).post(sign_in))
        .route(links::PATH, get(offer_visit).post(begin_visit))
        .route("/dashboard/sign-out", post(sign_out))
        .merge(super::home_screen::routes());
    let calls = app.desk.routes().route_layer(from_fn_with_state(app.clone(), by_session));
    pages.layer(from_fn(guard::form_sized)).merge(calls)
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
        Some((caller, token)) => Ok(app.desk.page(&caller, &token)),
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

async fn offer_visit(State(app): State<Arc<App>>, Query(link): Query<Link>) -> Result<Response> {
    link.offer(&app.database, &app.audience()).await
}

async fn begin_visit(State(app): State<Arc<App>>, Query(link): Query<Link>) -> Result<Response> {
    let back = Redirect::to(PATH).into_response();
    let enter = |secret: String| with_cookie(&app, back, SESSION_COOKIE, &secret, SESSION_SECONDS);
    link.spend(&app.database, &app.audience(), enter).await
}

async fn by_session(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response> {
    let headers = request.headers().clone();
    Ok(match session(&app, &headers).await? {
        // Hashes are compared, so that the time taken says nothing about the token.
        Some((caller, token)) if hashed(&token) == hashed(token_in(&headers)) => {
            guard::as_member(caller, request, next).await
        }
        _ => StatusCode::UNAUTHORIZED.into_response(),
    })
}
