//! Both protocol eras, confirmation forms, and staying alive.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use macromcp::db::Caller;
use macromcp::mcp::Server;
use macromcp::tool::{Effect, Tool};
use rmcp::model::{ClientConfig, ElicitRequestParams, ElicitResult, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RequestContext, RoleClient};
use rmcp::{ClientHandler, ErrorData, ServiceExt};

use crate::support::*;

struct Person {
    /// None for someone who never answers.
    answer: Option<Value>,
    /// A client that answers without showing the form takes none.
    reading_time: Duration,
    asked: Mutex<Vec<Value>>,
}

impl ClientHandler for Person {
    fn get_info(&self) -> ClientConfig {
        let mut config = ClientConfig::default();
        config.capabilities = serde_json::from_value(json!({"elicitation": {"form": {}}})).unwrap();
        config
    }

    async fn create_elicitation(
        &self,
        request: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        self.asked.lock().unwrap().push(json!(request)["message"].clone());
        assert_eq!(json!(request)["requestedSchema"]["required"], json!(["confirm"]));
        tokio::time::sleep(self.reading_time).await;
        match self.answer.clone() {
            Some(answer) => Ok(serde_json::from_value(answer).unwrap()),
            None => std::future::pending().await,
        }
    }
}

#[test]
fn a_client_with_forms_is_asked_directly_in_either_era() {
    let world = World::new();
    let name = world.add("Europe/Berlin", None);
    let me = world.connect(&name);
    let modern = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] };
    for era in [ClientLifecycleMode::Initialize, modern] {
        let meal_id = me.eat(200, "lecso", NOON)["meal"]["id"].clone();
        let ticked = |is_ticked: bool| json!({"action": "accept", "content": {"confirm": is_ticked}});
        let (unseen, read) = (Duration::ZERO, Duration::from_millis(1050));
        for (answer, reading_time, status, kcal) in [
            (json!({"action": "decline"}), unseen, "needs_confirmation", 400),
            (ticked(true), unseen, "needs_confirmation", 400),
            (json!({"action": "accept", "content": {}}), read, "needs_confirmation", 400),
            (json!({"action": "cancel"}), read, "needs_confirmation", 400),
            (json!({"action": "decline"}), read, "declined", 400),
            (ticked(false), read, "declined", 400),
            (ticked(true), read, "removed", 0),
        ] {
            block_on(async {
                let person = Person { answer: Some(answer), reading_time, asked: Mutex::default() };
                let client =
                    person.serve_with_lifecycle(child_process(world.command(&name)), era.clone()).await.unwrap();
                assert!(client.peer_info().unwrap().instructions.as_ref().unwrap().contains("log_food"));
                let reply = client
                    .call_tool(request("remove_entry", json!({"id": meal_id})))
                    .await
                    .unwrap()
                    .structured_content
                    .unwrap();
                assert_eq!(
                    (reply["status"].text(), reply["confirm_token"].is_string()),
                    (status, status.starts_with("needs"))
                );
                assert_eq!(*client.service().asked.lock().unwrap(), ["Remove Lunch of 2025-06-10 (lecso; 400 kcal)?"]);
                client.cancel().await.unwrap();
            });
            assert_eq!(me.kcal(DAY), kcal);
        }
    }
}

#[test]
fn a_form_that_is_never_answered_gives_way_to_the_token_and_is_not_shown_again() {
    let (world, me) = diary();
    let removal = json!({"id": me.eat(200, "lecso", NOON)["meal"]["id"]});
    let mut settings = settings_for(&Home::new().path);
    settings.database_url = Some(world.url.clone());
    let database = Arc::new(macromcp::db::Database::new(&settings));
    let server = Server::new(
        macromcp::app::catalogue(&settings, macromcp::keeping::manage_data::Reach { is_local: true, links: None }),
        database,
        Some(Caller::of(&settings)),
    );
    let (ours, theirs) = tokio::io::duplex(4096);
    let token = block_on(async {
        let server = server.with_patience(Duration::from_millis(50));
        tokio::spawn(async { server.serve(theirs).await.unwrap().waiting().await });
        let client =
            Person { answer: None, reading_time: Duration::ZERO, asked: Mutex::default() }.serve(ours).await.unwrap();
        client.call_tool(request("remove_entry", removal.clone())).await.unwrap();
        let again = client.call_tool(request("remove_entry", removal.clone())).await.unwrap();
        assert_eq!(client.service().asked.lock().unwrap().len(), 1);
        again.structured_content.unwrap()["confirm_token"].clone()
    });
    assert_eq!(me.call("remove_entry", removal.with(json!({"confirm_token": token})))["status"], "removed");
}

#[test]
fn every_request_is_answered_once_however_it_is_broken() {
    let home = Home::new();
    let call = |value: &[u8]| {
        [br#"{"method":"tools/call","params":{"name":"get_day","arguments":{"date":"#, value, b"}}"].concat()
    };
    let deep = "[".repeat(200) + &"]".repeat(200);
    let huge = format!("\"{}\"", "x".repeat(17 << 20));
    let broken = [br#""\ud83c""#, b"1e999".as_slice(), deep.as_bytes(), b"\"\xff\"", huge.as_bytes()];
    let mut lines: Vec<Vec<u8>> = [
        r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}"#,
        r#"{"jsonrpc":"2.0","method":"notifications/odd","params":1e999}"#,
        r#"{"jsonrpc":"2.0","id":90,"result":1e999}"#,
        r#"{"jsonrpc":"2.0","id":"cut","method":"tools/call","params":{"#,
        r#"{"id":"bare"}"#,
        r#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#,
        "",
    ]
    .map(Vec::from)
    .into();
    lines.extend(
        broken
            .iter()
            .zip(1..)
            .map(|(value, id)| [call(value), format!(r#","jsonrpc":"2.0","id":{id}}}"#).into()].concat()),
    );
    lines.push(br#"{"jsonrpc":"2.0","id":6,"method":"ping"}"#.into());
    let file = home.scratch.path().join("requests");
    std::fs::write(&file, lines.join(&b'\n')).unwrap();

    let printed = succeeds(home.command().stdin(std::fs::File::open(file).unwrap()));
    let replies: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(replies[0]["result"]["capabilities"]["extensions"]["io.modelcontextprotocol/ui"].is_object());
    let mut outcomes: Vec<_> =
        replies.iter().map(|reply| format!("{} {}", reply["id"], reply["error"]["code"])).collect();
    outcomes.sort();
    assert_eq!(
        outcomes.join(", "),
        r#""bare" -32600, "cut" -32700, 0 null, 1 -32700, 2 -32700, 3 -32700, 4 -32700, 5 -32600, 6 null, null -32600"#
    );
}

#[test]
fn the_handshake_and_the_tool_list_touch_no_database() {
    let home = Home::new();
    assert!(!home.member().tools().is_empty());
    assert!(!home.path.exists());
    assert_eq!(home.run(&["serve"]), "");
}

#[test]
fn garbage_and_unknown_tools_do_not_stop_the_server_and_no_food_is_logged() {
    let world = World::new();
    let mut command = world.command("me");
    let mut server = command
        .env("MACROMCP_LOG", "trace")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut replies) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut ask = |method: &str, params: Value| {
        writeln!(input, "{}\nnot json: lecso", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
            .unwrap();
        replies
            .by_ref()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap())
            .find(|reply| reply["id"] == 1)
            .unwrap()
    };
    let hello = ask(
        "initialize",
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}),
    );
    assert_eq!(hello["result"]["serverInfo"]["name"], "macromcp");
    assert_eq!(ask("tools/call", json!({"name": "no_such_tool"}))["error"]["code"], -32602);
    assert_eq!(
        ask("tools/call", json!({"name": "get_day", "arguments": {"date": "lecso"}}))["result"]["isError"],
        true
    );
    assert_eq!(
        ask("tools/call", json!({"name": "log_food", "arguments": meal(&[weighed(10, "lecso")])}))["result"]["isError"],
        false
    );
    drop(input);
    let output = server.wait_with_output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && log.contains("refused") && !log.contains("lecso"), "{log}");
}

#[derive(schemars::JsonSchema, serde::Serialize)]
struct Explosive {}

impl<'de> serde::Deserialize<'de> for Explosive {
    fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        panic!("on purpose")
    }
}

#[derive(schemars::JsonSchema, serde::Deserialize, serde::Serialize)]
struct Hour {
    rollover_hour: u8,
}

#[test]
fn a_panic_or_a_reply_of_the_wrong_shape_is_an_error_that_changes_nothing() {
    let (world, me) = diary();
    let mut settings = settings_for(&Home::new().path);
    settings.database_url = Some(world.url.clone());
    for tool in [Tool::new::<Hour, Explosive>, Tool::new::<Hour, Hour>]
        .map(|new| new("update_profile", "", Effect::Overwrites, ""))
    {
        let server =
            Server::new(vec![tool], Arc::new(macromcp::db::Database::new(&settings)), Some(Caller::of(&settings)));
        let (ours, theirs) = tokio::io::duplex(4096);
        let reply = block_on(async {
            tokio::spawn(async { server.serve(theirs).await.unwrap().waiting().await });
            ().serve(ours)
                .await
                .unwrap()
                .call_tool(request("update_profile", json!({"rollover_hour": 9})))
                .await
                .unwrap()
        });
        assert!(reply.content[0].as_text().unwrap().text.contains(r#""code":"internal""#));
        assert_eq!(me.call("update_profile", json!({}))["settings"]["rollover_hour"], 4);
    }
}
