use crate::shapes::arguments::Figure;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Logged>(
        "log_sets",
        "Log training",
        Effect::Adds,
        "Log sets or cardio. Send only what the user said, in their unit: \"8 more\" is just reps, and the server \
continues the previous set's exercise and weight. \"3x10\" is count 3, reps 10. The server estimates kcal unless the user gave one.",
    )
}

crate::arguments! {
    struct Arguments {
        #[schemars(length(max = 200))]
        sets: Option<Vec<Set>>,
        /// A burn that the user gave for the whole workout; alone, for the day's latest
        #[schemars(range(min = 1, max = 15_000))]
        kcal: Option<f64>,
        at: Option<String>,
        request_id: Option<String>,
    }

    struct Set {
        exercise: Option<String>,
        #[schemars(range(min = 0, max = 5000))]
        reps: Option<u32>,
        /// 0 for none
        weight: Option<Figure>,
        /// kg or lb
        unit: Option<String>,
        #[schemars(range(min = 1, max = 50))]
        count: Option<u32>,
        #[schemars(range(min = 1, max = 172_800))]
        seconds: Option<f64>,
        #[schemars(range(min = 1, max = 1_000_000))]
        distance_m: Option<f64>,
        #[schemars(range(min = 0.1, max = 2880))]
        minutes: Option<f64>,
        #[schemars(range(min = 0.001, max = 1000))]
        km: Option<f64>,
        #[schemars(range(min = 0.001, max = 620))]
        miles: Option<f64>,
        #[schemars(range(min = 1, max = 10))]
        rpe: Option<f64>,
        warmup: Option<bool>,
        /// The same, for this exercise alone
        #[schemars(range(min = 1, max = 15_000))]
        kcal: Option<f64>,
    }
}

crate::replies! {
    struct Logged {
        date: String,
        say: Option<String>,
        /// As stated, or an estimate above rest; maintenance counts it
        kcal: Option<serde_json::Number>,
        /// The day's, if training raises them
        targets: Option<crate::shapes::body::Targets>,
        sets: Vec<super::Set>,
        next: Option<String>,
        replayed: Option<bool>,
    }
}
