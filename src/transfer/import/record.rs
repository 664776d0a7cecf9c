//! One thing to store, as the table `import_rows` takes it, or the reason why a row gives none.

use chrono::{NaiveDate, NaiveDateTime};
use serde::Serialize;

pub enum Trouble {
    /// Reported by its line.
    Bad(String),
    /// Sound, but nothing to import. These are counted by what they are.
    LeftOut(String),
    /// Ends the import.
    Stop(String),
}

pub type Read<T> = Result<T, Trouble>;
/// The diary's day, and the time on the clock if there is one.
pub type When = (NaiveDate, Option<NaiveDateTime>);

/// The line, then the fields below.
pub const TABLE: &str = "import_rows (line, kind, log_date, wall, zone, name, amount, unit, grams, meal, meal_type, note, \
    estimated, incomplete, carbs_basis, kcal, protein_g, carbs_g, fat_g, fiber_g, sugar_g, alcohol_g, polyols_g, \
    is_in_kj, micronutrients, pounds, ounces, body_mass, reps, seconds, distance, distance_unit, rpe, warmup)";

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Record {
    /// `food`, `set`, a kind of measurement, or `named` for one of the member's own.
    pub kind: &'static str,
    pub log_date: String,
    pub wall: Option<String>,
    pub zone: Option<String>,
    pub name: Option<String>,
    pub amount: Option<f64>,
    pub unit: Option<String>,
    pub grams: Option<f64>,
    pub meal: Option<String>,
    pub meal_type: Option<&'static str>,
    pub note: Option<String>,
    pub estimated: bool,
    pub incomplete: Option<String>,
    pub carbs_basis: Option<String>,
    /// Of the whole amount: kcal, protein, carbs, fat, fibre, sugar, alcohol and polyols. A set may have its burn.
    pub nutrients: [Option<f64>; 8],
    pub is_in_kj: bool,
    /// An array literal, in the order of the table's micronutrient columns.
    pub micronutrients: Option<String>,
    pub pounds: Option<f64>,
    pub ounces: Option<f64>,
    /// Where body fat is a mass, what it is a part of.
    pub body_mass: Option<f64>,
    pub reps: Option<f64>,
    pub seconds: Option<f64>,
    pub distance: Option<f64>,
    pub distance_unit: Option<&'static str>,
    pub rpe: Option<f64>,
    pub warmup: bool,
}

impl Record {
    pub fn new(kind: &'static str, (date, wall): When) -> Self {
        Self { kind, log_date: date.to_string(), wall: wall.map(|wall| wall.to_string()), ..Self::default() }
    }
}
