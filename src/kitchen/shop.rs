use serde_json::Number;

use super::replies::Purchase;
use crate::shapes::arguments::{Figure, Positive, Scale};
use crate::shapes::diary::Via;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Shopping>(
        "shop",
        "Shopping list",
        Effect::Adds,
        "The household's shopping list; nothing is ordered from a retailer. propose builds a cart from items (food or not), or \
what a plan or recipe lacks (with cart_id, replaces that cart's items). approve puts it on the list: on needs_confirmation, \
ask the user, then repeat with confirm_token. bought moves a cart, or with no cart_id the list, into the pantry; with items, \
only those, at their real amounts and prices.",
    )
}

crate::arguments! {
    struct Arguments {
        action: Action,
        plan_id: Option<String>,
        /// A recipe
        food_id: Option<String>,
        /// Times the recipe
        scale: Option<Scale>,
        /// Or servings of it
        scale_to: Option<Scale>,
        items: Option<Vec<Item>>,
        /// With bought: the till's total, as paid
        total: Option<Figure>,
        /// Off the whole receipt
        discount: Option<Figure>,
        cart_id: Option<String>,
        confirm_token: Option<String>,
        request_id: Option<String>,
    }

    enum Action {
        Propose,
        Approve,
        Bought,
        Cancel,
        List,
    }

    struct Item {
        food: Option<String>,
        food_id: Option<String>,
        amount: Option<Positive>,
        unit: Option<String>,
        grams_per_unit: Option<Positive>,
        /// With bought, as is expires
        price: Option<Figure>,
        discount: Option<Figure>,
        expires: Option<String>,
    }
}

crate::replies! {
    enum Status {
        Proposed,
        NeedsConfirmation,
        Declined,
        Approved,
        Bought,
        Cancelled,
        Listed,
    }

    struct Cart {
        cart_id: String,
        status: Status,
        items: Vec<Purchase>,
        cost: Option<Number>,
        unpriced: Option<Vec<String>>,
    }

    struct Shopping {
        status: Status,
        say: Option<String>,
        next: String,
        cart_id: Option<String>,
        items: Vec<Purchase>,
        /// Of the items that have a price
        cost: Option<Number>,
        unpriced: Option<Vec<String>>,
        currency: Option<String>,
        /// In a list: those proposed or approved
        carts: Option<Vec<Cart>>,
        question: Option<String>,
        confirm_token: Option<String>,
        confirmed_via: Option<Via>,
        replayed: Option<bool>,
    }
}
