use crate::shapes::diary::{DaySummary, Totals};
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Removal>(
        "remove_entry",
        "Remove or restore an entry",
        Effect::Overwrites,
        "Take a log, meal, measurement, set or note out of every total, or retire a saved food, recipe or batch (its logs stay), or drop a plan or a draft; restore undoes it. To undo a correction, restore the log that it replaced. For one item of a log use supersede_log. \
On needs_confirmation, ask the user, then repeat the call with confirm_token.",
    )
}

crate::arguments! {
    struct Arguments {
        id: String,
        restore: Option<bool>,
        confirm_token: Option<String>,
    }
}

crate::replies! {
    enum Status {
        Removed,
        Restored,
        NeedsConfirmation,
        Declined,
    }

    struct Removal {
        status: Status,
        say: Option<String>,
        id: String,
        question: Option<String>,
        next: Option<String>,
        confirm_token: Option<String>,
        /// Of what this call removes or restores
        totals: Option<Totals>,
        day: Option<DaySummary>,
    }
}
