use std::collections::BTreeMap;

use super::goal::Goal;
use crate::shapes::arguments::{Figure, Positive};
use crate::shapes::body::{Limit, ScheduledTarget, Targets};
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Saved>(
        "set_targets",
        "Set targets",
        Effect::Overwrites,
        "Set daily targets, nutrient limits or a goal from a date on, by default today. Earlier days keep theirs, and \
targets not named carry on. With per_week or by, the server works out the energy and macros that you don't name, or \
says what it lacks; never work them out yourself, least of all after a refusal. Pass on say.",
    )
}

crate::arguments! {
    struct Arguments {
        from: Option<String>,
        /// Only on these days
        weekdays: Option<Vec<Weekday>>,
        #[schemars(range(min = 0, max = 15_000))]
        kcal: Option<f64>,
        #[schemars(range(min = 0, max = 63_000))]
        kj: Option<f64>,
        #[schemars(range(min = 0, max = 1000))]
        protein_g: Option<f64>,
        #[schemars(range(min = 0, max = 3000))]
        carbs_g: Option<f64>,
        #[schemars(range(min = 0, max = 1500))]
        fat_g: Option<f64>,
        #[schemars(range(min = 0, max = 300))]
        fiber_g: Option<f64>,
        #[schemars(range(min = 100, max = 15_000))]
        water_ml: Option<f64>,
        #[schemars(range(min = 4, max = 500))]
        water_fl_oz: Option<f64>,
        #[schemars(range(min = 0, max = 200_000))]
        steps: Option<u32>,
        /// Shares of energy
        #[schemars(range(min = 0, max = 100))]
        protein_pct: Option<f64>,
        #[schemars(range(min = 0, max = 100))]
        carbs_pct: Option<f64>,
        #[schemars(range(min = 0, max = 100))]
        fat_pct: Option<f64>,
        #[schemars(range(min = 0, max = 5))]
        protein_g_per_kg: Option<f64>,
        #[schemars(range(min = 0, max = 2.5))]
        protein_g_per_lb: Option<f64>,
        #[schemars(range(min = 0, max = 15))]
        carbs_g_per_kg: Option<f64>,
        #[schemars(range(min = 0, max = 5))]
        fat_g_per_kg: Option<f64>,
        /// An energy budget for Monday to Sunday
        #[schemars(range(min = 0, max = 105_000))]
        week_kcal: Option<f64>,
        /// Let a day's training raise its energy target
        add_training: Option<bool>,
        /// The goal weight
        weight: Option<Positive>,
        /// kg, lb or st
        weight_unit: Option<String>,
        /// With st
        pounds: Option<Figure>,
        /// Pace toward the goal weight, in weight_unit. 0 maintains; negative loses, and needs no goal weight
        #[schemars(range(min = -1000, max = 1000))]
        per_week: Option<f64>,
        /// If not weight_unit
        per_week_unit: Option<String>,
        /// Or the date to reach it by
        by: Option<String>,
        /// The user's answer to get_profile's goal.check_in
        check_in: Option<Answer>,
        /// One with neither min nor max ends it
        limits: Option<Vec<NewLimit>>,
        /// Targets to end
        clear: Option<Vec<Target>>,
        request_id: Option<String>,
    }

    struct NewLimit {
        /// Such as sodium, salt, saturated_fat, sugar, iron, caffeine, net_carbs, alcohol
        nutrient: String,
        min: Option<Figure>,
        max: Option<Figure>,
        /// g, mg, µg, IU, % of energy; for alcohol also units or drinks
        unit: Option<String>,
        per: Option<Period>,
    }

    enum Period {
        Meal,
        Day,
        Week,
    }

    enum Answer {
        Accept,
        Skip,
    }

    enum Weekday {
        Mon,
        Tue,
        Wed,
        Thu,
        Fri,
        Sat,
        Sun,
    }

    enum Target {
        Kcal,
        ProteinG,
        CarbsG,
        FatG,
        FiberG,
        WaterMl,
        Steps,
        Weight,
        WeekKcal,
        PerWeek,
        Limits,
    }
}

crate::replies! {
    struct Saved {
        say: Option<String>,
        from: String,
        /// On that date
        targets: Targets,
        target_rules: Option<BTreeMap<String, String>>,
        target_schedule: Vec<ScheduledTarget>,
        limits: Option<Vec<Limit>>,
        goal: Option<Goal>,
        workings: Option<String>,
        next: Option<String>,
        replayed: Option<bool>,
    }
}
