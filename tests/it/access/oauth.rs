//! The built-in authorization server. tests/clients takes the official client through it in a browser.

use crate::support::*;

fn works(remote: &Remote, tokens: &Value) -> bool {
    remote.knock(tokens["access_token"].text()).status == 200
}

#[test]
fn the_consent_page_names_the_client_as_text_and_the_answer_goes_back_with_state_and_issuer() {
    let (world, remote, name) = remote();
    let client_id = remote.register("<b>Chat</b>\u{202e}");
    let path = authorize_path(&client_id, json!({"resource": format!("{}/mcp", remote.url)}));
    let page = send(remote.get(&path));
    assert!(page.text.contains("“&lt;b&gt;Chat&lt;/b&gt;”") && page.text.contains("sent to client.example"));
    let allowed = remote.submit(&path, &page, &name.to_uppercase(), PASSWORD);
    assert_eq!(
        (allowed.status, allowed.returned("state"), allowed.returned("iss")),
        (303, Some("a&b".into()), Some(remote.url.clone()))
    );
    let tokens = remote.exchange(&client_id, &allowed.returned("code").unwrap(), json!({}));
    assert!(
        works(&remote, &tokens)
            && tokens["expires_in"] == 7 * 86_400
            && world.run(&["token", "list"]).ends_with("<b>Chat</b>")
    );

    let denial = json!({"form_token": page.attribute_after("form_token\""), "deny": "yes"});
    let denied = send(remote.post(&path).header("cookie", page.cookie()).form(&denial));
    assert_eq!((denied.returned("error"), denied.returned("code")), (Some("access_denied".into()), None));
}

#[test]
fn a_client_known_by_its_metadata_document_is_named_with_its_host() {
    let (world, remote, name) = remote();
    let client_id = "https://client.example/metadata.json";
    world.sql(&format!("insert into oauth_clients values ('{client_id}', 'Chat', '{{{CALLBACK}}}')"));
    assert!(send(remote.get(&authorize_path(client_id, json!({})))).text.contains("published by client.example"));
    assert!(works(&remote, &remote.exchange(client_id, &remote.code_for(client_id, &name), json!({}))));
    world.age("oauth_clients", "registered_at", "11 minutes");
    assert_eq!(world.sql(&format!("select macromcp_api.find_client('{client_id}')")), "null");
}

#[test]
fn an_expired_token_or_code_is_refused() {
    let (world, remote, name) = remote();
    let (client_id, tokens) = remote.connect_app(&name);
    let code = remote.code_for(&client_id, &name);
    world.age("grant_secrets", "expires_at", "3 minutes");
    assert_eq!(remote.exchange(&client_id, &code, json!({}))["error"], "invalid_grant");
    world.age("grant_secrets", "expires_at", "6 days");
    assert!(works(&remote, &tokens), "a client that has missed its refreshes");
    world.age("grant_secrets", "expires_at", "1 day");
    assert!(!works(&remote, &tokens));
    let renewed = remote.refresh(&client_id, &tokens);
    assert!(works(&remote, &renewed));
    world.age("grant_secrets", "expires_at", "61 days");
    assert_eq!(remote.refresh(&client_id, &renewed)["error"], "invalid_grant");
    world.run(&["token", "create", &name]);
    assert_eq!(world.sql("select string_agg(kind, ' ') from grants"), "bearer");
}

#[test]
fn a_token_for_another_audience_is_refused() {
    let (world, remote, name) = remote();
    let (client_id, tokens) = remote.connect_app(&name);
    let other = Remote::start(world.command(""), &["--public-url", "https://other.example"]);
    assert!(!works(&other, &tokens) && other.refresh(&client_id, &tokens)["error"] == "invalid_grant");
    let foreign = json!({"resource": "https://other.example/mcp"});
    assert!(send(remote.get(&authorize_path(&client_id, foreign.clone()))).text.contains("invalid_target"));
    assert_eq!(remote.exchange(&client_id, &remote.code_for(&client_id, &name), foreign)["error"], "invalid_target");
}

#[test]
fn a_reused_code_is_refused_and_ends_its_tokens() {
    let (_world, remote, name) = remote();
    let client_id = remote.register("App");
    let code = remote.code_for(&client_id, &name);
    assert_eq!(remote.knock(&code).status, 401);
    let answers = race(&[(); 4], |()| remote.exchange(&client_id, &code, json!({})));
    let (granted, refused): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer["access_token"].is_string());
    assert!(granted.len() == 1 && refused.iter().all(|answer| answer["error"] == "invalid_grant"));
    assert!(!works(&remote, granted[0]));
}

#[test]
fn a_refresh_may_be_raced_or_its_answer_lost() {
    let (world, remote, name) = remote();
    let (client_id, first) = remote.connect_app(&name);
    let raced = race(&[(); 3], |()| remote.refresh(&client_id, &first));
    assert!(raced.iter().all(|tokens| works(&remote, tokens)));
    let lost = remote.refresh(&client_id, &raced[1]);
    assert!(works(&remote, &lost) && works(&remote, &remote.refresh(&client_id, &first)), "a slow racer");
    world.age("grant_secrets", "retired_at", "1 day");
    let repeated = remote.refresh(&client_id, &raced[1]);
    assert!(works(&remote, &remote.refresh(&client_id, &repeated)));
}

#[test]
fn a_refresh_token_that_the_client_has_moved_on_from_ends_the_sign_in() {
    let (world, remote, name) = remote();
    for is_sibling in [false, true] {
        let (client_id, first) = remote.connect_app(&name);
        assert_eq!(remote.knock(first["refresh_token"].text()).status, 401);
        let [second, sibling] = [(); 2].map(|()| remote.refresh(&client_id, &first));
        let third = remote.refresh(&client_id, &second);
        world.age("grant_secrets", "retired_at", "6 minutes");
        assert_eq!(remote.refresh(&client_id, if is_sibling { &sibling } else { &first })["error"], "invalid_grant");
        assert!(!works(&remote, &third) && remote.refresh(&client_id, &third)["error"] == "invalid_grant");
    }
}

#[test]
fn a_wrong_verifier_is_refused_and_spends_the_code() {
    let (_world, remote, name) = remote();
    let client_id = remote.register("App");
    for wrong in [VERIFIER.to_uppercase(), "short".into()] {
        let code = remote.code_for(&client_id, &name);
        assert_eq!(remote.exchange(&client_id, &code, json!({"code_verifier": ""}))["error"], "invalid_request");
        for changes in [json!({"code_verifier": wrong}), json!({})] {
            assert_eq!(remote.exchange(&client_id, &code, changes)["error"], "invalid_grant");
        }
    }
    for weaker in
        [json!({"code_challenge_method": "plain"}), json!({"code_challenge": ""}), json!({"response_type": "token"})]
    {
        assert_eq!(send(remote.get(&authorize_path(&client_id, weaker))).status, 400);
    }
}

#[test]
fn a_client_that_also_lists_a_scheme_of_its_own_registers_without_it() {
    let (_world, remote, _) = remote();
    let own_scheme = "cursor://anysphere.cursor-mcp/oauth/callback";
    let registered =
        send(remote.post("/oauth/register").json(&json!({"redirect_uris": [own_scheme, CALLBACK]}))).json();
    assert_eq!(registered["redirect_uris"], json!([CALLBACK]));
    let sent_there = authorize_path(registered["client_id"].text(), json!({"redirect_uri": own_scheme}));
    assert_eq!(send(remote.get(&sent_there)).status, 400);
}

#[test]
fn a_wrong_redirect_is_refused_and_never_followed() {
    let (_world, remote, name) = remote();
    let client_id = remote.register("App");
    for wrong in [format!("{CALLBACK}/"), format!("{CALLBACK}?x"), "https://client.example.other.example/back".into()] {
        let answer = send(remote.get(&authorize_path(&client_id, json!({"redirect_uri": wrong}))));
        assert_eq!((answer.status, answer.header("location")), (400, ""));
        assert_eq!(
            remote.exchange(&client_id, &remote.code_for(&client_id, &name), json!({"redirect_uri": wrong}))["error"],
            "invalid_grant"
        );
    }
    assert_eq!(
        send(remote.get(&format!("{}&redirect_uri={CALLBACK}", authorize_path(&client_id, json!({}))))).status,
        400
    );
    for unsafe_uri in [
        "javascript:alert(1)",
        "http://client.example/back",
        "https://client.example/#x",
        "https://client.example@other.example/",
    ] {
        assert_eq!(
            send(remote.post("/oauth/register").json(&json!({"redirect_uris": [unsafe_uri]}))).json()["error"],
            "invalid_redirect_uri"
        );
    }
}

#[test]
fn another_clients_code_or_refresh_token_is_refused() {
    let (_world, remote, name) = remote();
    let ((client_id, tokens), other) = (remote.connect_app(&name), remote.register("Other"));
    assert_eq!(remote.exchange(&other, &remote.code_for(&client_id, &name), json!({}))["error"], "invalid_grant");
    assert_eq!(remote.refresh(&other, &tokens)["error"], "invalid_grant");
    assert_eq!(send(remote.get(&authorize_path("unknown", json!({})))).status, 400);
}

#[test]
fn a_forged_consent_form_is_refused() {
    let (world, remote, name) = remote();
    let [path, other_path] = ["App", "Other"].map(|client| authorize_path(&remote.register(client), json!({})));
    let (page, other_browsers) = (send(remote.get(&path)), send(remote.get(&path)));
    let token = page.attribute_after("form_token\"");
    let post = |path: &str, cookie: &str, token: &str| {
        remote
            .post(path)
            .header("cookie", cookie)
            .form(&json!({"form_token": token, "username": name, "password": PASSWORD}))
    };
    for forged in [
        post(&path, page.cookie(), ""),
        post(&path, "", token),
        post(&path, other_browsers.cookie(), token),
        post(&other_path, page.cookie(), token),
        post(&path, page.cookie(), token).header("origin", "https://other.example"),
    ] {
        assert_eq!(send(forged).status, 403);
    }
    assert_eq!(
        (world.sql("select count(*) from grants"), send(post(&path, page.cookie(), token)).status),
        ("0".into(), 303)
    );
}

#[test]
fn too_many_passwords_are_refused_for_any_name_until_time_passes() {
    let (world, remote, name) = remote();
    let path = authorize_path(&remote.register("App"), json!({}));
    let page = send(remote.get(&path));
    for typed in [name.as_str(), "nobody"] {
        let mut statuses = race(&[(); 13], |()| remote.submit(&path, &page, typed, "a wrong guess").status);
        statuses.sort_unstable();
        assert_eq!(statuses, [[403; 10].as_slice(), &[429; 3]].concat());
    }
    assert_eq!(remote.submit(&path, &page, &format!(" {} ", name.to_uppercase()), PASSWORD).status, 429);
    world.age("password_attempts", "tried_at", "15 minutes");
    assert_eq!(remote.submit(&path, &page, &name, PASSWORD).status, 303);
}

#[test]
fn a_new_password_or_the_client_itself_ends_a_sign_in() {
    let (world, remote, name) = remote();
    let ((_, given_up), (_, kept), script) =
        (remote.connect_app(&name), remote.connect_app(&name), world.run(&["token", "create", &name]));
    assert_eq!(send(remote.post("/oauth/revoke").form(&json!({"token": given_up["refresh_token"]}))).status, 200);
    assert!(!world.set_password(&name, "short") && !works(&remote, &given_up) && works(&remote, &kept));
    assert!(world.set_password(&name, "another password") && !works(&remote, &kept));
    assert_eq!(remote.knock(&script).status, 200);
}

#[test]
fn strangers_cannot_fill_the_database_with_clients() {
    let (world, remote, name) = remote();
    let (client_id, _) = remote.connect_app(&name);
    world.sql("insert into oauth_clients select n, 'x', '{}' from generate_series(1, 1200) n");
    remote.register("One more");
    assert_eq!(
        world.sql(&format!("select count(*) || ' ' || bool_or(client_id = '{client_id}') from oauth_clients")),
        "1001 true"
    );
}
