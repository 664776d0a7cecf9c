//! What release 0.1.0 answered to these tests' meals, each sent to an empty diary. A reply may differ from `was` only
//! as `now` says, and for one of the reasons in `recorded/reasons.json`.

use crate::support::*;

fn digest(reply: &Value) -> String {
    let ingredients = reply["items"].list().iter().flat_map(|item| item["ingredients"].list());
    let rows = ingredients.filter(|part| part["source"] == "reference").map(|part| part["food_id"].text().to_owned());
    let words = [reply["status"].text().to_owned(), reply["totals"]["kcal"].to_string()];
    words.into_iter().chain(rows).chain([findings(reply)]).collect::<Vec<_>>().join(" ").trim_end().into()
}

#[test]
fn a_recorded_reply_changes_only_for_a_stated_reason() {
    let (_world, me) = diary();
    let reasons: Value = serde_json::from_str(include_str!("recorded/reasons.json")).unwrap();
    let mut misses = Vec::new();
    for line in include_str!("recorded/replies.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        if let Some(now) = case.get("now") {
            assert!(reasons.get(case["because"].text()).is_some() && *now != case["was"], "{line}");
        }
        let (found, wanted) = (digest(&me.log_and_remove(&case["args"])), case.get("now").unwrap_or(&case["was"]));
        if found != *wanted {
            misses.push(format!("{}: wanted {wanted}, found {found:?}", case["args"]["utterance"]));
        }
    }
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}
