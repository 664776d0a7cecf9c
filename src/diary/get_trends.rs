use schemars::JsonSchema;
use serde_json::Number;

use super::replies::Totals;
use crate::mcp::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Trends>(
        "get_trends",
        "Show trends",
        Effect::Reads,
        "Totals and daily averages over a range, by default the last 7 days. Averages cover logged days only and leave \
out an unfinished today. Quote these; never average days yourself.",
    )
}

#[derive(JsonSchema)]
struct Arguments {
    /// YYYY-MM-DD, today or yesterday; both ends count
    from: Option<String>,
    to: Option<String>,
    /// At most 100 periods
    by: Option<Span>,
    /// Count only foods whose names hold these words
    food: Option<String>,
}

crate::replies! {
    enum Span {
        Day,
        Week,
        Month,
    }

    struct Period {
        from: String,
        to: String,
        days_logged: Number,
        totals: Totals,
        average: Option<Totals>,
    }

    struct Food {
        /// The foods that were counted
        names: Vec<String>,
        days_eaten: Number,
        grams: Option<Number>,
    }

    struct Trends {
        from: String,
        to: String,
        by: Span,
        days: Number,
        days_logged: Number,
        /// Days up to today with nothing logged
        days_missing: Number,
        food: Option<Food>,
        totals: Totals,
        average: Option<Totals>,
        periods: Vec<Period>,
    }
}
