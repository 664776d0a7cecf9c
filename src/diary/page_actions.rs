//! What the dashboard does to the diary without words. A model could skip the gate with these, so none is a tool.

use serde_json::Number;

use crate::shapes::arguments::{Ingredient, MealType, Nothing, Positive};
use crate::shapes::diary::Entry;
use crate::tool::{Effect, Tool};

pub fn all() -> Vec<Tool> {
    vec![
        Tool::for_page::<Finding, Found>("find_foods", Effect::Reads),
        Tool::for_page::<LoggedFood, Units>("list_units", Effect::Reads),
        Tool::for_page::<NewMeal, Entry>("enter_meal", Effect::Adds),
        Tool::for_page::<Draft, Entry>("show_draft", Effect::Reads),
        Tool::for_page::<ChangedDraft, Entry>("enter_draft", Effect::Adds),
        Tool::for_page::<ChangedMeal, Affected>("edit_meal", Effect::Replaces),
    ]
}

/// Those that every view needs, whichever toolsets are on.
pub fn shared() -> Vec<Tool> {
    vec![
        Tool::for_page::<Nothing, Facts>("page_facts", Effect::Reads),
        Tool::for_page::<Removals, Affected>("take_back", Effect::Overwrites),
    ]
}

crate::arguments! {
    struct Finding {
        query: Option<String>,
        food_ids: Option<Vec<String>>,
        /// With neither, the meal and the day to suggest for
        meal_type: Option<MealType>,
        date: Option<String>,
    }

    struct LoggedFood {
        food: String,
        food_id: String,
    }

    struct NewMeal {
        items: Vec<Item>,
        date: Option<String>,
        meal_type: Option<MealType>,
        meal_id: Option<String>,
        from_pantry: Option<bool>,
        preview: Option<bool>,
        accept: Option<Vec<String>>,
        request_id: Option<String>,
    }

    struct Item {
        ingredients: Option<Vec<Ingredient>>,
        same_as: Option<String>,
    }

    struct Draft {
        staging_id: String,
    }

    struct ChangedDraft {
        staging_id: String,
        changes: Option<Vec<Change>>,
        accept: Option<Vec<String>>,
        request_id: Option<String>,
    }

    struct ChangedMeal {
        meal_id: String,
        changes: Option<Vec<Change>>,
        date: Option<String>,
        time: Option<String>,
        meal_type: Option<MealType>,
        accept: Option<Vec<String>>,
        request_id: Option<String>,
    }

    struct Change {
        item_id: Option<String>,
        /// In its place, for a draft's item
        position: Option<u8>,
        ingredient: Option<String>,
        amount: Option<Positive>,
        unit: Option<String>,
        grams_per_unit: Option<Positive>,
        ml_per_unit: Option<Positive>,
        food: Option<String>,
        food_id: Option<String>,
        remove: Option<bool>,
    }

    struct Removals {
        remove: Option<Vec<String>>,
        restore: Option<Vec<String>>,
        request_id: Option<String>,
    }
}

crate::replies! {
    struct Unit {
        unit: String,
        grams: Option<Number>,
        ml: Option<Number>,
    }

    struct Units {
        units: Vec<Unit>,
    }

    struct Choice {
        food_id: String,
        name: String,
        /// To start from, as are the fields up to `units`
        amount: Number,
        unit: String,
        grams: Option<Number>,
        kcal: Number,
        grams_per_unit: Option<Number>,
        ml_per_unit: Option<Number>,
        units: Vec<Unit>,
    }

    struct EarlierMeal {
        meal_id: String,
        r#type: MealType,
        foods: String,
        kcal: Number,
        /// Absent for a usual meal
        date: Option<String>,
    }

    struct Found {
        foods: Vec<Choice>,
        meals: Option<Vec<EarlierMeal>>,
    }

    struct Affected {
        ids: Vec<String>,
        replayed: Option<bool>,
    }

    struct KeptGuest {
        name: String,
        always: bool,
    }

    struct Facts {
        name: String,
        today: String,
        /// By the clock
        meal_type: MealType,
        weight_unit: String,
        height_unit: String,
        height_ft: Option<Number>,
        height_in: Option<Number>,
        water_unit: String,
        currency: Option<String>,
        housemates: Vec<String>,
        guests: Vec<KeptGuest>,
    }
}
