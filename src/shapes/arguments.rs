//! Argument types that several tools share. An argument type is never built: it yields the schema that calls are
//! checked against, and its doc comments are what the model reads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

crate::arguments! {
    #[schemars(extend("properties" = {}))]
    pub struct Nothing {}

    #[schemars(extend("exclusiveMinimum" = 0))]
    pub struct Positive(f64);

    #[schemars(extend("minimum" = 0))]
    pub struct Figure(f64);

    #[schemars(extend("maxLength" = 8000))]
    pub struct Quote(String);

    #[schemars(extend("minLength" = 0, "maxLength" = 8000))]
    pub struct Utterance(String);
}

#[derive(Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MealType {
    Breakfast,
    Lunch,
    Dinner,
    Snack,
    PreWorkout,
    PostWorkout,
}

#[derive(Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GapKind {
    MissingQuantity,
    VagueVessel,
    AmbiguousDimension,
    PrepState,
    CookingFat,
    Variant,
    Composite,
    QuantityScope,
}

#[derive(Deserialize, JsonSchema, Serialize)]
pub enum Per {
    #[serde(rename = "100g")]
    HundredGrams,
    #[serde(rename = "100ml")]
    HundredMillilitres,
    #[serde(rename = "serving")]
    Serving,
}

crate::arguments! {
    pub enum ClaimedSource {
        LlmKnowledge,
        LlmEstimate,
        UserStated,
    }

    // Any other nutrient goes by its name and unit, such as potassium_mg.
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": 0}))]
    pub struct Nutrition {
        /// Default 100g; required with user_stated or serving_g
        per: Option<Per>,
        serving_g: Option<Positive>,
        kcal: Option<Figure>,
        kj: Option<Figure>,
        protein_g: Option<Figure>,
        carbs_g: Option<Figure>,
        fat_g: Option<Figure>,
        fiber_g: Option<Figure>,
        sugar_g: Option<Figure>,
        polyols_g: Option<Figure>,
        alcohol_g: Option<Figure>,
        sodium_mg: Option<Figure>,
        saturated_fat_g: Option<Figure>,
        caffeine_mg: Option<Figure>,
        #[schemars(range(min = 0, max = 100))]
        abv: Option<f64>,
        /// Default llm_knowledge; llm_estimate for a guess
        source: Option<ClaimedSource>,
    }

    pub struct Ingredient {
        /// Name, with its state if known: "rice, cooked"
        food: Option<String>,
        food_id: Option<String>,
        amount: Positive,
        /// g, oz, ml, fl_oz, cup, tbsp, pint, serving, whole, rest (of a batch), or slice, medium, bowl...
        unit: String,
        /// Weight of ONE unit, as eaten: for 0.5 cup, that of a whole cup
        grams_per_unit: Option<Positive>,
        /// Volume of ONE unit, for a portion of a per-100ml food
        ml_per_unit: Option<Positive>,
        /// true if the amount is your guess, not the user's
        estimated: Option<bool>,
        /// true if the weight includes bone, shell, peel or a tin's liquid; the server takes it off
        gross: Option<bool>,
        /// Or the grams of that, if the user weighed it
        waste_g: Option<Positive>,
        /// Any that you know it may hold, if the user has an allergy
        allergens: Option<Vec<String>>,
        nutrition: Option<Nutrition>,
    }

    #[schemars(extend("minimum" = 0.01, "maximum" = 1000))]
    pub struct Scale(f64);

    #[schemars(extend("maxLength" = 1000))]
    pub struct Step(String);

    pub enum Diet {
        Omnivore,
        Pescatarian,
        Vegetarian,
        Vegan,
    }

    pub enum Place {
        Fridge,
        Freezer,
        Cupboard,
    }
}
