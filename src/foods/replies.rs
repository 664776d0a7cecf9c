use serde_json::Number;

use crate::shapes::diary::{Ingredient, Source};

#[derive(serde::Deserialize, schemars::JsonSchema, serde::Serialize)]
pub struct Nutrition {
    kcal: Option<Number>,
    protein_g: Option<Number>,
    carbs_g: Option<Number>,
    fat_g: Option<Number>,
    fiber_g: Option<Number>,
    sugar_g: Option<Number>,
    polyols_g: Option<Number>,
    alcohol_g: Option<Number>,
    serving_g: Option<Number>,
    #[serde(flatten)]
    watched: std::collections::BTreeMap<String, Number>,
    incomplete: Option<Vec<String>>,
    carbs_unconverted: Option<bool>,
}

crate::replies! {
    pub struct Portion {
        unit: String,
        grams: Option<Number>,
        ml: Option<Number>,
    }

    pub struct Micronutrient {
        nutrient: String,
        amount: Number,
        unit: String,
        /// Of a recipe, the share of its energy that has a value, if not all
        coverage_pct: Option<Number>,
        /// The share that is a similar food's
        borrowed_pct: Option<Number>,
    }

    pub struct Left {
        pct: Number,
        servings: Option<Number>,
        grams: Option<Number>,
    }

    pub struct Food {
        food_id: String,
        name: String,
        /// Log it by this name to get these portions
        everyday_name: Option<String>,
        brand: Option<String>,
        barcode: Option<String>,
        source: Source,
        /// 100g, 100ml, serving, or whole for a recipe without servings
        per: String,
        nutrition: Nutrition,
        missing: Option<Vec<String>>,
        /// What a barcode's record has that cannot be right, and was left out
        doubts: Option<Vec<String>>,
        portions: Vec<Portion>,
        /// A recipe that comes with the diary, for cooking at home. Log it only by food_id
        built_in: Option<bool>,
        servings: Option<Number>,
        cooked_g: Option<Number>,
        method: Option<Vec<String>>,
        minutes: Option<Number>,
        tags: Option<Vec<String>>,
        source_url: Option<String>,
        expires: Option<String>,
        expires_is_guess: Option<bool>,
        /// Of a batch
        left: Option<Left>,
        removed: Option<bool>,
        ingredients: Option<Vec<Ingredient>>,
        micronutrients: Option<Vec<Micronutrient>>,
        diet: Option<String>,
        /// Absent if unknown
        allergens: Option<Vec<String>>,
    }
}
