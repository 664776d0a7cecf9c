use anyhow::{Context, Result};
use serde_json::Value;
use sqlx::PgConnection;

use super::{call, plain, say};
use crate::db::{Caller, Database, Ending, Span};
use crate::diary;
use crate::kitchen;
use crate::settings::Settings;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Arguments {
    #[arg(value_enum, default_value_t = Explained::LogFood)]
    tool: Explained,
    /// The call's arguments as a JSON object, or - to read them from standard input
    json: String,
}

#[derive(clap::ValueEnum, Clone, Copy)]
#[value(rename_all = "snake_case")]
enum Explained {
    /// What each stage makes of the words and items
    LogFood,
    /// The scores of each meal's best dishes, of which the lowest wins
    PlanMeal,
}

pub async fn run(settings: &Settings, arguments: Arguments) -> Result<()> {
    let (tool, function) = match arguments.tool {
        Explained::LogFood => (diary::log_food::tool(), "explain"),
        Explained::PlanMeal => (kitchen::plan_meal::tool(), "explain_plan"),
    };
    let checked = tool.checked(call::parsed(&call::text_of(arguments.json)?)?)?;
    let explain = async |connection: &mut PgConnection| {
        let member = Caller::of(settings).enter(connection).await?;
        anyhow::Ok(Ending::RollBack(member.call(connection, function, &checked).await?))
    };
    let stages = Database::new(settings).transaction(Span::Call, explain).await?;
    for stage in stages.as_array().context("The stages are not a list")? {
        say(plain(&stage["stage"]));
        for row in stage["rows"].as_array().into_iter().flatten() {
            say(format!("  {}", one_line(row)));
        }
    }
    say("Nothing was stored.");
    Ok(())
}

fn one_line(row: &Value) -> String {
    let Some(fields) = row.as_object() else { return plain(row) };
    fields.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}
