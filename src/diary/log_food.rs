use serde_json::{Value, json};

use crate::shapes::arguments::{Figure, GapKind, Ingredient, MealType, Positive, Quote, Utterance};
use crate::shapes::diary::Entry;
use crate::tool::{Effect, Tool};

pub fn tool() -> Tool {
    Tool::new::<Arguments, Entry>(
        "log_food",
        "Log food",
        Effect::Adds,
        "Log one meal, usually in this one call. A message about several meals or days needs a call for each. The server \
checks it and does ALL arithmetic: never add up, scale or convert.
1. utterance: the user's words about THIS meal, verbatim. One item per food they named, quoted in said with its \
amount. A dish is one ingredient, or its parts. Add nothing they didn't mention. Quote what wasn't eaten in ignore.
2. food: keep every word that says which it was: brand, chain, kind, cooking.
3. Send their own amount and unit (7 oz, 2 slice, 1 cup, 1 medium), and for anything but a weight your \
grams_per_unit or ml_per_unit. If they gave no amount, send your best guess; don't ask first. \"Half a pizza\" is 1 \
whole, fraction \"1/2\".
4. nutrition: ALWAYS send your recall, except for a plain, unbranded single food (banana, egg, rice) or one that the \
user has saved or logged before, by any short name. Give it per 100 g, with fiber_g (drinks: per 100ml, with abv if alcoholic), not \
for the amount eaten. A menu item or single pack may be per serving, counted in unit serving. Figures that the user \
gave or a label shows: as printed, source user_stated, with per.
5. For a repeat, use same_as in place of ingredients.
6. Put real doubts (cooked or dry? fried in oil?) in gaps; the server decides whether they matter.
Then follow next. status committed: it is logged; tell the user say. Any other is not logged yet. \
needs_answer: mend any slip of your own; else ask ALL the questions in one message, then resend \
with staging_id, the reply on a new line of utterance, and on each item asked about gaps: [{kind, answer}] quoting \
the reply; or, if the user agrees with the draft, commit_log with accept.",
    )
}

/// The arguments of two ordinary calls, one through the reference and one with figures, for `rehearse_logs`.
pub fn rehearsal() -> Value {
    let figures = json!({"kcal": 200, "protein_g": 12, "carbs_g": 20, "fat_g": 8, "source": "llm_knowledge"});
    json!([
        {"utterance": "2 eggs and 150 g cooked rice", "items": [
            {"said": "2 eggs", "ingredients": [{"food": "egg", "amount": 2, "unit": "large", "grams_per_unit": 50}]},
            {"said": "150 g cooked rice", "ingredients": [{"food": "cooked rice", "amount": 150, "unit": "g"}]},
        ]},
        {"utterance": "200 g lecso", "at": "yesterday 12:30", "items": [
            {"said": "200 g lecso", "ingredients": [{"food": "lecso", "amount": 200, "unit": "g", "nutrition": figures}]},
        ]},
    ])
}

crate::arguments! {
    struct Arguments {
        /// May be empty with a photo
        utterance: Utterance,
        #[schemars(length(min = 1, max = 50))]
        items: Vec<Item>,
        /// Quotes that name nothing eaten: "skipped the fries"
        ignore: Option<Vec<Quote>>,
        /// Local time, if not now: HH:MM, or today, yesterday or YYYY-MM-DD with optional HH:MM
        at: Option<String>,
        /// IANA zone for this entry only, when travelling
        timezone: Option<String>,
        /// Add to this existing meal
        meal_id: Option<String>,
        /// Else taken from the words or the time; send snack for a small extra
        meal_type: Option<MealType>,
        /// Only if the user names the meal
        meal_name: Option<String>,
        note: Option<Quote>,
        /// false when eating out or from a takeaway
        from_pantry: Option<bool>,
        /// Housemates who had some; each gets a draft to confirm
        #[schemars(length(max = 20))]
        shared_with: Option<Vec<Share>>,
        /// Show it without logging
        preview: Option<bool>,
        /// The draft that this replaces
        staging_id: Option<String>,
        /// Any unique text; makes a retry safe
        request_id: Option<String>,
    }

    struct Item {
        /// Exact quote from utterance
        said: Option<Quote>,
        /// Read from a picture; needs no said
        from_photo: Option<bool>,
        /// For a dish of several ingredients
        name: Option<String>,
        /// Multiplies the whole item: "1/2", "2"
        fraction: Option<String>,
        ingredients: Option<Vec<Ingredient>>,
        /// Copy an item, log, meal, plan or day: its id, its name, or like "yesterday dinner", "usual breakfast", "Monday"
        same_as: Option<String>,
        /// Foods to leave out of same_as or of a saved recipe
        without: Option<Vec<String>>,
        /// Those to have more or less of
        #[schemars(length(max = 20))]
        changes: Option<Vec<Change>>,
        gaps: Option<Vec<Gap>>,
    }

    struct Change {
        food: String,
        amount: Option<Positive>,
        unit: Option<String>,
        fraction: Option<String>,
    }

    struct Share {
        member: String,
        /// Default: the user's own
        fraction: Option<String>,
    }

    struct Gap {
        kind: GapKind,
        /// The possibilities, each for the whole item
        readings: Option<Vec<Reading>>,
        /// Quote of the user's reply
        answer: Option<Quote>,
    }

    struct Reading {
        label: String,
        grams: Option<Figure>,
        kcal_per_100g: Option<Figure>,
    }
}
