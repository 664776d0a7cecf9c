use serde_json::Number;

use crate::shapes::arguments::{Scale, Step};
use crate::shapes::diary::{Totals, Warning};
use crate::shapes::{arguments, diary};
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Saved>(
        "save_recipe",
        "Save a recipe or batch",
        Effect::Adds,
        "Save a recipe for the household; the server totals it. Give ingredients as for log_food, with nutrition \
for all but plain staples, and say in each name whether it was weighed raw, dry or cooked. \
This does not log it: log it by name, as a serving, a bowl, in g, \
or as 1 whole with a fraction.",
    )
}

crate::arguments! {
    struct Arguments {
        name: String,
        ingredients: Option<Vec<arguments::Ingredient>>,
        #[schemars(range(min = 0.1, max = 1000))]
        servings: Option<f64>,
        /// Weight of the whole finished dish
        #[schemars(range(min = 1, max = 1_000_000))]
        cooked_g: Option<f64>,
        method: Option<Vec<Step>>,
        #[schemars(range(min = 1, max = 20_000))]
        minutes: Option<u32>,
        /// Meal types among them guide plans
        #[schemars(length(max = 20))]
        tags: Option<Vec<String>>,
        #[schemars(length(max = 2000))]
        source_url: Option<String>,
        /// All that it holds, or none, only as the user states it
        allergens: Option<Vec<String>>,
        /// Save this plan or planned meal
        plan_id: Option<String>,
        /// The recipe to edit, or with batch to cook
        food_id: Option<String>,
        /// Times the recipe
        scale: Option<Scale>,
        /// Or servings of it
        scale_to: Option<Scale>,
        /// One real pot: the server tracks what is left
        batch: Option<bool>,
        /// Date on which it was cooked, if not today
        cooked_on: Option<String>,
        /// false if the batch uses none of the pantry's stock
        from_pantry: Option<bool>,
        accept: Option<Vec<String>>,
        request_id: Option<String>,
    }
}

crate::replies! {
    struct Saved {
        food_id: String,
        next: String,
        remark: Option<String>,
        replayed: Option<bool>,
        servings: Option<Number>,
        cooked_g: Option<Number>,
        ingredients: Vec<diary::Ingredient>,
        totals: Totals,
        per_serving: Option<Totals>,
        warnings: Option<Vec<Warning>>,
        /// Foods whose allergens could not be checked
        unchecked: Option<Vec<String>>,
    }
}
