//! The apps' layouts: how each is recognised, and where its columns differ from the plain titles of `fields`.

use super::dates::DateOrder;
use super::fields::Field::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// Its figures are for the whole amount.
    Foods,
    /// A total for each meal.
    Meals,
    /// Totals, which can have measurements beside them. Zero is nothing logged.
    Days,
    /// A column for each measurement.
    Body,
    /// A row for each measurement.
    Metrics,
    Sets,
    /// Energy that was spent, which is no food.
    Spent,
    /// What follows from another file.
    Nothing,
}

pub struct Format {
    /// The app, an underscore, and what the file holds.
    pub name: &'static str,
    pub holds: Holds,
    pub needs: &'static [&'static str],
    /// Titles that rule it out.
    pub unless: &'static str,
    /// Where its titles are common ones: all that it can have, or a word of its file's name.
    pub only: Option<&'static str>,
    pub file_name: &'static str,
    /// With no titles, it lacks the field.
    pub columns: &'static [(Field, &'static str)],
    /// Units that it leaves unsaid.
    pub units: &'static [(Field, &'static str)],
    /// The order of numeric dates, where the app always writes the same.
    pub date_order: Option<DateOrder>,
    /// Marks that come before thousands, where no figure has three decimals.
    pub thousands: &'static [char],
    /// Rows with this word in this field are no entries.
    pub leaves_out: Option<(Field, &'static str)>,
    /// Columns that are not read, and what to say if one is filled.
    pub unsettled: Option<(&'static str, &'static str)>,
}

const fn format(name: &'static str, holds: Holds, needs: &'static [&'static str]) -> Format {
    let unless = match holds {
        Holds::Meals | Holds::Days => "name|food name|food|ingredient|amount|quantity|deleted",
        Holds::Body => "reps|exercise|exercise name|exercise title|set order|sets|calories|calories kcal|food name",
        _ => "",
    };
    Format {
        name,
        holds,
        needs,
        unless,
        only: None,
        file_name: "",
        columns: &[],
        units: &[],
        date_order: None,
        thousands: &[],
        leaves_out: None,
        unsettled: None,
    }
}

impl Format {
    pub fn is_ours(&self) -> bool {
        self.name.starts_with("macromcp_")
    }

    pub fn holds_totals(&self) -> bool {
        matches!(self.holds, Holds::Meals | Holds::Days)
    }
}

pub static OWN_FOODS: Format = Format { leaves_out: Some((Food, "total")), ..format("spreadsheet", Holds::Foods, &[]) };
pub static OWN_DAYS: Format = format("spreadsheet", Holds::Days, &[]);
pub static OWN_SETS: Format = format("spreadsheet", Holds::Sets, &[]);

const LOAD: &str = "weight|weight kg|weight kgs|weight lb|weight lbs";
const LOCAL_TIME: (Field, &str) = (LocalTime, "local time");
const TIME_ZONE: (Field, &str) = (TimeZone, "time zone");

/// The first that fits is taken, so the more particular come first.
pub static FORMATS: &[Format] = &[
    Format {
        columns: &[
            (Food, "ingredient"),
            (Amount, "amount eaten"),
            (MealType, "meal type"),
            (Estimated, "estimated"),
            (Incomplete, "incomplete"),
            (CarbsBasis, "carbs basis|source"),
            LOCAL_TIME,
            TIME_ZONE,
        ],
        ..format("macromcp_food", Holds::Foods, &["date", "ingredient", "amount eaten", "unit", "calories kcal"])
    },
    format("macromcp_days", Holds::Nothing, &["date", "calories kcal", "day status"]),
    Format {
        columns: &[(Metric, "measurement"), (Amount, "value"), (Pounds, "pounds"), LOCAL_TIME, TIME_ZONE],
        ..format(
            "macromcp_measurements",
            Holds::Metrics,
            &["date", "measurement", "value", "unit", "local time|pounds"],
        )
    },
    Format {
        columns: &[(WarmUp, "warm up"), (Burned, "burned kcal"), LOCAL_TIME, TIME_ZONE],
        ..format("macromcp_sets", Holds::Sets, &["date", "exercise", "reps", "weight", "weight unit", "warm up"])
    },
    Format {
        columns: &[(SetOrder, "set order")],
        ..format("strong_workouts", Holds::Sets, &["date", "exercise name", "set order", "reps", LOAD])
    },
    format("hevy_workouts", Holds::Sets, &["start time", "exercise title", "set type", "reps", LOAD]),
    Format {
        columns: &[(Seconds, "duration sec|duration s")],
        unsettled: Some((
            "rir|duration",
            "RIR and Duration were left unknown: one is not an RPE, and the other's unit is not settled.",
        )),
        ..format("macrofactor_workouts", Holds::Sets, &["date", "exercise", "set type", "reps", LOAD])
    },
    Format {
        columns: &[(Time, ""), (Seconds, "time")],
        ..format("fitnotes_workouts", Holds::Sets, &["date", "exercise", "category", "reps", "distance unit", LOAD])
    },
    Format {
        columns: &[(Meal, "group"), (Unit, "")],
        ..format("cronometer_servings", Holds::Foods, &["day|date", "food name", "amount", "energy kcal"])
    },
    Format {
        columns: &[(Meal, "group")],
        ..format("cronometer_daily_summary", Holds::Days, &["date|day", "energy kcal", "completed|net carbs g|carbs g"])
    },
    Format {
        columns: &[(Metric, "metric")],
        ..format("cronometer_biometrics", Holds::Metrics, &["day|date", "metric", "unit", "amount"])
    },
    Format {
        columns: &[(Amount, "serving qty"), (Unit, "serving size")],
        unsettled: Some((
            "serving weight g",
            "Serving Weight was left unknown: it is not settled whether that is one serving's or the whole entry's.",
        )),
        ..format("macrofactor_food", Holds::Foods, &["date", "food name", "calories kcal"])
    },
    Format {
        columns: &[(Food, "name"), (Meal, "meal|type")],
        date_order: Some(DateOrder::Mdy),
        thousands: &[','],
        leaves_out: Some((Meal, "exercise")),
        ..format(
            "loseit_food",
            Holds::Foods,
            &["date", "name", "meal|type", "quantity", "units", "calories", "fat g|protein g|meal"],
        )
    },
    Format {
        columns: &[(Food, "name")],
        ..format("mynetdiary_food", Holds::Foods, &["date time", "meal", "name", "amount", "calories cals"])
    },
    Format {
        columns: &[(Metric, "measurement"), (Amount, "value")],
        ..format("mynetdiary_measurements", Holds::Metrics, &["date", "measurement", "value", "unit"])
    },
    Format {
        columns: &[(Food, "product name"), (Meal, "daytime"), (Unit, "serving"), (Calories, "energy")],
        ..format("yazio_food", Holds::Foods, &["date", "daytime", "product name", "amount", "energy"])
    },
    Format {
        columns: &[(Calories, "energy"), (Water, "water intake")],
        units: &[(Water, "ml")],
        ..format("yazio_days", Holds::Days, &["date", "energy", "energy goal", "water intake"])
    },
    Format {
        units: &[(Weight, "kg"), (Waist, "cm")],
        only: Some("date|weight|body_fat|waist"),
        ..format("yazio_measurements", Holds::Body, &["date", "weight", "body fat", "waist"])
    },
    Format {
        unless: "food name|food|meal|meal type",
        ..format("fitbit_energy", Holds::Spent, &["timestamp", "calories", "data source"])
    },
    format("fitbit_minutes", Holds::Body, &["timestamp", "steps", "data source"]),
    Format {
        unless: "protein g|food name",
        columns: &[(Weight, "average weight kg")],
        ..format(
            "googlefit_days",
            Holds::Body,
            &["date", "calories kcal", "move minutes count|heart points|distance m"],
        )
    },
    format("withings_weight", Holds::Body, &["date", LOAD, "fat mass kg|fat mass lb|fat mass lbs"]),
    Format {
        columns: &[(Steps, "value")],
        file_name: "aggregates_steps",
        ..format("withings_steps", Holds::Body, &["date", "value"])
    },
    Format {
        columns: &[(BodyFat, "fat")],
        only: Some("date|weight|bmi|fat"),
        ..format("fitbit_body", Holds::Body, &["date", "weight", "bmi", "fat"])
    },
    Format { thousands: &[',', '.'], ..format("fitbit_food_log", Holds::Days, &["date", "food log"]) },
    Format {
        thousands: &[',', '.'],
        only: Some("date|calories in"),
        ..format("fitbit_foods", Holds::Days, &["date", "calories in"])
    },
    Format {
        unless: "calories|calories in|weight",
        ..format("fitbit_activities", Holds::Body, &["date", "calories burned", "steps", "minutes sedentary|floors"])
    },
    Format {
        unless: "name|food name|food|ingredient|amount|quantity|deleted|weight|weight kg|weight lb|weight lbs|steps",
        ..format("myfitnesspal_nutrition", Holds::Meals, &["date", "meal", "calories"])
    },
    format("macrofactor_daily", Holds::Days, &["date", "calories kcal", "protein g", "fat g", "carbs g"]),
    Format {
        date_order: Some(DateOrder::Mdy),
        ..format("loseit_weights", Holds::Body, &["date", "weight", "last updated|deleted"])
    },
    format("hevy_measurements", Holds::Body, &["date", "weight kg|weight lbs", "fat percent"]),
    Format {
        only: Some("date|weight|body fat %|waist|neck|hips"),
        ..format("myfitnesspal_measurements", Holds::Body, &["date", "weight|body fat percent|waist"])
    },
    Format {
        file_name: "macrofactor",
        ..format("macrofactor_measurements", Holds::Body, &["date", "weight kg|weight lb|weight lbs|weight st|steps"])
    },
];
