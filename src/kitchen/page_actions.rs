//! What the dashboard does in the kitchen: changes that take one press and can be undone, and plans in full.

use super::plan_meal::Plan;
use crate::shapes::arguments::{Figure, Nothing, Place, Scale};
use crate::tool::{Effect, Tool};

pub fn all() -> Vec<Tool> {
    vec![
        Tool::for_page::<Nothing, Plans>("read_plans", Effect::Reads),
        Tool::for_page::<Change, Done>("change_kitchen", Effect::Replaces),
        Tool::for_page::<Undoing, Done>("undo_kitchen", Effect::Replaces),
    ]
}

crate::arguments! {
    struct Change {
        action: Action,
        item: Option<Item>,
        lot: Option<Lot>,
        cart_id: Option<String>,
        /// To list what a plan or a recipe lacks
        plan_id: Option<String>,
        food_id: Option<String>,
        scale_to: Option<Scale>,
        request_id: String,
    }

    enum Action {
        List,
        Approve,
        Decline,
        Tick,
        Strike,
        BuyAll,
        Stock,
        EditLot,
        ThrowOut,
        EditBatch,
        ThrowOutBatch,
    }

    struct Item {
        food: Option<String>,
        food_id: Option<String>,
        /// Of a lot, in grams
        #[schemars(range(max = 1_000_000))]
        amount: Option<Figure>,
        unit: Option<String>,
        price: Option<Figure>,
        expires: Option<String>,
        place: Option<Place>,
    }

    /// As the pantry showed it
    struct Lot {
        food: String,
        expires: Option<String>,
        place: Option<Place>,
    }

    struct Undoing {
        /// The change's request_id
        of: String,
        request_id: Option<String>,
    }
}

crate::replies! {
    struct Plans {
        plans: Vec<Plan>,
    }

    struct Done {
        say: String,
        replayed: Option<bool>,
    }
}
