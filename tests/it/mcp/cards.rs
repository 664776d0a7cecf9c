//! The server's side of the cards. tests/clients runs them in a browser.

use hmac::{Hmac, KeyInit, Mac};
use rmcp::model::ReadResourceRequestParams;

use crate::support::*;

fn read(member: &Member, uri: &str) -> Value {
    json!(block_on(member.peer().read_resource(ReadResourceRequestParams::new(uri))).unwrap())["contents"][0].clone()
}

fn token_of(member: &Member) -> String {
    let html = read(member, "ui://macromcp/entry-of-an-earlier-release.html")["text"].text().to_owned();
    html.split("name=\"token\" content=\"").nth(1).unwrap().split('"').next().unwrap().into()
}

#[test]
fn each_card_is_small_self_contained_and_listed() {
    let (_world, me) = diary();
    let listed = json!(block_on(me.peer().list_all_resources()).unwrap()).each("/uri");
    let metas: Vec<Value> = me.tools().iter().filter_map(|tool| tool.meta.as_ref()).map(|meta| json!(meta)).collect();
    assert_eq!((metas.len(), listed.list().len()), (10, 9));
    for meta in metas {
        assert!(
            listed.list().contains(&meta["ui"]["resourceUri"]) && meta["ui/resourceUri"] == meta["ui"]["resourceUri"]
        );
        let card = read(&me, meta["ui/resourceUri"].text());
        let html = card["text"].text();
        assert!(
            card["mimeType"] == "text/html;profile=mcp-app"
                && html.len() < 80_000
                && html.matches("</script").count() == 1
        );
        for outside in ["\nimport ", "src=", "href=", "url(", "fetch("] {
            assert!(!html.contains(outside), "{outside}");
        }
    }
    assert!(block_on(me.peer().read_resource(ReadResourceRequestParams::new("ui://macromcp/other-1.html"))).is_err());
}

#[test]
fn only_the_members_own_fresh_token_marks_a_call_as_the_cards_in_any_process() {
    let world = World::new();
    let (copies, other) = (world.copies(2), world.member_in("UTC"));
    let token = token_of(&copies[0]);
    let signed = |expiry: u64| {
        let key = hex::decode(world.sql("select encode(key, 'hex') from signing_key")).unwrap();
        let mac = Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap().chain_update(format!("{expiry} card 1"));
        format!("{expiry}.{}", hex::encode(mac.finalize().into_bytes()))
    };
    let cases = [
        (json!(token), "app"),
        (json!(signed(4_000_000_000)), "app"),
        (json!(signed(1_700_000_000)), "model"),
        (json!(format!("1{token}")), "model"),
        (json!(token[..token.len() - 2]), "model"),
        (json!(token_of(&other)), "model"),
        (json!(7), "model"),
        (Value::Null, "model"),
    ];
    for ((token, via), grams) in cases.into_iter().zip(100..) {
        let draft = copies[0].preview(meal(&[weighed(grams, "lecso")]));
        let mut commit = request("commit_log", json!({"staging_id": draft["staging_id"]}));
        commit.meta = serde_json::from_value(json!({"macromcp/card_token": token})).unwrap();
        let entry = block_on(copies[1].peer().call_tool(commit)).unwrap().structured_content.unwrap();
        assert_eq!((&entry["status"], entry["confirmed_via"].text()), (&json!("committed"), via), "{token}");
        assert_eq!(world.sql("select confirmed_via from meal_logs order by id desc limit 1"), via);
    }
}
