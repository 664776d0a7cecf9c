//! The password form, for an OAuth client's consent and for the dashboard.

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use html_escape::encode_text;
use serde::Deserialize;
use sqlx::PgConnection;

use super::passwords::{self, Verdict};
use super::{App, pages};
use crate::cards::STYLE;
use crate::db::signing::Signer;
use crate::db::{Ending, Span};
use crate::error::Result;
use crate::random::random_secret;

const BROWSER_COOKIE: &str = "macromcp_browser";
const FORM_SECONDS: i64 = 900;
const PAGE_STYLE: &str =
    "main { max-width: 400px; margin: 10vh auto; } input, button { min-height: 44px; font-size: 16px; }";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Submission {
    form_token: String,
    username: String,
    password: String,
    deny: Option<String>,
}

pub enum Outcome {
    Member(String),
    Denied,
    /// The form again, with the reason.
    Refused(Response),
}

pub struct Form<'a> {
    pub app: &'a App,
    pub headers: &'a HeaderMap,
    /// Everything that a submission agrees to. The form's token is bound to it, and to this browser.
    pub subject: String,
    pub title: String,
    pub lines: Vec<String>,
    pub is_consent: bool,
}

/// Over https the prefix stops a sibling domain from setting it.
fn cookie_name(app: &App, name: &str) -> String {
    format!("{}{name}", if app.origin.starts_with("https:") { "__Host-" } else { "" })
}

pub fn cookie<'a>(app: &App, headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let start = cookie_name(app, name) + "=";
    let mut pairs =
        headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(';'));
    pairs.find_map(|pair| pair.trim().strip_prefix(&start))
}

pub fn with_cookie(app: &App, mut response: Response, name: &str, value: &str, seconds: i64) -> Response {
    let secure = if app.origin.starts_with("https:") { "; Secure" } else { "" };
    let line = format!("{}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}", cookie_name(app, name));
    response.headers_mut().extend(HeaderValue::from_str(&line).map(|line| (header::SET_COOKIE, line)));
    response
}

pub fn page(status: StatusCode, title: &str, content: &str) -> Response {
    let body = format!("<main class=\"card\"><h3>MacroMCP</h3><h2>{}</h2>{content}</main>", encode_text(title));
    pages::respond(status, title, &[], &format!("{STYLE}{PAGE_STYLE}"), &body, "")
}

fn alert(text: &str) -> String {
    format!("<p class=\"notice bad\" role=\"alert\">{}</p>", encode_text(text))
}

pub fn refusal_page(reason: &str) -> Response {
    page(StatusCode::BAD_REQUEST, "This sign-in cannot go on", &alert(reason))
}

impl Form<'_> {
    async fn signer(&self) -> Result<Signer> {
        let load = async |connection: &mut PgConnection| Signer::load(connection).await.map(Ending::RollBack);
        self.app.database.transaction(Span::Call, load).await
    }

    fn signed_text(&self, browser: &str) -> String {
        format!("form {} {}", super::credentials::hashed(browser), self.subject)
    }

    pub async fn show(&self, status: StatusCode, complaint: Option<&str>) -> Result<Response> {
        let browser =
            cookie(self.app, self.headers, BROWSER_COOKIE).map_or_else(random_secret, |known| Ok(known.into()))?;
        let token = self.signer().await?.sign(&self.signed_text(&browser), FORM_SECONDS);
        let lines: String = self.lines.iter().map(|line| format!("<p>{}</p>", encode_text(line))).collect();
        let buttons = match self.is_consent {
            true => {
                r#"<button class="primary">Allow</button><button name="deny" value="yes" formnovalidate>Deny</button>"#
            }
            false => r#"<button class="primary">Sign in</button>"#,
        };
        let form = format!(
            r#"{lines}{}<form method="post" class="stack"><input type="hidden" name="form_token" value="{token}">
            <label class="field"><span>Name</span><input name="username" autocomplete="username" autocapitalize="none" required></label>
            <label class="field"><span>Password</span><input name="password" type="password" autocomplete="current-password" required></label>
            {buttons}</form>"#,
            complaint.map(alert).unwrap_or_default()
        );
        Ok(with_cookie(self.app, page(status, &self.title, &form), BROWSER_COOKIE, &browser, FORM_SECONDS))
    }

    pub async fn submit(&self, submission: Submission) -> Result<Outcome> {
        let signer = self.signer().await?;
        let browser = cookie(self.app, self.headers, BROWSER_COOKIE);
        let (status, complaint) =
            if !browser.is_some_and(|browser| signer.accepts(&self.signed_text(browser), &submission.form_token)) {
                (StatusCode::FORBIDDEN, "That form was out of date, or did not come from this page. Try again.")
            } else if submission.deny.is_some() {
                return Ok(Outcome::Denied);
            } else {
                match passwords::check(&self.app.database, &submission.username, submission.password).await? {
                    Verdict::Member(name) => return Ok(Outcome::Member(name)),
                    Verdict::Wrong => (StatusCode::FORBIDDEN, "That name and password do not match."),
                    Verdict::TooMany => (StatusCode::TOO_MANY_REQUESTS, "Too many attempts. Try again in 15 minutes."),
                }
            };
        tracing::info!(complaint, "a sign-in was refused");
        self.show(status, Some(complaint)).await.map(Outcome::Refused)
    }
}
