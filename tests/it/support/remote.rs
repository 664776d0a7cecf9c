use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use reqwest::RequestBuilder;
use reqwest::header::HeaderMap;
use sha2::{Digest, Sha256};
use url::Url;

use super::*;

pub const PASSWORD: &str = "a long enough pässword";
pub const VERIFIER: &str = "a-verifier-of-at-least-forty-three-characters";
pub const CALLBACK: &str = "https://client.example/back";

/// A server on a loopback port of its own, logging all that it can.
pub struct Remote {
    pub url: String,
    pub process: Child,
    log: tempfile::NamedTempFile,
    client: reqwest::Client,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("{self:?}"))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn cookie(&self) -> &str {
        self.header("set-cookie").split(';').next().unwrap()
    }

    pub fn attribute_after(&self, marker: &str) -> &str {
        self.text.split(marker).nth(1).unwrap_or_else(|| panic!("{self:?}")).split('"').nth(1).unwrap()
    }

    /// From the query of the address that it redirects to.
    pub fn returned(&self, name: &str) -> Option<String> {
        Url::parse(self.header("location"))
            .ok()?
            .query_pairs()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into())
    }
}

pub fn send(request: RequestBuilder) -> Answer {
    block_on(async {
        let response = request.send().await.unwrap();
        Answer {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            text: response.text().await.unwrap(),
        }
    })
}

pub fn tool_call(tool: &str, arguments: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
}

impl Remote {
    pub fn start(mut command: Command, flags: &[&str]) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        command.args(["serve", "--http", "127.0.0.1:0"]).args(flags).env("MACROMCP_LOG", "trace");
        let mut process = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { url: line.split(' ').nth(2).unwrap().into(), process, log, client: web_client() }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url))
    }

    pub fn post(&self, path: &str) -> RequestBuilder {
        self.client.post(format!("{}{path}", self.url))
    }

    pub fn mcp(&self, path: &str, message: &Value) -> RequestBuilder {
        self.post(path)
            .header("accept", "application/json, text/event-stream")
            .header("mcp-protocol-version", "2025-11-25")
            .json(message)
    }

    /// Asks for a day.
    pub fn knock(&self, token: &str) -> Answer {
        send(self.mcp("/mcp", &tool_call("get_day", json!({"date": DAY}))).bearer_auth(token))
    }

    #[track_caller]
    pub fn call(&self, token: &str, tool: &str, arguments: Value) -> Value {
        let answer = send(self.mcp("/mcp", &tool_call(tool, arguments)).bearer_auth(token)).json();
        assert_eq!(answer["result"]["isError"], false, "{answer}");
        answer["result"]["structuredContent"].clone()
    }

    /// Returns its id.
    pub fn register(&self, name: &str) -> String {
        send(self.post("/oauth/register").json(&json!({"client_name": name, "redirect_uris": [CALLBACK]}))).json()["client_id"].text().into()
    }

    /// Fills in the form that `page` showed.
    pub fn submit(&self, path: &str, page: &Answer, name: &str, password: &str) -> Answer {
        let fields =
            json!({"form_token": page.attribute_after("form_token\""), "username": name, "password": password});
        send(self.post(path).header("cookie", page.cookie()).form(&fields))
    }

    pub fn code_for(&self, client_id: &str, name: &str) -> String {
        let path = authorize_path(client_id, json!({}));
        self.submit(&path, &send(self.get(&path)), name, PASSWORD).returned("code").unwrap()
    }

    pub fn exchange(&self, client_id: &str, code: &str, changes: Value) -> Value {
        let form = json!({"grant_type": "authorization_code", "client_id": client_id, "code": code, "code_verifier": VERIFIER, "redirect_uri": CALLBACK});
        send(self.post("/oauth/token").form(&form.with(changes))).json()
    }

    pub fn refresh(&self, client_id: &str, tokens: &Value) -> Value {
        let form =
            json!({"grant_type": "refresh_token", "client_id": client_id, "refresh_token": tokens["refresh_token"]});
        send(self.post("/oauth/token").form(&form)).json()
    }

    /// A new client's id and tokens.
    pub fn connect_app(&self, name: &str) -> (String, Value) {
        let client_id = self.register("App");
        let tokens = self.exchange(&client_id, &self.code_for(&client_id, name), json!({}));
        (client_id, tokens)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn authorize_path(client_id: &str, changes: Value) -> String {
    let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(VERIFIER));
    let query = json!({"response_type": "code", "client_id": client_id, "redirect_uri": CALLBACK, "state": "a&b", "code_challenge": challenge, "code_challenge_method": "S256"});
    let query = query.with(changes);
    let pairs = query.as_object().unwrap().iter().map(|(name, value)| (name, value.text()));
    format!("/oauth/authorize?{}", url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

/// Returns whether the command succeeded.
pub fn type_into(command: &mut Command, line: &str) -> bool {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{line}").unwrap();
    child.wait().unwrap().success()
}

impl World {
    #[track_caller]
    pub fn run(&self, words: &[&str]) -> String {
        succeeds(self.command("").args(words)).trim().into()
    }

    pub fn set_password(&self, name: &str, password: &str) -> bool {
        type_into(self.command("").args(["user", "password", name]), password)
    }
}

/// A server, and the name of a member who has a password. It is also the server's `MACROMCP_USERNAME`, which must open no door.
pub fn remote() -> (World, Remote, String) {
    let world = World::new();
    let name = world.add("Europe/Berlin", None);
    assert!(world.set_password(&name, PASSWORD));
    let remote = Remote::start(world.command(&name), &[]);
    (world, remote, name)
}
