//! The shape of the code: its layers, its lines, and no knowledge inside it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use macromcp::db::embedded::SQL;
use regex_lite::Regex;

use crate::mcp::tool_list::assert_generated;
use crate::support::*;

/// Lowest first. A module may use only those in earlier rows.
const RUST_LAYERS: [&[&str]; 11] = [
    &["decimal", "error", "net", "places", "text"],
    &["random"],
    &["settings"],
    &["db"],
    &["tool", "replies", "arguments", "food_tables"],
    &["shapes"],
    &["body", "diary", "foods", "kitchen", "training", "transfer"],
    &["cards", "keeping"],
    &["mcp"],
    &["http", "app"],
    &["cli", "lib", "main"],
];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The files of the numbered folders, without their comments and strings.
fn sql_code() -> Vec<(&'static str, String)> {
    let prose = Regex::new(r"--.*|'[^']*'").unwrap();
    let layered = SQL.iter().filter(|(path, _)| path["sql/".len()..].starts_with(char::is_numeric));
    layered.map(|(path, sql)| (*path, prose.replace_all(sql, "").into_owned())).collect()
}

fn layer_of(path: &str) -> &str {
    path.split('/').nth(1).unwrap()
}

/// A file's layer, and in intake its stage. What has no number there runs the stages, so it sorts after them.
fn rank_of(path: &str) -> (&str, &str) {
    let stage = path.split('/').nth(2).filter(|_| layer_of(path) == "09_intake").unwrap_or_default();
    (layer_of(path), if stage.starts_with(char::is_alphabetic) { "last" } else { stage })
}

#[test]
fn rust_modules_use_only_lower_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let rank = |module: &str| RUST_LAYERS.iter().position(|layer| layer.contains(&module)).expect(module);
    let used_module = Regex::new(r"crate::(\w+|\{)").unwrap();
    for file in files_under(&source).iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        for used in used_module.captures_iter(&std::fs::read_to_string(file).unwrap()) {
            let is_own = &used[1] == top || (top, &used[1]) == ("tool", "replies");
            assert!(is_own || rank(&used[1]) < rank(top), "{} uses {}", file.display(), &used[1]);
        }
    }
}

#[test]
fn the_importers_modules_form_no_circle() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/transfer/import");
    let path = Regex::new(r"use (?:super|crate::transfer::import)::(\{[^}]*|\w+)").unwrap();
    let mut uses: HashMap<String, Vec<String>> = HashMap::new();
    for file in files_under(&folder) {
        let module =
            file.strip_prefix(&folder).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let source = std::fs::read_to_string(&file).unwrap();
        let lists = path.captures_iter(&source).map(|found| found[1].trim_start_matches('{').to_owned());
        uses.entry(module.into())
            .or_default()
            .extend(lists.flat_map(|list| list.split(", ").map(String::from).collect::<Vec<_>>()));
    }
    assert!(uses["table"].contains(&"grid".into()));
    while let Some(leaf) = uses.keys().find(|module| uses[*module].iter().all(|used| !uses.contains_key(used))).cloned()
    {
        uses.remove(&leaf);
    }
    assert_eq!(uses.keys().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn sql_defines_each_function_once_and_calls_only_downward() {
    let code = sql_code();
    let (definition, call) =
        (Regex::new(r"create (?:function|view|aggregate) ([\w.]+)").unwrap(), Regex::new(r"([\w.]+)\(").unwrap());
    let mut homes = HashMap::new();
    for (path, sql) in &code {
        for name in definition.captures_iter(sql) {
            assert_eq!(homes.insert(name[1].to_owned(), *path), None, "{} is defined twice", &name[1]);
        }
    }
    assert!(homes.len() > 300);
    let upward = code.iter().flat_map(|(path, sql)| {
        let called = call.captures_iter(sql).filter_map(|name| homes.get_key_value(&name[1]));
        called.filter(|(_, home)| rank_of(home) > rank_of(path)).map(move |(name, _)| format!("{path} calls {name}"))
    });
    assert_eq!(upward.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_stages_that_read_words_see_tokens() {
    let token = Regex::new(r"\b(scene_)?token\b").unwrap();
    let readers = ["references", "02_read", "03_anchor", "04_evidence", "08_account", "types", "pipeline", "explain"];
    let stages = sql_code().into_iter().filter(|(path, _)| layer_of(path) == "09_intake");
    let strays = stages.filter(|(path, sql)| !readers.iter().any(|stage| path.contains(stage)) && token.is_match(sql));
    assert_eq!(strays.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_decide_reads_the_members_threshold() {
    let stages = sql_code().into_iter().filter(|(path, _)| layer_of(path) == "09_intake");
    let readers = stages.filter(|(_, sql)| sql.contains("materiality_kcal")).map(|(path, _)| path);
    assert_eq!(readers.collect::<Vec<_>>(), ["sql/09_intake/10_decide.sql"]);
}

#[test]
fn no_function_of_intake_has_over_20_conditions() {
    let function = Regex::new(r"(?s)create function (\w+).*?\$\$(.*?)\$\$").unwrap();
    let word = Regex::new(r"\b(end if|between|if|elsif|when|while|and|or)\b").unwrap();
    let weight = |word: &str| match word {
        "end if" => 0,
        "between" => -1,
        _ => 1,
    };
    let mut tangled = Vec::new();
    for (_, sql) in sql_code().iter().filter(|(path, _)| ["03_language", "09_intake"].contains(&layer_of(path))) {
        let conditions = |body: &str| word.find_iter(body).map(|hit| weight(hit.as_str())).sum::<i32>();
        tangled.extend(function.captures_iter(sql).filter(|hit| conditions(&hit[2]) > 20).map(|hit| hit[1].to_owned()));
    }
    assert_eq!(tangled, [""; 0]);
}

#[test]
fn sql_keeps_to_120_columns() {
    let lines = SQL.iter().flat_map(|(path, sql)| sql.lines().zip(1..).map(move |(line, number)| (path, number, line)));
    let long =
        lines.filter(|(.., line)| line.chars().count() > 120).map(|(path, number, _)| format!("{path}:{number}"));
    assert_eq!(long.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_function_holds_a_foods_name_or_a_word_of_a_language() {
    let world = World::new();
    let check = include_str!("words_in_code.sql");
    assert_eq!(world.sql(check), "");
    world.sql(
        "create function macromcp_logic.slip(p_word text) returns boolean language sql
         as $$ select p_word = 'banana' or p_word ~ '^(ohne|skipped)$' $$",
    );
    assert_eq!(world.sql(check), "slip: banana ohne skipped");
    for (body, found) in [
        ("p_word ilike '%milk chocolate%'", "slip: chocolate"),
        ("p_word in ('x y', 'fried rice')", "slip: rice"),
        ("'peanut butter' = p_word", "slip: butter peanut"),
        ("case p_word when 'banana split' then true end", "slip: banana split"),
        ("strpos(lower(p_word), 'ohne zucker') > 0", "slip: ohne zucker"),
        ("p_word ~ ('^' || 'a banana$')", "slip: banana"),
        ("format('Have a banana, %s.', p_word) is null", ""),
    ] {
        world.sql(&format!(
            "create or replace function macromcp_logic.slip(p_word text) returns boolean language sql as $$ select {body} $$"
        ));
        assert_eq!(world.sql(check), found, "{body}");
    }
}

#[test]
fn every_tolerance_is_named_in_its_file_and_used() {
    let call = Regex::new(r"tolerance\('(\w+)'\)").unwrap();
    let used: BTreeSet<String> =
        SQL.iter().flat_map(|(_, sql)| call.captures_iter(sql)).map(|found| found[1].into()).collect();
    let mut file = csv::Reader::from_reader(&include_bytes!("../../../data/tolerances.csv")[..]);
    let named: BTreeSet<String> = file.records().map(|line| line.unwrap()[0].into()).collect();
    assert_eq!(used.symmetric_difference(&named).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_schema_snapshot_is_current() {
    assert_generated("docs/contributing/schema.txt", &World::new().sql(include_str!("schema.sql")));
}
