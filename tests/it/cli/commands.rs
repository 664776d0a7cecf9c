use std::fs;

use crate::support::*;

#[test]
fn the_demo_logs_questions_corrects_and_totals_and_leaves_no_diary() {
    let home = Home::new();
    let printed = home.run(&["demo"]);
    for shown in ["unclaimed_text", "250 g of rice", "(supersede_log): committed", "(get_day)"] {
        assert!(printed.contains(shown), "{printed}");
    }
    assert!(!home.path.exists());
}

#[test]
fn setup_is_safe_to_repeat_and_its_configuration_works() {
    let home = Home::new();
    assert!(fails(home.command().arg("doctor")).contains("macromcp setup"));
    let file = home.scratch.path().join(".claude.json");
    let printed = home.run(&["setup", "ada", "--client", "claude-code"]);
    assert!(printed.contains(r#""MACROMCP_USERNAME": "ada""#) && !file.exists(), "{printed}");

    let original = "\u{feff}{\"theme\": \"dark\", \"mcpServers\": {\"other\": {\"command\": \"x\"}}}";
    fs::write(&file, original).unwrap();
    for name in ["ada", "ada", "bo"] {
        home.run(&["setup", name, "--client", "claude-code", "--yes"]);
    }
    assert_eq!(fs::read_to_string(file.with_added_extension("bak")).unwrap(), original);
    let config: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    assert_eq!(
        config["mcpServers"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["other", "macromcp", "macromcp-bo"]
    );
    assert_eq!(config["theme"], "dark");

    let entry = &config["mcpServers"]["macromcp-bo"];
    let mut command = std::process::Command::new(entry["command"].text());
    command.env_clear().envs(entry["env"].as_object().unwrap().iter().map(|(key, value)| (key, value.text())));
    assert_eq!(Member::start(command).kcal(DAY), 0);
    assert!(succeeds(home.command().env("MACROMCP_USERNAME", "bo").arg("doctor")).contains("The diary opens"));

    fs::write(&file, "{broken").unwrap();
    assert!(fails(home.command().args(["setup", "ada", "--client", "claude-code", "--yes"])).contains("left alone"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "{broken");
}

/// Other systems do not take their folders from the environment.
#[cfg(target_os = "linux")]
#[test]
fn setup_writes_each_clients_own_format_and_prints_for_any_other() {
    let (world, home) = (World::new(), Home::new());
    let folder = home.scratch.path();
    let setup = |name: &str, client: &str| {
        let mut command = world.command("");
        command.env("HOME", folder).env_remove("XDG_CONFIG_HOME").env_remove("CODEX_HOME");
        command.args(["setup", name, "--yes", "--client", client]);
        command
    };
    let (codex, original) =
        (folder.join(".codex/config.toml"), "# mine\nmodel = \"m\"\n\n[mcp_servers.other]\ncommand = \"x\"\n");
    fs::create_dir(folder.join(".codex")).unwrap();
    fs::write(&codex, original).unwrap();
    for (name, client) in [("a", "codex"), ("a", "codex"), ("b \"c\"", "codex"), ("a", "cursor"), ("a", "VS Code")] {
        succeeds(&mut setup(name, client));
    }
    let text = fs::read_to_string(&codex).unwrap();
    let servers = &text.parse::<toml_edit::DocumentMut>().unwrap()["mcp_servers"];
    assert!(text.starts_with(original) && !codex.with_added_extension("2.bak").exists(), "{text}");
    assert_eq!(servers["macromcp"]["command"].as_str(), Some(BINARY));
    assert_eq!(servers["macromcp-b--c-"]["env"]["MACROMCP_USERNAME"].as_str(), Some("b \"c\""));

    let read = |path: &str| serde_json::from_slice::<Value>(&fs::read(folder.join(path)).unwrap()).unwrap();
    assert_eq!(read(".cursor/mcp.json")["mcpServers"]["macromcp"]["command"], BINARY);
    assert_eq!(read(".config/Code/User/mcp.json")["servers"]["macromcp"]["type"], "stdio");
    assert!(succeeds(&mut setup("a", "zed")).contains("\"mcpServers\""));
    for broken in ["mcp_servers = 3", "[mcp_servers]\nmacromcp = 3", "[["] {
        fs::write(&codex, broken).unwrap();
        let printed = fails(&mut setup("a", "codex"));
        assert!(printed.contains("left alone") && printed.contains("[mcp_servers.macromcp]"), "{printed}");
    }
}

#[test]
fn members_are_added_and_listed() {
    let world = World::new();
    let user = |words: &[&str]| {
        let mut command = world.command("");
        command.arg("user").args(words);
        command
    };
    succeeds(&mut user(&["add", "Zoë", "--timezone", "europe/paris", "--household", "Flat"]));
    succeeds(&mut user(&["add", "o'brien", "--timezone", "UTC", "--household", "flat"]));
    assert!(fails(&mut user(&["add", "ZOË"])).contains("already"));
    assert!(fails(&mut user(&["add", "x", "--timezone", "Nowhere/Land"])).contains("Nowhere/Land"));
    assert!(fails(&mut user(&["add", " "])).contains("name"));
    assert_eq!(succeeds(&mut user(&["list"])), "Zoë\tEurope/Paris\tFlat\no'brien\tUTC\tFlat\n");
}

#[test]
fn a_new_member_can_join_one_who_began_alone_and_shares_their_kitchen() {
    let world = World::new();
    let first = world.add("UTC", None);
    world.connect(&first).stock(&[("rice", 900)]);
    assert!(fails(world.command("").args(["user", "add", "jo", "--with", "nobody"])).contains("no member named"));
    world.run(&["user", "add", "jo", "--timezone", "UTC", "--with", &first]);
    assert_eq!(world.run(&["user", "list"]).trim(), format!("{first}\tUTC\twith jo\njo\tUTC\twith {first}"));
    assert!(world.connect("jo").call("get_pantry", json!({}))["say"].text().contains("rice"));
}

#[test]
fn call_prints_the_result_and_fails_on_an_error() {
    let world = World::new();
    let printed = succeeds(world.command("me").args(["call", "log_food", &meal(&[weighed(10, "lecso")]).to_string()]));
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["totals"]["kcal"], 20);
    for words in [["get_day", r#"{"date": "soon"}"#], ["get_day", "[1]"], ["get_days", "{}"]] {
        let printed = fails(world.command("me").arg("call").args(words));
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["error"]["code"], "invalid_argument");
    }
}

#[test]
fn the_dashboards_address_is_listed_and_can_be_revoked() {
    let world = World::new();
    let (name, mut command) = (world.add("UTC", None), world.command(""));
    let mut server = command.args(["dashboard", "--port", "0"]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let printed = std::io::BufReader::new(server.stdout.take().unwrap());
    let address = std::io::BufRead::lines(printed).next().unwrap().unwrap();
    let status = || send(macromcp::net::fetch::client_builder().no_proxy().build().unwrap().get(&address)).status;
    let (before, listed) = (status(), world.run(&["token", "list", &name]));
    world.run(&["token", "revoke", listed.split('\t').next().unwrap()]);
    let after = status();
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!((before, after, listed.contains("dashboard_address")), (200, 401, true));
}

#[test]
fn setup_keeps_the_databases_password_out_of_the_clients_file() {
    let (world, home) = (World::new(), Home::new());
    let mut url = url::Url::parse(&world.url).unwrap();
    let password = url.password().unwrap_or("sesame").to_owned();
    url.set_password(Some(&password)).unwrap();
    let mut setup = home.command();
    setup.env("MACROMCP_DATABASE_URL", url.as_str()).args(["setup", "--client", "claude-code", "--here", "--yes"]);
    let printed = succeeds(&mut setup) + &fs::read_to_string(home.scratch.path().join(".mcp.json")).unwrap();
    assert!(printed.contains("--env-file") && !printed.contains(&password), "{printed}");
}
