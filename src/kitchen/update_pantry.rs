use super::replies::Stock;
use crate::shapes::arguments::{Figure, Place, Positive};
use crate::shapes::diary::Problem;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Updated>(
        "update_pantry",
        "Update the pantry",
        Effect::Replaces,
        "Record food bought (add), counted (set; 0 for none), thrown out (discard) or used up unlogged (use). annotate gives \
a price, date or place without changing stock. A batch takes annotate, and use (others ate it) or discard, of all if no amount is sent. \
Never for food eaten: log_food takes that from stock itself. Send the user's own amounts and units. A vague name means \
the kind in stock, else raw or dry.",
    )
}

crate::arguments! {
    struct Arguments {
        #[schemars(length(max = 100))]
        changes: Vec<Change>,
        /// For a receipt: store the lines that are understood, and return problems for the rest
        partial: Option<bool>,
        /// The till's total, as paid
        total: Option<Figure>,
        /// Off the whole receipt
        discount: Option<Figure>,
        request_id: Option<String>,
    }

    enum Action {
        Add,
        Set,
        Use,
        Annotate,
        Discard,
    }

    struct Change {
        action: Action,
        food: Option<String>,
        food_id: Option<String>,
        amount: Option<Figure>,
        unit: Option<String>,
        /// Weight of ONE pack, bag or loaf; of a can, drained
        grams_per_unit: Option<Positive>,
        /// true if the weight includes bone, shell, peel or a tin's liquid
        gross: Option<bool>,
        /// Or the grams of that
        waste_g: Option<Positive>,
        /// YYYY-MM-DD
        expires: Option<String>,
        /// Paid for this whole amount
        price: Option<Figure>,
        /// Off that price
        discount: Option<Figure>,
        place: Option<Place>,
        no_figures: Option<bool>,
    }
}

crate::replies! {
    struct Updated {
        /// Of the foods that changed
        stock: Vec<Stock>,
        /// With partial: the lines that were not stored
        problems: Option<Vec<Problem>>,
        next: String,
        replayed: Option<bool>,
    }
}
