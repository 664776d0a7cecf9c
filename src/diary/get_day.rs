use serde_json::Number;

use crate::shapes::body::{DayStatus, EatingWindow, Limit, Measurement, Note, Targets, Week};
use crate::shapes::diary::{Meal, Quality, Reading, Totals, Warning};
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Day>(
        "get_day",
        "Show a day",
        Effect::Reads,
        "One day's meals with their ids, its totals, what remains of its targets and limits, its eating window, measurements, and the user's notes. A nutrient that is absent is \
unknown, not zero; one in incomplete is at least that. The small hours belong to the day before. pending drafts are not \
logged: ask, then commit_log or remove_entry.",
    )
}

crate::arguments! {
    struct Arguments {
        /// today (default), yesterday or YYYY-MM-DD
        date: Option<String>,
        include: Option<Vec<Extra>>,
    }

    enum Extra {
        Removed,
        Warnings,
    }
}

crate::replies! {
    struct Removed {
        id: String,
        name: String,
        kcal: Option<Number>,
    }

    struct OpenProblem {
        code: String,
        question: Option<String>,
        readings: Option<Vec<Reading>>,
    }

    struct Pending {
        staging_id: String,
        utterance: String,
        date: String,
        kcal: Number,
        foods: String,
        problems: Option<Vec<OpenProblem>>,
        /// It cannot be committed as it is
        is_blocked: Option<bool>,
        /// The housemate who shared it
        from: Option<String>,
    }

    struct Planned {
        /// For same_as
        id: String,
        plan_id: String,
        date: String,
        meal_type: String,
        name: String,
        food_id: Option<String>,
        origin: String,
        servings: Number,
        grams: Option<Number>,
        totals: Totals,
        eaten: bool,
        /// It goes against an allergy or a diet
        warning: Option<String>,
    }

    struct Day {
        say: String,
        date: String,
        status: Option<DayStatus>,
        totals: Totals,
        targets: Targets,
        /// Negative when over
        remaining: Targets,
        limits: Option<Vec<Limit>>,
        /// With a weekly budget
        week: Option<Week>,
        /// get_profile has it
        check_in_due: Option<bool>,
        eating_window: Option<EatingWindow>,
        water_ml: Number,
        water_fl_oz: Option<Number>,
        steps: Option<Number>,
        meals: Vec<Meal>,
        /// Kept meals, in no total
        planned: Option<Vec<Planned>>,
        /// Drafts, in no total
        pending: Option<Vec<Pending>>,
        /// Only the latest 20 are listed
        pending_count: Option<Number>,
        removed: Option<Vec<Removed>>,
        warnings: Option<Vec<Warning>>,
        measurements: Vec<Measurement>,
        quality: Quality,
        notes: Vec<Note>,
    }
}
