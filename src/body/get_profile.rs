use std::collections::BTreeMap;

use serde_json::Number;

use super::goal::Goal;
use crate::shapes::arguments::{Figure, Positive};
use crate::shapes::body::{Limit, Measurement, ScheduledTarget, Targets, Week};
use crate::shapes::diary::Settings;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Profile>(
        "get_profile",
        "Show profile and weight",
        Effect::Reads,
        "Settings, targets, the week's energy budget, weight, blood pressure and other measurements (from, to), maintenance calories \
(quote best, with its range), progress (\"why am I not losing?\") and the goal: when it will be reached, and in check_in whether calories should change. \
Where missing is given, say what is needed; never estimate it yourself.",
    )
}

crate::arguments! {
    struct Arguments {
        from: Option<String>,
        to: Option<String>,
        /// A weight to give the date for, in place of the goal's
        reach: Option<Positive>,
        weight_unit: Option<String>,
        /// With st
        pounds: Option<Figure>,
    }
}

crate::replies! {
    struct WeighIn {
        id: String,
        date: String,
        value: Number,
        text: Option<String>,
        trend: Number,
        flags: Vec<String>,
    }

    struct Weight {
        trend: Option<Number>,
        latest: Option<Number>,
        latest_date: Option<String>,
        /// Stones are decimal, and in stones and pounds in each text
        unit: Option<String>,
        per_week: Option<Number>,
        trend_text: Option<String>,
        latest_text: Option<String>,
        per_week_text: Option<String>,
        /// Without from, the last 90 weigh-in days
        history: Vec<WeighIn>,
    }

    struct Formula {
        kcal: Option<Number>,
        bmr: Option<Number>,
        activity_factor: Option<Number>,
        training_kcal: Option<Number>,
        workings: Option<String>,
        missing: Option<Vec<String>>,
    }

    struct Observed {
        kcal: Option<Number>,
        low: Option<Number>,
        high: Option<Number>,
        days: Number,
        workings: Option<String>,
        missing: Option<Vec<String>>,
    }

    struct Best {
        kcal: Option<Number>,
        low: Option<Number>,
        high: Option<Number>,
        /// How much the diary counts beside the formula
        diary_pct: Option<Number>,
        workings: Option<String>,
        missing: Option<Vec<String>>,
    }

    struct Series {
        kind: String,
        unit: String,
        latest: Number,
        latest_date: String,
        change: Option<Number>,
        since: Option<String>,
        /// Without from, the last 12
        history: Vec<Measurement>,
    }

    struct PressureReading {
        id: String,
        date: String,
        at: String,
        systolic: Number,
        diastolic: Number,
        trend: String,
    }

    struct BloodPressure {
        say: String,
        latest: String,
        latest_date: String,
        /// The mean of the seven days up to the latest
        trend: String,
        /// Of the history
        average: String,
        /// Without from, the last 90 readings
        history: Vec<PressureReading>,
    }

    struct Maintenance {
        best: Best,
        formula: Formula,
        observed: Observed,
    }

    struct Profile {
        settings: Settings,
        /// Today's
        targets: Targets,
        target_rules: Option<BTreeMap<String, String>>,
        target_schedule: Vec<ScheduledTarget>,
        limits: Option<Vec<Limit>>,
        week: Option<Week>,
        goal: Option<Goal>,
        weight: Weight,
        /// How the weight is moving, and why
        progress: String,
        blood_pressure: Option<BloodPressure>,
        measurements: Option<Vec<Series>>,
        maintenance: Maintenance,
    }
}
