use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use reqwest::RequestBuilder;
use url::Url;

use super::*;

pub fn web_client() -> reqwest::Client {
    let builder = macromcp::net::fetch::client_builder();
    builder.no_proxy().timeout(std::time::Duration::from_secs(90)).build().unwrap()
}

/// What a dashboard's page can ask of its server.
pub struct Page {
    pub url: Url,
    pub token: String,
    process: Option<Child>,
}

impl Page {
    pub fn start(mut command: Command) -> Self {
        command.args(["dashboard", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = Url::parse(&line).unwrap();
        Self { token: url.query_pairs().next().unwrap().1.into(), url, process: Some(process) }
    }

    /// Follows a link that was made on stdio.
    pub fn of_link(link: &str) -> Self {
        let url = Url::parse(link).unwrap().join(send(web_client().post(link)).header("location")).unwrap();
        Self { token: url.query_pairs().next().unwrap().1.into(), url, process: None }
    }

    /// Its last line.
    pub fn task(&self, name: &str) -> Value {
        let answer = send(self.post(&format!("/dashboard/tasks/{name}")));
        serde_json::from_str(answer.text.lines().last().unwrap_or_default()).unwrap_or_default()
    }

    pub fn post(&self, path: &str) -> RequestBuilder {
        web_client().post(self.url.join(path).unwrap()).header("x-macromcp-token", &self.token)
    }

    pub fn try_call(&self, name: &str, arguments: Value) -> Value {
        send(self.post("/dashboard/call").json(&json!({"name": name, "arguments": arguments}))).json()
    }

    #[track_caller]
    pub fn call(&self, name: &str, arguments: Value) -> Value {
        let reply = self.try_call(name, arguments);
        assert!(reply.get("error").is_none(), "{name}: {reply}");
        reply
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }
}

/// A member in London, in the chat and on the page.
pub fn diary_with_page() -> (World, Member, Page) {
    let world = World::new();
    let name = world.add("Europe/London", None);
    let (me, page) = (world.connect(&name), Page::start(world.command(&name)));
    (world, me, page)
}
