use crate::shapes::arguments::Quote;
use crate::shapes::diary::Entry;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Entry>(
        "commit_log",
        "Confirm a draft",
        Effect::AddsOnce,
        "Log a draft from log_food or supersede_log exactly as it was shown. Safe to repeat. If the user's reply changes \
anything, resend the meal instead. A draft lasts 24 hours.",
    )
}

crate::arguments! {
    struct Arguments {
        staging_id: String,
        /// Codes of the problems that the user was asked about and accepts as drafted, e.g. open_gap, duplicate
        accept: Option<Vec<String>>,
        /// Or the id of the reading that they chose
        reading: Option<String>,
        /// The user's reply, verbatim; required with either
        user_said: Option<Quote>,
    }
}
