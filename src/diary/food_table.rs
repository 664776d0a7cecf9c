//! The part of `update_profile` that SQL can't do: loading the food table of the member's country.

use std::time::Duration;

use serde_json::Value;

use crate::error::Result;
use crate::food_tables::About;
use crate::settings::Settings;
use crate::tool::Call;

/// Clients give up on a call after a minute. The loading goes on.
const PATIENCE: Duration = Duration::from_secs(40);
const LOADING: &str = "A food table is being loaded, which takes a minute or two. Logging works meanwhile. \
    Send food_table again later to hear how it went.";

pub async fn update(settings: Settings, call: Call<'_>, arguments: Value) -> Result<Value> {
    let mut reply = call.run(&arguments).await?;
    let table = reply["settings"]["country"].as_str().and_then(About::of_country);
    let is_at_hand = table.as_ref().is_some_and(|table| table.bundled().is_some());
    if arguments["food_table"] != true && !(arguments.get("country").is_some() && is_at_hand) {
        return Ok(reply);
    }
    let outcome = match table {
        None => "There is no food table for the user's country, so USDA's foods go on being used.".into(),
        Some(table) if table.is_added(call.database).await? => format!("{} is loaded already.", table.title),
        Some(table) => loaded(table, settings).await,
    };
    reply["next"] = format!("{} {outcome}", reply["next"].as_str().unwrap_or_default()).trim_start().into();
    Ok(reply)
}

async fn loaded(table: About, settings: Settings) -> String {
    let done = format!("Tell the user that new entries now use their country's foods, from {}", table.credit_line());
    let loading = tokio::spawn(async move { table.load(&settings).await });
    match tokio::time::timeout(PATIENCE, loading).await.map(|ended| ended?) {
        Ok(Ok(true)) => done,
        Ok(Ok(false)) | Err(_) => LOADING.into(),
        Ok(Err(cause)) => format!("Tell the user that the food table was not loaded. {cause}"),
    }
}
