//! Reads what a phone posts: Health Auto Export's JSON, or the small shape for automations.

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::db::{self, Caller, Database};
use crate::error::{Error, Result};
use crate::shapes::arguments::Figure;
use crate::tool;

pub const MAX_BYTES: usize = 10 << 20;
/// Health Auto Export's names and ours. It sends water by the day, which would count beside an export's glasses.
const METRICS: [(&str, &str); 4] = [
    ("step_count", "steps"),
    ("weight_body_mass", "weight"),
    ("body_fat_percentage", "body_fat"),
    ("waist_circumference", "waist"),
];

#[derive(Default, Serialize)]
struct Sample {
    kind: &'static str,
    /// In place of `at`, where there is no time. With neither it is now.
    day: Option<String>,
    at: Option<String>,
    is_utc: bool,
    value: f64,
    unit: Option<String>,
    source: Option<String>,
    /// Of steps: they are the day's so far, whatever the time.
    is_total: bool,
}

#[derive(Deserialize)]
struct Export {
    #[serde(default)]
    metrics: Vec<Metric>,
}

/// Other metrics have points of other shapes.
#[derive(Deserialize)]
struct Metric {
    name: String,
    units: Option<String>,
    #[serde(default)]
    data: Vec<Value>,
}

#[derive(Deserialize)]
struct Point {
    date: String,
    qty: f64,
    source: Option<String>,
}

crate::arguments! {
    struct Reading {
        date: Option<String>,
        steps: Option<Figure>,
        weight: Option<Figure>,
        weight_unit: Option<String>,
        body_fat: Option<Figure>,
    }
}

/// A phone writes the time by its own settings, so with or without AM and PM, and with any kind of space.
fn dated(text: &str) -> Result<Sample> {
    let plain = text.split_whitespace().collect::<Vec<_>>().join(" ").replacen('T', " ", 1);
    if let Ok(day) = NaiveDate::parse_from_str(&plain, "%F") {
        return Ok(Sample { day: Some(day.to_string()), ..Sample::default() });
    }
    let clock_in = |format: &str| {
        let with_offset = DateTime::parse_from_str(&plain, &format!("{format} %#z")).map(|moment| moment.naive_local());
        with_offset.or_else(|_| NaiveDateTime::parse_from_str(&plain, format)).ok()
    };
    let clock = ["%F %T%.f", "%F %R", "%F %I:%M:%S %p"].into_iter().find_map(clock_in).ok_or_else(|| {
        Error::invalid(format!("date: {text:.40} is not like 2026-03-14 or 2026-03-14T07:30:00+01:00."))
    })?;
    Ok(Sample { at: Some(clock.to_string()), is_utc: plain.ends_with('Z'), ..Sample::default() })
}

fn of_export(data: Value, ignored: &mut Vec<String>) -> Result<Vec<Sample>> {
    let misshapen = |cause| Error::invalid(format!("This is not Health Auto Export's JSON: {cause}."));
    let mut samples = Vec::new();
    for Metric { name, units, data } in serde_json::from_value::<Export>(data).map_err(misshapen)?.metrics {
        let Some((_, kind)) = METRICS.iter().find(|(theirs, _)| *theirs == name) else {
            ignored.push(name);
            continue;
        };
        for point in data {
            let Point { date, qty: value, source } = serde_json::from_value(point).map_err(misshapen)?;
            samples.push(Sample { kind, value, unit: units.clone(), source, ..dated(&date)? });
        }
    }
    Ok(samples)
}

fn of_reading(mut given: Map<String, Value>) -> Result<Vec<Sample>> {
    // A count has no decimals, so in text a mark before three digits parts its thousands.
    if let Some(Value::String(steps)) = given.get_mut("steps")
        && steps.split(|sign: char| !sign.is_ascii_digit()).skip(1).all(|group| group.len() == 3)
    {
        steps.retain(|sign| !(sign.is_whitespace() || ".,'’".contains(sign)));
    }
    let reading = tool::checked_as::<Reading>(given)?;
    let mut samples = Vec::new();
    for kind in ["steps", "weight", "body_fat"] {
        let Some(value) = reading[kind].as_f64() else { continue };
        let unit = reading["weight_unit"].as_str().filter(|_| kind == "weight").map(String::from);
        let when = reading["date"].as_str().map(dated).transpose()?.unwrap_or_default();
        samples.push(Sample { kind, value, unit, is_total: true, ..when });
    }
    if samples.is_empty() {
        return Err(Error::invalid("There is no steps, weight or body_fat in this."));
    }
    Ok(samples)
}

/// All of it, or none. The reply says how many measurements were new, and which metrics are not kept.
pub async fn store(database: &Database, caller: &Caller, body: &[u8]) -> Result<Value> {
    let unreadable = |cause| Error::invalid(format!("The body is not a JSON object, or a list of them: {cause}."));
    let mut post: Value =
        serde_json::from_str(&crate::text::decoded(body).replace("\\u0000", "")).map_err(unreadable)?;
    let mut ignored = Vec::new();
    let samples = match post.get_mut("data") {
        Some(data) => of_export(data.take(), &mut ignored)?,
        None => {
            let readings: Vec<_> =
                serde_json::from_value(if post.is_array() { post } else { json!([post]) }).map_err(unreadable)?;
            readings.into_iter().map(of_reading).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
        }
    };
    if let Some(Sample { kind, value, .. }) = samples.iter().find(|sample| !(0.0..1e6).contains(&sample.value)) {
        return Err(Error::invalid(format!("{kind}: {value} is not possible.")));
    }
    let mut reply = database.call(caller, "post_measurements", &json!({"samples": samples}), db::unchecked).await?;
    reply["ignored"] = ignored.into();
    Ok(reply)
}
