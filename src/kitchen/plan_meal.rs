use serde_json::{Number, Value, json};

use super::replies::Purchase;
use super::solver::Request;
use crate::error::{Error, Result};
use crate::shapes::arguments::{Diet, Figure, MealType, Positive, Step};
use crate::shapes::diary::{Totals, Warning};
use crate::tool::{Call, Effect, Tool};

pub fn tool() -> Tool {
    let tool = Tool::new::<Arguments, Plan>(
        "plan_meal",
        "Plan a meal",
        Effect::Adds,
        "Plan the next meal, or with from and to up to 14 days, within the user's diet and allergies. The server chooses among \
batches, recipes, usual meals, 100 built-in dishes and any of yours, and sets every portion: never work them out \
yourself. Ask again for something else. Bounds are for one meal: \"600 kcal\" is about 570 to 630, and \
protein usually just a min. With none it takes that meal's share of the day. Only status verified meets the target; for \
closest, tell the user the misses. It logs nothing: once eaten, call log_food with same_as the plan_id or a meal's id.",
    );
    tool.handled_by(|call, arguments| Box::pin(plan(call, arguments)))
}

/// No transaction is open while the solver runs, so SQL checks its answer against the stock as it is by then.
async fn plan(call: Call<'_>, mut arguments: Value) -> Result<Value> {
    let mut reply = call.run_undecoded(&arguments).await?;
    let Some(problem) = reply.get_mut("problem") else { return call.decode(reply) };
    let request: Request = serde_json::from_value(problem.take()).map_err(Error::internal)?;
    let (plate, after_shopping) =
        tokio::task::spawn_blocking(move || request.propose()).await.map_err(Error::internal)?;
    arguments["plate"] = json!(plate);
    arguments["plate_after_shopping"] = json!(after_shopping);
    call.run(&arguments).await
}

crate::arguments! {
    #[schemars(extend("minimum" = 0, "maximum" = 20_000))]
    struct Amount(f64);

    struct Bounds {
        min: Option<Amount>,
        max: Option<Amount>,
    }

    struct Arguments {
        kcal: Option<Bounds>,
        protein_g: Option<Bounds>,
        carbs_g: Option<Bounds>,
        fat_g: Option<Bounds>,
        from: Option<String>,
        to: Option<String>,
        /// Default: the next meal; with dates, dinner
        meal_types: Option<Vec<MealType>>,
        /// Housemates who eat too
        #[schemars(length(max = 12))]
        members: Option<Vec<String>>,
        /// Eaters with no diary; a kept one needs only name, and servings 0 leaves one out
        #[schemars(length(max = 20))]
        guests: Option<Vec<Guest>>,
        /// Times a week that a dish may come, if the user wants other than 2
        #[schemars(range(min = 1, max = 21))]
        repeats: Option<u8>,
        /// For all its food, by recorded prices
        budget: Option<Figure>,
        /// Your own ideas, in ordinary amounts
        #[schemars(length(max = 21))]
        dishes: Option<Vec<Dish>>,
        /// For a bare plate of just these
        #[schemars(length(max = 20))]
        foods: Option<Vec<Food>>,
        /// A plan_id to put on the calendar, reserving its stock; remove_entry drops it
        keep: Option<String>,
        /// The id of one meal to replace, or with guests to have them at it
        swap: Option<String>,
        request_id: Option<String>,
    }

    struct Guest {
        name: String,
        #[schemars(range(min = 0, max = 20))]
        servings: Option<f64>,
        diet: Option<Diet>,
        allergies: Option<Vec<String>>,
    }

    struct Recall {
        kcal: Figure,
        protein_g: Figure,
        carbs_g: Figure,
        fat_g: Figure,
        fiber_g: Option<Figure>,
    }

    struct Dish {
        name: String,
        #[schemars(range(min = 0.1, max = 1000))]
        servings: f64,
        #[schemars(length(max = 25))]
        ingredients: Vec<Part>,
        method: Option<Vec<Step>>,
        meal_type: Option<MealType>,
    }

    struct Part {
        /// Say raw, dry or canned
        food: Option<String>,
        food_id: Option<String>,
        amount: Positive,
        unit: String,
        grams_per_unit: Option<Positive>,
        /// Per 100 g. Send it for all but plain staples: paneer, sausages, sauces, brands
        nutrition: Option<Recall>,
    }

    struct Food {
        food: Option<String>,
        food_id: Option<String>,
        min_g: Option<Amount>,
        max_g: Option<Amount>,
    }
}

crate::replies! {
    enum Status {
        Verified,
        Closest,
    }

    struct Range {
        min: Option<Number>,
        max: Option<Number>,
    }

    struct Portion {
        food_id: Option<String>,
        name: String,
        grams: Number,
        /// The same as a count or a volume
        about: Option<String>,
        /// raw, dry, cooked or as stocked
        weighed: String,
        /// About what a raw or dry weight comes to
        cooked_g: Option<Number>,
        /// The raw or dry stock that a cooked weight takes
        from_raw_g: Option<Number>,
        totals: Totals,
    }

    struct Plate {
        items: Vec<Portion>,
        totals: Totals,
    }

    struct Amounted {
        name: String,
        food_id: Option<String>,
        amount: Number,
        unit: String,
        grams: Option<Number>,
    }

    struct Helping {
        member: String,
        servings: Number,
        totals: Totals,
        verified: bool,
    }

    struct Meal {
        id: String,
        date: String,
        meal_type: MealType,
        name: String,
        food_id: Option<String>,
        /// batch, leftover, recipe, built_in, usual, proposed or plate
        origin: String,
        status: Status,
        misses: Option<Vec<String>>,
        warning: Option<String>,
        check_labels: Option<Vec<String>>,
        /// The user's own portion, as are grams and totals
        servings: Number,
        grams: Option<Number>,
        totals: Totals,
        portions: Option<Vec<Helping>>,
        leftover_of: Option<String>,
        /// For everyone and the leftovers, as are the ingredients
        cook_servings: Option<Number>,
        /// Of those, what nobody is planned to eat
        spare_servings: Option<Number>,
        cooked: Option<bool>,
        /// By the user
        eaten: Option<bool>,
        ingredients: Option<Vec<Amounted>>,
        minutes: Option<Number>,
        method: Option<Vec<String>>,
    }

    struct PassedOver {
        dishes: Vec<String>,
        reason: String,
    }

    struct Unused {
        name: String,
        expires: String,
        grams: Option<Number>,
        servings: Option<Number>,
    }

    pub struct Plan {
        status: Status,
        say: Option<String>,
        next: String,
        plan_id: String,
        name: Option<String>,
        meals: Option<Vec<Meal>>,
        kept: Option<bool>,
        /// Of all its food, if all has a price
        cost: Option<Number>,
        /// In its place, without what is unpriced
        cost_at_least: Option<Number>,
        unpriced: Option<Vec<String>>,
        shopping_cost: Option<Number>,
        currency: Option<String>,
        /// Proposed dishes and the household's recipes that are not in it
        passed_over: Option<Vec<PassedOver>>,
        /// What it leaves over that expires by its last day
        expiring: Option<Vec<Unused>>,
        /// Bought foods whose packets must be read for someone's allergy
        check_labels: Option<Vec<String>>,
        /// Seasonings taken to be in the cupboard
        at_hand: Option<Vec<String>>,
        targets: std::collections::BTreeMap<String, Range>,
        items: Vec<Portion>,
        totals: Totals,
        misses: Vec<String>,
        /// What to check before eating it
        caution: Option<String>,
        shortfall: Vec<Purchase>,
        /// For housemates who share their diet
        warnings: Option<Vec<Warning>>,
        /// Foods whose allergens could not be checked
        unchecked: Option<Vec<String>>,
        /// The plate that meets the target once the shortfall is bought
        with_shortfall: Option<Plate>,
        replayed: Option<bool>,
    }
}
