//! Replays the conversations in the manual.
//!
//! A comment holds a call: `$-3` in it is three days ago, and `"$/a/0"` is that part of the latest reply to have it. What
//! Claude then says is pieces of the reply between `…`, or, "from the figures", has only the reply's numbers.

use regex_lite::{Captures, Regex};

use crate::support::*;

fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(members) => members.iter().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().filter(|word| *word != ">").collect::<Vec<_>>().join(" ")
}

/// The parts of what Claude says that the reply does not bear out.
fn untrue(words: &str, is_from_figures: bool, reply: &Value) -> Vec<String> {
    let (words, leaves) = (one_line(words), leaves(reply));
    if is_from_figures {
        let is_given = |number: &str| leaves.iter().any(|leaf| leaf.as_f64().map(f64::abs) == number.parse().ok());
        let numbers = Regex::new(r"\d+(,\d{3})*(\.\d+)?").unwrap();
        return numbers
            .find_iter(&words)
            .map(|found| found.as_str().replace(',', ""))
            .filter(|number| !is_given(number))
            .collect();
    }
    let is_said =
        |piece: &&str| leaves.iter().filter_map(|leaf| leaf.as_str()).any(|text| one_line(text).contains(piece));
    words.split('…').map(str::trim).filter(|piece| !is_said(piece)).map(String::from).collect()
}

/// Returns how many of Claude's turns it checked.
fn replay(page: &str) -> usize {
    let world = World::new();
    let me = world.member_in("America/New_York");
    let today: chrono::NaiveDate = me.day("today")["date"].text().parse().unwrap();
    let step =
        Regex::new(r"(?m)^<!-- (\w+) (\{.*\}) -->|^> \*\*Claude(:\*\*|\*\*, from the figures:)(.*(?:\n> [^*].*)*)")
            .unwrap();
    let placeholder = Regex::new(r#"\$-(\d+)|"\$(/[^"]*)""#).unwrap();
    let (mut replies, mut turns) = (Vec::<Value>::new(), 0);
    for found in step.captures_iter(page) {
        let Some(tool) = found.get(1) else {
            let reply = replies.last().unwrap();
            assert_eq!(untrue(&found[4], found[3].contains("figures"), reply), [""; 0], "{reply}");
            turns += 1;
            continue;
        };
        let arguments = placeholder.replace_all(&found[2], |place: &Captures| match place.get(1) {
            Some(days) => (today - chrono::Days::new(days.as_str().parse().unwrap())).to_string(),
            None => replies.iter().rev().find_map(|reply| reply.pointer(&place[2])).unwrap().to_string(),
        });
        replies.push(me.call(tool.as_str(), serde_json::from_str(&arguments).unwrap()));
    }
    turns
}

#[test]
fn the_guide_and_the_readme_say_what_the_server_says() {
    for page in [include_str!("../../../README.md"), include_str!("../../../docs/guide.md")] {
        let page = page.replace("\r\n", "\n");
        assert_eq!(replay(&page), page.matches("**Claude").count().max(1));
    }
}

#[test]
fn words_or_figures_that_the_reply_lacks_are_noticed() {
    let reply = json!({"say": "Logged rice, 205 kcal.", "totals": {"kcal": 1205.5}});
    assert_eq!(untrue("Logged rice, … 206 kcal.", false, &reply), ["206 kcal."]);
    assert_eq!(untrue("That is 1,205.5 kcal of 2,000.", true, &reply), ["2000"]);
}
