//! An argument has one name in its Rust type and in the SQL that reads it.

use std::collections::{BTreeMap, BTreeSet};

use macromcp::db::embedded::SQL;
use regex_lite::Regex;

use super::tool_list::page_actions;
use crate::support::*;

type Names = BTreeSet<String>;

/// What Rust adds to a call: an import's question, an outside service's answer, and the solver's.
const ADDED: [&str; 7] = ["question", "service", "answer", "searches", "products", "plate", "plate_after_shopping"];

const READ_BY_RUST: [&str; 7] = [
    "update_profile.food_table",
    "manage_data.path",
    "manage_data.date_order",
    "manage_data.decimal",
    "manage_data.weight_unit",
    "manage_data.from",
    "manage_data.to",
];

fn found(pattern: &str, text: &str) -> Names {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each function's body, and the functions that it calls.
fn functions() -> BTreeMap<String, (&'static str, Names)> {
    let definitions = SQL.iter().flat_map(|(_, sql)| sql.split("create function ").skip(1));
    let parted = |definition: &'static str| {
        let (name, body) = definition.split_once('(').unwrap();
        let words = body.split_inclusive('(').filter_map(|before| before.strip_suffix('('));
        let called =
            words.filter_map(|before| before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next());
        (name.to_owned(), (body, called.map(String::from).collect()))
    };
    definitions.map(parted).collect()
}

fn reached_from(tool: &str, functions: &BTreeMap<String, (&str, Names)>) -> Names {
    let (mut reached, mut waiting) = (Names::new(), vec![format!("macromcp_api.{tool}")]);
    while let Some(name) = waiting.pop() {
        if let Some((_, called)) = functions.get(&name).filter(|_| reached.insert(name.clone())) {
            waiting.extend(called.iter().cloned());
        }
    }
    reached
}

fn properties(schema: &Value) -> Names {
    let own = schema["properties"].as_object().into_iter().flatten();
    let inner = own.flat_map(|(name, property)| properties(property).into_iter().chain([name.clone()]));
    inner.chain(schema.get("items").map(properties).unwrap_or_default()).collect()
}

#[test]
fn sql_reads_every_argument_and_no_other() {
    let (functions, (_world, me)) = (functions(), diary());
    let (mut unread, mut offered) = (Vec::new(), BTreeMap::<String, Names>::new());
    for tool in me.tools().into_iter().chain(page_actions().iter().map(macromcp::tool::Tool::definition)) {
        let arguments = properties(&Value::Object((*tool.input_schema).clone()));
        let reached = reached_from(&tool.name, &functions);
        let code: String = reached.iter().map(|name| functions[name].0).collect();
        let (texts, all) = (code.split('\'').collect::<Vec<_>>(), words(&code));
        let is_quoted = |name: &str| {
            texts.iter().any(|text| !text.contains(". ") && text.contains(name) && words(text).contains(name))
        };
        // A macro's rules are its name and an ending.
        let is_joined = |name: &str| {
            name.split_once('_').is_some_and(|(stem, rule)| is_quoted(&format!("{stem}_g")) && is_quoted(rule))
        };
        // SQL takes any field of `nutrition` that is a nutrient and its unit.
        let is_nutrient = |name: &str| {
            let listed =
                |nutrient: &str| include_str!("../../../data/nutrients.csv").contains(&format!("\n{nutrient},"));
            reached.contains("micronutrients_as_given") && name.rsplit_once('_').is_some_and(|(name, _)| listed(name))
        };
        let is_read = |name: &&String| {
            is_quoted(name)
                || READ_BY_RUST.contains(&format!("{}.{name}", tool.name).as_str())
                || is_joined(name)
                || is_nutrient(name)
                || (code.contains("_record") && all.contains(name.as_str()))
        };
        unread.extend(arguments.iter().filter(|name| !is_read(name)).map(|name| format!("{}.{name}", tool.name)));
        reached.into_iter().for_each(|name| offered.entry(name).or_default().extend(arguments.clone()));
    }
    let mut unknown = Vec::new();
    for (name, arguments) in &offered {
        let read = found(r"p_args (?:->>|->|\?) '(\w+)'", functions[name].0);
        unknown.extend(
            read.difference(arguments).filter(|key| !ADDED.contains(&key.as_str())).map(|key| format!("{name}.{key}")),
        );
    }
    assert_eq!((unread, unknown), (vec![], vec![]));
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect()
}
