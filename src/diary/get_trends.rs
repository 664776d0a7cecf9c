use std::collections::BTreeMap;

use serde_json::Number;

use crate::shapes::arguments::MealType;
use crate::shapes::body::{DayStatus, EatingWindow, Intake, LimitStatus, Note, TargetGap};
use crate::shapes::diary::{Quality, Totals};
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Trends>(
        "get_trends",
        "Show trends",
        Effect::Reads,
        "Totals, daily averages and gaps to targets over a range, by default the last 7 days. One call answers most questions about the \
past, in say; never average or compare days yourself. Averages cover logged days only and leave out an unfinished today if there are others. An inconclusive micronutrient lacks data; it is not low.",
    )
}

crate::arguments! {
    struct Arguments {
        /// YYYY-MM-DD, today or yesterday; both ends count. Or alone: this or last week, month or year; "last 30 days"
        from: Option<String>,
        to: Option<String>,
        /// At most 100 periods
        by: Option<Span>,
        /// Count only foods whose names hold these words
        food: Option<String>,
        /// Only these meals: "my average breakfast"
        meal_type: Option<MealType>,
        /// Such as sodium or kcal: its average, its highest and lowest days, and the foods behind them
        nutrient: Option<String>,
        /// With compare_to, or alone like "last week": a second range to compare with
        compare_from: Option<String>,
        compare_to: Option<String>,
        /// weekends compares them with weekdays; progress says why the weight is moving as it is
        include: Option<Vec<Extra>>,
    }

    enum Extra {
        Micronutrients,
        MissingMeals,
        TopFoods,
        Quality,
        WaterAndSteps,
        Limits,
        EatingWindows,
        PeriodTargets,
        Weekends,
        Progress,
    }
}

crate::replies! {
    enum Span {
        Day,
        Week,
        Month,
        Year,
    }

    struct Period {
        from: String,
        to: String,
        status: Option<DayStatus>,
        days_logged: Number,
        /// Where fewer than days_logged
        days_averaged: Option<Number>,
        totals: Totals,
        average: Option<Totals>,
        targets: Option<BTreeMap<String, Number>>,
    }

    struct Food {
        /// The foods that were counted
        names: Vec<String>,
        days_eaten: Number,
        grams: Option<Number>,
    }

    struct Comparison {
        from: String,
        to: String,
        days_logged: Number,
        average: Option<Totals>,
        /// The main range's average less this one's
        change: Option<Totals>,
    }

    struct Weekends {
        weekdays: Number,
        weekday_average: Option<Totals>,
        weekend_days: Number,
        weekend_average: Option<Totals>,
        /// A weekend day's average less a weekday's
        change: Option<Totals>,
    }

    struct Contribution {
        name: String,
        amount: Number,
    }

    struct RankedDay {
        date: String,
        amount: Number,
        at_least: Option<bool>,
        foods: Option<Vec<Contribution>>,
    }

    struct RankedMeal {
        date: String,
        meal_type: MealType,
        amount: Number,
    }

    struct LimitedWeek {
        from: String,
        amount: Number,
        at_least: Option<bool>,
        max: Option<Number>,
        status: LimitStatus,
    }

    struct DailyCount {
        /// Those with any recorded
        days: Number,
        total: Number,
        average: Option<Number>,
    }

    struct MissingMeal {
        date: String,
        meal_type: String,
    }

    struct TopFood {
        name: String,
        food_id: String,
        times: Number,
        kcal: Number,
        kcal_pct: Option<Number>,
        /// Of the nutrient
        amount: Option<Number>,
        amount_pct: Option<Number>,
    }

    struct Nutrient {
        nutrient: String,
        unit: String,
        total: Option<Number>,
        /// Some food lacks a figure, so the total and the average are floors
        at_least: Option<bool>,
        /// A day's
        average: Option<Number>,
        /// Those that have a figure
        days_averaged: Option<Number>,
        average_per_week: Option<Number>,
        min: Option<Number>,
        max: Option<Number>,
        per: Option<String>,
        /// Against the daily limit that each had
        days_over: Option<Number>,
        days_under: Option<Number>,
        days_within: Option<Number>,
        /// Not over by what is known, but with gaps
        days_unknown: Option<Number>,
        /// The same, against a limit for each meal
        meals: Option<Number>,
        meals_over: Option<Number>,
        meals_under: Option<Number>,
        meals_unknown: Option<Number>,
        /// Of those that were over
        highest_meals: Option<Vec<RankedMeal>>,
        pct_by_meal: Option<BTreeMap<String, Number>>,
        /// Whole weeks against a weekly limit, for up to a year
        weeks: Option<Vec<LimitedWeek>>,
        highest_days: Option<Vec<RankedDay>>,
        lowest_days: Option<Vec<RankedDay>>,
        coverage_pct: Number,
        /// Some foods that lack a figure
        unknown_in: Option<Vec<String>>,
    }

    struct EatingWindows {
        average_hours: Option<Number>,
        days: Vec<EatingWindow>,
    }

    struct Trends {
        say: String,
        meal_type: Option<MealType>,
        from: String,
        to: String,
        by: Span,
        days: Number,
        days_logged: Number,
        /// Days up to today with nothing logged
        days_missing: Number,
        /// Logged days less partial ones and an unfinished today
        days_averaged: Number,
        food: Option<Food>,
        next: Option<String>,
        totals: Totals,
        average: Option<Totals>,
        targets: Option<BTreeMap<String, TargetGap>>,
        compare: Option<Comparison>,
        weekends: Option<Weekends>,
        periods: Vec<Period>,
        micronutrients: Option<Vec<Intake>>,
        missing_meals: Option<Vec<MissingMeal>>,
        nutrient: Option<Nutrient>,
        top_foods: Option<Vec<TopFood>>,
        limits: Option<Vec<Nutrient>>,
        eating_windows: Option<EatingWindows>,
        quality: Option<Quality>,
        water_and_steps: Option<BTreeMap<String, DailyCount>>,
        notes: Vec<Note>,
    }
}
