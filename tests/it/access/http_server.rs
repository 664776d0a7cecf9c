//! The HTTP server's doors, and what it asks of every request.

use rmcp::ServiceExt;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;

use crate::support::*;

fn a_day() -> Value {
    tool_call("get_day", json!({}))
}

#[test]
fn each_request_is_its_tokens_member_through_a_real_client() {
    let (world, remote, name) = remote();
    let other = world.add("UTC", None);
    world.connect(&name).eat(200, "lecso", NOON);
    for (member, kcal) in [(&name, 400), (&other, 0)] {
        let config = StreamableHttpClientTransportConfig::with_uri(format!("{}/mcp", remote.url))
            .auth_header(world.run(&["token", "create", member]));
        let http = macromcp::net::fetch::client_builder().no_proxy().build().unwrap();
        let day = block_on(async {
            let client = ().serve(StreamableHttpClientTransport::with_client(http, config)).await.unwrap();
            assert_eq!(client.list_all_tools().await.unwrap().len(), 25);
            client.call_tool(request("get_day", json!({"date": DAY}))).await.unwrap()
        });
        assert_eq!(day.structured_content.unwrap()["totals"]["kcal"], kcal);
    }
}

#[test]
fn no_token_is_refused_with_the_way_to_get_one() {
    let (_world, remote, _) = remote();
    let answer = send(remote.mcp("/mcp", &a_day()));
    let path = "/.well-known/oauth-protected-resource/mcp";
    assert_eq!(
        (answer.status, answer.header("www-authenticate")),
        (401, &*format!("Bearer resource_metadata=\"{}{path}\"", remote.url))
    );
    let resource = send(remote.get(path)).json();
    assert_eq!(
        (&resource["resource"], &resource["authorization_servers"]),
        (&json!(format!("{}/mcp", remote.url)), &json!([remote.url]))
    );
    assert_eq!(send(remote.get("/mcp")).status, 401);
}

#[test]
fn a_wrong_token_is_refused() {
    let (world, remote, name) = remote();
    let token = world.run(&["token", "create", &name]);
    let stored = world.sql("select encode(hash, 'hex') from grant_secrets");
    for wrong in [&token[..token.len() - 1], &stored, &format!("mmcp_{stored}"), "a.b.c"] {
        let answer = remote.knock(wrong);
        assert!(answer.status == 401 && answer.header("www-authenticate").contains("invalid_token"), "{wrong}");
    }
    assert_eq!(send(remote.mcp(&format!("/mcp?access_token={token}"), &a_day())).status, 401);
    assert_eq!(remote.knock(&token).status, 200);
}

#[test]
fn a_revoked_token_is_refused_at_once() {
    let (world, remote, name) = remote();
    let [first, second, kept] =
        ["laptop", "phone", "script"].map(|label| world.run(&["token", "create", &name, "--label", label]));
    assert_eq!(remote.knock(&first).status, 200);
    let listed = world.run(&["token", "list"]);
    assert!(
        listed.starts_with(&format!("token_1\t{name}\tbearer\t"))
            && listed.matches("never used").count() == 2
            && !listed.contains("mmcp_")
    );
    world.run(&["token", "revoke", "token_1"]);
    world.run(&["token", "revoke", &second]);
    assert_eq!([&first, &second, &kept].map(|token| remote.knock(token).status), [401, 401, 200]);
    assert!(fails(world.command("").args(["token", "revoke", "token_1"])).contains("no such token"));
    assert!(type_into(world.command("").args(["user", "delete", &name]), &name));
    assert_eq!((remote.knock(&kept).status, world.sql("select count(*) from users")), (401, "0".into()));
}

#[test]
fn a_bad_token_in_the_address_is_any_unknown_path() {
    let (world, remote, name) = remote();
    let (for_url, for_header) =
        (world.run(&["token", "create", &name, "--url"]), world.run(&["token", "create", &name]));
    assert_eq!(send(remote.mcp(&format!("/mcp/{for_url}"), &a_day())).json()["result"]["isError"], false);
    let look = |path: &str| {
        [remote.mcp(path, &a_day()), remote.get(path)].map(send).map(|mut answer| {
            answer.headers.remove("date");
            (answer.status, answer.headers, answer.text)
        })
    };
    assert_eq!(look("/elsewhere")[0].0, 404);
    for path in
        [format!("/mcp/{for_header}"), format!("/mcp/{for_url}0"), format!("/mcp/{for_url}/x"), "/mcp/%00%ff".into()]
    {
        assert_eq!(look(&path), look("/elsewhere"));
    }
}

#[test]
fn a_foreign_host_is_refused() {
    let world = World::new();
    let token = world.run(&["token", "create", &world.add("UTC", None)]);
    let remote = Remote::start(world.command(""), &["--public-url", "https://diary.example/mcp"]);
    for (host, status) in [
        ("diary.example", 200),
        ("DIARY.example:443", 200),
        ("other.example", 403),
        ("diary.example:8443", 403),
        ("x@diary.example", 403),
    ] {
        assert_eq!(
            send(remote.mcp("/mcp", &a_day()).bearer_auth(&token).header("host", host)).status,
            status,
            "{host}"
        );
    }
    assert_eq!(send(remote.get("/.well-known/oauth-authorization-server")).json()["issuer"], "https://diary.example");
    assert!(send(remote.get("/dashboard")).header("set-cookie").starts_with("__Host-"));
}

#[test]
fn a_foreign_origin_is_refused() {
    let (world, remote, name) = remote();
    let token = world.run(&["token", "create", &name]);
    for (origin, status) in
        [(remote.url.as_str(), 200), ("https://other.example", 403), ("http://127.0.0.1:1", 403), ("null", 403)]
    {
        assert_eq!(
            send(remote.mcp("/mcp", &a_day()).bearer_auth(&token).header("origin", origin)).status,
            status,
            "{origin}"
        );
    }
}

#[test]
fn an_oversize_body_is_refused() {
    let (world, remote, name) = remote();
    let token = world.run(&["token", "create", &name]);
    let padded = |bytes: usize| {
        send(remote.mcp("/mcp", &tool_call("get_day", json!({"date": "x".repeat(bytes)}))).bearer_auth(&token))
    };
    assert!(padded(1 << 20).text.contains("too_large"));
    assert_eq!(padded((1 << 20) + (64 << 10)).status, 413);
    assert_eq!(send(remote.post("/oauth/register").body("x".repeat(17_000))).status, 413);
}

#[test]
fn it_will_not_take_credentials_in_the_clear() {
    let world = World::new();
    for url in ["http://diary.example", "https://diary.example/path", "diary.example"] {
        assert!(fails(world.command("").args(["serve", "--http", "0", "--public-url", url])).contains("--public-url"));
    }
    assert!(
        macromcp::http::public_url(None, ([0, 0, 0, 0], 80).into()).unwrap_err().to_string().contains("--public-url")
    );
}

#[test]
fn health_says_whether_the_database_answers_and_no_more() {
    let (world, remote, _) = remote();
    let health = |remote: &Remote| {
        Some(send(remote.get("/health").header("host", "10.0.0.7"))).map(|answer| (answer.status, answer.text))
    };
    assert_eq!(health(&remote), Some((200, "ok".into())));
    let mut command = world.command("");
    command.env("MACROMCP_DATABASE_URL", format!("{}_missing", world.url));
    let cut_off = Remote::start(command, &[]);
    assert_eq!(health(&cut_off), Some((503, "unavailable".into())));
    let answer = cut_off.knock("mmcp_0");
    assert!(answer.status == 503 && !answer.text.contains("missing"));
}

#[test]
fn the_dashboard_is_behind_the_sign_in() {
    let (_world, remote, name) = remote();
    let form = send(remote.get("/dashboard"));
    assert!(
        form.text.contains("type=\"password\"")
            && form.header("content-security-policy").contains("frame-ancestors 'none'")
    );
    assert_eq!(remote.submit("/dashboard", &form, &name, "not the password").status, 403);
    let signed_in = remote.submit("/dashboard", &form, &name, PASSWORD);
    let page = send(remote.get("/dashboard").header("cookie", signed_in.cookie()));
    let call = |cookie: &str, token: &str| {
        send(
            remote
                .post("/dashboard/call")
                .header("cookie", cookie)
                .header("x-macromcp-token", token)
                .json(&json!({"name": "get_day"})),
        )
        .status
    };
    let (cookie, token) = (signed_in.cookie(), page.attribute_after("name=\"token\""));
    assert_eq!([call(cookie, token), call(cookie, ""), call("", token)], [200, 401, 401]);
    assert_eq!(remote.knock(cookie.split_once('=').unwrap().1).status, 401);
    send(remote.post("/dashboard/sign-out").header("cookie", cookie));
    assert_eq!(call(cookie, token), 401);
}

#[test]
fn no_token_password_or_food_reaches_the_log_or_a_secret_the_backup() {
    let (world, remote, name) = remote();
    let (client_id, tokens) = remote.connect_app(&name);
    let in_url = world.run(&["token", "create", &name, "--url"]);
    let logging = tool_call("log_food", meal(&[weighed(200, "lecso")]));
    send(remote.mcp(&format!("/mcp/{in_url}"), &logging));
    send(
        remote.mcp("/mcp", &tool_call("get_day", json!({"date": "lecso"}))).bearer_auth(tokens["access_token"].text()),
    );
    send(remote.mcp("/mcp", &json!({"lecso": 1})).bearer_auth(&in_url));
    remote.knock("mmcp_wrong");
    remote.submit("/dashboard", &send(remote.get("/dashboard")), PASSWORD, PASSWORD);
    let log = remote.log();
    assert!(log.contains("refused"), "{log}");
    assert!(["mmcp_", "enough", "lecso"].iter().all(|secret| !log.contains(secret)), "{log}");

    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), World::created(""));
    let path = folder.path().join("backup").display().to_string();
    world.run(&["backup", &path]);
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(&path).unwrap())).unwrap();
    assert!(text.contains("$argon2id$") && !text.contains("mmcp_") && !text.contains("enough"));
    elsewhere.run(&["restore", &path]);
    let moved = Remote::start(elsewhere.command(""), &["--public-url", &remote.url]);
    assert_eq!(moved.knock(&in_url).status, 200);
    assert!(
        moved.refresh(&client_id, &tokens)["access_token"].is_string()
            && moved.connect_app(&name).1["access_token"].is_string()
    );
}
