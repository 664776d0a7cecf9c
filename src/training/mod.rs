//! Training: sets, workouts and records.

mod get_training;
mod log_sets;

use serde_json::Number;

pub fn tools() -> Vec<crate::tool::Tool> {
    vec![log_sets::tool(), get_training::tool()]
}

crate::replies! {
    struct Set {
        id: String,
        date: Option<String>,
        exercise: String,
        reps: Option<Number>,
        weight: Option<Number>,
        unit: Option<String>,
        seconds: Option<Number>,
        distance_m: Option<Number>,
        /// Its share of a stated burn
        kcal: Option<Number>,
        rpe: Option<Number>,
        warmup: bool,
        /// weight_jump or personal_record, as judged when it was logged
        flags: Vec<String>,
    }
}
