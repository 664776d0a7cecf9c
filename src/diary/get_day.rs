use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde_json::Number;

use super::replies::{Meal, Source, Totals};
use crate::mcp::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Day>(
        "get_day",
        "Show a day",
        Effect::Reads,
        "One day's meals with their ids, its totals, and how much rests on estimates. A nutrient that is absent is \
unknown, not zero; one in incomplete is undercounted. The small hours belong to the day before.",
    )
}

#[derive(JsonSchema)]
struct Arguments {
    /// today (default), yesterday or YYYY-MM-DD
    date: Option<String>,
}

crate::replies! {
    struct Quality {
        kcal_pct_by_source: BTreeMap<Source, Number>,
        kcal_pct_estimated: Number,
    }

    struct Day {
        date: String,
        totals: Totals,
        meals: Vec<Meal>,
        quality: Quality,
    }
}
