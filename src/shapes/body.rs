//! Result types that the body's tools share, with each other and with the diary's.

use serde_json::Number;

crate::replies! {
    pub enum DayStatus {
        Complete,
        Partial,
        Fast,
        Unmarked,
    }

    pub struct Targets {
        kcal: Option<Number>,
        kj: Option<Number>,
        /// What the day's training has added to kcal
        training_kcal: Option<Number>,
        protein_g: Option<Number>,
        carbs_g: Option<Number>,
        fat_g: Option<Number>,
        fiber_g: Option<Number>,
        water_ml: Option<Number>,
        water_fl_oz: Option<Number>,
        steps: Option<Number>,
        weight: Option<Number>,
        weight_unit: Option<String>,
        /// In stones and pounds
        weight_text: Option<String>,
        week_kcal: Option<Number>,
        /// In remaining: nutrients that some food has no figure for, so less may remain
        incomplete: Option<Vec<String>>,
    }

    pub struct ScheduledTarget {
        target: String,
        from: String,
        /// Absent for every day
        weekdays: Option<Vec<String>>,
        /// Absent where the target ends
        value: Option<Number>,
        rule: Option<String>,
    }

    pub enum LimitStatus {
        Over,
        Short,
        Within,
        Unknown,
    }

    pub struct Limit {
        nutrient: String,
        unit: String,
        /// The grams of alcohol in a unit or drink
        unit_g: Option<Number>,
        /// meal, day or week
        per: String,
        eaten: Number,
        min: Option<Number>,
        max: Option<Number>,
        status: LimitStatus,
        /// Of max; negative when over
        left: Option<Number>,
        /// In its place, where some food lacks a figure
        left_at_most: Option<Number>,
        /// Per meal: the one that is shown, which for a day is its highest
        meal_id: Option<String>,
        meals_over: Option<Number>,
        /// Of min
        short: Option<Number>,
        /// The share of the energy whose food has a figure
        coverage_pct: Number,
        /// Some foods that lack one, so that more may have been eaten
        unknown_in: Option<Vec<String>>,
    }

    pub struct Week {
        from: String,
        to: String,
        budget: Number,
        eaten: Number,
        left: Number,
        /// With today, until it is marked
        days_left: Number,
        /// For each of those; absent if it would be unsafely low
        per_day: Option<Number>,
        /// Past days that are not fully logged, which per_day counts as an even share
        unlogged: Option<Vec<String>>,
    }

    pub struct EatingWindow {
        date: String,
        first: String,
        last: String,
        hours: Number,
    }

    pub struct Measurement {
        id: String,
        kind: String,
        value: Number,
        unit: String,
        pounds: Option<Number>,
        at: String,
    }

    pub struct Note {
        id: String,
        key: String,
        text: String,
    }

    pub struct TargetGap {
        days: Number,
        /// The mean of the targets in force on those days
        target: Number,
        average: Number,
        /// The average less the target
        gap: Number,
        sd: Option<Number>,
        days_on_target: Number,
    }

    pub enum Verdict {
        Low,
        LowWithoutSupplements,
        Adequate,
        High,
        Inconclusive,
    }

    pub struct Intake {
        nutrient: String,
        unit: String,
        average: Option<Number>,
        /// The part of the average
        from_supplements: Option<Number>,
        /// The share of the average that was taken from similar foods
        borrowed_pct: Option<Number>,
        reference_intake: Number,
        upper_limit: Option<Number>,
        coverage_pct: Number,
        verdict: Verdict,
    }
}
