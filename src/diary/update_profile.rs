use schemars::JsonSchema;
use serde_json::Number;

use crate::mcp::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Updated>(
        "update_profile",
        "Change settings",
        Effect::Overwrites,
        "Change the user's settings, only when they ask; returns them all. Past entries never move.",
    )
}

#[derive(JsonSchema)]
struct Arguments {
    /// IANA name
    timezone: Option<String>,
    /// When a day starts; default 4
    #[schemars(range(min = 0, max = 23))]
    rollover_hour: Option<u8>,
    /// Doubts worth less are not asked about; default 50
    #[schemars(range(min = 0, max = 5000))]
    materiality_kcal: Option<f64>,
    /// Confirm every log and removal
    always_confirm: Option<bool>,
}

crate::replies! {
    struct Settings {
        timezone: String,
        rollover_hour: Number,
        materiality_kcal: Number,
        always_confirm: bool,
    }

    struct Updated {
        settings: Settings,
    }
}
