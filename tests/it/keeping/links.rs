use crate::support::*;

const MACHINES_OWN: [&str; 3] = ["backup", "restore", "move_backups"];

fn link_of(me: &Member) -> String {
    me.call("manage_data", json!({"action": "dashboard"}))["url"].text().into()
}

fn is_withheld(reply: &Value) -> bool {
    reply["error"]["message"] == "This page cannot do that."
}

#[test]
fn a_link_works_once_for_minutes_and_is_no_other_credential() {
    let (world, me) = diary();
    let (link, client) = (link_of(&me), web_client());
    let code = link.rsplit('=').next().unwrap();
    assert_eq!([(); 2].map(|()| send(client.get(&link)).status), [200, 200]);
    assert_eq!(send(client.get(link.replace("/open?code", "?token"))).status, 401);
    let page = Page::of_link(&link);
    assert!(page.token != code && page.call("page_facts", json!({}))["name"].is_string());
    assert_eq!([send(client.get(&link)).status, send(client.post(&link)).status], [400, 400]);

    let late = link_of(&me);
    world.age("grant_secrets", "expires_at", "6 minutes");
    assert_eq!((send(client.post(late)).status, send(client.get(page.url.clone())).status), (400, 200));
    world.age("grant_secrets", "expires_at", "12 hours");
    assert_eq!(send(client.get(page.url.clone())).status, 401);
}

#[test]
fn a_link_reaches_the_whole_database_only_while_that_is_one_members() {
    let world = World::new();
    let name = world.add("UTC", None);
    let me = world.connect(&name);
    let (from_chat, from_terminal) = (Page::of_link(&link_of(&me)), Page::start(world.command(&name)));
    assert_eq!(from_chat.task("standing")["may_keep_all"], true);
    assert!(!is_withheld(&from_chat.task("restore")));

    world.add("UTC", None);
    for task in MACHINES_OWN {
        assert!(is_withheld(&from_chat.task(task)) && !is_withheld(&from_terminal.task(task)), "{task}");
    }
    let borrowing = web_client().post(from_terminal.url.join("/dashboard/tasks/backup").unwrap());
    assert_eq!(send(borrowing.header("x-macromcp-token", &from_chat.token)).status, 401);
    assert!(from_chat.try_call("manage_data", json!({"action": "backup"}))["error"].is_object());
}

#[test]
fn the_http_server_offers_nothing_of_the_machine_even_to_its_only_member_on_loopback() {
    let (world, remote, name) = remote();
    let token = world.run(&["token", "create", &name]);
    let link = remote.call(&token, "manage_data", json!({"action": "dashboard"}))["url"].text().to_owned();
    let visit = send(web_client().post(&link));
    assert_eq!(send(web_client().post(&link)).status, 400);
    let page = send(remote.get("/dashboard").header("cookie", visit.cookie()));
    let task = |name: &str| remote.post(&format!("/dashboard/tasks/{name}")).header("cookie", visit.cookie());
    let signed = |name: &str| send(task(name).header("x-macromcp-token", page.attribute_after("\"token\"")));
    for name in MACHINES_OWN.into_iter().chain(["add_table", "remove_table"]) {
        assert!(is_withheld(&signed(name).json()), "{name}");
    }
    assert_eq!(signed("standing").json().pick("may_keep_all backup_folder tables"), json!([false, null, []]));
    assert_eq!((&signed("export").text[..2], send(task("export")).status), ("PK", 401));

    let local = link_of(&world.connect(&name));
    assert_eq!(send(remote.post(&local[local.find("/dashboard").unwrap()..])).status, 400);
}

#[test]
fn an_upload_is_held_to_its_name_and_its_size() {
    let (_world, me, page) = diary_with_page();
    let sheet = "Date,Food,Calories\n2025-06-10,Toast,210\n";
    for (name, size, complaint) in [
        ("../escape.csv", sheet.len() as u64, "has no name"),
        ("short.csv", 1000, "broke off"),
        ("huge.csv", 5_000_000_000, "over 4 GB"),
    ] {
        let asked = json!({"is_agreed": true, "files": [{"name": name, "size": size}]}).to_string();
        let query = url::form_urlencoded::Serializer::new(String::new()).append_pair("with", &asked).finish();
        let answer = send(page.post(&format!("/dashboard/tasks/import?{query}")).body(sheet));
        assert!(answer.text.contains(complaint), "{answer:?}");
    }
    assert_eq!(me.kcal(DAY), 0);
}
