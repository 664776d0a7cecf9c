//! Each named case of the account decides the example in the comment above it.
//!
//! In an example, `[100 g rice]` is an item's quote, and `[a sandwich = bread + ham]` also gives its ingredients. In their
//! place, `copy` repeats a meal of toast and butter (`copy - butter` leaves that out), `halved` repeats half a stew,
//! `photo` is read from a picture, and `label` has the user's own figures. `{...}` is ignored, `<...>` answers a question
//! about the first item's size, and a leading `+` adds to the meal of toast and butter.
//! Whatever is not in grams is counted in scraps.

use macromcp::db::embedded::SQL;
use regex_lite::Regex;

use crate::support::*;

/// Each case's name and example.
fn cases() -> Vec<(&'static str, &'static str)> {
    let example_or_case = Regex::new(r#"(?m)^ +-- "(.*)"$|(?:accounted\(|marked\('\w+', )'(\w+)'"#).unwrap();
    let (mut found, mut example) = (Vec::new(), None);
    let files = SQL.iter().filter(|(path, _)| path.contains("08_account"));
    for hit in files.flat_map(|(_, sql)| example_or_case.captures_iter(sql)) {
        match hit.get(2).map(|name| name.as_str()) {
            Some(name) => found.push((name, example.take().unwrap_or_else(|| panic!("{name} has no example")))),
            None => example = hit.get(1).map(|words| words.as_str()),
        }
    }
    found
}

fn item_of(said: &str, foods: Option<&str>, earlier: &Value) -> Value {
    let quantity = Regex::new(r"^(?:(\d+) (g )?)?(.*)").unwrap().captures(said).unwrap();
    let amount: u32 = quantity.get(1).map_or(1, |digits| digits.as_str().parse().unwrap());
    let sent = |food: &str| match quantity.get(2) {
        Some(_) => part(food, amount, "g"),
        None => part(food, amount, "scrap").with(json!({"grams_per_unit": 100})),
    };
    match foods.unwrap_or(&quantity[3]) {
        "photo" => json!({"from_photo": true, "ingredients": [sent("glorp")]}),
        "halved" => json!({"said": said, "same_as": "bigos"}),
        "label" => {
            let label = usual().with(json!({"source": "user_stated", "per": "100g"}));
            json!({"said": said, "ingredients": [sent(said)]}).rated(label)
        }
        foods if foods.starts_with("copy") => {
            json!({"said": said, "same_as": earlier["log_id"], "without": foods.split(" - ").skip(1).collect::<Vec<_>>()})
        }
        foods => json!({"said": said, "ingredients": foods.split(" + ").map(sent).collect::<Vec<_>>()}),
    }
}

fn call_of(example: &str, earlier: &Value) -> Value {
    let quote = Regex::new(r"\[([^]=]*?) ?(?:= ([^]]*))?\]").unwrap();
    let between = |pattern: &str| Regex::new(pattern).unwrap().captures(example).map(|hit| hit[1].to_owned());
    let item = |hit: regex_lite::Captures| item_of(&hit[1], hit.get(2).map(|foods| foods.as_str()), earlier);
    let mut items: Vec<Value> = quote.captures_iter(example).map(item).collect();
    if let Some(answer) = between("<(.*)>") {
        items[0]["gaps"] = json!([{"kind": "missing_quantity", "answer": answer}]);
    }
    let words =
        quote.replace_all(example.trim_start_matches("+ "), "$1").replace(" <", "\n").replace(['>', '{', '}'], "");
    json!({
        "utterance": words, "items": items, "ignore": Vec::from_iter(between(r"\{(.*)\}")),
        "meal_id": example.starts_with('+').then(|| &earlier["meal"]["id"]),
    })
}

#[test]
fn each_case_decides_its_example() {
    let world = World::new();
    let name = world.add("UTC", None);
    let earlier = world
        .connect(&name)
        .commit(meal(&[plain("40 g toast", "toast", 40, "g"), plain("5 g butter", "butter", 5, "g")]));
    world
        .connect(&name)
        .commit(meal(&[item("half of 300 g bigos", "bigos", 300, "g").with(json!({"fraction": "1/2"}))]));
    let cases = cases();
    assert!(cases.len() > 60);
    let misses = cases.into_iter().filter_map(|(case, example)| {
        let stages = succeeds(world.command(&name).args(["explain", &call_of(example, &earlier).to_string()]));
        let decided: Vec<&str> = stages.lines().filter(|line| line.contains("case=")).collect();
        let is_decided = decided.iter().any(|line| line.contains(&format!("case=\"{case}\"")));
        (!is_decided).then(|| format!("{case}: {example}: {}", decided.concat()))
    });
    let misses: Vec<String> = misses.collect();
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}
