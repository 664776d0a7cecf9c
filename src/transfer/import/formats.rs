//! The apps' layouts: how each is recognised, and where its columns differ from the plain titles of `fields`.

use super::dates::DateOrder;
use super::fields::Field::{self, *};
use super::{samsung, yazio};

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
    /// What follows from another file.
    Nothing,
}

/// The unit of a micronutrient whose title gives none.
#[derive(Clone, Copy, PartialEq)]
pub enum Bare {
    Unknown,
    /// As on a label, for those that are never given as a share of a day's need.
    Usual,
    Grams,
}

pub struct Format {
    /// The app, an underscore, and what the file holds.
    pub name: &'static str,
    pub holds: Holds,
    pub needs: &'static [&'static str],
    /// Fields whose titles it translates.
    pub needs_plainly: &'static [Field],
    /// Titles that rule it out.
    pub unless: &'static str,
    /// Where its titles are common ones: all that it can have.
    pub only: Option<&'static str>,
    /// What tells it from a sheet of one's own: a title, or words of its file's name or of a line above its header.
    pub sign: Option<&'static str>,
    /// With no titles, it lacks the field.
    pub columns: &'static [(Field, &'static str)],
    /// Units that it leaves unsaid.
    pub units: &'static [(Field, &'static str)],
    pub bare_micronutrients: Bare,
    pub meal_codes: &'static [(&'static str, &'static str)],
    /// Its rows do, but not its header.
    pub ends_in_separator: bool,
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
        needs_plainly: &[],
        unless,
        only: None,
        sign: None,
        columns: &[],
        units: &[],
        bare_micronutrients: Bare::Unknown,
        meal_codes: &[],
        ends_in_separator: false,
        date_order: None,
        thousands: &[],
        leaves_out: None,
        unsettled: None,
    }
}

const fn samsung(name: &'static str, holds: Holds, needs: &'static [&'static str]) -> Format {
    Format {
        sign: Some("datauuid|com samsung"),
        columns: &[(Offset, "time offset")],
        ends_in_separator: true,
        ..format(name, holds, needs)
    }
}

impl Format {
    /// Its export is split into files wherever a month ends in UTC, so they are read as one.
    pub fn is_split(&self) -> bool {
        self.name == "fitbit_minutes"
    }

    pub fn is_own_sheet(&self) -> bool {
        self.name == OWN_DAYS.name
    }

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

/// Layouts with nothing to import, by their titles, and what to say of them.
pub const OF_NO_USE: [(&[&str], &str); 3] = [
    (
        &["day", "group", "food name", "amount", "category"],
        "This Cronometer export has no calories. Import its daily summary (dailysummary.csv) instead.",
    ),
    (
        &["timestamp", "calories|kilocalories|kcal", "data source"],
        "Fitbit's calories were spent rather than eaten, so they are not imported.",
    ),
    (
        &["datauuid"],
        "Of Samsung Health's files, only weight, nutrition, water_intake and step_daily_trend are imported.",
    ),
];

/// The first that fits is taken, so the more particular come first.
pub static FORMATS: &[Format] = &[
    Format {
        columns: &[(Source, "yazio exporter")],
        bare_micronutrients: Bare::Grams,
        leaves_out: Some((Source, yazio::UNLISTED)),
        ..format("yazio_food", Holds::Foods, &["yazio exporter", "food"])
    },
    Format { bare_micronutrients: Bare::Grams, ..format("yazio_meals", Holds::Meals, &["yazio exporter", "meal"]) },
    format("yazio_days", Holds::Body, &["yazio exporter", "steps"]),
    format("yazio_measurements", Holds::Body, &["yazio exporter", "weight kg"]),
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
        sign: Some("rir|exercise base weight kg|macrofactor|workout log"),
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
        sign: Some("completed|b1 thiamine mg|dailysummary|cronometer"),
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
        sign: Some("serving qty|macrofactor"),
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
        columns: &[(Source, "data source")],
        ..format("fitbit_minutes", Holds::Body, &["timestamp", "steps", "data source"])
    },
    format("fitbit_scales", Holds::Body, &["timestamp", "weight grams|body fat percentage", "data source"]),
    Format {
        unless: "protein g|food name",
        columns: &[(Weight, "average weight kg")],
        ..format(
            "googlefit_days",
            Holds::Body,
            &["date", "step count|average weight kg", "move minutes count|heart points|average weight kg|distance m"],
        )
    },
    Format {
        units: &[(Weight, "kg")],
        ..samsung("samsung_weight", Holds::Body, &["start time", "time offset", "weight"])
    },
    Format {
        columns: &[(Date, "day time"), (Steps, "count"), (Source, "source type")],
        ..samsung("samsung_steps", Holds::Body, &["day time", "count"])
    },
    Format {
        columns: &[(Water, "amount"), (Offset, "time offset")],
        units: &[(Water, "ml")],
        sign: Some("samsung health water intake"),
        ..samsung("samsung_water", Holds::Body, &["start time", "time offset", "amount"])
    },
    Format {
        columns: &[(Food, "title"), (Meal, "meal type"), (Calories, "calorie"), (Offset, "time offset")],
        meal_codes: &samsung::MEALS,
        bare_micronutrients: Bare::Usual,
        ..samsung("samsung_food", Holds::Foods, &["start time", "time offset", "meal type", "calorie", "protein"])
    },
    format("garmin_weight", Holds::Body, &["date", "weight", "change", "bmi", "skeletal muscle mass"]),
    Format {
        columns: &[(Steps, "actual")],
        // Its other reports have the same titles.
        sign: Some("steps"),
        ..format("garmin_steps", Holds::Body, &["date", "actual"])
    },
    Format {
        needs_plainly: &[Date, Weight, FatMass],
        sign: Some("comments|kommentare|commentaires|comentarios|commenti|comentários|opmerkingen|hydration kg"),
        ..format("withings_weight", Holds::Body, &[])
    },
    Format {
        columns: &[(Steps, "value")],
        sign: Some("aggregates steps"),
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
        sign: Some("foods|fitbit"),
        ..format("fitbit_foods", Holds::Days, &["date", "calories in"])
    },
    Format {
        unless: "calories|calories in|weight",
        ..format("fitbit_activities", Holds::Body, &["date", "calories burned", "steps", "minutes sedentary|floors"])
    },
    Format {
        unless: "name|food name|food|ingredient|amount|quantity|deleted|weight|weight kg|weight lb|weight lbs|steps",
        sign: Some("polyunsaturated fat|nutrition summary|myfitnesspal"),
        bare_micronutrients: Bare::Usual,
        ..format("myfitnesspal_nutrition", Holds::Meals, &["date", "meal", "calories"])
    },
    Format {
        sign: Some("macrofactor|calories macros|quick export|trend weight kg|trend weight lbs"),
        ..format("macrofactor_daily", Holds::Days, &["date", "calories kcal", "protein g", "fat g", "carbs g"])
    },
    Format {
        date_order: Some(DateOrder::Mdy),
        ..format("loseit_weights", Holds::Body, &["date", "weight", "last updated|deleted"])
    },
    format("hevy_measurements", Holds::Body, &["date", "weight kg|weight lbs", "fat percent"]),
    Format {
        only: Some("date|weight|body fat percent|waist|neck|hips"),
        sign: Some("measurement summary|myfitnesspal"),
        ..format("myfitnesspal_measurements", Holds::Body, &["date", "weight|body fat percent|waist"])
    },
    Format {
        sign: Some("macrofactor"),
        ..format("macrofactor_measurements", Holds::Body, &["date", "weight kg|weight lb|weight lbs|weight st|steps"])
    },
];
