use rmcp::model::JsonObject;
use serde_json::{Number, Value};

use crate::shapes::arguments::Figure;
use crate::shapes::body::Targets;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Logged>(
        "log_measurement",
        "Log a measurement",
        Effect::Adds,
        "Log weight, water, steps or any measurement of the body, in the user's own unit; never convert. Water adds up, so don't also \
log it as food. Steps are the day's total so far. Leave out a weight's unit if the user did.",
    )
    .prepared_by(part_two_numbers)
}

/// "142/91" would otherwise be read as a fraction.
fn part_two_numbers(arguments: &mut JsonObject) {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    let pair = arguments.get("value").and_then(Value::as_str).and_then(|text| text.split_once(['/', '⁄']));
    if let Some((upper, lower)) = pair.filter(|(upper, _)| is_number(upper)) {
        let pair = [("value".into(), upper.into()), ("diastolic".into(), lower.into())];
        arguments.extend(pair);
    }
}

crate::arguments! {
    struct Arguments {
        /// weight, water, steps, body_fat, waist, or the user's own, such as hips
        kind: String,
        value: Figure,
        /// A blood pressure's lower number
        diastolic: Option<Figure>,
        /// kg, lb, st; ml, l, fl_oz, cup, pint; cm, in
        unit: Option<String>,
        /// With st: 12 st 7 is value 12, pounds 7
        pounds: Option<Figure>,
        at: Option<String>,
        request_id: Option<String>,
    }
}

crate::replies! {
    struct Logged {
        say: Option<String>,
        /// The mean of up to seven weigh-in days of the last fortnight, in `unit`
        trend: Option<Number>,
        /// In stones and pounds
        trend_text: Option<String>,
        id: String,
        kind: String,
        value: Number,
        diastolic: Option<Number>,
        unit: String,
        pounds: Option<Number>,
        at: String,
        date: String,
        flags: Vec<String>,
        /// The day's total
        water_ml: Option<Number>,
        remaining: Option<Targets>,
        next: Option<String>,
        replayed: Option<bool>,
    }
}
