//! Results that show food and entries.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::arguments::{GapKind, MealType};
use super::body::{Limit, Targets};

#[derive(Deserialize, Eq, JsonSchema, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    LlmKnowledge,
    LlmEstimate,
    UserStated,
    Reference,
    Barcode,
    Imported,
}

#[derive(Deserialize, JsonSchema, Serialize)]
pub struct Totals {
    kcal: Number,
    protein_g: Option<Number>,
    carbs_g: Option<Number>,
    fat_g: Option<Number>,
    fiber_g: Option<Number>,
    sugar_g: Option<Number>,
    alcohol_g: Option<Number>,
    // What the member watches, such as sodium_mg.
    #[serde(flatten)]
    watched: BTreeMap<String, Number>,
    /// Nutrients that only some of the foods have a figure for: each is at least this
    incomplete: Option<Vec<String>>,
    /// Some fibre is unknown, so those carbs are as their source gave them
    carbs_unconverted: Option<bool>,
    /// In an average: the days behind each figure that some days lack
    days_known: Option<BTreeMap<String, Number>>,
}

crate::replies! {
    pub struct Ingredient {
        name: String,
        food_id: Option<String>,
        /// The catalogue's own name for the row that was used
        matched: Option<String>,
        /// As given
        amount: Number,
        unit: String,
        /// As eaten
        grams: Option<Number>,
        source: Option<Source>,
    }

    pub struct Item {
        id: Option<String>,
        /// In a correction's draft, the item that this replaces
        corrects: Option<String>,
        name: String,
        fraction: String,
        grams: Option<Number>,
        estimated: bool,
        totals: Totals,
        ingredients: Vec<Ingredient>,
    }

    pub struct Log {
        id: String,
        eaten_at: String,
        note: Option<String>,
        items: Vec<Item>,
    }

    pub struct Meal {
        id: String,
        name: String,
        r#type: MealType,
        date: String,
        totals: Totals,
        logs: Vec<Log>,
    }

    pub struct MealSummary {
        id: Option<String>,
        name: String,
        r#type: MealType,
        date: String,
        totals: Totals,
    }

    pub struct Quality {
        kcal_pct_by_source: BTreeMap<Source, Number>,
        kcal_pct_estimated: Number,
        /// In trends: questions that the user overruled, by code
        overrides: Option<BTreeMap<String, Number>>,
        /// In trends: drafts that the gate held, by code
        rejections: Option<BTreeMap<String, Number>>,
    }

    pub struct Guest {
        name: String,
        servings: Number,
        diet: Option<String>,
        allergies: Option<Vec<String>>,
        always: bool,
    }

    pub struct Settings {
        timezone: String,
        country: Option<String>,
        rollover_hour: Number,
        materiality_kcal: Number,
        always_confirm: bool,
        display_name: Option<String>,
        sex: Option<String>,
        birth_date: Option<String>,
        height_cm: Option<Number>,
        activity: Option<String>,
        pregnancy: Option<String>,
        weight_unit: Option<String>,
        diet: Option<String>,
        allergies: Option<Vec<String>>,
        likes: Option<Vec<String>>,
        dislikes: Option<Vec<String>>,
        share_diet: Option<bool>,
        avoids: Option<Vec<String>>,
        guests: Option<Vec<Guest>>,
        carbs: String,
        energy_unit: String,
        watch: Option<Vec<String>>,
    }

    pub struct DaySummary {
        date: String,
        totals: Totals,
        /// Of the day's targets; negative when over
        remaining: Option<Targets>,
        limits: Option<Vec<Limit>>,
    }

    pub struct AttachableMeal {
        id: String,
        name: String,
    }

    pub struct Reading {
        /// For commit_log
        id: Option<String>,
        label: String,
        grams: Option<Number>,
        kcal_per_100g: Option<Number>,
    }

    pub struct Candidate {
        food_id: String,
        name: String,
        kcal_per_100g: Option<Number>,
    }

    pub struct Problem {
        code: String,
        message: String,
        /// Counts from 1
        item: Option<Number>,
        text: Option<String>,
        kind: Option<GapKind>,
        question: Option<String>,
        spread_kcal: Option<Number>,
        readings: Option<Vec<Reading>>,
        candidates: Option<Vec<Candidate>>,
        units: Option<Vec<String>>,
        log_id: Option<String>,
        scope: Option<String>,
    }

    pub enum EntryStatus {
        Blocked,
        NeedsAnswer,
        Ready,
        Committed,
    }

    pub enum Via {
        Model,
        App,
    }

    pub enum LogState {
        Live,
        Superseded,
        Removed,
    }

    pub enum WarningCode {
        Allergy,
        Diet,
    }

    pub struct Warning {
        code: WarningCode,
        food: String,
        message: String,
    }

    pub struct CopiedMeal {
        log_id: Option<String>,
        name: String,
        r#type: MealType,
        eaten_at: String,
        totals: Totals,
    }

    pub struct Entry {
        status: EntryStatus,
        say: Option<String>,
        next: String,
        staging_id: String,
        problems: Vec<Problem>,
        not_logged: Vec<String>,
        log_id: Option<String>,
        log_state: Option<LogState>,
        /// Each meal of a copied day
        logs: Option<Vec<CopiedMeal>>,
        warnings: Option<Vec<Warning>>,
        /// Foods whose allergens could not be checked
        unchecked: Option<Vec<String>>,
        /// app if a card's button committed it
        confirmed_via: Option<Via>,
        replayed: Option<bool>,
        eaten_at: String,
        items: Vec<Item>,
        totals: Totals,
        meal: MealSummary,
        day: DaySummary,
        attachable_meals: Vec<AttachableMeal>,
    }
}
