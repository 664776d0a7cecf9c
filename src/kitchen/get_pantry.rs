use serde_json::Number;

use super::replies::Stock;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Pantry>(
        "get_pantry",
        "Read the pantry",
        Effect::Reads,
        "What the household has in stock and cooked, soonest expiry first; with spending, the money spent, eaten and \
wasted (from, to; default 30 days). Not needed before plan_meal.",
    )
}

crate::arguments! {
    struct Arguments {
        query: Option<String>,
        include: Option<Vec<Extra>>,
        from: Option<String>,
        to: Option<String>,
    }

    enum Extra {
        Spending,
    }
}

crate::replies! {
    struct Batch {
        food_id: String,
        name: String,
        /// What is left
        servings: Option<Number>,
        pct: Number,
        place: String,
        expires: String,
        expires_is_guess: Option<bool>,
        days_left: Number,
    }

    struct Wasted {
        name: String,
        grams: Option<Number>,
        cost: Option<Number>,
    }

    struct Spending {
        from: String,
        to: String,
        currency: Option<String>,
        spent: Number,
        eaten: Number,
        wasted: Number,
        most_wasted: Vec<Wasted>,
        /// Left out of some sum
        unpriced: Option<Vec<String>>,
    }

    struct Pantry {
        say: String,
        stock: Vec<Stock>,
        batches: Option<Vec<Batch>>,
        spending: Option<Spending>,
    }
}
