use serde_json::Number;

use crate::shapes::arguments::{Figure, Positive, Scale};
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Costing>(
        "cost_recipe",
        "Cost a recipe",
        Effect::Reads,
        "What a recipe costs to make, and what to sell it for. Send a saved recipe's food_id, or ingredients with the user's \
prices: never invent one. An ingredient without a price takes the one recorded by update_pantry.",
    )
}

crate::arguments! {
    struct Arguments {
        food_id: Option<String>,
        /// Times the recipe
        scale: Option<Scale>,
        /// Or servings of it
        scale_to: Option<Scale>,
        ingredients: Option<Vec<Ingredient>>,
        #[schemars(range(min = 0.1, max = 100_000))]
        servings: Option<f64>,
        overhead_per_serving: Option<Figure>,
        /// Share of the sale price that is profit
        margin_pct: Option<Figure>,
        /// Of one serving, in place of margin_pct
        sale_price: Option<Positive>,
    }

    struct Ingredient {
        name: String,
        amount: Positive,
        unit: String,
        /// Of one pack
        price: Option<Figure>,
        #[schemars(range(min = 0.001))]
        pack_amount: Option<f64>,
        pack_unit: Option<String>,
        /// Share of what is bought that is trimmed off
        waste_pct: Option<Figure>,
    }
}

crate::replies! {
    enum Origin {
        PriceBook,
        App,
        Model,
    }

    struct Costed {
        name: String,
        cost: Option<Number>,
        share_pct: Option<Number>,
        amount: Number,
        unit: String,
        price: Option<Number>,
        pack_amount: Option<Number>,
        pack_unit: Option<String>,
        waste_pct: Option<Number>,
    }

    struct Costing {
        name: Option<String>,
        /// Of the ingredients, without overhead
        batch_cost: Option<Number>,
        servings: Number,
        overhead_per_serving: Option<Number>,
        /// With overhead
        per_serving: Option<Number>,
        sale_price: Option<Number>,
        profit_per_serving: Option<Number>,
        margin_pct: Option<Number>,
        markup_pct: Option<Number>,
        ingredients: Vec<Costed>,
        missing_prices: Option<Vec<String>>,
        inputs_from: Origin,
        /// What was assumed, for the user
        remarks: Option<Vec<String>>,
        note: Option<String>,
    }
}
