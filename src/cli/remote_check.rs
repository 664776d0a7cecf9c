//! `doctor --url`: signs in at a public address, step by step, as a client would.

use std::io::{IsTerminal, stdin};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use reqwest::header::{self, HeaderMap};
use reqwest::{Client, RequestBuilder, StatusCode};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::{Url, form_urlencoded};

use super::doctor::{ok, warn};
use super::plain;
use crate::net::address::is_https_or_loopback;
use crate::net::fetch::{body_within, client_builder};
use crate::random::random_secret;

/// Never visited: the code is read from the redirect itself.
const CALLBACK: &str = "http://127.0.0.1/doctor";
const MAX_BYTES: usize = 2 << 20;

struct Answer {
    status: StatusCode,
    headers: HeaderMap,
    text: String,
}

impl Answer {
    async fn to(request: RequestBuilder, wanted: StatusCode) -> Result<Self> {
        let response = request.send().await.context("no answer came. Check the name, the certificate and the proxy")?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = body_within(response, MAX_BYTES).await?.context("the answer is too large")?;
        let answer = Self { status, headers, text: String::from_utf8_lossy(&body).into() };
        ensure!(status == wanted, "the answer was {status}, not {wanted}. {}", answer.advice());
        Ok(answer)
    }

    fn advice(&self) -> String {
        let alert = self.text.split_once("role=\"alert\">").and_then(|(_, rest)| rest.split('<').next());
        let said = alert.or(Some(self.text.as_str()).filter(|text| !text.contains('<'))).unwrap_or_default();
        match self.status.as_u16() {
            502 | 504 | 530 => "The proxy cannot reach the server. Check that it runs, and on which port.".into(),
            300..400 => "Something in front of the server redirects, such as the proxy's own sign-in.".into(),
            _ => said.chars().filter(|letter| !letter.is_control()).take(200).collect(),
        }
    }

    fn header(&self, name: header::HeaderName) -> Result<&str> {
        let value = self.headers.get(&name).and_then(|value| value.to_str().ok());
        value.with_context(|| format!("the {name} header is missing. The proxy may be dropping it"))
    }

    fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.text).context("the answer is not JSON")
    }
}

fn between<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_once(start)?.1.split('"').next()
}

fn encoded(pairs: &[(&str, &str)]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

async fn step<T>(name: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    work.await.inspect(|_| ok(name.into())).with_context(|| format!("At the step “{name}”"))
}

struct Walk {
    client: Client,
    origin: String,
    /// The issuer's metadata.
    issuer: Value,
}

impl Walk {
    fn form(&self, url: &str, fields: &[(&str, &str)]) -> RequestBuilder {
        self.client.post(url).header(header::CONTENT_TYPE, "application/x-www-form-urlencoded").body(encoded(fields))
    }

    fn post(&self, url: &str, body: &Value) -> RequestBuilder {
        let request = self.client.post(url).header(header::ACCEPT, "application/json, text/event-stream");
        request.header(header::CONTENT_TYPE, "application/json").body(body.to_string())
    }

    fn mcp(&self) -> String {
        format!("{}/mcp", self.origin)
    }

    fn list_tools(&self) -> RequestBuilder {
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
        self.post(&self.mcp(), &message).header("mcp-protocol-version", "2025-11-25")
    }

    /// A password goes only to the address that the user typed.
    fn endpoint(&self, name: &str) -> Result<String> {
        let url = plain(&self.issuer[name]);
        ensure!(url.starts_with(&format!("{}/", self.origin)), "its {name} is not at this address");
        Ok(url)
    }

    /// Returns the issuer that clients are sent to.
    async fn discover(&self) -> Result<String> {
        let challenge = Answer::to(self.list_tools(), StatusCode::UNAUTHORIZED).await?;
        let url = between(challenge.header(header::WWW_AUTHENTICATE)?, "resource_metadata=\"").unwrap_or_default();
        ensure!(
            url.starts_with(&format!("{}/", self.origin)),
            "it sends clients to {url}. Start the server with --public-url {}",
            self.origin
        );
        let metadata = Answer::to(self.client.get(url), StatusCode::OK).await?.json()?;
        ensure!(metadata["resource"] == self.mcp(), "it calls itself {}", metadata["resource"]);
        Ok(plain(&metadata["authorization_servers"][0]))
    }

    async fn register(&self) -> Result<String> {
        let metadata = json!({"client_name": "macromcp doctor", "redirect_uris": [CALLBACK]});
        let request = self.post(&self.endpoint("registration_endpoint")?, &metadata);
        Ok(plain(&Answer::to(request, StatusCode::CREATED).await?.json()?["client_id"]))
    }

    /// Returns its address, its cookie and its token.
    async fn open_form(&self, client_id: &str, verifier: &str) -> Result<[String; 3]> {
        let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier));
        let query = encoded(&[
            ("response_type", "code"),
            ("client_id", client_id),
            ("redirect_uri", CALLBACK),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
            ("resource", &self.mcp()),
        ]);
        let url = format!("{}?{query}", self.endpoint("authorization_endpoint")?);
        let page = Answer::to(self.client.get(&url), StatusCode::OK).await?;
        let cookies =
            page.headers.get_all(header::SET_COOKIE).iter().filter_map(|line| line.to_str().ok()?.split(';').next());
        let token = between(&page.text, "name=\"form_token\" value=\"").context("the page is not the sign-in form")?;
        page.header(header::SET_COOKIE)?;
        Ok([url, cookies.collect::<Vec<_>>().join("; "), token.into()])
    }

    /// Returns the code.
    async fn sign_in(&self, [url, cookie, token]: &[String; 3], name: &str, password: &str) -> Result<String> {
        let form = self.form(url, &[("form_token", token), ("username", name), ("password", password)]);
        let form = form.header(header::COOKIE, cookie).header(header::ORIGIN, &self.origin);
        let back = Url::parse(Answer::to(form, StatusCode::SEE_OTHER).await?.header(header::LOCATION)?)?;
        Ok(back.query_pairs().find(|(key, _)| key == "code").context("no code came back")?.1.into())
    }

    async fn exchange(&self, client_id: &str, code: &str, verifier: &str) -> Result<String> {
        let fields = [
            ("grant_type", "authorization_code"),
            ("client_id", client_id),
            ("code", code),
            ("code_verifier", verifier),
            ("redirect_uri", CALLBACK),
        ];
        let tokens = Answer::to(self.form(&self.endpoint("token_endpoint")?, &fields), StatusCode::OK).await?;
        Ok(plain(&tokens.json()?["access_token"]))
    }

    async fn use_token(&self, token: &str) -> Result<()> {
        let answer = Answer::to(self.list_tools().bearer_auth(token), StatusCode::OK).await;
        let listed = answer.context("the proxy must pass the Authorization header on")?.json()?;
        ensure!(listed["result"]["tools"].is_array(), "no tools were listed");
        Ok(())
    }
}

/// From a terminal, or as two lines of standard input. None if they are not given.
fn credentials() -> Result<Option<(String, String)>> {
    if !stdin().is_terminal() {
        let mut lines = stdin().lines();
        return Ok(lines.next().transpose()?.zip(lines.next().transpose()?));
    }
    let name = super::ask("Member's name, or nothing to stop here:")?;
    Ok(if name.is_empty() { None } else { Some((name, rpassword::prompt_password("Password: ")?)) })
}

pub async fn walk(given: &str) -> Result<()> {
    let Some(url) = Url::parse(given).ok().filter(is_https_or_loopback) else {
        bail!("--url must be an https address, like https://diary.example.com");
    };
    let origin = url.origin().ascii_serialization();
    let mut walk = Walk { client: client_builder().build()?, origin: origin.clone(), issuer: Value::Null };
    let get = async |path: &str| Answer::to(walk.client.get(format!("{origin}{path}")), StatusCode::OK).await;
    step("The server and its database answer", get("/health")).await?;
    let issuer = step("A client with no token is told where to sign in", walk.discover()).await?;
    if issuer != origin {
        warn(format!(
            "Clients sign in at {issuer:.200}, which cannot be tried from here. The built-in sign-in follows."
        ));
    }
    let metadata = async { get("/.well-known/oauth-authorization-server").await?.json() };
    walk.issuer = step("The sign-in describes itself", metadata).await?;
    let (client_id, verifier) = (step("A client can register", walk.register()).await?, random_secret()?);
    let form = step("The sign-in page opens", walk.open_form(&client_id, &verifier)).await?;
    let Some((name, password)) = credentials()? else {
        warn("No name and password were given, so signing in was not tried.".into());
        return Ok(());
    };
    let code = step("The name and password are accepted", walk.sign_in(&form, &name, &password)).await?;
    let token = step("The code is exchanged for a token", walk.exchange(&client_id, &code, &verifier)).await?;
    let used = step("The token lists the tools", walk.use_token(&token)).await;
    let ending = walk.form(&walk.endpoint("revocation_endpoint")?, &[("token", &token), ("client_id", &client_id)]);
    used.and(step("This trial's sign-in is ended", Answer::to(ending, StatusCode::OK)).await.map(drop))
}
