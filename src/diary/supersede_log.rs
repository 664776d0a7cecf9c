use crate::shapes::arguments::{MealType, Nutrition, Positive, Utterance};
use crate::shapes::diary::Entry;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Entry>(
        "supersede_log",
        "Correct an entry",
        Effect::Replaces,
        "Correct a logged entry: an amount, a food, its time, date or meal. Send only what changes; the rest is kept. \
Replies like log_food, with new log and item ids; resend without staging_id. To add a food, use log_food with meal_id.",
    )
}

crate::arguments! {
    struct Arguments {
        log_id: String,
        /// The user's correction, verbatim
        utterance: Utterance,
        changes: Option<Vec<Change>>,
        /// A date alone keeps the time, a time alone the date
        at: Option<String>,
        timezone: Option<String>,
        meal_type: Option<MealType>,
        /// Move it into this meal
        meal_id: Option<String>,
        preview: Option<bool>,
        from_pantry: Option<bool>,
        request_id: Option<String>,
    }

    struct Change {
        item_id: String,
        /// Its name, if the item has several or is a saved recipe
        ingredient: Option<String>,
        amount: Option<Positive>,
        unit: Option<String>,
        grams_per_unit: Option<Positive>,
        ml_per_unit: Option<Positive>,
        gross: Option<bool>,
        waste_g: Option<Positive>,
        /// Replaces the item's; with ingredient, how much of that one was eaten
        fraction: Option<String>,
        food: Option<String>,
        food_id: Option<String>,
        nutrition: Option<Nutrition>,
        remove: Option<bool>,
    }
}
