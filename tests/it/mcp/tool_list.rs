//! The tool list as a model meets it.

use std::fmt::Write;

use crate::support::*;

fn tools() -> Vec<Value> {
    Home::new().member().tools().iter().map(|tool| json!(tool)).collect()
}

pub fn page_actions() -> Vec<macromcp::tool::Tool> {
    use macromcp::{diary, kitchen};
    [diary::page_actions::shared(), diary::page_actions::all(), kitchen::page_actions::all()]
        .into_iter()
        .flatten()
        .collect()
}

fn each_schema(schema: &Value, path: &str, visit: &mut impl FnMut(&str, &Value, bool), is_required: bool) {
    visit(path, schema, is_required);
    let (schema, path) = schema.get("items").map_or((schema, path.into()), |items| (items, format!("{path}[]")));
    for (name, child) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        each_schema(child, format!("{path}.{name}").trim_start_matches('.'), visit, is_required);
    }
}

#[test]
fn every_definition_is_as_released() {
    for mut tool in tools() {
        // A card's address changes with its code.
        tool.as_object_mut().unwrap().remove("_meta");
        insta::assert_snapshot!(tool["name"].text(), format!("{tool:#}"), "tools/list");
    }
}

#[test]
fn the_catalogue_fits_its_budget_and_every_client() {
    let tools = tools();
    let read_by_models: Value =
        tools.iter().map(|tool| json!([tool["name"], tool["description"], tool["inputSchema"]])).collect();
    assert!(tools.len() <= 25 && read_by_models.to_string().len() < 36_000);
    for tool in &tools {
        assert!(
            tool["inputSchema"].to_string().len() < 5000 && tool["description"].text().len() < 2048,
            "{}",
            tool["name"]
        );
        assert!(tool["title"].is_string() && tool["annotations"].as_object().unwrap().len() == 5);
        let mut is_plain = |path: &str, schema: &Value, _| {
            assert!(
                schema["type"].is_string() && (schema["type"] != "array" || schema["items"]["type"].is_string()),
                "{path}"
            );
            assert!(
                ["$ref", "$defs", "anyOf", "oneOf", "allOf", "format"].iter().all(|key| schema.get(key).is_none()),
                "{path}"
            );
        };
        each_schema(&tool["inputSchema"], "", &mut is_plain, true);
        each_schema(&tool["outputSchema"], "", &mut is_plain, true);
    }
}

#[test]
fn toolsets_choose_the_tools() {
    let home = Home::new();
    let mut command = home.command();
    command.env("MACROMCP_TOOLSETS", "kitchen");
    assert!(Member::start(command).tools().iter().all(|tool| tool.name != "log_food"));
}

fn type_of(schema: &Value) -> String {
    match (schema["enum"].as_array(), schema.get("items")) {
        (Some(members), _) => {
            members.iter().map(|member| format!("`{}`", member.text())).collect::<Vec<_>>().join(", ")
        }
        (_, Some(items)) => format!("list of {}", type_of(items)),
        _ => schema["type"].text().into(),
    }
}

fn reference(tools: &[Value]) -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Tool reference\n\nGenerated from the server's tool list by `UPDATE_DOCS=1 cargo test tool_list`. `*` marks a required \
         argument.\n[Conventions](conventions.md) covers times, numbers, errors and limits.\n",
    );
    for tool in tools {
        writeln!(
            page,
            "\n## `{}`\n\n{}\n\n| Argument | Type | |\n|---|---|---|",
            tool["name"].text(),
            tool["description"].text().replace('\n', "\n\n")
        )?;
        let mut rows = Vec::new();
        let mut row = |path: &str, schema: &Value, is_required: bool| {
            let (star, about) =
                (if is_required { "*" } else { "" }, schema["description"].as_str().unwrap_or_default());
            rows.push(format!("| `{path}`{star} | {} | {about} |", type_of(schema)));
        };
        each_schema(&tool["inputSchema"], "", &mut row, true);
        let fields: Vec<String> =
            tool["outputSchema"]["properties"].as_object().unwrap().keys().map(|name| format!("`{name}`")).collect();
        writeln!(page, "{}\n\nResult: {}.", rows[1..].join("\n"), fields.join(", "))?;
    }
    Ok(page)
}

#[test]
fn the_tool_reference_is_current() {
    assert_generated("docs/tools.md", &reference(&tools()).unwrap());
}

pub fn assert_generated(file: &str, wanted: &str) {
    let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, wanted).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == wanted,
        "{file} is out of date: run this test with UPDATE_DOCS=1"
    );
}

fn typescript(schema: &Value) -> String {
    let field = |(name, field): (&String, &Value)| {
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        format!("{name}{}: {}", if is_required { "" } else { "?" }, typescript(field))
    };
    match (schema["enum"].as_array(), schema["properties"].as_object(), schema["type"].text()) {
        (Some(members), ..) => members.iter().map(Value::to_string).collect::<Vec<_>>().join(" | "),
        (_, Some(fields), _) => format!("{{ {} }}", fields.iter().map(field).collect::<Vec<_>>().join("; ")),
        (.., "array") => format!("Array<{}>", typescript(&schema["items"])),
        (.., "object") => format!("Record<string, {}>", typescript(&schema["additionalProperties"])),
        (.., plain) => plain.into(),
    }
}

/// So that tsc fails when a card reads a field that its tool does not return.
#[test]
fn the_cards_result_types_are_current() {
    let line = |tool: &Value| format!("  {}: {};\n", tool["name"].text(), typescript(&tool["outputSchema"]));
    let actions = page_actions().into_iter().map(|action| json!(action.definition()));
    let types: String = tools().into_iter().chain(actions).map(|tool| line(&tool)).collect();
    let note = "// Generated from the tools' output schemas by `UPDATE_DOCS=1 cargo test tool_list`.";
    assert_generated("src/cards/web/results.d.ts", &format!("{note}\nexport interface Results {{\n{types}}}\n"));
}
